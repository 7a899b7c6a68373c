/* Marks that mean a death only beside a name. Among tags, "Dec" is a month. */

const ASIDE = '(?:dec|rip|r\\.i\\.p|late|passed|d|died|gest|q\\.?e\\.?p\\.?d|z["”]l)\\.?'
const YEAR = '(?:[\\d/.-]{0,6}(?:19|20)\\d\\d)'
const DEATH_MARK = new RegExp(
  [
    '[†✝✞]',
    '^(?:the late|deceased) (?=\\p{L})',
    '(?<=\\((?:19|20)\\d\\d) ?[-–] ?(?:19|20)\\d\\d(?=\\))',
    // A lone "D" is an initial.
    `(?:[([]|(?<=\\p{L}) [-–—] )(?!d\\.?(?:[)\\]]|$))${ASIDE}(?: ?${YEAR})?(?:[)\\]]|$)`,
    '(?<=\\p{L}),? (?:dec\\.|r\\.i\\.p\\.?)$',
    // After a first and a last name, it is no part of either.
    '(?<=^[^,]{0,80}\\p{L}{2} \\p{L}{2,30}),? rip$',
  ].join('|'),
  'iu',
)
const ESTATE = /^estate of \p{L}/iu
/** Their "Dec" and "Rip" are what they are called. */
const HAS_SUCH_A_NICKNAME = /\b(declan|ripley) [([](dec|rip)[)\]]/i

const hasMark = (name: string): boolean => DEATH_MARK.test(name) && !HAS_SUCH_A_NICKNAME.test(name)

/** "Omar (dec.)", "Ruiz (d. 2021)", "Ana Ruiz †", "The late Ana Ruiz". */
export const marksDeath = (name: string): boolean => hasMark(name) || ESTATE.test(name)

/** The person's other records lack the mark, and must meet this one to learn of the death. A year of birth stays. */
export const withoutDeathMark = (name: string): string =>
  hasMark(name) ? name.replace(DEATH_MARK, '').replace(/ +/g, ' ').trim() : name

/* Marks that mean a death only beside a name. Among tags, "Dec" is a month. */

const ASIDE = '(?:dec|rip|r\\.i\\.p|late|passed|d|died|gest|q\\.?e\\.?p\\.?d|z["”]l)\\.?'
const YEAR = '(?:[\\d/.-]{0,6}(?:19|20)\\d\\d)'
const DEATH_MARK = new RegExp(
  [
    '[†✝✞]',
    '^(?:the late|estate of) \\p{L}',
    '\\((?:19|20)\\d\\d ?[-–] ?(?:19|20)\\d\\d\\)',
    // A lone "D" is an initial.
    `(?:[([]|\\p{L} [-–—] )(?!d\\.?(?:[)\\]]|$))${ASIDE}(?: ?${YEAR})?(?:[)\\]]|$)`,
    '\\p{L},? (?:dec\\.|r\\.i\\.p\\.?)$',
  ].join('|'),
  'iu',
)
/** Their "Dec" and "Rip" are what they are called. */
const HAS_SUCH_A_NICKNAME = /\b(declan|ripley) [([](dec|rip)[)\]]/i

/** "Omar (dec.)", "Ruiz (d. 2021)", "Ana Ruiz †", "The late Ana Ruiz". */
export function marksDeath(name: string): boolean {
  return DEATH_MARK.test(name) && !HAS_SUCH_A_NICKNAME.test(name)
}

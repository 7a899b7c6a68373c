import { foldWords } from '../../text/fold.ts'
import { isCommonGivenName } from '../names/given-names.ts'
import { namesSomeoneElse } from './refusal-limits.ts'
import { anyOf, MONTH, plainly } from './words.ts'

/* A note that speaks of a death speaks of its row's person, unless it shows that someone else died, or nobody. */

/** A first look, in text as it was written. */
export const MAY_TELL_OF_DEATH =
  /(?<![a-z])(died|d\.|dec['’.]|dcs?d|dead|dec[aes]|obit|funeral|memorial|killed|expired|dod|death|r\.?i\.?p\b|†|battle|fight|passed|no longer)/i

const NOTHING_ELSE = '(?= ?$| ,| (in |on )?\\d| per )'
const DIED =
  `dece?a?[sc]ed|decs?d|dcs?d|died|dead${NOTHING_ELSE}|no longer (alive|living)(?= ?$| ,| per )|` +
  '(obit|obituary|death (notice|certificate))(?= ?$| (,|\\d|in|ran|seen|found|received|published|online|dated|on file))(?!.*\\b(for|of)\\b)|' +
  'lost (her|his|their) (\\w+ ){0,2}(battle|fight) (with|against|to) (\\w+ ){0,2}(cancer|leuka?emia|illness|disease|als|dementia|alzheimers|parkinsons|covid)'
const DAY = `(\\d\\d?[/.-]){1,2}\\d{2,4}\\b|\\d{4}-\\d\\d|(\\d\\d? )?${MONTH}\\.? (\\d\\d?,? )?\\d{4}`
/** "d. 2019" and "† 3/4/2025", but not "Ph. D. 1998". */
export const DIED_IN_SHORT = new RegExp(
  `(?<![\\w.]|\\b(ph|ed|psy|pharm|th|sc|[a-z])\\.? )((d\\.|†|date of death:?|r\\.?i\\.?p[.:]*) ?(?=${DAY}|(19|20)\\d\\d\\b)|d\\.?o\\.?d[.:]* ?(?=${DAY})|r\\.?i\\.?p\\.?(?=$|[,.;!]| [-–—(]))`,
  'gi',
)
export const BEREAVED = anyOf(
  'widow(e[rd])?|memory|memoriam|memorial|(honou?r|tribute) (of|to)|imo|late(?= (mrs?|ms|dr)\\b)|married to|survived|bereave\\w+|' +
    '(viu[dv][oa]|veuf|veuve|witwer?|vedov[oa]|weduw\\w+|memoria|memoire) (d[aeiou]s?|von|van)',
)
const NAME_LIKE = /\b(?!(?:April|May|June|August)\b)\p{Lu}\p{Ll}+/gu
const THE_PERSON = '(?:client|donor|member|addressee|constituent|patient|pt|participant|resident|alum\\w*)'
/** What follows "passed" when nothing was passed. */
const WHEN_OR_HOW =
  '((back|early|earlier|late|just) )?((in|on|over|around|before|after|at) (the )?)?' +
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|(nov|dec)(ember)?|' +
  'spring|summer|fall|autumn|winter|christmas|weekend|night|(mon|tues|wednes|thurs|fri|satur|sun|yester)day|(last|this) \\w+)(?= ?$| ,| \\d| (per|at|in|of|after|from|and)\\b)|' +
  '(\\w+ ){1,3}ago|recently|peacefully|suddenly|unexpectedly|(at|in) (home|hospice|(the )?hospital|(his|her) sleep)|after a (\\w+ )?illness'
/** A client who "passed", and no more, may have passed a test. */
const PASSED = [
  `passed away|passed on${NOTHING_ELSE}`,
  'passed(?= (in |on )?(\\d\\d? ){0,2}(19|20)\\d\\d\\b)',
  `(?<=\\b(?:s?he|has|sadly) )passed${NOTHING_ELSE}`,
  `(?<=^|\\b(?:s?he|has|sadly|${THE_PERSON}) )passed(?= (?:${WHEN_OR_HOW})\\b)`,
].join('|')
/** These are said of much else, so they need a person before them, or a record of the fact beside them. */
const SAID_OF_A_PERSON = [
  `(?<=\\b(?:s?he|${THE_PERSON}) (?:(?:is|was|has|now|found|sadly) )*)(?:dead|expired(?= \\d| (?:on|at|in|per) |$)|killed(?= (?:in|by|on) |$))`,
  '^expired(?= (?:at|in) (?:the )?(?:home|hospice|hospital|icu|er|nursing home|facility)\\b)',
  '^(?:was )?killed(?= (?:in|by) )|^(?:funeral|memorial service)(?= (?:was|is|held|on|\\d))',
  `(?<=\\b(?:notified|informed|notice|notification|learned|told|tell|news|word|report|confirm\\w+|due|closed|exited) (?:(?:us|of|to|about|the|her|his|${THE_PERSON}s?) )*)death`,
  'death(?= (?:was )?(?:confirmed|reported|verified|notif\\w+))',
].join('|')
const DEATH = new RegExp(`\\b(?:${DIED}|${PASSED}|${SAID_OF_A_PERSON})\\b`)
/** Whoever stands before these only brought the news. */
const TOLD_BY =
  /^.*\b(?:says?|said|report(?:s|ed)?|informed|notified|learned|heard|know|told|tell|advised?|confirm(?:s|ed)|found out)\b(?: us)?(?:.* that)?/i
const ONLY_CALLED = /^\W*(?:\w+ ){1,2}(?:called|rang|phoned|wrote|emailed)\W*$/i
const OF_THE_PERSON = new RegExp(
  `\\b(?:${THE_PERSON}|marked|rts|returned)(?: (?:is|has|was|now|as|sadly|recently|mail|reported))* $`,
)
const NOBODY_DIED = anyOf(
  'not|never|isnt|if|whether|unless|nearly|almost|thought|wrongly|incorrectly|mistakenly|until|when|after|since|before|who|whose',
)
const IN_ERROR = /\b(in error|by mistake|is alive|(flag|code|status) (removed|cleared))\b/
const ANIMAL =
  'dog|cat|pet|animal|foster|kitt(?:en|y|ie)|pup(?:py|pie)?|litter|horse|pony|mare|foal|donkey|goat|rabbit|bunny|hamster|guinea pig|ferret|' +
  'bird|parrot|hen|chicken|(?:gold)?fish|turtle|tortoise|lab(?:rador)?|retriever|terrier|spaniel|poodle|beagle|collie|\\w*hound|tabby'
/** "Her dog", "a classmate" and "battery". */
const ANOTHER_SUBJECT = new RegExp(
  `\\b(?:(?:her|his|their|my|our|an?|the|${THE_PERSON}s)(?: (?!${THE_PERSON}\\b|s?he\\b|that\\b)\\w+){1,2}|(?:${ANIMAL})s?|coworker|classmate|plants?|trees?|baby|twin|phone|cell|battery|car|truck|van|laptop|computer|line|call|fridge|furnace|project|deal|both)(?: (?:is|has|was|are|have|just|recently))* $`,
)

function mentionsAnother(written: string): boolean {
  const words = plainly(written)
  // "Will call" begins with a capital too.
  const names = written.trim().replace(/^\p{L}+ (?!and\b|died|passed|is\b|has\b|was\b|dec)\p{Ll}/u, '')
  return namesSomeoneElse(words) || BEREAVED.test(words) || holdsGivenName(names)
}

const holdsGivenName = (written: string): boolean =>
  (written.match(NAME_LIKE) ?? []).some((name) => isCommonGivenName(foldWords(name)))

/** After anyone else is named or implied, as in "Widow of Frank (d. 2019)", a death is theirs unless it says otherwise. */
export function tellsOfOwnDeath(sentences: readonly string[]): boolean {
  const parts = sentences.flatMap((sentence) => sentence.split(/,(?!\s*\d)/))
  return parts.some((part, at) => {
    const words = plainly(part)
    const death = DEATH.exec(words)
    if (!death || IN_ERROR.test(plainly(parts.slice(at).join(' ')))) return false
    const [before, after] = [words.slice(0, death.index), words.slice(death.index + death[0].length)]
    // What an earlier part names may be what was passed, unless a year dates it.
    if (death[0] === 'passed' && before === '' && at > 0 && !/\d{4}/.test(after)) return false
    const subject = before.replace(TOLD_BY, '')
    const [object] = after.split(/ (?:per|by|via|from|according|with|at|in(?! (?:the |her |his )?family))\b/, 1)
    if (NOBODY_DIED.test(subject) || namesSomeoneElse(object.split(' ', 4).join(' '))) return false
    if (/^(funeral|memorial)/.test(death[0]) && mentionsAnother(part)) return false
    if (death[0] === 'death' && /^ of\b/.test(after)) return OF_THE_PERSON.test(`${after} `)
    if (OF_THE_PERSON.test(before)) return true
    if (
      /^(dead|passed on)$/.test(death[0]) &&
      !/(^|\b(s?he|found|believed|presumed)( \w+)? )$/.test(subject.trimStart())
    )
      return false
    const written = subject === before ? part.split(/\b(?:per|by|according to)\b/i)[0] : part.replace(TOLD_BY, '')
    if (death[0] !== 'death' && (ANOTHER_SUBJECT.test(subject) || (subject.trim() !== '' && mentionsAnother(written))))
      return false
    return !parts.slice(0, at).some((earlier) => !ONLY_CALLED.test(earlier) && mentionsAnother(earlier))
  })
}

/** Whether the rules know a note's word for a death, or it may be a named person's. Only they can tell whose it is. */
export const needsRulesOfDeath = (note: string): boolean => DEATH.test(plainly(note)) || holdsGivenName(note)

/** On Steven's row, "Steven" is nobody else. In a couple's row it is only one of them, and stays. */
export function withoutOwnName(note: string, name: string): string {
  const own = foldWords(name).split(' ')
  if (/[&+/]/.test(name) || own.includes('and')) return note
  return note.replace(/\p{Lu}\p{Ll}+(?: (?!Dec|Died|Passed)\p{Lu}\p{Ll}+)*(?!['’\p{L}])/gu, (written) =>
    foldWords(written)
      .split(' ')
      .every((word) => own.includes(word))
      ? 'he'
      : written,
  )
}

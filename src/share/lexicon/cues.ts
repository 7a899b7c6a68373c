import { ENGLISH_MONTHS, ENGLISH_WEEKDAYS } from '../../person/months.ts'
import { ACQUAINTANCE_WORDS, isTitle, RELATIVE_WORDS } from '../../person/names/name-words.ts'
import { wordSet } from '../../text/word-list.ts'
import type { TextWord } from './words.ts'

// What the English around a word says about it, where the word may be a name or not: "Hope called", "we hope".

/** They are never a lone name, and never a slip for one, whatever a record says. */
export const GRAMMAR_WORDS = wordSet(`
  a an the and or but if so as of at by for from in into on to with about not no he she it we you they i me him her us them
  his its our your their my this that these those is are was were be been am has have had do does did can could would should
  who when then than there here all any some also how why where what dob dod ssn mrn nhs tel ref appt
`)

export const CALENDAR_WORDS = wordSet(`
  ${ENGLISH_MONTHS.flat().join(' ')}
  ${ENGLISH_WEEKDAYS} christmas easter
`)

const BEFORE_A_NOUN = wordSet('a an the his her its our your their my this that no any some of little much every each')
const BEFORE_A_THING = wordSet(`
  in on at last next during until since is was are be been has have had lose lost losing more less good great real new
`)
const SUBJECTS = wordSet('i we you he she they it who')
const AGENTS = wordSet('client patient staff family mum mom dad mother father and but which that')
const BEFORE_A_VERB = new Set([
  ...SUBJECTS,
  ...wordSet('to not will would can could should may might must please do really'),
])
const VERBS_AND_NAMES = wordSet('hope mark bill grant chase pat rob sue cook page wade drew carry ward price read hunt')
/** They are the subject of a verb, and never stand before a name. */
const QUANTITIES =
  /^(?:rent|price|cost|fee|income|wage|debt|arrear|rate|expense|temperature|fever|pressure|weight|level)s?$/
const MODALS = wordSet('will may')
const AFTER_NO_MODAL = wordSet('at on in into of or but if as when because today yesterday tomorrow again both who')
/** What people do, and things seldom do. */
const PERSONAL_VERBS = wordSet(`
  said says called calls rang phoned telephoned emailed texted wrote asked asks told tells came arrived attended visited
  wants wanted needs needed lives lived works worked agreed reported explained mentioned missed brought thinks feels felt
  replied confirmed cancelled canceled declined signed applied spoke met left moved returned requested stated
`)
const OTHER_VERBS = wordSet(`
  is was has had will would can could should did does cannot isnt wasnt hasnt wont cant didnt doesnt and got went took gave made kept
  found paid sent saw sat knew lost ran fell slept ate
`)
const BEFORE_A_PERSON = wordSet(`
  met called call rang phoned phone emailed texted told tell asked ask visited saw reminded remind thanked thank advised referred
  contacted dear hi hello named
`)
const PREPOSITIONS = wordSet('with for from by to and about re')

const before = (words: readonly TextWord[], at: number, gap = /^ $/): string =>
  at > 0 && gap.test(words[at].gap) ? words[at - 1].text : ''
const after = (words: readonly TextWord[], at: number): string => (words[at + 1]?.gap === ' ' ? words[at + 1].text : '')

/** "mr", "mrs" and the like, or the empty string. */
export function titleBefore(words: readonly TextWord[], at: number): string {
  const word = before(words, at, /^\.? ?$/)
  const isAlsoAWord = word.length > 3 && words[at - 1].isOrdinary && !words[at - 1].isCapitalized
  return isTitle(word, false) && !isAlsoAWord && word !== 'the' && !RELATIVE_WORDS.has(word) ? word : ''
}

export const isTie = (word: string): boolean => RELATIVE_WORDS.has(word) || ACQUAINTANCE_WORDS.has(word)

/** Whether the text brings this person in as somebody's relative or acquaintance. */
export function tieBefore(words: readonly TextWord[], at: number): 'relative' | 'acquaintance' | undefined {
  const word = before(words, at, /^[,:]? \(?$/)
  // "After seeing the nurse, Ana left": a comma brings someone in only if another closes the phrase.
  if (word && words[at].gap[0] === ',' && isNamesVerb(after(words, at)) && after(words, at) !== 'and') return undefined
  if (RELATIVE_WORDS.has(word)) return 'relative'
  return ACQUAINTANCE_WORDS.has(word) ? 'acquaintance' : undefined
}

/** A capital says nothing at the start of a sentence, in a heading, or in text that is all capitals. */
export function hasTellingCapital(words: readonly TextWord[], at: number): boolean {
  const word = words[at]
  if (!word.isCapitalized || at === 0 || /[.!?:\n"“*•|\t-]| {2}/.test(word.gap)) return false
  const previous = at > 1 && word.gap === ' ' ? words[at - 1] : undefined
  const next = words[at + 1]?.gap === ' ' ? words[at + 1] : undefined
  return ![previous, next].some((other) => other?.isCapitalized && other.isOrdinary && other.text !== 'i')
}

/** "will" and "may" before a verb. */
export function isModal(words: readonly TextWord[], at: number): boolean {
  const next = after(words, at)
  if (!MODALS.has(words[at].text) || (next === '' && !SUBJECTS.has(before(words, at)))) return false
  const previous = before(words, at)
  // "Send Will the list", but "when will the list come".
  if (BEFORE_A_NOUN.has(next) && previous !== '' && !GRAMMAR_WORDS.has(previous)) return false
  return !isNamesVerb(next) && !PREPOSITIONS.has(next) && !AFTER_NO_MODAL.has(next)
}

/** A verb in a form that follows "he" or "she". */
function isNamesVerb(word: string): boolean {
  return PERSONAL_VERBS.has(word) || OTHER_VERBS.has(word) || /(?:[^e]ed|[^su]s)$/.test(word)
}

/** Whether two ordinary words that spell someone's name are plain English here, as in "they will cook". */
export function readAsProse(words: readonly TextWord[], first: number): boolean {
  const [head, tail] = [words[first], words[first + 1]]
  if (tail.gap !== ' ' || (tail.isCapitalized && !tail.isAllCapitals)) return false
  if (isModal(words, first + 1)) return true
  if (!head.isOrdinary || !tail.isOrdinary || isNamesVerb(after(words, first + 1))) return false
  const previous = before(words, first)
  if (SUBJECTS.has(previous) || /^(a|an|the)$/.test(previous)) return true
  return MODALS.has(head.text) && previous !== '' && (!words[first - 1].isOrdinary || AGENTS.has(previous))
}

/** "Rent rose to 900", whoever is called Rose. */
export function isVerbOfQuantity(words: readonly TextWord[], at: number): boolean {
  const { text, isCapitalized } = words[at]
  if (isCapitalized || !/^(?:rose|fell|drew)$/.test(text)) return false
  return QUANTITIES.test(before(words, at)) && !isNamesVerb(after(words, at))
}

/** `isExpected`: someone of this name is known to be in the text, so that it takes a sign to leave the word alone. */
export function standsLikeAName(words: readonly TextWord[], at: number, isExpected: boolean): boolean {
  const [previous, next] = [before(words, at), after(words, at)]
  const isPossessive = /^['’]s\b/i.test(words[at + 1]?.gap ?? '')
  if (titleBefore(words, at)) return true
  if (
    BEFORE_A_NOUN.has(previous) &&
    !(isExpected && /^(that|of)$/.test(previous) && (isPossessive || isNamesVerb(next)))
  )
    return false
  if (isModal(words, at) || isVerbOfQuantity(words, at)) return false
  const endsPhrase = next === '' || GRAMMAR_WORDS.has(next) || isNamesVerb(next)
  if (tieBefore(words, at) && endsPhrase) return true
  if (isPossessive) return isExpected || words[at].isCapitalized
  if (BEFORE_A_VERB.has(previous) && !(isExpected && previous === 'to' && endsWithoutObject(next))) return false
  if (PERSONAL_VERBS.has(next)) return isExpected || previous === '' || GRAMMAR_WORDS.has(previous)
  if (!isExpected) return false
  if (isNamesVerb(next) || BEFORE_A_PERSON.has(previous)) return true
  // "Hope to see her", "Mark the form".
  const isAlsoAVerb = VERBS_AND_NAMES.has(words[at].text)
  if (isAlsoAVerb && (previous === '' || previous === 'and') && !endsWithoutObject(next)) return false
  return !BEFORE_A_THING.has(previous)
}

const ADVERB =
  /ly$|^(?:very|still|now|today|again|too|never|always|only|just|back|out|away|home|present|absent|unable|ok)$/

/** "Long wait today" and "it took too long": a surname that is also a word needs a sign that it is meant. */
export function isUsedAsWord(words: readonly TextWord[], at: number): boolean {
  const [word, previous, next] = [words[at], before(words, at), after(words, at)]
  if (!word.isOrdinary || hasTellingCapital(words, at) || titleBefore(words, at) || tieBefore(words, at)) return false
  if (word.isForeign) return true
  if (BEFORE_A_PERSON.has(previous) || /^['’]s\b/i.test(words[at + 1]?.gap ?? '')) return false
  if (/^(?:too|very|so|how|quite|as|not)$/.test(previous)) return !isNamesVerb(next)
  if (next === '' || !words[at + 1].isOrdinary || PREPOSITIONS.has(previous)) return false
  const isSaidOfPeople = isNamesVerb(next) || GRAMMAR_WORDS.has(next) || BEFORE_A_PERSON.has(next) || ADVERB.test(next)
  return (
    !isSaidOfPeople && !MODALS.has(next) && !/(?:ing|en)$|^(?:family|household|file|case)$/.test(next) && !isTie(next)
  )
}

export const isPersonalVerb = (word: string): boolean => PERSONAL_VERBS.has(word)

function endsWithoutObject(next: string): boolean {
  return !BEFORE_A_NOUN.has(next) && !SUBJECTS.has(next) && !/^(to|him|them|us|me|so|for|all|as)$/.test(next)
}

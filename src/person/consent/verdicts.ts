import { foldWords } from '../../text/fold.ts'
import { withoutCode } from './coded-value.ts'
import { likelyRefusalsIn } from './note-model/likely-refusals.ts'
import { sentencesOf, statementsOf } from './note-sentences.ts'
import {
  isRelativesRefusal,
  mayBeRelativesRefusal,
  mayRefuse,
  refusalsInText,
  type TextPlace,
  takesRefusalBack,
} from './notes.ts'
import { CONTACT } from './refusal-limits.ts'
import { anyOf, inFull, MONTH, plainly, WORDS } from './words.ts'

/*
 * What a whole cell says of all contact. Each sentence is judged alone, and the strictest decides, so nothing that
 * stands beside a no can excuse it. It can only put it in doubt.
 */

/** `unclear` withholds the person, and is not called their no. */
export type Verdict = 'no' | 'unclear' | 'none'

export interface NoteSetting {
  place: TextPlace
  /** Whether a written day has passed. Undefined if it is no day. */
  hasPassed(day: string): boolean | undefined
  /** Under "SMS status", a bare "STOP" is about that channel. */
  isOfChannel?: boolean
  /** In a couple's row, "Husband is DNC" is about one of its own people. */
  isOfCouple?(): boolean
}

const SHORT_MONTH = /\b(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.(?= \d)/gi
export const FULL_DATE = `\\d{1,4}[-/.]\\d\\d?[-/.]\\d{2,4}|${MONTH} \\d\\d?(?:st|nd|rd|th)?,? \\d{4}|\\d\\d?(?:st|nd|rd|th)? ${MONTH},? \\d{4}`

const SPAN = '(?:(?:the )?(?:next |rest of the )?(?:\\d+|a few|an?|one|two|three|six)? ?(?:day|week|month|year)s?)'
const TIME_LIMIT = new RegExp(
  `\\b(?:(?:until|till?|(?:through|thru|before)(?= (?:${FULL_DATE}|${MONTH}\\b|next\\b)))\\b(?! further notice)|for (?:now|a while|the (?:moment|time being)|${SPAN})\\b|this (?:month|year)\\b)`,
  'i',
)
/** In "until she calls, 3/4/2026", the day is the note's. */
const LAST_DAY = new RegExp(`^(?:[ ,(]+(?:after|the|holidays|\\w+day))*[ ,(]+(${FULL_DATE})\\b`, 'i')
const CLAUSE_START = /(?:[,:()/–—]|\s-\s|\b(?:and|but)\b)(?=\W{0,8}\w)/gi
/** In "Do not contact she lived here until May", the time is not the wish's. */
const ENDS_WITH_ACT = new RegExp(
  `\\b(${CONTACT}|dnc|opted out|withdrawn)( (her|him|them|me|this|the|client|donor|again|at all|please))*$`,
)
const HOUR = /^ (after )?(noon|\d\d?([:.]\d\d)? ?[ap]\.?m|\d\d?:\d\d)\b/i
const MOVES_THE_DAY = /\d|\b(or|and|unless|then|earliest|least|extend\w*|longer|permanent\w*|indefinite\w*)\b/i

const HEDGE = anyOf(
  '(not|never|didnt|doesnt) (\\w+ )?(say|said|true|mean|meant)|not that|(not |un)(sure|clear|certain)|maybe|possibly|perhaps',
)
const STOPPING =
  'remove|delete|erase|stop|stop it|suppress|blacklist|no more|never again|enough|go away|take off|wants? out|had enough'
/** A clause that is a word against something, and does not say what. */
const AIMED_AT_NOTHING = new RegExp(
  `^((please|pls|just|so|she|he|has|says?|said|wrote|replied|(asked|told|begged|wants)( us)? to|make it) )*(${STOPPING})( (please|pls|now|asap|immediately|permanently|for good|thanks|thx))*$|` +
    '\\b((sick|tired|enough) of|fed up with|no more from) (us|you|our (org\\w+|charity))(?= ?$| and\\b)',
)
const MAY_AIM_AT_NOTHING = new RegExp(`\\b(${STOPPING}|sick|tired|fed up)\\b`, 'i')
/** "Duplicate, delete" does say what. */
const A_TARGET = anyOf(
  'dup(e|licate)s?|test|typo|(old|wrong|bad|invalid|second) (\\w+ )?(address|e ?mail|phone|number|entry)|wait ?list|rota|shifts?|bounced',
)

const BARE_OPT_OUT = /^(stop|opt(ed)? ?out|blacklist(ed)?)( \d+)*$/

export function judgeNote(note: string, setting: NoteSetting): Verdict {
  const verdict = judgeByRules(setting.place === 'notes' ? note : withoutCode(note), setting)
  return verdict === 'none' && setting.place === 'notes' && isUnlistedNo(note) ? 'unclear' : verdict
}

/** Where the rules read a no and let it pass, it has lapsed or is someone else's. */
const isUnlistedNo = (note: string): boolean =>
  likelyRefusalsIn(note).includes('all') && !refusalsInText(note, 'notes').includes('all') && !takesRefusalBack(note)

function judgeByRules(note: string, setting: NoteSetting): Verdict {
  if (!mayRefuse(note) && !(setting.place === 'notes' && MAY_AIM_AT_NOTHING.test(note))) return 'none'
  if (setting.isOfChannel && BARE_OPT_OUT.test(foldWords(note))) return 'none'
  const text = inFull(note).replace(SHORT_MONTH, '$1')
  const sentences = sentencesOf(text)
  const refuses = (words: string): boolean =>
    refusalsInText(words, setting.place).includes('all') &&
    (setting.place === 'codes' || !isRelativesRefusal(words) || setting.isOfCouple?.() === true)

  const timed = sentences.map((sentence) => judgeTimed(sentence, refuses, setting))
  const untimed = sentences.filter((_, at) => timed[at] === undefined)
  // A no may also span sentences, as in "Husband is DNC. So is she".
  const isRefused = refuses(untimed.length === sentences.length ? text : untimed.join('. '))
  if (isRefused || timed.includes('no')) {
    const mayBeAnothers = mayBeRelativesRefusal(text) && !setting.isOfCouple?.()
    return mayBeAnothers || isInDoubt(text, sentences, refuses) ? 'unclear' : 'no'
  }
  const isDoubted =
    timed.includes('unclear') ||
    (sentences.length > 1 && untimed.some(refuses)) ||
    (setting.place === 'notes' && (sentences.some(refusesNothingKnown) || mayBeOrder(text)))
  return isDoubted ? 'unclear' : 'none'
}

/** Undefined unless the sentence is a no with a time limit. */
function judgeTimed(
  sentence: string,
  refuses: (words: string) => boolean,
  { hasPassed }: NoteSetting,
): Verdict | undefined {
  const limit = TIME_LIMIT.exec(sentence)
  if (!limit) return undefined
  const [wish, time] = [sentence.slice(0, limit.index), sentence.slice(limit.index + limit[0].length)]
  // The limit is that of the last clause only.
  const earlier = wish.slice(0, [...wish.matchAll(CLAUSE_START)].at(-1)?.index ?? 0)
  if (!ENDS_WITH_ACT.test(foldWords(wish)) || !refuses(wish) || refuses(earlier)) return undefined
  // "No contact for two years" is a report.
  if (/^(for|this)/i.test(limit[0]) && foldWords(wish) === 'no contact' && !/now/i.test(limit[0])) return undefined
  const day = LAST_DAY.exec(time)
  const rest = time.slice((day ?? HOUR.exec(time))?.[0].length)
  if (refuses(rest)) return 'no'
  if (!day) return HOUR.test(time) && !MOVES_THE_DAY.test(rest) ? 'none' : 'unclear'
  const isOver = hasPassed(day[1])
  if (isOver === false) return 'no'
  // "Did not opt out until 3/4/2026" and "Consent withdrawn until ..." end nothing: only a new yes grants again.
  return isOver && !MOVES_THE_DAY.test(rest) && !TAKEN_BACK.test(foldWords(wish)) ? 'none' : 'unclear'
}

const TAKEN_BACK = anyOf(WORDS.takenBack, 'opted out')

/** A no beside a lifting or a yes, or one that is itself denied or questioned. */
function isInDoubt(text: string, sentences: readonly string[], refuses: (words: string) => boolean): boolean {
  const isHedged = (sentence: string): boolean => {
    const words = plainly(sentence)
    const hedge = HEDGE.exec(words)
    return /\?\s*$/.test(sentence) || (hedge !== null && !refuses(words.slice(0, hedge.index)))
  }
  const noes = sentences.filter(refuses)
  return (
    (noes.length > 0 && noes.every(isHedged)) ||
    text.split(',').some((clause) => takesRefusalBack(clause)) ||
    text.split(/[.,;:()|\n]|\s[-–—]+\s/).some((clause) => LIFTING.test(foldWords(clause)))
  )
}

const BARE_NO_CONTACT = /^no contact($| (for|due to) (\w+ )?safety\b)/
const A_TRY = anyOf(
  'attempt\\w*|(re)?tr(y|ied|ies)|[lv]?vm|lm|voice ?mail|mailbox|messages?|msg|answer\\w*|rang|called|busy|disconnected|returned|bounced|wrong|left|sent|moved|missed|nobody|since|yet',
)

/** "No contact" by itself reports a failed try only beside a word of one. */
const mayBeOrder = (note: string): boolean =>
  statementsOf(note).some((statement) =>
    statement.split(',').some((clause) => BARE_NO_CONTACT.test(foldWords(clause))),
  ) && !A_TRY.test(foldWords(note))

const LIFTING = /^((update|now|since|this|was|hold|flag|restriction) )*(lifted|no longer applies|reinstated)\b/

function refusesNothingKnown(sentence: string): boolean {
  if (!MAY_AIM_AT_NOTHING.test(sentence)) return false
  const clauses = sentence.split(/[,:()]|\s[-–—/]+\s/).map(foldWords)
  return clauses.some((clause, at) => AIMED_AT_NOTHING.test(clause) && !A_TARGET.test(clauses[at - 1] ?? ''))
}

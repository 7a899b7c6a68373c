import { statementsOf } from './note-sentences.ts'
import { anyOf, plainly, type Restriction } from './words.ts'

/* A shelter's notes close a channel without a no: they say that it is unsafe, or who watches it. */

const WORDS_OF: [RegExp, Restriction[]][] = [
  [anyOf('(cell ?)?phone|cell|mobile|(?<=^|(her|his|this|that) )number'), ['phone', 'sms']],
  [anyOf('calls?|call ?backs?|landline|voice ?mails?'), ['phone']],
  [anyOf('texts?|texting'), ['sms']],
  [anyOf('e ?mails?|inbox'), ['email']],
  [anyOf('(?<!\\b(e|voice) )mail(box)?|post|letters?|write'), ['post']],
]
const CHANNEL = `(?:${WORDS_OF.map(([{ source }]) => source).join('|')})`
const CHANNELS = `${CHANNEL}(?: (?:and|or|,) (?:her |his )?${CHANNEL}){0,3}`
const UNSAFE = '(?:(?:not|isnt|arent|never|no longer) safe|unsafe)'
const WATCHER = 'abuser|perp\\w*|(?:ex )?(?:partner|husband|wife|spouse|boyfriend|girlfriend)|ex|bf|he'
const WATCHES =
  'monitors|checks|reads|opens|tracks|intercepts|controls|goes through|has access to|is (?:monitoring|tracking|reading)'

const CLOSED = new RegExp(
  [
    `${CHANNELS} (?:(?:is|are|may be|being|currently|likely) ){0,3}(?:${UNSAFE}|monitored|compromised|tapped)`,
    `\\b(?:${WATCHER}) (?:${WATCHES}) (?:her|their|clients|(?<!\\bhe \\w+ )(?:the|his)|(?<!\\bhe \\w+ )(?=\\w))(?: ?${CHANNELS})`,
    `\\b${UNSAFE} to (?:leave (?:a )?|return (?:her |his |the )?)?${CHANNELS}(?: (?:her|him|them))?(?: back)?(?= ,|$)`,
    // Without a subject, these are orders. "They do not call back" is a report.
    `(?<=^|, |please )(?:do not|dont|never) (?:${CHANNELS}(?: (?:her|him|them))? back|return (?:her |his |the )?calls?)(?= ,|$| (?:ever|abuser|she|he)\\b)`,
    '(?<=^|, )(?:no call ?backs|(?:declined|refused|(?:does not|doesnt) want) (?:a )?call ?back)(?= ,|$| please)',
  ].join('|'),
  'g',
)
const MAY_CLOSE = /safe|back|return|monitor|check|read|open|track|intercept|control|through|access|compromised|tapped/i

/** The channels that a note calls unsafe, or by which it forbids an answer. */
export function unsafeChannelsIn(note: string): Restriction[] {
  if (!MAY_CLOSE.test(note)) return []
  const said = statementsOf(note).flatMap((statement) => plainly(statement).match(CLOSED) ?? [])
  return WORDS_OF.flatMap(([words, channels]) => (said.some((text) => words.test(text)) ? channels : []))
}

// A password that is a plain word has no shape to give it away, so its sentence must leave room for nothing else.

import { wordSet } from '../../../text/word-list.ts'
import type { Recognizer } from '../recognizer.ts'
import { isPlaceholder } from './not-values.ts'
import { isNoRemark } from './told.ts'

/** What else people say in a password's place. */
const REMARKS = wordSet(`
  this that what which here there where below above same different something anything nothing none mine yours ours
  again today tomorrow yesterday later soon please thanks help change changes reset resets policy manager field prompt
  issue issues problem problems error errors recovery page link form test settings home work time scratch default
  easy hard simple complex secret private unique random unknown unset missing broken gone good okay ready done
  input value argument parameter first second last next other access email attached whatever unchanged forgotten
  sensitive temporary mandatory necessary available incorrect insecure case only also still
`)

const WORD = String.raw`["'“]?(?<value>\p{L}{4,32})["'”]?`
const ENDS = String.raw`(?=[.,!]?(?:\r?\n|$)|[.,!] | (?:and|but|if|btw|now)\b)`
const OWNED = '(?:[Mm]y|[Yy]our|[Hh]is|[Hh]er|[Tt]heir|[Oo]ur)'
const KIND = '(?:new |old |temp |temporary |wi-?fi |WiFi |Wi-Fi |guest |admin )'
const CHANGED = String.raw`\b(?:[Cc]hanged?|[Rr]eset|[Ss]et|[Uu]pdated?) (?:${OWNED}|the) ${KIND}?password`

/** Each with a word that it must hold. */
const WORDINGS: [trigger: string | string[], source: string][] = [
  ['password is ', String.raw`\b(?:${OWNED} (?:\w{1,12} )?|[Tt]he ${KIND}?|${KIND})password is ${WORD}${ENDS}`],
  ['password', String.raw`[Pp]assword\? (?:[Ii]t['’]?s|[Ii]t is) ${WORD}${ENDS}`],
  [' password', String.raw` is (?<=(?:^|\n|[.,:!] )${WORD} is )(?:${OWNED}|the) ${KIND}?password(?=[.,!]|\r?\n|$)`],
  ['password to ', `${CHANGED} to ${WORD}${ENDS}`],
  ['password from ', `${CHANGED} from ${WORD} to `],
  ['password from ', String.raw`${CHANGED} from \S{4,64} to ${WORD}${ENDS}`],
  [['pw ', 'pwd '], String.raw`(?:(?<=[,/] )pwd?|\b[Pp][Ww] is) ${WORD}${ENDS}`],
]

export const PLAIN_PASSWORDS: Recognizer[] = WORDINGS.map(([trigger, source]) => ({
  type: 'SECRET',
  name: 'told-password',
  trigger,
  pattern: () => new RegExp(source, 'u'),
  validate: (word) => isNoRemark(word) && !isPlaceholder(word) && !REMARKS.has(word.toLowerCase()),
  confidence: 0.6,
}))

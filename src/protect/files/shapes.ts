// Values so plain that one of a shape is read like any other, in a cell or in a line of a log.

import type { ResolvedPolicy } from '../detect/policy.ts'
import { frequencyOf, listsOf } from '../detect/tagger/lexicon.ts'
import { wordEntry } from '../detect/tagger/tag-names.ts'

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]\d?)`

export const IP_ADDRESS = String.raw`(?!127\.|255\.)${OCTET}(?:\.(?:${OCTET}|0)){2}\.${OCTET}`
export const EMAIL = String.raw`(?!git@)[A-Za-z\d][\w.+-]{0,48}(?:(?<=[a-z])'[a-z][\w.+-]{0,32})?@(?:[a-z\d][a-z\d-]{0,32}\.){1,3}(?:com|org|net|edu|gov|uk|de|fr|es|it|nl|ca|au|io)`
export const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`
export const NAME_WORD = "(?:Ma?c|[OD]')?[A-Z][a-z]{1,20}(?:-[A-Z][a-z]{1,20})?"

/** No word is one of the language's own, such as might show it to be a firm's. */
export function isPlainName(name: string): boolean {
  const lower = name.toLowerCase()
  const space = lower.indexOf(' ')
  return space < 0 ? mayBeName(lower) : mayBeName(lower.slice(0, space)) && mayBeName(lower.slice(space + 1))
}

function mayBeName(word: string): boolean {
  const entry = wordEntry(word)
  return listsOf(entry) !== 0 || frequencyOf(entry) === 0
}

/** No sample knows of a policy's own words and patterns. */
export const goesByShapes = ({ allow, deny, recognizers }: ResolvedPolicy): boolean =>
  allow.length + deny.length + recognizers.length === 0

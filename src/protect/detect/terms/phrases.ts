import type { Span } from '../../../text/edits.ts'
import { isAt, matchAt } from '../letters.ts'
import { FURTHER_NOUN } from './eponyms.ts'
import { isKind, Kind } from './listed.ts'

const NEXT_WORD = /(?:['’]s?|\.)?[ -](?:[A-Za-z]{2,20}|\d{3}\(?[a-z]\)?)(?![\w@])/y
const MOST_FURTHER_WORDS = 2

/** Whether a find is, or opens, the listed name of a method, thing, account or holiday: "Zimmer frame", "Roth IRA". */
export function opensPhrase(text: string, { start, end }: Span): boolean {
  for (let to = end, count = 0; count <= MOST_FURTHER_WORDS; count++) {
    const phrase = text.slice(start, to)
    if (isKind(phrase, Kind.phrase)) {
      if (/['’]s? /.test(phrase) && isAt(FURTHER_NOUN, text, to)) return false
      // "Murphy bed 4" is where a patient lies.
      return count === 0 || !/^:? #?\d/.test(text.slice(to, to + 4))
    }
    const next = matchAt(NEXT_WORD, text, to)
    if (!next) return false
    to += next[0].length
  }
  return false
}

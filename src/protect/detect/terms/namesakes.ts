// A known person's surname may also name a thing. To hide it there spoils the text, and tells what the person is called.

import type { Span } from '../../../text/edits.ts'
import { introductionBefore } from '../finders/introduced-names.ts'
import { matchAt } from '../letters.ts'
import { ONLY_AFTER_EPONYM } from './eponyms.ts'
import { isKind, Kind } from './listed.ts'
import { opensPhrase } from './phrases.ts'

const ADJECTIVE = '(?:Short|Long|Little|Small|Quick|Early|Good|Best|Hard|Low|High|Strong|Sharp|Fair)'
const OCCASION =
  '(?:visit|wait|call|chat|talk|walk|stay|session|meeting|appointment|note|break|day|night|week|term|time|notice|drive|trip|progress|mood|appetite|pain|risk|of breath)'
/** Only at the start of a sentence does a capital say nothing. */
const OPENS_AS_ADJECTIVE = new RegExp(String.raw`(?<=(?:^|[\n\t.!?:;,|"])[ *-]{0,3})${ADJECTIVE}[ -]${OCCASION}\b`, 'y')
const AFTER_A_NAME = /(?<=(?:\b[A-Z]\.?|[^.!?\n] [A-Z][a-z]{1,20}) )/y

/** Whether the noun after a surname shows that nobody is meant: "Foley catheter", "Short visit". */
export function isNamesake(text: string, span: Span): boolean {
  const { start, end } = span
  const after = text.slice(end, end + 32)
  if (!/^(?:['’]s?)?[ -][a-z]/.test(after)) return false
  const isEponym = (): boolean =>
    isKind(text.slice(start, end), Kind.eponym) &&
    (ONLY_AFTER_EPONYM.test(after) || /^(?:['’]s?)? disease\b/.test(after) || opensPhrase(text, span))
  if (!matchAt(OPENS_AS_ADJECTIVE, text, start) && !isEponym()) return false
  return !matchAt(AFTER_A_NAME, text, start) && introductionBefore(text, start) === undefined
}

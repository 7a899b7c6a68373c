import { isPlainHeader } from '../../../person/labels/classify-label.ts'
import { isSlipOfLabel } from '../../../person/labels/label-words.ts'
import { monthNames } from '../../../person/months.ts'
import { wordSet } from '../../../text/word-list.ts'
import type { Detection } from '../detection.ts'
import { isAt } from '../letters.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import type { Candidate } from './candidate.ts'

/** The words that documents are laid out with. None is a name, alone or with a number. */
export const LAYOUT_WORDS = wordSet(`
  total totals subtotal grand sum net gross balance amount line item items row column sheet table figure section chapter step
  part appendix summary overview notes note data report budget payroll invoice receipt quarter week month year date status
  description details category type other misc average count tax subject agenda minutes action plan assessment history
  speaker agent caller customer client patient interviewer participant user assistant system level phase tier group q
  shift rota roster sprint planning review meeting retrospective standup update overview onboarding discharge intake
`)
export const MONTHS = new Set(monthNames().map(([name]) => name))
/** No surname is one of these, as in "hope thats ok". */
export const CONTRACTIONS = wordSet('thats its youre theyre ive dont cant whats theres')
export const DEGREE = /^(?:[BM]\.?Sc?|[BM]A|[BM]Eng|MBA|Ph\.?D)\.? /

export function isLayout({ value, words, before, after }: Candidate): boolean {
  const named = words.map((word) => word.toLowerCase().replace(/\d{1,3}$/, '')).filter(Boolean)
  if (words.length > 1 && CONTRACTIONS.has(words[1])) return isOrdinaryWord(words[0])
  if (MONTHS.has(value)) return /\d(?: de)? $/.test(before)
  if (DEGREE.test(value)) return named.slice(1).every(isOrdinaryWord)
  if (named.length === 1 && named[0] === 'page') return /\d/.test(value) || /^ \d/.test(after)
  return named.length > 0 && !/^\d/.test(value) && named.every((word) => LAYOUT_WORDS.has(word))
}

/** "Mi" may be a speaker, while "MI" is a middle initial. */
export const isFormLabel = (value: string): boolean =>
  value === 'MI' ||
  (isPlainHeader(value) && value.length > 3 && !isGivenName(value.toLowerCase()) && !isSlipOfLabel(value.toLowerCase()))

const OPENS_HEADING = /(?<=^|\n|[.!?] )/y
const HEADS_A_SECTION =
  / (?:cause|summary|plan|action|step|note|finding|outcome|result|detail|history|status|reason|goal|factor|comment|right|instruction|information|option|requirement|term|condition|recommendation|objective)s?$/

/** "Root Cause". A place of ordinary words opens a line too, as in "Mill Lane: no answer", so the last word decides. */
export function isHeading(text: string, { type, start }: Detection, value: string): boolean {
  if (type === 'PERSON' || !isAt(OPENS_HEADING, text, start)) return false
  const lower = value.toLowerCase()
  return HEADS_A_SECTION.test(lower) && lower.split(' ').every(isOrdinaryWord)
}

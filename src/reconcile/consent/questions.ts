import { limitsIn } from '../../person/consent/contact-limits.ts'
import { isOpaque } from '../../person/consent/headers.ts'
import { readAnswer, readOptOut } from '../../person/consent/words.ts'
import { isSubject } from '../../person/labels/classify-label.ts'
import { labelWords } from '../../person/labels/label-words.ts'
import { EVENTS, THINGS } from '../../person/labels/vocabulary.ts'
import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { restrictingColumn } from './channels.ts'
import type { ConsentColumns } from './read-consent.ts'

/** What a column of yeses and noes asks, in whatever words and format. */
export interface Question {
  /** `all`, or its restrictions. */
  about: string
  isNo(text: string): boolean
}

export function questionOf(header: string, column: number, consent?: ConsentColumns): Question | undefined {
  const ofAll = (isNo: Question['isNo']): Question => ({ about: 'all', isNo: memoize(isNo) })
  if (consent?.optOut.includes(column)) return ofAll((text) => readOptOut(text) !== 'none')
  if (consent?.status.includes(column) || consent?.veto.includes(column))
    return ofAll((text) => readAnswer(text) === 'no')
  const [, reading] = consent?.limits?.find(([at]) => at === column) ?? []
  if (reading === 'mark' || reading === 'leave')
    return ofAll((text) => limitsIn({ reading, kinds: ['all'] }, text).includes('all'))
  const found = restrictingColumn(header)
  return found?.about && { about: found.about.kinds.join(), isNo: (text) => found.read(text).length > 0 }
}

const OF_ALL_CONTACT =
  /^((may|can|could|do|dont|not|no|we|i|you|me|us|is|it|are|be|ok|okay|happy|for|to|in|with|the|future|again|please|permission|would|like|keep|stay|get|from) )*(contact(ed)?|touch|hear|dnc)( (you|me|from|with|us|again|in|the|future))*$/

/** Equal for two headers that ask the same. All plain questions about contact are one. */
export function subjectOf(header: string): string {
  const words = foldWords(header)
  return OF_ALL_CONTACT.test(words) ? 'contact' : words
}

const lettersOf = (header: string): string => foldWords(header).replaceAll(' ', '')

/** "Flag7" and "Flag 7 (old)". */
export const isRespelled = (old: string, header: string): boolean =>
  lettersOf(old).length > 2 && new RegExp(`${lettersOf(old).replace(/\W/g, '')}(?!\\d)`).test(lettersOf(header))

const OF_A_NO = /\b(no|not|non|never|stop\w*|skip|omit|hold|exclu\w+|remov\w+|block\w*|priva\w+|contact\w*|flag\w*)\b/
const TAKING_PART =
  /\b(attend\w*|rsvp\w*|invited|registered|enrolled|paid|pledged|thanked|gala|board|committee|vip|major|recurring|alumn\w+|veteran|trained|vaccinated)\b/

/** Whether a header names a role, a deed or an event, and nothing of a no. */
export function namesAnotherSubject(header: string): boolean {
  const words = foldWords(header)
  if (OF_A_NO.test(words) || isOpaque(header)) return false
  return (
    TAKING_PART.test(words) ||
    labelWords(header).some((word) => isSubject(word) || THINGS.has(word) || EVENTS.has(word))
  )
}

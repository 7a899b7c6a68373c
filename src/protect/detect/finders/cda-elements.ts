// A clinical document (C-CDA) that is read as text, as in a prompt. Its elements say what they hold.
import type { Detection } from '../detection.ts'
import { matchesAt } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'

/** A font has a family too, but not inside a name. */
const PART_OF_NAME =
  /(given|family)(?<=<(?:\w{1,8}:)?[a-z]{5,6})(?<=[Nn]ame(?: [^<>]{0,80})?>(?:(?!<\/[\w:]{0,24}[Nn]ame>).){1,240})(?: [^<>]{0,80})?(?<!\/)>\s{0,40}([^<>\s](?:[^<>\n]{0,78}[^<>\s])?)(?=\s{0,40}<\/)/dsy
const EXTENSION = / extension=(?<=<(?:\w{1,8}:)?(?:id|setId)\b[^<>]{11,200})\\?["']([^"'<>\\\n]{1,64})/y

export const CDA_NAMES: TriggeredFinder = {
  trigger: ['given>', 'given q', 'family>', 'family q', 'given p', 'family p'],
  find: (text, places) =>
    matchesAt(PART_OF_NAME, text, places).map(({ 1: element, indices }): Detection => {
      const [start, end] = indices?.[2] ?? [0, 0]
      const role = element === 'given' ? 'given' : 'family'
      return { type: 'PERSON', start, end, confidence: 0.82, detector: 'name-label', parts: [{ role, start, end }] }
    }),
}

export const CDA_IDS: TriggeredFinder = {
  trigger: ' extension=',
  find: (text, places) =>
    matchesAt(EXTENSION, text, places).map(({ 0: whole, 1: value, index }) => {
      const end = index + whole.length
      return { type: 'ACCOUNT_ID', start: end - value.length, end, confidence: 0.55, detector: 'account-id' }
    }),
}

import { readRemarkedYes } from '../../person/consent/grants.ts'
import { holdsNotes } from '../../person/consent/headers.ts'
import { readLimitedYes } from '../../person/consent/limited-yes.ts'
import { takesRefusalBack } from '../../person/consent/notes.ts'
import { deniesOptOut, readAnswer } from '../../person/consent/words.ts'
import { isDateLike } from '../../person/date.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { Source } from '../workspace/sources.ts'
import { restrictingColumn } from './channels.ts'
import { hasUnclearLimit } from './read-consent.ts'

/* Whether the text of one cell allows contact, so that it can take the place of a no. */

const isYes = (text: string): boolean =>
  readAnswer(text) === 'yes' || readRemarkedYes(text) !== undefined || (isDateLike(text) && !isPlaceholder(text))

/** For a column that asks one question: the test of an answer that allows contact. */
export function yesTestOf({ consent, headers }: Source, column: number): ((text: string) => boolean) | undefined {
  if (consent?.status.includes(column) || consent?.veto.includes(column))
    return (text) => (readLimitedYes(text) ? !hasUnclearLimit(consent, column, text) : isYes(text))
  const [, reading] = consent?.limits?.find(([at]) => at === column) ?? []
  if (reading === 'leave') return isYes
  const isMark = reading === 'mark' || consent?.optOut.includes(column)
  const no = isMark ? 'Yes' : restrictingColumn(headers[column])?.about?.no
  if (no === undefined) return undefined
  return no === 'No' ? isYes : (text) => deniesOptOut(text) && !text.includes('?')
}

/** Only a value that is understood counts. "Active" is a yes as a status, and "OK" is none as a note. */
export function saysYesIn(source: Source, column: number, text: string): boolean {
  const isYesHere = yesTestOf(source, column)
  if (isYesHere) return isYesHere(text)
  return takesRefusalBack(text) || (!holdsNotes(source.headers[column]) && readAnswer(text) === 'yes')
}

/** A blank or "N/A" is no answer, and nor is anything in a column that is not read as consent any more. */
export function isAnswerIn(source: Source, column: number, text: string): boolean {
  const { status = [], optOut = [] } = source.consent ?? {}
  return [...status, ...optOut].includes(column) && saysYesIn(source, column, text)
}

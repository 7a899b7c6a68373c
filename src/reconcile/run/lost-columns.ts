import { KithwiseError } from '../../error.ts'
import { readAnswer } from '../../person/consent/words.ts'
import { holdsText } from '../../text/table.ts'
import { isRespelled, namesAnotherSubject, type Question, questionOf } from '../consent/questions.ts'
import { consentUseOf, isPassedOver } from '../consent/read-consent.ts'
import { consentColumnReplaced } from './notices.ts'
import type { SourceUpdate } from './plan-update.ts'
import { GONE } from './same-columns.ts'

/** A source's own headers may outlast its file's, for the sake of kept rows and limits. */
const isInFile = ({ positions, inputTable }: SourceUpdate, old: number): boolean =>
  positions[old] !== GONE && positions[old] < inputTable.table.headers.length

function newColumns({ positions, inputTable }: SourceUpdate): number[] {
  return [...inputTable.table.headers.keys()].filter((column) => !positions.includes(column))
}

/** The headers of consent that a file has lost, and for which no new column is read. */
export const lostConsentColumns = (update: SourceUpdate): string[] =>
  lostColumns(update, ({ about }) => about === 'all')

function lostColumns(update: SourceUpdate, isWanted: (question: Question) => boolean): string[] {
  const { previous, source } = update
  if (!previous) return []
  const topicOf = ({ headers, consent }: typeof source, column: number): string | undefined => {
    if (column === consent?.expires || column === consent?.scope) return consentUseOf(consent, column)
    const question = isPassedOver(consent, column) ? undefined : questionOf(headers[column], column, consent)
    return question && isWanted(question) ? question.about : undefined
  }
  const gained = newColumns(update).map((column) => topicOf(source, column))
  return previous.headers.filter((_, old) => {
    const topic = topicOf(previous, old)
    if (!topic || isInFile(update, old)) return false
    const successor = gained.indexOf(topic)
    if (successor >= 0) gained[successor] = undefined
    return successor < 0
  })
}

/** Marks that came as a column of consent or of one channel went may be that column, with noes that are not yet known. */
export function refuseUnreadSuccessors(update: SourceUpdate): void {
  const { previous, source, inputTable } = update
  const { table, namedConsent: named } = inputTable
  const asked = (header: string): boolean =>
    previous !== undefined && questionOf(header, previous.headers.indexOf(header), previous.consent) !== undefined
  if (named?.status?.length === 0 || named?.optOut?.length === 0) return
  const isUnread = (column: number): boolean =>
    !consentUseOf(source.consent, column) &&
    !questionOf(table.headers[column], column) &&
    !named?.none?.includes(column) &&
    !isPassedOver(source.consent, column) &&
    !source.mapping.columns.some((mapped) => mapped.column === column)
  const holdsMarks = (column: number): boolean =>
    holdsText(table, column, (text) => readAnswer(text) !== 'pending') &&
    !holdsText(table, column, (text) => readAnswer(text) === 'unclear')
  for (const lost of lostColumns(update, () => true).filter(asked)) {
    const columns = newColumns(update)
      .filter(isUnread)
      .filter(
        (at) => isRespelled(lost, table.headers[at]) || (!namesAnotherSubject(table.headers[at]) && holdsMarks(at)),
      )
      .map((column) => table.headers[column])
    if (columns.length > 0)
      throw new KithwiseError('policy', consentColumnReplaced({ file: source.label, lost, columns }))
  }
}

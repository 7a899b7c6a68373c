import { KithwiseError } from '../../error.ts'
import { tableFromObjects } from '../../formats/table/table-from-objects.ts'
import { describeMapping, identifiesPeople } from '../../person/columns/describe-mapping.ts'
import { guessMapping } from '../../person/columns/guess-mapping.ts'
import type { Field, Mapping } from '../../person/fields.ts'
import { readBatch } from '../../person/read-batch.ts'
import type { PartyKind, PersonRecord } from '../../person/record.ts'
import { planColumns, resolvePerson } from '../../person/resolve.ts'
import type { Notice } from '../../text/notice.ts'
import { wordNotice } from '../../text/notice.ts'
import type { Table } from '../../text/table.ts'
import { requireHeader } from '../columns/find-header.ts'
import { checkedMapping, type FieldChoices, overrideColumns } from '../columns/override-mapping.ts'
import { matchPeople } from '../match/match-people.ts'
import { groupIntoQuestions, lookOf } from '../match/questions.ts'
import { REASONS, type Reason, type ReviewItem } from '../match/result.ts'
import { amountsRemark } from '../outputs/notices.ts'
import { type ReconcileOptions, settingsOf } from './reconcile-options.ts'

export type { ReconcileOptions }

export interface ReconciledPerson {
  /** Positions in the input, rising. */
  rows: number[]
  /** `none` is no person: an anonymous gift, a withdrawal or a deleted row. */
  kind: PartyKind
  /** The best value for each key, as it was written. Nested keys are joined with dots. */
  values: Record<string, string>
  /** The values that were not taken. */
  alternatives: { key: string; value: string; row: number }[]
}

/** Two people who may be one, named by their best-fitting rows. */
export interface ReviewPair {
  left: number
  right: number
  probability: number
  reason: Reason
  /** The reason in plain words. */
  description: string
  /** Equal for the pairs that are best decided together. From 1, for the question that can merge the most. */
  question: number
}

export interface Reconciliation {
  /** Every row is in exactly one person. In the order of their first rows. */
  people: ReconciledPerson[]
  /** Likeliest first. */
  review: ReviewPair[]
  /** The field that each key was read as. Other keys pass through. */
  mapping: Record<string, string>
  warnings: string[]
}

function mapColumns(table: Table, options: ReconcileOptions): { mapping: Mapping; warnings: string[] } {
  const guess = guessMapping(table)
  const choices: FieldChoices = {}
  for (const [field, keys] of Object.entries(options.mapping ?? {}) as [Field, string | string[] | undefined][]) {
    if (keys === undefined) continue
    choices[field] = [keys].flat().map((key) => ({ field, column: requireHeader(table.headers, key, table.label) }))
  }
  const columns = overrideColumns(guess.mapping.columns, choices)
  const dateOrder = options.dateOrder ?? guess.mapping.dateOrder
  const mapping = checkedMapping({ columns, dateOrder }, table.headers, table.label)
  if (!identifiesPeople(mapping)) {
    throw new KithwiseError('input', 'No key of the rows holds a name, an email, a phone or an id number.', {
      hint: "Name the keys, as in reconcile(rows, { mapping: { full_name: 'who' } }).",
    })
  }
  return {
    mapping,
    warnings: guess.warnings.map((warning) => wordNotice(warning, 'en', 'The option `mapping` corrects that.')),
  }
}

/** Rows with equal values under the key come from one source. */
function sourcesOf(table: Table, key: string): number[] {
  const column = requireHeader(table.headers, key, table.label)
  const names = [...new Set(table.rows.map((row) => row[column]))].sort()
  const positions = new Map(names.map((name, position) => [name, position]))
  return table.rows.map((row) => positions.get(row[column]) ?? 0)
}

function describePeople(
  table: Table,
  mapping: Mapping,
  records: readonly PersonRecord[],
  personOf: Int32Array,
  amounts: Set<string>,
): ReconciledPerson[] {
  const rowsOfPerson = new Map<number, number[]>()
  for (const [row, person] of personOf.entries()) rowsOfPerson.get(person)?.push(row) ?? rowsOfPerson.set(person, [row])
  const plan = planColumns([{ headers: table.headers, mapping }])
  const keyOf = new Map(plan.headers.map((header, column) => [header, table.headers[column]]))
  return [...rowsOfPerson.values()].map((rows) => {
    const members = rows.map((row) => ({ source: 0, cells: table.rows[row], record: String(row) }))
    const { cells, lost, differingAmounts = [] } = resolvePerson(plan, members, (at) => records[rows[at]].address)
    for (const header of differingAmounts) amounts.add(keyOf.get(header) ?? header)
    return {
      rows,
      kind: records[rows[0]].kind,
      values: Object.fromEntries(table.headers.map((key, column) => [key, cells[column]])),
      alternatives: lost.map(({ column, value, record }) => ({
        key: keyOf.get(column) ?? column,
        value,
        row: Number(record),
      })),
    }
  })
}

function numberQuestions(
  review: readonly ReviewItem[],
  records: readonly PersonRecord[],
  personOf: Int32Array,
): number[] {
  const questions = groupIntoQuestions(
    review.map(({ left, right }) => ({ people: [personOf[left], personOf[right]] })),
    (people) => people.map((person) => lookOf(records[person])),
  )
  const questionOf = new Array<number>(review.length)
  for (const [question, pairs] of questions.entries()) for (const at of pairs) questionOf[at] = question + 1
  return questionOf
}

/** Finds the rows that are the same person. It touches no file and leaves the rows as they are. */
export async function reconcile(rows: Iterable<object>, options: ReconcileOptions = {}): Promise<Reconciliation> {
  const settings = settingsOf(options)
  if (typeof rows !== 'object' || rows === null || !(Symbol.iterator in rows)) {
    throw new KithwiseError('usage', 'reconcile() takes a list of plain objects, one for each row.')
  }
  const table = tableFromObjects(rows, 'The input')
  if (table.rows.length === 0) return { people: [], review: [], mapping: {}, warnings: [] }

  const { mapping, warnings } = mapColumns(table, options)
  const read = readBatch(table, mapping)
  if (options.sourceKey !== undefined) read.records.sources.set(sourcesOf(table, options.sourceKey))
  const { personOf, review } = matchPeople(read.records, settings)

  const records = read.records.all()
  const questionOf = numberQuestions(review, records, personOf)

  const used = describeMapping(table.headers, mapping).filter(({ field }) => field !== '')
  const amounts = new Set<string>()
  const people = describePeople(table, { ...mapping, dateOrder: read.dateOrder }, records, personOf, amounts)
  const emptied = amountsRemark({ differingAmounts: [...amounts] }).map((notice) =>
    wordNotice(notice).replace('other_values.csv', '`alternatives`'),
  )
  return {
    people,
    review: review.map(({ left, right, probability, reason }, at) => ({
      left,
      right,
      probability,
      reason,
      description: REASONS[reason],
      question: questionOf[at],
    })),
    mapping: Object.fromEntries(used.map(({ column, field }) => [column, field])),
    warnings: [...warnings, ...read.warnings.map(inLibraryTerms), ...emptied],
  }
}

/** A caller has options where the command line has a recipe. */
function inLibraryTerms(warning: Notice): string {
  const isAboutOrder = ['dates-ambiguous', 'dates-against-order'].includes(warning.code)
  return wordNotice(warning, 'en', isAboutOrder ? 'Set the option `dateOrder` to "dmy" or "mdy".' : undefined)
}

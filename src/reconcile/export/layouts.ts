import { CsvFile, type WrittenTable } from '../../formats/table/table-files.ts'
import { XlsxFile } from '../../formats/xlsx/write-xlsx.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import type { Notice } from '../../text/notice.ts'
import { freeHeader } from '../columns/find-header.ts'
import type { Cleared, ConsentGate, SourceFilter, Withheld } from '../consent/gate.ts'
import { type SystemId, sourceIdReader } from '../crm/crm-ids.ts'
import { type MergeLink, type RankedId, rankIds } from '../crm/duplicates.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { Source } from '../workspace/sources.ts'

export interface NamedFile {
  kind: 'people' | 'update' | 'update-by-external-id' | 'changes' | 'merge-list' | 'id-map' | 'removed'
  name: string
  file: WrittenTable
  /** Written only if it has rows. */
  isOptional?: boolean
}

/** A person as one format writes them. */
export interface Placement {
  file: WrittenTable
  row: string[]
  /** The id that the import is keyed on. */
  key: string
  /** Every id by which the user's system knows the person. Within one system, the first is kept. */
  ids: RankedId[]
  /** The user's system has all of it already, so the row stays out of its file. */
  isUpToDate?: boolean
  /** The user's system has the person, or had them. */
  wasThere?: boolean
  /** Which fields that system shows as filled or cleared, for the next export. It has no spaces. */
  shown?: string
  /** Called if the person is part of the export. */
  onWritten?(isChanged: boolean): void
}

export interface Layout {
  files: NamedFile[]
  /** `earlierKey` is the person's key in the last export. Undefined if they have no place, which `warnings` tells. */
  place(person: Cleared, earlierKey?: string): Placement | undefined
  /** For someone who is withheld, under a pack that lets their ids out. Gives those ids. */
  withhold?(person: Withheld, earlierKey?: string): RankedId[]
  /** For someone who was only ever paid, and has no place in any format. */
  countPayee?(): void
  /** Whether staff have deleted the person's contact in the user's system. */
  isDeletedThere?(person: number): boolean
  mergeLink?: MergeLink
  /** The id under which an earlier export made a contact for a person who had none. */
  madeId?(person: number): SystemId
  /** Call after the last person. */
  warnings(): Notice[]
}

/** The columns of resolved.csv that the chosen sources have, as CSV, a workbook or Parquet. */
export async function plainLayout(
  format: 'csv' | 'xlsx' | 'parquet',
  gate: ConsentGate,
  own: readonly Source[],
  { fills }: SourceFilter,
): Promise<Layout> {
  const { fields, targets } = gate.people.plan
  const isWhole = !fills.includes(false)
  const columns = [...gate.columns.keys()].filter(
    (column) => isWhole || targets.some((theirs, source) => fills[source] && theirs.includes(column)),
  )
  const names: string[] = []
  for (const column of columns) {
    // The plan's header may be that of a source that is left out.
    const source = targets.findIndex((theirs, at) => fills[at] && theirs.includes(column))
    const header = isWhole ? undefined : gate.sources[source].headers[targets[source].indexOf(column)]
    names.push(header === undefined ? gate.columns[column] : freeHeader(['person_id', ...names], header))
  }
  // An opt-out holds even if the source that says it is left out.
  const headers = ['person_id', ...names, ...(isWhole ? [] : [freeHeader(names, 'opt_outs')])]
  const cellsOf = (person: Cleared): string[] =>
    isWhole
      ? person.cells
      : [...columns.map((column) => person.cells[column]), [...gate.restrictionsOf(person)].sort().join('; ')]
  const mayBeAmount = [false, ...columns.map((column, at) => !fields[column] && !classifyLabel(names[at]).holds)]
  const PlainFile =
    format === 'parquet' ? (await import('../../formats/parquet/write-parquet.ts')).ParquetFile : CsvFile
  const file = format === 'xlsx' ? new XlsxFile(headers, mayBeAmount) : new PlainFile(headers)
  const idsOf = sourceIdReader(gate.sources, own)
  return {
    files: [{ kind: 'people', name: `people_export.${format}`, file }],
    place: (person) => ({
      file,
      row: [formatPersonId(person.id), ...cellsOf(person)],
      key: formatPersonId(person.id),
      ids: rankIds(person.members.flatMap(idsOf), gate.sources),
    }),
    warnings: () => [],
  }
}

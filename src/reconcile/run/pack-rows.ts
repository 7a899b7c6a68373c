// Packs a table's new rows for the store. Only one thread can write to it, so another may pack meanwhile.
import { RecordBatch } from '../../person/record-batch.ts'
import { NO_HELPERS, type StartHelpers } from '../../text/parts.ts'
import { type CodedColumn, type PagedColumn, paged, rowOfColumns, unpaged } from '../../text/table.ts'
import { sharedCopy } from '../match/integers.ts'
import { packCells } from '../workspace/cells.ts'
import { packFactsAt } from '../workspace/facts.ts'

const ROWS_IN_PART = 2000

export interface RowsToPack {
  /** The table's, and where each of the records stands in them. */
  columns: readonly CodedColumn[]
  positions: Int32Array
  /** How many cells a row has, with the empty ones that follow the table's. */
  width: number
  records: RecordBatch
}

/** The same, as it goes to another thread. */
export interface SharedRowsToPack extends Pick<RowsToPack, 'positions' | 'width'> {
  columns: PagedColumn[]
  parts: [part: number, column: PagedColumn][]
}

interface PackedPart {
  cells: string[]
  facts: string[]
}

/** Gives `store` all the rows in their order, a part at a time. `first` counts the rows before the part. */
export function packRows(
  rows: RowsToPack,
  store: (part: PackedPart, first: number) => void,
  startHelpers?: StartHelpers<SharedRowsToPack>,
): void {
  const helpers = startHelpers?.(shared(rows)) ?? NO_HELPERS
  const early = new Map<number, PackedPart>()
  let next = 0
  try {
    helpers.shareParts<PackedPart>('packParts', {
      count: Math.ceil(rows.positions.length / ROWS_IN_PART),
      job: undefined,
      doPart: (number) => packPart(rows, number),
      receive(packed, number) {
        early.set(number, packed)
        for (let part = early.get(next); part; part = early.get(next)) {
          early.delete(next)
          store(part, ROWS_IN_PART * next++)
        }
      },
    })
  } finally {
    helpers.close()
  }
}

/** Codes in shared memory are copied once on their way, and not twice. */
function shared({ columns, positions, width, records }: RowsToPack): SharedRowsToPack {
  const share = ({ values, codes }: CodedColumn): PagedColumn => paged({ values, codes: sharedCopy(codes) })
  const parts: SharedRowsToPack['parts'] = []
  for (const [part, codes] of records.columns.entries())
    if (codes) parts.push([part, share({ values: records.values(part), codes })])
  return { columns: columns.map(share), positions, width, parts }
}

/** A helper's side of `packRows`. */
export function partPacker({ columns, positions, width, parts }: SharedRowsToPack): (number: number) => PackedPart {
  const records = new RecordBatch(positions.length)
  for (const [part, column] of parts) records.setColumn(part, unpaged(column))
  const rows = { columns: columns.map(unpaged), positions, width, records }
  return (number) => packPart(rows, number)
}

function packPart(rows: RowsToPack, number: number): PackedPart {
  const part: PackedPart = { cells: [], facts: [] }
  for (let nth = number * ROWS_IN_PART; nth < Math.min(rows.positions.length, (number + 1) * ROWS_IN_PART); nth++) {
    part.cells.push(packCells(cellsOf(rows, nth)))
    part.facts.push(packFactsAt(rows.records, nth))
  }
  return part
}

export function cellsOf({ columns, positions, width }: RowsToPack, nth: number): string[] {
  const cells = rowOfColumns(columns, positions[nth])
  while (cells.length < width) cells.push('')
  return cells
}

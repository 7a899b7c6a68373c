import { KithwiseError } from '../../error.ts'
import { defaultThreadCount, ThreadPool } from '../../platform/threads.ts'
import { rowFacts } from '../../text/list-rows.ts'
import type { Notice } from '../../text/notice.ts'
import { NO_HELPERS } from '../../text/parts.ts'
import { ColumnCoder, type PagedColumn, paged, unpaged } from '../../text/table.ts'
import { decodeTable } from '../table/decode-table.ts'
import type { ReadTable, TableFile } from '../table/reader.ts'
import { type RowCheck, TableBuilder } from '../table/table-builder.ts'
import { sniffDelimiter } from './dialect.ts'
import { shortRows, swallowedRows, tooManyCells } from './notices.ts'
import { type CsvRow, CsvSplitter } from './split-csv.ts'

/** The two ways to make a spreadsheet keep a cell as text: ="00123" and a leading apostrophe. */
const TEXT_GUARD = /^(?:="([^"]*)"|'([=+\-@].*|0\d{2,}))$/s

/** With fewer columns, a note's commas could make its lines look like rows by chance. */
const MIN_WIDTH_TO_SUSPECT = 4

/** Below this, a thread takes longer to warm up than it saves. */
const FEWEST_BYTES_FOR_THREADS = 30_000_000
/** Each thread splits the whole text, which is a third of the work, so more would gain little. */
const MOST_THREADS = 4

/** A file whose columns are dealt out in `shares`. */
export interface SharedCsv {
  bytes: Uint8Array
  file: TableFile
  shares: number
}

type ColumnShare = [column: number, coded: PagedColumn][]

interface SplitFile {
  builder: TableBuilder
  rows: ColumnCoder
  share: ColumnShare
  shortLines: Set<number>
  warnings: Notice[]
}

export async function readCsv(bytes: Uint8Array, file: TableFile): Promise<ReadTable[]> {
  const shares = bytes.length < FEWEST_BYTES_FOR_THREADS ? 1 : defaultThreadCount(MOST_THREADS)
  const csv: SharedCsv = { bytes, file: { ...file, bytes: undefined }, shares }
  const helpers =
    shares === 1 ? NO_HELPERS : new ThreadPool('formats/csv/worker', { threads: shares, setUp: inSharedMemory(csv) })
  let own: SplitFile | undefined
  const columns: ColumnShare = []
  try {
    helpers.shareParts<ColumnShare>('codeColumns', {
      count: shares,
      job: undefined,
      doPart(number) {
        own = splitFile(csv, number)
        return own.share
      },
      receive: (share) => columns.push(...share),
    })
  } finally {
    helpers.close()
  }

  const { builder, rows, shortLines, warnings } = own ?? splitFile(csv, 0)
  for (const [column, coded] of columns) rows.adopt(column, unpaged(coded))
  const read = builder.finish()
  const short = shortLines.size > 0 ? read.table.rowNumbers.filter((line) => shortLines.has(line)) : []
  if (short.length > 0) warnings.push(shortRows({ file: file.path, ...rowFacts(short) }))
  return [{ ...read, warnings: [...warnings, ...read.warnings] }]
}

function inSharedMemory(csv: SharedCsv): SharedCsv {
  const bytes = new Uint8Array(new SharedArrayBuffer(csv.bytes.length))
  bytes.set(csv.bytes)
  return { ...csv, bytes }
}

/** Splits and checks every row, and codes one share of the columns. */
export function splitFile({ bytes, file, shares }: SharedCsv, number: number): SplitFile {
  const { path } = file
  const isOwn = (column: number): boolean => column % shares === number
  const rows = new ColumnCoder(isOwn)
  const shortLines = new Set<number>()
  const checkRow: RowCheck = (cells, line, width) => {
    if (cells.length < width) shortLines.add(line)
    else if (cells.length > width && cells.slice(width).some(Boolean))
      throw new KithwiseError('input', tooManyCells({ file: path, row: line, cells: cells.length, width }))
  }
  const builder = new TableBuilder(path, file.headerRow, checkRow, rows)
  const warnings: Notice[] = []
  let splitter: CsvSplitter | undefined
  for (const piece of decodeTable(bytes, file, warnings)) {
    if (piece && !splitter) {
      const delimiter = file.delimiter ?? sniffDelimiter(piece, /\.(tsv|tab)$/i.test(path) ? '\t' : ',')
      splitter = new CsvSplitter(path, delimiter, (row) => {
        if (row.breaks > 0) refuseSwallowedRows(row, delimiter, path)
        builder.add(withoutTextGuards(row.cells), row.line)
      })
    }
    splitter?.write(piece)
  }
  splitter?.end()
  builder.settleHeader()
  const share = rows.finish().flatMap((coded, column): ColumnShare => (isOwn(column) ? [[column, paged(coded)]] : []))
  return { builder, rows, share, shortLines, warnings }
}

function withoutTextGuards(cells: string[]): string[] {
  for (let at = 0; at < cells.length; at++) {
    const first = cells[at][0]
    if (first === '=' || first === "'") cells[at] = cells[at].replace(TEXT_GUARD, '$1$2')
  }
  return cells
}

/** Two stray quotes on different lines make valid CSV, in which the people between them vanish into one cell. */
function refuseSwallowedRows({ cells, line, breaks }: CsvRow, delimiter: string, path: string): void {
  if (cells.length < MIN_WIDTH_TO_SUSPECT) return
  const lines = cells
    .map((cell) => (/[\r\n]/.test(cell) ? cell : ''))
    .join(delimiter)
    .split(/\r\n?|\n/)
  if (lines.some((text) => text.split(delimiter).length !== cells.length)) return
  throw new KithwiseError('input', swallowedRows({ file: path, from: line, to: line + breaks }))
}

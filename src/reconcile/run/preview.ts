import { rowAt, rowCount } from '../../text/table.ts'
import { restrictingColumn } from '../consent/channels.ts'
import { isPassedOver } from '../consent/read-consent.ts'
import { describeColumns } from '../reports/overview/overview.ts'
import type { SourcePreview } from '../review/review-session.ts'
import { type InputTable, normalize } from './input-table.ts'

const SAMPLES = 4
const ROWS_SAMPLED = 500

export function previewOf(inputTable: InputTable): SourcePreview {
  const { table, mapping } = inputTable
  const { quality, warnings, dateOrder } = normalize(inputTable)
  const rows = table.rowNumbers.slice(0, ROWS_SAMPLED).map((_, at) => rowAt(table, at))
  const samplesOf = (column: number): string[] =>
    [...new Set(rows.map((cells) => cells[column].trim()).filter(Boolean))].slice(0, SAMPLES)
  const channelOf = (column: number): SourcePreview['columns'][number]['channel'] => {
    const about = restrictingColumn(table.headers[column])?.about
    return about && { kinds: about.kinds, isRead: !isPassedOver(inputTable.consent, column) }
  }
  return {
    label: table.label,
    rows: rowCount(table),
    columns: describeColumns({ ...inputTable, headers: table.headers }).map((column, at) => ({
      ...column,
      channel: channelOf(at),
      samples: samplesOf(at),
    })),
    mapping,
    possibleEnds: inputTable.consent?.possibleEnds ?? [],
    dateOrder,
    quality,
    warnings: [...inputTable.warnings, ...warnings],
  }
}

import type { Field } from '../../person/fields.ts'
import { unreadableCells } from '../../person/read-people.ts'
import { unpackCells } from '../workspace/cells.ts'
import { correctCells, loadEdits } from '../workspace/edits.ts'
import { People, type Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import type { CellView, Page, Paging, PersonCard, RecordView } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { cardOf, pageLimits } from './cards.ts'
import { sourcesAsCorrected } from './corrected-quality.ts'

export interface UnreadableValue {
  person: PersonCard
  source: string
  row: number
  /** With a reviewer's correction, if that is not understood either. */
  text: string
}

export function withUnreadableMarked({ sources }: People, record: RecordView): RecordView {
  const { label, headers, mapping, dateOrder } = sources.find(({ name }) => name === record.source) as Source
  const table = { label, headers, rows: [record.cells.map(({ value }) => value)], rowNumbers: [record.row] }
  const found = unreadableCells(table, { ...mapping, dateOrder })
  const isUnreadable = (cell: CellView): boolean =>
    found.some(({ field, text }) => field === cell.field && text === cell.value)
  return { ...record, cells: record.cells.map((cell) => (isUnreadable(cell) ? { ...cell, unreadable: true } : cell)) }
}

/** The values that the overview counts as not understood. Their sources are read again, as a run keeps only the count. */
export function unreadableValues(workspace: Workspace, query: Paging & { field: Field }): Page<UnreadableValue> {
  const people = new People(workspace)
  const edits = loadEdits(workspace)
  const found = sourcesAsCorrected(workspace).flatMap(({ id, name, label, headers, mapping, dateOrder, quality }) => {
    const hasAny = quality.some(
      ({ field, present, understood, placeholders = 0 }) =>
        field === query.field && present > understood + placeholders,
    )
    if (!hasAny) return []
    const { key, row, cells } = workspace.db.columns(
      { key: 'number', row: 'number', cells: 'text' },
      'SELECT key, row, cells FROM records WHERE source = ? AND person > 0 ORDER BY row, key',
      id,
    )
    const rows = cells.map((packed, at) => correctCells(edits.get(key[at]) ?? [], headers, unpackCells(packed)))
    const table = { label, headers, rows, rowNumbers: [...row] }
    return unreadableCells(table, { ...mapping, dateOrder }, query.field).map(({ row: at, text }) => ({
      key: key[at],
      source: name,
      row: row[at],
      text,
    }))
  })
  const [limit, offset] = pageLimits(query)
  const page = found.slice(offset, offset + limit)
  const personOf = people.ofRecords(page.map(({ key }) => key))
  const items = page.map(({ key, ...value }) => ({ ...value, person: cardOf(people, personOf.get(key) as Person) }))
  return { total: found.length, items }
}

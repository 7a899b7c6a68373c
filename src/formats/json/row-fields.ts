import { columnLabels } from '../../person/columns/column-labels.ts'
import { ownIdsAmong } from '../../person/columns/own-ids.ts'
import { isPlainHeader } from '../../person/labels/classify-label.ts'
import { isLongId } from '../../person/labels/id-labels.ts'
import { remembering } from '../../text/frequent-values.ts'
import { NAME_OF_GOODS } from '../../text/json/field-names.ts'
import type { Lexeme } from '../../text/json/lexer.ts'
import type { Piece } from '../../text/pieces.ts'

type Path = Lexeme['path']

const ROWS_SAMPLED = 200
const VALUES_SAMPLED = 10_000
const MOST_COLUMNS = 500
const KEYS_KEPT = 1024

/** As the table reader names a column: the keys below the row's own place, such as "address.city". */
const columnOf = (path: Path): string =>
  path.length === 1 && typeof path[0] === 'string' ? path[0] : path.filter((step) => typeof step === 'string').join('.')

/** By column, what it holds, where the rows together show more than its key does. */
export type RowLabels = [column: string, label: string][]

const NAME_IN_LIST = /^((?:.+\.)?(?:items?|lines?|cart|basket|product|variants?)\.)name$/i
const OF_GOODS = /^(?:sku|upc|ean|(?:unit_?)?price)$/i
const OF_PEOPLE = /mail|phone|birth|dob|address|^age$|seat|ticket/i

/** An item with a stock number or a price, and nothing that a person has, is goods. */
function namesGoods(header: string, headers: readonly string[]): boolean {
  const parent = NAME_IN_LIST.exec(header)?.[1]
  const keys = parent ? headers.filter((one) => one.startsWith(parent)).map((one) => one.slice(parent.length)) : []
  return keys.some((key) => OF_GOODS.test(key)) && !keys.some((key) => OF_PEOPLE.test(key))
}

/** Reads a list of objects, or an object on each line, as the table that it is. */
export function rowLabels(opening: readonly Lexeme[]): RowLabels {
  const rows = new Map<string, Map<string, string>>()
  for (const { kind, text, path, root } of opening) {
    if (kind !== 'string' && kind !== 'number') continue
    const row = `${root} ${typeof path[0] === 'number' ? path[0] : ''}`
    if (!rows.has(row) && rows.size === ROWS_SAMPLED) break
    rows.set(row, (rows.get(row) ?? new Map()).set(columnOf(path), text))
  }
  const headers = [...new Set([...rows.values()].flatMap((row) => [...row.keys()]))]
    .filter(Boolean)
    .slice(0, MOST_COLUMNS)
  const cells = [...rows.values()].map((row) => headers.map((header) => row.get(header) ?? ''))
  const labels = columnLabels(headers, cells).map((label, at) =>
    namesGoods(headers[at], headers) ? NAME_OF_GOODS : label,
  )
  // An object deep in a document is no row, but has ids of its own.
  const values = opening.slice(0, VALUES_SAMPLED).filter(({ kind }) => kind === 'string' || kind === 'number')
  for (const [{ path }, label] of ownIdsAmong(values)) {
    const at = headers.indexOf(columnOf(path))
    if (at >= 0 && labels[at] === headers[at]) labels[at] = label
  }
  return headers.flatMap((header, at): RowLabels => (labels[at] === header ? [] : [[header, labels[at]]]))
}

/** Tells the pieces of one record which of them are its person's ids. */
export function labelOwnIds(record: readonly Piece[]): void {
  if (!record.some(({ text }) => isLongId(text))) return
  const values = record.flatMap(({ text, context }) =>
    context.path && !context.isKey ? { text, path: context.path, context } : [],
  )
  for (const [{ context }, label] of ownIdsAmong(values)) context.field = label
}

const isPlainKey = remembering(KEYS_KEPT, isPlainHeader)

/** Tells each piece what its column holds, or a key that it is a header, before `take` gets it. */
export function withRowLabels(labels: RowLabels, take: (piece: Piece) => void): (piece: Piece) => void {
  const fields = new Map(labels)
  return (piece) => {
    const { context, text } = piece
    const { path, field } = context
    // The path has said what these are, and goods are often named as people are.
    if (field === NAME_OF_GOODS) return take(piece)
    if (path && field !== undefined) context.field = (fields.size > 0 && fields.get(columnOf(path))) || field
    else if (path && text === path[path.length - 1] && isPlainKey(text)) context.isHeading = true
    take(piece)
  }
}

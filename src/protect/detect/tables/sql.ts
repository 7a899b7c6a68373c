// The statements of MySQL, PostgreSQL and SQLite dumps that name columns or hold rows.

import type { Span } from '../../../text/edits.ts'
import { detached } from '../../../text/frequent-values.ts'
import { matchAt } from '../letters.ts'
import { lineEnd, pauseBeforeEnd, type TableOpening, type TextRowReader, type WrittenCell } from './layout.ts'
import { tupleReader } from './tuples.ts'

const NAME = String.raw`(?:"[^"\n]{1,128}"|\x60[^\x60\n]{1,128}\x60|\[[^\]\n]{1,128}\]|'[^'\n]{1,128}'|[\p{L}_][\p{L}\d_$]{0,127})`
const TABLE = String.raw`(?:${NAME}\.){0,2}(${NAME})`
const COLUMNS = String.raw`\s{0,200}(?:\(([^()]{1,8000})\))?\s{0,200}`
const statement = (source: string): RegExp => new RegExp(source, 'diuy')

const CREATE = statement(String.raw`CREATE (?:\w+ ){0,2}TABLE (?:IF NOT EXISTS )?${TABLE}\s{0,200}\(`)
const ENUM = statement(`CREATE TYPE ${TABLE} AS ENUM`)
const INSERT = statement(
  String.raw`(?:INSERT|REPLACE)\s{1,9}(?:(?:\w+ {1,2}){0,2}INTO\s{1,9})?${TABLE}${COLUMNS}(?:OVERRIDING \w+ VALUE )?VALUES?`,
)
const COPY = statement(String.raw`COPY ${TABLE}${COLUMNS}FROM stdin;\r?\n`)
const DEFINITION = statement(
  String.raw`(?:\s{1,200}|--[^\n]{0,400}\n){0,9}(${NAME})\s{0,200}((?:[^,()\n]|\([^()]{0,400}\)){0,200})`,
)
/** Only as dumps write them, at the start of a line. */
const WITHOUT_DATA =
  /(?<![^\n])(?:(?:ALTER (?:TABLE|SEQUENCE)|CREATE (?:(?:UNIQUE )?INDEX|SEQUENCE)|DROP TABLE|LOCK TABLES|SELECT pg_catalog\.)[^;]{1,2000};|(?:(?:CREATE|ALTER|DROP) (?:ROLE|USER)|GRANT (?:ALL|SELECT|INSERT|UPDATE|DELETE|USAGE|CONNECT|EXECUTE))\b[^;\n]{1,400};|\\(?:un)?restrict \w+)/y
const NO_COLUMN = /^(?:constraint|primary|foreign|unique|check|key|index|fulltext|spatial|exclude|like)$/i
const ANY_NAME = new RegExp(NAME, 'gu')

/** So that a text of nothing but definitions cannot fill the memory. */
const TABLES_KEPT = 10_000

export interface SqlColumn {
  name: string
  /** In lower case, with whatever follows it in the definition. Empty if the dump does not say. */
  type: string
}

export interface Statement {
  /** Where its syntax ends, and its rows start if it has any. */
  end: number
  /** The values that its enumerations allow. */
  labels: Span[]
  rows?: { table: string; columns: SqlColumn[]; opening: TableOpening }
}

const unquoted = (name: string): string => (/^["`['"]/.test(name) ? name.slice(1, -1) : name)
const [readStandardTuple, readMysqlTuple] = [tupleReader(false), tupleReader(true)]

/** Remembers the definitions of a dump for the rows that follow them. */
export class Schema {
  readonly #tables = new Map<string, SqlColumn[]>()
  readonly #enums = new Set<string>()

  /** The statement that starts here, if it is one of ours. */
  read(text: string, at: number): Statement | undefined {
    const rows = matchAt(INSERT, text, at) ?? matchAt(COPY, text, at)
    if (rows) return this.#readRows(rows)
    const created = matchAt(CREATE, text, at)
    if (created) return this.#readDefinition(text, created)
    const enumerated = matchAt(ENUM, text, at)
    if (enumerated) {
      if (this.#enums.size < TABLES_KEPT) this.#enums.add(detached(unquoted(enumerated[1]).toLowerCase()))
      return labelsAt(text, at + enumerated[0].length - 'ENUM'.length)
    }
    const other = matchAt(WITHOUT_DATA, text, at)
    return other ? { end: at + other[0].length, labels: [] } : undefined
  }

  #readRows(match: RegExpExecArray): Statement {
    const table = unquoted(match[1]).toLowerCase()
    const names = match[2]?.match(ANY_NAME)?.map(unquoted) ?? []
    const defined = this.#tables.get(table) ?? []
    const byName = new Map(defined.map((column) => [column.name.toLowerCase(), column]))
    const listed = names.map((name) => byName.get(name.toLowerCase()) ?? { name, type: '' })
    const end = match.index + match[0].length
    const readRow = /^c/i.test(match[0]) ? readCopyRow : match[1][0] === '`' ? readMysqlTuple : readStandardTuple
    const opening = { header: [], firstRow: end, readRow }
    return { end, labels: [], rows: { table, columns: names.length > 0 ? listed : defined, opening } }
  }

  #readDefinition(text: string, match: RegExpExecArray): Statement {
    const columns: SqlColumn[] = []
    const labels: Span[] = []
    let end = match.index + match[0].length
    for (let isLast = false; !isLast; ) {
      const definition = matchAt(DEFINITION, text, end)
      if (!definition) break
      if (!NO_COLUMN.test(definition[1])) {
        const type = definition[2].toLowerCase()
        const isEnum = this.#enums.has(unquoted(/[^\s.]*(?=\s|$)/.exec(type)?.[0] ?? ''))
        // A column that is computed has no value in the rows.
        if (!/\bgenerated always as \(/.test(type))
          columns.push({ name: unquoted(definition[1]), type: isEnum ? 'enum' : type })
        if (type.startsWith('enum')) labels.push(...labelsAt(text, definition.indices?.[2]?.[0] ?? end).labels)
      }
      end = endOfDefinition(text, definition.indices?.[1]?.[1] ?? end)
      isLast = text[end - 1] !== ','
    }
    if (this.#tables.size >= TABLES_KEPT) this.#tables.clear()
    this.#tables.set(unquoted(match[1]).toLowerCase(), structuredClone(columns))
    return { end: end + (matchAt(/ ENGINE=[^;\n]{1,400}/y, text, end)?.[0].length ?? 0), labels }
  }
}

function labelsAt(text: string, keyword: number): Statement {
  const list = readStandardTuple(text, keyword + 'ENUM'.length)
  return { end: list?.end ?? keyword, labels: list?.cells ?? [] }
}

/** Just past the comma or bracket that ends it. */
function endOfDefinition(text: string, from: number): number {
  let depth = 0
  for (let at = from; at < text.length; at++) {
    if (text[at] === "'") at = Math.max(at, text.indexOf("'", at + 1))
    else if (text.startsWith('--', at)) at = lineEnd(text, at)
    else if (text[at] === '(') depth++
    else if (depth === 0 && ',);'.includes(text[at])) return at + 1
    else if (text[at] === ')') depth--
  }
  return text.length
}

/** PostgreSQL's text format: tabs between cells, and a line `\.` after the last row. */
const readCopyRow: TextRowReader = (text, at, previous) => {
  const resumed = previous?.unfinished
  const last = lineEnd(text, at)
  if (at >= text.length || (!resumed && /^\\\.\r?$/.test(text.slice(at, Math.min(last, at + 4))))) return undefined
  const isCut = last === text.length && last - at > 4096
  const end = isCut ? pauseBeforeEnd(text, at) : text[last - 1] === '\r' ? last - 1 : last
  const cells: WrittenCell[] = []
  let start = at
  for (const cell of text.slice(at, end).split('\t')) {
    cells.push({ start, end: start + cell.length, index: (resumed?.index ?? 0) + cells.length })
    start += cell.length + 1
  }
  if (isCut) return { cells, end, unfinished: { index: cells[cells.length - 1].index } }
  // A pasted block may lack its last line.
  return cells.length === 1 && !resumed && (previous?.cells.length ?? 0) > 1 ? undefined : { cells, end: last + 1 }
}

import { KithwiseError } from '../../error.ts'
import { lexJson } from '../../text/json/lexer.ts'
import type { Notice } from '../../text/notice.ts'
import { decodeTable } from '../table/decode-table.ts'
import { checkRowCount } from '../table/limits.ts'
import { NO_ROWS, type ReadTable, type TableFile } from '../table/reader.ts'
import { ObjectRows } from '../table/table-from-objects.ts'
import { documentTooLarge, invalidLine } from './notices.ts'

/** One JSON document is parsed whole, unlike JSON Lines. */
const MAX_DOCUMENT_BYTES = 1 << 28

/** A long id would lose digits as a JavaScript number, and 12.50 its zero. */
const FRAGILE_NUMBER = /[:,[]\s*-?(\d{16}|\d+[.eE])/

/** Blank lines, comments, and the fences around text copied from a web page. */
const NO_DATA = /^\s*($|#|\/\/|```)/

export function parseJson(json: string): unknown {
  return (FRAGILE_NUMBER.test(json) ? undefined : parseStrict(json)) ?? parseStrict(asStrictJson(json))
}

function parseStrict(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    // The parser's message quotes the data, so it is not passed on.
    return undefined
  }
}

/** Through the lexer that protecting uses, so that both take comments, last commas and NaN. Numbers stay as written. */
function asStrictJson(json: string): string {
  const plain = (marks: string): string => marks.replace(/NaN|-?Infinity/g, 'null').replace(/,(?=\s*[\]}])/g, '')
  let [strict, marks, done] = ['', '', 0]
  for (const { kind, start, end, text } of lexJson(json) ?? []) {
    const isComment = kind === 'comment'
    marks += json.slice(done, isComment ? start - 2 : start)
    done = isComment && json[start - 1] === '*' ? end + 2 : end
    if (isComment) continue
    strict += plain(marks) + (kind === 'number' ? `"${text}"` : json.slice(start, end))
    marks = ''
  }
  return done === 0 ? json : strict + plain(marks + json.slice(done))
}

/** Reads JSON Lines, or one JSON document that is, or holds, a list of objects. */
export async function readJson(bytes: Uint8Array, file: TableFile): Promise<ReadTable[]> {
  const warnings: Notice[] = []
  const rows = new ObjectRows(file.path)
  let blank = 0
  let lineNumber = 0
  for (const line of linesOf(decodeTable(bytes, file, warnings))) {
    checkRowCount(file.path, ++lineNumber)
    if (NO_DATA.test(line)) {
      blank++
      continue
    }
    const value = parseJson(line.trim())
    const isFirst = lineNumber === blank + 1
    const document = isFirst && (value === undefined || listIn(value)) ? readDocument(bytes, file) : undefined
    if (document) return [{ ...document, warnings }]
    if (value === undefined) {
      throw new KithwiseError('input', invalidLine({ file: file.path, line: lineNumber }))
    }
    rows.add(value, lineNumber)
  }
  const table = rows.table()
  return [{ table, places: rows.places, rows: { ...NO_ROWS, read: table.rows.length, blank }, warnings }]
}

function readDocument(bytes: Uint8Array, file: TableFile): Omit<ReadTable, 'warnings'> | undefined {
  if (bytes.length > MAX_DOCUMENT_BYTES) {
    if (!/\.json$/i.test(file.path)) return undefined
    throw new KithwiseError('limit', documentTooLarge({ file: file.path }))
  }
  const value = parseJson([...decodeTable(bytes, file)].join(''))
  if (value === undefined) return undefined
  const rows = new ObjectRows(file.path)
  const objects = listIn(value) ?? [value]
  for (const [at, object] of objects.entries()) rows.add(object, at + 1)
  return { table: rows.table(), places: rows.places, rows: { ...NO_ROWS, read: objects.length } }
}

/** The list itself, or the one in an envelope such as {"total": 2, "records": [...]}. */
function listIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value
  const envelope = Object.entries(value ?? {}).find(
    ([key, item]) =>
      /^(records|rows|data|values|items|results|people|contacts|clients|donors)$/i.test(key) && Array.isArray(item),
  )
  const list = envelope?.[1] as unknown[] | undefined
  return list?.every((item) => typeof item === 'object') &&
    !Object.keys(value ?? {}).some((key) => /name|mail/i.test(key))
    ? list
    : undefined
}

function* linesOf(pieces: Iterable<string>): Generator<string> {
  let rest = ''
  for (const piece of pieces) {
    const lines = (rest + piece).split(/\r\n|\n|\r(?=[^\n])/)
    rest = lines.pop() ?? ''
    yield* lines
    if (rest.length > MAX_DOCUMENT_BYTES) break
  }
  if (rest) yield rest
}

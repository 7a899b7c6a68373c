import { unescape as withoutEscapes } from 'node:querystring'
import type { Client, ClientConfig } from 'pg'
import { KithwiseError } from '../../error.ts'
import type { ValueType } from '../../formats/parquet/values.ts'
import { ParquetFile } from '../../formats/parquet/write-parquet.ts'
import { distinctHeaders } from '../../formats/table/headers.ts'
import { checkRowCount } from '../../formats/table/limits.ts'
import type { Upload } from '../../formats/upload.ts'
import { isLoopback, permitHost } from '../../platform/network/gate.ts'
import { mainTable } from './main-table.ts'
import { BYTES, cellText, columnType, TEXT_ARRAYS } from './postgres-values.ts'

const ROWS_PER_FETCH = 5000
const CONNECT_TIMEOUT_MS = 15_000

/** A table's name, perhaps with its schema. Anything else is a query. */
const TABLE_NAME = /^(?:(?:[\p{L}_][\p{L}\d_$]*|"[^"]+")(?:\.(?!$)|$)){1,2}$/u

/** By SQLSTATE or its class. The server's own message may quote a value. */
const CAUSES: Record<string, string> = {
  '25006': 'the query would change data, and the connection is read-only',
  '28': 'the server refused the user or the password in PGPASSWORD',
  '3D000': 'there is no such database',
  '42501': 'the user may not read that table',
  '42601': 'the query is not one valid SELECT statement',
  '42703': 'the query names a column that does not exist',
  '42P01': 'the query names a table that does not exist',
  '0A000': 'the query is not one plain SELECT statement',
  '22023': 'PGTZ names no time zone, or the query gives a function a value that it does not take',
  '22012': 'the query divides by zero',
  '22003': 'a number is too large for its type',
  '22P02': 'a value does not fit the type that the query gives it',
  '22007': 'a value cannot be read as a date or time',
  '22': 'the query cannot be worked out for one of the values',
}

const usage = (problem: string, hint?: string): KithwiseError => new KithwiseError('usage', problem, { hint })

/**
 * The rows of a table or query, fetched through a cursor in a read-only transaction. They are packed as Parquet in
 * memory, and so enter a run as an uploaded file does.
 */
export async function readPostgres(address: string, query: string | undefined): Promise<Upload> {
  const settings = settingsOf(address)
  const sql = query?.trim().replace(/[;\s]+$/, '')
  if (!sql) throw usage('A PostgreSQL source needs a query.', "Add --query with a SELECT statement or a table's name.")
  const { host, database } = settings
  permitHost(host, { purpose: 'read the database', allowLoopback: true })
  const { default: pg } = await import('pg').catch((cause) => {
    throw new KithwiseError('dependency', 'Reading PostgreSQL needs the pg package.', {
      hint: 'Install it beside Kithwise: npm install pg@8',
      cause,
    })
  })
  const getTypeParser = (type: number): unknown =>
    TEXT_ARRAYS.includes(type) ? pg.types.getTypeParser(TEXT_ARRAYS[0]) : String
  const client = new pg.Client({ ...settings, types: { getTypeParser } as ClientConfig['types'] })
  // A lost connection also fails the query that is waiting.
  client.on('error', () => {})
  const isTable = TABLE_NAME.test(sql)
  const name = `${sourceName(database, isTable ? sql : mainTable(sql))}.postgres`
  try {
    await client.connect()
    return { name, ...(await fetchRows(client, isTable ? `SELECT * FROM ${sql}` : sql, name)) }
  } catch (cause) {
    if (cause instanceof KithwiseError) throw cause
    const failure = `Cannot read the database ${database} on ${host}`
    if (cause instanceof pg.DatabaseError) {
      const { code = '' } = cause
      const why = CAUSES[code] ?? CAUSES[code.slice(0, 2)] ?? 'the server refused the query'
      throw new KithwiseError('input', `${failure}: ${why} (SQLSTATE ${code}).`, { cause })
    }
    // The library gives this failure no code.
    if (/client password must be/.test(`${cause}`))
      throw new KithwiseError('input', `${failure}: the server asks for a password.`, {
        hint: 'Put it in PGPASSWORD.',
        cause,
      })
    throw new KithwiseError('network', `${failure}: the connection failed.`, {
      hint: `Check the host and the port.${settings.ssl ? ' The server must offer TLS with a trusted certificate; NODE_EXTRA_CA_CERTS adds one.' : ''}`,
      cause,
    })
  } finally {
    await client.end()
  }
}

/** Built part by part, so that nothing in the address can lead to another host than the one that the gate saw. */
function settingsOf(address: string): ClientConfig & { host: string; database: string } {
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (url?.password || /^[^/]*\/\/[^@]*:[^@]*@|[?&]password=/i.test(address))
    throw usage('The database address holds a password, which others could see.', 'Put it in PGPASSWORD.')
  const mode = url?.searchParams.get('sslmode') ?? process.env.PGSSLMODE
  const hasOthers = [...(url?.searchParams.keys() ?? [])].some((key) => key !== 'sslmode')
  if (!url?.hostname || url.hostname.includes('%') || url.pathname.length < 2 || hasOthers)
    throw usage('The database address is not of the form postgres://USER@HOST/DB.', 'Its only option is ?sslmode=.')
  const host = url.hostname.replace(/^\[|\]$/g, '')
  return {
    host,
    port: Number(url.port || process.env.PGPORT || 5432),
    user: withoutEscapes(url.username) || undefined,
    database: withoutEscapes(url.pathname.slice(1)),
    ssl: mode !== 'disable' && (!isLoopback(host) || /^(require|verify)/.test(mode ?? '')),
    application_name: 'kithwise',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  }
}

/** By its table, so that a changed filter updates the same source, and another table makes a new one. */
function sourceName(database: string, table = 'query'): string {
  const bare = table.replaceAll('"', '').replace(/^public\./i, '')
  return `${database}-${bare}`.toLowerCase().replace(/[^\p{L}\d_-]+/gu, '-')
}

async function fetchRows(client: Client, select: string, label: string): Promise<Omit<Upload, 'name'>> {
  await client.query('BEGIN READ ONLY; SET LOCAL DateStyle = ISO')
  // A timestamptz keeps no zone of its own. As in psql, its day is that of PGTZ, or else the server's.
  if (process.env.PGTZ) await client.query("SELECT set_config('TimeZone', $1, true)", [process.env.PGTZ])
  const zone: string = (await client.query('SHOW TimeZone')).rows[0].TimeZone
  // A named statement goes by the extended protocol, which takes one statement only: none can end the transaction.
  await client.query({ name: 'source', text: `DECLARE source NO SCROLL CURSOR FOR ${select}` })
  let file: ParquetFile | undefined
  const columnTypes = new Map<string, ValueType>()
  for (;;) {
    const { fields, rows } = await client.query({ text: `FETCH ${ROWS_PER_FETCH} FROM source`, rowMode: 'array' })
    const kept = [...fields.keys()].filter((at) => fields[at].dataTypeID !== BYTES)
    if (kept.length === 0) throw usage('The query gives no column that can be read.')
    const headers = distinctHeaders(kept.map((at) => fields[at].name))
    file ??= new ParquetFile(headers)
    for (const [column, at] of kept.entries()) {
      if (columnTypes.has(headers[column])) continue
      const example = rows.find((row) => row[at] !== null)?.[at]
      const type = columnType(fields[at], example, zone)
      if (type) columnTypes.set(headers[column], type)
    }
    for (const row of rows) {
      file.add(kept.map((at) => cellText(row[at], fields[at].dataTypeID)))
      checkRowCount(label, file.rows)
    }
    if (rows.length < ROWS_PER_FETCH) return { bytes: Buffer.concat(file.content()), columnTypes }
  }
}

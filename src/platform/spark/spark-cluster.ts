// A cluster in Spark's SQL. Stages run through TRANSFORM, and steps hand over through Parquet tables in the output folder.
import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { fileError } from '../disk/file-error.ts'
import { permitHost } from '../network/gate.ts'
import { packagePath, VERSION } from '../package.ts'
import { type Cluster, isAddress, type ResultColumn } from './cluster.ts'
import { type Launch, quoted, SparkSession } from './session.ts'
import { type Fields, type Stage, widthOf } from './stage.ts'

export interface SparkSettings extends Launch {
  /** How an executor's shell starts Kithwise. By default, as this process was started. */
  command?: string
}

/** What an executor finds in the file that its command names. */
export interface Task {
  version: string
  stage: string
  job: unknown
}

/** A multiple of three, so that no piece but the last is padded. */
const PIECE_BYTES = 12 << 20
const TABS = `ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'`

const inShell = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`
const absolute = (place: string): string => (isAddress(place) ? place : `file:${resolve(place)}`)
/** Spark takes the paths that it reads for patterns. One that names a local file is meant as it is. */
const toRead = (place: string): string =>
  existsSync(place) ? absolute(place).replace(/[\\*?[\]{}]/g, '\\$&') : absolute(place)

/** Starts Spark for the length of `work`, which reads `inputs` and writes into the folder `to`. */
export async function withSpark<T>(
  settings: SparkSettings,
  { inputs, to }: { inputs: readonly string[]; to: string },
  work: (cluster: Cluster) => Promise<T>,
): Promise<T> {
  for (const place of [...inputs, to]) {
    if (isAddress(place) && !place.startsWith('file:')) permitHost('', { purpose: `reach ${place}` })
  }
  for (const input of inputs.filter((place) => !isAddress(place) && !/[*?[{]/.test(place))) {
    refuseUnseen(input)
    if (`${resolve(to)}/`.startsWith(`${resolve(input)}/`))
      throw new KithwiseError('usage', `Cannot write to ${to}: it overlaps with the input.`)
  }
  const session = new SparkSession(settings)
  // Spark reads no folder whose name begins with an underscore.
  const scratch = `${to}/_kithwise-${randomBytes(4).toString('hex')}`
  const removeScratch = (): void => void (isAddress(to) || rmSync(scratch, { recursive: true, force: true }))
  process.once('exit', removeScratch)
  try {
    // The executors of a cluster may be another user's.
    if (!isAddress(to))
      onDisk(to, 'write', () => mkdirSync(to, { recursive: true, mode: session.isLocal ? 0o700 : 0o777 }))
    await session.run(`CREATE DATABASE scratch LOCATION ${quoted(absolute(scratch))}`)
    const command = settings.command ?? [process.execPath, packagePath('dist/cli/main.js')].map(inShell).join(' ')
    const result = await work(new SparkCluster(session, command)).catch(async (error) => {
      await session.run('DROP DATABASE scratch CASCADE').catch(() => {})
      throw error
    })
    await session.run('DROP DATABASE scratch CASCADE')
    return result
  } finally {
    await session.close()
    process.off('exit', removeScratch)
    removeScratch()
  }
}

/** Spark passes over a name that begins with an underscore. That could be a list of refusals, or what a table has deleted. */
function refuseUnseen(input: string): void {
  const paths = onDisk(input, 'read', () =>
    statSync(input).isDirectory() ? readdirSync(input, { recursive: true, encoding: 'utf8' }) : [input],
  )
  const names = paths.map((path) => basename(path))
  if (names.includes('_delta_log'))
    throw new KithwiseError('input', `${input} is a Delta table, whose files also hold the rows that it has deleted.`, {
      hint: 'Write it out as plain Parquet first.',
    })
  const unseen = names.find((name) => /^_.*\.(.sv|parquet|jsonl|xlsx)$/i.test(name))
  if (unseen)
    throw new KithwiseError('input', `Spark does not read ${unseen}, since it begins with an underscore.`, {
      hint: 'Rename it.',
    })
}

function onDisk<T>(path: string, action: 'read' | 'write', work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw fileError(error, path, action)
  }
}

class SparkCluster implements Cluster {
  readonly #session: SparkSession
  readonly #command: string
  readonly #views = new Map<string, string>()
  /** Statements that need not run before the next query does. */
  #waiting: string[] = []
  #tables = 0

  constructor(session: SparkSession, command: string) {
    this.#session = session
    this.#command = command
  }

  async list(places: readonly string[]): Promise<string[][]> {
    const each = places.map((place, at) => `SELECT ${at} AS place, path FROM ${this.#filesAt(place)}`)
    const rows = await this.rows(each.join(' UNION ALL '))
    return places.map((_, at) => rows.flatMap(([place, path]) => (Number(place) === at ? path : [])))
  }

  async pieces(places: readonly string[]): Promise<string> {
    const each = places.map((place) => `SELECT path, length, content FROM ${this.#filesAt(place)}`)
    return `SELECT path AS address, base64(substring(content, piece * ${PIECE_BYTES} + 1, ${PIECE_BYTES})) AS bytes
      FROM (${each.join(' UNION ALL ')}) LATERAL VIEW explode(sequence(0, CAST(length / ${PIECE_BYTES} AS INT))) AS piece`
  }

  async pipe<Job>(stage: Stage<Job>, job: Job, query: string): Promise<string> {
    this.#session.checkGate()
    const task: Task = { version: VERSION, stage: stage.name, job }
    const file = this.#session.writeFile('json', JSON.stringify(task))
    this.#waiting.push(`ADD FILE '${file}'`)
    const columns = Array.from({ length: widthOf(stage) }, (_, at) => `c${at} STRING`)
    const groups = stage.groupedBy?.join(', ')
    const input = groups && !stage.arrivesGrouped ? `SELECT * FROM (${query}) CLUSTER BY ${groups}` : query
    return `(SELECT TRANSFORM(*) ${TABS} USING ${quoted(`${this.#command} spark stage ${basename(file)}`)}
      AS (tag STRING, ${columns.join(', ')}) ${TABS} FROM (${input}))`
  }

  async store(query: string, partitionedBy?: string): Promise<string> {
    const table = `scratch.step${++this.#tables}`
    const parts = partitionedBy ? `PARTITIONED BY (${partitionedBy})` : ''
    await this.#run(`CREATE TABLE ${table} USING parquet ${parts} AS ${query}`)
    return table
  }

  rows(query: string): Promise<Fields[]> {
    return this.#session.rows(query, this.#waiting.splice(0))
  }

  async write(folder: string, query: string, columns?: readonly ResultColumn[]): Promise<void> {
    const cell = ({ from, type = 'STRING', nesting, keepsEmpty }: ResultColumn): string => {
      if (typeof from === 'string') return from
      const text = keepsEmpty ? `list[${from}]` : `nullif(list[${from}], '')`
      if (!nesting) return `CAST(${text} AS ${type})`
      return `CAST(from_json(${text}, ${quoted(nesting)}, map('mode', 'FAILFAST')) AS ${type})`
    }
    // As literals, headers can hold any character.
    const named = columns?.map((column) => `${quoted(column.header)}, ${cell(column)}`).join(', ')
    const list = columns?.some(({ from }) => typeof from === 'number')
      ? `, from_json(cells, 'array<string>') AS list`
      : ''
    const rows = named ? `SELECT inline(array(named_struct(${named}))) FROM (SELECT *${list} FROM (${query}))` : query
    await this.#run(`INSERT OVERWRITE DIRECTORY USING parquet OPTIONS (path ${quoted(absolute(folder))}) ${rows}`)
  }

  async read(folder: string): Promise<string> {
    return this.#view(`parquet OPTIONS (path ${quoted(toRead(folder))})`)
  }

  async expectTasks(count: number): Promise<void> {
    const setting = 'spark.sql.shuffle.partitions'
    if (!this.#session.hasSetting(setting)) this.#waiting.push(`SET ${setting} = ${count}`)
  }

  #filesAt(place: string): string {
    return this.#view(`binaryFile OPTIONS (path ${quoted(toRead(place))}, recursiveFileLookup 'true')`)
  }

  #view(source: string): string {
    if (!this.#views.has(source)) {
      this.#views.set(source, `files${this.#views.size}`)
      this.#waiting.push(`CREATE TEMPORARY VIEW ${this.#views.get(source)} USING ${source}`)
    }
    return this.#views.get(source) as string
  }

  async #run(statement: string): Promise<void> {
    await this.#session.run(...this.#waiting.splice(0), statement)
  }
}

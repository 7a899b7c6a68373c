// A cluster without Java: SQLite runs the queries, and each stage gets its rows as text, in several tasks.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'libsql'
import type { Cluster, ResultColumn } from '../../src/platform/spark/cluster.ts'
import { NULL, runStage, type Stage, widthOf } from '../../src/platform/spark/stage.ts'
import { hashText } from '../../src/text/hash.ts'

const filesAt = (path: string): string[] =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path]
const addressOf = (path: string) => `file:${encodeURI(path)}`

export class PipedCluster implements Cluster {
  readonly #db = new Database(':memory:')
  readonly #written = new Map<string, string>()
  readonly #tasks: number
  #tables = 0
  /** The most rows that one task of each stage was given. */
  readonly largestTask: Record<string, number> = {}
  /** Everything that would be in a plan or a job's file. */
  readonly sent: string[] = []

  constructor(tasks = 3) {
    this.#tasks = tasks
  }

  async list([to, ...inputs]: readonly string[]) {
    const written = [...this.#written.keys()].filter((folder) => folder.startsWith(`${to}/`))
    return [written.map((folder) => `${folder}/part`), ...inputs.map(filesAt)].map((paths) => paths.map(addressOf))
  }

  async pieces(places: readonly string[]) {
    const rows = places.flatMap(filesAt).flatMap((path) => {
      const pieces =
        readFileSync(path)
          .toString('base64')
          .match(/.{1,4096}/g) ?? []
      return pieces.map((piece) => [addressOf(path), piece])
    })
    return `SELECT * FROM ${this.#table(['address', 'bytes'], rows)}`
  }

  async pipe<Job>(stage: Stage<Job>, job: Job, query: string) {
    this.sent.push(query, JSON.stringify(job))
    const width = stage.groupedBy?.length ?? 0
    const tasks = Array.from({ length: this.#tasks }, () => new Map<string, string[]>())
    for (const [at, row] of (await this.rows(query)).entries()) {
      const group = width > 0 ? row.slice(0, width).join() : `${at}`
      const groups = tasks[(hashText(group) >>> 0) % tasks.length]
      groups.get(group)?.push(`${row.join('\t')}\n`) ?? groups.set(group, [`${row.join('\t')}\n`])
    }
    const output: string[][] = []
    for (const groups of tasks) {
      // Spark promises no order within a group.
      const lines = [...groups.values()].flatMap((group) => (stage.arrivesGrouped ? group : group.reverse()))
      this.largestTask[stage.name] = Math.max(this.largestTask[stage.name] ?? 0, lines.length)
      if (lines.length === 0) continue
      await runStage(stage, JSON.parse(JSON.stringify(job)), lines, (text) => {
        for (const line of text.split(/[\r\n]/)) if (line) output.push(line.split('\t'))
      })
    }
    return this.#table(['tag', ...Array.from({ length: widthOf(stage) }, (_, at) => `c${at}`)], output)
  }

  async store(query: string) {
    const table = `step${++this.#tables}`
    this.#db.exec(`CREATE TABLE ${table} AS ${query}`)
    return table
  }

  async rows(query: string) {
    const rows = this.#db.prepare(query).raw().all() as unknown[][]
    return rows.map((row) => row.map((field) => (field === null ? NULL : `${field}`)))
  }

  async write(folder: string, query: string, columns?: readonly ResultColumn[]) {
    const named = columns?.map(
      ({ header, from }) =>
        `${typeof from === 'string' ? from : `cells ->> ${from}`} AS "${header.replaceAll('"', '""')}"`,
    )
    this.#written.set(folder, await this.store(`SELECT ${named ?? '*'} FROM (${query})`))
  }

  async read(folder: string) {
    const slots = [...this.#written].filter(([path]) => path.startsWith(`${folder}/slot=`))
    return this.store(
      slots.map(([path, table]) => `SELECT *, ${path.at(-1)} AS slot FROM ${table}`).join(' UNION ALL '),
    )
  }

  async expectTasks() {}

  /** What was written to a folder. */
  result(folder: string) {
    return this.#db.prepare(`SELECT * FROM ${this.#written.get(folder)}`).all() as Record<string, string>[]
  }

  #table(columns: string[], rows: string[][]) {
    const table = `step${++this.#tables}`
    this.#db.exec(`CREATE TABLE ${table} (${columns.map((name) => `${name} TEXT`)})`)
    const insert = this.#db.prepare(
      `INSERT INTO ${table} SELECT ${columns.map((_, at) => `value ->> ${at}`)} FROM json_each(?)`,
    )
    for (let first = 0; first < rows.length; first += 10_000)
      insert.run(JSON.stringify(rows.slice(first, first + 10_000)))
    return table
  }
}

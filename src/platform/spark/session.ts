// Spark's own SQL shell, as a child process that is given one step at a time.
import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { KithwiseError } from '../../error.ts'
import { permitHost } from '../network/gate.ts'
import { linesIn } from './stage.ts'

export interface Launch {
  /** For Spark's launcher, as the user gave them. They override everything here. */
  options: readonly string[]
  /** Variables for the executors. Spark hides the value of one whose name holds "SECRET". */
  secrets?: Readonly<Record<string, string>>
}

const INSTALL = `Install Java 17 or later and Spark 4, and set SPARK_HOME:
  pip install 'pyspark==4.3.*' && export SPARK_HOME="$(find_spark_home.py)"`

/** What the steps rely on. */
const REQUIRED = {
  'spark.sql.catalogImplementation': 'in-memory',
  'spark.sql.artifact.isolation.enabled': false,
  'spark.sql.chunkBase64String.enabled': false,
  'spark.sql.variable.substitute': false,
  'spark.sql.ansi.enabled': false,
  'spark.sql.files.ignoreCorruptFiles': false,
  'spark.sql.files.ignoreMissingFiles': false,
  'spark.sql.parquet.outputTimestampType': 'TIMESTAMP_MICROS',
  'spark.sql.session.timeZone': 'UTC',
  'spark.sql.timeType.enabled': true,
  'spark.sql.timestampNanosTypes.enabled': true,
  'spark.ui.enabled': false,
}

/** A stage's rows are stored by their few kinds. Without these, Spark first sorts them all by kind. */
const UNSORTED_WRITES = {
  'spark.sql.optimizer.plannedWrite.enabled': false,
  'spark.sql.maxConcurrentOutputFileWriters': 8,
  // Each open file holds a row group in memory.
  'spark.hadoop.parquet.block.size': 16 << 20,
}

const ON_LOOPBACK = { 'spark.driver.host': '127.0.0.1', 'spark.driver.bindAddress': '127.0.0.1' }

/** What begins a line of a result, and the settings that are shown after a step. No echo of the input has their tab. */
const [ROW, DONE, NEXT] = ['kithwise.row', 'kithwise.done', 'kithwise.next']

/** A string literal. It holds nothing that the shell could take for the end of a statement. */
export function quoted(text: string): string {
  return `'${text.replace(/[^\w ./:=,]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}'`
}

function settingIn(options: readonly string[], name: string, flag?: string): string | undefined {
  const words = options.flatMap((option) => (option.startsWith('--') ? option.split(/=(.*)/s, 2) : option))
  const flagged = flag === undefined ? -1 : words.lastIndexOf(flag)
  return flagged >= 0
    ? words[flagged + 1]
    : words.findLast((word) => word.startsWith(`${name}=`))?.slice(name.length + 1)
}

/** Whether all of Spark will run on this machine. In doubt it will not. */
function isLocal(home: string, options: readonly string[]): boolean {
  const folder = process.env.SPARK_CONF_DIR ?? join(home, 'conf')
  const settings = ['spark-defaults.conf', 'spark-env.sh']
    .map((name) => join(folder, name))
    .filter(existsSync)
    .map((path) => readFileSync(path, 'utf8'))
  const [, configured] = /^\s*(?:spark\.master|(?:export )?MASTER)[\s=:]+(\S+)/m.exec(settings.join('\n')) ?? []
  return (settingIn(options, 'spark.master', '--master') ?? configured ?? process.env.MASTER ?? 'local').startsWith(
    'local',
  )
}

export class SparkSession {
  readonly isLocal: boolean
  readonly #options: readonly string[]
  /** Only its owner can read it. */
  readonly #folder: string
  readonly #log: string
  readonly #shell: ChildProcessByStdio<Writable, Readable, null>
  readonly #lines: AsyncIterator<string[]>
  readonly #ended: Promise<unknown>
  #files = 0
  #hasFailed = false

  constructor({ options, secrets = {} }: Launch) {
    const home = process.env.SPARK_HOME ?? ''
    const launcher = join(home, 'bin', 'spark-sql')
    if (!home || !existsSync(launcher)) {
      const problem = home ? `SPARK_HOME names ${home}, which holds no bin/spark-sql.` : 'SPARK_HOME is not set.'
      throw new KithwiseError('dependency', `This needs Apache Spark, and ${problem}`, { hint: INSTALL })
    }
    if (options.some((option) => /^(--properties-file|-[ef]$)/.test(option)))
      throw new KithwiseError('usage', 'Spark cannot be given --properties-file, -e or -f here.', {
        hint: 'Give its settings with --conf, or in spark-defaults.conf.',
      })
    this.isLocal = isLocal(home, options)
    this.checkGate()
    this.#options = options
    this.#folder = mkdtempSync(join(tmpdir(), 'kithwise-spark-'))
    this.#log = `${this.#folder}.log`

    const settings = {
      ...REQUIRED,
      ...UNSORTED_WRITES,
      ...(this.isLocal && ON_LOOPBACK),
      'spark.app.name': 'kithwise',
      'spark.sql.warehouse.dir': join(this.#folder, 'warehouse'),
      ...Object.fromEntries(Object.entries(secrets).map(([name, value]) => [`spark.executorEnv.${name}`, value])),
    }
    const properties = this.writeFile(
      'conf',
      Object.entries(settings)
        .map(([name, value]) => `${name}=${value}\n`)
        .join(''),
    )
    const log = openSync(this.#log, 'wx', 0o600)
    this.#shell = spawn(launcher, ['--properties-file', properties, '--load-spark-defaults', ...options], {
      // An executor within the driver's process has the driver's variables.
      env: { ...process.env, ...secrets, ...(this.isLocal && { SPARK_LOCAL_IP: '127.0.0.1' }) },
      stdio: ['pipe', 'pipe', log],
    }) as ChildProcessByStdio<Writable, Readable, null>
    closeSync(log)
    this.#ended = new Promise((resolve) => this.#shell.once('exit', resolve).once('error', resolve))
    // A shell that has died shows as the end of its output.
    this.#shell.stdin.on('error', () => {})
    this.#lines = linesIn(this.#shell.stdout.setEncoding('utf8'))
    process.once('exit', this.#leave)
  }

  /** Spark opens its own sockets. A pack that an earlier run was given may close the gate after the start. */
  checkGate(): void {
    if (!this.isLocal) permitHost('', { purpose: 'run on a cluster' })
  }

  hasSetting(name: string): boolean {
    return settingIn(this.#options, name) !== undefined
  }

  /** Gives the path of a new file that lasts for the session. */
  writeFile(extension: string, text: string): string {
    const path = join(this.#folder, `kithwise-${++this.#files}.${extension}`)
    writeFileSync(path, text, { mode: 0o600 })
    return path
  }

  rows(query: string, before: readonly string[]): Promise<string[][]> {
    return this.run(...before, `SELECT '${ROW}', * FROM (${query})`)
  }

  /** Stops at the first statement that fails. */
  async run(...statements: string[]): Promise<string[][]> {
    const logged = statSync(this.#log).size
    // From a file, since the shell keeps a history of what is typed. It skips the rest of the file after a failure.
    const script = this.writeFile(
      'sql',
      [...statements, `SET ${DONE}=1`].map((statement) => `${statement};\n`).join(''),
    )
    this.#shell.stdin.write(`source ${script};\nSET ${NEXT}=1;\n`)
    const rows: string[][] = []
    let [isDone, isOver] = [false, false]
    while (!isOver) {
      const { done, value: lines } = await this.#lines.next()
      if (done) break
      for (const line of lines) {
        const start = line.indexOf(`${ROW}\t`)
        if (start >= 0) rows.push(line.slice(start + ROW.length + 1).split('\t'))
        else if (line.endsWith(`${DONE}\t1`)) isDone = true
        else if (line.endsWith(`${NEXT}\t1`)) isOver = true
      }
    }
    if (isDone) return rows
    this.#hasFailed = true
    throw failureIn(readFileSync(this.#log).subarray(logged).toString(), this.#log)
  }

  async close(): Promise<void> {
    this.#shell.stdin.end()
    await this.#ended
    process.off('exit', this.#leave)
    this.#leave()
  }

  readonly #leave = (): void => {
    this.#shell.kill()
    rmSync(this.#folder, { recursive: true, force: true })
    if (!this.#hasFailed) rmSync(this.#log, { force: true })
  }
}

const CAUSES: readonly [sign: RegExp, cause: string][] = [
  [
    /JAVA_HOME is not set|UnsupportedClassVersionError|java: (No such file|command not found)/,
    'it needs Java 17 or later',
  ],
  [/PATH_NOT_FOUND/, 'a file or folder does not exist'],
  [/status 127|MODULE_NOT_FOUND/, 'an executor cannot start Kithwise. Install it there, and see --executor-command'],
  [/another version of Kithwise/, 'an executor has another version of Kithwise'],
  [/OutOfMemoryError/, 'it ran out of memory. Give it more with --executor-memory and --driver-memory'],
  [/JavaScript heap out of memory/, 'Node ran out of memory in an executor'],
]

/** Spark's messages may quote the data, so only their kind is shown. */
function failureIn(logged: string, log: string): KithwiseError {
  const cause = CAUSES.find(([sign]) => sign.test(logged))?.[1] ?? /^\[([A-Z_.]+)\]/m.exec(logged)?.[1]
  return new KithwiseError('dependency', `Spark failed${cause ? `: ${cause}` : ''}.`, { hint: `Its log is ${log}.` })
}

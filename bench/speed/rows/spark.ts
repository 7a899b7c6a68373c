import { execFileSync } from 'node:child_process'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { count } from '../../../src/evaluate/report.ts'
import { csvChunks } from '../../../src/formats/csv/write-csv.ts'
import { readTable } from '../../../src/formats/table/read-table.ts'
import { writeAtomically } from '../../../src/platform/disk/atomic-write.ts'
import { readParts, TWO_EXECUTORS } from '../../../test/support/spark.ts'
import { type GeneratedRecord, generateRecords } from '../../population/generate.ts'
import { COLUMNS } from '../../population/write.ts'
import type { Row } from '../row.ts'
import { countLostExecutors, loggingTo, measureTasks } from '../spark-log.ts'
import { runKithwise } from '../whole-process.ts'

const SIZES = [100_000, 1_000_000]
const RECORDS_PER_FILE = 100_000
const SHARING_ONE_PHONE = 100_000
/** By then the executors hold shuffled records that later tasks need. */
const SHUFFLED_BEFORE_KILL = 5e6

async function writeFiles(folder: string, records: readonly GeneratedRecord[]): Promise<string> {
  const rows = records.map((record, at) => [`${at + 1}`, ...COLUMNS.map((column) => record[column])])
  for (let first = 0; first < rows.length; first += RECORDS_PER_FILE) {
    const part = rows.slice(first, first + RECORDS_PER_FILE)
    await writeAtomically(join(folder, `part-${first / RECORDS_PER_FILE}.csv`), csvChunks(['id', ...COLUMNS], part))
  }
  return folder
}

/** A first run numbers people as one machine does, so the ids themselves must agree. */
async function countDifferences(result: string, workspace: string): Promise<number> {
  const { headers, rows } = await readTable(join(workspace, 'members.csv'))
  // A record without an id is named by a digest under each workspace's own secret.
  const columns = ['source', 'row', 'person_id'].map((header) => headers.indexOf(header))
  const alone = new Map(
    rows.map((cells) => columns.map((at) => cells[at])).map(([source, row, id]) => [`${source}:${row}`, id]),
  )
  const members = await readParts(join(result, 'members'))
  return alone.size - members.filter(({ source, row, person_id: id }) => alone.get(`${source}:${row}`) === id).length
}

/** Only this run's executors have its folder of logs among their arguments. */
async function killAnExecutor(logs: string, isRunning: () => boolean): Promise<void> {
  while (isRunning() && (await measureTasks(logs)).shuffled < SHUFFLED_BEFORE_KILL) await setTimeout(500)
  if (isRunning()) execFileSync('pkill', ['-KILL', '--oldest', '--full', `${logs} .*CoarseGrainedExecutorBackend`])
}

async function runBoth(
  input: string,
  folder: string,
  { kills = false } = {},
): Promise<{ logs: string; pairs: number; times: string; differences: number }> {
  const [result, workspace, logs] = ['result', 'out', 'logs'].map((name) => join(folder, name))
  await mkdir(logs, { recursive: true })
  const spark = [...TWO_EXECUTORS, ...loggingTo(logs), '--conf', `spark.executor.extraJavaOptions=-Dlogs=${logs}`]
  let isRunning = true
  const [onSpark] = await Promise.all([
    runKithwise(['spark', 'reconcile', input, '--to', result, '--json', '--', ...spark]).finally(() => {
      isRunning = false
    }),
    kills && killAnExecutor(logs, () => isRunning),
  ])
  const alone = await runKithwise(['reconcile', input, '--out', workspace])
  return {
    logs,
    pairs: JSON.parse(onSpark.stdout).pairs.compared,
    times: `${Math.round(onSpark.seconds)} s against ${Math.round(alone.seconds)} s`,
    differences: await countDifferences(result, workspace),
  }
}

const megabytes = (bytes: number): string => `${count(Math.round(bytes / 1e6))} MB`

export const spark: Row = {
  name: 'spark',
  about: 'reconciling on two executors of the Spark in SPARK_HOME, beside one machine',
  isSlow: true,
  async run({ scratch }) {
    const table: (string | number)[][] = [
      ['Records', 'Shuffled', 'Pairs compared', 'Largest task', 'Time', 'Records with another id'],
    ]
    for (const size of SIZES) {
      const folder = join(scratch, `${size}`)
      const input = await writeFiles(join(folder, 'in'), generateRecords(size))
      const { logs, pairs, times, differences } = await runBoth(input, folder)
      const { shuffled, largestBytes, largestRows } = await measureTasks(logs)
      const largest = `${megabytes(largestBytes)}, ${count(largestRows)} rows`
      table.push([size, megabytes(shuffled), pairs, largest, times, differences])
    }
    return [{ table }]
  },
}

export const sparkUnderStrain: Row = {
  name: 'spark-strain',
  about: 'the same on two corpora, with an executor killed, and with one phone for everyone',
  isSlow: true,
  async run({ scratch }) {
    const corpora = process.env.KITHWISE_CORPORA
    if (!corpora) return [{ notes: ['Skipped. Set KITHWISE_CORPORA to the folder of corpora.'] }]
    const sharing = generateRecords(SHARING_ONE_PHONE).map((record) => ({ ...record, phone: '(503) 555-0142' }))
    const trials = [
      { name: 'nonprofit', input: join(corpora, 'linkage/nonprofit/files') },
      { name: 'households', input: join(corpora, 'linkage/households/records.csv'), kills: true },
      { name: `${count(sharing.length)} with one phone`, input: await writeFiles(join(scratch, 'in'), sharing) },
    ]
    const table: (string | number)[][] = [['Records', 'Executors killed', 'Records with another id']]
    for (const [at, { name, input, kills }] of trials.entries()) {
      const { logs, differences } = await runBoth(input, join(scratch, `${at}`), { kills })
      table.push([name, await countLostExecutors(logs), differences])
    }
    return [{ table }]
  },
}

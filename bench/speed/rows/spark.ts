import { mkdir, readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { count } from '../../../src/evaluate/report.ts'
import { csvChunks } from '../../../src/formats/csv/write-csv.ts'
import { readTable } from '../../../src/formats/table/read-table.ts'
import { writeAtomically } from '../../../src/platform/disk/atomic-write.ts'
import { readParts, TWO_EXECUTORS } from '../../../test/support/spark.ts'
import { generateRecords } from '../../population/generate.ts'
import { COLUMNS } from '../../population/write.ts'
import type { Row } from '../row.ts'
import { runKithwise } from '../whole-process.ts'

const SIZES = [100_000, 1_000_000]
const RECORDS_PER_FILE = 100_000

async function writeFiles(folder: string, records: number): Promise<void> {
  const rows = generateRecords(records).map((record, at) => [`${at + 1}`, ...COLUMNS.map((column) => record[column])])
  for (let first = 0; first < records; first += RECORDS_PER_FILE) {
    const part = rows.slice(first, first + RECORDS_PER_FILE)
    await writeAtomically(join(folder, `part-${first / RECORDS_PER_FILE}.csv`), csvChunks(['id', ...COLUMNS], part))
  }
}

/** From the log in which Spark tells of every task. */
export async function measureTasks(
  folder: string,
): Promise<Record<'shuffled' | 'largestBytes' | 'largestRows', number>> {
  const measures = { shuffled: 0, largestBytes: 0, largestRows: 0 }
  for (const name of await readdir(folder)) {
    for (const line of (await readFile(join(folder, name), 'utf8')).split('\n')) {
      const metrics = line.startsWith('{"Event":"SparkListenerTaskEnd"') && JSON.parse(line)['Task Metrics']
      if (!metrics) continue
      const read = metrics['Shuffle Read Metrics']
      measures.shuffled += metrics['Shuffle Write Metrics']['Shuffle Bytes Written']
      measures.largestBytes = Math.max(measures.largestBytes, read['Remote Bytes Read'] + read['Local Bytes Read'])
      measures.largestRows = Math.max(measures.largestRows, read['Total Records Read'])
    }
  }
  return measures
}

/** A first run numbers people as one machine does, so the ids themselves must agree. */
export async function countDifferences(result: string, workspace: string): Promise<number> {
  const { headers, rows } = await readTable(join(workspace, 'members.csv'))
  const alone = new Map(rows.map((row) => [row[headers.indexOf('record')], row[headers.indexOf('person_id')]]))
  const members = await readParts(join(result, 'members'))
  return alone.size - members.filter(({ record, person_id: id }) => alone.get(record) === id).length
}

async function measure(folder: string, records: number): Promise<(string | number)[]> {
  const [input, result, workspace, logs] = ['in', 'result', 'out', 'logs'].map((name) => join(folder, name))
  await writeFiles(input, records)
  await mkdir(logs)
  const logging = ['enabled=true', 'compress=false', 'rolling.enabled=false', `dir=${logs}`]
  const spark = [...TWO_EXECUTORS, ...logging.flatMap((setting) => ['--conf', `spark.eventLog.${setting}`])]
  const onSpark = await runKithwise(['spark', 'reconcile', input, '--to', result, '--json', '--', ...spark])
  const alone = await runKithwise(['reconcile', input, '--out', workspace])
  const { shuffled, largestBytes, largestRows } = await measureTasks(logs)
  const megabytes = (bytes: number): string => `${count(Math.round(bytes / 1e6))} MB`
  return [
    records,
    megabytes(shuffled),
    JSON.parse(onSpark.stdout).pairs.compared,
    `${megabytes(largestBytes)}, ${count(largestRows)} rows`,
    `${Math.round(onSpark.seconds)} s against ${Math.round(alone.seconds)} s`,
    await countDifferences(result, workspace),
  ]
}

export const spark: Row = {
  name: 'spark',
  about: 'reconciling on two executors of the Spark in SPARK_HOME, beside one machine',
  isSlow: true,
  async run({ scratch }) {
    const table: (string | number)[][] = [
      ['Records', 'Shuffled', 'Pairs compared', 'Largest task', 'Time', 'Records with another id'],
    ]
    for (const records of SIZES) table.push(await measure(join(scratch, `${records}`), records))
    return [{ heading: 'Reconciling generated records on Spark', table }]
  },
}

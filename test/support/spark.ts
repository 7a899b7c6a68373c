import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readTable } from '../../src/formats/table/read-table.ts'

/** Java's optimizing compiler costs more than it saves in a short run. */
const QUICK_START = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

/** Two executor processes beside the driver. Kithwise binds them to loopback. */
export const TWO_EXECUTORS = ['--master', 'local-cluster[2,1,1024]']

export const FOR_A_SMALL_RUN = [
  ...['--driver-java-options', QUICK_START],
  ...[
    `spark.executor.extraJavaOptions=${QUICK_START}`,
    'spark.sql.codegen.wholeStage=false',
    'spark.sql.codegen.factoryMode=NO_CODEGEN',
    'spark.sql.shuffle.partitions=2',
    'spark.sql.adaptive.enabled=false',
    'spark.locality.wait=0',
  ].flatMap((setting) => ['--conf', setting]),
]

/** The rows of a folder that Spark wrote. */
export async function readParts(folder: string): Promise<Record<string, string>[]> {
  const names = readdirSync(folder).filter((name) => /^part.*\.parquet$/.test(name))
  const tables = await Promise.all(names.map((name) => readTable(join(folder, name))))
  return tables.flatMap(({ headers, rows }) =>
    rows.map((row) => Object.fromEntries(headers.map((header, at) => [header, row[at]]))),
  )
}

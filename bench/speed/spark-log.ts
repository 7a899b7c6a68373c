// The log in which Spark tells of every task.
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'

export const loggingTo = (folder: string): string[] =>
  ['enabled=true', 'compress=false', 'rolling.enabled=false', `dir=${folder}`].flatMap((setting) => [
    '--conf',
    `spark.eventLog.${setting}`,
  ])

/** As JSON. The last line of a log that is still being written may be partial, and is left out. */
async function eventsIn(folder: string, kind: string): Promise<string[]> {
  const logs = await Promise.all((await readdir(folder)).map((name) => readFile(join(folder, name), 'utf8')))
  return logs.flatMap((log) => log.split('\n').slice(0, -1)).filter((line) => line.startsWith(`{"Event":"${kind}"`))
}

export async function countLostExecutors(folder: string): Promise<number> {
  return (await eventsIn(folder, 'SparkListenerExecutorRemoved')).length
}

export async function measureTasks(
  folder: string,
): Promise<Record<'shuffled' | 'largestBytes' | 'largestRows', number>> {
  const measures = { shuffled: 0, largestBytes: 0, largestRows: 0 }
  for (const line of await eventsIn(folder, 'SparkListenerTaskEnd')) {
    const metrics = JSON.parse(line)['Task Metrics']
    if (!metrics) continue
    const read = metrics['Shuffle Read Metrics']
    measures.shuffled += metrics['Shuffle Write Metrics']['Shuffle Bytes Written']
    measures.largestBytes = Math.max(measures.largestBytes, read['Remote Bytes Read'] + read['Local Bytes Read'])
    measures.largestRows = Math.max(measures.largestRows, read['Total Records Read'])
  }
  return measures
}

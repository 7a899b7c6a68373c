import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { partitionOf, scorePeople } from '../../src/evaluate/metrics/linkage-scores.ts'
import { readTable } from '../../src/formats/table/read-table.ts'
import { packagePath } from '../../src/platform/package.ts'
import { codedColumns } from '../../src/text/table.ts'
import { type Contestant, duration, type Missing, type Sample } from './contest.ts'
import { pythonPeer } from './peers.ts'
import { type Finished, runKithwise, runPython } from './whole-process.ts'

async function readColumns(path: string, key: string, value: string): Promise<Map<string, string>> {
  const table = await readTable(path)
  const [keys, values] = [key, value].map((header) => codedColumns(table)[table.headers.indexOf(header)])
  const found = new Map<string, string>()
  for (const [row, code] of keys.codes.entries()) found.set(keys.values.at(code), values.values.at(values.codes[row]))
  return found
}

/** Scores the people in an output file against the corpus's truth, over all the pairs that they imply. */
async function scored(run: Finished, corpus: string, output: Parameters<typeof readColumns>): Promise<Sample> {
  const truth = await readColumns(join(corpus, 'truth.csv'), 'id', 'person')
  const found = await readColumns(...output)
  const people = partitionOf([...truth.keys()].map((id) => found.get(id) ?? `alone ${id}`))
  const { falseMerges, pairs, recall } = scorePeople(people, partitionOf([...truth.values()]))
  const figures = {
    'CPU time': duration(run.cpuSeconds),
    'Merged pairs': pairs,
    'False merges': falseMerges,
    Recall: `${(100 * recall).toFixed(1)}%`,
  }
  return { seconds: run.seconds, peakBytes: run.peakBytes, figures }
}

/** `kithwise reconcile` on a folder's records.csv, into a new workspace that the run leaves behind. */
export function kithwiseOn(corpus: string, workspace: string, name = 'Kithwise'): Contestant {
  return {
    name,
    async run() {
      await rm(workspace, { recursive: true, force: true })
      const run = await runKithwise(['reconcile', join(corpus, 'records.csv'), '--out', workspace])
      return scored(run, corpus, [join(workspace, 'members.csv'), 'source_id', 'person_id'])
    },
  }
}

export function splinkOn(
  corpus: string,
  kind: 'febrl' | 'historical' | 'population',
  scratch: string,
): Contestant | Missing {
  const peer = pythonPeer(['splink'])
  if ('install' in peer) return peer
  const clusters = join(scratch, 'clusters.csv')
  return {
    name: peer.name,
    async run() {
      const run = await runPython(packagePath('bench/speed/drivers/splink_link.py'), [
        kind,
        join(corpus, 'records.csv'),
        clusters,
      ])
      return scored(run, corpus, [clusters, 'id', 'cluster_id'])
    },
  }
}

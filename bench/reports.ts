// Each report's processor time as a share of its run's, and how quickly `find` answers. Build, then: npm run bench:reports -- 1000000
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Finder, FindQuery } from '../src/find.ts'
import { csvChunks } from '../src/formats/csv/write-csv.ts'
import { writeAtomically } from '../src/platform/disk/atomic-write.ts'
import { packagePath } from '../src/platform/package.ts'
import { seededRandom } from '../src/text/random.ts'
import { startReview } from '../test/support/running-app.ts'
import { generateRecords } from './population/generate.ts'
import { COLUMNS } from './population/write.ts'
import { runKithwise } from './speed/whole-process.ts'

const LOOKUPS = 100
/** The first also groups the households, which the others then find stored. */
const REPORTS = [
  'export --format households',
  'export --format tagged',
  'export --format giving',
  'counts --by age --by new --from 2025-04',
  'todo',
  'find Ana',
]
const HEADERS = [...COLUMNS, 'Gift Date', 'Amount']

/** The vaguer a query, the more records fit it. */
const QUERIES: Record<string, (visitor: string[]) => FindQuery> = {
  'a letter missing, and the birth date': ([first, last, dob]) => ({
    name: `${first} ${last.slice(0, 2)}${last.slice(3)}`,
    dob,
  }),
  'the first letters of both names': ([first, last]) => ({ name: `${first.slice(0, 2)} ${last.slice(0, 3)}` }),
  'a first name alone': ([first]) => ({ name: first }),
}

function spread(times: readonly number[]): string {
  const at = (share: number): string => times.toSorted((a, b) => a - b)[Math.floor(share * LOOKUPS)].toFixed(0)
  return `median ${at(0.5)} ms, 95% within ${at(0.95)} ms`
}

async function timeLookups(
  door: string,
  visitors: readonly string[][],
  find: Finder['find'],
  isInThisProcess: boolean,
): Promise<void> {
  console.log(`${door}, once indexed (the goal is 100 ms):`)
  for (const [kind, queryOf] of Object.entries(QUERIES)) {
    const clock: number[] = []
    const processor: number[] = []
    let found = 0
    for (const visitor of visitors) {
      const [start, before] = [performance.now(), process.cpuUsage()]
      const { matches } = await find(queryOf(visitor))
      const { user, system } = process.cpuUsage(before)
      clock.push(performance.now() - start)
      processor.push((user + system) / 1000)
      found += Number(matches[0]?.reasons.every(({ level }) => level !== 'different') === true)
    }
    const ofProcessor = isInThisProcess ? `; processor ${spread(processor)}` : ''
    console.log(`  ${kind}: clock ${spread(clock)}${ofProcessor}; the first match fits for ${found} of ${LOOKUPS}`)
  }
}

async function writeInputs(paths: readonly string[], count: number): Promise<string[][]> {
  const random = seededRandom(1)
  const rows = generateRecords(count).map((record) => [
    ...COLUMNS.map((column) => record[column]),
    `2025-0${1 + random.below(9)}-15`,
    `${1 + random.below(500)}.50`,
  ])
  for (const [side, path] of paths.entries()) {
    const own = rows.filter((_, at) => at % paths.length === side)
    await writeAtomically(path, csvChunks(HEADERS, own))
  }
  const whole = rows.filter(([first, last, born]) => first && last.length > 4 && born)
  return Array.from({ length: LOOKUPS }, () => random.pick(whole))
}

const root = await mkdtemp(join(tmpdir(), 'kithwise-bench-'))
try {
  const folder = join(root, 'out')
  const inputs = ['old.csv', 'new.csv'].map((name) => join(root, name))
  const visitors = await writeInputs(inputs, Number(process.argv[2] ?? 100_000))
  const seconds = async (...words: string[]): Promise<number> =>
    (await runKithwise([...words, '--out', folder])).cpuSeconds
  const run = await seconds('reconcile', ...inputs)
  console.log(`reconcile: ${run.toFixed(1)} s`)
  for (const report of REPORTS)
    console.log(`${report}: ${((await seconds(...report.split(' '))) / run).toFixed(2)} of the run`)

  const { openFinder }: typeof import('../src/find.ts') = await import(pathToFileURL(packagePath('dist/find.js')).href)
  const finder = await openFinder({ workspace: folder })
  await timeLookups('The library', visitors, finder.find, true).finally(finder.close)

  const app = await startReview(folder)
  try {
    await app.ask('prepareToFind')
    await timeLookups('The app, over HTTP', visitors, (query) => app.ask('find', query), false)
  } finally {
    await app.stop()
  }
} finally {
  await rm(root, { recursive: true, force: true })
}

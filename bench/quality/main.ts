// Measures quality on the public corpora and rewrites the tables of docs/results.md.
// usage: KITHWISE_CORPORA=FOLDER npm run bench:quality
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type EquityResult, evaluateEquity } from '../../src/evaluate/equity/evaluate-equity.ts'
import { markdownTable, percent, type ReportTable, score } from '../../src/evaluate/report.ts'
import { writeAtomically } from '../../src/platform/disk/atomic-write.ts'
import { packagePath } from '../../src/platform/package.ts'
import { indexBy } from '../../src/text/index-by.ts'
import { DETECTION_FLOORS, LINKAGE_FLOORS } from './floors.ts'
import { measureDetection, measureLinkage } from './measure.ts'
import { recallByOrigin, SETTINGS } from './name-origins.ts'
import { measureRefusals, NOTE_KINDS } from './refusals.ts'

const PAGE = packagePath('docs/results.md')
const corpora = process.env.KITHWISE_CORPORA
if (!corpora) {
  console.error('Set KITHWISE_CORPORA to the folder of corpora. docs/results.md describes its layout.')
  process.exit(2)
}

function report(name: string, shortfalls: readonly string[]): void {
  console.log(`${name}: ${shortfalls.length === 0 ? 'reaches its floors' : `FALLS SHORT: ${shortfalls.join('; ')}`}`)
  if (shortfalls.length > 0) process.exitCode = 1
}

async function linkageTable(folder: string): Promise<ReportTable> {
  const linkage: ReportTable = [['Corpus', 'Records', 'False merges', 'Auto recall', 'After review', 'Queue']]
  for (const floor of LINKAGE_FLOORS) {
    const { records, people, shortfalls } = await measureLinkage(join(folder, floor.corpus), floor)
    report(floor.name, shortfalls)
    const shares = [people.recall, people.afterReview.recall].map((share) => percent(share, 2))
    linkage.push([floor.name, records, people.falseMerges, ...shares, people.queue.items])
  }
  return linkage
}

async function detectionTable(folder: string): Promise<ReportTable> {
  const table: ReportTable = [['Corpus', 'F1, joined', 'Hidden', 'Over-hidden']]
  for (const floor of DETECTION_FLOORS) {
    const { scoring, views, characters, shortfalls } = await measureDetection(
      join(folder, `${floor.corpus}.jsonl`),
      floor,
    )
    report(`${floor.corpus}, ${floor.policy}`, shortfalls)
    table.push([
      floor.policy === 'default' ? floor.corpus : `${floor.corpus}, ${floor.policy}`,
      // A corpus of proper nouns gives no types, and so no F1.
      scoring.types.length === 0 ? '' : score(views.joined.f1),
      percent(characters.hidden),
      percent(characters.over_hidden),
    ])
  }
  return table
}

function originsTable(): ReportTable {
  const alike = indexBy(Object.entries(recallByOrigin()), ([, shares]) => [shares.join()])
  const rows = Array.from(alike.values(), (origins) => [
    origins.map(([origin]) => origin).join('; '),
    ...origins[0][1].map((share) => percent(share, 0)),
  ])
  return [['Origin', ...Object.keys(SETTINGS)], ...rows]
}

function refusalsTable(): ReportTable {
  const rows = Object.entries(measureRefusals()).map(([kind, { notes, right }]) => [
    NOTE_KINDS[kind as keyof typeof NOTE_KINDS],
    notes,
    percent(right / notes, 0),
  ])
  return [['The note says', 'Notes', 'Read right'], ...rows]
}

function equityTable(classes: EquityResult['classes']): ReportTable {
  const isFlawless = ({ autoRecall, falseMerges }: (typeof classes)[number]): boolean =>
    autoRecall.rate === 1 && falseMerges.count === 0
  const rows = classes
    .filter((one) => !isFlawless(one))
    .map(({ name, autoRecall, afterReview, falseMerges }) => [
      name,
      percent(autoRecall.rate),
      percent(afterReview.rate),
      falseMerges.count,
    ])
  const others = [`The other ${classes.length - rows.length}`, percent(1), percent(1), 0]
  return [['Class', 'Auto recall', 'After review', 'False merges'], ...rows, others]
}

const equity = await evaluateEquity()
report(
  'equity',
  equity.gates.filter(({ passed }) => !passed).map(({ name }) => name),
)
const tables = {
  linkage: await linkageTable(join(corpora, 'linkage')),
  detection: await detectionTable(join(corpora, 'detection', 'dev')),
  refusals: refusalsTable(),
  origins: originsTable(),
  equity: equityTable(equity.classes),
}

let page = readFileSync(PAGE, 'utf8')
for (const [name, table] of Object.entries(tables)) {
  const place = new RegExp(`(?<=<!-- table: ${name} -->\n)[^]*?(?=<!-- end -->)`)
  if (!place.test(page)) throw new Error(`${PAGE} has no place for the table "${name}".`)
  page = page.replace(place, () => `${markdownTable(table)}\n`)
}
await writeAtomically(PAGE, page)
// The linter wants the columns lined up.
execFileSync(process.execPath, [packagePath('node_modules/@biomejs/biome/bin/biome'), 'format', '--write', PAGE])
console.log('Rewrote the tables of docs/results.md.')

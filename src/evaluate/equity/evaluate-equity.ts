import { reconcile } from '../../reconcile/run/reconcile-rows.ts'
import { seededRandom } from '../../text/random.ts'
import { peopleAfterReview } from '../linkage/run-matcher.ts'
import { type Rate, wilson } from '../metrics/intervals.ts'
import { pairsWithin } from '../metrics/linkage-scores.ts'
import { count, percent, type Report, type ReportTable, range } from '../report.ts'
import { environmentInWords, type Gate, type ResultHead, resultHead } from '../result-file.ts'
import { CLASSES } from './classes.ts'
import { type GeneratedPair, generatePairs } from './generate-pairs.ts'

export interface EquityOptions {
  /** True pairs in each class, and as many look-alikes. */
  pairs?: number
  seed?: number
}

export interface ClassResult {
  name: string
  autoRecall: Rate
  afterReview: Rate
  /** Look-alike pairs that were merged. */
  falseMerges: Rate
  /** Look-alike pairs that cost a reviewer's time. */
  queued: Rate
  /** Rows of the class that were merged with a row of some other pair. */
  strayMerges: number
  /** The pairs that were lost or falsely merged. The people are invented. */
  errors: GeneratedPair[]
}

export interface EquityResult extends ResultHead<'equity'> {
  settings: Required<EquityOptions>
  records: number
  classes: ClassResult[]
  gates: Gate[]
}

const LEAST_RECALL = 0.95
const ERRORS_SHOWN = 10

/** Generates every class's pairs, reconciles them as one file, and scores each class. */
export async function evaluateEquity({ pairs = 200, seed = 1 }: EquityOptions = {}): Promise<EquityResult> {
  const random = seededRandom(seed)
  const cases = CLASSES.flatMap((kind) => generatePairs(kind, pairs, random).map((pair) => ({ kind, pair }))).map(
    (generated, at) => ({ ...generated, left: 2 * at, right: 2 * at + 1 }),
  )
  const truth = Int32Array.from(cases.flatMap(({ pair, left, right }) => [left, pair.same ? left : right]))
  const allRows = cases.flatMap(({ pair }) => pair.rows)
  const mapping = { first_name: 'first_name', last_name: 'last_name', full_name: 'full_name' }
  const { people, review } = await reconcile(allRows, { mapping })

  const personOf = new Int32Array(truth.length)
  for (const { rows } of people) for (const row of rows) personOf[row] = rows[0]
  const reviewed = peopleAfterReview({ personOf, review }, truth)
  const queue = new Set(review.flatMap(({ left, right }) => [`${left} ${right}`, `${right} ${left}`]))
  const strayPairs = [...pairsWithin(personOf)].filter(([left, right]) => left >> 1 !== right >> 1)
  const strays = new Set(strayPairs.flat())

  type Case = (typeof cases)[number]
  const isMerged = ({ left, right }: Case): boolean => personOf[left] === personOf[right]
  const isFound = ({ left, right }: Case): boolean => reviewed[left] === reviewed[right]
  const rateOf = (among: Case[], test: (one: Case) => boolean): Rate => wilson(among.filter(test).length, among.length)

  const classes = CLASSES.map((kind): ClassResult => {
    const own = cases.filter((one) => one.kind === kind)
    const [matches, lookAlikes] = [true, false].map((same) => own.filter(({ pair }) => pair.same === same))
    const strangers = strayPairs
      .filter((rows) => rows.some((row) => cases[row >> 1].kind === kind))
      .map(
        ([left, right]): GeneratedPair => ({
          same: false,
          situation: 'strangers',
          rows: [allRows[left], allRows[right]],
        }),
      )
    const wrong = [...lookAlikes.filter(isMerged), ...matches.filter((one) => !isFound(one))]
    return {
      name: kind.name,
      autoRecall: rateOf(matches, isMerged),
      afterReview: rateOf(matches, isFound),
      falseMerges: rateOf(lookAlikes, isMerged),
      queued: rateOf(lookAlikes, ({ left, right }) => queue.has(`${left} ${right}`)),
      strayMerges: own.flatMap(({ left, right }) => [left, right]).filter((row) => strays.has(row)).length,
      errors: [...strangers, ...wrong.map(({ pair }) => pair)],
    }
  })
  const gates = classes.map(({ name, afterReview, falseMerges, strayMerges }) => ({
    name: `${name}: ${percent(LEAST_RECALL, 0)} after review and no false merge`,
    passed: afterReview.rate >= LEAST_RECALL && falseMerges.count + strayMerges === 0,
  }))
  return { ...resultHead('equity'), settings: { pairs, seed }, records: truth.length, classes, gates }
}

function equityTable({ classes }: EquityResult): ReportTable {
  const withRange = (rate: Rate): string => `${percent(rate.rate)} (${range(rate)})`
  return [
    ['Class', 'Auto recall', 'After review', 'Look-alikes merged', 'Look-alikes queued'],
    ...classes.map(({ name, autoRecall, afterReview, falseMerges, queued }) => [
      name,
      withRange(autoRecall),
      withRange(afterReview),
      `${falseMerges.count} (${range(falseMerges)})`,
      percent(queued.rate),
    ]),
  ]
}

export function equityReport(result: EquityResult): Report {
  const { settings, classes, records } = result
  const errors = classes.flatMap(({ name, errors }) =>
    errors
      .slice(0, ERRORS_SHOWN)
      .map(({ same, situation, rows }) => [
        name,
        `${same ? 'lost' : 'MERGED'}: ${situation}`,
        ...rows.map(({ first_name, last_name, full_name, dob, postcode }) =>
          [full_name || `${first_name} / ${last_name}`, dob, postcode].filter(Boolean).join(', '),
        ),
      ]),
  )
  const notes = [
    `Each class has ${count(settings.pairs)} true pairs and as many look-alikes, generated with seed ${settings.seed} and ` +
      `reconciled together as ${count(records)} rows. The ranges are 95% Wilson intervals.`,
    `Rows merged with a row of another pair: ${count(classes.reduce((sum, { strayMerges }) => sum + strayMerges, 0))}.`,
    environmentInWords(result),
  ]
  const errorSection = { heading: 'Errors', table: [['Class', 'Outcome', 'One row', 'The other'], ...errors] }
  return {
    title: 'Equity of matching',
    sections: [{ table: equityTable(result), notes }, ...(errors.length > 0 ? [errorSection] : [])],
  }
}

import { IntList, orderOfPairs } from './integers.ts'
import { bestFirst, sortBestFirst } from './link-order.ts'
import type { Links, MatchSettings, Pair } from './result.ts'

interface Clustered {
  links: Links
  fingerprints: Int32Array
  personOf: Int32Array
  settings: MatchSettings
  apart: readonly Pair[]
}

/**
 * Every family has a few faint likenesses, and asking about them all would bury the real questions. So a link under
 * this probability is queued only if many records hang on the answer.
 */
export function faintBelow({ review }: MatchSettings): number {
  return Math.max(review, Math.min(0.15, 3 * review))
}

/** What the probabilities of the faint links between two people must add up to. */
const WORTH_ASKING = 0.4
/** Probabilities are added up as whole numbers of this, so that their order leaves no trace. */
const UNIT = 2 ** -40

/** The best link of each undecided pair of people, the likeliest first. */
export function buildQueue({ links, fingerprints, personOf, settings, apart }: Clustered): Int32Array {
  const { probability } = links
  const keyOf = (one: number, other: number): number => Math.min(one, other) * personOf.length + Math.max(one, other)
  const rejected = new Set(apart.map(([left, right]) => keyOf(personOf[left], personOf[right])))
  const { open, lesser, greater } = linksBetweenPeople(links, personOf, settings.review)
  const byPeople = orderOfPairs(lesser, greater, personOf.length)
  const order = bestFirst(links, fingerprints)
  const faint = faintBelow(settings)
  const queue = new IntList()
  for (let at = 0; at < byPeople.length; ) {
    const first = byPeople[at]
    let best = open[first]
    let total = 0
    for (
      ;
      at < byPeople.length && lesser[byPeople[at]] === lesser[first] && greater[byPeople[at]] === greater[first];
      at++
    ) {
      const link = open[byPeople[at]]
      if (link !== best && order(link, best) < 0) best = link
      total += Math.round(probability[link] / UNIT)
    }
    const isFaint = probability[best] < faint && total * UNIT < WORTH_ASKING
    if (!isFaint && !rejected.has(keyOf(lesser[first], greater[first]))) queue.push(best)
  }
  return sortBestFirst(links, fingerprints, queue.view())
}

function linksBetweenPeople(
  { left, right, probability }: Links,
  personOf: Int32Array,
  least: number,
): Record<'open' | 'lesser' | 'greater', Int32Array> {
  const [open, lesser, greater] = [new IntList(), new IntList(), new IntList()]
  for (let link = 0; link < left.length; link++) {
    const one = personOf[left[link]]
    const other = personOf[right[link]]
    if (one === other || probability[link] < least) continue
    open.push(link)
    lesser.push(Math.min(one, other))
    greater.push(Math.max(one, other))
  }
  return { open: open.view(), lesser: lesser.view(), greater: greater.view() }
}

import type { Links, MatchSettings } from './result.ts'

interface Clustered {
  /** Best first. */
  links: Links
  personOf: Int32Array
  settings: MatchSettings
  areApart(left: number, right: number): boolean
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

/** The best link of each undecided pair of people. */
export function buildQueue({ links, personOf, settings, areApart }: Clustered): number[] {
  const open = new Map<number, { best: number; total: number }>()
  for (let link = 0; link < links.left.length; link++) {
    const probability = links.probability[link]
    if (probability < settings.review) break
    const one = personOf[links.left[link]]
    const other = personOf[links.right[link]]
    if (one === other) continue
    const pairOfPeople = Math.min(one, other) * personOf.length + Math.max(one, other)
    const item = open.get(pairOfPeople)
    if (item) item.total += probability
    else open.set(pairOfPeople, { best: link, total: probability })
  }

  const queue: number[] = []
  const faint = faintBelow(settings)
  for (const { best, total } of open.values()) {
    const isFaint = links.probability[best] < faint && total < WORTH_ASKING
    if (!isFaint && !areApart(links.left[best], links.right[best])) queue.push(best)
  }
  return queue
}

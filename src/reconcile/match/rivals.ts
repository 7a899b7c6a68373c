import type { DisjointSets } from './disjoint-sets.ts'
import { indexByRecord } from './integers.ts'
import type { Links, MatchSettings } from './result.ts'
import { fillGaps, join, type Summaries, type Summary } from './summary.ts'

/** A link this many times less likely, in odds, than the one being weighed is no rival to it. */
const CLEAR_LEAD = 30
/** Beside this many times more records that agree on a birth date, those a slip away are taken for slips. */
const OUTNUMBERED = 2

/** A link that is less likely than this can neither merge nor be a rival to one that does. It errs low. */
export function leastRival({ auto }: MatchSettings): number {
  return (0.99 * auto) / (auto + CLEAR_LEAD * (1 - auto + Number.EPSILON))
}

interface Clustering {
  fingerprints: Int32Array
  /** Best first. */
  links: Links
  groups: DisjointSets<Summary>
  summaries: Summaries
  areApart(left: number, right: number): boolean
}

/**
 * Tells whether a record fits two people who cannot be the same, each about as well as the given link says it fits
 * one: "D. Petrakis" beside the twins Daniel and Danielle. Taking the better by a hair would be a guess.
 */
export function createRivalCheck(clustering: Clustering): (record: number, link: number) => boolean {
  const { fingerprints, links, groups, summaries, areApart } = clustering
  const { left, right } = links
  const { first, items: linksOf } = indexByRecord(fingerprints.length, (file) => {
    for (let link = 0; link < left.length; link++) {
      file(left[link], link)
      file(right[link], link)
    }
  })
  const odds = links.probability.map((probability) => probability / (1 - probability + Number.EPSILON))
  const across = (record: number, link: number): number => left[link] + right[link] - record
  const isCopy = (record: number, link: number): boolean => fingerprints[across(record, link)] === fingerprints[record]
  /** For each group, the last check in which it was looked at. */
  const seenIn = new Int32Array(fingerprints.length)
  let check = 0

  return (record, link) => {
    if (first[record + 1] - first[record] < 2) return false
    const own = groups.value(record)
    const target = groups.find(across(record, link))
    const contenders = [groups.find(record), target]
    seenIn[contenders[0]] = seenIn[target] = ++check
    let known: Summary | undefined

    for (let at = first[record]; at < first[record + 1]; at++) {
      if (odds[linksOf[at]] * CLEAR_LEAD < odds[link]) break
      const contender = groups.find(across(record, linksOf[at]))
      if (seenIn[contender] === check) continue
      const summary = groups.value(contender)
      if (areApart(record, contender) || summaries.conflict(own, summary)) {
        seenIn[contender] = check
        continue
      }
      // Nothing can say which of two rejected copies a third is, and asking would make a person of every copy.
      const areAllCopies = isCopy(record, link) && isCopy(record, linksOf[at])
      if (!areAllCopies) for (const earlier of contenders) if (areApart(earlier, contender)) return true
      // Contenders may differ in whatever the record itself settles: that tells nothing about which of them it is.
      known ??= summaries.leftOpenBy(own, join(own, groups.value(target)))
      const conflict = summaries.conflict(known, summary)
      if (conflict === 'date-slip' && groups.size(target) >= OUTNUMBERED * groups.size(contender)) continue
      if (conflict) return true
      contenders.push(contender)
      seenIn[contender] = check
      known = summaries.leftOpenBy(own, fillGaps(known, summary))
    }
    return false
  }
}

import type { PersonRecord } from '../../person/record.ts'
import type { RecordBatch } from '../../person/record-batch.ts'
import { type Helpers, NO_HELPERS } from '../../text/parts.ts'
import { type Division, divide } from './components.ts'
import { DisjointSets } from './disjoint-sets.ts'
import { linksOfHouseholdEmails, restsOnEmailAlone } from './email-alone.ts'
import { cluesOf, type Encoded, encode } from './encode.ts'
import { isEmailAlone } from './findings.ts'
import { createJudge, FINDING, findingOf, isVouchedFor, mayBeTwins, reasonOf } from './guards.ts'
import { countUpTo, IntList, itemsOf, pick } from './integers.ts'
import { sortBestFirst } from './link-order.ts'
import { mayMerge } from './probability.ts'
import { buildQueue } from './queue.ts'
import type { Grouping, Links, MatchSettings, Pair, Reason, Verdicts } from './result.ts'
import { createRivalCheck, leastRival } from './rivals.ts'
import { createSummaries, join } from './summary.ts'
import { applyVerdicts } from './verdicts.ts'

/** All that a thread needs, beside the records, to group any part. */
export interface GroupingJob {
  step: 'group'
  /** Of `Encoded`, with the crowded values still in them. */
  lists: Int32Array
  /** By position, as `links` and `division` are. */
  fingerprints: Int32Array
  links: Links
  division: Division
  settings: MatchSettings
}

interface GroupedPart {
  /** For each of the part's records, the record that stands for its person. */
  personOf: Int32Array
  /** Why links that could have merged did not, by their positions among all the links. */
  heldBack: Map<number, Reason>
  /** Pairs end to end, which cross between threads far quicker than arrays do. */
  merges: Int32Array
}

/** The links that have a say in who is who. All others bear on the queue alone. */
export interface DecisiveLinks {
  leastProbability: number
  /** Those with one of these findings count whatever their probability. */
  findings: readonly number[]
}

export function decisiveLinks(settings: MatchSettings): DecisiveLinks {
  return {
    leastProbability: leastRival(settings),
    findings: [FINDING.rareNames, FINDING.ownEmail, FINDING.sharedEmail],
  }
}

function findDecisive({ probability, signs }: Links, settings: MatchSettings): Int32Array {
  const { leastProbability, findings } = decisiveLinks(settings)
  const decisive = new IntList(signs.length)
  for (let link = 0; link < signs.length; link++)
    if (probability[link] >= leastProbability || findings.includes(findingOf(signs[link]))) decisive.push(link)
  return decisive.view()
}

/** Turns scored pairs and verdicts into people. Any subset that no link or verdict leaves can be grouped alone. */
export function groupPeople(
  records: readonly PersonRecord[] | RecordBatch,
  links: Links,
  verdicts: Verdicts,
  settings: MatchSettings,
): Grouping {
  return groupEncoded(encode(records), links, verdicts, settings)
}

export function groupEncoded(
  encoded: Encoded,
  links: Links,
  verdicts: Verdicts,
  settings: MatchSettings,
  helpers: Helpers = NO_HELPERS,
): Grouping {
  const division = divide(encoded.count, links, findDecisive(links, settings), verdicts)
  const fingerprints = pick(encoded.fingerprints, encoded.rows)
  const job: GroupingJob = { step: 'group', lists: encoded.lists, fingerprints, links, division, settings }
  const parts = new Array<GroupedPart>(division.verdicts.length)
  helpers.shareParts('matchParts', {
    count: parts.length,
    job,
    doPart: createGrouper(encoded, job),
    receive(grouped, part) {
      parts[part] = grouped
    },
  })

  const personOf = countUpTo(encoded.count)
  const merges: Pair[] = []
  parts.forEach((grouped, part) => {
    for (let at = 0; at < grouped.merges.length; at += 2) merges.push([grouped.merges[at], grouped.merges[at + 1]])
    const records = itemsOf(division.records, part)
    for (let at = 0; at < records.length; at++) personOf[records[at]] = grouped.personOf[at]
  })
  const judge = createJudge(settings)
  const heldBack = new Map(parts.flatMap((part) => [...part.heldBack]))
  const queue = buildQueue({ links, fingerprints, personOf, settings, apart: verdicts.apart })
  return {
    personOf,
    merges,
    contradicted: verdicts.together.filter(([left, right]) => personOf[left] !== personOf[right]),
    review: Array.from(queue, (link) => ({
      left: links.left[link],
      right: links.right[link],
      probability: links.probability[link],
      reason: heldBack.get(link) ?? reasonOf(judge(links.signs[link])),
    })),
  }
}

export function createGrouper(given: Encoded, job: GroupingJob): (part: number) => GroupedPart {
  const { division, settings } = job
  const encoded = { ...given, lists: job.lists }
  const judge = createJudge(settings)
  const summaries = createSummaries(encoded, settings)

  // Within a part, records and links are numbered from 0, and the links come best first.
  return (part) => {
    const records = itemsOf(division.records, part)
    const rows = records.map((record) => encoded.rows[record])
    const ranked = sortBestFirst(job.links, job.fingerprints, itemsOf(division.links, part))
    const links = linksOfPart(job.links, ranked, division.positions)
    const fingerprints = records.map((record) => job.fingerprints[record])
    const { people, areApart, merges } = applyVerdicts(records.length, division.verdicts[part])
    const twinsOf = findTwins(links, rows)
    // Groups are what the evidence alone joins. A reviewer may join two that conflict, and that must unsettle neither.
    const groups = new DisjointSets(records.length, (record) => summaries.of(rows[record], twinsOf.get(record)), join)
    const hasRivals = createRivalCheck({ fingerprints, links, groups, summaries, areApart })
    const heldBack = new Array<Reason | undefined>(ranked.length).fill(undefined)

    function follow(link: number): void {
      const left = links.left[link]
      const right = links.right[link]
      const signs = links.signs[link]
      if (groups.find(left) === groups.find(right) || areApart(left, right)) return
      if (!mayMerge(links.probability[link], judge(signs))) return
      const conflict = summaries.conflict(groups.value(left), groups.value(right))
      const doubt = conflict ? undefined : summaries.mayBeNamesakes(groups.value(left), groups.value(right))
      if (conflict) {
        heldBack[link] = conflict === 'same-file' ? conflict : 'group-conflict'
      } else if (doubt && !isVouchedFor(signs)) {
        heldBack[link] = doubt
      } else if (!restsOnEmailAlone(signs) && (hasRivals(left, link) || hasRivals(right, link))) {
        heldBack[link] = 'rival'
      } else {
        if (people.find(left) !== people.find(right)) merges.push([left, right])
        groups.unite(left, right)
        people.unite(left, right)
      }
    }

    const byEmail: number[] = []
    for (let link = 0; link < ranked.length; link++) {
      if (restsOnEmailAlone(links.signs[link])) byEmail.push(link)
      else follow(link)
    }
    // Once the groups are whole, some rivals turn out to be one person, or a stray slip beside many records.
    for (let link = 0; link < ranked.length; link++) if (heldBack[link] === 'rival') follow(link)
    const isAlone = (record: number): boolean => isEmailAlone(encoded, rows[record])
    const isOrganization = (record: number): boolean => cluesOf(encoded, rows[record]).kind === 'organization'
    const ofHouseholds = linksOfHouseholdEmails({ isAlone, isOrganization }, links, byEmail, people, areApart)
    for (const link of byEmail) {
      if (ofHouseholds.has(link)) heldBack[link] = 'email-only'
      else follow(link)
    }

    const stillHeld = new Map<number, Reason>()
    heldBack.forEach((reason, link) => {
      if (reason && people.find(links.left[link]) !== people.find(links.right[link]))
        stillHeld.set(ranked[link], reason)
    })
    return {
      personOf: records.map((_, record) => records[people.find(record)]),
      merges: new Int32Array(2 * merges.length).map((_, at) => records[merges[at >> 1][at & 1]]),
      heldBack: stillHeld,
    }
  }
}

/** For each end of a link that was held back as twins', the other ends. A third row with an initial must not join them. */
function findTwins({ left, right, signs }: Links, rows: Int32Array): Map<number, number[]> {
  const twinsOf = new Map<number, number[]>()
  function add(record: number, twin: number): void {
    if (!twinsOf.get(record)?.push(rows[twin])) twinsOf.set(record, [rows[twin]])
  }
  for (let link = 0; link < signs.length; link++) {
    if (!mayBeTwins(signs[link])) continue
    add(left[link], right[link])
    add(right[link], left[link])
  }
  return twinsOf
}

/** Some of the links, between the records' positions in a part. */
function linksOfPart(links: Links, wanted: Int32Array, positions: Int32Array): Links {
  const [left, right, signs] = [0, 1, 2].map(() => new Int32Array(wanted.length))
  const probability = new Float64Array(wanted.length)
  for (let at = 0; at < wanted.length; at++) {
    const link = wanted[at]
    left[at] = positions[links.left[link]]
    right[at] = positions[links.right[link]]
    signs[at] = links.signs[link]
    probability[at] = links.probability[link]
  }
  return { left, right, probability, signs }
}

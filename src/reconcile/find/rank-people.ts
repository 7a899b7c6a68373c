import type { PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { createPairComparison } from '../match/compare/pair.ts'
import { COMPARISONS, levelAt } from '../match/comparisons.ts'
import { encode } from '../match/encode.ts'
import { Weigher } from '../match/model.ts'
import { applyProfile } from '../match/profile.ts'
import type { FieldEvidence } from '../match/result.ts'
import { IN_LIST } from '../workspace/database.ts'
import { countPeople } from '../workspace/identity/lineage.ts'
import type { People, Person } from '../workspace/people.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { FindIndex, type Shortlist } from './find-index.ts'
import type { Wanted } from './read-query.ts'

export interface Ranked {
  person: Person
  /** That the visitor is this person, if half of all visitors have been before. */
  probability: number
  evidence: FieldEvidence[]
}

const MOST_RECORDS = 300
const MOST_PEOPLE = 25
const MOST_VERSIONS = 4
/** A word's start fits several names, so it weighs less than the word. */
const START_COST_IN_BITS = 2
/** Someone whom the details fit no better than this, or so much worse than they fit the best, is not worth showing. */
const LEAST_RATIO = 4
const LEAST_SHARE_OF_BEST = 1e-4

const STARTS = { given: 'the first name starts that way', family: 'the last name starts that way' }

/** One way to set the query beside one version of a person. */
interface Trial {
  person: Person
  asked: PersonRecord
  known: PersonRecord
  completed: (keyof typeof STARTS)[]
}

/** Weighs the shortlisted people under the workspace's own model. Use it within a transaction. */
export function rankPeople(workspace: Workspace, people: People, wanted: Wanted): Ranked[] {
  const findIndex = FindIndex.of(workspace)
  const shortlist = findIndex.shortlist(wanted, MOST_RECORDS)
  const select = `SELECT json_array(key, person) FROM records WHERE key ${IN_LIST}`
  const personOf = new Map(workspace.db.jsonRows<[number, number]>(select, JSON.stringify(shortlist.keys)))
  const ids = [...new Set(shortlist.keys.flatMap((key) => personOf.get(key) ?? []))]
  const trials = people
    .withIds(ids.slice(0, MOST_PEOPLE))
    .flatMap((person) =>
      versionsOf(people, person, shortlist).flatMap((known) =>
        readingsFor(wanted, known, shortlist).map((reading): Trial => ({ person, known, ...reading })),
      ),
    )
  if (trials.length === 0) return []

  const { model } = findIndex
  const encoded = encode(RecordBatch.of(trials.flatMap(({ asked, known }) => [asked, known])))
  const weigher = new Weigher(model, applyProfile(encoded, model))
  const compare = createPairComparison(encoded)
  const best = new Map<Person, { ratio: number; evidence: FieldEvidence[] }>()
  let housemate = 0
  for (const [at, { person, known, completed }] of trials.entries()) {
    const pattern = compare(2 * at, 2 * at + 1)
    weigher.weigh(pattern, 2 * at, 2 * at + 1)
    const evidence = COMPARISONS.flatMap(({ field, levels }, index): FieldEvidence[] => {
      const { key: level, description } = levels[levelAt(pattern, index)]
      const weight = Math.log2(weigher.ratios[index])
      const start = completed.find((name) => name === field)
      if (start) return [{ field, level: 'start', description: STARTS[start], weight: weight - START_COST_IN_BITS }]
      return level === 'missing' || level === 'lone' ? [] : [{ field, level, description, weight }]
    }).concat(phoneEndEvidence(wanted, known))
    const ratio = 2 ** evidence.reduce((sum, { weight }) => sum + weight, 0)
    housemate = Math.max(housemate, (ratio * weigher.housemate) / weigher.same || 0)
    if (ratio > (best.get(person)?.ratio ?? LEAST_RATIO)) best.set(person, { ratio, evidence })
  }

  // The visitor is one of these, a housemate of one who has not been before, or a stranger.
  const ranked = [...best].sort(([a, one], [b, other]) => other.ratio - one.ratio || a.id - b.id)
  const total = ranked.reduce((sum, [, { ratio }]) => sum + ratio, countPeople(workspace) + housemate)
  return ranked
    .filter(([, { ratio }]) => ratio >= ranked[0][1].ratio * LEAST_SHARE_OF_BEST)
    .map(([person, { ratio, evidence }]) => ({ person, probability: ratio / total, evidence }))
}

/** The person's records, the shortlisted first, each filled out with what the others know. */
function versionsOf(people: People, { members }: Person, { keys }: Shortlist): PersonRecord[] {
  const rank = (key: number): number => keys.indexOf(key) >>> 0
  const distinct = [
    ...new Map(members.toSorted((a, b) => rank(a.key) - rank(b.key)).map((member) => [member.facts, member])).values(),
  ]
  const records = distinct.map((member) => people.recordOf(member))
  const emails = [...new Set(records.flatMap((record) => record.emails))]
  const phones = [...new Set(records.flatMap((record) => record.phones))]
  const dated = records.find(({ birthDate }) => birthDate !== '') ?? records[0]
  const housed = records.find(({ address }) => address.street !== '')
  const named = records.find(({ given, family }) => given !== '' && family !== '') ?? records[0]
  return records.slice(0, MOST_VERSIONS).map((record) => ({
    ...(record.given + record.family === '' ? named : record),
    emails,
    phones,
    birthDate: record.birthDate || dated.birthDate,
    address: record.address.street === '' && housed ? housed.address : record.address,
  }))
}

/** The query as it was read, and with each word under the name that it fits: a lone word may be either, or only a start. */
function readingsFor(
  wanted: Wanted,
  known: PersonRecord,
  { resembling }: Shortlist,
): Pick<Trial, 'asked' | 'completed'>[] {
  const { words, birthDates } = wanted
  const birthDate = birthDates.includes(known.birthDate) ? known.birthDate : (birthDates[0] ?? '')
  const asked = { ...wanted.record, birthDate, source: -1, sex: '' as const, kind: known.kind }
  const readings: Pick<Trial, 'asked' | 'completed'>[] = [{ asked, completed: [] }]
  if (words.length === 0 || words.length > 2) return readings

  for (const fields of [['given', 'family'] as const, ['family', 'given'] as const]) {
    const fitted = { ...asked, given: '', middle: '', family: '' }
    const completed: Trial['completed'] = []
    const fits = words.map((word, at) => {
      const theirs = known[fields[at]].split(' ')
      const whole =
        word.length > 1 && !theirs.includes(word) ? theirs.find((their) => their.startsWith(word)) : undefined
      fitted[fields[at]] = whole ?? word
      if (whole) completed.push(fields[at])
      return theirs.some((their) => resembling[at].has(their))
    })
    const isNew = fitted.given !== asked.given || fitted.family !== asked.family
    if (completed.length > 0 || (isNew && !fits.includes(false))) readings.push({ asked: fitted, completed })
  }
  return readings
}

function phoneEndEvidence({ phoneEnd }: Wanted, { phones }: PersonRecord): FieldEvidence[] {
  if (phoneEnd === '' || phones.length === 0) return []
  const weight = Math.min(phoneEnd.length, 5) * Math.log2(10) - 1
  return phones.some((phone) => phone.endsWith(phoneEnd))
    ? [{ field: 'phone', level: 'end', description: 'a phone number ends that way', weight }]
    : [{ field: 'phone', level: 'different', description: 'different phone numbers', weight: -2 }]
}

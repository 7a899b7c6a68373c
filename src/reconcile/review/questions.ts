import { KithwiseError } from '../../error.ts'
import { bestBy, byFrequency } from '../../person/choose-value.ts'
import { DisjointSets } from '../match/disjoint-sets.ts'
import { gainOf, groupIntoQuestions, lookOf } from '../match/questions.ts'
import type { Reason } from '../match/result.ts'
import { IN_LIST } from '../workspace/database.ts'
import { type KeyPair, ordered } from '../workspace/links.ts'
import { reviewersNeeded } from '../workspace/meta.ts'
import { People } from '../workspace/people.ts'
import { keysOfPerson, loadMatched, personOf } from '../workspace/records.ts'
import { blockOf, recordsInBlocks, staleBlocks } from '../workspace/stale.ts'
import { verdictsOn } from '../workspace/verdicts.ts'
import type { Outcome, Page, Paging, PersonCard, PersonView, RecordKey, Verdict } from '../workspace/views.ts'
import type { Derived, Workspace } from '../workspace/workspace.ts'
import type { Signature } from './actions.ts'
import { pageLimits } from './cards.ts'
import { enterVerdict, storeVerdict } from './decide.ts'
import { cardsOfParts, divided, rehearse } from './effects.ts'
import { noSuchQuestion, nothingToAnswer, notInQuestion, questionChanged, tickedWereSetApart } from './notices.ts'
import { personView } from './person-view.ts'
import { peopleKey, type QueueFilter, verdictsByPeople } from './queue.ts'

export interface QueuedPair {
  keys: KeyPair
  people: readonly [number, number]
  probability: number
  reason: Reason
}

/** Queued pairs that hang together, and are answered at once. */
export interface QuestionSummary {
  /** As in review_queue.csv. It is made of record keys, so answers to other questions leave it as it is. */
  id: string
  /** That of most of its pairs. */
  reason: Reason
  /** How many people fewer there are if all its entries are one. */
  gain: number
}

export interface Question extends QuestionSummary {
  /** Likeliest first. */
  pairs: QueuedPair[]
}

export interface QuestionView extends Question {
  /** The people as they stand, each with their records. The fullest comes first. */
  entries: PersonView[]
  /** The first record of each entry that an earlier verdict set apart from another. `same` must leave those out. */
  setApart: RecordKey[]
  /** The reviewer who asks has said "not sure". */
  unsure?: boolean
}

export interface QuestionAnswer extends Signature {
  question: string
  verdict: Verdict
  /** With `same`: a record of each entry that is someone else. Those entries are set apart from the rest. */
  except?: readonly RecordKey[]
  /** How many entries the reviewer saw. The answer is refused if that has changed. */
  expected?: number
}

/** What an answer would do beyond what it says. */
export interface AnswerEffect {
  /** Each set of people who would become one. */
  merges: PersonCard[][]
  /** Tells this effect from any other. */
  mark: string
}

/** Past this many changed blocks of people, reading the whole queue is as quick. */
const MOST_STALE_BLOCKS = 500

/** Every open question, largest gain first. They follow from the queue, and are not stored. */
export function allQuestions(workspace: Workspace): readonly Question[] {
  return workspace.derived(findQuestions)
}

/** After a change, only the questions that hang together with a changed person are worked out again. */
function findQuestions(workspace: Workspace, earlier?: Derived<readonly Question[]>): readonly Question[] {
  const blocks = new Set(earlier && staleBlocks(workspace, earlier.revision))
  if (!earlier || blocks.size > MOST_STALE_BLOCKS) return askAbout(workspace, queuedPairs(workspace))

  // Whatever changes a queued pair marks the person of its first record.
  const open = queuedPairs(workspace, recordsInBlocks(workspace, [...blocks]))
  const touched = new Set(open.flatMap(({ people }) => people))
  const isTouched = (person: number): boolean => touched.has(person) || blocks.has(blockOf(person))
  const staysAsItIs = ({ pairs }: Question): boolean => {
    if (!pairs.some(({ people }) => isTouched(people[0]) || isTouched(people[1]))) return true
    for (const pair of pairs) {
      if (!blocks.has(blockOf(pair.people[0]))) open.push(pair)
      touched.add(pair.people[0]).add(pair.people[1])
    }
    return false
  }
  // A large tangle is several questions, and each that is dropped may touch another.
  let kept = earlier.value
  for (let before = Infinity; kept.length < before; kept = kept.filter(staysAsItIs)) before = kept.length
  return [...kept, ...askAbout(workspace, open.sort(likeliestFirst))].sort(
    (one, other) => other.gain - one.gain || likeliestFirst(one.pairs[0], other.pairs[0]),
  )
}

export function likeliestFirst(one: QueuedPair, other: QueuedPair): number {
  if (one.probability !== other.probability) return one.probability > other.probability ? -1 : 1
  return one.keys[0] - other.keys[0] || one.keys[1] - other.keys[1]
}

/** All of them, or those whose first record is one of these. Likeliest first. */
function queuedPairs({ db, held }: Workspace, firstKeys?: readonly RecordKey[]): QueuedPair[] {
  if (held?.queue && !firstKeys) {
    const personAt = (key: RecordKey): number => held.reader.seek(key).person
    return held.queue
      .map(
        (entry): QueuedPair => ({
          keys: [entry[0], entry[1]],
          people: [personAt(entry[0]), personAt(entry[1])],
          probability: entry[2],
          reason: entry[3],
        }),
      )
      .sort(likeliestFirst)
  }
  // Left to itself, JSON would drop a probability's last digits.
  return db
    .jsonRows<[RecordKey, RecordKey, number, number, number, Reason]>(
      `SELECT json_array(a, b, one.person, other.person, json(printf('%!.17g', probability)), reason)
       FROM queue CROSS JOIN records one ON one.key = a CROSS JOIN records other ON other.key = b
       ${firstKeys ? `WHERE a ${IN_LIST}` : ''}`,
      ...(firstKeys ? [JSON.stringify(firstKeys)] : []),
    )
    .map(
      (row): QueuedPair => ({ keys: [row[0], row[1]], people: [row[2], row[3]], probability: row[4], reason: row[5] }),
    )
    .sort(likeliestFirst)
}

function askAbout(workspace: Workspace, pairs: readonly QueuedPair[]): Question[] {
  const looksOf = (people: readonly number[]): string[] => {
    if (people.length === 0) return []
    const keyOf = recordOfEach(pairs)
    const { records, person } = loadMatched(
      workspace,
      people.map((id) => keyOf.get(id) as RecordKey),
    )
    const looks = new Map(person.map((id, at) => [id, lookOf(records[at])]))
    return people.map((id) => looks.get(id) ?? '')
  }
  return groupIntoQuestions(pairs, looksOf).map((positions) => describe(positions.map((at) => pairs[at])))
}

function describe(pairs: QueuedPair[]): Question {
  let least = pairs[0].keys
  for (const { keys } of pairs) if ((keys[0] - least[0] || keys[1] - least[1]) < 0) least = keys
  const { reason } = bestBy(
    pairs,
    byFrequency(pairs, (pair) => pair.reason),
  )
  return { id: `Q${least[0]}-${least[1]}`, reason, gain: gainOf(pairs), pairs }
}

/** For each person, the record by which their likeliest pair names them. */
function recordOfEach(pairs: readonly QueuedPair[]): Map<number, RecordKey> {
  const keyOf = new Map<number, RecordKey>()
  for (const { keys, people } of pairs)
    for (let side = 0; side < 2; side++) if (!keyOf.has(people[side])) keyOf.set(people[side], keys[side])
  return keyOf
}

function findQuestion(workspace: Workspace, id: string): Question {
  const wanted = id.trim().toUpperCase()
  const question = allQuestions(workspace).find((open) => open.id === wanted)
  if (!question) throw new KithwiseError('input', noSuchQuestion({}))
  return question
}

function withEntries(workspace: Workspace, people: People, question: Question): QuestionView {
  const entries = people
    .withIds([...recordOfEach(question.pairs).keys()])
    .map((person) => personView(workspace, people, person))
    .sort((one, other) => other.recordCount - one.recordCount)
  const ids = entries.map(({ records }) => personOf(workspace, records[0].key))
  const setApart = setApartAmong(workspace, ids).map((id) => entries[ids.indexOf(id)].records[0].key)
  return { ...question, entries, setApart }
}

export function questionView(workspace: Workspace, id: string): QuestionView {
  return withEntries(workspace, new People(workspace), findQuestion(workspace, id))
}

/** With a reviewer, those that only await a second reviewer are left out, and each "not sure" goes to the very end. */
export function questionPage(workspace: Workspace, query: QueueFilter & Paging = {}): Page<QuestionView> {
  const { reason, reviewer } = query
  const doubted = reviewer === undefined ? new Map<string, number>() : verdictsByPeople(workspace, 'unsure', reviewer)
  const questions = questionsAwaiting(workspace, reviewer)
    .filter(({ pairs }) => !reason || pairs.some((pair) => pair.reason === reason))
    .map((question) => ({
      question,
      doubtedAt:
        doubted.size &&
        question.pairs.reduce((last, { people }) => Math.max(last, doubted.get(peopleKey(people)) ?? 0), 0),
    }))
    .sort((one, other) => one.doubtedAt - other.doubtedAt)
  const [limit, offset] = pageLimits(query)
  const people = new People(workspace)
  return {
    total: questions.length,
    items: questions.slice(offset, offset + limit).map(({ question, doubtedAt }) => ({
      ...withEntries(workspace, people, question),
      ...(doubtedAt > 0 && { unsure: true }),
    })),
  }
}

/** Those that this reviewer has yet to answer. */
export function questionsAwaiting(workspace: Workspace, reviewer?: string): readonly Question[] {
  const questions = allQuestions(workspace)
  const approved = reviewer === undefined ? undefined : verdictsByPeople(workspace, 'same', reviewer)
  return approved?.size ? questions.filter(({ pairs }) => !areAllJoined(pairs, approved)) : questions
}

/** Whether the approvals already make one person of the question's entries. */
function areAllJoined(pairs: readonly QueuedPair[], approved: ReadonlyMap<string, number>): boolean {
  const positions = new Map([...recordOfEach(pairs).keys()].map((person, at) => [person, at]))
  const joined = DisjointSets.bare(positions.size)
  for (const { people } of pairs) {
    if (approved.has(peopleKey(people)))
      joined.unite(positions.get(people[0]) as number, positions.get(people[1]) as number)
  }
  return joined.size(0) === positions.size
}

/** One action, which one undo takes back. Whether entries that were left out are one another stays open. */
export function answerQuestion(workspace: Workspace, answer: QuestionAnswer): Outcome {
  return workspace.change(() => {
    const { verdict, pairs, alsoRejected } = verdictsOf(workspace, answer)
    return storeVerdict(workspace, verdict, verdict, pairs, answer, alsoRejected)
  })
}

/** An answer may remove the doubt that kept others apart, who then merge by themselves. */
export function previewAnswer(workspace: Workspace, answer: QuestionAnswer): AnswerEffect {
  return rehearse(workspace, () => {
    const { verdict, pairs, alsoRejected } = verdictsOf(workspace, answer)
    const { after } = enterVerdict(workspace, verdict, verdict, pairs, answer, alsoRejected)
    const ticked = new Set(verdict === 'same' ? pairs.flat() : [])
    const merges = (after ? divided(after.keys, after.grouping.personOf, after.person) : []).filter((parts) =>
      parts.some((keys) => !keys.some((key) => ticked.has(key))),
    )
    return { merges: cardsOfParts(workspace, merges), mark: workspace.digest(JSON.stringify(merges)) }
  })
}

function verdictsOf(
  workspace: Workspace,
  answer: QuestionAnswer,
): { verdict: Verdict; pairs: KeyPair[]; alsoRejected: KeyPair[] } {
  const { verdict, except = [], expected } = answer
  const { pairs } = findQuestion(workspace, answer.question)
  const keyOf = recordOfEach(pairs)
  if (expected !== undefined && expected !== keyOf.size)
    throw new KithwiseError('check', questionChanged({ now: keyOf.size, expected }))
  const others = new Set(except.map((key) => personOf(workspace, key)))
  if ([...others].some((person) => !keyOf.has(person))) throw new KithwiseError('input', notInQuestion({}))
  const ticked = [...keyOf].filter(([person]) => !others.has(person))
  if (others.size > 0 && (verdict !== 'same' || ticked.length === 0))
    throw new KithwiseError('usage', nothingToAnswer({}))
  const tickedPeople = ticked.map(([person]) => person)
  if (verdict === 'same' && setApartAmong(workspace, tickedPeople).length > 0)
    throw new KithwiseError('check', tickedWereSetApart({}))
  const queued = pairs.filter(({ people }) => !people.some((person) => others.has(person))).map(({ keys }) => keys)
  if (others.size === 0) return { verdict, pairs: queued, alsoRejected: [] }

  const [first, ...rest] = ticked.map(([, key]) => key)
  const rejected = [...others].flatMap((person) =>
    [first, ...rest].map((key) => ordered(key, keyOf.get(person) as RecordKey)),
  )
  if (rest.length === 0) return { verdict: 'different', pairs: rejected, alsoRejected: [] }
  // The entry that was left out may be the one through which the others hung together.
  const approved = rest.map((key) => ordered(first, key))
  // The other reviewer may have signed any of the queued pairs.
  const signed = reviewersNeeded(workspace) > 1 ? queued.filter((keys) => !keys.includes(first)) : []
  return { verdict, pairs: [...approved, ...signed], alsoRejected: rejected }
}

/** Those to leave out, so that no two of the rest were set apart by a verdict. The earlier of two stays. */
function setApartAmong(workspace: Workspace, people: readonly number[]): number[] {
  const personOfKey = new Map(people.flatMap((person) => keysOfPerson(workspace, person).map((key) => [key, person])))
  const rejected = new Set(
    verdictsOn(workspace, [...personOfKey.keys()])
      .filter(({ verdict }) => verdict === 'different')
      .map(({ left, right }) => peopleKey([left, right].map((key) => personOfKey.get(key) ?? 0))),
  )
  if (rejected.size === 0) return []
  const staying = new Set<number>()
  for (const person of people)
    if (![...staying].some((other) => rejected.has(peopleKey([person, other])))) staying.add(person)
  return people.filter((person) => !staying.has(person))
}

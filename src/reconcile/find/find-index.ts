import { cluesOfType } from '../../person/clues.ts'
import type { Address, PersonRecord } from '../../person/record.ts'
import { mixText, scramble } from '../../text/hash.ts'
import type { MatchModel } from '../match/model.ts'
import { unpackFacts } from '../workspace/facts.ts'
import { scanRecords } from '../workspace/records.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { NameWords } from './name-words.ts'
import { SHORTEST_PHONE_END, type Wanted } from './read-query.ts'

/* Narrows all records down to the few that are worth the matcher's look. It lives in memory only. */

/** Seeds, so that equal text under two fields gives two tokens. */
const [NAME, BIRTH, CONTACT, DOOR] = [0x1b873593, 0x2c1b3c6d, 0x297a2d39, 0x5bd1e995]
const LOCAL_NUMBER = 7

export const nameWordsOf = ({ given, middle, family, clues }: PersonRecord): string[] =>
  [given, middle, family, ...cluesOfType(clues, 'given'), ...cluesOfType(clues, 'family')]
    .join(' ')
    .split(' ')
    .filter(Boolean)

const streetOf = ({ street }: Address): string => /[a-z]{3,}|\d+/.exec(street)?.[0] ?? street

/** The tokens that would satisfy one detail of a query, each with the share of the detail's weight that it gives. */
type Detail = Map<number, number>

export interface Shortlist {
  /** The likeliest first. */
  keys: RecordKey[]
  /** For each typed word of the name, the words that it may stand for. */
  resembling: Map<string, number>[]
}

/** Only the last, so that a program that opens the workspace for each call builds it once. */
let last: { version: string; index: FindIndex } | undefined

export class FindIndex {
  /** Kept here, since reading its tables of frequencies takes longer than a lookup. */
  readonly model: MatchModel
  readonly #names = new NameWords()
  readonly #keys: RecordKey[] = []
  /** While it is built: every record's tokens in a row. `#ends` says where each record's stop. */
  #tokens = new Int32Array(1024)
  readonly #ends: number[] = []
  #length = 0
  #postings = new Postings(this.#tokens, [])

  private constructor(model: MatchModel) {
    this.model = model
  }

  /** Use it within a transaction. */
  static of(workspace: Workspace): FindIndex {
    const edits = workspace.db.column('SELECT group_concat(action) FROM live_edits')
    const version = [workspace.get('id'), workspace.get('run')?.at, workspace.get('run')?.matcher, edits].join()
    if (last?.version !== version) {
      last = undefined
      const index = new FindIndex(workspace.get('model') as MatchModel)
      scanRecords<[RecordKey, string]>(workspace, 'key, facts', 'person > 0', ([key, facts]) =>
        index.#add(key, unpackFacts(facts, 0)),
      )
      index.#postings = new Postings(index.#tokens, index.#ends)
      index.#tokens = new Int32Array()
      last = { version, index }
    }
    return last.index
  }

  #add(key: RecordKey, record: PersonRecord): void {
    if (record.kind === 'none') return
    const { birthDate, emails, phones, address } = record
    for (const word of nameWordsOf(record)) {
      this.#names.add(word)
      this.#push(NAME, word)
    }
    this.#push(BIRTH, birthDate)
    this.#push(BIRTH, birthDate.slice(0, 4))
    for (const email of emails) this.#push(CONTACT, email)
    for (const phone of phones)
      for (const digits of [LOCAL_NUMBER, SHORTEST_PHONE_END]) this.#push(CONTACT, phone.slice(-digits))
    const street = streetOf(address)
    this.#push(DOOR, street)
    this.#push(DOOR, street && address.number + street)
    this.#push(DOOR, address.postcode)
    this.#keys.push(key)
    this.#ends.push(this.#length)
  }

  #push(seed: number, text: string): void {
    if (text === '') return
    if (this.#length === this.#tokens.length) {
      const larger = new Int32Array(this.#length * 2)
      larger.set(this.#tokens)
      this.#tokens = larger
    }
    this.#tokens[this.#length++] = mixText(seed, text)
  }

  /** The records that satisfy the rarest details, and the most. */
  shortlist(wanted: Wanted, most: number): Shortlist {
    const resembling = wanted.words.map((word) => this.#names.resembling(word))
    const ofNames = resembling.map(
      (words): Detail => new Map([...words].map(([word, share]) => [mixText(NAME, word), share])),
    )
    const details = [...ofNames, ...otherDetails(wanted)]
    const scores = new Float32Array(this.#keys.length)
    const shares = new Float32Array(this.#keys.length)
    for (const detail of details) {
      const holders: number[] = []
      for (const [token, share] of detail) {
        this.#postings.forEach(token, (record) => {
          if (shares[record] === 0) holders.push(record)
          shares[record] = Math.max(shares[record], share)
        })
      }
      const rarity = Math.log2(1 + scores.length / holders.length)
      for (const record of holders) {
        scores[record] += rarity * shares[record]
        shares[record] = 0
      }
    }
    return { keys: highest(scores, most).map((record) => this.#keys[record]), resembling }
  }
}

/** The records that hold each token, sorted into buckets by the token's hash. */
class Postings {
  readonly #starts: Int32Array
  /** A token and then its record. */
  readonly #entries: Int32Array
  readonly #mask: number

  constructor(tokens: Int32Array, ends: readonly number[]) {
    const length = ends.at(-1) ?? 0
    // Few enough buckets that filling them stays within the processor's cache.
    const mask = 2 ** Math.min(14, Math.ceil(Math.log2(length + 1))) - 1
    const starts = new Int32Array(mask + 2)
    for (let at = 0; at < length; at++) starts[(scramble(tokens[at]) & mask) + 1] += 2
    for (let bucket = 0; bucket <= mask; bucket++) starts[bucket + 1] += starts[bucket]
    const next = starts.slice()
    const entries = new Int32Array(2 * length)
    for (let at = 0, record = 0; at < length; at++) {
      while (ends[record] <= at) record++
      const bucket = scramble(tokens[at]) & mask
      entries[next[bucket]++] = tokens[at]
      entries[next[bucket]++] = record
    }
    this.#starts = starts
    this.#entries = entries
    this.#mask = mask
  }

  forEach(token: number, visit: (record: number) => void): void {
    const bucket = scramble(token) & this.#mask
    const entries = this.#entries
    for (let at = this.#starts[bucket], end = this.#starts[bucket + 1]; at < end; at += 2)
      if (entries[at] === token) visit(entries[at + 1])
  }
}

function otherDetails({ record: { emails, phones, address }, birthDates, phoneEnd }: Wanted): Detail[] {
  const detail = (seed: number, ...groups: [texts: readonly string[], share: number][]): Detail =>
    new Map(
      groups.flatMap(([texts, share]) => texts.filter(Boolean).map((text) => [mixText(seed, text), share] as const)),
    )
  const numbers = phoneEnd ? [phoneEnd] : phones
  const street = streetOf(address)
  const slips = birthDates.flatMap((date) =>
    [...date].flatMap((_, at) => [...'0123456789'].map((digit) => date.slice(0, at) + digit + date.slice(at + 1))),
  )
  const swapped = birthDates.map((date) => date.slice(0, 4) + date.slice(6) + date.slice(4, 6))
  return [
    detail(BIRTH, [[...slips, ...swapped], 0.6], [birthDates, 1]),
    detail(BIRTH, [birthDates.map((date) => date.slice(0, 4)), 0.5]),
    detail(CONTACT, [emails, 1]),
    detail(CONTACT, [
      numbers.map((number) => number.slice(number.length < LOCAL_NUMBER ? -SHORTEST_PHONE_END : -LOCAL_NUMBER)),
      1,
    ]),
    detail(DOOR, [[street && address.number + street], 0.6]),
    detail(DOOR, [[street], 0.4]),
    detail(DOOR, [[address.postcode], 0.4]),
  ]
}

/** The positions of the highest scores above 0, highest first. */
function highest(scores: Float32Array, most: number): number[] {
  let best: number[] = []
  let floor = 0
  const trim = (): void => {
    best = best.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, most)
  }
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] <= floor || best.push(at) < 2 * most) continue
    trim()
    floor = scores[best[most - 1]]
  }
  trim()
  return best
}

import { Dictionary } from '../../../text/dictionary.ts'
import { IntList } from '../../match/integers.ts'
import { packFacts } from '../facts.ts'
import {
  fitAsEdit,
  isAnotherPerson,
  isMoreThanAName,
  searchKeys,
  showsAnotherPerson,
  type VersionRow,
} from './resemblance.ts'

export const NEW_ROW = -1

/** The rows of one version of a file, each made when it is asked for. */
export interface Version {
  length: number
  at(position: number): VersionRow
}

/** A key that many rows share cannot single one out. */
const MOST_CANDIDATES = 20

/**
 * For each row of a file as it is now, its position in the file as it was, or NEW_ROW. The surest evidence goes
 * first. Content outranks the id column, because people do renumber their rows, and a verdict that followed the
 * number would land on a stranger.
 */
export function trackRows(before: Version, now: Version): Int32Array {
  const tracker = new Tracker(before, now)
  tracker.pairEqual((row) => `${row.id}\0${row.content}`)
  tracker.pairEqual((row) => row.id && `${row.id}\0${packFacts(row.record)}`)
  tracker.pairEqual((row) => row.content)
  tracker.pairEqual((row) => (isMoreThanAName(row.record) ? packFacts(row.record) : ''))
  // Next, the one edit that fits a row, under its own id or with no id to go by.
  tracker.pairClosest(
    (row) => (row.id ? [`id\0${row.id}`] : []),
    (old, row) => (isAnotherPerson(old.record, row.record) ? 0 : 1 + fitAsEdit(old, row)),
  )
  tracker.pairClosest(searchKeys, (old, row) => (old.id && row.id ? 0 : fitAsEdit(old, row)))
  return tracker.origins
}

/**
 * Likewise for a file that adds to its source. Only the same row, or the same person under the same id, takes an old
 * row's place: anything else may be another gift or another answer.
 */
export function trackAddedRows(
  before: Version,
  now: Version,
  isSameEntry: (old: VersionRow, row: VersionRow) => boolean,
): Int32Array {
  const tracker = new Tracker(before, now)
  tracker.pairEqual((row) => `${row.id}\0${row.content}`)
  tracker.pairClosest(
    (row) => (row.id ? [row.id] : []),
    (old, row) => Number(!showsAnotherPerson(old.record, row.record) && isSameEntry(old, row)),
  )
  return tracker.origins
}

class Tracker {
  readonly origins: Int32Array
  readonly #before: Version
  readonly #now: Version
  #openBefore: Int32Array
  #openNow: Int32Array

  constructor(before: Version, now: Version) {
    this.origins = new Int32Array(now.length).fill(NEW_ROW)
    this.#before = before
    this.#now = now
    this.#openBefore = new Int32Array(before.length).map((_, at) => at)
    this.#openNow = this.origins.map((_, at) => at)
  }

  /** Pairs rows with the same key, in their order. The empty key pairs nothing. */
  pairEqual(keyOf: (row: VersionRow) => string): void {
    if (this.#openNow.length === 0 || this.#openBefore.length === 0) return
    const waiting = this.#index((row) => [keyOf(row)])
    for (const at of this.#openNow) this.origins[at] = waiting.take(keyOf(this.#now.at(at)))
    this.#closePaired()
  }

  /** Pairs two rows where each fits the other better than any other row does. A fit of 0 is none. */
  pairClosest(keysOf: (row: VersionRow) => string[], fit: (old: VersionRow, row: VersionRow) => number): void {
    if (this.#openNow.length === 0 || this.#openBefore.length === 0) return
    const waiting = this.#index(keysOf)
    const [ofOld, ofNew] = [new BestFits(this.#before.length), new BestFits(this.#now.length)]
    for (const at of this.#openNow) {
      const row = this.#now.at(at)
      for (const old of new Set(keysOf(row).flatMap((key) => waiting.candidates(key)))) {
        const score = fit(this.#before.at(old), row)
        ofOld.offer(old, at, score)
        ofNew.offer(at, old, score)
      }
    }
    for (const at of this.#openNow) if (ofOld.others[ofNew.others[at]] === at) this.origins[at] = ofNew.others[at]
    this.#closePaired()
  }

  #index(keysOf: (row: VersionRow) => string[]): RowsByKey {
    const index = new RowsByKey()
    for (const at of this.#openBefore.toReversed()) for (const key of keysOf(this.#before.at(at))) index.add(key, at)
    return index
  }

  #closePaired(): void {
    const taken = new Uint8Array(this.#before.length)
    for (const at of this.#openNow) if (this.origins[at] !== NEW_ROW) taken[this.origins[at]] = 1
    this.#openBefore = this.#openBefore.filter((at) => !taken[at])
    this.#openNow = this.#openNow.filter((at) => this.origins[at] === NEW_ROW)
  }
}

/** A stack of rows for each key but the empty one, linked through typed arrays. Entry 0 is the bottom of all. */
class RowsByKey {
  readonly #keys = new Dictionary()
  /** By a key's code. */
  readonly #tops = new IntList()
  /** By entry. */
  readonly #rows = new IntList()
  readonly #below = new IntList()

  constructor() {
    this.#tops.push(0)
    this.#rows.push(NEW_ROW)
    this.#below.push(0)
  }

  add(key: string, row: number): void {
    if (key === '') return
    const code = this.#keys.codeOf(key)
    if (code === this.#tops.length) this.#tops.push(0)
    this.#below.push(this.#tops.at(code))
    this.#tops.items[code] = this.#rows.length
    this.#rows.push(row)
  }

  /** The row that was added last, or NEW_ROW. */
  take(key: string): number {
    const code = this.#keys.find(key)
    const top = this.#tops.at(code)
    this.#tops.items[code] = this.#below.at(top)
    return this.#rows.at(top)
  }

  /** None if there are too many. */
  candidates(key: string): number[] {
    const rows: number[] = []
    for (let entry = this.#tops.at(this.#keys.find(key)); entry !== 0; entry = this.#below.at(entry))
      if (rows.push(this.#rows.at(entry)) > MOST_CANDIDATES) return []
    return rows
  }
}

class BestFits {
  /** For each row, the one that fits it best. NEW_ROW if none does, or after a tie. */
  readonly others: Int32Array
  readonly #scores: Int32Array

  constructor(count: number) {
    this.others = new Int32Array(count).fill(NEW_ROW)
    this.#scores = new Int32Array(count)
  }

  offer(at: number, other: number, score: number): void {
    if (score < this.#scores[at]) return
    this.others[at] = score > this.#scores[at] ? other : NEW_ROW
    this.#scores[at] = score
  }
}

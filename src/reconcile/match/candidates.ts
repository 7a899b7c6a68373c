import { joinShared } from '../../text/shared-memory.ts'
import { type Blocks, createMateFinder } from './blocks.ts'
import { createPairComparison } from './compare/pair.ts'
import { CELL, type Encoded, fetchRows, ROW_WIDTH } from './encode.ts'
import { IntList } from './integers.ts'
import type { Weigher } from './model.ts'
import { createScreen, sketch } from './screen.ts'

/** The compared pairs that may be more than strangers, with the number of all that were looked at. */
export interface Candidates {
  left: Int32Array
  right: Int32Array
  pattern: Int32Array
  blocked: number
  scored: number
}

/** Odds against strangers, under the priors, below which no fit would make a pair matter. */
const LEAST_ODDS = 2 ** -12

/** Enough that the waits for their memory overlap, and few enough that it stays in the processor's cache. */
const PAIRS_AT_ONCE = 256

/** Compares each record of a range with its later block mates, once each. Ranges know nothing of each other. */
export function createRangeScorer(
  encoded: Encoded,
  blocks: Blocks,
  weigher: Weigher,
  sketches: Int32Array = sketch(encoded),
): (from: number, to: number) => Candidates {
  const compare = createPairComparison(encoded)
  const screen = createScreen(encoded, sketches)
  const finder = createMateFinder(blocks, encoded.count)
  const { cells, lists, terms } = encoded
  const fetched = new Int32Array(1)
  const [waitingLefts, waitingRights] = [new IntList(), new IntList()]
  const [lefts, rights, patterns] = [new IntList(), new IntList(), new IntList()]

  function fetchRecords({ items, length }: IntList): void {
    fetchRows(encoded, items, length)
    weigher.fetchShares(items, length)
    let sum = 0
    for (let at = 0; at < length; at++) {
      const row = items[at] * ROW_WIDTH
      sum ^= lists[cells[row + CELL.emails] || cells[row + CELL.phones]] ^ terms.lettersOf(cells[row + CELL.family])
    }
    fetched[0] = sum
  }

  /** A record's mates stand in rising order, so that the order of the blocks leaves no trace. */
  function keep(left: number, right: number, pattern: number): void {
    let place = rights.length
    lefts.push(left)
    rights.push(right)
    patterns.push(pattern)
    for (; place > 0 && lefts.items[place - 1] === left && rights.items[place - 1] > right; place--) {
      rights.items[place] = rights.items[place - 1]
      patterns.items[place] = patterns.items[place - 1]
    }
    rights.items[place] = right
    patterns.items[place] = pattern
  }

  function compareWaiting(): void {
    screen(waitingLefts, waitingRights)
    fetchRecords(waitingRights)
    for (let at = 0; at < waitingRights.length; at++) {
      const left = waitingLefts.items[at]
      const right = waitingRights.items[at]
      const pattern = compare(left, right)
      weigher.weigh(pattern, left, right)
      if (weigher.same + weigher.housemate >= LEAST_ODDS) keep(left, right, pattern)
    }
    waitingLefts.length = waitingRights.length = 0
  }

  return (from, to) => {
    lefts.length = rights.length = patterns.length = 0
    finder.met = 0
    let scored = 0
    for (let left = from; left < to; left++) {
      const { items, length } = finder.matesOf(left)
      scored += length
      for (let at = 0; at < length; at++) {
        waitingLefts.push(left)
        waitingRights.push(items[at])
      }
      if (waitingRights.length >= PAIRS_AT_ONCE) compareWaiting()
    }
    compareWaiting()
    const [left, right, pattern] = [lefts, rights, patterns].map((list) => list.view().slice())
    return { left, right, pattern, blocked: finder.met, scored }
  }
}

export function joinCandidates(parts: readonly Candidates[]): Candidates {
  const total = (size: (part: Candidates) => number): number => parts.reduce((sum, part) => sum + size(part), 0)
  const column = (name: 'left' | 'right' | 'pattern'): Int32Array =>
    joinShared(
      Int32Array,
      parts.map((part) => part[name]),
    )
  return {
    left: column('left'),
    right: column('right'),
    pattern: column('pattern'),
    blocked: total((part) => part.blocked),
    scored: total((part) => part.scored),
  }
}

// A request does not say which conversation it belongs to. It may name something that the upstream keeps, which is
// proof, or repeat earlier turns, which is only a likeness: two people can both say "Hello". A likeness passes on the
// numbering, and never a value to restore.

import { combine } from '../../../text/hash.ts'
import type { EntityType } from '../../detect/detection.ts'
import type { Replacement } from '../../replace/replacer.ts'
import type { VaultEntry } from '../../replace/vault.ts'
import { MEGABYTE } from '../bodies.ts'
import { Recent } from './recent.ts'

const BUDGET = 64 * MEGABYTE
const LARGE_TURN = 64 * 1024
const MOST_MARKS = 512
const MOST_CANDIDATES = 6

/** A conversation as one request and its reply left it. */
export interface Turn {
  serial: number
  /** The serial of the turn before. */
  follows: number | undefined
  /** The serial of the conversation's first turn. */
  opening: number
  /** What the reply asked at its end. */
  question: string
  /** Of the request's texts, in reading order. */
  digests: readonly number[]
  replacements: readonly (readonly Replacement[])[]
  /** How many of those texts the model has read. */
  delivered: number
  /** Every token given out so far, also for texts that have since been trimmed. */
  tokens: readonly (readonly [string, VaultEntry])[]
  /** The tokens that the reply may restore. */
  restorable: ReadonlyMap<string, VaultEntry>
  /** What replies have held so far. */
  restored: Map<string, EntityType>
  /** Hidden values that a request wrote as JSON numbers. */
  numbers: Set<string>
  /** Digests of what the request named upstream. */
  named: ReadonlySet<number>
  /** Digests by which a later request finds it. */
  marks: Set<number>
}

/** What a request shows of its past, as digests. */
export interface Traces {
  /** Of its texts, up to the end of its messages. */
  digests: readonly number[]
  /** What it names upstream. */
  named: readonly number[]
  /** Those of them that this turn becomes a part of, as with a stored conversation. */
  growing: readonly number[]
  /** The texts and ids of its latest replies, and the texts that led to them. Latest first. */
  echoes: readonly number[]
}

export interface Past {
  /** The turn whose numbering goes on. */
  previous: Turn | undefined
  /** The turns that the request names, whose values its caller has a right to. */
  proven: Turn[]
  /** The upstream holds tokens of which nothing is known here. */
  isLost: boolean
}

export class Conversations {
  readonly #byMark = new Map<number, { turn: Turn; isShared: boolean }>()
  readonly #turns = new Recent<number, Turn>(BUDGET, (turn) => this.#forget(turn))
  #serial = 0

  knows(mark: number): boolean {
    return this.#byMark.has(mark)
  }

  /** What the latest of the replies that bear these marks asked. */
  questionOf(marks: readonly number[]): string {
    const turns = marks.flatMap((mark) => this.#byMark.get(mark)?.turn ?? [])
    return turns.toSorted((a, b) => b.serial - a.serial)[0]?.question ?? ''
  }

  pastOf(traces: Traces): Past {
    const proven = traces.named.flatMap((mark) => {
      const found = this.#byMark.get(mark)
      return (found && !found.isShared && this.#turns.get(found.turn.serial)) || []
    })
    const latest = proven.toSorted((a, b) => b.serial - a.serial).at(0)
    const alike = this.#mostAlike(traces)
    const followsNamed =
      alike !== undefined &&
      alike.serial >= (latest?.serial ?? 0) &&
      traces.named.every((mark) => alike.named.has(mark) || alike.marks.has(mark))
    if (followsNamed) return { previous: alike, proven, isLost: false }
    return { previous: latest ?? alike, proven, isLost: proven.length < traces.named.length }
  }

  add(
    facts: Omit<Turn, 'serial' | 'follows' | 'opening' | 'question' | 'marks' | 'named'>,
    { digests, named, growing }: Traces,
    previous?: Turn,
  ): Turn {
    // Else one long conversation would crowd out all others. The turn before stays, for a retry.
    const outgrown = named.length === 0 && previous?.follows ? this.#turns.get(previous.follows) : undefined
    if (outgrown && bytesOf(outgrown) > LARGE_TURN) this.#forget(outgrown)
    const turn = {
      ...facts,
      serial: ++this.#serial,
      follows: previous?.serial,
      opening: previous?.opening ?? this.#serial,
      question: '',
      named: new Set(named),
      marks: new Set<number>(),
    }
    this.#turns.set(turn.serial, turn, bytesOf(turn))
    for (const mark of [...prefixMarks(digests).slice(-1), ...digests.slice(-1), ...growing]) this.mark(turn, mark)
    return turn
  }

  /** A mark that two conversations bear proves nothing, unless the later request named it. */
  mark(turn: Turn, mark: number): void {
    if (turn.marks.has(mark) || turn.marks.size >= MOST_MARKS || !this.#turns.get(turn.serial)) return
    turn.marks.add(mark)
    const earlier = this.#byMark.get(mark)
    this.#byMark.set(mark, { turn, isShared: earlier !== undefined && (earlier.isShared || !turn.named.has(mark)) })
  }

  #forget(turn: Turn): void {
    this.#turns.take(turn.serial)
    for (const mark of turn.marks) if (this.#byMark.get(mark)?.turn === turn) this.#byMark.delete(mark)
  }

  #mostAlike({ digests, echoes }: Traces): Turn | undefined {
    const turnsAt = (marks: readonly number[]): Turn[] => marks.flatMap((mark) => this.#byMark.get(mark)?.turn ?? [])
    // A request that adds nothing to another is no later turn of it.
    const extended = turnsAt(prefixMarks(digests).slice(0, -1)).slice(-1)
    const candidates = [...new Set([...extended, ...turnsAt(echoes)])].slice(0, MOST_CANDIDATES)
    if (candidates.length < 2) return candidates[0]
    const own = [...new Set([...digests, ...echoes])]
    const scores = candidates.map((turn) => {
      const theirs = new Set(turn.digests)
      return own.filter((digest) => theirs.has(digest) || turn.marks.has(digest)).length
    })
    return candidates[scores.indexOf(Math.max(...scores))]
  }
}

/** One for each start of the list. */
function prefixMarks(digests: readonly number[]): number[] {
  let chain = 0
  return digests.map((digest) => {
    chain = combine(chain, digest % 2 ** 32)
    return digest + (chain >>> 0)
  })
}

/** As if it shared nothing with other turns. */
function bytesOf({ digests, replacements, tokens, restorable }: Turn): number {
  const values = tokens.reduce((sum, [, { value }]) => sum + 200 + 2 * (value?.length ?? 0), 0)
  const replaced = replacements.reduce((sum, { length }) => sum + length, 0)
  return 2500 + 32 * digests.length + 200 * replaced + 200 * restorable.size + values
}

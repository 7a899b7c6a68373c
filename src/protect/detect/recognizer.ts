import type { Trigger } from '../../text/trigger-search.ts'
import type { Detection, EntityType } from './detection.ts'

/** Words that say what a value is. They match in any letter case, with any spacing: `tax id`, `TaxID`, `tax_id`. */
export interface Cues {
  /** May stand a few words before the value. */
  context?: readonly string[]
  /** Ordinary words, which count only directly before the value. */
  labels?: readonly string[]
}

/** A kind of value that is found by searching for its pattern. If it has cues, a match counts only after one. */
export interface Recognizer extends Cues {
  name: string
  type: EntityType
  /**
   * Must take linear time, so bound every repeat that can fail. A group named `value` is the part to hide.
   * For speed a pattern may start at a rare character and look behind it: a group named `head` is then hidden too.
   * One that is put together from pieces is given as a function, so that importing the library makes none.
   */
  pattern: RegExp | (() => RegExp)
  /**
   * Text that holds none of these cannot match, and is not searched. If there are cues, each must contain one, unless
   * `startsAtTrigger` is set.
   */
  trigger?: Trigger | readonly Trigger[]
  /** Every match starts where a trigger does, so the pattern is tried only there. */
  startsAtTrigger?: boolean
  validate?: (value: string) => boolean
  confidence: number
}

/** A kind of number. It is found by the way it is written, or in any writing after a cue, even if mistyped. */
export interface NumberRecognizer extends Cues {
  name: string
  type: EntityType
  /** A writing that is distinctive without a cue. No flags and no groups; boundaries are added. */
  pattern?: RegExp
  /** Of a match of `pattern`. */
  confidence?: number
  /** Rejects look-alikes of `pattern`. */
  validate?: (value: string) => boolean
  /** Gets letters in upper case and digits only, and checks their shape too. */
  checksum?: (compact: string) => boolean
}

/** A rule with code of its own. It is asked only about text that holds one of its triggers, and is told their places. */
export interface TriggeredFinder<Setting = unknown> {
  /** A long list is given as a function, so that importing the library makes none. */
  trigger: Trigger | readonly Trigger[] | (() => readonly Trigger[])
  find(text: string, places: readonly number[], setting: Setting): Detection[]
}

/** Keys and wallet addresses have a run of this length at their start, and words seldom do. */
export const LONG_TOKEN = /[\w.=-]{15}/

/** For a list of phrases that reads well: `phrases('tax id, tin')`. */
export function phrases(list: string): string[] {
  return list.split(/,\s*/)
}

/** Each thing's number, in the ways that people write it: "member no", "member id". */
export function numbersOf(things: string): string[] {
  return phrases(things).flatMap((thing) => ['number', 'id', 'identifier'].map((word) => `${thing} ${word}`))
}

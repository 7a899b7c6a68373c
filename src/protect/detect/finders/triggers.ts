// Most rules have nothing to find in most texts. One pass looks for the triggers of all, and only those that it has
// found are asked, so that a rule costs nothing, not even its pattern's compiling, where it does not apply.
import { type Places, TriggerSearch } from '../../../text/trigger-search.ts'
import type { Detection } from '../detection.ts'
import type { TriggeredFinder } from '../recognizer.ts'

/** Rules that are asked together. */
type Group = readonly Partial<Pick<TriggeredFinder, 'trigger'>>[]

/** A text, with the places of each rule's triggers in it. */
export class Triggers {
  readonly text: string
  readonly #places: Places
  readonly #offsets: ReadonlyMap<Group, number>

  constructor(text: string, places: Places, offsets: ReadonlyMap<Group, number>) {
    this.text = text
    this.#places = places
    this.#offsets = offsets
  }

  /** For each rule of the group. */
  placesOf(group: Group): Places {
    const offset = this.#offsetOf(group)
    return this.#places.slice(offset, offset + group.length)
  }

  #offsetOf(group: Group): number {
    const offset = this.#offsets.get(group)
    if (offset === undefined) throw new Error('The triggers of these rules were not searched for.')
    return offset
  }

  /** Adds to `found` what the triggered ones of these finders find. */
  ask<Setting>(finders: readonly TriggeredFinder<Setting>[], setting: Setting, found: Detection[]): void {
    const offset = this.#offsetOf(finders)
    for (let at = 0; at < finders.length; at++) {
      const places = this.#places[offset + at]
      if (places) for (const detection of finders[at].find(this.text, places, setting)) found.push(detection)
    }
  }
}

export function triggerFinder(groups: readonly Group[]): (text: string) => Triggers {
  const search = new TriggerSearch(
    groups.flat().map(({ trigger = [] }) => (typeof trigger === 'function' ? trigger() : [trigger].flat())),
  )
  const offsets = new Map(groups.map((group, at) => [group, groups.slice(0, at).flat().length]))
  return (text) => new Triggers(text, search.find(text), offsets)
}

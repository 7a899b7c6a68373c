import type { PersonRecord } from '../../person/record.ts'
import { DisjointSets } from './disjoint-sets.ts'

/** A queued pair, by the two people. */
export interface OpenPair {
  people: readonly [number, number]
}

/** More entries that look different cannot be taken in at a glance. */
const MOST_LOOKS = 12

/** Equal for records that a reviewer cannot tell apart. */
export function lookOf({
  given,
  middle,
  family,
  suffix,
  birthDate,
  emails,
  phones,
  address,
  ids,
}: PersonRecord): string {
  const { number, street, unit, building, city, region, postcode } = address
  // Normalized text holds neither separator.
  const lists = `${emails.join('\v')}\t${phones.join('\v')}\t${ids.join('\v')}`
  return [given, middle, family, suffix, birthDate, number, street, unit, building, city, region, postcode, lists].join(
    '\t',
  )
}

/**
 * Pairs that hang together are one question. Gives each question as positions in `pairs`, which come likeliest first.
 * A tangle that is too large is cut at its least likely pairs, and those make further questions. `looksOf` is asked
 * only about the people of such tangles.
 */
export function groupIntoQuestions(
  pairs: readonly OpenPair[],
  looksOf: (people: readonly number[]) => readonly string[],
): number[][] {
  const people = new Numbering<number>()
  const ends = new Int32Array(2 * pairs.length)
  const tangles = DisjointSets.bare(ends.length)
  for (let at = 0; at < pairs.length; at++) {
    ends[2 * at] = people.of(pairs[at].people[0])
    ends[2 * at + 1] = people.of(pairs[at].people[1])
    tangles.unite(ends[2 * at], ends[2 * at + 1])
  }
  const crowded = people.values.filter((_, number) => tangles.size(number) > MOST_LOOKS)
  const looks = new Numbering<string>()
  const lookOfPerson = new Array<readonly number[]>(people.values.length).fill([])
  looksOf(crowded).forEach((look, at) => {
    lookOfPerson[people.of(crowded[at])] = [looks.of(look)]
  })

  const questions: { pairs: number[]; gain: number }[] = []
  for (let open = pairs.map((_, at) => at); open.length > 0; ) {
    // Only the people of this round are numbered, so that many rounds stay cheap.
    const present = new Numbering<number>()
    const lefts = open.map((at) => present.of(ends[2 * at]))
    const rights = open.map((at) => present.of(ends[2 * at + 1]))
    const sets = new DisjointSets(present.values.length, (place) => lookOfPerson[present.values[place]], together)
    for (let nth = 0; nth < open.length; nth++) {
      if (sets.find(lefts[nth]) === sets.find(rights[nth])) continue
      if (fitTogether(sets.value(lefts[nth]), sets.value(rights[nth]))) sets.unite(lefts[nth], rights[nth])
    }
    const asked = new Array<number[] | undefined>(present.values.length)
    open = open.filter((at, nth) => {
      const set = sets.find(lefts[nth])
      if (set !== sets.find(rights[nth])) return true
      if (!asked[set]) {
        asked[set] = []
        questions.push({ pairs: asked[set], gain: sets.size(set) - 1 })
      }
      asked[set].push(at)
      return false
    })
  }
  return questions.sort((a, b) => b.gain - a.gain || a.pairs[0] - b.pairs[0]).map((question) => question.pairs)
}

/** Numbers values from 0, in the order in which they come. */
class Numbering<Value> {
  readonly values: Value[] = []
  readonly #numbers = new Map<Value, number>()

  of(value: Value): number {
    let number = this.#numbers.get(value)
    if (number === undefined) {
      number = this.values.push(value) - 1
      this.#numbers.set(value, number)
    }
    return number
  }
}

function together(left: readonly number[], right: readonly number[]): readonly number[] {
  return right.length === 0 ? left : left.concat(right.filter((look) => !left.includes(look)))
}

function fitTogether(left: readonly number[], right: readonly number[]): boolean {
  let count = left.length + right.length
  for (let at = 0; at < right.length && count > MOST_LOOKS; at++) if (left.includes(right[at])) count--
  return count <= MOST_LOOKS
}

/** How many people fewer there are if the answer to a question is yes. */
export function gainOf(question: readonly OpenPair[]): number {
  const all = new Set<number>()
  for (const { people } of question) all.add(people[0]).add(people[1])
  return all.size - 1
}

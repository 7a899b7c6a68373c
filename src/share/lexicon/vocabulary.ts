import { wordList } from '#word-lists'
import { formalNamesOf, genderOf, isCommonGivenName, isKnownGivenName } from '../../person/names/given-names.ts'
import { spellingKey } from '../../person/spellings.ts'
import { memoize } from '../../text/memoize.ts'
import { Neighbours, SHORTEST_MISTYPED } from './neighbours.ts'
import { isOrdinary } from './ordinary-words.ts'

/** How far a written word is from a name on record. */
export const COST = {
  exact: 0,
  /** "Bob" for Robert is as likely to mean him as someone on record as Bob. */
  nickname: 1,
  /** "Robert" or "Rob" for Bob. */
  otherForm: 2,
  typo: 4,
  mistypedNickname: 5,
  /** A letter from the name, and a rare name itself. */
  rareName: 6,
  /** A letter from the name, but a common name itself: Daniel may be Daniela's brother. */
  otherName: 20,
} as const

/** The names on record that a word may stand for, each with its cost. */
export type Readings = ReadonlyMap<string, number>

const SHORTEST_CLIPPED = 3
/** Records have slips too: a surname this much rarer than its neighbour may be one. */
const RARITY_OF_SLIPS = 5
const FEWEST_TO_JUDGE = 10

/** The distinct given and family names of a lexicon. Add them all before reading a word. */
export class Vocabulary {
  /** With how many people bear each. */
  readonly #given = new Map<string, number>()
  readonly #family = new Map<string, number>()
  /** From a formal name to its nicknames on record. */
  readonly #shortForms = new Map<string, string[]>()
  /** Any name can be clipped to its start, listed as a nickname or not. */
  readonly #byStart = new Map<string, string[]>()
  /** Of the given names on record, and of all nicknames. */
  readonly #nearGiven = new Neighbours()
  readonly #nearFamily = new Neighbours()

  constructor() {
    for (const nickname of wordList('nicknames').match(/^\S+/gm) ?? []) this.#nearGiven.add(nickname)
  }

  has(name: string): boolean {
    return this.#given.has(name) || this.#family.has(name)
  }

  addGiven(name: string): void {
    const bearers = this.#given.get(name) ?? 0
    this.#given.set(name, bearers + 1)
    if (bearers > 0) return
    this.#nearGiven.add(name)
    append(this.#byStart, name.slice(0, SHORTEST_CLIPPED), name)
    for (const formal of formalNamesOf(name)) append(this.#shortForms, formal, name)
  }

  addFamily(name: string): void {
    const bearers = this.#family.get(name) ?? 0
    this.#family.set(name, bearers + 1)
    if (bearers === 0) this.#nearFamily.add(name)
  }

  readonly asGiven = memoize((word): Readings => {
    const readings = new Map<string, number>()
    const offer = (name: string, cost: number): void => {
      if (this.#given.has(name) && !readings.has(name)) readings.set(name, cost)
    }
    const formals = formalNamesOf(word)
    offer(word, COST.exact)
    for (const formal of formals) offer(formal, this.#standsAlone(word, formal) ? COST.otherForm : COST.nickname)
    for (const formal of [word, ...formals])
      for (const short of this.#shortForms.get(formal) ?? []) offer(short, COST.otherForm)
    if (word.length >= SHORTEST_CLIPPED && !isCommonGivenName(word) && !isOrdinary(word)) {
      for (const name of this.#byStart.get(word.slice(0, SHORTEST_CLIPPED)) ?? [])
        if (name.length > word.length + 1 && name.startsWith(word)) offer(name, COST.typo)
    }
    const cost = isCommonGivenName(word) ? COST.otherName : isKnownGivenName(word) ? COST.rareName : COST.typo
    const slips = this.#nearGiven.of(word)
    for (const near of slips.filter((slip) => this.#given.has(slip)))
      offer(near, isRespelling(word, near) || !isKnownGivenName(near) ? COST.typo : cost)
    if (cost < COST.otherName && word.length > SHORTEST_MISTYPED)
      for (const near of slips) for (const formal of formalNamesOf(near)) offer(formal, COST.mistypedNickname)
    return readings
  })

  /** Sophie and Liam are listed under Sophia and William, but are mostly names in their own right. */
  #standsAlone(nickname: string, formal: string): boolean {
    const bearers = this.#given.get(nickname) ?? 0
    const isAsUsual = bearers >= FEWEST_TO_JUDGE && 2 * bearers >= (this.#given.get(formal) ?? 0)
    return isAsUsual || (nickname.length >= formal.length && isCommonGivenName(nickname))
  }

  readonly asFamily = memoize((word): Readings => {
    const bearers = this.#family.get(word) ?? 0
    const readings = new Map<string, number>(bearers > 0 ? [[word, COST.exact]] : [])
    for (const near of this.#nearFamily.of(word)) {
      const nearBearers = near === word ? undefined : this.#family.get(near)
      if (nearBearers) readings.set(near, nearBearers >= bearers * RARITY_OF_SLIPS ? COST.typo : COST.otherName)
    }
    // "The Ruizes". Other plurals are one letter away.
    const singular = /^(.+(?:[sxz]|[cs]h))es$/.exec(word)?.[1]
    if (singular && bearers === 0 && this.#family.has(singular)) readings.set(singular, COST.typo)
    return readings
  })
}

/** Tomas for Thomas, but not Frances for Francis. */
function isRespelling(word: string, name: string): boolean {
  return spellingKey(word) === spellingKey(name) && genderOf(word) === genderOf(name)
}

function append(lists: Map<string, string[]>, key: string, name: string): void {
  const list = lists.get(key)
  if (list) list.push(name)
  else lists.set(key, [name])
}

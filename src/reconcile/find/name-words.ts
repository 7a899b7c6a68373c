import { formalNamesOf } from '../../person/names/given-names.ts'
import { phoneticKey } from '../../person/names/phonetic.ts'
import { editDistance } from '../../text/distance.ts'

/** How much of an exact word's weight a word that only resembles it gets. */
const LIKENESS = { exact: 1, nickname: 0.8, slip: 0.75, start: 0.65, formalSlip: 0.6, twoSlips: 0.5, sound: 0.5 }

/** Shorter formal names are one slip from other names. */
const SHORTEST_MISSPELLED_FORMAL = 6

/** Also without a French ending that is written and not said. */
const soundsOf = (word: string): string[] =>
  [...new Set([word, word.replace(/(?<=[aeo]u)(?:x|l?[dt])$/, '')].map(phoneticKey))].map((key) => `~${key}`)

const lettersOf = (word: string): number => {
  let letters = 0
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) & 31)
  return letters
}

function countBits(bits: number): number {
  let count = 0
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++
  return count
}

/** The distinct words of all names, which are few even among a million records. */
export class NameWords {
  readonly #known = new Set<string>()
  readonly #words: string[] = []
  readonly #letters: number[] = []
  /** By a formal name or a sound, the words that have it. */
  readonly #byKey = new Map<string, string[]>()

  add(word: string): void {
    if (this.#known.has(word)) return
    // A copy, since a slice would keep the whole batch of records that it was cut from.
    const own = [...word].join('')
    this.#known.add(own)
    this.#words.push(own)
    this.#letters.push(lettersOf(own))
    for (const key of [...formalNamesOf(own), ...soundsOf(own)])
      if (!this.#byKey.get(key)?.push(own)) this.#byKey.set(key, [own])
  }

  /** The words that a typed one may stand for, each with its likeness. */
  resembling(typed: string): Map<string, number> {
    const found = new Map<string, number>()
    const offer = (word: string, likeness: number): void => {
      if (likeness > (found.get(word) ?? 0)) found.set(word, likeness)
    }
    offer(typed, LIKENESS.exact)
    for (const formal of [typed, ...formalNamesOf(typed)])
      for (const word of [formal, ...(this.#byKey.get(formal) ?? [])]) offer(word, LIKENESS.nickname)
    if (typed.length > 3)
      for (const word of soundsOf(typed).flatMap((key) => this.#byKey.get(key) ?? [])) offer(word, LIKENESS.sound)
    for (const formal of formalNamesOf(typed).filter(({ length }) => length >= SHORTEST_MISSPELLED_FORMAL))
      for (const word of this.#byKey.get(`~${phoneticKey(formal)}`) ?? [])
        if (editDistance(formal, word, 1) <= 1) offer(word, LIKENESS.formalSlip)

    const slips = typed.length < 3 ? 0 : typed.length < 6 ? 1 : 2
    const letters = lettersOf(typed)
    for (let at = 0; at < this.#words.length; at++) {
      const lacking = letters & ~this.#letters[at]
      if (lacking === 0 && this.#words[at].startsWith(typed)) offer(this.#words[at], LIKENESS.start)
      if (countBits(lacking) > slips || countBits(this.#letters[at] & ~letters) > slips) continue
      const distance = editDistance(typed, this.#words[at], slips)
      if (distance <= slips) offer(this.#words[at], distance === 1 ? LIKENESS.slip : LIKENESS.twoSlips)
    }
    return found
  }
}

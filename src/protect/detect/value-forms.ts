// The forms under which a hidden value is known: itself, its parts, and the other ways in which people write it.

import { HASH_SEED, mix } from '../../text/hash.ts'
import { isPersonsAccount } from './account-names.ts'
import type { Detection, EntityType, NamePart } from './detection.ts'
import { mayBeGivenName } from './finders/person-names.ts'
import { fold } from './fold.ts'
import { isUnspaced, SHORTEST_INSIDE_WORD, SHORTEST_NUMBER } from './mentions.ts'
import { codeOf, kindOf, spellAt } from './spelling.ts'
import { Character } from './tagger/characters.ts'
import { isOrdinaryWord } from './tagger/tag-names.ts'

/** In letters and digits. Longer values are keys and tokens, which their shape gives away. */
export const LONGEST_VALUE = 128
export const OPENING = 4

export const PAIRS = 2048
export const pairOf = (first: number, second: number): number => (43 * first + second) & (PAIRS - 1)
export const nextCheck = (check: number, code: number): number => Math.imul(check + code, 0x9e3779b1) ^ (check >>> 15)

type Role = NamePart['role'] | undefined

export class ValueForm {
  readonly written: string
  readonly type: EntityType
  readonly role: Role
  readonly isPart: boolean
  /** Two hashes of its letters and digits, and how many there are. */
  readonly hash: number
  readonly check: number
  readonly length: number
  /** Hashes of the first two of them, and of the first OPENING. */
  readonly pair: number
  readonly opening: number
  /** A hash of its signs and of where its words start. */
  readonly layout: number
  readonly hasDigit: boolean
  readonly hasLetter: boolean
  /** The ASCII signs in it that `signs` does not mark. */
  readonly newSigns: number[] | undefined

  constructor(written: string, type: EntityType, signs: Uint8Array, role?: Role, isPart = false) {
    let hash = HASH_SEED
    let check = 0
    let length = 0
    let pair = 0
    let opening = 0
    let layout = 0
    let digits = 0
    let isInGap = true
    let newSigns: number[] | undefined
    for (let at = 0, end = written.length; at < end; at++) {
      const spelled = spellAt(written, at)
      const kind = kindOf(spelled)
      const code = codeOf(spelled)
      if (kind < Character.lower) {
        if (code < 0x80 && signs[code] === 0 && length > 0) newSigns = [...(newSigns ?? []), code]
        layout = mix(layout, code)
        isInGap = true
      } else if (kind !== Character.mark) {
        hash = mix(hash, code)
        check = nextCheck(check, code)
        if (length < 2) pair = pairOf(pair, code)
        if (++length <= OPENING) opening = hash
        if (isInGap) layout = mix(layout, 0x10000)
        isInGap = false
        if (kind === Character.digit) digits++
      }
    }
    this.written = written
    this.type = type
    this.role = role
    this.isPart = isPart
    this.hash = hash
    this.check = check
    this.length = length
    this.pair = pair
    this.opening = opening
    this.layout = layout
    this.hasDigit = digits > 0
    this.hasLetter = digits < length
    this.newSigns = newSigns
  }

  /** An initial, a year or a house number alone says nothing, and stands in many innocent places. */
  get isTelling(): boolean {
    const { written, length, type } = this
    if (length >= SHORTEST_NUMBER) return length <= LONGEST_VALUE
    if (/\p{L}/u.test(written)) return length >= (type === 'PERSON' || isUnspaced(written.charCodeAt(0)) ? 2 : 3)
    return /^\d{5}$/.test(written) || (type === 'SECRET' && /^(?!19|20)\d{4}$/.test(written))
  }
}

const NONE: readonly ValueForm[] = []

/** A value as it was found. */
export class FoundValue {
  readonly detection: Detection
  readonly whole: ValueForm
  readonly parts: readonly ValueForm[]
  readonly #signs: Uint8Array
  #variants: readonly ValueForm[] | undefined

  constructor(text: string, detection: Detection, signs: Uint8Array) {
    const { type, start, end, parts } = detection
    const role = parts?.length === 1 ? parts[0].role : undefined
    this.detection = detection
    this.whole = new ValueForm(fold(text.slice(start, end)).text, type, signs, role)
    this.#signs = signs
    this.parts = type === 'PERSON' ? this.#partsOfName(text) : NONE
  }

  /** Worth making only for a value that is new. */
  get variants(): readonly ValueForm[] {
    const { type } = this.whole
    this.#variants ??=
      type === 'PERSON'
        ? this.#otherNames()
        : type === 'PHONE'
          ? this.#shorterPhones()
          : type === 'EMAIL'
            ? this.#logins()
            : NONE
    return this.#variants
  }

  #form(written: string, role?: Role, isPart = false): ValueForm {
    return new ValueForm(written, this.whole.type, this.#signs, role, isPart)
  }

  #partsOfName(text: string): readonly ValueForm[] {
    const { start, end, parts } = this.detection
    if (parts?.length === 1 && parts[0].end - parts[0].start === end - start) return NONE
    if (parts?.length) {
      const all: ValueForm[] = []
      for (const { role, start, end } of parts) {
        const written = fold(text.slice(start, end)).text
        all.push(this.#form(written, role, true))
        // Either word of a double surname may be used alone.
        if (role === 'family' && written.includes(' '))
          for (const word of written.split(' ').filter(mayStandAlone)) all.push(this.#form(word, role, true))
      }
      return all
    }
    const name = this.whole.written
    const words = name.split(/[\s,_]+/).filter(Boolean)
    if (words.length < 2) return NONE
    if (name.includes(',')) words.push(words.shift() as string)
    const ends = [this.#form(words[0], 'given', true), this.#form(words[words.length - 1], 'family', true)]
    return this.detection.detector === 'column' ? ends.filter((part) => isNameInCell(part, words)) : ends
  }

  #otherNames(): readonly ValueForm[] {
    const given = this.parts.find(({ role }) => role === 'given')?.written
    const family = this.parts.find(({ role }) => role === 'family')?.written
    if (!given || !family || given.length < 2) return NONE
    const forms: ValueForm[] = []
    for (const name of [`${given} ${family}`, `${family}, ${given}`])
      if (name !== this.whole.written) forms.push(this.#form(name))
    // As in a login. A short surname would make ordinary words: "cart", "slow".
    if (family.length >= SHORTEST_INSIDE_WORD) forms.push(this.#form(given[0] + family, undefined, true))
    return forms
  }

  /** People leave out the country code and the area code. */
  #shorterPhones(): readonly ValueForm[] {
    const phone = this.whole.written
    const digits = phone.replace(/(?<=\d[\s,]*)(?:[a-z#]).*/i, '').replace(/\D/g, '')
    if (digits.length < 7) return NONE
    const forms = digits.length > 10 ? [digits, digits.slice(-10), digits.slice(-7)] : [digits, digits.slice(-7)]
    if (phone.startsWith('+')) forms.push(`0${digits.slice(-10)}`, `0${digits.slice(-9)}`, digits.slice(-9))
    return forms.map((form) => this.#form(form))
  }

  /** A mailbox that is made of a name is its owner's login elsewhere. */
  #logins(): readonly ValueForm[] {
    const login = /^[a-z]{6,24}\d{0,4}(?=@)/.exec(this.whole.written)?.[0]
    return login && isPersonsAccount(login) ? [new ValueForm(login, 'USERNAME', this.#signs, undefined, true)] : NONE
  }
}

const isEverydayWord = (word: string): boolean =>
  isOrdinaryWord(word.toLowerCase().replace(/[()]/g, '')) && !mayBeGivenName(word)

/** A cell is hidden whole for its column, also "Ana, Work Coach". An everyday word in it is a name only as its one surname. */
function isNameInCell({ written, role }: ValueForm, words: readonly string[]): boolean {
  return !isEverydayWord(written) || (role === 'family' && words.filter(isEverydayWord).length === 1)
}

const mayStandAlone = (word: string): boolean => /^\p{Lu}\p{Ll}{3}/u.test(word)

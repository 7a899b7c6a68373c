import { foldWords } from '../../text/fold.ts'
import type { EntityType, NamePart } from '../detect/detection.ts'
import { checkRoom, detached } from './kept-values.ts'
import { normalizeValue } from './normalize.ts'
import { isKeyed, labelOf, type Token, type TokenStyle, tokenAt } from './token.ts'
import type { Vault } from './vault.ts'
import { guessWords } from './words.ts'

export interface NumberedWord {
  role: NamePart['role']
  text: string
}

interface Person {
  stem: string
  /** The middle name's letters. Two people may differ in nothing else. */
  middle: string
}

/** The token of a value's first spelling, alone if that is the normalized one. */
type First = string | { token: string; spelling: string }

const GENERATION = /\b(?:jr|sr|ii|iii|iv|junior|senior)\b/i

/** Stands for a name that several people bear. */
const SHARED = ''

/**
 * Gives each value a stem such as `PERSON_1`, and each further spelling of it a suffix (`<PERSON_1_V2>`), so that a
 * token always stands for one exact text. A lone name that just one earlier person bears gets `<PERSON_1_GIVEN>`.
 * A person keeps their number when their name is reordered, joined or shortened, and when a part of it came first.
 */
export class Numbering {
  readonly #style: TokenStyle
  readonly #onToken: (token: string, type: EntityType, value: string) => void
  readonly #lastNumbers = new Map<string, number>()
  /** Stems that the input held before we came to them. */
  readonly #reserved = new Set<string>()
  /** By type and normalized value, for all but people. They are most of a large table's values, so they take little room. */
  readonly #firsts = new Map<EntityType, Map<string, First>>()
  /** By type and normalized value, for people and for what an earlier run numbered. */
  readonly #stems = new Map<string, string>()
  /** By normalized word of a name. */
  readonly #nameStems = new Map<string, string>()
  /** By the letters of a full name, in each order in which people write it. */
  readonly #people = new Map<string, Person>()
  /** Lone names in running text that no full name has claimed yet, by normalized word. */
  readonly #loneNames = new Map<string, string>()
  /** By stem and exact text. */
  readonly #tokens = new Map<string, string>()
  /** Only for stems with more than one. */
  readonly #spellingCounts = new Map<string, number>()
  #stemCount = 0
  #hasResumed = false

  constructor(style: TokenStyle, onToken: (token: string, type: EntityType, value: string) => void) {
    this.#style = style
    this.#onToken = onToken
  }

  /** Goes on from where an earlier run stopped. */
  resume(vault: Vault): void {
    this.#hasResumed = vault.entries.size > 0
    for (const [replacement, { type, value }] of vault.entries) {
      const token = tokenAt(replacement, 0)
      if (!token || isKeyed(token)) continue
      const stem = `${token.label}_${token.identifier}`
      if (value === replacement) {
        this.#reserved.add(stem)
        continue
      }
      this.#lastNumbers.set(token.label, Math.max(Number(token.identifier), this.#lastNumbers.get(token.label) ?? 0))
      if (value === null) continue
      const fullStem = token.role ? `${stem}_${token.role}` : stem
      if (token.role) this.#rememberName(value, fullStem)
      else this.#stems.set(identityOf(value, type), stem)
      this.#stemCount = this.#stems.size
      if (type === 'PERSON' && !token.role) this.#rememberPerson(value, guessWords(value), stem)
      if (replacement !== `<${fullStem}>`) this.#countSpelling(fullStem)
      this.#tokens.set(`${fullStem}\0${value}`, replacement)
    }
  }

  tokenFor(value: string, type: EntityType): string {
    const normalized = normalizeValue(value, type)
    const firsts = this.#firsts.get(type) ?? new Map<string, First>()
    const first = firsts.get(normalized)
    if (first !== undefined) {
      const { token, spelling } = typeof first === 'string' ? { token: first, spelling: normalized } : first
      return spelling === value ? token : this.#spelling(token.slice(1, -1), type, value)
    }
    const resumed = this.#hasResumed && this.#stems.get(identityOf(value, type))
    if (resumed) return this.#spelling(resumed, type, value)

    // Joining gives one flat string, which takes a third of the room.
    const token = ['<', this.#nextStem(labelOf(type, this.#style)), '>'].join('')
    firsts.set(detached(normalized), value === normalized ? token : { token, spelling: detached(value) })
    if (firsts.size === 1) this.#firsts.set(type, firsts)
    this.#onToken(token, type, value)
    return token
  }

  /** `wordsOf` gives the parts of the name, and is asked only for a new one. */
  tokenForPerson(name: string, wordsOf: () => NumberedWord[], mayBeMention: boolean): string {
    const identity = identityOf(name, 'PERSON')
    const word = identity.slice('PERSON\0'.length)
    const known = (mayBeMention && this.#nameStems.get(word)) || this.#stems.get(identity)
    if (known) return this.#spelling(known, 'PERSON', name)

    const words = wordsOf()
    const respelled = this.#samePerson(name, words) ?? (mayBeMention ? this.#withInitial(name) : undefined)
    const earlier = respelled ?? this.#claimLoneName(words)
    if (earlier) this.#stems.set(detached(identity), earlier)
    const stem = earlier ?? this.#newStem(identity, 'PERSON')
    const token = earlier ? this.#spelling(stem, 'PERSON', name) : this.#first(stem, 'PERSON', name)
    if (respelled) return token
    if (mayBeMention && !/[\s,]/.test(word)) this.#loneNames.set(detached(word), stem)
    this.#rememberPerson(name, words, stem)
    for (const { role, text } of words) {
      const partStem = `${stem}_${role.toUpperCase()}`
      this.#rememberName(text, partStem)
      this.#first(partStem, 'PERSON', text)
    }
    return token
  }

  #samePerson(name: string, words: readonly NumberedWord[]): string | undefined {
    const asWritten = this.#people.get(lettersOf(name))
    if (asWritten) return asWritten.stem
    const [given, middle, family] = partsOf(name, words)
    const person = given && family && !GENERATION.test(name) ? this.#people.get(given + family) : undefined
    if (!person || !(person.middle.startsWith(middle) || middle.startsWith(person.middle))) return undefined
    if (middle.length > person.middle.length) person.middle = detached(middle)
    return person.stem
  }

  /** "A. Ruiz" and "Ruiz, A." are the one Ruiz so far, if her given name starts so. */
  #withInitial(name: string): string | undefined {
    const match = /^(\p{L})\.? ?(\p{L}[^\s,.]+)$|^([^\s,.]{2,}),? (\p{L})\.?$/u.exec(name)
    const stem =
      match && this.#people.get(`${lettersOf(match[1] ?? match[4])}.${lettersOf(match[2] ?? match[3])}`)?.stem
    return stem && /[ .]/.test(name) ? stem : undefined
  }

  #claimLoneName(words: readonly NumberedWord[]): string | undefined {
    const claimed = words.map(({ text }) => normalizeValue(text, 'PERSON')).find((word) => this.#loneNames.has(word))
    if (claimed === undefined) return undefined
    const stem = this.#loneNames.get(claimed)
    this.#loneNames.delete(claimed)
    return stem
  }

  #rememberPerson(name: string, words: readonly NumberedWord[], stem: string): void {
    const [given, middle, family] = partsOf(name, words)
    if (!given || !family || GENERATION.test(name) || this.#people.has(given + family)) return
    const person = { stem, middle: detached(middle) }
    this.#people.set(detached(given + family), person).set(detached(family + given), person)
    const short = detached(`${given[0]}.${family}`)
    this.#people.set(short, this.#people.has(short) ? { stem: SHARED, middle: '' } : person)
  }

  #newStem(identity: string, type: EntityType): string {
    const stem = this.#nextStem(labelOf(type, this.#style))
    this.#stems.set(detached(identity), stem)
    return stem
  }

  #first(stem: string, type: EntityType, value: string): string {
    return this.#issue(`<${stem}>`, stem, type, value)
  }

  /** Keeps the number of a token in the input from being given out. False if it is too late for that. */
  reserve({ label, identifier }: Token): boolean {
    const stem = `${label}_${identifier}`
    const passed = !identifier.startsWith('0') && Number(identifier) <= (this.#lastNumbers.get(label) ?? 0)
    if (passed) return this.#reserved.has(stem)
    this.#reserved.add(detached(stem))
    return true
  }

  #nextStem(label: string): string {
    checkRoom({ size: this.#stemCount++ })
    let number = (this.#lastNumbers.get(label) ?? 0) + 1
    while (this.#reserved.has(`${label}_${number}`)) number++
    this.#lastNumbers.set(label, number)
    return `${label}_${number}`
  }

  #spelling(stem: string, type: EntityType, value: string): string {
    const known = this.#tokens.get(`${stem}\0${value}`)
    return known ?? this.#issue(`<${stem}_V${this.#countSpelling(stem)}>`, stem, type, value)
  }

  #countSpelling(stem: string): number {
    const count = (this.#spellingCounts.get(stem) ?? 1) + 1
    this.#spellingCounts.set(stem, count)
    return count
  }

  #issue(token: string, stem: string, type: EntityType, value: string): string {
    this.#tokens.set(detached(`${stem}\0${value}`), token)
    this.#onToken(token, type, value)
    return token
  }

  #rememberName(word: string, stem: string): void {
    const name = detached(normalizeValue(word, 'PERSON'))
    this.#nameStems.set(name, (this.#nameStems.get(name) ?? stem) === stem ? stem : SHARED)
  }
}

function identityOf(value: string, type: EntityType): string {
  return `${type}\0${normalizeValue(value, type)}`
}

const lettersOf = (name: string): string => foldWords(name).replaceAll(' ', '')

/** The letters of the given name, of whatever stands between, and of the family name. */
function partsOf(name: string, words: readonly NumberedWord[]): [string, string, string] {
  const [given, family] = ['given', 'family'].map((role) => words.find((word) => word.role === role)?.text ?? '')
  if (!given || !family) return ['', '', '']
  return [lettersOf(given), lettersOf(name.replace(given, '').replace(family, '')), lettersOf(family)]
}

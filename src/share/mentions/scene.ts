import { genderOf } from '../../person/names/given-names.ts'
import { sexOfTitle } from '../../person/names/name-words.ts'
import type { Detection } from '../../protect/detect/detection.ts'
import { editDistance } from '../../text/distance.ts'
import { Expected } from '../lexicon/expected.ts'
import type { NameFind } from '../lexicon/find-names.ts'
import type { NameCandidates } from '../lexicon/full-names.ts'
import { LARGEST_HOUSEHOLD, NOBODY, type PeopleLexicon } from '../lexicon/lexicon.ts'
import { COST, type Readings } from '../lexicon/vocabulary.ts'

/** A long log names many people, and a lone name can only refer back so far. */
const MOST_REMEMBERED = 40
/** What is added to the cost of a name's wording, by how far its bearer is from the text. */
const DISTANCE = { here: 0, household: 3, anywhere: 9, /** For "his son", who is not he. */ ownRelative: 6 } as const
/** A reading must beat every other by this much. */
const MARGIN = 2
/** With no other sign of the person, a name may be a nickname and have one slip. */
const MOST_COSTLY = DISTANCE.anywhere + COST.mistypedNickname

/** No family gives one name to two children born this close together. */
const SLIP_IN_YEARS = 2

/** Something personal in a text. A name or an id may have a person. */
export interface Mention extends Detection {
  person: number
}

/** Who is in one row or one document so far, and so whom a name in it means. */
export class Scene {
  readonly expected = new Expected()
  /** Whom the row or the file's name is about. */
  readonly subject: number
  /** Everyone whom a mention may have meant, in order of first mention, with how often. */
  readonly mentioned = new Map<number, number>()
  /** Those to whom an email, phone or address in the text belongs alone. */
  readonly implied = new Set<number>()
  readonly #lexicon: PeopleLexicon
  #present: number[] = []
  #first = NOBODY
  /** The housemates of those present, and the holders of an address or a phone in the text. */
  readonly #household = new Set<number>()
  /** People whose phone, address, id or birth date is in the text, with how many of those. */
  #evidence = new Map<number, number>()
  #knowsAll = false
  /** Namesakes between whom a mention could not choose, with no evidence for them so far. */
  readonly #undecided = new Set<number>()
  /** The words of full names that fit nobody, or several people. */
  readonly #unsettled = new Set<string>()

  constructor(lexicon: PeopleLexicon, subject = NOBODY) {
    this.#lexicon = lexicon
    this.subject = subject
    if (subject !== NOBODY) this.#enter(subject)
  }

  /** A fresh scene that knows from the start what this one learnt on the way, if that could settle a name. */
  forSecondPass(): Scene | undefined {
    if (![...this.#undecided].some((person) => this.#evidence.has(person))) return undefined
    const scene = new Scene(this.#lexicon, this.subject)
    scene.#evidence = this.#evidence
    scene.#knowsAll = true
    return scene
  }

  noteHolders(holders: readonly number[]): void {
    this.noteEvidence(holders)
    if (holders.length === 1 && holders[0] !== NOBODY) this.implied.add(holders[0])
    if (holders.length <= LARGEST_HOUSEHOLD) for (const person of holders) this.#household.add(person)
  }

  /** Enough to tell namesakes apart, though too little to bring anyone in. */
  noteEvidence(holders: readonly number[]): void {
    if (this.#knowsAll) return
    for (const person of new Set(holders)) this.#evidence.set(person, (this.#evidence.get(person) ?? 0) + 1)
  }

  /** Someone outside the workspace, who may share a name with someone in it. */
  noteStranger(words: readonly string[]): void {
    for (const word of words) this.#unsettled.add(word)
  }

  /** Settles a mention that can mean only these people, and gives the person if there is just one. */
  settle(people: readonly number[]): number {
    for (const person of people) this.mentioned.set(person, (this.mentioned.get(person) ?? 0) + 1)
    if (people.length > 1) for (const person of people) if (!this.#evidence.has(person)) this.#undecided.add(person)
    if (people.length !== 1) return NOBODY
    this.#enter(people[0])
    return people[0]
  }

  #enter(person: number): void {
    if (this.#present[0] === person) return
    this.#present = [person, ...this.#present.filter((other) => other !== person)].slice(0, MOST_REMEMBERED)
    this.#first ||= person
    for (const housemate of this.#lexicon.housemates(person)) this.#household.add(housemate)
    this.expected.add(this.#lexicon, person)
  }

  resolve(find: NameFind): number {
    const words = find.words.map(({ text }) => text)
    if (words.length === 1 && !find.candidates) return this.settle(this.#bearersOfLoneName(find))
    const person = this.settle(this.#likeliest(find, find.candidates ?? this.#bearersOfSurname(find)))
    if (person === NOBODY) this.noteStranger(words)
    return person
  }

  /** Those present whose surname has all these words, as in "Mrs Okonkwo-Bell". */
  #bearersOfSurname({ words, tie }: NameFind): NameCandidates {
    if (tie) return new Map()
    const surname = words.map(({ text }) => text).join('')
    const bears = (person: number): boolean => this.#lexicon.profile(person)?.family.includes(surname) ?? false
    return new Map([this.subject, ...this.#present].filter(bears).map((person) => [person, COST.exact]))
  }

  hasBearerOf(find: NameFind): boolean {
    return find.candidates !== undefined || this.#nearBearers(find).size > 0
  }

  /** Those of everyone present and of their households, as MMDD. */
  birthdays(): string[] {
    return [this.subject, ...this.#present, ...this.#household].flatMap(
      (person) => this.#lexicon.profile(person)?.birthdays ?? [],
    )
  }

  /** Those present whose initials these letters are, in lower case. */
  withInitials(letters: string): number[] {
    return [...new Set([this.subject, ...this.#present])].filter((person) => {
      const { given = [], family = [] } = this.#lexicon.profile(person) ?? {}
      const begins = (letter: string, names: readonly string[]): boolean => names.some((name) => name[0] === letter)
      const [last, ...others] = [...letters].reverse()
      return (
        begins(last, family) &&
        others.every((letter, at) => begins(letter, at < others.length - 1 ? [...given, ...family] : given))
      )
    })
  }

  #likeliest(find: NameFind, candidates: NameCandidates): number[] {
    const costs = [...candidates]
      .filter(([person]) => this.#fits(person, find))
      .map(([person, wording]) => ({ person, wording, cost: wording + this.#distance(person, find) }))
      .filter(({ cost }) => cost <= MOST_COSTLY)
    const least = Math.min(...costs.map(({ cost }) => cost))
    // In a home with a Harry and a Henry, nobody calls Henry Harry.
    const isExact =
      least < DISTANCE.anywhere && costs.some(({ cost, wording }) => cost === least && wording === COST.exact)
    const people = costs.filter(({ cost }) => cost < least + (isExact ? 1 : MARGIN)).map(({ person }) => person)
    const isOne = people.every((left, at) => people.slice(at + 1).every((right) => this.#seemToBeOne(left, right)))
    if (people.length > 1 && isOne) return [Math.min(...people)]
    return find.suffix ? preferring(people, (person) => this.#lexicon.profile(person)?.suffix === find.suffix) : people
  }

  /** One name at one home, and nothing that makes two generations of them: a pair that waits for review. */
  #seemToBeOne(left: number, right: number): boolean {
    const [a, b] = [left, right].map((person) => this.#lexicon.profile(person))
    if (!a || !b || a.suffix !== b.suffix) return false
    if (a.birthYear && b.birthYear && Math.abs(a.birthYear - b.birthYear) > SLIP_IN_YEARS) return false
    const share = (part: 'given' | 'family'): boolean => b[part].includes(a[part][0]) && a[part].includes(b[part][0])
    // Twins' given names may be a letter apart. Surnames in one home are not.
    const isSameSurname = share('family') || editDistance(a.family[0] ?? '', b.family[0] ?? '', 1) <= 1
    return share('given') && isSameSurname && this.#lexicon.housemates(left).includes(right)
  }

  #distance(person: number, { tie }: NameFind): number {
    if (this.#isHere(person)) return tie && person === this.#first ? DISTANCE.ownRelative : DISTANCE.here
    const signs = (this.#evidence.get(person) ?? 0) + (this.#household.has(person) && this.#first ? 1 : 0)
    return signs === 0
      ? DISTANCE.anywhere
      : signs === 1 || this.#first
        ? DISTANCE.household
        : DISTANCE.household - MARGIN
  }

  #isHere(person: number): boolean {
    return person === this.subject || this.#present.includes(person)
  }

  #bearersOfLoneName(find: NameFind): number[] {
    const [{ text }] = find.words
    if (this.#unsettled.has(text) || find.tie === 'acquaintance') return []
    const { asGiven, asFamily } = this.#lexicon.vocabulary
    const [given, family] = [asGiven(text), asFamily(text)]
    const candidates = this.#nearBearers(find)
    if (candidates.size > 0) return this.#likeliest(find, candidates)
    if (find.tie) return this.#relativesNamed(given)
    // It may as well be the caseworker, or the town.
    if (this.#lexicon.terms.has(text)) return []
    const anywhere = new Set([...this.#holders('given', given), ...this.#holders('family', family)])
    const [only] = anywhere
    return anywhere.size === 1 && this.#fits(only, find) ? [only] : []
  }

  #nearBearers(find: NameFind): NameCandidates {
    const [{ text }] = find.words
    const { asGiven, asFamily } = this.#lexicon.vocabulary
    const [given, family] = [asGiven(text), asFamily(text)]
    const candidates: NameCandidates = new Map()
    for (const person of [this.subject, ...this.#present, ...this.#household]) {
      const profile = this.#lexicon.profile(person)
      if (!profile || (find.tie && person === this.#first)) continue
      // "Mrs Ruiz" may be a wife who is not on record as well as a daughter who is.
      const surnames = this.#isHere(person) && !find.tie ? profile.family : []
      const costs = [...profile.given.map((name) => given.get(name)), ...surnames.map((name) => family.get(name))]
      const cost = Math.min(...costs.filter((one) => one !== undefined))
      if (cost < COST.otherName) candidates.set(person, cost)
    }
    return candidates
  }

  /** Other people of this given name who share a surname with the text's own person. */
  #relativesNamed(given: Readings): number[] {
    const surnames = this.#lexicon.profile(this.#first)?.family ?? []
    const names = [...given].filter(([, cost]) => cost < COST.typo).map(([name]) => name)
    const fullNames = names.flatMap((name) => surnames.map((surname) => `${name} ${surname}`))
    const people = new Set(fullNames.flatMap((name) => this.#lexicon.holders('name', name)))
    return [...people].filter((person) => person !== this.#first)
  }

  /** Enough of them to tell one from several. */
  #holders(entry: 'given' | 'family', readings: Readings): number[] {
    return [...readings].flatMap(([name, cost]) => (cost < COST.typo ? this.#lexicon.holders(entry, name, 2) : []))
  }

  #fits(person: number, { title, suffix }: NameFind): boolean {
    const profile = this.#lexicon.profile(person)
    if (!profile || (suffix && profile.suffix && suffix !== profile.suffix)) return false
    const titled = sexOfTitle(title)
    const sex = titled && (profile.sex || profile.given.map(genderOf).find(Boolean))
    return !sex || sex === 'x' || sex === titled
  }
}

function preferring(people: number[], test: (person: number) => boolean): number[] {
  return people.some(test) ? people.filter(test) : people
}

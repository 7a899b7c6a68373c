import { cluesOfType } from '../../person/clues.ts'
import { isNameParticle } from '../../person/names/name-words.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { PersonRecord } from '../../person/record.ts'
import type { Detection } from '../../protect/detect/detection.ts'
import type { ResolvedPolicy } from '../../protect/detect/policy.ts'
import { allowListFilter, denyListFinder } from '../../protect/detect/word-lists.ts'
import type { Span } from '../../text/edits.ts'
import { foldText, foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { Postings } from './postings.ts'
import { nameOfStreet } from './street-names.ts'
import { SearchTerms, type TermType } from './terms.ts'
import { Vocabulary } from './vocabulary.ts'

/** Stands where a value belongs to no single person. */
export const NOBODY = 0

/** Past this many namesakes or housemates, a value points to nobody anyway. */
const MOST_HOLDERS = 200
/** More people than this at one phone or address are no family. */
export const LARGEST_HOUSEHOLD = 12

/** People leave out the area code. Outside North America, what is left may be a digit shorter. */
export const PHONE_ENDING = 7

/** What tells a person from their namesakes. */
export interface KnownPerson {
  /** Middle names count as given names. */
  given: readonly string[]
  family: readonly string[]
  suffix: string
  sex: PersonRecord['sex']
  /** 0 if unknown. */
  birthYear: number
  /** Each as MMDD. */
  birthdays: readonly string[]
  /** The range of their entries that housemates would share. */
  firstHome: number
  endOfHomes: number
}

/** A preferred or a former name, as it is written. */
export type Aliases = Record<'given' | 'family', readonly string[]>

/** `name` is "given family", where either may be an initial. `house` is a house number and the bare name of its street. */
const ENTRIES = [
  'name',
  'given',
  'family',
  'email',
  'phone',
  'phone-ending',
  'address',
  'house',
  'postcode',
  'id',
  'birth',
  'home',
] as const
export type LexiconEntry = (typeof ENTRIES)[number]

/** Everything that identifies the people of a workspace, withheld ones too. Add everyone before asking. */
export class PeopleLexicon {
  readonly vocabulary = new Vocabulary()
  readonly terms = new SearchTerms()
  readonly streetNames = new Set<string>()
  readonly #postings = new Postings()
  readonly #profiles: KnownPerson[] = []
  readonly #wordsOf = memoize(nameWords)
  readonly #streets = new Set<string>()
  readonly #nameOfStreet = memoize(nameOfStreet)
  readonly #onlyBirthday = memoize((day) => [day])
  readonly #withoutAllowed?: ReturnType<typeof allowListFilter>
  readonly deniedIn: (text: string) => Detection[]

  /** The user's own lists say what stays in spite of the records, and what goes though no record has it. */
  constructor({ allow = [], deny = [] }: Partial<Pick<ResolvedPolicy, 'allow' | 'deny'>> = {}) {
    const findDenied = denyListFinder(deny)
    this.deniedIn = (text) => (deny.length > 0 ? findDenied(text, undefined) : [])
    if (allow.length > 0) this.#withoutAllowed = allowListFilter(allow)
  }

  withoutAllowed<Find extends Span>(text: string, finds: Find[]): Find[] {
    if (!this.#withoutAllowed) return finds
    const asDetections = finds.map(({ start, end }) => ({ type: '', start, end, confidence: 1, detector: 'lexicon' }))
    const kept = new Set(this.#withoutAllowed(text, asDetections))
    return finds.filter((_, at) => kept.has(asDetections[at]))
  }

  addPerson(person: number, records: readonly PersonRecord[], aliases: Aliases = { given: [], family: [] }): void {
    const further = (type: 'given' | 'family'): string[] => records.flatMap(({ clues }) => cluesOfType(clues, type))
    const given = this.#namesOf(records, 'given', [...aliases.given, ...further('given')])
    const middle = this.#namesOf(records, 'middle', [])
    const family = this.#namesOf(records, 'family', [...aliases.family, ...further('family')])
    const firstHome = this.#postings.end
    this.#addHomes(person, records, family)
    const birthdays = [...new Set(records.map(({ birthDate }) => birthDate.slice(4)))].filter((day) =>
      /^\d{4}$/.test(day),
    )
    this.#profiles[person] = {
      birthdays: birthdays.length === 1 ? this.#onlyBirthday(birthdays[0]) : birthdays,
      firstHome,
      endOfHomes: this.#postings.end,
      birthYear: records.map(({ birthDate }) => Number(birthDate.slice(0, 4))).find(Boolean) ?? 0,
      given: middle.length > 0 ? union([given, middle]) : given,
      family,
      suffix: records.find(({ suffix }) => suffix)?.suffix ?? '',
      sex: records.find(({ sex }) => sex)?.sex ?? '',
    }
    for (const name of this.#profiles[person].given.filter((word) => word.length > 1)) {
      this.vocabulary.addGiven(name)
      this.#add('given', name, person)
    }
    for (const last of family.filter((word) => word.length > 1)) {
      this.vocabulary.addFamily(last)
      this.#add('family', last, person)
      for (const first of given) {
        this.#add('name', first, person, last)
        this.#add('name', first[0], person, last)
        this.#add('name', first, person, last[0])
      }
    }
    for (const record of records) this.addValues(person, record)
  }

  /** A key from the user's own system, such as a client number. */
  addId(id: string, person: number): void {
    this.#add('id', plainId(id), person)
  }

  /** Call it once everyone is added: the name of someone on record is no term. */
  addTerm(type: TermType, value: string): void {
    if (type === 'USERNAME' && /\d/.test(value)) {
      if (/\D|\d{5}/.test(value) && !this.knowsId(value)) this.addId(value, NOBODY)
      return
    }
    const words = foldWords(value).split(' ')
    const orders = [`${words[0]} ${words.at(-1)}`, `${words[1]} ${words[0]}`]
    if (type !== 'PERSON' || orders.every((name) => this.holders('name', name, 1).length === 0))
      this.terms.add(type, value)
  }

  knowsId(id: string): boolean {
    return this.holders('id', plainId(id), 1).length > 0
  }

  holders(entry: LexiconEntry, value: string, limit = MOST_HOLDERS): number[] {
    return this.#postings.get(limit, ENTRIES.indexOf(entry), value)
  }

  profile(person: number): KnownPerson | undefined {
    return this.#profiles[person]
  }

  housemates(person: number): number[] {
    const { firstHome = 0, endOfHomes = 0 } = this.#profiles[person] ?? {}
    const found: number[] = []
    for (let home = firstHome; home < endOfHomes; home++) {
      const sharers = this.#postings.getLike(home, LARGEST_HOUSEHOLD + 1)
      if (sharers.length <= LARGEST_HOUSEHOLD) found.push(...sharers.filter((other) => other !== person))
    }
    return found
  }

  addValues(person: number, { emails, phones, ids, address, birthDate }: PersonRecord): void {
    for (const email of emails) {
      this.#add('email', email, person)
      // People use "mj88" as a login too.
      const login = /^[a-z][a-z._]+\d+(?=@)/.exec(email)?.[0]
      if (login) this.addId(login, NOBODY)
    }
    if (address.street.includes(' ')) this.#addStreet(address.street)
    for (const phone of phones) {
      this.#add('phone', phone, person)
      this.#add('phone-ending', phone.slice(-PHONE_ENDING), person)
      if (!/^[2-9]\d\d[2-9]\d{6}$/.test(phone)) this.#add('phone-ending', phone.slice(1 - PHONE_ENDING), person)
    }
    for (const id of ids) this.addId(id.slice(id.indexOf(':') + 1), person)
    if (address.number && address.street) this.#add('address', address.number, person, address.street)
    const streetName = address.street && this.#nameOfStreet(address.street)
    if (streetName.length > 2 && streetName !== 'the' && !/\bbox$/.test(address.street)) {
      this.streetNames.add(streetName)
      this.#add('house', address.number.replace(/\D.*/, ''), person, streetName)
    }
    this.#add('postcode', address.postcode, NOBODY)
    if (!birthDate.includes('?')) this.#add('birth', birthDate, person)
  }

  #namesOf(
    records: readonly PersonRecord[],
    part: keyof Aliases | 'middle',
    aliases: readonly string[],
  ): readonly string[] {
    if (records.length === 1 && aliases.length === 0) return this.#wordsOf(records[0][part])
    return union([...records.map((record) => record[part]), ...folded(aliases)].map(this.#wordsOf))
  }

  /** Every town has a 12 High Street, so an address is a home only with a postcode or a surname. */
  #addHomes(person: number, records: readonly PersonRecord[], family: readonly string[]): void {
    for (const { phones } of records) for (const phone of phones) this.#add('home', phone, person)
    for (const { address } of records) {
      if (!address.number || !address.street) continue
      const line = `${address.number} ${address.street}`
      for (const other of records) if (other.address.postcode) this.#add('home', line, person, other.address.postcode)
      for (const surname of family) this.#add('home', line, person, surname)
    }
  }

  #addStreet(street: string): void {
    if (this.#streets.has(street)) return
    if (!/\d|^the /.test(street)) this.terms.add('LOCATION', street)
    this.#streets.add(street)
  }

  #add(entry: LexiconEntry, value: string, person: number, more = ''): void {
    if (value !== '') this.#postings.add(person, ENTRIES.indexOf(entry), value, more)
  }
}

const folded = (names: readonly string[]): string[] =>
  names.filter((name) => !isPlaceholder(name) && !/^(y|n|yes|no|same)$/i.test(name)).map(foldWords)

/** Without separators and leading zeros, which every program writes in its own way. */
export function plainId(id: string): string {
  return foldText(id)
    .replace(/^(\d+)\.0$/, '$1')
    .replace(/[^a-z0-9]/g, '')
    .replace(/^0+(?=.)/, '')
}

/** Each word of a name, and the words run together, as in "DeLaCruz" or "Maryann". */
function nameWords(name: string): readonly string[] {
  const words = name.split(' ').filter((word) => word !== '' && word !== 'and')
  return words.length < 2 ? words : [...words.filter((word) => !isNameParticle(word)), words.join('')]
}

/** Most people have one spelling, and share its list with everyone of that name. */
function union(lists: readonly (readonly string[])[]): readonly string[] {
  return lists.every((list) => list === lists[0]) ? lists[0] : [...new Set(lists.flat())]
}

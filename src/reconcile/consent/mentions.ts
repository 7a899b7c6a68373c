import { readEmails } from '../../person/email.ts'
import { readPhones } from '../../person/phone.ts'
import type { PersonRecord } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import type { People, Person } from '../workspace/people.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { WithholdingReason } from './decide-consent.ts'
import { contactMark, indexRefusals, type LastingRefusal, nameMark } from './lasting.ts'
import type { RecordVisitor } from './shared-rows.ts'

const PEOPLE_PER_READ = 1024

/** The people who could not be read, and whose cells repeat someone's name, email or phone. */
export class Mentions {
  readonly #workspace: Workspace
  readonly #people: People
  readonly #mentioning = new Map<string, number[]>()
  /** Filled by `visitor`. */
  readonly #mentioned = new Map<number, Set<string>>()

  constructor(workspace: Workspace, people: People) {
    this.#workspace = workspace
    this.#people = people
    this.#eachOf(peopleWithUnreadRecords(workspace), ({ id, members }) => {
      if (!members.every((member) => isUnread(people.recordOf(member)))) return
      for (const mark of new Set(members.flatMap(({ cells }) => mentionsIn(cells))))
        this.#mentioning.get(mark)?.push(id) ?? this.#mentioning.set(mark, [id])
    })
  }

  /** Undefined if everyone could be read. */
  get visitor(): RecordVisitor | undefined {
    if (this.#mentioning.size === 0) return undefined
    return (person, record) => {
      for (const mark of mentionsOf(record)) {
        if (this.#mentioning.get(mark)?.some((id) => id !== person))
          this.#mentioned.set(person, (this.#mentioned.get(person) ?? new Set<string>()).add(mark))
      }
    }
  }

  /** Those who mention a withheld person, by rising id. */
  withheld(
    refusals: readonly LastingRefusal[],
    reasonOf: (person: Person) => WithholdingReason | undefined,
  ): Map<number, WithholdingReason> {
    const found = new Map<number, WithholdingReason>()
    const withhold = (mark: string, reason: WithholdingReason): void => {
      for (const id of this.#mentioning.get(mark) ?? []) if (found.get(id) !== 'revoked') found.set(id, reason)
    }
    this.#eachOf([...this.#mentioned.keys()], (person) => {
      const reason = reasonOf(person)
      if (reason) for (const mark of this.#mentioned.get(person.id) ?? []) withhold(mark, reason)
    })
    // Their marks also hold the names and contacts that they no longer have.
    const byMark = indexRefusals(refusals, ({ kind, marks }) => (kind === 'all' ? marks : []))
    const stands = ({ records, isUnclear }: LastingRefusal): boolean => {
      const holders = [...this.#people.ofRecords(records).values()]
      return holders.length === 0 || holders.some((person) => reasonOf(person) === (isUnclear ? 'absent' : 'revoked'))
    }
    for (const mark of byMark.size > 0 ? this.#mentioning.keys() : [])
      if (byMark.get(this.#workspace.digest(mark))?.some(stands)) withhold(mark, 'revoked')
    return new Map([...found].sort(([a], [b]) => a - b))
  }

  #eachOf(ids: readonly number[], visit: (person: Person) => void): void {
    for (let first = 0; first < ids.length; first += PEOPLE_PER_READ)
      this.#people.withIds(ids.slice(first, first + PEOPLE_PER_READ)).forEach(visit)
  }
}

/** A payment whose payer stands under an unknown header, for instance. */
export function isUnread({ given, family }: PersonRecord): boolean {
  return given === '' || family === ''
}

/** Every name, email and phone that some cells may hold, as marks. A name may span cells, and have a word within. */
export function mentionsIn(cells: readonly string[]): string[] {
  const words = cells.flatMap((cell) => foldWords(cell).split(' ')).filter((word) => /^[a-z]+$/.test(word))
  const names = words.flatMap((word, at) =>
    words.slice(at + 1, at + 3).flatMap((next) => [nameMark(word, next), nameMark(next, word)]),
  )
  const contacts = cells.flatMap((cell) => [
    ...(cell.includes('@') ? cell.split(/[\s,;<>()]+/) : []).flatMap((word) =>
      word.includes('@') ? readEmails(word).value : [],
    ),
    ...(cell.match(/\+?\d[\d ().-]{5,20}\d/g) ?? []).flatMap((digits) => readPhones(digits).value),
  ])
  return [...names, ...contacts.map(contactMark)]
}

/** The marks by which a cell can mention this record's person. */
export function mentionsOf({ given, family, emails, phones }: PersonRecord): string[] {
  const [first] = given.split(' ')
  const surnames = first.length > 1 ? family.split(' ').filter((word) => word.length > 1) : []
  return [...surnames.map((word) => nameMark(first, word)), ...[...emails, ...phones].map(contactMark)]
}

function peopleWithUnreadRecords({ db }: Workspace): number[] {
  // Facts begin with the given, middle and family names, each before a tab.
  const lacksName = `facts GLOB char(9) || '*' OR substr(substr(facts, instr(facts, char(9)) + 1), instr(substr(facts, instr(facts, char(9)) + 1), char(9)) + 1, 1) = char(9)`
  return db.column(`SELECT DISTINCT person FROM records NOT INDEXED WHERE person IS NOT NULL AND (${lacksName})`)
}

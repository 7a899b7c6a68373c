import { ADDRESS_FIELDS } from '../../person/fields.ts'
import { isNameParticle } from '../../person/names/name-words.ts'
import { type Address, NO_ADDRESS, type PartyKind, type PersonRecord } from '../../person/record.ts'
import type { People, Person } from '../workspace/people.ts'

/** What decides with whom a person lives. All of it is normalized. */
export interface Resident {
  id: number
  kind: PartyKind
  /** The current one. */
  address: Address
  /** The words of every surname that they have had. */
  surnames: string[]
  /** For a couple, both partners'. A row such as "The Ruiz Family" has none. */
  givenNames: string[]
  /** Emails and phones. */
  contacts: string[]
  /** Every door that they have given, the current one too. */
  doors: string[]
}

export const buildingOf = ({ number, street }: Address): string => street && `${number} ${street}`

const doorOf = (address: Address): string => address.street && `${buildingOf(address)}\t${address.unit}`

function distinct(values: string[]): string[] {
  return values.length === 1 && values[0] !== '' ? values : [...new Set(values)].filter(Boolean)
}

export function kindOfPerson({ members }: Pick<Person, 'members'>): PartyKind {
  if (members.length === 1) return members[0].kind
  const kinds = ['organization', 'person', 'couple'] as const
  return kinds.find((kind) => members.some((member) => member.kind === kind)) ?? 'none'
}

export function residentOf(people: People, person: Person): Resident {
  const records = person.members.map((member) => people.recordOf(member))
  const kind = kindOfPerson(person)
  const doors = distinct(records.map(({ address }) => doorOf(address)))
  const givenNamesOf = ({ given, family }: PersonRecord): string[] =>
    kind === 'couple' && given === family ? [] : given.split(' and ').map((name) => name.split(' ')[0])
  return {
    id: person.id,
    kind,
    address: currentAddress(people, person, records, doors.length),
    surnames: distinct(records.flatMap(({ family }) => family.split(' '))).filter(
      (word) => word.length > 1 && !isNameParticle(word),
    ),
    givenNames: distinct(records.flatMap(givenNamesOf)),
    contacts: distinct(records.flatMap(({ emails, phones }) => [...emails, ...phones])),
    doors,
  }
}

/** The address of resolved.csv, as the matcher read it. Only someone with several has to be resolved for that. */
function currentAddress(people: People, person: Person, records: readonly PersonRecord[], doors: number): Address {
  if (doors === 0) return NO_ADDRESS
  if (records.length === 1) return records[0].address
  let addresses = records.map(({ address }) => address)
  const postcodes = distinct(addresses.map(({ street, postcode }) => street && postcode))
  if (doors > 1 || postcodes.length > 1) {
    const { fields, targets } = people.plan
    const { cells: kept } = people.resolve(person)
    const agreement = person.members.map(
      ({ source, cells }, at) =>
        Number(addresses[at].street !== '') *
        targets[source].reduce((sum, column, cell) => {
          const field = fields[column]
          const isKept = field && ADDRESS_FIELDS.includes(field) && kept[column] && kept[column] === cells[cell].trim()
          return sum + (isKept ? (field === 'address' ? ADDRESS_FIELDS.length : 1) : 0)
        }, 1),
    )
    const most = agreement.reduce((one, other) => Math.max(one, other))
    addresses = addresses.filter((_, at) => agreement[at] === most)
  }
  const housed = addresses.filter(({ street }) => street !== '')
  return housed.find(({ postcode }) => postcode) ?? housed.find(({ city }) => city) ?? housed[0]
}

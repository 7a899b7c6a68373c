import { DATE_PARTS } from '../../person/chosen-values.ts'
import type { Field } from '../../person/fields.ts'
import { NAME_PARTS } from '../../person/fill-gaps.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { People, Person } from '../workspace/people.ts'
import type { Paging, PersonCard, RecordKey } from '../workspace/views.ts'

const USUAL_PAGE = 50
const LONGEST_PAGE = 1000

const ADDRESS_LINES: readonly (readonly Field[])[] = [
  ['street_number', 'address', 'unit'],
  ['address_2'],
  ['city'],
  ['region', 'postcode'],
  ['city_state_zip'],
]

export function pageLimits({ limit = USUAL_PAGE, offset = 0 }: Paging): [limit: number, offset: number] {
  const whole = (value: number, most: number): number => Math.min(most, Math.max(0, Math.floor(value) || 0))
  return [whole(limit, LONGEST_PAGE), whole(offset, 2 ** 31)]
}

/** Every value is a cell of the person's row of resolved.csv. */
export function cardOf(people: People, person: Person): PersonCard {
  const { cells } = people.resolve(person)
  const valuesOf = (fields: readonly Field[]): string[] =>
    fields.flatMap((field) => [...new Set(cells.filter((cell, at) => cell && people.plan.fields[at] === field))])
  const line = (fields: readonly Field[], separator = ' '): string => valuesOf(fields).join(separator)
  const firstOfEach = (fields: readonly Field[], separator = ' '): string =>
    fields.flatMap((field) => valuesOf([field]).slice(0, 1)).join(separator)
  const [{ kind }] = person.members
  return {
    id: formatPersonId(person.id),
    kind: kind !== 'person' && person.members.every((member) => member.kind === kind) ? kind : undefined,
    name:
      (kind === 'organization' && firstOfEach(['organization'])) ||
      firstOfEach(NAME_PARTS) ||
      firstOfEach(['full_name']) ||
      firstOfEach(['organization']),
    birthDate: firstOfEach(['dob']) || firstOfEach(DATE_PARTS, '-'),
    address: ADDRESS_LINES.map((fields) => line(fields))
      .filter(Boolean)
      .join(', '),
    contact: line(['email', 'phone'], ', '),
    recordCount: person.members.length,
  }
}

/** Loads the people of these records at once. */
export function cardsOfRecords(people: People, keys: readonly RecordKey[]): (key: RecordKey) => PersonCard {
  const found = people.ofRecords(keys)
  return (key) => cardOf(people, found.get(key) as Person)
}

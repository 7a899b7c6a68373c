import { isNamePlaceholder } from '../../person/names/name-cell.ts'
import { foldWords } from '../../text/fold.ts'
import type { Cleared, ConsentGate } from '../consent/gate.ts'
import { type Contact, contactOf } from '../crm/contact.ts'
import { kindOfPerson } from './residents.ts'

/** In the user's spelling. A couple's or an organization's name is not taken apart. */
export interface PersonName {
  first: string
  last: string
  whole: string
}

export interface Addressing {
  addressee: string
  salutation: string
}

const joined = (...parts: string[]): string => parts.filter(Boolean).join(' ')

/** Asides such as "(deceased)" or "(twin)" are for the staff, and not for an envelope. */
const withoutAsides = (text: string): string => text.replace(/\s*(\([^)]*\)|\[[^\]]*\])/g, '').trim()

/** A card processor shouts and a web form whispers. A name with both cases is as its owner wants it. */
function inLetterCase(name: string): string {
  if (name !== name.toUpperCase() && name !== name.toLowerCase()) return name
  return name
    .toLowerCase()
    .replace(/(?<![\p{L}\p{M}])(?!and\b)\p{L}|(?<=\bmc)\p{L}/gu, (letter) => letter.toUpperCase())
}

/** Cut from a whole name, "Jo" of "Jo Ann" or the "J." of "J. Robert" is not what anyone is called. */
const isHalfAName = ({ first, middle }: Contact): boolean =>
  /^\p{L}{1,2}\.?$/u.test(first) && /^\p{L}{2,}$/u.test(middle)

export function writtenNameOf({ people: { plan } }: ConsentGate, person: Cleared, read?: Contact): PersonName {
  if (kindOfPerson(person) === 'person') {
    const contact = read ?? contactOf(plan, person.cells)
    const hasOwnColumn = person.members.some(({ source, cells }) =>
      plan.sources[source].mapping.columns.some(({ field, column }) => field === 'first_name' && cells[column] !== ''),
    )
    const given = !hasOwnColumn && isHalfAName(contact) ? joined(contact.first, contact.middle) : contact.first
    const [first, last] = [given, contact.last].map((part) => inLetterCase(withoutAsides(part)))
    return { first, last, whole: joined(first, last, contact.suffix) }
  }
  const cell = (field: string): string =>
    person.cells.find((text, at) => plan.fields[at] === field && text !== '' && !isNamePlaceholder(text)) ?? ''
  const whole = withoutAsides(
    cell('full_name') || joined(cell('first_name'), cell('last_name')) || cell('organization'),
  )
  return { first: '', last: '', whole }
}

const listed = (names: readonly string[]): string =>
  names.length < 3 ? names.join(' and ') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`

/** "Helen and Walter Brandt" and "Helen and Walter", or "Ana Ruiz and Tom Weller". */
export function addressPeople(names: readonly PersonName[]): Addressing {
  const sharesSurname = names.every(
    ({ first, last, whole }) =>
      first !== '' && foldWords(last) === foldWords(names[0].last) && whole === joined(first, last),
  )
  const firsts = names.map(({ first, whole }) => (first.replace(/\P{L}/gu, '').length > 1 ? first : whole))
  const areDistinct = new Set(firsts).size === firsts.length
  const wholes = listed([...new Set(names.map(({ whole }) => whole))])
  return {
    addressee: sharesSurname && areDistinct ? joined(listed(names.map(({ first }) => first)), names[0].last) : wholes,
    salutation: areDistinct ? listed(firsts) : wholes,
  }
}

/** From a row such as "Tom & Ana Ruiz". With a title or no first names, the salutation is the whole. */
export function addressCouple({ whole }: PersonName, givenNames: readonly string[]): Addressing {
  const addressee = inLetterCase(whole).replace(/^([^,&]+), *([^,]+(?:&| and )[^,]+)$/i, '$2 $1')
  const firsts = addressee.split(/[\s,&+/]+/).filter((word) => givenNames.includes(foldWords(word)))
  return { addressee, salutation: firsts.length === 2 ? listed(firsts) : addressee }
}

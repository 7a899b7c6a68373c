import { badContactReader, FAILS, NOTE, WORKS } from '../../person/bad-marks.ts'
import { isPlainNo, readAnswer } from '../../person/consent/words.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { Address } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { anyWordOf } from '../../text/word-list.ts'
import { plainWordsOf } from '../reports/period.ts'
import type { Member, People, Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import { buildingOf, residentOf } from './residents.ts'

/** `fails`: post does not arrive there. `left`: this person has gone, and others may live there still. `unclear`: it may say either. */
type Mark = 'fails' | 'left' | 'unclear' | undefined

const OF_AN_ADDRESS = anyWordOf(
  'addr|address(es)?|mail|mailable|postal|ncoa|(un)?deliverable|gone ?away|return(ed)? to sender|direccion|domicilio|adresse|anschrift|adres|endereco|indirizzo',
)
const OF_ANOTHER = anyWordOf(
  'e ?mail|electronic[oa]|ip|web|work|business|employer|seasonal|alternate|secondary|spouse|check|avs|card|do not|opt',
)
const LEFT = anyWordOf(
  'former|previous|prior|old|past|inactive|inactiv[oa]|moved|gone ?away|expired|obsolete|outdated|archived|not (current|active)|anterior|antigua|ancienne|veraltet|verzogen',
)
const HOLDS = anyWordOf('current|active|activ[oa]|actual|aktuell')
const ASKS_FOR_A_STATE = anyWordOf(
  'status|type|kind|flag|quality|validity|validation|condition|result|notes?|estado|tipo|statut',
)
const A_DAY = anyWordOf('date|on|at')
const WANTS_ANOTHER =
  '(needs?|needed|no|awaiting|ask for|get|find|without) (an? |the |her |his |their )?(new|current|updated|correct|forwarding) address|new address (needed|unknown)'
const MADE_GOOD = new RegExp(`^(?!.*\\b(${WANTS_ANOTHER})\\b).*\\b(updated|corrected|fixed|new address|forwarded)\\b`)
const NOTED_FAILURE = anyWordOf(
  '(?<!e ?mail )(?<!\\bno )((bad|invalid|wrong|incorrect) (mailing |postal )?address|address (is )?(bad|invalid|unknown)|returned mail|(?<!\\be )mail (was )?returned|return to sender|no forwarding address)',
)

const NOTED_LEAVING = anyWordOf(
  `${WANTS_ANOTHER}|gone ?away|(no longer|not) (lives |living )?at (this|that) address|^moved( away| out)?$`,
)
const MAY_HAVE_LEFT = anyWordOf('moved|moving|relocated|evicted|undeliverable|rts|old address|se mudo')
const SAYS_NOTHING_AGAINST = anyWordOf(
  'ok|verified|confirmed|standardi[sz]ed|home|primary|preferred|main|mailing|residen\\w+|work|business|billing|shipping|no (change|move)',
)

function markInNote(words: string): Mark {
  if (MADE_GOOD.test(words)) return undefined
  if (NOTED_FAILURE.test(words)) return 'fails'
  return NOTED_LEAVING.test(words) ? 'left' : MAY_HAVE_LEFT.test(words) ? 'unclear' : undefined
}

function markIn(header: string, text: string): Mark {
  const words = foldWords(text)
  if (!OF_AN_ADDRESS.test(header)) return markInNote(words)
  const kindOf = (said: string): Mark => (FAILS.test(said) ? 'fails' : LEFT.test(said) ? 'left' : undefined)
  if (isPlainNo(text))
    return kindOf(header) ? undefined : WORKS.test(header) ? 'fails' : HOLDS.test(header) ? 'left' : undefined
  if (readAnswer(text) === 'yes') return kindOf(header)
  // "Previous Address" holds a street, and "Mail Returned" a day or a reason.
  if (FAILS.test(header) && !isPlaceholder(text) && !WORKS.test(words))
    return A_DAY.test(header) || !/\d.*\p{L}{3}/u.test(text) ? 'fails' : undefined
  const isState = [ASKS_FOR_A_STATE, WORKS].some((pattern) => pattern.test(header))
  if (!isState || MADE_GOOD.test(words)) return undefined
  const isKnown = isPlaceholder(text) || [WORKS, HOLDS, SAYS_NOTHING_AGAINST].some((pattern) => pattern.test(words))
  return (
    kindOf(words) ??
    markInNote(words) ??
    (isKnown || !/\b(status|estado|statut)\b/.test(header) ? undefined : 'unclear')
  )
}

type MarkReader = (cells: readonly string[]) => Mark

/** Undefined for a source with no column that could hold a mark. */
function markReader({ headers, mapping }: Source): MarkReader | undefined {
  const columns = headers.map(plainWordsOf).flatMap((header, column) => {
    const isMapped = mapping.columns.some((mapped) => mapped.column === column)
    if (isMapped || OF_ANOTHER.test(header) || !(OF_AN_ADDRESS.test(header) || NOTE.test(header))) return []
    return [{ column, read: memoize((text) => (text !== '' && markIn(header, text)) || false) }]
  })
  if (columns.length === 0) return undefined
  return (cells) => {
    const marks = columns.map(({ column, read }) => read(cells[column].trim()))
    return (['fails', 'left', 'unclear'] as const).find((mark) => marks.includes(mark))
  }
}

const isSameDoor = (one: Address, other: Address): boolean =>
  one.street !== '' && buildingOf(one) === buildingOf(other) && (one.unit === other.unit || !one.unit || !other.unit)

interface Marked {
  id: number
  mark: Mark
  address: Address
}

function markedAddresses(
  people: People,
  readers: readonly (MarkReader | undefined)[],
  { id, members }: Person,
): Marked[] {
  return members.flatMap((member) => {
    const mark = readers[member.source]?.(member.cells)
    return mark && mark !== 'unclear' ? [{ id, mark, address: people.recordOf(member).address }] : []
  })
}

/** A line with a remark in it, or a phrase with neither a number nor a capital. */
export function mayBeNoStreet(line: string): boolean {
  const remarks = [...line.matchAll(/\(([^)]*)\)| - (.*)/g)].map(([text]) => foldWords(text))
  return line.includes('?') || /^[a-z ]+$/.test(line) || remarks.some((words) => LEFT.test(words) || FAILS.test(words))
}

/** Tells whether a row says something of someone's address that was not understood. */
export function unclearAddressTest({ sources }: People): (person: Person) => boolean {
  const readers = sources.map(markReader)
  return ({ members }) => members.some(({ source, cells }) => readers[source]?.(cells) === 'unclear')
}

const binds = ({ id, mark }: Marked, person: number): boolean => mark === 'fails' || id === person

const mayBeSameTown = (one: Address, other: Address): boolean =>
  one.postcode && other.postcode ? one.postcode === other.postcode : !one.city || !other.city || one.city === other.city

/** Tells whether one of a person's addresses is marked as bad, where people are not grouped into households. */
export function markedAddressTest(
  people: People,
  everyone: () => Iterable<Person>,
): (person: number, address: Address) => boolean {
  const readers = people.sources.map(markReader)
  const byBuilding = new Map<string, Marked[]>()
  for (const person of readers.some(Boolean) ? everyone() : []) {
    for (const one of markedAddresses(people, readers, person)) {
      const building = buildingOf(one.address)
      byBuilding.get(building)?.push(one) ?? byBuilding.set(building, [one])
    }
  }
  return (person, address) =>
    (byBuilding.get(buildingOf(address)) ?? []).some(
      (one) => binds(one, person) && isSameDoor(one.address, address) && mayBeSameTown(one.address, address),
    )
}

/**
 * Tells for each of a household whether the address that they would be written to is marked as bad. A mark in any source
 * counts, though only those that `fill` give the address.
 */
export function badAddressTest(people: People, fills: readonly boolean[]): (residents: readonly Person[]) => boolean[] {
  const readers = people.sources.map(markReader)
  return (residents) => {
    const marked = residents.flatMap((resident) => markedAddresses(people, readers, resident))
    return residents.map(({ id, members }) => {
      const binding = marked.filter((one) => binds(one, id))
      if (binding.length === 0) return false
      const { address } = residentOf(people, { id, members: members.filter(({ source }) => fills[source]) })
      return binding.some((one) => isSameDoor(one.address, address))
    })
  }
}

/** The emails and phones that anyone's row marks as bad. A reviewer's correction is not what the mark was about. */
export function markedContacts(
  { plan }: People,
  everyone: Iterable<Person>,
  asFiled: (member: Member) => readonly string[],
): Set<string> {
  const readers = plan.sources.map(badContactReader)
  const bad = new Set<string>()
  for (const { members } of everyone)
    for (const member of members) for (const { value } of readers[member.source](asFiled(member))) bad.add(value)
  return bad
}

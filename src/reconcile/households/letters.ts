import { CsvFile } from '../../formats/table/table-files.ts'
import { readAddress } from '../../person/addresses/address.ts'
import { cluesOfType } from '../../person/clues.ts'
import { RELATION_WORDS } from '../../person/names/name-words.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { PersonRecord } from '../../person/record.ts'
import { rowDater } from '../../person/row-date.ts'
import { indexBy } from '../../text/index-by.ts'
import type { Restriction } from '../consent/channels.ts'
import { localDay } from '../consent/consent-dates.ts'
import type { Cleared, ConsentGate, Judged } from '../consent/gate.ts'
import { type Contact, contactOf } from '../crm/contact.ts'
import { isHomeCountryHeader } from '../crm/country-columns.ts'
import { LETTERS } from '../export/barred.ts'
import type { BuiltList, ListJob } from '../export/export-list.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { Member, Person } from '../workspace/people.ts'
import { addressCouple, addressPeople, type PersonName, writtenNameOf } from './addressee.ts'
import { badAddressTest, mayBeNoStreet, unclearAddressTest } from './bad-addresses.ts'
import { estateTest } from './estates.ts'
import { isNamedBy } from './group-homes.ts'
import { formatHouseholdId } from './households.ts'
import { badAddresses, incompleteAddresses, newerAddresses, unreadRemarks } from './notices.ts'
import { buildingOf, kindOfPerson, type Resident, residentOf } from './residents.ts'

/** Why someone is on no envelope. */
export type NoLetter =
  | 'withheld'
  | 'deceased'
  | 'refused post'
  | 'awaiting review'
  | 'child'
  | 'organization'
  | 'no name'
  | 'no address'
  | 'bad address'
  | 'living apart'

const ADULT_AGE = 18
const IDS_NAMED = 10
const HEADERS = [
  'household_id',
  'addressee',
  'salutation',
  'people',
  'street',
  'street_2',
  'city',
  'region',
  'postcode',
  'country',
]

const isCouple = (person: Judged): boolean => kindOfPerson(person) === 'couple'

/** One row for each household that has a living adult who may be written to, and an address. */
export function letterFiles(job: ListJob): BuiltList {
  const { gate, households } = job
  const sizes = new Int32Array(job.workspace.get('households')?.next ?? 1)
  for (const household of households ?? []) sizes[household]++

  const rows: { household: number; row: string[] }[] = []
  const leftOut: Partial<Record<NoLetter, number>> = {}
  const waiting = new Map<number, Judged[]>()
  const today = localDay(new Date())
  const hasBadAddress = badAddressTest(gate.people, job.chosen.fills)
  const mayHaveMoved: string[] = []
  const hasUnclearAddress = unclearAddressTest(gate.people)
  const remarked: string[] = []
  const hasEstate = estateTest(job.workspace, gate.people)
  const write = (household: number, residents: readonly Judged[], ofCouples?: Map<number, NoLetter>): void => {
    const objections = objectionsIn(gate, residents, hasBadAddress(residents), today).map(
      (own, at) =>
        own ??
        ofCouples?.get(residents[at].id) ??
        objectionOfPartner(gate, residents[at]) ??
        (hasEstate(residents[at]) ? 'deceased' : undefined),
    )
    const letter = letterTo(job, residents, objections, (reason) => {
      leftOut[reason] = (leftOut[reason] ?? 0) + 1
    })
    if (!letter) return
    const { row, home } = letter
    rows.push({ household, row })
    const isOddStreet = mayBeNoStreet(row[HEADERS.indexOf('street') - 1])
    const addressed = residents.filter((_, at) => !objections[at])
    for (const person of addressed) {
      // A couple's row is held against the partners' rows, whose address the letter has.
      const [givers, housed] = isCouple(person) ? [addressed, home] : [[person], person]
      if (gaveFromElsewhere(job, givers, housed, today)) mayHaveMoved.push(formatPersonId(person.id))
      if (isOddStreet || hasUnclearAddress(person) || hasUnreadAside(gate, person))
        remarked.push(formatPersonId(person.id))
    }
  }
  // Everyone is read, since a refusal or a death in a source that is left out still counts.
  for (const person of gate.judged()) {
    const household = households?.[person.id]
    if (!household) continue
    const residents = [...(waiting.get(household) ?? []), person]
    waiting.delete(household)
    if (residents.length < sizes[household] || residents.some(isCouple)) waiting.set(household, residents)
    else write(household, residents)
  }
  const ofCouples = objectionsElsewhere(job, [...waiting.values()].flat().filter(isCouple), today)
  for (const [household, residents] of waiting) write(household, residents, ofCouples)

  fillTowns(rows.map(({ row }) => row))
  const file = new CsvFile([...HEADERS, 'do_not_solicit'])
  for (const { household, row } of rows.sort((a, b) => a.household - b.household))
    file.add([formatHouseholdId(household), ...row])
  const { withheld = 0, ...others } = leftOut
  return {
    files: [{ kind: 'households', name: LETTERS, file }],
    people: rows.reduce((sum, { row }) => sum + Number(row[2]), 0),
    withheld,
    leftOut: others,
    warnings: [
      ...(others['no address'] ? [incompleteAddresses({ people: others['no address'] })] : []),
      ...(others['bad address'] ? [badAddresses({ people: others['bad address'] })] : []),
      ...(remarked.length > 0 ? [unreadRemarks({ people: remarked.length, first: remarked.slice(0, IDS_NAMED) })] : []),
      ...(mayHaveMoved.length > 0
        ? [newerAddresses({ people: mayHaveMoved.length, first: mayHaveMoved.slice(0, IDS_NAMED) })]
        : []),
    ],
  }
}

/** The envelope drops what stands beside a name, and it may be a reason not to write. */
function hasUnreadAside({ people }: ConsentGate, { members }: Judged): boolean {
  return members.some((member) =>
    cluesOfType(people.recordOf(member).clues, 'tag').some(
      (tag) => !tag.split(' ').some((word) => RELATION_WORDS.has(word)),
    ),
  )
}

/** A list without dates goes before gifts, though the latest of them may come from a new home. */
function gaveFromElsewhere(
  { gate: { people }, chosen }: ListJob,
  givers: readonly Person[],
  housed: Person,
  today: string,
): boolean {
  const filling = ({ members }: Person): Member[] => members.filter(({ source }) => chosen.fills[source])
  const members = givers.flatMap(filling)
  if (members.length < 2) return false
  const yearAgo = String(Number(today.replaceAll('-', '')) - 10_000)
  const [latest] = members
    .map((member) => ({ member, day: rowDater(people.plan.sources[member.source]).dateOf(member.cells) }))
    .filter(({ day }) => day >= yearAgo)
    .sort((a, b) => b.day.localeCompare(a.day))
    .map(({ member }) => buildingOf(people.recordOf(member).address))
    .filter(Boolean)
  return (
    latest !== undefined &&
    latest !== buildingOf(residentOf(people, { id: housed.id, members: filling(housed) }).address)
  )
}

/** A postcode may span towns, so a missing one is filled only if all its letters agree, and one is to the same street. */
function fillTowns(rows: readonly string[][]): void {
  const [street, city, region, postcode] = ['street', 'city', 'region', 'postcode'].map(
    (header) => HEADERS.indexOf(header) - 1,
  )
  const streetOf = (row: readonly string[]): string => readAddress(row[street], false).value.street
  const lacking = indexBy(
    rows.filter((row) => row[city] === ''),
    (row) => [row[postcode]],
  )
  const known = rows.filter((row) => row[city] !== '' && row[postcode] !== '' && lacking.has(row[postcode]))
  for (const [code, neighbours] of indexBy(known, (row) => [row[postcode]])) {
    const [town] = neighbours
    if (neighbours.some((row) => row[city].toLowerCase() !== town[city].toLowerCase())) continue
    const streets = new Set(neighbours.map(streetOf))
    for (const row of lacking.get(code) ?? [])
      if (streets.has(streetOf(row))) [row[city], row[region]] = [town[city], row[region] || town[region]]
  }
}

const countryColumns = new WeakMap<readonly string[], number>()

/** From a row that has the address on the letter, since an earlier one may be abroad. */
function countryOf({ gate: { people }, chosen }: ListJob, { id, members }: Cleared): string {
  const filling = members.filter(({ source }) => chosen.fills[source])
  const named = filling.flatMap((member) => {
    const { headers } = people.sources[member.source]
    if (!countryColumns.has(headers)) countryColumns.set(headers, headers.findIndex(isHomeCountryHeader))
    const country = member.cells[countryColumns.get(headers) as number]?.trim()
    return country && !isPlaceholder(country) ? [{ member, country }] : []
  })
  if (named.length === 0) return ''
  const building = buildingOf(residentOf(people, { id, members: filling }).address)
  return named.find(({ member }) => buildingOf(people.recordOf(member).address) === building)?.country ?? ''
}

function letterTo(
  job: ListJob,
  residents: readonly Judged[],
  objections: readonly (NoLetter | undefined)[],
  leaveOut: (reason: NoLetter) => void,
): { row: string[]; home: Cleared } | undefined {
  const { gate, chosen } = job
  if (!residents.some(({ members }) => members.some(({ source }) => chosen.adds[source]))) return undefined
  const recipients = residents.flatMap((person, at) => {
    if (!person.members.some(({ source }) => chosen.adds[source])) return []
    const objection = objections[at]
    if (objection) leaveOut(objection)
    if (objection) return []
    const cleared = gate.pass(person, chosen) as Cleared
    const contact = contactOf(gate.people.plan, cleared.cells)
    return [{ cleared, name: writtenNameOf(gate, cleared, contact), contact }]
  })

  const homes = recipients.filter(
    ({ contact }) => contact.street !== '' && (contact.city !== '' || contact.postcode !== ''),
  )
  // A person's own address is kept up, where a couple's row is often an old payment's.
  const ownFirst = homes.filter(({ cleared }) => kindOfPerson(cleared) === 'person')
  const [home] = bestAddressFirst(gate, ownFirst.length > 0 ? ownFirst : homes)
  const named = recipients.filter(({ name }) => name.whole !== '')
  for (const recipient of recipients) {
    if (!named.includes(recipient)) leaveOut('no name')
    else if (!home) leaveOut('no address')
  }
  if (!home || named.length === 0) return undefined

  const singles = withoutFormerNames(
    gate,
    named.filter(({ cleared }) => kindOfPerson(cleared) === 'person'),
  )
  const couple = named.find(({ cleared }) => kindOfPerson(cleared) !== 'person')
  const ofCouple = couple && residentOf(gate.people, couple.cleared)
  // The couple's row is used only where it names someone who has no row of their own.
  const others = ofCouple ? besideCouple(gate, ofCouple, singles) : singles
  const partnersWithRows = singles.length - others.length
  const usesCouple =
    couple && ofCouple && (partnersWithRows === 0 || (partnersWithRows === 1 && ofCouple.givenNames.length > 0))
  const parts = usesCouple
    ? [
        addressCouple(couple.name, ofCouple.givenNames),
        ...(others.length > 0 ? [addressPeople(others.map(({ name }) => name))] : []),
      ]
    : [addressPeople(singles.map(({ name }) => name).sort((a, b) => a.whole.localeCompare(b.whole, 'en')))]

  for (const { cleared } of named) chosen.count(cleared.members)
  // The row stands for both partners.
  if (usesCouple && partnersWithRows === 0) chosen.count(couple.cleared.members)
  const { street, street2, city, region, postcode } = home.contact
  const country = home.contact.country || countryOf(job, home.cleared)
  const row = [
    parts.map(({ addressee }) => addressee).join(' and '),
    parts.map(({ salutation }) => salutation).join(' and '),
    String(usesCouple ? 2 + others.length : new Set(singles.map(({ name }) => name.whole)).size),
    ...[street, street2, city, region, postcode, country],
    named.some(({ cleared }) => mayRefuseAppeals(gate, cleared)) ? 'yes' : '',
  ]
  return { row, home: home.cleared }
}

/** Those whom a couple's row does not stand for. "Mr. and Mrs. Tom Ruiz" stands for the only other Ruiz, unless that is a son. */
function besideCouple<Recipient extends { cleared: Cleared }>(
  { people }: ConsentGate,
  couple: Resident,
  singles: readonly Recipient[],
): Recipient[] {
  const others = singles.filter(({ cleared }) => !isNamedBy(couple, residentOf(people, cleared)))
  const spouses = others.filter(
    ({ cleared }) =>
      residentOf(people, cleared).surnames.some((word) => couple.surnames.includes(word)) &&
      cleared.members.map((member) => people.recordOf(member)).every(({ sex, suffix }) => sex !== 'm' && suffix === ''),
  )
  return couple.givenNames.length === 1 && spouses.length === 1 ? others.filter((one) => one !== spouses[0]) : others
}

/** One first name at one email or phone under two surnames is more likely a marriage than a couple. The higher id is addressed. */
function withoutFormerNames<Recipient extends { cleared: Cleared; name: PersonName }>(
  { people }: ConsentGate,
  recipients: readonly Recipient[],
): Recipient[] {
  const isRenamed = (former: Recipient, later: Recipient): boolean => {
    if (former.cleared.id >= later.cleared.id || former.name.first !== later.name.first) return false
    const [before, after] = [residentOf(people, former.cleared), residentOf(people, later.cleared)]
    return former.name.last !== later.name.last && before.contacts.some((contact) => after.contacts.includes(contact))
  }
  return recipients.filter((one) => !recipients.some((other) => isRenamed(one, other)))
}

/** The address that most of them have, and then its fullest writing. */
function bestAddressFirst<Home extends { cleared: Cleared; contact: Contact }>(
  gate: ConsentGate,
  homes: readonly Home[],
): readonly Home[] {
  const parts = ['street', 'street2', 'city', 'region', 'postcode'] as const
  if (homes.every(({ contact }) => parts.every((part) => contact[part] === homes[0].contact[part]))) return homes
  const addresses = homes.map(({ cleared }) => residentOf(gate.people, cleared).address)
  const merit = (at: number): number =>
    100 * addresses.filter((other) => buildingOf(other) === buildingOf(addresses[at])).length +
    10 * Number(addresses[at].unit !== '') +
    Object.values(addresses[at]).filter(Boolean).length
  return [...homes.keys()].sort((a, b) => merit(b) - merit(a)).map((at) => homes[at])
}

/** What keeps one partner off the envelope keeps the couple's row off it, and the other way round. */
function objectionsIn(
  gate: ConsentGate,
  residents: readonly Judged[],
  hasBadAddress: readonly boolean[],
  today: string,
): (NoLetter | undefined)[] {
  const own = residents.map(
    (person, at) => objectionTo(gate, person, today) ?? (hasBadAddress[at] ? 'bad address' : undefined),
  )
  const isShared = (reason: NoLetter | undefined): boolean => reason !== undefined && reason !== 'child'
  if (!own.some(isShared) || !residents.some(isCouple)) return own
  const described = residents.map((person) => residentOf(gate.people, person))
  return described.map((one, at) => {
    const bindsThem = (other: (typeof described)[number], otherAt: number): boolean => {
      if (!isShared(own[otherAt])) return false
      // "Mr. and Mrs. Tom Ruiz" does not say who she is, so it may be anyone of the household.
      const mayName = (couple: typeof one, person: typeof one): boolean =>
        couple.givenNames.length < 2 || isNamedBy(couple, person)
      if (one.kind === 'couple') return other.kind === 'couple' || mayName(one, other)
      // A couple's row that lacks a consent, or is withheld for one partner's no, takes nothing from the other.
      const row = residents[otherAt]
      const lacksConsent = own[otherAt] === 'withheld' && !(row.withheld === 'revoked' && gate.hasRefused(row))
      return other.kind === 'couple' && !lacksConsent && mayName(other, one)
    }
    return own[at] ?? own[described.findIndex(bindsThem)]
  })
}

/** A partner may be in another household: moved out, or known only from a list of the dead or of opt-outs with no address. */
function objectionsElsewhere(
  { gate, households }: ListJob,
  couples: readonly Judged[],
  today: string,
): Map<number, NoLetter> {
  const objections = new Map<number, NoLetter>()
  const bySurname = new Map<string, Resident[]>()
  for (const couple of couples.map((person) => residentOf(gate.people, person))) {
    for (const surname of couple.givenNames.length > 0 ? couple.surnames : [])
      if (!bySurname.get(surname)?.push(couple)) bySurname.set(surname, [couple])
  }
  for (const person of bySurname.size > 0 ? gate.judged() : []) {
    if (kindOfPerson(person) !== 'person') continue
    const surnames = new Set(person.members.flatMap((member) => gate.people.recordOf(member).family.split(' ')))
    const namesakes = [...surnames].flatMap((surname) => bySurname.get(surname) ?? [])
    if (namesakes.length === 0) continue
    const partner = residentOf(gate.people, person)
    for (const couple of namesakes) {
      const isTied =
        partner.doors.some((door) => couple.doors.includes(door)) ||
        partner.contacts.some((contact) => couple.contacts.includes(contact))
      if (
        households?.[couple.id] === households?.[person.id] ||
        (!isTied && partner.doors.length > 0) ||
        !isNamedBy(couple, partner)
      )
        continue
      const own = objectionTo(gate, person, today)
      if (own && own !== 'child') objections.set(couple.id, own)
      else if (isTied && !own && partner.doors.length > 0 && !objections.has(couple.id))
        objections.set(couple.id, 'living apart')
    }
  }
  return objections
}

/** It keeps a couple's row off the envelope, and not the other partner. */
function objectionOfPartner(gate: ConsentGate, person: Judged): NoLetter | undefined {
  return isCouple(person) ? objectionAmong(gate.restrictionsOfPartners(person)) : undefined
}

const mayRefuseAppeals = (gate: ConsentGate, person: Cleared): boolean =>
  gate.restrictionsOf(person).has('solicit') || gate.restrictionsInDoubt(person).has('solicit')

function objectionAmong(restrictions: ReadonlySet<Restriction>): NoLetter | undefined {
  if (restrictions.has('deceased')) return 'deceased'
  return restrictions.has('post') ? 'refused post' : undefined
}

function objectionTo(gate: ConsentGate, person: Judged, today: string): NoLetter | undefined {
  if (person.withheld) return 'withheld'
  const objection = objectionAmong(gate.restrictionsOf(person))
  if (objection) return objection
  if (kindOfPerson(person) === 'organization') return 'organization'
  const records = person.members.map((member) => gate.people.recordOf(member))
  if (isChild(records, today)) return 'child'
  return objectionAmong(gate.restrictionsInDoubt(person)) && 'awaiting review'
}

/** By the birth dates that most records give, else by an age or a grade. */
function isChild(records: readonly PersonRecord[], today: string): boolean {
  const bornBy = String(Number(today.replaceAll('-', '')) - ADULT_AGE * 10_000)
  const dates = records
    .map(({ birthDate }) => birthDate.replace(/(?<=^\d{4}.*)\?/g, '9'))
    .filter((date) => /^\d{8}$/.test(date))
  if (dates.length > 0) return dates.filter((date) => date > bornBy).length * 2 >= dates.length
  return records.some(({ clues }) => cluesOfType(clues, 'child').length > 0)
}

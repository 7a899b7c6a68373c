import { saysNoAddress } from '../../person/addresses/address.ts'
import { DIRECTIONS, STREET_TYPES } from '../../person/addresses/address-words.ts'
import { formalNamesOf } from '../../person/names/given-names.ts'
import type { Address } from '../../person/record.ts'
import { indexBy } from '../../text/index-by.ts'
import { DisjointSets } from '../match/disjoint-sets.ts'
import { buildingOf, type Resident } from './residents.ts'

/* Who lives together. In doubt two people are two households: a second letter costs less than one to a stranger. */

/** More people or more unrelated surnames than this behind one door are a shelter, a dormitory or a block of flats. */
const MOST_PEOPLE = 10
const MOST_FAMILIES = 3

const INSTITUTION =
  /\b(shelter|refuge|albergue|refugio|hostel|hotel|motel|dorm\w*|hospital|hospice|nursing|retirement|(assisted|senior) living|care home|prison|jail|correctional|general delivery|homeless|(rescue|gospel|city|street) mission|halfway house|sober living|transitional|rehab\w*|convent|monastery|barracks|salvation army|ymca|ywca)\b(?! (st|rd|ave|dr|ln|way|ct|pl|blvd|cir|hill|cove|bay|island)\b)/

/** Whoever takes in the post of two people says nothing of whether they live together. */
const CARE_OF = /\b(c o|care of|attn)\b/

type Unite = (one: Resident, other: Resident) => void

/** For each resident, a number that those of one household share. */
export function groupHomes(residents: readonly Resident[]): Int32Array {
  const positions = new Map(residents.map(({ id }, at) => [id, at]))
  const sets = new DisjointSets(
    residents.length,
    () => true,
    () => true,
  )
  const at = ({ id }: Resident): number => positions.get(id) as number
  const unite: Unite = (one, other) => sets.unite(at(one), at(other))

  const dwellers = residents.filter(({ kind }) => kind === 'person' || kind === 'couple')
  const partners = findPartners(dwellers)
  // A couple's row may have an old address, so it follows the partners, and does not join those who live there now.
  const isHoused = ({ address }: Resident): boolean => address.street !== ''
  const housed = dwellers.filter((resident) => isHoused(resident) && !partners.get(resident)?.some(isHoused))
  const organizations = residents.filter((resident) => resident.kind === 'organization' && isHoused(resident))
  for (const street of groupBy([...housed, ...organizations], ({ address }) => [buildingOf(address)])) {
    if (street.length > 1) for (const building of splitByTown(street)) groupBuilding(building, unite)
  }
  for (const [couple, found] of partners) {
    const withAddress = found.filter(isHoused)
    const [first = found[0]] = withAddress
    // Partners who now have two addresses are two households.
    const liveApart = withAddress.some(({ address }) => buildingOf(address) !== buildingOf(first.address))
    if (!liveApart) for (const partner of [couple, ...found]) unite(first, partner)
  }
  return Int32Array.from(residents, (_, position) => sets.find(position))
}

function groupBy<T>(items: readonly T[], keysOf: (item: T) => readonly string[]): T[][] {
  return [...indexBy(items, keysOf).values()]
}

/** "1 Main St" is in many towns. An address that lacks its postcode is in the one town that fits it, if only one does. */
function splitByTown(residents: readonly Resident[]): Resident[][] {
  const coded = residents.filter(({ address }) => address.postcode !== '')
  const postcodesOfCity = indexBy(coded, ({ address }) => [address.city, ''])
  const cities = new Set(residents.map(({ address }) => address.city).filter(Boolean))
  const townOf = ({ address: { postcode, city } }: Resident): string => {
    if (postcode !== '') return postcode
    const fitting = postcodesOfCity.get(city) ?? (cities.size === 1 ? coded : [])
    if (fitting.length === 0) return city || (cities.size === 1 ? [...cities][0] : '')
    const [{ address }] = fitting
    return fitting.every((other) => other.address.postcode === address.postcode) ? address.postcode : city
  }
  return groupBy(residents, (resident) => [townOf(resident)])
}

function groupBuilding(occupants: readonly Resident[], unite: Unite): void {
  const residents = occupants.filter(({ kind }) => kind !== 'organization')
  const hasFlats = residents.some(({ address }) => address.unit !== '')
  for (const door of groupBy(residents, ({ address }) => [address.unit])) {
    const { number, unit } = door[0].address
    const isOneDoor = !(hasFlats && unit === '') && !isShared(door)
    if (isOneDoor && number !== '') {
      // No list knows every institution, so where a door may be one's it takes a surname in common.
      const isInDoubt = occupants.some(
        ({ kind, address }) => address.unit === unit && (kind === 'organization' || namesAPlace(address)),
      )
      for (const home of isInDoubt ? groupBy(door, ({ surnames }) => surnames) : [door]) uniteAll(home, unite)
      continue
    }
    // A house's name may be a hamlet's or a block's as well, so it takes a surname in common.
    const named = isOneDoor ? door.filter(({ address }) => namesAHouse(address)) : []
    const families = groupBy(named, ({ address, surnames }) =>
      surnames.slice(0, 1).map((word) => `${word}\t${address.building}`),
    )
    for (const kin of [...families, ...kinAmong(door)]) uniteAll(kin, unite)
  }
  if (!hasFlats) return
  // Someone who left out the number of their flat is in that of their kin.
  for (const kin of kinAmong(residents)) {
    if (new Set(kin.map(({ address }) => address.unit).filter(Boolean)).size === 1) uniteAll(kin, unite)
  }
}

const isRoad = (line: string): boolean => line.split(' ').some((word) => STREET_TYPES.has(word))

/** More than a number, a street and a flat: a name on a line of its own, or run on after the street. */
function namesAPlace({ street, building }: Address): boolean {
  const words = street.split(' ')
  const type = words.findIndex((word, at) => at > 0 && STREET_TYPES.has(word))
  const after = type < 0 ? [] : words.slice(type + 1).filter((word) => !DIRECTIONS.has(word))
  return building !== '' || after.length > 1
}

/** "Rose Cottage" or "The Grove, Church Lane", and not "Church Lane" alone. */
function namesAHouse({ street, building, unit, postcode }: Address): boolean {
  if (postcode === '' || saysNoAddress(street)) return false
  return unit !== '' || isRoad(building) || (!isRoad(street) && `${street} ${building}`.trim().includes(' '))
}

function uniteAll([first, ...others]: readonly Resident[], unite: Unite): void {
  for (const other of others) unite(first, other)
}

function isShared(door: readonly Resident[]): boolean {
  if (door.length > MOST_PEOPLE) return true
  const lines = door.map(({ address }) => `${address.street} ${address.building}`)
  if (lines.some((line) => INSTITUTION.test(line) || CARE_OF.test(line))) return true
  let families: string[][] = []
  for (const { surnames } of door.filter(({ surnames }) => surnames.length > 0)) {
    const isRelated = (family: string[]): boolean => family.some((word) => surnames.includes(word))
    families = [...families.filter((family) => !isRelated(family)), [...surnames, ...families.filter(isRelated).flat()]]
  }
  return families.length > MOST_FAMILIES
}

/** Those who share a surname and a phone or email that is not the front desk's. */
function kinAmong(residents: readonly Resident[]): Resident[][] {
  return groupBy(residents, ({ contacts }) => contacts)
    .filter((sharers) => sharers.length > 1 && sharers.length <= MOST_PEOPLE)
    .map((sharers) => groupBy(sharers, ({ surnames }) => surnames.slice(0, 1)))
    .filter((families) => families.length <= MOST_FAMILIES)
    .flat()
}

const formsOf = (name: string): string[] => [name, ...formalNamesOf(name)]

/** Whether a couple's row names this person. One with no first names, such as "The Ruiz Family", names all of that surname. */
export function isNamedBy(couple: Resident, person: Resident): boolean {
  const sharesSurname = person.surnames.some((word) => couple.surnames.includes(word))
  if (couple.givenNames.length === 0) return sharesSurname
  const wanted = couple.givenNames.flatMap(formsOf)
  return person.givenNames.flatMap(formsOf).some((name) => wanted.includes(name))
}

/** The people whom each couple's row names, and who share a contact or a door with it, or with each other. */
export function findPartners(dwellers: readonly Resident[]): Map<Resident, Resident[]> {
  const couples = dwellers.filter(({ kind }) => kind === 'couple')
  if (couples.length === 0) return new Map()
  const withSurnames = ({ surnames }: Resident, values: readonly string[]): string[] =>
    surnames.flatMap((surname) => values.map((value) => `${surname}\n${value}`))
  const waysOf = (one: Resident): string[] => withSurnames(one, [...one.contacts, ...one.doors, ...one.givenNames])
  const wanted = new Set(couples.flatMap(waysOf))
  const surnames = new Set(couples.flatMap((couple) => couple.surnames))
  const index = indexBy(
    dwellers.filter((one) => one.kind === 'person' && one.surnames.some((word) => surnames.has(word))),
    (person) => waysOf(person).filter((way) => wanted.has(way)),
  )

  const partners = new Map<Resident, Resident[]>()
  for (const couple of couples) {
    const among = (keys: readonly string[]): Resident[] =>
      [...new Set(keys.flatMap((key) => index.get(key) ?? []))].filter((person) => isNamedBy(couple, person))
    const isInTown = ({ contacts, address, doors }: Resident): boolean =>
      contacts.some((contact) => couple.contacts.includes(contact)) ||
      doors.length > 1 ||
      !(address.postcode && couple.address.postcode) ||
      address.postcode === couple.address.postcode
    let found = among(withSurnames(couple, [...couple.contacts, ...couple.doors])).filter(isInTown)
    if (found.length === 0 && couple.doors.length === 0 && couple.givenNames.length > 1) {
      const homes = groupBy(among(withSurnames(couple, couple.givenNames)), ({ address }) => [
        `${buildingOf(address)} ${address.unit} ${address.postcode}`,
      ])
      const ofBoth = homes.filter(
        (home) =>
          home[0].address.street !== '' &&
          couple.givenNames.every((name) => home.some(({ givenNames }) => givenNames.includes(name))),
      )
      if (ofBoth.length === 1) found = ofBoth[0]
    }
    if (found.length > 0 && found.length <= MOST_PEOPLE) partners.set(couple, found)
  }
  return partners
}

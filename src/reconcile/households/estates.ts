// An estate is another party than its person, and is often the only word of their death.
import { indexBy } from '../../text/index-by.ts'
import { visitRecords } from '../consent/shared-rows.ts'
import type { People, Person } from '../workspace/people.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { isNamedBy } from './group-homes.ts'
import { kindOfPerson, type Resident, residentOf } from './residents.ts'

const ESTATE = /^estate (?:of )?(?:the )?(?:late )?(.+)$|^(.+)(?<! real) estate$/

/** Whether an estate bears the person's name, and has a door or a contact of theirs, or no address at all. */
export function estateTest(workspace: Workspace, people: People): (person: Person) => boolean {
  const names = new Map<number, string[]>()
  visitRecords(workspace, [
    (id, { kind, given, family }) => {
      const [, after, before] = (kind === 'organization' && ESTATE.exec(`${given} ${family}`)) || []
      if (after ?? before) names.set(id, (after ?? before).split(' '))
    },
  ])
  const estates = people.withIds([...names.keys()]).map((estate): Resident => {
    const words = names.get(estate.id) ?? []
    return { ...residentOf(people, estate), givenNames: words.slice(0, -1), surnames: words.slice(-1) }
  })
  const bySurname = indexBy(
    estates.filter(({ givenNames }) => givenNames.length > 0),
    ({ surnames }) => surnames,
  )
  return (person) => {
    if (bySurname.size === 0 || kindOfPerson(person) === 'organization') return false
    const own = residentOf(people, person)
    const isTheirs = (estate: Resident): boolean =>
      own.givenNames.length > 0 &&
      isNamedBy(estate, own) &&
      (estate.doors.length === 0 ||
        estate.doors.some((door) => own.doors.includes(door)) ||
        estate.contacts.some((contact) => own.contacts.includes(contact)))
    return own.surnames.some((surname) => bySurname.get(surname)?.some(isTheirs))
  }
}

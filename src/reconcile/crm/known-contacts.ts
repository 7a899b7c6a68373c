import { lazy } from '../../text/memoize.ts'
import { tally } from '../../text/tally.ts'
import type { Cleared, ConsentGate } from '../consent/gate.ts'
import { SEEN_THERE } from '../export/history.ts'
import { kindOfPerson } from '../households/residents.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { ImportFormat } from './crm.ts'
import { type crmIdReader, isHeld, madeFor, madeKey } from './crm-ids.ts'

interface Earlier {
  workspaceId: string
  /** By person, the export that first had them. */
  batches: ReadonlyMap<number, number>
}

/** What the CRM's own records show of the contacts that earlier import files made or updated. */
export class KnownContacts {
  readonly #format: ImportFormat
  readonly #earlier: Earlier
  /** The person of each id and external id. */
  readonly #owners: () => Map<string, number>
  /** The exports that were imported: at least half of the contacts that they made are there. A trial of a few rows is none. */
  readonly #imported: () => Set<number | undefined>

  constructor(format: ImportFormat, gate: ConsentGate, idsOf: ReturnType<typeof crmIdReader>, earlier: Earlier) {
    const { workspaceId, batches } = earlier
    const withOwnId = new Set<number>()
    this.#format = format
    this.#earlier = earlier
    this.#owners = lazy(() => {
      const owners = new Map<string, number>()
      for (const { id: person, members } of gate.judged()) {
        for (const { id, standard = id, externalId } of members.flatMap(idsOf).filter(isHeld)) {
          owners.set(standard, person)
          if (externalId) owners.set(externalId, person)
          withOwnId.add(person)
        }
      }
      return owners
    })
    this.#imported = lazy(() => {
      const made = [...this.#owners().keys()].flatMap((key) => madeFor(workspaceId, key).person ?? [])
      const there = tally(made.map((person) => batches.get(person)))
      const lacking = tally([...batches].filter(([person]) => !withOwnId.has(person)).map(([, batch]) => batch))
      return new Set([...there].flatMap(([batch, count]) => (batch && count >= (lacking.get(batch) ?? 0) ? batch : [])))
    })
  }

  /** The external id for a person's new contact. After a split, the contact under their first may be the other's. */
  freeKey(person: number): string {
    const first = madeKey(this.#earlier.workspaceId, formatPersonId(person))
    let key = first
    for (let copy = 2; (this.#owners().get(key) ?? person) !== person; copy++) key = `${first}-${copy}`
    return key
  }

  /** Whether the CRM had the contact that the last export knew by this key, and shows it no more. */
  hasVanished(person: Cleared, key: string): boolean {
    const { workspaceId, batches } = this.#earlier
    const owners = this.#owners()
    const batch = batches.get(person.id)
    const kind = kindOfPerson(person)
    // An export of the CRM's people may well leave out its organizations and households.
    if (madeFor(workspaceId, key).person)
      return kind === 'person' && !owners.has(key) && (batch === SEEN_THERE || this.#imported().has(batch))
    const id = this.#format.readId(key, kind === 'organization')
    return id !== '' && owners.size > 0 && !owners.has(id)
  }
}

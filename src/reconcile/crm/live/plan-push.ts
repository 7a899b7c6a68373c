import { withExportName } from '../../consent/for-export.ts'
import { type Cleared, ConsentGate, type Judged } from '../../consent/gate.ts'
import type { ChosenSources } from '../../export/choose-sources.ts'
import { kindOfPerson } from '../../households/residents.ts'
import { currentPerson } from '../../workspace/identity/lineage.ts'
import { formatPersonId } from '../../workspace/identity/person-ids.ts'
import { policyIn } from '../../workspace/meta.ts'
import type { Member } from '../../workspace/people.ts'
import type { RecordKey } from '../../workspace/views.ts'
import { type Standing, withChanges } from '../changes.ts'
import {
  BLANK_CONTACT,
  CONTACT_FIELDS,
  type Contact,
  displayName,
  isOptOut,
  type OptOut,
  TYPE_OF_KIND,
} from '../contact.ts'
import { ContactRules, isCoupleAsOne, type NoContact } from '../contact-rules.ts'
import { madeFor, madeKey } from '../crm-ids.ts'
import { rankIds } from '../duplicates.ts'
import { optOutChanges, optOutsOf } from '../opt-outs.ts'
import type { RemoteContact } from './connector.ts'
import { datesWithoutOwnWrites, overruledValues } from './own-writes.ts'
import { pulledReader, pulledSource } from './pulled-source.ts'
import type { PlannedChange, PlannedWrite, WriteChannel } from './send-writes.ts'
import type { LoggedWrite } from './write-log.ts'

export interface PushPlan {
  writes: PlannedWrite[]
  /** Each person who may be sent, with their contact as it will be. */
  placed: PlannedWrite[]
  /** By the CRM's id, oldest first. */
  history: ReadonlyMap<string, readonly LoggedWrite[]>
  heldBack: {
    person: number
    reason: Exclude<NoContact, 'no payment'> | 'incomplete' | 'no key field' | 'organization' | 'couple'
  }[]
  withheld: number
  duplicates: number
  payees: number
}

/** One of a person's contacts: as it was pulled, with whatever has been written since. */
interface KnownContact extends RemoteContact {
  member?: Member
}

/** Works out, with no request, what would bring the CRM in line with the workspace. Call it within one transaction. */
export function planPush(channel: WriteChannel, crm: string, chosen: ChosenSources): PushPlan {
  return new Planner(channel, crm, chosen).plan()
}

class Planner {
  readonly #channel: WriteChannel
  readonly #chosen: ChosenSources
  readonly #gate: ConsentGate
  readonly #rules: ContactRules
  readonly #workspaceId: string
  /** The position of the pulled source, or -1. */
  readonly #pulledAt: number
  readonly #readPulled?: (member: Member) => RemoteContact
  readonly #pulledAfter: number
  readonly #history = new Map<string, LoggedWrite[]>()
  /** By person, the contacts that were created since the pull. */
  readonly #created = new Map<number, LoggedWrite[]>()
  readonly #takenKeys = new Set<string>()
  readonly #plan: PushPlan

  constructor(channel: WriteChannel, crm: string, chosen: ChosenSources) {
    const { workspace, log } = channel
    this.#channel = channel
    this.#chosen = chosen
    this.#gate = new ConsentGate(workspace, crm)
    this.#rules = new ContactRules(workspace, this.#gate, crm)
    this.#workspaceId = workspace.get('id') ?? ''
    const source = pulledSource(workspace, crm)
    this.#pulledAt = this.#gate.sources.findIndex(({ id }) => id === source?.id)
    this.#readPulled = source && pulledReader(source)
    this.#pulledAfter = (source && workspace.get('connections')?.[crm]?.pulledAfter) ?? 0
    for (const write of log.all()) {
      this.#history.set(write.contact, [...(this.#history.get(write.contact) ?? []), write])
      if (write.action !== 'create' || write.id <= this.#pulledAfter) continue
      this.#takenKeys.add(write.key)
      const person = currentPerson(workspace, madeFor(this.#workspaceId, write.key).person ?? 0)
      if (person) this.#created.set(person, [...(this.#created.get(person) ?? []), write])
    }
    this.#plan = {
      writes: [],
      placed: [],
      history: this.#history,
      heldBack: [],
      withheld: 0,
      duplicates: 0,
      payees: 0,
    }
  }

  plan(): PushPlan {
    const { workspace } = this.#channel
    const plan = this.#plan
    const { adds, fills } = this.#chosen
    const withPulled = (some: readonly boolean[]): boolean[] => some.map((is, at) => is || at === this.#pulledAt)
    const filter = { adds: withPulled(adds), fills: withPulled(fills) }
    const { hidesWithheld } = policyIn(workspace)

    for (const person of this.#gate.judged()) {
      const contacts = this.#contactsOf(person)
      for (const { key } of contacts) this.#takenKeys.add(key)
      const isChosen = person.members.some(({ source }) => filter.adds[source])
      if (person.withheld === 'no person' || (contacts.length === 0 && !isChosen)) continue
      const reason = contacts.length === 0 ? this.#rules.whyNoContact(person) : undefined
      if (reason === 'no payment') {
        plan.payees++
        continue
      }
      if (person.withheld) plan.withheld++
      if (person.withheld && hidesWithheld) continue
      if (reason || this.#rules.hasOpenQuestion(person)) {
        plan.heldBack.push({ person: person.id, reason: reason ?? 'open question' })
        continue
      }
      const optOuts = optOutsOf(this.#gate, person, person.withheld === 'revoked')
      const mayGiveValues = !person.withheld && isChosen
      if (mayGiveValues) this.#planValues(this.#gate.pass(person, filter) as Cleared, contacts, optOuts)
      for (const contact of mayGiveValues ? contacts.slice(1) : contacts) this.#planOptOuts(person, contact, optOuts)
      plan.duplicates += Math.max(0, contacts.length - 1)
    }
    // After a split, the contact under a person's key may be the other's.
    for (const write of plan.writes.filter(({ action }) => action === 'create')) {
      const { key } = write
      for (let copy = 2; this.#takenKeys.has(write.key); copy++) write.key = `${key}-${copy}`
    }
    return plan
  }

  /** The one to keep comes first. */
  #contactsOf({ id, members }: Judged): KnownContact[] {
    const read = this.#readPulled
    const ids = members
      .filter(({ source }) => source === this.#pulledAt)
      .map((member) => ({ system: '', id: member.sourceId, member }))
    const pulled = rankIds(ids, this.#gate.sources).flatMap(({ member }) =>
      read && member ? [{ ...read(member), member }] : [],
    )
    const created = (this.#created.get(id) ?? [])
      .filter(({ contact }) => !pulled.some((known) => known.id === contact))
      .map(({ contact, key, type }) => ({ id: contact, key, type, version: '', contact: BLANK_CONTACT }))
    return [...pulled, ...created].map((known) => {
      const since = (this.#history.get(known.id) ?? []).filter((write) => write.id > this.#pulledAfter)
      const contact = withChanges(
        known.contact,
        since.flatMap(({ values }) => values),
      )
      return { ...known, contact, version: since.at(-1)?.version ?? known.version }
    })
  }

  #planValues(person: Cleared, contacts: readonly KnownContact[], optOuts: readonly OptOut[]): void {
    const { connector } = this.#channel
    const { reader } = this.#rules
    const kept: KnownContact | undefined = contacts[0]
    const type = kept?.type ?? connector.typeFor(TYPE_OF_KIND[kindOfPerson(person)])
    if (!kept && isCoupleAsOne(person, type)) {
      if (!this.#rules.belongsToPartners(person)) this.#plan.heldBack.push({ person: person.id, reason: 'couple' })
      return
    }
    const held = kept?.contact ?? BLANK_CONTACT
    const repaired = kept ? this.#withoutSplitOff(kept, person) : held
    // A receiver that cannot be read has no values of its own to stand.
    const base = connector.finder ? repaired : BLANK_CONTACT
    const pulled = kept?.member && reader.held(kept.member)
    const isAsPulled = kept?.member && this.#readPulled?.(kept.member).contact.street === base.street
    const dayOfGiver = (giver: RecordKey | null): string | undefined => {
      const member = (person.whole ?? person).members.find(({ key }) => key === giver)
      return member && reader.offer(member).day
    }
    const history = (kept && this.#history.get(kept.id)) ?? []
    const standing: Standing = {
      type,
      contact: base,
      day: '',
      ...(kept &&
        connector.finder && {
          ...datesWithoutOwnWrites(kept, pulled?.day ?? '', history, dayOfGiver),
          overruled: overruledValues(held, history),
        }),
      address: isAsPulled ? pulled?.address : undefined,
      ages: pulled?.ages,
      slots: pulled?.slots,
    }
    const inCrm = contacts.map(({ member }) => member)
    const offered = this.#rules.changes(connector, standing, person, this.#rules.offers(person, inCrm), inCrm)
    const wanted = withChanges(repaired, offered)
    if (kept && !connector.isComplete(wanted, type))
      for (const part of ['first', 'last', 'name'] as const) wanted[part] ||= held[part]

    const planned = ({ from, ...change }: (typeof offered)[number]): PlannedChange => ({
      ...change,
      giver: from?.key ?? null,
      source: from && withExportName(this.#gate.sources[from.source]).name,
    })
    const changes = [
      ...CONTACT_FIELDS.filter((field) => wanted[field] !== held[field]).map((field) => {
        const from = offered.find((change) => change.field === field && !change.obstacle)?.from
        return {
          ...planned({ field, old: held[field], new: wanted[field], from }),
          isRepair: repaired[field] !== held[field],
        }
      }),
      ...offered.filter(({ obstacle }) => obstacle).map(planned),
      ...optOutChanges(connector, { ...standing, contact: held }, optOuts).map(planned),
    ]
    const write: PlannedWrite = {
      action: kept ? 'update' : 'create',
      person: person.id,
      record: (kept?.member ?? person.members[0]).key,
      name: displayName(wanted),
      type,
      id: kept?.id,
      key: kept?.key ?? madeKey(this.#workspaceId, formatPersonId(person.id)),
      expected: held,
      version: kept?.version ?? '',
      changes,
    }
    const reason = kept ? undefined : this.#whyNotCreated(write, wanted)
    if (reason) {
      this.#plan.heldBack.push({ person: person.id, reason })
      return
    }
    this.#chosen.count(person.members)
    this.#plan.placed.push(write)
    if (changes.length > 0) this.#plan.writes.push(write)
  }

  #whyNotCreated({ type }: PlannedWrite, contact: Contact): PushPlan['heldBack'][number]['reason'] | undefined {
    const { connector } = this.#channel
    if (!connector.canCreate(type))
      return type === 'organization' && connector.canCreate('person') ? 'organization' : 'no key field'
    return connector.isComplete(contact, type) ? undefined : 'incomplete'
  }

  /** The contact without the values that a push took from records which are now someone else's. */
  #withoutSplitOff({ id, contact }: KnownContact, person: Cleared): Contact {
    const { db } = this.#channel.workspace
    const isAnothers = (giver: RecordKey | null): boolean =>
      giver !== null &&
      !(person.whole ?? person).members.some(({ key }) => key === giver) &&
      db.count('SELECT count(person) FROM records WHERE key = ?', giver) > 0
    const history = this.#history.get(id) ?? []
    // A contact that was made from one person's records, and has none of them left, has nothing to go back to.
    const [made] = history.filter(({ action }) => action === 'create')
    if (made && person.members.every(({ source }) => source === this.#pulledAt)) return contact
    const repaired = { ...contact }
    for (const { field, old, new: value, giver } of history.flatMap(({ values }) => values).reverse()) {
      if (!isOptOut(field) && repaired[field] === value && isAnothers(giver)) repaired[field] = old
    }
    return repaired
  }

  /** For a duplicate, and for someone who is withheld: the opt-outs, and no other value. */
  #planOptOuts(person: Judged, known: KnownContact, optOuts: readonly OptOut[]): void {
    const changes = optOutChanges(this.#channel.connector, { ...known, day: '' }, optOuts)
    if (changes.length === 0) return
    this.#plan.writes.push({
      action: 'update',
      person: person.id,
      record: (known.member ?? person.members[0]).key,
      name: person.withheld ? '' : displayName(known.contact),
      type: known.type,
      id: known.id,
      key: known.key,
      expected: known.contact,
      version: known.version,
      changes: changes.map((change) => ({ ...change, giver: null })),
    })
  }
}

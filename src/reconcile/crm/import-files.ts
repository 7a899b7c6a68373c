import { CsvFile } from '../../formats/table/table-files.ts'
import type { Notice } from '../../text/notice.ts'
import { withExportName } from '../consent/for-export.ts'
import type { Cleared, ConsentGate, Withheld } from '../consent/gate.ts'
import type { Layout, NamedFile, Placement } from '../export/layouts.ts'
import { kindOfPerson } from '../households/residents.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { type FieldChange, type Standing, withChanges } from './changes.ts'
import {
  ADDRESS_PARTS,
  BLANK_CONTACT,
  type Contact,
  type ContactField,
  type ContactType,
  contactOf,
  displayName,
  FIELD_TITLES,
  isOptOut,
  type OptOut,
  TYPE_OF_KIND,
} from './contact.ts'
import { type ContactRules, isCoupleAsOne } from './contact-rules.ts'
import type { ContactShape, CrmFieldNames, ImportFormat, OptOutFields } from './crm.ts'
import { type CrmSources, crmIdReader, isHeld, type SystemId } from './crm-ids.ts'
import { type RankedId, rankIds } from './duplicates.ts'
import { clearedIn, fieldsShown } from './field-ages.ts'
import { KnownContacts } from './known-contacts.ts'
import * as notices from './notices.ts'
import { findOptOutFields } from './opt-out-fields.ts'
import { optOutChanges, optOutsOf } from './opt-outs.ts'

export interface ImportSettings extends CrmSources {
  title: string
  /** The CRM's address, if it is known. */
  site?: string
  /** By person, the export that first had them. */
  batches: ReadonlyMap<number, number>
  /** By person, the fields that their contact showed at the last export. */
  shown: ReadonlyMap<number, string>
  optOutFields?: OptOutFields
}

/** One import takes one type of contact, one key and one mode, so each of those has a file. */
const FILE_NAMES = { people: 'import', update: 'update', 'update-by-external-id': 'update_by_external_id' } as const
const TYPE_ENDINGS = { person: '', organization: '_organizations', household: '_households' }
type Mode = keyof typeof FILE_NAMES

const NOTES = {
  'likely typo': 'by hand: the new value looks like a typo',
  'has another': 'by hand: the contact has another',
  'not taken': 'by hand: the field does not take this value',
  'no field': 'by hand: there is no field for it',
  'mixes addresses': 'by hand: a part of the old address would stay',
}
const COUPLE = 'by hand: a couple or family, whose values belong on their own contacts'
const VANISHED = 'by hand: the CRM no longer has this contact, or never took it'

export class ImportFiles implements Layout {
  readonly files: NamedFile[] = []
  readonly #format: ImportFormat
  readonly #gate: ConsentGate
  readonly #settings: ImportSettings
  readonly #rules: ContactRules
  readonly #idsOf: ReturnType<typeof crmIdReader>
  readonly #known: KnownContacts
  readonly #headers: Record<ContactType, CrmFieldNames>
  readonly #shape: ContactShape
  readonly #tables = new Map<string, { file: CsvFile; fields: ContactField[] }>()
  readonly #changes = new CsvFile(['person_id', 'crm_id', 'name', 'field', 'old', 'new', 'from', 'note'])
  readonly #tally = { known: 0, uncertain: 0, incomplete: 0, birthDates: 0, byHand: 0, organizations: 0, couples: 0 }
  readonly #heldBack = { 'no payment': 0, 'open question': 0, 'deleted there': 0 }
  #areOrganizationsUnseen?: boolean
  readonly #uncarried = new Map<OptOut, number>()

  constructor(format: ImportFormat, gate: ConsentGate, rules: ContactRules, settings: ImportSettings) {
    this.#format = format
    this.#gate = gate
    this.#settings = settings
    this.#rules = rules
    this.#idsOf = crmIdReader(format, gate.sources, settings)
    this.#known = new KnownContacts(format, gate, this.#idsOf, settings)
    this.#headers = { ...format.headers, person: personHeaders(format, gate, settings) }
    this.#shape = { ...format, has: (field, type) => field in this.#headers[type] }
    for (const [mode, name] of Object.entries(FILE_NAMES) as [Mode, string][]) {
      for (const [type, ending] of Object.entries(TYPE_ENDINGS) as [ContactType, string][]) {
        // With no email in it, a row whose external id is unknown cannot be taken for a relative who shares one.
        const fields = (Object.keys(this.#headers[type]) as ContactField[]).filter(
          (field) => field !== 'email' || mode !== 'update-by-external-id',
        )
        const key = mode === 'update' ? format.idHeader : settings.externalIdHeader
        const file = new CsvFile([key, ...fields.map((field) => this.#headers[type][field] ?? '')])
        this.#tables.set(`${mode} ${type}`, { file, fields })
        const isOptional = mode !== 'people' || type !== 'person'
        this.files.push({ kind: mode, name: `${settings.title.toLowerCase()}_${name}${ending}.csv`, file, isOptional })
      }
    }
    this.files.push({ kind: 'changes', name: 'field_changes.csv', file: this.#changes })
  }

  madeId(person: number): SystemId {
    return { system: this.#settings.externalIdHeader, id: this.#known.freeKey(person) }
  }

  countPayee(): void {
    this.#heldBack['no payment']++
  }

  isDeletedThere(person: number): boolean {
    return this.#rules.isDeletedThere(person)
  }

  mergeLink(system: string, keep: string, merge: string): string {
    return system === this.#format.idHeader ? this.#format.mergeLink(this.#settings.site ?? '', keep, merge) : ''
  }

  place(person: Cleared, lastKey?: string): Placement | undefined {
    // Without the CRM's own record, whichever sources were chosen, the person would be added to it again.
    const whole = person.whole ?? person
    const found = rankIds(whole.members.flatMap(this.#idsOf), this.#gate.sources)
    const crmIds = found.filter(({ system }) => system === this.#format.idHeader)
    const ids = crmIds.length > 0 ? crmIds : found
    const kept = ids[0] ?? this.madeId(person.id)
    const earlierKey = lastKey === kept.id ? lastKey : undefined
    const reason = isHeld(kept) ? undefined : this.#rules.whyNoContact(whole)
    // An earlier export has made the contact already, and later ones keep it up to date.
    if (reason && (earlierKey === undefined || reason === 'deleted there')) {
      this.#heldBack[reason]++
      return undefined
    }
    if (lastKey !== undefined && ids.length === 0 && this.#known.hasVanished(person, lastKey)) {
      const name = displayName(contactOf(this.#gate.people.plan, person.cells))
      this.#changes.add([formatPersonId(person.id), lastKey, name, '', '', '', '', VANISHED])
      this.#heldBack['deleted there']++
      // It stays in the history under that id, so that later exports know too.
      return {
        ...this.#line('update', 'person', lastKey, BLANK_CONTACT),
        key: lastKey,
        ids,
        isUpToDate: true,
        wasThere: true,
      }
    }
    const standing = this.#standing(kept, TYPE_OF_KIND[kindOfPerson(person)])
    const before = earlierKey === undefined ? undefined : this.#settings.shown.get(person.id)
    const shown = isHeld(kept) ? fieldsShown(standing.contact, standing.day, before) : ''
    standing.ages = { ...clearedIn(shown), ...standing.ages }
    const inCrm = ids.filter(isHeld).map(({ member }) => member)
    const waits = this.#rules.hasOpenQuestion(whole)
    if (waits) this.#heldBack['open question']++
    const offers = waits ? [] : this.#rules.offers(person, inCrm)
    const optOuts = optOutsOf(this.#gate, whole, false)
    const changes = [
      ...this.#rules.changes(this.#shape, standing, person, offers, inCrm),
      ...optOutChanges(this.#shape, standing, optOuts),
    ]
    const contact = withChanges(this.#untouched(standing), changes)
    if (!isHeld(kept) && isCoupleAsOne(person, standing.type)) {
      if (this.#rules.belongsToPartners(whole)) return undefined
      const name = displayName(contactOf(this.#gate.people.plan, person.cells, 'household'))
      this.#tally.couples++
      this.#changes.add([formatPersonId(person.id), '', name, '', '', '', '', COUPLE])
      this.#list(person.id, '', name, changes, COUPLE)
      return undefined
    }
    if (!isHeld(kept) && earlierKey === undefined && !this.#format.isComplete(contact, standing.type)) {
      this.#tally.incomplete++
      this.#list(person.id, '', displayName(contact), changes, `by hand: a new contact needs ${this.#format.needs}`)
      return undefined
    }
    const isNewOrganization = !isHeld(kept) && earlierKey === undefined && standing.type === 'organization'
    if (isNewOrganization) this.#areOrganizationsUnseen ??= this.#showsOnlyPeople()
    if (isNewOrganization && this.#areOrganizationsUnseen) {
      this.#tally.organizations++
      this.#list(person.id, '', displayName(contact), changes, 'by hand: the CRM may have this organization')
      return undefined
    }
    const mode = this.#modeOf(kept, waits)
    if (mode === 'update-by-external-id')
      for (const change of changes) if (change.field === 'email') change.obstacle ??= 'no field'
    const sent = changes.filter(({ obstacle }) => !obstacle).map(({ field }) => field)
    const { file, row } = this.#line(
      mode,
      standing.type,
      kept.id,
      mode === 'people' ? contact : partsToSend(contact, sent),
    )

    const write = (isChanged: boolean): void => {
      const name = displayName(withChanges(standing.contact, changes))
      this.#list(
        person.id,
        kept.id,
        name,
        mode === 'people' && !isHeld(kept) && !waits ? changes.filter(({ obstacle }) => obstacle) : changes,
      )
      for (const duplicate of ids.slice(1)) this.#optOut(person.id, duplicate, optOuts, name)
      if (mode === 'people' && !this.#format.upserts && isChanged && earlierKey === kept.id) {
        const again = this.#line('update-by-external-id', standing.type, kept.id, contact)
        again.file.add(again.row)
      }
      if (!contact.birthDate && offers.some((offer) => offer.hasUnusableBirthDate)) this.#tally.birthDates++
    }
    if (isHeld(kept)) this.#tally.known++
    else if (kept.member && this.#format.readId(kept.id, false)) this.#tally.uncertain++
    return {
      file,
      row,
      key: kept.id,
      ids,
      isUpToDate: (isHeld(kept) || waits) && sent.length === 0,
      wasThere: isHeld(kept),
      shown: shown || undefined,
      onWritten: write,
    }
  }

  /** Each contact of someone who is withheld gets their opt-outs, and no other value. */
  withhold({ id, withheld }: Withheld, earlierKey?: string): RankedId[] {
    if (withheld === 'no person') return []
    const [person] = this.#gate.people.withIds([id])
    const optOuts = optOutsOf(this.#gate, person, withheld === 'revoked')
    const ids = rankIds(person.members.flatMap(this.#idsOf), this.#gate.sources).filter(
      (found) => isHeld(found) || found.id === earlierKey,
    )
    const made = this.madeId(id)
    const type = TYPE_OF_KIND[kindOfPerson(person)]
    for (const found of ids.length === 0 && earlierKey === made.id ? [made] : ids)
      this.#optOut(id, found, optOuts, '', type)
    return ids
  }

  warnings(): Notice[] {
    const { title: crm, externalIdHeader: field } = this.#settings
    const { known, uncertain, incomplete, birthDates, byHand, organizations, couples } = this.#tally
    const { 'no payment': payees, 'open question': waiting, 'deleted there': deleted } = this.#heldBack
    return [
      uncertain > 0 && notices.idsTakenAsExternal({ crm, field, people: uncertain }),
      known + uncertain === 0 && notices.noCrmIds({ crm }),
      incomplete > 0 && notices.incompleteContacts({ crm, needs: this.#format.needs, people: incomplete }),
      organizations > 0 && notices.organizationsUnseen({ crm, organizations }),
      couples > 0 && notices.couplesLeftOut({ crm, couples }),
      payees > 0 && notices.payeesLeftOut({ people: payees }),
      waiting > 0 && notices.questionsHeldBack({ people: waiting }),
      deleted > 0 && notices.deletedThere({ crm, contacts: deleted }),
      birthDates > 0 && notices.birthDatesLeftEmpty({ people: birthDates }),
      byHand > 0 && notices.valuesLeftOut({ crm, values: byHand }),
      ...[...this.#uncarried].map(([kind, people]) => notices.optOutNotCarried({ crm, kind, people })),
    ].filter((warning) => warning !== false)
  }

  /** Where organizations are a table of their own, an export of the CRM's contacts says nothing of which it has. */
  #showsOnlyPeople(): boolean {
    const { typeOfId, idHeader } = this.#format
    if (!typeOfId) return false
    let showsPeople = false
    for (const { members } of this.#gate.judged()) {
      for (const { system, id, member } of members.flatMap(this.#idsOf).filter(isHeld)) {
        if ((system === idHeader ? typeOfId(id) : member?.kind) === 'organization') return false
        showsPeople = true
      }
    }
    return showsPeople
  }

  #standing(id: SystemId, typeIfNew: ContactType): Standing {
    if (!id.member || !isHeld(id)) return { contact: BLANK_CONTACT, day: '', type: this.#format.typeFor(typeIfNew) }
    const held = this.#rules.reader.held(id.member)
    const type = (id.system === this.#format.idHeader && this.#format.typeOfId?.(id.id)) || held.type
    return { ...held, type, contact: this.#format.reshape(held.contact, type) }
  }

  /** The CRM's values, as far as they can go back just as they are. An empty cell changes nothing either. */
  #untouched({ contact, unread }: Standing): Contact {
    const untouched = { ...BLANK_CONTACT }
    for (const [field, value] of Object.entries(contact) as [ContactField, string][]) {
      if (isOptOut(field)) continue
      if (value !== '' && !unread?.includes(field) && this.#format.accept(field, value, contact) === value)
        untouched[field] = value
    }
    return untouched
  }

  #modeOf(id: SystemId, exists: boolean): Mode {
    if (id.system === this.#format.idHeader) return 'update'
    return (exists || isHeld(id)) && !this.#format.upserts ? 'update-by-external-id' : 'people'
  }

  #line(mode: Mode, type: ContactType, key: string, contact: Contact): { file: CsvFile; row: string[] } {
    const { file, fields } = this.#tables.get(`${mode} ${type}`) as { file: CsvFile; fields: ContactField[] }
    const cellOf = (field: ContactField): string =>
      contact[field] && (isOptOut(field) ? this.#format.ticked : contact[field])
    return { file, row: [key, ...fields.map(cellOf)] }
  }

  #optOut(person: number, id: SystemId, optOuts: readonly OptOut[], name: string, type: ContactType = 'person'): void {
    if (optOuts.length === 0) return
    const standing = this.#standing(id, type)
    const ticks = optOutChanges(this.#shape, standing, optOuts)
    this.#list(person, id.id, name, ticks)
    if (ticks.every(({ obstacle }) => obstacle)) return
    const { file, row } = this.#line(this.#modeOf(id, true), standing.type, id.id, withChanges(BLANK_CONTACT, ticks))
    file.add(row)
  }

  #list(person: number, id: string, name: string, changes: readonly FieldChange[], note = ''): void {
    for (const { field, old, new: value, from, obstacle } of changes) {
      const source = from ? withExportName(this.#gate.sources[from.source]).name : ''
      this.#changes.add([
        formatPersonId(person),
        id,
        name,
        FIELD_TITLES[field],
        old,
        value,
        source,
        obstacle ? NOTES[obstacle] : note,
      ])
      if (obstacle && isOptOut(field)) this.#uncarried.set(field, (this.#uncarried.get(field) ?? 0) + 1)
      else if (obstacle) this.#tally.byHand++
    }
  }
}

/** An old value that went back would undo an edit made in the CRM since. An address goes whole: a state needs its country. */
function partsToSend(contact: Contact, changed: readonly ContactField[]): Contact {
  const address = ADDRESS_PARTS.some((part) => changed.includes(part)) ? ADDRESS_PARTS : []
  const fields = [...changed, ...address]
  return withChanges(
    BLANK_CONTACT,
    fields.map((field) => ({ field, new: contact[field] })),
  )
}

/** With the organization's own fields for opt-outs. The one for deaths may be an add-on's, which an input must show. */
function personHeaders(format: ImportFormat, gate: ConsentGate, { optOutFields }: ImportSettings): CrmFieldNames {
  const custom = gate.sources.flatMap(({ headers }) => headers.filter((header) => format.customField?.test(header)))
  const { deceased, ...standard } = format.headers.person
  const found = findOptOutFields(custom)
  const added = Object.entries(found).filter(([field]) => !(field in standard))
  const headers = { ...standard, ...Object.fromEntries(added), ...optOutFields }
  const addOn = deceased && format.customField?.test(deceased) ? deceased.split('__')[0] : undefined
  if (headers.deceased || (addOn && !custom.some((header) => header.startsWith(`${addOn}__`)))) return headers
  for (const person of gate.judged()) if (gate.restrictionsOf(person).has('deceased')) return { ...headers, deceased }
  return headers
}

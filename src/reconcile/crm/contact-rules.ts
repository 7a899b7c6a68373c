import { withoutBad } from '../../person/bad-marks.ts'
import type { Cleared, ConsentGate } from '../consent/gate.ts'
import { markedAddressTest, markedContacts } from '../households/bad-addresses.ts'
import { findPartners } from '../households/group-homes.ts'
import { kindOfPerson, residentOf } from '../households/residents.ts'
import type { Member, Person } from '../workspace/people.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { type FieldChange, type Standing, valueChanges, withChanges } from './changes.ts'
import { ADDRESS_PARTS, type ContactOffer, ContactReader, type ContactType, cellsAsFiled } from './contact.ts'
import type { ContactShape } from './crm.ts'
import { valuesLeftOut } from './left-out.ts'
import { peopleDeletedThere } from './live/deleted-contacts.ts'
import { voidPaymentTest } from './payments.ts'

/*
 * What may be written to a CRM. Import files and a push both ask here, and invariants.test.ts checks that:
 * 1. Nothing is overwritten, unless by a reviewer's choice or a value known to be newer, listed old beside new. A value
 *    is as old as its last change (field-ages.ts), and one that the contact holds in any slot replaces none (valueChanges).
 * 2. Nobody is created twice (made-contacts.ts), or again after staff removed them, undo or not (whyNoContact).
 * 3. An email, phone, birth date or gender that cannot be sent is listed (left-out.ts). No country is guessed (country.ts).
 * 4. A second push of unchanged data writes nothing (own-writes.ts).
 * 5. An open question, money paid out, and a failed or test payment make no contact (whyNoContact).
 * 6. An opt-out is carried as it is, no weaker and no stronger (opt-outs.ts).
 */

export type NoContact = 'no payment' | 'open question' | 'deleted there'

/** Where a contact is one person, a row that names two makes none. */
export const isCoupleAsOne = (person: Person, type: ContactType): boolean =>
  type === 'person' && kindOfPerson(person) === 'couple'

export class ContactRules {
  readonly reader: ContactReader
  readonly #gate: ConsentGate
  readonly #questioned: ReadonlySet<number>
  readonly #deleted: ReadonlySet<number>
  readonly #isVoid: (member: Member) => boolean
  #isMarkedBad?: ReturnType<typeof markedAddressTest>
  #couplesKnown?: ReadonlySet<number>
  #badContacts?: ReadonlySet<string>

  constructor(workspace: Workspace, gate: ConsentGate, crm: string) {
    this.reader = new ContactReader(gate.people)
    this.#gate = gate
    this.#isVoid = voidPaymentTest(gate)
    this.#questioned = new Set(
      workspace.db.column<number>(
        `SELECT person FROM records WHERE key IN (
           SELECT a FROM queue UNION SELECT b FROM queue UNION SELECT a FROM contradictions UNION SELECT b FROM contradictions)`,
      ),
    )
    this.#deleted = new Set(peopleDeletedThere(workspace, crm))
  }

  hasOpenQuestion({ id }: Person): boolean {
    return this.#questioned.has(id)
  }

  isDeletedThere(person: number): boolean {
    return this.#deleted.has(person)
  }

  /** Whether a couple's row leaves nothing to add: each partner has records of their own, and it holds no opt-out. */
  belongsToPartners(couple: Person): boolean {
    const gate = this.#gate
    this.#couplesKnown ??= new Set(
      [...findPartners(Array.from(gate.judged(), (one) => residentOf(gate.people, one)))].flatMap(
        ([{ id, givenNames }, partners]) => (partners.length >= Math.max(1, givenNames.length) ? id : []),
      ),
    )
    return this.#couplesKnown.has(couple.id) && gate.restrictionsOf(couple).size === 0
  }

  /** Why someone whom the CRM does not have is not added to it. */
  whyNoContact(person: Person): NoContact | undefined {
    if (person.members.every(this.#isVoid)) return 'no payment'
    if (this.hasOpenQuestion(person)) return 'open question'
    return this.isDeletedThere(person.id) ? 'deleted there' : undefined
  }

  /**
   * What a person's records offer to the contact that is kept, the first of `inCrm`. The CRM's own duplicates of it only
   * fill gaps, since any edit there renews their date. A payment often fails for a wrong address, so it offers nothing.
   */
  offers({ id, members }: Person, inCrm: readonly (Member | undefined)[]): ContactOffer[] {
    const sound = members.filter((member) => inCrm.includes(member) || !this.#isVoid(member))
    return (sound.length > 0 ? sound : members.filter((member) => !this.reader.isPaymentOut(member)))
      .filter((member) => member !== inCrm[0] || member.edits.length > 0)
      .map((member) => ({ ...this.#withoutBadContacts(member), ...(inCrm.includes(member) && { day: '' }) }))
      .map((offer) => this.#withoutBadAddress(id, offer))
  }

  #withoutBadContacts(member: Member): ContactOffer {
    const { people, sources } = this.#gate
    this.#badContacts ??= markedContacts(people, this.#gate.judged(), (one) =>
      cellsAsFiled(one, sources[one.source].headers),
    )
    const [bad, { fields, targets }] = [this.#badContacts, people.plan]
    const cells = member.cells.map((cell, at) => withoutBad(fields[targets[member.source][at]], cell, bad))
    return { ...this.reader.offer({ ...member, cells }), member }
  }

  #withoutBadAddress(person: number, offer: ContactOffer): ContactOffer {
    this.#isMarkedBad ??= markedAddressTest(this.#gate.people, () => this.#gate.judged())
    if (!this.#isMarkedBad(person, offer.address)) return offer
    return {
      ...offer,
      contact: withChanges(
        offer.contact,
        ADDRESS_PARTS.map((field) => ({ field, new: '' })),
      ),
    }
  }

  /** The values to write, and those left to be entered by hand. */
  changes(
    shape: ContactShape,
    standing: Standing,
    person: Cleared,
    offers: readonly ContactOffer[],
    inCrm: readonly (Member | undefined)[],
  ): FieldChange[] {
    const { people } = this.#gate
    const changes = valueChanges(shape, standing, offers, person, people)
    const slots = inCrm.flatMap((member) => member?.cells ?? [])
    return [...changes, ...valuesLeftOut(shape, standing, changes, slots, offers, person, people)]
  }
}

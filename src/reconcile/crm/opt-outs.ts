import { CHANNELS } from '../consent/channels.ts'
import type { ConsentGate } from '../consent/gate.ts'
import type { Person } from '../workspace/people.ts'
import type { FieldChange, Standing } from './changes.ts'
import { BULK_HEADER, OPT_OUT_OF, type OptOut, TICKED } from './contact.ts'
import type { ContactShape } from './crm.ts'

/** A no to everything, and a death, close every channel. A no to bulk email leaves personal email open. */
export function optOutsOf(gate: ConsentGate, person: Person, hasRefused: boolean): OptOut[] {
  const restrictions = gate.restrictionsOf(person)
  const closesAll = hasRefused || restrictions.has('deceased')
  if (closesAll) for (const channel of CHANNELS) restrictions.add(channel)
  const isBulkOnly = !closesAll && restrictions.has('email') && !refusesPersonalEmail(gate, person)
  return [
    ...[...restrictions]
      .filter((kind) => kind !== 'share')
      .map((kind) => (kind === 'email' && isBulkOnly ? 'noBulkEmail' : OPT_OUT_OF[kind])),
    ...(hasRefused ? (['noContact'] as const) : []),
  ]
}

function refusesPersonalEmail(gate: ConsentGate, { id, members }: Person): boolean {
  const withoutBulk = members.map((member) => {
    const { headers } = gate.sources[member.source]
    return { ...member, cells: member.cells.map((cell, at) => (BULK_HEADER.test(headers[at]) ? '' : cell)) }
  })
  return gate.restrictionsOf({ id, members: withoutBulk }).has('email')
}

/** An opt-out is set, and never cleared. */
export function optOutChanges(
  shape: ContactShape,
  { contact, type }: Standing,
  optOuts: readonly OptOut[],
): FieldChange[] {
  // Where there is one field for email, or that one is set already, it stands for bulk email too.
  const hasBulkField = shape.has('noBulkEmail', type) && contact.noEmail === ''
  return (
    optOuts
      .map((field) => (field === 'noBulkEmail' && !hasBulkField ? 'noEmail' : field))
      // A CRM with no field for a no to everything has it through the channels.
      .filter((field) => contact[field] === '' && (field !== 'noContact' || shape.has(field, type)))
      .map((field) => ({ field, old: '', new: TICKED, obstacle: shape.has(field, type) ? undefined : 'no field' }))
  )
}

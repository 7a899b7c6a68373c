import { KithwiseError } from '../../error.ts'
import { consentHeaderSense, saysDeceased } from '../../person/consent/headers.ts'
import { restrictingColumn } from '../consent/channels.ts'
import { OPT_OUT_OF } from './contact.ts'
import type { OptOutFields } from './crm.ts'
import { noSuchField } from './live/notices.ts'

/** Among the names of fields, those in which a tick is one opt-out, such as Do_Not_Mail__c. */
export function findOptOutFields(names: readonly string[]): OptOutFields {
  const found: OptOutFields = {}
  for (const name of names.filter((name) => !/date|reason|\bon\b/i.test(name.replaceAll('_', ' ')))) {
    const about = restrictingColumn(name)?.about
    if (consentHeaderSense(name)?.words === 'do not contact') found.noContact ??= name
    else if (about?.no === 'Yes' && about.kinds.length === 1 && about.kinds[0] !== 'share')
      found[OPT_OUT_OF[about.kinds[0]]] ??= name
  }
  return found
}

/** Among a live CRM's tick boxes, with those that the user named. */
export function optOutFieldsAmong(
  boxes: readonly string[],
  named: OptOutFields | undefined,
  crm: string,
): OptOutFields {
  const field = Object.values(named ?? {}).find((name) => !boxes.includes(name))
  if (field) throw new KithwiseError('usage', noSuchField({ crm, field }))
  return { ...findOptOutFields(boxes), ...named }
}

/** A pull brings such fields along, whatever their type, so that no refusal stays behind in the CRM. */
export function isAboutConsent(name: string): boolean {
  return consentHeaderSense(name) !== undefined || saysDeceased(name) || /consent|solicit|suppress/i.test(name)
}

import { createHmac } from 'node:crypto'
import { type ContactField, isOptOut } from '../contact.ts'
import type { Crm, CrmFieldNames } from '../crm.ts'
import type { Connector, RemoteWrite, SettledConnection } from '../live/connector.ts'
import { credentialIn, Service } from '../live/service.ts'

/* The envelope, the first six names and the signature are constituent-reconciler's, so that its receivers keep working. */

const NAMES: CrmFieldNames = {
  first: 'first_name',
  last: 'last_name',
  birthDate: 'dob',
  email: 'email',
  phone: 'phone',
  street: 'address',
  middle: 'middle_name',
  suffix: 'suffix',
  name: 'organization',
  sex: 'sex',
  mobile: 'mobile',
  street2: 'address_2',
  city: 'city',
  region: 'region',
  postcode: 'postcode',
  country: 'country',
  noEmail: 'do_not_email',
  noPhone: 'do_not_call',
  noPost: 'do_not_mail',
  noSms: 'do_not_text',
  noSolicit: 'do_not_solicit',
  noContact: 'do_not_contact',
  deceased: 'deceased',
  household: 'household_id',
}

/** These say that the contact is at fault. Any other would meet every contact alike. */
const REFUSALS = [400, 409, 413, 422]

async function connect(settings: SettledConnection): Promise<Connector> {
  const service = new Service(settings, { title: 'the webhook' })
  const secret = settings.signingSecretEnv && credentialIn(settings.signingSecretEnv)
  const keyField = settings.externalIdField ?? 'external_identifier'

  async function post({ key, values }: RemoteWrite): Promise<string | undefined> {
    const changed = Object.entries(values) as [ContactField, string][]
    const body = JSON.stringify({
      schema_version: 1,
      event: 'constituent.resolved',
      external_id_field: keyField,
      external_id: key,
      fields: Object.fromEntries(
        changed.map(([field, value]) => [NAMES[field], isOptOut(field) ? value !== '' : value || null]),
      ),
    })
    const headers: Record<string, string> = {}
    if (secret) headers['X-Reconciler-Signature'] = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`
    const answer = await service.send({ method: 'POST', url: settings.endpoint, headers, body, isWrite: true })
    if (answer.status < 300) return undefined
    if (REFUSALS.includes(answer.status)) return service.codeOf(answer)
    throw service.failure(answer)
  }

  return {
    batchSize: 1,
    keyField,
    households: 'labels',
    has: (field) => field in NAMES,
    reshape: (contact) => ({
      ...contact,
      phone: contact.phone || contact.mobile,
      mobile: contact.phone && contact.mobile,
    }),
    accept: (_, value) => value,
    typeFor: (type) => type,
    isComplete: ({ first, last, name, email, phone }) => first + last + name + email + phone !== '',
    canCreate: () => true,
    write: async ([write]) => [await post(write)],
  }
}

export const webhook: Crm = { title: 'Webhook', canBePulled: false, connect }

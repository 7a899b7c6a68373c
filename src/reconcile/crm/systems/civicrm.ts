import { z } from 'zod'
import { GENERATIONS } from '../../../person/names/name-words.ts'
import { foldWords } from '../../../text/fold.ts'
import { wordSet } from '../../../text/word-list.ts'
import { BLANK_CONTACT, type Contact, type ContactField, type ContactType, isOptOut, TICKED } from '../contact.ts'
import { countryCode, countryName, isRegionOf, regionCode } from '../country.ts'
import {
  type ContactShape,
  type Crm,
  type CrmFieldNames,
  EXTERNAL_ID_HEADERS,
  type ImportFormat,
  withinLength,
} from '../crm.ts'
import {
  type Connector,
  isolatingRefusals,
  type RemoteContact,
  type RemoteWrite,
  type SettledConnection,
  textOf,
} from '../live/connector.ts'
import { type Answer, Service } from '../live/service.ts'

/* Titles, lengths and options are those of civicrm-core's schema/ and its default data. */

const LENGTHS = {
  first: 64,
  middle: 64,
  last: 64,
  name: 128,
  email: 254,
  phone: 32,
  street: 96,
  street2: 96,
  city: 64,
  postcode: 64,
}
const SUFFIXES = ['Jr.', 'Sr.', 'II', 'III', 'IV', 'V', 'VI', 'VII']
/** It knows these by their usual English names. Others go by their ISO codes, as it may spell them otherwise. */
const USUAL_NAMES = wordSet('AU BR CA DE ES FR GB IE IN IT JP MX NL NZ US')

function accept(field: ContactField, value: string, contact: Contact): string {
  const country = countryCode(contact.country)
  if (field === 'suffix') {
    const words = foldWords(value)
    return SUFFIXES.find((suffix) => foldWords(suffix) === (GENERATIONS.get(words) ?? words)) ?? ''
  }
  // A state that it cannot find in the country fails the whole row.
  if (field === 'region') return isRegionOf(value, country) ? regionCode(value) : ''
  if (field === 'country') return USUAL_NAMES.has(country) && countryName(country) === value ? value : country
  return withinLength(LENGTHS, field, value)
}

const SHAPE: Omit<ContactShape, 'has'> = {
  reshape: (contact) => ({ ...contact, phone: contact.phone || contact.mobile, mobile: '' }),
  accept,
  typeFor: (type) => type,
  isComplete: ({ first, last, name, email }, type) => Boolean(type === 'person' ? (first && last) || email : name),
}

const SHARED_TITLES: CrmFieldNames = {
  email: 'Email',
  phone: 'Phone',
  street: 'Street Address',
  street2: 'Supplemental Address 1',
  city: 'City',
  region: 'State/Province',
  postcode: 'Postal Code',
  country: 'Country',
  noEmail: 'Do Not Email',
  noPhone: 'Do Not Phone',
  noPost: 'Do Not Mail',
  noSms: 'Do Not Sms',
  noBulkEmail: 'No Bulk Emails (User Opt Out)',
}

const FILES: ImportFormat = {
  ...SHAPE,
  idHeader: 'Contact ID',
  externalIdHeader: EXTERNAL_ID_HEADERS.civicrm,
  readId: (text) => (/^[1-9]\d{0,9}$/.test(text) ? text : ''),
  isIdHeader: (words, headers) =>
    /^(internal )?contact id$|^civi/.test(words) ||
    (words === 'id' && ['contact_type', 'sort_name'].every((name) => headers.includes(name))),
  hasTellingIds: false,
  // Where no contact has the external id, Update falls back on the dedupe rule, by default the email alone.
  upserts: false,
  headers: {
    person: {
      first: 'First Name',
      middle: 'Middle Name',
      last: 'Last Name',
      suffix: 'Individual Suffix',
      birthDate: 'Birth Date',
      sex: 'Gender',
      ...SHARED_TITLES,
      deceased: 'Deceased',
    },
    organization: { name: 'Organization Name', ...SHARED_TITLES },
    household: { name: 'Household Name', ...SHARED_TITLES },
  },
  ticked: '1',
  needs: 'a first and a last name, or an email',
  mergeLink: (site, keep, merge) =>
    `${site.replace(/(\/civicrm\/ajax\/api4)?\/*$/, '')}/civicrm/contact/merge?reset=1&cid=${keep}&oid=${merge}`,
}

/* APIv4. Writing through `email_primary` and its like changes the primary email, or adds one. */

const API_NAMES: CrmFieldNames = {
  first: 'first_name',
  middle: 'middle_name',
  last: 'last_name',
  suffix: 'suffix_id:name',
  birthDate: 'birth_date',
  sex: 'gender_id:name',
  email: 'email_primary.email',
  phone: 'phone_primary.phone',
  street: 'address_primary.street_address',
  street2: 'address_primary.supplemental_address_1',
  city: 'address_primary.city',
  postcode: 'address_primary.postal_code',
  country: 'address_primary.country_id:abbr',
  region: 'address_primary.state_province_id:abbr',
  noEmail: 'do_not_email',
  noBulkEmail: 'is_opt_out',
  noPhone: 'do_not_phone',
  noPost: 'do_not_mail',
  noSms: 'do_not_sms',
  deceased: 'is_deceased',
}
const CONTACT_TYPES: Record<ContactType, string> = {
  person: 'Individual',
  organization: 'Organization',
  household: 'Household',
}
const OTHER_SLOTS = [
  ['Email', 'email', 'Other Emails'],
  ['Phone', 'phone', 'Other Phones'],
  ['Address', 'street_address', 'Other Streets'],
]
const MEMBER_OF = 'Household Member of'
const PAGE_SIZE = 500

const RESULT = z.object({ values: z.array(z.record(z.string(), z.unknown())) })
type ApiRow = Record<string, unknown>
type Condition = [field: string, operator: string, value: unknown]

const isTrue = (value: unknown): boolean => value === true || textOf(value) === '1'
const errorCode = (body: unknown): unknown => (body as { error_code?: unknown } | undefined)?.error_code

async function connect(settings: SettledConnection): Promise<Connector> {
  const service = new Service(settings, { title: 'CiviCRM', errorCode })
  const site = settings.endpoint.replace(/\/+$/, '')
  const api = site.endsWith('/api4') ? site : `${site.replace(/\/civicrm$/, '')}/civicrm/ajax/api4`
  const keyField = settings.externalIdField ?? 'external_identifier'
  const names: CrmFieldNames = { ...API_NAMES, ...settings.optOutFields }
  const limit = settings.pageSize ?? PAGE_SIZE
  const unreadable = new Set<string>()

  const call = (entity: string, action: string, params: object): Promise<Answer> =>
    service.send({
      method: 'POST',
      url: `${api}/${entity}/${action}`,
      headers: { 'Content-Type': 'application/x-www-form-urlencoded', 'X-Requested-With': 'XMLHttpRequest' },
      body: String(new URLSearchParams({ params: JSON.stringify(params) })),
      isWrite: action !== 'get',
    })

  /** An error of the API's own, unlike a web server's, says that the request is over. */
  async function change(entity: string, action: string, params: object): Promise<string | undefined> {
    const answer = await call(entity, action, params)
    if (errorCode(answer.body) !== undefined && answer.status !== 401 && answer.status !== 403)
      return service.codeOf(answer)
    service.expect(answer, RESULT)
    return undefined
  }

  /** Gifts and relationships are read where the user may, and a site may have no CiviContribute at all. */
  async function ifAllowed(entity: string, params: object): Promise<ApiRow[]> {
    if (unreadable.has(entity)) return []
    const answer = await call(entity, 'get', params)
    if (errorCode(answer.body) === undefined && ![403, 404].includes(answer.status))
      return service.expect(answer, RESULT).values
    unreadable.add(entity)
    return []
  }

  async function get(where: Condition[], limit = 0): Promise<RemoteContact[]> {
    const own = ['id', 'contact_type', keyField, 'modified_date', 'organization_name', 'household_name', 'is_deleted']
    const params = { select: [...own, ...Object.values(names)], where, orderBy: { id: 'ASC' }, limit }
    const contacts = service.expect(await call('Contact', 'get', params), RESULT).values.map(asContact)
    if (contacts.length === 0) return []
    const memberships = await ifAllowed('Relationship', {
      select: ['contact_id_a', 'contact_id_b'],
      where: [
        ['contact_id_a', 'IN', contacts.map(({ id }) => Number(id))],
        ['relationship_type_id:name', '=', MEMBER_OF],
        ['is_active', '=', true],
      ],
      orderBy: { id: 'ASC' },
    })
    const households = new Map(memberships.map((row) => [textOf(row.contact_id_a), textOf(row.contact_id_b)]))
    for (const { id, contact } of contacts) contact.household = households.get(id) ?? ''
    return contacts
  }

  function asContact(row: ApiRow): RemoteContact {
    const types = Object.keys(CONTACT_TYPES) as ContactType[]
    const type = types.find((known) => CONTACT_TYPES[known] === row.contact_type) ?? 'person'
    const contact = { ...BLANK_CONTACT, name: type === 'person' ? '' : textOf(row[`${type}_name`]) }
    for (const [field, name] of Object.entries(names) as [ContactField, string][])
      contact[field] = isOptOut(field) ? (isTrue(row[name]) ? TICKED : '') : textOf(row[name])
    contact.country = countryName(countryCode(contact.country)) || contact.country
    const [id, key, version] = [row.id, row[keyField], row.modified_date].map(textOf)
    return { id, key, type, contact, version, isInTrash: isTrue(row.is_deleted) }
  }

  /** Adds the emails, phones and streets that are not the primary ones. */
  async function addOtherSlots(page: readonly RemoteContact[]): Promise<void> {
    const byId = new Map(page.map((remote) => [remote.id, remote]))
    const where = [
      ['contact_id', 'IN', page.map(({ id }) => Number(id))],
      ['is_primary', '=', false],
    ]
    for (const [entity, field, header] of OTHER_SLOTS) {
      for (const row of await ifAllowed(entity, { select: ['contact_id', field], where, orderBy: { id: 'ASC' } })) {
        const remote = byId.get(textOf(row.contact_id))
        const cell = [remote?.more?.[header], textOf(row[field])].filter(Boolean).join('; ')
        if (remote && cell) remote.more = { ...remote.more, [header]: cell }
      }
    }
  }

  function asRecord({ id, key, type, values, contact }: RemoteWrite): ApiRow {
    const record: ApiRow = id ? { id: Number(id) } : { contact_type: CONTACT_TYPES[type], [keyField]: key }
    // A state's abbreviation is looked up within the country that comes with it.
    const { household, ...own } = values.region && contact.country ? { country: contact.country, ...values } : values
    for (const [field, value] of Object.entries(own) as [ContactField, string][]) {
      const text = field === 'country' ? countryCode(value) : value
      record[names[field] ?? `${type}_name`] = isOptOut(field) ? value !== '' : text || null
    }
    return record
  }

  function join({ id, values: { household } }: RemoteWrite): Promise<string | undefined> {
    const membership = { contact_id_a: Number(id), 'relationship_type_id:name': MEMBER_OF }
    if (household) {
      const records = [{ ...membership, contact_id_b: Number(household), is_active: true }]
      return change('Relationship', 'save', {
        records,
        match: ['contact_id_a', 'contact_id_b', 'relationship_type_id'],
      })
    }
    const where = Object.entries({ ...membership, is_active: true }).map(([field, value]) => [field, '=', value])
    return change('Relationship', 'update', { where, values: { is_active: false } })
  }

  const isLive: Condition = ['is_deleted', '=', false]
  return {
    ...SHAPE,
    batchSize: 25,
    keyField,
    households: 'records',
    has: (field, type) =>
      field in FILES.headers[type] ||
      (isOptOut(field) ? field in names && field !== 'deceased' : field === 'household' && type === 'person'),
    canCreate: () => true,
    finder: {
      async *all() {
        // By id and not by offset, so that a contact deleted meanwhile hides no other.
        for (let after = 0; ; ) {
          const page = await get([isLive, ['id', '>', after]], limit)
          if (page.length === 0) return
          const gifts = await ifAllowed('Contribution', {
            select: ['contact_id', 'COUNT(id) AS gifts'],
            where: [['contact_id', 'IN', page.map(({ id }) => Number(id))]],
            groupBy: ['contact_id'],
          })
          const counts = new Map(gifts.map((row) => [textOf(row.contact_id), textOf(row.gifts)]))
          await addOtherSlots(page)
          yield page.map((remote) => ({
            ...remote,
            more: { ...remote.more, 'Lifetime Gift Count': counts.get(remote.id) ?? '' },
          }))
          after = Number(page[page.length - 1].id)
        }
      },
      byIds: (ids) => get([isLive, ['id', 'IN', ids.map(Number)]]),
      byKeys: (keys) =>
        get([
          ['is_deleted', 'IN', [true, false]],
          [keyField, 'IN', keys],
        ]),
    },
    async write(writes) {
      const changing = writes.filter(({ values }) => Object.keys(values).some((field) => field !== 'household'))
      const refusals = await isolatingRefusals(changing, (some) =>
        change('Contact', 'save', { records: some.map(asRecord), match: [keyField] }),
      )
      const outcomes = writes.map((write) => refusals[changing.indexOf(write)])
      for (const [at, write] of writes.entries()) if ('household' in write.values) outcomes[at] ??= await join(write)
      return outcomes
    },
  }
}

export const civicrm: Crm = { title: 'CiviCRM', files: FILES, authEnv: 'CIVICRM_API_KEY', canBePulled: true, connect }

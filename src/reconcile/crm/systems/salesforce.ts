import { z } from 'zod'
import { BLANK_CONTACT, type ContactField, type ContactType, isOptOut, TICKED } from '../contact.ts'
import { countryCode, isRegionOf, regionCode } from '../country.ts'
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
  ELSEWHERE,
  type RemoteContact,
  type RemoteWrite,
  type SettledConnection,
  textOf,
} from '../live/connector.ts'
import { type Answer, asCode, Service } from '../live/service.ts'
import { isAboutConsent, optOutFieldsAmong } from '../opt-out-fields.ts'

/* The API names and lengths of the Contact and Account objects. */

const LENGTHS = {
  first: 40,
  middle: 40,
  last: 80,
  suffix: 40,
  name: 255,
  email: 80,
  phone: 40,
  mobile: 40,
  street: 255,
  city: 40,
  region: 80,
  postcode: 20,
  country: 80,
}
const EARLIEST_DATE = '1700-01-01'

const addressFields = (prefix: string): CrmFieldNames => ({
  street: `${prefix}Street`,
  city: `${prefix}City`,
  region: `${prefix}State`,
  postcode: `${prefix}PostalCode`,
  country: `${prefix}Country`,
})

const CONTACT_NAMES: CrmFieldNames = {
  first: 'FirstName',
  middle: 'MiddleName',
  last: 'LastName',
  suffix: 'Suffix',
  birthDate: 'Birthdate',
  email: 'Email',
  phone: 'Phone',
  mobile: 'MobilePhone',
  ...addressFields('Mailing'),
  noEmail: 'HasOptedOutOfEmail',
  noPhone: 'DoNotCall',
  // Of the Nonprofit Success Pack.
  deceased: 'npsp__Deceased__c',
}
const ACCOUNT_NAMES: CrmFieldNames = { name: 'Name', phone: 'Phone', ...addressFields('Billing') }

/** An id of 15 characters depends on letter case. Three more of these say which are capitals. */
const CHECK_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ012345'

/** Both forms of an id, and one of 18 whose case a spreadsheet has changed, give the same 15 characters. */
function shortId(id: string): string {
  if (id.length === 15 || (/[a-z]/.test(id) && /[A-Z]/.test(id))) return id.slice(0, 15)
  const isCapital = (at: number): number =>
    (CHECK_LETTERS.indexOf(id[15 + Math.floor(at / 5)].toUpperCase()) >> (at % 5)) & 1
  return [...id.slice(0, 15)]
    .map((letter, at) => (isCapital(at) ? letter.toUpperCase() : letter.toLowerCase()))
    .join('')
}

const SHAPE: Omit<ContactShape, 'has'> = {
  reshape: (contact, type) => ({
    ...contact,
    street: [contact.street, contact.street2].filter(Boolean).join(', '),
    street2: '',
    phone: contact.phone || (type === 'person' ? '' : contact.mobile),
  }),
  accept: (field: ContactField, value) =>
    field === 'birthDate' && value < EARLIEST_DATE ? '' : withinLength(LENGTHS, field, value),
  // An Account has no email and no opt-outs, so a couple stays one contact.
  typeFor: (type) => (type === 'household' ? 'person' : type),
  isComplete: ({ last, name }) => last + name !== '',
}

const FILES: ImportFormat = {
  ...SHAPE,
  idHeader: 'Id',
  externalIdHeader: EXTERNAL_ID_HEADERS.salesforce,
  readId: (text, isOrganization) =>
    /^00[13][a-z\d]{12}([a-z0-5]{3})?$/i.test(text) && (isOrganization || text[2] === '3') ? shortId(text) : '',
  isIdHeader: (words) => /^(id|.*\b(contact|salesforce|sf|sfdc|record|crm|case safe)\b.*)$/.test(words),
  hasTellingIds: true,
  typeOfId: (id) => (id.startsWith('001') ? 'organization' : 'person'),
  upserts: true,
  headers: { person: CONTACT_NAMES, organization: ACCOUNT_NAMES, household: ACCOUNT_NAMES },
  customField: /__c$/,
  ticked: 'true',
  needs: 'a last name',
  mergeLink: (site, keep, merge) =>
    `${site && new URL(site).origin}/merge/${keep.startsWith('001') ? 'acc' : 'con'}mergewizard.jsp?goNext=+Next+&cid=${keep}&cid=${merge}`,
}

/* The REST API: queries in pages, and sObject Collections of up to 200 records, each with an outcome of its own. */

const FIELD = z.object({
  name: z.string(),
  type: z.string().optional(),
  length: z.number().optional(),
  updateable: z.boolean().default(true),
  externalId: z.boolean().default(false),
})
const DESCRIPTION = z.object({
  fields: z.array(FIELD),
  recordTypeInfos: z
    .array(z.object({ developerName: z.string().optional(), recordTypeId: z.string().nullish() }))
    .default([]),
})
const PAGE = z.object({ records: z.array(z.record(z.string(), z.unknown())), nextRecordsUrl: z.string().nullish() })
const OUTCOME = z.object({ success: z.boolean(), errors: z.array(z.object({ statusCode: z.string() })).default([]) })
type ApiRow = Record<string, unknown>

/** Of the Nonprofit Success Pack. */
const GIFT_COUNT = 'npo02__NumberOfClosedOpps__c'
const HOUSEHOLD_RECORD_TYPE = 'HH_Account'
const HOUSEHOLD = 'Household'

const errorCode = (body: unknown): unknown => (body as { errorCode?: unknown }[] | undefined)?.[0]?.errorCode
const listed = (values: readonly string[]): string =>
  values.map((value) => `'${value.replace(/['\\]/g, '\\$&')}'`).join()

async function connect(settings: SettledConnection): Promise<Connector> {
  const service = new Service(settings, { title: 'Salesforce', errorCode })
  const {
    apiVersion = 'v60.0',
    objectName: object = 'Contact',
    externalIdField: keyField = FILES.externalIdHeader,
  } = settings
  const { origin } = new URL(settings.endpoint)
  const api = `${origin}/services/data/v${apiVersion.replace(/^v/, '')}`
  const describe = (name: string): Promise<Answer> =>
    service.send({ method: 'GET', url: `${api}/sobjects/${name}/describe` })

  // Every org has other fields, and a query for one that it lacks fails.
  const { fields } = service.expect(await describe(object), DESCRIPTION)
  const described = new Map(fields.map((field) => [field.name, field]))
  const boxes = fields.filter(({ type, updateable }) => type === 'boolean' && updateable).map(({ name }) => name)
  const names: CrmFieldNames = {
    ...optOutFieldsAmong(
      boxes.filter((name) => name.endsWith('__c')),
      settings.optOutFields,
      'Salesforce',
    ),
    ...Object.fromEntries(
      Object.entries({ ...CONTACT_NAMES, household: 'AccountId' }).filter(([, name]) => described.has(name)),
    ),
    ...settings.optOutFields,
  }
  const hasKey = described.get(keyField)?.externalId === true
  const hasPicklists = described.has('MailingStateCode')
  const isOtherSlot = (name: string, type?: string): boolean =>
    name === 'OtherStreet' || ((type === 'email' || type === 'phone') && !/^Assistant|^Fax$/.test(name))
  const more = fields
    .filter(
      ({ name, type }) =>
        name === GIFT_COUNT || isOtherSlot(name, type) || (name.endsWith('__c') && isAboutConsent(name)),
    )
    .map(({ name }) => name)
    .filter((name) => !Object.values(names).includes(name))
  // A user may see contacts and no accounts, which only households need.
  const answer = names.household ? await describe('Account') : undefined
  const isHidden = !answer || ([400, 403, 404].includes(answer.status) && !/LIMIT/.test(service.codeOf(answer)))
  const account = isHidden ? undefined : service.expect(answer, DESCRIPTION)
  const accountHas = (name: string): z.infer<typeof FIELD> | undefined =>
    account?.fields.find((field) => field.name === name)
  const selected = ['Id', 'LastModifiedDate', ...(hasKey ? [keyField] : []), ...Object.values(names), ...more]
  const select = `SELECT ${[...selected, ...(accountHas('Type') ? ['Account.Type'] : [])].join(', ')} FROM ${object}`

  async function* query(soql: string): AsyncGenerator<ApiRow[]> {
    let url: string | undefined = `${api}/query?${new URLSearchParams({ q: soql })}`
    while (url) {
      const page: z.infer<typeof PAGE> = await service.read({ method: 'GET', url }, PAGE)
      yield page.records
      url = page.nextRecordsUrl ? new URL(page.nextRecordsUrl, origin).href : undefined
    }
  }

  async function find(soql: string, type: ContactType = 'person'): Promise<RemoteContact[]> {
    const found: RemoteContact[] = []
    for await (const page of query(soql)) found.push(...page.map((row) => asContact(row, type)))
    return found
  }

  function asContact(row: ApiRow, type: ContactType): RemoteContact {
    const cell = (name: string): string => (row[name] === true ? TICKED : textOf(row[name]))
    const contact = { ...BLANK_CONTACT, name: type === 'person' ? '' : cell('Name') }
    for (const [field, name] of Object.entries(names)) contact[field as ContactField] = cell(name)
    if (contact.household && (row.Account as ApiRow | undefined)?.Type !== HOUSEHOLD) contact.household = ELSEWHERE
    const further = Object.fromEntries(
      more.map((name) => [name === GIFT_COUNT ? 'Lifetime Gift Count' : name, cell(name)]),
    )
    return { id: cell('Id'), key: cell(keyField), type, contact, version: cell('LastModifiedDate'), more: further }
  }

  function asRecord({ id, key, type, values, contact }: RemoteWrite): ApiRow {
    if (type === 'household') {
      const recordType = account?.recordTypeInfos.find(({ developerName }) => developerName === HOUSEHOLD_RECORD_TYPE)
      return {
        attributes: { type: 'Account' },
        [keyField]: key,
        Name: values.name,
        Type: HOUSEHOLD,
        RecordTypeId: recordType?.recordTypeId,
      }
    }
    const record: ApiRow = { attributes: { type: object }, ...(id ? { id } : { [keyField]: key }) }
    // With picklists, a state is looked up within the country that comes with it.
    const own = hasPicklists && values.region ? { country: contact.country, ...values } : values
    for (const [field, value] of Object.entries(own) as [ContactField, string][]) {
      const code = field === 'region' ? regionCode(value) : field === 'country' ? countryCode(value) : undefined
      if (hasPicklists && code !== undefined && (code !== '' || value === ''))
        record[`${names[field]}Code`] = code || null
      else record[names[field] ?? field] = isOptOut(field) ? value !== '' : value || null
    }
    return record
  }

  const pathOf = ({ id, type }: RemoteWrite): string =>
    id ? '' : `/${type === 'household' ? 'Account' : object}/${keyField}`

  return {
    ...SHAPE,
    batchSize: 200,
    keyField,
    households: 'records',
    has: (field, type) => (type !== 'person' ? field === 'name' && type === 'household' : field in names),
    accept(field, value, contact) {
      const { updateable = true, length } = described.get(names[field] ?? '') ?? {}
      const country = countryCode(contact.country)
      const isListed =
        field === 'region' ? country !== '' && isRegionOf(value, country) : field !== 'country' || country !== ''
      return updateable && (isListed || !hasPicklists)
        ? withinLength({ [field]: length || undefined }, field, SHAPE.accept(field, value, contact))
        : ''
    },
    // Accounts are not pulled, so an organization could be added twice.
    canCreate: (type) =>
      type === 'person' ? hasKey : type === 'household' && accountHas(keyField)?.externalId === true,
    finder: {
      async *all() {
        for await (const page of query(`${select} ORDER BY Id`)) yield page.map((row) => asContact(row, 'person'))
      },
      byIds: (ids) => find(`${select} WHERE Id IN (${listed(ids)})`),
      byKeys(keys, type) {
        const from = type === 'household' ? `SELECT Id, LastModifiedDate, ${keyField}, Name FROM Account` : select
        return find(`${from} WHERE ${keyField} IN (${listed(keys)})`, type)
      },
    },
    async write(writes) {
      const refusals = new Map<RemoteWrite, string | undefined>()
      for (const path of new Set(writes.map(pathOf))) {
        const some = writes.filter((write) => pathOf(write) === path)
        const body = JSON.stringify({ allOrNone: false, records: some.map(asRecord) })
        const request = { method: 'PATCH' as const, url: `${api}/composite/sobjects${path}`, body, isWrite: true }
        for (const [at, { success, errors }] of (
          await service.read(request, z.array(OUTCOME).length(some.length))
        ).entries())
          refusals.set(some[at], success ? undefined : (asCode(errors[0]?.statusCode) ?? 'REFUSED'))
      }
      return writes.map((write) => refusals.get(write))
    },
  }
}

export const salesforce: Crm = {
  title: 'Salesforce',
  files: FILES,
  authEnv: 'SALESFORCE_ACCESS_TOKEN',
  canBePulled: true,
  connect,
}

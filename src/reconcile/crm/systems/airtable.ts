import { z } from 'zod'
import { KithwiseError } from '../../../error.ts'
import type { Field } from '../../../person/fields.ts'
import { classifyLabel } from '../../../person/labels/classify-label.ts'
import { splitWrittenName } from '../../../person/written-parts.ts'
import { findHeader } from '../../columns/find-header.ts'
import { isSameValue } from '../changes.ts'
import {
  BLANK_CONTACT,
  type Contact,
  type ContactField,
  displayName,
  isOptOut,
  MOBILE_HEADER,
  TICKED,
} from '../contact.ts'
import { isHomeCountryHeader } from '../country-columns.ts'
import type { Crm, CrmFieldNames } from '../crm.ts'
import {
  type Connector,
  inBatches,
  isolatingRefusals,
  type RemoteContact,
  type RemoteWrite,
  type SettledConnection,
  textOf,
} from '../live/connector.ts'
import { noNameField, strangeAnswer, wrongEndpoint } from '../live/notices.ts'
import { Service } from '../live/service.ts'
import { isAboutConsent, optOutFieldsAmong } from '../opt-out-fields.ts'

/* The Web API: five requests a second, then a wait of 30 seconds; pages of 100; ten records a write, all or none. */

const title = 'Airtable'
const RULES = { title, spacingMs: 200, penaltyMs: 30_000, errorCode }
const PAGE_SIZE = 100
const RECORDS_PER_WRITE = 10

function errorCode(body: unknown): unknown {
  const { error, errors } = (body ?? {}) as { error?: string | { type?: string }; errors?: { error?: string }[] }
  return typeof error === 'string' ? error : (error?.type ?? errors?.[0]?.error)
}

const COLUMN = z.object({
  name: z.string(),
  type: z.string(),
  options: z.object({ choices: z.array(z.object({ name: z.string() })).optional() }).optional(),
})
const SCHEMA = z.object({ tables: z.array(z.object({ id: z.string(), name: z.string(), fields: z.array(COLUMN) })) })
const RECORD = z.object({ id: z.string().min(1), fields: z.record(z.string(), z.unknown()).default({}) })
const PAGE = z.object({ records: z.array(RECORD), offset: z.string().optional() })
type Column = z.infer<typeof COLUMN>
type AirtableRecord = z.infer<typeof RECORD>

const WRITABLE = ['singleLineText', 'multilineText', 'email', 'phoneNumber', 'date', 'singleSelect']
/** The fields that constituent-reconciler has its users make. */
const USUAL_NAMES = ['first_name', 'last_name', 'dob', 'email', 'phone']
const PART_OF: Partial<Record<Field, ContactField>> = {
  first_name: 'first',
  middle_name: 'middle',
  last_name: 'last',
  suffix: 'suffix',
  dob: 'birthDate',
  sex: 'sex',
  email: 'email',
  phone: 'phone',
  address: 'street',
  address_2: 'street2',
  unit: 'street2',
  city: 'city',
  region: 'region',
  postcode: 'postcode',
}
const OF_A_NAME: readonly ContactField[] = ['first', 'middle', 'last', 'suffix']

async function connect(settings: SettledConnection): Promise<Connector> {
  const service = new Service(settings, RULES)
  const { origin, pathname } = new URL(settings.endpoint)
  const [, root, base, table] = /^(.*\/v0)\/([^/]+)\/([^/]+)\/*$/.exec(pathname) ?? []
  if (!table)
    throw new KithwiseError('usage', wrongEndpoint({ crm: title, code: 'https://api.airtable.com/v0/BASE/TABLE' }))
  const url = `${origin}${root}/${base}/${table}`

  async function* pages(filterByFormula?: string): AsyncGenerator<AirtableRecord[]> {
    const pageSize = String(Math.min(PAGE_SIZE, settings.pageSize ?? PAGE_SIZE))
    for (let offset: string | undefined = ''; offset !== undefined; ) {
      const query = new URLSearchParams({
        pageSize,
        ...(filterByFormula && { filterByFormula }),
        ...(offset && { offset }),
      })
      const page: z.infer<typeof PAGE> = await service.read({ method: 'GET', url: `${url}?${query}` }, PAGE)
      if (page.offset === offset) throw new KithwiseError('network', strangeAnswer({ crm: title }))
      yield page.records
      offset = page.offset
    }
  }

  const wantedKey = settings.externalIdField ?? 'external_identifier'
  const schema = await service.send({ method: 'GET', url: `${origin}${root}/meta/bases/${base}/tables` })
  const columns = [403, 404].includes(schema.status)
    ? await columnsSeenIn(pages(), wantedKey)
    : service.expect(schema, SCHEMA).tables.find(({ id, name }) => [id, name].includes(decodeURIComponent(table)))
        ?.fields
  if (!columns) throw new KithwiseError('usage', wrongEndpoint({ crm: title, code: 'TABLE_NOT_FOUND' }))
  const texts = columns.filter(({ type }) => type === 'singleLineText').map(({ name }) => name)
  const keyField: string | undefined = texts[findHeader(texts, wantedKey)]
  const { names, wholeName } = mapColumns(columns, settings)
  const modified = columns.find(({ type }) => type === 'lastModifiedTime')?.name ?? ''
  const more = columns
    .filter(({ name, type }) => isAboutConsent(name) || type === 'email' || type === 'phoneNumber')
    .map(({ name }) => name)
    .filter((name) => !Object.values(names).includes(name))

  function asContact({ id, fields }: AirtableRecord): RemoteContact {
    const cell = (name = ''): string => (fields[name] === true ? TICKED : [fields[name]].flat().map(textOf).join('; '))
    const contact: Contact = { ...BLANK_CONTACT, ...(wholeName && splitWrittenName(cell(wholeName))) }
    for (const [field, name] of Object.entries(names)) contact[field as ContactField] = cell(name)
    const further = Object.fromEntries(more.map((name) => [name, cell(name)]))
    return { id, key: cell(keyField), type: 'person', contact, version: cell(modified), more: further }
  }

  async function find(left: string, values: readonly string[]): Promise<RemoteContact[]> {
    const tests = values.map((value) => `${left}='${value.replace(/['\\]/g, '\\$&')}'`)
    const found: RemoteContact[] = []
    for await (const page of pages(`OR(${tests.join()})`)) found.push(...page.map(asContact))
    return found
  }

  function asRecord({ id, key, values, contact }: RemoteWrite): object {
    const fields: Record<string, unknown> = id ? {} : { [keyField ?? wantedKey]: key }
    for (const [field, value] of Object.entries(values) as [ContactField, string][]) {
      if (wholeName && OF_A_NAME.includes(field)) fields[wholeName] = displayName(contact)
      else fields[names[field] ?? field] = isOptOut(field) ? value !== '' : value || null
    }
    return { id, fields }
  }

  async function send(writes: readonly RemoteWrite[]): Promise<string | undefined> {
    const upsert = writes.some(({ id }) => !id) && { performUpsert: { fieldsToMergeOn: [keyField] } }
    const body = JSON.stringify({ ...upsert, records: writes.map(asRecord) })
    const answer = await service.send({ method: 'PATCH', url, body, isWrite: true })
    if (answer.status === 422) return service.codeOf(answer)
    service.expect(answer, PAGE)
    return undefined
  }

  return {
    batchSize: 5 * RECORDS_PER_WRITE,
    keyField: wantedKey,
    households: 'labels',
    has: (field) => field in names || (wholeName !== undefined && OF_A_NAME.includes(field)),
    reshape: (contact) => reshape(contact, names),
    accept(field, value) {
      const choices = columns.find(({ name }) => name === names[field])?.options?.choices
      return choices ? (choices.find(({ name }) => isSameValue(field, name, value))?.name ?? '') : value
    },
    typeFor: () => 'person',
    isComplete: ({ first, last, email }) => first + last + email !== '',
    canCreate: () => keyField !== undefined,
    finder: {
      async *all() {
        for await (const page of pages()) yield page.map(asContact)
      },
      byIds: (ids) => find('RECORD_ID()', ids),
      byKeys: (keys) => find(`{${keyField}}`, keys),
    },
    async write(writes) {
      const refusals: (string | undefined)[] = []
      for (const some of inBatches(writes, RECORDS_PER_WRITE)) refusals.push(...(await isolatingRefusals(some, send)))
      return refusals
    },
  }
}

/** For a token that may not read the base's schema. A record leaves out its empty fields. */
async function columnsSeenIn(pages: AsyncIterable<AirtableRecord[]>, keyField: string): Promise<Column[]> {
  const types = new Map([[keyField, 'singleLineText']])
  for await (const page of pages) {
    for (const [name, value] of page.flatMap(({ fields }) => Object.entries(fields)))
      types.set(name, value === true ? 'checkbox' : typeof value === 'string' ? 'singleLineText' : 'other')
  }
  if (types.size === 1) for (const name of USUAL_NAMES) types.set(name, 'singleLineText')
  return [...types].map(([name, type]) => ({ name, type })).sort((a, b) => a.name.localeCompare(b.name))
}

function mapColumns(
  columns: readonly Column[],
  { optOutFields }: SettledConnection,
): { names: CrmFieldNames; wholeName?: string } {
  const boxes = columns.filter(({ type }) => type === 'checkbox').map(({ name }) => name)
  const names: CrmFieldNames = optOutFieldsAmong(boxes, optOutFields, title)
  let wholeName: string | undefined
  for (const { name } of columns.filter(({ name, type }) => WRITABLE.includes(type) && !isAboutConsent(name))) {
    const { holds, owner, words } = classifyLabel(name)
    const part = owner === 'own' ? PART_OF[holds as Field] : undefined
    if (isHomeCountryHeader(name)) names.country ??= name
    else if (words.join(' ') === 'household id') names.household ??= name
    else if (holds === 'full_name' && owner === 'own') wholeName ??= name
    else if (part) names[part === 'phone' && MOBILE_HEADER.test(name) ? 'mobile' : part] ??= name
  }
  if (names.first || names.last) return { names }
  if (!wholeName) throw new KithwiseError('input', noNameField({ crm: title }))
  const { middle, suffix, ...others } = names
  return { names: others, wholeName }
}

/** A table with no field for the town has the whole address in one. */
function reshape(contact: Contact, names: CrmFieldNames): Contact {
  const { street, street2, city, region, postcode, phone, mobile } = contact
  const town = names.city || names.postcode ? [] : [city, `${region} ${postcode}`.trim()]
  const line = street && [street, names.street2 ? '' : street2, ...town].filter(Boolean).join(', ')
  const shaped = {
    ...contact,
    street: line,
    phone: phone || (names.mobile ? '' : mobile),
    mobile: mobile || (names.phone ? '' : phone),
  }
  for (const part of ['street2', 'city', 'region', 'postcode', 'country'] as const) if (!names[part]) shaped[part] = ''
  return shaped
}

export const airtable: Crm = { title, authEnv: 'AIRTABLE_API_KEY', canBePulled: true, connect }

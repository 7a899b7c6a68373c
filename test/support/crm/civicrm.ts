import { nextTime, type Received, type Reply, type Seed, standIn, TOKEN } from './stand-in.ts'

/* CiviCRM's APIv4 over HTTP, after CRM/Api4/Page/AJAX.php, the save actions and the schema of civicrm-core. */

const LENGTHS = {
  contact_type: 64,
  external_identifier: 64,
  first_name: 64,
  middle_name: 64,
  last_name: 64,
  organization_name: 128,
  household_name: 128,
  birth_date: 10,
  'email_primary.email': 254,
  'phone_primary.phone': 32,
  'address_primary.street_address': 96,
  'address_primary.supplemental_address_1': 96,
  'address_primary.city': 64,
  'address_primary.postal_code': 64,
}
const [COUNTRY, STATE] = ['address_primary.country_id:abbr', 'address_primary.state_province_id:abbr']
const OPTIONS = {
  'suffix_id:name': ['Jr.', 'Sr.', 'II', 'III', 'IV', 'V', 'VI', 'VII'],
  'gender_id:name': ['Female', 'Male', 'Other'],
  [COUNTRY]: ['US', 'AU'],
  [STATE]: ['OR', 'WA', 'CA'],
}
const FLAGS = ['do_not_email', 'do_not_phone', 'do_not_mail', 'do_not_sms', 'is_opt_out', 'is_deceased', 'is_deleted']
const FIELDS = ['id', 'modified_date', ...Object.keys(LENGTHS), ...Object.keys(OPTIONS), ...FLAGS]

const fail = (error_message: string, status = 500): Reply => [status, { error_code: 0, error_message, status }]

export async function civicrmStandIn() {
  const contacts = []
  const relationships = []
  /** Emails and phones that are not the primary ones. */
  const others = []
  const clock = { day: '' }
  const refused = new Set<string>()

  const meets = (row, where = []) =>
    where.every(([field, operator, value]) =>
      operator === 'IN' ? value.includes(row[field]) : operator === '>' ? row[field] > value : row[field] === value,
    )

  function save(record, match: string[] = []) {
    for (const [name, value] of Object.entries(record)) {
      const isBad = value !== null && (value.length > LENGTHS[name] || OPTIONS[name]?.includes(value) === false)
      if (!FIELDS.includes(name) || isBad || refused.has(value)) throw fail(`DB Error: invalid ${name} "${value}"`)
    }
    const isMatch = (row) =>
      record.id ? row.id === record.id : match.length > 0 && match.every((name) => row[name] === record[name])
    let contact = contacts.find(isMatch)
    if (!contact && (record.id || !record.contact_type)) throw fail('Mandatory values missing from Api4 Contact::save')
    if (!contact) {
      contact = { id: contacts.length + 1, ...Object.fromEntries(FLAGS.map((flag) => [flag, false])) }
      contacts.push(contact)
    }
    const time = nextTime()
    Object.assign(contact, record, { modified_date: `${clock.day || time.slice(0, 10)} ${time.slice(11, 19)}` })
    // The site's default country.
    if (record['address_primary.street_address']) contact[COUNTRY] ??= 'US'
    return { id: contact.id }
  }

  const ACTIONS = {
    'Contact/get'({ select, where, limit }) {
      const unknown = [...select, ...where.map(([field]) => field)].find((field) => !FIELDS.includes(field))
      if (unknown) throw fail(`Invalid field '${unknown}'`)
      const asksForTrash = where.some(([field]) => field === 'is_deleted')
      const found = contacts.filter((row) => meets(row, where) && (asksForTrash || !row.is_deleted))
      return found
        .slice(0, limit || undefined)
        .map((row) => Object.fromEntries(select.map((field) => [field, row[field] ?? null])))
    },
    // There is no transaction around the records: those before a bad one stay.
    'Contact/save': ({ records, match }) => records.map((record) => save(record, match)),
    'Email/get': ({ where }) => others.filter((row) => row.email && meets(row, where)),
    'Phone/get': ({ where }) => others.filter((row) => row.phone && meets(row, where)),
    'Address/get': () => [],
    'Relationship/get': ({ where }) => relationships.filter((row) => meets(row, where)),
    'Relationship/save'({ records: [record] }) {
      if (contacts[record.contact_id_b - 1]?.contact_type !== 'Household') throw fail('Invalid Relationship')
      const same = relationships.find(
        (row) => row.contact_id_a === record.contact_id_a && row.contact_id_b === record.contact_id_b,
      )
      if (!same) relationships.push(record)
      return [Object.assign(same ?? record, record)]
    },
    'Relationship/update': ({ where, values }) =>
      relationships.filter((row) => meets(row, where)).map((row) => Object.assign(row, values)),
    'Contribution/get'() {
      throw fail('Authorization failed', 403)
    },
  }

  const server = await standIn(({ method, url, headers, body }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return [401, 'HTTP 401 Invalid credential']
    const action = ACTIONS[url.pathname.replace('/civicrm/ajax/api4/', '')]
    if (!action) return [404, '<html>Not found</html>']
    if (method !== 'POST' || headers['x-requested-with'] !== 'XMLHttpRequest') return fail('SECURITY ALERT', 400)
    const isForm = headers['content-type'] === 'application/x-www-form-urlencoded'
    return [200, { values: action(JSON.parse((isForm && new URLSearchParams(body).get('params')) || '{}')) }]
  })

  const named = ({ first, last, born, email, phone, noEmail }: Partial<Seed>) =>
    JSON.parse(
      JSON.stringify({
        first_name: first,
        last_name: last,
        birth_date: born,
        'email_primary.email': email,
        'phone_primary.phone': phone,
        do_not_email: noEmail,
      }),
    )
  const individuals = () => contacts.filter(({ contact_type }) => contact_type === 'Individual')
  return {
    ...server,
    endpoint: server.origin,
    contacts,
    relationships,
    others,
    clock,
    refused,
    isWrite: ({ url }: Received) => !url.pathname.endsWith('/get'),
    add: (seed: Seed) => String(save({ contact_type: 'Individual', ...named(seed) }).id),
    edit: (id: string, seed: Partial<Seed>) => save({ id: Number(id), ...named(seed) }),
    people: () =>
      individuals().map((row) => ({
        first: row.first_name,
        last: row.last_name,
        email: row['email_primary.email'] ?? undefined,
        phone: row['phone_primary.phone'] ?? undefined,
        noEmail: row.do_not_email,
        household: relationships.find((link) => link.contact_id_a === row.id && link.is_active)?.contact_id_b,
      })),
  }
}

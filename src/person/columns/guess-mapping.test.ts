import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { tableFromObjects } from '../../formats/table/table-from-objects.ts'
import { classifyLabel } from '../labels/classify-label.ts'
import { describeMapping } from './describe-mapping.ts'
import { guessMapping } from './guess-mapping.ts'
import { sampleOfRows } from './sample.ts'

function tableOf(headerLine, ...lines) {
  const rows = lines.map((line) => line.split('|'))
  return { label: 'a.csv', headers: headerLine.split('|'), rows, rowNumbers: rows.map((_, at) => at + 2) }
}

/** Each column's field, with a dash for one that passes through. */
function uses(...lines) {
  const table = tableOf(...lines)
  return describeMapping(table.headers, guessMapping(table).mapping)
    .map(({ field }) => field.split(' ')[0] || '-')
    .join(' ')
}

test('a primary contact is the person only where nobody else is named', () => {
  expect(uses('Opportunity Name|Primary Contact', 'Winter drive|Ana Ruiz')).toBe('- full_name')
  expect(uses('Name|Primary Contact', 'Tom Weller|Ana Ruiz')).toBe('full_name -')
})

describe('a header alone', () => {
  test.each(
    Object.entries({
      first_name:
        "First Name|FIRSTNAME|fname|Given name(s)|Frist Name|Client's First Name|name.first|Legal first name *|What is your first name?|Prénom|FIRST_NM",
      last_name:
        'Surname|LastName|Family Name|Apellidos|Apellido paterno|Donor Last|Surname/Family Name|LAST|Last Name (required)|Nachname',
      middle_name: 'MI|M.I.|Middle Name/Initial|Middle Initial|Segundo nombre',
      full_name: 'Name|Name (Last, First)|First and Last Name|Nombre y apellidos|Client Name|Display Name|Participant',
      dob: 'DOB|D.O.B.|DoB|Date of Birth|Birthdate|dateofbirth|Birthday|Fecha de nacimiento|DOB (MM/DD/YYYY)|Patient DOB|Date of Birth (DOB)|BIRTH_DT|Birth date (M/D/Y)',
      birth_year: 'Year of birth|YOB|dob_year|DOB_YYYY|dob_y',
      birth_month: 'Date of Birth - Month|DOB_MM|Birth Mo',
      birth_day: 'DOB_DD|DOB (day)',
      city_state_zip: 'City State Zip|City, ST ZIP|City/State|CSZ|CityStateZip|Mailing City, Province, Postal Code',
      email:
        'E-mail|E-Mail Address|EMAILADDRESS|Email 2|Correo electrónico|npe01__HomeEmail__c|Primary Email|Email (if you have one)|Emial|eMail',
      phone:
        'Tel.|Phone #|Cell Phone Number|MobilePhone|Home phone|Teléfono|Contact Number|Work Phone|Phone Number (with area code)|phone_1|Phone (e.g. 503-555-0141)|Número de teléfono',
      address: 'Address|Street Address|Address Line 1|MailingStreet|Dirección|Adress|addr1',
      address_2: 'Address Line 2|address2|Supplemental Address 1',
      unit: 'Apt/Unit|Apt #',
      city: 'City/Town|MailingCity|address.city',
      region: 'State/Province|Mailing State|ST',
      postcode: 'ZIP|Zip/Postal Code|MailingPostalCode|Código postal|Post code|zip5|Zip Code (5 digit)',
      sex: 'Gender|Sex (M/F)|Sexo',
      id_number: "SSN|soc_sec_id|Social Security #|MRN|Medical Record Number|Medicaid ID|Driver's License Number",
      updated: 'Last Updated|LastModifiedDate|DateUpdated|updated_at',
      key: 'id|rec_id|Client ID|PersonalID|Contact ID|Donor #|unique_id|Constituent ID',
    }).flatMap(([holds, headers]) => headers.split('|').map((header) => [header, holds])),
  )('%s is %s', (header, holds) => {
    expect(classifyLabel(header)).toMatchObject({ holds, owner: 'own' })
  })

  test.each([
    ['Emergency Contact', 'full_name'],
    ['Emergency Contact Phone', 'phone'],
    ['EC Phone', 'phone'],
    ['SPOUSEFIRSTNAME', 'first_name'],
    ["Mother's Date of Birth", 'dob'],
    ['Parent/Guardian Email', 'email'],
    ['Case Worker', 'full_name'],
    ['Caseworker Email', 'email'],
    ['Case Manager Name', 'full_name'],
    ['Next of Kin', 'full_name'],
    ['Last Modified By', 'full_name'],
    ['Teléfono de emergencia', 'phone'],
    ['Nombre del cónyuge', 'full_name'],
    ['Spouse SSN', 'id_number'],
  ])("%s is another person's %s", (header, holds) => {
    expect(classifyLabel(header)).toMatchObject({ holds, owner: 'other-person' })
  })

  test.each(
    'Program Name|Account Name|Username|File name|Gift Date|Last Gift|First Visit|Place of Birth|Birth City|IP Address|Email Opt Out|Phone Type|Employer Address|Work Address|Previous Address|Household ID|SSN Data Quality|Cuñada Phone|Fax|Name of School|Second Contact Name'.split(
      '|',
    ),
  )("%s is not the person's own", (header) => {
    expect(classifyLabel(header).owner).not.toBe('own')
  })
})

test.each([
  ['Name|Surname', 'Ana|Ruiz', 'first_name last_name'],
  ['Name|Surname', 'Ana Ruiz|Ruiz', 'full_name last_name'],
  ['Nombre|Apellido paterno|Apellido materno', 'Ana|Ruiz|Mora', 'first_name last_name last_name'],
  ['First|Last|Name', 'Ana|Ruiz|Spring appeal', 'first_name last_name -'],
  ['Preferred First Name|First Name|Last Name', 'Annie|Ana|Ruiz', 'nickname first_name last_name'],
  ['Volunteer Name|Volunteer Email', 'Ana Ruiz|a@example.org', 'full_name email'],
  ['Volunteer Name|Volunteer Email|Client Name', 'Ana Ruiz|a@example.org|Luz Mora', '- - full_name'],
  ['Name|Child Name|Child DOB', 'Ana Ruiz|Teo Ruiz|2019-01-02', 'full_name - -'],
  ['Name|Contact Phone', 'Ana Ruiz|503-555-0141', 'full_name phone'],
  ['Client Name|Contact Name|Contact Phone', 'Ana Ruiz|Luz Mora|503-555-0141', 'full_name - -'],
  ['Name|Emergency Contact|Relationship|Phone', 'Ana Ruiz|Luz|aunt|503-555-0141', 'full_name - - -'],
  ['Name|Phone|Caseworker|Phone (2)', 'Ana Ruiz|503-555-0141|Luz|503-555-0142', 'full_name phone - -'],
  ['Name|Spouse|Address|Phone', 'Ana Ruiz|Teo|1 Elm St|503-555-0141', 'full_name - address phone'],
  ['First Name|Email|First Name 2|Email 2', 'Ana|a@example.org|Teo|t@example.org', 'first_name email - -'],
  [
    'Name|Billing Street|Billing City|Home Street|Home Zip',
    'Ana Ruiz|1 Elm St|Salem|2 Oak St|97458',
    'full_name - - address postcode',
  ],
  ['Name|Mailing Address|City', 'Ana Ruiz|1 Elm St|Salem', 'full_name address city'],
  ['Name|Unit|Region', 'Ana Ruiz|Intake|North', 'full_name - -'],
  ['Name|Address|Email', 'Ana Ruiz|a@example.org|Y', 'full_name email -'],
  ['Name|Email', 'Ana Ruiz|not an email', 'full_name email'],
  ['Name|Birth Day', 'Ana Ruiz|12/04/1990', 'full_name dob'],
  ['Name|Birth Day|Birth Month|Birth Year', 'Ana Ruiz|12|4|1990', 'full_name birth_day birth_month birth_year'],
  ['Gift ID|Household ID|Donor ID|Name', 'g1|h1|d1|Ana Ruiz', '- - id full_name'],
  ['Intake No|Card ID|Name', 'i1|77|Ana Ruiz', 'id - full_name'],
  ['Legal Identifier|Contact ID|Name', '77|1|Ana Ruiz', 'id_number id full_name'],
  [
    'Runner First Name|Runner Last Name|Runner DOB|Coach Phone',
    'Ana|Ruiz|1990-04-12|503-555-0141',
    'first_name last_name dob -',
  ],
  ['Caseworker First Name|Caseworker Last Name|DOB', 'Ana|Ruiz|1990-04-12', '- - dob'],
  ['Head of Household|Best phone number to reach you', 'Ana Ruiz|503-555-0141', 'full_name phone'],
  ['Name|Head of Household', 'Teo Ruiz|Ana Ruiz', 'full_name -'],
  [
    'Name|Phone|In case of emergency, notify|Phone (2)',
    'Ana Ruiz|503-555-0141|Luz|503-555-0142',
    'full_name phone - -',
  ],
  ['Name|Emergency shelter?|Phone', 'Ana Ruiz|yes|503-555-0141', 'full_name - phone'],
  ['Name|Emergency Contact|Address|City|Phone', 'Ana Ruiz|Luz|1 Elm St|Salem|503-555-0141', 'full_name - - - -'],
  ['Name|Emergency Contact|Emergency Phone|Address', 'Ana Ruiz|Luz|503-555-0141|1 Elm St', 'full_name - - address'],
  [
    'Name|DOB|Phone|Spouse|DOB (2)|Phone (2)',
    'Ana Ruiz|1990-04-12|503-555-0141|Teo|1988-01-02|503-555-0142',
    'full_name dob phone - - -',
  ],
  ['Name|Alt Contact|Alt Contact Phone', 'Ana Ruiz|Luz Mora|503-555-0141', 'full_name - -'],
  ['Name|Other Name|Other Phone', 'Ana Ruiz|Ana Mora|503-555-0141', 'full_name other_name phone'],
  ['Name|Member 1 Name|Member 1 DOB', 'Ana Ruiz|Teo Ruiz|2019-01-02', 'full_name - -'],
  ['Head of Household Name|DOB|Member 1 Name', 'Ana Ruiz|1990-04-12|Teo Ruiz', 'full_name dob -'],
  ['Donor 1 Name|Donor 2 Name', 'Ana Ruiz|Teo Ruiz', 'full_name -'],
  ['Name|From Email Address|To Email Address', 'Ana Ruiz|a@example.org|gifts@example.org', 'full_name email -'],
  ['Name|Home address (street, city, zip)', 'Ana Ruiz|1 Elm St, Salem 97301', 'full_name address'],
  ['Name|Full address including postcode', 'Ana Ruiz|14 High Street, Leeds LS1 4AB', 'full_name address'],
  ['Name|Address (City)|Household Phone', 'Ana Ruiz|Salem|503-555-0141', 'full_name city phone'],
  ['ID|Name', '123-45-6789|Ana Ruiz', 'id_number full_name'],
  ['Name|Referrer|Gift Date', 'Ana Ruiz|l@example.org|1990-04-12', 'full_name - -'],
])('%s with %s', (headers, row, expected) => {
  expect(uses(headers, row)).toBe(expected)
})

test('values name the columns of a file with no header, with a warning', () => {
  const lines = [
    'Column 1|Column 2|Column 3|Column 4|Column 5|Column 6|Column 7|Column 8',
    '1|Ana|Ruiz|2024-03-01|1990-04-12|a@example.org|503-555-0141|1 Elm St',
    '2|Robert|Halloran|2025-01-09|1951-11-30|r@example.org|(503) 555-0142|22 Oak Ave',
  ]
  expect(uses(...lines)).toBe('id first_name last_name - dob email phone address')
  expect(
    guessMapping(tableOf(...lines))
      .warnings.map(({ text }) => text.en)
      .join(),
  ).toContain('values alone')
})

test('a phone that changes only with the caseworker is theirs, while a parent shares one with the children', () => {
  const names = ['Ana Ruiz', 'Teo Ruiz', 'Luz Mora', 'Eva Mora']
  const rows = (phoneOf) => names.map((name, at) => `${name}|${at < 2 ? 'Kim' : 'Lee'}|503-555-014${phoneOf(at)}`)
  const shared = rows((at) => at >> 1)
  expect(uses('Name|Case Manager|Phone', ...shared)).toBe('full_name - -')
  expect(uses('Name|Case Manager|Phone', ...rows((at) => at))).toBe('full_name - phone')
  expect(uses('Name|Parent|Phone', ...shared)).toBe('full_name parent_name phone')
})

test('name columns that are empty do not hide that no name was found', () => {
  expect(
    guessMapping(tableOf('First Name|Q1|Phone', '|Zzyzx|503-555-0141'))
      .warnings.map(({ text }) => text.en)
      .join(),
  ).toContain('own name')
})

test('a column left out on a doubt is reported', () => {
  expect(
    guessMapping(tableOf('Name|Pager Phone', 'Ana Ruiz|503-555-0141'))
      .warnings.map(({ text }) => text.en)
      .join(),
  ).toContain('"Pager Phone" was not used as phone')
})

test('a header can give the order of a date, unless the values contradict it', () => {
  expect(guessMapping(tableOf('DOB (dd/mm/yyyy)', '04/12/1990')).mapping.dateOrder).toBe('dmy')
  expect(guessMapping(tableOf('DOB (dd/mm/yyyy)', '04/25/1990')).mapping.dateOrder).toBeUndefined()
})

test('the sample does not depend on the order of the rows', () => {
  const table = tableOf('id|name', ...Array.from({ length: 900 }, (_, at) => `${at}|name ${(at * 7) % 31}`))
  const sample = sampleOfRows(table)
  expect(sample.length).toBeGreaterThan(150)
  expect(sampleOfRows({ ...table, rows: table.rows.toReversed() }).sort()).toEqual(sample.sort())
})

test('any headers and values give a mapping that uses each column once', () => {
  const header = fc.oneof(
    fc.string(),
    fc.constantFrom('Name', 'First', 'Last', 'Apellido materno', 'ID', 'Phone', 'Column 1', 'Spouse', 'constructor'),
  )
  fc.assert(
    fc.property(fc.array(fc.dictionary(header, fc.oneof(fc.string(), fc.emailAddress()))), (objects) => {
      const { columns, idColumn } = guessMapping(tableFromObjects(objects, 'rows')).mapping
      const used = [...columns.map(({ column }) => column), idColumn]
      expect(new Set(used).size).toBe(used.length)
    }),
  )
})

test('objects may hold dates, numbers and nothing', () => {
  const { rows } = tableFromObjects([{ dob: new Date('1990-04-12'), zip: 97458, note: null }], 'rows')
  expect(rows).toEqual([['1990-04-12', '97458', '']])
})

test('a sparse column is judged by its filled cells, wherever they stand', () => {
  for (const filled of [3, 411, 899]) {
    const rows = Array.from(
      { length: 900 },
      (_, at) => `Ada Vale${'s'.repeat(at % 17)}|${at === filled ? '4th|38' : '|N/A'}`,
    )
    expect(uses('Name|Grade|Age', ...rows)).toBe('full_name grade age')
  }
})

test("an account's last change dates the row, unless the person's does", () => {
  expect(uses('Name|Account Last Modified Date/Time', 'Ana Ruiz|2025-03-14 09:12')).toBe('full_name updated')
  expect(uses('Name|Account Modified|Last Modified', 'Ana Ruiz|2025-03-14|2025-04-15')).toBe('full_name - updated')
})

test.for([
  ['alumni_id|name', '71|Ana Ruiz', '72|Tom Weller', 0],
  ['alumni_id|name', '71|Ana Ruiz', '71|Tom Weller', undefined],
  ['household_id|name', '71|Ana Ruiz', '72|Tom Weller', undefined],
])('the id column of %s with %s and %s is %s', ([headers, first, second, column]) => {
  expect(guessMapping(tableOf(headers, first, second)).mapping.idColumn).toBe(column)
})

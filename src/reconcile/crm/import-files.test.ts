import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { csv, everythingIn, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportPeople } from '../export/export-people.ts'
import { loadRecipe } from '../recipe/recipe.ts'

async function exported(format, inputs, request = {}, space = scratchWorkspace()) {
  await space.run(inputs, request)
  const { files, warnings } = await exportPeople(space.open(), { format })
  const tables = Object.fromEntries(files.map(({ path }) => [basename(path, '.csv'), readCsv(path)]))
  return { ...tables, codes: warnings.map(({ code }) => code), space }
}

const CRM =
  'Contact ID,First Name,Last Name,Birth Date,Email,Street Address,Address Line 2,City,State,Zip,Modified Date'
const ILSE = '41,Ilse,Brandvold,1961-04-18,brandvolds@example.com,6 Fern Hill Rd,,Eugene,OR,97401'
const GIFTS = 'Gift Date,Name,Amount,Email,Address,City,State,Zip'
const gift = (date) => `${date},Ilse Brandvold,20.00,brandvolds@example.com,88 Wharf St,Astoria,OR,97103`

test('a new contact who shares an email is in a file of its own, with no id', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE},`], CRM),
    'camp.csv': csv(['Teo Brandvold,2004-09-27,brandvolds@example.com'], 'Name,DOB,Email'),
  })
  expect(out.civicrm_update).toBeUndefined()
  expect(out.civicrm_import).toMatchObject([{ 'First Name': 'Teo' }])
  expect(out.civicrm_import[0]).not.toHaveProperty('Contact ID')
  expect(out.field_changes).toEqual([])
})

test.each([
  ['', '2031-02-30', '6 Fern Hill Rd'],
  ['', '2024-02-20', '6 Fern Hill Rd'],
  ['2022-06-15', '2018-02-20', '6 Fern Hill Rd'],
  ['2022-06-15', '2024-02-20', '88 Wharf St'],
])('a contact changed on "%s" and gifts of %s give %s', async (modified, given, street) => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE},${modified}`], CRM),
    'gifts.csv': csv([gift(given), gift(given).replace('20.00', '35.00')], GIFTS),
  })
  expect(out.civicrm_update ?? []).toMatchObject(street === '88 Wharf St' ? [{ 'Street Address': street }] : [])
  expect(out.space.read('resolved.csv')).toMatchObject([{ 'Street Address': street }])
  expect(out.field_changes.filter(({ field }) => field === 'Street Address')).toMatchObject(
    street === '88 Wharf St' ? [{ crm_id: '41', old: '6 Fern Hill Rd', new: street, from: 'gifts', note: '' }] : [],
  )
})

test.each([
  ['brandvolds@example.com', 'brandvolds@exmaple.com', false],
  ['brandvolds@example.com', 'brandvods@example.com', false],
  ['brandvolds@example.com', 'ilse.b@hotmial.con', false],
  ['brandvolds@example.com', 'ilse.b@example.org', true],
  ['brandvolds@yaho.com', 'brandvolds@yahoo.com', true],
])('%s gives way to a newer %s: %s', async (held, offered, isTaken) => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE.replace('brandvolds@example.com', held)},2020-01-15`], CRM),
    'form.csv': csv(
      [`Ilse Brandvold,1961-04-18,6 Fern Hill Rd,${offered},2024-02-20`],
      'Name,DOB,Address,Email,Updated',
    ),
  })
  expect(JSON.stringify(out.civicrm_update ?? []).includes(offered)).toBe(isTaken)
  expect(out.field_changes).toMatchObject([{ new: offered, note: isTaken ? '' : expect.stringContaining('typo') }])
})

test('a new address that would keep the old flat number is left to be changed by hand', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE.replace(',,', ',Apt 3,')},2020-01-15`], CRM),
    'gifts.csv': csv([gift('2024-02-20')], GIFTS),
  })
  expect(out.civicrm_update).toBeUndefined()
  expect(out.field_changes[0]).toMatchObject({ new: '88 Wharf St', note: expect.stringContaining('by hand') })
})

test("a recipe's existing list with plain numbers gives external ids", async () => {
  const space = scratchWorkspace({ 'old.csv': csv(['7,Ilse,Brandvold,ilse@example.com'], 'id,first,last,email') })
  writeFileSync(join(space.root, 'r.toml'), '[input]\nexisting = "old.csv"\nid_column = "id"')
  const out = await exported('civicrm', {}, { recipe: await loadRecipe(join(space.root, 'r.toml')) }, space)
  expect(out.civicrm_update).toBeUndefined()
  expect(out.civicrm_import).toMatchObject([{ 'External Identifier': '7' }])
  expect(out.codes).toContain('ids-taken-as-external')
})

const REFUSER = csv(
  ['5,Noor,Haddad,1977-05-23,noor@example.com,yes', '9,Noor,Haddad,1977-05-23,noor@example.com,'],
  'Contact ID,First Name,Last Name,DOB,Email,Do not contact',
)

test("each of a refuser's ids gets the opt-outs and nothing else, unless the pack hides them", async () => {
  const out = await exported('civicrm', { 'crm.csv': REFUSER })
  expect(out.civicrm_update.map((row) => Object.values(row).filter(Boolean).join())).toEqual(['5,1,1,1,1', '9,1,1,1,1'])
  expect(out.merge_list).toMatchObject([{ keep_id: '5', merge_id: '9' }])
  expect(everythingIn(join(out.space.out, 'export'))).not.toMatch(/noor|haddad/)
  expect((await exported('civicrm', { 'crm.csv': REFUSER }, { pack: 'hipaa' })).civicrm_update).toBeUndefined()
})

test("Salesforce gets opt-outs in the organization's own fields, and is told of those that have none", async () => {
  const out = await exported('salesforce', {
    'crm.csv': csv(
      ['0035g00000XyZab,Noor,Haddad,noor@example.com,false'],
      'Id,FirstName,LastName,Email,Do_Not_Mail__c',
    ),
    'form.csv': csv(['Noor Haddad,noor@example.com,yes,yes'], 'Name,Email,Do not mail,Do not text'),
  })
  expect(out.salesforce_update).toMatchObject([{ Do_Not_Mail__c: 'true' }])
  expect(out.field_changes.map(({ field, note }) => [field, note !== ''])).toEqual([
    ['Do Not Mail', false],
    ['Do Not Text', true],
  ])
  expect(out.codes).toContain('opt-out-not-carried')
})

test('the forms of one Salesforce id are one, and the duplicate with the gifts is kept', async () => {
  const row = (id, gifts) => `${id},Noor,Haddad,1977-05-23,noor@example.com,${gifts}`
  const head = 'Contact ID,First Name,Last Name,Birthdate,Email,Total Gifts'
  const out = await exported('salesforce', {
    'report.csv': csv([row('0035g00000AbCde', 0), row('0035g00000XyZab', 1250)], head),
    'loader.csv': csv([row('0035g00000AbCdeAAF', 0), row('0035G00000XYZABAAF', 1250)], head),
  })
  expect(out.merge_list).toHaveLength(1)
  expect(out.merge_list[0]).toMatchObject({
    keep_id: expect.stringMatching(/XyZab/i),
    keep_name: 'Noor Haddad',
    reason: 'same first name, last name, birth date, email',
    link: expect.stringContaining('/merge/conmergewizard.jsp'),
  })
})

test('values are in the forms that CiviCRM takes, and firms and couples have their own files', async () => {
  const out = await exported('civicrm', {
    'list.csv': csv(
      [
        'Ward Ellery 2nd,"503-555-0188 (work, ask for Ward after lunch or leave word)","2 Mesa Dr, Yuma, Ariz. 85364"',
        'Tamsin Oake,,"14 Jetty Rd, Albany, WA 6330"',
        'Jonas Weber,,"Ringstrasse 4, 80331 München, Deutschland"',
        'Harbor Light Foundation,,',
        'Pia and Olaf Sund,,',
      ],
      'Name,Phone,Address',
    ),
  })
  const byName = Object.fromEntries(out.civicrm_import.map((row) => [row['First Name'], row]))
  expect(byName).toMatchObject({
    Ward: { 'Individual Suffix': 'II', Phone: '503-555-0188', 'State/Province': 'AZ', Country: 'United States' },
    Tamsin: { 'State/Province': 'WA', Country: 'Australia' },
    Jonas: { Country: 'Germany' },
  })
  expect(out.civicrm_import_organizations).toMatchObject([{ 'Organization Name': 'Harbor Light Foundation' }])
  expect(out.civicrm_import_households).toMatchObject([{ 'Household Name': 'Pia and Olaf Sund' }])
})

test('an update holds only what changes', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE},`, '42,Noor,Haddad,1977-05-23,noor@example.com,,,,,,'], CRM),
    'form.csv': csv(['Noor Haddad,1977-05-23,noor@example.com,503-555-0142'], 'Name,DOB,Email,Phone'),
  })
  expect(out.civicrm_update.map((row) => Object.values(row).filter(Boolean))).toEqual([['42', '503-555-0142']])
})

test("a payment's type and a refund's sender stay out of the contacts", async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv(
      ['41,Individual,Ilse,Brandvold,ilse@example.com'],
      'Contact ID,Contact Type,First Name,Last Name,Email',
    ),
    'log.csv': csv(
      [
        '2025-04-15,Ilse Brandvold,Donation Payment,60.00,ilse@example.com',
        '2025-04-16,Ilse Brandvold,Payment Refund,-60.00,office@example.org',
        '2025-04-17,Piet Veldman,General Payment,-12.00,office@example.org',
      ],
      'Date,Name,Type,Gross,From Email Address',
    ),
  })
  expect(out.civicrm_import).toEqual([])
  expect(everythingIn(join(out.space.out, 'export'))).not.toContain('office@')
  expect(
    out.space
      .read('resolved.csv')
      .map((row) => row['Contact Type'])
      .filter(Boolean),
  ).toEqual(['Individual'])
})

test.each([
  ['Passed Away', false],
  ['npsp__Deceased__c', true],
])("a death under %s is written to the add-on's field: %s", async (header, isWritten) => {
  const out = await exported('salesforce', { 'list.csv': csv(['Hugo Quill,true'], `Name,${header}`) })
  expect('npsp__Deceased__c' in out.salesforce_import[0]).toBe(isWritten)
  expect(out.field_changes.some(({ field }) => field === 'Deceased')).toBe(!isWritten)
})

test('further phones and emails are listed to be entered by hand', async () => {
  const [phones, emails] = ['503-555-0142 days or 503-555-0143 nights', 'noor@example.com; nh@example.org']
  const out = await exported('civicrm', { 'list.csv': csv([`Noor Haddad,${phones},${emails}`], 'Name,Phone,Email') })
  expect(out.civicrm_import).toMatchObject([{ Phone: '503-555-0142', Email: 'noor@example.com' }])
  expect(out.field_changes.map((change) => change.new)).toEqual([phones, emails])
})

test('someone who was only paid, and a contact that the CRM would refuse, are in no import file', async () => {
  const out = await exported('salesforce', {
    'bank.csv': csv(
      ['2025-03-01,Ilse Brandvold,,20.00', '2025-03-02,Otto Landry,900.00,'],
      'Date,Name,Money Out,Money In',
    ),
    'list.csv': csv([',,someone@example.com', 'Teo,Marsh,teo@example.com'], 'First Name,Last Name,Email'),
  })
  const imported = JSON.stringify(Object.entries(out).filter(([name]) => name.startsWith('salesforce')))
  expect(imported.match(/Brandvold|Marsh|Landry|someone@/g).sort()).toEqual(['Brandvold', 'Marsh'])
  expect(out.codes).toEqual(expect.arrayContaining(['payees-left-out', 'incomplete-contacts']))
})

test('an update repeats no opt-out that the contact has', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE},2020-01-15,1`, `${ILSE.replace('41', '42')},2020-01-15,1`], `${CRM},Do Not Mail`),
    'gifts.csv': csv([gift('2024-02-20')], GIFTS),
  })
  expect(out.civicrm_update).toMatchObject([{ 'Street Address': '88 Wharf St', 'Do Not Mail': '' }])
})

test('an organization is new to Salesforce only once its Accounts have been seen', async () => {
  const inputs = {
    'contacts.csv': csv(['0035g00000XyZab,Noor,Haddad,noor@example.com'], 'Id,FirstName,LastName,Email'),
    'gifts.csv': csv(['Harbor Light Foundation,503-555-0170'], 'Name,Phone'),
  }
  const blind = await exported('salesforce', inputs)
  expect(blind.salesforce_import_organizations).toBeUndefined()
  expect(blind.codes).toContain('organizations-unseen')
  expect(blind.field_changes[0]).toMatchObject({ name: 'Harbor Light Foundation', note: expect.stringMatching(/hand/) })

  const accounts = (name, phone) => csv([`0015g00000QrStu,${name},${phone}`], 'Id,Name,Phone')
  const lacking = await exported('salesforce', { ...inputs, 'accounts.csv': accounts('Alder Mills Inc', '') })
  expect(lacking.salesforce_import_organizations).toMatchObject([{ Name: 'Harbor Light Foundation' }])
  const holding = { ...inputs, 'accounts.csv': accounts('Harbor Light Foundation', '503-555-0170') }
  expect((await exported('salesforce', holding)).salesforce_import_organizations).toBeUndefined()
})

test('a work email, mobile or address that the contact has replaces no other', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv(
      [`${ILSE},2020-01-15,ib@firm.example,503-555-0120,503-555-0121,88 Wharf Street`],
      `${CRM},Work Email,Home Phone,Mobile Phone,Work Street Address`,
    ),
    'form.csv': csv(
      ['Ilse Brandvold,1961-04-18,IB@firm.example,(503) 555-0121,88 Wharf St,Astoria,OR,97103,2024-02-20'],
      'Name,DOB,Email,Mobile Phone,Address,City,State,Zip,Updated',
    ),
  })
  expect([out.civicrm_import, out.field_changes]).toEqual([[], []])
})

test.each(['civicrm', 'salesforce'])('%s gets no failed or test payment, and no open question', async (format) => {
  const out = await exported(format, {
    'log.csv': csv(
      [
        '2025-04-15,Pia Sund,,pia@example.com,15.00,Succeeded,false',
        '2025-04-15,Hugo Quill,,hugo@example.com,15.00,Pending,false',
        '2025-04-16,Otto Landry,,otto@example.com,1.00,Declined,false',
        '2025-04-17,Teo Marsh,,teo@example.com,5.00,Succeeded,true',
        '2025-04-18,Ilse Brandvold,1961-04-18,ilse@example.com,5.00,Succeeded,false',
        '2025-04-19,Ilse Brandvold,1979-02-14,ilse@example.com,9.00,Succeeded,false',
      ],
      'Date,Name,DOB,Email,Amount,Status,Test Mode',
    ),
  })
  expect(
    JSON.stringify(out[`${format}_import`])
      .match(/\w+(?=@)/g)
      .sort(),
  ).toEqual(['hugo', 'pia'])
  expect(out.codes).toEqual(expect.arrayContaining(['payees-left-out', 'questions-held-back']))
})

test.each([
  ['', [['42', 'No Bulk Emails']]],
  ['yes', ['41', '42'].map((id) => [id, 'Do Not Email'])],
])('a no to bulk email, with "%s" to all email, is carried as it is', async (noEmail, expected) => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE},,1`, `${ILSE.replace('41', '42')},,0`], `${CRM},No Bulk Emails (User Opt Out)`),
    'form.csv': csv([`Ilse Brandvold,1961-04-18,brandvolds@example.com,${noEmail}`], 'Name,DOB,Email,Do not email'),
  })
  expect(out.field_changes.map(({ crm_id, field }) => [crm_id, field])).toEqual(expected)
})

test.each([
  ['Card Address Country', 'IT', '48201', 'Italy'],
  ['Land', 'Italien', '48201', 'Italy'],
  ['Donor country code', '', '48201', ''],
  ['Ülke', 'IT', '48201', ''],
  ['Country of Birth', 'Italy', '48201', 'United States'],
  ['Remarks', '', '20121', ''],
])('MI, with %s "%s" and postcode %s, is in "%s"', async (header, cell, postcode, country) => {
  const columns = ['Address Line1', 'Address City', 'Address State', 'Address Zip']
  const head = columns.map((column) => (header.startsWith('Card') ? `Card ${column}` : column))
  const out = await exported('salesforce', {
    'list.csv': csv([`Giulia Bellini,7 Dante St,Milano,MI,${postcode},${cell}`], ['Name', ...head, header].join()),
  })
  expect(out.salesforce_import).toMatchObject([{ MailingState: 'MI', MailingCountry: country }])
})

test('a move abroad takes its country along', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv([`${ILSE},2020-01-15,United States`], `${CRM},Country`),
    'gifts.csv': csv(
      [`${gift('2024-02-20').replace('Astoria,OR,97103', 'Bristol,,BS1 4DJ')},GB`],
      `${GIFTS},Billing Country`,
    ),
  })
  expect(out.field_changes).toContainEqual(expect.objectContaining({ field: 'Country', new: 'United Kingdom' }))
  expect(out.space.read('resolved.csv')).toMatchObject([{ City: 'Bristol', Country: '', 'Billing Country': 'GB' }])
})

test('what is mistyped, or differs and has no date, is listed to be entered by hand', async () => {
  const out = await exported('civicrm', {
    'crm.csv': csv(['7,Noor Haddad,1977-05-23,noor@example.com,503-555-0101'], 'Contact ID,Name,DOB,Email,Phone'),
    'form.csv': csv(
      [
        'Noor Haddad,1977-05-23,noor@example.com,503-555-0102',
        'Wren Halvorsen,1980-02-31,"wren@gmail,com",n/a',
        'Leon Abara,,leon at yahoo.com,555-01',
      ],
      'Name,DOB,Email,Phone',
    ),
  })
  expect(
    out.field_changes
      .filter(({ note }) => note.startsWith('by hand'))
      .map((row) => row.new)
      .sort(),
  ).toEqual(['1980-02-31', '503-555-0102', '555-01', 'leon at yahoo.com', 'wren@gmail,com'])
})

test('a contact that was typed over with another person joins nobody, and is not written over', async () => {
  const form = csv(['Teo Marsh,1949-03-22,teo@example.com', 'Pia Sund,1990-07-21,pia@example.com'], 'Name,DOB,Email')
  const { salesforce_import: rows, space } = await exported('salesforce', { 'form.csv': form })
  const key = rows.find(({ FirstName }) => FirstName === 'Teo').External_Id__c
  await space.run({
    'crm.csv': csv(
      [`0035g00000XyZab,Pia,Sund,1990-07-21,pia@example.com,${key}`],
      'Id,FirstName,LastName,Birthdate,Email,External_Id__c',
    ),
  })
  const { files } = await exportPeople(space.open(), { format: 'salesforce', sources: ['form', 'crm'] })
  expect(space.read('resolved.csv')).toHaveLength(2)
  expect(readCsv(files[0].path)).toMatchObject([{ FirstName: 'Teo', External_Id__c: `${key}-2` }])
})

const REACHED = 'Contact ID,First Name,Last Name,Birth Date,Email,Phone,Modified Date'
const reached = (email, phone, day = '2020-01-15') =>
  csv([`41,Ilse,Brandvold,1961-04-18,${email},${phone},${day}`], REACHED)
const [OFFERED_EMAIL, OFFERED_PHONE] = ['ilse.b@oldjob.example.org', '541-344-7710']

test.each([
  ['CLEAN_TIME', '2024-02-20 08:00:00', 'email'],
  ['Status', 'cleaned', 'email'],
  ['Status', 'Hard bounce', 'email'],
  ['Email Status', 'Invalid', 'email'],
  ['IsEmailBounced', 'true', 'email'],
  ['EmailBouncedReason', 'mailbox unknown', 'email'],
  ['Bounced', 'x', 'email'],
  ['Valid Email', 'No', 'email'],
  ['Notes', 'Email bounced in May', 'email'],
  ['Phone Status', 'Disconnected', 'phone'],
  ['Wrong Number', 'Y', 'phone'],
  ['Notes', 'wrong number', 'phone'],
  ['Bounced', 'No', ''],
  ['Bounces', '0', ''],
  ['Bounce Status', 'Active', ''],
  ['Email Status', 'Soft bounce', ''],
  ['Notes', 'check bounced', ''],
  ['Status', 'Invalid', ''],
  ['Rooms Cleaned', '3', ''],
])('%s "%s" keeps out of the CRM and the clean list: %s', async (header, mark, bad) => {
  const out = await exported('civicrm', {
    'crm.csv': reached('brandvolds@example.com', ''),
    'list.csv': csv(
      [`Ilse,Brandvold,1961-04-18,${OFFERED_EMAIL},${OFFERED_PHONE},2024-02-20,${mark}`],
      `First Name,Last Name,Birth Date,Email,Phone,Updated,${header}`,
    ),
  })
  const sent = JSON.stringify([out.civicrm_update, out.field_changes])
  expect([sent.includes(OFFERED_EMAIL), sent.includes(OFFERED_PHONE)]).toEqual([bad !== 'email', bad !== 'phone'])
  expect(out.space.read('resolved.csv')).toMatchObject([
    { Email: bad === 'email' ? 'brandvolds@example.com' : OFFERED_EMAIL, Phone: bad === 'phone' ? '' : OFFERED_PHONE },
  ])
})

test("an email that bounced in someone else's row, and a phone with a remark, are not sent", async () => {
  const out = await exported('civicrm', {
    'camp.csv': csv([`Teo Brandvold,${OFFERED_EMAIL},${OFFERED_PHONE} (wrong number)`], 'Name,Email,Phone'),
    'list.csv': csv([`Marta Quill,${OFFERED_EMAIL},yes`], 'Name,Email,Bounced'),
  })
  expect(out.civicrm_import).toMatchObject([1, 2].map(() => ({ Email: '', Phone: '' })))
})

test('a couple is listed, and makes no Salesforce contact', async () => {
  const out = await exported('salesforce', {
    'gifts.csv': csv([gift('2024-02-20').replace('Ilse', 'Tom & Rita')], GIFTS),
  })
  expect(out.salesforce_import).toEqual([])
  expect(out.field_changes[0]).toMatchObject({ name: 'Tom & Rita Brandvold', note: expect.stringContaining('couple') })
  expect(out.codes).toContain('couples-left-out')
})

test('the row of a couple who are both contacts belongs to them', async () => {
  const out = await exported('salesforce', {
    'crm.csv': csv(
      ['Ilse', 'Thomas'].map((name, at) => `003000000000A0${at},${name},Brandvold,,,88 Wharf St,,Astoria,OR,97103,`),
      CRM,
    ),
    'gifts.csv': csv([gift('2024-02-20').replace('Ilse', 'Tom & Ilse')], GIFTS),
  })
  expect([...out.salesforce_import, ...out.field_changes]).toEqual([])
})

test('a phone that staff cleared between two of their files comes back only from a newer record', async () => {
  const space = scratchWorkspace()
  const form = (day) =>
    csv(
      [`F1,Ilse Brandvold,1961-04-18,brandvolds@example.com,${OFFERED_PHONE},${day}`],
      'ID,Name,DOB,Email,Phone,Updated',
    )
  const sent = async (phone, modified, signed) => {
    const inputs = { 'crm.csv': reached('brandvolds@example.com', phone, modified), 'form.csv': form(signed) }
    return (await exported('civicrm', inputs, {}, space)).field_changes.map((change) => change.new)
  }
  expect(await sent('', '2020-01-15', '2021-01-01')).toEqual([OFFERED_PHONE])
  expect(await sent(OFFERED_PHONE, '2022-01-15', '2021-01-01')).toEqual([])
  expect(await sent('', '2023-01-15', '2021-01-01')).toEqual([])
  expect(await sent('', '2024-06-15', '2021-01-01')).toEqual([])
  expect(await sent('', '2024-06-15', '2024-01-01')).toEqual([OFFERED_PHONE])
})

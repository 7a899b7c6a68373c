import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'
import { exportPeople } from '../export/export-people.ts'

async function letters(files) {
  const space = scratchWorkspace()
  await space.run(files)
  const { warnings } = await exportList(space.open(), { format: 'households' })
  const rows = space.read('export/households.csv')
  return { rows, to: rows.map(({ addressee }) => addressee).sort(), codes: warnings.map(({ code }) => code) }
}

test.for([
  ['Address Is Valid', 'No', 'Yes'],
  ['Bad Address?', 'TRUE', 'FALSE'],
  ['npsp__Undeliverable_Address__c', '1', '0'],
  ['Address Status', 'Inactive', 'Current'],
  ['Address Type', 'Former Home', 'Home'],
  ['Has No Valid Address', 'Yes', 'No'],
  ['Mail Returned', '3/14/2025', ''],
  ['Notes', 'mail returned in May', 'bad email address'],
  ['Notes', 'Moved; we need a new address', 'moved; new address entered'],
])('"%s" of "%s" gets no letter', async ([header, bad, good]) => {
  const { to } = await letters({
    'crm.csv': `Name,Street,City,${header}\nAna Ruiz,4 Elm St,Salem,${bad}\nTom Weller,9 Oak Rd,Salem,${good}\n`,
  })
  expect(to).toEqual(['Tom Weller'])
})

test("an invalid address is so for the whole home, a former one for one person, and an email's for nobody", async () => {
  const { to, codes } = await letters({
    'crm.csv': `Name,Street,City,Address Status,Email Address Status
Ana Ruiz,4 Elm St,Salem,Invalid,
Omar Ruiz,4 Elm St,Salem,,
Tom Weller,9 Oak Rd,Salem,Former,
Ines Weller,9 Oak Rd,Salem,,Invalid
`,
  })
  expect(to).toEqual(['Ines Weller'])
  expect(codes).toContain('bad-addresses')
})

test.for(['Omar (dec.)', 'Omar (d. 2021)', 'Omar †', 'The late Omar', 'Omar - RIP', 'Omar (1931-2020)'])(
  '"%s" is on no envelope',
  async (name) => {
    const { to } = await letters({
      'crm.csv': `First Name,Last Name,Street,City\nAna,Ruiz,4 Elm St,Salem\n${name},Ruiz,4 Elm St,Salem\nDeclan (Dec),Lund,9 Oak Rd,Salem\nRip,Weller,2 Ash Way,Salem\n`,
    })
    expect(to).toEqual(['Ana Ruiz', 'Declan Lund', 'Rip Weller'])
  },
)

test.for([
  ['Ana Ruiz (in hospital now),', true],
  ['Ana Ruiz,Code 7', true],
  ['Ana Ruiz (volunteer),Verified', false],
])('a remark that is not understood is told of: %s', async ([cells, isTold]) => {
  const { to, codes } = await letters({ 'crm.csv': `Name,Address Status,Street,City\n${cells},4 Elm St,Salem\n` })
  expect([to, codes.includes('unread-remarks')]).toEqual([['Ana Ruiz'], isTold])
})

test('a letter has its country, leaves out a child known by a band, and an odd street is told of', async () => {
  const { rows, codes } = await letters({
    'crm.csv': `Name,Street,City,Country,Age
Ana Ruiz,4 Rue Haute (old),Lyon,France,40-49
Omar Ruiz,4 Rue Haute (old),Lyon,France,0-17
`,
  })
  expect(rows).toMatchObject([{ addressee: 'Ana Ruiz', country: 'France' }])
  expect(codes).toContain('unread-remarks')
})

test('a CRM gets the person without the bad address, or with a good one from another file', async () => {
  const space = scratchWorkspace()
  await space.run({
    'donors.csv': `Name,Email,Street,City,Address Status
Ana Ruiz,ana@example.com,4 Elm St,Salem,Returned
Omar Ruiz,,4 Elm St,Salem,
Pia Lund,,4 Elm St,Bend,
Tom Weller,tom@example.com,9 Oak Rd,Salem,Former
Ines Weller,,9 Oak Rd,Salem,
`,
    'forms.csv': 'Name,Email,Street,City\nTom Weller,tom@example.com,2 Ash Way,Salem\n',
  })
  await exportPeople(space.open(), { format: 'salesforce' })
  const streets = space.read('export/salesforce_import.csv').map((row) => [row.FirstName, row.MailingStreet])
  expect(Object.fromEntries(streets)).toEqual({
    Ana: '',
    Omar: '',
    Pia: '4 Elm St',
    Tom: '2 Ash Way',
    Ines: '9 Oak Rd',
  })
})

test('a recent gift from another address is told of, and half a first name is no salutation', async () => {
  const { rows, codes } = await letters({
    'staff.csv': 'First Name,Last Name\nOmar,Haddad\n',
    'crm.csv': 'Name,Email,Street,City\nJo Ann Weller,jo@example.com,9 Oak Rd,Salem\n',
    'gifts.csv': `Name,Email,Street,City,Date,Amount\nJo Ann Weller,jo@example.com,4 Elm St,Salem,${new Date().toISOString().slice(0, 10)},5\n`,
  })
  expect(rows).toMatchObject([{ salutation: 'Jo Ann', street: '9 Oak Rd' }])
  expect(codes).toContain('newer-addresses')
})

test('a missing city is not guessed from the postcode alone', async () => {
  const { rows } = await letters({
    'crm.csv': `Name,Street,City,ZIP
Ana Ruiz,4 Elm St,Keizer,97303
Tom Weller,9 Oak Rd,,97303
Pia Lund,8 Elm Street,,97303
`,
  })
  expect(Object.fromEntries(rows.map(({ addressee, city }) => [addressee, city]))).toEqual({
    'Ana Ruiz': 'Keizer',
    'Tom Weller': '',
    'Pia Lund': 'Keizer',
  })
})

test('a changed surname that waits for review is not addressed as a couple', async () => {
  const { rows } = await letters({
    'crm.csv': `Name,Street,City,Email\nNell Ferris,4 Elm St,Salem,nell@example.org\nNell Ostrow,4 Elm St,Salem,nell@example.org\n`,
  })
  expect(rows).toMatchObject([{ addressee: expect.stringMatching(/^Nell \w+$/), salutation: 'Nell', people: '1' }])
})

test.for([
  [['Omar Voss', 'Zelda Voss'], 'Omar and Zelda Voss', '2'],
  [['Zelda Voss'], 'Mr. and Mrs. Omar Voss', '2'],
  [['Omar Voss', 'Pia Lund'], 'Mr. and Mrs. Omar Voss and Pia Lund', '3'],
])('"Mr. and Mrs. Omar Voss" at the home of %j', async ([names, addressee, people]) => {
  const { rows } = await letters({
    'crm.csv': `Name,Street,City\n${[...names, 'Mr. and Mrs. Omar Voss'].map((name) => `${name},4 Elm St,Salem\n`).join('')}`,
  })
  expect(rows).toMatchObject([{ addressee, people }])
})

test.for([
  ['9 Oak Rd', true],
  ['4 Elm Street', false],
])("a couple's recent gift from %s is warned of: %s", async ([street, isWarned]) => {
  const { codes } = await letters({
    'crm.csv': 'Name,Street,City,Email\nOmar Voss,4 Elm St,Salem,omar@example.com\nZelda Voss,4 Elm St,Salem,\n',
    'gifts.csv': `Date,Name,Street,City,Email,Amount\n${new Date().toISOString().slice(0, 10)},Omar and Zelda Voss,${street},Salem,omar@example.com,5\n`,
  })
  expect(codes.includes('newer-addresses')).toBe(isWarned)
})

const CRM = 'Name,Phone,Street,City\nAna Ruiz,541-555-0124,4 Elm St,Salem\nTom Weller,541-555-0177,9 Oak Rd,Salem\n'

test.for(['Ana Ruiz - passed away', 'Ana Ruiz (died)', 'Ana Ruiz (no more mail)'])(
  '"%s" in another file is the same person',
  async (name) => {
    const space = scratchWorkspace()
    const { people } = await space.run({
      'crm.csv': CRM,
      'sheet.csv': `Name,Phone,Street,City\n${name},541-555-0124,4 Elm St,Salem\n`,
    })
    expect(people).toBe(2)
  },
)

test.for([
  ['Deceased', ['Tom Weller']],
  ['Do not mail', ['Tom Weller']],
  ['Do not call', ['Ana Ruiz', 'Tom Weller']],
])('someone who is queued against a record marked "%s" gets a letter only if that one may', async ([header, to]) => {
  const sheet = `Name,Phone,${header}\nAna Ruiz (upstairs),541-555-0124,Yes\n`
  expect((await letters({ 'crm.csv': CRM, 'sheet.csv': sheet })).to).toEqual(to)
})

test.for(['Dana Whitcomb (DNC)', 'Dana Whitcomb RIP'])('"%s" in one cell gets no letter', async (name) => {
  const { to } = await letters({
    'crm.csv': `Name,Street,City\n${name},4 Elm St,Salem\n"Weller, Rip",9 Oak Rd,Salem\n`,
  })
  expect(to).toEqual(['Rip Weller'])
})

test.for([
  ['DO NOT CONTACT', ['Ana Ruiz', 'Omar Lund']],
  ['*** Deceased members ***', ['Ana Ruiz', 'Omar Lund']],
  ['Do not mail:', ['Ana Ruiz', 'Omar Lund']],
  ['Do not call', ['Ana Ruiz', 'Nell Okafor', 'Omar Lund', 'Tom Weller']],
  ['Deceased - Ines Varga', ['Ana Ruiz', 'Nell Okafor', 'Omar Lund', 'Tom Weller']],
])('the heading "%s" speaks for the rows below it', async ([heading, expected]) => {
  const { to } = await letters({
    'members.csv': `Name,Street,City
Ana Ruiz,4 Elm St,Salem
Omar Lund,7 Fir St,Salem

${heading},,
Tom Weller,9 Oak Rd,Salem
Nell Okafor,2 Ash Way,Salem
`,
  })
  expect(to).toEqual(expected)
})

test('the next heading ends that', async () => {
  const { to } = await letters({
    'members.csv': `Name,Street,City
Do not contact:,,
Ana Ruiz,4 Elm St,Salem
Omar Lund,7 Fir St,Salem
Active members:,,
Tom Weller,9 Oak Rd,Salem
Nell Okafor,2 Ash Way,Salem
`,
  })
  expect(to).toEqual(['Nell Okafor', 'Tom Weller'])
})

test('"Do not call or write" closes the post too, as a header and as the name of a file', async () => {
  const { to } = await letters({
    'crm.csv': 'Name,Street,City,Do not call or write\nAna Ruiz,4 Elm St,Salem,Y\nTom Weller,9 Oak Rd,Salem,\n',
    'Do not call or write.csv': 'Name,Street,City\nNell Okafor,2 Ash Way,Salem\n',
  })
  expect(to).toEqual(['Tom Weller'])
})

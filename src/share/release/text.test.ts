import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { PDFDocument } from 'pdf-lib'
import { expect, test } from 'vitest'
import { rewriteBytes } from '../../../test/support/documents.ts'
import { CLIENTS, scratchRelease } from '../../../test/support/release.ts'

const LABELS = ['ROBERT', 'HOPE', 'DELGADO', 'SZABO', 'TOBIAS']

/** Releases these files beside the clients, and reads pseudonyms as labels. */
async function releaseWith(files: Record<string, string | Uint8Array>, request = {}) {
  const made = await scratchRelease({ 'clients.csv': CLIENTS, ...files }).release(request)
  const labels = new Map(made.rows('clients.csv').map(({ person }, at) => [person.slice(8, -1), LABELS[at]]))
  const labelled = (text: string) => text.replace(/<?PERSON_([A-Z2-7]{12})>?/g, (_, id) => labels.get(id) ?? 'UNKNOWN')
  return { ...made, labelled }
}

/** The client whose row it is in, a note, and what becomes of it. */
const NOTES = [
  ['C-1001', 'bob haloran rang', 'ROBERT rang'],
  ['C-1001', 'HALLORAN, ROBERT signed', 'ROBERT signed'],
  ['C-1001', "Mr Halloran's rent", "Mr ROBERT's rent"],
  ['C-1001', 'R. Halloran, or RH for short', 'ROBERT, or ROBERT for short'],
  ['C-1001', 'skip called', 'ROBERT called'],
  ['C-1001', 'we met hal-\nloran there', 'we met ROBERT there'],
  ['C-1001', 'Maria called', '<PERSON> called'],
  ['C-1001', 'Maria Delgado came. Maria left.', 'DELGADO came. DELGADO left.'],
  ['C-1001', 'Victor Ashgrove wrote', '<PERSON> wrote'],
  ['C-1001', "drove will o'brien home", 'drove <PERSON> home'],
  ['C-1001', 'we hope he will call', 'we hope he will call'],
  ['C-1001', 'asked thessaly to ring', 'asked UNKNOWN to ring'],
  ['C-1001', 'left umpqua lumber', 'left <ORGANIZATION>'],
  ['C-1001', 'posts as skiphal61', 'posts as <ACCOUNT_ID>'],
  ['C-1001', 'near alder st, then yoncalla', 'near <LOCATION>, then <LOCATION>'],
  ['C-1001', 'try 541 555 0124', 'try <PHONE>'],
  ['C-1001', 'see c1003', 'see DELGADO'],
  ['C-1001', 'seen 3/9, and on March 12, 2025', 'seen <DATE>, and on 2025'],
  ['C-1001', 'at 2024-04-03T15:22:10Z and 2024-04-05 09:00:01, since 04/2023', 'at 2024 and 2024, since 2023'],
  ['C-1002', 'will turn 101 soon', 'will turn 90+ soon'],
  ['C-1002', "I'm 99, born in '25", "I'm 90+, born in <DATE>"],
  ['C-1002', '99F, seen on the ninth of April', '90+F, seen on the <DATE>'],
  ['C-1002', 'it is five five five, zero one eight eight', 'it is <PHONE>'],
  ['C-1002', 'gave hope two vouchers', 'gave HOPE two vouchers'],
  ['C-1002', 'We hope she will come. Hope to see her.', 'We hope she will come. Hope to see her.'],
  ['C-1002', 'once zabriskie', 'once HOPE'],
  ['C-1002', 'Hope Nguyen is 99. She was born in 1925.', 'HOPE is 90+. She was born in <DATE>.'],
  ['C-1002', 'her grandmother, 94, is well', 'her grandmother, 90+, is well'],
  ['C-1002', 'the drain is blocked', 'the drain is blocked'],
  ['C-1003', 'Maria called', 'DELGADO called'],
  ['C-1003', 'her friend Maria', 'her friend <PERSON>'],
  ['C-1006', 'maria brought toby', 'SZABO brought TOBIAS'],
  ['C-1006', 'Maria Kowalczyk taught. Maria left.', '<PERSON> taught. <PERSON> left.'],
]

test('a name in a cell is resolved by its wording, its row and the household', async () => {
  const table = ['Client ID,Notes', ...NOTES.map(([id, note]) => `${id},"${note}"`)].join('\n')
  const { rows, labelled } = await releaseWith({ 'visits.csv': table })
  expect(rows('visits.csv').map(({ Notes }) => labelled(Notes))).toEqual(NOTES.map(([, , expected]) => expected))
})

test('a double surname alone, and an id that is run into a word, lead to their person', async () => {
  const { rows } = await releaseWith({
    'clients.csv': `${CLIENTS}20417,Ada,Okonkwo-Bell,,,04/09/1958,F,,,,,,,,,Yes\n`,
    'visits.csv': 'Client ID,Notes\n20417,Mrs. Okonkwo-Bell came; see case20417\n',
  })
  const [{ person, Notes }] = rows('visits.csv')
  expect(Notes).toBe(`Mrs. ${person} came; see ${person}`)
})

test('JSON keeps its nesting and its types', async () => {
  const cases = [
    { case: { client_id: 'C-1001' }, tags: [], open: false, score: null, sessions: [] },
    {
      case: { client_id: 'C-1003' },
      tags: ['food', 'rent'],
      open: true,
      score: 7,
      'a.b': 'c',
      sessions: [{ phone: '541-555-0150' }, { note: 'maria came' }],
    },
  ]
  const { text, labelled } = await releaseWith({ 'cases.json': JSON.stringify(cases) })
  const code = { client_id: expect.stringMatching(/^<ID_/) }
  expect(JSON.parse(labelled(text('cases.json')))).toEqual([
    { person: 'ROBERT', case: code, tags: [], open: false, score: null, 'a.b': '', sessions: [] },
    { ...cases[1], person: 'DELGADO', case: code, sessions: [{}, { note: 'DELGADO came' }] },
  ])
})

test('a file keeps its name unless that names someone, and the name says whom it is about', async () => {
  const { to, text, labelled } = await releaseWith({
    'notes/Food pantry.txt': 'Maria called.',
    'notes/MariaSzabo_intake.txt': 'Maria called.',
    'notes/Halloran, Bob/plan.txt': 'Nothing new.',
  })
  const names = readdirSync(join(to, 'notes'), { recursive: true }).map(String)
  expect(
    Object.fromEntries(
      names.filter((name) => name.endsWith('.txt')).map((name) => [labelled(name), labelled(text(`notes/${name}`))]),
    ),
  ).toEqual({
    'Food pantry.txt': '<PERSON> called.',
    'SZABO_intake.txt': 'SZABO called.',
    [join('ROBERT', 'plan.txt')]: 'Nothing new.',
  })
})

test("a table keeps a name that is nobody's", async () => {
  const rows = 'Item,Count\nRice,4\n'
  const { to } = await releaseWith({ 'notes/civi.csv': rows, 'notes/Szabo.csv': rows, 'notes/Jennifer.csv': rows })
  const names = readdirSync(to, { recursive: true }).join()
  expect(names).toContain('civi.csv')
  expect(names).not.toMatch(/szabo|jennifer/i)
})

test("a withheld person's own documents are left out, however they are named there", async () => {
  const { to, report } = await releaseWith({
    'notes/C-1004.txt': 'He has relapsed.',
    'notes/by-name.txt': "Will O'Brien has relapsed.",
    'notes/by-email.txt': 'wob@example.com has relapsed.',
    'notes/other.txt': "Bob Halloran came with Will O'Brien. Bob is well.",
  })
  expect(readdirSync(join(to, 'notes'))).toEqual(['other.txt'])
  expect(report.documents).toEqual({ released: 1, withheld: 3 })
})

const MAIL =
  'From: Bob Halloran <rhalloran@example.net>\nSubject: rent\nDate: Tue, 4 Mar 2025 10:00:00 +0000\n\nIt is late.\n'

test("a mail's date goes, or shifts with its person's other dates", async () => {
  const files = { 'rent.eml': MAIL, 'visits.csv': 'Client ID,Visit date\nC-1001,2025-03-04\n' }
  expect((await releaseWith(files)).text('rent.eml')).not.toMatch(/Date:|Mar|halloran/i)
  const { text, rows } = await releaseWith(files, { dates: 'shift' })
  const sent = new Date(/^Date: (.*)/m.exec(text('rent.eml'))[1]).toISOString().slice(0, 10)
  expect(sent).toBe(rows('visits.csv')[0]['Visit date'])
  expect(sent).not.toBe('2025-03-04')
})

test('a PDF and a web page keep their formats and take the same pseudonym', async () => {
  const pdf = await PDFDocument.create()
  pdf.setAuthor('Robert Halloran')
  pdf.addPage().drawText('Today bob haloran came in to talk about the rent.', { x: 40, y: 700, size: 12 })
  const { to, text, labelled, everything } = await releaseWith({
    'letter.pdf': await pdf.save(),
    'page.html': '<p>Rob&#101;rt <b>Hal</b>loran</p>',
  })
  const { seen } = await rewriteBytes('letter.pdf', readFileSync(join(to, 'letter.pdf')))
  const read = seen.map((passage) => passage.text).join('\n')
  expect(labelled(read)).toContain('ROBERT')
  expect(read + everything()).not.toMatch(/hall?oran/i)
  expect(labelled(text('page.html'))).toContain('&lt;ROBERT&gt;')
})

test('an address further down a document tells namesakes apart', async () => {
  const namesake = 'C-1007,Robert,Halloran,,,08/30/1994,M,541-555-0100,,5 Ferry Way,Salem,97301,,,,Yes\n'
  const { text, labelled } = await releaseWith({
    'clients.csv': CLIENTS + namesake,
    'alone.html': '<h1>Robert Halloran</h1>',
    'placed.html': '<h1>Robert Halloran</h1><p>Bob is well.</p><p>He lives at 12 Alder St.</p>',
  })
  expect(labelled(text('alone.html'))).toBe('<h1>&lt;PERSON&gt;</h1>')
  expect(labelled(text('placed.html'))).toContain('<h1>&lt;ROBERT&gt;</h1><p>&lt;ROBERT&gt; is well.')
})

test("an age over 89 is pooled in a document's table", async () => {
  const { text } = await releaseWith({ 'form.html': '<table><tr><td>Age</td><td>93</td></tr></table>' })
  expect(text('form.html')).toContain('<td>90+</td>')
})

test('a trait is kept, but for what somebody wrote in', async () => {
  const { rows, labelled } = await releaseWith({
    'survey.csv': 'Client ID,Race\nC-1001,White\nC-1003,Other: ask Tobias\n',
  })
  expect(rows('survey.csv').map(({ Race }) => labelled(Race))).toEqual(['White', 'Other: ask TOBIAS'])
})

test('a Word file loses the times at which it was written and changed', async () => {
  const parts = {
    '[Content_Types].xml': '<Types/>',
    'docProps/core.xml': '<coreProperties><created>2025-03-04T10:00:00Z</created></coreProperties>',
    'word/document.xml': `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p>
      <w:ins w:id="1" w:date="2025-03-05T10:00:00Z"><w:r><w:t>bob haloran came</w:t></w:r></w:ins></w:p></w:body></w:document>`,
  }
  const file = zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])))
  const { to, labelled } = await releaseWith({ 'plan.docx': file })
  const released = Object.values(unzipSync(readFileSync(join(to, 'plan.docx')))).map((part) => strFromU8(part))
  expect(labelled(released.join())).toContain('&lt;ROBERT&gt; came')
  expect(released.join()).not.toContain('2025-03')
})

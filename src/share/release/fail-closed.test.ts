import { join } from 'node:path'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { inEnglish } from '../../../test/support/notices.ts'
import { CLIENTS, scratchRelease } from '../../../test/support/release.ts'
import { readTable } from '../../formats/table/read-table.ts'
import { writeXlsx } from '../../formats/xlsx/write-xlsx.ts'

const PEOPLE = `Client ID,Name,DOB,Phone,Address,Diagnosis
K-2001,Ingrid Parkinson,1970-11-02,+44 1632 960481,14 Thornbury Close,Parkinson's
K-2002,Rosa Mesa,1992-07-09,(614) 555-0173,2210 N Kiln St,Graves disease; Lasix
K-2003,Dale Short,1955-01-30,614 555 0144,8 Rue des Lilas,Wernicke encephalopathy
`
const unnumbered = (text: string) => text.replace(/<PERSON_\w+>/g, '<P>')

/** Each note is a cell of its person's row. */
async function released(notes: [key: string, note: string][], request = {}) {
  const visits = `Client ID,Notes\n${notes.map(([key, note]) => `${key},"${note}"\n`).join('')}`
  const { rows } = await scratchRelease({ 'people.csv': PEOPLE, 'visits.csv': visits }).release(request)
  return { notes: rows('visits.csv').map(({ Notes }) => unnumbered(Notes)), people: rows('people.csv') }
}

test('what is on record is hidden in part, in another language, and however it is spaced', async () => {
  const { notes } = await released([
    ['K-2002', 'Rang from 555-0173, then 555/01/44, then 9 6 0 4 8 1.'],
    ['K-2002', 'Vive en la calle Kiln, número 2210, con su hija.'],
    ['K-2001', 'Sie wohnt jetzt in der Thornburystraße 14 allein.'],
    ['K-2003', 'He is back at 8 Lilas Street.'],
    ['K-2002', '她住在Kiln路2210号'],
    ['K-2003', 'Spelled P a r k i n s o n.'],
  ])
  expect(notes.join('\n')).not.toMatch(/\d|Kiln|Thornbury|Lilas|k i n/)
  expect(notes[1]).toBe('Vive en la <LOCATION>, con su hija.')
})

test('no day or month is left to join to a year of birth, and measures stay', async () => {
  const { notes } = await released([
    ['K-2003', '4/12 home visit. Today is his 71st birthday, cake on 1.30.'],
    ['K-2002', 'Cumple 34 años hoy, 9-7. Volverá en octubre.'],
    ['K-2001', 'Seen in March and may return. Pain 7/10, takes 1/2 tablet, open 24/7, BP 120/80.'],
  ])
  expect(notes[0] + notes[1]).not.toMatch(/\d|octubre/)
  expect(notes[2]).toBe('Seen in <DATE> and may return. Pain 7/10, takes 1/2 tablet, open 24/7, BP 120/80.')
})

test('diagnoses and ordinary words stay, though clients bear them as names', async () => {
  const { notes, people } = await released([
    ['K-2003', 'Short visit today. Short called later.'],
    ['K-2001', "Parkinson's disease is stable. Parkinson was tired."],
    ['K-2002', 'La mesa está rota y la casa es fría, dice Rosa.'],
  ])
  expect(people.map(({ Diagnosis }) => Diagnosis)).toEqual([
    "Parkinson's",
    'Graves disease; Lasix',
    'Wernicke encephalopathy',
  ])
  expect(notes).toEqual([
    'Short visit today. <P> called later.',
    "Parkinson's disease is stable. <P> was tired.",
    'La mesa está rota y la casa es fría, dice <P>.',
  ])
})

test('what is hidden in one file is hidden in all, a row keeps its cells, and an unread script is hidden whole', async () => {
  const { text, report } = await scratchRelease({
    'people.csv': PEOPLE,
    'a.txt': 'the word is tulip77x\nDale\tShort\tyes\n',
    'b.txt': 'Password: tulip77x',
    'c.txt': 'اتصلت اليوم من المنزل',
  }).release()
  expect(unnumbered(text('a.txt'))).toBe('the word is <SECRET>\n<P>\t<P>\tyes\n')
  expect(text('c.txt')).toBe('<UNREAD_TEXT>')
  expect(report.warnings).toContainEqual(expect.objectContaining({ code: 'unread-script' }))
})

test.each(['call 614/555/01/73', 'la calle Kiln', 'T h e n  P a r k i n s o n', 'since 30 01 1955'])(
  'the final check finds "%s" in a column that is kept',
  async (note) => {
    const changes = [{ column: 'Notes', action: 'keep' }]
    await expect(released([['K-2001', note]], { changes })).rejects.toMatchObject({ code: 'check' })
  },
)

test('allow, deny and a policy reach text, headers and traits, but never show a full name', async () => {
  const space = scratchRelease({
    'people.csv': PEOPLE,
    'visits.csv':
      'Client ID,Religion,Larkspur stay,Notes\nK-2001,Larkspur chapel,yes,Dale Short left larkspur for Oslo on 614-555-0144; file ZX-9\n',
  })
  const { rows } = await space.release({
    allow: ['Oslo', '614-555-0144', 'Dale Short'],
    deny: ['Larkspur'],
    policy: { recognizers: [{ type: 'FILE', pattern: 'ZX-\\d' }] },
  })
  const [visit] = rows('visits.csv')
  expect(visit).toMatchObject({ Religion: '<CUSTOM> chapel', '<CUSTOM> stay': 'yes' })
  expect(unnumbered(visit.Notes)).toBe('<P> left <CUSTOM> for Oslo on 614-555-0144; file <FILE>')
})

describe('staff and relatives', () => {
  const VISITS = `Client ID,Caseworker,Emergency Contact,Notes
C-1001,"Adeyemi, Folake",Marisol,Folake drove Marisol home.
C-1002,Folake Adeyemi LCSW,Marisol,
C-1003,Tom Reyes,Will O'Brien; Piers Delgado,Tom Reyes met Piers Delgado.
`
  test('have pseudonyms of their own, in cells and in text, from one release to the next', async () => {
    const space = scratchRelease({ 'clients.csv': CLIENTS, 'visits.csv': VISITS })
    const visits = (await space.release()).rows('visits.csv')
    const [first, second, third] = visits
    const [withheld, piers] = third['Emergency Contact'].split('; ')
    const all = [first.Caseworker, first['Emergency Contact'], second['Emergency Contact'], third.Caseworker, piers]
    expect(new Set([...all, third.person].filter((token) => /^<PERSON_\w{12}>$/.test(token))).size).toBe(6)
    expect(second.Caseworker).toBe(first.Caseworker)
    expect(withheld).toBe('<PERSON>')
    expect(first.Notes).toBe(`${first.Caseworker} drove ${first['Emergency Contact']} home.`)
    expect(third.Notes).toBe(`${third.Caseworker} met ${piers}.`)
    expect((await space.release()).rows('visits.csv')).toEqual(visits)
    expect((await space.release({ namespace: 'other' })).rows('visits.csv')[0].Caseworker).not.toBe(first.Caseworker)
  })

  test('get new ones in each release under Safe Harbor', async () => {
    const space = scratchRelease({ 'clients.csv': CLIENTS, 'visits.csv': VISITS })
    const caseworker = async () => (await space.release({ pack: 'hipaa' })).rows('visits.csv')[0].Caseworker
    expect(await caseworker()).not.toBe(await caseworker())
  })
})

test('couples and organizations are hidden without spoiling words, and rows of nobody stay in', async () => {
  const { rows, report } = await scratchRelease({
    'donors.csv': `Name,Email,Deleted,Notes
Riverside Food Bank,bank@example.org,,Riverside Food Bank sent food. Food was late.
Mary Ann and Gustavo Pellerin,pair@example.org,,gustavo and ann came with omar
Omar Haddad,omar@example.org,true,moved
Anonymous,,,cash
`,
  }).release()
  const [organization, couple, ...others] = rows('donors.csv')
  expect(organization.Notes).toBe('<ORGANIZATION> sent food. Food was late.')
  expect(couple.Notes).not.toMatch(/gustavo|ann|omar/)
  expect(others).toEqual([])
  expect(report.withheldPeople).toBe(0)
  expect(inEnglish(report.warnings)).toContainEqual(expect.stringMatching(/stand for nobody: 2/))
})

test('the rows and columns that a workbook hides are left out unless asked for', async () => {
  const rows = [
    ['C-1001', 'food', 'positive'],
    ['C-1002', 'rent', 'negative'],
  ]
  const headers = ['Client ID', 'Service', 'Result']
  const parts = unzipSync(await writeXlsx([{ name: 'Visits', headers, rows, mayBeAmount: [false, false, false] }]))
  const sheet = 'xl/worksheets/sheet1.xml'
  parts[sheet] = strToU8(
    strFromU8(parts[sheet])
      .replace(/(<cols>.*<\/cols>)?<sheetData/, '<cols><col min="3" max="3" hidden="1"/></cols><sheetData')
      .replace('<row r="3"', '<row r="3" hidden="1"'),
  )
  const space = scratchRelease({ 'clients.csv': CLIENTS, 'visits.xlsx': zipSync(parts) })
  const cellsOf = async ({ to }) => (await readTable(join(to, 'visits.xlsx'))).rows.map((row) => row.slice(2))
  const usual = await space.release()
  expect(await cellsOf(usual)).toEqual([['food']])
  expect(inEnglish(usual.report.warnings)).toContainEqual(expect.stringContaining('Rows: 1. Columns: 1.'))
  expect(await cellsOf(await space.release({ includeHidden: true }))).toEqual(rows.map((row) => row.slice(1)))
})

test('a table in an encoding that is not read stops the release', async () => {
  const visits = iconv.encode('Client ID,Notes\nK-2001,Позвонить Марии Соколовой\n', 'windows-1251')
  await expect(scratchRelease({ 'people.csv': PEOPLE, 'visits.csv': visits }).release({})).rejects.toThrow(
    'some letters look wrong',
  )
})

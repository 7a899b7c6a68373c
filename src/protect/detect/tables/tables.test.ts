import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createSession, detect, protect } from '../../../index.ts'
import { createDetector } from '../detect.ts'
import { joinSettled } from '../scanner.ts'

const plain = (marked: string) => marked.replace(/[«»]/g, '')
const marked = (text: string) =>
  detect(text).reduceRight(
    (all, { start, end }) => `${all.slice(0, start)}«${all.slice(start, end)}»${all.slice(end)}`,
    text,
  )

const TABLES = {
  psql: ` last_name |    dob     | password | note
-----------+------------+----------+------
 «Banks»     | «1979-04-22» | «a|b cd»   | open
 «Case»      |            | «test»     | paid
(2 rows)`,
  'psql, expanded': `-[ RECORD 1 ]---------
last_name | «Banks»
dob       | «1979-04-22»
amount    | 384920175
-[ RECORD 2 ]---------
last_name | «Case»
dob       | «1980-05-23»`,
  'mysql, vertical': `*************************** 1. row ***************************
   status: Active
     note: one
two
last_name: «Banks»
      dob: «1979-04-22»`,
  pandas: `  first_name      last_name         dob   status
0     «Summer»          «Banks»  «1979-04-22»   Active
1   «Mary Ann»  «van der Merwe»  «1991-11-03»  On Hold
Can you sort these by age for me`,
  R: `  first_name last_name        dob       ssn
1     «Summer»     «Banks» «1979-04-22» «384920175»
2      «Dusty»      «Case» «1991-11-03»        NA`,
  PowerShell: `GivenName Surname       BirthDate Department
--------- -------       --------- ----------
«Mary Ann»  «van der Merwe» «11/3/1991» Finance
Total                             2`,
  boxes: `┌───────────┬────────────┐
│ last_name │ dob        │
│ varchar   │ date       │
├───────────┼────────────┤
│ «Banks»     │ «1979-04-22» │
└───────────┴────────────┘`,
  'labels down the side':
    '| Field | Value |\n|---|---|\n| Surname | «Banks» |\n| DOB | «1979-04-22» |\n| Status | Open |',
  'numbered lines': '     1\tid,surname,dob\n     2\t1,«Banks»,«1979-04-22»\n     3\t2,"«Case»",«1980-05-23»',
  'a quoted reply': '> surname;dob;amount\r\n> «Banks»;«22.04.1979»;12,50\r\n',
  'a prompt': 'Tidy this up: surname,note,dob\n«Banks»,"two\nlines, here",«1979-04-22»\nThanks, and hurry.',
  'rows that go on after a remark':
    'surname,dob\n«Banks»,«1979-04-22»\n\nAnd the rest:\n«Case»,«1980-05-23»\n«Long»,«1981-06-24»\n«Day»,«1982-07-25»\n',
  'one column': '    dob     \n------------\n «1979-04-22»\n \n «1980-01-01»\n(3 rows)\n',
  tibble: '  name       dob       \n  <chr>      <date>    \n1 «Dusty Case» «1991-11-03»\n',
  'wrapped cells':
    'Surname  DOB         Notes\n-------  ----------  -----\n«Case»     «1979-04-22»  goes\n                     on\n«Day»      «1980-04-22»  short',
  'tab stops': 'Surname\tDOB\t\tSSN\n«Case»\t«1979-04-22»\t«384920175»',
  'a line break in a cell': '| note | pw | n |\n+------+----+---+\n| one\ntwo | «otter» | 3 |\n',
  'a form': 'First Name: «Letitia»\nAccount Number: «7238519402»\nPhone Number: «503-555-0142»\n',
  'a form in HTML':
    '<tr><th>ssn</th><td>«384920175»</td></tr><tr><th>tax id</th><td>«602118437»</td></tr><tr><th>updated</th><td>2024-01-15</td></tr>',
  'a form of two labels a row':
    '| Surname | «Street» | Forename | «Summer» |\n|---|---|---|---|\n| DOB | «03/02/1971» | Start date | 04/05/2024 |\n| Case ref | «552019» | Keyworker | «Hope» |\n',
  'a form of three labels a row':
    'Surname\t«Temple»\tForename\t«Dusty»\tStatus\tOpen\nDOB\t«03/02/1971»\tReview date\t04/05/2024\tPostcode\t«LS4 2AB»\n',
  'a form with few familiar labels':
    '<tr><td>Tenant<td>«Ingrid Halvorsen»<tr><td>Born<td>«2 Feb 1990»<tr><td>Joint tenant<td>«Tom Bright»<tr><td>Home wanted<td>Ground floor</table>',
  'logins under a job': 'n,housing_officer\n1,«kmbeki»\n2,unassigned\n3,«JDUFFY»\n4,duty\n5,«Okonkwo»\n6,«twood»\n',
  'logins under a word that programs use too': 'id | worker\n---+---\n1 | «dchen»\n2 | «zq_ade»\n3 | none\n',
  'headers that read as one':
    '             tenant postcode  n\n0  «Ingrid Halvorsen»  «LS8 4DP»  1\n1        «Sunny Gill»  «BD3 9QH»  2\n',
  'cells one space apart':
    '            tenant postcode amount\n1 «Ingrid Halvorsen» «LS12 4DP»     12\n2       «Sunny Gill» «BD13 9QH»     14\n',
  'counts of values': 'surname\n«Banks»    41\n«Long»      7\nName: count, dtype: int64\n',
  'counts with no header': '«Ingrid»\t41\n«Tom Bright»\t9\n«Carys»\t120\n«Olu Ade»\t3\n',
  'house numbers with no header':
    '«Ann Lee»\t«12»\t«Kiln Croft»\n«Bob Ray»\t«7»\t«Mill Lane»\n«Sue Day»\t«41»\t«High Street»\n',
  'a rota':
    'Slot\tMonday\tSun\n1\t«Hope»\tAnnual Leave\n2\tOFF\t«Banks»\n3\t«Knowledge»\t«Olu Ade»\n4\tPOSTPONED\t«Dusty Case»\n',
  'times in words': '7 May at 15:12\t«Ann Lee»\n12 March 2025 09:00\t«Maria Lopez»\n3 days ago\t«Tom Bright»\n',
  Jira: '||Surname||DOB||\n|*«Case»*|«1979-04-22»|',
  'SQL Server': "INSERT [dbo].[People] ([Surname], [DOB]) VALUES (N'«Case»', CAST(N'«1979-04-22»' AS Date))",
  HTML: '<table><tr><th>Surname<th>DOB<tr><td><b>«Banks»</b><td>«1979-04-22»</table>',
  JSON: 'Result: {"rows":[["«Banks»","«1979-04-22»",3]],"columns":[{"name":"surname"},{"name":"dob"},{"name":"n"}]}',
  'Python lists': "[['surname', 'dob'], ['«Banks»', '«1979-04-22»']]",
  mysqldump: `CREATE TABLE \`a\` (\`surname\` text, \`note\` text, \`dob\` date, KEY \`k\` (\`dob\`));
CREATE TABLE \`b\` (\`x\` text, \`y\` text, \`day\` date);
INSERT INTO \`a\` VALUES ('«O\\'Dea»','a\\'),(b','«1979-04-22»'),('«Case»',NULL,'«1980-05-23»');
INSERT INTO \`b\` VALUES ('p','q','2024-01-15');`,
  COPY: 'COPY public.a (surname, password, note) FROM stdin;\n«Banks»\t«two words»\tcalled\\n«Maria Garcia»\n«Case»\t\\N\t\\N\n\\.\n',
  'no header': '1|«Maria»|«1979-04-22»|«384920175»|120.50\n2|«Dusty»|«1981-11-03»|«602118437»|75.00\n',
  'identifiers with no header': 'a,«384-92-0175»,x\nb,«602-11-8437»,y\nc,«60211843»,z\n',
}

it.each(Object.entries(TABLES))('reads %s by its columns', (_, table) => {
  expect(marked(plain(table))).toBe(table)
})

it.each([
  'name, email, phone,\naddress, city, state,\n',
  'name | qty\n-----+----\nDesk Lamp | 3\nPaper Towel | 2\n',
  'id | manager\n---+---\n1 | npm\n2 | yarn\n',
  'name  = value\nemail = other\n',
  'We need a name, an address\nand then, perhaps, more.\n',
  '| Column | Type |\n|---|---|\n| first_name | varchar(50) |\n| last_name | text |\n',
])('takes %j for no table of people', (text) => expect(marked(text)).toBe(text))

it('keeps to the policy', () => {
  const text = 'surname,dob\nBanks,1979-04-22\nCase,1980-05-23\n'
  const policy = { types: ['PERSON'], allow: ['Case'] }
  expect(protect(text, { policy }).text).toBe('surname,dob\n<PERSON_1>,1979-04-22\nCase,1980-05-23\n')
})

it('gives equal cells equal tokens, whoever else is named between them', () => {
  const { text } = protect('name,amount\nMaria Garcia,1\nMaria,2\nMaria Lopez,3\nMaria,4\n')
  const [, , second, , fourth] = text.split('\n').map((row) => row.split(',')[0])
  expect([second, fourth]).toEqual(['<PERSON_2>', '<PERSON_2>'])
})

describe('a long table', () => {
  const rows = Array.from({ length: 500 }, (_, at) => [
    String(at),
    at % 300 === 7 ? 'so on '.repeat(6000) : 'seen',
    `${1930 + (at % 70)}-0${1 + (at % 9)}-1${at % 7}`,
    'bluewhale',
  ])
  const definition = 'CREATE TABLE t (id int, note text, dob date, password text);\n'
  const texts = [
    `${definition}INSERT INTO t VALUES ${rows.map((row) => `('${row.join("','")}')`).join(',')};\n`,
    `${definition}COPY t FROM stdin;\n${rows.map((row) => `${row.join('\t')}\n`).join('')}\\.\n`,
    `id,note,dob,password\n${rows.map((row) => `"${row.join('","').replaceAll('so on', 'so, on')}"\n`).join('')}`,
    `id,note,dob,password\n${rows.map((row) => `${row.join(',')}\n`).join('')}`,
  ]

  it.each(texts.map((text) => [text.slice(0, 80), text]))('is followed to its end, and restores: %j', (_, text) => {
    const session = createSession()
    const safe = session.protect(text).text
    expect(safe.match(/bluewhale|19[3-9]\d-/)?.[0]).toBeUndefined()
    expect(session.restore(safe).text).toBe(text)
  })

  it('is read alike in any chunks', () => {
    const detector = createDetector()
    fc.assert(
      fc.property(fc.constantFrom(...texts), fc.integer({ min: 50, max: 30_000 }), (text, size) => {
        const scanner = detector.scanner()
        const pieces = Array.from({ length: Math.ceil(text.length / size) }, (_, at) =>
          scanner.push(text.slice(at * size, (at + 1) * size)),
        )
        expect(joinSettled([...pieces, scanner.end()])).toEqual({ offset: 0, text, detections: detector.detect(text) })
      }),
      { numRuns: 5, seed: 1 },
    )
  })
})

it('gives ordered spans and restores, however tables are cut and mixed', () => {
  const lines = Object.values(TABLES).flatMap((table) => plain(table).split(/(?<=[\n(,[])/))
  const runs = fc
    .tuple(fc.nat(lines.length), fc.nat(12))
    .map(([from, count]) => lines.slice(from, from + count).join(''))
  fc.assert(
    fc.property(fc.array(runs), (pieces) => {
      const [text, session] = [pieces.join(''), createSession()]
      const { text: safe, replacements } = session.protect(text)
      expect(replacements.every(({ start, end }, at) => start < end && start >= (replacements[at - 1]?.end ?? 0))).toBe(
        true,
      )
      expect(session.restore(safe).text).toBe(text)
    }),
    { numRuns: 100, seed: 1 },
  )
})

it("a CRM's own code for a contact is hidden with the rest of the row", () => {
  const rows = ['003Hs00004QxT7b,Nell,Okafor,nell@example.com', '003Hs00004RzK2c,Piet,Jansen,piet@example.com']
  expect(protect(`Contact ID,First Name,Last Name,Email\n${rows.join('\n')}\n`).text).not.toContain('003Hs')
})

it("hides a dump's short numbers that were issued to somebody, and keeps those of rows", () => {
  const { text } = protect(`CREATE TABLE staff (id int, team_id int, state_id int, tax_id int, employee_id varchar(8));
INSERT INTO staff VALUES (10412, 20877, 14, 6093, '73158');`)
  expect(text).toContain('(10412, 20877, 14, ')
  expect(text).not.toMatch(/6093|73158/)
})

it('hides a person whom no list holds under a header of things', () => {
  expect(protect('Item,Qty\nDesk Lamp,2\nTafadzwa Chikwanha,1').text).toBe('Item,Qty\nDesk Lamp,2\n<PERSON_1>,1')
})

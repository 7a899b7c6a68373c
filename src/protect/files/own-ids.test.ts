import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { labelCells } from '../../formats/document/cell-labels.ts'
import { protectData } from '../../index.ts'
import { createDetector, detect } from '../detect/detect.ts'
import { joinSettled } from '../detect/scanner.ts'
import { protectFiles } from './protect-files.ts'

const unmarked = (marked: string): string => marked.replace(/[«»]/g, '')
const blanked = (marked: string): string => marked.replace(/«[^»]*»/g, '█')

const TEXTS = [
  'Lunch ID,Course ID,School ID,SASID,Name\n«48213»,55121,70001,«91822»,«Odile Ferrand»\n«48977»,55122,70001,«91311»,«Nils Okafor»\n',
  'id,name,price\n48213,Walnut Desk,4\n48977,Steel Lamp,5\n',
  'id,name\n1,«Odile Ferrand»\n2,«Nils Okafor»\n',
  '-[ RECORD 1 ]----\npid  | «48213»\nname | «Odile Ferrand»\n',
  '[{"id": «48213», "name": "«Odile Ferrand»"}]',
  '{"order":{"id":48213,"customer":"«Odile Ferrand»"}}',
  'created Order(id=48213, customer=Customer(name=«Odile Ferrand»))',
  '{"level":30,"pid":48214,"user":"«Odile Ferrand»"}',
  '<PupilSourceId>«731905»</PupilSourceId> staffUniqueId=«40021» studentCourseId=55120',
  '<a href="/p/«8830127»">open</a> <a href="/orders/8830555">open</a>',
  'Key (member_number)=(«6630914») already exists',
  '«Nils Okafor» - inhaler\n«Odile Ferrand» - refused\n«Faith» - Zyrtec\nLunch - late\n',
  '- «Sky T». - not working',
  'Student: «Thaddeus Okafor»\n«Thad» has missed a week.',
  'we moved to «18 heron trace lot 4» and then moved to 2 other schools',
  'Your license key is «M4TR-88QZ». The issue key is PROJ-1234.',
  'staying with aunt «bernadette» til nov',
  '"GET /find?first=«Odile» HTTP/1.1" 200 731904 "-"',
  'Goes by: «Quique»      Date of birth: «11/02/2016»',
  'Goes by: «Quique»\tDate of birth: «11/02/2016»',
  'Sincerely,\n«Nils Okafor», Ed.D.',
]

test.each(TEXTS)('%j', (marked) => {
  const text = unmarked(marked)
  const found = detect(text)
  const visible = found.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}█${rest.slice(end)}`, text)
  expect(visible).toBe(blanked(marked))
  const scanner = createDetector().scanner()
  expect(joinSettled([...[...text].map((sign) => scanner.push(sign)), scanner.end()]).detections).toEqual(found)
})

async function protectedFile(name: string, text: string): Promise<string> {
  const input = join(scratchFolder({}), name)
  writeFileSync(input, text)
  await protectFiles(
    { ownFiles: [], send: async () => {}, paths: [input], protection: {} },
    { warn() {}, refuse: (error) => expect.unreachable(error.message) },
  )
  return readFileSync(input.replace(/\.\w+$/, '.safe$&'), 'utf8')
}

const FILES = {
  'a.csv':
    'Perm #,Last,First,Room\n«310552»,«Ferrand»,«Odile»,«Okonkwo»\n«310871»,«Okafor»,«Nils»,«Dubois»\n«311406»,«Yazzie»,«Ines»,«Park»\n',
  'a.json': '{"data":{"people":[{"id":"«48213»","name":{"first":"«Odile»","last":"«Ferrand»"},"siteId":"55120"}]}}',
  'b.json': '{"PupilUniqueId":"«731905»","sid":"«6630914»"}',
  'a.log': 'started\n{"id":"«48213»","name":"«Odile Ferrand»","order_id":"55120"}\n',
  'a.xml': '<r><row id="«48213»"><LocalId>«731905»</LocalId><LastName>«Ferrand»</LastName></row><site id="55120"/></r>',
  'a.html':
    '<table><tr><th>Rider</th><th>Time</th></tr><tr><td><a href="/p/«8830127»">«Odile Ferrand»</a></td><td>7:12</td></tr></table>',
}

test.each(Object.entries(FILES))('%s', async (name, marked) => {
  const safe = await protectedFile(name, unmarked(marked))
  expect(safe.replace(/(?:<|&lt;|%3C)[A-Z_]+_\d\w*(?:>|&gt;|%3E)/g, '█')).toBe(blanked(marked))
})

test('an id in an object or on a form is that of the person named there', () => {
  const { data } = protectData({ id: 48213, name: 'Odile Ferrand', course: { id: 55120 } })
  expect(data).toMatchObject({ id: '<ACCOUNT_ID_1>', course: { id: 55120 } })
  const form = [
    ['Name:', 'Odile Ferrand'],
    ['Perm ID:', '48213'],
  ].map((row) => row.map((text, left) => ({ text, left, right: left + 1 })))
  const [, [{ text }, { field }]] = [...labelCells(form)]
  expect(detect(text, { field })).toHaveLength(1)
})

test('the keys of a dump still join', async () => {
  const safe = await protectedFile(
    'a.sql',
    `CREATE TABLE roll (id integer, local_id integer, last_name text);
CREATE TABLE marks (roll_id integer, ref integer);
INSERT INTO roll VALUES (48213, 731905, 'Ferrand');
INSERT INTO marks VALUES (48213, 731905);
`,
  )
  const [first, second] = safe.match(/\(\d+, \d+/g) ?? []
  expect(first).toMatch(/^\(48213, (?!731905)/)
  expect(second).toBe(first)
})

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { labelCells } from '../../formats/document/cell-labels.ts'
import { createDetector, detect } from '../detect/detect.ts'
import { joinSettled } from '../detect/scanner.ts'
import { protectFiles } from './protect-files.ts'

const unmarked = (marked: string): string => marked.replace(/[«»]/g, '')
const blanked = (marked: string): string => marked.replace(/«[^»]*»/g, '█')

const CLAIM = [
  'ST*837*0001*005010X222A1',
  'PER*IC*«JOY BAKER»*TE*«4785550142»*EX*«231»',
  'NM1*PR*2*ACME*****PI*60054',
  'SBR*P*18*«G4471»******CI',
  'NM1*IL*1*«LONG»*«HOPE»*«A»***MI*«W12»',
  'N3*«14 TANNERY ROW»*«APT 4»',
  'N4*«DUBLIN»*«GA»*«31021»',
  'DMG*D8*«19790302»*F',
  'REF*SY*«412559087»',
  'CLM*«A771»*185***11:B:1*Y',
  'CLP*«7722»*1*185*120*20*12*«9920441»*11',
  'DTP*472*D8*20250212',
  'REF*6R*1',
]
const NAME =
  '<name use="L"><given qualifier="CL">«Will»</given><family qualifier="BR">«Do»</family><family>«Rai»</family></name>'
const PATIENT = `<patientRole><templateId extension="2015-08-01"/><id root="2.16.840.1" extension="«AB»"/>${NAME}</patientRole>`

const TEXTS = [
  '-[ RECORD 1 ]-----\nname | «Odile Ferrand»\ndob  | «1951-02-19»\nzip  | «70118»\nlang | French\n',
  'name | «Odile Ferrand»\ndob  | «1951-02-19»\nzip  | «70118»\n',
  '*************************** 1. row ***************************\nname: «Ferrand, Odile»\n dob: «Feb 19, 1951»\n zip: «70118»\n',
  'name = «Ferrand, Odile»\n dob = «Feb 19, 1951»\n zip = «70118»\n',
  'Name : «Ferrand, Odile»\nDOB  : «Feb 19, 1951»\nZip  : «70118»\n',
  "row = ('«Nils»', '«Brook»', datetime.date(«1962, 3, 9»), '«2187245531»', 120.5)\n",
  "bad row (41, '«Hope»', '«Long»', datetime.datetime(«1962, 3, 9», 0, 0), None)\n",
  'DETAIL:  Failing row contains (17, «Nils», «Brook», «1962-03-09», null).\n',
  '("«O\'Neil»", "«Hope»", "«03/09/2019»", "«218-724-5531»")\n',
  "(None, u'«Nils»', u'«Brook»', date(«2019, 3, 9»))\n",
  "sizes = ('Small', 'Large', '2024-03-09')\n",
  `${CLAIM.join('~')}~\n`,
  `${CLAIM.join('~\n')}~\n`,
  `${CLAIM.slice(4).join('\n').replaceAll('*', '|')}\n`,
  'REF*0F*«77120»~NM1*IL*1*«PEMBER»\n«TON»*«INES»~\n',
  `Why does this fail? ${PATIENT}\n`,
  '  patient     dob          a1c last_seen  buddy\n  <chr>       <date>     <dbl> <date>     <chr>\n1 «Ines Varga»  «1961-04-02»   9.4 2025-02-03 «Luz»\n2 «Tom Reyes»   «1973-09-08»  11.2 2024-12-19 «Hope»\n3 «Omar Haddad» «1980-01-17»   8.1 2025-03-10 «Luz»\n',
  '| patient | chw |\n|---|---|\n| «Ines Varga» | «Hope» |\n',
  '| pid | fname | lname |\n|---|---|---|\n| «30518» | «Ines» | «Varga» |\n',
  '| pid | command |\n|---|---|\n| 30518 | sleep |\n',
  'about patient «ines varga» d o b «three nine sixty two» the refill is ready\n',
  'her d. o. b. is «march third nineteen fifty»\n',
  'WARN SMS failed for patient «Pham, Linh» (mrn=«5520123»)\n',
  'mail goes to «Zanesville» oh «43701».\n',
  'FROM: «Ines Varga»     PAGES: 6\nRE: «OMAR HADDAD»   D.O.B. «01-25-1963»\n',
  'Provider: «Ines Varga» CNM\ncc: «R. Kowalski» DO\nCalled by «Omar Haddad» RN\n',
  'Patient: «Thanh Van DO»\n',
  '«Nils» - Ozempic was denied again.\n',
  "Started 10 mg daily. Refer to Dr. «Varga» for Barrett's surveillance.\n",
  '| Name | Phone |\n|---|---|\n| «Ines Varga» | «503-555-0142» |\n| «Tom Baker» | «503-555-0143» |\n| «Nora, Work Coach» | «503-555-0144» |\n\nThe Work Capability form went to «Baker».\n',
]

test.for([
  ...TEXTS.map((marked) => ['txt', marked]),
  ['csv', 'name,«Odile Ferrand»\ndob,«1951-02-19»\nzip,«70118»\n'],
  ['csv', 'name,«Odile Ferrand»\nzip,«70118»\ncity,«Macon»\nlast name,dob\n«Long»,«1951-02-19»\n'],
  ['xml', PATIENT],
  ['xml', '<name>Mrs <given>«Will»</given> <family>«Do»</family></name>'],
  ['xml', '<alias><family>serif</family></alias>'],
  ['jsonl', '{"actor":"«tgoldberg»"}\n{"actor":"system","operator":"«dchen»"}\n'],
])('in a %s file: %j', async ([extension, marked]) => {
  const folder = scratchFolder({})
  const [input, output] = ['in', 'in.safe'].map((name) => join(folder, `${name}.${extension}`))
  writeFileSync(input, unmarked(marked))
  await protectFiles(
    { ownFiles: [], send: async () => {}, paths: [input], protection: {} },
    { warn() {}, refuse: (error) => expect.unreachable(error.message) },
  )
  expect(readFileSync(output, 'utf8').replace(/(?:<|&lt;)[A-Z_]+_\d\w*(?:>|&gt;)/g, '█')).toBe(blanked(marked))
})

test('a stream of such records equals the whole text', () => {
  const text = unmarked(TEXTS.join('\n')).repeat(6)
  const scanner = createDetector().scanner()
  const pieces = (text.match(/.{1,97}/gs) ?? []).map((chunk) => scanner.push(chunk))
  expect(joinSettled([...pieces, scanner.end()]).detections).toEqual(detect(text))
})

test('cells that hold their own labels head no column', () => {
  const rows = [
    ['Patient: Ines Varga', 'DOB: 03/09/1962'],
    ['Ordering: Omar Haddad', 'Collected: 04/15/2025'],
  ]
  expect([...labelCells(rows.map((row) => row.map((text, at) => ({ text, left: at, right: at + 1 }))))]).toEqual([])
})

import { expect, it } from 'vitest'
import { detect } from './detect.ts'

const visible = (text: string): string =>
  detect(text).reduceRight((rest, { start, end }) => `${rest.slice(0, start)}█${rest.slice(end)}`, text)

it.each([
  [
    '<table><tr><th>Pupil</th><th>Lunch</th></tr><tr><td>Amara</td><td>Soup</td></tr><tr><td>Brook</td><td>Rice</td></tr></table>',
    ['Brook'],
  ],
  ['| counselor | room |\n|---|---|\n| Rain | A |\n| Chiamaka | B |', ['Rain']],
  [
    '            name         born   zip   score\n1  Imelda Okoro 1988-03-12 97211 64.5\n2    Hal Brandt 1969-07-21 97035 80.0',
    ['97211', '97035'],
  ],
  ['{"d_o_b": "1979-02-23"}', ['1979']],
  ['d_o_b: 1979-02-23', ['1979']],
  ["{'bdate': '23021979', 'cell_no': 5035550142}", ['1979', '0142']],
  ['{"caseworker": "Summer"}', ['Summer']],
  ['Do ring 0161 496\n0754 after six', ['496', '0754']],
  ['She is on 503-555-\n0142 now', ['503', '0142']],
  ['> try +44 161\n> 496 0754 instead', ['161', '0754']],
  ['the pw reset is Red!Otter9', ['Otter']],
  ['pw for vpn is tulip4471', ['tulip']],
  ['Amex ending 1009, exp 03/29, and the code is 8812', ['8812']],
  ['card exp 03/29, code 204.', ['204']],
  ['INFO pickup passenger=tokafor12 ok', ['tokafor']],
  ['See you then.\nAloha,\nWren', ['Wren']],
  ['Room 12 (Thistlewood) slept well', ['Thistlewood']],
  ['Bed 4 (Kettlesby) refused lunch', ['Kettlesby']],
  ['Ask them.\nMahalo,\nKai\n', ['Kai']],
  ['ciao sono vale, chiamami', ['vale']],
  ['Cumple: 4 de marzo', ['marzo']],
])('hides the values in %j', (text, values) => {
  for (const value of values) expect(visible(text)).not.toContain(value)
})

it.each([
  '| volunteer | shift |\n|---|---|\n| Yes | early |\n| No | late |',
  'We sold 120\n340 were returned',
  'The job ran 03/29, code 404.',
  'worker=pool12 started',
  'Room 12 (Kitchen) is shut',
])('leaves %j', (text) => {
  expect(visible(text)).toBe(text)
})

import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { isLabel } from '../../../formats/table/label-cells.ts'
import { packagePath } from '../../../platform/package.ts'
import { detect } from '../detect.ts'

const textsOf = (name) =>
  readFileSync(packagePath(`test/fixtures/${name}.txt`), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll('¶', '\n'))

it.each(textsOf('told-values'))('hides what is marked in %j', (marked) => {
  const text = marked.replace(/[«»]/g, '')
  const found = detect(text)
  const left = Array.from(marked.matchAll(/«(.*?)»/g)).filter(({ 1: value, index }, before) => {
    const from = index - 2 * before
    return !found.some(({ start, end }) => start <= from && from + value.length <= end)
  })
  expect(left.map(([, value]) => value)).toEqual([])
})

it.each(textsOf('told-nothing'))('keeps %j', (text) => expect(detect(text)).toEqual([]))

it.each(['Key safe code', 'Door code', 'Alarm code', 'Lockbox code'])('%s labels the next cell of a form', (label) =>
  expect(isLabel(label)).toBe(true),
)

it.each([
  ['03/02/2025 - seen. Cl Tasha Okonedo (dob 09/03/1988) came.', ['Tasha Okonedo', '09/03/1988']],
  ['[03/02/2025, 18:04] Imran: Your DOB?\n[03/02/2025, 18:05] Tasha: 9 3 88', ['Imran', 'Tasha', '9 3 88']],
  ['{"dob":{"day":"26","month":"March","year":"1977"}}', ['26', 'March', '1977']],
  ['Dr S. Raghunathan MBBS MRCGP', ['S. Raghunathan']],
  ['Yours, Anita Rao FRCPsych', ['Anita Rao']],
  ['On UC + PIP. NINO JT 48 29 17 C.', ['JT 48 29 17 C']],
  ['Arrears £1,120.40. On UC + PIP. NINO JT 51 30 22 B. Adv re rent.', ['JT 51 30 22 B']],
  ['told her no. van reg KT19 RZD is on finance', ['KT19 RZD']],
  ["it's john again.", ['john']],
])('hides no more than the values in %j', (text, values) =>
  expect(detect(text).map(({ start, end }) => text.slice(start, end))).toEqual(values),
)

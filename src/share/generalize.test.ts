import { expect, test } from 'vitest'
import { postcodePrefix } from './generalize.ts'

test.each([
  ['LS17 6AB', 'LS', 'LS', ''],
  ['ls176ab', 'LS', 'LS', ''],
  ['LS17-6AB', 'LS', 'LS', ''],
  ['LS17 6A8', 'LS', 'LS', ''],
  ['LS1 7AB', 'LS1', 'LS', ''],
  ['LS1', 'LS', 'LS', ''],
  ['M14 5RT', 'M14', 'M', 'M'],
  ['M14 5', 'M14', 'M', 'M'],
  ['M145', 'M', 'M', 'M'],
  ['M1 4BT', 'M1', 'M1', 'M'],
  ['E1W 2RG', 'E1W', 'E', 'E'],
  ['SW1A 1AA', 'SW', 'SW', ''],
  ['D12 X285', 'D12', 'D', 'D'],
  ['M5V 3L9', 'M5V', 'M5', 'M'],
  ['97404-1234', '974', '97', '9'],
  ['2000', '20', '20', '2'],
  ['1012 AB', '101', '10', '1'],
])('%s is cut only to places that hold it', (written, ...cuts) => {
  expect([3, 2, 1, 0].map((length) => postcodePrefix(written, length, false))).toEqual([...cuts, ''])
})

test.each([
  ['2139', '021'],
  ['2139.0', '021'],
  ['2139-4307', '021'],
  ['601', '006'],
])('among ZIP codes, %s has its zeros back before it is cut', (written, cut) => {
  expect(postcodePrefix(written, 3, false, true)).toBe(cut)
})

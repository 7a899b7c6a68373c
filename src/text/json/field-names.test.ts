import { expect, test } from 'vitest'
import { JsonPieces } from './json-pieces.ts'

test.for([
  [[{ name: 'ssn', value: 'X' }], 'ssn'],
  [{ telecom: [{ system: 'phone', use: 'home', value: 'X' }] }, 'phone'],
  [{ customFields: [{ label: 'Last name', type: 'text', answer: 'X' }] }, 'Last name'],
  [{ passwords: [{ name: 'bank', value: 'X' }] }, 'passwords'],
  [{ passportData: { type: 'P', number: 'X' } }, 'passportData number'],
  [{ dob: { day: 'X' } }, 'dob day'],
  [{ address: { line1: 'X' } }, 'address line1'],
  [{ fields: [{ name: 'ssn' }, { value: 'X' }] }, 'fields'],
  [{ name: { first: 'X' } }, 'first name'],
  [{ coding: [{ system: 'http://snomed.info/sct', code: 'X' }] }, 'snomed'],
  [{ coding: [{ code: 'X', display: 'Gout' }] }, 'clinical code'],
  [{ door: { code: 'X' } }, 'code'],
  [{ orders: [{ items: [{ name: 'X' }] }] }, 'product name'],
  [{ items: [{ name: 'X' }] }, 'name'],
  [{ customers: { items: [{ name: 'X' }] } }, 'name'],
])('the field of the value in %j is %s', ([document, field]) => {
  const pieces = new JsonPieces().ofText(JSON.stringify(document))
  expect(pieces?.find(({ text }) => text === 'X')?.context.field).toBe(field)
})

import { expect, test } from 'vitest'
import { readPeople } from '../../person/read-people.ts'
import { hashText } from '../../text/hash.ts'
import { reconcile } from '../run/reconcile-rows.ts'
import { explainPair } from './explain-pair.ts'
import { matchPeople } from './match-people.ts'
import { groupIntoQuestions } from './questions.ts'
import { DEFAULT_SETTINGS } from './result.ts'

const HOME = { address: '72 Quarry Lane', postcode: '45402' }
const name = 'Hugo Crane'

/** The rows' keys are the names of fields. */
async function groupsOf(...rows) {
  const keys = [...new Set(rows.flatMap(Object.keys))]
  const mapping = Object.fromEntries(keys.filter((key) => key !== 'ssn').map((key) => [key, key]))
  const { people } = await reconcile(
    rows.map((row) => ({ ...Object.fromEntries(keys.map((key) => [key, ''])), ...row })),
    { mapping },
  )
  return people.map((person) => person.rows.join('')).join(' ')
}

const born = (age) => `${new Date().getUTCFullYear() - age}-05-14`

test.each([
  ['a pupil and a row with no age', { grade: '2' }, {}, '0 1'],
  ['a pupil and an adult', { grade: 'K' }, { dob: born(40) }, '0 1'],
  ['a pupil and a child of that age', { grade: '2nd' }, { dob: born(8) }, '01'],
  ['two ages a generation apart', { age: '34' }, { age: '61' }, '0 1'],
  ['two ages a year apart', { age: '34' }, { age: '35' }, '01'],
  ['a child whose parent has his name', { parent_name: name }, {}, '0 1'],
  ['a row that names another parent', { parent_name: 'Edith Crane' }, {}, '01'],
  ['an approximate date', { dob: '1980-01-01', dob_quality: '2' }, { dob: '1980-01-01', dob_quality: '2' }, '0 1'],
  ["HMIS's code for a woman", { sex: '0', name_quality: '1' }, { sex: 'Male' }, '0 1'],
  ["HMIS's code for a man", { sex: '1', name_quality: '1' }, { sex: 'Male' }, '01'],
  ["another system's code", { sex: '0' }, { sex: 'Male' }, '01'],
  ['a street name', { name_quality: '2' }, { name_quality: '1' }, '0 1'],
  ['the same last four digits', { ssn: '412-55-0871' }, { ssn: '871' }, '01'],
  ['other last four digits', { ssn: '412-55-0871' }, { ssn: 'xxx-xx-3310' }, '0 1'],
  ['Mrs. in a column of its own', { title: 'Mrs.' }, {}, '0 1'],
  ['a type column', { contact_type: 'Organization' }, { contact_type: 'Individual' }, '0 1'],
  ['two customer numbers', { customer_id: 'cus_1' }, { customer_id: 'cus_2' }, '01'],
  ['two lettered roads', { address: '9 County Road M' }, { address: '9 County Road Q' }, '0 1'],
  ['one numbered road', { address: '9 County Road 41' }, { address: '9 CR 41' }, '01'],
])('one name at one home, with %s', async (_, left, right, expected) => {
  expect(await groupsOf({ full_name: name, ...HOME, ...left }, { full_name: name, ...HOME, ...right })).toBe(expected)
})

test.each([
  ['a note', `${name} (son)`, 'name-note'],
  ['nothing', name, undefined],
])('an explanation shows %s', (_, other, finding) => {
  const headers = ['full_name', 'address']
  const rows = [name, other].map((written) => [written, HOME.address])
  const { records } = readPeople(
    { label: 'a.csv', headers, rows },
    { columns: headers.map((field, column) => ({ field, column })) },
    0,
  )
  const { model } = matchPeople(records, DEFAULT_SETTINGS)
  expect(explainPair(model, records[0], records[1], DEFAULT_SETTINGS).finding).toBe(finding)
})

test('a short name does not bridge two longer ones', async () => {
  const rows = ['Luis Mora Vega', 'Luis Mora', 'Luis Mora Prieto'].map((full_name) => ({ full_name, ...HOME }))
  expect(await groupsOf(...rows)).toBe('0 1 2')
})

test('a customer number links its rows, but not two names', async () => {
  const row = (full_name) => ({ full_name, customer_id: 'cus_81' })
  expect(await groupsOf(row(name), row(''), row(name))).toBe('012')
  expect(await groupsOf(row(name), row('Edith Crane'), row(''))).toBe('0 1 2')
})

test.each([
  ['hugo.crane4', '012'],
  ['hcrane', '012'],
  ['bluewren88', '012'],
  ['edithcrane', '0 12'],
  ['ecrane', '0 12'],
  ['thecranes', '0 12'],
  ['hugoandedith', '0 12'],
])('rows with only the email %s, beside Hugo Crane', async (mailbox, expected) => {
  const email = `${mailbox}@example.com`
  expect(await groupsOf({ full_name: name, email }, { email }, { email })).toBe(expected)
})

test('an email that two people give takes in no row', async () => {
  const email = 'hugo.crane@example.com'
  expect(await groupsOf({ full_name: name, email }, { full_name: 'Edith Crane', email }, { email })).toBe('0 1 2')
})

test('two emails with one hash are two emails', async () => {
  const seen = new Map()
  let email = ''
  for (let number = 1; !seen.has(hashText(email)); number++) {
    seen.set(hashText(email), email)
    email = `${Math.imul(number, 0x9e3779b1).toString(36).replace('-', 'x')}@example.com`
  }
  expect(await groupsOf({ full_name: name, email }, { full_name: name, email: seen.get(hashText(email)) })).toBe('0 1')
})

test('a long tangle is cut into questions of few entries, and every pair is in one', () => {
  const pairs = Array.from({ length: 60 }, (_, at) => ({ people: [at, at + 1] }))
  const questions = groupIntoQuestions(pairs, (people) => people.map(String))
  expect(questions.flat().sort((a, b) => a - b)).toEqual([...pairs.keys()])
  expect(Math.max(...questions.map((question) => new Set(question.flatMap((at) => pairs[at].people)).size))).toBe(12)
})

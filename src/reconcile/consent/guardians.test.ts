import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { liftRefusals } from './lift.ts'

const CRM = `Name,Email,Street,City
Ana Ruiz,ana@example.com,4 Elm St,Salem
Tom Weller,tom@example.com,9 Oak Rd,Salem
`
const form = (header, no, yes = '') => `Student ID,Student Name,Student DOB,Parent Name,Parent Email,${header}
1,Leo Ruiz,2017-04-19,Ana Ruiz,ana@example.com,${no}
2,Mia Weller,2016-07-23,Tom Weller,tom@example.com,${yes}
`
const DNC = form('Do not contact', 'Yes')
const adults = (space) =>
  space
    .read('resolved.csv')
    .map((row) => row.Name ?? row['Student Name'])
    .filter((name) => /^(Ana|Tom) /.test(name))
    .sort()

test.for([
  ['Parent: Do Not Contact', 'Yes', '', false],
  ['May we contact you about events?', 'No', 'Yes', false],
  ['Notes', 'Do not contact this family again', '', false],
  ['Consent to share data', 'No', 'Yes', true],
  ['Deceased', 'Yes', '', true],
])('after "%s" of "%s" on her son’s form', async ([header, no, yes, isExported]) => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': CRM, 'forms.csv': form(header, no, yes) })
  expect(adults(space)).toEqual(isExported ? ['Ana Ruiz', 'Tom Weller'] : ['Tom Weller'])
})

test('an opt-out there is in the parent’s own row', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': CRM, 'forms.csv': form('Do not email', 'Yes') })
  expect(space.read('resolved.csv').find(({ Name }) => Name === 'Ana Ruiz').opt_outs).toBe('email')
})

test('both parents in one cell are known by the child’s home', async () => {
  const space = scratchWorkspace()
  await space.run({
    'crm.csv': `${CRM}Omar Ruiz,,4 Elm St,Salem\nInes Ruiz,,4 Elm St,Salem\n`,
    'forms.csv': 'Student Name,Street,City,Parents,Do not contact\nLeo Ruiz,4 Elm St,Salem,Ana & Omar Ruiz,Yes\n',
  })
  expect(
    space
      .read('resolved.csv')
      .map((row) => row.Name ?? row['Student Name'])
      .sort(),
  ).toEqual(['Ines Ruiz', 'Tom Weller'])
})

test('it waits for a parent who comes after the form has gone', async () => {
  const space = scratchWorkspace()
  await space.run({ 'forms.csv': DNC })
  await space.run({ 'forms.csv': DNC.replace(/^1,.*\n/m, '') })
  await space.run({ 'crm.csv': CRM })
  expect(adults(space)).toEqual(['Tom Weller'])
})

test('an edit of the cell ends it', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': CRM, 'forms.csv': form('Do not contact', 'Yes', 'No') })
  await space.run({ 'forms.csv': form('Do not contact', 'No', 'No') })
  expect(adults(space)).toEqual(['Ana Ruiz', 'Tom Weller'])
})

test('so does a yes on a later form', async () => {
  const space = scratchWorkspace()
  const first = `Timestamp,Student Name,Student DOB,Parent Name,Parent Email,May we contact you?
2024-09-20,Leo Ruiz,2017-04-19,Ana Ruiz,ana@example.com,No
`.replace('Parent Email', 'Email')
  await space.run({ 'crm.csv': CRM, 'forms.csv': first })
  expect(adults(space)).toEqual(['Tom Weller'])
  await space.run({ 'forms.csv': `${first}2025-09-20,Leo Ruiz,2017-04-19,Ana Ruiz,ana@example.com,Yes\n` })
  expect(adults(space)).toEqual(['Ana Ruiz', 'Tom Weller'])
})

test('a lift frees the parent for good, and not the child', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': CRM, 'forms.csv': DNC })
  const { person_id } = space.read('members.csv').find(({ source, row }) => source === 'crm' && row === '2')
  liftRefusals(space.open(), Number(person_id.slice(1)), { reviewer: 'Kim' })
  await space.run({ 'crm.csv': `${CRM}Nell Okafor,nell@example.com,2 Ash Way,Salem\n` })
  expect([adults(space), space.read('withheld.csv').length]).toEqual([['Ana Ruiz', 'Tom Weller'], 1])
})

import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'

const NELL = 'Nell,Okafor,nell@example.com,12 Quarry Lane'
const PIET = '2025-01-20,Piet,Jansen,piet@example.com,7 Dock Road,Yes'
const ASKED = 'May we contact you?'
const form = (answers, header = ASKED) =>
  csv(
    [...answers.map(([day, answer]) => `${day},${NELL},${answer}`), PIET],
    `Timestamp,First Name,Last Name,Email,Address,${header}`,
  )
const isExported = (space) => JSON.stringify(space.read('resolved.csv')).includes('Nell')

test.each(
  [
    ['2025-03-14', '2025-06-20', true],
    ['2025-06-20', '2025-03-14', false],
    ['2025-03-14', '2025-03-14', false],
    ['2025-03-14', '2099-01-20', false],
    ['2025-03-14', '', false],
    ['10/3/2025', '11/9/2025', true],
    ['11/9/2025', '10/3/2025', false],
    ['3/10/2025', '4/2/2025', false],
  ].flatMap((row) => [ASKED, 'Consent'].map((header) => [header, ...row])),
)('under %s, a no of %s is ended by a yes of %s: %s', async (header, no, yes, isEnded) => {
  const space = scratchWorkspace()
  await space.run({ 'a.csv': form([[no, 'No']], header), 'b.csv': form([[yes, 'Yes']], header) })
  expect(isExported(space)).toBe(isEnded)
})

test('a no whose row has left is ended too, and stays so when the yes leaves', async () => {
  const space = scratchWorkspace()
  const month = (...answers) => space.run({ 'a.csv': form(answers) }, { mode: 'replace' })
  await month(['2025-03-14', 'No'])
  await month()
  await month(['2025-06-20', 'Yes'])
  expect(isExported(space)).toBe(true)
  await month()
  await month(['2025-07-21', ''])
  expect(isExported(space)).toBe(true)
})

test.each([
  [ASKED, 'Can we keep in touch?', true],
  ['Consent', ASKED, false],
  [ASKED, 'May we contact you about the gala?', false],
])('a no under %s is ended by a later yes under %s: %s', async (refused, agreed, isEnded) => {
  const space = scratchWorkspace()
  await space.run({ 'a.csv': form([['2025-03-14', 'No']], refused), 'b.csv': form([['2025-06-20', 'Yes']], agreed) })
  expect(isExported(space)).toBe(isEnded)
})

test('such a yes grants no consent', async () => {
  const space = scratchWorkspace()
  await space.run({ 'a.csv': form([['2025-06-20', 'Yes']]) }, { requireConsent: true })
  expect(space.read('withheld.csv').map(({ reason }) => reason)).toEqual(['absent', 'absent'])
})

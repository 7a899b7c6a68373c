import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'

const HEADER = 'Name,Email,Phone,Address,Zip,Birth Date,Timestamp,Do Not Contact'
const row = (name, n, { born = '', sent = '', no = '' } = {}) =>
  `${name},box${n}@example.org,503-${240 + n}-${1100 + n * 7},${10 + n} Alder${'abcdefghij'[n % 10]} St,97301,${born},${sent},${no}`
const OTHERS = ['Piet Jansen', 'Suki Tanabe', 'Omar Haddad', 'Greta Voss'].map((name, n) => row(name, n, { no: 'N' }))
const NAME = 'Ingrid Eklund'
const [OLD, NEW] = [row(NAME, 20), row(NAME, 31)]
const list = (...rows) => csv([...rows, ...OTHERS], HEADER)

/** Whether the sheet's first row has the person of the CRM's first row after the second run. */
async function staysMerged(before, after, { crm = [before[0]], crmAfter = crm, others = OTHERS, mode } = {}) {
  const space = scratchWorkspace()
  const first = (source) =>
    space.read('members.csv').find((m) => m.record.startsWith(source) && m.row === '2').person_id
  await space.run({ 'crm.csv': list(...crm), 'sheet.csv': list(...before) })
  const id = first('crm')
  expect(first('sheet')).toBe(id)
  await space.run({ 'crm.csv': list(...crmAfter), 'sheet.csv': csv([...after, ...others], HEADER) }, { mode })
  expect(first('crm')).toBe(id)
  return first('sheet') === id
}

test('a row without an id stays merged when its email, phone and address all change', async () => {
  expect(await staysMerged([OLD], [NEW])).toBe(true)
})

const letters = (n) => [...String(n)].map((digit) => `${'bdfgklmnpr'[digit]}o`).join('')
const common = (from) =>
  Array.from({ length: 40 }, (_, n) =>
    row(n % 2 ? `Ingrid Sa${letters(from + n)}` : `Ta${letters(from + n)} Eklund`, from + n),
  )

test.each([
  ['another birth date', [row(NAME, 20, { born: '1961-04-02' })], [row(NAME, 31, { born: '1962-09-17' })]],
  ['a suffix', [OLD], [row(`${NAME} Jr`, 31)]],
  ['another middle name', [row('Ingrid A. Eklund', 20)], [row('Ingrid M. Eklund', 31)]],
  ['a second arrival', [OLD], [NEW, row(NAME, 42)]],
  ['a second leaver', [OLD, row(NAME, 42)], [NEW]],
  ['a namesake in another source', [OLD], [NEW], { crm: [OLD, NEW] }],
  ['a namesake new to another source', [OLD], [NEW], { crmAfter: [OLD, NEW] }],
  [
    'another day on a form',
    [row(NAME, 20, { sent: '2026-03-02 10:15' })],
    [row(NAME, 31, { sent: '2026-04-20 09:05' })],
  ],
  ['a list of other people', [OLD], [NEW], { others: [row('Lena Ortiz', 50)], mode: 'replace' }],
])('the same name is no edit with %s', async (_, before, after, options) => {
  expect(await staysMerged(before, after, options)).toBe(false)
})

test('a common name is no edit where many come and go, and a rare one is', async () => {
  const staying = common(100)
  const turnover = (from) =>
    Array.from({ length: 15 }, (_, n) => row(`Vi${letters(from + n)} Zu${letters(from + n)}`, from + n))
  const isEdit = (name) =>
    staysMerged([row(name, 20), ...staying, ...turnover(300)], [row(name, 31), ...staying, ...turnover(400)])
  expect([await isEdit(NAME), await isEdit('Thea Quigley')]).toEqual([false, true])
})

test.each(['', 'N'])('a row known by its name alone does not lift a no with "%s"', async (no) => {
  const space = scratchWorkspace()
  await space.run({ 'sheet.csv': list(row(NAME, 20, { no: 'Y' })) })
  await space.run({ 'sheet.csv': list(row(NAME, 31, { no })), 'event.csv': list(OLD) })
  expect(JSON.stringify(space.read('resolved.csv'))).not.toContain('Eklund')
})

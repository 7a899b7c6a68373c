import { expect, test } from 'vitest'
import { reconcile } from '../run/reconcile-rows.ts'

const EDITH = {
  first_name: 'Edith',
  last_name: 'Crane',
  dob: '1984-07-19',
  address: '72 Quarry Lane, Dayton, OH 45402',
  email: '',
  phone: '',
}

async function outcome(left, right, others = []) {
  const { people, review } = await reconcile([left, right, ...others].map((row) => ({ ...EDITH, ...row })))
  if (people.some(({ rows }) => rows.includes(0) && rows.includes(1))) return 'merged'
  return review.find((item) => item.left + item.right === 1)?.reason ?? 'left'
}

test('a name and a birth date join two homes only where the name is not common', async () => {
  const moved = { address: '9 Fir Court, Salem, OR 97301' }
  const namesakes = Array.from({ length: 300 }, (_, at) => ({
    dob: new Date(Date.UTC(1930, 0, 2 + 61 * at)).toISOString().slice(0, 10),
    address: `${1000 + 37 * at} Mill Road, Bend, OR ${10_000 + 211 * at}`,
  }))
  expect(await outcome({}, moved)).toBe('merged')
  expect(await outcome({}, moved, namesakes)).toBe('common-name')
  expect(await outcome({ phone: '937-555-0142' }, { ...moved, phone: '937-555-0142' }, namesakes)).toBe('merged')
})

test('a new surname needs more than a birth date and a home', async () => {
  expect(await outcome({}, { last_name: 'Wexler' })).toBe('last-name')
  expect(await outcome({ phone: '937-555-0142' }, { last_name: 'Wexler', phone: '937-555-0142' })).toBe('merged')
})

test('namesakes in one home with their own emails are not joined without both birth dates', async () => {
  expect(await outcome({ email: 'ec@example.com' }, { email: 'edie@example.com', dob: '' })).toBe('namesake')
  expect(await outcome({ email: 'ec@example.com' }, { email: 'edie@example.com' })).toBe('merged')
})

test('a nickname that is a name in itself, with its own phone, may be a twin', async () => {
  expect(
    await outcome({ first_name: 'Lucas', phone: '937-555-0142' }, { first_name: 'Luke', phone: '937-555-0177' }),
  ).toBe('first-name')
})

test('an initial does not join twins with rare names', async () => {
  const { people } = await reconcile(
    ['Shahram', 'Shahrad', 'Ugochi', 'Ugomchi', 'S', 'U'].map((first_name) => ({ ...EDITH, first_name })),
  )
  expect(people).toHaveLength(6)
})

test("a person's email takes in a bare row, though their firm gives it too", async () => {
  const rows = ['Edith Crane', 'Crane Roofing LLC', ''].map((name) => ({ name, email: 'ecrane@example.com' }))
  expect((await reconcile(rows)).people.map((person) => person.rows.join(''))).toContain('02')
})

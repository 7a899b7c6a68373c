import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { generateRecords } from '../../../bench/population/generate.ts'
import { reconcile } from '../../index.ts'
import { seededRandom } from '../../text/random.ts'

const HOME = '48 Larch Street'
const population = (count) => generateRecords(count, 7).map(({ person, ...row }) => row)
const withoutDates = (rows) => rows.map(({ dob, ...row }) => row)
const groupsOf = ({ people }, from = 0) =>
  people.filter(({ rows }) => rows[0] >= from).map(({ rows }) => rows.map((row) => row - from))
const family = (...members) =>
  members.map(([first_name, dob, more]) => ({ first_name, last_name: 'Okafor', dob, address: HOME, ...more }))

/** A file in which nobody shares a home and a third of the copies have the wrong first name: twins score highest here. */
function fileWithoutHouseholds() {
  const random = seededRandom(3)
  const loners = [
    ...new Map(population(1500).map((row) => [`${Number.parseInt(row.address, 10)} ${row.postcode}`, row])).values(),
  ].filter((row) => row.dob)
  const unique = [...new Map(loners.map((row) => [row.last_name, row])).values()]
  return unique.flatMap((row) => [
    row,
    { ...row, ...(random.chance(0.2) && { first_name: random.pick(unique).first_name }) },
  ])
}

describe.each([
  ['alone', []],
  ['among households', population(1200)],
  ['in a file with no households', fileWithoutHouseholds()],
])('%s', (_, background) => {
  async function run(rows, options) {
    const result = await reconcile([...background, ...rows], options)
    const reasons = result.review.filter(({ left }) => left >= background.length).map(({ reason }) => reason)
    return { groups: groupsOf(result, background.length), reasons }
  }

  test.each([
    ['twins', family(['Imani', '2011-03-14'], ['Zuri', '2011-03-14'])],
    ['twins a letter apart', family(['Jayden', '2011-03-14'], ['Kayden', '2011-03-14'])],
    ['twins, one the feminine of the other', family(['Mario', '2011-03-14'], ['Maria', '2011-03-14'])],
    ['twins whose names sound the same', family(['Tony', '2011-03-14'], ['Toni', '2011-03-14'])],
    [
      'namesakes in two towns, born a slip apart',
      family(
        ['Ottoline', '1942-05-14', { postcode: '97405' }],
        ['Ottoline', '1942-07-14', { address: '9 Quarry Road', postcode: '12180' }],
      ),
    ],
    ['twins who share a first word', family(['Maria Jose', '2011-03-14'], ['Maria Luisa', '2011-03-14'])],
    ['a parent and child a digit apart', family(['Walter', '1951-09-30'], ['Walter', '1981-09-30'])],
    ['a junior and a man with no suffix', family(['Walter', ''], ['Walter', '', { last_name: 'Okafor Jr.' }])],
    ['a couple and one partner', family(['Walter and Imani', ''], ['Walter', ''])],
    ['a spouse with no first name', family(['', ''], ['Walter', ''])],
    ['different middle names', family(['Walter', '', { middle_name: 'Lee' }], ['Walter', '', { middle_name: 'Tom' }])],
    [
      'different ids',
      family(['Walter', '1951-09-30', { ssn: '219-09-9999' }], ['Walter', '1951-09-30', { ssn: '457-55-5462' }]),
    ],
    [
      'twins, one entered surname first',
      family(['Min Seo', '2011-03-14', { last_name: 'Kim' }], ['Kim', '2011-03-14', { last_name: 'Hyun Woo' }]),
    ],
    [
      'twins, one entered surname first and named like it',
      family(['Fang', '2011-03-14', { last_name: 'Wang' }], ['Wang', '2011-03-14', { last_name: 'Mei' }]),
    ],
    ['a rare name and nothing else', family(['Ottoline', '', { address: '' }], ['Ottoline', '', { address: '' }])],
  ])('never merges %s', async (_, rows) => {
    expect((await run(rows)).groups).toEqual([[0], [1]])
  })

  test.each([
    ['a nickname', family(['Margaret', '1966-08-23'], ['Peggy', '1966-08-23'])],
    ['a slip in the first name', family(['Walter', '1966-08-23'], ['Waltre', '1966-08-23'])],
    ['a slip in the day', family(['Walter', '1966-08-23'], ['Walter', '1966-08-28'])],
    ['crossed names with a slip', family(['Walter', '1966-08-23'], ['Okafro', '1966-08-23', { last_name: 'Walter' }])],
    ['one full name at one home, with no birth date', family(['Walter', ''], ['Walter', ''])],
  ])('merges %s', async (_, rows) => {
    expect((await run(rows)).groups).toEqual([[0, 1]])
  })

  test.each([
    ['an initial between twins', family(['Daniel', '2009-07-02'], ['Danielle', '2009-07-02'], ['D.', '2009-07-02'])],
    ['a blank between twins', family(['Imani', '2009-07-02'], ['Zuri', '2009-07-02'], ['', '2009-07-02'])],
    ['a nickname between twins', family(['Patrick', '2009-07-02'], ['Patricia', '2009-07-02'], ['Pat', '2009-07-02'])],
    [
      'no birth date between father and son',
      family(['Walter', '1951-09-30'], ['Walter', '1980-02-11'], ['Walter', '']),
    ],
  ])('leaves %s to a reviewer', async (_, rows) => {
    const { groups, reasons } = await run(rows)
    expect(groups).toEqual([[0], [1], [2]])
    expect(reasons.length).toBeGreaterThanOrEqual(2)
  })

  test('a junior entered once without his suffix does not take in a namesake with no birth date', async () => {
    const junior = { last_name: 'Okafor Jr.' }
    const { groups, reasons } = await run(
      family(['Walter', '1980-02-11', junior], ['Walter', '1980-02-11'], ['Walter', '']),
    )
    expect(groups).toEqual([[0, 1], [2]])
    expect(reasons).toEqual(['suffix'])
  })
})

test('twins are queued once, with the reason in words, however many records each has', async () => {
  const twins = family(['Imani', '2011-03-14'], ['Zuri', '2011-03-14'])
  const result = await reconcile([...twins, ...twins, ...twins])
  expect(groupsOf(result)).toEqual([
    [0, 2, 4],
    [1, 3, 5],
  ])
  expect(result.review.map(({ description }) => description)).toEqual([
    'same birth date and address or contact, different first names: may be twins',
  ])
})

test("an address and a phone that many families give confirm nobody's name", async () => {
  const shelter = { address: 'PO Box 4410', phone: '312-555-0142' }
  const residents = population(40).map(({ first_name, last_name }) => ({ first_name, last_name, ...shelter }))
  const namesakes = [0, 1].map(() => ({ first_name: 'Ottoline', last_name: 'Delgado', ...shelter }))
  expect(groupsOf(await reconcile([...residents, ...namesakes]), residents.length)).toEqual([[0], [1]])
  expect(groupsOf(await reconcile(namesakes))).toEqual([[0, 1]])
})

test('a donor file with no birth dates merges most copies and keeps the queue short', async () => {
  const records = generateRecords(3000, 11)
  const { people, review } = await reconcile(withoutDates(records.map(({ person, ...row }) => row)))
  const copies = records.length - new Set(records.map(({ person }) => person)).size
  expect(records.length - people.length).toBeGreaterThan(0.88 * copies)
  expect(review.length).toBeLessThan(0.04 * records.length)
})

test('any row order gives the same people and the same queue', async () => {
  const rows = population(600).map((row, note) => ({ ...row, note: String(note) }))
  const outcome = async (order) => {
    const { people, review } = await reconcile(order)
    const personOf = new Map(
      people.flatMap((person) =>
        person.rows.map((row) => [
          row,
          person.rows
            .map((member) => order[member].note)
            .sort()
            .join(),
        ]),
      ),
    )
    const queue = review.map(
      ({ left, right, probability }) => `${[personOf.get(left), personOf.get(right)].sort()} ${probability}`,
    )
    return [new Set(personOf.values()), new Set(queue)]
  }
  const expected = await outcome(rows)
  await fc.assert(
    fc.asyncProperty(fc.integer(), async (seed) => {
      expect(await outcome(seededRandom(seed).shuffled(rows))).toEqual(expected)
    }),
    { numRuns: 5 },
  )
})

describe('assumptions', () => {
  const walter = (file) => family(['Walter', '1951-09-30', { file }])
  const options = { assume: ['unique-per-file'], sourceKey: 'file' }

  test('unique-per-file links one to one, and asks when two of a file fit alike', async () => {
    expect(groupsOf(await reconcile([...walter('a'), ...walter('b')], options))).toEqual([[0, 1]])
    const result = await reconcile([...walter('a'), ...walter('a'), ...walter('b')], options)
    expect(groupsOf(result)).toEqual([[0], [1], [2]])
    expect(result.review.map(({ reason }) => reason).sort()).toEqual(['rival', 'rival', 'same-file'])
  })

  test('distinct-addresses merges what would be twins', async () => {
    const rows = fileWithoutHouseholds()
    expect((await reconcile(rows, { assume: ['distinct-addresses'] })).people.length).toBeLessThan(0.505 * rows.length)
    expect((await reconcile(rows)).people.length).toBeGreaterThan(0.55 * rows.length)
  })

  test.each([
    ['with', population(300)],
    ['without', withoutDates(population(300))],
  ])('distinct-addresses is refused for households %s birth dates', async (_, rows) => {
    await expect(reconcile(rows, { assume: ['distinct-addresses'] })).rejects.toMatchObject({ code: 'policy' })
  })
})

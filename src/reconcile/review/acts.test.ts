import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'

const [ana, ben] = [{ reviewer: 'Ana' }, { reviewer: 'Ben' }]
const HOME = '1977-08-02,40 Larch Avenue,97301,541-555-0166'
const FAMILY = ['first name,last name,dob,address,zip,phone', `Rosa,Pereira,${HOME}`, `Lucia,Pereira,${HOME}`]

async function reviewing(lines: string[], pack?: string) {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': lines.join('\n') }, { pack })
  const review = await space.review()
  return {
    ...space,
    review,
    people: () => review.overview().people,
    keyOf: (text) => review.person(review.search({ text }).items[0].id).records[0].key,
  }
}

test('a verdict on a whole set leaves out the chains that a rejection blocks', async () => {
  const { review, people } = await reviewing([
    'name,visit',
    'Edith Crane,a',
    'Edith Crane,b',
    'Edith Crane,c',
    'Hugo Brandt,d',
    'Hugo Brandt,e',
  ])
  review.decide({ ...ana, left: 1, right: 2, verdict: 'different' })
  const { total, setApart } = review.sample({ reason: 'name-only' }, 6)
  expect([total, setApart]).toEqual([1, 2])
  const outcome = review.decideAll({ ...ana, reason: 'name-only', verdict: 'same', expected: total })
  expect(outcome).toMatchObject({ effect: 'merged', count: 1, leftOut: 2 })
  expect([people(), review.contradictions()]).toEqual([4, []])
})

test('a split that is undone leaves no trail of ids, and can be made again', async () => {
  const { review, read, people } = await reviewing([FAMILY[0], FAMILY[1], FAMILY[1].replace('Avenue', 'Ave')])
  const { action } = review.split({ ...ana, records: [2] })
  review.undo({ ...ana, action })
  await review.flush()
  expect([people(), review.person('P000001').formerIds, read('id_changes.csv')]).toEqual([1, [], []])
  expect(review.person('P000002').id).toBe('P000001')
  expect(review.split({ ...ana, records: [2] }).people).toEqual(['P000001', 'P000002'])
  expect(people()).toBe(2)
})

test('a correction is refused if its effect is not the one that was shown', async () => {
  const { review, people, keyOf } = await reviewing(FAMILY)
  const correction = { ...ana, record: keyOf('Lucia'), header: 'first name', value: 'Rosa' }
  const { mark } = review.previewCorrection({ ...correction, value: 'Lucía' })
  expect(() => review.correct({ ...correction, expected: mark })).toThrow('other people than')
  expect([people(), review.history().total]).toEqual([2, 0])
})

test.each(['1977-02-29', '2099-01-01', 'soon', '13/13/1977'])('%s is no birth date', async (value) => {
  const { review } = await reviewing(FAMILY)
  expect(() => review.correct({ ...ana, record: 1, header: 'dob', value })).toThrow('can have been born')
})

test('under dv, a merge by correction can be rejected by the second, or undone by the first', async () => {
  const { review, people, keyOf } = await reviewing(FAMILY, 'dv')
  const { action, effect } = review.correct({ ...ana, record: keyOf('Lucia'), header: 'first name', value: 'Rosa' })
  expect([effect, review.questions(ana).total, review.questions(ben).total]).toEqual(['waiting', 0, 1])
  const rejection = review.decide({ ...ben, left: 1, right: 2, verdict: 'different' })
  expect([people(), review.questions().total]).toEqual([2, 0])
  review.undo({ ...ben, action: rejection.action })
  expect(people()).toBe(2)
  review.undo({ ...ana, action })
  expect([people(), review.questions(ana).items[0].reason]).toEqual([2, 'twins'])
})

test('under dv, each reviewer answers a question of many entries once', async () => {
  const { review, people } = await reviewing(
    ['name,visit', ...[...'abcde'].map((visit) => `Edith Crane,${visit}`)],
    'dv',
  )
  review.answer({ ...ana, question: review.questions(ana).items[0].id, verdict: 'same', except: [3] })
  expect([people(), review.questions(ana).total]).toEqual([5, 0])
  review.answer({ ...ben, question: review.questions(ben).items[0].id, verdict: 'same' })
  expect([people(), review.questions().total]).toEqual([2, 0])
})

test('under dv, corrections that make strangers alike do not merge them at the next run either', async () => {
  const lines = [FAMILY[0], FAMILY[1], 'Tomas,Eklund,1950-01-15,7 Pier Road,97103,503-555-0199']
  const { review, people, keyOf, run } = await reviewing(lines, 'dv')
  const record = keyOf('Tomas')
  const values = FAMILY[1].split(',')
  const effects = FAMILY[0]
    .split(',')
    .map((header, at) => review.correct({ ...ana, record, header, value: values[at] }).effect)
  expect(effects).toContain('waiting')
  await run({ 'more.csv': `${FAMILY[0]}\nIvo,Maric,1990-04-04,2 Kiln Street,97701,541-555-0111` })
  expect([people(), review.questions(ben).total]).toEqual([3, 1])
})

const NAMESAKES = [
  'id,name',
  ...['Edith Crane', 'Hugo Brandt', 'Ilse Varga', 'Omar Haddad'].flatMap((name, at) => [
    `${at}a,${name}`,
    `${at}b,${name}`,
  ]),
]
const ALL_SAME = { reason: 'name-only', verdict: 'same' } as const

test('a verdict on a whole set counts apart what merges and what waits for a second reviewer', async () => {
  const { review } = await reviewing(NAMESAKES, 'dv')
  review.decide({ ...ana, left: 1, right: 2, verdict: 'same' })
  expect(review.decideAll({ ...ben, ...ALL_SAME, expected: 4 })).toMatchObject({
    effect: 'waiting',
    count: 4,
    merged: 1,
  })
})

test('a verdict on a whole set leaves out what the reviewer has begun to work on', async () => {
  const { review } = await reviewing(NAMESAKES)
  const filter = { ...ana, ...ALL_SAME, begun: [[3, 4]] }
  expect(review.sample(filter, 6)).toMatchObject({ total: 3, begun: 1 })
  expect(review.decideAll({ ...filter, expected: 3 })).toMatchObject({ count: 3, leftOut: 1 })
  expect(review.queue().items).toMatchObject([{ left: 3, right: 4 }])
})

test('History keeps the count that was decided when a row leaves and returns, and names all pairs if asked', async () => {
  const { review, run } = await reviewing(NAMESAKES)
  const { action } = review.decideAll({ ...ana, ...ALL_SAME, expected: 4 })
  expect(review.history({ named: { [action]: 50 } }).items[0].pairs).toHaveLength(4)
  await run({ 'list.csv': [...NAMESAKES, '0c,Edith Crane'].join('\n') })
  review.decide({ ...ana, left: 1, right: 9, verdict: 'same' })
  await run({ 'list.csv': [...NAMESAKES.toSpliced(1, 1), '0c,Edith Crane'].join('\n') })
  await run({ 'list.csv': [...NAMESAKES, '0c,Edith Crane'].join('\n') })
  expect(review.history().items.map(({ count }) => count)).toEqual([1, 4])
})

test("History shows the first reviewer's approval to the second once they have disagreed", async () => {
  const { review } = await reviewing(NAMESAKES, 'dv')
  review.decide({ ...ana, left: 1, right: 2, verdict: 'same' })
  expect(review.history(ben).total).toBe(0)
  review.decide({ ...ben, left: 1, right: 2, verdict: 'different' })
  expect(review.history(ben).items.map(({ kind }) => kind)).toEqual(['different', 'same'])
  expect(review.history({ reviewer: 'Cleo' }).items.map(({ kind }) => kind)).toEqual(['different', 'same'])
})

test('search finds a surname by its sound, and a misspelt formal name by its nickname', async () => {
  const names = ['William Thibodeaux', 'Kathrine Moss', 'Katherine Varga', 'Hugo Arsenault', 'Edith Crane']
  const { review } = await reviewing(['name,visit', ...names.map((name) => `${name},a`)])
  const found = (text) =>
    review
      .search({ text })
      .items.map(({ name }) => name)
      .sort()
  expect(['Thibodo', 'Bill Tibodo', 'Arseno', 'Katie Moss', 'Katie', 'Edith Thibodo'].map(found)).toEqual([
    [names[0]],
    [names[0]],
    [names[3]],
    [names[1]],
    [names[2], names[1]],
    [],
  ])
})

test.each([
  ['97301', 'OR'],
  ['97301-1200', 'OR'],
  ['98660', ''],
])('an address with no state and the postcode %s is kept with the state "%s"', async (zip, state) => {
  const { run, review: open } = scratchWorkspace()
  const rosa = 'Rosa Pereira,1977-08-02,rosa@example.org'
  await run({
    'a.csv': `name,dob,email,address,state,zip\n${rosa},40 Larch Avenue,OR,97301`,
    'b.csv': `name,dob,email,address,zip\n${rosa},40 Larch Ave,${zip}`,
  })
  const review = await open()
  review.choose({ ...ana, cells: [{ record: 2, header: 'address' }] })
  const kept = (wanted) => review.person('P000001').values.find(({ field }) => field === wanted)?.value ?? ''
  expect([kept('address'), kept('region')]).toEqual(['40 Larch Ave', state])
})

test('the overview gives a warning once, however often it arose', async () => {
  const { review } = await reviewing(FAMILY)
  const warnings = ['One thing.', 'Another.', 'One thing.']
  review.within((workspace) => workspace.change(() => workspace.set('run', { ...workspace.get('run'), warnings })))
  expect(review.overview().warnings.filter((warning) => warnings.includes(warning))).toEqual(['One thing.', 'Another.'])
})

import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'

const [ana, ben] = [{ reviewer: 'Ana' }, { reviewer: 'Ben' }]
const FAMILIES = ['Ferrante', 'Okonkwo', 'Lindqvist', 'Halloran', 'Demirci', 'Solheim']

/** For each surname, rows that hold any part of the details of one of two people. */
function namesakes(random) {
  const rows = FAMILIES.flatMap((family, at) =>
    Array.from({ length: 6 + random.below(6) }, () => {
      const who = random.chance(0.75) ? 0 : 1
      const details = [
        `${family}${who}@example.org`,
        `541-555-01${at}${who}`,
        `19${6 + who}${at}-03-2${at}`,
        `${at + 1}4 ${family} Street`,
      ]
      const share = random.pick([0, 0.3, 0.6, 1])
      const given = random.pick(['Daniela', 'Daniela', 'Daniela', 'Daniela', 'Daniel', 'D.'])
      return [`${given} ${family}`, ...details.map((detail) => (random.chance(share) ? detail : ''))]
    }),
  )
  return ['id,name,email,phone,dob,address', ...rows.map((row, at) => `${at},${row}`)].join('\n')
}

const keysOf = ({ records }) => records.map(({ key }) => key)
const sorted = (groups) => groups.map((keys) => keys.toSorted((a, b) => a - b)).sort((a, b) => a[0] - b[0])

test.each([1, 2, 3, 4].flatMap((seed) => [[seed, 'default'] as const, [seed, 'dv'] as const]))(
  'after any answer the people are what the screen said, and an undo brings back the earlier (seed %i, %s)',
  async (seed, pack) => {
    const random = seededRandom(seed)
    const space = scratchWorkspace()
    await space.run({ 'list.csv': namesakes(random) }, { pack })
    const review = await space.review()
    const rows = (sql: string) => review.within(({ db }) => db.rows(sql))
    const people = () =>
      sorted(rows('SELECT json_group_array(key) FROM records GROUP BY person').map(([keys]) => JSON.parse(keys)))
    const rejections = () => rows("SELECT a, b FROM live_verdicts WHERE verdict = 'different'")
    const holdsRejection = (keys) => rejections().some((pair) => pair.every((key) => keys.includes(key)))
    const done = []

    /** Checks one answer. `joins` says whether it is the last that the ticked need. */
    function answer(by, question, ticked, joins: boolean) {
      const before = people()
      const except = question.entries.filter((entry) => !ticked.includes(entry)).map((entry) => keysOf(entry)[0])
      const request = { ...by, question: question.id, verdict: 'same', except }
      const shown = review
        .previewAnswer(request)
        .merges.map((cards) => cards.flatMap(({ id }) => keysOf(review.person(id))))
      expect(people()).toEqual(before)
      done.push({ by, before, action: review.answer(request).action })

      const one = ticked.flatMap(keysOf)
      const joining = (groups, sets) => sorted([...sets, ...groups.filter(([key]) => !sets.flat().includes(key))])
      const said = joining(before, shown.flat().includes(one[0]) ? shown : [...shown, one])
      // Until the second agrees, nobody is merged.
      expect(people()).toEqual(joins ? said : before)
      const after = people()
      expect(before.filter((keys) => !after.some((now) => keys.every((key) => now.includes(key))))).toEqual([])
      expect(people().filter((keys) => keys.includes(one[0]) && except.some((key) => keys.includes(key)))).toEqual([])
      expect(review.contradictions()).toEqual([])
    }

    let answers = 0
    for (let turn = 0; turn < 16; turn++) {
      const { items } = review.questions({ limit: 99 })
      for (const { entries, setApart } of items)
        expect(
          holdsRejection(
            entries
              .map(keysOf)
              .filter(([key]) => !setApart.includes(key))
              .flat(),
          ),
        ).toBe(false)
      const offered = review.sample({}, 99).items.map((item) => [item.leftPerson.id, item.rightPerson.id])
      const chain = new Set(offered[0])
      for (const _ of offered)
        for (const ids of offered) if (ids.some((id) => chain.has(id))) chain.add(ids[0]).add(ids[1])
      expect(holdsRejection([...chain].flatMap((id) => keysOf(review.person(id))))).toBe(false)

      if (done.length > 0 && (items.length === 0 || random.chance(0.3))) {
        for (const { by, action, before } of done.splice(-1 - random.below(2)).reverse()) {
          review.undo({ ...by, action })
          expect(people()).toEqual(before)
        }
        continue
      }
      // An approval that an undo left waiting would be signed in passing.
      if (done.at(-1)?.by === ana && pack === 'dv') review.undo({ ...ana, action: done.pop().action })
      const question = random.pick(review.questions({ limit: 99 }).items)
      const ticked = question.entries.filter(
        (entry) => !question.setApart.includes(keysOf(entry)[0]) && random.chance(0.7),
      )
      if (ticked.length < 2) continue
      answers++
      answer(ana, question, ticked, pack !== 'dv')
      if (pack !== 'dv') continue
      const isTicked = (entry) => keysOf(entry).some((key) => ticked.flatMap(keysOf).includes(key))
      const second = review.questions({ ...ben, limit: 99 }).items.find(({ entries }) => entries.some(isTicked))
      if (second) answer(ben, second, second.entries.filter(isTicked), true)
    }
    expect(answers).toBeGreaterThan(3)
    const last = people()
    await space.run({}, { pack })
    expect(people()).toEqual(last)
  },
)

test('two who were set apart cannot both be ticked', async () => {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': 'id,name\n1,Edith Crane\n2,Edith Crane\n3,Edith Crane' })
  const review = await space.review()
  review.decide({ ...ana, left: 1, right: 2, verdict: 'different' })
  const [{ id, setApart }] = review.questions().items
  expect(setApart).toEqual([2])
  expect(() => review.answer({ ...ana, question: id, verdict: 'same' })).toThrow('An earlier decision')
  expect(review.answer({ ...ana, question: id, verdict: 'same', except: [1] }).effect).toBe('merged')
})

test('under dv, those whom a rejection leaves without a rival wait for both reviewers', async () => {
  const space = scratchWorkspace()
  const rows = ['Daniel,', 'Daniela,', 'D.,'].map(
    (given, at) => `${at + 1},${given}Petrakis,1980-03-14,4 Elm Street,97401,541-555-0101`,
  )
  await space.run({ 'list.csv': ['id,first name,last name,dob,address,zip,phone', ...rows].join('\n') }, { pack: 'dv' })
  const review = await space.review()
  const people = () => review.overview().people
  review.decide({ ...ana, ...space.pair('list:1', 'list:2'), verdict: 'different' })
  review.decide({ ...ana, ...space.pair('list:2', 'list:3'), verdict: 'different' })
  await space.run({}, { pack: 'dv' })
  expect(review.history(ana).items.map(({ pairs }) => pairs.length)).toEqual([1, 1])
  for (const by of [ben, ana]) {
    expect(people()).toBe(3)
    review.answer({ ...by, question: review.questions(by).items[0].id, verdict: 'same' })
  }
  expect(people()).toBe(2)
})

import { expect, test } from 'vitest'
import { generateRecords } from '../../../bench/population/generate.ts'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { groupAround, regroup } from '../workspace/regroup.ts'
import { withWorkspace } from '../workspace/with-workspace.ts'
import { allQuestions } from './questions.ts'

const ana = { reviewer: 'Ana' }

async function reviewing(header, rows) {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': [`id,${header}`, ...rows.map((row, at) => `${at + 1},${row}`)].join('\n') })
  return { ...space, review: await space.review() }
}

const signIns = () => reviewing('name', [...Array(3).fill('Hugo Brandt'), ...Array(12).fill('Edith Crane')])

test('twelve sign-ins are one question, and the largest gain comes first', async () => {
  const { review, read } = await signIns()
  const { items } = review.questions()
  expect(items.map(({ gain, entries }) => [gain, entries.length])).toEqual([
    [11, 12],
    [2, 3],
  ])
  expect(review.overview()).toMatchObject({ questions: 2, questionsByReason: [{ reason: 'name-only', gain: 13 }] })
  expect(new Set(read('review_queue.csv').map(({ question }) => question))).toEqual(new Set(items.map(({ id }) => id)))
})

test('an answer with an entry left out is one action, and one undo takes it back', async () => {
  const { review } = await signIns()
  const [{ id, entries }, other] = review.questions().items
  const answer = { ...ana, question: id, verdict: 'same', except: [entries[4].records[0].key] }
  expect(() => review.answer({ ...answer, expected: 11 })).toThrow('has changed')
  expect(() => review.answer({ ...answer, except: [other.entries[0].records[0].key] })).toThrow('not part of')

  const { action } = review.answer({ ...answer, expected: 12 })
  expect(review.overview()).toMatchObject({ people: 5, questions: 1 })
  expect(review.questions().items[0].id).toBe(other.id)
  expect(() => review.question(id)).toThrow('not in the queue')
  review.undo({ ...ana, action })
  expect(review.overview()).toMatchObject({ people: 15, questions: 2 })
})

test('questions that are carried from one verdict to the next equal those worked out afresh', async () => {
  const people = generateRecords(600, 3).map(({ first_name, last_name }) => `${first_name} ${last_name}`)
  // Thirty entries that look different, and so one tangle of several questions.
  const tangle = Array.from({ length: 30 }, (_, at) => `Edith Crane,${at} Quarry Lane`)
  const { review } = await reviewing('name,address', [...people.map((name) => `"${name}",`), ...tangle])
  const location = review.within((workspace) => workspace.location)
  let action = 0
  for (const [turn, verdict] of ['same', 'different', 'undo', 'same', 'same', 'undo', 'different'].entries()) {
    const questions = review.within(allQuestions)
    expect(questions.length).toBeGreaterThan(10)
    const { id } = questions.at(turn % 2 ? -turn : 0)
    if (verdict === 'undo') review.undo({ ...ana, action })
    else action = review.answer({ ...ana, question: id, verdict }).action
    expect(review.within(allQuestions)).toEqual(await withWorkspace(location, allQuestions))
    expect(review.within(allQuestions).some((question) => questions.includes(question))).toBe(true)
  }
})

test('a verdict, which stops at faint links, leaves the people and the queue that regrouping everyone does', async () => {
  const rows = generateRecords(1200, 4).map(({ first_name, last_name, dob, postcode }, at) =>
    [
      first_name,
      `"${at % 3 ? last_name : `Crane${'abc'[(at % 9) / 3]}`}"`,
      at % 2 ? dob.slice(0, 4) : '',
      at % 5 ? '' : postcode,
    ].join(),
  )
  const { review } = await reviewing('first name,last name,dob,zip', [...rows, ...rows.slice(0, 300)])
  const stateOf = ({ db }) => [db.rows('SELECT key, person FROM records'), db.rows('SELECT * FROM queue')]
  const everyone = review.within(({ db }) => db.column('SELECT key FROM records'))
  let acrossFaintLinks = 0
  for (let turn = 0; turn < 8; turn++) {
    const [[left, right]] = review.within(({ db }) =>
      db.rows('SELECT a, b FROM queue ORDER BY probability LIMIT 1 OFFSET ?', 5 * turn),
    )
    acrossFaintLinks += review.within(
      (workspace) => groupAround(workspace, [left, right], 'verdicts').beyond.keys.length,
    )
    const { action } = review.decide({ ...ana, left, right, verdict: turn % 3 ? 'same' : 'different' })
    if (turn % 4 === 3) review.undo({ ...ana, action })
    review.within((workspace) => {
      const state = stateOf(workspace)
      workspace.change(() => regroup(workspace, everyone))
      expect(stateOf(workspace)).toEqual(state)
    })
  }
  expect(acrossFaintLinks).toBeGreaterThan(0)
})

test('approving a whole reason does not chain twins together', async () => {
  const rest = 'Crane,2009-04-17,72 Quarry Lane,45402'
  const { review } = await reviewing('first name,last name,dob,address,zip', [
    `Daniel,${rest}`,
    `Danielle,${rest}`,
    `D.,${rest}`,
  ])
  expect(() => review.decideAll({ ...ana, reason: 'rival', verdict: 'same' })).toThrow('one question at a time')
  expect(review.overview().people).toBe(3)
})

test('rejecting two of 100 identical rows gives two people', async () => {
  const { review, pair } = await reviewing('name,email', Array(100).fill('Edith Crane,edith@example.com'))
  review.decide({ ...pair(17, 60), ...ana, verdict: 'different' })
  expect(review.overview()).toMatchObject({ people: 2, review: 0 })
})

test('every row has a kind, and a row of nobody is neither counted nor exported', async () => {
  const names = ['Edith Crane,', 'Edith & Hugo Crane,', 'Edith Crane Fund,', 'Anonymous,', 'Edith Crane,2025-03-01']
  const { review, read } = await reviewing(
    'name,DateDeleted,email',
    names.map((name) => `${name},crane@example.com`),
  )
  expect(read('members.csv').map(({ kind }) => kind)).toEqual(['person', 'couple', 'organization', 'none', 'none'])
  expect(read('resolved.csv')).toHaveLength(3)
  expect(review.overview()).toMatchObject({ records: 5, people: 3, nobody: 2, withheld: 0 })
})

test('under dv, namesakes in different streets are asked about for their name alone', async () => {
  const space = scratchWorkspace()
  const rows = ['1 Ash St,97701', '22 Bay Rd,97702', '33 Cove Ln,97701'].map((home) => `Edith Crane,${home}\n`)
  await space.run({ 'list.csv': `Name,Address,Zip\n${rows.join('')}` }, { pack: 'dv' })
  const reasons = allQuestions(space.open()).flatMap(({ pairs }) => pairs.map(({ reason }) => reason))
  expect(reasons).toEqual(['name-only', 'name-only', 'name-only'])
})

import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { liftRefusals } from '../consent/lift.ts'
import { forget } from '../retention/delete.ts'
import { finalActs, history } from './history.ts'
import { allQuestions, answerQuestion } from './questions.ts'

test('an entry that was left out is listed as kept apart, and not as the same person', async () => {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': 'id,name\n1,Edith Crane\n2,Edith Crane\n3,Edith Crane\n' })
  const [{ id }] = allQuestions(space.open())
  answerQuestion(space.open(), { reviewer: 'Ana', question: id, verdict: 'same', except: [space.key('list:1')] })
  const [{ kind, count, pairs, keptApart }] = history(space.open()).items
  const rows = (named) => named.map((pair) => pair.map(({ row }) => row).join()).sort()
  expect([kind, count, rows(pairs)]).toEqual(['same', 1, ['3,4']])
  expect([keptApart.count, rows(keptApart.pairs)]).toEqual([2, ['2,3', '2,4']])
})

test.each([
  ['the one left out', '2,Edith Crane\n3,Edith Crane\n4,Edith Crane\n'],
  ['one of the others', '1,Edith Crane\n2,Edith Crane\n3,Edith Crane\n'],
])('an answer keeps its counts when %s is deleted', async (_, rest) => {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': 'id,name\n1,Edith Crane\n2,Edith Crane\n3,Edith Crane\n4,Edith Crane\n' })
  const [{ id }] = allQuestions(space.open())
  answerQuestion(space.open(), { reviewer: 'Ana', question: id, verdict: 'same', except: [space.key('list:1')] })
  await space.run({ 'list.csv': `id,name\n${rest}` })
  expect(history(space.open()).items).toMatchObject([{ count: 2, keptApart: { count: 3 } }])
})

test('lifts and forgotten people are listed, the forgotten by id alone', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': 'id,Name,Do Not Contact\n1,Nell Okafor,X\n2,Piet Jansen,\n' })
  await space.run({ 'crm.csv': 'id,Name\n1,Nell Okafor\n2,Piet Jansen\n' })
  liftRefusals(space.open(), 1, { reviewer: 'Ana', note: 'By phone' })
  await forget(space.open(), 'P000002')
  expect(finalActs(space.open())).toMatchObject([
    { kind: 'forget', person: 'P000002' },
    { kind: 'lift', person: 'P000001', card: { name: 'Nell Okafor' }, reviewer: 'Ana', note: 'By phone' },
  ])
  expect(JSON.stringify(finalActs(space.open()))).not.toContain('Jansen')
})

test("under dv, another's answer is hidden only while a question about its records waits", async () => {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': 'id,name\n1,Edith Crane\n2,Edith Crane\n3,Edith Crane\n' }, { pack: 'dv' })
  const answer = (reviewer, verdict, except = []) =>
    answerQuestion(space.open(), { reviewer, question: allQuestions(space.open())[0].id, verdict, except })
  const seenBy = (reviewer) => history(space.open(), { reviewer }).items.map((action) => action.reviewer)
  answer('Ana', 'same', [space.key('list:1')])
  answer('Ben', 'unsure')
  expect([seenBy('Ana'), seenBy('Ben'), seenBy('Cleo')]).toEqual([['Ben', 'Ana'], ['Ben'], []])
  answer('Ben', 'same')
  for (const reviewer of ['Ana', 'Ben', 'Cleo']) expect(seenBy(reviewer)).toEqual(['Ben', 'Ben', 'Ana'])
})

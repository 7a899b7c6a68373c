import { expect, test } from 'vitest'
import { CLIENTS, csv, scratchWorkspace } from '../../../test/support/workspace.ts'

const [twins, others] = [CLIENTS.slice(5, 7), [...CLIENTS.slice(0, 5), CLIENTS[7]]]
const lists = (active: string[], former: string[]) => ({
  'active.csv': csv([...others, ...active]),
  'former.csv': csv([CLIENTS[8], ...former]),
})

test('people who move to another file, and back, keep their ids and verdicts', async () => {
  const space = scratchWorkspace()
  await space.run(lists(twins, []))
  const review = await space.review()
  review.decide({ reviewer: 'Ana', ...space.pair('active:6', 'active:7'), verdict: 'same' })
  await review.flush()
  const before = space.people()
  for (const files of [lists([], twins), lists(twins, []), lists([], twins)]) {
    const { changes, people } = await space.run(files, { mode: 'replace' })
    expect(space.people()).toEqual(before)
    expect(changes).toMatchObject({ peopleAdded: 0, peopleReturned: 0, peopleRemoved: 0 })
    expect(people).toBe(new Set(Object.values(before)).size)
  }
})

test('a namesake in another file does not take over an id', async () => {
  const space = scratchWorkspace()
  await space.run(lists([twins[0]], []))
  const before = space.people()
  await space.run(lists([], [twins[1]]))
  expect(Object.values(before)).not.toContain(space.people()[7])
})

test('a person who comes back is not new', async () => {
  const space = scratchWorkspace()
  await space.run(lists([twins[0]], []))
  await space.run(lists([], []))
  expect((await space.run(lists([twins[0]], []))).changes).toMatchObject({ peopleAdded: 0, peopleReturned: 1 })
})

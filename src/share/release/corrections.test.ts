import { expect, test } from 'vitest'
import { CLIENTS, scratchRelease } from '../../../test/support/release.ts'
import { openReview } from '../../reconcile/review/open-review.ts'

test('a release holds what reviewers corrected until it is undone, and still hides what the file says', async () => {
  const space = scratchRelease({ 'clients.csv': CLIENTS, 'note.txt': 'the parcel for szabo went to delgado today\n' })
  const before = await space.release()
  const review = await openReview({ folder: space.out })
  const correct = (text: string, header: string, value: string) => {
    const [{ key }] = review.person(review.search({ text }).items[0].id).records
    return review.correct({ record: key, header, value, reviewer: 'Ana' })
  }
  const { action } = correct('Halloran', 'DOB', '03/14/1951')
  correct('Delgado', 'Last Name', 'Quennell')
  await review.flush()

  const after = await space.release()
  expect(after.rows('clients.csv')[0]).toEqual({ ...before.rows('clients.csv')[0], DOB: '1951' })
  expect(after.text('note.txt')).not.toMatch(/delgado/)
  expect(after.text('note.txt')).toBe(before.text('note.txt'))

  review.undo({ action, reviewer: 'Ana' })
  await review.close()
  expect((await space.release()).rows('clients.csv')).toEqual(before.rows('clients.csv'))
})

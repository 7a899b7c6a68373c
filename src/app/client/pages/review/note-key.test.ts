import { expect, test } from 'vitest'
import { keyOfNote } from './note-key.ts'

const notes = { 'Q1-2 3': { text: 'one is his son', records: [1, 2, 3] }, '1 9': undefined }
const keyFor = (about, ...entries) =>
  keyOfNote(
    notes,
    about,
    entries.map((keys) => ({ records: keys.map((key) => ({ key })) })),
  )

test('a note stays with its question when entries are joined, added or dropped, and goes to no other', () => {
  expect(keyFor('1 3', [1, 2], [3])).toBe('Q1-2 3')
  expect(keyFor('Q1-2 4', [1], [2], [3], [4])).toBe('Q1-2 3')
  expect(keyFor('2 3', [2], [3])).toBe('Q1-2 3')
  expect(keyFor('1 9', [1, 2, 3], [9])).toBe('1 9')
})

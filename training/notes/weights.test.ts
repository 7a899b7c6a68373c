import { expect, test } from 'vitest'
import { wordList } from '#word-lists'
import { blockOf } from './weights.ts'

test('the shipped weights are those that the notes and the features give today', () => {
  expect(wordList('note-weights').includes(blockOf('share')), 'Run npm run train:notes').toBe(true)
})

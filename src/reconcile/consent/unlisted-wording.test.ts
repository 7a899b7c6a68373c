import { expect, test } from 'vitest'
import { judgeNote } from '../../person/consent/verdicts.ts'
import { restrictingColumn } from './channels.ts'

const verdictOn = (note: string) => judgeNote(note, { place: 'notes', hasPassed: () => true })
const limitsIn = (note: string) => restrictingColumn('Notes')?.read(note)

test.each([
  ['Says she never signed up and wants to be removed entirely', 'unclear'],
  ['Revocó el permiso para contactarlo. Caso cerrado.', 'unclear'],
  ['No appeals, no newsletters, nothing', 'no'],
  ['NO CONTACT - safety risk', 'unclear'],
  ['No contact, unsafe', 'unclear'],
  ['No contact - left vm', 'none'],
  ['Client rescinded release 12/1/26', 'no'],
  ['No contact since May, safety check requested', 'none'],
  ['Do not contact until 3/4/2020', 'none'],
  ['I agree to the terms and to being contacted', 'none'],
  ['No phone, no car, nothing', 'none'],
])('%s: %s', (note, verdict) => {
  expect(verdictOn(note)).toBe(verdict)
})

test.each([
  ['Went home to be with the Lord 8/19', ['deceased']],
  ['Frank went home to be with the Lord 8/19', []],
  ['passed in Nov', ['deceased']],
  ['Expired at hospice 8/30/26', ['deceased']],
  ['Took the driving test, passed in Nov', []],
  ['No paper please, saving trees', ['post']],
  ['No asks. Event invites welcome.', ['solicit']],
])('%s limits %j', (note, limits) => {
  expect(limitsIn(note)).toEqual(limits)
})

test.each(['Solicit Codes', 'Tags', 'Mail Code'])('a code under %s may be worded as a note', (header) => {
  for (const code of ['Take off mailing list', 'Remove from mailing list'])
    expect(restrictingColumn(header)?.read(code)).toContain('post')
})

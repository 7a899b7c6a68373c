import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { packagePath } from '../../../platform/package.ts'
import { detect } from '../detect.ts'

const linesOf = (name) =>
  readFileSync(packagePath(`test/fixtures/${name}.txt`), 'utf8')
    .trim()
    .split(/\r?\n/)
const hiddenIn = (text) => detect(text).map(({ start, end }) => text.slice(start, end))

it.each(linesOf('lone-names'))('%s', (line) => {
  const hidden = hiddenIn(line.replace(/[«»]/g, ''))
  const names = Array.from(line.matchAll(/«(.*?)»/g), ([, name]) => name)
  expect(names.filter((name) => !hidden.some((value) => value.includes(name)))).toEqual([])
})

it('takes no word of harmless notes and chats for a lone name', () => {
  const taken = linesOf('no-names').filter((line) => detect(line).some(({ detector }) => detector === 'lone-name'))
  expect(taken).toEqual([])
})

it.each([
  'Agent: Your Xarelto copay is $12.',
  'Reports Braxton Hicks since Monday.',
  'We ran a Monte Carlo on the forecast.',
  'Use Levenshtein for the fuzzy match.',
  'She rolled it into a Roth IRA.',
  'Closed for Martin Luther King Day.',
  'Walks with a Zimmer frame.',
  'Approved for FMLA through March.',
  'O: Doppler FHR 138, reactive.',
  'Let us start with Sprint Review.',
])('keeps %s', (text) => expect(hiddenIn(text)).toEqual([]))

it.each([
  ['Moved Mrs Zimmer frame and all.', 'Zimmer'],
  ['Handover: Murphy bed 4, settled.', 'Murphy'],
  ['Braxton Hicks called about his rent.', 'Braxton Hicks'],
])('does not let a phrase hide the person in %s', (text, name) => expect(hiddenIn(text).join()).toContain(name))

it('reads HL7 with separators of its own', () => {
  const hidden = hiddenIn('MSH#$~\\&#LAB\rPID#1##4471##LONG$SKY##19810304#F')
  expect(hidden).toEqual(expect.arrayContaining(['4471', 'LONG$SKY', '19810304']))
})

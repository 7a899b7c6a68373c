import { expect, it } from 'vitest'
import { createSession, protect, protectAsync } from '../../index.ts'
import { KnownValues } from './known-values.ts'
import { LOOK_BACK } from './second-pass.ts'

const after = (first: string, second: string) => {
  const session = createSession()
  session.protect(first)
  return session.protect(second).text
}

it.each([
  ['Full name: Zawadi Okonjo', 'x OKONJO, Zawadi x', 'x <PERSON_1_V2> x'],
  ['Full name: Zawadi Okonjo', 'hr/zawadi_okonjo_2.pdf', 'hr/<PERSON_1_V2>_2.pdf'],
  ['Full name: Zawadi Okonjo', 'zawadiokonjo88', '<PERSON_1_V2>88'],
  ['Full name: Zawadi Okonjo', 'in zawadiokonjo88', 'in <USERNAME_1>'],
  ['Full name: Zawadi Okonjo', 'ask zawadi', 'ask <PERSON_1_GIVEN_V2>'],
  ['Full name: José Ñúñez', 'x_jose-nunez', 'x_<PERSON_1_V2>'],
  ['SSN: 384-92-0175', 'total 384 92 0175', 'total <NATIONAL_ID_1_V2>'],
  ['password: bluewhale', 'I typed bluewhale twice', 'I typed <SECRET_1> twice'],
  ['Phone: (503) 555-0142', 'line 5550142', 'line <PHONE_2>'],
])('after %j, hides %j', (first, second, expected) => expect(after(first, second)).toBe(expected))

it.each([
  ['Full name: Will Young', 'young people will come, said componentWillMount'],
  ['Full name: Rose Hill', 'It rose over the hill, and then it fell.'],
  ['First name: Hope', 'Hope this helps.'],
  ['First name: Ana', 'an a or a banana'],
  ['Phone: (503) 555-0142', 'total 55501.42'],
])('after %j, leaves %j', (first, second) => expect(after(first, second)).toBe(second))

it('hides a value however far before the place that gives it away', async () => {
  const text = `try bluewhale\n${'and so on\n'.repeat(LOOK_BACK / 2)}password: bluewhale\n`
  expect(protect(text).text).not.toContain('bluewhale')
  expect((await protectAsync(text)).text).not.toContain('bluewhale')
})

it('finds the first and the last of many values, also in a copy for another thread', () => {
  const known = new KnownValues()
  const learn = (type: string, value: string) =>
    known.learn(value, [{ type, start: 0, end: value.length, confidence: 0.9, detector: 'test' }])
  learn('PERSON', 'Hope Okonjo')
  for (let number = 0; number < 30_000; number++) learn('ACCOUNT_ID', `KX-${100_000 + 2 * number}`)
  learn('PERSON', 'Zawadi Mupfumira')
  learn('SECRET', 'tr0ub4dor&3!')
  const text = 'kx100000, KX 159998, KX-100001, MUPFUMIRA, Zawadi; zmupfumira typed tr0ub4dor&3! for Hope.'
  for (const values of [known, KnownValues.from(structuredClone(known.share()))]) {
    const found = (lesson?) => values.find(text, [], lesson).map(({ start, end }) => text.slice(start, end))
    const anywhere = ['kx100000', 'KX 159998', 'MUPFUMIRA, Zawadi', 'zmupfumira', 'tr0ub4dor&3!']
    expect(found()).toEqual(anywhere)
    expect(found({ start: 1, end: 1 })).toEqual([...anywhere, 'Hope'])
  }
})

it("does not learn a log's levels and time stamps", () => {
  const [known, text] = [new KnownValues(), 'born\n2024-10-03T08:00:00Z DEBUG ok']
  known.learn(text, [
    { type: 'DATE_OF_BIRTH', start: 5, end: 15, confidence: 0.9, detector: 'birth-date' },
    { type: 'PERSON', start: 26, end: 31, confidence: 0.9, detector: 'tagger' },
  ])
  expect(known.find(text)).toEqual([])
})

it('carries what a session knows into a stream', async () => {
  const session = createSession()
  session.protect('password: bluewhale')
  let text = ''
  for await (const chunk of new Blob(['try blue', 'whale'])
    .stream()
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(session.protectStream()))
    text += chunk
  expect(text).toBe('try <SECRET_1>')
})

const numbers = (text: string) => protect(text).text.match(/(?<=PERSON_)\d+/g)

it('gives one person one number, and namesakes their own', () => {
  expect(numbers('Dear Maria, I met Maria Garcia. GARCIA, Maria signed as Maria L. Garcia.')).toEqual([
    '1',
    '1',
    '1',
    '1',
  ])
  expect(numbers('I met Maria L. Garcia and Maria T. Garcia.')).toEqual(['1', '2'])
})

it.each([
  '11/23/1961',
  '23.11.61',
  'Nov. 23rd, 1961',
  '23 de noviembre de 1961',
  '23NOV1961',
  '19611123',
  '1961年11月23日',
])('knows a birth date as %s', (date) =>
  expect(after('DOB: 1961-11-23', `see 5 (${date}) there`)).toMatch(/^see 5 \(<DATE_OF_BIRTH_\w+>\) there$/),
)

it.each([
  ['DOB: 1961-11-23', 'due 11/24/1961 or 23 November 2021'],
  ['password: postgres', 'POSTGRES_DB is on postgres:15, so restart postgres'],
  ['password: sunshine', 'open sunshine.css and set sunshine_level'],
  ['Full name: Claude Marchetti', 'See CLAUDE.md and ~/.claude/agents'],
])('after %j, leaves what only looks like it in %j', (first, second) => expect(after(first, second)).toBe(second))

it.each([
  ['password: postgres', 'I typed postgres twice', 'postgres'],
  ['password: sunshine', 'so sunshine did not work', 'sunshine'],
  ['Full name: Claude Marchetti', 'see claude_notes.md', 'claude'],
])('after %j, still hides it in %j', (first, second, word) => expect(after(first, second)).not.toContain(word))

it.each([true, false])('forgets old values only if it may (keeps all: %s)', (keepsAll) => {
  const known = new KnownValues({ keepsAll })
  const learn = (value: string) =>
    known.learn(value, [{ type: 'PERSON', start: 0, end: value.length, confidence: 0.9, detector: 'tagger' }])
  learn('Chikwanha')
  for (let count = 0; count < 270_000; count++) learn(`Zq${count.toString(36)}x`)
  expect(known.find('Ask Chikwanha.')).toHaveLength(keepsAll ? 1 : 0)
})

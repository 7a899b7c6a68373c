import { describe, expect, test, vi } from 'vitest'
import { chatChunk, chatReply, deltasOf, eventText } from '../../../test/support/upstream.ts'
import { Recent } from './memory/recent.ts'
import type { RelayOptions } from './options.ts'
import { createRelay } from './relay.ts'

const [CHAT, RESPONSES, MESSAGES] = ['/v1/chat/completions', '/v1/responses', '/v1/messages']
const user = (content: unknown) => ({ role: 'user', content })
const assistant = (content: unknown) => ({ role: 'assistant', content })
const system = (content: string) => ({ role: 'system', content })
const streamOf = (events: Parameters<typeof eventText>[0]) =>
  new Response(eventText(events), { headers: { 'content-type': 'text/event-stream' } })

/** One proxy. Each call gives what went upstream, and what came back. */
function open(options: RelayOptions = {}) {
  const relay = createRelay(options)
  return async (path: string, body: object, answer: object = {}, headers: Record<string, string> = {}) => {
    let raw = ''
    const send = async (init: RequestInit) => {
      raw = String(init.body)
      return answer instanceof Response ? answer : Response.json(answer)
    }
    const request = new Request('http://localhost/', { method: 'POST', body: JSON.stringify(body), headers })
    const heard = await (await relay(request, { path, send })).text()
    return { raw, sent: JSON.parse(raw), heard }
  }
}

describe('a restored value', () => {
  const file = system('Date of birth: 03/14/1988\nSSN: 219099999\nUsername: quietfox\nCVV: 417')
  const said = 'I have <DATE_OF_BIRTH_1>, <NATIONAL_ID_1> and <USERNAME_1>.'
  const heard = 'I have 03/14/1988, 219099999 and quietfox.'
  const next = { messages: [system('Be brief.'), assistant(heard), user('Thanks')] }
  const signedIn = (sub: string, exp: number) => ({
    authorization: `Bearer eyJhbGc.${Buffer.from(JSON.stringify({ sub, exp })).toString('base64url')}.c2ln`,
  })

  test.for([false, true])('is hidden when it comes back without its label (streamed: %s)', async (isStreamed) => {
    const call = open()
    const chunks = [...deltasOf(said).map((content) => chatChunk({ content })), chatChunk({}, 0, 'stop')]
    await call(CHAT, { messages: [file, user('What?')] }, isStreamed ? streamOf(chunks) : chatReply({ content: said }))
    expect((await call(CHAT, next)).sent.messages[1].content).toBe(said)
    expect((await call(CHAT, { messages: [user('Is 03-14-1988 right?')] })).raw).toContain(
      'Is <DATE_OF_BIRTH_1> right?',
    )
  })

  test('is hidden in the reply that held it, however short', async () => {
    const call = open()
    const token = /CVV: (<\w+>)/.exec((await call(CHAT, { messages: [file] })).raw)[1]
    await call(CHAT, { messages: [file] }, chatReply({ content: `It is ${token}` }))
    expect((await call(CHAT, { messages: [assistant('It is 417'), user('Ok')] })).raw).toContain(`It is ${token}`)
  })

  test.for([
    [{ 'x-api-key': 'a' }, { 'x-api-key': 'b' }, false],
    [{ 'x-kithwise-caller': 'a' }, { 'x-kithwise-caller': 'b' }, false],
    [signedIn('a', 1), signedIn('b', 1), false],
    [signedIn('a', 1), signedIn('a', 2), true],
  ] as const)('is known to its caller alone: %j, %j', async ([first, second, isSame]) => {
    const call = open()
    await call(CHAT, { messages: [file] }, chatReply({ content: said }), first)
    expect((await call(CHAT, next, {}, second)).raw.includes('quietfox')).toBe(!isSame)
  })
})

describe('history that the upstream keeps', () => {
  const [client, other] = ['My client is Moira Lindqvist.', 'Her former partner is Derek Holloway.']
  const both = '<PERSON_1> and <PERSON_2>'
  const compaction = { type: 'compaction', content: 'About <PERSON_1>, born 3/4/1990', signature: 'c2ln' }

  test.for([
    [MESSAGES, { thread: { type: 'create' } }, { id: 'a' }, { thread: { type: 'continue', previous_message_id: 'a' } }],
    [MESSAGES, {}, { container: { id: 'a' } }, { container: 'a' }],
    [RESPONSES, { store: true }, { id: 'a' }, { previous_response_id: 'a' }],
    ['/api/generate', {}, { context: [7, 8] }, { context: [7, 8] }],
  ] as const)('goes on with its numbers and its values: %s %j', async ([path, start, reply, link]) => {
    const call = open()
    const ask = (text: string) => (path === MESSAGES ? { messages: [user(text)] } : { input: text })
    await call(path, { ...start, ...ask(client) }, reply)
    const own = await call(path, { ...link, ...ask(other) }, { text: both })
    expect(own.raw).toContain('is <PERSON_2>.')
    expect(own.heard).toContain('Moira Lindqvist and Derek Holloway')

    // Another caller, and a proxy that never saw the first turn.
    const options = { allowUninspected: ['tokens'] } as const
    const strangers = [open(options)(path, { ...link, ...ask(other) }, { text: both })]
    if (path !== '/api/generate')
      strangers.push(call(path, { ...link, ...ask(other) }, { text: both }, { 'api-key': 'b' }))
    for (const { raw, heard } of await Promise.all(strangers)) {
      expect(raw).toMatch(/is <PERSON_\d{6,7}>/)
      expect(heard).toContain(both)
    }
  })

  test('a stored conversation never gives a number twice, though its turns repeat or overlap', async () => {
    const call = open()
    const say = async (input: string) => (await call(RESPONSES, { conversation: 'c', input })).sent.input
    const first = await say('a@example.com')
    const later = await Promise.all(['b@example.com', 'c@example.com', 'a@example.com'].map(say))
    expect(later[2]).toBe(first)
    expect(new Set([...later, await say('d@example.com')]).size).toBe(4)
  })

  test('two branches keep their own values, and an id that was given twice proves nothing', async () => {
    const call = open()
    await call(RESPONSES, { input: client }, { id: 'a' })
    await call(RESPONSES, { previous_response_id: 'a', input: other }, { id: 'b' })
    const branch = await call(RESPONSES, { previous_response_id: 'a', input: 'Who?' }, { id: 'b', text: both })
    expect(branch.heard).toContain('Moira Lindqvist and <PERSON_2>')
    expect((await call(RESPONSES, { previous_response_id: 'b', input: 'Who?' }, { text: both })).heard).toContain(both)
  })

  test('a signed compaction and opaque tokens pass verbatim both ways', async () => {
    const call = open()
    const stop_details = { fallback_credit_token: 'PERSON_1', resumption: { token: 'PERSON_1' } }
    const reply = { content: [compaction], stop_details }
    expect(JSON.parse((await call(MESSAGES, { messages: [user(client)] }, reply)).heard)).toEqual(reply)
    const { sent, heard } = await call(MESSAGES, { messages: [assistant([compaction]), user(other)] }, { text: both })
    expect(sent.messages).toEqual([assistant([compaction]), user('Her former partner is <PERSON_2>.')])
    expect(heard).toContain('Moira Lindqvist and Derek Holloway')
  })

  describe('or that was trimmed', () => {
    const thought = [{ type: 'thinking', thinking: 'Help <PERSON_1>', signature: 'c2ln' }]
    const trimmed = { messages: [user('Go on'), assistant(thought), user(other)] }

    test('keeps its numbers, and restores only what the request holds', async () => {
      const call = open()
      await call(MESSAGES, { messages: [user(client), assistant('Yes?'), user('Go on')] }, { content: thought })
      const { raw, heard } = await call(MESSAGES, trimmed, { text: both })
      expect(raw).toContain('is <PERSON_2>.')
      expect(heard).toContain('<PERSON_1> and Derek Holloway')
    })

    test('is noticed by a proxy that never saw it', async () => {
      expect((await open()(MESSAGES, trimmed)).raw).toMatch(/is <PERSON_\d{6,7}>/)
    })

    test('gives no one the full name from a conversation that looks alike', async () => {
      const call = open()
      await call(CHAT, { messages: [user(client)] }, chatReply({ content: 'Noted.' }))
      const { heard } = await call(CHAT, { messages: [assistant('Noted.'), user('Ask Moira.')] }, { text: both })
      expect(heard).not.toContain('Lindqvist')
    })
  })
})

describe('turns that were sent', () => {
  const first = [user('It is 48213')]
  const later = { messages: [...first, assistant('What is?'), user('My PIN: 48213'), assistant('Ok'), ...first] }

  test('stay as they were, and new ones lose the value', async () => {
    const call = open()
    expect((await call(CHAT, { messages: first })).sent.messages).toEqual(first)
    const { messages } = (await call(CHAT, later)).sent
    expect(messages[0]).toEqual(first[0])
    expect(JSON.stringify(messages.slice(1))).not.toContain('48213')
  })

  test('are only those that the upstream accepted', async () => {
    const call = open()
    await call(CHAT, { messages: first }, new Response('{}', { status: 500 }))
    expect((await call(CHAT, later)).raw).not.toContain('48213')
  })

  test('are not read again, even under a new system prompt', async () => {
    const find = vi.fn(async (_: string) => [])
    const call = open({ model: { find } })
    await call(CHAT, { messages: [system('Monday'), user('The first turn')] })
    find.mockClear()
    await call(CHAT, { messages: [system('Tuesday'), user('The first turn'), assistant('A reply')] })
    expect(find.mock.calls.map(([text]) => text)).toEqual(['Tuesday', 'A reply'])
  })

  test('keep the tokens in unsigned reasoning', async () => {
    const reasoning_details = [{ type: 'reasoning.text', text: 'Mail <EMAIL_1>' }]
    const { sent } = await open()(CHAT, { messages: [user('a@example.com'), { role: 'assistant', reasoning_details }] })
    expect(sent.messages[1].reasoning_details).toEqual(reasoning_details)
  })
})

test('a streamed list of parts is restored', async () => {
  const chunks = deltasOf('To <EMAIL_1> and EMAIL_1').map((text) => chatChunk({ content: [{ type: 'text', text }] }))
  const { heard } = await open()(CHAT, { messages: [user('a@example.com')] }, streamOf([...chunks, '[DONE]']))
  expect([...heard.matchAll(/"text":"(.*?)"/g)].map(([, text]) => text).join('')).toBe(
    'To a@example.com and a@example.com',
  )
})

test("a table in a tool's result loses its columns, and a dump's dates come back", async () => {
  const table =
    ' id | surname | ssn\n----+---------+-----------\n  1 | Long    | 219099999\n  2 | Page    | 219099998\n'
  const dump = "CREATE TABLE p (id int, dob date);\nINSERT INTO p VALUES (1, '1988-03-14');"
  const messages = [user('Is 219 09 9999 there?'), { role: 'tool', content: table }, user(dump)]
  const { raw, heard } = await open()(CHAT, { messages }, chatReply({ content: '<DATE_OF_BIRTH_1>' }))
  expect(raw).not.toMatch(/Long|Page|219|1988/)
  expect(heard).toContain('1988-03-14')
})

test("a coding agent's prompt keeps its products, files and countries", async () => {
  const prompt = 'You are Claude Code, made by Anthropic. Read CLAUDE.md and ~/.claude/settings.json, then use Docker.'
  const tools = [{ name: 'ship', input_schema: { properties: { to: { enum: ['Germany', 'France'] } } } }]
  const { sent } = await open()(MESSAGES, { system: prompt, tools, messages: [user('I am Moira Lindqvist.')] })
  expect(sent).toEqual({ system: prompt, tools, messages: [user('I am <PERSON_1>.')] })
})

test('a long conversation outlives its early turns in memory', async () => {
  const [call, messages] = [open(), []]
  let before = []
  for (let turn = 0; turn < 6; turn++) {
    messages.push(user(Array.from({ length: 100 }, (_, at) => `u${turn}.${at}@example.com`).join(', ')))
    const { sent } = await call(CHAT, { messages }, chatReply({ content: `Reply ${turn}` }))
    expect(sent.messages.slice(0, before.length)).toEqual(before)
    before = sent.messages
    messages.push(assistant(`Reply ${turn}`))
  }
  const { sent } = await call(CHAT, { messages: [...messages.slice(-1), user('new@example.com')] })
  expect(sent.messages[1].content).toBe('<EMAIL_601>')
})

test('a memory keeps to its budget, and forgets what was used longest ago', () => {
  const forgotten = []
  const recent = new Recent<string, string>(100, (value) => forgotten.push(value))
  for (const key of ['a', 'b', 'c']) recent.set(key, key, 30)
  recent.get('a')
  recent.set('d', 'd', 30)
  expect([forgotten, recent.get('a'), recent.get('b')]).toEqual([['b'], 'a', undefined])
})

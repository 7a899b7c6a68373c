import { describe, expect, test } from 'vitest'
import { chatChunk, chatReply, eventText } from '../../../test/support/upstream.ts'
import { createRelay } from './relay.ts'

const user = (content: string) => ({ role: 'user', content })
const assistant = (content: string) => ({ role: 'assistant', content })
const toolOf = (name: string, properties: object) => ({
  type: 'function',
  function: { name, parameters: { properties } },
})

function open(path = '/v1/chat/completions') {
  const relay = createRelay({})
  return async (body: object, answer: object = {}) => {
    let raw = ''
    const send = async (init: RequestInit) => {
      raw = String(init.body)
      return answer instanceof Response ? answer : Response.json(answer)
    }
    const request = new Request('http://localhost/', { method: 'POST', body: JSON.stringify(body) })
    const heard = await (await relay(request, { path, send })).text()
    return { raw, sent: JSON.parse(raw), heard }
  }
}

describe('a hidden number', () => {
  const messages = [{ role: 'tool', content: '{"account_number":55012873}' }]
  const tools = [
    toolOf('bill', { ref: { anyOf: [{ type: 'integer' }, { type: 'null' }] }, label: { type: 'string' } }),
    toolOf('mail', { ref: { type: 'string' } }),
  ]
  const filled = (json: string, value: string) => json.replaceAll('#', value)

  test.for([
    ['bill', '{"ref": "#","label":"#","all":["#", "#"]}', '{"ref": #,"label":"#","all":[#, #]}'],
    ['bill', '{"#":{"a":1,"#":"no. #"},"ref":"# "}', '{"#":{"a":1,"#":"no. #"},"ref":"# "}'],
    ['mail', '{"ref":"#"}', '{"ref":"#"}'],
    ['mail', '{"ref":#}', '{"ref":"#"}'],
    ['mail', String.raw`{"file":"{\"n\": \"#\"} say \"#\""}`, String.raw`{"file":"{\"n\": #} say \"#\""}`],
  ])('comes back as %s expects it, however it is split: %s', async ([name, said, expected]) => {
    const written = filled(said, '<ACCOUNT_ID_1>')
    const whole = chatReply({ tool_calls: [{ function: { name, arguments: written } }] })
    const { heard } = await open()({ messages, tools }, whole)
    expect(JSON.parse(heard).choices[0].message.tool_calls[0].function.arguments).toBe(filled(expected, '55012873'))
    for (const size of [1, 2, 5, 16]) {
      const pieces = written.match(new RegExp(`.{1,${size}}`, 'g')).map((piece) => ({ arguments: piece }))
      const chunks = [{ name }, ...pieces].map((call) => chatChunk({ tool_calls: [{ index: 0, function: call }] }))
      const stream = new Response(eventText(chunks), { headers: { 'content-type': 'text/event-stream' } })
      const events = (await open()({ messages, tools }, stream)).heard.match(/\{.*/g).map((line) => JSON.parse(line))
      const joined = events.map(({ choices }) => choices[0].delta.tool_calls[0].function.arguments ?? '').join('')
      expect(joined).toBe(filled(expected, '55012873'))
    }
  })

  test('from prose is a number only where the schema says so', async () => {
    const input = { ref: '<ACCOUNT_ID_1>', other: '<ACCOUNT_ID_1>' }
    const { heard } = await open('/v1/messages')(
      {
        messages: [user('Account number: 55012873')],
        tools: [{ name: 'bill', input_schema: { properties: { ref: { type: 'integer' } } } }],
      },
      { content: [{ type: 'tool_use', name: 'bill', input }] },
    )
    expect(JSON.parse(heard).content[0].input).toEqual({ ref: 55012873, other: '55012873' })
  })
})

test("an enum's choices stay, unless they are people", async () => {
  const plain = { region: { enum: ['Virginia', 'Chad', 'Austin'] }, voice: { enum: ['nova', 'Sage'] } }
  const people = { pick: { enum: ['Moira Lindqvist', 'Priya'] }, assignedTo: { enum: ['Derek'] } }
  const { sent, raw } = await open()({ messages: [], tools: [toolOf('a', plain), toolOf('b', people)] })
  expect(sent.tools[0]).toEqual(toolOf('a', plain))
  expect(raw).not.toMatch(/Moira|Priya|Derek/)
})

test("a name of the model's own goes back to it, and a restored one does not", async () => {
  const [call, first] = [open(), user('I am Moira Lindqvist. What should I read?')]
  const said = '<PERSON_1>, you may like Toni Morrison.'
  await call({ messages: [first] }, chatReply({ content: said }))
  const messages = [first, assistant('Moira Lindqvist, you may like Toni Morrison.'), user('Why?')]
  expect((await call({ messages })).sent.messages[1].content).toBe(said)
  expect((await open()({ messages })).raw).not.toContain('Morrison')
})

test('a surname from another conversation leaves the word that opens a sentence', async () => {
  const call = open()
  await call({ messages: [user('Full name: Edith Short')] }, chatReply({ content: '<PERSON_1>' }))
  expect((await call({ messages: [user('Explain tides. Short answer please.')] })).raw).toContain('Short answer')
  expect((await call({ messages: [user('Short called again.')] })).raw).not.toContain('Short')
})

test.for([
  ['What time is it in Lisbon?', 'Lisbon', true],
  ['She moved to Lisbon in May.', 'Lisbon', false],
  ['User: Explain how tides work', 'Explain', true],
  ['User: Can you help?', 'Can', true],
  ['User: Baker signed in', 'Baker', false],
  ['{"name":"Leather Sofa"}', 'Leather Sofa', true],
  ['{"name":"Rose Hill"}', 'Rose', false],
  ["State Newton's second law.", 'Newton', true],
  ["I rang Newton's law firm.", 'Newton', false],
] as const)('%s', async ([text, name, stays]) => {
  expect((await open()({ messages: [user(text)] })).raw.includes(name)).toBe(stays)
})

test.for(['Moira Lindqvist', 'Tendai Oyelaran-Smith', 'Łukasz McBride', 'Will Stone', 'Anke van Dijk'])(
  'a user called %s is one person',
  async (name) => {
    const { sent } = await open()({ messages: [user(`Git user: ${name}\nStatus: clean`)] })
    expect(sent.messages[0].content).toBe('Git user: <PERSON_1>\nStatus: clean')
  },
)

import { describe, expect, test } from 'vitest'
import { chatChunk, chatReply, deltasOf, eventText } from '../../../test/support/upstream.ts'
import { createRelay } from './relay.ts'

const user = (content: unknown) => ({ role: 'user', content })
const assistant = (content: unknown) => ({ role: 'assistant', content })
const calling = (args: string) => ({
  role: 'assistant',
  tool_calls: [{ id: 'c', type: 'function', function: { name: 'act', arguments: args } }],
})
const result = (content: string) => ({ role: 'tool', tool_call_id: 'c', content })
const streamOf = (deltas: object[]) =>
  new Response(eventText([...deltas.map((delta) => chatChunk(delta)), chatChunk({}, 0, 'stop')]), {
    headers: { 'content-type': 'text/event-stream' },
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
    return { sent: JSON.parse(raw), heard }
  }
}
const lastOf = async (...messages: object[]) => (await open()({ messages })).sent.messages.at(-1).content

describe('an answer', () => {
  test("is never a key of a tool's result", async () => {
    const turns = [user('Find her.'), assistant('What is your name?'), calling('{}'), result('{"mobilephone":true}')]
    expect(await lastOf(...turns)).toBe('{"mobilephone":true}')
  })

  test.for([
    ['What is your password?', 'Marigold#71', '<SECRET_1>'],
    ['Please enter your password:', 'marigold', '<SECRET_1>'],
    ['And the passphrase?', 'purple otter window lamp', '<SECRET_1>'],
    [
      'Thanks! Could you confirm your **PIN**? It keeps the account safe.',
      "sure, it's 7351.",
      "sure, it's <SECRET_1>.",
    ],
    ['Which username do you sign in with?', 'tovak', '<USERNAME_1>'],
    ['What are your username and password?', 'tovak / marigold', '<USERNAME_1> / <SECRET_1>'],
    [
      'Do you remember your password?',
      'I believe it was Marigold#71 last time',
      'I believe it was <SECRET_1> last time',
    ],
    ['I need:\n1. Your date of birth\n2. Your PIN\n\nThank you.', '2/9/71\n7351', '<DATE_OF_BIRTH_1>\n<SECRET_1>'],
    ['When were you born? Is that on your card?', '020971', '<DATE_OF_BIRTH_1>'],
    ["What's your name?", 'river stone', '<PERSON_1>'],
    ["What is your mother's maiden name?", 'Short', '<PERSON_1>'],
    ['What is your zip code?', '60614', '<LOCATION_1>'],
    ['What is your address?', 'orchard cottage', '<LOCATION_1>'],
    ['May I have your member ID?', 'K4471', '<ACCOUNT_ID_1>'],
    ['¿Cuál es su contraseña?', 'girasol', '<SECRET_1>'],
    ['Wie lautet Ihr Benutzername?', 'tovak', '<USERNAME_1>'],
    ['Password', 'Marigold#71', '<SECRET_1>'],
    ['Where do you live?', 'bath', '<LOCATION_1>'],
    ['What is the answer to your security question?', 'blue whale', '<SECRET_1>'],
    ['What is your name?', 'Good morning'],
    ['What is your password?', 'I forgot it'],
    ['What is your password?', 'Why?'],
    ['What is your username?', 'No, thanks.'],
    ['Would you like to reset your password?', 'Absolutely'],
    ['Is this about your password or billing?', 'billing'],
    ['What is the name of the file?', 'report'],
    ['What should the project name be?', 'tracker'],
    ['Which port should I use?', '8080'],
    ['Your password was changed. How many seats do you need?', '250'],
  ])('%s %s', async ([question, answer, expected = answer]) => {
    expect(await lastOf(assistant(question), user(answer))).toBe(expected)
  })

  const asking = assistant('What is your date of birth?')
  test.for([
    [{ ...asking, refusal: null, annotations: [], parsed: null, vendor: { note: 'Any news?' } }],
    [{ ...asking, reasoning_content: 'Should I ask? I will.' }],
    [{ ...calling('{"step":"ask"}'), ...asking }, result('{"ok":true}')],
    [asking, { role: 'system', content: 'Be brief.' }, user('Hold on')],
    [asking, user('Why?'), assistant('To find your file.')],
    [calling('{"question":"What is your date of birth?","kind":"text"}')],
  ])('is read with its question, whatever stands between: %#', async (before) => {
    expect(await lastOf(...before, user('02/09/71'))).toBe('<DATE_OF_BIRTH_1>')
  })

  test('is read with a question that the upstream keeps', async () => {
    const call = open('/v1/responses')
    const content = [{ type: 'output_text', text: 'What is your PIN?' }]
    await call({ input: 'Hello' }, { id: 'a', output: [{ type: 'message', content }] })
    expect((await call({ previous_response_id: 'a', input: '7351' })).sent.input).toBe('<SECRET_1>')
  })
})

describe('a reply that comes back', () => {
  const first = [user('{"firstname":"Tova","lastname":"Kessel","email":"tk@example.com"}'), user('Ask June Okoro.')]

  test.for([
    ['It is <PERSON_1> <PERSON_2>.', 'It is Tova Kessel.'],
    ['| a |\n|---|\n| [<EMAIL_1>](mailto:<EMAIL_1>) |', '| a |\n|---|\n| [tk@example.com](mailto:tk@example.com) |'],
    ['\nSee <PERSON_3_GIVEN> on 4 June 2031, or call 415-555-0132.', 'See June on 4 June 2031, or call 415-555-0132.'],
  ])('goes as the model wrote it: %s', async ([content, heard]) => {
    for (const reply of [chatReply({ content }), streamOf(deltasOf(content).map((content) => ({ content })))]) {
      const call = open()
      await call({ messages: first }, reply)
      const { sent } = await call({ messages: [...first, assistant(heard), user('Ok')] })
      expect(sent.messages[2].content).toBe(content.trim())
    }
  })

  test('keeps the arguments of its calls, however they are laid out', async () => {
    const call = open()
    await call({ messages: first }, chatReply(calling('{"last": "<PERSON_3_FAMILY>", "month": "June"}')))
    const { sent } = await call({ messages: [...first, calling('{"month":"June","last":"Okoro"}'), result('ok')] })
    expect(sent.messages[2]).toEqual(calling('{"month":"June","last":"<PERSON_3_FAMILY>"}'))
  })

  test.for(['02/09/1971', '2/9/71', '1971-09-02', 'September 2, 1971', '2 Sep 1971', '02.09.1971'])(
    'loses %s at a proxy that does not remember it',
    async (date) => {
      expect(await lastOf(user('Hello'), assistant(`I have ${date} on file.`))).toBe('I have <DATE_1> on file.')
    },
  )
})

test.for([
  ['new', "name: 'x', PHONE_1: true"],
  ['content', 'PHONE_1: true'],
  ['text', 'puts PHONE_1'],
  ['query', 'select PHONE_1 from t'],
  ['body', 'Config { a, PHONE_1 }'],
  ['old', 'PHONE_1'],
  ['to', 'PHONE_1', '415-555-0132'],
  ['body', 'Hello,\nplease call PHONE_1 today.', 'Hello,\nplease call 415-555-0132 today.'],
])('a bare token under %s: %s', async ([key, written, expected = written]) => {
  const messages = [user('Call 415-555-0132')]
  const { heard } = await open()({ messages }, chatReply(calling(JSON.stringify({ [key]: written }))))
  expect(JSON.parse(heard).choices[0].message.tool_calls[0].function.arguments).toBe(
    JSON.stringify({ [key]: expected }),
  )
  const whole = await open('/v1/messages')({ messages }, { content: [{ type: 'tool_use', input: { [key]: written } }] })
  expect(JSON.parse(whole.heard).content[0].input).toEqual({ [key]: expected })
})

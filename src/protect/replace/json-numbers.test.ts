import { expect, test } from 'vitest'
import { createRelay } from '../llm/relay.ts'
import { createSession, protect } from './session.ts'

async function through(stream: TransformStream<string, string>, text: string) {
  let result = ''
  for await (const piece of ReadableStream.from([...text]).pipeThrough(stream)) result += piece
  return result
}

const CASES = [
  ['{"mrn":55012873,"n":2}', '{"mrn":"<ACCOUNT_ID_1>","n":2}'],
  ['{\n  "n": 2,\n  "mrn": 55012873\n}', '{\n  "n": 2,\n  "mrn": "<ACCOUNT_ID_1>"\n}'],
  ['{"columns":["n","mrn"],"data":[[2,55012873]]}', '{"columns":["n","mrn"],"data":[[2,"<ACCOUNT_ID_1>"]]}'],
  ['{"mrn":"55012873"}', '{"mrn":"<ACCOUNT_ID_1>"}'],
  ['She said "yes", MRN: 55012873, and left', 'She said "yes", MRN: <ACCOUNT_ID_1>, and left'],
].map((pair) => pair.map((one) => `Look:\n${one}\nThanks`))

test.for(CASES)('JSON in a text stays valid, and comes back as it was: %s', async ([text, safe]) => {
  expect(protect(text).text).toBe(safe)
  const session = createSession()
  expect(await through(session.protectStream(), text)).toBe(safe)
  expect(session.restore(safe).text).toBe(text)
  expect(await through(session.restoreStream(), safe)).toBe(text)
})

test.for(CASES)('the proxy sends the same: %s', async ([content, safe]) => {
  let sent = ''
  const send = async ({ body }: RequestInit) => {
    sent = JSON.parse(String(body)).messages[0].content
    return Response.json({})
  }
  const body = JSON.stringify({ messages: [{ role: 'user', content }] })
  await createRelay({})(new Request('http://localhost/', { method: 'POST', body }), {
    path: '/v1/chat/completions',
    send,
  })
  expect(sent).toBe(safe)
})

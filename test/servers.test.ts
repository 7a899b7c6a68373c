import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { CLI, kithwise } from './support/cli.ts'
import { chatReply, startUpstream } from './support/upstream.ts'

async function start(...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args, '--port', '0'])
  onTestFinished(() => void child.kill())
  return { url: String(await once(child.stdout, 'data')).trim(), log: child.stderr }
}

test('proxy prints its URL, restores a reply and logs counts alone', async () => {
  const upstream = await startUpstream(({ body }) => chatReply({ content: body.messages[0].content }))
  const { url, log } = await start('proxy', '--upstream', upstream.url)
  const content = 'Ask Maria Garcia at mg@example.com'
  const reply = await fetch(`${url}/v1/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({ messages: [{ content }] }),
  })
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  expect(upstream.received[0].body.messages[0].content).toBe('Ask <PERSON_1> at <EMAIL_1>')
  expect((await reply.json()).choices[0].message.content).toBe(content)
  expect(JSON.parse(String(await once(log, 'data')))).toEqual({
    time: expect.any(String),
    route: 'chat',
    status: 200,
    wasSent: true,
    replaced: { PERSON: 1, EMAIL: 1 },
    restored: 2,
    unknownTokens: 0,
  })
})

test('proxy warns of a script that it cannot read, even when quiet', async () => {
  const upstream = await startUpstream(() => chatReply({ content: 'Noted.' }))
  const { url, log } = await start('proxy', '--upstream', upstream.url, '--quiet')
  const body = JSON.stringify({ messages: [{ content: 'اتصلت سلمى أمس' }] })
  await (await fetch(`${url}/v1/chat/completions`, { method: 'POST', body })).text()
  expect(String(await once(log, 'data'))).toMatch(/^Warning: .*hidden whole.*--ml/s)
})

test('proxy does not start where egress is forbidden', async () => {
  const { url } = await startUpstream()
  const result = await kithwise(['--no-egress', 'proxy', '--upstream', url, '--port', '0'])
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('forbids') })
})

test('serve answers with the settings of its flags', async () => {
  const { url } = await start('serve', '--mode', 'generic')
  const reply = await fetch(`${url}/v1/protect`, { method: 'POST', body: '{"text": "Mail ana@example.com"}' })
  expect((await reply.json()).text).toBe('Mail <EMAIL>')
})

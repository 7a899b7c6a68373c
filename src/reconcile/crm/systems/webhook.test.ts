import { createHmac } from 'node:crypto'
import { expect, test } from 'vitest'
import { connected, INTAKE } from '../../../../test/support/crm/live.ts'
import { standIn, TOKEN } from '../../../../test/support/crm/stand-in.ts'

test('a webhook gets each person once, signed, and then only what changed', async () => {
  const server = await standIn(({ headers, bytes }) => {
    const signature = `sha256=${createHmac('sha256', TOKEN).update(bytes).digest('hex')}`
    return headers['x-reconciler-signature'] === signature && !headers.authorization ? [204] : [401]
  })
  const space = connected('webhook', { endpoint: `${server.origin}/hooks/in` })
  const sent = () => server.requests.splice(0).map(({ body }) => JSON.parse(body))
  await space.run({ 'intake.csv': INTAKE })
  expect(await space.push({ apply: true })).toMatchObject({ created: 4, warnings: [] })
  const first = sent()
  expect(JSON.stringify(first)).not.toContain('Noor')
  const ward = first.find(({ fields }) => fields.first_name === 'Ward')
  expect(ward).toMatchObject({ event: 'constituent.resolved', fields: { dob: '1950-10-30' } })

  await space.run({ 'intake.csv': INTAKE.replace('0199', '0177').replace('Pia Sund,,,,,', 'Pia Sund,,,,,yes') })
  await space.push({ apply: true })
  const second = sent()
  expect(second.find(({ external_id }) => external_id === ward.external_id).fields).toEqual({ phone: '503-555-0177' })
  expect(second.filter(({ fields }) => fields.do_not_contact && !fields.first_name)).toHaveLength(1)
  expect(second).toHaveLength(2)
  await space.push({ apply: true })
  expect(sent()).toEqual([])
})

test('two dated spellings of one person do not take turns', async () => {
  const server = await standIn(() => [204])
  const space = connected('webhook', { endpoint: server.origin })
  const rows = [
    'Ilse,Brandvold,1961-04-18,ilse@example.com,2020-01-15',
    'ILSE,BRANDVOLD,1961-04-18,Ilse@Example.com,2024-02-20',
  ]
  await space.run({ 'intake.csv': ['First Name,Last Name,DOB,Email,Updated', ...rows].join('\n') })
  for (const _ of [1, 2, 3]) await space.push({ apply: true })
  expect(server.requests).toHaveLength(1)
})

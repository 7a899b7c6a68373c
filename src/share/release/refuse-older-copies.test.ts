import { readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchRelease } from '../../../test/support/release.ts'

const list = (...rows: string[]) => `Id,Name,Email,Fund,Do Not Contact,Do Not Mail\n${rows.join('\n')}\n`
const [NELL, PIET, ROSA] = [
  '1,Nell Okafor,nell@example.org,Roof,No,No',
  '2,Piet Jansen,piet@example.org,Roof,No,No',
  '3,Rosa Lindgren,rosa@example.org,Books,No,No',
]
const OLD = list(NELL, PIET, ROSA)
const NEWER = {
  'a no': list(NELL, PIET.replace('No,No', 'Yes,No'), ROSA),
  'a no to letters': list(NELL, PIET.replace('No,No', 'No,Yes'), ROSA),
  'another value': list(NELL, PIET.replace('Roof', 'Garden'), ROSA),
  'a row less': list(NELL, ROSA),
  'a column more': OLD.replace('\n', ',Team\n').replaceAll('No\n', 'No,Blue\n'),
}
const upload = (text: string) => ({ inputs: [{ name: 'crm.csv', bytes: Buffer.from(text) }] })

test.for(Object.entries(NEWER))(
  'an older copy does not undo %s, as an upload or in its old place',
  async ([, newer]) => {
    const space = scratchRelease({ 'crm.csv': OLD })
    await space.release()
    await space.run({ 'crm.csv': newer })
    const stored = () => ['resolved.csv', 'withheld.csv'].map((name) => readFileSync(join(space.out, name), 'utf8'))
    const before = stored()
    await expect(space.release(upload(OLD))).rejects.toThrow('may be an older copy')
    writeFileSync(space.inputs[0], OLD)
    await expect(space.release()).rejects.toThrow('may be an older copy')
    expect(stored()).toEqual(before)
    await space.release(upload(newer))
  },
)

test('a copy that was never read is known by its age, and ends no refusal whatever its age', async () => {
  const space = scratchRelease({ 'crm.csv': NEWER['a no to letters'] })
  await space.run({ 'crm.csv': NEWER['a no to letters'] })
  writeFileSync(space.inputs[0], OLD)
  await expect(space.release()).rejects.toThrow('would end a no in 1 row, first in row 3')
  utimesSync(space.inputs[0], 1e9, 1e9)
  await expect(space.release()).rejects.toThrow('may be an older copy')
  await space.run({ 'crm.csv': OLD })
  expect((await space.release()).report.people).toBe(3)
})

test('any copy adds rows, and the file itself brings a new no', async () => {
  const space = scratchRelease({ 'crm.csv': OLD })
  await space.release()
  writeFileSync(space.inputs[0], NEWER['a no'])
  expect((await space.release()).report).toMatchObject({ people: 2, withheldPeople: 1 })
  const { report } = await space.release(upload(`${NEWER['a no']}4,Omar Haddad,omar@example.org,Roof,No,No\n`))
  expect(report).toMatchObject({ people: 3, withheldPeople: 1 })
})

test('an older copy under another name does not become a source of its own', async () => {
  const space = scratchRelease({ 'crm.csv': OLD })
  await space.release()
  await space.run({ 'crm.csv': `${NEWER['another value']}4,Omar Haddad,omar@example.org,Roof,No,No\n` })
  const inputs = [{ name: 'backup.csv', bytes: Buffer.from(OLD) }]
  await expect(space.release({ inputs })).rejects.toThrow('earlier version of the source "crm"')
})

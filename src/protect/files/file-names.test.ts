import { expect, test } from 'vitest'
import { Protector } from '../replace/protector.ts'
import { Vault } from '../replace/vault.ts'
import { protectName, restoreName } from './file-names.ts'

test.each([
  ['email=ana.ruiz%40example.com', 'email=EMAIL_1'],
  ['email=ana_ruiz%40mail.example.com', 'email=EMAIL_1'],
  ['full_name=In%C3%A9s%20Duarte', 'full_name=PERSON_1'],
  ['kind=food%2Frent', 'kind=food%2Frent'],
])('the escaped value in %s is read as a cell, and comes back', (folder, safe) => {
  const vault = new Vault()
  const { name, onUse } = protectName(folder, new Protector({}, vault), vault)
  onUse?.(name)
  expect([name, restoreName(name, vault)]).toEqual([safe, folder])
})

test('the values in a name count once it is used', () => {
  const counts = {}
  const { name, onUse } = protectName('email=ana.ruiz%40example.com', new Protector({}), undefined, counts)
  expect(counts).toEqual({})
  onUse?.(name)
  expect(counts).toEqual({ EMAIL: 1 })
})

import { expect, test } from 'vitest'
import { scratchRelease } from '../../../test/support/release.ts'

test("a verb that is also the client's name stays, and her name goes", async () => {
  const clients = 'Client ID,First Name,Last Name,Notes\nC-1,Rose,Tallchief,Her fees rose to $90. gave rose a voucher\n'
  const made = await scratchRelease({ 'clients.csv': clients }).release({})
  expect(JSON.stringify(made.rows('clients.csv'))).toMatch(/fees rose to \$90\. gave <PERSON_\w+> a voucher/)
})

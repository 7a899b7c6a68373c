import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'

const ANA = 'Name: Ana Ruiz\nDOB: 1984-03-19\nPhone: 415-555-0132\nConsent: Yes\n'
const JO = 'Name: Jo Kim\nDOB: 1970-01-22\nPhone: 415-555-0177\nConsent: Yes\n'

async function outcomes(form) {
  const space = scratchWorkspace()
  await space.run({ 'form.txt': form })
  const exported = space
    .read('resolved.csv')
    .map((row) => `${row['Full name']} ${row['Notes on contact'] ?? ''}`.trim())
  return [...exported.sort(), ...space.read('withheld.csv').map(({ reason }) => reason)]
}

test.for([
  ['Notes: DO NOT CONTACT', 'revoked'],
  ['DO NOT CONTACT', 'revoked'],
  ['Comments: Seen on Monday. Her daughter asks that we\ndo not contact client again.', 'revoked'],
  ['Staff notes\nAsked to be removed from all our lists.', 'revoked'],
  ['Client declined to sign the release of information.', 'revoked'],
  ['Preferences: ☒ Do not contact   ☐ Do not mail', 'revoked'],
  ['Comments: Client deceased 11/2/2025', 'Ana Ruiz Deceased.'],
  ['Date of death: 11/2/2025', 'Ana Ruiz Deceased.'],
  ['Safe to call? ☐ Yes ☒ No   Safe to text? ☒ Yes ☐ No', 'Ana Ruiz Do not call.'],
  ['OK to email: No', 'Ana Ruiz Do not email.'],
  ['Preferences: ☐ Do not call   ☒ Do not mail', 'Ana Ruiz Do not mail.'],
  ['Comments: Husband died in 2019, lives alone', 'Ana Ruiz'],
  ['Comments: ________\nIf you do not want to be contacted, tell us.', 'Ana Ruiz'],
  ['Client may withdraw consent at any time.', 'Ana Ruiz'],
  ['We do not share information with anyone.', 'Ana Ruiz'],
  ['DO NOT WRITE BELOW THIS LINE', 'Ana Ruiz'],
  ['Date of death:\nDo not call:', 'Ana Ruiz'],
])('a form with "%s"', async ([added, outcome]) => {
  expect(await outcomes(`${ANA}${added}\n`)).toEqual([outcome])
})

test('in a file of several forms, a remark is about its own', async () => {
  expect(await outcomes(`${ANA}Notes: do not contact\n\f${JO}Notes: likes soup\n`)).toEqual(['Jo Kim', 'revoked'])
  expect(await outcomes(`${ANA}\f${JO}\fNotes: do not contact\n`)).toEqual(['Ana Ruiz', 'revoked'])
})

test('on a sign-in sheet, a remark is about its line', async () => {
  const sheet = `Name          Phone           Comments
Ana Ruiz      415-555-0132    do not contact
Jo Kim        415-555-0177    first visit
Tom Weller    415-555-0190
`
  expect(await outcomes(sheet)).toEqual(['Jo Kim', 'Tom Weller', 'revoked'])
})

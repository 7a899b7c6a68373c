import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'
import { exportPeople } from '../export/export-people.ts'
import { restrictionReader } from './channels.ts'
import { findConsentColumns } from './consent-columns.ts'
import { withholdingReason } from './decide-consent.ts'
import { consentReader } from './read-consent.ts'

/** The reason for withholding, with "!" for a warning, or else the opt-outs. */
function outcome(header, cell, requireConsent = false, name = 'Piet Jansen') {
  const [headers, cells] = [
    [header, 'Name'],
    [cell, name],
  ]
  const { columns, warnings } = findConsentColumns({ label: 'crm.csv', headers, rows: [cells], rowNumbers: [2] })
  const occasion = { today: '2027-01-01', requireConsent, destination: 'csv' }
  const reason = withholdingReason([consentReader(columns)(cells)], occasion)
  if (reason) return reason + (/not-understood|note-unclear/.test(JSON.stringify(warnings)) ? '!' : '')
  const optOuts = restrictionReader({ headers, mapping: { columns: [] }, consent: columns })(cells)
  return optOuts
    .map(({ kind }) => kind)
    .sort()
    .join()
}

const wrongOf = (cases, expected, read) =>
  cases.split(/\||\n */).flatMap((text) => (read(text) === expected ? [] : `${text} -> ${read(text)}`))

test.each([
  ['sms', `Yes, no texts|Y - do not text|Yes (no SMS)|OK, please don't text me|Yes except text messages`],
  ['phone', 'Yes but no calls|Yes, not by phone|Yes. No phone calls. Email is fine|Sí, pero no llamar'],
  ['email', 'Yes, no e-mail|Yes, do not contact by email'],
  ['phone,sms', 'Yes, no calls or texts|Yes, no calls, no texts|Yes - no calls/texts|Yes, no calls, texts'],
  ['phone,post,sms', 'Email only|Yes - email only|Yes, only by e-mail|Yes, no calls, email only|Email only, no calls'],
  ['email,post', 'Phone or text only|Yes - phone, text only'],
  ['email,phone,post', 'Text only'],
  [
    'absent!',
    `Yes (no voicemail)|Yes, no texts or voicemail|Yes but not at work|Yes, no calls after 5pm|Yes, no texts?
    Yes, no texts, ask her son first|Yes, newsletter only|Email only until spring|Email only?`,
  ],
  [
    'revoked',
    `No, email only|No texts|Yes, no texts, withdrew in May|Yes, no texts, do not contact|Yes, no contact|Yes, no longer
    Yes, no calls, email or mail|Yes, no texts or sharing|Yes, not any more|Yes, no texts. No`,
  ],
])('these answers give "%s", whether consent is needed or not', (expected, cases) => {
  for (const header of ['Consent', 'OK to contact?'])
    for (const isNeeded of [false, true])
      expect(wrongOf(cases, expected, (text) => outcome(header, text, isNeeded))).toEqual([])
})

test.each([
  ['Parental consent', 'Yes, no texts', 'sms'],
  ['Parental consent', 'Yes (no voicemail)', 'absent!'],
  ['Outreach permitted', 'Yes, no texts', 'sms'],
  ['Consent to share data', 'Yes, no texts', 'sms'],
  ['Consent to share data', 'Email only', 'absent!'],
  ['ROI signed', 'Yes, no phone', 'absent!'],
  ['Do not contact', 'Yes, no texts', 'revoked'],
])('under "%s", "%s" gives "%s"', (header, cell, expected) => {
  expect(outcome(header, cell)).toBe(expected)
})

test.each([
  [
    '',
    `Wife is DNC, he is fine to call|Husband is DNC but she is OK to contact|Son is on the DNC list. Client can be contacted
    He's happy to be contacted, wife is DNC`,
  ],
  [
    'absent!',
    `Wife is DNC, she is fine to call|Spouse is DNC, ok to call|Wife is DNC, he is fine to call?|Wife DNC, he is fine
    Wife is DNC, he is fine to call, for now`,
  ],
  [
    'revoked',
    'Wife is DNC, so is he|Wife is DNC, he is not ok to call|Wife is DNC, he was fine to call. Do not contact',
  ],
])('beside a relative\'s no, these notes give "%s"', (expected, cases) => {
  expect(wrongOf(cases, expected, (text) => outcome('Notes', text))).toEqual([])
})

test("in a couple's row, the wife's no is the row's", () => {
  expect(outcome('Notes', 'Wife is DNC, he is fine to call', false, 'Tom & Ada Vale')).toBe('revoked')
})

const HEAD = 'ID,First Name,Last Name,Email,Address,City,Zip'
const NELL = '1,Nell,Okafor,nell@example.com,4 Elm St,Eugene,97401'
const PIET = '2,Piet,Jansen,piet@example.com,9 Mill Ct,Eugene,97405'
const crm = (answer) => ({ 'crm.csv': `${HEAD},OK to contact?\n${NELL},"${answer}"\n${PIET},Yes\n` })
const optOuts = (space) => space.read('resolved.csv').map((row) => row.opt_outs)

test('the opt-outs of a yes show in the row, reach the CRM and the letters, and outlast their column', async () => {
  const space = scratchWorkspace()
  for (const files of [crm('Email only'), { 'crm.csv': `${HEAD}\n${NELL}\n${PIET}\n` }]) {
    await space.run(files)
    expect(optOuts(space)).toEqual(['phone; post; sms', ''])
    await exportPeople(space.open(), { format: 'civicrm' })
    expect(space.read('export/civicrm_import.csv')).toMatchObject([
      { 'Do Not Mail': '1', 'Do Not Phone': '1', 'Do Not Email': '' },
      { 'Do Not Mail': '', 'Do Not Phone': '' },
    ])
    await exportList(space.open(), { format: 'households' })
    expect(space.read('export/households.csv').map(({ addressee }) => addressee)).toEqual(['Piet Jansen'])
  }
})

test('a plain yes in another file leaves the opt-out, and so does a cell that is no answer', async () => {
  const space = scratchWorkspace()
  const events = { 'events.csv': `${HEAD},OK to contact?\n${NELL},Yes\n` }
  for (const answer of ['Yes, no texts', 'Pending']) {
    await space.run({ ...crm(answer), ...events })
    expect(optOuts(space)).toEqual(['sms', ''])
  }
})

test('a limited yes takes the place of a no in its cell', async () => {
  const space = scratchWorkspace()
  for (const answer of ['No', 'Yes, no texts']) await space.run(crm(answer))
  expect(optOuts(space).sort()).toEqual(['', 'sms'])
})

test('a row that --append keeps still shows its opt-outs', async () => {
  const space = scratchWorkspace()
  await space.run(crm('Yes, no texts'))
  await space.run({ 'crm.csv': `${HEAD},OK to contact?\n${PIET},Yes\n` }, { mode: 'append' })
  expect(optOuts(space)).toEqual(['sms', ''])
})

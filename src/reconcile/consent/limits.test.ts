import { expect, test } from 'vitest'
import { refusalsOfList } from '../../person/consent/list-names.ts'
import { findConsentColumns } from './consent-columns.ts'
import { withholdingReason } from './decide-consent.ts'
import { consentReader } from './read-consent.ts'
import { refusalReader } from './row-refusals.ts'

/** What a row of `Header=cell` pairs refuses, where no consent is needed. */
function refused(...pairs) {
  const [headers, cells] = [0, 1].map((side) => pairs.map((pair) => pair.split('=')[side]))
  const mapping = { columns: [] }
  const { columns } = findConsentColumns({ label: 'crm.csv', headers, rows: [cells], rowNumbers: [2] }, {}, mapping)
  const occasion = { today: '2030-01-01', requireConsent: false, destination: 'csv' }
  if (withholdingReason([consentReader(columns)(cells)], occasion)) return 'all'
  const kinds = refusalReader({ headers, mapping, consent: columns })(cells).map(({ kind }) => kind)
  return [...new Set(kinds)].join()
}

test.each([
  ['all', 'Contact Hold=Y', 'Communications paused=TRUE', 'Suppression Code=S1', 'Opt Out Reason=Too many'],
  ['all', 'Contact blocked by legal=x', 'Communication Restrictions=See file', 'Restricción de contacto=Sí'],
  ['all', 'Outreach permitted=No', 'Communication Status=Blocked', 'Privacy Request=Erasure', 'Status=Suppressed'],
  ['all', 'Tags=Board; Contact restricted', 'Notes=Do not approach', 'Notes=DO NOT CONATCT'],
  ['all', 'Notes=All contact on hold at her request', 'Consent=Changed her mind', 'ROI Status=Void'],
  ['all', 'Non-contactable=Yes', 'Consent suspended=Y', 'Notes=Contact not welcome'],
  ['', 'Non-contactable=No', 'Consent to restricted data sharing=Yes'],
  ['all', 'Notes=Asked to be taken off everything', 'Notes=Leave this family alone'],
  ['', 'Mail Stop=B12'],
  ['all', 'Exclude=Y', 'Suppress=Y', 'Omit?=x', 'Remove=TRUE', 'Inactive - requested=Y', 'Status=Inactive - requested'],
  ['all', 'Block contact=Y', 'Block contact=Per Ann', 'Global exclude=1', 'Exclude from all=Y', 'Stop everything=Y'],
  ['all', 'Status=Exclude', 'Notes=Has a dog. Do not contact', 'Notes=Upset, do not approach'],
  ['', 'Exclude=N', 'Restricted=Y', 'Status=Inactive', 'Block contact=Ann Lee', 'Notes=Dog on site, do not approach'],
  ['deceased', "Notes=dec'd", 'Notes=Dec’d 3/2021', 'Status=DCSD', 'Notes=Decesed', 'Notes=Obit in the Courier 2/7'],
  ['deceased', 'Notes=She passed in 2021', 'Notes=Passed 3/2021', 'Notes=Per obituary', 'Notes=No longer living'],
  ['', "Notes=Husband dec'd", 'Notes=Obit in the Courier for her son', 'Notes=Obituary writer', 'Notes=Dec. 2021 gift'],
  ['', 'Notes=Passed', 'Notes=Passed on the gala', 'Notes=Dead phone', 'Notes=No longer living at home'],
  ['phone,post,sms', 'Solicit Codes=Email only', 'Preferred contact method=E-mail only', 'Notes=Contact only by email'],
  ['phone,post,sms', 'Mail Preference=Email only', 'Mailing status=Email only'],
  ['post', 'OK to mail=Email only'],
  ['phone,post,sms', 'How should we reach you?=Email only', 'Contact via=Email only', 'Email preference=Email only'],
  ['email,phone,post', 'Phone preference=Text only'],
  ['email,post', 'Tags=Board; Phone or text only', 'Notes=Prefers phone, text only'],
  ['email,phone,sms', 'Contact preference=Mail only', 'Notas=Solo por correo postal'],
  ['', 'Email preference=Text only', 'Notes=Only called once', 'Notes=Has email only at work', 'Tags=Newsletter only'],
  ['email', 'Email blocked=1', 'Emailable=FALSE', 'Email status=Temporary hold', 'UNSUB_REASON=Spam'],
  ['email', 'Newsletter=No thanks', 'Email opt-in=Changed mind', 'Contact Restrictions=Email'],
  ['post', 'Mail Hold=Y', 'Omit from mailing=Y', 'Mail Code=Hold'],
  ['', 'Contact Restrictions=No restrictions', 'Suppression Reason=N/A', 'Contact Status=Lapsed', 'Contact No=12'],
  ['', 'Dietary Restrictions=Yes', 'Viral load status=Suppressed', 'Status=On hold', 'Payment Status=Blocked'],
  ['', 'No Contact Order=Yes', 'No contact info=Yes', 'Drop off contact=Ann', 'Appeal Status=Denied'],
  ['', 'Notes=Contact stopped in 2019', 'Notes=Do not approach the dog', 'Notes=Do not contract out'],
  ['', 'Consent=Yes, by phone', 'Consent=Guardian signed', 'Consent=Maybe', 'Email opt-in=Weekly'],
])('refuses "%s": %s and its like', (kind, ...pairs) => {
  expect(pairs.filter((pair) => refused(pair) !== kind)).toEqual([])
})

test('a reason that has outlived its no refuses nothing', () => {
  expect(refused('Opt Out=No', 'Opt Out Reason=Too many', 'NOMAIL=N', 'NOMAIL_REASON=DR')).toBe('')
})

test.each([
  ['all', 'Blocklist 2024', 'Copy of DNC', 'suppressed contacts', 'withdrawn consent'],
  ['email', 'email blocklist'],
  ['', 'contacts cleaned', 'contact list (opt outs removed)', 'mailing list excluding unsubscribes', 'block party'],
])('a list refuses "%s" by the name %s and its like', (kind, ...names) => {
  expect(names.filter((name) => refusalsOfList(name).join() !== kind)).toEqual([])
})

import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { inEnglish } from '../../../test/support/notices.ts'
import { roleOf } from '../../person/consent/headers.ts'
import { readAnswer } from '../../person/consent/words.ts'
import { restrictionReader } from './channels.ts'
import { findConsentColumns } from './consent-columns.ts'
import { withholdingReason } from './decide-consent.ts'
import { permit, policyOf } from './packs.ts'
import { consentReader } from './read-consent.ts'

const OCCASION = { today: '2026-06-15', requireConsent: true, destination: 'csv' }
const cases = (groups) =>
  Object.entries(groups).flatMap(([meaning, texts]) => texts.split('|').map((text) => [text, meaning]))

function read(headerLine, ...lines) {
  const rows = lines.map((line) => line.split('|'))
  const { columns, warnings } = findConsentColumns({
    label: 'a.csv',
    headers: headerLine.split('|'),
    rows,
    rowNumbers: rows.map((_, at) => at + 2),
  })
  return { consents: rows.map(consentReader(columns)), warnings: inEnglish(warnings) }
}

/** The reason for a person who has these records. */
const decide = (records, occasion = {}) =>
  withholdingReason(
    read('Consent|Consent Date|Consent Expires|Consent Scope', ...records.map((record) => `${record}|||`)).consents,
    { ...OCCASION, ...occasion },
  )

test.each(
  cases({
    yes: 'Y|yes|1|TRUE|x|✓|Sí|Granted|opted in|Opt-In|signed|I agree|active|Yes - verbal',
    no: 'N|No|0|false|opt out|Opted-Out|revoked|withdrawn|Declined|do not contact|no thanks|yes, but not to the county|✗|revocado|N - verbal|withheld|objected|Inactive|Out',
    pending: '|n/a|unknown|pending|not asked',
    unclear: 'maybe|yes?|ask her sister|2|yes for now',
    expired: 'Expired',
  }),
)('the answer %j is %s', (text, answer) => {
  expect(readAnswer(text)).toBe(answer)
})

test.each(
  cases({
    status:
      'Consent|consent_status|Consent to share data|Client Consent (Y/N)|ROI Signed|OK to contact?|Opt-in|Consentimiento|GDPR consent|Consent Given|Consent to be contacted|Contact OK|Release signed|Consent (required)|I agree to share my data|Einwilligung',
    optOut:
      'Do Not Contact|do_not_contact|DoNotContact|npsp__Do_Not_Contact__c|Opt Out|opted_out|DNC|Consent Withdrawn|Date consent revoked|No contactar|Not OK to contact|Unsafe to contact|Consent not given|Consent withheld|Do not disclose|Do not share medical info',
    date: 'Consent Date|date_of_consent|consented_at|Fecha de consentimiento|Consent valid from',
    expires: 'Consent Expires|consent_expiry_date|ROI Expiration|Expires|Consent valid to',
    scope: 'Consent Scope|scope',
    narrow:
      'Photo consent|Email Opt Out|Do Not Call|HasOptedOutOfEmail|Newsletter opt-in|Consent to treatment|Do Not Solicit|Requests no email|Consent to share photos',
    veto: 'Partner agency consent|Parental consent|Consent to treatment and data sharing|Authorization|Data sharing',
    undefined:
      'Contact|Status|Date|Consent notes|Consent obtained by|Option|Consent required|Authorization code|Withdrawn',
  }),
)('the header %j is %s', (header, role) => {
  expect(String(roleOf(header))).toBe(role)
})

describe('where consent is needed', () => {
  test.each([
    [['yes'], undefined],
    [['yes|2026-06-15|2026-06-15'], undefined],
    [['yes|2026-01-02|never|all'], undefined],
    [['yes|||newsletter; export'], undefined],
    [['2026-01-02'], undefined],
    [['no'], 'revoked'],
    [[''], 'absent'],
    [['maybe'], 'absent'],
    [['yes|last spring'], 'absent'],
    [['yes|2026-06-16'], 'future-dated'],
    [['yes||2026-06-14'], 'expired'],
    [['yes||6/14/26'], 'expired'],
    [['yes||07/06/2026'], 'expired'],
    [['yes||07/06/2026', 'yes||12/31/2026'], undefined],
    [['yes|||newsletter'], 'out of scope'],
    [['yes', 'no'], 'revoked'],
    [['yes', ''], 'absent'],
    [['no|2025-01-01', 'yes|2025-01-02'], undefined],
    [['no|2025-01-02', 'yes|2025-01-02'], 'revoked'],
    [['no|2025-01-03', 'yes|2025-01-02'], 'revoked'],
    [['no', 'yes|2025-01-02'], 'revoked'],
    [['no|2025-01-01', 'yes'], 'revoked'],
    [['no|2025-01-01', 'yes|2027-01-01'], 'revoked'],
    [['no|2025-01-01', 'yes|2025-02-01|2025-03-01'], 'revoked'],
    [['no|01/03/2025', 'yes|02/02/2025'], 'revoked'],
    [['yes|2024-01-01|2025-01-01', 'yes|2026-01-01'], undefined],
  ])('%j gives %s', (records, reason) => {
    expect(decide(records)).toBe(reason)
  })

  test('a file with no consent column gives none, and takes none away', () => {
    const [silent] = read('Name|Status', 'Ana|yes').consents
    expect(withholdingReason([silent], OCCASION)).toBe('absent')
    expect(withholdingReason([silent, { status: 'granted' }], OCCASION)).toBeUndefined()
  })

  test("a scope covers a destination, or the recipe's purpose", () => {
    expect(decide(['yes|||civicrm'], { destination: 'civicrm' })).toBeUndefined()
    expect(decide(['yes|||civicrm'], { destination: 'share' })).toBe('out of scope')
    expect(decide(['yes|||Case Management'], { purpose: 'case management' })).toBeUndefined()
  })
})

test('an undated no holds against any other records, under every pack', () => {
  const other = fc.constantFrom('yes', 'yes|2026-01-01', '', 'maybe', 'no|2020-01-01', 'yes|2030-01-01')
  fc.assert(
    fc.property(fc.array(other), fc.array(other), fc.boolean(), (before, after, requireConsent) => {
      expect(decide([...before, 'no', ...after], { requireConsent })).toBe('revoked')
    }),
    { numRuns: 40 },
  )
})

test('where consent is not needed, only a no withholds', () => {
  for (const record of ['', 'maybe', 'yes||2020-01-01'])
    expect(decide([record], { requireConsent: false })).toBeUndefined()
})

test('"do not contact" reads the other way round, and its blank grants nothing', () => {
  const { consents } = read('Do Not Contact', 'Y', '1', 'asked by phone', 'N', 'false', '')
  expect(consents.map((consent) => consent?.status)).toEqual([
    'refused',
    'refused',
    'refused',
    undefined,
    undefined,
    undefined,
  ])
})

test('a date of revocation refuses, unless the same row has a later grant', () => {
  const { consents } = read(
    'Consent|Consent Date|Consent Revoked',
    'yes|2025-01-01|2025-05-01',
    'yes|2025-06-01|2025-05-01',
    'yes|2025-01-01|',
  )
  expect(consents.map(({ status }) => status)).toEqual(['refused', 'granted', 'granted'])
})

test('a bare "Revoked on" counts beside a consent column, and only there', () => {
  expect(read('Consent|Revoked on', 'yes|2025-05-01', 'yes|').consents.map(({ status }) => status)).toEqual([
    'refused',
    'granted',
  ])
  expect(read('Course|Withdrawn', 'Welding|2025-05-01').consents).toEqual([undefined])
})

test('"Do Not Contact" among the codes of a CRM is a no', () => {
  const { consents, warnings } = read(
    'Solicit Codes',
    'Board; Do Not Contact',
    'Do not contact by phone',
    'No email',
    '',
  )
  expect(consents).toEqual([{ status: 'refused', refusedIn: [0] }, undefined, undefined, undefined])
  expect(warnings).toEqual([expect.stringContaining('withholds the person')])
})

test('values that are not understood are reported by row, and not quoted', () => {
  const [warning] = read('Consent', 'yes', 'ask Luz', 'maybe').warnings
  expect(warning).toContain('rows 3 and 4')
  expect(warning).not.toContain('Luz')
})

test('a no to one channel is carried, and withholds nobody', () => {
  const headers = 'E-mail opt-in|Do Not Call|Do not mail'
  expect(read(headers, 'no|yes|no').consents).toEqual([undefined])
  const found = restrictionReader({ headers: headers.split('|'), mapping: { columns: [] } })(['no', 'yes', 'no'])
  expect(found.map(({ kind }) => kind)).toEqual(['email', 'phone'])
})

test.each([
  ['default', false, false, true, []],
  ['hipaa', true, false, true, ['egress', 'withheld-list']],
  [
    'dv',
    true,
    true,
    false,
    [
      'egress',
      'listen-beyond-loopback',
      'assume-distinct-addresses',
      'row-level-release',
      'households',
      'withheld-list',
    ],
  ],
])('the %s pack, whatever else is asked', (pack, requireConsent, secondReviewer, mergeOnNameAndAddress, forbidden) => {
  const policy = policyOf({ pack }, { pack: 'default', requireConsent: false, secondReviewer: false })
  expect(policy).toMatchObject({ pack, requireConsent, secondReviewer, mergeOnNameAndAddress, forbidden })
  for (const action of forbidden) expect(() => permit(policy, action)).toThrow(`The ${pack} policy pack forbids`)
})

test.each([
  ['Status', 'Do Not Contact per daughter', true],
  ['Status', 'Asked us not to contact her again', true],
  ['Status', 'Ne pas contacter', true],
  ['Status', 'Do not contact at work', false],
  ['Status', 'No contact order', false],
  ['Notes', 'Called 3/2. Client requested do not contact.', true],
  ['Notes', 'Left a message, no contact', false],
  ['Notes', 'Do not contact her employer', false],
  ['Notes', 'DO NOT CONTACT 5/6/25', true],
  ['Status', 'Opted out of all contact', true],
  ['Status', 'Opted out of all newsletters', false],
  ['Notes', 'He does not wish to be contacted again', true],
  ['Notes', 'Could not be contacted', false],
  ['Notes', 'Take her off all our lists, she says', true],
  ['Notes', 'Moved away. Do not contact per son', true],
  ['Notes', 'do not contact until she calls us', true],
  ['Notes', "Do not contact client's landlord", false],
  ['Employer', 'DNC', false],
])('under %s, "%s" is a no: %s', (header, text, isNo) => {
  expect(read(header, text).consents[0]?.status === 'refused').toBe(isNo)
})

test("a consent's end with no consent beside it is reported, and a card's is not", () => {
  expect(read('Name|Consent Expires', 'Ana|2027-01-15').warnings).toEqual([expect.stringContaining('Consent Expires')])
  expect(read('Name|Expires', 'Ana|2027-01-15').warnings).toEqual([])
})

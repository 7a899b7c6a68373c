import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { findConsentColumns } from './consent-columns.ts'
import { withholdingReason } from './decide-consent.ts'
import { consentReader } from './read-consent.ts'
import { refusalReader } from './row-refusals.ts'

const today = '2027-01-01'

/** The reason for withholding, or else the opt-outs. */
function outcome(header, cell, requireConsent = false) {
  const table = { label: 'crm.csv', headers: [header], rows: [[cell]], rowNumbers: [2] }
  const { columns } = findConsentColumns(table)
  const consent = consentReader(columns, undefined, today)([cell])
  const source = { headers: [header], mapping: { columns: [] }, consent: columns }
  const optOuts = refusalReader(source)([cell]).flatMap(({ kind }) => (kind === 'all' ? [] : kind))
  const reason = withholdingReason([consent], { today, requireConsent, destination: 'csv' })
  return reason ?? [...new Set(optOuts)].sort().join(' ')
}

const listed = (text) => text.split(/\||\n */)

/** Model-labelled. A case with no `Header=` is a note. */
const CASES = {
  revoked: `No contact at all.|Do not call. No contact at all.|Do not call, email, or mail. No contact at all.
    Do not call, no contact at all|Do not contact until 3/15/2027|Do not contact until Jan. 15, 2028
    Do not contact until 3/15/2020. Later asked us never to contact her|Do not contact until further notice
    Globally Unsubscribed=Yes|Status=Globally Unsubscribed|Global Unsubscribe=TRUE|Consent=Yes, withdrew in May
    Do not contact, we wrote in error|Do not contact, not sure why|Sharing: no
    No contact at all (do not contact until 3/3/2020)|Do not contact she lived here until 3/4/2020
    STOP!!|Please remove|DNC|Husband is DNC. So is she
    Left voicemail 3/2. She rang back and wants no further contact|Moved to Ohio. Please remove from all lists
    Email bounced. Do not contact by any means|No calls. No letters. No contact of any kind
    Angry about the raffle; take him off our list|Client asked us to close her file and stop contacting her
    No solicitations. In fact no communication at all|Prefers email. Update 6/2026: do not contact
    Attorney wrote, cease all contact|Does not want mail or any other contact|Wants her data erased under GDPR
    Do not text. Do not contact.|Said on the phone she never wants to hear from us again|Withdrew her consent at exit
    DO NOT CONTACT - safety concern|Asked to be removed from everything|Not to be contacted before 1 June 2027
    Status=Do not contact (family request)|Status=Opted out of all|Contact Status=Blocked|Tags=Volunteer; DNC
    Requested no contact=Yes|Client opted out of all contact=Y|Consent=Yes - later revoked|Consent=No, verbal
    No emails or any other form of communication please|Don't call, don't write, don't contact her at all
    Spoke 9/9. Furious. Wants off every list we have|Do not mail; do not contact; do not share
    Gave $50 in May. Since then has asked for no further contact|No phone calls. Actually no contact whatsoever
    Per son (POA): do not contact|Requested to be forgotten 8/2026|Please stop all communication with me
    Client exited. Does not want follow-up|Do not contact through 12/31/2027|Hold all contact until 2027-09-01
    Unsubscribed from the newsletter. Then asked to be deleted from the database|She said: take me off your lists
    Do not solicit. Do not contact. Do not invite|NO CONTACT OF ANY KIND|Wants zero contact from us
    Returned our letter with "do not contact me again"|Revoked release on 7/7/26 by phone|Never contact again!!!
    Does not want calls, texts or any contact|No quiere llamadas. No contactar|Do not reach out, she will come to us
    SMS Status=Do not contact|Email Status=Globally unsubscribed|Donor Status=Asked for no contact
    Unsubscribed Globally=Y|All contact stopped at request=Y|Flags=Major donor, Do Not Contact|Consent=Refused to sign
    Consent=Yes in 2024, no now|Comments=Not interested, do not contact me`,
  absent: `Sick of us, remove|Do not contact. Update: ok to contact|DNC lifted 4/2. Do not contact|Do not contact until spring
    Do not contact for six months|Do not contact for now|Do not contact until she calls, 3/4/2026|Do not contact?
    Do not contact until 3/15/2026 or until she calls|Never said she does not want to be contacted
    Not sure if she wants no further contact|Called twice. No contact|Wrote "no more"
    Was DNC in error. Now asks us not to contact her|Opted out, opted back in|Fed up with us / gave in May|Enough. Go away
    Do not contact until after surgery|Asked not to be contacted this year|Maybe do not contact, ask Jo
    Do not contact (lifted 5/2026)|Upset about the gala - delete|No contact until the case is closed
    Consent=Yes, leave her alone|Consent=Yes, only for housing|Consent=Yes until spring
    Do not contact for 90 days|No contact until she is out of hospital|Don't reach out until next year
    Asked for no contact, then said she is happy to be contacted|Possibly wants to be removed from all lists
    DNC? Check with Maria|Told us to stop|Very angry. Remove asap|Said never again|Has had enough of us
    Do not contact. 10/2026: resubscribed|Wants out|Hung up on me, take off|Did she opt out of all contact? DNC?
    Do not contact until 2027|Status=Do not contact until summer|Consent=Yes but ask first
    It is not true that she wants no contact|Too many letters, make it stop|Do not contact - no longer applies`,
  '': `DNC flag removed 5/2026, ok to contact|No Contact Restrictions|No reason not to contact|DNC removed 5/2026
    Do not contact until after the holidays, 12/28/2026|Do not contact until March 3, 2026|Do not contact until 5pm
    Days since no contact=12|Informed of right to withdraw consent=Yes|Client informed of their right to opt out=Y
    Status=No Contact Restrictions|Consent=Yes, no restrictions|Duplicate, delete|Old address - remove
    No contact at all since May|No contact for two years|Has had no contact at all with her father|Husband is DNC
    Offered a flu shot, declined|Bus stop is two blocks away. Needs a pass|Tired of commuting, wants remote shifts
    Away until 3/15/2027|Lease runs through June. Call then|No answer. Left message. Will try Friday
    Stopped by with cookies! Wants to volunteer|Enough diapers for now|Do not contact landlord until Friday
    Opted out in error. Ok to contact|Not home. No voicemail. Try her sister|Pledge paid in full. No reminder needed
    Removed from waitlist. Housed 4/2|Wants to stop smoking. Referred to clinic|No pets. No stairs. Prefers mornings
    Never missed a shift. Great with kids|Could not contact until 3/4/2026|No contact order against ex until 5/1/2028
    Asked us to remove her maiden name|No more room in the van, rebooked|Sick this week, will call back
    Do not ring the bell; baby sleeping|No restrictions on contact|Contact any time. No preference
    Status=Attempted - No Contact|Status=Active until 6/30/2027|Status=Removed from board|Stage=No contact yet
    Months since last contact=4|Right to withdraw explained=Yes|Contact attempts with no answer=2|SMS Status=Active
    Consent=Yes - paper form|Days without contact=30|No-show count=1|Opt-out link included=Yes
    Great call. No concerns. Follow up in May|Cannot volunteer until April|On leave until 2/1/2027, contact after
    Don't contact until 10/1/2026|Do not contact before 6/1/2026|Opt-out removed 3/2026|DNC cleared, happy to hear from us
    No issues with contact|No objection to sharing her details|Never asked to be removed|Has no problem being contacted
    Wrong number, delete|Test record - remove|Stop 4 on the Tuesday route|Food box was not enough, add one
    No car. No bus pass. Needs a ride|Did not attend. No reason given|Wants to stop by on Friday. Bring forms
    Removed stitches 4/2. Healing well|Tired, asked to end the session early|Paused her monthly gift until March
    Do not park in the driveway. Use the street|No allergies. No medications|Is she still at Acme? Check LinkedIn
    Not sure about the gala. Ask again in May|Declined a receipt. Thanked by phone|Please remove shoes at the door
    No longer homeless! Moved in 6/1|Contact daughter first. No English|Lost contact for a year. Back in touch now
    Refused the top bunk. Moved to room 4|Her ex must not contact her. Order on file|No contact needed this month
    Do not leave messages with roommate|Will not be home until 6pm|Asked when the emails go out|No change. No action
    Status=Do Not Rehire|Status=Stopped giving|Status=No Restrictions|Email Status=Valid|Call Status=No answer
    Weeks since no contact=3|Advised of right to revoke consent=Y|Told about right to object=Yes|Last stop=Elm St
    Consent=Yes (verbal, 3/4/2026)|Consent=Signed at intake|Restrictions=No contact restrictions|Removal van needed=Yes`,
  sms: 'SMS Status=STOP|Text Status=Opted out|SMS Reply=STOP',
  phone: 'Do not call until 3/15/2027|Do not call. Email is fine',
  email: 'Email Status=Unsubscribed|Unsubscribed=Yes',
}

test.each(Object.entries(CASES))('these give "%s"', (expected, cases) => {
  const read = (text) => (text.includes('=') ? outcome(...text.split('=')) : outcome('Notes', text))
  const wrong = listed(cases).filter((text) => read(text) !== expected)
  expect(wrong.map((text) => `${text} -> ${read(text)}`)).toEqual([])
})

test('no note that is joined to one that withholds lets the person through', () => {
  const random = seededRandom(15)
  const notesIn = (cases) => cases.flatMap(listed).filter((text) => !text.includes('='))
  const [withholding, any] = [notesIn([CASES.revoked, CASES.absent]), notesIn(Object.values(CASES))]
  const joined = Array.from({ length: 1500 }, () => {
    const [before, after] = [0, 1].map(() => random.pick([[], [random.pick(any)]]))
    return [...before, random.pick(withholding), ...after].join(random.pick(['. ', '; ', '\n', ' | ']))
  })
  const read = consentReader({ status: [], veto: [], optOut: [], notes: [0] }, undefined, today)
  expect(joined.filter((note) => read([note])?.status !== 'refused')).toEqual([])
})

test.each([
  [
    '',
    `Verbal yes|Verbal OK|e-signed|Yes, I consent to being contacted|Yes, I would like to hear from you
    Yes, no restrictions|Yes - paper form|Verbal consent given|Y - scanned|Signed 10/14/2026 JM|Yes until 11/30/2027
    Yes (exp 6/30/27)|Yes, by phone|Consent obtained at intake|Yes - signed form, no expiry`,
  ],
  ['expired', 'Yes until 11/30/2026|Yes, expired 6/30/26|Signed 2025, exp. 3/2026'],
  [
    'absent',
    `Yes, only for housing|Yes - pending signature|Yes?|Y/N|Signed out|Yes from 11/30/2027
    Yes - changed mind|Yes until 13/45/2027|Yes for photos`,
  ],
  [
    'revoked',
    'Yes, but I do not consent to being contacted|Yes, I do not agree to be contacted|Yes (withdrew Nov)|Yes - on hold|Yes, no sharing|Yes, no restrictions except not the county',
  ],
])('where consent is needed, these answers give "%s"', (expected, answers) => {
  expect(listed(answers).filter((answer) => outcome('Consent', answer, true) !== expected)).toEqual([])
})

const PIET = '2,Piet,Jansen,piet@example.com,'
const crm = (note) =>
  `ID,First Name,Last Name,Email,Notes\n${note === undefined ? '' : `1,Nell,Okafor,nell@example.com,"${note}"\n`}${PIET}\n3,Suki,Tanabe,,\n`
const GIFTS = 'Name,Email,Amount\nNell Okafor,nell@example.com,20.00\n'

test('an unclear note withholds, and the warning and withheld.csv name its cell', async () => {
  const space = scratchWorkspace()
  const result = await space.run({ 'crm.csv': crm('Sick of us, remove') })
  expect(JSON.stringify(result)).toContain('unclear whether the text in row 2')
  expect(space.read('withheld.csv')).toMatchObject([{ reason: 'absent', file: 'crm.csv', row: '2', column: 'Notes' }])
})

test.each([
  [['Sick of us, remove', 'Spoke to her, all is well'], []],
  [['Sick of us, remove', ''], []],
  [['Sick of us, remove', 'Do not contact'], ['revoked']],
  [['Sick of us, remove', undefined], ['absent']],
  [['Do not contact', 'Sick of us', 'Gave in May'], ['revoked']],
  [['Do not contact', 'Do not contact. Now ok to contact'], ['absent']],
])('after the notes %j, the reasons are %j', async (notes, reasons) => {
  const space = scratchWorkspace()
  for (const note of notes) await space.run({ 'crm.csv': crm(note), 'gifts.csv': GIFTS })
  expect(space.read('withheld.csv').map(({ reason }) => reason)).toEqual(reasons)
})

test.each([
  ['Callum', 'Cal', 1],
  ['Pauline', 'Paul', 2],
])('%s, edited to %s with a new email and no phone, makes %i of one person', async (before, after, people) => {
  const space = scratchWorkspace()
  const head = 'First Name,Last Name,Email,Phone,Address\nPiet,Jansen,pj@example.com,,\nSuki,Tanabe,st@example.com,,\n'
  await space.run({
    'crm.csv': `${head}${before},Reyes,cr@example.com,212-555-0142,4 Elm St\n`,
    'shifts.csv': `Name,Email,Phone\n${before} Reyes,cr@example.com,212-555-0142\n`,
  })
  await space.run({ 'crm.csv': `${head}${after},Reyes,work@example.org,,4 Elm St\n` })
  expect(space.read('resolved.csv')).toHaveLength(people + 2)
})

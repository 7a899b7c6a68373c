import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { findConsentColumns } from './consent-columns.ts'
import { consentReader } from './read-consent.ts'
import { refusalReader } from './row-refusals.ts'

function refused(header, cell) {
  const table = { label: 'crm.csv', headers: [header], rows: [[cell]], rowNumbers: [2] }
  const source = { headers: [header], mapping: { columns: [] }, consent: findConsentColumns(table).columns }
  const kinds = refusalReader(source)([cell]).map(({ kind }) => kind)
  const isWithheld = kinds.includes('all') || consentReader(source.consent)([cell])?.mayBeNo
  return isWithheld ? 'all' : [...new Set(kinds)].join()
}

/** Model-labelled: what is refused, a header, and its cells. With no header, each case is `Header=cell`. */
const CASES = [
  [
    'all',
    'Case Notes',
    `D/N/C|D.N.C.|d n c|D-N-C per client|d. n. c.|DNC!!|pls dont contact|DO NOT CONTCT|do not conatct|dont cantact her again
  NO CONTACTAR|no quiere q la contacten|cl req no further contact|DONOT CONTACT|wants off ALL lists|revoked ROI 3/4|do  not  contact`,
  ],
  ['post', 'Comments', `DNM|D.N.M.|d/n/m per donor|no mailings|Moved. DNM|no enviar cartas`],
  ['solicit', 'Comments', `DNS|No solicitations|no solic|NO SOLIC.|Board member, no appeals|do not solict`],
  ['email', 'Comments', `unsub|UNSUB 3/4/26|unsubbed|DNE`],
  ['phone', 'Comments', `no calls|NO LLAMAR|dont call pls`],
  ['deceased', 'Comments', `dec'd|DEC’D 3/2026|decd|deceased per dtr|DECESED|fallecio en mayo`],
  [
    '',
    'Comments',
    `Fixed our DNS records|Referred by D. N. C. Hale|LVM 3/4|no ans, will try tmrw|NO SHOW|n/c|cb after 5|pd by ck
  no contesta|llamar x la tarde|new addr per NCOA|ok to ctc|no kids|needs bus pass asap|dec appt moved|sub for Tues shift
  husband dec'd|no calls returned yet|TY ltr sent|wrong #|no tiene correo|contract signed|d/c from program|f/u in 2 wks
  no mail received yet|cant conect to zoom|vol. conduct form ok|prefers txt|cita el lunes|no appeals pending`,
  ],
  ['all', '', `D/N/C=Y|D.N.C.=x|Status=D/N/C|Do Not Contct=Y|Estado=NO CONTACTAR`],
  ['post', '', `DNM=Y|Codes=DNM|D.N.M.=x`],
  ['solicit', '', `DNS=Y|Solicit Code=No solic|Tags=VIP; DNS`],
  [
    '',
    '',
    `D/N/C=N|Status=ACTV|Status=no show|Estado=activo|DNS Provider=Acme|Tags=Dec|Ctc Pref=any|Last Ctc=3/4/26|Status=wait list|Sub=Y`,
  ],
  ['', 'Employer', 'Strike Communications|End User Outreach|Never Summer Communications|Stop Hunger Outreach'],
  [
    'all',
    'Notes',
    `Donor phoned very annoyed and wants us to remove him completely from the database going forward
    Per her email of 3/4 she no longer wishes to be on any of our lists at this address or any other
    Remove from all lists per John in development|REMOVE FROM DATABASE|Consent has since been formally withdrawn
    Her consent, given in May, was revoked in June|Contact is something she does not want|Sharing: no|Consent - no
    Client states she is no longer consenting|Revoked verbally|Client rescinded her authorization today in person
    Changed her mind, no longer wants to be in HMIS|Changed mind re consent|Wrote "take me off" on the reply card
    Said to leave her the hell alone|Please just leave this poor man alone|Unsubscribe from all
    He wants absolutely positively no kind of further communication sent his way
    Never ever under any circumstance try and contact|No contact of any sort per attorney letter
    no contact per client|Stop everything immediately|Asked us to take his name and address off the list for good
    She said no to being contacted|Said no when asked about sharing her data|Answered no to future contact
    Declines all future outreach from development office|Doesn't consent to HMIS data entry
    Client is not agreeable to information sharing|Refuses to have info shared
    ROI was revoked by the client on 3/3/26 during case meeting|Withdrawal of consent received by post
    Permission withdrawn over the phone|Removal from all lists requested by donor
    Requested deletion of account and all personal data|Wants account deleted|Opting out of everything
    Has chosen to opt out|Told phonathon caller he is never to be contacted by the college again
    No communication whatsoever with this constituent|We were told not to make any sort of contact
    Don't send her anything else ever|Contacting her is not allowed
    Asked to discontinue any and all future correspondence effective today
    Not interested in hearing from us ever again|No longer a supporter and doesn't want contact
    Client no longer gives permission for us to hold her file|Took herself off all our lists
    Cease and desist all communications|Suppress from all communications indefinitely
    Exclude from all future contact lists|Does NOT want ANY follow-up contact from staff or volunteers
    Complained to regulator; all contact to be stopped|Leave alone|Take off list|wants off list
    Pls delete from system thx|Not to be included in any communications
    Rang in furious about the raffle and demanded to be wiped from our records
    She has now withdrawn the permission she gave in 2021|Would like us to cease contacting her with immediate effect
    He is adamant that we are not to contact him|Made it clear further communication isn't wanted
    Client asked that her file be closed and that no one follow up|Unsubscribe me from everything you have
    No thank you to any more contact|I never agreed to this, delete my information|I don't want you to keep my data
    Please don't pass my details on|Kindly remove my name from your records immediately|Consent: withdrawn
    ROI - revoked 4/2|Client took back ROI|She's had a change of heart and doesn't want her info in the system
    Refused HMIS consent|Not willing to give consent|Will not sign ROI|Does not authorize release of information
    Requests we no longer reach out|No outreach per donor|Stop reaching out|Never reach out to this person
    Do not re-add to lists|Wants to be taken off of everything|Says stop or she will report us
    Contact no longer desired by the constituent|All communications to be suspended at donor request
    Remove her, she asked twice|Doesn't want to be on the list|No longer wants to be part of our database
    Told us to take a hike and never contact him|Ask was declined and he requested no future contact
    Objects to her data being kept|Permission denied for sharing|Consent no longer valid, client cancelled it
    Do not under any circumstances get in touch`,
  ],
  [
    'deceased',
    'Notes',
    `Mail returned marked deceased|Daughter phoned to let us know that Mrs Ames died last week
    We heard she has sadly died|Sadly passed last month|Notified of death by executor|Death confirmed via obituary
    Constituent is now deceased according to NCOA|Believed deceased|Found out at the gala that he died in the spring
    Funeral was 3/4/26|Estate attorney confirmed donor's death|Pt expired 3/4/2026|No longer with us, died peacefully
    Confirmed deceased|Update: DECEASED as of Jan|Unfortunately the client passed away over the weekend
    Neighbor says he is dead|Killed in a car accident in May|Learned from his widow that he died on 3 March
    Per nursing home, resident passed away 2/2|Obit in the Tribune 4/4|Died suddenly|Wife rang, he died on Sunday|Now deceased
    We were sorry to hear that she had passed away|Letter came back, recipient deceased
    Bank advised account holder is deceased|Client found dead in apartment|Closed due to death
    Wife called, he passed in November|She passed over the weekend|Client passed two years ago|He passed at home
    Executor wrote to tell us of her death|Has sadly passed|Alumnus died overseas last year|He is no longer living`,
  ],
  [
    '',
    'Notes',
    `No answer, left message, will contact again Friday|Not home, try to contact next week
    No changes to contact details|Contact info not verified|Has not been contacted yet
    Could not contact, number disconnected|Unable to make contact|Consent not yet collected
    Consent form not returned yet|No problem with us sharing her story|No objection to being contacted
    Never received our communication about the gala|Removed duplicate contact record
    Removed from the waitlist after housing placement|Stop by the office to sign consent
    Wants to stop monthly gift but stay on the list|Not on the list for the gala, please add
    Does not mind being contacted|No longer at Acme, new contact is in the file
    Not the primary contact for the account|No emergency contact given|Do not contact before 10am
    Do not contact about planned giving|Don't contact his wife|Withdrew from the GED class
    Withdrew application for housing|Declined the board invitation, keep in touch
    Changed her mind about the table size|Does not like to be left alone at night|Child cannot be left alone
    Take off shoes when visiting|No dietary restrictions, consent signed|Consent signed no restrictions
    No recent contact|Last contact 3/4 no concerns|No contact in 90 days|No response to outreach
    Outreach not successful|Has no contact with family|Not sure if consent is current
    Please don't hesitate to contact me|Has communication difficulties, does not speak|Driver license revoked
    Removed from committee list at end of term|Did not receive the packing list
    Gift in memory of her late husband who died in 2020|Her dog died last week|Mother passed away, send card
    Phone is dead|Car battery died|Interested in leaving a bequest upon death|Afraid of death, referred to chaplain
    She passed the fall exam|He passed on the gala this year|She passed on Monday's shift
    Passed the background check|Needs death certificate for her father|Works as a funeral director
    Attended funeral of a friend|Card expired 3/2026|Grieving the death of her son
    Nearly died in 2019, grateful patient|Not deceased, record corrected|System would not accept the zip code
    Data not migrated from old system|No information on employer|Did not share income|Not able to reach out this week
    Cancelled appointment, will contact to reschedule|Shares a house, no lease|No show, outreach to follow
    Permission slip not needed|Asked not to be listed in the annual report
    Please do not use the side door, contact reception|Don't need a receipt, thanks for getting in touch
    Not a donor yet, add to prospect list|Never been to the gala, wants more communication
    Stopped by and gave consent|Refused a flu shot, follow up next visit|Declined dessert
    Declined to give her income information|Client does not have permission to drive
    Court revoked his permission to travel|Landlord refused permission for a ramp|Does not want to lose contact
    Did not withdraw consent|Should not be left off the list|Do not see her in the system|Please contact to end lease|Explained her right to withdraw consent|Asked how to opt out
    Remove hold and resume contact|Not happy about the lack of communication|Do not delete from database
    Never remove from list|Stop in and get consent signed|Do not contact at work|Prefers no contact during Ramadan
    Wants no contact from her stepfather|Not allowed contact with the children|Remove from the gala list
    Take off the Tuesday driver list|Do not put on the waitlist|Not in the system yet|Was not on the list at the door
    Isn't interested in sharing a flat|Not comfortable sharing in group|No longer needs follow up
    Do not schedule without consent|Do not proceed until consent is signed|Never had any contact with us before
    Is not allowed to contact the victim|Husband recently died|Lost her son, who died in 2021|Sister is deceased
    Both parents deceased|Father deceased, mother living|Gave after her friend died
    Her partner of 40 years passed away in May|Gift from the estate of a deceased aunt|Tomato plants died
    Laptop died during the call|Reported deceased in error|Anniversary of husband's death is in May
    Was told of the death of her brother|Lease expired|Client passed the driving test|Client expired ID needs renewal
    Funeral is Friday for her mother|Supports families of children who died|Son Michael passed away
    Jennifer died in June, send condolences`,
  ],
  [
    'all',
    'Status',
    `Do Not Contact|Inactive - Do Not Contact|No Contact Requested|Requested Removal|Removed at own request
    Opted Out - All|Consent Withdrawn|Withdrew consent|Contact Refused|Refused further contact|Not to be contacted
    No Further Contact|Closed - client revoked ROI|Do_Not_Contact|GDPR Delete|Asked to be removed|Leave Alone
    No Correspondence|Lost - Asked not to be contacted|Never Contact|Contact Not Permitted|Sharing Declined
    Requested No Contact|Opt-Out (Global)|Revoked Consent|Do Not Engage|Remove From Database|Wishes No Contact
    Declined Contact|No Outreach|Consent Refused`,
  ],
  [
    'deceased',
    'Status',
    `Deceased|Inactive - Deceased|Closed (client died)|Exited - Death|Dec'd|Deceased - Estate Pending|Lapsed/Deceased`,
  ],
  [
    '',
    'Status',
    `Active|Lapsed|Not Contacted|Attempted - No Contact|Closed - Lost Contact|Closed - Unable to Contact
    No Valid Address|Waitlist Removed|Pending Consent|Consent Not Yet Requested|Withdrawn|Not Qualified|Contact Later
    Working - Contacted|No Show|Dead Lead|Needs Contact|Spouse Deceased|Not Yet Contacted|Contact Pending
    No Contact Yet|Removed Duplicate|Declined Ask|Not Interested in Volunteering|Outreach Complete
    Withdrawn Application`,
  ],
  [
    'all',
    '',
    `Do Not Contact Under Any Circumstances=Yes|Client has asked us not to get in touch=Yes
    Requested no further communication=TRUE|Removed from all lists=Y|Withdrew from communications=Y
    Has the client revoked their consent?=Yes|Consent Revocation Date=2026-03-04
    Date consent was withdrawn=2026-03-04|Please tick if you would prefer not to be contacted=x
    Check here to be removed from our database=Checked|Leave alone=Y|Take off list=x|No Contact Flag=1
    Contact Not Wanted=Y|Global Opt Out=true|CnBio_No_Contact=Yes|Sharing declined=Yes|Data sharing refused=1
    Changed mind about consent=Yes|Communication Preference=None - do not contact
    Communication Preferences=No communications|Contact Preference=Does not wish to be contacted
    Do you consent to us storing your data?=No, I do not|Can we stay in contact?=No thanks
    I give permission for my information to be shared=I do not give permission|Consent=Changed mind
    Consent Status=Taken back|Privacy Setting=Do not share|Unsubscribed from all communications=Yes
    Marked for deletion (GDPR)=Yes|Never to be contacted again=Y|Stop all correspondence=Y
    Donor doesn't want to hear from us=Y|Wishes to be forgotten=Y|Permission to contact withdrawn=Y
    Is Contactable=false|Inactive Reason=Requested no contact|Exit Reason=Withdrew consent
    Reason=Asked us to stop contacting|I do not want my information shared=Checked|Client declined to be contacted=Y
    Does the client object to data sharing?=Yes|Remove me from your database=Yes|No future contact=Y
    Asked to be taken off our lists=Y|Consent rescinded?=Y|Not to be approached=Y
    Do you want us to stop contacting you?=Yes|Contact consent=I'd rather you didn't|May we contact you?=Please don't
    Communication Status=Wants nothing further from us|Case Closure Reason=Client withdrew permission
    Opted out of everything=1`,
  ],
  [
    'email',
    '',
    `Email Status=Unsubscribed|Email permission status=Unsubscribed|UNSUB_TIME=2026-03-04 10:00:00
    Email Interest Level=Unsubscribed|No Bulk Emails (User Opt Out)=1|Removed from email list=Y|Stop emails=Y
    Email opt out date=2026-03-04|Wants no emails=Y|Newsletter=Unsubscribed`,
  ],
  ['phone', '', `Never call=Y|Asked us to stop phoning=Y|No phone calls please=Y|Phone calls declined=Y`],
  ['post', '', `Mail Suppression=Y|No postal mail please=x|Take off mailing=Y|Remove from postal mailings=Y`],
  ['sms', '', `Texting not allowed=Y|Replied STOP to texts=Y`],
  ['solicit', '', `Solicit Codes=Do Not Solicit|Not to be solicited=Y`],
  [
    'deceased',
    '',
    `Is Deceased=TRUE|Passed Away=Y|Date Passed=2026-03-04|Has the client died?=Yes|Destination=Deceased
    Died on=2026-03-04|Reason Inactive=Passed away`,
  ],
  [
    '',
    '',
    `No. of Contacts=3|Not Yet Contacted=Y|Contact Attempts=0|No Contact Order=Yes|Removed from waitlist=Y
    Withdrawn from program=Y|Withdrawal Date=2026-03-04|Emergency contact not available=Y|Contact info not verified=Y
    Consent not required=Y|Never contacted=Y|Unable to contact=Y|List Name=Spring|No Valid Address=Yes
    Stop Date=2026-03-04|Bus Stop=Main St|Contact Type=Individual|Sharing a room=No|Communication needs=None
    Last Contact Result=No answer|Contact made=No|Non-contact sport=Y|Anonymous=Yes|Do Not Contact=No
    Removed from all lists=N|Has the client revoked their consent?=No|Leave of absence=Y|Lives alone=Y|Contact ID=0
    Preferred contact time=Not mornings|OPTIN_TIME=2026-03-04 10:00:00|Mailing list source=Gala
    Don't know contact details=Y|Cause of death (spouse)=Cancer|No longer at this address=Y|Communication barrier=No
    Never opened an email=Y|Reason not contacted=Busy|Has not withdrawn consent=Y|Refused services=Y
    Do not know contact=Y|Follow up not needed=Y|Removed by=Ann|Permission to leave alone=Yes|Not in HMIS=Y
    Stop smoking list=Y|Drop off contact=Ann Lee`,
  ],
]

test.each(CASES)('these refuse %j under %j', (kind, header, cases) => {
  const read = (text) => (header ? refused(header, text) : refused(...text.split('=')))
  expect(cases.split(/\||\n */).filter((text) => read(text) !== kind)).toEqual([])
})

test('whatever a note refuses lasts when its column goes', async () => {
  const notes = CASES.filter(([kind, header]) => kind && /notes|comments/i.test(header)).flatMap(([kind, , cases]) =>
    cases.split(/\||\n */).map((text) => ({ kind, text })),
  )
  const letters = (at) => [...String(at)].map((digit) => 'bcdfgklmnp'[digit]).join('a')
  const person = (at) => `${at},Jo${letters(at)},Ha${letters(at)},p${at}@example.com`
  const file = (header, rest) =>
    `ID,First Name,Last Name,Email${header}\n${notes.map((note, at) => person(at) + rest(note)).join('\n')}\n`
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': file(',Notes', ({ text }) => `,"${text.replaceAll('"', '""')}"`) })
  await space.run({ 'crm.csv': file('', () => '') })
  const exported = new Map(space.read('resolved.csv').map((row) => [row.Email, row.opt_outs.split('; ')]))
  const isLost = ({ kind }, at) => {
    const optOuts = exported.get(`p${at}@example.com`)
    return kind === 'all' ? optOuts : !kind.split(',').every((one) => optOuts?.includes(one))
  }
  expect(notes.filter(isLost)).toEqual([])
})

test.each([
  ['Yes, thru 12/2027', '2027-12-31'],
  ['Yes through 2027', '2027-12-31'],
  ['Yes until Dec 2027', '2027-12-01'],
  ['Received 5/14/26', undefined],
])('%s is a yes that ends on %s', (cell, end) => {
  const consent = consentReader({ status: [0], veto: [], optOut: [] }, undefined, '2027-01-01')([cell])
  expect([consent.status, consent.expires?.earliest]).toEqual(['granted', end])
})

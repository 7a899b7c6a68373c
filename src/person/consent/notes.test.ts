import { expect, test } from 'vitest'
import { roleOf } from './headers.ts'
import { refusalsInText } from './notes.ts'
import { refusalsNamedByList } from './words.ts'

const NOTES = {
  all: `Has asked not to receive anything from us|Wants to be removed|Not safe to contact|She asked that nobody contact her|do_not_contact
    Do not use her data|Opt out of all|On the do not contact list|Do not add to any lists|Asked 3/2 that we never contact her again|Please remove me from all your lists|don't contact|DNC|No contact|Opted out
    Does not want to hear from us|Wants no further communication|She would rather not be contacted|Told us to stop contacting him
    Requested removal from our database|Take me off your list|No longer wishes to receive any correspondence|Cease all contact
    Client withdrew consent on 4/5|Consent revoked by phone call 3/3 per client|Revoked ROI|Refused to sign the release|I do not consent to my data being shared
    Does not want her information shared|Do not share with anyone|Do not share due to safety|d/n contact per ED|dnt contact|Pls rmv from our list|Do not share photo or details|Do not share with others or contact her|Please delete my data|Asked to be left alone
    Not to be contacted under any circumstances|Do not reach out|No contact please|no more contact!!|Do not call or contact
    Very upset, do not contact her she will complain|Unsubscribed from everything|Wants nothing to do with us|Do not send anything
    No quiere ser contactada|Pidió que no la contactemos|Ne souhaite plus être contacté|Möchte nicht mehr kontaktiert werden|请勿联系
    Do not contact for any reason|do not contact at her request|Declined further contact|Did not give permission to share her details
    Should not be contacted|Opted out of all communications|Do not release any information|Doesn’t want us contacting her|Gave 2019; DNC|Asked that we not contact him
    Doesn't want any more contact from agency|Wants no contact from the office|Do not contact for safety reasons|Do not contact on advice of counsel
    Told canvasser never to come back or call|Asked us not to visit or write|Changed his mind about sharing information
    Daughter asked that we stop all contact with him|No further contact with them please
    Son wants us to have no contact with him|Tore up release|Client cancelled her release|Release was torn up|Ripped up the consent form`,
  '': `Prefer not to disclose|I do not wish to disclose|Declined to share|Choose not to share this information|Never contacted
    Wants no contact with him|Told us she wants no contact with him
    Abuser is not to contact her|Denies any contact|Doesn't like sharing in group|Did not want anything|do not contact her ex-husband|Do not contact employer|No contact with father|No contact order in place|No contact since May
    Could not be contacted|Has not been contacted yet|Never been contacted|Did not call back|No email on file|No phone|No answer, will call again
    Do not hesitate to contact me|Don't forget to call|Do not call before 9|Do not contact at work|Has not opted out|Do not remove from list
    Removed from waiting list|Reached out to contact|Sent out letters|Does not share a room|Declined photo consent|No consent on file
    Opted out of the meal plan|Did not want to share her story|Does not want her mother contacted|Husband died in May|Deceased spouse was a donor
    No contact info|Card declined, called donor|May withdraw consent at any time|Removed old email|No further contact needed|Photo consent withdrawn
    Mother is ill. She passed away in June|Please call, no email|Not interested in volunteering, contact in spring|Will stop by to share photos
    Cancelled call|Asked about the gala but no contact was made|Client refuses contact with her abuser|No share certificate
    Do not share photo|Do not share pictures or video online|Does not want to be taken off our list|Doesn't want her name taken off the list
    Does not wish to be removed from our list|No contact w/ father|No comparte con su hermana|d/n answer
    Wants no-contact pickup|Ph.D. 1998|Ph. D. 1998|Wife d. 2019|Spoke to Ann D. 3/4/2025|DOD 2019 contractor|Bag had a rip
    Widow of Frank (d. 2019)|Gave in memory of a classmate (died 2020)|Lived with Harold. Died 2018|Widower. Passed away 2019|Widow of Frank, passed away
    Viuda de Paco (fallecido en 2019)|Husband lost his battle with cancer|Lost her battle with the landlord|Did not come or call
    Do not contact on weekends|Do not call at the office|Do not contact for the gala|Wants no contact with Steven
    Press release cancelled|Tore up photo release|Changed her mind about sharing a room`,
  share: `Do not share with other agencies|d/n share w/ other charities|Do not share her details with the county
    Does not want her information shared with partners|Do not sell or share to third parties|Do not share phone number with other volunteers
    No compartir con otras agencias|Ne pas partager avec les partenaires`,
  phone:
    'd/n call|Do not call|No calls please|Do not contact by phone|Asked not to be called|Stop calling me|Asked us never to pressure her or call',
  post: 'Do not mail|Please send no more letters|Does not want paper mail',
  email: 'Opted out of all newsletters|Do not contact via email',
  'all email phone post': 'Do not call, email or mail|No calls, no mail, no email|No calls, emails or letters',
  'email phone': 'No calls, no emails|No calls or email|No calls/emails',
  'email post': 'Remove from mailing list',
  deceased:
    'd. 4/9/2024|b. 1931, d. 2020|† March 2021|DOD: 2024-02-03|RIP|RIP 11/2026|R.I.P. March 2025|Deceased 3/2025|Passed away in March|Deceased per daughter|Son called to say she passed away|Lost her battle with cancer in June|Widow of Frank. Donor died 2024|Last gift in May. Died 2024|Called, passed away',
}

test.each(Object.entries(NOTES))('notes that say no to "%s"', (kinds, texts) => {
  const read = texts.split(/\||\n +/).map((text) => [text, refusalsInText(text, 'notes').toSorted().join(' ')])
  expect(read.filter(([, found]) => found !== kinds)).toEqual([])
})

test('a list is one of refusals by its name, whatever dates and owners that has', () => {
  const lists = ['2026-03 DNC list (final)', 'Master Do Not Contact', 'opt_outs_march', 'SuppressionList']
  const others = ['Donors without opt-outs', 'donors DNC removed', 'No contact info', 'Contacts']
  expect([...lists, ...others].filter((name) => refusalsNamedByList(name).length > 0)).toEqual(lists)
  const narrow = ['Email opt outs', 'Do Not Mail', 'unsubscribes', 'Deceased donors', 'Families of deceased']
  expect(narrow.map(refusalsNamedByList)).toEqual([['email'], ['post'], ['email'], ['deceased'], []])
})

test('a list of the dead is not a list of gifts in their memory', () => {
  const dead = ['In Memoriam', 'Obituaries 2026']
  const gifts = ['In Memoriam gifts', 'Donations in memoriam', 'In memory', 'Memorial donors']
  expect([...dead, ...gifts].filter((name) => refusalsNamedByList(name).includes('deceased'))).toEqual(dead)
})

test('a status that reports no contact is no refusal', () => {
  const statuses = [
    'Open - Not Contacted',
    'Never Contacted',
    'No Contact Made',
    'Attempted - No Contact',
    'No Communications',
  ]
  expect(statuses.filter((status) => refusalsInText(status, 'codes').includes('all'))).toEqual(['No Communications'])
})

test.each([
  [
    'optOut',
    [
      'Never Contact',
      "Tick if you don't want to hear from us",
      'I do not wish to be contacted',
      'No Communications',
      'Remove from list',
      'Suppressed',
      'Suppress All',
      'GlobalSuppression',
      'Exclude from all',
      'Block contact',
    ],
  ],
  ['narrow', ['Exclude from mailings', 'Stop Mail', 'Accepts Marketing', 'mobile_opt_in', 'Subscribed']],
  [
    undefined,
    [
      'Not contacted',
      'No. of contacts',
      'Declined calls',
      'Bounced',
      'Viral suppression',
      'Block',
      'Bus stop',
      'Last contact',
    ],
  ],
])('as headers, these are %s', (role, headers) => {
  expect(headers.filter((header) => roleOf(header) !== role)).toEqual([])
})

test.each([
  [
    'veto',
    `May we keep in touch with you?|¿Podemos contactarle?|I agree to be contacted|Are you happy for our staff to get in touch from time to time?
    Pouvons-nous vous recontacter ?|Dürfen wir Sie kontaktieren?|Podemos entrar em contato?|Possiamo contattarti?|Mogen wij contact met u opnemen?
    Можно с вами связаться?|我们可以联系您吗|Stay in touch|Keep me informed|Would you like to receive updates about our work? (Yes/No)|Willing to be contacted`,
  ],
  ['optOut', 'No me gustaría ser contactada|Do you mind if we get in touch?'],
  ['narrow', '¿Podemos contactarle por correo?|May we text you?|Happy to be contacted by phone'],
  [
    undefined,
    `Contacted?|Primary contact|Can communicate verbally|May 2026 contact|How would you like to be contacted?|Have you been contacted before?|In contact with abuser?
    Would you like us to get in touch with your doctor?|Would you like to be contacted about volunteering?|Best time we can reach you|Contact|Can drive`,
  ],
])('questions about contact that are %s', (role, headers) => {
  expect(headers.split(/\||\n +/).filter((header) => roleOf(header) !== role)).toEqual([])
})

test('a no that is retracted, and the party of the same letters, withhold nobody', () => {
  const harmless = [
    'Worked for the DNC in 2008',
    'DNC delegate',
    'Marked do-not-contact by mistake',
    'Do not contact lifted 4/2',
    'Opted out in error',
  ]
  const refusals = [
    'Add to the DNC list',
    'Do not contact, we wrote in error',
    'Was DNC in error. Now asks us not to contact her',
    'Does not want the DNC lifted',
  ]
  expect([...harmless, ...refusals].filter((text) => refusalsInText(text, 'notes').includes('all'))).toEqual(refusals)
})

test.each([
  ['Do not call, email is fine', 'phone'],
  ['Asked us to stop calling, email ok', 'phone'],
  ['Do not call, text or email is fine', 'phone'],
  ['Do not call, email or mail, texts are fine', 'email phone post'],
  ['Do not call, email is not ok', 'email phone'],
  ['Do not call, email ok, do not mail', 'phone post'],
  ['Do not contact, email is fine', 'all'],
  ['No mail', 'post'],
  ['No mail or email', 'email post'],
  ['Wants no calls, no texts, no email', 'email phone sms'],
  ['No calls, emails bounced', 'phone'],
  ['No phone, no email', ''],
  ['No mail, email ok', 'post'],
  ['NO MAIL. Call instead', 'post'],
  ['No mail returned', ''],
  ['No email', ''],
  ['No e-mail', ''],
  ['No phone', ''],
])('the note "%s" refuses "%s"', (note, kinds) => {
  expect(refusalsInText(note, 'notes').toSorted().join(' ')).toBe(kinds)
})

test.for([
  ['Release of information: client declined to sign', ['all']],
  ['ROI - pt refused 3/4', ['all']],
  ['Photo consent: client declined', []],
  ['ROI: no changes', []],
])('an answer after its label: %s', ([note, kinds]) => {
  expect(refusalsInText(note, 'notes')).toEqual(kinds)
})

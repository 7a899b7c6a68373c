import { expect, test } from 'vitest'
import { refusalsInText } from './notes.ts'

const REFUSALS = `Called 4/2, very clear she is done with us and wants no more of anything
  Pls take her off everything, she was quite upset|He hung up and said lose his number|Wants out of the database
  Doesn't wish to be on our radar anymore|Requested we close her file and not get back in touch
  She has had enough of our mailings and calls, wants it all to end|Told Dana never to get in touch again
  Client prefers we leave her be|No further approaches|Hands off - donor's request
  Asked to be dropped from all lists|Wants her name struck from our records|Off limits per ED|Do not engage
  Do not follow up|No follow-up wanted|Does not want follow up of any kind
  Threatened legal action if we contact him again|Will report us for harassment if contacted again
  Said he would sue if he hears from us again|GDPR erasure received 12 May|Sent a cease and desist
  Has asked for her details to be wiped|Wants all her info scrubbed from our system
  Permission to contact has been pulled|Took back her consent at the last visit
  She changed her mind about sharing her information|No longer comfortable with us holding her data
  Not happy for us to keep in touch|Unwilling to be contacted|Would prefer that we didn't get in touch
  Says please don't ever reach me again|Never wants to hear our name again
  Cut all ties with the organization at his request|Wishes to sever all contact
  Asked that all outreach end immediately|Wants communications to stop|All contact must cease|Contact not desired
  Further contact is unwelcome|Keep her off every list|Leave off all future mailings and calls
  Skip this donor for all outreach|Asked to come off our lists|dont contact him anymore pls|DO NOT CONTCT
  Do not conact|Under no circumstances should anyone get hold of her|Staff are not to approach this client
  Must not be reached by any means|Info is not to leave the agency
  Keep her information confidential, not for sharing|Objected to us processing his data
  Ya no quiere saber nada de nosotros|Pidió que la saquemos de la lista|Replied STOP to everything
  Wants to be taken out of the system for good|Wants her details gone|He'd like all communication to end
  Asked for no further dealings with us|Is fed up with being contacted|Client is uncomfortable with any outreach
  Please strike him from all our lists|Told the front desk she wants nothing more from us
  Not willing to have her information stored|We are not to get in touch again|Asked that her data be destroyed
  Prefers not to be on any list|Does not appreciate being contacted|Demands we stop bothering him
  Asked to have her file deleted|Outreach is unwanted|Said to quit pestering her
  Donor wishes to end her relationship with us|Will call the police if we contact her again
  No more follow-ups please|Consent was pulled 3/4|Would rather we never reached out|Wants off our rolls
  Should never be approached|Doesn't want to be bothered|Asked us not to keep her details
  Requested that we halt all correspondence|Wants all contact from us to end|Says she is tired of hearing from us
  Kindly asked to be dropped from our database|His wish is that we cease reaching out
  She isn't keen on being contacted|Asked that we scrub her details|Won't be wanting any more correspondence
  Does not want us to have her information anymore|We should not reach out to him again|Wants to cut ties with us
  Requested no outreach whatsoever|Not open to being contacted|Has opted to have no involvement with us
  Take his name out of our system|Doesn't want anyone from here getting in touch|Prefers to be left in peace
  Insists her records be purged|Communication is no longer welcome`

const HARMLESS = `Called 4/2, left a voicemail|Wants to hear more about the gala|Asked us to update her address
  Please take her off the waitlist, she has housing now|Dropped off clothes on Tuesday
  Lost her phone, new number to follow|Wants out of her lease|No follow-up needed|Follow up in March
  Did not follow up with the clinic|Asked that we contact her after 5|Wants the eviction to stop
  Landlord threatened legal action|Will call if she needs anything|Happy for us to keep in touch
  Cut ties with her brother|Wishes to end her monthly gift|Asked to end the call early
  Contact at the end of the month|Wants communications in Spanish|Not happy with the wait time, contact manager
  Hard to reach, try evenings|Could not get hold of her|Do not leave a voicemail|Do not forget to follow up
  Don't be afraid to reach out|Never misses a newsletter|Changed her mind about the volunteer shift
  Took back the donated sofa|Record expunged in 2019|Wants her record expunged, referred to legal aid
  Asked to be added to all lists|Keep her on the list|Skip the March visit|Hands out flyers for us
  Sent a thank-you card|Does not engage in group sessions|Not comfortable with dogs
  No longer works at the bank, contact at home|Unwilling to relocate|Would prefer that we call first
  Would prefer that we didn't call before noon|Has had enough food for the week|Done with intake paperwork
  She is done with the program, graduated|Close file after final visit|Duplicate record removed
  Asked for her details to be corrected|Permission to contact given|Ex is not to approach this client
  Protective order: all contact by ex must cease|Wants contact with her ex to stop|Lost contact in 2022
  Asked how we use her data|Privacy notice sent|Wants to stop smoking, contact the nurse
  Said he would give again if we contact him in May|Asked why she never hears from us|Outreach event ends at 4
  Quiere saber más de nosotros|Asked to stop by for info|Needs to update her details
  Not happy with our communication|Wants more follow up|No further follow up|No more info|No further information
  Please remove the typo from her details|Asked for all contact details|Should not need follow up
  Was not comfortable giving her details|Pulled her records from the system|Pulled her info
  Wants to stay on our list|All data entered|Requested end of year correspondence|Please don't stop contacting me
  Asked to be removed from the volunteer list|Dropped off all consent forms
  Moved out of state, wants to keep in touch|Out of office, please follow up|Wants out of town contact
  Not ok, needs follow up|Tired of waiting for follow up|May not be reached|Took back the form for consent
  Please stop by to get in touch|Asked for a receipt, info sent|Please add to our newsletter list
  Wants information on housing|Will stop in next week for follow up|Not sure she wants the apartment, follow up
  All set, no more questions|Please keep her details up to date|Requested a copy of her data
  Happy to be contacted any time|Did not want lunch|Asked staff to end the meeting, will be in touch
  Should not drive, arrange transport|Prefers evening contact|Power was cut off, needs outreach
  Benefits stopped, please follow up|Not comfortable speaking English, use interpreter for communication
  Must sign consent|Does not want to move off our housing list|Told her we would be in touch`

const notesIn = (text) => text.split(/\||\n +/)
const withholds = (note) => refusalsInText(note, 'notes').includes('all')

test('a wish to part is a no, however it is worded', () => {
  expect(notesIn(REFUSALS).filter((note) => !withholds(note))).toEqual([])
})

test('the same words about something else withhold nobody', () => {
  expect(notesIn(HARMLESS).filter(withholds)).toEqual([])
})

import { expect, test } from 'vitest'
import { findConsentColumns } from './consent-columns.ts'
import { consentReader, consentUseOf } from './read-consent.ts'
import { refusalReader } from './row-refusals.ts'

/** What the first cell of `Header=cell/other cell` refuses. */
function refused(column) {
  const [header, cells] = column.split('=')
  const rows = cells.split('/').map((cell) => [cell])
  const table = { label: 'crm.csv', headers: [header], rows, rowNumbers: rows.map((_, at) => at + 2) }
  const source = { headers: [header], mapping: { columns: [] }, consent: findConsentColumns(table).columns }
  const kinds = refusalReader(source)(rows[0]).map(({ kind }) => kind)
  return kinds.includes('all') ? 'all' : [...new Set(kinds)].join()
}

const COLUMNS = {
  all: `HIPAA Authorization=No|Authorization on file=Revoked|Authorization to disclose=No|PHI_Auth_Signed=No
    npsp__Do_Not_Contact__c=true|CnSolCd_1_01_Solicit_Code=Do not contact|CnBio_Do_Not_Contact=Yes|do_not_contact=true
    Communication Restrictions=DoNotContact|Do Not Contact (Account)=Yes|is_opt_out=1|hs_legal_basis=Consent withdrawn
    Release of Information=No|ROI Permission=No|ConsentToShare_1234=No|HMIS Consent Status=Refused|consent_yn=0
    econsent_agree=0|withdraw_consent___1=1|withdrawal_of_consent_date=2026-03-14|msdyn_gdproptout=Yes
    msdyncrm_consentgiven=No|c_data_sharing_consent=false|HasOptedOutOfProcessing=true|ShouldForget=true
    PrivacyConsentStatus=OptOut|Client Refused Consent=Yes|Data Sharing Agreement Signed=No|Contact Consents=No
    Permissions to contact=No|NO_CONTACT=Y|Field_2291=Revoked/Granted|Custom 14=Consent withdrawn|Q7=Refused/Agreed
    Part B=No/Yes/Revoked|HIPAAAuthorization__c=false|Data processing objection=Y/N|Objection to processing=Y/N
    Processing restricted=Y/N|Restriction of processing=Y/N|Erasure requested=Y/N|Right to object=Y/N|GDPR objection=Y/N
    Right to erasure=Y/N|Art. 21 objection to data processing=Y/N|Service user consent=No|Employee consent=No|Prior consent=No
    Consent to share with insurer=No|Opt out of processing=Yes|Insurance ROI=No`,
  deceased: `CnBio_Deceased=Yes|CnBio_Deceased_Date=3-14-2026|npsp__Deceased__c=true|is_deceased=1|Deceased?=Y
    Individual Deceased Date=2026-03-14|DateDeceased=2026-03-14|msnfp_deceased=Yes|msiati_isdeceased=Yes|death_dt=2026-03-14
    DEATHDATE=2026-03-14|deceasedBoolean=true|PAT_DEATH_IND=Y|Date of Death (Field 812)=2026-03-14|Deceased Year=2024
    hed__Deceased__c=true|Vital Status=Dead|Reason for leaving=Death|Custom 9=Deceased|Notes=RIP - a dear friend to us|NCOA Deceased Flag=Y`,
  email: `CnBio_Requests_no_email=Yes|NO_EMAIL=Y|HasOptedOutOfEmail=true|email_opt_in=false|hs_email_optout=true
    Unsubscribed from all email=true|Email permission status=Unsubscribed|donotbulkemail=Do Not Allow|donotemail=1
    Email Subscription Status=Unsubscribed|unsubscribed_at=2026-03-14|pi__pardot_opted_out_email__c=true|NoEmail=1`,
  post: `CnAdrPrf_Send_mail_to_this_address=No|NOMAIL=Y|Do Not Send Mail?=Y|donotpostalmail=Do Not Allow|Do not mail?=Yes
    c_contact_consent_post=false`,
  phone: 'CnPh_1_01_Do_Not_Call=Yes|donotphone=Do Not Allow|federal_donotcall=true|DoNotCall=true',
  sms: 'SMS Opt-In Status=Opted out|et4ae5__HasOptedOutOfMobile__c=true|do_not_sms=1',
  share: 'Privacy=Do not trade|do_not_trade=1|Solicit Codes=No List Trade|Notes=Do not trade her name',
  '': `Work Authorization=No|Employment authorization on file=No|Card Authorization=Declined|Authorization Code=0
    Prior Authorization=Denied|Photo Authorization=No|Authorized Pickup=No|ACH Authorization=No|Authorized Amount=0
    Background Check Authorization=No|CnSpSpBio_Deceased=Yes|Spouse Deceased=Yes|Tribute Deceased Name=Ada Voss
    CnRelInd_1_01_Deceased=Yes|Name of deceased=Ada Voss|Relationship to deceased=Son|Death Benefit=5000|Deadline=2026-03-14
    Dead Stock=4|Recent death in family=Yes|Payment Status=Refused/Paid|Application Status=Withdrawn/Approved
    Pledge Status=Revoked|RSVP=Declined/Accepted|Race=Client refused/White|Veteran Status=Refused/Yes/No
    Driver License=Revoked/Valid|Trade=Plumber|Trade Show=No|Author=No|Housing Authority=No|Option=No
    Contact Owner=Ada Voss|Has no valid address=No|Email Opens=0|Number of calls=0|Tribute Type=Deceased
    Vaccine=Refused/Given|Consent obtained by=Ada Voss|Gives anonymously=Yes|Deceased=No|Offer=Withdrawn/Accepted
    donotemail=Allow|Smoker=No/Yes/Refused|Status=Withdrawn/Active|Status=Inactive/Revoked|HIPAA training=No
    Opt out of processing fee=Yes/No|Background check consent=No/Yes|Fee opt-out=Yes/No|Consent to charge card=No/Yes
    Background check consent=Refused/Granted|Data processing objection=N/Y`,
}

test.each(Object.entries(COLUMNS))('these columns, as systems write them, refuse %j', (kind, columns) => {
  const misread = columns.split(/\||\n */).filter((column) => refused(column) !== kind)
  expect(misread.map((column) => `${column}: ${refused(column)}`)).toEqual([])
})

function sourceOf(headers, cells, columns = []) {
  const table = { label: 'crm.csv', headers, rows: [cells], rowNumbers: [2] }
  return { headers, mapping: { columns }, consent: findConsentColumns(table, {}, { columns }).columns }
}
const kindsIn = (headers, cells, columns) =>
  refusalReader(sourceOf(headers, cells, columns))(cells).map(({ kind }) => kind)

test("among CiviCRM's fields, is_opt_out stops email only", () => {
  expect(kindsIn(['is_opt_out', 'do_not_phone'], ['1', '0'])).toEqual(['email'])
})

test('a column of objections is shown as an opt-out', () => {
  expect(consentUseOf(sourceOf(['Data processing objection'], ['Y']).consent, 0)).toBe('opt-out')
})

test.each([
  ['Steven Ames', 'Spoke to Steven. Deceased', true],
  ['Steven Ames', 'Steven Ames died in May', true],
  ['Ruth Ames', 'Spoke to Steven. Deceased', false],
  ['Steven Ames', 'Son Steven died in May', false],
  ['Steven Ames', 'Steven Pruitt died in May', false],
  ['Ruth and Steven Ames', 'Steven died in May', false],
])('in the row of %s, "%s" is their death: %s', (name, note, isTheirs) => {
  const kinds = kindsIn(['Name', 'Notes'], [name, note], [{ column: 0, field: 'full_name' }])
  expect(kinds).toEqual(isTheirs ? ['deceased'] : [])
})

const CODINGS = [
  '# (24)',
  '24 - #',
  '# (HUD)',
  '2, #',
  '# [7]',
  '3: #',
  '(1) #',
  '0=#',
  '# - 12',
  '1. #',
  '4 #',
  '05-#',
  '1 (#)',
]
const CHOICES = {
  all: `Consent=No|Consent=Client refused|ROI=Revoked|Do Not Contact=Yes|Solicit Code=Do not contact|Status=Blocked
    Custom 3=Do not contact|Q7=Revoked|May we contact you?=No|Contact preference=No contact|Withdrew consent=Checked`,
  deceased: `Destination=Deceased|Reason for leaving=Death|Vital Status=Dead|Deceased=Yes|Living=No|Outcome=Died
    Constituent Code=Deceased|Exit Reason=Client died|Reason for withdrawal=Death|Disposition=Death of patient`,
  post: 'NOMAIL=Y|Custom 3=Do not mail|Solicit Code=No mail|OK to mail=No',
  email: 'Email opt-in=No|Email status=Cleaned|Custom 3=Unsubscribed|Newsletter=No',
  sms: 'SMS status=STOP|Last text reply=STOP',
  '': `Consent=Yes|Do Not Contact=No|Deceased=No|Deceased=Unchecked|Deceased=Alive|Deceased=Data not collected|NOMAIL=N
    Contact hold=No|Living=Yes|Email opt-in=Yes|Destination=Rental by client|Race=Client refused|Tribute Type=Deceased
    Do Not Call=False|Deceased=Unknown|Vital Status=Alive|Deceased=Client doesn't know|Exit Reason=Death of spouse`,
}

test.each(Object.entries(CHOICES))('these choices refuse %j, with any code or none', (kind, choices) => {
  const misread = choices.split(/\||\n */).flatMap((choice) => {
    const [header, label] = choice.split('=')
    return ['#', ...CODINGS]
      .map((coding) => coding.replace('#', label))
      .map((cell) => [header, cell, kindsIn([header], [cell])])
      .filter(([, , kinds]) => (kinds.includes('all') ? 'all' : [...new Set(kinds)].join()) !== kind)
      .map(String)
  })
  expect(misread).toEqual([])
})

test.each([
  ['D - Deceased', true],
  ['Deceased (DEC)', true],
  ['XD: Deceased', true],
  ['1004 - Deceased', true],
  ['Other: Deceased', true],
  ['Deceased 3/4/2025', true],
  ['Deceased (2024)', true],
  ['Deceased - per daughter', true],
  ['Deceased (spouse)', false],
  ['Deceased (WIFE)', false],
  ['SON - Deceased', false],
])('the outcome %s is their death: %s', (cell, isTheirs) => {
  expect(kindsIn(['Outcome'], [cell])).toEqual(isTheirs ? ['deceased'] : [])
})

test.each([
  ...[...CODINGS.map((coding) => coding.replace('#', 'Yes')), 'Y - Yes'].map((cell) => [cell, true]),
  ...['NO - Active', 'Yes (NOT)', '1 - Pending', 'Data not collected (99)'].map((cell) => [cell, false]),
])('the consent %s grants: %s', (cell, grants) => {
  expect(consentReader(sourceOf(['Consent'], [cell]).consent)([cell])?.status === 'granted').toBe(grants)
})

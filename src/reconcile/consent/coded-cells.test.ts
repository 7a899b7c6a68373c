import { expect, test } from 'vitest'
import { findConsentColumns } from './consent-columns.ts'
import { consentReader } from './read-consent.ts'
import { refusalReader } from './row-refusals.ts'

/** `Header=cell/cell of the next row & Other header=cell/cell`. */
function sourceOf(written) {
  const columns = written.split(' & ').map((column) => column.split('='))
  const headers = columns.map(([header]) => header)
  const rows = columns[0][1].split('/').map((_, row) => columns.map(([, cells]) => cells.split('/')[row]))
  const table = { label: 'crm.csv', headers, rows, rowNumbers: rows.map((_, at) => at + 2) }
  const { columns: consent, warnings } = findConsentColumns(table)
  return { headers, mapping: { columns: [] }, consent, rows, warnings }
}

/** By the first row. */
function refused(written) {
  const source = sourceOf(written)
  const kinds = refusalReader(source)(source.rows[0]).map(({ kind }) => kind)
  if (consentReader(source.consent)(source.rows[0])?.mayBeNo) kinds.push('all')
  return [...new Set(kinds)].sort().join()
}

/** Model-labelled. */
const CASES = [
  [
    'a reason tells of a death, whichever column holds the no',
    {
      'deceased,post': `NOMAIL=Y & NOMAIL_REASON=Deceased|Do Not Mail=Y & Do Not Mail Reason=Donor died|NOMAIL_REASON=Deceased
        NOMAIL=Y & NOMAIL_REASON=DEC|NOMAIL=Y & Deceased=N & NOMAIL_REASON=Death|NOMAIL=Deceased
        NOMAIL=Y & NOMAIL_REASON=Returned, addressee deceased`,
      'all,deceased': 'Do Not Contact=Y & Do Not Contact Reason=Deceased|Opt out=Y & Opt-out reason=D - Dead',
      deceased: `Inactive=Y & Inactive reason=Deceased|Deceased=No & Inactive reason=Passed away in May
        NOMAIL=N & NOMAIL_REASON=Deceased|Reason not renewed=Deceased|Inactive reason code=Client died`,
      post: `NOMAIL=Y & NOMAIL_REASON=Spouse deceased|NOMAIL=Y & NOMAIL_REASON=Death in the family
        NOMAIL=Y & NOMAIL_REASON=Moved|NOMAIL=Y & NOMAIL_REASON=Son died`,
      '': 'NOMAIL=N & NOMAIL_REASON=Moved|Inactive reason=Husband passed away|Spouse inactive reason=Deceased',
    },
  ],
  [
    "a short code is a death under a person's status, and so is a hospital's",
    {
      deceased: `Status=DEC|Client Status=Dec.|MEMBER_STATUS_CD=DEC|Discharge=DEC|Disposition=DEC|Exit reason=04 - DEC
        Discharge Status=20 - Expired|Discharge Disposition=Expired|Disposition=20 - Expired|DISCH_DISP=EXPIRED
        Patient Discharge Status Code=20|Discharge status=41 - Expired in a medical facility|Patient status=Expired
        Vital status=Expired|Discharged to=Patient expired|Discharge disposition=Expired - place unknown`,
      '': `Membership Status=Expired|Membership Status=20 - Expired|Status=Expired|Member status=Expired|Status=20
        Discharge month=DEC|Renewal=DEC|Payment status=DEC|Application status=DEC|Call disposition=DEC|Spouse status=DEC
        Offer disposition=Expired|Exit reason=Expired|Discharge reason=Authorization expired|Discharge status=01
        Days to discharge=20|Discharge=20|Disposition=20|Patient insurance status=Expired|Status=Dec 2025`,
    },
  ],
  [
    'a code with its label counts under a header that says nothing',
    {
      post: 'UDF_3=NM - No mail|UDF_3=No mail|Custom 2=X1: No direct mail|User Defined 4=No Mail (NM)|Misc1=NOMAIL',
      phone: 'UDF_3=NP - No phone calls|Field 9=07 - No calls',
      solicit: 'UDF_3=NS - No solicitation',
      'email,post': 'UDF_3=NM - No mail; NE - No email',
      all: 'UDF_3=NC - No contact|UDF_3=DNC - Do not contact',
      '': 'UDF_3=NM - New member|UDF_3=NS - No show|UDF_3=No mail received yet|Attendance=NC - No call|UDF_3=NM',
    },
  ],
  [
    'a release is taken back in any words',
    {
      all: `Notes=Pulled her release|Notes=Client pulled his ROI today|Notes=Took back her release|Notes=She took her release back
        Notes=Rescinded her release|Notes=Tore up the release|Notes=Release was pulled 3-4-26|Notes=pulled consent
        Notes=Has taken back his authorization|Notes=Yanked her consent|Notes=Wants to pull her release|Notes=ROI pulled
        Notes=Retracted his release|Notes=Pulled her signed release form|Notes=Ripped her release up|Notes=Is pulling her release
        Notes=Pulled her release from the file|Notes=Wants her release back`,
      '': `Notes=Pulled her file|Notes=Pulled up her release|Notes=Pulled her release to check the date|Notes=Has not pulled her release
        Notes=Pulled the press release|Notes=Took back her keys|Notes=Pulled her photo release|Notes=Pulled his release date
        Notes=Took the release back to the office|Notes=Pulled her release for the audit`,
    },
  ],
  [
    "a form's status is no answer",
    {
      '': `consent_complete=0/2|consent_complete=1/2|consent_complete=2/0|informed_consent_complete=Incomplete/Complete
        consent_complete=Unverified|consent_complete=0/0 & redcap_event_name=a/b|consent_complete=0/1 & intake_complete=0/0
        email_consent_complete=0/2|research_consent_complete=0/2|consent_complete=0, Incomplete|death_report_complete=Incomplete
        consent_withdrawal_complete=0/2|consent_withdrawal_complete=Incomplete/Complete|ok_to_contact_complete=0/2`,
      all: `consent_complete=2/0 & consent_yn=0/1|consent_complete=No/Yes|consent_complete=0/1|consent_complete=Refused/2
        consent_withdrawal_complete=2/0|consent=0/2`,
    },
  ],
  [
    "a survey's code for not known is no death",
    {
      '': 'Deceased=99|Deceased=8|Deceased=9|Deceased=999|is_deceased=-9|Died=98|death_yn=88|Deceased=99.0',
      deceased: 'Deceased=1|Deceased=-1|Deceased=1999|Deceased Year=99|Age at death=99|Cause of death=99|Death month=9',
    },
  ],
]

test.each(CASES)('%s', (_, byKind) => {
  const misread = Object.entries(byKind).flatMap(([kinds, cases]) =>
    cases.split(/\||\n */).flatMap((one) => (refused(one) === kinds ? [] : `${one}: ${refused(one)}`)),
  )
  expect(misread).toEqual([])
})

test("a form's status grants nothing, and the run says that it was passed over", () => {
  const { consent, rows, warnings } = sourceOf('consent_complete=0/1/2')
  expect(rows.map(consentReader(consent))).toEqual([undefined, undefined, undefined])
  expect(warnings.map(({ code }) => code)).toEqual(['consent-not-taken'])
})

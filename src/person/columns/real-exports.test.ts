import { expect, test } from 'vitest'
import { describeMapping } from './describe-mapping.ts'
import { guessMapping } from './guess-mapping.ts'

/** Each line is a column: its header, its values, and after the arrow its use. Without an arrow it passes through. */
function check(text, nameColumn) {
  const columns = text
    .trim()
    .split(/\n\s*/)
    .map((line) => {
      const [cells, field = ''] = line.split(' -> ')
      const [header, ...values] = cells.split('|')
      return { header, values, field }
    })
  const headers = columns.map(({ header }) => header)
  const height = Math.max(...columns.map(({ values }) => values.length))
  const rows = Array.from({ length: height }, (_, row) => columns.map(({ values }) => values[row] ?? ''))
  const { mapping } = guessMapping({ label: 'a.csv', headers, rows, rowNumbers: [] }, nameColumn)
  expect(describeMapping(headers, mapping).map(({ column, field }) => `${column}: ${field.split(' ')[0]}`)).toEqual(
    columns.map(({ header, field }) => `${header}: ${field}`),
  )
}

test.each(
  Object.entries({
    CiviCRM: `
      Contact ID|7|8 -> id
      Contact Type|Individual|Household -> contact_type
      Display Name|Ms. Ana Ruiz|Ruiz Family -> full_name
      Individual Prefix|Ms. -> title
      First Name|Ana -> first_name
      Last Name|Ruiz -> last_name
      Nick Name|Anita -> nickname
      Household Name||Ruiz Family -> organization
      Current Employer|Larch Mill
      Job Title|Sawyer
      Postal Greeting|Dear Ana
      Contact is in Trash|0|1 -> deleted
      Home-Street Address|4 Elm St -> address
      Home-Supplemental Address 1|Apt 2 -> address_2
      Home-Postal Code|97301 -> postcode
      Home-Phone-Mobile|503-555-0141 -> phone`,
    Bloomerang: `
      Account Number|12|13 -> id
      Type|Individual|Organization -> contact_type
      Name|Ana Ruiz|Larch Mill -> full_name
      First Name|Ana -> first_name
      Last Name|Ruiz -> last_name
      Informal Name|Annie -> nickname
      Formal Name|Ms. Ruiz
      Envelope Name|Ms. Ana Ruiz
      Birthdate|4/12/1990 -> dob
      Primary Street|4 Elm St -> address
      Primary City|Salem -> city
      Primary ZIP Code|97301 -> postcode
      Primary Email Address|a@example.com -> email
      Primary Phone Number|503-555-0141 -> phone`,
    "Raiser's Edge": `
      CnBio_ID|41|42 -> id
      CnBio_Key_Indicator|I|O -> contact_type
      CnBio_Title_1|Ms. -> title
      CnBio_First_Name|Ana -> first_name
      CnBio_Last_Name|Ruiz -> last_name
      CnBio_Maiden_name|Mora -> other_last_name
      CnBio_Org_Name||Larch Mill -> organization
      CnBio_Birth_date|4/12/1990 -> dob
      CnSpSpBio_First_Name|Teo
      CnAdrPrf_Addrline1|4 Elm St -> address
      CnAdrPrf_Addrline2|Apt 2 -> address_2
      CnAdrPrf_City|Salem -> city
      CnAdrPrf_ZIP|97301 -> postcode
      CnAdrPrfPh_1_01_Phone_number|503-555-0142 -> phone
      CnPh_1_01_Phone_type|Home
      CnPh_1_01_Phone_number|503-555-0141 -> phone
      CnPh_1_02_Phone_number|a@example.com -> email`,
    'Little Green Light': `
      LGL Constituent ID|900|901 -> id
      Constituent Type|Individual|Organization -> contact_type
      Prefix|Ms. -> title
      First Name|Ana -> first_name
      Last Name|Ruiz -> last_name
      Organization Name||Larch Mill -> organization
      Salutation|Ana and Teo
      Spouse Name|Teo Ruiz
      Pref. Email|a@example.com -> email
      Pref. Phone|503-555-0141 -> phone
      Pref. Street|4 Elm St -> address
      Pref. Zip/Postal Code|97301 -> postcode`,
    'Google Contacts': `
      First Name|Ana|Teo -> first_name
      Last Name|Ruiz|Mora -> last_name
      Phonetic First Name|Ah-na
      Name Prefix|Dr. -> title
      File As|Ruiz, Ana
      Organization Title|Sawyer
      Birthday|1990-04-12 -> dob
      E-mail 1 - Label|* Home
      E-mail 1 - Value|a@example.com ::: b@example.com -> email
      Phone 2 - Value|503-555-0141 -> phone
      Address 1 - Formatted|4 Elm St Salem, OR 97301|9 Oak Ave Bend, OR 97701 -> address
      Address 1 - Street|4 Elm St -> address
      Address 1 - City|Salem -> city
      Address 1 - Extended Address|Apt 2 -> address_2
      Address 2 - Street|1 Mill Rd
      Relation 1 - Value|Luz Mora`,
    Outlook: `
      Title|Ms. -> title
      First Name|Ana -> first_name
      Last Name|Ruiz -> last_name
      Company|Larch Mill -> organization
      Business Street|1 Mill Rd
      Business City|Bend
      Home Street|4 Elm St -> address
      Home Street 2|Apt 2 -> address_2
      Home City|Salem -> city
      Home Country/Region|United States
      Assistant's Phone|503-555-0100
      Business Fax|503-555-0101
      Business Phone|503-555-0102 -> phone
      Company Main Phone|503-555-0103
      Mobile Phone|503-555-0141 -> phone
      Assistant's Name|Luz Mora
      Birthday|4/12/1990 -> dob
      Children|Teo
      E-mail Address|a@example.com -> email
      E-mail Type|SMTP
      E-mail Display Name|Ana Ruiz (a@example.com)`,
    Stripe: `
      id|ch_1|ch_2 -> id
      Customer ID|cus_1|cus_1 -> customer_id
      Customer Email|a@example.com -> email
      Card ID|card_1|card_2
      Card Last4|4242
      Card Name|ANA RUIZ|ANA RUIZ -> full_name
      Card Address Line1|4 Elm St -> address
      Card Address State|OR -> region
      Card Address Zip|97301 -> postcode`,
    PayPal: `
      Name|Ana Ruiz|Teo Mora -> full_name
      Type|Donation Payment|General Withdrawal -> contact_type
      From Email Address|a@example.com -> email
      To Email Address|gifts@example.com
      Transaction ID|1A|2B -> id
      Shipping Address||Teo Mora, 9 Oak Ave, Bend, OR, 97701 -> address
      Item Title|Spring appeal
      Address Line 1|4 Elm St -> address
      Address Line 2/District/Neighborhood|Apt 2 -> address_2
      Town/City|Salem -> city
      State/Province/Region/County/Territory/Prefecture/Republic|OR -> region`,
    Neon: `
      Full Name (F)|Ana Ruiz|Teo Mora -> full_name
      Phone 1 Full Number (F)|503-555-0141 -> phone
      Phone 2 Full Number (Standardized)|5035550142 -> phone
      Phone 1 Type|Home
      Full Street Address (F)|4 Elm St -> address
      Full Zip Code (F)|97301-1120 -> postcode`,
    Salesforce: `
      First Name|Ana|Teo -> first_name
      Last Name|Ruiz|Mora -> last_name
      Preferred Email|Personal|Work
      Personal Email|a@example.com -> email
      Preferred Phone|Mobile|Home
      Mobile|503-555-0141 -> phone`,
    Mailchimp: `
      Email Address|a@example.com -> email
      First Name|Ana -> first_name
      CC|us
      REGION|or
      LAST_CHANGED|2026-01-02 10:11:12 -> updated`,
    HMIS: `
      PersonalID|1 -> id
      FirstName|Ana -> first_name
      NameDataQuality|1 -> name_quality
      SSN|xxxxx1120 -> id_number
      SSNDataQuality|2
      DOB|1990-01-01 -> dob
      DOBDataQuality|2 -> dob_quality
      DateUpdated|2026-01-02 -> updated
      UserID|u1
      DateDeleted -> deleted`,
    'a school roster': `
      Student Name|Teo Ruiz -> full_name
      Grade|3rd -> grade
      Age|8 -> age
      Parent 1 First Name|Ana -> parent_name
      Parent 1 Last Name|Ruiz
      Parent 1 Email|a@example.com
      Home Address|4 Elm St -> address`,
    'a family form': `
      Parent/Guardian Name|Ana Ruiz -> full_name
      Parent Email|a@example.com -> email
      Phone|503-555-0141 -> phone
      Child 1 Name|Teo Ruiz
      DOB|2019-01-02
      Child 1 Grade|2
      Child 2 Name|Luz Ruiz
      Child 2 DOB|2021-05-06
      Address|4 Elm St -> address`,
    'a sign-in sheet': `
      Who?|Ana Ruiz|Robert Halloran -> full_name
      Phone or Email|503-555-0141|r@example.com -> email
      Checked in by|Luz Mora|Eva Mora
      Last 4 of SSN|1120 -> id_number`,
    'a German list': `
      Name|Weber -> last_name
      Vorname|Anna -> first_name
      Str.|Lindenweg -> address
      Nr.|4 -> street_number
      PLZ|50667 -> postcode
      Mitgliedsnr.|17 -> id`,
    'a Dutch list': `
      Voornaam|Jan -> first_name
      Tussenvoegsel|van der -> last_name
      Achternaam|Berg -> last_name
      Thuis|020 123 4567 -> phone`,
    'words with other meanings': `
      Nombre / Name|Ana Ruiz|Teo Ruiz -> full_name
      Title|Director
      Type|Walk-in
      Grade|B+
      Age|25-34 -> age
      Member ID|7|7 -> id`,
  }),
)('the columns of %s', (_, text) => check(text))

test('a second person in the row shares the home, and nothing else of the first', () => {
  check(
    `Student Name|Teo Ruiz
    DOB|2019-01-02
    Email|t@example.com
    Parent 1 Name|Ana Ruiz
    Parent 1 Phone|503-555-0141
    Parent 2 Name|Sam Ruiz -> full_name
    Parent 2 Phone|503-555-0142 -> phone
    Address|4 Elm St -> address`,
    5,
  )
})

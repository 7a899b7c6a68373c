import { wordSet } from '../../text/word-list.ts'
import type { Field } from '../fields.ts'

// What labels mean, in English. Each of the other languages is a glossary into these words, in languages/.

/** The kinds of personal data that a label can promise. */
export type LabelKind =
  | 'name'
  | 'birth-date'
  | 'age'
  | 'email'
  | 'phone'
  | 'street'
  | 'place'
  | 'postcode'
  /** A number that an authority gives to a person. */
  | 'id'
  /** Anything else that points to one person: a fax, a signature, a number plate. */
  | 'identifier'
  | 'organization'
  | 'username'
  | 'password'
  | 'secret'
  /** Secret only if its value looks random. */
  | 'token'
  | 'security-answer'
  /** What many people share, such as a language. */
  | 'trait'
  | 'quantity'
  | 'date'
  | 'key'

/**
 * Each field's kind, and what labels call it, without filler words. A phrase's words may come in any order. Of two
 * phrases that fit equally, the earlier wins.
 */
export const FIELD_PHRASES: Partial<Record<Field, readonly [LabelKind | undefined, string]>> = {
  first_name: ['name', 'first name, first, given name, given, forename, fname, f name, christian name'],
  middle_name: ['name', 'middle name, middle, middle initial, mi, mname, m name, patronymic, additional name'],
  last_name: ['name', 'last name, last, surname, family name, lname, l name'],
  suffix: ['name', 'suffix, name suffix'],
  full_name: [
    'name',
    `name, full name, display name, sort name, complete name, first last name, first last, name surname, forename name,
    forename surname, first name surname, given name surname, given family name, real name, print name, printed name,
    card name, billing name`,
  ],
  dob: ['birth-date', 'dob, birth date, birthday, bday, bdate, born, born date, birth, dob date, dob birth date'],
  birth_year: ['birth-date', 'birth year, dob year, birthday year, born year, yob'],
  birth_month: ['birth-date', 'birth month, dob month, birthday month, born month'],
  birth_day: ['birth-date', 'birth day, dob day, birthday day, born day'],
  sex: ['trait', 'sex, gender, gender identity, sex gender, birth sex, m f'],
  email: ['email', 'email, mail, phone email, contact info, contact details, contact information'],
  phone: ['phone', 'phone, cell, mobile, landline, whatsapp, contact number, contact no, callback number, best number'],
  address: ['street', 'address, street, street name, residence, address block, address lines'],
  street_number: ['street', 'street number, street no, house number, house no, building number'],
  address_2: ['street', 'address 2, street 2, supplemental address, extended address'],
  unit: ['street', 'unit, apt, apartment, flat, suite'],
  city: ['place', 'city, town, suburb, locality, municipality'],
  region: ['trait', 'state, st, province, prov, region, territory'],
  postcode: ['postcode', 'zip, zip code, postcode, post code, postal code, postal, zip postal code, eircode, cap'],
  city_state_zip: [
    'place',
    `city state, city st, city province, city zip, city postcode, city postal code, state zip, town postcode,
    suburb postcode, suburb state, csz`,
  ],
  updated: ['date', 'updated, modified, last update, update date, last changed, last edited, date changed, timestamp'],
  nickname: [
    'name',
    'nickname, nick name, preferred name, preferred first name, chosen name, chosen first name, goes by, known as, informal name',
  ],
  other_last_name: [
    'name',
    `maiden, maiden name, nee, birth name, birth surname, married name, former surname, former last name,
    previous surname, previous last name, prior last name, other last name`,
  ],
  other_name: ['name', 'alias, aka, also known as, other name, former name, previous name, prior name'],
  title: [undefined, 'title, titl, prefix, name prefix, name title, honorific, salutation'],
  contact_type: [
    undefined,
    'contact type, constituent type, donor type, record type, account type, customer type, entity type, key indicator, key ind',
  ],
  is_organization: [undefined, 'org rec, isa org, isa organization, isa company'],
  organization: ['organization', 'organization, organization name, org name, company, company name, business name'],
  deleted: [undefined, 'deleted, date deleted, trash'],
  age: ['age', 'age, aged, how old, years old'],
  grade: ['trait', 'grade, grade level, school grade, year group'],
  name_quality: [undefined, 'name data quality'],
  dob_quality: [undefined, 'dob data quality, birth date data quality, dob type, birth date type'],
}

/** Numbers that an authority gives to a person, by kind. A file's own row ids are not among them. */
export const ID_PHRASES: Readonly<Record<string, string>> = {
  ssn: `ssn, ss number, ss no, social security, soc sec, ssn last 4, ssn last four, ssn 4, social security last 4,
    social security last four, social last 4, social last four`,
  legal: 'legal id, legal identifier',
  itin: 'itin',
  tax: 'tax id, taxpayer id, tax file number, tfn',
  mrn: 'mrn, medical record',
  medicaid: 'medicaid id, medicaid number, medicaid no',
  medicare: 'medicare id, medicare number, medicare no, mbi',
  nhs: 'nhs number, nhs no, nhs id',
  nino: 'national insurance, ni number, ni no',
  sin: 'social insurance, sin number',
  passport: 'passport',
  licence: 'driver license, drivers license, driving license, dl number',
  alien: 'alien number, alien registration, uscis number',
  state: 'state id, state identification',
  national: 'national id, national identity, national identification, aadhaar',
}

/** What labels call the kinds that are no field of the matcher's. */
export const KIND_PHRASES: Partial<Record<LabelKind, string>> = {
  name: 'particle',
  place: `county, district, ward, precinct, neighborhood, borough, village, parish, tract, hometown, birth place,
    birth city, birth town, born place, lat, latitude, lon, lng, longitude, gps, coordinates, geocode`,
  organization: `employer, employer name, school, school name, workplace, church, church name, business, institution,
    university, hospital, clinic, agency, vendor, supplier, insurer, bank, firm, charity, facility, manufacturer,
    affiliation, funder, carrier, org`,
  username:
    'username, user name, login, login name, logname, sam account name, samaccountname, screen name, gamertag, battletag, user, user id',
  password: `password, passwd, pwd, pw, passphrase, passcode, pgpassword, db pass, smtp pass, user pass,
    password confirmation`,
  secret: `secret, api key, secret key, access key, account key, api token, access token, auth token, refresh token,
    password hash, pw hash, pwd hash, passwd hash, pass hash, pwhash, password digest, recovery code, backup code`,
  token: `token, private key, signing key, encryption key, license key, master key, app key, auth key, secret key base,
    credential, credentials, auth, authorization, cookie, session, session id, pass`,
  'security-answer': 'security answer, secret answer',
  identifier: `initials, signature, fax, url, website, ip, ip address, mac, mac address, web address, twitter, facebook,
    instagram, linkedin, handle, photo, picture, fingerprint, biometric, license, certificate, plate, vin, serial, imei,
    iban, account number, account no, card number, card no, policy number, policy no, insurance number, insurance no,
    device number, device no, key safe, keysafe, keysafe code, safe code, door code, gate code, alarm code, entry code, access code,
    key safe code, key safe number, lockbox, lockbox code, lock box, lock box code, keypad code`,
  trait: 'race, ethnicity, ethnic, nationality, citizenship, religion, marital, language, veteran, country',
  quantity: `amount, total, sum, cost, price, fee, income, salary, rent, balance, gift, donation, score, hours, minutes,
    duration, count, quantity, qty, size, weight, height, year`,
}

/** Abbreviations, plurals and other spellings, each after the word that the phrases use. */
export const SPELLINGS = `name names nm, forename forenames, surname surnames, nickname nicknames, alias aliases,
  address addresses addr adr addrs, email emails eml, phone phones telephone tel ph phn, mobile mob cellular,
  number numbers num nbr nr, code codes cd, date dt, year yr, month mo, birth brth, age ages, account acct,
  organization organisation, constituent cons constit, license licence, neighborhood neighbourhood, neighbor neighbour, preferred pref prf,
  emergency emerg emer, mother mothers, father fathers, spouse spouses, child childs, client clients, patient patients,
  applicant applicants, guardian guardians, dependent dependant, dependents dependants, counselor counsellor`

/** Words that mean a field only when nothing strange stands beside them: "Last", but not "Last Gift". */
export const WEAK_PHRASES =
  wordSet(`first last middle given mi birth born mail cell mobile st state unit flat postal cap
  title prefix trash particle grade residence`)

/** Words of labels that are people's names too. */
export const ALSO_NAMES = wordSet('price fee ward parish mac vin lon lat sum rent gift count')

export const FILLER =
  wordSet(`of the s and or what whats is are your please enter at in on for a required optional if any
  applicable mm dd yy yyyy aaaa c txt`)

/** Words after which a label goes on to say whose the value is: "Name of runner". */
export const CONNECTORS = wordSet('of for on de del du des da do di della der van')

/** Words that may stand beside any field without changing whose it is. */
export const NEUTRAL = wordSet('primary main current legal personal own full 1 value info details profile')

const CONTACT =
  'home work business office preferred alternate alternative alt other secondary second best contact safe reach you household'
const ADDRESS = `address street line home mailing mail postal residential residence physical permanent preferred
  billing shipping full complete with including household po box name card formatted`

const DATE = wordSet('date')

/** Further harmless words, by field. */
export const NEUTRAL_FOR: Partial<Record<Field, ReadonlySet<string>>> = {
  first_name: wordSet('first given forename billing'),
  middle_name: wordSet('name initial'),
  last_name: wordSet('surname last family billing'),
  full_name: wordSet('middle patronymic full'),
  birth_year: DATE,
  birth_month: DATE,
  birth_day: DATE,
  sex: wordSet('assigned code m f male female'),
  email: wordSet(`${CONTACT} address id from billing number cell mobile 0 2 3 4`),
  phone: wordSet(`${CONTACT} phone cell mobile landline number no day daytime evening night direct with including area
    code billing call sms 0 2 3 4`),
  address: wordSet(`${ADDRESS} number`),
  street_number: wordSet(ADDRESS),
  address_2: wordSet(`${ADDRESS} district neighborhood apt apartment suite unit`),
  unit: wordSet(`${ADDRESS} unit apt apartment suite number no`),
  city: wordSet(`${ADDRESS} city town suburb`),
  region: wordSet(`${ADDRESS} state province region territory county prefecture republic code abbreviation`),
  postcode: wordSet(`${ADDRESS} zip postcode 4 5 9 digit digits`),
  city_state_zip: wordSet(`${ADDRESS} state st province zip postcode post code`),
  id_number: wordSet('number no id digits'),
  updated: wordSet('last date time datetime record'),
  nickname: wordSet('preferred name nickname'),
  other_last_name: wordSet('last maiden former previous'),
  other_name: wordSet('name alias aka used'),
  organization: wordSet('name'),
  deleted: wordSet('flag record'),
  age: wordSet('years you'),
}

/** What a file may call the people it lists. */
export const SUBJECTS =
  wordSet(`client donor patient pt participant member mbr constituent customer cust applicant student
  guest survivor resident person individual supporter subscriber attendee recipient beneficiary respondent voter`)

/** These are the row's person only in a file that names nobody else, such as a list of volunteers. */
export const POSSIBLE_SUBJECTS = wordSet(`contact volunteer employee child youth tenant hoh lead candidate victim camper
  pupil learner rider player visitor passenger caller insured borrower buyer payer purchaser registrant holder cardholder addressee`)

/** People who are listed to be called, so that a bare "Phone" after their name is theirs. */
export const STANDBY_PEOPLE = wordSet('emergency ec ice kin nok reference references referee')

export const CHILDREN = wordSet('child student camper youth kid player dependent son daughter')

export const PARENTS = wordSet('parent parents mother mom father dad guardian')

/** People who may share the person's home, and so their phone and address. */
export const HOUSEMATES =
  wordSet(`${[...PARENTS].join(' ')} spouse sp partner husband wife caregiver carer sibling siblings
  brother sister son sons daughter daughters children kid kids relative dependent dependents roommate head coapplicant`)

/** Jobs that only people have, unlike a worker's or an agent's. Systems often name their holders by login. */
export const STAFF = wordSet(`caseworker caseworkers keyworker counselor advocate adviser advisor therapist doctor
  physician clinician practitioner nurse midwife pharmacist teacher tutor coach mentor attorney lawyer solicitor paralegal
  officer assessor fundraiser interviewer facilitator technician receptionist cashier salesperson`)

export const OTHER_PEOPLE =
  wordSet(`${[...STANDBY_PEOPLE, ...HOUSEMATES, ...STAFF].join(' ')} friend neighbor aunt uncle
  cousin grandmother grandfather grandparent worker manager staff dr pcp provider landlord supervisor assistant owner
  referrer referred referring referral interpreter assigned assignee by honoree tribute memory
  abuser perpetrator offender witness payee sponsor proxy representative agent coordinator cosigner signatory`)

/** Words for a party that is as often a program or a firm as a person. */
export const PARTIES = wordSet(`from to cc by owner contact author sender recipient user agent provider buyer seller
  reviewer who`)

/** What has a name, an address or a phone and is no person. */
export const THINGS = wordSet(`program programme project campaign fund event appeal company organization org business
  agency school employer account household family site shelter clinic hospital pharmacy church bank file product item user
  course class team group pet ip web website venue location host domain server table field tag package path type key
  remote local base wallet memory opportunity opp deal`)

/** Headers, as their letters alone, whose cells name goods, drugs, programmes or jobs. */
const THING_HEADERS = new RegExp(
  `^(?:${[
    '(?:product|(?:line)?item)s?(?:name|title)?|sku|brand|make|model|makemodel',
    '(?:current|home)?(?:med(?:ication|icine)?s?|drugs?|prescriptions?|rx|allerg(?:y|ies))(?:name)?',
    'program(?:me)?s?(?:name)?',
    '(?:job)?role|job(?:title)?|occupation',
  ].join('|')})$`,
)

export const isHeaderOfThings = (header: string): boolean =>
  THING_HEADERS.test(header.toLowerCase().replace(/[^a-z]/g, ''))

/** What a row may stand for besides a person, so that its id can name the row. */
export const EVENTS = wordSet(`case intake visit gift donation contribution transaction receipt registration enrollment
  enrolment application entry response submission order ticket encounter appointment membership serial signup booking`)

/** What heads free text, which often opens with a name. */
export const REMARKS = wordSet(
  'note notes comment comments remark remarks memo message narrative summary outcome description',
)

export const KEY_WORDS = wordSet('id ids uuid guid uid key identifier')
export const NUMBER_WORDS = wordSet('number no ref reference code')
export const RECORD_WORDS = wordSet(
  'rec record row unique internal system source external hmis crm civicrm salesforce lgl',
)
export const DATE_WORDS = wordSet('date dates datetime timestamp since anniversary created expires')

/** Words that make a column a remark about a field and not the field: "Email Opt Out", "Phone Type". */
export const ABOUT_A_FIELD = wordSet(`type status opt consent ok not permission quality verified valid preference label
  source count method length size width format pattern regex field placeholder error hint policy visible hidden enabled`)

/** Long enough, and far enough from other words, to be recognized with a typing slip. */
export const OFTEN_MISTYPED = [...wordSet('first address email phone surname birth postcode middle telephone apellido')]

import { foreignCues } from '../cue-words.ts'
import { anyOf } from '../letters.ts'
import { type NumberRecognizer, numbersOf, phrases, type Recognizer } from '../recognizer.ts'

const LOCKS =
  'door, gate, alarm, safe, keysafe, lock, lockbox, padlock, keypad, key box, locker, garage, entry, building'

const NUMBERED = 'client, patient, member, customer, employee, student, donor, participant, case'

const REFERENCED = `${NUMBERED}, claim, tenant, tenancy, applicant, application, referral, crime`

export const PIN_WORDS = phrases(
  'pin, pin code, cvv, cvc, security code, passcode, otp, verification code, one time code, login code, access code, lockbox, lock box, keypad, key safe, key safe number, combination, buzzer',
).concat(phrases(LOCKS).map((lock) => `${lock} code`))

/** Numbers with no one shape or checksum, known by their cue alone. */
export const IDENTIFIERS: NumberRecognizer[] = [
  {
    name: 'passport',
    type: 'NATIONAL_ID',
    context: phrases('passport, travel document'),
  },
  {
    name: 'driving-licence',
    type: 'NATIONAL_ID',
    context: ['driver', 'drivers', 'driving'].flatMap((whose) => [`${whose} license`, `${whose} licence`]),
    labels: phrases('dl, dln, licence, license, lic number, license number, licence number'),
  },
  {
    name: 'national-id',
    type: 'NATIONAL_ID',
    context: [
      ...foreignCues('nationalId'),
      ...phrases(`national id, national identity, national identification, national number, government id, state id,
      id card, identity card, identification card, identity document, identity number, identification number, personal id,
      health card, voter id, alien number, alien registration, green card, residence permit, visa number, citizen id`),
    ],
    labels: phrases(
      'id number, photo id, identification, uscis number, uscis receipt, nat id, mbi, hicn, ssn last, ssn last four, last ssn',
    ),
  },
  {
    name: 'tax-id',
    type: 'TAX_ID',
    context: [
      ...numbersOf('tax, vat'),
      ...phrases(
        'tax identification, tax identification number, taxpayer, tax payer, tax code, tax reference, taxpayer identification number',
      ),
    ],
    labels: phrases('tin, vat'),
  },
  {
    name: 'account-id',
    type: 'ACCOUNT_ID',
    context: [
      ...phrases('mrn, medical record, health record, bank account, beneficiary, medicaid, biometric, bban'),
      ...foreignCues('account'),
      ...numbersOf('account, patient, member, membership, customer, employee, student, policy, insurance, subscriber'),
    ],
    labels: [
      ...phrases(
        'account, acct, a c, sort code, s c, bsb, npi, chart, confirmation code, booking code, booking reference, device, dea, csn, accession, encounter, serial, serial number, sn, s n, imei, employee, badge, vin, license plate, licence plate, number plate',
      ),
      ...phrases(
        'van reg, car reg, vehicle reg, vrm, plate, plate number, tag number, docket, docket number, police report, police report number',
      ),
      ...phrases(REFERENCED).flatMap((thing) => [`${thing} ref`, `${thing} reference`]),
      ...phrases('snap case, tanf case, cps case, court case, insurance, policy, inmate, doc number'),
      ...phrases('library card, loyalty card, insurance card, membership card, vehicle identification number'),
      ...numbersOf(`client, case, claim, chart, donor, staff, badge, user, loan, plan, certificate, certificate license,
        participant, volunteer, resident, tenant, hmis, hospital, loyalty, frequent flyer, vehicle, device, inmate, offender,
        fob, emp, pat, pt, group, rx, visit, booking, confirmation, reservation, bar, benefit, ebt, payroll, pupil`),
    ],
  },
  {
    name: 'pin',
    type: 'SECRET',
    labels: PIN_WORDS,
  },
]

/** Ids that are too short, or too oddly spaced, to be taken for a number after a cue. */
export const SHORT_IDENTIFIERS: Recognizer[] = [
  {
    name: 'fhir-identifier',
    type: 'ACCOUNT_ID',
    trigger: ['"system"', '<system ', '"identifier"'],
    // A value beside a system that is a URI, in either order. A quantity's value has no quotes.
    pattern:
      /"value" ?: ?"(?:(?<="system" ?: ?"(?:https?|urn):[^"]{1,160}",\s{0,40}"value" ?: ?"|"identifier" ?: ?\[?\s{0,40}\{[^{}]{0,160}|"(?:MR|SS|DL|PPN|MB|AN|PI)"[^[]{0,240})|(?=[^"]{1,64}",\s{0,40}"system" ?: ?"(?:https?|urn):))(?<value>[^"\s]{0,32}\d[^"\s]{0,32})"/,
    confidence: 0.65,
  },
  {
    name: 'fhir-identifier',
    type: 'ACCOUNT_ID',
    trigger: '<system ',
    pattern: /<system value="(?:https?|urn):[^"]{1,160}" ?\/>\s{0,40}<value value="(?<value>[^"]{1,64})"/,
    confidence: 0.65,
  },
  {
    name: 'fhir-identifier',
    type: 'ACCOUNT_ID',
    trigger: ['Patient/', 'Person/', '"Patient"'],
    pattern:
      /(?:\b(?:Patient|RelatedPerson)\/|"resourceType" ?: ?"Patient",\s{0,40}"id" ?: ?")(?<value>[\w-]{0,32}\d[\w-]{0,32})/,
    confidence: 0.6,
  },
  {
    name: 'last-four',
    type: 'ACCOUNT_ID',
    trigger: ['last 0', 'last0', 'last four'],
    pattern: /\blast ?(?:4|four)(?: digits)?(?: is| are|:)? (?<value>\d{4})(?![\w/-]|[.,:]\d)/i,
    confidence: 0.55,
  },
  {
    name: 'last-four',
    type: 'ACCOUNT_ID',
    trigger: [' ends ', ' ended ', ' ending '],
    startsAtTrigger: true,
    pattern:
      / end(?:s|ed|ing)(?<=\b(?:ssn|social|sin|tin|itin|ein|number|acct|passport|licen[cs]e|mrn|id|phone|cell|mobile) \w{4,6})(?: in| with)? (?<value>\d{4})(?![\w/-]|[.,:]\d)/i,
    confidence: 0.5,
  },
  {
    name: 'account-id',
    type: 'ACCOUNT_ID',
    trigger: '00-00-00 00000000',
    startsAtTrigger: true,
    // A sort code and its account.
    pattern: /(?<![\w-])\d\d-\d\d-\d\d \d{8}\b/,
    confidence: 0.6,
  },
  {
    name: 'extension',
    type: 'PHONE',
    trigger: [' x0000', '(x0000', 'ext 000', 'ext. 000', 'extension 000'],
    pattern:
      /(?:x(?<=[A-Za-z,:] \(?x)(?=\d{4})(?!1000|1080|1024)|\b[Ee]xt(?:\.|ension)? )(?<!\d,? \w{3,9}\.? )(?<value>\d{3,8})(?![\w-]|[.,]\d)/,
    confidence: 0.5,
  },
  {
    name: 'spoken-number',
    type: 'ACCOUNT_ID',
    trigger: ' as in ',
    // Letters that are spelled out by words, and the digits after them.
    pattern: /\b(?:[A-Z],? as in [A-Za-z]{3,12},? ){1,6}\d(?:,? ?\d|-\d){2,18}/,
    confidence: 0.6,
  },
  {
    name: 'slack-member',
    type: 'ACCOUNT_ID',
    trigger: '<@',
    pattern: /<@!?(?<value>[UW][A-Z\d]{8,12}|\d{17,20})[>|]/,
    confidence: 0.7,
  },
  {
    name: 'ssn-last-four',
    type: 'NATIONAL_ID',
    trigger: ['x-', '*-', 'last 4', 'last four', ' ending', '(ending'],
    pattern:
      /(?:[x*]{3}-[x*]{2}-|(?:last (?:4|four)(?: digits)?(?: of)?(?: [a-z]{2,5})? (?:ssn|social)|(?:ssn|social)[ (]{1,2}(?:last (?:4|four)|ending))[^\d.]{1,40})(?<value>\d{4})(?![\d-])/i,
    confidence: 0.7,
  },
  {
    name: 'last-four',
    type: 'ACCOUNT_ID',
    trigger: ['last 4', 'last four'],
    // The second answer to a question that asks two things.
    pattern:
      /\blast (?:4|four)(?: digits)?(?: of [a-z' ]{2,40})?\?\s{1,4}[^\n?]{0,120}(?:it['’]?s|\bis|\band|[a-z]{3},|\d{4},|\.) (?<value>\d{4})(?![\w/-]|[.,:]\d)/i,
    confidence: 0.5,
  },
  {
    name: 'alien-number',
    type: 'NATIONAL_ID',
    trigger: ['A-number', 'A#', 'A #'],
    pattern: /\bA(?:-[Nn]umber| ?#)(?: is)?[: ]{0,3}(?<value>A?-?\d{2,3}[ -]?\d{3}[ -]?\d{3})\b/,
    confidence: 0.8,
  },
  {
    name: 'driving-licence',
    type: 'NATIONAL_ID',
    trigger: 'DL',
    // The state that issued it stands between the label and the number.
    pattern: /\bDLN?[ #:]{1,3}\(?[A-Z]{2}\)?[ #:]{1,3}(?<value>[A-Z]?\d[\d-]{5,18})\b/,
    confidence: 0.7,
  },
  {
    name: 'number-plate',
    type: 'ACCOUNT_ID',
    trigger: ['plate', 'tag ', 'rego', 'reg ', 'registration'],
    pattern:
      /\b(?:[Pp]late|PLATE|tag|[Rr]ego?|[Rr]egistration)s?(?: number| no\.| ?#)?(?: is| was)?[:. ]{1,40}(?<value>[A-Z]{2,3}\d{0,2}[ -]?\d{3,4}|[A-Z]{2}\d\d [A-Z]{3}|\d[A-Z\d]{2,3} [A-Z\d]{3})\b/,
    confidence: 0.7,
  },
  {
    name: 'number-plate',
    type: 'ACCOUNT_ID',
    trigger: [/(?<=[^\w])[A-Za-z][A-Za-z]\d\d [A-Za-z]/, /(?<=[^\w])[A-Z]\d{2,3} [A-Z]/],
    startsAtTrigger: true,
    // British plates, whose shape is a postcode's or a product's too.
    pattern:
      /(?:[A-Z]{2}\d\d [A-Z]{3}|[A-Z]\d{2,3} [A-Z]{3}|[a-z]{2}\d\d (?!and|the|for|was|but|has)[a-z]{3})(?![\w-])/,
    context: phrases(
      'vehicle, car, van, motorbike, motorcycle, lorry, drives, driving, reg, registration, plate, vrm, vrn',
    ),
    confidence: 0.7,
  },
  {
    name: 'number-plate',
    type: 'ACCOUNT_ID',
    trigger: /\d\d\d [A-Z][A-Z]/,
    startsAtTrigger: true,
    // Under any other label, this is an amount.
    pattern: /(?<![\w.,])\d{3} (?!USD|EUR|GBP|CAD|AUD)[A-Z]{3}(?![\w-])/,
    context: phrases('plate, rego'),
    confidence: 0.7,
  },
  {
    name: 'account-id',
    type: 'ACCOUNT_ID',
    trigger: [
      / [Ii][Dd][:#]? ?#?\d/,
      / #[:#]? ?#?\d/,
      'mrn',
      'badge',
      ' no. 000',
      ' no 000',
      ' number 000',
      ' number: 000',
    ],
    pattern:
      /\d{3,4}(?![\w/-]|[.,: ]\d)(?<=\b(?:(?:client|patient|member|customer|employee|student|donor|case|hmis) (?:id|#|no\.?|number)|mrn|badge(?: (?:id|no\.?|number))?)[:#]? ?#?\d{3,4})/i,
    confidence: 0.7,
  },
  {
    name: 'account-id',
    type: 'ACCOUNT_ID',
    trigger: phrases(NUMBERED).map((whose) => `${whose} 00000`),
    startsAtTrigger: true,
    // A colon would make it the label of a branch in code.
    pattern: () => new RegExp(String.raw`\b${anyOf(phrases(NUMBERED))} (?<value>\d{5,6})(?![\w/:-]|[.,]\d)`, 'i'),
    confidence: 0.55,
  },
]

/** A number after one of these is that thing's, whatever cue stands further back. */
export const IMPERSONAL: NumberRecognizer = {
  name: 'impersonal',
  type: 'NONE',
  labels:
    phrases(`order, invoice, ticket, request, transaction, trace, job, process, thread, pid, port, version, build, line,
    amount, total, balance, limit, price, cost, charged, fee, paid, size, bytes, count, length, offset, timeout, duration,
    error, status, time, timestamp, date, expires, expiry, issued, since, year, zip, system call, function call, rfc,
    hash, sha, commit, checksum, revision, release, sku, isbn, issn, doi, pmid, upc, ean, barcode, model, part, product, item, asset, tracking,
    shipment, po, purchase order, receipt, quote, issue, bug, pr, run, span, seq, sequence, population, revenue, budget,
    salary, gross, net, subtotal, sum, quantity, qty, rows, results, views, created, updated, modified, ts, epoch, seed, loinc, snomed, cpt,
    ndc, icd, clinical code, error code, exit code, status code, promo code, coupon, flight, lot, index, page, rank, score, latency, elapsed, max, min`),
}

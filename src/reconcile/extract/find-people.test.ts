import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { type Findings, isDoubtful } from '../../formats/forms/finding.ts'
import { wordsOfText } from '../../formats/pages/text-page.ts'
import { roleOf } from '../../person/consent/headers.ts'
import { CLIENT_FIELDS, fieldOf } from './client-fields.ts'
import { findPeople } from './find-people.ts'

/** Each client as "name | dob | address | email | phone | consent", without the absent fields. */
const inWords = (person: Findings) => CLIENT_FIELDS.flatMap((field) => fieldOf(person, field)?.value ?? []).join(' | ')
const read = (text: string) => findPeople(text.split('\f').map(wordsOfText)).map(inWords)

describe('labels', () => {
  test.for([
    ['Name: Ana Ruiz DOB: 3/9/1984 Marital status: single', 'Ana Ruiz | 3/9/1984'],
    ['Name:____Ana Ruiz____ Phone:__415-555-0132__', 'Ana Ruiz | 415-555-0132'],
    ['1. Full legal name ........ Ana Ruiz\n2. Cell phone number ...... (415) 555-0132', 'Ana Ruiz | (415) 555-0132'],
    ['First name: Ana  M.I.: B  Last name: Ruiz', 'Ana B Ruiz'],
    ['Name (last, first): Ruiz Ana\nDate of birth (dd/mm/yyyy): 09/03/1984', 'Ruiz, Ana | 1984-03-09'],
    [
      'Nombre: Ana\nApellido paterno: Ruiz\nApellido materno: Peña\nFecha de nacimiento: 9 de marzo de 1984',
      'Ana Ruiz Peña | 9 de marzo de 1984',
    ],
    [
      'What is your name?\nAna Ruiz\n\nWhat is the best number to reach you?\n415-555-0132\n\nYour e-mail\nana@example.org',
      'Ana Ruiz | ana@example.org | 415-555-0132',
    ],
    ['Ana Ruiz\t3/9/1984\nName\tDate of birth\n\n415-555-0132\nPhone', 'Ana Ruiz | 3/9/1984 | 415-555-0132'],
    [
      'Name: Ana Ruiz\nAddress: 12 Elm Street Apt: 4B City: Boise State: ID Zip: 83702',
      'Ana Ruiz | 12 Elm Street, Apt 4B, Boise, ID 83702',
    ],
    [
      'Name\tAna Ruiz\nAddress\t12 Elm St\nCity, State, Zip\tDetroit, MI 48201\nAge\t40',
      'Ana Ruiz | 12 Elm St, Detroit, MI 48201',
    ],
    [
      'Name: Ana Ruiz\nAddress: 12 Elm St\n         Boise, ID 83702\nPhone: none\nEmail: n/a',
      'Ana Ruiz | 12 Elm St, Boise, ID 83702',
    ],
    [
      'Name: Ana Ruiz\nPlace of birth: Lima\nPreferred name: Anita\nProgram name: Fresh Start\nDate: 1/2/2024',
      'Ana Ruiz',
    ],
    ['Name: Ana Ruiz\nAddress 12 Elm St\nCity, State, ZIP Tulsa, OK 74103', 'Ana Ruiz | 12 Elm St, Tulsa, OK 74103'],
    ['Name\tCity\tState\nAna Ruiz\tTulsa\tOK', 'Ana Ruiz | Tulsa, OK'],
    ['Nombre: Ana Ruiz\nCiudad: Tulsa  C.P.: 74103', 'Ana Ruiz | Tulsa, 74103'],
    ['NAME: ANA RUIZ\nD.O.B.: 1984-03-09\nTEL: 415.555.0132', 'ANA RUIZ | 1984-03-09 | 415.555.0132'],
    ['Name: Ana Ruiz\nPhone or email: 415-555-0132', 'Ana Ruiz | 415-555-0132'],
    [
      'Name: Ana Ruiz\nWhere are you staying right now?\n12 Elm St\nBest number:\n415-555-0132',
      'Ana Ruiz | 12 Elm St | 415-555-0132',
    ],
    ["Child's name: Al Ruiz\nChild's birth date: 1/2/2016\nParent name: Ana Ruiz", 'Al Ruiz | 1/2/2016'],
    ['Name: Ana Ruiz\nAddress 1: 12 Elm St\nAddress line 2: Suite 4', 'Ana Ruiz | 12 Elm St, Suite 4'],
    ['Name: Son Case\nPhone:\nDate: 01-02-2024', 'Son Case'],
  ])('%j', ([text, expected]) => expect(read(text)).toEqual([expected]))
})

describe('another person is not the client', () => {
  test.for([
    'Name: Ana Ruiz\nEmergency contact: Jo Kim  Phone: 415-555-0199',
    'Name: Ana Ruiz\nPhone:\nEMERGENCY CONTACT\nName: Jo Kim\nPhone: 415-555-0199\nEmail: jo@example.org',
    'Name: Ana Ruiz\nIn case of emergency, please notify:\nName: Jo Kim\nPhone: 415-555-0199',
    'Name: Ana Ruiz\nWhom shall we ring if things go wrong\nName: Jo Kim\nPhone: 415-555-0199',
    'Caseworker: Jo Kim\nPhone: 415-555-0199\nName: Ana Ruiz',
    'Caseworker:\nName: Ana Ruiz',
    'Name: Ana Ruiz\nPrimary contact: Jo Kim\nPhone: 415-555-0199',
    'Nombre: Ana Ruiz\nPersona de contacto: Jo Kim\nTeléfono: 415-555-0199',
    "Name: Ana Ruiz\nChild's name: Al Ruiz",
    '\tApplicant\tCo-applicant\nName\tAna Ruiz\tJo Ruiz\nPhone\t\t415-555-0199',
    '\tSpouse\tClient\nName\tJo Ruiz\tAna Ruiz\nPhone\t415-555-0199\t',
    'Referring agency\nName: Jo Kim\nPhone: 415-555-0199\nClient information\nName: Ana Ruiz',
    'Hope House\nPhone: 415-555-0100\n\nName: Ana Ruiz\nPhone:',
    "Name: Ana Ruiz\nSpouse's name: Jo Ruiz\nSpouse's date of birth: 1/2/1980",
    'Nombre completo: Ana Ruiz\nContacto de emergencia\nNombre: Jo Kim\nTeléfono: 415-555-0199',
    'Name: Ana Ruiz\n\nName\tRelationship\tDOB\nJo Ruiz\tson\t1/2/2010\nAl Ruiz\tson\t3/4/2012',
    'Name: Ana Ruiz\nEmergency contact\fName: Jo Kim\nPhone: 415-555-0199',
  ])('%j', (text) => expect(read(text)).toEqual(['Ana Ruiz']))
})

describe('many people and pages', () => {
  test('a column with an unknown word in its header is read, doubtfully', () => {
    const people = findPeople([wordsOfText('Name\tPickup address\nAna Ruiz\t12 Elm St\nJo Kim\t9 Oak St')])
    expect(people.map(inWords)).toEqual(['Ana Ruiz | 12 Elm St', 'Jo Kim | 9 Oak St'])
    expect(people.map(isDoubtful)).toEqual([true, true])
  })

  test('like entries on one page are a client each', () => {
    const names = ['Ana Ruiz', 'Jo Kim', 'Al Diaz']
    expect(read(names.map((name, at) => `Name: ${name}\nPhone: 415-555-013${at}`).join('\n\n'))).toEqual(
      names.map((name, at) => `${name} | 415-555-013${at}`),
    )
  })

  test("a list under a client's form is their household", () => {
    const form =
      'Name: Ana Ruiz\nDOB: 3/9/1984\n\nWho else lives with you\nName\tDOB\nJo Ruiz\t1/2/2010\nAl Ruiz\t3/4/2012'
    expect(read(form)).toEqual(['Ana Ruiz | 3/9/1984'])
  })

  test('cells that wrap around the middle of their row stay with it', () => {
    const lines: [top: number, text: string][] = [
      [0, 'Name          Born       Address          Phone or email'],
      [1.3, '                         12 North Elm'],
      [1.7, 'Ana Ruiz-     12/30/199'],
      [2.2, '                         Street, Tulsa OK 415-555-0132'],
      [2.6, 'Novak         0'],
      [3.1, '                         74103'],
      [4.4, 'Jo Kim        1/2/1980   9 Oak St         jo@example.org'],
    ]
    const words = lines.flatMap(([top, text]) =>
      wordsOfText(text).map((word) => ({ ...word, box: { ...word.box, top, bottom: top + 1 } })),
    )
    expect(findPeople([words]).map(inWords)).toEqual([
      'Ana Ruiz-Novak | 12/30/1990 | 12 North Elm Street, Tulsa OK 74103 | 415-555-0132',
      'Jo Kim | 1/2/1980 | 9 Oak St | jo@example.org',
    ])
  })

  test('a sheet goes on over a page without its header', () => {
    const sheet =
      'Sign-in\nName\tTime in\tPhone\tConsent\nAna Ruiz\t9:05\t415-555-0132\tY\nJo Kim\t9:10\t\tN\fAl Diaz\t9:20\t415-555-0177\t'
    expect(read(sheet)).toEqual(['Ana Ruiz | 415-555-0132 | yes', 'Jo Kim | no', 'Al Diaz | 415-555-0177'])
  })

  test.for(['-----', '=====\t=====', '```', '* * *'])('the rule %j in a sheet costs no row', (rule) => {
    const sheet = ['Name\tConsent', rule, 'Ana Ruiz\tY', 'Jo Kim\tN', rule].join('\n')
    expect(read(sheet)).toEqual(['Ana Ruiz | yes', 'Jo Kim | no'])
  })

  test('colour codes, control characters and loose accents stay out of values', () => {
    const form = 'Name: Jose\u0301 Ruiz\nDOB: 3/9/1984\0\n\x1b[32mConsent: no\x1b[0m'
    expect(read(form)).toEqual(['José Ruiz | 3/9/1984 | no'])
  })

  test('a running header is the same client, and a new form is another', () => {
    const forms = 'Name: Ana Ruiz\nDOB: 3/9/1984\fClient: Ana Ruiz\nPhone: 415-555-0132\fName: Jo Kim\nDOB: 1/2/1980'
    expect(read(forms)).toEqual(['Ana Ruiz | 3/9/1984 | 415-555-0132', 'Jo Kim | 1/2/1980'])
  })

  test("relatives' forms in one file are kept apart, and so are namesakes'", () => {
    const form = (given: string, born: string) => `Last name: Ruiz\nFirst name: ${given}\nDOB: ${born}`
    expect(read([form('Ana', '3/9/1984'), form('Jo', '1/2/2010'), form('Jo', '5/6/1950')].join('\f'))).toEqual([
      'Ana Ruiz | 3/9/1984',
      'Jo Ruiz | 1/2/2010',
      'Jo Ruiz | 5/6/1950',
    ])
  })
})

describe('consent', () => {
  test.for([
    ['Consent: Yes', 'yes'],
    ['Consentimiento: no', 'no'],
    ['Consent - yes', 'yes'],
    ['I do not agree to my details being passed on.', 'no'],
    ['Can we contact you? ☐ Yes ☒ No', 'no'],
    ['Can we contact you? ☒ Yes ☐ No', undefined],
    ['Can we contact you at work? ☐ Yes ☒ No', undefined],
    ['Consent refused: Yes', 'no'],
    ['Consent refused: No', undefined],
    ['Do you wish to withdraw your consent? ☒ Yes ☐ No', 'no'],
    ['Did the client decline consent?\nYes', 'no'],
    ['Do you consent, knowing that you may withdraw at any time? ☒ Yes ☐ No', 'yes'],
    ['Consent: yes\n☒ Do not share my information', 'no'],
    ['Do not share my information: ☒', 'no'],
    ['Consent: yes\n☐ Do not share my information', 'yes'],
    ['Consent: Yes / No', undefined],
    ['May we share your details? [ ] Yes [x] No', 'no'],
    ['May we share your details? Yes ☒ No ☐', 'yes'],
    ['May we share your details? Yes _X_ No ___', 'yes'],
    ['Do you consent to our keeping your details and sharing them with the county housing office?\nYes', 'yes'],
    ['☐ I agree to share my data\n☒ I do not agree', 'no'],
    ['☒ I do not consent to sharing', 'no'],
    ['☒ Sí, autorizo   ☐ No autorizo', 'yes'],
    ['☐ I consent to sharing', undefined],
    ['X I authorize release      I do not authorize release', 'yes'],
    ['I authorize release      X I do not authorize release', 'no'],
    ['☒ I agree to sharing, but not with the county', undefined],
    ['Consent: ☒ Yes ☒ No', 'no'],
    ['☒ I consent to photos', undefined],
    ['Photo consent: yes', undefined],
    ['☒ I agree to photos\n☐ I consent to sharing my data', undefined],
    ['Consent to share: ☐ Yes ☐ No\nVeteran? ☒ Yes ☐ No', undefined],
    ['Consent to share:\nVeteran? ☒ Yes ☐ No', undefined],
    ['Consent (required): Yes', 'yes'],
    ['Consent to share data          Yes          No', undefined],
    ['Consent:   Sí          No', undefined],
    ['☒ Consent refused', 'no'],
    ['☒ Release on file', 'yes'],
    ['☐ Release on file', undefined],
    ['☒ No release on file', 'no'],
    ['☐ ROI signed   ☒ ROI declined', 'no'],
    ['☒ Release of information needed', undefined],
    ['HIPAA release: Declined', 'no'],
    ['Release of information: Revoked', 'no'],
    ['Has the client signed a release? ☐ Yes ☒ No', 'no'],
    ['May we release your records to the county? ☐ Yes ☒ No', 'no'],
    ['☒ Do not release my information', 'no'],
    ['☒ Do not release to father', undefined],
    ['☒ I agree to the release of liability', undefined],
    ['☒ I do not agree to the release of information and waiver of liability', 'no'],
    ['Photo release form\n☒ I agree', undefined],
    ['RELEASE OF INFORMATION\nThis covers treatment too.\n☒ I do not consent', 'no'],
    ['RELEASE OF INFORMATION\nWe work with others.\nIf you agree, we tell\nthem what you need.\n☐ Yes ☒ No', 'no'],
  ])('%j', ([text, expected]) =>
    expect(read(`Name: Ana Ruiz\n${text}`)).toEqual([['Ana Ruiz', expected ?? []].flat().join(' | ')]),
  )
})

test.for([
  ['Photo consent', ['Ana Ruiz', 'Jo Kim']],
  ['Consent refused', ['Ana Ruiz | no', 'Jo Kim']],
  ['Do not share', ['Ana Ruiz | no', 'Jo Kim']],
] as const)('a column headed %j grants nothing', ([header, expected]) =>
  expect(read(`Name\t${header}\nAna Ruiz\tY\nJo Kim\tN`)).toEqual(expected),
)

describe.for([
  ...[
    'Release on file',
    'Release signed',
    'Signed release',
    'Release form',
    'Release of information',
    'Release of Information (ROI)',
    'Release of medical records',
    'Information release',
    'Info release on file',
    'HIPAA release',
    'ROI',
    'R.O.I. on file',
    'ROI signed',
    'OK to release info',
    'Consent to release information',
    'Divulgación de información',
  ].map((wording) => [wording, 'status', 'yes', 'no']),
  ...[
    'Release refused',
    'ROI revoked',
    'No release on file',
    'Release not signed',
    'Refused to sign release',
    'Do not release',
  ].map((wording) => [wording, 'optOut', 'no', undefined]),
  ['Release', 'veto', undefined, 'no'],
  ['ROI needed', undefined, undefined, 'no'],
  ['Photo release signed', 'narrow'],
  ['Media release form', 'narrow'],
  ...[
    'Release date',
    'Date of release',
    'Released',
    'Work release granted',
    'Release from prison',
    'Liability release signed',
    'Signed release of liability',
    'Waiver and release on file',
  ].map((wording) => [wording]),
])('the wording %j', ([wording = '', role, afterYes, afterNo]) => {
  const clients = [
    ['Ana Ruiz', afterYes ?? []],
    ['Jo Kim', afterNo ?? []],
  ].map((client) => client.flat().join(' | '))

  test("in a spreadsheet's header", () => expect(roleOf(wording)).toBe(role))
  test('over a column', () => expect(read(`Name\t${wording}\nAna Ruiz\tYes\nJo Kim\tNo`)).toEqual(clients))
  test.for([
    [': Yes', ': No'],
    ['? ☒ Yes ☐ No', '? ☐ Yes ☒ No'],
  ])('before %j', ([yes, no]) =>
    expect([`Name: Ana Ruiz\n${wording}${yes}`, `Name: Jo Kim\n${wording}${no}`].flatMap(read)).toEqual(clients),
  )
})

test.for([
  ['She declined to sign a release of information.', 'no'],
  ['Her ROI was revoked in May.', 'no'],
  ['She declined to sign a photo release form.', undefined],
  ['She has no release date.', undefined],
])('a letter that says %j', ([sentence, expected]) => {
  const [person] = findPeople([wordsOfText(`I am referring Ana Ruiz, born on March 9, 1984. ${sentence}`)])
  expect(fieldOf(person, 'consent')?.value).toBe(expected)
})

describe('prose', () => {
  test.for([
    [
      'Hello, my name is Ana Ruiz. I was born on March 9, 1984 and my phone is 415-555-0132. My sister Joan Kim is at 415-555-0199.',
      'Ana Ruiz | March 9, 1984 | 415-555-0132',
    ],
    [
      'Dear Peter Novak,\n\nI am referring Ana Ruiz for housing. Her email is ana@example.org. Call me at 415-555-0199.\n\nRegards,\nJoan Kim\njoan@example.org',
      'Ana Ruiz | ana@example.org',
    ],
    [
      'Client: Ana Ruiz\n\nWe spoke at length today, and Ana said that she can be reached on 415-555-0132 in the evenings.',
      'Ana Ruiz | 415-555-0132',
    ],
    [
      'I am referring Peter Novak, who lives with his daughter Nina. His phone is 415-555-0132.',
      'Peter Novak | 415-555-0132',
    ],
    ['I am referring Ana Ruiz, who lives with her daughter Nina. Her phone is 415-555-0199.', 'Ana Ruiz'],
    ['Me llamo Ana Ruiz y mi teléfono es 415-555-0132.', 'Ana Ruiz | 415-555-0132'],
    ['Please see the attached form.\n\nThanks,\nJoan Kim\n415-555-0199', undefined],
    ['This is Joan Kim, a caseworker at the shelter. My number is 415-555-0199.', undefined],
  ])('%j', ([text, expected]) => expect(read(text ?? '')).toEqual(expected ? [expected] : []))

  test('a person whom nothing introduces as the client is doubtful', () => {
    expect(findPeople([wordsOfText('Yesterday Ana Ruiz phoned from 415-555-0132.')]).map(isDoubtful)).toEqual([true])
  })
})

test('a badly read word makes its record doubtful, and its yes unclear', () => {
  const words = wordsOfText('Name: Ana Ruiz\nConsent: Yes').map((word) => ({
    ...word,
    confidence: /Ruiz|Yes/.test(word.text) ? 0.5 : 0.96,
  }))
  const [person] = findPeople([words])
  expect([isDoubtful(person), fieldOf(person, 'consent')?.value]).toEqual([true, 'yes?'])
})

test('whatever a page holds, every name found is on it', () => {
  const piece = fc.constantFrom(
    'Name',
    'Name:',
    ':',
    'Phone',
    'Ana',
    'Ruiz',
    '☒',
    '☐',
    'X',
    'Yes',
    'consent',
    '(',
    ')',
    '[',
    ']',
    '___',
    '\n',
    '\t',
    '  ',
    '\f',
    '3/9/1984',
    'Emergency contact',
    '?',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.join(' ')
      for (const { name } of findPeople(text.split('\f').map(wordsOfText)))
        for (const word of name?.value.split(/,? /) ?? []) expect(text).toContain(word)
    }),
    { numRuns: 400 },
  )
})

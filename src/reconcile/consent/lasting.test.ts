import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { everythingIn, scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'
import { exportPeople } from '../export/export-people.ts'
import { refreshOutputs } from '../outputs/write-outputs.ts'
import { destroy } from '../retention/delete.ts'
import { split } from '../review/decide.ts'
import { personNamed } from '../review/lookup.ts'
import { editLog } from './edit-log.ts'
import { ConsentGate } from './gate.ts'
import { liftLog, liftRefusals } from './lift.ts'

const lines = (...rows) => `${rows.join('\n')}\n`
const HEAD = 'Client ID,First Name,Last Name,DOB,Address,Email'
const NELL = '1,Nell,Okafor,1971-04-19,12 Quarry Lane,nell@example.com'
const OTHERS = ['2,Piet,Jansen,1950-01-30,7 Dock Road,piet@example.com', '3,Suki,Tanabe,1988-09-14,3 Mill Way,']
const crm = (header, nell, other = '') =>
  lines(`${HEAD},${header}`, ...(nell === undefined ? [] : [nell]), ...OTHERS.map((row) => `${row},${other}`))
const GIFTS = lines('Name,Address,Email,Amount', 'Nell Okafor,12 Quarry Lane,nell@example.com,20.00')
const isOut = (space) => /nell/i.test(readFileSync(join(space.out, 'resolved.csv'), 'utf8'))
const upload = (name, text) => ({ name, bytes: Buffer.from(text) })

async function refusing() {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`), 'gifts.csv': GIFTS })
  return space
}

describe('a no', () => {
  test.each([
    ['its row leaves', crm('Do Not Contact')],
    ['its column is deleted', lines(HEAD, NELL, ...OTHERS)],
    ['its header is renamed', crm('Flag', `${NELL},X`)],
    ['she moves and marries', crm('Do Not Contact', '1,Nell,Brandt,1971-04-19,99 Far Hill,nb@example.com,X')],
    ['her id passes to her husband', crm('Do Not Contact', '1,Victor,Okafor,,12 Quarry Lane,,')],
    [
      'she is entered anew, with a default',
      crm('Do Not Contact', '9,Nell,Okafor,1971-04-19,12 Quarry Lane,n2@example.com,0'),
    ],
  ])('survives when %s', async (_, next) => {
    const space = await refusing()
    await space.run({ 'crm.csv': next })
    expect(isOut(space)).toBe(false)
    expect(space.read('resolved.csv').length).toBeGreaterThan(1)
  })

  test.each([
    ['an older copy of the file has her earlier yes', 'Yes,2024-02-19', 'Yes,2024-01-15'],
    ['the column comes back blank for everyone', ',', ','],
  ])('survives when %s', async (_, nell, other) => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Consent,Consent Date', `${NELL},No,2025-03-17`, 'Yes,2024-01-15') })
    await space.run({ 'crm.csv': crm('Consent,Consent Date', `${NELL},${nell}`, other) })
    expect(isOut(space)).toBe(false)
  })

  test("withholds a couple's row that names her, also once her own is gone", async () => {
    const space = scratchWorkspace()
    const couples = lines(
      'Name,Address',
      'Victor & Nell Okafor,12 Quarry Lane',
      'Ines and Victor Okafor,12 Quarry Lane',
    )
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`), 'gifts.csv': couples })
    expect(isOut(space)).toBe(false)
    await space.run({ 'crm.csv': crm('Do Not Contact') })
    expect(isOut(space)).toBe(false)
    expect(space.read('resolved.csv')).toHaveLength(3)
  })

  test.each([
    ["a couple's row", 'Victor & Nell Okafor,12 Quarry Lane,X,0'],
    ["a household's row", 'The Okafor Family,12 Quarry Lane,X,0'],
    ['a row that names only her husband', 'Mr. and Mrs. Victor Okafor,12 Quarry Lane,X,0'],
    ['a row marked deleted', 'Nell Okafor,12 Quarry Lane,X,1'],
  ])('in %s holds for her own', async (_, row) => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': lines('Name,Address,Do Not Contact,Is Deleted', row), 'gifts.csv': GIFTS })
    expect(isOut(space)).toBe(false)
  })

  test.each([
    ['the row leaves', 'Piet Jansen,7 Dock Road,'],
    ['the couple moves', 'Victor & Nell Okafor,4 Far Hill,X'],
  ])("in a couple's row holds for each partner when %s", async (_, next) => {
    const space = scratchWorkspace()
    const couples = (row) => lines('Name,Address,Do Not Contact', row, 'Suki Tanabe,3 Mill Way,')
    await space.run({ 'crm.csv': couples('Victor & Nell Okafor,12 Quarry Lane,X'), 'gifts.csv': GIFTS })
    await space.run({ 'crm.csv': couples(next) })
    expect(isOut(space)).toBe(false)
    await space.run({
      'event.csv': lines('Name,Address', 'Victor Okafor,12 Quarry Lane', 'Ines Okafor,12 Quarry Lane'),
    })
    expect(space.read('resolved.csv').flatMap(({ Name }) => Name.match(/\w+ Okafor/) ?? [])).toEqual(['Ines Okafor'])
  })

  test.each([
    ['hers', 'X', ''],
    ["the couple's", '', 'X'],
  ])('that is %s holds for both rows when she moves', async (_, own, shared) => {
    const space = scratchWorkspace()
    const couples = lines('Name,Address,Opt out', `Victor & Nell Okafor,12 Quarry Lane,${shared}`)
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},${own}`), 'couples.csv': couples })
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL.replace('12 Quarry', '4 Far')},${own}`) })
    expect(isOut(space)).toBe(false)
  })

  test("to the post in a couple's row is each partner's, until that cell is edited", async () => {
    const space = scratchWorkspace()
    const optOuts = []
    for (const codes of ['Board; Do Not Mail', 'Board']) {
      await space.run({
        'crm.csv': lines('Name,Address,Codes', `Victor & Nell Okafor,12 Quarry Lane,${codes}`),
        'gifts.csv': GIFTS,
      })
      optOuts.push(space.read('resolved.csv').find(({ Email }) => Email).opt_outs)
    }
    expect(optOuts).toEqual(['post', undefined])
  })

  test('is not ended by "N/A" in its cell, but by a yes there', async () => {
    const space = scratchWorkspace()
    const outcomes = []
    for (const answer of ['No', 'N/A', 'Pending', 'Yes']) {
      await space.run({ 'crm.csv': crm('Consent', `${NELL},${answer}`, 'Yes') })
      outcomes.push(isOut(space))
    }
    expect(outcomes).toEqual([false, false, false, true])
  })

  test('reaches the exports that lie in the workspace', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},`) })
    for (const format of ['csv', 'xlsx', 'salesforce']) await exportPeople(space.open(), { format })
    await exportList(space.open(), { format: 'tagged' })
    const folder = join(space.out, 'export')
    const before = readdirSync(folder)
    await space.run({ 'gifts.csv': GIFTS })
    expect(readdirSync(folder)).toEqual(before)

    const { warnings } = await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`) })
    expect(everythingIn(folder)).not.toMatch(/okafor|xlsx/)
    expect(everythingIn(folder).match(/jansen/g).length).toBeGreaterThan(2)
    expect(warnings.map(({ code }) => code)).toContain('exports-outdated')
  })

  test('is read from the name of a list of such people', async () => {
    const space = scratchWorkspace()
    await space.run({
      'do_not_contact.csv': lines(`${HEAD},Notes,DNC date`, `${NELL},,`, '8,Ivo,Rask,,,,wants no contact,2025-01-30'),
      'gifts.csv': GIFTS,
      'crm.csv': lines(HEAD, ...OTHERS),
    })
    expect([isOut(space), space.read('resolved.csv').length]).toEqual([false, 2])
  })

  test('ends with an edit of its cell, also after the row was away', async () => {
    const space = await refusing()
    await space.run({ 'crm.csv': crm('Do Not Contact') })
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`) })
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},`, 'No') })
    expect(isOut(space)).toBe(true)
  })

  test.each([
    ['Do Not Contact', 'yes', 'no'],
    ['Consent', 'No', 'Yes'],
    ['Status', 'Do Not Contact', 'Active'],
  ])('that was alone under %s outlasts a blank column, and ends with an answer', async (header, no, yes) => {
    const space = scratchWorkspace()
    const outcomes = []
    for (const cell of [no, '', ' ', yes]) {
      await space.run({ 'crm.csv': crm(header, `${NELL},${cell}`) })
      outcomes.push(isOut(space))
    }
    expect(outcomes).toEqual([false, false, false, true])
  })

  test('to the post that was alone in its column outlasts a blank one', async () => {
    const space = scratchWorkspace()
    for (const cell of ['Y', '']) await space.run({ 'crm.csv': crm('Do Not Mail', `${NELL},${cell}`) })
    expect(space.read('resolved.csv').flatMap((row) => row.opt_outs || [])).toEqual(['post'])
  })

  test('outlasts a blank column and then an older copy of the file', async () => {
    const space = scratchWorkspace()
    for (const answer of ['No,2025-03-17', ',', 'Yes,2024-02-19'])
      await space.run({ 'crm.csv': crm('Consent,Consent Date', `${NELL},${answer}`, ',') })
    expect(isOut(space)).toBe(false)
  })

  test('under a renamed header is still read, for new refusals too', async () => {
    const space = await refusing()
    await space.run({ 'crm.csv': crm('Flag', `${NELL},X`) })
    await space.run({ 'crm.csv': crm('Flag', `${NELL},`, 'X') })
    expect(space.read('resolved.csv')).toMatchObject([{ 'First Name': 'Nell' }])
  })

  test.each([
    ['Attended gala', 'X'],
    ['Board member', ''],
  ])('does not pass to a column "%s" that takes its place', async (header, others) => {
    const space = await refusing()
    const { warnings } = await space.run({ 'crm.csv': crm(header, `${NELL},X`, others) })
    expect(warnings.map(({ code }) => code)).toContain('consent-column-gone')
    await space.run({ 'crm.csv': crm(header, `${NELL},`, 'X') })
    expect(
      space
        .read('resolved.csv')
        .map((row) => row['First Name'])
        .sort(),
    ).toEqual(['Piet', 'Suki'])
  })

  test('whose column goes is reported, though another of consent stays', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Consent,Opt out', `${NELL},Yes,X`, 'Yes,') })
    const { warnings } = await space.run({ 'crm.csv': crm('Consent', `${NELL},Yes`, 'Yes') })
    expect(warnings.map(({ code }) => code)).toContain('consent-column-gone')
  })

  test.each([undefined, 'append'])('stops a run in which unknown marks take its place (%s)', async (mode) => {
    const space = await refusing()
    const next = { 'crm.csv': crm('Col7', `${NELL},X`, 'X') }
    await expect(space.run(next, { mode })).rejects.toThrow(/"Do Not Contact" is gone.*"Col7"/)
    await space.run({ 'crm.csv': lines(HEAD, NELL, ...OTHERS) })
    await space.run(next)
    expect(space.read('resolved.csv')).toHaveLength(2)
  })

  test.each([
    ['2024-06-20', true],
    ['2024-04-20', false],
  ])('stays ended when its row goes with that of a yes of %s: %s', async (day, isEnded) => {
    const space = scratchWorkspace()
    const form = (...rows) => ({ 'form.csv': lines('Timestamp,Name,Email,Consent', ...rows) })
    const nell = (at, answer) => `${at} 10:00,Nell Okafor,nell@example.com,${answer}`
    await space.run({ ...form(nell('2024-05-20', 'No'), nell(day, 'Yes')), 'gifts.csv': GIFTS })
    await space.run(form('2024-07-20 10:00,Piet Jansen,piet@example.com,Yes'), { mode: 'replace' })
    expect(isOut(space)).toBe(isEnded)
  })

  test('in a note that is written over is no column that is gone', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Notes', `${NELL},Do not contact`) })
    const { warnings } = await space.run({ 'crm.csv': crm('Notes', `${NELL},Receipt sent`) })
    expect(warnings.map(({ code }) => code)).not.toContain('consent-column-gone')
  })

  test('is not ended by another column of noughts in its place', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},1`, '0') })
    await expect(space.run({ 'crm.csv': crm('Col7', `${NELL},0`, '0') })).rejects.toThrow(/"Col7" may hold/)
    expect(isOut(space)).toBe(false)
  })

  test('is ended by an edit after its header and format changed together', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('npsp__Do_Not_Contact__c', `${NELL},true`, 'false') })
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},1`, '0') })
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},0`, '0') })
    expect(isOut(space)).toBe(true)
    expect(editLog(space.open())).toHaveLength(1)
  })

  test('is not said to have ended while another holds', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},1`, '0'), 'dnc.csv': GIFTS })
    const { warnings } = await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},0`, '0') })
    expect(warnings.map(({ code }) => code)).not.toContain('edit-ended-refusal')
    expect(editLog(space.open())).toEqual([])
  })

  test.each(['Notes', 'Extra'])(
    'to a recipient, under %s, keeps her out of releases only, and lasts',
    async (header) => {
      const space = scratchWorkspace()
      for (const text of [crm(header, `${NELL},Do not share with other charities`), lines(HEAD, NELL, ...OTHERS)]) {
        await space.run({ 'crm.csv': text })
        expect(isOut(space)).toBe(true)
        const released = JSON.stringify([...new ConsentGate(space.open(), 'share').everyone()])
        expect([/Nell/.test(released), /Piet/.test(released)]).toEqual([false, true])
      }
    },
  )

  test('outlasts destroy with no value kept, and knows her again but not a namesake', async () => {
    const space = await refusing()
    await destroy(space.open(), 0)
    expect(everythingIn(space.out)).not.toMatch(/okafor|quarry/)
    const rows = ['Nell Brandt,,nell@example.com', 'Nel Okafor,1971-04-19,', 'Nell Okafor,1999-12-25,young@example.com']
    await space.run({ 'event.csv': lines('Name,DOB,Email', ...rows) })
    expect(space.read('resolved.csv')).toMatchObject([{ Email: 'young@example.com' }])
  })

  test.each([
    ['Nell Brandt,1971-04-19,99 Far Hill,nb@example.com', false],
    ['Nell Okafor-Young,1971-04-19,99 Far Hill,nb@example.com', false],
    ['Nell Young Okafor,,,', false],
    ['Nell Okafor,,99 Far Hill,nb@example.com', false],
    ['Nell Okafor,1972-04-19,99 Far Hill,nb@example.com', false],
    ['Nell Brandt,,12 Quarry Lane,nb@example.com', false],
    ['"Nell, Okafor",,99 Far Hill,nb@example.com', false],
    ['N Okafor,,12 Quarry Lane,nb@example.com', false],
    ['Nadia Okafor,2001-08-02,12 Quarry Lane,nell@example.com', true],
    ['Ines Nolan,,12 Quarry Lane,nell@example.com', true],
    ['Nell Brandt,,99 Far Hill,nb@example.com', true],
    ['Nell Brandt,1983-06-02,99 Far Hill,nb@example.com', true],
    ['Nell Okafor-Young,1983-06-02,99 Far Hill,nb@example.com', true],
  ])('whose rows are all gone decides whether %s goes out: %s', async (row, goesOut) => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`) })
    await space.run({ 'crm.csv': crm('Do Not Contact') })
    await space.run({ 'event.csv': lines('Name,DOB,Address,Email', row) })
    expect(space.read('resolved.csv')).toHaveLength(OTHERS.length + Number(goesOut))
  })

  test('ends with a later dated yes, and not with an earlier one', async () => {
    const space = scratchWorkspace()
    const form = (answer) => crm('Consent,Consent date', answer && `${NELL},${answer}`, ',')
    await space.run({ 'crm.csv': form('No,2024-05-20'), 'gifts.csv': GIFTS })
    await space.run({ 'crm.csv': form(undefined) })
    for (const [day, isLifted] of [
      ['2024-05-19', false],
      ['2024-05-21', true],
    ]) {
      await space.run({ 'signed.csv': lines(`${HEAD},Consent,Consent date`, `${NELL},Yes,${day}`) })
      expect(isOut(space)).toBe(isLifted)
    }
  })

  test("is not ended by next month's form with the question left blank", async () => {
    const space = scratchWorkspace()
    const form = (day, answer) => lines('Timestamp,Name,Email,Consent', `${day},Nell Okafor,nell@example.com,${answer}`)
    await space.run({ 'form.csv': form('2024-05-20 10:00', 'No') })
    await space.run({ 'form.csv': form('2024-06-20 10:00', '') }, { mode: 'replace' })
    expect(isOut(space)).toBe(false)
    await space.run({ 'form.csv': form('2024-07-20 10:00', 'Yes') })
    expect(isOut(space)).toBe(true)
  })

  test('is lifted only once no file holds it, by name and on the record', async () => {
    const space = await refusing()
    const lift = () => liftRefusals(space.open(), personNamed(space.open(), 'P000001'), { reviewer: 'Ana' })
    expect(lift).toThrow(/still in .*crm.csv, row 2, column "Do Not Contact"/)
    await space.run({ 'crm.csv': crm('Do Not Contact') })
    expect(lift()).toEqual({ person: 'P000001', lifted: ['all'], withheld: undefined })
    await refreshOutputs(space.open())
    expect(isOut(space)).toBe(true)
    expect(liftLog(space.open())).toMatchObject([{ person: 'P000001', reviewer: 'Ana' }])
    expect(readFileSync(join(space.out, 'provenance.jsonl'), 'utf8')).toContain('"consent-lift"')
    expect(lift).toThrow('has no refusal')
  })

  test('to one channel, and a death, outlast their column and reach the exports', async () => {
    const space = scratchWorkspace()
    await space.run({
      'crm.csv': lines(`${HEAD},Contact preferences`, `${NELL},No mail; do not call`, `${OTHERS[0]},Deceased`),
    })
    await space.run({ 'crm.csv': lines(HEAD, NELL, OTHERS[0]) })
    expect(space.read('resolved.csv').map((row) => row.opt_outs)).toEqual(['phone; post', 'deceased'])
    await exportPeople(space.open(), { format: 'civicrm' })
    expect(space.read('export/civicrm_import.csv')).toMatchObject([
      { 'Do Not Mail': '1', 'Do Not Phone': '1', 'Do Not Email': '', Deceased: '' },
      { 'Do Not Mail': '1', 'Do Not Email': '1', Deceased: '1' },
    ])
  })

  test.each([
    ['NELL OKAFOR', true],
    ['Okafor, Nell J.', true],
    ['receipt to <Nell@example.com>', true],
    ['Piet Jansen', false],
  ])('withholds a nameless row that says "%s": %s', async (text, isWithheld) => {
    const space = await refusing()
    await space.run({ 'pay.csv': lines('Email,Memo', `payer@example.com,"${text}"`) })
    expect(JSON.stringify(space.read('resolved.csv')).includes('payer@')).toBe(!isWithheld)
  })
})

test('a reviewer can still part records that an edit kept together', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': lines(HEAD, NELL), 'gifts.csv': GIFTS })
  const moved = await space.run({ 'crm.csv': lines(HEAD, '1,Nell,Brandt,1971-04-19,99 Far Hill,nb@example.com') })
  expect(moved.people).toBe(1)
  split(space.open(), { records: [space.key('crm:1')], reviewer: 'Ana' })
  expect(await space.run({})).toMatchObject({ people: 2, contradictions: 0 })
})

describe('where consent is needed', () => {
  const dated = (header, day) => crm(`Consent,${header}`, `${NELL},Yes,${day}`, 'Yes,2090-01-15')

  test.each(['Exp. Date', 'Good Through', 'Valid Till', 'Vence', 'Gültig bis'])('"%s" ends it', async (header) => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': dated(header, '2020-01-15') }, { pack: 'hipaa' })
    expect(space.read('withheld.csv')).toMatchObject([{ reason: 'expired' }])
    await exportPeople(space.open())
    expect(space.read('export/id_map.csv').map((row) => row.source_id)).toEqual(['2', '3'])
  })

  test('a date that may end it stops the run, and the answer is remembered', async () => {
    const space = scratchWorkspace()
    const files = { 'crm.csv': dated('Renewal', '2020-01-15') }
    await expect(space.run(files, { pack: 'dv' })).rejects.toThrow('"Renewal" may be the end of a consent')
    expect(existsSync(space.out)).toBe(false)
    await space.run(files, { pack: 'dv', consents: { [join(space.root, 'crm.csv')]: { expires: [] } } })
    expect(await space.run({ 'crm.csv': dated('Renewal', '2020-01-16') })).toMatchObject({ withheld: 0 })
  })
})

describe('a later run', () => {
  const NEXT = lines('Client ID,First Name,Last Name,DOB,Town', '8,Omar,Haddad,1964-06-17,Tring')

  test('stops before it removes over half, and a dry run changes nothing', async () => {
    const space = await refusing()
    const before = space.read('members.csv')
    await expect(space.run({ 'crm.csv': NEXT })).rejects.toThrow('would remove 3 of the 3 records')
    expect(await space.run({ 'crm.csv': NEXT }, { dryRun: true })).toMatchObject({
      records: 2,
      sourceChanges: [{ source: 'crm', added: 1, removed: 3, needsChoice: true }],
    })
    await space.run({})
    expect(space.read('members.csv')).toEqual(before)
  })

  test("stops before this month's gifts overwrite last month's by the same donors", async () => {
    const space = scratchWorkspace()
    const gifts = (day) =>
      lines('Date,Name,Email', `${day},Nell Okafor,nell@example.com`, `${day},Piet Jansen,piet@example.com`)
    await space.run({ 'gifts.csv': gifts('2025-04-18') })
    await expect(space.run({ 'gifts.csv': gifts('2025-05-19') })).rejects.toThrow('would remove 2 of the 2 records')
    expect(await space.run({ 'gifts.csv': gifts('2025-05-19') }, { mode: 'append' })).toMatchObject({ records: 4 })
  })

  test('appends with every old column, remembers that, and gives back ids after a replacement', async () => {
    const space = await refusing()
    const ids = space.people()
    await space.run({ 'crm.csv': NEXT }, { mode: 'append' })
    expect(await space.run({ 'crm.csv': NEXT.replace('8,Omar,Haddad,1964', '9,Ivy,Lund,1994') })).toMatchObject({
      records: 6,
    })
    expect(space.read('resolved.csv')).toContainEqual(
      expect.objectContaining({ Email: 'piet@example.com', Address: '7 Dock Road' }),
    )
    expect(isOut(space)).toBe(false)
    await space.run({ 'crm.csv': NEXT }, { mode: 'replace' })
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`) })
    expect(space.people()).toEqual(ids)
  })

  test('that appends without the opt-out column loses no refusal in the rows that it does have', async () => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`, 'X') })
    expect(await space.run({ 'crm.csv': lines(HEAD, NELL) }, { mode: 'append' })).toMatchObject({ withheld: 3 })
  })

  test('takes no upload for another of its name', async () => {
    const space = scratchWorkspace()
    const form = (name) =>
      upload('Intake - Form.txt', `Name: ${name}\nDate of birth: 1980-02-17\nPhone: 503-555-0142\n`)
    await space.run({}, { inputs: [upload('Intake - Form.csv', lines(HEAD, NELL))] })
    await space.run({}, { inputs: [form('Wanda Pike')] })
    expect(await space.run({}, { inputs: [form('Cyrus Vale')] })).toMatchObject({ records: 3 })
    await exportPeople(space.open())
    const named = everythingIn(join(space.out, 'export'))
      .split('\n')
      .filter((line) => line.includes('intake'))
    expect(named).toEqual([expect.stringMatching(/^intake - form,1,/)])
  })
})

test.each([
  ['Notes', 'Do not contact', 'Posted the annual report', false],
  ['Notes', 'Do not contact', 'OK to contact her sister', false],
  ['Notes', 'Do not contact', 'Rang us: happy to hear from us again', true],
  ['Notes', 'Former trustee. Do not contact', 'Former trustee', true],
  ['Status', 'Do Not Contact', 'Lapsed', false],
  ['Status', 'Do Not Contact', 'Active', true],
  ['Tags', 'Board; Do Not Contact', 'Board; Gala', true],
  ['Can we stay in touch?', 'No', 'Pending', false],
  ['Tags', 'Board; Do Not Contact', 'Board; #REF!', false],
  ['Do Not Contact', 'Y', '#N/A', false],
  ['Do Not Contact', 'Y', '-', false],
  ['Do Not Contact', 'Y', 'no?', false],
  ['Suppress All', 'Y', 'awaiting import', false],
  ['Suppress All', 'Y', 'FALSE', true],
  ['Contact Hold', 'Y', 'N', true],
  ['Contact Hold', 'Y', '#N/A', false],
  ['Consent', 'No', '0000-00-00', false],
])('under %s, "%s" is written over with "%s"', async (header, before, after, ends) => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm(header, `${NELL},${before}`) })
  await space.run({ 'crm.csv': crm(header, `${NELL},${after}`) })
  expect(isOut(space)).toBe(ends)
})

test('an opt-out outlasts a broken lookup, and ends with the next real answer', async () => {
  const space = scratchWorkspace()
  const seen = []
  for (const cell of ['Y', 'NULL', 'NULL', 'N']) {
    await space.run({ 'crm.csv': crm('Do Not Mail', `${NELL},${cell}`, 'N') })
    seen.push(space.read('resolved.csv').find(({ Email }) => Email.startsWith('nell'))['Do Not Mail'])
  }
  expect(seen.map((cell) => cell[0])).toEqual(['Y', 'Y', 'Y', 'N'])
})

test("a relative's no withholds only a row that may be theirs too", async () => {
  const space = scratchWorkspace()
  const rows = [
    'Nell Okafor,Gave in May. Her husband is DNC',
    'Ines Prado,Son asked not to be contacted',
    'Oona Reyes,Ex-husband must not be contacted',
    'Pia Lund,Employer is not to be contacted',
    'Rita Moss,Client and husband must not be contacted',
    'Tom & Ada Vale,Husband is DNC',
    'Suki Tanabe,Husband is DNC. So is she',
    'Piet Jansen,Son asked that we not contact him',
    'Wanda Pike,Do not contact. Sister is DNC',
  ]
  await space.run({ 'crm.csv': lines('Name,Notes', ...rows) })
  expect(
    space
      .read('resolved.csv')
      .map(({ Name }) => Name)
      .sort(),
  ).toEqual(['Ines Prado', 'Nell Okafor', 'Oona Reyes', 'Pia Lund'])
})

test('a yes under "I consent to being contacted" is a consent', async () => {
  const space = scratchWorkspace()
  const form = lines('Name,I consent to being contacted', 'Nell Okafor,Yes', 'Ines Prado,No', 'Pia Lund,')
  await space.run({ 'form.csv': form }, { pack: 'hipaa' })
  expect(space.read('resolved.csv').map(({ Name }) => Name)).toEqual(['Nell Okafor'])
})

test.each([
  ['is deleted', crm('Consent', `${NELL},Yes`, 'Yes')],
  ['comes blank', crm('Consent,Good Through', `${NELL},Yes,`, 'Yes,')],
])('the end of a consent holds when its column %s, until a new one is given', async (_, next) => {
  const space = scratchWorkspace()
  const until = (day) => crm('Consent,Good Through', `${NELL},Yes,${day}`, 'Yes,2090-01-31')
  await space.run({ 'crm.csv': until('2020-01-31') }, { pack: 'dv' })
  for (const text of [next, next, next.replace('Mill Way', 'Mill Walk')]) {
    await space.run({ 'crm.csv': text })
    expect([isOut(space), space.read('resolved.csv').length]).toEqual([false, 2])
  }
  await space.run({ 'crm.csv': until('2090-01-31') })
  expect(isOut(space)).toBe(true)
})

test('a file that is renamed and loses a column is still one source', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm('Do Not Contact', `${NELL},X`) })
  rmSync(join(space.root, 'crm.csv'))
  await space.run({ 'spring.csv': lines(HEAD, NELL, ...OTHERS) })
  expect([isOut(space), space.read('members.csv').length]).toEqual([false, 3])
})

describe('the end of a consent', () => {
  const until = (day) => crm('Consent,Good Through', day && `${NELL},Yes,${day}`, 'Yes,2090-01-31')

  test.each([
    ['without that column', crm('Consent', `${NELL},Yes`, 'Yes')],
    ['with that cell blank', until(' ')],
  ])('outlasts its row, which returns %s, until a new end is given', async (_, next) => {
    const space = scratchWorkspace()
    await space.run({ 'crm.csv': until('2020-01-31') }, { pack: 'dv' })
    await space.run({ 'crm.csv': until(undefined) })
    await space.run({ 'crm.csv': next })
    expect(space.read('withheld.csv')).toMatchObject([{ reason: 'expired' }])
    await space.run({ 'crm.csv': until('2090-01-31') })
    expect(isOut(space)).toBe(true)
  })

  test("holds for the person's other yes once its row has gone, until it is lifted", async () => {
    const space = scratchWorkspace()
    const other = lines(`${HEAD},Consent,Shift`, `${NELL},Yes,Friday`)
    await space.run({ 'crm.csv': until('2020-01-31'), 'rota.csv': other }, { pack: 'hipaa' })
    await space.run({ 'crm.csv': until(undefined) })
    expect(isOut(space)).toBe(false)
    const lift = liftRefusals(space.open(), personNamed(space.open(), 'rota:1'), { reviewer: 'Ana' })
    expect(lift).toMatchObject({ lifted: ['expiry'], withheld: undefined })
  })

  test('counts in a file with no consent column, and grants nothing', async () => {
    const space = scratchWorkspace()
    const files = {
      'ends.csv': crm('ROI Expires', `${NELL},2020-01-31`, '2090-01-31'),
      'forms.csv': lines(`${HEAD},Consent`, `${NELL},Yes`, `${OTHERS[0]},Yes`),
    }
    await space.run(files, { pack: 'hipaa' })
    expect(space.read('resolved.csv')).toMatchObject([{ 'First Name': 'Piet' }])
    expect(new Set(space.read('withheld.csv').map(({ reason }) => reason))).toEqual(new Set(['expired', 'absent']))
  })

  test('is asked about where only the name of the file speaks of consent', async () => {
    const text = crm('Exp. Date', `${NELL},2020-01-31`)
    const run = (name) => scratchWorkspace().run({ [name]: text }, { pack: 'hipaa' })
    await expect(run('consents.csv')).rejects.toThrow('may be the end of a consent')
    expect(await run('cards.csv')).toMatchObject({ records: 3 })
  })
})

describe('a later row under the same id', () => {
  async function answered(header, answer, mode) {
    const space = scratchWorkspace()
    const form = (day, nell) => crm(`${header},Consent`, `${NELL},${day} 10:02:11,${nell}`, '1/13/2025 9:00:00,Yes')
    await space.run({ 'form.csv': form('1/14/2025', 'No') })
    const { records } = await space.run({ 'form.csv': form('2/15/2025', answer) }, { mode })
    return { records, isOut: isOut(space) }
  }

  test.each(['Timestamp', 'Submitted at'])('is another submission by its %s', async (header) => {
    expect(await answered(header, '', 'append')).toEqual({ records: 4, isOut: false })
    expect(await answered(header, '')).toEqual({ records: 3, isOut: false })
    expect(await answered(header, 'Yes', 'append')).toEqual({ records: 4, isOut: true })
    expect(await answered(header, 'Yes')).toEqual({ records: 3, isOut: true })
  })

  test('is an edit by its Last Modified', async () => {
    expect(await answered('Last Modified', 'Yes', 'append')).toEqual({ records: 3, isOut: true })
  })
})

test('a no until a day ends after it, also once its row has left', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm('Notes', `${NELL},Do not contact until 11/30/2090`), 'gifts.csv': GIFTS })
  await space.run({ 'crm.csv': crm('Notes') })
  const withheldOn = (day) =>
    [...new ConsentGate(space.open(), 'csv', new Date(`${day}T12:00`)).everyone()].filter(({ withheld }) => withheld)
      .length
  expect([withheldOn('2090-11-30'), withheldOn('2090-12-01')]).toEqual([1, 0])
})

test("a couple's unclear note is not called a partner's no", async () => {
  const space = scratchWorkspace()
  const couple = lines('Name,Address,Notes', 'Nell and Victor Okafor,12 Quarry Lane,Do not contact until spring')
  await space.run({ 'couples.csv': couple, 'gifts.csv': GIFTS })
  expect(space.read('withheld.csv').map(({ reason }) => reason)).toEqual(['absent', 'absent'])
})

test('a death in a surname lasts', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm('Tier', `${NELL.replace('Okafor', 'Okafor - DECEASED')},`), 'gifts.csv': GIFTS })
  await space.run({ 'crm.csv': crm('Tier') })
  expect(space.read('resolved.csv').map((row) => row.opt_outs)).toContain('deceased')
})

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { csv, everythingIn, readCsv } from '../../../test/support/workspace.ts'
import { openReview } from '../review/open-review.ts'
import { compareLists } from './compare-lists.ts'

const OLD = csv(
  [
    '1,José,Núñez,3/17/1984,jose@example.com,(503) 555-0101,12 Alder Street,97401,"$1,200.00",,',
    '2,Thuy,Pham,7/21/1990,thuy@example.com,(503) 555-0102,77 Depot Lane,97404,5,Y,',
    '3,Gregor,Halvorsen,12/19/1966,gregor@example.com,(503) 555-0103,3 Mill Court,97405,5,,Y',
    '4,Odile,Marchand,1/30/1971,odile@example.com,,8 Fir Way,97401,5,,',
    '5,Zelda,Voss,8/26/1970,zelda@example.com,,3 Ash Court,97401,5,,Y',
    '6,Nadia,Okonkwo,11/23/2001,,,480 Birch Avenue,97402,5,,',
  ],
  'Donor ID,First Name,Last Name,DOB,Email,Phone,Address,ZIP,Pledged,Do Not Email,Do Not Contact',
)
const NEW = csv(
  [
    'A,JOSE NUNEZ,1984-03-17,Jose@Example.com,5035550101,12 ALDER ST.,97401-2210,1200,0,0',
    'B,Thuy Pham,1990-07-21,thuy@example.com,,9 Quarry Road,97404,5,0,0',
    'C,Gregor Halvorsen,1966-12-19,gregor@example.com,5035550199,3 Mill Ct,97405,5,0,0',
    'D,Kofi Mensah,1988-02-14,kofi@example.com,,1 Bay Road,97403,5,0,0',
    'E,Beatrice Okonkwo,2001-11-23,,,480 Birch Avenue,97402,5,0,0',
  ],
  'Contact ID,Name,Birthdate,Email,Mobile,Street,Postal Code,Pledged,Email Opt Out,Do Not Contact',
)

test('an address that lost its flat is corrected, and a list of opt-outs is not called uncompared', async () => {
  const { request, read } = migration()
  const header = 'ID,Name,Email,Street,ZIP'
  writeFileSync(request.old, `${header},Solicit Codes\n1,Ana Ruiz,ana@example.com,4 Elm St Apt 2,97401,\n`)
  writeFileSync(request.new, `${header}\nA,Ana Ruiz,ana@example.com,4 Elm St,97401\n`)
  const { warnings } = await compareLists(request)
  expect(read('corrections', 4)).toEqual(['A|Street, ZIP|4 Elm St Apt 2, 97401|value lost'])
  expect(JSON.stringify(warnings)).not.toContain('Solicit Codes')
})

function migration() {
  const root = scratchFolder()
  const [old, fresh] = Object.entries({ before: OLD, after: NEW }).map(([folder, text]) => {
    mkdirSync(join(root, folder))
    writeFileSync(join(root, folder, 'contacts.csv'), text)
    return join(root, folder, 'contacts.csv')
  })
  const to = join(root, 'diff')
  const read = (name, cells) =>
    readCsv(join(to, `${name}.csv`))
      .map((row) => Object.values(row).slice(0, cells).join('|'))
      .sort()
  return { request: { old, new: fresh, to }, read }
}

test('lists who and what a migration lost, and takes the verdicts of a review', async () => {
  const { request, read } = migration()
  const first = await compareLists(request)
  expect(read('only_old', 3)).toEqual(['4|4|Odile', '5||'])
  expect(read('only_new', 1)).toEqual(['D'])
  expect(read('undecided', 2)).toEqual(['new|E', 'old|6'])
  expect(read('changed', 5)).toEqual([
    '2|B|address|77 Depot Lane, 97404|9 Quarry Road, 97404',
    '2|B|do not email|yes|',
    '2|B|phone|(503) 555-0102|',
    '3|C|do not contact|yes|',
    '3|C|phone||',
  ])
  expect(read('corrections', 3)).toEqual(['B|Email Opt Out|1', 'B|Mobile|(503) 555-0102', 'C|Do Not Contact|1'])

  const review = await openReview({ folder: first.folder })
  review.answer({ question: review.questions({}).items[0].id, verdict: 'different', reviewer: 'Kim' })
  await review.close()
  expect(await compareLists(request)).toMatchObject({ inBoth: 3, onlyOld: 3, onlyNew: 2, undecided: 0, lostOptOuts: 2 })
  expect([request.old, request.new].map((path) => readFileSync(path, 'utf8'))).toEqual([OLD, NEW])
})

test('under hipaa no file has even the id of someone withheld', async () => {
  const { request } = migration()
  const folder = `${request.to}-workspace`
  const { files, warnings } = await compareLists({ ...request, folder, pack: 'hipaa' })
  expect(files.map(({ rows }) => rows)).toEqual([0, 0, 0, 0, 0, 0])
  expect(everythingIn(request.to)).not.toContain('example.com')
  expect(warnings.at(-1)).toMatchObject({ facts: { optOuts: 2 } })
})

test('someone whom the migration doubled is told of', async () => {
  const row = 'Zelda Voss,1970-08-26,zelda@example.com'
  const header = 'Contact ID,Name,Birthdate,Email'
  const root = scratchFolder({ 'a.csv': csv([`1,${row}`], header), 'b.csv': csv([`A,${row}`, `B,${row}`], header) })
  const { warnings } = await compareLists({
    old: join(root, 'a.csv'),
    new: join(root, 'b.csv'),
    to: join(root, 'diff'),
  })
  expect(warnings.map(({ code }) => code)).toContain('repeated-in-new')
})

test('a postcode that lost its leading zero is listed and corrected', async () => {
  const list = (zip) =>
    csv(
      [`1,Zelda Voss,1970-08-26,zelda@example.com,4 Elm St,Cambridge,MA,${zip}`],
      'Contact ID,Name,Birthdate,Email,Street,City,State,Zip',
    )
  const root = scratchFolder({ 'a.csv': list('02139'), 'b.csv': list('2139') })
  await compareLists({ old: join(root, 'a.csv'), new: join(root, 'b.csv'), to: join(root, 'diff') })
  expect(readFileSync(join(root, 'diff/changed.csv'), 'utf8')).toContain('postcode,02139,2139')
  expect(readFileSync(join(root, 'diff/corrections.csv'), 'utf8')).toContain('Zip,02139')
})

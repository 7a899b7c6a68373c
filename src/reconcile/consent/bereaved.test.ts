import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'

async function addressees(files) {
  const space = scratchWorkspace()
  await space.run(files)
  await exportList(space.open(), { format: 'households' })
  return space
    .read('export/households.csv')
    .map(({ addressee }) => addressee)
    .sort()
}

const [ANA, TOM] = ['4 Elm St,Salem,541-555-0124', '9 Oak Rd,Salem,541-555-0177']
const CRM = `Name,Street,City,Phone\nAna Ruiz,${ANA}\nTom Weller,${TOM}\n`

test.for(['Bereaved Name', 'Next of Kin', 'Primary Caregiver', 'Name'])(
  'under "%s", the no is the relative’s and the death is the patient’s',
  async (header) => {
    const families = `${header},Street,City,Phone,Patient Name,Date of Death,Notes,Do not contact
Ana Ruiz,${ANA},Omar Ruiz,3/14/2025,Pt died at home,
Tom Weller,${TOM},Ines Weller,5/20/2025,,x
`
    expect(await addressees({ 'crm.csv': CRM, 'families.csv': families })).toEqual(['Ana Ruiz'])
  },
)

test.for([
  ['Deceased,Relationship', 'Omar Ruiz,Spouse', ['Ana Ruiz', 'Tom Weller']],
  ['Deceased,Relationship', 'Yes,Donor', ['Tom Weller']],
  ['Patient Name,Date of Death', '"Ruiz, Ana",3/14/2025', ['Tom Weller']],
  ['Patient Name,Date of Death', ',3/14/2025', ['Tom Weller']],
  ['Patient Name,Deceased', 'Omar Ruiz,Yes', ['Tom Weller']],
  ['Spouse Name,Date of Death', 'Omar Ruiz,3/14/2025', ['Tom Weller']],
])('with %s of %s, letters go to %j', async ([headers, cells, expected]) => {
  const list = `First Name,Last Name,Street,City,Phone,${headers}\nAna,Ruiz,${ANA},${cells}\nTom,Weller,${TOM},,\n`
  expect(await addressees({ 'list.csv': list })).toEqual(expected)
})

test.for([
  ['clients.csv', 'Authorization signed'],
  ['clients.csv', 'Consent date'],
  ['consent forms.csv', 'Signed'],
])('in %s beside "%s", a date under "Revoked on" is a no', async ([file, header]) => {
  const list = `Name,Street,City,Phone,${header},Revoked on\nAna Ruiz,${ANA},1/14/2025,\nTom Weller,${TOM},1/14/2025,5/20/2025\n`
  expect(await addressees({ [file]: list })).toEqual(['Ana Ruiz'])
})

test.for(['Foster kitten died 6/2, sent card', 'Puppy passed away'])('"%s" is not the owner’s death', async (note) => {
  expect(await addressees({ 'list.csv': `Name,Street,City,Phone,Notes\nAna Ruiz,${ANA},"${note}"\n` })).toEqual([
    'Ana Ruiz',
  ])
})

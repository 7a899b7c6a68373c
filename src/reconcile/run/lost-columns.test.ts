import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'

const crm = (header, nell, piet) => ({
  'crm.csv': `ID,First Name,Last Name,Email,${header}\n1,Nell,Okafor,nell@example.com,${nell}\n2,Piet,Jansen,piet@example.com,${piet}\n`,
})

test.each(['Do Not Email', 'Do Not Call', 'Deceased'])(
  'a run stops if "%s" gives way to unread marks',
  async (header) => {
    const space = scratchWorkspace()
    await space.run(crm(header, 'Y', ''))
    await expect(space.run(crm('Flag 7', '', 'Y'))).rejects.toThrow(/"Flag 7" may hold its answers/)
  },
)

test.each(['No Email', 'Attended gala'])('it goes on if the new column is "%s"', async (header) => {
  const space = scratchWorkspace()
  await space.run(crm('Do Not Email', 'Y', ''))
  await space.run(crm(header, '', 'Y'))
  expect(space.read('resolved.csv')).toHaveLength(2)
})

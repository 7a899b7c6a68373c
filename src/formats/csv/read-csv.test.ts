import { expect, test } from 'vitest'
import { unpaged } from '../../text/table.ts'
import { readCsv, splitFile } from './read-csv.ts'

test.each([2, 3, 5])('a file whose columns are coded in %i shares reads as it does whole', async (shares) => {
  const people = Array.from(
    { length: 1200 },
    (_, at) => `Nell ${at},"Okafor, Zoë",${at % 7 ? `n${at}@example.org` : ''},5`,
  )
  const lines = ['Donors', '', 'First name,Last name,Email,Amount', ...people, 'Ruth,Brandt', 'Total,,,6000']
  const csv = { bytes: Buffer.from(lines.join('\r\n')), file: { path: 'gifts.csv' }, shares }
  const parts = Array.from({ length: shares }, (_, number) => splitFile(csv, number))
  const { builder, rows } = parts[shares - 1]
  for (const [column, coded] of structuredClone(parts.flatMap(({ share }) => share))) rows.adopt(column, unpaged(coded))

  const [inShares, [whole]] = [builder.finish(), await readCsv(csv.bytes, csv.file)]
  expect(inShares.table.rows).toHaveLength(1201)
  expect([{ ...inShares.table }, inShares.rows]).toEqual([{ ...whole.table }, whole.rows])
})

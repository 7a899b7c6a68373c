import { expect, test } from 'vitest'
import { codedColumns } from '../../text/table.ts'
import { encodeCells, packCells } from './cells.ts'
import { batchPacker, HeldReader, holdRecords, packRecords } from './packed-records.ts'

test('records reach the store whole and in key order, whichever batch a helper ends first', () => {
  const rows = Array.from({ length: 9000 }, (_, at) => [`n${at}`, at % 2000 === 7 ? 'é'.repeat(700_000) : ''])
  const columns = codedColumns({ label: '', headers: ['a', 'b'], rows, rowNumbers: [] })
  const [ids, cells] = [1, 2].map((width) => encodeCells(columns, width))
  const positions = Int32Array.from(rows.keys()).reverse()
  const lastFirst = {
    shareParts(_, { count, job, receive }) {
      const pack = batchPacker(structuredClone(job))
      for (let batch = count - 1; batch >= 0; batch--) receive(structuredClone(pack(batch)), batch)
    },
    close() {},
  }
  const parts = []
  const numbersOf = (nth) => ({ person: 1, home: 1, copy: 1, row: positions[nth] })
  packRecords({ source: 1, firstKey: 5, positions, ids, cells, facts: ids }, numbersOf, lastFirst, (part) =>
    parts.push(part),
  )

  expect(parts.length).toBeGreaterThan(3)
  const read = new HeldReader(holdRecords(parts, 2)).members(positions.map((_, nth) => 5 + nth))
  expect(read.row).toEqual([...positions])
  expect(read.cells).toEqual(rows.toReversed().map(packCells))
  expect(read.source_id).toEqual(rows.toReversed().map(([id]) => id))
  expect(read.facts).toEqual(rows.map(([id]) => id))
})

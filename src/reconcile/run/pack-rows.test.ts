import { expect, test } from 'vitest'
import { readBatch } from '../../person/read-batch.ts'
import type { Helpers } from '../../text/parts.ts'
import { codedColumns } from '../../text/table.ts'
import { packCells } from '../workspace/cells.ts'
import { packFacts } from '../workspace/facts.ts'
import { packRows, partPacker, type SharedRowsToPack } from './pack-rows.ts'

/** Does every part on a copy, as a thread would, and the last one first. */
const backwards = (setUp: SharedRowsToPack): Helpers => ({
  shareParts(_, { count, receive }) {
    const pack = partPacker(structuredClone(setUp))
    for (let number = count - 1; number >= 0; number--) receive(pack(number) as never, number)
  },
  close() {},
})

test.each([undefined, backwards])('rows are stored whole and in order, whoever packs them', (startHelpers) => {
  const rows = Array.from({ length: 4100 }, (_, at) => [['Nell', 'Zoë', 'Al and Jo'][at % 3], `n${at}@example.org`])
  const table = { label: 'list.csv', headers: ['first', 'email'], rows, rowNumbers: rows.map((_, at) => at) }
  const { records } = readBatch(table, {
    columns: [
      { column: 0, field: 'first_name' },
      { column: 1, field: 'email' },
    ],
  })
  const positions = Int32Array.from(rows, (_, at) => rows.length - 1 - at)
  const stored: string[][] = []
  packRows(
    { columns: codedColumns(table), positions, width: 3, records },
    ({ cells, facts }, first) => {
      expect(first).toBe(stored.length)
      stored.push(...cells.map((packed, at) => [packed, facts[at]]))
    },
    startHelpers,
  )
  expect(stored).toEqual(rows.toReversed().map((row, at) => [packCells([...row, '']), packFacts(records.at(at))]))
})

import { expect, test } from 'vitest'
import { codedColumns } from '../../text/table.ts'
import { encodeCells, packCells } from './cells.ts'
import { TextPacker } from './text-packer.ts'

test('rows are packed from columns just as one by one, whatever their neighbours hold', () => {
  const odd = { 300: 'Zoë 😀', 301: 'a\x1fb\0', 1020: 'half \ud83d' }
  const rows = Array.from({ length: 1100 }, (_, at) => [odd[at] ?? `n${at}`, at % 3 ? 'x' : ''])
  const cells = encodeCells(codedColumns({ label: '', headers: ['a', 'b'], rows, rowNumbers: [] }), 3)
  const packer = new TextPacker()
  for (const at of rows.keys()) packer.addRow(cells, at)
  expect(Buffer.from(packer.take()).toString()).toBe(rows.map((row) => `\0${packCells([...row, ''])}`).join(''))
})

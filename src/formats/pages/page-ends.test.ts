import { expect, test } from 'vitest'
import { pagePassages } from '../document/page-passages.ts'
import type { Word } from './page.ts'

/** Each line is its top and its cells, which stand in columns 100 points wide. */
function passagesOf(...pages: [number, ...string[]][][]) {
  const wordsOf = ([top, ...cells]: [number, ...string[]]): Word[] =>
    cells.flatMap((cell, column) =>
      [...cell.matchAll(/\S+/g)].map(({ 0: text, index }) => {
        const left = 100 * column + 4 * index
        return { text, confidence: 1, box: { left, right: left + 4 * text.length, top, bottom: top + 10 } }
      }),
    )
  const patched: number[] = []
  const read = pages.map((lines, at) => ({
    words: lines.flatMap(wordsOf),
    place: `page ${at + 1}`,
    onPatch: () => void patched.push(at + 1),
  }))
  return { passages: pagePassages(read, 'as stored').flat(), patched }
}

test('columns go on past a running header, and a cell is joined over the end of a page', () => {
  const { passages, patched } = passagesOf(
    [
      [0, 'Prepared by', 'Ines Varga'],
      [40, 'Name', 'DOB', 'Member no'],
      [60, 'Ana Ruiz', '01/02/1950', '70112'],
      [80, 'Ben Osei', '03/04/1961', '70119'],
      [100, 'Cy Tran', '05/06/19', '70126'],
    ],
    [
      [0, 'Prepared by', 'Ines Varga'],
      [40, '', '72'],
      [60, 'Di Moss', '07/08/1983', '70133'],
    ],
  )
  const under = (field: RegExp) => passages.filter(({ context }) => field.test(context.field ?? ''))
  expect(under(/birth/).map(({ text }) => text)).toEqual(['01/02/1950', '03/04/1961', '05/06/1972', '07/08/1983'])
  expect(under(/Member/).map(({ text }) => text)).toEqual(['70112', '70119', '70126', '70133'])
  under(/birth/)[2].apply([{ start: 0, end: 10, replacement: 'X' }])
  expect(patched).toEqual([1, 2])
})

test('a sentence is joined over a footer and a header', () => {
  const { passages } = passagesOf(
    [
      [0, 'Case notes'],
      [40, 'She said that we may ring her on 312-555-'],
      [90, 'Page 1'],
    ],
    [
      [0, 'Case notes'],
      [40, '0147 after lunch. Nothing else was said.'],
      [90, 'Page 2'],
    ],
  )
  expect(passages[0].text).toContain('312-555-0147 after lunch.')
  expect(passages[1].text).not.toContain('0147')
})

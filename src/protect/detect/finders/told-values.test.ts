import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { isLabel } from '../../../formats/table/label-cells.ts'
import { packagePath } from '../../../platform/package.ts'
import { detect } from '../detect.ts'

const textsOf = (name) =>
  readFileSync(packagePath(`test/fixtures/${name}.txt`), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll('¶', '\n'))

it.each(textsOf('told-values'))('hides what is marked in %j', (marked) => {
  const text = marked.replace(/[«»]/g, '')
  const found = detect(text)
  const left = Array.from(marked.matchAll(/«(.*?)»/g)).filter(({ 1: value, index }, before) => {
    const from = index - 2 * before
    return !found.some(({ start, end }) => start <= from && from + value.length <= end)
  })
  expect(left.map(([, value]) => value)).toEqual([])
})

it.each(textsOf('told-nothing'))('keeps %j', (text) => expect(detect(text)).toEqual([]))

it.each(['Key safe code', 'Door code', 'Alarm code', 'Lockbox code'])('%s labels the next cell of a form', (label) =>
  expect(isLabel(label)).toBe(true),
)

import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { BLOCK, LONGEST_VALUE, MARGIN, PART_CONTEXT } from './blocks.ts'
import { createDetector } from './detect.ts'
import { joinSettled } from './scanner.ts'
import { LOOK_BACK } from './second-pass.ts'

const detector = createDetector()
const keyLine = (word: string) => `-----${word} PRIVATE KEY-----`
const KEY = `${keyLine('BEGIN')}\n${`${'Abcd'.repeat(16)}\n`.repeat(150)}${keyLine('END')}`
const TOKEN = `eyJhbGciOiJIUzI1NiJ9.${'eyJz'.repeat(1500)}.c2ln`
const VALUES = ['ana@example.com', '4111 1111 1111 1111', '+44 20 7946 0958', 'ａｎａ\u200b@example.com', KEY, TOKEN]
const OTHERS = [
  'Dear Maria Garcia,',
  'Garcia',
  'password: ',
  '😀',
  '\n',
  keyLine('BEGIN'),
  'x'.repeat(900),
  'and so on.'.padEnd(990),
]

const texts = fc
  .array(fc.tuple(fc.constantFrom(...VALUES, ...OTHERS), fc.constantFrom(' ', '', '\n')), {
    maxLength: 24,
    size: 'max',
  })
  .map((pieces) => pieces.flat().join(''))

function scan(text: string, sizes: number[], using = detector) {
  const scanner = using.scanner()
  const pieces = []
  for (let at = 0, turn = 0; at < text.length; turn++) {
    const size = sizes[turn % sizes.length]
    pieces.push(scanner.push(text.slice(at, at + size)))
    at += size
  }
  return [...pieces, scanner.end()]
}

describe('a stream', () => {
  it('gives the result of the whole text for any chunking', () => {
    fc.assert(
      fc.property(texts, fc.array(fc.integer({ min: 1, max: 6000 }), { minLength: 1 }), (text, sizes) => {
        const pieces = scan(text, sizes)
        expect(joinSettled(pieces)).toEqual({ offset: 0, text, detections: detector.detect(text) })
        expect(pieces.filter((piece) => /[\ud800-\udbff]$/.test(piece.text))).toEqual([])
      }),
      { numRuns: 25 },
    )
  })

  it.each(VALUES.map((value) => [value.slice(0, 20), value]))('keeps %j whole across a block’s end', (_, value) => {
    for (const before of [BLOCK - value.length, BLOCK - 12, BLOCK - 1, BLOCK].filter((length) => length > 0)) {
      const text = `${' '.repeat(before)}${value} end`
      expect(detector.detect(text)).toMatchObject([{ start: before, end: before + value.length }])
    }
  })

  it('keeps a long token whole when only its label lies in the block before', () => {
    const text = `${' '.repeat(BLOCK - 3)}value=${TOKEN} end`
    expect(detector.detect(text)).toMatchObject([{ start: BLOCK + 3, end: BLOCK + 3 + TOKEN.length }])
  })

  it.each(['x', 'a word ', `${keyLine('BEGIN')} `])('holds back a bounded amount of endless %j', (unit) => {
    const scanner = createDetector('financial').scanner()
    const chunk = unit.repeat(Math.ceil(5000 / unit.length))
    let held = 0
    for (let turn = 0; turn < 40; turn++) {
      held += chunk.length - scanner.push(chunk).text.length
      expect(held).toBeLessThanOrEqual(LONGEST_VALUE + LOOK_BACK + 6 * BLOCK + MARGIN)
    }
  })

  it('refuses a key that is too long to hide whole', () => {
    const key = (lines) => `${keyLine('BEGIN')}\n${`${'Qk3vZ9'.repeat(10)}\n`.repeat(lines)}${keyLine('END')}`
    expect(detector.detect(key(400))).toMatchObject([{ start: 0, end: key(400).length }])
    expect(() => detector.detect(key(900))).toThrow(/cannot be hidden whole/)
  })

  it('takes nothing after its end', () => {
    const scanner = detector.scanner()
    scanner.end()
    expect(() => scanner.push('more')).toThrow(/has ended/)
  })
})

it('gives the same result in parts as in one', () => {
  const names = ['Maria Garcia', 'Wanjiru Kamau', 'Tobias Lindqvist']
  const text = Array.from({ length: 150 }, (_, at) => {
    const name = names[at % 3]
    return `${at % 11 === 0 ? `Dear ${name},` : name.toLowerCase().split(' ')[1]} ${VALUES[at % 23] ?? ''} ${OTHERS[at % 8]}\n`
  }).join('')
  expect(text.length).toBeGreaterThan(2 * PART_CONTEXT)
  const cuts = [
    0,
    20,
    30_001,
    text.indexOf(KEY, 70_000) + 9,
    text.indexOf(KEY, 70_000) + 99,
    text.length - 777,
    text.length,
  ]
  const parts = cuts.slice(1).map((to, at) => {
    const from = cuts[at]
    const offset = Math.max(0, from - PART_CONTEXT)
    return detector.detectPart(text.slice(offset, to + PART_CONTEXT), { offset, from, to })
  })
  expect(detector.secondPass({ isWhole: true }).take(joinSettled(parts), true)).toEqual({
    offset: 0,
    text,
    detections: detector.detect(text),
  })
})

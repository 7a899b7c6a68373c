import { expect, test } from 'vitest'
import { formatShare } from '../../../text/language.ts'
import type { Overview } from '../../workspace/summary.ts'
import { qualityRows, scoreBars } from './figures.ts'
import { renderReport } from './render.ts'

const source = {
  name: 'ana-ruiz',
  file: 'ana-ruiz.csv',
  records: 1200,
  status: 'new' as const,
  columns: [{ header: 'Ruiz family notes' }],
  quality: [{ field: 'email', present: 950, understood: 880, placeholders: 50 }],
}

const overview: Overview = {
  records: 1200,
  people: 1043,
  review: 17,
  reviewByReason: { twins: 5, uncertain: 12 },
  verdicts: 0,
  contradictions: 0,
  withheld: 3,
  sources: [source],
  pairs: { blocked: 9000, scored: 5000, kept: 200, histogram: [4800, ...Array(17).fill(0), 20, 180] },
  thresholds: { auto: 0.97, review: 0.5 },
  assume: [],
  warnings: ['ana-ruiz.csv has a title row'],
  ranAt: '2025-06-01T12:00:00Z',
  policy: { pack: '<b>dv</b>', secondReviewer: true, noEgress: true, encrypted: false },
}

test('holds the counts, and no file name, header, script or outside address', () => {
  const report = renderReport(overview)
  expect(report).toContain('<dt>People found</dt><dd>1,043</dd>')
  expect(report).toContain('<th scope="row">Email</th><td>880</td><td>20</td><td>300</td>')
  expect(report).toContain('No outgoing connections')
  expect(report).not.toMatch(/ruiz|<script|<b>|https?:|url\(/i)
})

test('is written in Spanish when asked', () => {
  expect(renderReport(overview, 'es')).toContain('<th scope="row">Pueden ser gemelos</th><td>5</td>')
})

test('bars fall into the three bands, even when the threshold is inside the last bar', () => {
  const bands = scoreBars({ ...overview, thresholds: { auto: 0.999, review: 0.5 } }).map((bar) => bar.band)
  expect(bands).toEqual([...Array(10).fill('leave'), ...Array(9).fill('review'), 'merge'])
})

test('a file that lacks a field does not count as blank in it', () => {
  expect(qualityRows([source, { records: 50, quality: [] }])).toEqual([
    { field: 'email', records: 1200, usable: 880, unreadable: 20, blank: 300 },
  ])
})

test('a share reads as certain only when it is', () => {
  const shares = [0, 0.00001, 0.5, 0.99999, 1].map((share) => formatShare(share, 'en'))
  expect(shares).toEqual(['0%', '0.1%', '50%', '99.9%', '100%'])
})

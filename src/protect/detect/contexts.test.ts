import { describe, expect, it } from 'vitest'
import { normalizeValue } from '../replace/normalize.ts'
import { detect } from './detect.ts'

const visible = (text: string, field?: string): string =>
  detect(text, { field }).reduceRight((rest, { start, end }) => `${rest.slice(0, start)}█${rest.slice(end)}`, text)

const subtitles = (times: string, ...lines: string[]): string =>
  lines.map((line, at) => `${at + 1}\n${times}\n${line}\n`).join('\n')

describe('subtitles', () => {
  const [vtt, srt] = ['00:01.000 --> 00:04.000 align:start', '00:00:01,000 --> 00:00:04,000']

  it('do not part a question from its answer', () => {
    const call = (birth: string, digits: string) =>
      subtitles(
        vtt,
        '<v Agent>Your date of birth?</v>',
        `<v Caller>${birth}.</v>`,
        '<v Agent>Last four of your SSN?',
        `<v Caller>${digits}.`,
      )
    expect(visible(call('May 2nd, 1968', '7305'))).toBe(call('█', '█'))
    expect(visible(subtitles(srt, 'Your date of birth?', 'May 2nd, 1968.'))).toBe(
      subtitles(srt, 'Your date of birth?', '█.'),
    )
  })

  it('keep their times inside a value', () => {
    expect(visible(subtitles(srt, 'Call me on 415-555-', '0132 please.'))).toBe(
      subtitles(srt, 'Call me on █', '█ please.'),
    )
  })
})

describe('what stands around a value', () => {
  it.each([
    ['Birth date and last four of your social?\nCaller: May 2, 1968, and it is 7305.', '7305'],
    ['DESCRIPTION:Audit\\nCall Zbyszek on 0113 496 0000', 'Zbyszek'],
    ['oncall:\n  backup: mei.tanaka\n', 'tanaka'],
    ['{"size": "M", "reserved_for": "Kofi"}', 'Kofi'],
    ['Analyst comment (pnovak): closed as a duplicate', 'pnovak'],
    ['Refund sent this morning. -Sipho', 'Sipho'],
    ['DB_HOST=a\nDB_PORT=1\nDB_NAME=b\nLOG_DIR=c\nAPP_ENV=d\n# ask Gertrude first\n', 'Gertrude'],
    ['ok. her aunt is eleri btw', 'eleri'],
    ['WIRE GB82WEST12345698765432 K ADEWALE,-90.00', 'ADEWALE'],
    ['Dictated by Dr. Marsh/kjw', 'kjw'],
    ['I live at 61 Broadway, #14.', '14'],
    ['Lives at 9 Kings Wharf (Unit 3)', '3'],
  ])('shows it in %j', (text, value) => {
    expect(visible(text)).not.toContain(value)
  })

  it.each(['author', 'assignee', 'closed_by', 'onCall', 'secondary'])('hides an account under %s', (field) => {
    expect(visible('dkowalski', field)).toBe('█')
  })

  it.each([
    ['sort_by', 'surname'],
    ['primary', 'Navy'],
    ['owner', 'root'],
    ['snomed', '73211009'],
  ])('keeps what %s holds', (field, value) => {
    expect(visible(value, field)).toBe(value)
  })

  it.each([
    ['mailto:ana.r@example.org', 'mailto:'],
    ['Billed ICD K35.80, CPT 44970.', '44970'],
    ['Vaccine lot AB12, NDC 58160-0842-52.', '58160-0842-52'],
    ['Exam: Kernig neg, Spurling neg.', 'Spurling'],
    ['auth:\n  existingSecret: shop-db-login\n', 'shop-db-login'],
    [
      '10.2.3.4 - mar [12/Mar/2025:10:00:01 +0000] "GET / HTTP/1.1" 200 12\n',
      '[12/Mar/2025:10:00:01 +0000] "GET / HTTP/1.1" 200 12',
    ],
  ])('keeps the harmless part of %j', (text, kept) => {
    expect(visible(text)).toContain(kept)
  })
})

it('changes the form behind a deterministic token only for digits in words', () => {
  expect(normalizeValue('415-555-0132 cell', 'PHONE')).toBe('4155550132')
  expect(normalizeValue('five one two 555 0132', 'PHONE')).not.toBe(normalizeValue('six one two 555 0132', 'PHONE'))
})

import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isOrdinaryWord, tagNames } from './tag-names.ts'

const found = (text: string, field?: string) =>
  tagNames(text, { field }).map(({ type, start, end }) => `${type} ${text.slice(start, end)}`)

const partsOf = (text: string, field?: string) =>
  tagNames(text, { field })[0].parts?.map(({ role, start, end }) => `${role} ${text.slice(start, end)}`)

describe('names in text', () => {
  test.each([
    ['Write to Ana Ruiz.', ['PERSON Ana Ruiz']],
    ['please ask maria garcia about the rent', ['PERSON maria garcia']],
    ['PLEASE ASK MARIA GARCIA ABOUT THE RENT', ['PERSON MARIA GARCIA']],
    ["We lost Siobhán O'Leary's file.", ["PERSON Siobhán O'Leary"]],
    ['Her caseworker, Tzovinel Okparandu, rang at noon.', ['PERSON Tzovinel Okparandu']],
    ['Will said that he will call in May.', ['PERSON Will']],
    ['🎉 Congratulations, Priya!', ['PERSON Priya']],
    ['Present: Okafor, De Silva and Tessa.', ['PERSON Okafor', 'PERSON De Silva', 'PERSON Tessa']],
    ['Darius came in with baby Nova.', ['PERSON Darius', 'PERSON Nova']],
    ['nobody has heard from moana begay today', ['PERSON moana begay']],
    ['She left Tucson for Winnipeg.', ['LOCATION Tucson', 'LOCATION Winnipeg']],
    ['He was laid off by Quillmoor Freight LLC in June.', ['ORGANIZATION Quillmoor Freight LLC']],
    [
      'Her new place is 418 Larkspur Ave Apt 2B, Dayton, OH 45402.',
      ['LOCATION 418 Larkspur Ave Apt 2B', 'LOCATION Dayton', 'LOCATION OH', 'LOCATION 45402'],
    ],
    ['27 mill lane, leeds ls6 2qt', ['LOCATION 27 mill lane', 'LOCATION leeds', 'LOCATION ls6 2qt']],
    ['{"lastName": "Baker", "status": "Active"}', ['PERSON Baker']],
    ['<guest><surname>Stone</surname><meal>Fish</meal></guest>', ['PERSON Stone']],
    ["UPDATE donors SET full_name = 'Ilse Varga' WHERE id = 7", ['PERSON Ilse Varga']],
  ])('%s', (text, expected) => {
    expect(found(text)).toEqual(expected)
  })

  test.each([
    '',
    'Quarterly Budget Review\nPlease sign the Consent Form by Friday.',
    'She takes Metformin for Type 2 Diabetes.',
    'See https://example.com/maria/garcia or write to maria.garcia@example.com',
    '{"owner": "XQTRmvk bRzQw", "token": "kZpL kZpL", "name": "wXq TzRv"}',
    'Ask <PERSON_1> at <EMAIL_1>',
    '// Flush the TLB before VFIO maps it.\nif (ctx->iommu_ops) {\n  err = Walker.flush(ctx, MAX_PAGES);\n}',
    '2031-05-02T10:14:07Z WARN pool.Worker retry=3 id=9f1c22ab Connection refused',
  ])('nothing in %j', (text) => {
    expect(found(text)).toEqual([])
  })

  test('a name in a string in code is still a name', () => {
    expect(found('const row = db.find(id);\nrow.customer_name = "Dolores Whitfield";\nrow.save();')).toEqual([
      'PERSON Dolores Whitfield',
    ])
  })

  test('the field decides what a lone word is', () => {
    expect(found('Brown', 'last_name')).toEqual(['PERSON Brown'])
    expect(found('Brown', 'colour')).toEqual([])
    expect(found('Florence', 'City')).toEqual(['LOCATION Florence'])
    expect(found('Florence', 'firstName')).toEqual(['PERSON Florence'])
    expect(found('60614', 'zip')).toEqual(['LOCATION 60614'])
    expect(found('60614', 'total')).toEqual([])
  })
})

describe('the parts of a name', () => {
  test.each([
    ['Ask Ana Ruiz.', ['given Ana', 'family Ruiz']],
    ['Ask Mary Ann Smith-Jones.', ['given Mary', 'middle Ann', 'family Smith-Jones']],
    ['Ask Peter J. Novak Jr today.', ['given Peter', 'middle J', 'family Novak']],
    ['Ask Pieter van der Berg.', ['given Pieter', 'family van der Berg']],
    ['Ask Lucia Fernandez Ortega.', ['given Lucia', 'family Fernandez Ortega']],
    ['Ask Dr. Thomas.', ['family Thomas']],
    ['Patient name: Okafor, Grace', ['family Okafor', 'given Grace']],
  ])('%s', (text, expected) => {
    expect(partsOf(text)).toEqual(expected)
  })

  test('follow the field', () => {
    expect(partsOf('James', 'surname')).toEqual(['family James'])
  })
})

describe('any text', () => {
  const pieces = [
    'Ana',
    'Ruiz',
    'Dr.',
    '12 Elm St',
    'Boston',
    'name',
    'a@b.co',
    'x://y',
    '\\n',
    '😀',
    '\ud83d',
    '\u0301',
  ]
  const piece = fc.oneof(fc.constantFrom(...pieces, ...' \n,:=<>/"\'-@#'), fc.string({ unit: 'binary', maxLength: 3 }))
  const texts = fc.array(piece, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''))

  test('gives ordered spans within it, with their parts within them', () => {
    fc.assert(
      fc.property(texts, (text) => {
        let done = 0
        for (const { start, end, confidence, parts = [] } of tagNames(text)) {
          expect(done <= start && start < end && end <= text.length).toBe(true)
          expect(confidence >= 0.5 && confidence <= 1).toBe(true)
          expect(parts.every((part) => start <= part.start && part.start < part.end && part.end <= end)).toBe(true)
          done = end
        }
      }),
      { numRuns: 500 },
    )
  })

  test('gives the same result whatever was tagged before', () => {
    fc.assert(
      fc.property(texts, texts, (text, other) => {
        const first = tagNames(text)
        tagNames(`${other} Maria Garcia ${other}`, { field: 'city' })
        expect(tagNames(text)).toEqual(first)
      }),
      { numRuns: 300 },
    )
  })

  test('loses no name in a list longer than any buffer', () => {
    const text = 'Maria Garcia, '.repeat(6000)
    const hidden = tagNames(text).flatMap(({ start, end }) => text.slice(start, end).match(/\w+/g))
    expect(hidden).toHaveLength(12_000)
  })
})

test('tells ordinary words from names', () => {
  expect(['necesito', 'rechnung', 'спасибо', 'koch', 'pilar'].map(isOrdinaryWord)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ])
  expect(['will', 'hope', 'maria', 'okparandu'].map(isOrdinaryWord)).toEqual([true, true, false, false])
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { generateRecords } from '../../../bench/population/generate.ts'
import { tableFromObjects } from '../../formats/table/table-from-objects.ts'
import { guessMapping } from '../../person/columns/guess-mapping.ts'
import { readPeople } from '../../person/read-people.ts'
import { BLANK_RECORD, NO_ADDRESS } from '../../person/record.ts'
import { createPairComparison } from './compare/pair.ts'
import { encode } from './encode.ts'
import { explainPair, scorePair } from './explain-pair.ts'
import { groupPeople } from './group-people.ts'
import { matchPeople } from './match-people.ts'
import { findNeighbours, linkNewcomers, lookupKeysOf } from './newcomers.ts'
import { DEFAULT_SETTINGS } from './result.ts'
import { SharedWork } from './shared-work.ts'

const table = tableFromObjects(
  generateRecords(1500, 5).map(({ person, ...row }) => row),
  'rows',
)
const { records } = readPeople(table, guessMapping(table).mapping, 0)
const result = matchPeople(records, DEFAULT_SETTINGS)
const { links, model } = result
const walter = {
  ...BLANK_RECORD,
  given: 'walter',
  family: 'okafor',
  birthDate: '19510930',
  address: { ...NO_ADDRESS, number: '7', street: 'heron ct' },
}

test('a pair compares the same in either order', () => {
  const compare = createPairComparison(encode(records))
  for (const [link, left] of links.left.entries())
    expect(compare(left, links.right[link])).toBe(compare(links.right[link], left))
})

test('the stored model scores any pair as the run did, and holds no value', () => {
  const stored = JSON.stringify(model)
  for (const [link, left] of links.left.entries()) {
    const { probability, signs } = scorePair(
      JSON.parse(stored),
      records[left],
      records[links.right[link]],
      DEFAULT_SETTINGS,
    )
    expect([probability, signs]).toEqual([links.probability[link], links.signs[link]])
  }
  expect(stored).not.toMatch(/:\s*\[?"/)
})

test("the matcher's own order of rows leaves no trace", () => {
  const { links: asGiven, counts } = linkNewcomers(records, records.length, model, DEFAULT_SETTINGS)
  const pairsOf = ({ left, right }) => Array.from(left, (one, link) => one * records.length + right[link])
  expect(pairsOf(links)).toEqual(pairsOf(links).sort((a, b) => a - b))
  expect(pairsOf(asGiven)).toEqual(expect.arrayContaining(pairsOf(links)))
  expect(counts.scored).toBe(result.counts.scored)
  expect(result).toMatchObject(groupPeople(records, links, { together: [], apart: [] }, DEFAULT_SETTINGS))
  expect(result.lookupKeys()).toEqual(lookupKeysOf(records))
})

test('rejected records never end in one person, whatever else is approved', () => {
  const linkedPair = fc.nat(links.left.length - 1).map((link) => [links.left[link], links.right[link]])
  const anyPair = fc.oneof(
    linkedPair,
    fc.tuple(fc.nat(20), fc.nat(20)).filter(([left, right]) => left !== right),
  )
  fc.assert(
    fc.property(fc.array(anyPair, { maxLength: 60 }), fc.array(anyPair, { maxLength: 60 }), (together, apart) => {
      const { personOf, contradicted } = groupPeople(records, links, { together, apart }, DEFAULT_SETTINGS)
      for (const [left, right] of apart) expect(personOf[left]).not.toBe(personOf[right])
      for (const pair of together) expect(personOf[pair[0]] === personOf[pair[1]]).toBe(!contradicted.includes(pair))
    }),
    { numRuns: 25 },
  )
})

test('a doubtful value, or a policy against name and address alone, sends a sure pair to review', () => {
  expect(explainPair(model, walter, walter, DEFAULT_SETTINGS).band).toBe('merge')
  expect(explainPair(model, walter, { ...walter, doubtful: true }, DEFAULT_SETTINGS)).toMatchObject({
    band: 'review',
    reason: 'doubtful-value',
  })
  const undated = { ...walter, birthDate: '' }
  const strict = { ...DEFAULT_SETTINGS, mergeOnNameAndAddress: false }
  expect(explainPair(model, undated, undated, strict)).toMatchObject({ band: 'review', reason: 'name-and-address' })
  expect(explainPair(model, walter, walter, strict).band).toBe('merge')
})

test('newcomers are linked to the stored records that a whole run merges them with', () => {
  const [fresh, stored] = [records.slice(0, 100), records.slice(100)]
  const neighbours = findNeighbours(lookupKeysOf(stored), lookupKeysOf(fresh))
  const positions = [...fresh.keys(), ...neighbours.map((position) => position + fresh.length)]
  const found = linkNewcomers(
    positions.map((position) => records[position]),
    fresh.length,
    model,
    DEFAULT_SETTINGS,
  ).links
  const pairs = Array.from(found.left, (left, link) => `${positions[left]} ${positions[found.right[link]]}`)
  const wanted = result.merges.filter(([left]) => left < fresh.length).map((pair) => pair.join(' '))
  expect(wanted.length).toBeGreaterThan(20)
  expect(pairs).toEqual(expect.arrayContaining(wanted))
  expect(neighbours.length).toBeLessThan(stored.length / 3)
})

test('identical rows, and one value held by all, stay linear and lose nobody', () => {
  const copies = matchPeople(Array(5000).fill(walter), DEFAULT_SETTINGS)
  expect(new Set(copies.personOf).size).toBe(1)
  expect(copies.counts.scored).toBeLessThan(20 * 5000)

  const oneAddress = records.map((record) => ({ ...record, address: walter.address, phones: ['3125550142'] }))
  expect(matchPeople(oneAddress, DEFAULT_SETTINGS).counts.scored).toBeLessThan(20 * records.length)
})

test('parts that another thread did change nothing', () => {
  const emailsAlone = records.slice(0, 200).map(({ emails }) => ({ ...BLANK_RECORD, emails }))
  const many = [...records, ...records, ...records, ...records, ...emailsAlone]
  let helped = 0
  const startHelpers = (setUp) => {
    const helper = SharedWork.onHelper(structuredClone(setUp))
    const shareParts = (_, { count, job, doPart, receive }) => {
      const doThere = helper.doerOf(structuredClone(job))
      for (let part = count - 1; part >= 0; part--, helped++) receive((part % 2 ? doPart : doThere)(part), part)
    }
    return { shareParts, close() {} }
  }
  const { lookupKeys, ...alone } = matchPeople(many, DEFAULT_SETTINGS)
  expect(JSON.stringify(matchPeople(many, DEFAULT_SETTINGS, { startHelpers }))).toBe(JSON.stringify(alone))
  expect(helped).toBeGreaterThan(20)
})

test('a whole name in one column, twice, spoils neither its own pair nor the fit', () => {
  for (const name of [
    { given: 'walter obi okafor', family: '' },
    { given: '', family: 'walter obi okafor' },
  ]) {
    const { personOf } = matchPeople(
      [{ ...walter, ...name }, { ...walter, ...name }, ...records.slice(0, 300)],
      DEFAULT_SETTINGS,
    )
    expect(personOf[1]).toBe(0)
  }
})

test('no records, or one, are no trouble', () => {
  expect(matchPeople([], DEFAULT_SETTINGS).personOf).toHaveLength(0)
  expect([...matchPeople([walter], DEFAULT_SETTINGS).personOf]).toEqual([0])
})

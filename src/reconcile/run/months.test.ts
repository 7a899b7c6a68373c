import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { everythingIn, scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { exportPeople } from '../export/export-people.ts'
import { removeSource } from '../retention/delete.ts'
import { decide } from '../review/decide.ts'
import { allVerdicts } from '../workspace/verdicts.ts'

const GIVEN = 'Agnes Boris Carla Dmitri Elena Farid Greta Hugo Irene Jamal Kenji Lucia Mateo Nora'.split(' ')
const SEEDS = Number(process.env.KITHWISE_SEEDS ?? 4)
const MONTHS = 8

/** Each person has a first name of their own, which is how the test follows them. */
function town(random) {
  const word = () =>
    Array.from({ length: 4 }, () => random.pick([...'bdfgklmnprstvz']) + random.pick([...'aeiou'])).join('')
  const home = () => `${1 + random.below(900)} ${word()} Street,${10000 + random.below(80000)}`
  const people = GIVEN.map((given, at) => {
    const person = { id: 100 + at, given, family: word(), home: home(), born: `${1940 + 4 * at}-03-${13 + at}` }
    const gift = `${given} ${person.family},${person.home},${10 + at}.00`
    return { ...person, gift, inCrm: true, inGifts: random.chance(0.8), saysNo: at < 2 }
  })
  return { people, word, home }
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
  'through random months, nobody who refused is in an output, and no id or verdict is lost: seed %i',
  async (seed) => {
    const random = seededRandom(seed)
    const { people, word, home } = town(random)
    const space = scratchWorkspace()
    const crm = { name: 'crm', optOut: 'Do Not Contact', hasOptOut: true, street: 'Address' }
    const [refused, ids, rejected] = [new Set(), new Map(), []]
    const steps = [
      (person) => Object.assign(person, { home: home() }),
      (person) => Object.assign(person, { home: home(), family: word() }),
      (person) => Object.assign(person, { inCrm: !person.inCrm }),
      (person) => Object.assign(person, { inCrm: true }),
      (person) => Object.assign(person, { inGifts: !person.inGifts }),
      (person) => Object.assign(person, { saysNo: true }),
      () => Object.assign(crm, { street: random.pick(['Address', 'Street', 'Mailing Street']) }),
      () => Object.assign(crm, { optOut: random.pick(['Do Not Contact', 'DNC', 'Flag 7']) }),
      () => Object.assign(crm, { hasOptOut: !crm.hasOptOut }),
    ]

    for (let month = 0; month < MONTHS; month++) {
      // A record that is away keeps the values under which it is known again.
      for (let step = 0; month > 0 && step < 6; step++) {
        const person = random.pick(random.chance(0.4) ? people.slice(0, 3) : people)
        const at = random.below(steps.length)
        if (at > 1 || (person.inCrm && person.wasInCrm)) steps[at](person)
      }
      for (const person of people) if (!person.inCrm && person.last) Object.assign(person, person.last)
      if (
        month > 0 &&
        random.chance(0.2) &&
        people.every(({ inCrm, wasInCrm }) => inCrm || !wasInCrm) &&
        crm.wasAs === `${crm.street}${crm.optOut}${crm.hasOptOut}`
      ) {
        renameSync(join(space.root, `${crm.name}.csv`), join(space.root, `crm-${month}.csv`))
        crm.name = `crm-${month}`
      }
      crm.wasAs = `${crm.street}${crm.optOut}${crm.hasOptOut}`
      const rows = random
        .shuffled(people.filter(({ inCrm }) => inCrm))
        .map(({ id, given, family, born, home, saysNo }) =>
          [id, given, family, born, home, ...(crm.hasOptOut ? [saysNo ? 'X' : ''] : [])].join(','),
        )
      const header = `Contact ID,First Name,Last Name,DOB,${crm.street},Zip${crm.hasOptOut ? `,${crm.optOut}` : ''}`
      const gifts = people.filter(({ inGifts }) => inGifts).map(({ gift }) => gift)
      const mode = random.chance(0.25) ? 'append' : 'replace'
      const run = (header) =>
        space.run(
          {
            [`${crm.name}.csv`]: [header, ...rows].join('\n'),
            'gifts.csv': ['Name,Address,Zip,Amount', ...gifts].join('\n'),
          },
          { mode },
        )
      await run(header).catch((error) => {
        // The user answers by putting a known header back.
        expect(error.message).toMatch(/"Flag 7" may hold its answers/)
        crm.optOut = 'DNC'
        return run(header.replace('Flag 7', crm.optOut))
      })
      const isRead = crm.hasOptOut && crm.optOut !== 'Flag 7'
      for (const person of people) {
        if (person.inCrm && person.saysNo && isRead) refused.add(person.given)
        if (person.inCrm) person.last = { home: person.home, family: person.family }
        person.wasInCrm = person.inCrm
      }

      const members = space.read('members.csv').filter(({ source }) => source !== 'gifts')
      const personOf = new Map(members.map(({ source_id, person_id }) => [Number(source_id), person_id]))
      for (const [id, person] of personOf) {
        expect(`${id} is ${person}`).toBe(`${id} is ${ids.get(id) ?? person}`)
        ids.set(id, person)
      }
      if (random.chance(0.5)) {
        const [left, right] = random.shuffled(members).map(({ record }) => space.key(record))
        rejected.push(decide(space.open(), { left, right, verdict: 'different', reviewer: 'Ana' }).action)
      }
      const live = allVerdicts(space.open()).map(({ action }) => action)
      expect(rejected.filter((action) => !live.includes(action))).toEqual([])

      if (month === MONTHS - 1) await removeSource(space.open(), members[0].source)
      await exportPeople(space.open(), {
        format: random.pick(['csv', 'civicrm'] as const),
        to: join(space.root, `export-${month}`),
      })
      const out =
        JSON.stringify([space.read('resolved.csv'), space.read('other_values.csv')]).toLowerCase() +
        everythingIn(join(space.root, `export-${month}`))
      expect([...refused].filter((given) => new RegExp(`\\b${given}\\b`, 'i').test(out))).toEqual([])
      const others = people.filter(({ saysNo, inGifts }) => !saysNo && inGifts)
      expect(others.filter(({ given }) => !out.includes(given.toLowerCase()))).toEqual([])
    }
  },
)

import { expect, test } from 'vitest'
import { type Random, seededRandom } from '../../text/random.ts'
import { createDetector } from '../detect/detect.ts'
import { LogReader } from './log-lines.ts'

/** Values to hide stand between « and ». */
function lines({ below, pick }: Random): { usual: string[]; rare: string[] } {
  const time = `2025-03-1${below(10)}T0${below(10)}:1${below(10)}:2${below(10)}.${100 + below(900)}Z`
  const address = `«172.16.${below(256)}.${1 + below(254)}»`
  const name = `«${pick(['Ines', 'Tobias', 'Amara'])} ${pick(['Okonjo', 'Lindqvist', "O'Brien"])}»`
  const sent = (value: string) => `${time} INFO queue sent ${value} ok`
  return {
    usual: [
      `${address} - - [1${below(10)}/Mar/2025:08:1${below(10)}:00 +0000] "GET /cart HTTP/1.1" 200 ${below(9000)}`,
      `${time} WARN password reset asked by ${name} <«u${below(999)}@example.com»>`,
      `${time} INFO charged member id «${10_000 + below(80_000)}» in ${below(900)}ms`,
      sent(`${below(900)} ${below(900)}`),
    ],
    rare: [
      sent(`«${200 + below(400)}-${10 + below(80)}-${1000 + below(9000)}»`),
      sent(`«503 555 ${1000 + below(9000)}»`),
      sent('«4111 1111 1111 1111»'),
      `${time} ERROR form was:\npassword: «quartz${below(99)}»`,
    ],
  }
}

test('a log loses every value although few of its lines are read', () => {
  const random = seededRandom(3)
  const marked = Array.from({ length: 1500 }, (_, at) => random.pick(lines(random)[at % 50 === 49 ? 'rare' : 'usual']))
  const text = `${marked.join('\n').replace(/[«»]/g, '')}\n`
  const detector = createDetector()
  let charactersRead = 0
  const firstPass = () => {
    const scanner = detector.firstPass()
    const push = (chunk: string) => {
      charactersRead += chunk.length
      return scanner.push(chunk)
    }
    return { push, end: () => scanner.end() }
  }
  const found = [...(new LogReader({ ...detector, firstPass }).read(text) ?? [])]
  const hidden = found.map(({ start, end }) => text.slice(start, end))
  // Where it reads them, the detector takes a few pairs of numbers for postcodes.
  const isPair = (value: string) => /^\d+ \d+$/.test(value)
  expect(hidden.filter((value) => !isPair(value))).toEqual(marked.join('').match(/(?<=«)[^»]+/g))
  expect(hidden.filter(isPair).length).toBeLessThan(10)
  expect(charactersRead).toBeLessThan(text.length / 3)
})

test('a text whose lines share no pattern is left to the detector', () => {
  const word = (at: number) => at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])
  const text = Array.from({ length: 300 }, (_, at) => `2025-03-14 08:15:00 ${word(at)} happened\n`).join('')
  expect(new LogReader(createDetector()).read(text)).toBeUndefined()
})

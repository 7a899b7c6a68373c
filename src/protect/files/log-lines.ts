// A log repeats a few patterns of line, in which only times, addresses, names and small numbers vary. The detector judges
// samples of each pattern, and the lines that fit it get their verdict. It reads all other lines, with their neighbours,
// and the first few of each pattern.

import { unitReader } from '../../text/code-points.ts'
import type { Span } from '../../text/edits.ts'
import { detached, FrequentValues } from '../../text/frequent-values.ts'
import { mix } from '../../text/hash.ts'
import type { Detector } from '../detect/detect.ts'
import type { Detection, NamePart } from '../detect/detection.ts'
import { clipStart, shift } from '../detect/overlaps.ts'
import { joinSettled } from '../detect/scanner.ts'
import { EMAIL, IP_ADDRESS, isPlainName, NAME_WORD, UUID } from './shapes.ts'

const LINES_HEARD = 4
const LONGEST_LINE = 1000
const PATTERNS_KEPT = 4096
const MOST_ALIKE = 16

const unitsOf = unitReader(2 ** 20)

/** A text that shows no time this often is no log. */
const TIME = /\d\d:\d\d:\d\d/g
const LEAST_TIMES = 100

interface Slot {
  source: string
  /** They span all that the detector could tell apart among the values that fit. */
  samples: [string, string, string, string]
  kind?: 'time' | 'name'
}

const CLOCK = String.raw`\d\d:\d\d:\d\d`
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)'
const NUMBER_END = String.raw`(?![\d@]|[.,:]\d|[A-Za-z]{1,3}\d|[A-Za-z]{4})`
const numberOf = (digits: string, ...samples: Slot['samples']): Slot => ({
  source: String.raw`(?<!\d[,:])(?:${digits})${NUMBER_END}`,
  samples,
})

const SLOTS: Slot[] = [
  {
    kind: 'time',
    source: String.raw`20\d\d-\d\d-\d\d[T ]${CLOCK}(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`,
    samples: [
      '2001-02-03 04:05:06',
      '2024-11-30T23:59:58.123Z',
      '2019-06-15T08:00:00+02:00',
      '2025-01-09 17:41:07,550',
    ],
  },
  {
    kind: 'time',
    source: String.raw`\d\d/${MONTH}/20\d\d:${CLOCK} [+-]\d{4}`,
    samples: [
      '03/Feb/2001:04:05:06 +0000',
      '30/Nov/2024:23:59:58 -0700',
      '15/Jun/2019:08:00:00 +0200',
      '09/May/2025:17:41:07 +0530',
    ],
  },
  {
    kind: 'time',
    source: String.raw`${MONTH} [ \d]\d ${CLOCK}`,
    samples: ['Feb  3 04:05:06', 'Nov 30 23:59:58', 'Jun 15 08:00:00', 'May  9 17:41:07'],
  },
  {
    source: `${EMAIL}(?![\\w@-]|\\.\\w)`,
    samples: ['ana.ruiz7@example.org', 'Q@mail.example.com', "o'hara_91+a@example.net", 'info@example.com'],
  },
  {
    source: String.raw`${IP_ADDRESS}(?!\w|\.\d)`,
    samples: ['10.2.3.4', '203.0.113.250', '192.168.0.17', '198.51.100.7'],
  },
  {
    source: `${UUID}(?![\\w-])`,
    samples: [
      '3f2b8c1e-9d4a-4c7b-a1e5-6b0d2f8e7c93',
      '80417263-5190-4382-9264-718053942617',
      'c04e59a7-1b3d-4f68-8c2a-e97f15d0b346',
      'ed7a10fc-62c5-4a09-b7d3-0a48c6f2e5b1',
    ],
  },
  {
    kind: 'name',
    source: `${NAME_WORD} ${NAME_WORD}(?![\\w@'-]| [A-Z][a-z])`,
    samples: ['Maria Garcia', 'Tobias Lindqvist', 'Wanjiru Kamau', 'John Smith'],
  },
  numberOf(String.raw`\d\d?|[1-9]\d\d`, '7', '12', '365', '42'),
  numberOf(String.raw`[1-9]\d{3}`, '1987', '2024', '8043', '4821'),
  numberOf(String.raw`[1-9]\d{4}`, '97214', '31877', '48213', '10001'),
  numberOf(String.raw`[1-9]\d{5}`, '110385', '604913', '482137', '290874'),
  numberOf(String.raw`(?<!/)\d{1,3}\.\d{1,3}`, '0.5', '12.03', '365.125', '45.523'),
]

/** Numbers in a row may be one phone or id, whose every digit counts. So they are no slots. */
const JOINT = '[ ()./+-]{1,2}'
const NUMBERS_IN_A_ROW = String.raw`\d+(?:${JOINT}\d+){2,}|\d{4,}${JOINT}\d{5,}|\d{5,}${JOINT}\d{4,}|\d+${JOINT}\d{6,}|\d{6,}${JOINT}\d+`
const FIRST_NUMBER = SLOTS.findIndex(({ kind }) => kind === 'name') + 1
const ANY_SLOT = new RegExp(
  String.raw`(?<![\w.@])(?:${SLOTS.map(({ source }, at) => `${at === FIRST_NUMBER ? `${NUMBERS_IN_A_ROW}|` : ''}(${source})`).join('|')})`,
  'g',
)

/** A line with its slots taken out. It has one literal more than slots. */
interface LinePattern {
  literals: string[]
  slots: Slot[]
}

/** For each slot what it is, if anything, and for each literal what it holds. */
interface Verdict {
  inSlots: (Detection | undefined)[]
  inLiterals: Detection[][]
}

interface KnownPattern extends LinePattern, Verdict {
  /** Captures each slot. */
  expression: RegExp
}

function patternOf(line: string): { pattern: LinePattern; values: string[]; key: string } | undefined {
  const pattern: LinePattern = { literals: [], slots: [] }
  const values: string[] = []
  let [key, end] = ['', 0]
  ANY_SLOT.lastIndex = 0
  for (let match = ANY_SLOT.exec(line); match; match = ANY_SLOT.exec(line)) {
    const number = match.indexOf(match[0], 1) - 1
    if (number < 0 || (SLOTS[number].kind === 'name' && !isPlainName(match[0]))) continue
    const literal = line.slice(end, match.index)
    pattern.literals.push(literal)
    pattern.slots.push(SLOTS[number])
    values.push(match[0])
    key += `${literal}\n${number}\n`
    end = ANY_SLOT.lastIndex
  }
  pattern.literals.push(line.slice(end))
  // A line with a time is a record by itself, unless it asks what the next one answers.
  const isRecord = pattern.slots.some(({ kind }) => kind === 'time') && !/\?(?![\w%])/.test(line)
  return isRecord ? { pattern, values, key: key + line.slice(end) } : undefined
}

const SPACE = 32
const [VARIES, SMALL, CAPITAL] = [1, 2, 4]
/** Of each ASCII character. The last stands for all others. */
const TRAITS = new Uint8Array(128).map((_, code) => {
  const character = String.fromCharCode(code)
  return /[\d@]/.test(character) ? VARIES : character >= 'a' ? SMALL : /[A-Z]/.test(character) ? CAPITAL : 0
})

/** Lines of one pattern mostly share it: words with a digit, an at sign or a capital and small letters do not count. */
function outlineOf(units: Uint16Array, start: number, end: number): number {
  let outline = 0
  for (let at = start; at < end; at++) {
    let word = 0
    let varies = 0
    for (let before = 0; at < end && varies === 0; at++) {
      const code = units[at]
      if (code === SPACE) break
      const traits = TRAITS[Math.min(code, 127)]
      varies |= traits & (VARIES | ((before & CAPITAL) >> 1))
      word = mix(word, code)
      before = traits
    }
    while (at < end && units[at] !== SPACE) at++
    if (varies === 0 && word !== 0) outline = mix(outline, word)
  }
  return outline >> 2
}

/** Finds what a first pass would in one part of a log. Its answer depends on that part alone. */
export class LogReader {
  readonly #detector: Detector
  readonly #patterns = new FrequentValues<KnownPattern | null>(PATTERNS_KEPT)

  constructor(detector: Detector) {
    this.#detector = detector
  }

  /** In order. Undefined if too few lines fit a pattern. */
  read(text: string): Iterable<Detection> | undefined {
    TIME.lastIndex = 0
    for (let count = 0; count < LEAST_TIMES; count++) if (!TIME.test(text)) return undefined

    const [settled, unread]: [SettledFinds, Span[]] = [new SettledFinds(), []]
    this.#sortLines(text, settled, unread)
    const toRead = unread.map(({ start, end }) => text.slice(start, end)).join('')
    if (toRead.length > 0.8 * text.length) return undefined
    return settled.among(placed(this.#firstPass(toRead), unread), text)
  }

  /** Adds the finds of the lines that fit a pattern to `settled`, and the other lines, with their neighbours, to `unread`. */
  #sortLines(text: string, settled: SettledFinds, unread: Span[]): void {
    const byOutline = new Map<number, KnownPattern[]>()
    const heard = new Map<string, string[][]>()
    const units = unitsOf(text)
    let [lastStart, settledBefore, followsUnread] = [0, 0, false]
    for (let start = 0, next = 0; start < text.length; lastStart = start, start = next) {
      next = text.indexOf('\n', start) + 1 || text.length
      const count = settled.length
      let fits = false
      if (next - start <= LONGEST_LINE && text[next - 1] === '\n') {
        const outline = outlineOf(units, start, next - 1)
        const alike = byOutline.get(outline) ?? []
        for (let at = 0; at < alike.length && !fits; at++) fits = settle(text, start, alike[at], settled)
        const known = fits || alike.length >= MOST_ALIKE ? undefined : this.#hear(text.slice(start, next - 1), heard)
        if (known) byOutline.set(outline, [...alike, known])
      }
      if (!fits || followsUnread) {
        const from = fits ? start : lastStart
        settled.length = fits ? count : settledBefore
        const last = unread.at(-1)
        if (last && last.end >= from) last.end = next
        else unread.push({ start: from, end: next })
      }
      settledBefore = Math.min(count, settled.length)
      followsUnread = !fits
    }
  }

  #firstPass(text: string): Detection[] {
    const scanner = this.#detector.firstPass()
    return joinSettled([scanner.push(text), scanner.end()]).detections
  }

  /** Gives the line's pattern at the moment that it has come often enough, if its samples agree. */
  #hear(line: string, heard: Map<string, string[][]>): KnownPattern | undefined {
    const read = patternOf(line)
    if (!read) return undefined
    const { pattern, values, key } = read
    const lines = heard.get(key) ?? []
    if (lines.length === 0) heard.set(key, lines)
    if (lines.length === LINES_HEARD || lines.push(values) < LINES_HEARD) return undefined

    let known = this.#patterns.get(key)
    if (known === undefined) {
      const verdict = this.#judge(
        pattern,
        [0, 1, 2, 3].map((at) => pattern.slots.map(({ samples }) => samples[at])),
      )
      known = verdict ? { ...verdict, ...compiled(pattern) } : null
      this.#patterns.offer(key, known)
    }
    // A sample name is a name anywhere, so real lines must show that this slot holds people and not towns.
    const isDoubted = known && pattern.slots.some(({ kind }) => kind === 'name') && !this.#judge(pattern, lines)
    return known && !isDoubted ? known : undefined
  }

  /** Undefined unless all these fillings of the slots give the same finds. */
  #judge({ literals, slots }: LinePattern, fillings: readonly string[][]): Verdict | undefined {
    const verdicts = fillings.map((values): Verdict | undefined => {
      const found = this.#firstPass(`${literals.map((literal, at) => literal + (values[at] ?? '')).join('')}\n`)
      const verdict: Verdict = { inSlots: [], inLiterals: [] }
      let start = 0
      for (const [at, literal] of literals.entries()) {
        const [from, end] = [start, start + literal.length]
        verdict.inLiterals.push(
          found.filter((one) => one.start >= from && one.end <= end).map((one) => shift(one, -from)),
        )
        start = end + (values[at]?.length ?? 0)
        if (at < slots.length) verdict.inSlots.push(found.find((one) => one.start === end && one.end === start))
      }
      const isAllPlaced = verdict.inLiterals.flat().length + verdict.inSlots.filter(Boolean).length === found.length
      const hidesNames = slots.every(({ kind }, at) => (kind === 'name') === (verdict.inSlots[at]?.type === 'PERSON'))
      return isAllPlaced && hidesNames ? verdict : undefined
    })
    const summaryOf = (verdict?: Verdict): string =>
      `${verdict?.inSlots.map((one) => one?.type)} ${verdict?.inLiterals.map((all) => all.map(({ type, start, end }) => [type, start, end]))}`
    return verdicts.every((verdict) => verdict && summaryOf(verdict) === summaryOf(verdicts[0]))
      ? verdicts[0]
      : undefined
  }
}

function compiled({ literals, slots }: LinePattern): LinePattern & { expression: RegExp } {
  const source = literals.map(
    (literal, at) => literal.replace(/[^\w ]/g, '\\$&') + (at < slots.length ? `(${slots[at].source})` : ''),
  )
  return { literals: literals.map(detached), slots, expression: new RegExp(`${source.join('')}\n`, 'y') }
}

const [IN_LITERAL, IN_SLOT, IN_NAME_SLOT] = [0, 1, 2]

/** Each as its sample's find and three numbers. As objects, the thousands of one part would burden the collector. */
class SettledFinds {
  /** Lower it to take the last ones back. */
  length = 0
  readonly #samples: Detection[] = []
  readonly #numbers: number[] = []

  add(sample: Detection, start: number, end: number, where: number): void {
    const at = 3 * this.length
    this.#samples[this.length++] = sample
    this.#numbers[at] = start
    this.#numbers[at + 1] = end
    this.#numbers[at + 2] = where
  }

  /** These and the others, in order. */
  *among(others: readonly Detection[], text: string): Generator<Detection> {
    let next = 0
    for (let at = 0; at < this.length; at++) {
      const detection = this.#at(at, text)
      while (next < others.length && others[next].start < detection.start) yield others[next++]
      yield detection
    }
    yield* others.slice(next)
  }

  #at(at: number, text: string): Detection {
    const sample = this.#samples[at]
    const start = this.#numbers[3 * at]
    const end = this.#numbers[3 * at + 1]
    const where = this.#numbers[3 * at + 2]
    if (where === IN_LITERAL) return shift(sample, start - sample.start)
    const { type, confidence, detector } = sample
    if (where === IN_SLOT) return { type, start, end, confidence, detector }
    const space = text.indexOf(' ', start)
    const parts: NamePart[] = [
      { role: 'given', start, end: space },
      { role: 'family', start: space + 1, end },
    ]
    return { type, start, end, confidence, detector, parts }
  }
}

/** Adds the finds of the line that starts here, if it fits the pattern. */
function settle(text: string, lineStart: number, pattern: KnownPattern, found: SettledFinds): boolean {
  const { expression, literals, slots, inSlots, inLiterals } = pattern
  expression.lastIndex = lineStart
  const match = expression.exec(text)
  if (!match) return false
  for (let at = 0; at < slots.length; at++) if (slots[at].kind === 'name' && !isPlainName(match[at + 1])) return false
  for (let at = 0, end = lineStart; at < literals.length; at++) {
    for (const one of inLiterals[at]) found.add(one, end + one.start, end + one.end, IN_LITERAL)
    if (at === slots.length) break
    const start = end + literals[at].length
    end = start + match[at + 1].length
    const sample = inSlots[at]
    if (sample) found.add(sample, start, end, slots[at].kind === 'name' ? IN_NAME_SLOT : IN_SLOT)
  }
  return true
}

/** Moves what was found in some spans, joined, back to where they stand. */
function placed(found: readonly Detection[], spans: readonly Span[]): Detection[] {
  const moved: Detection[] = []
  let [from, first] = [0, 0]
  for (const { start, end } of spans) {
    const to = from + end - start
    while (first < found.length && found[first].end <= from) first++
    for (let at = first; at < found.length && found[at].start < to; at++) {
      const one = clipStart(found[at], from)
      moved.push(shift(one.end > to ? { ...one, end: to - 1, parts: undefined } : one, start - from))
    }
    from = to
  }
  return moved.filter(({ start, end }) => end > start)
}

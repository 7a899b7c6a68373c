// What is hidden once is hidden everywhere. A value is known by its letters and digits alone, so letter case, accents
// and spacing do not matter. Each is kept as a hash of 47 bits, so searching a text makes no strings, and a million
// values take about 14 MB.

import type { Span } from '../../text/edits.ts'
import { detached, remembering } from '../../text/frequent-values.ts'
import { HASH_SEED, hashText, mix, scramble } from '../../text/hash.ts'
import { ValueTable } from '../../text/value-table.ts'
import { type Detection, type EntityType, NAME_TYPES } from './detection.ts'
import { fold, unfold } from './fold.ts'
import { KnownDates } from './known-dates.ts'
import { areOrdinaryWords, isMention, type KnownValue, MENTION, mentionOf, needsSpelling } from './mentions.ts'
import { mergeOverlaps } from './overlaps.ts'
import { codeOf, kindOf, type Spelling, spell } from './spelling.ts'
import { Character } from './tagger/characters.ts'
import { LOG_LEVELS } from './terms/machine-words.ts'
import { FoundValue, LONGEST_VALUE, nextCheck, OPENING, PAIRS, pairOf, type ValueForm } from './value-forms.ts'

export { MENTION }

/** In one generation. A full name counts about three times. */
const VALUES_KEPT = 4_000_000

/** The same for records, whose number shares 32 bits with a part of the value's hash. */
const RECORDS_KEPT = 2 ** 17 - 1
const CHECK_BITS = ~RECORDS_KEPT

/** So few take less time to keep whole than to share. */
const FEW_RECORDS = 2048

/** Among enough people every word is someone's name, so a lone ordinary word counts only within this many values. */
const ORDINARY_WORDS_KEPT = 5000
const MOST_TIMES_KEPT = 4096

/** So many values are looked up side by side. */
const VALUES_PER_BATCH = 128
const FEW_VALUES = 16

/** Of the ASCII signs, those that may stand inside a mention of any value. */
const SPACING_SIGNS = new Uint8Array(128)
for (const sign of " -_.+/()'\r\n") SPACING_SIGNS[sign.charCodeAt(0)] = 1

interface Generation {
  /** For each value, the number of its record, counted from 1. */
  values: ValueTable
  /** For the hash of a value's opening, a bit for each length of the values that open so. */
  lengths: ValueTable
  records: KnownValue[]
  /** The numbers of the shared records. */
  byLayout: ValueTable
}

/** What another thread needs to search for the same values. Nearly all of it is shared memory. */
export interface SharedValues {
  tables: { values: Int32Array; lengths: Int32Array }[]
  learned: number
  /** The rest, as JSON. */
  facts: Uint8Array
}

interface Facts {
  records: KnownValue[][]
  signs: number[]
  pairs: number[]
  days: string[]
}

const newGeneration = (): Generation => ({
  values: new ValueTable(CHECK_BITS),
  lengths: new ValueTable(),
  records: [],
  byLayout: new ValueTable(),
})
const lengthBit = (length: number): number => 1 << Math.min(30, length - 2)
/** Beside the lengths: not all the values that open so are numbers. */
const HAS_LETTER = 1 << 31
const longestOf = (lengths: number): number =>
  lengths & lengthBit(LONGEST_VALUE) ? LONGEST_VALUE : 33 - Math.clz32(lengths & ~HAS_LETTER)

/** Runs, up to `last`, with the opening and the length of a known value. */
interface Candidate {
  last: number
  shorter: Candidate | undefined
}

/** The values that a text, a batch or a session has hidden. */
export class KnownValues {
  #focus: Span | undefined
  #generations: Generation[] = []
  #learned = 0
  #hasForgotten = false
  /** Marks the ASCII signs that a mention may hold. */
  #signs = SPACING_SIGNS
  /** A bit for the first two letters of each value. It turns away most runs of digits, such as the times of a log. */
  #pairs: number[] = new Array(PAIRS / 16).fill(0)
  #birthDates = new KnownDates()
  #shared: SharedValues | undefined
  readonly #generationsKept: number

  /** Input may be endless, so old values go, unless the caller has its own limit on values and `keepsAll`. */
  constructor({ keepsAll = false } = {}) {
    this.#generationsKept = keepsAll ? Number.POSITIVE_INFINITY : 2
  }

  /** For searching only. */
  static from({ tables, learned, facts }: SharedValues): KnownValues {
    const { records, signs, pairs, days }: Facts = JSON.parse(new TextDecoder().decode(facts))
    const known = new KnownValues()
    known.#generations = tables.map(({ values, lengths }, at) => ({
      ...newGeneration(),
      values: new ValueTable(CHECK_BITS, values),
      lengths: new ValueTable(0, lengths),
      records: records[at],
    }))
    known.#learned = learned
    known.#signs = Uint8Array.from(signs)
    known.#pairs = pairs
    known.#birthDates = new KnownDates(days)
    return known
  }

  /** It holds until the next value is learned. */
  share(): SharedValues {
    if (this.#shared) return this.#shared
    const records = this.#generations.map((generation) => generation.records)
    const facts: Facts = { records, signs: [...this.#signs], pairs: this.#pairs, days: this.#birthDates.days }
    const bytes = new TextEncoder().encode(JSON.stringify(facts))
    const tables = this.#generations.map(({ values, lengths }) => ({ values: values.slots, lengths: lengths.slots }))
    this.#shared = { tables, learned: this.#learned, facts: new Uint8Array(new SharedArrayBuffer(bytes.length)) }
    this.#shared.facts.set(bytes)
    return this.#shared
  }

  get isEmpty(): boolean {
    return this.#learned === 0
  }

  /** Counts each time that a value was shown. */
  get learned(): number {
    return this.#learned
  }

  get hasForgotten(): boolean {
    return this.#hasForgotten
  }

  learn(text: string, found: readonly Detection[]): void {
    if (found.length > 0) this.learnAll([{ text, found }])
  }

  /** Quicker than one text at a time. */
  learnAll(texts: Iterable<{ text: string; found: readonly Detection[] }>): void {
    let batch: FoundValue[] = []
    for (const { text, found } of texts) {
      for (const detection of found) {
        if (detection.detector === MENTION || detection.end - detection.start > 2 * LONGEST_VALUE) continue
        if (isOfLogLine(text, detection)) continue
        if (batch.push(new FoundValue(text, detection, this.#signs)) < VALUES_PER_BATCH) continue
        this.#file(batch)
        batch = []
      }
    }
    this.#file(batch)
  }

  /** It only saves time: a large table's slots are far from the processor. */
  #fetch(batch: readonly FoundValue[]): void {
    const [young] = this.#generations
    if (!young) return
    young.values.fetch(batch.map(({ whole }) => whole))
    const others: ValueForm[] = []
    for (const value of batch) {
      for (const form of value.parts) others.push(form)
      if (young.values.get(value.whole.hash, value.whole.check) === 0)
        for (const form of value.variants) others.push(form)
    }
    young.values.fetch(others)
  }

  #file(batch: readonly FoundValue[]): void {
    if (batch.length > FEW_VALUES) this.#fetch(batch)
    for (const value of batch) {
      const { detection, whole } = value
      this.#learned++
      this.#shared = undefined
      const isNew = this.#add(whole, detection)
      for (const form of value.parts) this.#add(form, detection)
      if (!isNew) continue
      if (whole.type === 'DATE_OF_BIRTH') this.#birthDates.add(whole.written)
      for (const form of value.variants) this.#add(form, detection)
    }
  }

  /**
   * Every mention of a known value, in order and none overlapping, but for those inside a value with a shape in `found`.
   * For a text that was learned earlier, `lesson` is `learned` before and after that. Ordinary words then count as names
   * near there, and not near the last value.
   */
  find(original: string, found: readonly Detection[] = [], lesson?: Span): Detection[] {
    this.#focus = lesson
    if (this.#generations.length === 0) return []
    const folded = fold(original)
    const { text } = folded
    const shaped: number[] = []
    if (!folded.origin) for (const one of found) if (isShaped(one)) shaped.push(one.start, one.end)
    let mentions = this.#mentionsIn(text, shaped)
    const dates = this.#birthDates.find(text)
    for (const { start, end } of dates)
      mentions.push({ type: 'DATE_OF_BIRTH', start, end, confidence: 0.8, detector: MENTION })
    if (dates.length > 0) mentions = mergeOverlaps(mentions)
    return folded.origin ? mentions.map((mention) => unfold(mention, folded)) : mentions
  }

  /** `shaped` has starts and ends in turn: V8 would compile this loop anew for each kind of detection that it met. */
  #mentionsIn(text: string, shaped: readonly number[]): Detection[] {
    const mentions: Detection[] = []
    const spelling = spell(text, this.#signs)
    const { starts, letters, firsts, runCount } = spelling
    const pairs = this.#pairs
    for (let run = 0, next = 0, done = 0; run < runCount; run++) {
      const start = starts[run]
      if (start < done) continue
      while (next < shaped.length && shaped[next + 1] <= start) next += 2
      const covered = next < shaped.length && shaped[next] <= start ? shaped[next + 1] : start
      const pair = pairOf(codeOf(letters[firsts[run]]), codeOf(letters[firsts[run] + 1]))
      const mayOpen = pairs[pair >> 4] & (1 << (pair & 15))
      const mention = mayOpen ? this.#mentionAt(text, spelling, run, covered) : undefined
      if (mention) addMention(mentions, text, mention)
      done = mention?.end ?? covered
    }
    return mentions
  }

  /** False if the value was known, or is not one that can be told from other text. */
  #add(form: ValueForm, { confidence, detector }: Detection): boolean {
    if (form.newSigns) for (const code of form.newSigns) this.#signs = this.#signs.with(code, 1)
    if (!form.isTelling) return false

    const { written, type, role, isPart, hash, check, length, pair, opening, layout, hasDigit, hasLetter } = form
    const generation = this.#youngest()
    const isGuess = detector === 'tagger' && !isPart && !/\s/.test(written)
    const known: KnownValue | undefined = recordOf(generation, hash, check)
    if (known && !known.isShared) {
      this.#noteTime(known)
      known.isGuess &&= isGuess
      if (outranks(type, known.type)) Object.assign(known, { type, role })
      if (confidence > known.confidence) Object.assign(known, { confidence, written: detached(written) })
      return false
    }
    const keepsType = known !== undefined && !outranks(type, known.type)
    if (keepsType && confidence <= known.confidence + 0.01) return false
    const older = this.#recordFrom(1, hash, check)
    const record: KnownValue = {
      written,
      isShared: false,
      type: keepsType ? known.type : type,
      confidence: Math.max(confidence, known?.confidence ?? 0),
      role: keepsType ? known.role : role,
      isGuess: isGuess && !known,
      isOrdinary: undefined,
      learnedAt: this.#learned,
      earlier: older && !older.isShared ? [...(older.earlier ?? []), older.learnedAt] : undefined,
    }
    generation.values.set(hash, (check & CHECK_BITS) | numberOf(record, generation, layout, hasDigit))
    const lengths = generation.lengths.get(opening)
    const more = lengths | lengthBit(length) | (hasLetter ? HAS_LETTER : 0)
    if (more !== lengths) generation.lengths.set(opening, more)
    this.#pairs[pair >> 4] |= 1 << (pair & 15)
    return !known
  }

  #youngest(): Generation {
    const young = this.#generations[0]
    if (young && young.values.size < VALUES_KEPT && young.records.length < RECORDS_KEPT) return young
    this.#hasForgotten ||= this.#generations.length >= this.#generationsKept
    this.#generations = [newGeneration(), ...this.#generations].slice(0, this.#generationsKept)
    return this.#generations[0]
  }

  #noteTime(known: KnownValue): void {
    const last = known.learnedAt
    known.learnedAt = this.#learned
    if (this.#learned - (known.earlier?.at(-1) ?? 0) < ORDINARY_WORDS_KEPT) return
    known.isOrdinary ??= areOrdinaryWords(known.written)
    if (!known.isOrdinary) return
    known.earlier ??= []
    if (known.earlier.length < MOST_TIMES_KEPT) known.earlier.push(last, this.#learned)
  }

  readonly #isRecent = ({ learnedAt, earlier = [] }: KnownValue): boolean => {
    if (!this.#focus) return this.#learned - learnedAt < ORDINARY_WORDS_KEPT
    const [from, to] = [this.#focus.start - ORDINARY_WORDS_KEPT, this.#focus.end + ORDINARY_WORDS_KEPT]
    const isNear = (time: number): boolean => from < time && time < to
    return isNear(learnedAt) || earlier.length >= MOST_TIMES_KEPT || earlier.some(isNear)
  }

  /** The longest one that starts with this run and ends past `covered`. */
  #mentionAt(text: string, spelling: Spelling, run: number, covered: number): Detection | undefined {
    const { letters, firsts, ends, goesOn } = spelling
    const first = firsts[run]
    let longest: Candidate | undefined
    let opening = HASH_SEED
    let hasLetter = false
    let lengths = 0
    for (let last = run, at = first, most = OPENING; last < run + LONGEST_VALUE; last++) {
      const length = firsts[last + 1] - first
      if (at < first + OPENING) {
        for (const end = first + Math.min(length, OPENING); at < end; at++) {
          opening = mix(opening, codeOf(letters[at]))
          hasLetter ||= kindOf(letters[at]) !== Character.digit
        }
        lengths = length >= OPENING || (length >= 2 && hasLetter) ? this.#lengthsOpenedBy(opening) : 0
        if (length >= OPENING) most = longestOf(lengths)
      } else if (!(lengths & HAS_LETTER) && kindOf(letters[first + length - 1]) !== Character.digit) break
      if (length <= most && lengths & lengthBit(length) && ends[last] > covered) longest = { last, shorter: longest }
      if (length >= most || goesOn[last] === 0) break
    }
    for (; longest; longest = longest.shorter) {
      const known = this.#valueSpelled(letters, first, firsts[longest.last + 1])
      const span = { start: spelling.starts[run], end: ends[longest.last] }
      if (known && isMention(known, text, span, this.#isRecent)) return mentionOf(known, text, span.start, span.end)
    }
    return undefined
  }

  #lengthsOpenedBy(hash: number): number {
    let lengths = 0
    for (let age = 0; age < this.#generations.length; age++) lengths |= this.#generations[age].lengths.get(hash)
    return lengths
  }

  #valueSpelled(letters: Int32Array, from: number, to: number): KnownValue | undefined {
    let hash = HASH_SEED
    let check = 0
    for (let at = from; at < to; at++) {
      hash = mix(hash, codeOf(letters[at]))
      check = nextCheck(check, codeOf(letters[at]))
    }
    return this.#recordFrom(0, hash, check)
  }

  /** The youngest record of a value in a generation of this age or more. */
  #recordFrom(leastAge: number, hash: number, check: number): KnownValue | undefined {
    let known: KnownValue | undefined
    for (let age = leastAge; !known && age < this.#generations.length; age++)
      known = recordOf(this.#generations[age], hash, check)
    return known
  }
}

/** The rules for these find them whole. */
const isShaped = ({ type }: Detection): boolean => type === 'EMAIL' || type === 'IP_ADDRESS'

const LOG_LEVEL = new RegExp(`^(?:${LOG_LEVELS})$`)

/** A line's level or the day of its time stamp, taken once for a name or a birth date, would go from every line. */
function isOfLogLine(text: string, { type, start, end, detector }: Detection): boolean {
  if (type === 'DATE_OF_BIRTH')
    return text[start - 1] === '\n' && /^[T ]\d\d:\d\d:\d\d\S* /.test(text.slice(end, end + 30))
  return detector === 'tagger' && LOG_LEVEL.test(text.slice(start, end))
}

function recordOf({ values, records }: Generation, hash: number, check: number): KnownValue | undefined {
  const number = values.get(hash, check) & RECORDS_KEPT
  return number === 0 ? undefined : records[number - 1]
}

const hashOfLabel = remembering(256, hashText)

/** Files the record of a new value, or finds one that it can share. */
function numberOf(record: KnownValue, { records, byLayout }: Generation, layout: number, hasDigit: boolean): number {
  if (records.length < FEW_RECORDS || needsSpelling(record, hasDigit))
    return records.push({ ...record, written: detached(record.written) })
  const { type, role } = record
  const percent = Math.floor(record.confidence * 100 + 1e-9)
  const key = mix(
    mix(mix(scramble(layout), 2 * percent + Number(hasDigit)), hashOfLabel(type)),
    hashOfLabel(role ?? ''),
  )
  const number = byLayout.get(key)
  if (number > 0 && records[number - 1].type === type) return number
  const written = record.written.replace(/[\p{L}\p{M}\p{Nd}]+/gu, hasDigit ? '0' : 'x')
  byLayout.set(key, records.push({ ...record, written, isShared: true, confidence: percent / 100, isOrdinary: false }))
  return records.length
}

/** A name outranks a guess that it is a town or a firm, and a password outranks both. */
function outranks(type: EntityType, other: EntityType): boolean {
  return other === 'PERSON' ? type === 'SECRET' : NAME_TYPES.includes(other) && (type === 'PERSON' || type === 'SECRET')
}

/** Parts of a name that stand side by side are one person. */
function addMention(mentions: Detection[], text: string, mention: Detection): void {
  const last = mentions.at(-1)
  if (last && mention.start < last.end) mention.start = last.end
  if (mention.parts && last?.parts && last.end === mention.start - 1 && text[last.end] === ' ') {
    last.end = mention.end
    last.parts.push(...mention.parts)
  } else mentions.push(mention)
}

/**
 * The mentions that add something to `found`: those that it does not cover, and those that show it to have cut a
 * name in two or taken it for a place. Both lists are in order.
 */
export function withMentions(found: readonly Detection[], mentions: readonly Detection[]): Detection[] {
  const all: Detection[] = []
  let next = 0
  for (const mention of mentions) {
    while (next < found.length && found[next].end <= mention.start) all.push(found[next++])
    let past = next
    while (past < found.length && found[past].start < mention.end) past++
    const touched = found.slice(next, past)
    const [first] = touched
    if (first && first.start <= mention.start && mention.end <= first.end) {
      const isSame = first.end - first.start === mention.end - mention.start
      if (!isSame || !outranks(mention.type, first.type) || first.detector !== 'tagger') continue
    } else if (touched.some(({ detector }) => detector === 'column')) continue
    const isWithin = touched.every(({ start, end }) => mention.start <= start && end <= mention.end)
    if (isWithin) next = past
    all.push(mention)
  }
  return all.concat(found.slice(next))
}

// Both readings of one section of a table. Each depends on what it is given alone, so any thread may do it.

import type { Repeats } from '../../formats/text/sections.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { ABOUT_A_FIELD, isHeaderOfThings, REMARKS } from '../../person/labels/vocabulary.ts'
import { isKnownSurname } from '../../person/names/plausible-names.ts'
import { codeAt } from '../../text/code-points.ts'
import type { TextContext } from '../../text/edits.ts'
import { detached } from '../../text/frequent-values.ts'
import type { Detector } from '../detect/detect.ts'
import type { Detection } from '../detect/detection.ts'
import type { KnownValues } from '../detect/known-values.ts'
import { covers, detectInContext } from '../replace/finder.ts'
import type { DocumentProtector } from '../replace/protector.ts'
import { outsideTokens, type Replacement } from '../replace/replacer.ts'
import { withoutPlainHeadings } from './finding.ts'
import { type Packed, Packer, Unpacker } from './packed-finds.ts'
import { type Lesson, openLesson } from './saved-finds.ts'

const MOST_FIELDS = 1000
const NOTHING: Detection[] = []

const isDigit = (code: number): boolean => code >= 48 && code <= 57

/** In a sentence "long" is a word. Alone in a column that names people, it is Ms Long. */
export class NameColumns {
  readonly fields: Set<string>

  constructor(fields: Iterable<string> = []) {
    this.fields = new Set(fields)
  }

  add(field: string): void {
    if (this.fields.size < MOST_FIELDS && !this.fields.has(field)) this.fields.add(detached(field))
  }

  hear(text: string, first: Detection | undefined, field: string | undefined): void {
    if (field && first?.type === 'PERSON' && first.end - first.start === text.length) this.add(field)
  }

  /** How to spell a cell in which nothing was found, if it may be a name. */
  asName(text: string, field: string | undefined): string | undefined {
    const mayBeName = field !== undefined && this.fields.has(field) && /^\p{Ll}{2,30}$/u.test(text)
    return mayBeName ? text.replace(/^[a-z]/, (first) => first.toUpperCase()) : undefined
  }

  /** "Park" below "Dubois" is a name too, unless the header says what else the column holds. */
  surnameIn(text: string, { field }: TextContext, detector: Detector): Detection[] {
    if (field === undefined || !this.fields.has(field) || !/^[A-Z][a-z]{2,15}$/.test(text)) return NOTHING
    const { kind, owner, words } = classifyLabel(field)
    const isOfOthers = kind !== undefined || owner === 'thing' || isHeaderOfThings(field)
    if (isOfOthers || words.some((word) => REMARKS.has(word) || ABOUT_A_FIELD.has(word))) return NOTHING
    return isKnownSurname(text.toLowerCase()) ? detector.detect(text, { field: 'last name' }) : NOTHING
  }
}

export interface RowFinds {
  /** For each cell with finds: how many cells came since the last, and its finds. */
  finds: Packed
  /** Those cells, joined, and the length of each. */
  texts: string
  lengths: Packed
  nameFields: string[]
}

/** The first reading. It takes the cells in order. */
export class RowFinder implements Repeats {
  readonly #detector: Detector
  readonly #finds = new Packer()
  readonly #texts: string[] = []
  readonly #lengths = new Packer()
  readonly #names = new NameColumns()
  #passed = 0

  constructor(detector: Detector) {
    this.#detector = detector
  }

  read(text: string, context: TextContext): void {
    const all = detectInContext(this.#detector, text, context)
    const found = context.isHeading ? withoutPlainHeadings(text, all) : all
    if (found.length === 0) {
      this.#passed++
      return
    }
    this.#finds.number(this.#passed)
    this.#lengths.number(text.length)
    this.#finds.finds(found)
    this.#texts.push(text)
    this.#names.hear(text, found[0], context.field)
    this.#passed = 0
  }

  wasHarmless(): boolean {
    return this.#passed > 0
  }

  passOver(): boolean {
    this.#passed++
    return true
  }

  finish(): RowFinds {
    return {
      finds: this.#finds.finish(),
      texts: this.#texts.join(''),
      lengths: this.#lengths.finish(),
      nameFields: [...this.#names.fields],
    }
  }
}

/** What to learn from. */
export function* cellsWithFinds({
  finds,
  texts,
  lengths,
}: RowFinds): Generator<{ text: string; found: readonly Detection[] }> {
  const [unpacker, cellLengths] = [new Unpacker(finds), new Unpacker(lengths)]
  for (let start = 0; unpacker.hasMore; ) {
    unpacker.number()
    const text = texts.slice(start, start + cellLengths.number())
    yield { text, found: outsideTokens(text, unpacker.finds()) }
    start += text.length
  }
}

/** What the first reading of a whole batch has shown. */
export interface Learned {
  detector: Detector
  known: KnownValues
  nameFields: Iterable<string>
}

export interface RowRewriter extends Repeats {
  rewrite(text: string, context: TextContext): Replacement[]
}

/** The second reading. It takes the same cells, and learns nothing. */
export function rowRewriter(
  lesson: Lesson,
  { detector, known, nameFields }: Learned,
  replace: DocumentProtector['replaceFound'],
): RowRewriter {
  const finds = openLesson(lesson)
  const names = new NameColumns(nameFields)
  const mentions = new Map<string, Detection[]>()
  let toPass = finds.hasMore ? finds.number() : -1

  const recall = (text: string, found: Detection[]): Detection[] => detector.recall(text, found, known, lesson.learned)

  function mentionsIn(text: string): Detection[] {
    // Times and numbers seldom come twice, and are searched as soon as they are looked up.
    if (isDigit(codeAt(text, 0))) return recall(text, NOTHING)
    let found = mentions.get(text)
    if (!found) {
      found = recall(text, NOTHING)
      mentions.set(text, found)
    }
    return found
  }

  function replacementsIn(text: string, context: TextContext): Replacement[] {
    if (toPass-- !== 0) {
      const name = names.asName(text, context.field)
      const asName = name === undefined ? NOTHING : mentionsIn(name)
      const known = asName.length > 0 ? asName : mentionsIn(text)
      const found = !covers(detector, context)
        ? NOTHING
        : known.length > 0
          ? known
          : names.surnameIn(text, context, detector)
      names.hear(text, found[0], context.field)
      return replace(text, found, context)
    }
    const found = finds.finds()
    toPass = finds.hasMore ? finds.number() : -1
    const isSettled = found[0].end - found[0].start === text.length && found[0].detector !== 'tagger'
    return replace(text, isSettled ? found : recall(text, found), context)
  }

  let wasHarmless = false
  return {
    rewrite(text, context) {
      const replacements = replacementsIn(text, context)
      wasHarmless = replacements.length === 0
      return replacements
    },
    wasHarmless: () => wasHarmless,
    passOver() {
      if (toPass === 0) return false
      toPass--
      return true
    },
  }
}

import { lazy } from '../../../text/memoize.ts'
import type { Detector } from '../../detect/detect.ts'
import type { Detection } from '../../detect/detection.ts'
import { NAME_TYPES } from '../../detect/detection.ts'
import type { Recall } from '../../detect/model/detect-async.ts'
import { mergeOverlaps, shift } from '../../detect/overlaps.ts'
import { List, listsOf } from '../../detect/tagger/lexicon.ts'
import { isGivenName, isOrdinaryWord, wordEntry } from '../../detect/tagger/tag-names.ts'
import type { ValueSearch } from '../../replace/finder.ts'
import { MEGABYTE } from '../bodies.ts'
import type { Caller } from '../memory/caller.ts'
import { Recent } from '../memory/recent.ts'
import type { RequestPart } from './parts.ts'
import { answersIn, type Question, questionsOf } from './questions.ts'

const BUDGET = 16 * MEGABYTE

export interface ReadPart extends RequestPart {
  digest: number
  found: readonly Detection[]
}

/** Runs the detectors on the texts that a caller has not sent lately. It keeps offsets, and no text. */
export class PartReader {
  readonly #finder: ValueSearch
  readonly #detector: Detector
  readonly #found = new Recent<number, readonly Detection[]>(BUDGET)

  constructor(finder: ValueSearch, detector: Detector) {
    this.#detector = detector
    this.#finder = finder
  }

  /** `asked` closed the reply that the upstream keeps. */
  async read(parts: readonly RequestPart[], caller: Caller, asked: string, earlier?: Recall): Promise<ReadPart[]> {
    const read: ReadPart[] = []
    const finder = this.#finder.among?.(parts, earlier) ?? this.#finder
    const questions = questionsOf(parts, asked)
    for (const [at, part] of parts.entries()) {
      const { text, context, treatment } = part
      // A reply's plain text has the same digest, and is known again by it.
      const isPlain = treatment === 'text' && context.field === undefined
      const digest = caller.digest(isPlain ? text : `\0${treatment}\0${context.field ?? ''}\0${text}`)
      const key = questions[at].length > 0 ? caller.digest(JSON.stringify([digest, questions[at]])) : digest
      let found = treatment === 'signed' ? [] : this.#found.get(key)
      if (!found) {
        // A stand-in that fits a dump's column could not be told from a value that the model makes up.
        found = withoutPublicNames(part, await findIn(finder, this.#detector, part, questions[at])).map((one) =>
          one.fit ? { ...one, fit: undefined } : one,
        )
        this.#found.set(key, found, 200 * (found.length + 1))
      }
      read.push({ ...part, digest, found })
    }
    return read
  }
}

async function findIn(
  finder: ValueSearch,
  detector: Detector,
  { text, context: { field }, treatment, isModels }: RequestPart,
  questions: readonly Question[],
): Promise<Detection[]> {
  let found = await finder.find(treatment === 'handle' ? text.replaceAll('_', ' ') : text, { field })
  for (const question of questions) {
    const last = question.text.slice(question.text.lastIndexOf('\n') + 1)
    const inBoth = (await finder.find(`${last}\n${text}`, {})).map((one) => shift(one, -last.length - 1))
    const answers = isModels ? [] : answersIn(text, question, detector)
    // The question knows the kind better than a guess from the word alone.
    const others = [...found, ...inBoth.filter(({ start }) => start >= 0)].filter(
      (one) => one.detector !== 'tagger' || !answers.some(({ start, end }) => start <= one.start && one.end <= end),
    )
    found = mergeOverlaps([...others, ...answers])
  }
  return found
}

// Names that a request shows to be nobody's, and without which the model cannot do its work.

/** Each of these has a time zone named after it. */
const worldCities = lazy(
  () => new Set(Intl.supportedValuesOf('timeZone').map((zone) => zone.replace(/.*\//, '').replaceAll('_', ' '))),
)
const AS_A_TOPIC =
  /\b(?:weather|forecast|temperature|climate|time(?: is it| ?zone)?|population|history|sights|things to (?:do|see))(?: like| today| now)? (?:in|for|of) $/i
const NEAR = 40

/** A single word does only as a given name, with its capital, that is neither a place nor an everyday word. */
function namesSomeone(choice: string): boolean {
  const word = choice.toLowerCase()
  const isPlace = (listsOf(wordEntry(word)) & (List.city | List.region)) !== 0
  return (
    /[\s,]|[^\0-\u2e7f]/.test(choice) || (choice !== word && isGivenName(word) && !isPlace && !isOrdinaryWord(word))
  )
}

function withoutPublicNames({ text, treatment }: RequestPart, found: Detection[]): Detection[] {
  return found.filter(({ type, start, end, detector }) => {
    if (!NAME_TYPES.includes(type) || detector === 'deny-list') return true
    const value = text.slice(start, end)
    // Of an enum's choices, a person's name and a street address are still someone's.
    if (treatment === 'choice') return type === 'PERSON' ? namesSomeone(value) : /\d/.test(value)
    const before = text.slice(Math.max(0, start - NEAR), start)
    const isTopic = type === 'LOCATION' && AS_A_TOPIC.test(before) && !/\b(?:my|her|his|our|their|your)\b/i.test(before)
    return !(isTopic && worldCities().has(value))
  })
}

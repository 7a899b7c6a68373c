import { CREDENTIALS, isTitle } from '../../person/names/name-words.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import { isTie } from '../lexicon/cues.ts'
import { findNames } from '../lexicon/find-names.ts'
import { NOBODY, type PeopleLexicon } from '../lexicon/lexicon.ts'
import { mayBeSurname } from '../lexicon/ordinary-words.ts'
import { type TextWord, wordsOf } from '../lexicon/words.ts'

const MOST_WORDS = 5
const LONGEST_CELL = 200

/** The names in a cell: "Ruiz, Ana" is one, and "Ana Ruiz, Luis Ruiz" and "Ana; Luis" are two. */
export function namesInCell(cell: string): string[] {
  if (cell.length > LONGEST_CELL) return [cell]
  const parts = cell.replace(/\([^)]*\)/g, ' ').split(/[;&/\n]| (?:and|y) /)
  const names = parts.flatMap((part) => {
    const pieces = part.split(',').filter((piece) => nameWords(piece).length > 0)
    return pieces.length > 2 || pieces.every((piece) => nameWords(piece).length > 1) ? pieces : part
  })
  return names.map((name) => name.trim()).filter((name) => name !== '')
}

/** Without titles, degrees, middle initials and words such as "sister". */
function nameWords(name: string): TextWord[] {
  const words = wordsOf(name).filter(({ text }) => !isTitle(text, false) && !CREDENTIALS.has(text) && !isTie(text))
  const whole = words.filter(({ text }) => text.length > 1)
  return whole.length > 1 ? whole : words
}

const keyOf = (words: readonly TextWord[]): string =>
  words
    .map(({ text }) => text)
    .sort()
    .join(' ')

/**
 * Staff and relatives, whom tables name without giving them a row. Nothing is known of them but a name, so that is their
 * key. A relative who has only a given name is told from others by whose relative they are.
 */
export class OtherPeople {
  readonly #lexicon: PeopleLexicon
  readonly #fullNames = new Set<string>()
  /** By a word of a name, and by a row's person with such a word, the keys of those who bear it. */
  readonly #bearers = new Map<string, Set<string>>()

  constructor(lexicon: PeopleLexicon) {
    this.#lexicon = lexicon
  }

  /** Gives their key, unless the name is none or may be that of someone on record. */
  add(name: string, person: number, isStaff: boolean): string | undefined {
    const words = isPlaceholder(name) ? [] : nameWords(name)
    const isName = words.length <= MOST_WORDS && words.some(({ text }) => text.length > 1 && mayBeSurname(text))
    if (!isName || findNames(this.#lexicon, words).some(({ candidates }) => candidates)) return undefined
    if (words.length === 1 && !isStaff && person === NOBODY) return undefined
    const key = words.length > 1 || isStaff ? keyOf(words) : `${keyOf(words)} of ${person}`
    if (words.length > 1) this.#fullNames.add(key)
    for (const { text } of words) {
      if (person !== NOBODY) this.#note(`${person} ${text}`, key)
      if (isStaff) this.#note(text, key)
    }
    return key
  }

  /** Whom a name in a text means. A lone name must be in a row of the text's own person, or be that of one of the staff. */
  keyOf(name: string, subject: number): string | undefined {
    const words = nameWords(name)
    if (words.length !== 1) return this.#fullNames.has(keyOf(words)) ? keyOf(words) : undefined
    const [{ text }] = words
    const { given = [], family = [] } = this.#lexicon.profile(subject) ?? {}
    if (given.includes(text) || family.includes(text)) return undefined
    const anywhere = this.#lexicon.vocabulary.has(text) ? undefined : this.#bearers.get(text)
    const bearers = this.#bearers.get(`${subject} ${text}`) ?? anywhere
    return bearers?.size === 1 ? [...bearers][0] : undefined
  }

  #note(word: string, key: string): void {
    this.#bearers.set(word, (this.#bearers.get(word) ?? new Set<string>()).add(key))
  }
}

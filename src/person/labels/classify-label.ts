import { FrequentValues } from '../../text/frequent-values.ts'
import { lazy } from '../../text/memoize.ts'
import type { Field } from '../fields.ts'
import { isLabelWord, readWords } from './label-words.ts'
import {
  ABOUT_A_FIELD,
  ALSO_NAMES,
  DATE_WORDS,
  EVENTS,
  FIELD_PHRASES,
  ID_PHRASES,
  KEY_WORDS,
  KIND_PHRASES,
  type LabelKind,
  NEUTRAL,
  NEUTRAL_FOR,
  NUMBER_WORDS,
  OTHER_PEOPLE,
  POSSIBLE_SUBJECTS,
  RECORD_WORDS,
  SUBJECTS,
  THINGS,
  WEAK_PHRASES,
} from './vocabulary.ts'

/** What a header, a key or a form's label says on its own, before its neighbours and its values are heard. */
export interface LabelMeaning {
  /** `key` is the id of a row here or elsewhere; `date` is any date but a birth date or the row's last change. */
  holds: Field | 'key' | 'date' | undefined
  /** Also known for what is no field, such as a password or a place of birth. */
  kind: LabelKind | undefined
  /** `own` only if every word is understood: "Spouse Phone" is `other-person`, "Program Name" `thing`, "Pager Phone" `unknown`. */
  owner: 'own' | 'other-person' | 'thing' | 'unknown'
  /**
   * Of the kind. `certain`: the label names it and no more. `likely`: other words say whose it is, as in "Pager Phone".
   * `possible`: the label only mentions it, as in "Phone Model", or is a word with other meanings, such as "Last".
   */
  certainty: 'certain' | 'likely' | 'possible'
  /** The word for whom the value is about, such as "client" or "spouse". */
  role?: string
  idKind?: string
  /** In English, whatever the label's language. */
  words: readonly string[]
}

interface Phrase {
  field?: Field
  kind: LabelKind | undefined
  idKind?: string
  words: string[]
  order: number
}

interface Fit {
  phrase: Phrase
  /** The label's words that the phrase does not explain. */
  strange: string[]
  /** The phrase is what the label is about: the strange words only qualify it. */
  isHead: boolean
}

const LABELS_KEPT = 4096
const meanings = new FrequentValues<LabelMeaning>(LABELS_KEPT)

/** The one reader of headers, keys and form labels, in every language. Results are shared, so they must not be changed. */
export function classifyLabel(label: string): Readonly<LabelMeaning> {
  let meaning = meanings.get(label)
  if (meaning === undefined) {
    meaning = classify(label)
    meanings.offer(label, meaning)
  }
  return meaning
}

/** Whether text is a header that files about people usually have. A lone word that may be a value, such as "Donor", is not. */
export function isKnownHeader(header: string): boolean {
  const { holds, kind, owner, certainty, words } = classifyLabel(header)
  if (words.length === 1 && (isPerson(words[0]) || words[0].length < 3)) return words[0] === 'id'
  if (holds !== undefined) return owner !== 'unknown'
  // A particle has no field of its own, but is read as part of the surname after it.
  if (words.join() === 'particle') return true
  const isAmount = kind === 'quantity' && !ALSO_NAMES.has(words[0]) && !/^(total|donation)$/.test(words[0])
  return certainty === 'certain' && (words.length > 1 || isAmount || /^(name|username|password)$/.test(kind ?? ''))
}

/** A known header in which every word is understood, so that it holds nobody's name. */
export function isPlainHeader(header: string): boolean {
  return (
    !/\d{3}/.test(header) &&
    isKnownHeader(header) &&
    classifyLabel(header).words.every((word) => isLabelWord(word) || /^\d+$/.test(word))
  )
}

export const isSubject = (word: string): boolean => SUBJECTS.has(word) || POSSIBLE_SUBJECTS.has(word)
const isPerson = (word: string): boolean => isSubject(word) || OTHER_PEOPLE.has(word)
const IN_A_ROLE = /^(case|social|next|created|entered|account|card|primary|legal|\d)$/

function classify(label: string): LabelMeaning {
  const { words, isHeadFirst } = readWords(label)
  const fit = bestFit(words, isHeadFirst)
  const { phrase, strange = words } = fit ?? {}
  const subject = words.find((word) => SUBJECTS.has(word)) ?? words.find(isSubject)
  const named = { kind: phrase?.kind, certainty: certaintyOf(fit, words), idKind: phrase?.idKind, words }
  if (phrase?.field && strange.length === 0) return { ...named, holds: phrase.field, owner: 'own', role: subject }

  const plain = phrase?.field === 'id_number' ? undefined : keyOrDate(words)
  const holds = plain ?? phrase?.field
  // "API key" is a secret and "Account number" an identifier, while "Gift date" is no gift.
  const isInPhrase = phrase?.words.some((word) => KEY_WORDS.has(word) || NUMBER_WORDS.has(word))
  if (plain && !isInPhrase) Object.assign(named, { kind: plain, certainty: 'likely' })

  const unexplained = holds === 'key' ? words.filter((word) => !describesOwnKey(word)) : strange
  const otherPerson = unexplained.find((word) => OTHER_PEOPLE.has(word))
  // "Caseworker" and "Account holder" ask for a name without saying so.
  const isRole = words.every((word) => isPerson(word) || IN_A_ROLE.test(word))
  const asName = { holds: 'full_name', kind: 'name', certainty: 'possible', words } as const
  if (otherPerson) {
    const meaning = isRole || words.at(-1) === 'by' ? asName : { ...named, holds }
    return { ...meaning, owner: 'other-person', role: otherPerson }
  }
  if (holds === 'key' && unexplained.length === 0) return { ...named, holds, owner: 'own', role: subject }
  const isBare = words.length === 1 || (words.length === 2 && /^(primary|main)$/.test(words[0]))
  if (subject && (isBare || (isRole && /holder$/.test(subject)))) return { ...asName, owner: 'own', role: subject }
  if (!plain && strange.some((word) => ABOUT_A_FIELD.has(word))) {
    const kind = named.certainty === 'likely' || named.kind === 'trait' ? named.kind : undefined
    return { holds: undefined, kind, owner: 'unknown', certainty: kind ? named.certainty : 'possible', words }
  }
  return { ...named, holds, owner: unexplained.some((word) => THINGS.has(word)) ? 'thing' : 'unknown' }
}

function certaintyOf(fit: Fit | undefined, words: readonly string[]): LabelMeaning['certainty'] {
  if (!fit?.isHead || (words.length === 1 && WEAK_PHRASES.has(words[0]))) return 'possible'
  return fit.strange.length === 0 ? 'certain' : 'likely'
}

const phrasesByFirstWord = lazy(() => {
  const index = new Map<string, Phrase[]>()
  let order = 0
  const add = (list: string, meaning: Omit<Phrase, 'words' | 'order'>): void => {
    for (const text of list.split(/,\s+/)) {
      const words = text.split(' ')
      index.set(words[0], [...(index.get(words[0]) ?? []), { ...meaning, words, order: order++ }])
    }
  }
  for (const [field, [kind, list]] of Object.entries(FIELD_PHRASES)) add(list, { field: field as Field, kind })
  for (const [idKind, list] of Object.entries(ID_PHRASES)) add(list, { field: 'id_number', kind: 'id', idKind })
  for (const [kind, list] of Object.entries(KIND_PHRASES)) add(list, { kind: kind as LabelKind })
  return index
})

/** The phrase that the label is about; of those, the one that leaves the fewest words unexplained, and then the longest. */
function bestFit(words: readonly string[], isHeadFirst: boolean): Fit | undefined {
  let best: Fit | undefined
  for (const first of words) {
    for (const phrase of phrasesByFirstWord().get(first) ?? []) {
      const fit = fitOf(phrase, words, isHeadFirst)
      if (fit && (!best || gainOver(best, fit) > 0)) best = fit
    }
  }
  return best
}

function gainOver(best: Fit, fit: Fit): number {
  return (
    Number(fit.isHead) - Number(best.isHead) ||
    best.strange.length - fit.strange.length ||
    fit.phrase.words.length - best.phrase.words.length ||
    best.phrase.order - fit.phrase.order
  )
}

function fitOf(phrase: Phrase, words: readonly string[], isHeadFirst: boolean): Fit | undefined {
  if (!phrase.words.every((word) => words.includes(word))) return undefined
  const harmless = phrase.field && NEUTRAL_FOR[phrase.field]
  const isStrange = (word: string): boolean =>
    !phrase.words.includes(word) && !NEUTRAL.has(word) && !harmless?.has(word) && !isSubject(word)
  const strange = words.filter(isStrange)
  const isWeak = phrase.words.length === 1 && WEAK_PHRASES.has(phrase.words[0])
  if (isWeak && strange.some((word) => !OTHER_PEOPLE.has(word) && !/^\d$/.test(word))) return undefined

  // A number, a person or "number" may stand on either side: "Name 2", "Name (spouse)", "Fax number".
  const qualifies = (word: string): boolean =>
    isStrange(word) && !OTHER_PEOPLE.has(word) && !/^(\d+|number)$/.test(word)
  const start = Math.min(...phrase.words.map((word) => words.lastIndexOf(word)))
  const end = Math.max(...phrase.words.map((word) => words.indexOf(word)))
  const endsLabel = !words.slice(start).some(qualifies)
  const opensLabel = !words.slice(0, end).some(qualifies) && !strange.some((word) => ABOUT_A_FIELD.has(word))
  return { phrase, strange, isHead: endsLabel || (isHeadFirst && opensLabel) }
}

function keyOrDate(words: readonly string[]): 'key' | 'date' | undefined {
  if (words.some((word) => KEY_WORDS.has(word))) return 'key'
  if (words.some((word) => DATE_WORDS.has(word)))
    return words.some((word) => /^(birth|dob)$/.test(word)) ? undefined : 'date'
  const numbered = (word: string): boolean =>
    isSubject(word) || RECORD_WORDS.has(word) || EVENTS.has(word) || THINGS.has(word)
  const isNumbered = words.length === 2 && words.some((word) => NUMBER_WORDS.has(word)) && words.some(numbered)
  return isNumbered || (words.length === 1 && /^(no|number|ref)$/.test(words[0])) ? 'key' : undefined
}

function describesOwnKey(word: string): boolean {
  return KEY_WORDS.has(word) || NUMBER_WORDS.has(word) || RECORD_WORDS.has(word) || NEUTRAL.has(word) || isSubject(word)
}

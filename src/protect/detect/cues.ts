import { readWords } from '../../person/labels/label-words.ts'
import { translate } from '../../person/labels/translate.ts'
import { FrequentValues } from '../../text/frequent-values.ts'
import { lazy } from '../../text/memoize.ts'
import { foreignCues } from './cue-words.ts'
import type { Cues } from './recognizer.ts'

const TAG = String.raw`</?(?:t[dh]|d[dt]|b|i|strong|em|span|label|code)>| type=\\?"\w{1,12}\\?">|\\[nt]|&nbsp;|datetime\.date(?:time)?\(|= ?date\(|DATE '|(?:new |ISO)Date\(`

/** Read backwards from a value: punctuation and table markup, then the words of the clause that leads up to it. */
const LABEL_BEFORE = new RegExp(
  String.raw`(?<=((?:[A-Za-zºÀ-ɏЀ-ӿ\u0621-\u064a一-鿿'’ _,()/#-]|\.(?! )|&apos;){0,63}[A-Za-zÀ-ɏЀ-ӿ\u0621-\u064a一-鿿])(?:${TAG}|[^A-Za-zÀ-ɏЀ-ӿ\u0621-\u064a一-鿿0-9;{}]){0,40})`,
  'y',
)

/** The words that lead up to `position`: a key, a form's label or the start of a sentence. */
export function labelBefore(text: string, position: number): string | undefined {
  LABEL_BEFORE.lastIndex = position
  const label = LABEL_BEFORE.exec(text)?.[1]
  return label !== undefined && text.slice(Math.max(0, position - 4), position).includes('#')
    ? `${label} number`
    : label
}

/** As in "d_o_b" and "S-S-N". */
const SPELLED_OUT = /(?<![a-z])[a-z](?:[_-][a-z]){2,4}(?![a-z])/gi
const SHORT_FOR_NUMBER = /^(?:no|nr|num|nbr|numbers|numero|nummer|nº)$/

/** Unicode's classes are slow to compile and to run, and most labels need none. */
function writtenWords(label: string): string[] | null {
  if (!/[^\0-\x7f]/.test(label))
    return label
      .replace(/'|&apos;/g, '')
      .replace(/#\s?$/, ' number')
      .match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)
  return label
    .normalize('NFD')
    .replace(/\p{M}|['’]|&apos;/gu, '')
    .replace(/#\s?$/, ' number')
    .match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}/gu)
}

export function wordsOf(label: string): string[] {
  const joined = label.replace(SPELLED_OUT, (letters) => letters.replace(/[_.-]/g, ''))
  return (writtenWords(joined) ?? []).map((word) => word.toLowerCase().replace(SHORT_FOR_NUMBER, 'number'))
}

/** Cues are listed in English, and the glossaries of labels lead to them from the other languages. */
function inEnglish(label: string): string[] {
  const { words, isForeign } =
    /^[ -~]*$/.test(label) && label.split(' ').length > LONGEST_PHRASE ? translate(wordsOf(label)) : readWords(label)
  return isForeign ? words : []
}

/** Words that may stand between a cue and its value without parting them. */
const fillers = lazy(
  () =>
    new Set([
      ...'number id is was are be my the your his her their our of on at as which s value new'.split(' '),
      ...foreignCues('fillers').flatMap(wordsOf),
    ]),
)
const LONGEST_PHRASE = 5
const FURTHEST_CUE = 4
const GLUED_ON =
  /^(?:contact|home|work|user|customer|client|billing|primary|current|new|old|db)|^.+(?=password$)|(?:number|num|no|s)$/g
const CACHE_LIMIT = 4096

export interface Cue<Entry> {
  /** Those that the nearest cue names. */
  entries: Entry[]
  /** How many words of substance follow the cue. */
  distance: number
}

/** Gives a function that finds the last cue in a label. */
export function cueFinder<Entry extends Cues>(entries: readonly Entry[]): (label: string) => Cue<Entry> | undefined {
  let byPhrase: Map<string, { entries: Entry[]; reach: number }> | undefined
  const cache = new FrequentValues<Cue<Entry> | null>(CACHE_LIMIT)

  function lastCue(words: string[]): Cue<Entry> | null {
    byPhrase ??= indexByPhrase(entries)
    let distance = 0
    for (let end = words.length; end > 0 && distance <= FURTHEST_CUE; end--) {
      for (let start = Math.max(0, end - LONGEST_PHRASE); start < end; start++) {
        const phrase = words.slice(start, end).join('')
        const isLongWord = start === end - 1 && phrase.length > 5
        const known = byPhrase.get(phrase) ?? (isLongWord ? byPhrase.get(phrase.replace(GLUED_ON, '')) : undefined)
        if (known && distance <= known.reach) return { entries: known.entries, distance }
      }
      if (!fillers().has(words[end - 1])) distance++
    }
    return null
  }

  // Logs and tables repeat a few labels endlessly.
  return (label) => {
    let cue = cache.get(label)
    if (cue === undefined) {
      cue = lastCue(wordsOf(label)) ?? lastCue(inEnglish(label))
      cache.offer(label, cue)
    }
    return cue ?? undefined
  }
}

function indexByPhrase<Entry extends Cues>(
  entries: readonly Entry[],
): Map<string, { entries: Entry[]; reach: number }> {
  const index = new Map<string, { entries: Entry[]; reach: number }>()
  const add = (entry: Entry, phrase: string, reach: number): void => {
    const key =
      /^[a-z ]+$/.test(phrase) && !/nume?ro|nummer/.test(phrase) ? phrase.replaceAll(' ', '') : wordsOf(phrase).join('')
    index.set(key, { entries: [...(index.get(key)?.entries ?? []), entry], reach })
  }
  for (const entry of entries) {
    for (const phrase of entry.labels ?? []) add(entry, phrase, 0)
    for (const phrase of entry.context ?? []) {
      add(entry, phrase, FURTHEST_CUE)
      // So that "social insurance number" outranks "insurance number", which ends later than "social insurance".
      add(entry, `${phrase} number`, FURTHEST_CUE)
    }
  }
  return index
}

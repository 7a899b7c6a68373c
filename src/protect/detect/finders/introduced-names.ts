import { ACQUAINTANCE_WORDS, isTitle, RELATIVE_WORDS, SHORT_TITLES } from '../../../person/names/name-words.ts'
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import { isTechnical } from '../jargon.ts'
import { CAPITAL, LETTER, matchAt, matchesAt, NAME_WORD, WORD_END } from '../letters.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { isGivenName, isListedName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { wordFacts } from '../word-facts.ts'
import {
  EVERYWHERE,
  isFamilyName,
  isMonth,
  mayBeGivenName,
  NEVER_NAMES,
  ONLY_HERE,
  personAt,
  resemblesName,
} from './person-names.ts'

type Introduction = 'title' | 'naming' | 'relation' | 'role' | 'greeting'

const NAMINGS = "name is, named, goes by, aka, née, nee, known as, call me, name’s, name's"
/** Relatives as notes and chats shorten them, and several at once. */
const RELATIONS = `gf, bf, sis, bro, bestie, hubby, roomie, fiancé, fiancée, dtr, hsb, gma, gpa, mo, fa, moc, foc, mgm, mgf, pgm, pgf, kids,
  toddler, sib, sibs, siblings, sons, daughters, sisters, brothers, twins, grandkids, grandchildren, survived by, in-law,
  birthday to, pray for, memory of, caregiver, abuser, coworker, colleague`
/** These open many a heading, as in "Partner Portal", so what follows must look more like a name. */
const ROLES = `rn, lpn, cna, np, sw, cm, cw, nurse, midwife, officer, ofc, det, detective, deputy, judge, coach, teacher,
  advocate, caseworker, worker, manager, counselor, counsellor, therapist, interpreter, attorney, volunteer, supervisor, boss,
  partner, parent, child, children, tenant, resident`
const GREETINGS = `hi, hey, hello, dear, thanks, thx, thank you, thanks to, bye, cc, attn, looping in, ask for, spoke to,
  spoke with, talked to, met with, d/w, s/w, this is, signed, regards, cheers, sincerely`

/** The words that a name follows, from the surest to the least sure. A word of two kinds is of the less sure. */
const introductions = lazy(() => {
  const kinds: [Introduction, Iterable<string>][] = [
    ['title', SHORT_TITLES],
    ['naming', phrases(NAMINGS)],
    ['relation', [...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS, ...phrases(RELATIONS)]],
    ['role', phrases(ROLES)],
    ['greeting', [...phrases(GREETINGS), ...foreignCues('courtesy')]],
  ]
  return new Map(kinds.flatMap(([kind, list]) => [...list].map((phrase) => [phrase, kind] as const)))
})

const LEAD = String.raw`(?<![\w.](?<!\\[nt])|\\)(?:([A-Za-z]{2,8}) )?([A-Za-zé/'’]{2,14}(?:-law)?)([.,:]?)(?:\*\*)? (?:[-–] |\(|["“])?`
const LEAD_BEFORE = new RegExp(`(?<=${LEAD})`, 'y')
/** Few words have a capital, so the introduction is looked for only behind those. */
const INTRODUCED = new RegExp(`${CAPITAL}(?<=${LEAD}.)`, 'y')
const WORD = new RegExp(String.raw`${NAME_WORD}(?![${LETTER}\d_@-]|['’](?!s\b)[a-z]|\.\w|\()`, 'y')
const NEXT_WORD = new RegExp(`(?: [A-Z]\\.?(?= ))? (${NAME_WORD})${WORD_END}(?![:@]| of [Bb]irth:)`, 'y')
/** "Dr." can be a street's "Drive" and can end a sentence, as in "on Oak Dr. He is well" and "ask the Dr. So I did". */
const BEFORE_NO_TITLE = /^(?:[A-Z][a-z]+|the|an?|my|his|her|our|your|their)$/
const ALSO_NAMES = /^(?:nan|gran)$/
const LINE_END = /[.!]?(?:\r?\n|$)/y
const LONGEST_SHORT_NAME = 2

/** Of the titles that a name's cell may hold, some are everyday words in a sentence. */
const isRank = (word: string): boolean => isTitle(word, false) && !/^(?:the|rt|general|col|lady|lord)$/.test(word)

function introductionOf([, first = '', last, mark]: RegExpExecArray): Introduction | undefined {
  const word = last.toLowerCase()
  const kind =
    introductions().get(word) ??
    introductions().get(`${first.toLowerCase()} ${word}`) ??
    (isRank(word) ? 'role' : undefined)
  if (kind !== 'title') return mark === '.' && !/^(?:det|ofc|sgt|rev)$/.test(word) ? undefined : kind
  const isTitle = /^[A-Z][a-z]/.test(last) && (mark === '' || mark === '.')
  return isTitle && !(word === 'dr' && mark === '.' && BEFORE_NO_TITLE.test(first)) ? kind : undefined
}

/** The title, relation or the like that says that a person is named at `start`. */
export function introductionBefore(text: string, start: number): Introduction | undefined {
  const lead = matchAt(LEAD_BEFORE, text, start)
  return lead && lead[2] !== 'is' ? introductionOf(lead) : undefined
}

function mayFollow(kind: Introduction, word: string, mark: string): boolean {
  const lower = word.toLowerCase()
  if (NEVER_NAMES.has(lower) || (introductions().has(lower) && !ALSO_NAMES.test(lower))) return false
  if (word === word.toUpperCase())
    return kind !== 'greeting' && word.length > 3 && isListedName(lower) && !isOrdinaryWord(lower)
  if (kind === 'title') return true
  if (resemblesName(word)) return kind !== 'greeting' || isGivenName(lower) || !/[a-z][A-Z]/.test(word)
  // A sentence may start after a colon or a comma, so there an ordinary word says little.
  if (mark === '"') return kind !== 'greeting'
  if (mark === ':' && kind === 'relation') return mayBeGivenName(word)
  if (mark !== '') return false
  if (kind === 'relation') return mayBeGivenName(word) || (word.length > LONGEST_SHORT_NAME && word.length <= 4)
  return isGivenName(lower) || (kind === 'role' && isFamilyName(lower) && !isOrdinaryWord(lower))
}

const SENTENCE_GOES_ON = / [a-z]|[,.;)]|\r?\n|$/y

/** Inside a sentence, only the name explains the capital of an everyday word that people are called too. */
const endsName = (text: string, word: string, end: number): boolean =>
  mayBeGivenName(word) && !isMonth(word) && matchAt(SENTENCE_GOES_ON, text, end) !== null

/** The end of the name whose first word ends at `end`. */
function endOfName(text: string, end: number): number {
  for (let words = 1; words < 4; words++) {
    const next = matchAt(NEXT_WORD, text, end)
    const word = next?.[1] ?? ''
    if (!next || word === word.toUpperCase()) break
    if (!resemblesName(word) && !endsName(text, word, end + next[0].length)) break
    end += next[0].length
  }
  return end
}

/** "Sr." and "Sig." are titles before a surname, but not in "Sr. Engineer" or "Sig. Take one". */
function doubtfulTitle(text: string, { 2: last, 3: mark, index }: RegExpExecArray): Introduction | undefined {
  if (mark !== '.' || !isTitle(last.toLowerCase(), true) || last.length > 3) return undefined
  const word = matchAt(WORD, text, index)?.[0]
  return word && isFamilyName(word) && !isOrdinaryWord(word.toLowerCase()) ? 'title' : undefined
}

const lastWords = lazy(() => new Set([...introductions().keys()].map((phrase) => phrase.split(/[^a-z]/).at(-1))))
const mayEndIntroduction = wordFacts((word) =>
  Number(lastWords().has(word.toLowerCase()) || isTitle(word.toLowerCase(), true)),
)

const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122
/** The most that LEAD allows between its last word and the name, as in `:** - `. */
const LONGEST_GAP = 6
const LONGEST_WORD = 14

/** Rules out nearly every capital by the letters of the word before it. Accents and escapes are left to the pattern. */
function mayBeIntroduced(text: string, place: number): boolean {
  let end = place - 1
  for (; end > 0 && end > place - LONGEST_GAP && !isLetter(text.charCodeAt(end - 1)); end--)
    if (text[end - 1] === 'é') return true
  let start = end
  while (start > 0 && start > end - LONGEST_WORD && isLetter(text.charCodeAt(start - 1))) start--
  return (
    start < end && (text[start - 1] === 'é' || text[start - 1] === '\\' || mayEndIntroduction(text, start, end) === 1)
  )
}

/** "Dr Oh", "RN Blessing" and "Sister: Rudo": names that the tagger takes for ordinary words, or does not know. */
export const INTRODUCED_NAMES: TriggeredFinder = {
  trigger: /(?<= [("é]?)[A-Zé]/,
  find(text, places) {
    return matchesAt(
      INTRODUCED,
      text,
      places.filter((place) => mayBeIntroduced(text, place)),
    ).flatMap((lead) => {
      const kind = introductionOf(lead) ?? doubtfulTitle(text, lead)
      const word = kind && matchAt(WORD, text, lead.index)?.[0]
      const isQuoted = /["“]/.test(text[lead.index - 1]) && /["”]/.test(text.charAt(lead.index + (word?.length ?? 0)))
      if (!kind || !word) return []
      const isSigned = kind === 'greeting' && matchAt(LINE_END, text, lead.index + word.length) !== null
      if (!mayFollow(kind, word, kind === 'title' || isSigned ? '' : isQuoted ? '"' : lead[3])) return []
      if (kind !== 'title' && text[lead.index + word.length] === ':' && isOrdinaryWord(word.toLowerCase())) return []
      if (kind !== 'title' && lead[3] === ',' && isTechnical(text) && !isGivenName(word.toLowerCase())) return []
      const name = text.slice(lead.index, endOfName(text, lead.index + word.length))
      const confidence = kind !== 'greeting' && resemblesName(word) ? EVERYWHERE : ONLY_HERE
      return personAt(name, lead.index, 'introduced-name', confidence, kind === 'title' ? 'family' : 'given')
    })
  },
}

import { isHan } from '../tagger/characters.ts'
import { hashWords } from '../tagger/hashing.ts'
import { capitalsOf, frequencyOf, isUsuallyName, type Lexicon } from '../tagger/lexicon.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'

/** `other` is any further language with capitals. Chinese is told by its script, and so comes last. */
export const Language = { en: 0, es: 1, fr: 2, de: 3, pt: 4, it: 5, nl: 6, ru: 7, other: 8, zh: 9 }
export type LanguageCode = keyof typeof Language
export const LANGUAGES = Object.keys(Language) as LanguageCode[]
const { en, ru, other, zh } = Language
const CANDIDATES = zh

/** The table of frequent words has two bits for each candidate: how much rarer the word is there than where it is at home. */
const COST_OF_RARITY = Float64Array.of(0, 1, 2.5, 4)
const FOREIGN = COST_OF_RARITY[3]
/** `other` stands for many languages, so nearly any short word is frequent in it. */
const COST_OF_OTHER = 0.5
const COST_OF_UNKNOWN = 0.7
const SWITCH_AT_START = 3
const SWITCH_AT_SENTENCE = 2.5
const SWITCH_AT_CLAUSE = 4
/** A clause that says little for English, such as a greeting that opens a letter, goes with the language after it. */
const BENEFIT_OF_DOUBT = 1.25

const SENTENCE_ENDS = hashWords('. ! ? | "')
const CLAUSE_ENDS = hashWords(', ; : ( ) « » — >')
const BEFORE_WORD = hashWords('\' " ( ¿ ¡ « „ > , ; |')
const INSIDE_IDENTIFIER = hashWords('_ . / ( = - :')
const LONGEST_PARTICLE = 3
const NOT_RUSSIAN = /[\u0400\u0402-\u040f\u0450\u0452-\u052f]/

const Script = { latin: 0, cyrillic: 1, otherCased: 2, han: 3 }

function scriptOf(code: number): number {
  if (code < 0x370) return Script.latin
  if (code < 0x590) return code >= 0x400 && code < 0x530 ? Script.cyrillic : Script.otherCased
  return isHan(code) ? Script.han : Script.latin
}

// What each candidate costs in the clause being read, and on the cheapest path up to it.
const clauseCosts = new Float64Array(CANDIDATES)
const pathCosts = new Float64Array(CANDIDATES)
const voters = new Int32Array(256)

interface Clause {
  first: number
  /** The cheapest language before it, and a bit for each language that is best reached by switching from that one. */
  previous: number
  switches: number
}

/**
 * Gives each token its language, and returns a bit for each that occurs. Words vote, names abstain, and a change of
 * language between clauses has a price, so a text stays English until its words say otherwise (Viterbi's algorithm).
 */
export function markLanguages(text: string, tokens: Tokens, frequentWords: Lexicon): number {
  if (isPlainlyEnglish(text, tokens, frequentWords)) {
    tokens.language.fill(en, PADDING, tokens.limit)
    return 1 << en
  }
  const clauses: Clause[] = []
  pathCosts.fill(SWITCH_AT_START)[en] = 0
  if (tokens.setting[PADDING] !== 0) voters.fill(0)
  let switchCost = SWITCH_AT_START
  let hasOtherScript = false
  for (let first = PADDING, at = first; at < tokens.limit; first = at) {
    let price = 0
    for (; at < tokens.limit && price === 0; at++) {
      if (tokens.form[at] < Form.lower) price = priceOfSwitch(tokens, at)
      else if (text.charCodeAt(tokens.start[at]) < 0x370) addLatinVote(text, tokens, at, frequentWords)
      else {
        hasOtherScript = true
        addScriptVote(text, tokens, at, frequentWords)
      }
    }
    clauses.push(extendPaths(first, switchCost))
    switchCost = price
  }
  let present = 0
  for (let index = clauses.length - 1, language = cheapest(), end = tokens.limit; index >= 0; index--) {
    const { first, previous, switches } = clauses[index]
    for (; end > first; end--) tokens.language[end - 1] = language
    present |= 1 << language
    if (switches & (1 << language)) language = previous
  }
  return hasOtherScript ? present | followScripts(text, tokens) : present
}

/** Most texts need no vote: they have no other script, no word that is at home elsewhere, and few unknown words. */
function isPlainlyEnglish(text: string, tokens: Tokens, frequentWords: Lexicon): boolean {
  const { form, entry } = tokens
  let unknown = 0
  for (let at = PADDING; at < tokens.limit; at++) {
    if (form[at] < Form.lower || frequencyOf(entry[at]) === 3) continue
    if (text.charCodeAt(tokens.start[at]) >= 0x370) return false
    if (form[at] !== Form.lower && isUsuallyName(entry[at])) continue
    if ((frequentWords.entryOf(tokens.word[at]) & 3) >= 2) return false
    if (form[at] === Form.lower && frequencyOf(entry[at]) === 0 && ++unknown > 1) return false
  }
  return true
}

/** 0 where no clause ends. The stop of "Dr." and the comma of "Ruiz, Ana" end none. */
function priceOfSwitch({ form, word, start, end }: Tokens, at: number): number {
  if (form[at] !== Form.symbol) return form[at] === Form.newline ? SWITCH_AT_SENTENCE : 0
  const followsShortName = form[at - 1] > Form.lower && end[at - 1] - start[at - 1] <= 4
  if (SENTENCE_ENDS.has(word[at])) return followsShortName ? 2 * SWITCH_AT_CLAUSE : SWITCH_AT_SENTENCE
  return form[at + 1] === Form.lower && CLAUSE_ENDS.has(word[at]) ? SWITCH_AT_CLAUSE : 0
}

function cheapest(): number {
  let best = en
  for (let language = 1; language < CANDIDATES; language++) if (pathCosts[language] < pathCosts[best]) best = language
  return best
}

function extendPaths(first: number, switchCost: number): Clause {
  const previous = cheapest()
  const switched = pathCosts[previous] + switchCost
  let switches = 0
  for (let language = 0; language < CANDIDATES; language++) {
    if (switched + BENEFIT_OF_DOUBT < pathCosts[language]) switches |= 1 << language
    pathCosts[language] = Math.min(switched, pathCosts[language]) + clauseCosts[language]
    clauseCosts[language] = 0
  }
  return { first, previous, switches }
}

/** Whether these rarities are of a word that is at home in one of the languages with a lexicon, other than English. */
export function isAtHomeAbroad(rarities: number): boolean {
  for (let language = en + 1; language < other && rarities !== 0; language++) {
    if (((rarities >> (2 * language)) & 3) === 0) return (rarities & 3) >= 2
  }
  return false
}

function addRarities(rarities: number): void {
  for (let language = 0; language < CANDIDATES; language++) {
    clauseCosts[language] += COST_OF_RARITY[(rarities >> (2 * language)) & 3]
  }
  clauseCosts[other] += COST_OF_OTHER
}

function addLatinVote(text: string, tokens: Tokens, at: number, frequentWords: Lexicon): void {
  const form = tokens.form[at]
  const entry = tokens.entry[at]
  const length = tokens.end[at] - tokens.start[at]
  const mayBeName = form !== Form.lower && (isUsuallyName(entry) || (form !== Form.title && length <= LONGEST_PARTICLE))
  const opensName = form === Form.title && tokens.form[at + 1] === Form.title && isUsuallyName(tokens.entry[at + 1])
  if (mayBeName || opensName || (length <= LONGEST_PARTICLE && isParticle(tokens, at))) return
  const isTechnical = tokens.setting[at] !== 0
  if (isTechnical && (length < LONGEST_PARTICLE || isInIdentifier(tokens, at) || hasVoted(tokens.word[at]))) return
  const rarities = frequentWords.entryOf(tokens.word[at])
  if (rarities !== 0) {
    addRarities(rarities)
    // With a capital it may well be a name from one of those many countries, and in code an abbreviation.
    if (form !== Form.lower || isTechnical) clauseCosts[other] += COST_OF_RARITY[rarities & 3]
  } else if (form !== Form.lower) return
  else if (frequencyOf(entry) > 0)
    clauseCosts[en] -= capitalsOf(entry) <= 3 && length > LONGEST_PARTICLE ? frequencyOf(entry) : 0
  else if (!isTechnical && !isUsuallyName(entry)) {
    // A word that nobody knows may be a name, a typing error, or of a language with no table here.
    const hasAccent = /[^\0-\x7f]/.test(text.slice(tokens.start[at], tokens.end[at]))
    clauseCosts[en] += hasAccent ? 2 : 0.5
    clauseCosts[other] -= COST_OF_UNKNOWN
  }
}

/** Code and data repeat their few words, which would add up to any verdict. */
function hasVoted(word: number): boolean {
  const isRepeat = voters[word >>> 24] === word
  voters[word >>> 24] = word
  return isRepeat
}

/** "de la" in "Ana de la Cruz" says nothing of the sentence, nor does the "s" of "Ana's". */
function isParticle(tokens: Tokens, at: number): boolean {
  const { form, start, end } = tokens
  if (end[at] - start[at] === 1 && tokens.isGlued(at)) return true
  const isShort = (index: number): boolean =>
    form[index] === Form.lower && end[index] - start[index] <= LONGEST_PARTICLE
  return form[isShort(at - 1) ? at - 2 : at - 1] > Form.lower && form[isShort(at + 1) ? at + 2 : at + 1] > Form.lower
}

function isInIdentifier(tokens: Tokens, at: number): boolean {
  if (tokens.isGlued(at) && !BEFORE_WORD.has(tokens.word[at - 1])) return true
  return tokens.isGlued(at + 1) && tokens.isGlued(at + 2) && INSIDE_IDENTIFIER.has(tokens.word[at + 1])
}

function addScriptVote(text: string, tokens: Tokens, at: number, frequentWords: Lexicon): void {
  const script = scriptOf(text.charCodeAt(tokens.start[at]))
  if (script === Script.latin || script === Script.han) return
  if (tokens.form[at] !== Form.lower || tokens.end[at] - tokens.start[at] === 1) return
  const rarities = frequentWords.entryOf(tokens.word[at])
  const isRussian = script === Script.cyrillic && !NOT_RUSSIAN.test(text.slice(tokens.start[at], tokens.end[at]))
  if (rarities !== 0 && isRussian) addRarities(rarities)
  else {
    clauseCosts[other] -= FOREIGN - COST_OF_OTHER
    if (isRussian) clauseCosts[ru] -= FOREIGN
  }
}

/** A word's script overrules its clause: a Russian name in an English sentence is Russian, with what follows it. */
function followScripts(text: string, tokens: Tokens): number {
  const { form, language, start, end } = tokens
  let present = 0
  let inForce: number | undefined
  for (let at = PADDING; at < tokens.limit; at++) {
    const script = scriptOf(text.charCodeAt(start[at]))
    if (form[at] === Form.newline) inForce = undefined
    else if (script === Script.han) inForce = zh
    else if (script === Script.cyrillic) inForce = language[at] === other ? other : ru
    else if (script === Script.otherCased && end[at] - start[at] > 1) inForce = other
    else if (form[at] >= Form.lower && (inForce !== zh || form[at] !== Form.initial)) inForce = undefined
    language[at] = inForce ?? language[at]
    present |= 1 << language[at]
  }
  return present
}

import { isNameParticle, RELATION_WORDS, SHARED_FIRST_WORDS } from '../../../person/name-words.ts'
import { customOf, isVietnameseMarker } from '../../../person/syllables.ts'
import { editDistance } from '../../../text/distance.ts'
import { memoize } from '../../../text/memoize.ts'
import { CELL, cellOf, cluesOf, type Encoded } from '../encode.ts'
import type { RowClues } from '../row-clues.ts'
import { compareWords, describeWord, mayBeSiblings, type NameWord, type WordPlace } from './name-word.ts'

/*
 * An automatic merge accounts for every word of both names. A word agrees with one of the other name, or is known to be
 * harmless, or holds the pair back. Words are paired wherever they stand, so a wrong guess at the surname merges nobody.
 */

/**
 * `unconfirmed`: one person often writes a name both ways, but so do relatives, and a birth date or an id must say which.
 * `rare-names`: first names that differ as by a slip, but that are too rare for any list to say so.
 * `unexplained`: a word is left over. `two-names`: each name has a real word that the other lacks.
 */
export type NameAccount = 'complete' | 'unconfirmed' | 'rare-names' | 'unexplained' | 'two-names'

type Role = 'given' | 'middle' | 'family'

interface Word extends NameWord {
  role: Role
  at: number
}

interface WholeName {
  words: Word[]
  further: Omit<Word, 'at'>[]
  clues: RowClues
  /** All its words fit one of the customs that build names of syllables. */
  isSyllabic: boolean
}

export interface WholeNames {
  /** Equal for records whose names are written alike. 0 if there is no name. */
  of(record: number): number
  account(left: number, right: number): NameAccount
  /** Whether one name of two words or more stands whole within the other. */
  contains(left: number, right: number): boolean
  /** Whether one surname may be the other, badly misread. */
  haveAlikeSurnames(left: number, right: number): boolean
}

const ROLES = ['given', 'middle', 'family'] as const
/** A longer name is no name, and pairing its words would take long. */
const MOST_WORDS = 12

const madeFor = new WeakMap<Encoded['cells'], WholeNames>()

export function wholeNamesOf(encoded: Encoded): WholeNames {
  const names = madeFor.get(encoded.cells) ?? createWholeNames(encoded)
  madeFor.set(encoded.cells, names)
  return names
}

/** Each distinct name is described once, when it first meets a different one, and each two are compared once. */
function createWholeNames(encoded: Encoded): WholeNames {
  const { texts } = encoded.terms
  const wordOf = memoize(describeWord)
  const nameOfRecord = new Int32Array(encoded.count)
  const numbers = new Map<number | string, number>()
  const holders = [-1]
  const described: WholeName[] = []
  const accounts = new Map<number, NameAccount>()

  function of(record: number): number {
    if (nameOfRecord[record] !== 0) return nameOfRecord[record]
    const given = cellOf(encoded, record, CELL.given)
    const family = cellOf(encoded, record, CELL.family)
    const middle = cellOf(encoded, record, CELL.middle)
    const clues = cellOf(encoded, record, CELL.clues)
    if (given + family === 0) return 0
    const key = middle + clues === 0 ? given * texts.length + family : `${given} ${middle} ${family} ${clues}`
    nameOfRecord[record] = numbers.get(key) ?? holders.push(record) - 1
    numbers.set(key, nameOfRecord[record])
    return nameOfRecord[record]
  }

  function describe(record: number): WholeName {
    const addWords = (list: Word[], term: number, role: Role): void => {
      for (const text of term === 0 ? [] : texts[term].split(' ')) {
        const { asGiven, isSurname, isPlausible, isSyllabicSurname } = wordOf(text)
        list.push({ text, asGiven, isSurname, isPlausible, isSyllabicSurname, role, at: list.length })
      }
    }
    const words: Word[] = []
    const further: Word[] = []
    const clues = cluesOf(encoded, record)
    for (const role of ROLES) addWords(words, cellOf(encoded, record, CELL[role]), role)
    for (const term of clues.givens) addWords(further, term, 'given')
    for (const term of clues.families) addWords(further, term, 'family')
    const others = (word: NameWord): string[] => words.filter((other) => other !== word).map(({ text }) => text)
    return {
      words,
      further,
      clues,
      isSyllabic: words.some((word) => word.isSyllabicSurname && customOf(word.text, others(word)) !== undefined),
    }
  }

  function nameOf(name: number): WholeName {
    described[name] ??= describe(holders[name])
    return described[name]
  }

  function account(left: number, right: number): NameAccount {
    if (left === right || left === 0 || right === 0) return 'complete'
    const key = Math.min(left, right) * (encoded.count + 1) + Math.max(left, right)
    let found = accounts.get(key)
    if (!found) {
      // Words are paired greedily, so the names are taken in an order that the rows' order cannot change.
      const [one, other] = [nameOf(left), nameOf(right)].sort((a, b) => (spell(a) < spell(b) ? -1 : 1))
      found = accountFor(one, other, wordOf)
      accounts.set(key, found)
    }
    return found
  }

  function contains(left: number, right: number): boolean {
    if (left === 0 || right === 0) return false
    const [fewer, more] = [nameOf(left).words, nameOf(right).words].sort((a, b) => a.length - b.length)
    return standsWithin(fewer, more) || standsWithin(more, fewer)
  }

  function haveAlikeSurnames(left: number, right: number): boolean {
    const [one, other] = [left, right].map((name) => nameOf(name).words.findLast(({ role }) => role === 'family'))
    if (!one || !other || (one.isPlausible && other.isPlausible)) return false
    const most = Math.ceil(Math.max(one.text.length, other.text.length) / 2)
    return editDistance(one.text, other.text, most) <= most
  }

  return { of, account, contains, haveAlikeSurnames }
}

/** Beside a single word, an initial must fit too: S. Lakshmi is Lakshmi Subramanian. */
function standsWithin(part: readonly Word[], whole: readonly Word[]): boolean {
  const telling = part.filter(({ text }) => text.length > 1 && text !== 'and')
  if (telling.length === 0 || !telling.every(({ text }) => whole.some((word) => word.text === text))) return false
  const rest = whole.filter(({ text }) => text !== telling[0].text)
  return telling.length >= 2 || part.some((initial) => rest.some((word) => fitsAsInitial(initial, word)))
}

const spell = ({ words, clues }: WholeName): string =>
  `${words.map(({ text, role }) => text + role[0]).join()} ${clues.isOrderGuessed}`

function accountFor(one: WholeName, other: WholeName, wordOf: (text: string) => NameWord): NameAccount {
  if (one.clues.tags !== other.clues.tags) return one.clues.tags && other.clues.tags ? 'two-names' : 'unexplained'
  if (marksDiffer(one.clues.marks, other.clues.marks)) return 'two-names'
  if (one.clues.kind === 'organization' || other.clues.kind === 'organization')
    return accountForOrganizations(one, other)
  if (one.words.length > MOST_WORDS || other.words.length > MOST_WORDS) return 'unexplained'

  const pairing = pairWords(one, other, wordOf)
  const [left, right] = pairing.leftOver
  if (left.length > 0 && right.length > 0) {
    const account = accountForRivalWords(pairing, one, other)
    return account === 'unconfirmed' && pairing.hasRareNames ? 'rare-names' : account
  }
  if (furtherNamesDiffer(one, other) || furtherNamesDiffer(other, one)) return 'unexplained'
  const accounts = [
    ...left.map((word) => accountForExtraWord(word, one, other)),
    ...right.map((word) => accountForExtraWord(word, other, one)),
    one.clues.kind === 'couple' ? 'complete' : accountForOrder(pairing, one, other),
    pairing.isNear ? 'unconfirmed' : 'complete',
    pairing.hasRareNames ? 'rare-names' : 'complete',
  ]
  return (
    (['two-names', 'unexplained', 'rare-names', 'unconfirmed'] as const).find((worst) => accounts.includes(worst)) ??
    'complete'
  )
}

function marksDiffer(left: readonly string[], right: readonly string[]): boolean {
  const subjectOf = (mark: string): string => mark.slice(0, mark.indexOf('='))
  const isContradicted = (others: readonly string[]) => (mark: string) =>
    !others.includes(mark) && others.some((other) => subjectOf(other) === subjectOf(mark))
  return left.some(isContradicted(right)) || right.some(isContradicted(left))
}

/** No word of an organization's name is harmless: a church is not its youth group. */
function accountForOrganizations(one: WholeName, other: WholeName): NameAccount {
  const [left, right] = [one, other].map(({ words }) => words.map(({ text }) => text))
  if (left.join('') === right.join('')) return 'complete'
  const differing = left.flatMap((word, at) => (word === right[at] ? [] : [[one.words[at], other.words[at]]]))
  if (left.length !== right.length || differing.length > 1) return 'two-names'
  const [a, b] = differing[0]
  const isSlip =
    Math.min(a.text.length, b.text.length) >= 6 &&
    !/\d/.test(a.text + b.text) &&
    !(a.isPlausible && b.isPlausible) &&
    editDistance(a.text, b.text, 1) <= 1
  return isSlip ? 'complete' : 'two-names'
}

interface Pairing {
  pairs: [Word, Word][]
  leftOver: [Word[], Word[]]
  /** Two real surnames were paired because they are written almost alike. */
  isNear: boolean
  hasRareNames: boolean
  /** Two words were left because they are different syllables. */
  hasSyllables: boolean
}

/** Pairs the surest words first: equal ones, then those run together, then slips and nicknames, and last initials. */
function pairWords(one: WholeName, other: WholeName, wordOf: (text: string) => NameWord): Pairing {
  const pairing: Pairing = {
    pairs: [],
    leftOver: [[...one.words], [...other.words]],
    isNear: false,
    hasRareNames: false,
    hasSyllables: false,
  }
  const isGuessed = one.clues.isOrderGuessed || other.clues.isOrderGuessed
  const syllabicSurnames = [...one.words, ...other.words]
    .filter((word) => word.isSyllabicSurname)
    .map(({ text }) => text)
  const open = pairing.leftOver

  function take(left: readonly Word[], right: readonly Word[]): void {
    if (left.length > 0 && right.length > 0) pairing.pairs.push([left[0], right[0]])
    open[0] = open[0].filter((word) => !left.includes(word))
    open[1] = open[1].filter((word) => !right.includes(word))
  }
  function pairBy(fits: (left: Word, right: Word) => boolean): void {
    for (const inSameRole of [true, false]) {
      for (const left of open[0]) {
        const right = open[1].find((word) => (word.role === left.role) === inSameRole && fits(left, word))
        if (right) take([left], [right])
      }
    }
  }
  function agree(left: Omit<Word, 'at'>, right: Omit<Word, 'at'>): boolean {
    const surnames = Number(left.role === 'family') + Number(right.role === 'family')
    const place: WordPlace = surnames === 0 ? 'given' : isGuessed ? 'unknown' : surnames === 2 ? 'family' : 'crossed'
    const agreement = compareWords(left, right, { place, syllabicSurnames, hasFirstName: agreesOnFirstName(pairing) })
    pairing.isNear ||= agreement === 'near'
    pairing.hasSyllables ||= agreement === 'syllables' && left.role === right.role
    const agrees = agreement === 'same' || agreement === 'near'
    const mayBeFirstNames = place === 'given' || (place !== 'family' && !agreesOnFirstName(pairing))
    pairing.hasRareNames ||= agrees && mayBeFirstNames && mayBeSiblings(left.asGiven, right.asGiven)
    return agrees
  }

  pairBy((left, right) => left.text === right.text)
  for (const side of [0, 1]) {
    for (const whole of open[side]) {
      const run = runThatSpells(whole.text, open[1 - side])
      if (run) side === 0 ? take([whole], run) : take(run, [whole])
    }
  }
  pairBy(agree)
  if (open[0].length + open[1].length === 0) return pairing
  // A slip may fall in a name that one record writes as two words, or may be a stray space.
  for (const role of ROLES) {
    const [left, right] = open.map((words) => words.filter((word) => word.role === role))
    if (left.length === 0 || right.length === 0 || left.length + right.length === 2) continue
    const [a, b] = [left, right].map((words) => ({ ...wordOf(words.map(({ text }) => text).join('')), role }))
    if (a.text === b.text || ([...left, ...right].some((word) => !word.isPlausible) && agree(a, b))) take(left, right)
  }
  pairBy((left, right) => fitsAsInitial(left, right) || fitsAsInitial(right, left))

  // A word that is the other record's further name also stands in for the word that it replaces there.
  for (const [side, { further }] of [other, one].entries()) {
    for (const word of open[side]) {
      const name = further.find((known) => agree(known, { ...word, role: known.role }))
      const replaced = open[1 - side].filter(({ role }) => role === name?.role)
      if (name) side === 0 ? take([word], replaced) : take(replaced, [word])
    }
  }
  return pairing
}

function agreesOnFirstName({ pairs }: Pick<Pairing, 'pairs'>): boolean {
  const isFirstName = ({ role, asGiven, text, isSyllabicSurname }: Word): boolean =>
    role === 'given' && asGiven.isCommon && !isSyllabicSurname && !SHARED_FIRST_WORDS.has(text)
  return pairs.some((words) => words.some(isFirstName))
}

function runThatSpells(text: string, words: readonly Word[]): Word[] | undefined {
  for (let start = 0; start < words.length; start++) {
    let spelled = words[start].text
    for (let end = start + 1; end < words.length && text.startsWith(spelled); end++) {
      spelled += words[end].text
      if (spelled === text) return words.slice(start, end + 1)
    }
  }
  return undefined
}

function fitsAsInitial({ text }: Word, word: Word): boolean {
  return (
    text.length === 1 && /\D/.test(text) && [word.text, ...word.asGiven.formalNames].some((name) => name[0] === text)
  )
}

/** Both names have words left. */
function accountForRivalWords(
  { leftOver, hasSyllables, pairs }: Pairing,
  one: WholeName,
  other: WholeName,
): NameAccount {
  const [left, right] = leftOver.map((words, side) => words.filter((word) => !isFiller(word, side === 0 ? one : other)))
  if (left.length === 0 || right.length === 0) {
    const accounts = [
      ...left.map((word) => accountForExtraWord(word, one, other)),
      ...right.map((word) => accountForExtraWord(word, other, one)),
    ]
    return accounts.every((account) => account === 'complete') ? 'unconfirmed' : 'unexplained'
  }
  const all = [...left, ...right]
  const hasRole = (name: WholeName, role: Role): boolean => name.words.some((word) => word.role === role)
  // One record lacks the first name and the other the last, or one drops a middle name and the other a second surname.
  const isDroppedBy = (name: WholeName) => (word: Word) =>
    !hasRole(name, word.role) || (word.role === 'family' && word.at > 1 && word.isSurname && !leftOverSurname(name))
  const leftOverSurname = (name: WholeName): boolean =>
    (name === one ? left : right).some(({ role }) => role === 'family')
  if (left.every(isDroppedBy(other)) && right.every(isDroppedBy(one)) && !hasSyllables) return 'unconfirmed'

  const isWholeSurname = ({ words }: WholeName, rest: readonly Word[]): boolean =>
    words.every((word) => word.role !== 'family' || rest.includes(word) || isNameParticle(word.text))
  const isNewSurname =
    pairs.length > 0 &&
    isWholeSurname(one, left) &&
    isWholeSurname(other, right) &&
    all.every(({ role, text }) => role === 'family' || text.length === 1)
  const isInColumns = !one.clues.isOrderGuessed && !other.clues.isOrderGuessed
  if (isInColumns && isNewSurname) return mayBeSwapped(one, all) ? 'unexplained' : 'unconfirmed'
  // Two words in two columns, one of them crossed: the comparison of first names has seen all that there is.
  if (isInColumns && one.words.length <= 2 && other.words.length <= 2 && !hasSyllables)
    return agreesOnFirstName({ pairs }) && all.every((word) => !word.asGiven.isReal || word.isSurname)
      ? 'unconfirmed'
      : 'unexplained'

  // First names are weighed by their own comparison, which knows that Bill and Will may both be William.
  const isFirstNamesOnly = all.every(({ role }) => role === 'given') && !hasSyllables
  const areReal = hasSyllables || [left, right].every((words) => words.some((word) => word.isPlausible))
  return areReal && !isFirstNamesOnly ? 'two-names' : 'unexplained'
}

/** Whether the columns may be the wrong way round, so that the "surnames" that differ are twins' first names. */
function mayBeSwapped({ words: [first], isSyllabic }: WholeName, surnames: readonly Word[]): boolean {
  const areFirstNames = surnames.some((word) => word.asGiven.isReal && !word.isSurname)
  if (first.isSyllabicSurname && (isSyllabic || areFirstNames)) return true
  if (first.role !== 'given' || !first.isSurname) return false
  return first.asGiven.isReal ? areFirstNames && surnames.every((word) => word.asGiven.isReal) : true
}

function isFiller({ text }: Word, name: WholeName): boolean {
  return text === 'and' || (name.isSyllabic ? isVietnameseMarker(text) : isNameParticle(text))
}

/** A word of `name` that `other` has nothing against. */
function accountForExtraWord(word: Word, name: WholeName, other: WholeName): NameAccount {
  if (isFiller(word, name)) return 'complete'
  const isLast = word.at === name.words.length - 1
  // Half a name is weighed as such by the guards.
  if (word.role !== 'middle' && !other.words.some(({ role }) => role === word.role)) return 'complete'
  if (/^\d/.test(word.text) || (RELATION_WORDS.has(word.text) && (isLast || !word.isPlausible))) return 'unexplained'
  if (name.clues.kind === 'couple' && word.role === 'given') return 'unexplained'
  if (word.text.length === 1) return 'complete'
  // Wei Tan is not Wei Ling Tan, and Md Uddin may be any of the brothers.
  if (name.isSyllabic || (word.at === 1 && SHARED_FIRST_WORDS.has(name.words[0].text))) return 'unconfirmed'
  // A last word that is no known name may be a trade, as in "Owen Tarr Roofing".
  return isLast && !word.isPlausible ? 'unconfirmed' : 'complete'
}

/** Ali Hassan may be the father of Hassan Ali, and García López the cousin of López García. */
function accountForOrder({ pairs }: Pairing, one: WholeName, other: WholeName): NameAccount {
  const telling = pairs.filter(([word]) => !isFiller(word, one)).sort(([a], [b]) => a.at - b.at)
  const stepsBack = telling.filter(([, word], at) => at > 0 && word.at < telling[at - 1][1].at).length
  if (stepsBack === 0) return 'complete'
  const isRotated = stepsBack === 1 && telling[telling.length - 1][1].at < telling[0][1].at
  if (!isRotated) return one.isSyllabic && other.isSyllabic ? 'two-names' : 'unconfirmed'
  // Where a father's first name is his child's last, no list says which words are first names. So only a common first
  // name beside a word that is none shows that the same name was turned round.
  const words = telling.map(([{ asGiven }]) => asGiven)
  const isPlainlyTurned = words.some(({ isCommon }) => isCommon) && words.some(({ isKnown }) => !isKnown)
  return isPlainlyTurned || one.isSyllabic ? 'complete' : 'unconfirmed'
}

/** Wei (David) Zhang is not Wei (Kevin) Zhang, though either may be Wei Zhang. */
function furtherNamesDiffer(one: WholeName, other: WholeName): boolean {
  return (['given', 'family'] as const).some((role) => {
    const isNewTo = (names: readonly NameWord[]) => (word: Omit<Word, 'at'>) =>
      word.role === role &&
      names.every(
        (name) => compareWords(word, name, { place: role, syllabicSurnames: [], hasFirstName: false }) !== 'same',
      )
    const [own, theirs] = [one, other].map(({ further, words }) => further.filter(isNewTo(words)))
    return own.length > 0 && theirs.length > 0 && own.every(isNewTo([...other.words, ...other.further]))
  })
}

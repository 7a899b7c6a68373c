import { isNameParticle, RELATION_WORDS, SHARED_FIRST_WORDS } from '../../../person/names/name-words.ts'
import { customOf, isVietnameseMarker } from '../../../person/names/syllables.ts'
import { editDistance } from '../../../text/distance.ts'
import { combine } from '../../../text/hash.ts'
import { memoize } from '../../../text/memoize.ts'
import { CELL, cellOf, cluesOf, type Encoded, ROW_WIDTH } from '../encode.ts'
import { cacheByPair, IntList } from '../integers.ts'
import type { RowClues } from '../row-clues.ts'
import { perTerm } from '../terms.ts'
import { givenNamesOf } from './given-name-cache.ts'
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
export type NameAccount = (typeof ACCOUNTS)[number]
/** From the best to the worst. */
const ACCOUNTS = ['complete', 'unconfirmed', 'rare-names', 'unexplained', 'two-names'] as const

type Role = 'given' | 'middle' | 'family'

interface Word extends NameWord {
  role: Role
  at: number
}

/** Words of one shape keep the code that reads them quick. */
function placed({ text, asGiven, isSurname, isPlausible, isSyllabicSurname }: NameWord, role: Role, at: number): Word {
  return { text, asGiven, isSurname, isPlausible, isSyllabicSurname, role, at }
}

interface WholeName {
  words: Word[]
  further: Word[]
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
const MOST_ACCOUNTS_KEPT = 1 << 18

const madeFor = new WeakMap<Encoded['cells'], WholeNames>()

export function wholeNamesOf(encoded: Encoded): WholeNames {
  const names = madeFor.get(encoded.cells) ?? createWholeNames(encoded)
  madeFor.set(encoded.cells, names)
  return names
}

/** Numbers the distinct names from 1 as they are asked for, and keeps a record that bears each. */
function numberNames({ count, cells }: Encoded): { of(record: number): number; holders: IntList } {
  const nameOfRecord = new Int32Array(count)
  const table = new Int32Array(2 ** (33 - Math.clz32(count)))
  const holders = new IntList()
  holders.push(-1)

  function of(record: number): number {
    if (nameOfRecord[record] !== 0) return nameOfRecord[record]
    const row = record * ROW_WIDTH
    const given = cells[row + CELL.given]
    const family = cells[row + CELL.family]
    const middle = cells[row + CELL.middle]
    const clues = cells[row + CELL.clues]
    if (given + family === 0) return 0
    let slot = combine(combine(given, family), combine(middle, clues)) & (table.length - 1)
    for (; table[slot] !== 0; slot = (slot + 1) & (table.length - 1)) {
      const known = holders.at(table[slot]) * ROW_WIDTH
      const isSame = cells[known + CELL.given] === given && cells[known + CELL.family] === family
      if (isSame && cells[known + CELL.middle] === middle && cells[known + CELL.clues] === clues) break
    }
    if (table[slot] === 0) {
      table[slot] = holders.length
      holders.push(record)
    }
    nameOfRecord[record] = table[slot]
    return table[slot]
  }
  return { of, holders }
}

/** Each distinct word is described once, when its name first meets a different one. */
function createWholeNames(encoded: Encoded): WholeNames {
  const { terms } = encoded
  const { of, holders } = numberNames(encoded)
  const wordOf = memoize(describeWord)
  const givenNames = givenNamesOf(terms)
  const wordsOf = perTerm(terms, (text, term) =>
    terms.hasSpace(term) ? text.split(' ').map((word) => wordOf(word)) : [describeWord(text, givenNames.of(term))],
  )

  function addWords(list: Word[], term: number, role: Role): void {
    if (term === 0) return
    const words = wordsOf(term)
    for (let at = 0; at < words.length; at++) list.push(placed(words[at], role, list.length))
  }

  /** Made anew each time, which is cheaper than keeping a million. */
  function nameOf(name: number): WholeName {
    const record = holders.at(name)
    const words: Word[] = []
    const further: Word[] = []
    const clues = cluesOf(encoded, record)
    addWords(words, cellOf(encoded, record, CELL.given), 'given')
    addWords(words, cellOf(encoded, record, CELL.middle), 'middle')
    addWords(words, cellOf(encoded, record, CELL.family), 'family')
    for (const term of clues.givens) addWords(further, term, 'given')
    for (const term of clues.families) addWords(further, term, 'family')
    return { words, further, clues, isSyllabic: words.some(followsCustom) }
  }

  const slots = Math.min(MOST_ACCOUNTS_KEPT, 2 ** (35 - Math.clz32(encoded.count)))
  const accountAt = cacheByPair(slots, (left, right) => {
    const one = nameOf(left)
    const other = nameOf(right)
    // Words are paired greedily, so the names are taken in an order that the rows' order cannot change.
    return ACCOUNTS.indexOf(comesBefore(other, one) ? accountFor(other, one, wordOf) : accountFor(one, other, wordOf))
  })

  function account(left: number, right: number): NameAccount {
    return left === right || left === 0 || right === 0 ? 'complete' : ACCOUNTS[accountAt(left, right)]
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

function followsCustom(word: Word, _: number, words: readonly Word[]): boolean {
  if (!word.isSyllabicSurname) return false
  const others = words.filter((other) => other !== word).map(({ text }) => text)
  return customOf(word.text, others) !== undefined
}

function comesBefore(one: WholeName, other: WholeName): boolean {
  for (let at = 0; at < one.words.length && at < other.words.length; at++) {
    const a = one.words[at]
    const b = other.words[at]
    if (a.text !== b.text || a.role !== b.role) return a.text + a.role[0] < b.text + b.role[0]
  }
  if (one.words.length !== other.words.length) return one.words.length < other.words.length
  return !one.clues.isOrderGuessed && other.clues.isOrderGuessed
}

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
  let worst: NameAccount = pairing.hasRareNames ? 'rare-names' : pairing.isNear ? 'unconfirmed' : 'complete'
  for (const word of left) worst = worseOf(worst, accountForExtraWord(word, one, other))
  for (const word of right) worst = worseOf(worst, accountForExtraWord(word, other, one))
  return one.clues.kind === 'couple' ? worst : worseOf(worst, accountForOrder(pairing, one, other))
}

function worseOf(one: NameAccount, other: NameAccount): NameAccount {
  return ACCOUNTS.indexOf(one) > ACCOUNTS.indexOf(other) ? one : other
}

function marksDiffer(left: readonly string[], right: readonly string[]): boolean {
  if (left.length === 0 || right.length === 0) return false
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
    leftOver: [one.words, other.words],
    isNear: false,
    hasRareNames: false,
    hasSyllables: false,
  }
  const isGuessed = one.clues.isOrderGuessed || other.clues.isOrderGuessed
  const syllabicSurnames: string[] = []
  for (const word of one.words) if (word.isSyllabicSurname) syllabicSurnames.push(word.text)
  for (const word of other.words) if (word.isSyllabicSurname) syllabicSurnames.push(word.text)
  const open = pairing.leftOver

  function take(left: readonly Word[], right: readonly Word[]): void {
    if (left.length > 0 && right.length > 0) pairing.pairs.push([left[0], right[0]])
    open[0] = without(open[0], left)
    open[1] = without(open[1], right)
  }
  function pairBy(fits: (left: Word, right: Word) => boolean): void {
    // Words in the same role come first.
    for (let round = 0; round < 2 && open[1].length > 0; round++) {
      const lefts = open[0]
      for (let at = 0; at < lefts.length; at++) {
        const left = lefts[at]
        for (let nth = 0; nth < open[1].length; nth++) {
          const right = open[1][nth]
          if ((right.role === left.role) !== (round === 0) || !fits(left, right)) continue
          take([left], [right])
          break
        }
      }
    }
  }
  function agree(left: Word, right: Word): boolean {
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

  pairBy(areEqual)
  for (let side = 0; side < 2; side++) {
    if (open[1 - side].length < 2) continue
    for (const whole of open[side]) {
      const run = runThatSpells(whole.text, open[1 - side])
      if (run) side === 0 ? take([whole], run) : take(run, [whole])
    }
  }
  pairBy(agree)
  if (open[0].length + open[1].length === 0) return pairing
  // A slip may fall in a name that one record writes as two words, or may be a stray space.
  for (const role of open[0].length + open[1].length > 2 ? ROLES : []) {
    const [left, right] = open.map((words) => words.filter((word) => word.role === role))
    if (left.length === 0 || right.length === 0 || left.length + right.length === 2) continue
    const [a, b] = [left, right].map((words) => placed(wordOf(words.map(({ text }) => text).join('')), role, 0))
    if (a.text === b.text || ([...left, ...right].some((word) => !word.isPlausible) && agree(a, b))) take(left, right)
  }
  pairBy(isEitherAnInitial)
  if (one.further.length + other.further.length === 0) return pairing

  // A word that is the other record's further name also stands in for the word that it replaces there.
  for (const [side, { further }] of [other, one].entries()) {
    for (const word of open[side]) {
      const name = further.find((known) => agree(known, placed(word, known.role, word.at)))
      const replaced = open[1 - side].filter(({ role }) => role === name?.role)
      if (name) side === 0 ? take([word], replaced) : take(replaced, [word])
    }
  }
  return pairing
}

const areEqual = (left: Word, right: Word): boolean => left.text === right.text
const isEitherAnInitial = (left: Word, right: Word): boolean => fitsAsInitial(left, right) || fitsAsInitial(right, left)

function without(words: readonly Word[], taken: readonly Word[]): Word[] {
  const rest: Word[] = []
  for (let at = 0; at < words.length; at++) if (!taken.includes(words[at])) rest.push(words[at])
  return rest
}

function agreesOnFirstName({ pairs }: Pick<Pairing, 'pairs'>): boolean {
  for (let at = 0; at < pairs.length; at++) if (isFirstName(pairs[at][0]) || isFirstName(pairs[at][1])) return true
  return false
}

function isFirstName({ role, asGiven, text, isSyllabicSurname }: Word): boolean {
  return role === 'given' && asGiven.isCommon && !isSyllabicSurname && !SHARED_FIRST_WORDS.has(text)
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
  if (pairs.every((pair) => pair[0].at === pair[1].at)) return 'complete'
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
  if (one.further.length === 0 || other.further.length === 0) return false
  return (['given', 'family'] as const).some((role) => {
    const isNewTo = (names: readonly NameWord[]) => (word: Word) =>
      word.role === role &&
      names.every(
        (name) => compareWords(word, name, { place: role, syllabicSurnames: [], hasFirstName: false }) !== 'same',
      )
    const [own, theirs] = [one, other].map(({ further, words }) => further.filter(isNewTo(words)))
    return own.length > 0 && theirs.length > 0 && own.every(isNewTo([...other.words, ...other.further]))
  })
}

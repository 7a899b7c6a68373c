// A name that is also a word is known by the names around it, or by its initial.
import type { Detection } from '../detection.ts'
import { isTechnical } from '../jargon.ts'
import { isAt, matchAt, matchesAt, matchesOf } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { isFormLabel, LAYOUT_WORDS } from '../terms/layout.ts'
import { mayBeGivenName, NEVER_NAMES, ONLY_HERE, personAt } from './person-names.ts'

const isCalled = (word: string): boolean =>
  mayBeGivenName(word) && !isFormLabel(word) && !LAYOUT_WORDS.has(word.toLowerCase())

const INITIAL = / [B-HJ-Z]\.(?!\w| ?[A-Z]\.| coli| diff)(?<=(?<![\w'’-]|\b(?:[Tt]he|[Aa]n?) )([A-Z][a-z]{2,15}) ..)/y

/** "River S." */
export const NAMES_BEFORE_INITIAL: TriggeredFinder = {
  trigger: /(?<=[a-z]) [A-Z]\./,
  find: (text, places) =>
    matchesAt(INITIAL, text, places)
      .filter(({ 1: word }) => isCalled(word) && !isTechnical(text))
      .map(({ 0: initial, 1: word, index }) =>
        personAt(word + initial.slice(0, 2), index - word.length, 'given-name', ONLY_HERE),
      ),
}

const BULLET = String.raw` {0,8}(?:[-*•] |\d\d?[.)] )?`
const OPENS_ITEM = new RegExp(`(?<=(?:^|\\n)${BULLET})`, 'y')
const ENDS_OPENING = /\.?(?: [-–—] |: | \()/y
const ITEM = new RegExp(`^(${BULLET})([A-Z][a-z]{2,15})(?=( [-–—] |: | \\())`, 'gm')
const LIST_REACH = 300

/** In a list, two items that open with names show that a third does: "Hope - Zyrtec". */
function namesInList(text: string, people: readonly Detection[]): Detection[] {
  const openers = people.filter(({ start, end }) => isAt(ENDS_OPENING, text, end) && isAt(OPENS_ITEM, text, start))
  if (openers.length < 2) return []
  return matchesOf(ITEM, text).flatMap(({ 1: bullet, 2: word, 3: separator, index }) => {
    const start = index + bullet.length
    if (!isCalled(word) || openers.some((name) => name.start === start)) return []
    const alike = openers.filter(
      (name) =>
        Math.abs(name.start - start) <= LIST_REACH && matchAt(ENDS_OPENING, text, name.end)?.[0].endsWith(separator),
    )
    return alike.length > 1 ? personAt(word, start, 'list-item', ONLY_HERE) : []
  })
}

const SUBJECT =
  /\b[A-Z][a-z]{2,6}(?=['’]s | (?:[a-z]{1,12}(?:s|ed)|had|did|will|can|said|told|came|went|got|left|took)\b)/y

/** "Dash has missed a week", where Dashiell is named. */
function clippedNames(text: string, people: readonly Detection[]): Detection[] {
  const names = new Set<string>()
  for (const { parts = [] } of people)
    for (const { role, start, end } of parts)
      if (role === 'given' && end - start >= 6) names.add(text.slice(start, end))
  const found: Detection[] = []
  for (const name of names) {
    const opening = name.slice(0, 3)
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 3)) {
      const word = text.startsWith(name, at) ? undefined : matchAt(SUBJECT, text, at)?.[0]
      if (!word || word.length > name.length - 2 || !name.startsWith(word)) continue
      if (word.length > 3 ? !NEVER_NAMES.has(word.toLowerCase()) : mayBeGivenName(word))
        found.push(personAt(word, at, 'companion', ONLY_HERE))
    }
  }
  return found
}

export function findWordNames(text: string, found: readonly Detection[]): Detection[] {
  const people = found.filter(({ type }) => type === 'PERSON')
  return people.length === 0 ? [] : [...namesInList(text, people), ...clippedNames(text, people)]
}

const WITH_INITIAL_OR_AGE = /^([A-Z][a-z]{1,15}) (?:([A-Z])|\d\d?)$/
const AMONG_AGES =
  /(?<=\b(?:ages?|kids|children)\b[^.]{0,80}|[A-Z][a-z]{1,15} \d\d?, [A-Za-z]{2,16} \d\d?)|, [A-Z][a-z]{1,15} \d\d?\b/y

/** The tagger takes "Priya R", and "Shay 14" in a list of children, for a street and its house. */
export function asPersonIfCalled(text: string, name: Detection): Detection {
  const { type, start, end, detector, confidence } = name
  const [whole, word, initial] = (type === 'LOCATION' && WITH_INITIAL_OR_AGE.exec(text.slice(start, end))) || []
  if (!whole || !word || !isCalled(word)) return name
  return initial || isAt(AMONG_AGES, text, end) ? personAt(initial ? whole : word, start, detector, confidence) : name
}

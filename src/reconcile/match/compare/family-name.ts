import { isNameParticle } from '../../../person/names/name-words.ts'

import { editDistance } from '../../../text/distance.ts'
import { FAMILY } from '../comparisons.ts'

import { perTerm, soundKey, type Terms } from '../terms.ts'
import { countMisreadLetters } from './misreading.ts'

/** The words of a surname that tell it from others. */
export function surnameWords(surname: string): string[] {
  const words = surname.split(' ')
  const telling = words.filter((word) => word.length > 1 && !isNameParticle(word))
  return telling.length > 0 ? telling : words
}

export function createFamilyComparison(terms: Terms): (left: number, right: number) => number {
  const wordsOf = perTerm(terms, (text) => (text.includes(' ') ? surnameWords(text) : [text]))
  const soundOfWords = perTerm(terms, (text) => soundKey(surnameWords(text).join('')))
  const soundOf = (term: number): number => (terms.hasSpace(term) ? soundOfWords(term) : terms.sound(term))

  // The texts themselves are read only where their outlines leave a likeness open.
  return (left, right) => {
    if (left === 0 || right === 0) return FAMILY.missing
    const leftLength = terms.lengthOf(left)
    const rightLength = terms.lengthOf(right)
    const shorter = Math.min(leftLength, rightLength)
    if (shorter === 1) return terms.compact(left)[0] === terms.compact(right)[0] ? FAMILY.missing : FAMILY.different
    const distance = terms.distance(left, right, shorter >= 8 ? 3 : 2)
    if (distance === 0) return FAMILY.exact
    if (distance === 1) return Math.max(leftLength, rightLength) >= 4 ? FAMILY.typo : FAMILY.similar

    if (terms.hasSpace(left) || terms.hasSpace(right)) {
      const level = compareWords(wordsOf(left), wordsOf(right))
      if (level !== FAMILY.different) return level
    }
    const mayBeMisread = shorter >= 5 && leftLength === rightLength && terms.lettersApart(left, right) <= 2
    const misread = mayBeMisread ? countMisreadLetters(terms.compact(left), terms.compact(right)) : undefined
    if (misread === 1) return FAMILY.typo
    if (distance === 2 && shorter >= 4)
      return shorter >= 8 || spellsOutUmlaut(terms.compact(left), terms.compact(right)) ? FAMILY.typo : FAMILY.similar
    if (shorter < 4) return FAMILY.different
    const alike =
      misread === 2 ||
      (distance === 3 && shorter >= 8) ||
      soundOf(left) === soundOf(right) ||
      (terms.mayStartAlike(left, right, 4) &&
        (terms.compact(left).startsWith(terms.compact(right)) || terms.compact(right).startsWith(terms.compact(left))))
    return alike ? FAMILY.similar : FAMILY.different
  }
}

function compareWords(left: readonly string[], right: readonly string[]): number {
  const shared = countIn(left, right)
  if (shared === 0) return FAMILY.different
  return shared === left.length || countIn(right, left) === right.length ? FAMILY.part : FAMILY.similar
}

/** How many of the words are among the others, or a slip away from one. */
function countIn(words: readonly string[], others: readonly string[]): number {
  let count = 0
  for (let at = 0; at < words.length; at++) {
    const word = words[at]
    for (let nth = 0; nth < others.length; nth++) {
      const slips = Math.min(word.length, others[nth].length) >= 5 ? 1 : 0
      if (editDistance(word, others[nth], slips) > slips) continue
      count++
      break
    }
  }
  return count
}

const UMLAUT = /([aou])e/g

function spellsOutUmlaut(left: string, right: string): boolean {
  return Math.abs(left.length - right.length) === 2 && left.replace(UMLAUT, '$1') === right.replace(UMLAUT, '$1')
}

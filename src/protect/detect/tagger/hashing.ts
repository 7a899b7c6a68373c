import { codeAt } from '../../../text/code-points.ts'
import { combine, HASH_SEED, mix } from '../../../text/hash.ts'
import { Character, characterClass, foldedCharacter } from './characters.ts'

/** The hash that the tokenizer gives to this word or symbol. */
export function hashWord(word: string): number {
  return hashStretch(word, 0, word.length)
}

/** As `hashWord`, for a part of a text. */
export function hashStretch(text: string, start: number, end: number): number {
  let hash = HASH_SEED
  for (let at = start; at < end; at++) {
    const code = codeAt(text, at)
    if (characterClass(code) !== Character.mark) hash = mix(hash, foldedCharacter(code))
  }
  return hash
}

/** The lexicon's key for a word written with a capital, where that changes its meaning. */
export function hashCapitalized(word: number): number {
  return combine(word, 0)
}

/** The hashes of words that spaces part. */
export function hashWords(words: string): Set<number> {
  return new Set(words.split(' ').map(hashWord))
}

// Chinese is tagged a character at a time. A dictionary's best cut into words is only one of the clues.
import { TITLES_AFTER_NAME } from '../../../person/names/name-words.ts'
import { HASH_SEED, mix } from '../../../text/hash.ts'
import { isHan } from '../tagger/characters.ts'
import { add } from '../tagger/feature-rows.ts'
import { hashCapitalized } from '../tagger/hashing.ts'
import { clusterOf, type Lexicon, likenessOf, topicOf, widenEntry } from '../tagger/lexicon.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'

const LONGEST_WORD = 5
const UNKNOWN_COST = 30

/** A Chinese word's entry holds its cost, which grows with its rarity, in the place of capitals and frequency. */
const costOf = (entry: number): number => (entry >>> 18) & 31

/** The lexicon's key for a traditional character. Its value is the simplified one. */
export const traditionalKey = (code: number): number => mix(hashCapitalized(code), code)

/** Whether many surnames are this character. */
export const isSurname = (code: number, lexicon: Lexicon): boolean =>
  (lexicon.entryOf(hashCapitalized(mix(HASH_SEED, lexicon.entryOf(traditionalKey(code)) || code))) & 3) >= 2

const Place = { alone: 1, first: 2, inside: 3, last: 4 }

const isCharacter = ({ form, head }: Tokens, at: number): boolean => form[at] === Form.uncased && isHan(head[at])

/**
 * For each character, `entry` and `relatedWord` are of the word that it is in, `pair` is its place in that word, and
 * `relatedEntry` says how often surnames, given names, foreign names and places have the character.
 */
export function lookUpChinese(tokens: Tokens, lexicon: Lexicon): void {
  const { word, head } = tokens
  for (let first = PADDING, end = first; first < tokens.limit; first = end = Math.max(end, first + 1)) {
    for (; isCharacter(tokens, end) && (end === first || tokens.isGlued(end)); end++) {
      head[end] = lexicon.entryOf(traditionalKey(head[end])) || head[end]
      word[end] = mix(HASH_SEED, head[end])
      tokens.relatedEntry[end] = lexicon.entryOf(hashCapitalized(word[end]))
    }
    if (end > first) cutIntoWords(tokens, first, end, lexicon)
  }
}

/** The cheapest cut, found from the end. Until it is known, `runFirst` holds each rest's cost and `runLast` a length. */
function cutIntoWords(tokens: Tokens, first: number, end: number, lexicon: Lexicon): void {
  const { head, entry, relatedWord, runFirst: restCost, runLast: length } = tokens
  for (let at = end - 1; at >= first; at--) {
    let hash = HASH_SEED
    for (let last = at; last < Math.min(end, at + LONGEST_WORD); last++) {
      hash = mix(hash, head[last])
      const found = widenEntry(lexicon.entryOf(hash))
      if (found === 0 && last > at) continue
      const cost = (found ? costOf(found) : UNKNOWN_COST) + (last + 1 < end ? restCost[last + 1] : 0)
      if (last > at && cost > restCost[at]) continue
      restCost[at] = cost
      length[at] = last + 1 - at
      entry[at] = found
      relatedWord[at] = hash
    }
  }
  for (let at = first; at < end; at += length[at]) {
    const last = at + length[at] - 1
    entry.fill(entry[at], at, last + 1)
    relatedWord.fill(relatedWord[at], at, last + 1)
    tokens.pair.fill(Place.inside, at, last)
    tokens.pair[at] = Place.first
    tokens.pair[last] = last === at ? Place.alone : Place.last
  }
}

const pairOf = (first: number, second: number): number => first * 0x10000 + second
const TITLES = new Set(TITLES_AFTER_NAME.map((title) => pairOf(title.charCodeAt(0), title.charCodeAt(1))))
const POSSESSIVE = '的'.charCodeAt(0)
const LONGEST_NAME = 3

/** Whether the character is in a name that opens a phrase with a surname and ends at a title, even one that spells a word. */
export function isBeforeTitle(tokens: Tokens, at: number): boolean {
  const { head } = tokens
  let title = at + 1
  while (title - at < LONGEST_NAME && isCharacter(tokens, title) && !TITLES.has(pairOf(head[title], head[title + 1])))
    title++
  if (!isCharacter(tokens, at) || !isCharacter(tokens, title) || !TITLES.has(pairOf(head[title], head[title + 1])))
    return false
  for (let first = at; first >= title - LONGEST_NAME && isCharacter(tokens, first); first--) {
    const opensPhrase = !isCharacter(tokens, first - 1) || head[first - 1] === POSSESSIVE
    if (opensPhrase) return (tokens.relatedEntry[first] & 3) >= 2
  }
  return false
}

export function addChineseGate({ pair, entry, relatedEntry, relatedWord }: Tokens, at: number): void {
  add(200, relatedWord[at])
  add(201, likenessOf(entry[at]), pair[at])
  add(202, relatedEntry[at], pair[at])
  add(203, relatedEntry[at - 1] & 63, pair[at - 1], pair[at])
}

export function addChinese(tokens: Tokens, at: number): void {
  const { word, entry, relatedWord: whole, relatedEntry: habits, pair: places } = tokens
  const place = places[at]
  const before = edgeOfWord(tokens, at, -1) - 1
  const after = edgeOfWord(tokens, at, 1) + 1
  const size = after - before
  const habit = (index: number): number => (habits[index] & 63) + 64 * (places[index] & 7)
  const wordAt = (index: number): number => (isCharacter(tokens, index) ? whole[index] : word[index])
  add(210, word[at - 1])
  add(211, word[at + 1])
  add(212, word[at - 2])
  add(213, word[at + 2])
  add(214, word[at - 1], word[at])
  add(215, word[at], word[at + 1])
  add(216, word[at - 2], word[at - 1])
  add(217, word[at + 1], word[at + 2])
  add(218, word[at], place)
  add(219, whole[at], place)
  add(220, clusterOf(entry[at]), place)
  add(221, likenessOf(entry[at]), place, size)
  add(222, likenessOf(entry[at]), costOf(entry[at]) >> 1, place)
  add(223, topicOf(entry[at]), likenessOf(entry[at]) >> 2, place)
  add(224, wordAt(before), place)
  add(225, wordAt(after), place)
  add(226, clusterOf(entry[before]), place)
  add(227, clusterOf(entry[after]), place)
  add(228, likenessOf(entry[before]) >> 2, likenessOf(entry[at]) >> 2, place)
  add(229, likenessOf(entry[after]) >> 2, likenessOf(entry[at]) >> 2, place)
  add(230, habits[at], place)
  add(231, habit(at - 1), habit(at))
  add(232, habit(at), habit(at + 1))
  add(233, habit(at - 2), places[at - 1], place)
  add(234, habit(at + 2), places[at + 1], place)
  add(235, habits[at - 1] & 48, habits[at] & 48, habits[at + 1] & 48)
  add(236, habits[at] & 3, habits[at + 1] & 12, habits[at + 2] & 12)
  add(237, habits[at + 1] >> 6, habits[at] >> 6, place)
  add(238, word[after - 1], place, size)
  add(239, wordAt(edgeOfWord(tokens, after, 1) + 1))
  add(240, wordAt(edgeOfWord(tokens, before, -1) - 1))
  add(241, wordAt(before), habit(at) & 3)
  add(242, wordAt(at + 3), habits[at] & 3)
  add(243, word[edgeOfWord(tokens, after, 1)], place)
}

/** The first or last character of the word around this one. */
function edgeOfWord(tokens: Tokens, at: number, step: number): number {
  const towards = step < 0 ? Place.last : Place.first
  let edge = at
  while (isCharacter(tokens, edge) && (tokens.pair[edge] === towards || tokens.pair[edge] === Place.inside))
    edge += step
  return edge
}

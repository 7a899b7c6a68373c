import { HASH_SEED, hashText, mix, scramble } from './hash.ts'

/** A set from words parted by white space, so that a long list stays readable in source. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/))
}

/** Finds any of these patterns as whole words, and captures it. */
export const anyWordOf = (...patterns: string[]): RegExp => new RegExp(`\\b(${patterns.join('|')})\\b`)

/** `matchAll` first copies its pattern, which for a long one costs more than to find that nothing matches. */
export const matchesOf = (pattern: RegExp, text: string): RegExpExecArray[] =>
  text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)]

/** From groups such as "st street str, rd road", a map from every word to the first of its group. */
export function synonymMap(groups: string): ReadonlyMap<string, string> {
  const standard = new Map<string, string>()
  for (const group of groups.split(',')) {
    const words = group.trim().split(/\s+/)
    for (const word of words) standard.set(word, words[0])
  }
  return standard
}

const LINE_FEED = 10
const SPACE = 32

/** A table of a list's lines costs as much to make as one search for every so many of its characters. */
const CHARACTERS_PER_SEARCH = 512

const usage = new Map<string, { searches: number; table?: Int32Array }>()

/** The rest of the line that starts with `key` and a space, in lines sorted by key. Nothing is parsed up front. */
export function lookUpLine(sortedLines: string, key: string): string | undefined {
  if (/[^!-\uffff]/.test(key)) return undefined
  let used = usage.get(sortedLines)
  if (!used) {
    used = { searches: 0, table: undefined }
    usage.set(sortedLines, used)
  }
  if (!used.table && ++used.searches * CHARACTERS_PER_SEARCH < sortedLines.length) return search(sortedLines, key)
  used.table ??= tableOfLines(sortedLines)
  const { table } = used
  const mask = table.length - 1
  for (let slot = hashText(key) & mask; table[slot] !== 0; slot = (slot + 1) & mask) {
    const start = table[slot] - 1
    if (sortedLines.charCodeAt(start + key.length) === SPACE && sortedLines.startsWith(key, start))
      return sortedLines.slice(start + key.length + 1, sortedLines.indexOf('\n', start))
  }
  return undefined
}

/** By the hash of its key, one more than where each line starts. At most half of the slots are taken. */
function tableOfLines(lines: string): Int32Array {
  const found: number[] = []
  for (let start = 0, end = lines.indexOf('\n'); end >= 0; start = end + 1, end = lines.indexOf('\n', start))
    if (end > start) found.push(start)
  const table = new Int32Array(2 ** (33 - Math.clz32(found.length)))
  const mask = table.length - 1
  for (const start of found) {
    let slot = hashOfKey(lines, start) & mask
    while (table[slot] !== 0) slot = (slot + 1) & mask
    table[slot] = start + 1
  }
  return table
}

/** The `hashText` of the key that begins at `start`. */
function hashOfKey(lines: string, start: number): number {
  let hash = HASH_SEED
  for (let at = start; lines.charCodeAt(at) > SPACE; at++) hash = mix(hash, lines.charCodeAt(at))
  return scramble(hash) || 1
}

function search(sortedLines: string, key: string): string | undefined {
  let low = 0
  let high = sortedLines.length
  while (low < high) {
    let start = (low + high) >>> 1
    while (start > low && sortedLines.charCodeAt(start - 1) !== LINE_FEED) start--
    let same = 0
    while (same < key.length && sortedLines.charCodeAt(start + same) === key.charCodeAt(same)) same++
    // The space that ends a key sorts before every letter, as the end of a shorter text does.
    const order = sortedLines.charCodeAt(start + same) - (same < key.length ? key.charCodeAt(same) : SPACE)
    if (order > 0) {
      high = start
      continue
    }
    const end = sortedLines.indexOf('\n', start + same)
    if (order === 0) return sortedLines.slice(start + same + 1, end)
    low = end < 0 ? high : end + 1
  }
  return undefined
}

// Pieces of patterns for Latin and Cyrillic words. Unicode's own classes take milliseconds to compile, each time.

export const UPPER = 'A-ZÀ-ÖØ-ÞĀĂĄĆČĎĐĒĘĚĞĪİŁŃŇŌŐŘŚŞŠȘȚŤŪŮŰŹŻŽА-ЯЁ'
export const LOWER = 'a-zß-öø-ÿĀ-ɏḀ-ỿа-яё'
export const LETTER = `${UPPER}${LOWER}`

/** As `[${UPPER}]`. V8 leaves its compiled code for each character that it tests against a class of so many ranges. */
export const CAPITAL = `(?:[A-ZÀ-ÖØ-ÞА-ЯЁ]|[Ā-Ț](?<=[${UPPER}]))`

/** `\b` knows only ASCII. */
export const WORD_START = `(?<![${LETTER}\\d_])`
export const WORD_END = `(?![${LETTER}\\d_])`

/** A word with a capital, as in Quill, O'Neil, Anne-Marie or QUILL, without a possessive's ending. */
export const NAME_WORD = `${CAPITAL}(?:[${LETTER}]|-(?=[${LETTER}])|['’](?=[${UPPER}]|[${LOWER}]{3})){1,30}`

/** As on an invoice. It is sticky. */
export const ADDRESS_HEADING = /(?<![a-z,] )bill to(?=:| ?\r?\n|\t| {2}|$| ship to)/iy

export const isCapitalized = (word: string): boolean => word[0] !== word[0].toLowerCase()

/** A pattern for any of the words or phrases in a list parted by commas. Longer ones are tried first. */
export function anyOf(list: string | readonly string[]): string {
  const phrases = typeof list === 'string' ? list.trim().split(/,\s*/) : [...new Set(list)]
  const escaped = phrases.toSorted((a, b) => b.length - a.length).map((one) => one.replace(/[.()+?$^|]/g, '\\$&'))
  return `(?:${escaped.join('|')})`
}

/** The same, in lower case, with a capital or in capitals, for a pattern in which other letters' case counts. */
export function anyCaseOf(list: string | readonly string[]): string {
  const phrases = typeof list === 'string' ? list.trim().split(/,\s*/) : list
  return anyOf(phrases.flatMap((one) => [one, one[0].toUpperCase() + one.slice(1), one.toUpperCase()]))
}

/** V8 interprets a pattern once before it compiles it, unless its first text is at least this long. */
const LONG_TEXT = ' '.repeat(1000)

/** For a pattern of thousands of characters, whose one interpreted run takes tens of milliseconds to prepare. */
export function compiledAtOnce(pattern: RegExp): RegExp {
  isAt(pattern, LONG_TEXT, LONG_TEXT.length)
  return pattern
}

/** The match of a sticky pattern at a place. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position
  return pattern.exec(text)
}

/** Whether a sticky pattern matches at a place. */
export function isAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position
  return pattern.test(text)
}

/** Every match of a global pattern. `matchAll` copies the pattern at each call, which a short text notices. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match)
  return matches
}

/** Every match of a sticky pattern, given the places at which one can start. */
export function matchesAt(pattern: RegExp, text: string, places: readonly number[]): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  let end = 0
  for (const place of places) {
    const match = place < end ? null : matchAt(pattern, text, place)
    if (!match) continue
    matches.push(match)
    end = pattern.lastIndex
  }
  return matches
}

import { wordList } from '#word-lists'
import { lazy } from '../../text/memoize.ts'
import { lookUpLine } from '../../text/word-list.ts'

// Every function here takes folded names, as in a PersonRecord. Spaces do not count: "mary ann" is "maryann".

const NO_NAMES: readonly string[] = []

let lastName: string | undefined
let lastEntry: string | undefined

/** "f", "m" or "u" (either); in upper case if the name is common. Callers ask several things of one name in a row. */
function entryOf(name: string): string | undefined {
  if (name !== lastName) lastEntry = lookUpLine(wordList('given-names'), name.replaceAll(' ', ''))
  lastName = name
  return lastEntry
}

/** Whether people really bear this name. It tells two names (daniel, danielle) from a name and a typo (danjel). */
export function isKnownGivenName(name: string): boolean {
  return entryOf(name) !== undefined
}

/** Whether the word is so often a given name that it is unlikely to be a surname. */
export function isCommonGivenName(name: string): boolean {
  const entry = entryOf(name)
  return entry !== undefined && entry === entry.toUpperCase()
}

/** The sex of nearly all who bear the name, or the empty string. */
export function genderOf(name: string): '' | 'f' | 'm' {
  const gender = entryOf(name)?.toLowerCase()
  return gender === 'f' || gender === 'm' ? gender : ''
}

/** The names for which this one can be short: "pat" gives patrick and patricia, among others. */
export function formalNamesOf(name: string): readonly string[] {
  return lookUpLine(wordList('nicknames'), name.replaceAll(' ', ''))?.split(' ') ?? NO_NAMES
}

/** The last four letters that were read, at five bits each. A word's start and end are letters too. */
function addLetter(run: number, code: number): number {
  const letter = code >= 97 && code <= 122 ? code - 96 : code === 10 ? 27 : code === 32 ? 28 : 0
  return ((run << 5) | letter) & 0xfffff
}

const runsInNames = lazy(() => {
  const lines = wordList('given-names')
  const occurs = new Uint8Array(1 << 20)
  for (let at = 0, run = 0; at < lines.length; at++) {
    run = addLetter(run, lines.charCodeAt(at))
    occurs[run] = 1
  }
  return occurs
})

/** Whether every run of four letters, the word's edges among them, occurs in some known name: Oluwatomi, but not Danjel. */
export function isSpelledLikeGivenName(name: string, oddRunsAllowed = 0): boolean {
  const line = `\n${name} `
  if (/[^a-z ]/.test(name)) return line.length < 4
  for (let at = 0, run = 0, odd = 0; at < line.length; at++) {
    run = addLetter(run, line.charCodeAt(at))
    if (at >= 3 && runsInNames()[run] === 0 && ++odd > oddRunsAllowed) return false
  }
  return true
}

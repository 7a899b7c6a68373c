// Generates data/more-names.js: surnames, and the given names that data/given-names.js lacks. See data/names.md.
import { readFileSync } from 'node:fs'
import { allLocales } from '@faker-js/faker'
import { isKnownGivenName } from '../../src/person/names/given-names.ts'
import { foldWords } from '../../src/text/fold.ts'
import { births, countBirths, NOT_NAMES } from './given-names.ts'
import { writeLexicon } from './write-lexicon.ts'

const MOST_CENSUS_SURNAMES = 30_000
const FEWEST_BIRTHS = 100
/** A rare entry of the birth register that is one dropped, doubled or swapped letter from a far commoner one is a slip. */
const SLIP_RATIO = 100
/** Letter by letter, other scripts give nobody's spelling. */
const SPELLABLE = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}'’-]+$/u

const [birthsFolder, censusFile, localeNamesFile] = process.argv.slice(2)
if (!localeNamesFile) throw new Error('Usage: tsx training/lexicons/more-names.ts BIRTHS CENSUS_SURNAMES LOCALE_NAMES')

const linesOf = (file: string): string[] => readFileSync(file, 'utf8').trim().split('\n')
const names = { given: new Set<string>(), family: new Set<string>() }

function add(role: keyof typeof names, written: string): void {
  const name = foldWords(written)
  if (!SPELLABLE.test(written) || !/^[a-z]{2,}$/.test(name) || NOT_NAMES.includes(name)) return
  if (role === 'family' || !isKnownGivenName(name)) names[role].add(name)
}

function* namesThatSlipTo(name: string): Generator<string> {
  for (let at = 0; at <= name.length; at++) {
    const [before, after] = [name.slice(0, at), name.slice(at)]
    for (const letter of 'abcdefghijklmnopqrstuvwxyz') yield before + letter + after
    if (after.length < 2) continue
    yield before + (after[0] === after[1] ? after.slice(1) : after[1] + after[0] + after.slice(2))
  }
}

const tallies = countBirths(birthsFolder)
for (const [name, tally] of tallies) {
  const isFarCommoner = (other: string): boolean => births(tallies.get(other)) > SLIP_RATIO * births(tally)
  if (births(tally) >= FEWEST_BIRTHS && ![...namesThatSlipTo(name)].some(isFarCommoner)) add('given', name)
}
for (const line of linesOf(censusFile).slice(0, MOST_CENSUS_SURNAMES)) add('family', line.split(' ')[0])
for (const locale of Object.values(allLocales)) {
  for (const name of Object.values(locale.person?.last_name ?? {}).flat()) add('family', name)
}
for (const line of linesOf(localeNamesFile)) {
  const [role, ...words] = line.split(' ')
  if (words.length === 1) add(role as keyof typeof names, words[0])
}

const rolesOf = (name: string): string => (names.given.has(name) ? 'g' : '') + (names.family.has(name) ? 's' : '')
writeLexicon('more-names', new Map([...names.given, ...names.family].map((name) => [name, rolesOf(name)])))

// Whether a word may be the name of a person's account. The weaker the cue before it, the stricter the test.

import { isKnownGivenName } from '../../person/names/given-names.ts'
import { isFamilyName, resemblesName } from './finders/person-names.ts'
import { isWordAbroad } from './finders/word-standing.ts'
import { frequencyOf, Likeness, likenessOf } from './tagger/lexicon.ts'
import { isListedName, isOrdinaryWord, wordEntry } from './tagger/tag-names.ts'
import { isProductOrDrug } from './terms/listed.ts'

const SHARED_ACCOUNT =
  /^(?:root|admin|administrator|user|username|name|me|you|guest|public|shared|default|all|nobody|daemon|system|runner|ubuntu|node|postgres|www-data|anonymous|unknown|test|foo|example)$/i

export function isPersonalAccount(name: string): boolean {
  return !SHARED_ACCOUNT.test(name)
}

/** As in maria.garcia, but not in sign-in. */
export function startsWithName(account: string): boolean {
  const [first, last = ''] = account.toLowerCase().split(/[._-]/)
  if (isOrdinaryWord(first)) return isKnownGivenName(first) && isFamilyName(last) && !isOrdinaryWord(last)
  return isListedName(first) || isKnownGivenName(first) || (isFamilyName(last) && !isOrdinaryWord(last))
}

/** Where the cue is weak, an ordinary word or a member in code is no account. */
export function isAccountName(name: string): boolean {
  return isPersonalAccount(name) && !name.toLowerCase().split(/[._-]/).every(isOrdinaryWord)
}

/** As in "mgarcia" and "maria.garcia2". */
export function isMadeOfName(account: string): boolean {
  const letters = account.replace(/\d+$/, '')
  if (/[._]/.test(letters)) return letters.split(/[._]/).every(resemblesName) && startsWithName(letters)
  const surname = letters.slice(1)
  return (
    surname.length > 4 && isFamilyName(surname) && !isOrdinaryWord(surname) && frequencyOf(wordEntry(letters)) === 0
  )
}

export const isLikeSurname = (word: string): boolean => likenessOf(wordEntry(word)) >> 2 === Likeness.family

/** As in "dchen": an initial and a surname that together are no word and no name. */
export function isInitialAndSurname(account: string): boolean {
  const surname = account.slice(1)
  if (frequencyOf(wordEntry(account)) > 0 || isListedName(account) || isProductOrDrug(account)) return false
  return (isFamilyName(surname) || isLikeSurname(surname)) && !isOrdinaryWord(surname) && !/^[aeiou]/.test(surname)
}

/** As in "maria.garcia", "m.garcia" and "garcia.m", but not in a file such as "zlib.h". */
export function isDottedName(account: string): boolean {
  const letters = account.replace(/\d+$/, '')
  const name = letters.replace(/^[a-z]\.|\.[a-z]$/, '')
  if (name === letters) return isMadeOfName(account)
  if (name.length < 4 || !resemblesName(name) || isProductOrDrug(name)) return false
  return isListedName(name) || isLikeSurname(name) || !/\.[acho]$/.test(letters)
}

/** After another language's word for a user, the sentence may simply go on: "usuario bloqueado". */
export const isNoWord = (account: string): boolean =>
  /^[a-z]{4,}$/.test(account) && isAccountName(account) && (isPersonsAccount(account) || !isWordAbroad(account))

/** Where the cue is weaker still, the account must be made of a name. */
export const isPersonsAccount = (account: string): boolean => isMadeOfName(account) || isInitialAndSurname(account)

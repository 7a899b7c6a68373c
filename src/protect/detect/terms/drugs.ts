import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { matchAt } from '../letters.ts'
import { isGivenName } from '../tagger/tag-names.ts'
import { type Candidate, isListedBeside, isPersonsName } from './candidate.ts'
import { isOnlyDrug, isSpelledLikeDrug } from './foreign-drugs.ts'
import { isKind, Kind, keyOf } from './listed.ts'

export const DOSE =
  /^(?: [A-Z]{2})? \(?\d[\d.,/-]{0,9} ?(?:mg|mcg|µg|m[lL]|mEq|IU|units?|puffs?|tabs?|tablets?)\b|^ (?:PO|IV|IM|BID|TID|QID|QHS|PRN|prn|bid|tid|inhaler|tablets?|patch|injection)\b/
const GIVEN_AS_DRUG =
  /\b(?:takes?|taking|took|start(?:ed)?|continued?|stop(?:ped)?|hold|prescribed|refill(?:ed)?|allergic to|on|meds:|medications:|allergies:) $/i

const ITEM = String.raw`[A-Za-z][\w-]{2,24}(?: \d[\d.]{0,5} ?[a-z]{1,5})?`
const LIST_BEFORE = new RegExp(`(?:${ITEM}(?:,|,? and) ){1,3}$`)
/** "Takes Lasix and Okafor collects it". */
const ACTS = /^ (?:[a-z]{3,12}(?:s|ed)|will) (?:it|them|him|her|the)\b/
const STRENGTH = /^ \d[\d.]{0,5} ?(?:mg|mcg|µg)\b/
/** "On", "start" and "stop" have people for objects too. */
const TAKEN = /\b(?:takes|taking|(?:is|was|started|remains) on|(?:meds|medications?|drugs):) $/i

/** A word that nobody is called, with a strength after "takes" or before another drug, or at the very end of a list of drugs. */
function isUnlistedDrug(candidate: Candidate): boolean {
  const { before, after } = candidate
  const strength = STRENGTH.exec(after)?.[0]
  if (
    strength &&
    (TAKEN.test(before) ||
      (isListedBeside({ ...candidate, before: '', after: after.slice(strength.length) }, Kind.drug) &&
        /(?:^|[\n:|\t] ?)$/.test(before)))
  )
    return true
  if (!strength && !(/^\.(?:\s|$)/.test(after) && before.endsWith(' and '))) return false
  return (LIST_BEFORE.exec(before)?.[0].split(/[ ,]+/) ?? []).some(isOnlyDrug)
}

export function isDrug(candidate: Candidate): boolean {
  const { value, before, after } = candidate
  // The tagger may take in the word that opens the sentence.
  const words = /^(?:Your|His|Their|Our) /.test(value) ? candidate.words.slice(1) : candidate.words
  const isListed =
    isKind(value, Kind.drug) || words.every((word) => isKind(word, Kind.drug) || /^(?:[A-Z]{2}|\d+)$/.test(word))
  if (!isListed || !/[A-Za-zа-я]{3}/.test(value))
    return (
      words.length === 1 &&
      !isPersonsName(value) &&
      ((DOSE.test(after) && isSpelledLikeDrug(value)) ||
        (!isKnownGivenName(keyOf(value)) &&
          !(ACTS.test(after) && !DOSE.test(after)) &&
          (isListedBeside(candidate, Kind.drug) || isUnlistedDrug(candidate))))
    )
  if (!words.some(isPersonsName)) return true
  const isGiven = GIVEN_AS_DRUG.test(before) && /^(?:[,.;\n]|$| (?:and|for|daily|as)\b)/.test(after)
  return (
    DOSE.test(after) ||
    isListedBeside(candidate, Kind.drug) ||
    (isGiven && (candidate.isClinical() || !isGivenName(keyOf(value))))
  )
}

const LAST_OF_FOREIGN_LIST = /(?<=([^\s,]{6,24}) (?:y|e|et|und|en) )[^\s.;]{6,24}(?:[.;]|\r?\n|$)/y

/** In "Toma Omeprazol y Fulanil." the sentence ends before the last word could do anything. */
export function endsForeignListOfDrugs(text: string, start: number, end: number): boolean {
  const before = matchAt(LAST_OF_FOREIGN_LIST, text, start)?.[1]
  if (!before || !isKind(before, Kind.drug) || isPersonsName(before) || isKnownGivenName(keyOf(before))) return false
  const value = text.slice(start, end)
  return !isPersonsName(value) && !isKnownGivenName(keyOf(value))
}

import type { Detection } from '../detection.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { AS_A_PLACE, AS_EMPLOYER, type Candidate, isListedBeside, isNobodysName, isPersonsName } from './candidate.ts'
import { isKind, Kind, keyOf } from './listed.ts'

const AS_A_TOOL =
  /\b(?:using|uses?|via|install(?:ed)?|upgraded?|running|written in|built (?:in|with|on)|deployed (?:to|on|with)) $/i
const IN_OPERATION =
  /^ (?:v?\d+(?:\.\d+)+|(?:is|are|was) down|server|cluster|job|build|pipeline|app|script|code|plugin|version|database|node|gem)s?\b/
export const AS_GOODS = /\b(?:ordered|bought|purchased|returned|received) (?:the|an?|my|your|our) $/

const AS_A_COMPANY = /\b(?:at|joined|joins|left|hired by) $/

/** "My Kindle Paperwhite", but not "lunch at the Galaxy Diner". */
function isEditionOfProduct({ words: [product, ...edition], before }: Candidate): boolean {
  const isOwned = AS_GOODS.test(before) || /\b(?:[Mm]y|[Yy]our|[Hh]is|new) $/.test(before)
  return (
    isOwned &&
    edition.length > 0 &&
    isKind(product, Kind.product) &&
    !isGivenName(keyOf(product)) &&
    edition.every(isNobodysName)
  )
}

export function isProduct(candidate: Candidate, { type }: Detection): boolean {
  const { value, words, before, after } = candidate
  if (type === 'ORGANIZATION' && AS_A_COMPANY.test(before)) return false
  if (
    words.length === 1 &&
    AS_GOODS.test(before) &&
    /^ [a-z]{3}/.test(after) &&
    !/^ (?:famil|kids|child|and\b)/.test(after)
  )
    return true
  if (type !== 'PERSON' && isEditionOfProduct(candidate)) return true
  const named = words.filter(
    (word, at) => !/^\d/.test(word) && !(at > 0 && /^(?:Ultra|Pro|Plus|Mini|Lite)$/.test(word)),
  )
  const isListed =
    isKind(value, Kind.product) || (named.length > 0 && named.every((word) => isKind(word, Kind.product)))
  if (!isListed || AS_EMPLOYER.test(before)) return false
  if (!named.some((word) => isGivenName(keyOf(word)) || (isPersonsName(word) && !isOrdinaryWord(keyOf(word)))))
    return true
  return isListedBeside(candidate, Kind.product) || AS_A_TOOL.test(before) || IN_OPERATION.test(after)
}

const AS_STAFF = /^(?:['’]s)? (?:employee|engineer|manager|staff|intern|driver|worker|exec|director|CEO|as an?\b)/

/** A brand that nobody is called is the thing itself, unless it may say where somebody is or works. */
export function isBrand({ value, before, after }: Candidate, { type }: Detection): boolean {
  if (!isKind(value, Kind.brand) || value.length < 5 || value.includes(' ')) return false
  // Outside a sentence, as in a signature or a cell, a company is somebody's.
  if (type === 'ORGANIZATION' && (!/[a-z] $/.test(before) || AS_A_COMPANY.test(before) || AS_STAFF.test(after)))
    return false
  return !isKind(value, Kind.alsoName) && !isPersonsName(value) && !AS_A_PLACE.test(before) && !AS_EMPLOYER.test(before)
}

const FURNISHING = /^(.+) (?:Bed|Chair|Sofa|Desk|Lamp|Table|Room)$/

/** "Windsor Chair" and "Superior Twin Room", but not a patient's bed. */
export function isFurnishing(value: string, type: Detection['type']): boolean {
  const style = FURNISHING.exec(value)?.[1].split(' ')
  const isStyle = (word: string): boolean =>
    isOrdinaryWord(word.toLowerCase()) || (type !== 'PERSON' && /^[A-Z]/.test(word) && !isPersonsName(word))
  return style?.every(isStyle) === true && !isGivenName(style[0].toLowerCase())
}

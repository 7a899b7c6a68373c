// Benefits, tests, jobs and laws have titles and abbreviations that look like the names of bodies and people.
import { wordSet } from '../../../text/word-list.ts'
import type { Detection } from '../detection.ts'
import { isAt, matchAt } from '../letters.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { AS_EMPLOYER, isNobodysName, isPersonsName, NEAR } from './candidate.ts'

const HEADS = wordSet(`
  allowance benefit credit discount payment premium rebate relief reduction supplement entitlement scheme order notice
  assessment test review reconsideration appeal application
  coach officer adviser advisor worker manager assistant coordinator practitioner specialist
`)
const REST_OF_TITLE = /(?: [A-Z][a-z]{2,20}){0,3}/y
/** Somebody may be found there. */
const AS_A_BODY = /\b(?:at|from|with|by|joined|left|attends?|attended) (?:the )?$/i

const isSomebodys = (text: string, start: number): boolean => {
  const before = text.slice(Math.max(0, start - NEAR), start)
  return AS_EMPLOYER.test(before) || AS_A_BODY.test(before)
}

/** "Warm Home Discount" and "Work Coach": everyday words, of which the last names a scheme, a test or a role. */
export function isTitleOfScheme(text: string, { type, start, end }: Detection, value: string): boolean {
  const rest = text[end] === ' ' ? (matchAt(REST_OF_TITLE, text, end)?.[0] ?? '') : ''
  const title = value + rest
  const space = title.lastIndexOf(' ')
  if (space < 0 || !HEADS.has(title.slice(space + 1).toLowerCase())) return false
  const mayBeName = type === 'ORGANIZATION' ? isGivenName : isPersonsName
  const isEveryday = (word: string): boolean => isOrdinaryWord(word) && !mayBeName(word)
  return title.toLowerCase().split(' ').slice(0, -1).every(isEveryday) && !isSomebodys(text, start)
}

/** A student has a Law exam, so the title must end its clause or go on as a law's does. */
const NAMED_LAW =
  /[A-Z][a-z]{2,20}['’]s (?:Law|Rule)(?=[.,;:)?]|\r?\n|$| (?:applie[sd]|requires|says|gives|means|came|comes|timescales?|deadlines?|dut(?:y|ies)|disclosures?|requests?|applications?)\b)/y

export const isNamedLaw = (text: string, { start, end }: Detection): boolean =>
  isAt(NAMED_LAW, text, start) && NAMED_LAW.lastIndex >= end

const ABBREVIATIONS = /^[A-Z]{2,5}(?:(?: ?[+&/] ?|[.,] )[A-Z]{2,5}){0,3}$/
/** What one is on, claims or does, and never who somebody is or where they go. */
const AS_A_SCHEME =
  /(?<=(?:\b(?:On|(?:is|was|been|now|still|currently) on|[Uu]nder(?= [A-Z]{4})|[Cc]laim(?:s|ed|ing)?|[Gg]ets|[Rr]eceiv(?:es|ing)|[Aa]warded|(?:[Aa]ppl(?:y|ied|ying)|[Ee]ligible) for|[Ee]ntitled to|receipt of)) )/y
const BEFORE_PAPERWORK =
  /(?<=\b(?:[Tt]he|an?|[Hh]is|[Hh]er|[Mm]y|[Yy]our|[Tt]heir|new) [A-Z]{2,5}) (?:claim|award|payment|form|application|assessment|budget|review|appeal|sanction|journal|arrears|overpayment|rate|score|inspection)s?\b/y
const SURE = 0.9

/** "On UC + PIP" and "the SFS budget". Elsewhere, as in "update on JB", capitals may be initials. */
export function isAbbreviatedScheme(text: string, { type, start, end, confidence }: Detection, value: string): boolean {
  if (type !== 'ORGANIZATION' || confidence >= SURE || !ABBREVIATIONS.test(value)) return false
  if (!isAt(AS_A_SCHEME, text, start) && !isAt(BEFORE_PAPERWORK, text, end)) return false
  return value.split(/\W+/).every((word) => word.length < 5 || isNobodysName(word)) && !isSomebodys(text, start)
}

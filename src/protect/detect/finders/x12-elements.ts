// Claims, eligibility, enrolment and remittances in X12. Only an element's place, and the code before it, say what it is.
import type { Detection, EntityType, NamePart } from '../detection.ts'
import { isAt, matchesAt, matchesOf } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { namesNobody } from '../tables/everyday-cells.ts'

/** By the element's number. A role stands for that part of a person's name. */
type Held = Record<number, EntityType | undefined>

const ROLES: readonly NamePart['role'][] = ['family', 'given', 'middle']

/** Insurers and clearing houses, whose names and numbers are everybody's. */
const PAYER = /^(?:PR|PRP|IN|40|TT)$/
/** Of a service line, a version, a place of service, a rate or a policy of payment. */
const IMPERSONAL_REFERENCE = /^(?:6R|87|F2|LU|RB|0K)$/

function typeOfNumber(qualifier = ''): EntityType {
  if (/^(?:34|SY)$/.test(qualifier)) return 'NATIONAL_ID'
  return /^(?:24|EI|FI|TJ)$/.test(qualifier) ? 'TAX_ID' : 'ACCOUNT_ID'
}

const typeOfContact = (qualifier?: string): EntityType | undefined =>
  qualifier === 'EM' ? 'EMAIL' : qualifier === 'UR' ? undefined : 'PHONE'

function heldByName([, entity, kind, , , , , , qualifier]: readonly string[]): Held {
  if (kind === '1') return { 3: 'family', 4: 'given', 5: 'middle', 9: typeOfNumber(qualifier) }
  return PAYER.test(entity) ? {} : { 3: 'ORGANIZATION', 9: typeOfNumber(qualifier) }
}

/** For each segment, how its elements begin, with stars between them, and what they hold. */
const SEGMENTS: Record<string, [RegExp, (elements: readonly string[]) => Held]> = {
  NM1: [/^\w{2,3}\*[12]\*/, heldByName],
  N1: [/^[A-Z\d]{2,3}\*/, (all) => (PAYER.test(all[1]) ? {} : { 2: 'ORGANIZATION', 4: typeOfNumber(all[3]) })],
  N3: [/^[^*]{0,55}[A-Za-z\d] [A-Za-z\d]|^[A-Za-z]{4}/, () => ({ 1: 'LOCATION', 2: 'LOCATION' })],
  N4: [/^[^*]{0,30}\*(?:[A-Za-z]{2})?(?:\*|$)/, () => ({ 1: 'LOCATION', 2: 'LOCATION', 3: 'LOCATION', 6: 'LOCATION' })],
  DMG: [/^D8\*/, () => ({ 2: 'DATE_OF_BIRTH' })],
  REF: [/^[A-Z\d]{2,3}\*/, (all) => (IMPERSONAL_REFERENCE.test(all[1]) ? {} : { 2: typeOfNumber(all[1]) })],
  PER: [
    /^[A-Z\d]{2}\*/,
    (all) => ({
      2: namesNobody(all[2]) ? undefined : 'PERSON',
      4: typeOfContact(all[3]),
      6: typeOfContact(all[5]),
      8: typeOfContact(all[7]),
    }),
  ],
  // The group's number, and its name, which is the employer's.
  SBR: [/^[A-HPSTU]\*\d{0,2}\*/, () => ({ 3: 'ACCOUNT_ID', 4: 'ORGANIZATION' })],
  // The patient's account, and the payer's number for the claim.
  CLM: [/^[^*]{1,38}\*[\d.]{1,18}\*/, () => ({ 1: 'ACCOUNT_ID' })],
  CLP: [/^[^*]{1,38}\*\d\d?\*/, () => ({ 1: 'ACCOUNT_ID', 7: 'ACCOUNT_ID' })],
  // The banks and accounts of payer and payee.
  BPR: [/^[A-Z]\*[\d.]{1,18}\*/, () => ({ 7: 'ACCOUNT_ID', 9: 'ACCOUNT_ID', 13: 'ACCOUNT_ID', 15: 'ACCOUNT_ID' })],
  ISA: [
    /^\d\d\*/,
    ([, login, , password]) => ({
      ...(login !== '00' && { 2: 'USERNAME' }),
      ...(password !== '00' && { 4: 'SECRET' }),
    }),
  ],
}

/** A sender chooses its separator, and the header that names it may lie far back. */
const SEPARATORS = '*|^'
const NAMES = Object.keys(SEGMENTS).join('|')
const IN_SEGMENT = String.raw`[^~\r\n"\\]{0,240}`
/** It ends with a tilde, a line or a JSON string. Some senders also break their lines at a fixed width. */
const SEGMENT = new RegExp(
  String.raw`(?<=^|[\s~"'\x60]|\\[rn])(${NAMES})([${SEPARATORS}])${IN_SEGMENT}(?:\r?\n(?!(?:${NAMES})\2)${IN_SEGMENT}(?=~))?`,
  'y',
)
const LINE_OF_VALUE = /\S(?:[^\r\n]{0,240}\S)?/g

function readSegment({ 0: segment, 1: name, 2: separator, index }: RegExpExecArray): Detection[] {
  const written = segment.split(separator)
  const elements = written.map((element) => element.replace(/\r?\n/, ''))
  const [opening, heldBy] = SEGMENTS[name]
  if (!opening.test(elements.slice(1).join('*'))) return []
  const held = heldBy(elements)
  const found: Detection[] = []
  let start = index
  for (const [number, element] of written.entries()) {
    const kind = held[number]
    const role = ROLES.find((one) => one === kind)
    for (const { 0: value, index: at } of kind ? matchesOf(LINE_OF_VALUE, element) : []) {
      const span = { start: start + at, end: start + at + value.length }
      const part = role && { type: 'PERSON', parts: [{ role, ...span }] }
      found.push({ type: kind as EntityType, ...span, confidence: 0.85, detector: 'x12', ...part })
    }
    start += element.length + 1
  }
  return found
}

export const X12_ELEMENTS: TriggeredFinder = {
  trigger: Object.keys(SEGMENTS).flatMap((name) => [...SEPARATORS].map((separator) => name + separator)),
  find: (text, places) => matchesAt(SEGMENT, text, places).flatMap(readSegment),
}

const IN_ANY_SEGMENT =
  /(?<=(?:^|[\r\n~])(?:[A-Z][A-Z\d]{1,2}\*|(?:NM1|PER|REF|DMG)\|)(?:[^~\r\n]{0,240}[*|:])?)|(?<=^|[\r\n~])(?=\w{2,3}\*)/y

/** Whether the tagger's find is a segment's name or a qualifier. Names have elements of their own. */
export function isX12Code(text: string, { start, end }: Detection): boolean {
  if (end - start > 3 || !/^[A-Z][A-Z\d]{0,2}[*|~]$/.test(text.slice(start, end + 1))) return false
  return isAt(IN_ANY_SEGMENT, text, start)
}

import {
  ADDRESS,
  BIRTH,
  EMAIL,
  FAMILY,
  GIVEN,
  ID,
  levelOf,
  MIDDLE,
  type Pattern,
  PHONE,
  SEX,
  SUFFIX,
} from './comparisons.ts'
import type { MatchSettings, Reason, Remark } from './result.ts'

/** What a pair's pattern allows, whatever its score. */
export interface Ruling {
  /** If set, the pair never merges without a reviewer. */
  guard?: Reason
  /** What to tell a reviewer when only the score falls short. */
  doubt: Reason
  /** The probability that the pair needs to merge. */
  needed: number
  /** The full name and the home agree, and nothing speaks against. */
  plain: boolean
  sameAddress: boolean
}

/** What a second look at a pair found: see findings.ts. Workspaces store these numbers. */
export const FINDING = {
  none: 0,
  words: 1,
  tag: 2,
  age: 3,
  inexact: 4,
  kind: 5,
  lastFour: 6,
  sharedEmail: 7,
  doubtfulValue: 8,
  ownEmail: 9,
  customer: 10,
  rareNames: 11,
  newSurname: 12,
  undated: 13,
  commonName: 14,
} as const
export type Finding = (typeof FINDING)[keyof typeof FINDING]

const REASON_OF_FINDING: Partial<Record<number, Reason>> = {
  [FINDING.words]: 'name-words',
  [FINDING.tag]: 'name-note',
  [FINDING.age]: 'age',
  [FINDING.inexact]: 'inexact',
  [FINDING.kind]: 'kind',
  [FINDING.lastFour]: 'uncertain',
  [FINDING.sharedEmail]: 'email-only',
  [FINDING.doubtfulValue]: 'doubtful-value',
  [FINDING.rareNames]: 'first-name',
  [FINDING.newSurname]: 'last-name',
  [FINDING.undated]: 'namesake',
  [FINDING.commonName]: 'common-name',
}

/** These rest on a second person at or near the address, whom `distinct-addresses` rules out. */
const OF_NEIGHBOURS: readonly number[] = [
  FINDING.words,
  FINDING.rareNames,
  FINDING.newSurname,
  FINDING.undated,
  FINDING.commonName,
]

const REMARK_OF_FINDING: Partial<Record<number, Remark>> = {
  [FINDING.lastFour]: 'last-four',
  [FINDING.ownEmail]: 'own-email',
  [FINDING.customer]: 'customer-number',
  [FINDING.rareNames]: 'two-first-names',
  [FINDING.newSurname]: 'unconfirmed-surname',
}

/** What to tell a reviewer of the finding, if there is one. */
export function describeFinding(signs: number): Reason | Remark | undefined {
  return REMARK_OF_FINDING[findingOf(signs)] ?? REASON_OF_FINDING[findingOf(signs)]
}

export const FINDING_SHIFT = 27

/** A link's signs are its pattern and its finding. */
export const signsOf = (pattern: Pattern, finding: Finding): number => pattern | (finding << FINDING_SHIFT)
export const findingOf = (signs: number): number => signs >>> FINDING_SHIFT

/** A customer number or an email of one's own says who a row is, even where a name is missing. */
export function isVouchedFor(signs: number): boolean {
  return findingOf(signs) === FINDING.customer || findingOf(signs) === FINDING.ownEmail
}

/** A nickname is left out: a third row may well show that it is one person's. */
export function mayBeTwins(signs: number): boolean {
  return findingOf(signs) === FINDING.rareNames && levelOf(signs, GIVEN) !== GIVEN.nickname
}

const NEEDED_ON_THIN_EVIDENCE = 0.995
const NEEDED_WITH_TWO_DOUBTS = 0.999

/** A pattern, as the facts that the guards speak of. */
interface Seen extends Record<'given' | 'middle' | 'family' | 'suffix' | 'birth' | 'sex' | 'address' | 'id', number> {
  sameGiven: boolean
  sameFamily: boolean
  sameBirth: boolean
  sameId: boolean
  sameContact: boolean
  /** An email or a phone differs, and none agrees. */
  otherContact: boolean
  sameHome: boolean
  /** Enough of the address agrees that chance is no explanation, though it may be next door. */
  closeToHome: boolean
}

export function reasonOf({ guard, doubt }: Ruling): Reason {
  return guard ?? doubt
}

const rulingsUnder = new WeakMap<MatchSettings, Map<number, Ruling>>()

export function createJudge(settings: MatchSettings): (signs: number) => Ruling {
  const rulings = rulingsUnder.get(settings) ?? new Map<number, Ruling>()
  rulingsUnder.set(settings, rulings)
  return (signs) => {
    let ruling = rulings.get(signs)
    if (!ruling) {
      ruling = judge(signs, settings)
      rulings.set(signs, ruling)
    }
    return ruling
  }
}

function judge(signs: number, settings: MatchSettings): Ruling {
  const seen = readPattern(signs)
  const livesAlone = settings.assume.includes('distinct-addresses') && seen.closeToHome
  const conflict = findHardConflict(seen) ?? (livesAlone ? undefined : findHouseholdConflict(seen))
  const doubts = livesAlone ? [] : findDoubts(seen)
  const isThin = !livesAlone && hasThinEvidence(seen)
  const finding = findingOf(signs)
  const found = livesAlone && OF_NEIGHBOURS.includes(finding) ? undefined : REASON_OF_FINDING[finding]
  const onNameAndAddress = !seen.sameBirth && !seen.sameId && !seen.sameContact
  const lacking = seen.closeToHome || seen.birth !== BIRTH.missing ? 'name-and-address' : 'name-only'
  return {
    guard:
      conflict ??
      (finding === FINDING.sharedEmail || finding === FINDING.kind ? found : undefined) ??
      (livesAlone || isVouchedFor(signs) ? undefined : findMissingEvidence(seen)) ??
      found ??
      (onNameAndAddress && !settings.mergeOnNameAndAddress ? lacking : undefined),
    doubt: doubts[0] ?? 'uncertain',
    needed: Math.max(settings.auto, doubts.length >= 2 ? NEEDED_WITH_TWO_DOUBTS : isThin ? NEEDED_ON_THIN_EVIDENCE : 0),
    plain: !conflict && seen.sameGiven && seen.given !== GIVEN.nickname && seen.sameFamily && seen.sameHome,
    sameAddress: seen.address === ADDRESS.home || seen.address === ADDRESS.near,
  }
}

function readPattern(pattern: Pattern): Seen {
  const given = levelOf(pattern, GIVEN)
  const family = levelOf(pattern, FAMILY)
  const birth = levelOf(pattern, BIRTH)
  const address = levelOf(pattern, ADDRESS)
  const id = levelOf(pattern, ID)
  const sameContact = levelOf(pattern, EMAIL) === EMAIL.exact || levelOf(pattern, PHONE) === PHONE.exact
  const sameHome = sameContact || address === ADDRESS.home || address === ADDRESS.near || address === ADDRESS.block
  return {
    given,
    middle: levelOf(pattern, MIDDLE),
    family,
    suffix: levelOf(pattern, SUFFIX),
    birth,
    sex: levelOf(pattern, SEX),
    address,
    id,
    sameContact,
    sameHome,
    otherContact:
      !sameContact && (levelOf(pattern, EMAIL) === EMAIL.different || levelOf(pattern, PHONE) === PHONE.different),
    sameGiven: given !== GIVEN.missing && given <= GIVEN.nickname,
    sameFamily: family !== FAMILY.missing && family <= FAMILY.part,
    sameBirth: birth === BIRTH.exact || birth === BIRTH.slip || birth === BIRTH.partial,
    sameId: id === ID.exact,
    closeToHome: sameHome || address === ADDRESS.street || address === ADDRESS.part,
  }
}

function findHardConflict({ suffix, id }: Seen): Reason | undefined {
  if (suffix === SUFFIX.different) return 'suffix'
  return id === ID.different ? 'id' : undefined
}

/** The ways in which two people of one family look like one person. */
function findHouseholdConflict(seen: Seen): Reason | undefined {
  const { given, birth, sameGiven, sameFamily, sameBirth, sameHome } = seen
  if (given >= GIVEN.lookalike) return birth === BIRTH.exact && sameHome ? 'twins' : 'first-name'
  if (birth >= BIRTH.year) return sameGiven && sameFamily && sameHome ? 'generation' : 'birth-date'
  if ((birth === BIRTH.slip || birth === BIRTH.close) && !explainsDateSlip(seen)) return 'birth-date'
  if (seen.sex === SEX.different) return 'sex'
  if (seen.middle === MIDDLE.different) return 'middle-name'
  if (seen.suffix === SUFFIX.lone && !sameBirth && birth !== BIRTH.vague && !seen.sameId) return 'suffix'
  // Siblings' numbers are often issued one after the other.
  return seen.id === ID.typo && !(sameGiven && sameBirth) ? 'id' : undefined
}

/** Dates that nearly agree are taken for one only where the name or the home leaves little room for a second person. */
function explainsDateSlip({ given, family, birth, address, sameGiven, sameFamily, sameHome, sameId }: Seen): boolean {
  if (address === ADDRESS.different && !sameHome && !sameId) return false
  if (given === GIVEN.missing) return birth === BIRTH.slip && sameFamily && sameHome
  return family !== FAMILY.different || (sameGiven && sameHome)
}

/** A name needs something else to confirm it, and half a name needs both a birth date and a home. */
function findMissingEvidence(seen: Seen): Reason | undefined {
  const { given, family, birth, sameGiven, sameBirth, sameId, closeToHome } = seen
  if (sameId && sameGiven) return undefined
  // People who move keep a phone or an email. Among a million, some strangers share a name and a birth date.
  if (seen.otherContact && !sameId && !closeToHome && seen.address !== ADDRESS.missing)
    return findDoubts(seen)[0] ?? (birth === BIRTH.missing ? 'name-only' : 'uncertain')
  const birthFits = sameBirth || sameId || birth === BIRTH.vague || (birth === BIRTH.close && closeToHome)
  if (
    birth === BIRTH.exact &&
    (given === GIVEN.missing ? family === FAMILY.exact : sameGiven && family === FAMILY.missing)
  )
    return undefined
  if (given === GIVEN.missing)
    return birthFits && seen.sameHome && family !== FAMILY.missing ? undefined : 'partial-name'
  if (given === GIVEN.initial) return birthFits && closeToHome ? undefined : 'partial-name'
  if (family === FAMILY.missing) return seen.sameHome || (birthFits && closeToHome) ? undefined : 'partial-name'
  if (family === FAMILY.different) return (sameBirth || sameId) && closeToHome ? undefined : 'last-name'
  return birthFits || closeToHome || seen.address === ADDRESS.nearby ? undefined : 'name-only'
}

function findDoubts({ given, family, birth, sameHome, closeToHome }: Seen): Reason[] {
  const doubts: Reason[] = []
  if (given === GIVEN.missing || given === GIVEN.initial) doubts.push('partial-name')
  if (given === GIVEN.similar) doubts.push('first-name')
  if (family === FAMILY.missing) doubts.push('partial-name')
  // Within one home, how a last name is spelled tells nobody apart.
  if (family === FAMILY.different || (family === FAMILY.similar && !sameHome)) doubts.push('last-name')
  if (birth === BIRTH.slip || birth === BIRTH.close) doubts.push('birth-date')

  if ((given === GIVEN.missing || family === FAMILY.missing) && !closeToHome) doubts.push('partial-name')
  // Part of a date tells little apart once a first name is in doubt too.
  if ((birth === BIRTH.partial || birth === BIRTH.vague) && given === GIVEN.missing) doubts.push('birth-date')
  return doubts
}

function hasThinEvidence({ given, family, address, sameBirth, sameHome, sameId }: Seen): boolean {
  // Among a million people, some strangers share a name and a birth date.
  if (address === ADDRESS.different && !sameHome && !sameId) return true
  return given === GIVEN.similar || (!sameBirth && !sameId && (!sameHome || family === FAMILY.missing))
}

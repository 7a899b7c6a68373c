import { namesRelease } from '../../person/consent/releases.ts'
import { foldWords } from '../../text/fold.ts'
import { isBefore } from './consent-dates.ts'
import type { Answers, Consent } from './read-consent.ts'
import { ALL_BUT_RELEASES, RELEASE_WORDS } from './scopes.ts'

/** From the strictest down. */
const WITHHOLDING_REASONS = ['revoked', 'absent', 'future-dated', 'expired', 'out of scope', 'awaiting review'] as const
/** `no person` is no matter of consent: the row is an anonymous gift or a withdrawal, or is marked deleted. */
export type WithholdingReason = (typeof WITHHOLDING_REASONS)[number] | 'no person'

/** Where people's rows are about to go. resolved.csv is `csv`. Any other name is a CRM's. */
export type Destination = 'csv' | 'xlsx' | 'share' | (string & {})

/** The words by which a consent's scope covers each destination. */
const COVERING_WORDS: Partial<Record<Destination, readonly string[]>> = {
  csv: ['export', 'internal', 'csv', 'xlsx'],
  xlsx: ['export', 'internal', 'csv', 'xlsx'],
  parquet: ['export', 'internal', 'csv', 'xlsx', 'parquet'],
  share: RELEASE_WORDS,
}

export interface Occasion {
  /** YYYY-MM-DD. */
  today: string
  requireConsent: boolean
  destination: Destination
  /** The user's own word for what a scope must cover. It stands in for the usual ones, except in a release. */
  purpose?: string
}

/** One for each of a person's records. A record that says nothing of consent is undefined. */
type Consents = readonly (Consent | undefined)[]

/**
 * Why a person may not be exported, or undefined if they may. The strictest record decides, except that a grant in
 * force lifts whatever is dated before it.
 */
export function withholdingReason(
  consents: Consents,
  occasion: Occasion,
  isQueuedAgainstRefusal = false,
): WithholdingReason | undefined {
  const stated = standingObjections(consents, occasion)
  const reasons = stated.map((consent) => objection(consent, occasion))
  if (reasons.includes('revoked')) return 'revoked'
  if (stated.some(({ isUnclear }) => isUnclear)) return 'absent'
  const isSilent = !consents.some((consent) => consent && consent.status !== 'limited')
  const lacking = WITHHOLDING_REASONS.find((reason) => reasons.includes(reason)) ?? (isSilent ? 'absent' : undefined)
  if (occasion.requireConsent && lacking) return lacking
  if (consents.some((consent) => consent?.mayBeNo)) return 'absent'
  return isQueuedAgainstRefusal ? 'awaiting review' : undefined
}

/** Those that speak against an export, and that no later grant has lifted. */
function standingObjections(consents: Consents, occasion: Occasion): Consent[] {
  const stated = consents
    .filter((consent) => consent !== undefined)
    .filter((one) => one.status !== 'limited' || hasEnded(one, occasion.today) || isOutOfScope(one, occasion))
  const reasons = stated.map((consent) => objection(consent, occasion))
  const grants = stated.flatMap(({ date }, at) => (!reasons[at] && date ? date : []))
  return stated.filter(
    ({ date, noTo }, at) =>
      reasons[at] &&
      !(date && grants.some((grant) => isBefore(date, grant))) &&
      !isAnsweredSince(noTo, consents, occasion.today),
  )
}

/** Whether each question that was answered no has since been answered yes. */
export function isAnsweredSince(no: Answers | undefined, consents: Consents, today: string): boolean {
  if (!no?.date) return false
  const { questions, date: refused } = no
  const later = consents.flatMap((consent) => {
    const { questions = [], date } = consent?.yesTo ?? {}
    return date && date.latest <= today && isBefore(refused, date) ? questions : []
  })
  return questions.every((question) => later.includes(question))
}

/** Anyone who is queued against such a person may be that person, and waits for the verdict. */
export function hasRefused(consents: Consents, occasion: Occasion): boolean {
  return standingObjections(consents, occasion).some(({ status }) => status === 'refused')
}

const hasEnded = ({ expires }: Pick<Consent, 'expires'>, today: string): boolean =>
  expires !== undefined && expires.earliest < today

function objection(
  { status, date, expires, scope, isUnclear }: Consent,
  occasion: Occasion,
): WithholdingReason | undefined {
  const { today } = occasion
  if (isUnclear) return 'absent'
  if (status === 'limited') return scope ? 'out of scope' : 'expired'
  if (status !== 'granted') return status === 'refused' ? 'revoked' : status
  if (date && date.latest > today) return 'future-dated'
  if (hasEnded({ expires }, today)) return 'expired'
  return isOutOfScope({ scope }, occasion) ? 'out of scope' : undefined
}

const isOutOfScope = ({ scope }: Pick<Consent, 'scope'>, occasion: Occasion): boolean =>
  scope !== undefined && !coveringWords(occasion).some((word) => scope.includes(word))

/** A scope must hold one of these. */
export function coveringWords({ destination, purpose }: Occasion): readonly string[] {
  const usual = COVERING_WORDS[destination] ?? ['export', 'internal', 'crm', destination, `${destination} csv`]
  if (purpose === undefined || destination === 'share') return usual
  const own = foldWords(purpose)
  return namesRelease(own) ? [own] : [own, ALL_BUT_RELEASES]
}

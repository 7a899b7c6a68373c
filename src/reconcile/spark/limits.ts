// A consent's end and its scope, which outlast their cells as a no does.
import { coveringWords, type Occasion } from '../consent/decide-consent.ts'
import type { Consent } from '../consent/read-consent.ts'
import { digestOf } from './records.ts'

/** The words of `scope` are digests. With neither an end nor a scope, the cell said "expired". */
export type Limit = Pick<Consent, 'date' | 'expires' | 'scope'>

export function limitsOf(consent: Consent | undefined, secret: string): Limit[] {
  const { status, date, expires, scope } = consent ?? {}
  return [
    ...(expires || status === 'expired' ? [{ date: date ?? expires, expires }] : []),
    ...(scope ? [{ date, scope: scope.map((word) => digestOf(secret, word)) }] : []),
  ]
}

export function consentUnder({ date, expires, scope }: Limit, secret: string, occasion: Occasion): Consent {
  if (!scope) return { status: expires ? 'limited' : 'expired', date, expires }
  return {
    status: 'limited',
    date,
    scope: coveringWords(occasion).filter((word) => scope.includes(digestOf(secret, word))),
  }
}

/** Only another end takes the place of an end, and only a yes under a column of scopes that of a scope. */
export function replacesLimit(consent: Consent | undefined, limit: Limit, hasScopes: boolean): boolean {
  if (limit.scope) return consent?.status === 'granted' && hasScopes
  return consent?.expires !== undefined || (!limit.expires && consent?.status === 'granted')
}

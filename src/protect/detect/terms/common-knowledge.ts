import { remembering } from '../../../text/frequent-values.ts'
import { lazy } from '../../../text/memoize.ts'
import type { Detection } from '../detection.ts'
import { isGivenName } from '../tagger/tag-names.ts'
import { AS_EMPLOYER, type Candidate, isPersonsName } from './candidate.ts'
import { isKind, Kind, keyOf } from './listed.ts'

const countries = lazy(() => {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' })
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
  const official = letters.flatMap((first) => letters.map((second) => names.of(first + second) ?? ''))
  const usual =
    'US USA UK UAE EU America Britain GreatBritain England Scotland Wales Korea Turkey Holland Europe Asia Africa'
  return new Set([...official.filter(Boolean), ...usual.split(' ')].map(keyOf))
})

const isCountry = (name: string | undefined): boolean => countries().has(keyOf(name ?? ''))

export const opensWithCountry = remembering(8192, (value) => isCountry(value) || isCountry(value.split(/[.,;] /)[0]))

export function isCommonKnowledge({ value, words, before, after }: Candidate, { type }: Detection): boolean {
  if (isCountry(value)) {
    const beside = [
      /([A-Z][A-Za-z ]{2,30})["']?, ?["']?$/.exec(before),
      /^["']?, ?["']?([A-Z][A-Za-z ]{2,30})/.exec(after),
    ]
    return type !== 'PERSON' || !isGivenName(keyOf(value)) || beside.some((match) => isCountry(match?.[1]))
  }
  return (
    isKind(value, Kind.brand) && !AS_EMPLOYER.test(before) && (type === 'ORGANIZATION' || !words.some(isPersonsName))
  )
}

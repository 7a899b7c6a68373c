import { KithwiseError } from '../../error.ts'
import { didYouMean } from '../../text/nearest.ts'
import { packForbids } from './notices.ts'

/** From the loosest to the strictest: each pack has every rule of those before it. */
export const PACK_NAMES = ['default', 'hipaa', 'dv'] as const
export type PackName = (typeof PACK_NAMES)[number]

/** What a workspace enforces. Code asks these rules, never the name of the pack. */
export interface PackRules {
  pack: PackName
  /** Only people with a consent on record are exported. A no is honoured either way. */
  requireConsent: boolean
  /** A merge needs two different reviewers, and the second does not see the first's verdict. */
  secondReviewer: boolean
  mergeOnNameAndAddress: boolean
  /** No export holds even the ids of a withheld person. */
  hidesWithheld: boolean
  /** Counts of 1 to 10 are hidden. */
  suppressSmallCounts: boolean
  forbidden: readonly RestrictedAction[]
}

export type RestrictedAction =
  | 'egress'
  | 'listen-beyond-loopback'
  | 'assume-distinct-addresses'
  | 'row-level-release'
  | 'households'
  | 'withheld-list'

const PACKS: Record<PackName, Omit<PackRules, 'pack'>> = {
  default: {
    requireConsent: false,
    hidesWithheld: false,
    secondReviewer: false,
    mergeOnNameAndAddress: true,
    suppressSmallCounts: false,
    forbidden: [],
  },
  hipaa: {
    hidesWithheld: true,
    requireConsent: true,
    secondReviewer: false,
    mergeOnNameAndAddress: true,
    suppressSmallCounts: false,
    forbidden: ['egress', 'withheld-list'],
  },
  dv: {
    hidesWithheld: true,
    requireConsent: true,
    secondReviewer: true,
    mergeOnNameAndAddress: false,
    suppressSmallCounts: true,
    forbidden: [
      'egress',
      'listen-beyond-loopback',
      'assume-distinct-addresses',
      'row-level-release',
      'households',
      'withheld-list',
    ],
  },
}

/** What a flag, a recipe or an earlier run asks for. */
export interface PolicyRequest {
  pack?: string
  requireConsent?: boolean
  secondReviewer?: boolean
}

export function packNamed(name: string): PackName {
  const pack = PACK_NAMES.find((known) => known === name.trim().toLowerCase())
  if (pack) return pack
  throw new KithwiseError('usage', `There is no policy pack "${name}".${didYouMean(name, PACK_NAMES)}`, {
    hint: `The packs are ${PACK_NAMES.join(', ')}.`,
  })
}

/** The strictest of everything asked for: no request can loosen another. */
export function policyOf(...requests: readonly (PolicyRequest | undefined)[]): PackRules {
  const level = Math.max(0, ...requests.map((request) => PACK_NAMES.indexOf(packNamed(request?.pack ?? 'default'))))
  const pack = PACK_NAMES[level]
  const tightened = (rule: 'requireConsent' | 'secondReviewer'): boolean =>
    PACKS[pack][rule] || requests.some((request) => request?.[rule])
  return {
    ...PACKS[pack],
    pack,
    requireConsent: tightened('requireConsent'),
    secondReviewer: tightened('secondReviewer'),
  }
}

export function allows(policy: PackRules, action: RestrictedAction): boolean {
  return !policy.forbidden.includes(action)
}

/** The one gate for what a pack forbids. Call it before any work starts. */
export function permit(policy: PackRules, action: RestrictedAction): void {
  if (!allows(policy, action)) throw new KithwiseError('policy', packForbids({ pack: policy.pack, action }))
}

/** Refuses a request that says outright to switch off a rule of its pack, so that nobody believes it took effect. */
export function refuseLoosening(policy: PackRules, request: PolicyRequest, label: string): void {
  const rules = PACKS[policy.pack]
  const loosened = [
    rules.requireConsent && request.requireConsent === false && 'consent.require',
    rules.secondReviewer && request.secondReviewer === false && 'review.require_second_reviewer',
  ].filter(Boolean)
  if (loosened.length === 0) return
  throw new KithwiseError(
    'policy',
    `${label}: the ${policy.pack} policy pack does not let ${loosened.join(' or ')} be false.`,
    {
      hint: 'A recipe may tighten a pack, never loosen it.',
    },
  )
}

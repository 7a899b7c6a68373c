import { KithwiseError } from '../../error.ts'
import type { Model } from '../detect/model/model.ts'
import type { Policy, ResolvedPolicy } from '../detect/policy.ts'
import { type ProtectOptions, settle } from '../replace/settings.ts'
import type { Permissions } from './request/plan.ts'
import { UNINSPECTED_KINDS, type UninspectedKind } from './request/rules.ts'

/** What happened to one request. It holds no value, path or header. */
export interface Exchange {
  /** Such as `chat`, `responses`, `messages`, `embeddings`, `models`, `allowed` or `unknown`. */
  route: string
  status: number
  /** False if it was refused before it went out. */
  wasSent: boolean
  /** Replaced values, by type. */
  replaced: Record<string, number>
  restored: number
  /** Tokens in the reply that stand for nothing in the request. They stay in the reply. */
  unknownTokens: string[]
  /** As in the result of `protect`. */
  warnings: string[]
}

export interface RelayOptions extends ProtectOptions {
  /** Runs beside the built-in detectors. */
  model?: Model
  /** Kinds of parts to send as they are, though they cannot be inspected. */
  allowUninspected?: readonly UninspectedKind[]
  /** Further routes to pass on with no protection, such as `POST /v1/audio/speech`. */
  allowRoutes?: readonly string[]
  /** The largest request, in bytes. */
  maxBodyBytes?: number
  /** Called when a reply has ended, or a request was refused. */
  onExchange?: (exchange: Exchange) => void
}

/** The `llm` policy unless another is named, and deterministic tokens whenever there is a key. */
export function withDefaults({ policy = 'llm', ...options }: ProtectOptions): ProtectOptions {
  const named: Policy =
    typeof policy === 'string' ? { extends: policy } : { ...policy, extends: policy.extends ?? 'llm' }
  return { ...options, policy: named, mode: options.mode ?? (options.key ? 'deterministic' : 'numbered') }
}

export function permissionsOf(
  options: ProtectOptions,
  policy: ResolvedPolicy,
  allowed: readonly UninspectedKind[],
): Permissions {
  const settings = settle(options, policy)
  if (settings.uses('realistic')) {
    throw new KithwiseError('usage', 'Realistic stand-ins cannot be told from the names that a model makes up.', {
      hint: 'Choose numbered or deterministic tokens.',
    })
  }
  const strange = allowed.find((kind) => !UNINSPECTED_KINDS.includes(kind))
  if (strange !== undefined) {
    throw new KithwiseError('usage', `There is no kind of part "${strange}".`, {
      hint: `Choose from: ${UNINSPECTED_KINDS.join(', ')}.`,
    })
  }
  return { allowed: new Set(allowed), hasKeyedTokens: !settings.uses('numbered') }
}

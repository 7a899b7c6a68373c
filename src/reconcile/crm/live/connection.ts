import { KithwiseError } from '../../../error.ts'
import type { Recipe } from '../../recipe/recipe.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import type { Crm } from '../crm.ts'
import { CRMS } from '../crms.ts'
import type { ConnectionSettings, SettledConnection } from './connector.ts'
import { noEndpoint, otherEndpoint, unknownCrm } from './notices.ts'
import { pulledSource } from './pulled-source.ts'

export interface ConnectionRequest extends ConnectionSettings {
  /** A name in CRMS. */
  crm: string
  recipe?: Recipe
}

export function crmNamed(name: string, job: 'pull' | 'push'): Crm {
  const known = Object.keys(CRMS).filter((key) => job === 'push' || CRMS[key].canBePulled)
  if (known.includes(name)) return CRMS[name]
  throw new KithwiseError('usage', unknownCrm({ known }))
}

const tidy = (endpoint: string): string =>
  (URL.canParse(endpoint) ? new URL(endpoint).href : endpoint).replace(/\/+$/, '')

/** What is known of a CRM's connection before anything is asked, the strongest last. */
export function knownSettings(workspace: Workspace | undefined, name: string, recipe?: Recipe): ConnectionSettings[] {
  const ofOutput = (output?: Recipe['output']): ConnectionSettings | undefined => {
    if (output?.connector === name) return output.connection
    return output?.format === name
      ? { externalIdField: output.externalIdField, optOutFields: output.optOutFields }
      : undefined
  }
  return [
    workspace?.get('connections')?.[name]?.settings,
    ofOutput(workspace?.get('preferences')?.output),
    ofOutput(recipe?.output),
    recipe?.pull?.crm === name ? recipe.pull.connection : undefined,
  ].filter((settings) => settings !== undefined)
}

/** The request, over its recipe, over what the workspace remembers. A credential never follows to another address. */
export function settleConnection(workspace: Workspace | undefined, request: ConnectionRequest): SettledConnection {
  const { crm: name, recipe, ...given } = request
  const { title, authEnv } = CRMS[name]
  const layers = [...knownSettings(workspace, name, recipe), given]
  const endpoint = layers.findLast((layer) => layer.endpoint)?.endpoint
  if (!endpoint) throw new KithwiseError('usage', noEndpoint({ crm: title }))

  const source = workspace && pulledSource(workspace, name)
  const pulledFrom = workspace?.get('connections')?.[name]?.settings.endpoint
  if (source && pulledFrom && tidy(pulledFrom) !== tidy(endpoint))
    throw new KithwiseError('usage', otherEndpoint({ crm: title, host: new URL(pulledFrom).host, source: source.name }))

  const fitting = layers.filter((layer) => tidy(layer.endpoint || endpoint) === tidy(endpoint))
  const entries = fitting.flatMap((layer) => Object.entries(layer).filter(([, value]) => value !== undefined))
  const settled: SettledConnection = { authEnv, ...Object.fromEntries(entries), endpoint }
  // A webhook's one secret signs, and is never sent.
  const otherSecret = given.signingSecretEnv ?? recipe?.output.connection?.signingSecretEnv ?? given.authEnv
  const signs = !CRMS[name].canBePulled && given.authEnv && otherSecret === given.authEnv
  return signs ? { ...settled, authEnv: undefined, signingSecretEnv: given.authEnv } : settled
}

/** Stands for one CRM at one address, in the log of writes and in the audit chain. */
export function targetOf(workspace: Workspace, name: string, { endpoint }: SettledConnection): string {
  return `${name}:${workspace.digest(tidy(endpoint))}`
}

export function rememberConnection(
  workspace: Workspace,
  name: string,
  settings: SettledConnection,
  ofPull?: { pulledAfter: number; deleted: number[] },
): void {
  const connections = workspace.get('connections') ?? {}
  const { timeoutSeconds: _, ...lasting } = settings
  workspace.set('connections', {
    ...connections,
    [name]: { ...connections[name], settings: lasting, ...ofPull },
  })
}

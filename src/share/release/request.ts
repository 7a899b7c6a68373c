import type { Policy, PolicyInput } from '../../protect/detect/policy.ts'
import type { Recipe } from '../../reconcile/recipe/recipe.ts'
import type { UploadedInput } from '../../reconcile/sources/plan-files.ts'
import type { WorkspaceLocation } from '../../reconcile/workspace/workspace.ts'
import type { PlanChoices } from '../plan.ts'

export interface ReleasePlanRequest extends WorkspaceLocation, PlanChoices {
  /** Files, folders and uploads. An upload's name may hold folders. */
  inputs: readonly (string | UploadedInput)[]
  /** What to read from each `postgres://` address among them. */
  query?: string
  /** Names to leave out of folders, in which `*` stands for anything. */
  exclude?: readonly string[]
  /** Files to pass over in folders, such as the key's. */
  keepOut?: readonly string[]
  recipe?: Recipe
  pack?: string
  /** What the detector looks for in text. What the workspace knows, dates and links are hidden whatever it says. */
  policy?: PolicyInput
  /** Values that stay in text, besides the policy's. The full name of someone on record never does. */
  allow?: Policy['allow']
  /** Words that are always hidden, besides the policy's. */
  deny?: Policy['deny']
  /** Also release the rows and columns that a workbook hides. */
  includeHidden?: boolean
}

export interface ReleaseRequest extends ReleasePlanRequest {
  /** A folder that is new, empty, or an untouched earlier release of this workspace. */
  to: string
  /** Makes the pseudonyms. `key` only opens an encrypted workspace. */
  releaseKey: Uint8Array
  /** Releases under different namespaces cannot be joined. */
  namespace?: string
  /** Generalize, then leave people out, until everyone shares their quasi-identifiers with k - 1 others. */
  k?: number
}

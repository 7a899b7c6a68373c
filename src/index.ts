import type { ReconcileOptions, Reconciliation } from './reconcile/run/reconcile-rows.ts'

export { KithwiseError } from './error.ts'
export { type DetectOptions, detect } from './protect/detect/detect.ts'
export type { Detection, EntityType } from './protect/detect/detection.ts'
export { detectAsync } from './protect/detect/model/detect-async.ts'
export type { Model } from './protect/detect/model/model.ts'
export type { Policy } from './protect/detect/policy.ts'
export type { ProtectDataResult, Protected, RestoreDataResult } from './protect/replace/data.ts'
export {
  createSession,
  type ProtectResult,
  protect,
  protectAsync,
  protectData,
  type RestoreResult,
  type Session,
  type SessionOptions,
  type StreamOptions,
} from './protect/replace/session.ts'
export type { ProtectOptions } from './protect/replace/settings.ts'
export type { ReconcileOptions, Reconciliation }

/** Finds the rows that are the same person. Touches no file. */
export async function reconcile(rows: Iterable<object>, options?: ReconcileOptions): Promise<Reconciliation> {
  // Loaded on first use, so that programs that only protect text do not wait for the matcher's lexicons.
  const workflow = await import('./reconcile/run/reconcile-rows.ts')
  return workflow.reconcile(rows, options)
}

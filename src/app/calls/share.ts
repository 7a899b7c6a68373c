import { createHmac, randomUUID } from 'node:crypto'
import { z } from 'zod'
import { KithwiseError } from '../../error.ts'
import { decodeKey, encodeKey, generateKey } from '../../protect/replace/key.ts'
import { onThread } from '../../reconcile/run/in-worker.ts'
import { withWorkspace } from '../../reconcile/workspace/with-workspace.ts'
import { ACTIONS } from '../../share/plan.ts'
import type { makeReleaseArchive } from '../../share/release/release-archive.ts'
import type { Notice } from '../../text/notice.ts'
import { releaseForgotten, releaseOutdated, releaseReplaced } from '../notices.ts'
import { call, Download, nothing, reviewer, type Services } from './call.ts'

export const releasePlan = z.object({
  dates: z.enum(['year', 'shift']),
  ages: z.enum(['year', 'band']),
  changes: z.array(z.object({ table: z.string(), column: z.string(), action: z.enum(ACTIONS) })),
  namespace: z.string(),
  k: z.int().min(2).optional(),
})
const keyed = z.object({ releaseKey: z.string() })
const releaseRequest = releasePlan.extend({ ...keyed.shape, deny: z.array(z.string().trim().min(1)) })

const keyOf = ({ releaseKey }: z.output<typeof keyed>): Uint8Array => decodeKey(releaseKey, 'The key file')

/** Tells keys apart whatever their files are called, and gives nothing of one away. */
function fingerprintOf(key: Uint8Array): string {
  return createHmac('sha256', key).update('fingerprint').digest('hex').slice(0, 8).toUpperCase()
}

/** Why a release may no longer be saved. Since it was made, someone in it may have said no. */
function obstacleTo({ releases, review }: Services, id: string): Notice | undefined {
  const release = releases.get(id)
  if (!release) return releaseReplaced({})
  if (!release.archive) return releaseForgotten({})
  return release.revision === review.within(({ revision }) => revision) ? undefined : releaseOutdated({})
}

function archiveOf(services: Services, id: string): Uint8Array {
  const obstacle = obstacleTo(services, id)
  if (obstacle) throw new KithwiseError('usage', obstacle)
  return services.releases.get(id)?.archive as Uint8Array
}

export const SHARE_CALLS = {
  newKey: call(nothing, () => {
    const key = generateKey()
    return new Download(`release-${fingerprintOf(key)}.key`, `${encodeKey(key)}\n`)
  }),
  fingerprint: call(keyed, (_, request) => fingerprintOf(keyOf(request))),
  /** Of the key that made the last release here. */
  lastFingerprint: call(nothing, ({ review }) => ({ fingerprint: review.releaseSetUp()?.key })),
  releasePlan: call(releasePlan.pick({ dates: true, ages: true }), async ({ location, uploads }, choices) => {
    const { previewRelease } = await import('../../share/release/preview-release.ts')
    return previewRelease({ ...location, ...choices, inputs: uploads.files('share') })
  }),
  /** Begins a release, and gives its id at once. */
  release: call(releaseRequest, ({ review, location, uploads, releases, releaseReports }, request) => {
    const job: Parameters<typeof makeReleaseArchive>[0] = {
      ...location,
      ...request,
      inputs: uploads.files('share'),
      releaseKey: keyOf(request),
      namespace: request.namespace.trim() || undefined,
    }
    const id = randomUUID()
    const ending = onThread<Awaited<ReturnType<typeof makeReleaseArchive>>>('app/release-worker', job).then(
      ({ report, ...made }) => {
        review.keepReleaseSetUp({ key: fingerprintOf(job.releaseKey) })
        releases.clear()
        releases.set(id, made)
        return report
      },
    )
    // A failure is told to whoever asks for the report.
    ending.catch(() => {})
    releaseReports.set(id, ending)
    return { id }
  }),
  releaseReport: call(z.object({ id: z.string() }), async ({ releaseReports }, { id }) => {
    const report = await releaseReports.get(id)
    if (!report) throw new KithwiseError('usage', releaseReplaced({}))
    return { ...report, id }
  }),
  releaseState: call(z.object({ id: z.string() }), (services, { id }) => ({ obstacle: obstacleTo(services, id) })),
  /** The text of one of the release's files, read back from the archive. With no name, of the first that is no table. */
  releasedText: call(z.object({ id: z.string(), name: z.string().optional() }), async (services, request) => {
    const [{ unzipSync }, { passagesOf }] = await Promise.all([
      import('fflate'),
      import('../../protect/files/protect-chosen.ts'),
    ])
    const archive = archiveOf(services, request.id)
    const names: string[] = []
    unzipSync(archive, {
      filter({ name }) {
        names.push(name)
        return false
      },
    })
    const name =
      names.find((one) => one === request.name) ??
      names.find((one) => !/\.(csv|tsv|xlsx|parquet|json|md)$/i.test(one)) ??
      names[0]
    const bytes = unzipSync(archive, { filter: (entry) => entry.name === name })[name]
    return { names, name, ...(await passagesOf({ name, bytes })) }
  }),
  releaseArchive: call(
    z.object({ id: z.string() }),
    (services, { id }) => new Download('release.zip', archiveOf(services, id)),
  ),
  lookUp: call(
    keyed.extend({ pseudonym: z.string().max(100), namespace: z.string().trim(), reviewer }),
    async ({ location }, request) => {
      const { lookUp } = await import('../../share/release/look-up.ts')
      const { pseudonym, namespace, reviewer: by } = request
      return withWorkspace(location, (workspace) =>
        lookUp(workspace, { pseudonym, namespace: namespace || undefined, by, releaseKey: keyOf(request) }),
      )
    },
  ),
}

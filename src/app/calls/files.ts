import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { KithwiseError } from '../../error.ts'
import { FIELDS } from '../../person/fields.ts'
import { packagePath, VERSION } from '../../platform/package.ts'
import { PACK_NAMES, permit, policyOf } from '../../reconcile/consent/packs.ts'
import { isDocument } from '../../reconcile/intake/files.ts'
import { ASSUMPTIONS } from '../../reconcile/match/result.ts'
import { EXPORTS_FOLDER, OUTPUT } from '../../reconcile/outputs/names.ts'
import { exportOutputs } from '../../reconcile/outputs/write-outputs.ts'
import { renderReport } from '../../reconcile/reports/overview/render.ts'
import { withWorkspace } from '../../reconcile/workspace/with-workspace.ts'
import { LANGUAGES } from '../../text/language.ts'
import { exportGone, nothingToReport } from '../notices.ts'
import { SAMPLES } from '../samples.ts'
import { TRAYS } from '../uploads.ts'
import { call, count, Download, nothing, reviewer } from './call.ts'
import { draftsOf } from './drafts.ts'

const tray = z.enum(TRAYS)
const dateOrder = z.enum(['dmy', 'mdy', 'ymd'])
const mapping = z.object({
  columns: z.array(z.object({ column: count, field: z.enum(FIELDS), idKind: z.string().optional() })),
  idColumn: count.optional(),
  consentColumn: count.optional(),
  optOutColumn: count.optional(),
  dateOrder: dateOrder.optional(),
  dateOrders: z.record(z.string().regex(/^\d+$/), dateOrder.optional()).optional(),
})
const columns = z.array(count)
const consent = z
  .object({
    status: columns,
    optOut: columns,
    date: columns,
    expires: columns,
    scope: columns,
    channel: columns,
    none: columns,
  })
  .partial()
const mapped = z.object({
  mappings: z.record(z.string(), mapping).optional(),
  consents: z.record(z.string(), consent).optional(),
})
const withModes = mapped.extend({ modes: z.record(z.string(), z.enum(['replace', 'append'])).optional() })
const runSettings = withModes.extend({
  assume: z.array(z.enum(ASSUMPTIONS)).optional(),
})

export const FILE_CALLS = {
  state: call(z.object({ reviewer: reviewer.optional() }), (services, viewer) => {
    const { review, runner } = services
    const [policy, overview] = [review.policy(), review.overview()]
    const isOwnQueue = overview && policy.secondReviewer
    return {
      version: VERSION,
      folder: review.folder,
      policy,
      overview,
      /** Without what this reviewer has approved, and only the second can settle. */
      toReview: isOwnQueue ? review.questions({ ...viewer, limit: 0 }).total : (overview?.questions ?? 0),
      run: runner.status,
      drafts: draftsOf(services),
    }
  }),
  tightenPolicy: call(z.object({ pack: z.enum(PACK_NAMES) }), ({ review }, { pack }) => review.tightenPolicy(pack)),
  uploads: call(z.object({ tray }), ({ uploads }, query) =>
    Promise.all(
      uploads.files(query.tray).map(async ({ name, bytes, serial }) => ({
        name,
        serial,
        size: bytes.length,
        isDocument: await isDocument({ path: name, bytes }),
      })),
    ),
  ),
  /** With no name, empties the tray. */
  removeUpload: call(z.object({ tray, name: z.string().optional() }), ({ uploads, runner }, request) => {
    uploads.remove(request.tray, ({ name }) => request.name === undefined || name === request.name)
    runner.forgetFailure()
  }),
  addSamples: call(z.object({ tray: tray.exclude(['protect']) }), async ({ uploads }, request) => {
    for (const { name, path } of SAMPLES[request.tray]) {
      uploads.add(request.tray, { name, bytes: await readFile(packagePath(path)) })
    }
  }),
  preview: call(mapped.extend({ serial: count }), ({ review, uploads }, { serial, ...settings }) =>
    review.preview({ uploads: [uploads.numbered('reconcile', serial)], ...settings }),
  ),
  previewChanges: call(
    withModes.extend({ serials: z.array(count).min(1) }),
    ({ review, uploads }, { serials, ...settings }) =>
      review.previewChanges({ uploads: serials.map((serial) => uploads.numbered('reconcile', serial)), ...settings }),
  ),
  /** Leaves the waiting files alone. */
  matchAgain: call(runSettings.pick({ assume: true }), ({ review, runner }, settings) =>
    runner.start((onProgress) => review.run({ ...settings, uploads: [] }, onProgress)),
  ),
  run: call(runSettings, ({ review, uploads, runner }, settings) =>
    runner.start(async (onProgress) => {
      const files = uploads.files('reconcile')
      await review.run({ ...settings, uploads: files }, onProgress)
      uploads.remove('reconcile', (upload) => files.includes(upload))
    }),
  ),
  runStatus: call(nothing, ({ runner }) => runner.status),
  removeSource: call(z.object({ name: z.string() }), ({ review, runner }, { name }) =>
    runner.start(() => review.removeSource(name)),
  ),
  /** Lists that the workspace keeps beside the clean one. */
  sideList: call(
    z.object({ name: z.enum([OUTPUT.withheld, OUTPUT.otherValues]) }),
    async ({ review, location }, { name }) => {
      if (name === OUTPUT.withheld) permit(policyOf(review.policy()), 'withheld-list')
      await review.flush()
      // The workspace's own list of other values names documents, which are often named after a client.
      const [path] =
        name === OUTPUT.otherValues
          ? await withWorkspace(location, (workspace) =>
              exportOutputs(workspace, join(location.folder, EXPORTS_FOLDER), [name]),
            )
          : [join(review.folder, name)]
      const content = await readFile(path).catch(() => {
        throw new KithwiseError('usage', exportGone({}))
      })
      return new Download(name, content)
    },
  ),
  report: call(z.object({ language: z.enum(LANGUAGES) }), ({ review }, { language }) => {
    const overview = review.overview()
    if (!overview) throw new KithwiseError('usage', nothingToReport({}))
    return new Download('report.html', renderReport(overview, language))
  }),
}

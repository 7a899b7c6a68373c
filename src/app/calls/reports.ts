import { readFile } from 'node:fs/promises'
import { basename, join, relative } from 'node:path'
import { z } from 'zod'
import { KithwiseError } from '../../error.ts'
import { writeComparison } from '../../reconcile/compare/compare-lists.ts'
import { ChosenSources, sourcesNamed } from '../../reconcile/export/choose-sources.ts'
import { exportList } from '../../reconcile/export/export-list.ts'
import { findPeople, prepareToFind } from '../../reconcile/find/find-people.ts'
import { correctGiftColumns, giftColumnsOfSources } from '../../reconcile/giving/gift-columns.ts'
import { moveToHousehold } from '../../reconcile/households/households.ts'
import { findExports } from '../../reconcile/outputs/exported-files.ts'
import { EXPORTS_FOLDER } from '../../reconcile/outputs/names.ts'
import {
  countableColumns,
  countPeople,
  countsCsv,
  forgetPublished,
} from '../../reconcile/reports/counts/count-people.ts'
import { countsPage } from '../../reconcile/reports/counts/counts-page.ts'
import { isDateHeader } from '../../reconcile/reports/period.ts'
import { toDoOf } from '../../reconcile/reports/to-do.ts'
import { findPerson } from '../../reconcile/review/explain.ts'
import { loadSourceList } from '../../reconcile/workspace/sources.ts'
import { withWorkspace } from '../../reconcile/workspace/with-workspace.ts'
import { LANGUAGES } from '../../text/language.ts'
import { exportGone } from '../notices.ts'
import { call, Download, nothing, reviewer } from './call.ts'

const short = z.string().max(200)
const names = z.array(z.string())
const period = { from: short.optional(), until: short.optional() }
export const sourceChoice = {
  sources: names.optional(),
  fillFrom: names.optional(),
  allSources: z.boolean().optional(),
}

const countsRequest = z.object({
  ...period,
  by: names.max(3),
  sources: names.optional(),
  dates: names.optional(),
  on: short.optional(),
  ageBands: z.array(z.number().catch(0)).max(50).optional(),
  suppress: z.boolean(),
  includeRefused: z.boolean(),
})

const giftSettings = z
  .object({
    amount: z.string(),
    date: z.string(),
    currency: z.string(),
    status: z.string(),
    type: z.string(),
    refunded: z.string(),
    dateOrder: z.enum(['dmy', 'mdy']),
    lifetime: z.boolean(),
  })
  .partial()

/** The page knows a file by its path within the folder of exports. */
function withNames<File extends { path: string }>(
  folder: string,
  files: readonly File[],
): (Omit<File, 'path'> & { name: string })[] {
  return files.map(({ path, ...file }) => ({ ...file, name: relative(join(folder, EXPORTS_FOLDER), path) }))
}

export const REPORT_CALLS = {
  sourceRoles: call(z.object({ target: short }), ({ review }, { target }) =>
    review.within((workspace) => ChosenSources.rolesFor(workspace, target)),
  ),
  exportList: call(
    z.object({ format: z.enum(['tagged', 'giving', 'households']), ...sourceChoice, ...period }),
    async ({ location }, request) => {
      const summary = await withWorkspace(location, (workspace) => exportList(workspace, request))
      return { ...summary, files: withNames(location.folder, summary.files) }
    },
  ),
  reportFile: call(z.object({ name: z.string() }), async ({ location, review }, { name }) => {
    // Only a file that an export wrote, so that no path can lead elsewhere.
    const written = review.within(findExports)
    const path = written.find((one) => relative(join(location.folder, EXPORTS_FOLDER), one) === name)
    if (!path) throw new KithwiseError('usage', exportGone({}))
    return new Download(basename(path), await readFile(path))
  }),
  giftColumns: call(nothing, ({ review }) => review.within(giftColumnsOfSources)),
  correctGiftColumns: call(
    z.object({ source: z.string(), settings: giftSettings }),
    ({ review }, { source, settings }) => review.within((workspace) => correctGiftColumns(workspace, source, settings)),
  ),
  moveToHousehold: call(z.object({ person: short, to: short, reviewer }), ({ review }, { person, to, reviewer }) =>
    review.within((workspace) =>
      moveToHousehold(workspace, {
        person: findPerson(workspace, person),
        to: to === 'alone' || to === 'by address' ? to : findPerson(workspace, to),
        reviewer,
      }),
    ),
  ),

  countableColumns: call(nothing, ({ review }) => {
    const headers = review.within(countableColumns)
    return headers.map((header) => ({ header, isDate: isDateHeader(header) }))
  }),
  // A table is published when it is saved. On the screen it is a draft.
  counts: call(countsRequest, ({ review }, request) =>
    review.within((workspace) => countPeople(workspace, { ...request, draft: true })),
  ),
  countsFile: call(
    countsRequest.extend({ page: z.enum(LANGUAGES).optional() }),
    async ({ review }, { page, ...request }) => {
      const counts = await review.within((workspace) => countPeople(workspace, request))
      return page
        ? new Download('counts.html', countsPage(counts, page))
        : new Download('counts.csv', countsCsv(counts))
    },
  ),
  forgetPublished: call(nothing, ({ review }) => review.within(forgetPublished)),

  compareSources: call(z.object({ old: z.string(), new: z.string() }), async ({ location }, request) => {
    const comparison = await withWorkspace(location, (workspace) => {
      const [old, fresh] = sourcesNamed(loadSourceList(workspace), [request.old, request.new])
      return writeComparison(workspace, { old: [old], new: [fresh] }, join(location.folder, EXPORTS_FOLDER, 'compare'))
    })
    return { ...comparison, files: withNames(location.folder, comparison.files) }
  }),

  prepareToFind: call(nothing, ({ review }) => review.within(prepareToFind)),
  find: call(
    z.object({ name: short, dob: short, phone: short, email: short, address: short }).partial(),
    ({ review }, query) => review.within((workspace) => findPeople(workspace, query)),
  ),
  toDo: call(nothing, ({ review }) =>
    review.within((workspace) => workspace.db.read(() => toDoOf(workspace, { most: 5 }))),
  ),
}

import { distinctHeaders } from '../../formats/table/headers.ts'
import type { Progress } from '../../reconcile/match/result.ts'
import type { Notice } from '../../text/notice.ts'
import { NOBODY } from '../lexicon/lexicon.ts'
import { hideInPath } from '../mentions/labels.ts'
import type { Scrubber } from '../mentions/scrubber.ts'
import { cellsLeftBlank, rowsOfNobody, rowsWithoutPerson } from '../notices.ts'
import type { ReleaseReport, TableReport } from '../report.ts'
import { anonymize } from '../table/anonymity.ts'
import { AS_PLANNED } from '../table/coarsen.ts'
import type { Fate, ReleaseTable } from '../table/release-table.ts'
import { type RowSettings, writeRows } from '../table/write-rows.ts'
import { sheetOf } from './preview-release.ts'
import type { ReleaseInput } from './read-inputs.ts'
import { releaseDocument } from './release-document.ts'
import type { Staging } from './staging.ts'
import { isJson, type ReleasedSheet, tableFile } from './table-file.ts'

export interface Building extends Pick<RowSettings, 'codeOf' | 'safeHarbor'> {
  files: readonly ReleaseInput[]
  /** Those of `files`, in order. */
  tables: readonly ReleaseTable[]
  scrubber: Scrubber
  k?: number
  onProgress?: Progress
}

export interface BuiltFile {
  /** Within the release. */
  name: string
  input: ReleaseInput
  sheets: Pick<ReleasedSheet, 'name' | 'headers' | 'columns' | 'origins'>[]
}

export interface Built extends Pick<ReleaseReport, 'tables' | 'documents' | 'renamedFiles' | 'anonymity' | 'warnings'> {
  files: BuiltFile[]
}

/** Writes every table and document into the staging folder. */
export async function buildRelease(staging: Staging, building: Building): Promise<Built> {
  const { files, tables, scrubber, k, onProgress } = building
  const waiting = [...tables]
  const jobs = files.map((file) => ({
    file,
    hidden: hideInPath(scrubber, file.name),
    tables: waiting.splice(0, file.tables.length),
  }))
  for (const job of jobs) for (const table of job.tables) adoptByName(table, job.hidden)

  const planned = { ...AS_PLANNED, thisYear: scrubber.settings.thisYear, safeHarbor: building.safeHarbor }
  const { settings, anonymity, standsOut } = anonymize(tables, planned, k)
  const built: Built = {
    files: [],
    tables: [],
    documents: { released: 0, withheld: 0 },
    renamedFiles: 0,
    anonymity,
    warnings: [],
  }
  const warn = (warning: Notice): void => void built.warnings.push(warning)

  for (const [at, { file, hidden, tables: own }] of jobs.entries()) {
    onProgress?.('Writing the release', at, jobs.length)
    const sheets = own.map((table, position): ReleasedSheet => {
      const written = writeRows(table, { ...building, ...settings })
      const name = hideInPath(scrubber, `${sheetOf(file.tables[position])}.x`).path.slice(0, -2)
      // Two names or two dates may have become one header.
      return { ...written, headers: distinctHeaders(written.headers), name }
    })
    const isTable = sheets.length > 0
    const content = isTable
      ? await tableFile(file, sheets)
      : !hidden.isWithheld && (await releaseDocument(file, hidden.subject, scrubber, warn))
    if (!isTable) built.documents[content ? 'released' : 'withheld']++
    if (!content || (hidden.isWithheld && sheets.every(({ rows }) => rows.length === 0))) continue

    const name = await staging.write(hidden.path, content)
    if (name !== file.name) built.renamedFiles++
    built.files.push({
      name,
      input: file,
      sheets: sheets.map(({ name, headers, columns, origins }) => ({ name, headers, columns, origins })),
    })
    for (const [position, sheet] of sheets.entries()) {
      const label = sheets.length > 1 ? `${name}, ${sheet.name}` : name
      const firstRow = isJson(file) ? 1 : 2
      const standOut = sheet.origins.flatMap((origin, row) =>
        standsOut(tables.indexOf(own[position]), origin) ? row + firstRow : [],
      )
      built.tables.push(reportOn(label, own[position], sheet, standOut))
      built.warnings.push(...remarksOn(label, own[position], sheet))
    }
  }
  return built
}

/** The rows of "Ana Ruiz.csv" are hers, unless they say otherwise. */
function adoptByName({ people, fates }: ReleaseTable, { subject, isWithheld }: ReturnType<typeof hideInPath>): void {
  for (const [row, person] of people.entries()) {
    if (person !== NOBODY) continue
    people[row] = subject
    if (isWithheld && fates[row] === 'released') fates[row] = 'withheld'
  }
}

function reportOn(name: string, { fates, plan }: ReleaseTable, sheet: ReleasedSheet, standOut: number[]): TableReport {
  const count = (wanted: Fate): number => fates.filter((fate) => fate === wanted).length
  // A header may have been a name.
  const columns = plan.columns.map((column) => ({
    ...column,
    header: sheet.headers[sheet.columns.indexOf(column)] ?? column.header,
  }))
  return {
    name,
    rows: sheet.rows.length,
    withheldRows: count('withheld'),
    suppressedRows: count('suppressed'),
    columns,
    standOut,
  }
}

function remarksOn(
  table: string,
  { people, fates, joinedBy }: ReleaseTable,
  { origins, unreadable }: ReleasedSheet,
): Notice[] {
  const remarks = [...unreadable].map(([column, cells]) => cellsLeftBlank({ table, column, cells }))
  const orphans = origins.filter((row) => people[row] === NOBODY).length
  if (orphans > 0) remarks.push(rowsWithoutPerson({ table, key: joinedBy, rows: orphans }))
  const nobodies = fates.filter((fate) => fate === 'nobody').length
  if (nobodies > 0) remarks.push(rowsOfNobody({ table, rows: nobodies }))
  return remarks
}

import { join } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { fileSource } from '../../formats/rewrite-file.ts'
import { readTables } from '../../formats/table/read-table.ts'
import type { Progress } from '../../reconcile/match/result.ts'
import { memoize } from '../../text/memoize.ts'
import { TIME_AFTER_DATE } from '../generalize.ts'
import { knownIdentifierIn, type Strictness } from '../lexicon/finder.ts'
import type { PeopleLexicon } from '../lexicon/lexicon.ts'
import { spacedName } from '../mentions/labels.ts'
import { isClinicalField } from '../mentions/read-mentions.ts'
import { type FoundAt, identifierLeft } from '../notices.ts'
import type { ReleasedColumn } from '../plan.ts'
import { mayNameSomeone } from '../table/write-rows.ts'
import type { BuiltFile } from './build-release.ts'
import { labelOf } from './read-inputs.ts'
import { readThrough } from './release-document.ts'
import { isJson } from './table-file.ts'

type Search = (text: string, at: FoundAt, strictness?: Strictness) => void

/** Reads every file back from the disk, and fails on the first known identifier in it or in its name. */
export async function searchRelease(
  folder: string,
  files: readonly BuiltFile[],
  lexicon: PeopleLexicon,
  onProgress?: Progress,
): Promise<void> {
  const [usual, withoutLoneNames, clinical] = [{}, { loneNames: false }, { isClinical: true }].map((strictness) =>
    memoize((text) => knownIdentifierIn(lexicon, text, strictness) ?? ''),
  )
  for (const [at, file] of files.entries()) {
    onProgress?.('Searching the release', at, files.length)
    const search: Search = (text, foundAt, { loneNames = true, isClinical } = {}) => {
      const type = (loneNames ? (isClinical ? clinical : usual) : withoutLoneNames)(text)
      if (type) throw new KithwiseError('check', identifierLeft({ type, file: labelOf(file.input), ...foundAt }))
    }
    const path = join(folder, file.name)
    for (const step of file.name.split('/'))
      search(spacedName(step.replace(/(PERSON|ID)_[A-Z2-7]{12}|ACCOUNT_ID/g, '|')), { part: 'name' })
    if (file.sheets.length === 0)
      await readThrough(fileSource(path), (text, { place, field }) =>
        search(text, { part: 'text', place }, { isClinical: isClinicalField(field) }),
      )
    else await searchTables(path, file, search)
  }
}

async function searchTables(path: string, file: BuiltFile, search: Search): Promise<void> {
  const sheets = file.sheets.filter(({ columns }) => columns.length > 0)
  if (sheets.length === 0 || (isJson(file.input) && sheets[0].origins.length === 0)) return
  for (const [at, { table, sheet }] of (await readTables({ path, headerRow: 1 })).entries()) {
    const { headers, columns } = sheets[at]
    if (sheet) search(spacedName(`${sheet.replace(/PERSON_[A-Z2-7]*/g, '|')}.x`), { part: 'sheet', number: at + 1 })
    for (const [column, header] of table.headers.entries()) {
      // In JSON a row need not have every key, so columns may come back in another order.
      const plan = columns[isJson(file.input) ? headers.indexOf(header) : column]
      search(header, { part: 'header', number: column + 1 }, { loneNames: plan !== undefined && mayNameSomeone(plan) })
      if (plan && isKeptOnPurpose(plan)) continue
      const strictness = { loneNames: plan?.kind !== 'trait', isClinical: isClinicalField(plan?.header) }
      // A fraction of a second may equal an id by chance.
      const searched = (cell: string): string => (plan?.action === 'shift' ? cell.replace(TIME_AFTER_DATE, '') : cell)
      for (const [row, cells] of table.rows.entries())
        search(searched(cells[column]), { part: 'cell', number: table.rowNumbers[row], place: header }, strictness)
    }
  }
}

/** An amount may equal an id by chance. Text that is kept unread is searched all the same. */
function isKeptOnPurpose({ kind, action }: ReleasedColumn): boolean {
  return action === 'keep' && kind !== 'text' && kind !== 'trait'
}

import { basename } from 'node:path'
import { versionHistory } from '../consent/older-copies.ts'
import type { MatchSettings } from '../match/result.ts'
import { IN_LIST } from '../workspace/database.ts'
import { loadEdits } from '../workspace/edits.ts'
import type { BondChanges } from '../workspace/identity/bonds.ts'
import { withCopy } from '../workspace/records.ts'
import { loadSourceList, type Source, type UpdateMode } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { fingerprintOf, identifySources, standsBeside } from './identify-sources.ts'
import { type InputTable, normalize } from './input-table.ts'
import { planBonds } from './plan-bonds.ts'
import { FormerRecordFinder, isAnotherEntry, planUpdate, type SourceUpdate } from './plan-update.ts'
import { layoutsAfter } from './remembered-layouts.ts'

/** What is taken out on purpose. */
export interface Removal {
  sources: readonly Source[]
  records: readonly RecordKey[]
  /** The sources' rows keep their ids and verdicts, should they come back. */
  mayReturn?: boolean
}

/** What the workspace will hold once a run is stored. */
export interface RunPlan {
  at: string
  updates: SourceUpdate[]
  /** Named again, and just as they were. */
  unchanged: Source[]
  /** Those, and the sources that were left out. */
  untouched: Source[]
  removal: Removal
  removesNothing: boolean
  /** Every record that goes: by a removal, or because its file no longer has it. */
  leaving: RecordKey[]
  bonds: BondChanges
  nextSource: number
  nextRecord: number
  /** The corrections that the records reflect. */
  editsSeen: string
}

export interface PlanRequest {
  inputTables?: readonly InputTable[]
  removal?: Removal
  /** Keeps the rows that a file no longer has, and remembers no choice. */
  removesNothing?: boolean
  settings: MatchSettings
}

/** What a run does to one source. */
export interface SourceChange {
  /** The table's label. */
  file: string
  source: string
  /** The records that the source has now. */
  records: number
  added: number
  edited: number
  removed: number
  mode?: UpdateMode
  /** The run stops unless it is told to replace or to append. */
  needsChoice: boolean
  /** The choice is needed because the source's own file, in another folder, is still there. */
  otherFile?: string
  /** It becomes a source of its own, beside one from a file of the same name. */
  hasNamesake?: true
}

/** Only reads. The caller holds the run lock from now until the plan is stored. */
export function planRun(workspace: Workspace, request: PlanRequest): RunPlan {
  const { inputTables = [], removal = { sources: [], records: [] }, removesNothing = false, settings } = request
  const at = new Date().toISOString()
  return workspace.db.read(() => {
    const stored = loadSourceList(workspace).filter(({ id }) => !removal.sources.some((source) => source.id === id))
    const predecessors = identifySources(workspace, stored, inputTables, removesNothing)
    let nextSource = workspace.get('nextSource') ?? 1
    let nextRecord = workspace.get('nextRecord') ?? 1
    const context = {
      workspace,
      edits: loadEdits(workspace),
      formerRecords: new FormerRecordFinder(workspace),
      removesNothing,
      takeKeys(count: number): RecordKey {
        nextRecord += count
        return nextRecord - count
      },
    }
    const names = new Set(stored.map(({ name }) => name))

    const updates: SourceUpdate[] = []
    const unchanged: Source[] = []
    for (const inputTable of inputTables) {
      const { source: old, comparison } = predecessors.get(inputTable) ?? {}
      const given = { ...describeInput(workspace, inputTable, at), ...layoutsAfter(old, inputTable) }
      if (old && !comparison) {
        // Its columns stay as stored: some may have been followed to new headers, or belong to kept rows.
        const { stem, headers, mapping, consent } = old
        const mode = old.mode || inputTable.mode === 'append' ? (inputTable.mode ?? old.mode) : undefined
        unchanged.push({
          ...old,
          ...given,
          stem,
          headers,
          mapping,
          consent,
          mode,
          consentByHand: old.consentByHand || given.consentByHand,
        })
        continue
      }
      const { quality, warnings, dateOrder } = normalize(inputTable)
      const source: Source = {
        ...given,
        id: old?.id ?? nextSource++,
        ...nameSource(names, inputTable, old),
        mode: inputTable.mode ?? old?.mode,
        ...versionHistory(given, old),
        records: 0,
        dateOrder,
        quality,
        warnings: [...inputTable.warnings, ...warnings],
      }
      updates.push(planUpdate(context, source, inputTable, comparison))
    }

    const untouched = stored.filter(({ id }) => !updates.some(({ source }) => source.id === id))
    const leaving = [
      ...updates.flatMap(({ departed }) => departed.map(({ key }) => key)),
      ...removedKeys(workspace, removal),
    ]
    const bonds = planBonds(workspace, updates, leaving, settings)
    return {
      at,
      updates,
      unchanged,
      untouched,
      removal,
      removesNothing,
      leaving,
      bonds,
      nextSource,
      nextRecord,
      editsSeen: editsMark(workspace),
    }
  })
}

export function changesOf({ updates, unchanged, untouched, removesNothing }: RunPlan): SourceChange[] {
  const changes = updates.map((update): SourceChange => {
    const { source, previous, known, added, departed } = update
    const records = previous?.records ?? 0
    // This month's gifts by last month's donors look like edits, and would take the place of last month's.
    const overwritten =
      previous && !source.mode ? known.filter((row) => row.earlier?.id === '' && isAnotherEntry(update, row)).length : 0
    const removesMuch = source.mode === undefined && (departed.length + overwritten) * 2 > records
    const replaced = removesMuch ? overwritten : 0
    const edited = known.filter(({ earlier, isEdited }) => earlier?.present && isEdited).length - replaced
    // Next month's export and another office's list look alike.
    const mayBeAnotherList =
      !source.mode &&
      !removesNothing &&
      !removesMuch &&
      departed.length + edited > 0 &&
      previous &&
      standsBeside(previous, update.inputTable)
    return {
      file: source.label,
      source: source.name,
      records,
      added: added.length + known.filter(({ earlier }) => !earlier?.present).length + replaced,
      edited,
      removed: departed.length + replaced,
      mode: source.mode,
      needsChoice: removesMuch || Boolean(mayBeAnotherList),
      ...(mayBeAnotherList && { otherFile: previous.path }),
      ...(!previous && untouched.some(({ label }) => basename(label) === source.label) && { hasNamesake: true }),
    }
  })
  const none = { added: 0, edited: 0, removed: 0, needsChoice: false }
  return [
    ...changes,
    ...unchanged.map(({ label, name, records, mode }) => ({ file: label, source: name, records, mode, ...none })),
  ]
}

function removedKeys({ db }: Workspace, { sources, records }: Removal): RecordKey[] {
  if (sources.length + records.length === 0) return []
  return db.column(
    `SELECT key FROM records WHERE person IS NOT NULL AND (source ${IN_LIST} OR key ${IN_LIST})`,
    JSON.stringify(sources.map(({ id }) => id)),
    JSON.stringify(records),
  )
}

/** Changes whenever a correction is made or undone. */
export function editsMark({ db }: Workspace): string {
  return String(db.rows('SELECT count(*), total(action) FROM live_edits WHERE value IS NOT NULL'))
}

type Description = Omit<Source, 'id' | 'name' | 'records' | 'dateOrder' | 'quality' | 'warnings'>

function describeInput(workspace: Workspace, inputTable: InputTable, readAt: string): Description {
  const { stem, type, sheet, path, mapping, mappedByHand, existing, consent, consentByHand, rows, table } = inputTable
  const fingerprint = fingerprintOf(workspace, inputTable)
  return {
    stem,
    type,
    sheet,
    path,
    mapping,
    mappedByHand,
    existing,
    consent,
    consentByHand,
    rows,
    label: table.label,
    headers: table.headers,
    fingerprint,
    readAt,
  }
}

/** A sheet keeps its name wherever it moves in its workbook. A new first sheet finds the file's name taken. */
function nameSource(
  taken: Set<string>,
  { stem, fileStem, sheet }: InputTable,
  old?: Source,
): Pick<Source, 'name' | 'stem'> {
  const withSheet = sheet === undefined ? stem : `${fileStem}-${sheet}`
  if (old && [fileStem, withSheet].includes(old.stem)) return { name: old.name, stem: old.stem }
  const chosen = taken.has(stem) ? withSheet : stem
  return { name: takeName(taken, chosen), stem: chosen }
}

/** A colon ends the source in a record's name, so "a" and "a:b" collide too. */
function takeName(taken: Set<string>, stem: string): string {
  const base = [...taken].some((name) => stem.startsWith(`${name}:`)) ? stem.replaceAll(':', '_') : stem
  for (let copy = 1; ; copy++) {
    const name = withCopy(base, copy)
    if ([...taken].some((other) => other === name || other.startsWith(`${name}:`))) continue
    taken.add(name)
    return name
  }
}

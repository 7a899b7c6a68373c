import { setImmediate } from 'node:timers/promises'
import { CsvFile } from '../../formats/table/table-files.ts'
import { isPaymentOut } from '../../person/payments-out.ts'
import { documentNameHider, withExportName } from '../consent/for-export.ts'
import type { ConsentGate } from '../consent/gate.ts'
import type { SystemId } from '../crm/crm-ids.ts'
import { duplicateLister, MERGE_LIST_HEADERS, type RankedId } from '../crm/duplicates.ts'
import type { Progress } from '../match/result.ts'
import { idChanges, retiredIds } from '../workspace/identity/lineage.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { policyIn } from '../workspace/meta.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { ID_MAP, REMOVED_LIST } from './barred.ts'
import type { ChosenSources } from './choose-sources.ts'
import type { ExportHistory } from './history.ts'
import type { Layout, NamedFile, Placement } from './layouts.ts'

export interface BuiltExport {
  files: NamedFile[]
  people: number
  unchanged: number
  withheld: number
  /** People of the last export who are withheld now, and whom the pack keeps out of the list of those. */
  unlisted: number
}

const PEOPLE_BETWEEN_PAUSES = 4096

/** Goes through the people once, and fills the format's files and the three lists of ids that go with them. */
export async function buildFiles(
  workspace: Workspace,
  {
    gate,
    layout,
    history,
    chosen,
    changesOnly,
    removedEarlier,
  }: {
    gate: ConsentGate
    layout: Layout
    history: ExportHistory
    chosen: ChosenSources
    changesOnly: boolean
    /** The rows of an earlier list of people no longer exported. They stay listed until they are exported again. */
    removedEarlier: readonly (readonly string[])[]
  },
  onProgress?: Progress,
): Promise<BuiltExport> {
  const idMap = new CsvFile(['source', 'source_id', 'person_id', 'export_id', 'record'])
  const mergeList = new CsvFile(MERGE_LIST_HEADERS)
  const listDuplicates = duplicateLister(gate.people, layout.mergeLink?.bind(layout))
  const removed = new CsvFile(['person_id', 'export_id', 'reason'])
  const gone = new Map(removedEarlier.map((row) => [row[0], row]))
  const formerIds = formerIdsByPerson(workspace)
  const counts = { people: 0, unchanged: 0, withheld: 0, unlisted: 0 }
  const { hidesWithheld } = policyIn(workspace)
  const hideDocumentNames = documentNameHider(gate)
  const sources = gate.sources.map(withExportName)
  const lastId = workspace.get('nextPerson') ?? 1
  let seen = 0

  for (const gated of gate.everyone(chosen)) {
    const person = hideDocumentNames(gated)
    const personId = formatPersonId(person.id)
    let key = ''
    let placement: Placement | undefined
    if (person.withheld) {
      if (person.withheld !== 'no person') counts.withheld++
      const earlier = history.take(person.id)
      if (hidesWithheld) {
        gone.delete(personId)
        if (earlier !== undefined) counts.unlisted++
        continue
      }
      if (earlier !== undefined) gone.set(personId, [personId, earlier, person.withheld])
      const ids = layout.withhold?.(person, earlier) ?? []
      for (const duplicate of listDuplicates(ids, true)) mergeList.add([personId, ...duplicate])
    } else if ((person.whole ?? person).members.every(({ source, cells }) => isPaymentOut(gate.sources[source], cells)))
      layout.countPayee?.()
    else placement = layout.place(person, history.keyOf(person.id))
    if (placement) {
      key = placement.key
      gone.delete(personId)
      chosen.count(person.members)
      const made = madeContacts([person.id, ...(formerIds.get(person.id) ?? [])], layout, history)
      for (const duplicate of listDuplicates(withMadeContacts(placement, made))) mergeList.add([personId, ...duplicate])
      const isChanged = history.record(person.id, placement)
      const isWanted = isChanged || !changesOnly
      const isWritten = isWanted && !placement.isUpToDate
      if (isWritten) placement.file.add(placement.row)
      if (isWanted) placement.onWritten?.(isChanged)
      counts[isWritten ? 'people' : 'unchanged']++
    }
    for (const { source, sourceId, record } of person.members)
      idMap.add([sources[source].name, sourceId, personId, key, record])
    if (++seen % PEOPLE_BETWEEN_PAUSES > 0) continue
    onProgress?.('Writing the files', person.id, lastId)
    await setImmediate()
  }

  const successors = new Map([...formerIds].flatMap(([current, formers]) => formers.map((former) => [former, current])))
  const retired = retiredIds(workspace)
  for (const [id, key] of history.remaining()) {
    const successor = successors.get(id)
    const present = successor ?? (retired.has(id) ? undefined : id)
    const reason = successor
      ? `merged into ${formatPersonId(successor)}`
      : layout.isDeletedThere?.(id)
        ? 'deleted in the CRM'
        : present
          ? 'not in the chosen sources'
          : 'removed'
    if (hidesWithheld && present && gate.reasonFor(present)) counts.unlisted++
    else gone.set(formatPersonId(id), [formatPersonId(id), key, reason])
  }
  for (const row of gone.values()) removed.add([...row])
  const lists: NamedFile[] = [
    { kind: 'merge-list', name: 'merge_list.csv', file: mergeList },
    { kind: 'id-map', name: ID_MAP, file: idMap },
    { kind: 'removed', name: REMOVED_LIST, file: removed, isOptional: true },
  ]
  return { ...counts, files: [...layout.files, ...lists] }
}

function formerIdsByPerson(workspace: Workspace): Map<number, number[]> {
  const formers = new Map<number, number[]>()
  for (const { former, current, change } of idChanges(workspace)) {
    if (change === 'merged' && current) formers.set(current, [...(formers.get(current) ?? []), former])
  }
  return formers
}

/** The contacts that the last export created for people who have since turned out to be one. */
function madeContacts(people: readonly number[], layout: Layout, history: ExportHistory): SystemId[] {
  const exported = people.filter((person) => history.keyOf(person) !== undefined)
  if (exported.length < 2) return []
  return exported.flatMap((person) => {
    const made = layout.madeId?.(person)
    return made && made.id === history.keyOf(person) ? [made] : []
  })
}

function withMadeContacts({ ids, key }: Placement, made: readonly SystemId[]): RankedId[] {
  const strays = made.filter(({ id }) => id !== key && !ids.some((known) => known.id === id))
  if (strays.length === 0) return ids
  const { system } = strays[0]
  const kept = ids.some((known) => known.system === system) ? [] : [{ system, id: key }]
  return [...ids, ...[...kept, ...strays].map((id) => ({ ...id, history: 0 }))]
}

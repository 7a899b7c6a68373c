import type { PersonRecord } from '../../person/record.ts'
import { indexBy } from '../../text/index-by.ts'
import { visitRecords } from '../consent/shared-rows.ts'
import { contactsOf, fitsByNameAlone, type VersionRow } from '../workspace/identity/resemblance.ts'
import { NEW_ROW, type Version } from '../workspace/identity/track-rows.ts'
import type { StoredRow } from '../workspace/stored-rows.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { type InputTable, normalize } from './input-table.ts'

/*
 * Without ids, a row whose every detail has changed is known only by its name. It inherits the old row's merges, so a
 * namesake must be unlikely: the list is mostly as it was, nobody else has the name, and few rows came and went.
 */

/** How many namesakes may be expected to take a leaver's place in one version of a file. */
const MOST_COINCIDENCES = 0.01
/** A short list makes every name look common. */
const FEWEST_TO_COUNT_AMONG = 1000

interface TrackedFile {
  before: readonly StoredRow[]
  old: Version
  now: Version
  origins: Int32Array
  isSameEntry(old: VersionRow, row: VersionRow): boolean
}

const nameOf = ({ given, family }: PersonRecord): string => `${given}\0${family}`

/** Fills in their `origins`. `tables` are all those of the run. */
export function trackEditsByName(workspace: Workspace, file: TrackedFile, tables: readonly InputTable[]): void {
  const { before, old, now, origins, isSameEntry } = file
  const isTaken = new Uint8Array(before.length)
  for (const origin of origins) if (origin !== NEW_ROW) isTaken[origin] = 1
  const left = [...before.keys()].filter((at) => !isTaken[at] && before[at].present)
  const arrived = [...origins.keys()].filter((at) => origins[at] === NEW_ROW)
  const stayed = origins.length - arrived.length
  if (left.length === 0 || arrived.length === 0 || stayed <= left.length) return

  const leavers = indexBy(left, (at) => [nameOf(before[at].record)])
  const arrivals = indexBy(arrived, (at) => [nameOf(now.at(at).record)])
  const edits = new Map<string, { origin: number; at: number }>()
  for (const [name, [at, ...others]] of arrivals) {
    const [origin, ...rivals] = leavers.get(name) ?? []
    if (origin === undefined || others.length + rivals.length > 0) continue
    const [was, row] = [old.at(origin), now.at(at)]
    if (fitsByNameAlone(was.record, row.record) && isSameEntry(was, row)) edits.set(name, { origin, at })
  }
  if (edits.size === 0) return

  const [givens, families] = [new Map<string, number>(), new Map<string, number>()]
  let known = 0
  visitRecords(workspace, [
    (person, record) => {
      known++
      givens.set(record.given, (givens.get(record.given) ?? 0) + 1)
      families.set(record.family, (families.get(record.family) ?? 0) + 1)
      const edit = edits.get(nameOf(record))
      if (edit && before[edit.origin].person !== person) edits.delete(nameOf(record))
    },
  ])
  for (const table of tables) for (const name of namesOfSeveral(table, edits)) edits.delete(name)

  const among = Math.max(known, FEWEST_TO_COUNT_AMONG)
  for (const { origin, at } of edits.values()) {
    const { given, family } = before[origin].record
    const share = ((givens.get(given) ?? 1) * (families.get(family) ?? 1)) / among ** 2
    if (left.length * arrived.length * share <= MOST_COINCIDENCES) origins[at] = origin
  }
}

/** Of the wanted names, those that a table gives to rows with no detail in common. */
function namesOfSeveral(table: InputTable, wanted: ReadonlyMap<string, unknown>): string[] {
  if (wanted.size === 0) return []
  const { records } = normalize(table)
  const firstDetails = new Map<string, string[]>()
  const names: string[] = []
  for (let at = 0; at < records.length; at++) {
    const record = records.at(at)
    const name = nameOf(record)
    if (!wanted.has(name)) continue
    const [first, details] = [firstDetails.get(name), contactsOf(record)]
    if (!first) firstDetails.set(name, details)
    else if (!details.some((detail) => first.includes(detail))) names.push(name)
  }
  return names
}

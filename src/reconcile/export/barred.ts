import { basename } from 'node:path'
import { ConsentGate, type Judged } from '../consent/gate.ts'
import { retiredIds } from '../workspace/identity/lineage.ts'
import type { ExportState } from '../workspace/meta.ts'
import type { Workspace } from '../workspace/workspace.ts'

export const REMOVED_LIST = 'no_longer_exported.csv'
export const ID_MAP = 'id_map.csv'
export const LETTERS = 'households.csv'

/** What keeps a person out of an export, or only off a list for the post. */
export function barOf(gate: ConsentGate, person: Judged, isForPost: boolean): 'withheld' | 'unmailed' | undefined {
  if (person.withheld) return person.withheld === 'no person' ? undefined : 'withheld'
  if (!isForPost) return undefined
  const restrictions = [...gate.restrictionsOf(person), ...gate.restrictionsInDoubt(person)]
  return restrictions.includes('post') || restrictions.includes('deceased') ? 'unmailed' : undefined
}

/** Whom these files leave out, so that a later no can be told from one that they heed. */
export function stateOfExport(workspace: Workspace, paths: readonly string[]): ExportState {
  const names = paths.map((path) => basename(path))
  const isForPost = names.includes(LETTERS)
  return workspace.db.read(() => {
    const gate = new ConsentGate(workspace)
    const nextRecord = workspace.get('nextRecord') ?? 1
    const state: ExportState = { nextRecord, withheld: [], unmailed: [], isKeyed: names.includes(ID_MAP) }
    for (const person of gate.mayWithhold || isForPost ? gate.judged() : []) {
      const bar = barOf(gate, person, isForPost)
      if (bar) for (const { key } of person.members) state[bar].push(key)
    }
    return state
  })
}

/** So that the to-do list can say who has not been exported yet. */
export function noteLastExport(workspace: Workspace): void {
  const gate = new ConsentGate(workspace)
  // An undo, a split or a row that returns can bring a retired id back.
  const absent = [...retiredIds(workspace).keys()]
  for (const person of gate.mayWithhold ? gate.judged() : []) if (barOf(gate, person, false)) absent.push(person.id)
  absent.sort((a, b) => a - b)
  workspace.set('lastExport', { at: new Date().toISOString(), nextPerson: workspace.get('nextPerson') ?? 1, absent })
}

import type { Grouping, Pair, Verdicts } from '../../match/result.ts'
import { IN_LIST } from '../database.ts'
import type { KeyPair } from '../links.ts'
import type { RecordKey } from '../views.ts'
import type { Workspace } from '../workspace.ts'

/*
 * A bond keeps two merged records together after the values that merged them have changed, as when someone moves.
 * It counts like an approval, and yields to any rejection.
 */

export interface BondChanges {
  added: KeyPair[]
  /** Records that an edit has shown to be someone else. */
  freed: RecordKey[]
}

/** Of these records, or of all. The lower key comes first. */
export function loadBonds({ db }: Workspace, keys?: readonly RecordKey[]): KeyPair[] {
  if (!keys) return db.rows<[RecordKey, RecordKey]>('SELECT a, b FROM bonds')
  return db.rows<[RecordKey, RecordKey]>(`SELECT a, b FROM bonds WHERE a ${IN_LIST}`, JSON.stringify(keys))
}

export function bondsAfter(workspace: Workspace, { added, freed }: BondChanges): KeyPair[] {
  const isFreed = new Set(freed)
  return [...loadBonds(workspace).filter(([a, b]) => !isFreed.has(a) && !isFreed.has(b)), ...added]
}

export function saveBonds({ db }: Workspace, { added, freed }: BondChanges): void {
  const list = JSON.stringify(freed)
  if (freed.length > 0) db.run(`DELETE FROM bonds WHERE a ${IN_LIST} OR b ${IN_LIST}`, list, list)
  db.insert('INSERT OR IGNORE INTO bonds (a, b)', added)
}

/** They last until the action is undone. */
export function bondByAction({ db }: Workspace, action: number, pairs: readonly KeyPair[]): void {
  db.insert(
    'INSERT OR IGNORE INTO bonds',
    pairs.map((pair) => [...pair, action]),
  )
}

/** Gives the records that they held. */
export function dropBondsOfAction({ db }: Workspace, action: number): RecordKey[] {
  return db.rows<RecordKey[]>('DELETE FROM bonds WHERE action = ? RETURNING a, b', action).flat()
}

/** Bonds come last, so that a rejection breaks one of them rather than an approval. */
export function withBonds(
  { together, apart }: Verdicts,
  bonds: readonly KeyPair[],
  positionOf: (key: RecordKey) => number | undefined,
): Verdicts {
  const pairs = bonds.flatMap(([a, b]): Pair[] => {
    const [left, right] = [positionOf(a), positionOf(b)]
    return left === undefined || right === undefined ? [] : [[left, right]]
  })
  return { together: [...together, ...pairs], apart }
}

/** A rejection that breaks a bond contradicts no reviewer. */
export function withoutBrokenBonds(grouping: Grouping, { together }: Verdicts): Grouping {
  if (grouping.contradicted.length === 0) return grouping
  const approved = new Set(together.map(String))
  const contradicted = grouping.contradicted.filter((pair) => approved.has(String(pair)))
  return { ...grouping, contradicted }
}

import { IN_LIST } from '../database.ts'
import type { Workspace } from '../workspace.ts'
import type { PersonNumbering } from './person-ids.ts'

export interface IdChange {
  former: number
  /** Undefined if no record of the person is left. */
  current: number | undefined
  change: 'merged' | 'split' | 'removed'
}

export function saveLineage(workspace: Workspace, numbering: PersonNumbering): void {
  const { db } = workspace
  workspace.set('nextPerson', numbering.nextPerson)
  for (const revived of numbering.splitFrom.keys()) {
    db.run("DELETE FROM lineage WHERE person = ? AND change IN ('merged', 'undone')", revived)
  }
  db.insert('INSERT OR REPLACE INTO lineage', [
    ...[...numbering.folded].map(([person, into]) => [person, 'merged', into]),
    ...[...numbering.splitFrom].map(([person, from]) => [person, 'split', from]),
  ])
}

/** After an undo, ids that are back where they were have no history, unless an export has carried the change away. */
export function eraseUndoneLineage(
  { db }: Workspace,
  { folded, splitFrom }: PersonNumbering,
  firstNewId: number,
): void {
  for (const [revived, from] of splitFrom) {
    const sawMerge = `SELECT 1 FROM exported one WHERE person = ?2
      AND NOT EXISTS (SELECT 1 FROM exported WHERE target = one.target AND person = ?1)`
    if (revived < firstNewId && db.count(sawMerge, revived, from) === 0)
      db.run("DELETE FROM lineage WHERE person = ? AND change = 'split'", revived)
  }
  for (const [person, into] of folded) {
    const split = "FROM lineage WHERE person = ? AND change = 'split' AND other = ?"
    if (!db.count(`SELECT 1 ${split}`, person, into) || db.count('SELECT 1 FROM exported WHERE person = ?', person))
      continue
    db.run(`DELETE ${split}`, person, into)
    db.run("UPDATE lineage SET change = 'undone' WHERE person = ? AND change = 'merged'", person)
  }
}

export function saveRemovedPeople({ db }: Workspace, people: readonly number[]): void {
  db.insert(
    'INSERT OR REPLACE INTO lineage',
    people.map((person) => [person, 'removed', null]),
  )
}

/** The id that covers a person's records today, through any number of merges. */
export function currentPerson({ db }: Workspace, person: number): number | undefined {
  return db.column<number>(
    `WITH RECURSIVE trail(id) AS (
       VALUES (CAST(? AS INTEGER)) UNION SELECT other FROM trail JOIN lineage ON person = id AND change IN ('merged', 'undone'))
     SELECT id FROM trail WHERE EXISTS (SELECT 1 FROM records WHERE person = id)`,
    person,
  )[0]
}

/** Ids that were folded into this one, and the one that it was split from. */
export function formerIds({ db }: Workspace, person: number): number[] {
  return db.column<number>(
    `WITH RECURSIVE trail(id) AS (
       VALUES (CAST(?1 AS INTEGER)) UNION SELECT person FROM trail JOIN lineage ON other = id AND change = 'merged')
     SELECT id FROM trail WHERE id != ?1 UNION SELECT other FROM lineage WHERE person = ?1 AND change = 'split'`,
    person,
  )
}

/** Where the records of every id that no longer means what it did have gone. */
export function idChanges({ db }: Workspace): IdChange[] {
  const rows = db.all<{ person: number; change: IdChange['change']; other: number }>(
    "SELECT * FROM lineage WHERE change != 'undone'",
  )
  const successors = new Map(rows.filter((row) => row.change !== 'split').map((row) => [row.person, row.other]))
  const follow = (person: number): number | undefined => {
    let id: number | undefined = person
    while (id && successors.has(id)) id = successors.get(id)
    return id ?? undefined
  }
  return rows.flatMap(({ person, change, other }): IdChange[] => {
    if (change !== 'split') return [{ former: person, current: follow(person), change }]
    return successors.has(person) ? [] : [{ former: other, current: person, change }]
  })
}

/** Every id ever given is in use or in the lineage, and that is quicker to count than the records. */
export function countPeople(workspace: Workspace): number {
  if (workspace.get('cluster')) return workspace.db.count('SELECT count(DISTINCT person) FROM records')
  const retired = workspace.db.count("SELECT count(DISTINCT person) FROM lineage WHERE change != 'split'")
  return (workspace.get('nextPerson') ?? 1) - 1 - retired
}

/** The ids that are out of use, each with why. */
export function retiredIds({ db }: Workspace): Map<number, IdChange['change']> {
  return new Map(
    db.rows<[number, IdChange['change']]>(
      "SELECT person, replace(change, 'undone', 'merged') FROM lineage WHERE change != 'split'",
    ),
  )
}

/** For ids whose records have come back. */
export function reviveIds({ db }: Workspace, people: readonly number[]): void {
  db.run(`DELETE FROM lineage WHERE change != 'split' AND person ${IN_LIST}`, JSON.stringify(people))
}

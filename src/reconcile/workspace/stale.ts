import type { Workspace } from './workspace.ts'

/** The CSV files list people in the order of their ids, and are brought up to date in blocks of this many ids. */
export const PEOPLE_PER_BLOCK = 32

export const blockOf = (person: number): number => Math.floor(person / PEOPLE_PER_BLOCK)

/** Notes that the lines of these people have changed. Call it inside `workspace.change`. */
export function markStale(workspace: Workspace, people: Iterable<number>): void {
  workspace.hold(undefined)
  const blocks = new Set<number>()
  for (const person of people) blocks.add(blockOf(person))
  const { revision } = workspace
  workspace.db.insert(
    'INSERT OR REPLACE INTO stale_blocks',
    [...blocks].map((block) => [block, revision]),
  )
}

export function markAllStale(workspace: Workspace): void {
  const blocks = Math.ceil((workspace.get('nextPerson') ?? 1) / PEOPLE_PER_BLOCK)
  markStale(
    workspace,
    Array.from({ length: blocks }, (_, block) => block * PEOPLE_PER_BLOCK),
  )
}

/** The blocks that have changed since a revision. */
export function staleBlocks({ db }: Workspace, since: number): number[] {
  return db.column('SELECT block FROM stale_blocks WHERE revision > ?', since)
}

export function recordsInBlocks({ db }: Workspace, blocks: readonly number[]): number[] {
  return db.column(
    `SELECT records.key FROM json_each(?) CROSS JOIN records
     ON person >= value * ${PEOPLE_PER_BLOCK} AND person < (value + 1) * ${PEOPLE_PER_BLOCK}`,
    JSON.stringify(blocks),
  )
}

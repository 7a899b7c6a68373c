import { readFile } from 'node:fs/promises'
import { basename, relative } from 'node:path'
import { writeAtomically } from '../../platform/disk/atomic-write.ts'
import { foldWords } from '../../text/fold.ts'
import { lazy } from '../../text/memoize.ts'
import { ConsentGate, type Judged } from '../consent/gate.ts'
import { deleteExports, findExports } from '../outputs/exported-files.ts'
import { RELEASE_REPORT } from '../outputs/names.ts'
import { formerIds } from '../workspace/identity/lineage.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { type ExportState, lastRun, policyIn } from '../workspace/meta.ts'
import { PEOPLE_PER_BLOCK } from '../workspace/stale.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { barOf, ID_MAP, LETTERS, REMOVED_LIST } from './barred.ts'
import { exportsOutdated } from './notices.ts'

/*
 * An export that lies in the workspace can be mailed from at any time, so a later no reaches it too. The person's rows
 * are struck from a file that says whose each row is. Any other file goes.
 */

const CSV_ROW = /(?:"[^"]*"|[^"\n]+)*(?:\n|$)/g
const PERSON_ID = /(?<![A-Za-z0-9])P\d{6,9}(?!\d)/g

/** Looks at the people of these blocks. The caller holds the lock on the files. */
export async function recallFromExports(workspace: Workspace, blocks: readonly number[]): Promise<void> {
  const paths = findExports(workspace)
  const [written, states] = [workspace.get('exports') ?? {}, workspace.get('exportStates') ?? {}]
  if (paths.length === 0 || blocks.length === 0) return
  const gate = new ConsentGate(workspace)
  const people = workspace.db.read(() =>
    blocks.flatMap((block) =>
      gate
        .judgedBetween(block * PEOPLE_PER_BLOCK, (block + 1) * PEOPLE_PER_BLOCK)
        .filter((one) => barOf(gate, one, true)),
    ),
  )
  const { hidesWithheld } = policyIn(workspace)
  const spared = [REMOVED_LIST, RELEASE_REPORT, ...(hidesWithheld ? [] : [ID_MAP])]
  const [struck, removed]: string[][] = [[], []]
  const namesWithheld = lazy(() => workspace.db.read(() => gate.namesWithheldTest()) ?? (() => false))
  for (const path of paths.filter(
    (one) => !spared.some((name) => basename(one).replace(/_changes_\d+/, '') === name),
  )) {
    const state = states[written[relative(workspace.folder, path)]]
    const since = state ? barredSince(state, people, basename(path) === LETTERS) : []
    // Someone who was added since may be named in another's row.
    const isAdded = ({ withheld, members }: Judged): boolean => Boolean(withheld) && members[0].key >= state.nextRecord
    if (since.length === 0 && !(state && hidesWithheld && people.some(isAdded))) continue
    const rows = path.endsWith('.csv')
      ? ((await readFile(path, 'utf8')).match(CSV_ROW) ?? []).filter(Boolean)
      : undefined
    if (since.length === 0 && rows && !rows.slice(1).some(namesWithheld())) continue
    if (rows && (state.isKeyed || rows.slice(1).every((row) => row.match(PERSON_ID)))) {
      const isTheirs = rowTest(workspace, gate, since)
      const kept = rows.filter((row, at) => at === 0 || !(isTheirs(row) || namesWithheld()(row)))
      if (kept.length === rows.length) continue
      await writeAtomically(path, kept.join(''))
      struck.push(path)
    } else {
      removed.push(path)
    }
  }
  if (struck.length + removed.length === 0) return

  workspace.db.write(() => {
    // Changes that were perhaps never imported must be in the next export again.
    if (removed.some((path) => /_changes_\d+\./.test(path)))
      workspace.db.exec(
        "UPDATE exported SET digest = substr(digest, 1, instr(digest, char(1))) || substr(digest, instr(digest, ' '))",
      )
    const [run, names] = [lastRun(workspace), (all: string[]) => all.map((path) => relative(workspace.folder, path))]
    const notice = exportsOutdated({ struck: names(struck), removed: names(removed) })
    workspace.set('run', { ...run, warnings: [...run.warnings, notice] })
  })
  await deleteExports(workspace, removed)
}

function barredSince({ nextRecord, withheld, unmailed }: ExportState, people: Judged[], isForPost: boolean): Judged[] {
  const then = new Set(isForPost ? [...withheld, ...unmailed] : withheld)
  return people.filter(
    (person) => (isForPost || person.withheld) && person.members.some(({ key }) => key < nextRecord && !then.has(key)),
  )
}

/** A row is known by a person id, or else by the id that it was exported under, or by a name. */
function rowTest(workspace: Workspace, gate: ConsentGate, people: readonly Judged[]): (row: string) => boolean {
  const numbers = people.flatMap(({ id }) => [id, ...formerIds(workspace, id)])
  const ids = new Set(numbers.map(formatPersonId))
  const select = `SELECT substr(digest, instr(digest, ' ') + 1) FROM exported WHERE person IN (SELECT value FROM json_each(?))`
  const keys = new Set(workspace.db.column<string>(select, JSON.stringify(numbers)).filter(Boolean))
  const records = people.flatMap(({ members }) => members.map((member) => gate.people.recordOf(member)))
  const named = records.filter(({ given, family }) => given !== '' && family !== '')
  return (row) => {
    const own = row.match(PERSON_ID)
    if (own) return own.some((id) => ids.has(id))
    const words = ` ${foldWords(row)} `
    const hasName = named.some(({ given, family }) => words.includes(` ${given} `) && words.includes(` ${family} `))
    return hasName || keys.has(row.split(',')[0].replaceAll('"', ''))
  }
}

import type { PersonRecord } from '../../../person/record.ts'
import { decisiveLinks } from '../../match/group-people.ts'
import { FINDING_SHIFT } from '../../match/guards.ts'
import { faintBelow } from '../../match/queue.ts'
import { addLinks, type Link, removeLinks } from '../../workspace/link-blocks.ts'
import { lastRun } from '../../workspace/meta.ts'
import { loadMatched } from '../../workspace/records.ts'
import { groupAround, regroup } from '../../workspace/regroup.ts'
import { loadSourceList } from '../../workspace/sources.ts'
import type { RecordKey } from '../../workspace/views.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { isPulled } from './pulled-source.ts'

/* What a push wrote comes back with the next pull. It is the workspace's own word, and no new evidence about anyone else. */

const endsOf = (links: readonly Link[]): RecordKey[] => links.flatMap(({ a, b }) => [a, b])

/**
 * Stores a run. A contact that a push created, and that says nothing new, keeps only its links within its person. Any
 * other that a push wrote to loses its faint links, which would add up to a question.
 */
export function discountingOwnWrites(workspace: Workspace, store: () => void): void {
  const peopleBefore = new Map(
    workspace.db.rows<[RecordKey, number]>(
      `SELECT key, person FROM records WHERE person IN (
         SELECT person FROM crm_writes CROSS JOIN records ON records.key = record WHERE action = 'create')`,
    ),
  )
  store()
  const written = writtenContacts(workspace)
  if (written.size === 0) return
  const { db } = workspace
  const origins = echoesAmong(workspace, written)
  const ofEchoes = removeLinks(db, origins.keys())
  const { keys, grouping } = groupAround(workspace, [...origins.values(), ...endsOf(ofEchoes)])
  const groups = new Map(keys.map((key, at) => [key, grouping.personOf[at]]))
  const isWithin = ({ a, b }: Link): boolean => {
    const [one, other] = [origins.get(a) ?? a, origins.get(b) ?? b]
    return [groups, peopleBefore].some((people) => people.has(one) && people.get(one) === people.get(other))
  }
  addLinks(db, ofEchoes.filter(isWithin))

  const { settings } = lastRun(workspace)
  const { leastProbability, findings } = decisiveLinks(settings)
  const faint = removeLinks(
    db,
    written.keys(),
    ({ probability, signs }) =>
      probability < Math.min(faintBelow(settings), leastProbability) && !findings.includes(signs >> FINDING_SHIFT),
  )
  const ends = endsOf([...ofEchoes.filter((link) => !isWithin(link)), ...faint])
  if (ends.length > 0) regroup(workspace, ends)
}

/** The pulled records that a push wrote to. For one that it created, a record of the person that it was made from. */
function writtenContacts(workspace: Workspace): Map<RecordKey, RecordKey | null> {
  return new Map(
    loadSourceList(workspace)
      .filter(isPulled)
      .flatMap(({ id, stem }) =>
        workspace.db.rows<[RecordKey, RecordKey | null]>(
          `SELECT records.key, max(iif(action = 'create', record, NULL)) FROM crm_writes JOIN records ON source_id = contact
           WHERE source = ? AND person IS NOT NULL AND target LIKE ? GROUP BY records.key`,
          id,
          `${stem}:%`,
        ),
      ),
  )
}

/** The created contacts that only repeat their person, each with its origin. One that a reviewer has ruled on stands as it is. */
function echoesAmong(
  workspace: Workspace,
  written: ReadonlyMap<RecordKey, RecordKey | null>,
): Map<RecordKey, RecordKey> {
  const { db } = workspace
  const ruledOn = new Set(db.column<RecordKey>('SELECT a FROM live_verdicts UNION SELECT b FROM live_verdicts'))
  const echoes = new Map<RecordKey, RecordKey>()
  for (const [key, origin] of written) {
    if (origin === null || ruledOn.has(key)) continue
    const others = db
      .column<RecordKey>('SELECT key FROM records WHERE person = (SELECT person FROM records WHERE key = ?)', origin)
      .filter((other) => !written.get(other))
    const known = new Set(loadMatched(workspace, others).records.flatMap(detailsOf))
    const [contact] = loadMatched(workspace, [key]).records
    if (others.length > 0 && detailsOf(contact).every((detail) => known.has(detail))) echoes.set(key, origin)
  }
  return echoes
}

function detailsOf({ given, family, birthDate, emails, phones, address }: PersonRecord): string[] {
  const door = address.number + address.street
  return Object.entries({
    given: [given],
    family: [family],
    birthDate: [birthDate],
    emails,
    phones,
    door: [door],
  }).flatMap(([field, values]) => values.filter(Boolean).map((value) => `${field} ${value}`))
}

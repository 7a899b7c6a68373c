import type { WithholdingReason } from '../consent/decide-consent.ts'
import { withExportName } from '../consent/for-export.ts'
import { ConsentGate } from '../consent/gate.ts'
import type { FieldEvidence } from '../match/result.ts'
import { cardOf } from '../review/cards.ts'
import { keepCurrent } from '../run/keep-current.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { publishJournal, recordEvent } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import { lastRun, policyIn } from '../workspace/meta.ts'
import { enforceEgressRule } from '../workspace/with-workspace.ts'
import { Workspace } from '../workspace/workspace.ts'
import { FindIndex } from './find-index.ts'
import { rankPeople } from './rank-people.ts'
import { type FindQuery, readQuery } from './read-query.ts'

export interface FindOptions {
  /** The folder that `kithwise reconcile` wrote. Default: "out". */
  workspace?: string
  /** Of an encrypted workspace. */
  key?: Uint8Array
  /** Default: 10. */
  limit?: number
}

export interface FoundPerson {
  person_id: string
  probability: number
  /** What agrees and what differs, the weightiest first. */
  reasons: FieldEvidence[]
  /** Someone whom consent keeps out is found, so that nobody enters them anew, and none of their values is given. */
  withheld?: WithholdingReason
  name?: string
  birthDate?: string
  address?: string
  contact?: string
  deceased?: true
  /** The sources that have a record of them. */
  sources?: string[]
}

export interface FoundPeople {
  /** The likeliest first. */
  matches: FoundPerson[]
}

const USUAL_LIMIT = 10

/** Keeps a workspace open, since opening one checks all of it for damage. */
export interface Finder {
  find(query: FindQuery): Promise<FoundPeople>
  close(): void
}

export async function openFinder({ workspace: folder = 'out', key, limit }: FindOptions = {}): Promise<Finder> {
  const workspace = Workspace.open({ folder, key })
  try {
    enforceEgressRule(policyIn(workspace))
    await keepCurrent(workspace)
    prepareToFind(workspace)
  } catch (error) {
    workspace.close()
    throw error
  }
  return { find: (query) => findPeople(workspace, query, limit), close: () => workspace.close() }
}

/** Builds the index, so that the first visitor need not wait for it. */
export function prepareToFind(workspace: Workspace): void {
  workspace.db.read(() => FindIndex.of(workspace))
}

/** The audit chain gets the ids that were shown, and nothing of what was asked. */
export async function findPeople(
  workspace: Workspace,
  query: FindQuery,
  limit: number = USUAL_LIMIT,
): Promise<FoundPeople> {
  const wanted = readQuery(query)
  const matches = workspace.db.read(() => {
    lastRun(workspace)
    const gate = new ConsentGate(workspace)
    return rankPeople(workspace, gate.people, wanted)
      .slice(0, limit)
      .map(({ person, probability, evidence }): FoundPerson => {
        const reasons = evidence.sort((a, b) => b.weight - a.weight)
        const match = { person_id: formatPersonId(person.id), probability, reasons }
        const withheld = gate.reasonFor(person.id)
        if (withheld) return { ...match, withheld }
        const { name, birthDate, address, contact } = cardOf(gate.people, person)
        const sources = [...new Set(person.members.map(({ source }) => withExportName(gate.sources[source]).name))]
        const isDeceased = gate.restrictionsOf(person).has('deceased')
        return { ...match, name, birthDate, address, contact, ...(isDeceased && { deceased: true }), sources }
      })
  })
  recordEvent(workspace, { kind: 'find', shown: matches.map((match) => match.person_id) })
  await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
  return { matches }
}

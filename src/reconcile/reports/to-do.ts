import { DAY_MS } from '../../person/date.ts'
import { localDay } from '../consent/consent-dates.ts'
import { withholdingReason } from '../consent/decide-consent.ts'
import { type Cleared, ConsentGate, type Judged } from '../consent/gate.ts'
import { consentReader } from '../consent/read-consent.ts'
import { type Amount, formatAmount } from '../giving/money.ts'
import { tallyGiving } from '../giving/tally-giving.ts'
import { writtenNameOf } from '../households/addressee.ts'
import type { Reason } from '../match/result.ts'
import { allQuestions } from '../review/questions.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { publishJournal, recordEvent } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import { lastRun, type Meta } from '../workspace/meta.ts'
import type { Workspace } from '../workspace/workspace.ts'

interface Listed<Item> {
  total: number
  /** The first few. */
  items: Item[]
}

export interface ToDo {
  days: number
  /** People whose consent runs out within those days, the soonest first. */
  consentsEnding: Listed<{ id: string; name: string; ends: string }>
  /** Absent before the first export. */
  newSinceExport?: Listed<{ id: string; name: string }> & { exportedAt: string }
  /** `moves` is the money that a yes would add to the largest giver's total, and `gain` how many people fewer it leaves. `place` is its position among those of its reason. */
  questions: Listed<{
    id: string
    reason: Reason
    place: number
    gain: number
    moves: { amount: string; currency: string }[]
  }>
}

/** What needs doing this month. It names nobody whom consent keeps out. Use it within a transaction. */
export function toDoOf(workspace: Workspace, { days = 30, most = 10, now = new Date() } = {}): ToDo {
  lastRun(workspace)
  const gate = new ConsentGate(workspace, 'csv', now)
  const named = (person: Judged): { id: string; name: string } => ({
    id: formatPersonId(person.id),
    name: writtenNameOf(gate, gate.pass(person) as Cleared).whole,
  })

  const ending = workspace.get('cluster')
    ? []
    : endingConsents(gate, localDay(now), localDay(new Date(now.getTime() + days * DAY_MS)))
  const last = workspace.get('lastExport')
  const fresh = last ? freshPeople(gate, last) : []
  const questions = weighQuestions(workspace, gate)
  return {
    days,
    consentsEnding: {
      total: ending.length,
      items: ending.slice(0, most).map(({ person, ends }) => ({ ...named(person), ends })),
    },
    newSinceExport: last && { exportedAt: last.at, total: fresh.length, items: fresh.slice(0, most).map(named) },
    questions: { total: questions.length, items: questions.slice(0, most) },
  }
}

function freshPeople(gate: ConsentGate, { nextPerson, absent = [] }: Meta['lastExport']): Judged[] {
  const lacked = new Set(absent)
  const fresh: Judged[] = []
  for (const person of gate.judged(undefined, absent[0] ?? nextPerson))
    if (!person.withheld && (person.id >= nextPerson || lacked.has(person.id))) fresh.push(person)
  return fresh
}

/** For the command line, where the list leaves the workspace. */
export async function listToDo(workspace: Workspace, options: { days?: number; most?: number }): Promise<ToDo> {
  const toDo = workspace.db.read(() => toDoOf(workspace, options))
  recordEvent(workspace, {
    kind: 'to-do',
    consentsEnding: toDo.consentsEnding.total,
    fresh: toDo.newSinceExport?.total,
  })
  await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
  return toDo
}

/** Those whom the gate would withhold after the horizon, if consent were required, and does not today. */
function endingConsents(gate: ConsentGate, today: string, horizon: string): { person: Judged; ends: string }[] {
  const canEnd = gate.sources.map(({ consent }) => consent?.expires !== undefined)
  if (!canEnd.includes(true)) return []
  const readers = gate.sources.map(({ consent }) => consentReader(consent))
  const dayAfter = (day: string): string => new Date(Date.parse(day) + DAY_MS).toISOString().slice(0, 10)
  const ending: { person: Judged; ends: string }[] = []
  for (const person of gate.judged({ adds: canEnd, fills: canEnd })) {
    if (person.withheld) continue
    const consents = person.members.map(({ source, cells }) => readers[source](cells))
    const hasExpired = (day: string): boolean =>
      withholdingReason(consents, { today: day, requireConsent: true, destination: 'csv' }) === 'expired'
    const ends = consents
      .map((consent) => consent?.expires?.earliest ?? '')
      .sort()
      .find((day) => day >= today && day <= horizon && hasExpired(dayAfter(day)))
    if (ends && !hasExpired(today)) ending.push({ person, ends })
  }
  return ending.sort((a, b) => a.ends.localeCompare(b.ends))
}

function weighQuestions(workspace: Workspace, gate: ConsentGate): ToDo['questions']['items'] {
  const questions = allQuestions(workspace)
  if (questions.length === 0) return []
  const all = gate.sources.map(() => true)
  const givers = workspace.get('cluster')
    ? []
    : tallyGiving(workspace, gate, { filter: { adds: all, fills: all }, period: {} }).givers
  const totalsOf = new Map(givers.map(({ person, totals }) => [person.id, totals]))
  const larger = (one: Amount, other: Amount): Amount => (one > other ? one : other)

  const places = new Map<Reason, number>()
  const weighed = questions.map(({ id, reason, gain, pairs }) => {
    const totals = [...new Set(pairs.flatMap(({ people }) => people))].flatMap((person) => totalsOf.get(person) ?? [])
    const moves = [...new Set(totals.map(({ currency }) => currency))].flatMap((currency) => {
      const amounts = totals.filter((total) => total.currency === currency).map(({ total }) => total)
      const amount = amounts.reduce((sum, more) => sum + more) - amounts.reduce(larger)
      return amount > 0n ? [{ amount, currency }] : []
    })
    const place = places.get(reason) ?? 0
    for (const held of new Set(pairs.map((pair) => pair.reason))) places.set(held, (places.get(held) ?? 0) + 1)
    return { id, reason, place, gain, moves, size: moves.map(({ amount }) => amount).reduce(larger, 0n) }
  })
  return weighed
    .sort((a, b) => Number(b.size - a.size) || b.gain - a.gain)
    .map(({ size: _, moves, ...question }) => ({
      ...question,
      moves: moves.map(({ amount, currency }) => ({ amount: formatAmount(amount), currency })),
    }))
}

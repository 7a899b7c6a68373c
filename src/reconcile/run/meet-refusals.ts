import { restrictionReader } from '../consent/channels.ts'
import { isBefore } from '../consent/consent-dates.ts'
import { indexRefusals, type LastingRefusal, liftedTest } from '../consent/lasting.ts'
import type { Rollback } from '../consent/older-copies.ts'
import { type Consent, consentReader } from '../consent/read-consent.ts'
import { type CellRefusal, refusalReader } from '../consent/row-refusals.ts'
import { SharedRows, visitRecords } from '../consent/shared-rows.ts'
import { isAnswerIn, saysYesIn } from '../consent/yes-in-cell.ts'
import { unpackCells } from '../workspace/cells.ts'
import { packFacts } from '../workspace/facts.ts'
import { type Member, People } from '../workspace/people.ts'
import { idOf } from '../workspace/records.ts'
import { KEPT_ROW } from '../workspace/sources.ts'
import { layoutOf } from './changed-rows.ts'
import { allRows, type SourceUpdate } from './plan-update.ts'
import type { PlannedRow } from './planned-rows.ts'
import { ANY_COLUMN, keysOf, type Ledger } from './refusal-ledger.ts'

/** After the plan is stored: new and edited records meet the lasting refusals. */
export function meetRefusals(ledger: Ledger, rollbacks: ReadonlyMap<SourceUpdate, Rollback>): void {
  if (ledger.refusals.length === 0) return
  const recognize = ledger.recognizer()
  const old = ledger.refusals.filter(({ id }) => id <= ledger.lastOld)
  const byCell = indexRefusals(old, ({ cell, records }) => (records.length > 0 ? [cell] : []))
  const held = indexRefusals(old, ({ records }) => records)
  for (const [update, rollback] of rollbacks) {
    const { source, previous } = update
    const read = refusalReader(source)
    const readConsent = consentReader(source.consent)
    const hasNewLayout = layoutOf(source) !== (previous && layoutOf(previous))
    for (const planned of allRows(update)) {
      const { key, cells, record, earlier, copy, row, isEdited: isRowEdited } = planned
      const id = idOf(cells, source.mapping.idColumn)
      const isNew = !earlier?.present
      const mayBeNewToUs = isNew || earlier.facts !== packFacts(record)
      const surely = mayBeNewToUs ? recognize(key, record, id, isNew) : []
      const isKnown = surely.length > 0 || held.has(key)
      if (!isKnown || row === KEPT_ROW || !(isNew || hasNewLayout || isRowEdited)) continue
      const hasGoneBack = rollback.isOlder(planned)
      const consent = readConsent(cells)
      for (const refusal of [...surely, ...(held.get(key) ?? [])]) {
        if (refusal.kind !== 'expiry' || refusal.id > ledger.lastOld) continue
        if (!isNew && !hasNewLimit(refusal.scope ? 'scope' : 'expires', update, cells, earlier)) continue
        if (hasGoneBack && ledger.isWider(consent, refusal)) continue
        const isOwnCell = refusal.cell === ledger.cellMark(source, ANY_COLUMN, id, record)
        const isSuperseded = refusal.scope
          ? isOwnCell && consent?.status === 'granted' && source.consent?.scope !== undefined
          : supersedes(consent, refusal, isOwnCell)
        if (isSuperseded && ledger.isAllOnePerson([key, ...refusal.records])) ledger.ended.add(refusal)
      }
      // The very cell is back. It speaks for itself again, if it still says no or has plainly been changed.
      const said = read(cells)
      for (const [column, text] of cells.entries()) {
        for (const refusal of byCell.get(ledger.cellMark(source, column, id, record)) ?? []) {
          const again = said.find((other) => other.column === column && other.kind === refusal.kind)
          const isAsStrict =
            again &&
            (!again.isUnclear || refusal.isUnclear) &&
            (!again.date || again.date.latest >= refusal.date.latest)
          const isBackEdited = refusal.rowLeft && isNew && copy === 1 && isAnswerIn(source, column, text)
          const day = consent?.date
          const isOlder = day !== undefined && isBefore(day, refusal.date)
          const isAnswered = refusal.awaitsYes && !isOlder && saysYesIn(source, column, text)
          const isEdited = !again && !hasGoneBack && ((isBackEdited && id !== '') || isAnswered)
          if (!(isAsStrict || isEdited) || !ledger.isAllOnePerson([key, ...refusal.records])) continue
          ledger.ended.add(refusal)
          if (isEdited && refusal.kind !== 'expiry')
            ledger.endedByEdit.push({ key, kind: refusal.kind, source, row, column })
        }
      }
    }
  }
}

/** After the plan is stored: "Do Not Mail" in a couple's row is each partner's too. */
export function shareOptOuts(ledger: Ledger): void {
  const people = new People(ledger.workspace)
  const readers = people.sources.map(restrictionReader)
  const isLifted = liftedTest(ledger.workspace)
  const optOutsOf = (id: number): (CellRefusal & { member: Member })[] =>
    people.withIds([id])[0].members.flatMap((member) =>
      readers[member.source](member.cells)
        .filter(({ kind }) => kind !== 'deceased' && !isLifted(member, kind))
        .map((optOut) => ({ ...optOut, member })),
    )
  const rows = new SharedRows(ledger.workspace, (id) => optOutsOf(id).length > 0)
  visitRecords(ledger.workspace, [rows.visitor])
  const held = indexRefusals(ledger.refusals, (refusal) => (ledger.ended.has(refusal) ? [] : refusal.records))
  for (const [id, named] of rows.ties) {
    for (const { member, ...optOut } of optOutsOf(id)) {
      for (const partner of people.withIds([...named])) {
        if (keysOf(partner).some((key) => held.get(key)?.some(({ kind }) => kind === optOut.kind))) continue
        const refusal = ledger.begin(
          optOut,
          people.sources[member.source],
          member.cells,
          people.recordOf(member),
          false,
        )
        refusal.sharedWith = member.key
        ledger.extend(refusal, people, partner)
      }
    }
  }
}

/** Whether an edit or a new column has changed what a row says of its consent's end or scope. */
function hasNewLimit(
  limit: 'expires' | 'scope',
  { source, previous }: SourceUpdate,
  cells: readonly string[],
  earlier: PlannedRow['earlier'],
): boolean {
  const before = earlier && unpackCells(earlier.cells)[previous?.consent?.[limit] ?? ANY_COLUMN]
  return cells[source.consent?.[limit] ?? ANY_COLUMN] !== before
}

/** Only another end takes the place of an end. The word "expired" gives way to a yes in its own row too. */
function supersedes(consent: Consent | undefined, { expires }: LastingRefusal, isOwnRow: boolean): boolean {
  if (consent?.expires) return consent.status === 'granted' || isOwnRow
  return isOwnRow && !expires && consent?.status === 'granted'
}

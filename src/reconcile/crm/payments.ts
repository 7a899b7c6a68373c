import { foldWords } from '../../text/fold.ts'
import type { ConsentGate } from '../consent/gate.ts'
import { findGiftColumns } from '../giving/gift-columns.ts'
import { giftReader } from '../giving/read-gifts.ts'
import { paidOutTest } from '../reports/nobody.ts'
import type { Member } from '../workspace/people.ts'

/** The money has not come, but someone real has promised it. */
const STILL_TO_COME = /\b(pend|process|progress|overdue|pledged|prospecting|scheduled|hold|held|unpaid|unclaimed|yet)/
const TRIAL = /\b(test|sandbox|demo|dummy|prueba|live ?mode|live\b)/

/** Tells whether a row is money that went out, or a payment that failed or was a test. */
export function voidPaymentTest(gate: ConsentGate): (member: Member) => boolean {
  const { sources } = gate
  const columns = sources.map((source) => findGiftColumns(source))
  const listsGifts = columns.map(({ holds }) => holds === 'gifts')
  const rows = sources.map((): (readonly string[])[] => [])
  for (const { members } of listsGifts.includes(true) ? gate.judged() : [])
    for (const { source, cells } of members) if (listsGifts[source]) rows[source].push(cells)
  const readers = sources.map((source, at) => listsGifts[at] && giftReader(source, columns[at], {}, rows[at]))
  const isPaidOut = paidOutTest(sources)

  return (member) => {
    if (isPaidOut(member)) return true
    const { source, cells } = member
    const read = readers[source]
    if (!read) return false
    const { objection, noted, mark } = read(cells)
    if (objection?.reason === 'failed or pending') return !STILL_TO_COME.test(foldWords(cells[objection.column]))
    if (mark?.says !== 'no money') return noted?.fate === 'failed'
    return TRIAL.test(foldWords(`${sources[source].headers[mark.column]} ${cells[mark.column]}`))
  }
}

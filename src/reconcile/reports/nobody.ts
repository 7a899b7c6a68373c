import { classifyLabel } from '../../person/labels/classify-label.ts'
import { isPaymentOut } from '../../person/payments-out.ts'
import { wordSet } from '../../text/word-list.ts'
import { findGiftColumns } from '../giving/gift-columns.ts'
import { isMoneyOut } from '../giving/read-gifts.ts'
import type { Member, Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'

/* Rows that stand for nobody whom we serve or write to. */

/** What many people share, or what is said of the row itself. */
const TELLS_NOBODY_APART = wordSet(`sex age grade title suffix city region postcode city_state_zip contact_type
  is_organization updated deleted name_quality dob_quality`)

/** Tells whether records have no name, contact, id or birth date, like an unfilled slot or an anonymous visit. */
export function unnamedTest(sources: readonly Source[]): (person: Pick<Person, 'members'>) => boolean {
  const telling = sources.map(({ mapping: { columns, idColumn }, headers, existing }) => {
    const own = columns.filter(({ field }) => !TELLS_NOBODY_APART.has(field)).map(({ column }) => column)
    // A client's number names someone, and a response's does not.
    const hasOwnId = idColumn !== undefined && (existing || classifyLabel(headers[idColumn]).owner === 'own')
    return hasOwnId ? [...own, idColumn] : own
  })
  return ({ members }) =>
    !members.some(({ source, cells }) => telling[source].some((column) => /[\p{L}\p{N}]/u.test(cells[column])))
}

/** Tells whether a row is money that went out. */
export function paidOutTest(sources: readonly Source[]): (member: Member) => boolean {
  const columns = sources.map((source) => findGiftColumns(source))
  return ({ source, cells }) =>
    isPaymentOut(sources[source], cells) || (columns[source].holds === 'gifts' && isMoneyOut(columns[source], cells))
}

import { findGiftColumns } from '../giving/gift-columns.ts'
import { isMoneyOut } from '../giving/read-gifts.ts'
import type { Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'

/** Tells whether someone is known only as having been paid, like the landlord in a bank statement. They are no contact. */
export function payeeTest(sources: readonly Source[]): (person: Person) => boolean {
  const columns = sources.map((source) => findGiftColumns(source))
  return ({ members }) =>
    members.every(({ source, cells }) => columns[source].holds === 'gifts' && isMoneyOut(columns[source], cells))
}

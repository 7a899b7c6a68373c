import type { Judged } from '../consent/gate.ts'
import type { Member } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import type { GiftRow } from './refunds.ts'

const SAYS_WHO = ['first_name', 'last_name', 'full_name', 'organization', 'email', 'phone', 'address']

/** All that a row says of who gave it. */
export const writtenGiver = ({ mapping }: Source, { cells }: Member): string =>
  mapping.columns
    .flatMap(({ field, column }) => (SAYS_WHO.includes(field) ? cells[column].trim().toLowerCase() : []))
    .join('\t')

/** Tells whether any of a person's records says who they are. */
export function giverTest(sources: readonly Source[]): (person: Judged) => boolean {
  const columns = sources.map(({ mapping }) => mapping.columns.filter(({ field }) => SAYS_WHO.includes(field)))
  const saysWho = ({ source, cells }: Member): boolean => columns[source].some(({ column }) => cells[column].trim())
  return ({ members }) => members.some(saysWho)
}

/** An accounting report names each donor once, on a row above their gifts. Gives those gifts to them, and drops that row. */
export function underHeadings(rows: readonly GiftRow[], isGiver: (person: Judged) => boolean): GiftRow[] {
  const isHeading = ({ member, person }: GiftRow): boolean =>
    member.cells.filter(Boolean).length === 1 && isGiver(person)
  const plain = new Set<number>()
  for (const { member, person, gift } of rows) if (gift.amount !== 0n && isGiver(person)) plain.add(member.source)
  const grouped = rows
    .filter(({ member }) => !plain.has(member.source))
    .sort((a, b) => a.member.source - b.member.source || a.member.row - b.member.row)
  const headings = new Set<GiftRow>()
  let heading: GiftRow | undefined
  for (const [at, row] of grouped.entries()) {
    // A row that is missing between two was a total, or the heading of someone who has been deleted.
    const before = grouped[at - 1]?.member
    if (before?.source !== row.member.source || before.row !== row.member.row - 1) heading = undefined
    if (isHeading(row)) heading = row
    else if (heading && !isGiver(row.person)) {
      row.person = heading.person
      headings.add(heading)
    }
  }
  return rows.filter((row) => !headings.has(row))
}

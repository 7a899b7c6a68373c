import type { ColumnPlan } from '../../person/column-plan.ts'
import { gapFiller } from '../../person/fill-gaps.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import type { ResolvedPerson, SourceRow } from '../../person/resolve.ts'
import { narrowRefusalTest, type Restriction, restrictingColumn } from '../consent/channels.ts'
import { isPassedOver } from '../consent/read-consent.ts'
import type { SystemId } from '../crm/crm-ids.ts'
import { rankIds } from '../crm/duplicates.ts'
import type { People, Person } from './people.ts'

type Layout = Pick<People, 'plan' | 'sources'>
type Step = (person: Person & ResolvedPerson) => void

/** `restrictionsOf` gives the person's, from whichever column, present or gone. */
export type RowFinisher = (person: Person & ResolvedPerson, restrictionsOf: () => readonly Restriction[]) => void

/** So that a system reads the cell as it reads its own. */
const OPPOSITES: Partial<Record<string, string>> = { 0: '1', 1: '0', n: 'Y', y: 'N', false: 'true', true: 'false' }

/** Makes a person's chosen values fit to mail from and to import. */
export function rowFinisher(people: Layout): RowFinisher {
  const fillGaps = gapFiller(people.plan)
  const [keepRefusals, keepId] = [refusalKeeper(people), idKeeper(people)]
  return (person, restrictionsOf) => {
    fillGaps(person.cells)
    keepRefusals(person, restrictionsOf)
    if (person.lost.length === 0) return
    keepId(person)
    strikeKeptValues(people.plan, person)
  }
}

/** A value that lost may have come back, as a first name does from the whole name that won. */
function strikeKeptValues({ headers }: ColumnPlan, { cells, lost }: ResolvedPerson): void {
  let length = 0
  for (const other of lost) if (other.value !== cells[headers.indexOf(other.column)]) lost[length++] = other
  lost.length = length
}

/** In a column such as "Do not email" or "Deceased", one record's no wins. Otherwise a merge could put someone back on a list. */
function refusalKeeper({ plan, sources }: Layout): RowFinisher {
  const isUnmarked = (column: number): boolean =>
    plan.targets.every(
      (targets, at) => !targets.includes(column) || isPassedOver(sources[at].consent, targets.indexOf(column)),
    )
  const columns = plan.headers.flatMap((header, column) => {
    if (plan.fields[column] || isUnmarked(column)) return []
    const restricting = restrictingColumn(header)
    const isNo = narrowRefusalTest(header)
    const read = restricting?.read ?? (isNo && ((text: string): string[] => (isNo(text) ? [header] : [])))
    return read
      ? [{ header, column, read: read as (text: string) => readonly string[], about: restricting?.about }]
      : []
  })
  const isAboutKinds = columns.some(({ about }) => about)
  return (person, restrictionsOf) => {
    const restrictions = isAboutKinds ? restrictionsOf() : []
    if (person.lost.length + restrictions.length === 0) return
    for (const { header, column, read, about } of columns) {
      for (const { value } of person.lost.filter((other) => other.column === header)) {
        const kept = read(person.cells[column])
        if (read(value).every((kind) => kept.includes(kind))) continue
        if (kept.length === 0) overrule(plan, person, column, value)
        else person.cells[column] += `${/\|/.test(value + person.cells[column]) ? '|' : '; '}${value}`
      }
      if (about?.kinds.some((kind) => restrictions.includes(kind)) && read(person.cells[column]).length === 0)
        person.cells[column] = OPPOSITES[person.cells[column].toLowerCase()] ?? about.no
    }
  }
}

/** An id column shows the id that the merge list keeps, and one of the user's own system before any other. */
function idKeeper({ plan, sources }: Layout): Step {
  const idColumns = sources.map(({ mapping: { idColumn }, headers, existing }) =>
    idColumn !== undefined && (existing || classifyLabel(headers[idColumn]).owner === 'own') ? idColumn : undefined,
  )
  const isOfOwnSystem = ({ member }: SystemId): boolean => member !== undefined && sources[member.source].existing
  return (person) => {
    const offers: SystemId[] = []
    for (const member of person.members) {
      const idColumn = idColumns[member.source]
      if (idColumn === undefined) continue
      const id = member.cells[idColumn].trim()
      if (id) offers.push({ system: String(plan.targets[member.source][idColumn]), id, member })
    }
    const ranked = rankIds(offers, sources)
    const settled: string[] = []
    for (const { system, id } of ranked.filter(isOfOwnSystem).concat(ranked)) {
      if (settled.includes(system)) continue
      settled.push(system)
      overrule(plan, person, Number(system), id)
    }
  }
}

/** Puts one of the values that lost into its column, and lists the others as lost in its place. */
function overrule(
  plan: ColumnPlan,
  { cells, lost, members }: ResolvedPerson & { members: readonly SourceRow[] },
  column: number,
  kept: string,
): void {
  if (cells[column] === kept) return
  const header = plan.headers[column]
  const others = members
    .map(({ source, cells: own, record }) => ({
      column: header,
      value: own[plan.targets[source].indexOf(column)]?.trim() ?? '',
      record,
    }))
    .filter(({ value }) => value !== '' && value !== kept)
  const before = lost.filter((other) => other.column === header)
  lost.splice(lost.indexOf(before[0]), before.length, ...others)
  cells[column] = kept
}

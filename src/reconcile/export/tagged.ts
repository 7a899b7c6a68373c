import { CsvFile } from '../../formats/table/table-files.ts'
import { freeHeader } from '../columns/find-header.ts'
import { withExportName } from '../consent/for-export.ts'
import { formatHouseholdId } from '../households/households.ts'
import { unnamedTest } from '../reports/nobody.ts'
import { COUNTERPARTY_HEADER } from '../sources/counterparty.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { Member, Person } from '../workspace/people.ts'
import { DOCUMENTS, type Source } from '../workspace/sources.ts'
import type { BuiltList, ListJob } from './export-list.ts'

export const TAGGED_FOLDER = 'tagged'

/** Each source as it was read, less the rows of people who are withheld, with two columns more. */
export function taggedFiles({ gate, chosen, households }: ListJob): BuiltList {
  const { sources } = gate
  const rows = sources.map((): { member: Member; ids: string[] }[] => [])
  const identifiesNobody = unnamedTest(sources)
  const ofNobody: Member[] = []
  const counts = { people: 0, withheld: 0 }

  for (const person of gate.judged()) {
    const isChosen = person.members.some(({ source }) => chosen.adds[source])
    const members = gate.shown(asRead(person, sources)).members.filter(({ source }) => chosen.fills[source])
    if (person.withheld === 'no person') {
      if (isChosen && gate.clearsRowOfNobody(person)) ofNobody.push(...members)
    } else if (person.withheld) {
      counts.withheld += Number(isChosen)
    } else if (isChosen && identifiesNobody(person)) {
      for (const member of members) rows[member.source].push({ member, ids: ['', ''] })
    } else if (isChosen) {
      counts.people++
      chosen.count(members)
      const ids = [formatPersonId(person.id), formatHouseholdId(households?.[person.id])]
      for (const member of members) rows[member.source].push({ member, ids })
    }
  }

  // An anonymous gift or a withdrawal stays in its table, untagged, unless it may be the row of someone who is withheld.
  for (const member of ofNobody)
    if (!isMarkedDeleted(sources[member.source], member.cells)) rows[member.source].push({ member, ids: ['', ''] })

  const names = new Set<string>()
  const files = sources.map((source, at) => {
    let name = withExportName(source).name.replace(/[\p{Cc}<>:"/\\|?*]|^\./gu, '_')
    if (names.has(name.toLowerCase())) name += `-${source.id}`
    names.add(name.toLowerCase())
    const file = chosen.fills[at] ? taggedFile(source, rows[at]) : undefined
    return { kind: 'tagged' as const, name: `${TAGGED_FOLDER}/${name}.csv`, file }
  })
  return { ...counts, files, warnings: [] }
}

/** Without reviewers' corrections. */
function asRead({ id, members }: Person, sources: readonly Source[]): Person {
  const uncorrected = (member: Member): Member => {
    const cells = [...member.cells]
    for (const { header, original } of member.edits) cells[sources[member.source].headers.indexOf(header)] = original
    return { ...member, cells }
  }
  return { id, members: members.map(uncorrected) }
}

function isMarkedDeleted({ mapping }: Source, cells: readonly string[]): boolean {
  return mapping.columns.some(
    ({ field, column }) => field === 'deleted' && !/^(|0|n|no|false)$/i.test(cells[column].trim()),
  )
}

function taggedFile({ headers, type }: Source, rows: { member: Member; ids: string[] }[]): CsvFile {
  const ownOf = (cells: readonly string[]): string[] => cells.filter((_, at) => headers[at] !== COUNTERPARTY_HEADER)
  const file = new CsvFile(ownOf([...headers, freeHeader(headers, 'person_id'), freeHeader(headers, 'household_id')]))
  const documentName = type === DOCUMENTS ? headers.indexOf('Document') : -1
  for (const { member, ids } of rows.sort((a, b) => a.member.row - b.member.row || a.member.key - b.member.key)) {
    const cells = [...member.cells, ...ids]
    if (documentName >= 0) cells[documentName] = ''
    file.add(ownOf(cells))
  }
  return file
}

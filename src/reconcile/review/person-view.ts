import { holdsNotes } from '../../person/consent/headers.ts'
import { narrowRefusalTest, restrictingColumn } from '../consent/channels.ts'
import { consentUseOf } from '../consent/read-consent.ts'
import { IN_LIST } from '../workspace/database.ts'
import type { People, Person } from '../workspace/people.ts'
import type { CellView, PersonView, RecordKey, RecordView } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { cardOf } from './cards.ts'

export function personView(workspace: Workspace, people: People, person: Person): PersonView {
  const readings = loadReadings(workspace, person)
  const choices = people.choices(person)

  const records = person.members.map((member): RecordView => {
    const { name, headers, mapping } = people.sources[member.source]
    const cells = headers.map((header, cell): CellView => {
      const column = people.columnOf(member, cell)
      const field = mapping.columns.find((mapped) => mapped.column === cell)?.field
      const choice = choices?.get(column)
      return {
        header,
        column,
        field,
        value: member.cells[cell],
        original: member.edits.find((edit) => edit.header === header && edit.value !== null)?.original,
        chosen: (choice?.member === member && choice.cell === cell) || undefined,
        fixed: isFixed(people, member.source, cell) || undefined,
        reading: readings.get(`${member.key} ${header}`),
      }
    })
    const { key, record, row } = member
    return { key, record, source: name, row, birthDate: people.recordOf(member).birthDate, cells }
  })

  const { cells } = people.resolve(person)
  const values = people.plan.headers.map((column, at) => ({ column, field: people.plan.fields[at], value: cells[at] }))
  return { ...cardOf(people, person), values, records }
}

/** The row keeps the oldest id and every refusal, whatever a reviewer would choose. */
export function isFixed({ sources, plan }: People, source: number, cell: number): boolean {
  const column = plan.targets[source][cell]
  const header = plan.headers[column]
  const isId = sources.some(({ mapping }, at) => plan.targets[at][mapping.idColumn ?? -1] === column)
  const restricts =
    !plan.fields[column] && !holdsNotes(header) && Boolean(restrictingColumn(header) ?? narrowRefusalTest(header))
  return isId || restricts || consentUseOf(sources[source].consent, cell) !== undefined
}

export function imageOf({ db }: Workspace, record: RecordKey, header: string): Uint8Array | undefined {
  const [image] = db.column<ArrayBuffer | null>(
    'SELECT image FROM readings WHERE record = ? AND header = ?',
    record,
    header,
  )
  return image ? new Uint8Array(image) : undefined
}

function loadReadings({ db }: Workspace, { members }: Person): Map<string, CellView['reading']> {
  const rows = db.rows<[RecordKey, string, number, string, string | null, number]>(
    `SELECT record, header, confidence, place, excerpt, image IS NOT NULL FROM readings WHERE record ${IN_LIST}`,
    JSON.stringify(members.map(({ key }) => key)),
  )
  return new Map(
    rows.map(([record, header, confidence, place, excerpt, hasImage]) => [
      `${record} ${header}`,
      { confidence, place, excerpt: excerpt ?? undefined, hasImage: hasImage === 1 },
    ]),
  )
}

import type { PersonRecord } from '../../person/record.ts'
import { marksOf } from '../retention/marks.ts'
import { unpackCells } from '../workspace/cells.ts'
import { idOf } from '../workspace/records.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { RunPlan } from './plan-run.ts'

export interface MovedRecord {
  from: RecordKey
  to: RecordKey
  person: number
  home: number
}

const nameOf = ({ given, family }: PersonRecord): string => `${given} ${family}`

/** Of these people's records, those that leave one file and are new in another. They are known as a record that returns is. */
export function movedRecords(workspace: Workspace, { updates }: RunPlan, people: ReadonlySet<number>): MovedRecord[] {
  const leaving = updates.flatMap(({ departed }) => departed.filter(({ person }) => people.has(person)))
  if (leaving.length === 0) return []
  const names = new Set(leaving.map(({ record }) => nameOf(record)))
  const arrivals = new Map<string, { key: RecordKey; source: number }[]>()
  const arrivingNames = new Set<string>()
  for (const { source, added } of updates) {
    if (leaving.every(({ record }) => record.source === source.id)) continue
    for (let nth = 0; nth < added.length; nth++) {
      if (!names.has(nameOf(added.records.at(nth)))) continue
      const { key, cells, record } = added.at(nth)
      const arrival = { key, source: source.id }
      arrivingNames.add(nameOf(record))
      for (const mark of marksOf(workspace, { id: idOf(cells, source.mapping.idColumn), cells, record }))
        arrivals.get(mark)?.push(arrival) ?? arrivals.set(mark, [arrival])
    }
  }

  const taken = new Set<RecordKey>()
  return leaving.flatMap(({ key: from, person, home, id, cells, record }) => {
    if (!arrivingNames.has(nameOf(record))) return []
    for (const mark of marksOf(workspace, { id, cells: unpackCells(cells), record })) {
      const arrival = arrivals.get(mark)?.find(({ key, source }) => source !== record.source && !taken.has(key))
      if (!arrival) continue
      taken.add(arrival.key)
      return [{ from, to: arrival.key, person, home }]
    }
    return []
  })
}

import { CsvFile } from '../../formats/table/table-files.ts'
import type { Notice } from '../../text/notice.ts'
import { freeHeader } from '../columns/find-header.ts'
import { withExportName } from '../consent/for-export.ts'
import { ConsentGate, type Judged } from '../consent/gate.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { policyIn } from '../workspace/meta.ts'
import type { Member } from '../workspace/people.ts'
import { DOCUMENTS } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { columnsNotCarried, differenceFinder } from './differences.ts'
import { lostOptOutFinder, OPT_OUT_NAMES } from './lost-opt-outs.ts'
import { columnsNotInNew, repeatedInNew, withheldNotListed } from './notices.ts'

/** Positions among the workspace's sources. */
export interface Sides {
  old: number[]
  new: number[]
}

export type ComparisonFile = 'only_old' | 'only_new' | 'changed' | 'lost_opt_outs' | 'undecided' | 'corrections'

/** People, not rows. */
export interface ComparisonCounts {
  inBoth: number
  onlyOld: number
  onlyNew: number
  /** Of those in both. */
  changed: number
  lostOptOuts: number
  /** In one list only, unless a reviewer finds them to be someone who is only in the other. */
  undecided: number
}

const REPEATS_NAMED = 10

export function comparisonFiles(
  workspace: Workspace,
  sides: Sides,
): { files: Record<ComparisonFile, CsvFile>; counts: ComparisonCounts; warnings: Notice[] } {
  const gate = new ConsentGate(workspace)
  const { hidesWithheld } = policyIn(workspace)
  const [findDifferences, findLostOptOuts] = [differenceFinder(gate.people), lostOptOutFinder(gate.sources)]
  const idOf = ({ source, sourceId, row }: Member): string => {
    const own = gate.sources[source].mapping.idColumn === undefined ? `row ${row}` : sourceId
    const isAlone = [sides.old, sides.new].some((side) => side.length === 1 && side[0] === source)
    return isAlone ? own : `${withExportName(gate.sources[source]).name}:${own}`
  }
  const lists = { old: rowList(gate, sides.old, 'old_id', idOf), new: rowList(gate, sides.new, 'new_id', idOf) }
  const files = {
    only_old: lists.old.file,
    only_new: lists.new.file,
    changed: new CsvFile(['old_id', 'new_id', 'field', 'old_value', 'new_value', 'change', 'person_id']),
    lost_opt_outs: new CsvFile(['old_id', 'new_id', 'opt_out', 'person_id']),
    undecided: new CsvFile(['list', 'id', 'person_id']),
    corrections: new CsvFile(['new_id', 'column', 'value', 'reason', 'old_id']),
  }
  const counts = { inBoth: 0, onlyOld: 0, onlyNew: 0, changed: 0, lostOptOuts: 0, undecided: 0 }
  const unlisted = { people: 0, optOuts: 0 }
  const repeated: string[] = []
  const doubtOf = doubts(workspace, gate, sides)

  for (const person of gate.judged()) {
    const { members } = gate.shown(person)
    const [olds, news] = [sides.old, sides.new].map((side) => members.filter(({ source }) => side.includes(source)))
    if (olds.length + news.length === 0) continue
    const personId = formatPersonId(person.id)
    const isListed = !hidesWithheld || !person.withheld || person.withheld === 'no person'
    if (!isListed) unlisted.people++

    if (olds.length === 0 || news.length === 0) {
      const side = news.length === 0 ? 'old' : 'new'
      const doubt = doubtOf(person.id, side)
      if (person.withheld !== 'no person')
        counts[doubt === 'open' ? 'undecided' : side === 'old' ? 'onlyOld' : 'onlyNew']++
      for (const member of isListed ? [...olds, ...news] : []) {
        if (doubt === 'open') files.undecided.add([side, idOf(member), personId])
        else lists[side].add(person, member, doubt === 'taken' ? 'may be a duplicate of someone in both lists' : '')
      }
      continue
    }

    counts.inBoth++
    if (isListed && news.length > olds.length) repeated.push(news.map(idOf).join(' = '))
    const lost = findLostOptOuts(olds, news)
    const differences = findDifferences(olds, news)
    counts.lostOptOuts += Number(lost.length > 0)
    counts.changed += Number(lost.length + differences.length > 0)
    if (!isListed) unlisted.optOuts += lost.length
    if (!isListed) continue
    for (const { optOut, old, new: fresh, mend } of lost) {
      const name = OPT_OUT_NAMES[optOut]
      files.lost_opt_outs.add([idOf(old), idOf(fresh), name, personId])
      files.changed.add([idOf(old), idOf(fresh), name, 'yes', '', 'opt-out lost', personId])
      files.corrections.add([idOf(fresh), mend?.column ?? `(${name})`, mend?.value ?? 'Yes', 'opt-out lost', idOf(old)])
    }
    for (const { field, change, old, new: fresh, column, isOldChosen } of differences) {
      const values = person.withheld ? ['', '', `${change} (withheld)`] : [old.text, fresh.text, change]
      files.changed.add([idOf(old.member), idOf(fresh.member), field, ...values, personId])
      // Where both have a value, only a reviewer knows which is right.
      if (person.withheld || change === 'added' || (change === 'differs' && !isOldChosen)) continue
      const reason = change === 'lost' ? 'value lost' : 'chosen in review'
      files.corrections.add([idOf(fresh.member), column ?? `(${field})`, old.text, reason, idOf(old.member)])
    }
  }

  const columns = columnsNotCarried(gate.people, sides.old, sides.new)
  const warnings = [
    columns.length > 0 && columnsNotInNew({ columns }),
    repeated.length > 0 && repeatedInNew({ people: repeated.length, first: repeated.slice(0, REPEATS_NAMED) }),
    unlisted.people > 0 && withheldNotListed(unlisted),
  ]
  return { files, counts, warnings: warnings.filter((warning) => warning !== false) }
}

/** The rows as their list has them, ready to import. Of someone withheld there is only the id. */
function rowList(
  { sources }: ConsentGate,
  side: readonly number[],
  idHeader: string,
  idOf: (member: Member) => string,
): { file: CsvFile; add(person: Judged, member: Member, note: string): void } {
  const headers = [
    ...new Set(
      side.flatMap((at) =>
        sources[at].headers.filter((header) => sources[at].type !== DOCUMENTS || header !== 'Document'),
      ),
    ),
  ]
  const cellsOf = sources.map((source) => headers.map((header) => source.headers.indexOf(header)))
  const [id, personId, note] = [idHeader, 'person_id', 'note'].map((name) => freeHeader(headers, name))
  const file = new CsvFile([id, ...headers, personId, note])
  return {
    file,
    add({ id, withheld }, member, note) {
      const cells = cellsOf[member.source].map((cell) => (withheld ? '' : (member.cells[cell] ?? '')))
      const why = withheld === 'no person' ? withheld : withheld && `withheld: ${withheld}`
      file.add([idOf(member), ...cells, formatPersonId(id), [why, note].filter(Boolean).join('; ')])
    },
  }
}

/** For someone in one list only: whether they are queued against someone only in the other (`open`), or in both (`taken`). */
function doubts(
  workspace: Workspace,
  gate: ConsentGate,
  sides: Sides,
): (person: number, side: keyof Sides) => 'open' | 'taken' | undefined {
  const pairs = workspace.db.rows<[number, number]>(
    'SELECT one.person, other.person FROM queue, records one, records other WHERE one.key = a AND other.key = b',
  )
  const partners = new Map<number, number[]>()
  for (const [one, other] of [...pairs, ...pairs.map((pair) => pair.toReversed())])
    if (!partners.get(one)?.push(other)) partners.set(one, [other])
  const membersOf = new Map(gate.people.withIds([...partners.keys()]).map(({ id, members }) => [id, members]))
  const isIn = (person: number, side: keyof Sides): boolean =>
    membersOf.get(person)?.some(({ source }) => sides[side].includes(source)) === true
  return (person, side) => {
    const across = (partners.get(person) ?? []).filter((partner) => isIn(partner, side === 'old' ? 'new' : 'old'))
    return across.length === 0 ? undefined : across.some((partner) => !isIn(partner, side)) ? 'open' : 'taken'
  }
}

import { KithwiseError } from '../../error.ts'
import { restrictionReader } from '../../reconcile/consent/channels.ts'
import { hasRefused } from '../../reconcile/consent/decide-consent.ts'
import { ConsentGate } from '../../reconcile/consent/gate.ts'
import { type Consent, consentReader } from '../../reconcile/consent/read-consent.ts'
import { fingerprintOf } from '../../reconcile/run/identify-sources.ts'
import { type InputTable, normalize } from '../../reconcile/run/input-table.ts'
import { correctCells, type Edit } from '../../reconcile/workspace/edits.ts'
import type { Source } from '../../reconcile/workspace/sources.ts'
import type { Workspace } from '../../reconcile/workspace/workspace.ts'
import { NOBODY, PeopleLexicon } from '../lexicon/lexicon.ts'
import { changedMeanwhile } from '../notices.ts'
import { KeyColumn } from '../table/keys.ts'
import { linkRows } from '../table/link-rows.ts'
import type { Fate, ReleaseTable } from '../table/release-table.ts'
import { SideValues, sideColumnsOf } from '../table/side-columns.ts'
import { keyColumnsOf, readLexicon } from './known-people.ts'
import type { PlannedRelease } from './preview-release.ts'

export interface Placed {
  lexicon: PeopleLexicon
  tables: ReleaseTable[]
  withheldPeople: number
  isWithheld(person: number): boolean
}

/** Finds the person of every row, what reviewers corrected in it, and whom consent keeps in. Call it within one transaction. */
export function placeRows(
  workspace: Workspace,
  { inputs, plan, policy, detector, includesHidden }: PlannedRelease,
  ofPeople: readonly InputTable[],
): Placed {
  const gate = new ConsentGate(workspace, 'share')
  const withheld = new Set<number>()
  // A deleted row is kept in like a refusal, and so is whatever its key leads to.
  const nobodies = new Set<number>()
  for (const person of gate.judged()) {
    if (person.withheld) withheld.add(person.id)
    if (person.withheld === 'no person') nobodies.add(person.id)
  }
  const isWithheld = (person: number): boolean => withheld.has(person)

  const inputTables = inputs.files.flatMap((file) => file.tables)
  const hasJoins = gate.sources.length > 1 || inputTables.some((inputTable) => !ofPeople.includes(inputTable))
  const sources = gate.sources.map((source) => ({
    personOfRow: [] as number[],
    editsOfRow: new Map<number, readonly Edit[]>(),
    keys: hasJoins
      ? joiningColumns(source).map((column) => ({ column, index: new KeyColumn(source.name, source.headers[column]) }))
      : [],
  }))
  const enter = (source: number, cells: readonly string[], person: number): void => {
    for (const { column, index } of sources[source].keys) index.add(cells[column], person, isWithheld(person))
  }
  const lexicon = readLexicon(
    workspace,
    ({ id, members }) => {
      for (const { source, row, cells, edits } of members) {
        sources[source].personOfRow[row] = id
        if (edits.length > 0) sources[source].editsOfRow.set(row, edits)
        enter(source, cells, id)
      }
    },
    new PeopleLexicon(detector.policy),
  )

  const firstUnused = workspace.get('nextPerson') ?? 1
  let unused = firstUnused
  const tables = inputTables.map((inputTable, at): ReleaseTable => {
    const { table, mapping } = inputTable
    const placed = {
      table,
      mapping,
      plan: plan.tables[at],
      people: new Int32Array(table.rows.length),
      fates: table.rows.map((): Fate => 'released'),
    }
    if (!ofPeople.includes(inputTable)) return placed
    const source = positionOf(workspace, gate.sources, inputTable)
    const corrected = new Map<number, string[]>()
    for (const [row, number] of table.rowNumbers.entries()) {
      placed.people[row] = sources[source].personOfRow[number] ?? NOBODY
      const edits = sources[source].editsOfRow.get(number)
      if (edits) {
        corrected.set(row, correctCells(edits, table.headers, table.rows[row]))
        // Other tables still hold what the file says, and a refusal must reach them by it.
        if (isWithheld(placed.people[row])) enter(source, table.rows[row], placed.people[row])
      }
      if (placed.people[row] !== NOBODY) continue
      // The row of a forgotten person is still in the user's file. They are withheld, under a number that nobody has.
      placed.people[row] = unused++
      withheld.add(placed.people[row])
      lexicon.addPerson(placed.people[row], [normalize(inputTable).records.at(row)])
      enter(source, table.rows[row], placed.people[row])
    }
    if (corrected.size > 0)
      placed.table = { ...table, rows: table.rows.map((cells, row) => corrected.get(row) ?? cells) }
    return { ...placed, source: gate.sources[source].name }
  })

  const linking = {
    lexicon,
    isWithheld,
    keyColumns: sources.flatMap(({ keys }) => keys.map(({ index }) => index)),
    withholdsOrphans: policy.requireConsent || workspace.db.count('SELECT count(*) FROM forgotten') > 0,
  }
  linkRows(tables, linking)
  const before = withheld.size
  for (const [at, table] of tables.entries()) {
    if (table.source !== undefined) continue
    learnValues(lexicon, table, inputTables[at])
    for (const person of ownRefusals(table, inputTables[at])) withheld.add(person)
  }
  if (withheld.size > before) linkRows(tables, linking)
  for (const { table, people, fates } of tables) {
    const hidden = new Set(includesHidden ? [] : table.hidden?.rows)
    for (const [row, number] of table.rowNumbers.entries()) {
      if (nobodies.has(people[row])) fates[row] = 'nobody'
      else if (hidden.has(number)) fates[row] = 'hidden'
    }
  }
  const withheldPeople = [...withheld].filter((person) => person < firstUnused && !nobodies.has(person)).length
  return { lexicon, tables, isWithheld, withheldPeople }
}

function joiningColumns(source: Source): number[] {
  const identifying = source.mapping.columns.filter(({ field }) => field === 'id_number' || field === 'email')
  return [...keyColumnsOf(source), ...identifying.map(({ column }) => column)]
}

function positionOf(workspace: Workspace, sources: readonly Source[], inputTable: InputTable): number {
  const fingerprint = fingerprintOf(workspace, inputTable)
  const twins = sources.filter((source) => source.fingerprint === fingerprint)
  if (twins.length > 0) return sources.indexOf(twins.find(({ stem }) => stem === inputTable.stem) ?? twins[0])
  throw new KithwiseError('storage', changedMeanwhile({ file: inputTable.table.label }))
}

/** A table that is no source still has keys, and perhaps emails or phones, that its notes may repeat. */
function learnValues(lexicon: PeopleLexicon, { table, plan, mapping }: ReleaseTable, inputTable: InputTable): void {
  for (const [column, { kind }] of plan.columns.entries()) {
    if (kind === 'key')
      for (const cells of table.rows) if (!lexicon.knowsId(cells[column])) lexicon.addId(cells[column], NOBODY)
  }
  const [sides, sideValues] = [sideColumnsOf(table.headers, mapping), new SideValues()]
  for (const cells of table.rows) sideValues.collect(sides, cells, false)
  sideValues.teach(lexicon)
  if (mapping.columns.length > 0)
    for (const record of table.rows.map((_, row) => normalize(inputTable).records.at(row)))
      lexicon.addValues(NOBODY, {
        ...record,
        ids: record.ids.filter((id) => !lexicon.knowsId(id.slice(id.indexOf(':') + 1))),
      })
}

/**
 * The workspace never sees a table without names, such as a log of consents by client id, yet a no in it counts.
 * Gives the people who refused there, and withholds a refusing row that has no person.
 */
function ownRefusals(
  { table, people, fates }: ReleaseTable,
  { consent, mapping, table: { headers } }: InputTable,
): number[] {
  const [readConsent, readRestrictions] = [consentReader(consent), restrictionReader({ headers, mapping, consent })]
  const read = (cells: readonly string[]): Consent | undefined =>
    readRestrictions(cells).some(({ kind }) => kind === 'share') ? { status: 'refused' } : readConsent(cells)
  const occasion = {
    today: new Date().toISOString().slice(0, 10),
    requireConsent: false,
    destination: 'share',
  } as const
  const consents = new Map<number, (Consent | undefined)[]>()
  for (const [row, cells] of table.rows.entries()) {
    if (people[row] !== NOBODY) consents.set(people[row], [...(consents.get(people[row]) ?? []), read(cells)])
    else if (hasRefused([read(cells)], occasion)) fates[row] = 'withheld'
  }
  return [...consents].filter(([, own]) => hasRefused(own, occasion)).map(([person]) => person)
}

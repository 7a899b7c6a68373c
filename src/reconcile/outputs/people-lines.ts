import { CsvBytes, csvLine } from '../../formats/csv/write-csv.ts'
import { CAUSE_HEADERS, causeCells } from '../consent/causes.ts'
import { documentNameHider, withExportName } from '../consent/for-export.ts'
import { ConsentGate, type Gated, type WithheldForOthers } from '../consent/gate.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { policyIn, type Restricted } from '../workspace/meta.ts'
import type { Source } from '../workspace/sources.ts'
import { PEOPLE_PER_BLOCK } from '../workspace/stale.ts'
import type { Workspace } from '../workspace/workspace.ts'

export const PEOPLE_FILES = ['members', 'resolved', 'otherValues', 'withheld'] as const
type ByFile<Value> = Record<(typeof PEOPLE_FILES)[number], Value>

const byFile = <Value>(make: (file: keyof ByFile<Value>) => Value): ByFile<Value> =>
  Object.fromEntries(PEOPLE_FILES.map((file) => [file, make(file)])) as ByFile<Value>

/** The collector copies whoever is in hand, so few are. */
const BLOCKS_PER_READ = 8

/** What some blocks of people add to the files. Its lists have an item for each block. */
export interface RenderedBlocks {
  files: ByFile<{ bytes: Uint8Array; lengths: number[] }>
  withheld: number[]
  /** Likewise, the rows that stand for no person. */
  nobody: number[]
  restricted: Restricted[]
  /** The withheld people whom an export may not name. */
  hidden: number[]
  differingAmounts: string[]
}

/** Turns people into lines of the files that list them. Use it within one transaction, on any thread. */
export class PeopleLines {
  readonly gate: ConsentGate
  readonly #sources: readonly Source[]
  readonly #hidesWithheld: boolean
  /** An encrypted workspace keeps withheld.csv in clear, where no file name or header may stand. */
  readonly #namesCauses: boolean
  readonly #hideDocumentNames: ((person: Gated) => Gated) | undefined

  constructor(workspace: Workspace, isExport: boolean, now: Date, withheldForOthers?: WithheldForOthers) {
    this.gate = new ConsentGate(workspace, 'csv', now, withheldForOthers)
    this.#sources = isExport ? this.gate.sources.map(withExportName) : this.gate.sources
    this.#hidesWithheld = isExport && Boolean(policyIn(workspace).hidesWithheld)
    this.#namesCauses = isExport || !workspace.encrypted
    this.#hideDocumentNames = isExport ? documentNameHider(this.gate) : undefined
  }

  get headers(): ByFile<string> {
    return {
      members: csvLine(['record', 'source', 'source_id', 'person_id', 'row', 'kind']),
      resolved: csvLine(['person_id', ...this.gate.columns]),
      otherValues: csvLine(['person_id', 'column', 'value', 'record']),
      withheld: csvLine(['person_id', 'reason', ...CAUSE_HEADERS]),
    }
  }

  /** `blocks` are in rising order. */
  render(blocks: readonly number[]): RenderedBlocks {
    const hidden: number[] = []
    const amounts = new Set<string>()
    const withheld: number[] = []
    const nobody: number[] = []
    const restricted: Restricted[] = []
    const lines = byFile(() => new CsvBytes())
    const ends = byFile((): number[] => [])
    for (const people of this.#read(blocks)) {
      restricted.push(this.gate.countRestricted(people))
      nobody.push(people.filter((person) => person.withheld === 'no person').length)
      withheld.push(people.filter((person) => person.withheld && person.withheld !== 'no person').length)
      for (const person of people) {
        if (!person.withheld && person.differingAmounts)
          for (const header of person.differingAmounts) amounts.add(header)
        if (person.withheld && this.#hidesWithheld) hidden.push(person.id)
        else this.#addLines(lines, this.#hideDocumentNames?.(person) ?? person)
      }
      for (const file of PEOPLE_FILES) ends[file].push(lines[file].length)
    }
    const files = byFile((file) => ({
      bytes: lines[file].bytes,
      lengths: ends[file].map((end, at) => end - (ends[file][at - 1] ?? 0)),
    }))
    return { files, withheld, nobody, restricted, hidden, differingAmounts: [...amounts] }
  }

  /** The people of each block. Adjoining blocks are read with one query. */
  *#read(blocks: readonly number[]): Generator<Gated[]> {
    for (let at = 0, count = 1; at < blocks.length; at += count, count = 1) {
      const first = blocks[at]
      while (count < BLOCKS_PER_READ && blocks[at + count] === first + count) count++
      const found = Array.from({ length: count }, (): Gated[] => [])
      for (const person of this.gate.between(first * PEOPLE_PER_BLOCK, (first + count) * PEOPLE_PER_BLOCK))
        found[Math.floor(person.id / PEOPLE_PER_BLOCK) - first].push(person)
      yield* found
    }
  }

  #addLines({ members, resolved, otherValues, withheld }: ByFile<CsvBytes>, person: Gated): void {
    const id = formatPersonId(person.id)
    for (const { record, source, sourceId, row, kind } of person.members) {
      members.cell(record).cell(this.#sources[source].name).cell(sourceId).cell(id).cell(`${row}`).cell(kind).endLine()
    }
    if (person.withheld) {
      if (person.withheld === 'no person') return
      withheld.cell(id).cell(person.withheld)
      for (const cell of causeCells(this.#namesCauses ? person.cause : undefined)) withheld.cell(cell)
      withheld.endLine()
      return
    }
    resolved.cell(id)
    for (const cell of person.cells) resolved.cell(cell)
    resolved.endLine()
    for (const { column, value, record } of person.lost)
      otherValues.cell(id).cell(column).cell(value).cell(record).endLine()
  }
}

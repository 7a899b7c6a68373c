import { NAME_FIELDS } from '../../person/columns/column.ts'
import type { Field } from '../../person/fields.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { hintsAtParty, readParty } from '../../person/parties.ts'
import type { PartyKind, PersonRecord } from '../../person/record.ts'
import { createDetector, type Detector } from '../../protect/detect/detect.ts'
import type { PolicyInput } from '../../protect/detect/policy.ts'
import { normalizeRow } from '../../reconcile/run/input-table.ts'
import { packFacts } from '../../reconcile/workspace/facts.ts'
import { lastRun } from '../../reconcile/workspace/meta.ts'
import { type Member, People, type Person } from '../../reconcile/workspace/people.ts'
import type { Source } from '../../reconcile/workspace/sources.ts'
import type { Workspace } from '../../reconcile/workspace/workspace.ts'
import { lexiconFinder } from '../lexicon/finder.ts'
import { NOBODY, PeopleLexicon } from '../lexicon/lexicon.ts'
import { mayBeSurname } from '../lexicon/ordinary-words.ts'
import { wordsOf } from '../lexicon/words.ts'
import { aliasesIn, SideValues, sideColumnsOf } from '../table/side-columns.ts'

const PEOPLE_PER_READ = 1024

/** Everyone in the workspace, withheld people too: they are the ones who most need hiding. Call it within one transaction. */
export function readLexicon(
  workspace: Workspace,
  visit?: (person: Person) => void,
  lexicon = new PeopleLexicon(),
): PeopleLexicon {
  const people = new People(workspace)
  const sides = people.sources.map(({ headers, mapping }) => sideColumnsOf(headers, mapping))
  const sideValues = new SideValues()
  const end = workspace.get('nextPerson') ?? 1
  for (let first = 0; first < end; first += PEOPLE_PER_READ) {
    for (const person of people.between(first, first + PEOPLE_PER_READ)) {
      const members = person.members.flatMap((member) => [member, ...asInFile(people, member)])
      const aliases = (part: 'given' | 'family'): string[] =>
        members.flatMap(({ source, cells }) => aliasesIn(sides[source], cells, part))
      const records = members.map((member) => people.recordOf(member)).map(withoutNameOfOrganization)
      for (const { source, cells, kind } of members)
        if (kind !== 'person') collectParty(sideValues, people.sources[source], cells, kind)
      lexicon.addPerson(person.id, records, { given: aliases('given'), family: aliases('family') })
      for (const { source, cells } of members) {
        sideValues.collect(sides[source], cells, true)
        for (const { column, holds } of sides[source])
          if (holds.endsWith('key')) lexicon.addId(cells[column], holds === 'own-key' ? person.id : NOBODY)
      }
      visit?.(person)
    }
  }
  sideValues.teach(lexicon)
  return lexicon
}

/** A corrected record as its file has it. Notes may repeat the old name or number, which is still the person's. */
function asInFile({ sources }: People, member: Member): Member[] {
  const corrections = member.edits.filter(({ value }) => value !== null)
  if (corrections.length === 0) return []
  const source = sources[member.source]
  const cells = member.cells.map(
    (cell, column) => corrections.find(({ header }) => header === source.headers[column])?.original ?? cell,
  )
  return [{ ...member, cells, facts: packFacts(normalizeRow(source, cells)) }]
}

/** "Food" and "Bank" are nobody's given name and surname. */
function withoutNameOfOrganization(record: PersonRecord): PersonRecord {
  return record.kind === 'organization' ? { ...record, given: '', middle: '', family: '' } : record
}

/** The record of a couple or a firm does not keep every name in its row: a partner's middle name, the owner, the contact. */
function collectParty(values: SideValues, { mapping }: Source, cells: readonly string[], kind: PartyKind): void {
  const cellsOf = (fields: readonly Field[]): string[] =>
    mapping.columns.filter(({ field }) => fields.includes(field)).map(({ column }) => cells[column])
  for (const name of [cellsOf(NAME_FIELDS).filter(Boolean).join(' '), ...cellsOf(['organization'])]) {
    if (readParty(name)?.kind === 'none') continue
    if (kind === 'organization') values.add('ORGANIZATION', name)
    for (const word of wordsOf(name))
      if (!hintsAtParty(word.text) && mayBeSurname(word.text)) values.add('PERSON', name.slice(word.start, word.end))
  }
}

export function keyColumnsOf({ headers, mapping }: Source): number[] {
  return [...headers.keys()].filter(
    (column) => column === mapping.idColumn || classifyLabel(headers[column]).holds === 'key',
  )
}

/** A detector that also knows the workspace's people. */
export function detectorWithLexicon(workspace: Workspace, policy?: PolicyInput): Detector {
  lastRun(workspace)
  return createDetector(policy, { finders: [lexiconFinder(workspace.db.read(() => readLexicon(workspace)))] })
}

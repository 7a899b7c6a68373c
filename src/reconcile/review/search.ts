import type { Field } from '../../person/fields.ts'
import { readPeople } from '../../person/read-people.ts'
import type { PersonRecord } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import { FindIndex, nameWordsOf } from '../find/find-index.ts'
import { rankPeople } from '../find/rank-people.ts'
import { readQuery } from '../find/read-query.ts'
import { IN_LIST } from '../workspace/database.ts'
import { countPeople, currentPerson } from '../workspace/identity/lineage.ts'
import { parsePersonId } from '../workspace/identity/person-ids.ts'
import { People } from '../workspace/people.ts'
import { findRecord, loadMatched, personOf } from '../workspace/records.ts'
import type { Page, Paging, PersonCard } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { cardOf, pageLimits } from './cards.ts'
import { idPiece, RecordIndex } from './record-index.ts'

export interface SearchQuery extends Paging {
  text: string
  mergedOnly?: boolean
}

const LONGEST_QUERY = 200
const MOST_WORDS = 6
const MOST_RESEMBLING = 50
/** A name that only sounds alike is shown if nothing better is found. */
const LEAST_LIKENESS_BESIDE_A_MATCH = 0.5
/** Up to here it is quicker to ask for the people of the records found than to load everyone's. */
const FEW_RECORDS = 5000

export function searchPeople(workspace: Workspace, query: SearchQuery): Page<PersonCard> {
  const people = new People(workspace)
  const text = query.text.slice(0, LONGEST_QUERY).replaceAll('\0', ' ').trim()
  const { total, ids } =
    text === '' ? listEveryone(workspace, query) : pageOf(workspace, findIds(workspace, people, text), query)
  return { total, items: people.withIds(ids).map((person) => cardOf(people, person)) }
}

interface IdPage {
  total: number
  ids: number[]
}

function listEveryone(workspace: Workspace, query: SearchQuery): IdPage {
  const { db } = workspace
  const all = `SELECT person FROM records WHERE person IS NOT NULL GROUP BY person ${query.mergedOnly ? 'HAVING count(*) > 1' : ''}`
  return {
    total: query.mergedOnly ? db.count(`SELECT count(*) FROM (${all})`) : countPeople(workspace),
    ids: db.column(`${all} LIMIT ? OFFSET ?`, ...pageLimits(query)),
  }
}

function pageOf({ db }: Workspace, found: number[], query: SearchQuery): IdPage {
  const [limit, offset] = pageLimits(query)
  const merged =
    'SELECT json_group_array(value) FROM json_each(?) WHERE (SELECT count(*) FROM records WHERE person = value) > 1'
  const ids: number[] = query.mergedOnly ? JSON.parse(db.column<string>(merged, JSON.stringify(found))[0]) : found
  return { total: ids.length, ids: ids.slice(offset, offset + limit) }
}

/** In the order of their ids. Where nobody has the very words, those whose names resemble them, the likeliest first. */
function findIds(workspace: Workspace, people: People, text: string): number[] {
  const asId = parsePersonId(text)
  const person = asId === undefined ? undefined : currentPerson(workspace, asId)
  if (person !== undefined) return [person]
  const record = text.includes(':') ? findRecord(workspace, people.sources, text) : undefined
  if (record !== undefined) return [personOf(workspace, record)]

  const index = RecordIndex.of(workspace)
  // Letters must start a word, so that "ana" does not find Indiana. Digits may be the end of a phone number.
  const readings = readingsOf(text).map((words) => words.map((word) => (/^[a-z]/.test(word) ? ` ${word}` : word)))
  const keys = [...readings, [idPiece(text)]].flatMap((pieces) => (pieces[0] ? index.recordsWith(pieces) : []))
  if (keys.length === 0 && /^[\p{L}\p{M}\s,.'’-]+$/u.test(text) && wordsOf(text).length > 0)
    return withResemblingNames(workspace, people, text)
  if (keys.length <= FEW_RECORDS) {
    return workspace.db.column(
      `SELECT DISTINCT person FROM records WHERE key ${IN_LIST} ORDER BY 1`,
      JSON.stringify(keys),
    )
  }
  const personAt = index.people()
  const sorted = new Int32Array(keys).map((key) => personAt[key]).sort()
  return [...sorted.filter((id, at) => id !== sorted[at - 1])]
}

/** Those whom the matcher takes for this name and then those who have a word like each of its words. */
function withResemblingNames(workspace: Workspace, people: People, name: string): number[] {
  const wanted = readQuery({ name })
  const ranked = rankPeople(workspace, people, wanted)
    .filter(({ evidence }) => evidence.every(({ level }) => level !== 'different'))
    .map(({ person }) => person.id)
  const { keys, resembling } = FindIndex.of(workspace).shortlist(wanted, MOST_RESEMBLING)
  const least = ranked.length > 0 ? LEAST_LIKENESS_BESIDE_A_MATCH : 0
  const alike = keys.filter((key) => {
    const words = nameWordsOf(loadMatched(workspace, [key]).records[0])
    return resembling.every((likeness) => words.some((word) => (likeness.get(word) ?? 0) > least))
  })
  return [...new Set([...ranked, ...alike.map((key) => personOf(workspace, key))])]
}

/** What the text may mean, normalized as the records were. A record must hold all the words of one reading. */
function readingsOf(text: string): string[][] {
  if (text.includes('@')) return [[readAs('email', text).emails[0] ?? text.toLowerCase()]]
  const words = wordsOf(text)
  if (!/\d/.test(text)) return [words]

  const dates = (['dmy', 'mdy'] as const)
    .map((order) => readAs('dob', text, order).birthDate)
    .filter((date) => /^\d+$/.test(date))
  if (dates.length > 0) return [...new Set(dates)].map((date) => [date])
  if (/^[\d\s()+./-]+$/.test(text))
    return [[readAs('phone', text).phones[0] ?? text.replace(/\D/g, '')].filter(Boolean)]
  const { number, street } = readAs('address', text).address
  return [words, street ? wordsOf(`${number} ${street}`) : []]
}

function readAs(field: Field, text: string, dateOrder?: 'dmy' | 'mdy'): PersonRecord {
  const table = { label: 'the search', headers: [field], rows: [[text]], rowNumbers: [1] }
  return readPeople(table, { columns: [{ column: 0, field }], dateOrder }, 0).records[0]
}

/** Longest first, as that one rules out the most records. */
function wordsOf(text: string): string[] {
  const words = foldWords(text).split(' ').filter(Boolean)
  return words.sort((a, b) => b.length - a.length).slice(0, MOST_WORDS)
}

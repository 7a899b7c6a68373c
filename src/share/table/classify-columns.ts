import { isFrameIndex } from '../../formats/parquet/frame-index.ts'
import { yearsOfAge } from '../../person/age.ts'
import { filledValues, sampleOfRows, shareOf } from '../../person/columns/sample.ts'
import { isDateLike } from '../../person/date.ts'
import type { Field, Mapping } from '../../person/fields.ts'
import { classifyLabel, type LabelMeaning } from '../../person/labels/classify-label.ts'
import { CHILDREN, HOUSEMATES, type LabelKind, STANDBY_PEOPLE } from '../../person/labels/vocabulary.ts'
import { RELATION_WORDS } from '../../person/names/name-words.ts'
import { detect } from '../../protect/detect/detect.ts'
import { NAME_TYPES } from '../../protect/detect/detection.ts'
import { distinctTexts, type Table } from '../../text/table.ts'
import { isWordOfAnyLanguage } from '../lexicon/foreign-words.ts'
import { isOrdinary } from '../lexicon/ordinary-words.ts'
import type { ColumnKind } from '../plan.ts'
import { keyOf } from './keys.ts'

export interface TableToRelease {
  table: Table
  mapping: Mapping
}

const KIND_OF_FIELD: Record<Field, ColumnKind> = {
  first_name: 'name',
  middle_name: 'name',
  last_name: 'name',
  suffix: 'name',
  full_name: 'name',
  dob: 'birth-date',
  birth_year: 'birth-date',
  birth_month: 'identifier',
  birth_day: 'identifier',
  sex: 'trait',
  email: 'identifier',
  phone: 'identifier',
  address: 'identifier',
  street_number: 'identifier',
  address_2: 'identifier',
  unit: 'identifier',
  city: 'place',
  region: 'trait',
  postcode: 'postcode',
  city_state_zip: 'place',
  id_number: 'identifier',
  updated: 'date',
  title: 'name',
  nickname: 'name',
  other_last_name: 'name',
  other_name: 'name',
  contact_type: 'trait',
  is_organization: 'trait',
  organization: 'identifier',
  deleted: 'identifier',
  age: 'age',
  grade: 'trait',
  parent_name: 'other-name',
  name_quality: 'trait',
  dob_quality: 'trait',
  customer_id: 'key',
}

const KIND_OF_LABEL: Partial<Record<LabelKind, ColumnKind>> = {
  identifier: 'identifier',
  username: 'identifier',
  password: 'identifier',
  secret: 'identifier',
  'security-answer': 'identifier',
  place: 'place',
  trait: 'trait',
  quantity: 'number',
}

/** Nine digits in a row are a phone or an id rather than an amount. */
const NUMBER = /^[-+($€£ ]*(?!\d{9})\d[\d,. ]{0,11}[%)]?$/
const COUNT = /^(\d.*|y|n|yes|no|none|true|false|x|one|two|three|four|five)$/i
const LONGEST_TRAIT = 45

/** What each column of each table holds. Tables are read together, since a column is a key if another table has its values. */
export function classifyColumns(tables: readonly TableToRelease[]): ColumnKind[][] {
  const samples = tables.map(({ table }) => sampleOfRows(table))
  const kinds = tables.map((mapped, at) =>
    mapped.table.headers.map((_, column) => kindOf(mapped, column, filledValues(mapped.table, samples[at], column))),
  )
  const isIdNumber = ({ mapping }: TableToRelease, column: number): boolean =>
    mapping.columns.some((mapped) => mapped.column === column && mapped.field === 'id_number')
  const keySets = (tables.length < 2 ? [] : tables).map((mapped, at) => {
    const columns = [...kinds[at].keys()].filter((column) => kinds[at][column] === 'key' || isIdNumber(mapped, column))
    return new Set(mapped.table.rows.flatMap((row) => columns.map((column) => keyOf(row[column]))))
  })
  return kinds.map((ofTable, at) =>
    ofTable.map((kind, column) => {
      const isNumbered = isIdNumber(tables[at], column)
      if (!isNumbered && !/text|name/.test(kind)) return kind
      // Small numbers are in every key column by chance.
      const isShared = (value: string): boolean =>
        (isNumbered || /\D|\d{5}/.test(value)) && keySets.some((keys, other) => other !== at && keys.has(keyOf(value)))
      const values = filledValues(tables[at].table, samples[at], column)
      if (shareOf(values, isShared) >= (isNumbered ? Number.MIN_VALUE : 0.5)) return 'key'
      return numbersRows(tables[at].table.headers[column], values) ? 'identifier' : kind
    }),
  )
}

/** A data frame's index leads back to the rows of the source. */
function numbersRows(header: string, values: readonly string[]): boolean {
  return (isFrameIndex(header) || header === 'Unnamed: 0') && values.every((value) => /^\d+$/.test(value))
}

/** The keys of a map say what its values are, if they are words. Any other key may be somebody's id or handle. */
function labelsValues({ headers, rows }: Table, column: number): boolean {
  const entry = /^(.+\.)key$/i.exec(headers[column])?.[1].toLowerCase()
  if (!entry || !headers.some((header) => header.toLowerCase().startsWith(`${entry}value`))) return false
  const words = [...new Set(rows.map((row) => row[column]))].flatMap((key) => key.split(/[ _-]|(?<=\p{Ll})(?=\p{Lu})/u))
  return words
    .map((word) => word.toLowerCase())
    .every((word) => word === '' || isOrdinary(word) || isWordOfAnyLanguage(word))
}

function kindOf({ table, mapping }: TableToRelease, column: number, values: readonly string[]): ColumnKind {
  if (labelsValues(table, column)) return 'text'
  if (column === mapping.idColumn) return 'key'
  const meaning = classifyLabel(table.headers[column])
  const field = mapping.columns.find((mapped) => mapped.column === column)?.field
  if (meaning.kind === 'place' && (field ?? 'region') === 'region') return 'place'
  const kind = field ? KIND_OF_FIELD[field] : kindOfUnmapped(meaning, values)
  if (kind === 'age' && shareOf(values, (value) => Number.isNaN(yearsOfAge(value))) > 0.4) return 'text'
  if (kind === 'trait' && values.some((value) => value.length > LONGEST_TRAIT)) return 'text'
  if (kind === 'text' && meaning.kind === undefined && holdsMeasures(distinctTexts(table, column))) return 'number'
  if (kind === 'text' && holdsIdentifiers(values)) return 'identifier'
  // Only a column that is all numbers may pass unread.
  return kind === 'number' && !table.rows.every((row) => row[column] === '' || NUMBER.test(row[column])) ? 'text' : kind
}

/** Too short for an id, and too coarse for a coordinate. */
const MEASURE = /^(-?\d{1,6}([.,]\d{1,3})?)?$/
const DAY_AND_MONTH = /^(([0-2]?\d|3[01])\.(0?[1-9]|1[0-2])|(0?[1-9]|1[0-2])\.([0-2]?\d|3[01]))$/

/** Among weights such as 41.72, 23.07 is no day in July. */
function holdsMeasures(texts: readonly string[]): boolean {
  const fractions = texts.filter((text) => /[.,]/.test(text))
  return texts.every((text) => MEASURE.test(text)) && shareOf(fractions, (text) => !DAY_AND_MONTH.test(text)) >= 0.2
}

const CELLS_TRIED = 20

/** Where most cells are one identifier each, the rest are too, though a detector would miss them. */
function holdsIdentifiers(values: readonly string[]): boolean {
  const tried = [...new Set(values)].slice(0, CELLS_TRIED)
  const isIdentifier = (cell: string): boolean =>
    /[\d@]/.test(cell) &&
    cell.length <= LONGEST_TRAIT &&
    detect(cell).some(
      ({ type, start, end, confidence }) =>
        end - start === cell.length && confidence > 0.6 && !NAME_TYPES.includes(type),
    )
  return tried.length > 2 && shareOf(tried, isIdentifier) >= 0.6
}

/** A caseworker is the same person in every row. A mother or an emergency contact is each row's own. */
export function isStaffLabel(header: string): boolean {
  const { role = '' } = classifyLabel(header)
  const isPrivate = RELATION_WORDS.has(role) || HOUSEMATES.has(role) || STANDBY_PEOPLE.has(role)
  return (
    role !== '' &&
    !isPrivate &&
    !/^(neighbor|grandparent|abuser|perpetrator|offender|witness|honoree|tribute|memory)$/.test(role)
  )
}

function kindOfUnmapped(meaning: LabelMeaning, values: readonly string[]): ColumnKind {
  const { holds, kind, owner, words } = meaning
  const holdsDates = shareOf(values, isDateLike) >= 0.6
  if (holds === 'key') return 'key'
  if (holdsDates) return words.some((word) => /^(birth|born|dob|birthday|yob)$/.test(word)) ? 'birth-date' : 'date'
  if (holds === 'date') return shareOf(values, (value) => /\d/.test(value)) >= 0.5 ? 'date' : 'text'
  if (words.includes('age') || kind === 'age') {
    if (shareOf(values, (value) => NUMBER.test(value)) >= 0.6) return 'age'
    if (kind === 'age') return 'text'
  }
  if (kind === 'name') {
    // "Children" holds their names, unless it counts them.
    const isCount = meaning.certainty === 'possible' && shareOf(values, (value) => COUNT.test(value)) > 0.5
    if (isCount) return 'text'
    return owner === 'own' ? 'name' : owner === 'other-person' ? 'other-name' : 'text'
  }
  if (words.some((word) => CHILDREN.has(word)) && words.some((word) => /^\d$/.test(word)) && words.length === 2)
    return shareOf(values, (value) => COUNT.test(value)) > 0.5 ? 'text' : 'other-name'
  if (kind === 'organization') return isPersonsOrganization(meaning) ? 'place' : 'text'
  if (holds === undefined || kind === undefined) return (kind && KIND_OF_LABEL[kind]) ?? 'text'
  return owner !== 'unknown' || shareOf(values, (value) => /[\d@]/.test(value)) >= 0.5 ? KIND_OF_FIELD[holds] : 'text'
}

/** A workplace or a school narrows a person down as a place does. An agency or a vendor is the file's own business. */
export function isPersonsOrganization({ certainty, words }: LabelMeaning): boolean {
  return certainty !== 'possible' && words.some((word) => /^(employer|school|company|workplace|church)$/.test(word))
}

import { foldWords } from '../text/fold.ts'
import { yearsOfAge } from './age.ts'
import { clue } from './clues.ts'
import type { ColumnReader } from './column-reader.ts'
import { readFullName } from './names/full-name.ts'
import { formalNamesOf } from './names/given-names.ts'
import { type Name, NO_NAME } from './names/name.ts'
import { isPlaceholder, nothingRead } from './placeholders.ts'
import { NONE, placeholder, type Reading, understood } from './reading.ts'

/** What a row says beside a name, a birth date and ways to reach the person. */
export interface RowEvidence {
  isDeleted: boolean
  /** The source says that the birth date is approximate, so only its year counts. */
  isDateRough: boolean
  clues: readonly string[]
}

const NO_EVIDENCE: RowEvidence = { isDeleted: false, isDateRough: false, clues: NONE }
const ADULT_AGE = 18
const OLDEST_AGE = 120
const AGE_IN_KINDERGARTEN = 5
const NAMED_GRADES: [RegExp, number][] = [
  [/^(pre|pk|tk|nursery)/, -1],
  [/^(k|kg|kinder\w*|reception)$/, 0],
  [/^fresh/, 9],
  [/^soph/, 10],
  [/^junior/, 11],
  [/^senior/, 12],
]

export const isYes = (text: string): boolean => /^(y|yes|t|true|1|x|si|checked|deleted)$/.test(foldWords(text))

function cluesOfAge(age: number): string[] {
  const born = clue('born', String(new Date().getUTCFullYear() - age))
  return age < ADULT_AGE ? [born, clue('child')] : [born]
}

function readAge(text: string): Reading<readonly string[]> {
  const [words, years] = [foldWords(text), yearsOfAge(text)]
  const isInMonths = years < Math.min(ADULT_AGE, Number.parseInt(text, 10))
  if (isInMonths || /^(child|minor|youth|infant|under 1[0-8])$/.test(words)) return understood([clue('child')])
  // 0 is as often a blank as a baby.
  if (years <= OLDEST_AGE) return years === 0 ? placeholder(NONE) : understood(cluesOfAge(years))
  // A band of ages gives no year.
  const upTo = /^\d{1,3} (?:to )?(\d{1,3})$/.exec(words)?.[1]
  if (upTo !== undefined) return understood(Number(upTo) <= ADULT_AGE ? [clue('child')] : NONE)
  return /^(adult|senior)/.test(words) || /\d ?\+|[<>]=? ?\d/.test(text) ? understood(NONE) : nothingRead(text, NONE)
}

function readGrade(text: string): Reading<readonly string[]> {
  const words = foldWords(text)
  const grade = NAMED_GRADES.find(([name]) => name.test(words))?.[1] ?? Number(/\d+/.exec(words)?.[0])
  if (grade <= 12) return understood(cluesOfAge(AGE_IN_KINDERGARTEN + grade))
  // Whatever else a pupil's grade is called, it is a pupil's.
  return isPlaceholder(text) || /^adult/.test(words) ? placeholder(NONE) : understood([clue('child')])
}

/** HMIS Data Standards, elements 3.01 and 3.03: code 2 is a partial, street or code name, or an approximate date. */
const readIsRough = (text: string): Reading<boolean> =>
  understood(/^2(\.0)?$|partial|approx|estimat|street name/i.test(text))

const readIsDeleted = (text: string): Reading<boolean> =>
  understood(isYes(text) || (/\b(19[7-9]\d|20\d\d)|\d\/\d\d?\/\d\d$/.test(text) && !text.startsWith('1970-01-01')))

function readCustomer(text: string): Reading<readonly string[]> {
  // Case may be all that tells two of Salesforce's or Stripe's ids apart. An id without a digit or capital is a word.
  const value = text.replace(/^(\d+)\.0$/, '$1').replace(/[^\w.-]/g, '')
  const isId =
    /\d|_|[a-z][A-Z]/.test(value) && !/^\d(\.\d+)?E\d+$/i.test(value) && !isPlaceholder(text) && value !== '-1'
  return isId ? understood([clue('customer', value)]) : nothingRead(text, NONE)
}

function isNamedFor(child: Name, { given, family }: Name): boolean {
  const sameGiven =
    given === child.given || formalNamesOf(given).includes(child.given) || formalNamesOf(child.given).includes(given)
  return given !== '' && sameGiven && (family === '' || family.split(' ').some((word) => child.family.includes(word)))
}

export function evidenceReader(reader: ColumnReader): (row: number, name: Name) => RowEvidence {
  const readBefore = reader.columnsRead
  const isDeleted = reader.field('deleted', false, readIsDeleted)
  const age = reader.field('age', NONE, readAge)
  const grade = reader.field('grade', NONE, readGrade)
  const parents = reader.fields('parent_name', NO_NAME, readFullName)
  const isNameRough = reader.field('name_quality', false, readIsRough)
  const dateIsRough = reader.field('dob_quality', false, readIsRough)
  const customer = reader.field('customer_id', NONE, readCustomer)
  if (reader.columnsRead === readBefore) return () => NO_EVIDENCE

  return (row, name) => {
    const [ofAge, ofGrade] = [age(row), grade(row)]
    const clues = new Set([...(ofAge.length > 0 ? ofAge : ofGrade), ...customer(row)])
    if (parents.map((parent) => parent(row)).some((parent) => isNamedFor(name, parent))) clues.add(clue('child'))
    if (isNameRough(row)) clues.add(clue('unsure', 'name'))
    const isDateRough = dateIsRough(row)
    if (isDateRough) clues.add(clue('unsure', 'date'))
    return { isDeleted: isDeleted(row), isDateRough, clues: clues.size > 0 ? [...clues] : NONE }
  }
}

import { ADDRESS_FIELDS } from '../fields.ts'
import { classifyLabel, type LabelMeaning } from '../labels/classify-label.ts'
import { CHILDREN, PARENTS, POSSIBLE_SUBJECTS, SUBJECTS } from '../labels/vocabulary.ts'
import { nameOfBereaved } from './bereaved.ts'
import { type Column, holdsAny, NAME_FIELDS, ownColumns } from './column.ts'
import { disownFollowers } from './followers.ts'
import { areFlags, areWords } from './value-shapes.ts'

const ORDINAL = /^([2-9]|secondary|second)$/
const ALTERNATIVE = /^(alt|alternate|alternative|other|backup|additional)$/

const OF_A_NAME = /^(first|middle|last|full|given|family|name|forename|surname)$/

const hasWords = (column: Column, marks: readonly string[]): boolean =>
  marks.every((mark) => column.words.includes(mark))
const marksOf = ({ words }: Column): string[] => words.filter((word) => !OF_A_NAME.test(word))

/** What a header would mean without the words that say whose it is. */
function meaningWithout(marks: readonly string[], { words }: Column): LabelMeaning {
  const isMark = (word: string): boolean =>
    marks.includes(word) || (PARENTS.has(word) && marks.some((mark) => PARENTS.has(mark)))
  return classifyLabel(words.filter((word) => !isMark(word)).join(' ') || 'name')
}

/**
 * Finds the row's person where no header is plainly theirs, and gives the words that mark their columns. A file whose
 * only names are "Runner First Name" and "Runner Last Name" is about runners, though that word is not known. One that
 * lists "Child 1" and "Child 2" beside a parent, or names only parents, has a row for each parent.
 */
export function adoptSubject(columns: readonly Column[]): string | undefined {
  const names = columns.filter((column) => holdsAny(column, ['first_name', 'last_name', 'full_name']))
  const own = ownColumns(names, ...NAME_FIELDS)
  const bereaved = nameOfBereaved(columns)
  if (bereaved) {
    for (const column of columns) if (/^(patient|pt)$/.test(column.role ?? '')) column.owner = 'other-person'
    return adopt(columns, marksOf(bereaved))
  }
  const parent = names.find(({ role, values }) => PARENTS.has(role ?? '') && areWords(values) && !areFlags(values))
  if (parent && own.every((column) => isListed(column) && CHILDREN.has(column.role ?? ''))) {
    for (const { role } of own) for (const column of columns) if (column.role === role) column.owner = 'other-person'
    return adopt(columns, marksOf(parent))
  }
  const [firsts, lasts] = [
    names.filter(({ holds }) => holds === 'first_name'),
    names.filter(({ holds }) => holds === 'last_name'),
  ]
  if (firsts.length !== 1 || lasts.length !== 1 || own.length > 0 || firsts[0].owner !== 'unknown') return undefined
  const word = firsts[0].words.find(
    (mark) =>
      /^[a-z]{2}/.test(mark) && [firsts[0], lasts[0]].every((name) => meaningWithout([mark], name).owner === 'own'),
  )
  return word && adopt(columns, [word])
}

function adopt(columns: readonly Column[], marks: readonly string[]): string {
  // "Parent Email" goes with "Parent/Guardian Name", and "Parent 2 Email" with neither.
  const numbers = (words: readonly string[]): string => words.filter((word) => ORDINAL.test(word)).join()
  const needed = marks.filter((mark, at) => mark !== '1' && !(at > 0 && PARENTS.has(mark) && PARENTS.has(marks[0])))
  const isRival = (word: string): boolean => /^(mother|father|mom|dad)$/.test(word) && !marks.includes(word)
  for (const column of columns) {
    if (!hasWords(column, needed) || column.words.some(isRival)) continue
    const isTheirs =
      numbers(column.words) === numbers(marks) || (numbers(marks) === '' && column.words.includes('address'))
    if (isTheirs) Object.assign(column, { role: undefined }, meaningWithout(marks, column), { isAdopted: true })
  }
  return marks.join(' ')
}

/**
 * Makes the row another of the people in it: the one whose name is in this column, such as "Parent 2". Only the home
 * is shared. A birth date or an email of the first person's would make the two one.
 */
export function changeSubject(columns: readonly Column[], name: Column): void {
  const marks = marksOf(name)
  if (name.owner !== 'other-person' || marks.length === 0) return
  const hadSubject = ownColumns(columns, ...NAME_FIELDS).length > 0
  for (const column of hadSubject ? columns : []) {
    const isOfRow = column.holds === 'key' || holdsAny(column, ['updated', 'deleted'])
    const isOfHome = holdsAny(column, ADDRESS_FIELDS) || (column.holds === 'phone' && column.words.includes('home'))
    const isShared = isOfRow || (isOfHome && column.role === undefined && !column.isAdopted)
    if (column.owner === 'own' && !isShared) column.owner = 'other-person'
    if (column.holds === 'key') column.isOfRowOnly = true
  }
  adopt(columns, marks)
}

/** "Member 1" opens a list of the household, and is the subject only if nobody else is. */
const isListed = ({ role, words }: Column): boolean =>
  role !== undefined && (words[words.indexOf(role) + 1] === '1' || (words.at(-1) === '1' && CHILDREN.has(role)))

/** Takes away the columns that look like the person's own, but that their neighbours show to be someone else's. */
export function settleOwnership(columns: readonly Column[]): void {
  keepOneSubject(columns)
  disownSecondPerson(columns)
  disownFollowers(columns)
}

/** In a file with "Client Name" and "Volunteer Name", the volunteer's columns are another person's. */
function keepOneSubject(columns: readonly Column[]): void {
  const names = ownColumns(columns, ...NAME_FIELDS)
  const rank = (column: Column): number => {
    if (column.role === undefined) return column.words.includes('billing') ? 4 : 0
    return isListed(column) ? 5 : (SUBJECTS.has(column.role) ? 1 : 2) + (column.words.length === 1 ? 2 : 0)
  }
  const subject = names.toSorted((a, b) => rank(a) - rank(b))[0]
  if (!subject) return
  const named = new Set(names.filter(({ words }) => words.length > 1).map(({ role }) => role))
  for (const column of columns) {
    const { role } = column
    if (column.owner !== 'own' || role === undefined || role === subject.role) continue
    // "Contact Phone" and "Donor ID" beside a plain "Name" are that same person's.
    const mayBeSubject = role === 'contact' || column.holds === 'key' || !POSSIBLE_SUBJECTS.has(role)
    const hasOwnName = named.has(role) && (subject.role !== undefined || POSSIBLE_SUBJECTS.has(role))
    if (hasOwnName || !mayBeSubject || isListed(column)) column.owner = 'other-person'
  }
}

/** With "First Name 2" in the file, "Email 2" is that second person's. So is "Alt Phone" with "Alt Contact Name". */
function disownSecondPerson(columns: readonly Column[]): void {
  const ordinal = ({ words }: Column): string | undefined => words.find((word) => ORDINAL.test(word))
  const alternative = ({ words }: Column): string | undefined => words.find((word) => ALTERNATIVE.test(word))
  const unknown = columns.filter(({ owner }) => owner === 'unknown')
  const named = unknown.filter((column) => holdsAny(column, ['first_name', 'full_name']))
  const contacts = unknown.filter(
    (column) =>
      column.words.includes('contact') &&
      (named.includes(column) || (column.words.length === 2 && areWords(column.values))),
  )
  const marks = new Set([...named.map(ordinal), ...contacts.map(ordinal), ...contacts.map(alternative)].filter(Boolean))
  for (const column of columns) {
    const isMarked = marks.has(ordinal(column)) || marks.has(alternative(column))
    if (isMarked && holdsAny(column, [...NAME_FIELDS, 'dob', 'email', 'phone'])) column.owner = 'other-person'
  }
}

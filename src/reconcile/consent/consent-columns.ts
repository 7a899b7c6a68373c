import { basename } from 'node:path'
import { KithwiseError } from '../../error.ts'
import type { Heading } from '../../formats/table/reader.ts'
import { withoutAnyCode } from '../../person/consent/coded-value.ts'
import {
  isStatusOfChannel,
  type LimitReading,
  limitColumn,
  limitsIn,
  mayNameContacts,
  namesAContact,
} from '../../person/consent/contact-limits.ts'
import {
  consentHeaderSense,
  endSense,
  holdsNotes,
  isBareRevocation,
  isBulkOptOut,
  isDod,
  isOfSharing,
  isOpaque,
  mayHoldContactCodes,
  type Role,
  roleOf,
  valuesSpeakOfConsent,
} from '../../person/consent/headers.ts'
import { readLimitedYes } from '../../person/consent/limited-yes.ts'
import { refusalsOfList } from '../../person/consent/list-names.ts'
import type { RefusalKind } from '../../person/consent/refusal-limits.ts'
import { judgeNote } from '../../person/consent/verdicts.ts'
import { isDateLike } from '../../person/date.ts'
import type { Field, Mapping } from '../../person/fields.ts'
import { isSubmissionTime } from '../../person/row-date.ts'
import { rowFacts } from '../../text/list-rows.ts'
import type { Notice } from '../../text/notice.ts'
import { codedColumns, codedTable, distinctTexts, holdsText, rowAt, rowCount, type Table } from '../../text/table.ts'
import { Texts } from '../../text/texts.ts'
import { dodTellsOfDeath, isNameField, restrictingColumn } from './channels.ts'
import { localDay, readDayRange, settleOrder } from './consent-dates.ts'
import { isFormStatus } from './form-status.ts'
import {
  consentDatesAmbiguous,
  consentNotUnderstood,
  dodInDoubt,
  noSuchConsentColumn,
  noteUnclear,
  notTakenAsConsent,
  onlyRefusalsCount,
  refusalCodes,
} from './notices.ts'
import { namesAnotherSubject, subjectOf } from './questions.ts'
import { answerColumns, type ConsentColumns, consentReader } from './read-consent.ts'

/**
 * Columns that the user named. An empty list says that there is no such column. `none` are guessed wrongly, and mean
 * nothing. `channel` takes that back, for a column such as "Do not email".
 */
export type NamedConsentColumns = Partial<Record<Exclude<Role, 'veto'> | 'none' | 'channel', number[]>>

export interface FoundConsent {
  columns?: ConsentColumns
  warnings: Notice[]
}

/** Recognizes a table's consent columns, where the user named none, and reports the values that are not understood. */
export function findConsentColumns(
  table: Table,
  named: NamedConsentColumns = {},
  mapping: Mapping = { columns: [] },
): FoundConsent {
  const { dateOrder, dateOrders } = mapping
  const fieldOf = (at: number): Field | undefined => mapping.columns.find(({ column }) => column === at)?.field
  const ofContacts = [...table.headers.keys()].filter((column) => holdsContacts(table, column))
  const ofUser = Object.values(named).flat()
  // A form of withdrawal that is filled in is a no all the same.
  const formStatus = table.headers.flatMap((header, column) =>
    !ofUser.includes(column) && isFormStatus(table, column) && asksLeave(header) ? column : [],
  )
  const taken = new Set([...ofUser, ...ofContacts, ...formStatus])
  const isAboutConsent = (header: string): boolean =>
    ['status', 'veto'].includes(roleOf(header) ?? '') ||
    (['date', 'expires', 'scope'].includes(roleOf(header) ?? '') && consentHeaderSense(header) !== undefined)
  const hasConsent =
    (named.status ?? []).length > 0 || table.headers.some(isAboutConsent) || namesConsentForms(table.label)
  const roles = table.headers.map((header, column) => {
    if (taken.has(column)) return undefined
    if (isBulkOptOut(header, table.headers)) return 'narrow'
    return hasConsent && isBareRevocation(header) ? 'optOut' : roleOf(header)
  })
  const guessed = (role: Role | 'narrow'): number[] =>
    roles.flatMap((found, column) => (found === role ? [column] : []))
  const [status, veto, optOut] = [
    named.status ?? guessed('status'),
    named.status?.length === 0 ? [] : [...guessed('veto'), ...(named.status ? guessed('status') : [])],
    // Naming one such column never silences another: only an empty list does.
    named.optOut?.length === 0 ? [] : [...(named.optOut ?? []), ...guessed('optOut')],
  ]
  const isFree = (column: number): boolean => !taken.has(column) && roles[column] === undefined
  const free = named.optOut?.length === 0 ? [] : [...roles.keys()].filter(isFree)
  const isOfCodes = (column: number): boolean =>
    isNameField(fieldOf(column)) || mayHoldContactCodes(table.headers[column])
  const refusing = free.filter((column) => {
    const place = isOfCodes(column) ? 'codes' : holdsNotes(table.headers[column]) ? 'notes' : 'other'
    // Whatever the day and the row, so that a table's columns stay the same.
    const isOfChannel = isStatusOfChannel(table.headers[column])
    const setting = { place, isOfChannel, hasPassed: () => false, isOfCouple: () => true } as const
    const hasNoSubject = isOpaque(table.headers[column])
    return holdsText(table, column, (text) => {
      // There, a label that comes with its code is a choice from a list.
      const isChoice = hasNoSubject && withoutAnyCode(text) !== text
      return judgeNote(text, isChoice ? { ...setting, place: 'codes' } : setting) !== 'none'
    })
  })
  const [codes, notes] = [refusing.filter(isOfCodes), refusing.filter((column) => !isOfCodes(column))]
  const ofChannel = codes.filter((column) => isStatusOfChannel(table.headers[column]))
  const limits = free.flatMap((column): [number, LimitReading][] => {
    if (fieldOf(column)) return []
    const limit = limitColumn(table.headers[column])
    if ((!limit || limit.reading === 'any status') && holdsConsentAnswers(table, column)) return [[column, 'leave']]
    // A reason may outlive its no, so the column of the no itself decides.
    if (!limit || (limit.reading === 'detail' && optOut.length > 0)) return []
    // A column of the question itself stays known with no no in it, so that an answer there can end one.
    const isQuestion = limit.kinds.includes('all') && ['mark', 'leave'].includes(limit.reading)
    return isQuestion || holdsText(table, column, (text) => limitsIn(limit, text).includes('all'))
      ? [[column, limit.reading]]
      : []
  })
  const isOptOutOfChannel = (column: number): boolean => restrictingColumn(table.headers[column])?.about?.no === 'Yes'
  const placeOf = (column: number): { file: string; column: string } => ({
    file: table.label,
    column: table.headers[column],
  })
  const namesConsent = (column: number): number => Number(consentHeaderSense(table.headers[column]) !== undefined)
  // With no answer in the table, a bare "Exp. Date" may be a card's.
  const ends = named.expires ?? guessed('expires').filter((column) => status.length > 0 || namesConsent(column))
  const isOfConsent = guessed('date').length > 0 || namesConsentForms(table.label)
  const bareEnds = status.length === 0 && ends.length === 0 && !named.expires && isOfConsent ? guessed('expires') : []
  const notTaken =
    status.length > 0 || named.status
      ? []
      : [
          ...guessed('narrow').filter((column) => !isOptOutOfChannel(column)),
          ...guessed('date'),
          ...ends,
          ...formStatus,
        ]
  const warnings = [
    ...veto.map((column) => onlyRefusalsCount(placeOf(column))),
    ...[...new Set([...refusing, ...limits.map(([column]) => column)])].map((column) => refusalCodes(placeOf(column))),
    ...free
      .filter((column) => isDod(table.headers[column]) && holdsText(table, column, (text) => text !== ''))
      .map((column) =>
        dodInDoubt({ ...placeOf(column), isDeath: dodTellsOfDeath({ headers: table.headers, mapping }) }),
      ),
    ...notTaken.map((column) => notTakenAsConsent(placeOf(column))),
  ]
  const used = [status, veto, optOut, refusing, limits, ends, bareEnds, named.none ?? [], formStatus]
  if (used.every(({ length }) => length === 0)) return { warnings }

  const clearest = (found: number[]): number => found.toSorted((a, b) => namesConsent(b) - namesConsent(a))[0]
  const expires: number | undefined = clearest(ends)
  const date = status.length + ends.length > 0 ? clearest(named.date ?? guessed('date')) : undefined
  const scope = status.length > 0 ? clearest(named.scope ?? guessed('scope')) : undefined
  const submitted = status.length > 0 && date === undefined ? positionOf(table.headers, isSubmissionTime) : undefined
  const isEndOpen = status.length > 0 && expires === undefined && !named.expires
  const possibleEnds = isEndOpen
    ? [...roles.keys()].filter(
        (column) => isFree(column) && !fieldOf(column) && mayBeEnd(table, column, [...status, date, scope]),
      )
    : bareEnds
  const asking = [...veto, ...limits.flatMap(([column, reading]) => (reading === 'leave' ? column : []))]
  const questions = [...asking, ...optOut].map((at): [number, string] => [at, subjectOf(table.headers[at])])
  const ownDate = status.length === 0 ? clearest(named.date ?? guessed('date')) : undefined
  const answered = asking.length > 0 ? (ownDate ?? positionOf(table.headers, isSubmissionTime)) : undefined
  const dated = [...status, ...optOut, date, expires, submitted, answered]
    .filter((column) => column !== undefined)
    .filter((column) => !dateOrders?.[column])
  const texts = new Set(dated.flatMap((column) => distinctTexts(table, column)))
  const ofSharing = [...status, ...veto].filter((column) => isOfSharing(table.headers[column]))
  const hasLimitedYes = answerColumns({ status, veto, limits }).some((column) =>
    holdsText(table, column, (text) => Array.isArray(readLimitedYes(text))),
  )
  const columns = {
    status,
    veto,
    ...(ofSharing.length > 0 && { ofSharing }),
    ...(hasLimitedYes && { hasLimitedYes }),
    optOut,
    codes,
    ...(ofChannel.length > 0 && { ofChannel }),
    notes,
    ...(limits.length > 0 && { limits }),
    ...(questions.length > 0 && { asked: { questions, date: answered } }),
    date,
    submitted,
    expires,
    possibleEnds,
    scope,
    ...(named.none?.length && { none: named.none }),
    ...(formStatus.length > 0 && { formStatus }),
    dateOrder: settleOrder(texts) ?? dateOrder,
    ...(dateOrders && { dateOrders }),
  }
  const isAmbiguous = (text: string): boolean =>
    readDayRange(text, 'dmy')?.earliest !== readDayRange(text, 'mdy')?.earliest
  if (
    !columns.dateOrder &&
    dated.some(
      (column) => column !== submitted && column !== answered && distinctTexts(table, column).some(isAmbiguous),
    )
  ) {
    warnings.push(consentDatesAmbiguous({ file: table.label }))
  }
  for (const [column, rows] of unclearRows(table, columns)) {
    const cells = { ...placeOf(column), ...rowFacts(rows) }
    warnings.push(
      refusing.includes(column)
        ? noteUnclear(cells)
        : consentNotUnderstood({ ...cells, refuses: optOut.includes(column) }),
    )
  }
  return { columns, warnings }
}

const asksLeave = (header: string): boolean =>
  consentHeaderSense(header)?.refuses === false || roleOf(header) === 'veto'

const MOST_ANSWERS = 40

const holdsConsentAnswers = (table: Table, column: number): boolean =>
  codedColumns(table)[column].values.length <= MOST_ANSWERS &&
  !namesAnotherSubject(table.headers[column].replace(/\b(client|donor|member|patient|participant)\b/gi, '')) &&
  valuesSpeakOfConsent(table.headers[column], distinctTexts(table, column))

const holdsContacts = (table: Table, column: number): boolean =>
  mayNameContacts(table.headers[column]) &&
  holdsText(table, column, namesAContact) &&
  !holdsText(table, column, (text) => text !== '' && !namesAContact(text))

const namesConsentForms = (label: string): boolean =>
  consentHeaderSense(basename(label).replace(/\.\w+/, ' '))?.refuses === false

const LIST_HEADERS: Record<RefusalKind, string> = {
  all: 'Do Not Contact',
  email: 'Do Not Email',
  phone: 'Do Not Call',
  post: 'Do Not Mail',
  sms: 'Do Not Text',
  solicit: 'Do Not Solicit',
  share: 'Do Not Share',
  deceased: 'Deceased',
}

/**
 * A list of people who said no needs no column to say so, if the name of its file or sheet does. It gets one, unless
 * its own tells its rows apart. So do the rows under such a heading. `optOuts` are the headers that the user has named as such.
 */
export function withRefusals(
  table: Table,
  names: readonly string[],
  optOuts: readonly string[] = [],
  headings: readonly Heading[] = [],
): Table {
  const tellsApart = (header: string, column: number, kind: RefusalKind): boolean => {
    const isAboutIt =
      kind === 'all'
        ? optOuts.includes(header) || ['status', 'optOut'].includes(roleOf(header) ?? '')
        : restrictingColumn(header)?.about?.kinds.includes(kind)
    return Boolean(isAboutIt) && distinctTexts(table, column).some((text) => text !== '' && !isDateLike(text))
  }
  const ofAll = [...new Set(names.flatMap(refusalsOfList))].filter(
    (kind) => !table.headers.some((header, column) => tellsApart(header, column, kind)),
  )
  const groups = headings.map(({ row, text }) => ({ row, kinds: text ? refusalsOfList(text) : [] }))
  const kinds = [...new Set([...ofAll, ...groups.flatMap((group) => group.kinds)])]
  if (kinds.length === 0) return table
  const { label, headers, rowNumbers, hidden } = table
  const added = kinds
    .map((kind) => LIST_HEADERS[kind])
    .map((header) => (headers.includes(header) ? `${header} Flag` : header))
  const isMarked = (kind: RefusalKind, row: number): boolean =>
    ofAll.includes(kind) || Boolean(groups.findLast((group) => group.row < row)?.kinds.includes(kind))
  const marks = kinds.map((kind) => ({
    values: Texts.of(['', 'Yes']),
    codes: Int32Array.from(rowNumbers, (row) => Number(isMarked(kind, row))),
  }))
  return codedTable({ label, headers: [...headers, ...added], rowNumbers, hidden }, [...codedColumns(table), ...marks])
}

/** What the user set for this table, if every column of it exists. */
export function checkedConsent(
  { label, headers }: Table,
  byLabel: Readonly<Record<string, NamedConsentColumns>> = {},
): NamedConsentColumns | undefined {
  if (!Object.hasOwn(byLabel, label)) return undefined
  const missing = Object.values(byLabel[label])
    .flat()
    .find((column) => column !== undefined && headers[column] === undefined)
  if (missing === undefined) return byLabel[label]
  throw new KithwiseError('usage', noSuchConsentColumn({ file: label, column: missing + 1 }))
}

function positionOf(headers: readonly string[], test: (header: string) => boolean): number | undefined {
  const position = headers.findIndex(test)
  return position < 0 ? undefined : position
}

const DATES_SAMPLED = 200

/** A column of dates that is not plainly about something else, and hints at an end, follows the consent or lies ahead. */
function mayBeEnd(table: Table, column: number, ofConsent: readonly (number | undefined)[]): boolean {
  const { headers } = table
  const sense = endSense(headers[column])
  if (sense === 'other') return false
  const { values, codes } = codedColumns(table)[column]
  const filled = Array.from(codes.filter(Boolean).slice(0, DATES_SAMPLED), (code) => values.at(code))
  const dates = filled.filter(isDateLike)
  if (dates.length * 2 <= filled.length) return false
  const today = localDay(new Date())
  const liesAhead = dates.some((text) => (readDayRange(text)?.earliest ?? '') > today)
  const isBeside = ofConsent.includes(column - 1) || ofConsent.includes(column + 1)
  return sense === 'perhaps' || liesAhead || (isBeside && !/^(date|fecha|datum|data)$/i.test(headers[column].trim()))
}

function unclearRows(table: Table, columns: ConsentColumns): Map<number, number[]> {
  const unclear = new Map<number, number[]>()
  let row = 0
  const read = consentReader(columns, (column) => {
    if (!unclear.has(column)) unclear.set(column, [])
    unclear.get(column)?.push(table.rowNumbers[row])
  })
  for (; row < rowCount(table); row++) read(rowAt(table, row))
  return unclear
}

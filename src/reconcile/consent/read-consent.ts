import { isStopWord, type LimitReading, limitsIn } from '../../person/consent/contact-limits.ts'
import { readRemarkedYes } from '../../person/consent/grants.ts'
import { mayLimitDetails, readLimitedYes } from '../../person/consent/limited-yes.ts'
import { judgeNote, type Verdict } from '../../person/consent/verdicts.ts'
import { type ConsentAnswer, mayBeNo, readAnswer, readOptOut } from '../../person/consent/words.ts'
import { isDateLike } from '../../person/date.ts'
import { type DateOrder, dateOrderOf, type Mapping } from '../../person/fields.ts'
import { hintsAtParty, kindOfType, readParty } from '../../person/parties.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import { memoize } from '../../text/memoize.ts'
import { type DayRange, isBefore, localDay, readDayRange } from './consent-dates.ts'
import { readScope } from './scopes.ts'

/** Positions among a table's headers. Plain data, so that a workspace can store it. */
export interface ConsentColumns {
  /** Yes grants and no refuses. With several, each must say yes. */
  status: number[]
  /** Consent to something that was not recognized: a no is honoured, while a yes grants nothing. */
  veto: number[]
  /** Those of both whose header is about passing data on. */
  ofSharing?: number[]
  /** Whether some answer is a yes with opt-outs, such as "Yes, no texts". Only then do rows list them, and does it count. */
  hasLimitedYes?: true
  /** Read the other way round. A date in one is the day of the refusal. */
  optOut: number[]
  /** Lists of codes, such as a CRM's solicit codes. "Do Not Contact" among them is a no. */
  codes?: number[]
  /** Those of them that are about one channel, such as "SMS status". */
  ofChannel?: number[]
  /** Other columns, in which it counts unless it is about someone else. */
  notes?: number[]
  /** Columns such as "Contact hold" or "Communication status", with how each is read. */
  limits?: [column: number, reading: LimitReading][]
  /** Those of all these that ask one question and grant nothing, with that question, and the column that dates the answers. */
  asked?: { questions: [column: number, question: string][]; date?: number }
  date?: number
  /** When a form was sent in. It dates an answer that has no date of its own. */
  submitted?: number
  expires?: number
  /** Dates that may be a consent's end, and that the user has not said anything about. */
  possibleEnds?: number[]
  scope?: number
  /** Columns that look like consent, and that the user has said are not. */
  none?: number[]
  /** Columns that look like consent, and only say how far a form was filled in. */
  formStatus?: number[]
  dateOrder?: DateOrder
  /** As the user set them for single columns. */
  dateOrders?: Mapping['dateOrders']
}

/** How a column is read. `refusals`: only a no in it counts. */
export type ConsentUse = 'status' | 'opt-out' | 'refusals' | 'date' | 'expiry' | 'scope'

export function consentUseOf(columns: ConsentColumns | undefined, column: number): ConsentUse | undefined {
  if (!columns) return undefined
  const { status, veto, optOut, codes = [], limits = [], date, expires, scope } = columns
  if (status.includes(column)) return 'status'
  if (optOut.includes(column) || limits.some(([at, reading]) => at === column && reading === 'mark')) return 'opt-out'
  if (veto.includes(column) || codes.includes(column) || limits.some(([at]) => at === column)) return 'refusals'
  return column === date ? 'date' : column === expires ? 'expiry' : column === scope ? 'scope' : undefined
}

/** Whether a column holds no answer, whatever its header asks. */
export function isPassedOver({ none, formStatus }: Partial<ConsentColumns> = {}, column: number): boolean {
  return Boolean(none?.includes(column) || formStatus?.includes(column))
}

/** The columns in which a yes may come with opt-outs. */
export function answerColumns({ status = [], veto = [], limits = [] }: Partial<ConsentColumns> = {}): number[] {
  return [...status, ...veto, ...limits.flatMap(([column, reading]) => (reading === 'leave' ? column : []))]
}

/** Whether a cell is a yes with a limit that no opt-out can carry. */
export function hasUnclearLimit(columns: ConsentColumns, column: number, text: string): boolean {
  const limit = limitedYes(text)
  return (
    limit === 'unclear' || (limit !== false && columns.ofSharing?.includes(column) === true && mayLimitDetails(text))
  )
}

const limitedYes = memoize((text) => readLimitedYes(text) ?? false)

/** Like answers to questions such as "May we contact you?". */
export interface Answers {
  questions: string[]
  date?: DayRange
}

/** What one row says. */
export interface Consent {
  /** `limited` grants nothing, and only says when a consent that is recorded elsewhere ends, or what it covers. */
  status: 'granted' | 'refused' | 'expired' | 'absent' | 'limited'
  /** An answer that is not understood, and may be a no. It withholds also where no consent is needed. */
  mayBeNo?: true
  /** A refusal that rests only on notes with mixed signals. It is guarded as a no, and never called one. */
  isUnclear?: true
  /** For a refusal in a row, the columns that say it. */
  refusedIn?: number[]
  /** For a refusal that rests on such questions alone. A later yes to them ends it. */
  noTo?: Answers
  yesTo?: Answers
  /** The day of the grant or of the refusal. */
  date?: DayRange
  /** The last day on which a grant holds. */
  expires?: DayRange
  /** What a grant covers, in folded words. Absent if it has no limit. */
  scope?: readonly string[]
}

const NO_END = /^(never|indefinite(ly)?|ongoing|no (expiry|expiration|end)|until revoked|nunca|indefinido)$|9999/i

/** Reads the rows of one table. It gives undefined for a row that says nothing, such as a blank "do not contact". */
export type ConsentReader = (cells: readonly string[]) => Consent | undefined

/** `onUnclear` hears of each cell that is not understood. */
export function consentReader(
  columns: ConsentColumns | undefined,
  onUnclear?: (column: number) => void,
  today: string = localDay(new Date()),
): ConsentReader {
  if (!columns) return () => undefined
  const dayReaders: ((text: string) => DayRange | false)[] = []
  const readDay = (text: string, column: number): DayRange | null => {
    dayReaders[column] ??= memoize((text) => readDayRange(text, dateOrderOf(columns, column)) ?? false)
    return dayReaders[column](text) || null
  }
  const dayOf = (cells: readonly string[], column: number): DayRange | null => readDay(cells[column], column)
  const remarkedYes = memoize((text) => readRemarkedYes(text) ?? false)
  const isDay = memoize(isDateLike)
  const answerOf = memoize((text): ConsentAnswer => {
    // `restrictionReader` gives its opt-outs, and `hasUnclearLimit` its doubt.
    if (columns.hasLimitedYes ? limitedYes(text) : limitedYes(text) === 'unclear') return 'yes'
    const answer = isDay(text) || remarkedYes(text) ? 'yes' : readAnswer(text)
    return answer === 'unclear' && isStopWord(text) ? 'no' : answer
  })
  const isDoubtful = memoize(
    (text) =>
      answerOf(text) === 'unclear' &&
      (mayBeNo(text) || judgeNote(text, { place: 'notes', hasPassed: () => undefined }) !== 'none'),
  )
  const limits = (columns.limits ?? []).map(([column, reading]) => ({
    column,
    refuses: memoize((text) => limitsIn({ reading, kinds: ['all'] }, text).includes('all')),
  }))
  const optOutOf = memoize(readOptOut)
  const hasPassed = (column: number) => (text: string) => {
    const day = readDay(text, column)
    return day ? day.latest < today : undefined
  }
  const codes = (columns.codes ?? []).map((column) => {
    const judge = memoize((text) =>
      judgeNote(text, {
        place: 'codes',
        isOfChannel: columns.ofChannel?.includes(column),
        hasPassed: hasPassed(column),
      }),
    )
    return { column, judge: (cells: readonly string[]): Verdict => judge(cells[column]) }
  })
  const notes = (columns.notes ?? []).map((column) => ({
    column,
    judge: (cells: readonly string[]): Verdict =>
      judgeNote(cells[column], {
        place: 'notes',
        hasPassed: hasPassed(column),
        isOfCouple: () => cells.some((cell, at) => at !== column && namesCouple(cell)),
      }),
  }))
  const limitedAnswers = [...columns.status, ...columns.veto].map((column) => ({
    column,
    judge: (cells: readonly string[]): Verdict =>
      hasUnclearLimit(columns, column, cells[column]) ? 'unclear' : 'none',
  }))
  const texts = [...codes, ...notes, ...limitedAnswers]
  const isEmpty = memoize((text) => text === '' || (isPlaceholder(text) && !/\d/.test(text)))

  /** Null for a date that cannot be read. */
  const dayIn = (cells: readonly string[], column: number | undefined): DayRange | null | undefined => {
    if (column === undefined || isEmpty(cells[column]) || (column === columns.expires && NO_END.test(cells[column])))
      return undefined
    const day = dayOf(cells, column)
    if (!day) onUnclear?.(column)
    return day
  }

  const readEnd = (cells: readonly string[]): Consent | undefined => {
    const expires = dayIn(cells, columns.expires)
    if (expires === null) return { status: 'absent' }
    return expires && { status: 'limited', expires, date: dayIn(cells, columns.date) ?? expires }
  }

  const readStatus = (cells: readonly string[]): Consent | undefined => {
    const answers = columns.status.map((column) => answerOf(cells[column]))
    for (const [at, answer] of answers.entries()) if (answer === 'unclear') onUnclear?.(columns.status[at])
    if (answers.length === 0) return readEnd(cells)
    let date = dayIn(cells, columns.status.find((column) => isDay(cells[column])) ?? columns.date)
    if (date === undefined && columns.submitted !== undefined) date = dayOf(cells, columns.submitted) ?? undefined
    const refusedIn = columns.status.filter((_, at) => answers[at] === 'no')
    if (refusedIn.length > 0) return { status: 'refused', date: date ?? undefined, refusedIn }
    if (columns.status.some((column) => isDoubtful(cells[column]))) return { status: 'absent', mayBeNo: true }
    if (answers.includes('expired')) return { status: 'expired', date: date ?? undefined }
    let expires = dayIn(cells, columns.expires)
    if (date === null || expires === null || answers.some((answer) => answer !== 'yes')) return { status: 'absent' }
    for (const column of columns.status) {
      const remarked = remarkedYes(cells[column])
      if (!remarked) continue
      const days = remarked.lastDay === undefined ? undefined : readDay(remarked.lastDay, column)
      const end = days && remarked.coversPeriod ? { ...days, earliest: days.latest } : days
      if (end === null || !remarked.otherDays.every((day) => (readDay(day, column)?.latest ?? '9') <= today)) {
        onUnclear?.(column)
        return { status: 'absent' }
      }
      if (end && (!expires || end.earliest < expires.earliest)) expires = end
    }
    return {
      status: 'granted',
      date,
      expires,
      scope: columns.scope === undefined ? undefined : readScope(cells[columns.scope]),
    }
  }

  const readPlainly = (cells: readonly string[], refusing: readonly number[]): Consent | undefined => {
    const consent = readStatus(cells)
    const undated = [
      ...columns.veto.filter((column) => answerOf(cells[column]) === 'no'),
      ...refusing,
      ...limits.filter(({ column, refuses }) => refuses(cells[column])).map(({ column }) => column),
    ]
    const marks = columns.optOut.filter((column) => optOutOf(cells[column]) !== 'none')
    if (marks.length + undated.length === 0) return consent
    const refusedIn = [...new Set([...(consent?.refusedIn ?? []), ...undated, ...marks])]
    if (undated.length > 0) return { status: 'refused', refusedIn }
    for (const column of marks) if (optOutOf(cells[column]) === 'unclear' && !isDay(cells[column])) onUnclear?.(column)
    const days = marks.map((column) => (isDay(cells[column]) ? dayOf(cells, column) : undefined))
    if (consent?.status === 'refused') days.push(consent.date)
    const date = days.every(Boolean) ? days.reduce((a, b) => (a && b && b.latest > a.latest ? b : a)) : undefined
    const wasGrantedAgain = date && consent?.status === 'granted' && consent.date && isBefore(date, consent.date)
    return wasGrantedAgain ? consent : { status: 'refused', date: date ?? undefined, refusedIn }
  }

  const withAnswers = (cells: readonly string[], consent: Consent | undefined): Consent | undefined => {
    if (!columns.asked) return consent
    const { questions, date: dated } = columns.asked
    const isMark = (column: number): boolean => columns.optOut.includes(column)
    const dayOfAnswers = (): DayRange | undefined => (dated !== undefined && dayOf(cells, dated)) || undefined
    if (consent?.refusedIn) {
      const { refusedIn } = consent
      const noes = questions.filter(([column]) => refusedIn.includes(column))
      if (noes.length < refusedIn.length) return consent
      // A mark may be older or newer than its row.
      const date = refusedIn.some(isMark) ? consent.date : dayOfAnswers()
      return { ...consent, noTo: { questions: noes.map(([, question]) => question), date } }
    }
    const yeses = questions.filter(([column]) => !isMark(column) && readAnswer(cells[column]) === 'yes')
    const date = yeses.length > 0 ? dayOfAnswers() : undefined
    if (!date) return consent
    return { status: 'limited', ...consent, yesTo: { questions: yeses.map(([, question]) => question), date } }
  }

  return (cells) => {
    const verdicts = texts.map(({ judge }) => judge(cells))
    const saying = (verdict: Verdict): number[] =>
      texts.flatMap(({ column }, at) => (verdicts[at] === verdict ? column : []))
    const [consent, unclear] = [readPlainly(cells, saying('no')), saying('unclear')]
    if (unclear.length === 0) return withAnswers(cells, consent)
    for (const column of unclear) onUnclear?.(column)
    // A later yes ends a dated no, but not the doubt beside it.
    if (consent?.status === 'refused') return { ...consent, date: undefined }
    return { ...consent, status: 'refused', date: undefined, isUnclear: true, refusedIn: unclear }
  }
}

/** The last day of a note's no, if it has one after which the cell refuses nothing. */
export function lastDayOfNo(columns: ConsentColumns, column: number, text: string): string | undefined {
  const { status, veto, optOut, codes = [], limits = [] } = columns
  if ([...status, ...veto, ...optOut, ...limits.map(([at]) => at)].includes(column)) return undefined
  const days: string[] = []
  const hasPassed = (written: string): true | undefined => {
    const day = readDayRange(written, dateOrderOf(columns, column))
    if (day) days.push(day.latest)
    return day && true
  }
  const afterwards = judgeNote(text, {
    place: codes.includes(column) ? 'codes' : 'notes',
    hasPassed,
    isOfCouple: () => true,
  })
  return afterwards === 'none' ? days.sort().at(-1) : undefined
}

const namesCouple = (cell: string): boolean =>
  kindOfType(cell) === 'couple' || (hintsAtParty(cell) && readParty(cell) !== undefined)

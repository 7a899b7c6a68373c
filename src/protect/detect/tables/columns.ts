// What a column holds is decided once, from its header and its first cells. A cell that this does not settle is read by
// itself under its header, as a cell of a CSV file or a workbook is.

import { classifyLabel, isKnownHeader } from '../../../person/labels/classify-label.ts'
import { ownerOfId } from '../../../person/labels/id-labels.ts'
import { isHeaderOfThings, type LabelKind, STAFF } from '../../../person/labels/vocabulary.ts'
import { withoutMoments } from '../../../person/moments.ts'
import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { isPlaceholder } from '../../../person/placeholders.ts'
import type { Span } from '../../../text/edits.ts'
import { detached, FrequentValues } from '../../../text/frequent-values.ts'
import { type Detection, type EntityType, NAME_TYPES, type NamePart } from '../detection.ts'
import { isStreetName } from '../finders/addresses.ts'
import { findNumberCue } from '../finders/number-cues.ts'
import { namesStaff } from '../finders/people-keys.ts'
import { isMonth } from '../finders/person-names.ts'
import { matchesOf } from '../letters.ts'
import { mergeOverlaps, shift } from '../overlaps.ts'
import type { Reader } from '../reader.ts'
import { ruleOfCardDetail } from '../recognizers/card-labels.ts'
import { IMPERSONAL } from '../recognizers/identifiers.ts'
import { ruleOfRota } from '../recognizers/labels.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isMonthOfLog } from '../terms/machine-words.ts'
import { isThingOfField } from '../terms/thing-fields.ts'
import { namesNobody } from './everyday-cells.ts'
import { fitted, holdsOnePlainValue, itemsOfArray } from './fits.ts'
import { textOf, trimmed, type WrittenCell } from './layout.ts'

export interface TextCell extends Span, Pick<WrittenCell, 'form'> {
  /** A header has none. */
  column?: TextColumn
}

const CELLS_HEARD = 16
const LONGEST_VALUE = 160
const LONGEST_READ = 2000
const READINGS_KEPT = 256

const TYPE_OF_KIND: Partial<Record<LabelKind, EntityType>> = {
  name: 'PERSON',
  'birth-date': 'DATE_OF_BIRTH',
  email: 'EMAIL',
  phone: 'PHONE',
  street: 'LOCATION',
  postcode: 'LOCATION',
  id: 'NATIONAL_ID',
  username: 'USERNAME',
  password: 'SECRET',
  secret: 'SECRET',
}
const ROLE_OF_FIELD: Record<string, NamePart['role']> = {
  first_name: 'given',
  middle_name: 'middle',
  last_name: 'family',
}
const WITHOUT_DIGITS: readonly EntityType[] = [...NAME_TYPES, 'EMAIL', 'USERNAME', 'SECRET', 'URL_CREDENTIAL']

const NO_VALUE = /^(?:\\N|NULL|null|N\/?A|n\/a|NaN|NaT|None|nil|DEFAULT|<\w{2,5}>|\(null\)|\[null\]|[^\p{L}\p{N}]*)$/u
const TOTAL = /^[*_]*(?:(?:grand |sub-?)?totals?|totale|sum|summe|gesamt|average|mean|count|all)[*_:]*$/i
/** As under the header of polars and DuckDB, or in the description of a table. */
const DATA_TYPE =
  /^(?:(?:n?var)?char(?:acter)?(?: varying)?|text|str|string|(?:big|small|tiny)?int(?:eger|\d\d)?|[iuf](?:32|64)|date(?:time)?|timestamp|double|bool(?:ean)?|object)(?:\(\d+\))?$/
const HAS_WORD = /(?:^| )\p{L}{2}[\p{L}'’-]*(?:$|[ ,.;:])/u
const WORD_OR_NUMBER = /\p{L}+|\d[\d ./-]{3,}\d/gu
const AMOUNT = /^[-+(]?[$€£]?\s?\d[\d,]*(?:\.\d+)?\)?\s?[%€]?$/
const DAY = /^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b[\d:.+ TZ-]*$/

interface ColumnSettings {
  hasHeader: boolean
  /** The field is what the cells suggest, and the header does not say so. */
  isGuessed?: boolean
  /** Only in a dump, where it is empty if the type is not known. */
  sqlType?: string
  /** A label beside one value, which the values beside its namesakes say little about. */
  isLoose?: boolean
}

export class TextColumn {
  /** For a row's name, and a cell beyond the header. */
  static readonly UNKNOWN = new TextColumn(undefined, { hasHeader: false, isLoose: true })

  /** For the statements of a dump, and for the values of its enumerations. */
  static readonly SYNTAX = new TextColumn(undefined, { hasHeader: false, isLoose: true, sqlType: 'syntax' })
  static readonly LABELS = new TextColumn(undefined, { hasHeader: false, isLoose: true, sqlType: 'enum' })

  readonly sqlType: string | undefined
  readonly hasHeader: boolean
  readonly #field: string | undefined
  readonly #kind: LabelKind | undefined
  readonly #role: NamePart['role'] | undefined
  readonly #isLoose: boolean
  readonly #isGuessed: boolean
  readonly #isOfThing: boolean = false
  /** The header is a day of a rota or a word for a person, such as "Guardian", whose cells may also be "Yes" and "No". */
  readonly #isOfRole: boolean = false
  readonly #isOfArticleCodes: boolean = false
  readonly #isOfHarmlessNumbers: boolean = false
  readonly #isCardDetail: ((value: string) => boolean) | undefined
  readonly #votes = new Map<EntityType, number>()
  readonly #readings = new FrequentValues<Detection[]>(READINGS_KEPT)
  #heard = 0
  #everydayNames = 0
  #surnames = 0
  #hasPerson = false
  #type: EntityType | undefined
  #isFieldTelling = false

  constructor(
    field: string | undefined,
    { hasHeader, isGuessed = !hasHeader, sqlType, isLoose = false }: ColumnSettings,
  ) {
    this.#field = field && detached(field)
    this.hasHeader = hasHeader
    this.sqlType = sqlType
    this.#isLoose = isLoose
    this.#isGuessed = isGuessed
    if (field === undefined) return
    const { kind, holds, owner, certainty, words, role } = classifyLabel(field)
    this.#isOfRole =
      (holds === 'full_name' && certainty === 'possible' && role !== undefined) ||
      namesStaff(field) ||
      !!ruleOfRota(field)
    this.#kind = certainty === 'possible' ? undefined : kind
    this.#role = ROLE_OF_FIELD[holds ?? '']
    this.#isOfArticleCodes = /^(?:sku|upc|ean|isbn)$/i.test(field)
    this.#isOfHarmlessNumbers = findNumberCue(field)?.entries[0] === IMPERSONAL
    this.#isCardDetail = ruleOfCardDetail(field)?.fits
    this.#isOfThing = owner === 'thing'
    this.#isFieldTelling = isLoose || (kind !== undefined && !['quantity', 'date', 'trait', 'age'].includes(kind))
    // A bare "name" may be anything's, and a "user" may be a number.
    const isVague = words.length === 1 && /^(?:name|user|address)$/.test(words[0])
    if (certainty === 'certain' && !isVague && !isLoose) this.#type = kind && TYPE_OF_KIND[kind]
    if (/^[Ww]ho\??$/.test(field) && !isLoose) this.#type = 'PERSON'
  }

  /** Whether the cell holds what the header says, and that is nothing personal. */
  isHarmless(value: string): boolean {
    if (NO_VALUE.test(value) || TOTAL.test(value) || DATA_TYPE.test(value)) return true
    if (this.#isCardDetail?.(value)) return false
    if (this.#kind === 'quantity') return AMOUNT.test(value) && value.length < 13
    if (this.#kind === 'date') return DAY.test(value)
    if (this.#isOfArticleCodes) return /^[A-Z\d-]{4,24}$/.test(value)
    return this.sqlType !== undefined && this.#isRowNumber(value, this.sqlType)
  }

  /** Other tables of a dump refer to a row by its number, under any name. A longer "tax_id", or one kept as text, was issued to somebody. */
  #isRowNumber(value: string, sqlType: string): boolean {
    const mostDigits = this.#kind === 'id' ? 3 : /char|text/.test(sqlType) ? 4 : 5
    if (value.length > mostDigits || !/^\d+$/.test(value)) return false
    const field = this.#field ?? ''
    return /(?:\b|_)id$/i.test(field) || (ownerOfId(field) === 'person' && !findNumberCue(field))
  }

  /** Under a bare "name", ordinary words that start with no given name are a product's or a project's. */
  namesThing(value: string): boolean {
    if (isThingOfField(value, this.#field)) return true
    if (this.#field?.toLowerCase() !== 'name' || this.#isLoose || this.#type) return false
    return isOrdinary(value) && !isGivenName(value.toLowerCase().split(' ')[0])
  }

  /** Other cells may show that a column holds people, but only a header says that it holds nothing else. */
  leavesOut(value: string): boolean {
    const isGuessed = this.#isGuessed || this.#votes.size > 0
    return isGuessed && (this.#type === 'PERSON' || this.#type === 'USERNAME') && namesNobody(value)
  }

  /** Whether a find is a guess from a number's shape, made without the header that says what the number is. */
  overrules({ detector }: Detection): boolean {
    return this.#isOfHarmlessNumbers && detector === 'shape'
  }

  get isListening(): boolean {
    return this.#heard < CELLS_HEARD && !this.#isLoose
  }

  /** One of the first cells, and what was found in it where it stands. */
  hear(value: string, found: readonly Detection[], reader: Reader): void {
    this.#heard++
    if (this.#type && this.#votes.size === 0) {
      // The recognizers know which kind of number an "id" is.
      const named = this.#kind === 'id' && this.#heard === 1 ? this.read(value, reader)[0]?.type : undefined
      if (named && !NAME_TYPES.includes(named)) this.#type = named
      return
    }
    if (this.namesThing(value)) return
    const read = this.#field === undefined ? [] : this.read(value, reader)
    if (read.length > found.length && read.some(({ detector }) => detector !== 'tagger')) this.#isFieldTelling = true
    const standing = found.filter((one) => !this.overrules(one))
    const whole = [...read, ...standing].find(({ start, end }) => end - start === value.length)
    // Under a header that promises no people, ordinary words are no evidence of them.
    const isWeak = whole?.type === 'PERSON' && this.hasHeader && !this.#isFieldTelling && isOrdinary(value)
    const isVote = whole !== undefined && !isWeak && this.#mayHold(whole.type)
    if (!isVote && isLoneGivenName(value)) this.#everydayNames++
    else if (!isVote && this.#kind === undefined && isLoneSurname(value)) this.#surnames++
    this.#hasPerson ||= whole?.type === 'PERSON' && this.#mayHold('PERSON')
    if (isVote) this.#votes.set(whole.type, (this.#votes.get(whole.type) ?? 0) + 1)
    const votes = [...this.#votes].sort((a, b) => b[1] - a[1])
    const total = votes.reduce((sum, [, count]) => sum + count, 0)
    const needed = votes[0]?.[0] === 'PERSON' && this.hasHeader && !this.#isFieldTelling ? 0.7 : 0.5
    // Under a word for a person, one name shows that the others are names too.
    const least =
      this.#isOfRole && /^(?:PERSON|USERNAME)$/.test(votes[0]?.[0] ?? '')
        ? this.#heard / 4
        : Math.max(2, this.#heard * needed)
    this.#type = total >= least ? votes[0][0] : undefined
    // "Hope" is no evidence by itself, but is a name where all the other cells are.
    const people = this.#votes.get('PERSON') ?? 0
    // Colours and towns are surnames too, so those count only beside enough plain names.
    const names = this.#everydayNames + people + (people * 3 >= this.#heard ? this.#surnames : 0)
    if (this.#hasPerson && names >= Math.max(3, this.#heard * 0.9) && !isHeaderOfThings(this.#field ?? ''))
      this.#type ??= 'PERSON'
  }

  /** The tagger takes many a product or department for a firm or a town, so those need the header's word. */
  #mayHold(type: EntityType): boolean {
    if (type === 'ORGANIZATION') return this.#kind === 'organization'
    if (type === 'LOCATION') return !this.hasHeader || ['place', 'street', 'postcode'].includes(this.#kind ?? '')
    return type !== 'PERSON' || !this.#isOfThing
  }

  /** The whole cell as a value of the column's type, unless it cannot be one. */
  whole(value: string): Detection | undefined {
    // A job's holders are given by name and by login in one column.
    const type = this.#isOfRole && this.#type === 'USERNAME' && /^\p{Lu}\p{Ll}/u.test(value) ? 'PERSON' : this.#type
    if (!type || value.length > LONGEST_VALUE) return undefined
    const isName = type === 'PERSON'
    if (type !== 'SECRET' && isPlaceholder(value) && !(isName && /^(?:Na|Nan|Null|Nil|Blank)$/.test(value)))
      return undefined
    const isShort = value.length < 3 && type !== 'DATE_OF_BIRTH'
    if (isName ? !/\p{L}/u.test(value) : !WITHOUT_DIGITS.includes(type) && (isShort || !/\d/.test(value)))
      return undefined
    if ((type === 'EMAIL' && !/^[^\s@<]+@[^\s>]+$/.test(value)) || (type !== 'LOCATION' && value.split(' ').length > 7))
      return undefined
    if (type === 'PHONE' && !/\d/.test(withoutMoments(value))) return undefined
    const detection: Detection = { type, start: 0, end: value.length, confidence: 0.85, detector: 'column' }
    if (isName && this.#role) detection.parts = [{ role: this.#role, start: 0, end: value.length }]
    return detection
  }

  needsReading(value: string, found: readonly Detection[]): boolean {
    if (this.#isCardDetail?.(value)) return true
    // Row numbers that the header has never made anything of.
    if (
      !this.isListening &&
      !this.#isLoose &&
      this.#kind === 'key' &&
      this.#votes.size === 0 &&
      /^\d{1,5}$/.test(value)
    )
      return false
    // Among the signs and numbers of its row, a note does not read as the prose that it is.
    return this.#field !== undefined && (this.#isFieldTelling || (this.hasHeader && mayHoldMore(value, found)))
  }

  read(value: string, reader: Reader): Detection[] {
    if (this === TextColumn.UNKNOWN || value.length > LONGEST_VALUE) return reader.read(value, this.#field, true)
    const found = this.#readings.get(value) ?? reader.read(value, this.#field, true)
    this.#readings.offer(value, found)
    return found
  }
}

const isLoneGivenName = (value: string): boolean =>
  /^[A-Z][a-z]{2,15}$/.test(value) && isGivenName(value.toLowerCase()) && !isMonth(value)

const isLoneSurname = (value: string): boolean =>
  /^[A-Z][a-z]{2,15}$/.test(value) && isKnownSurname(value.toLowerCase())

const isOrdinary = (words: string): boolean => (words.toLowerCase().match(/\p{L}+|\d{3}/gu) ?? []).every(isOrdinaryWord)

/** Whether a text has a possible name or a long number that is not yet surely found. Most notes have none. */
function mayHoldMore(value: string, found: readonly Detection[]): boolean {
  if (!HAS_WORD.test(value)) return false
  return matchesOf(WORD_OR_NUMBER, value).some(({ 0: word, index }) => {
    if (found.some((one) => one.start <= index && index < one.end && isAsked(one))) return false
    const lower = word.toLowerCase()
    return (index > 0 && word !== lower) || /^\d/.test(word) || !isOrdinaryWord(lower) || isGivenName(lower)
  })
}

/** A header may be a person too, as in a rota. */
function isPlainHeader(header: string): boolean {
  return (
    header.length < 100 &&
    (/^[a-z_\d]+$/.test(header)
      ? !/\d{3}/.test(header)
      : isKnownHeader(header) || TOTAL.test(header) || STAFF.has(header.toLowerCase()))
  )
}

interface Split<Cell> {
  /** For each cell that has any, with offsets from the cell's start. */
  inside: Map<Cell, Detection[]>
  outside: Detection[]
}

/** A replacement never crosses a cell, so a detection that does is cut to pieces. Both lists are in order. */
function splitByCell<Cell extends Span>(
  text: string,
  found: readonly Detection[],
  cells: readonly Cell[],
): Split<Cell> {
  if (cells.length === 0 && !text.includes('\t')) return { inside: new Map(), outside: [...found] }
  const split: Split<Cell> = { inside: new Map(), outside: [] }
  let first = 0
  for (const detection of found) {
    while (first < cells.length && cells[first].end <= detection.start) first++
    let at = first
    for (; at < cells.length && cells[at].start < detection.end; at++) {
      const cell = cells[at]
      const piece = pieceOf(text, detection, cell)
      if (piece) split.inside.set(cell, [...(split.inside.get(cell) ?? []), shift(piece, -cell.start)])
    }
    if (at === first) split.outside.push(...apartAtTabs(text, detection))
  }
  return split
}

function pieceOf(text: string, detection: Detection, within: Span): Detection | undefined {
  if (within.start <= detection.start && detection.end <= within.end) return detection
  const { start, end } = trimmed(text, Math.max(detection.start, within.start), Math.min(detection.end, within.end))
  if (!/[\p{L}\p{N}]/u.test(text.slice(start, end))) return undefined
  const parts = detection.parts?.filter((part) => part.start >= start && part.end <= end)
  return { ...detection, start, end, ...(parts && { parts }) }
}

/** Even one line may be a row. */
function apartAtTabs(text: string, detection: Detection): Detection[] {
  const value = textOf(text, detection)
  if (!value.includes('\t') || (detection.type === 'SECRET' && value.includes('\n'))) return [detection]
  return [...value.matchAll(/[^\t]+/g)].flatMap(
    ({ 0: cell, index }) =>
      pieceOf(text, detection, { start: detection.start + index, end: detection.start + index + cell.length }) ?? [],
  )
}

const isAsked = ({ detector, confidence }: Detection): boolean => detector === 'deny-list' || confidence >= 0.9

const isNoTaggedPlace = ({ type, detector }: Detection): boolean => type !== 'LOCATION' || detector !== 'tagger'

/** A short number is a house's only beside its street. The tagger takes any name and number for the two. */
function isCount(text: string, cells: readonly TextCell[], at: number, inside: Split<TextCell>['inside']): boolean {
  const [before, cell, after] = [cells[at - 1], cells[at], cells[at + 1]]
  if (cell.end - cell.start > 4 || !/^\d+$/.test(textOf(text, cell))) return false
  const opensAddress = inside.get(after)?.[0]?.type === 'LOCATION' && !text.slice(cell.end, after.start).includes('\n')
  return !opensAddress && !(before && isStreetName(textOf(text, before)))
}

/** What the cells hold, given what was found in the text with no knowledge of its tables. */
export function readCells(
  text: string,
  found: readonly Detection[],
  cells: readonly TextCell[],
  reader: Reader,
): Detection[] {
  const { inside, outside: all } = splitByCell(text, found, cells)
  if (cells.length === 0) return all
  for (const [at, cell] of cells.entries()) {
    if (inside.has(cell) && isCount(text, cells, at, inside))
      inside.set(cell, (inside.get(cell) ?? []).filter(isNoTaggedPlace))
  }
  for (const cell of cells) {
    const { column, form } = cell
    if (!column?.isListening || form === 'mixed' || isMonthOfLog(text, cell)) continue
    const value = textOf(text, cell)
    if (!column.isHarmless(value) && value.length <= LONGEST_READ) column.hear(value, inside.get(cell) ?? [], reader)
  }
  for (const cell of cells) {
    if (isMonthOfLog(text, cell)) continue
    for (const one of readCell(textOf(text, cell), cell, inside.get(cell) ?? [], reader))
      all.push(shift(one, cell.start))
  }
  return mergeOverlaps(all)
}

function readCell(value: string, { column, form }: TextCell, found: Detection[], reader: Reader): Detection[] {
  if (!column) return found.length > 0 && (isPlainHeader(value) || isOrdinary(value)) ? found.filter(isDenied) : found
  if (column === TextColumn.SYNTAX) return fitted(value, found, 'syntax', false)
  // A value must be replaced alike in the rows and in the definition, so only its own words may count.
  if (column.sqlType?.startsWith('enum'))
    return reader.read(value, undefined, true).map((one) => ({ ...one, detector: 'column' }))
  if (column.isHarmless(value) || column.leavesOut(value)) return found.filter(isDenied)
  // The tagger takes a row's number for a house's.
  if (column === TextColumn.UNKNOWN && /^\d{1,3}$/.test(value))
    return found.filter(({ detector }) => detector !== 'tagger')
  const items = itemsOfArray(value, column.sqlType)
  if (items.length > 0) return [...found, ...items.flatMap((item) => readItem(value, item, column, reader))]
  const isOneValue = form !== 'mixed' && holdsOnePlainValue(column.sqlType)
  const whole = isOneValue ? column.whole(value) : undefined
  if (whole) {
    const surer = found.find(
      (one) => one.end - one.start === value.length && isAsked(one) && !NAME_TYPES.includes(one.type),
    )
    const admitted = reader.admit(value, [{ ...whole, type: surer?.type ?? whole.type }])
    if (admitted.length > 0) return admitted
  }
  if (column.namesThing(value))
    return [
      ...found.filter((one) => isDenied(one) || !(NAME_TYPES.includes(one.type) || column.overrules(one))),
      ...column.read(value, reader).filter((one) => !NAME_TYPES.includes(one.type)),
    ]
  if (value.length > LONGEST_READ && !value.includes('\\')) return found
  if (column.sqlType !== undefined && /\\[nrt]/.test(value)) {
    // An escape is a break between words, and must stay whole.
    const plain = value.replace(/\\[\\nrt]/g, (written) => (written === '\\\\' ? written : ' \n'))
    const apart = found.filter(({ start, end }) => !/\\/.test(value.slice(Math.max(0, start - 1), end)))
    return [...apart, ...reader.read(plain, undefined, false)]
  }
  // Beside a name, any capitalized word looks like more of it.
  const isDoubted = (one: Detection): boolean =>
    column.hasHeader && one.detector === 'tagger' && one.end - one.start === value.length && isOrdinary(value)
  const sure = found.filter((one) => !isDoubted(one) && !column.overrules(one))
  return isOneValue && (column.needsReading(value, sure) || sure.length < found.length)
    ? [...sure, ...column.read(value, reader)]
    : sure
}

/** A header speaks for each item of an array. */
function readItem(array: string, item: Span, column: TextColumn, reader: Reader): Detection[] {
  const value = textOf(array, item)
  if (column.isHarmless(value)) return []
  const whole = column.whole(value)
  // An escape is a break between words, and must stay whole.
  const plain = value.replace(/\\+[nrt]/g, (written) => '\n'.padStart(written.length))
  return (whole ? reader.admit(value, [whole]) : column.read(plain, reader)).map((one) => shift(one, item.start))
}

const isDenied = ({ detector }: Detection): boolean => detector === 'deny-list'

/** All that the last step needs to know of a cell. */
export interface CellBounds extends Span {
  /** It is a header, or holds what its header says and that is harmless. */
  stays: boolean
  isBare: boolean
  sqlType: string | undefined
}

export function boundsOf(text: string, cell: TextCell): CellBounds {
  const { start, end, column, form } = cell
  const value = textOf(text, cell)
  const stays = column ? column.isHarmless(value) : isKnownHeader(value) || (isPlainHeader(value) && isOrdinary(value))
  return { start, end, stays, isBare: form === 'bare', sqlType: column?.sqlType }
}

/** The last step, once known values are added: no detection crosses a cell, and each says what its column takes. */
export function keepWithinBounds<Cell extends Span>(
  text: string,
  found: readonly Detection[],
  cells: readonly Cell[],
  describe: (cell: Cell) => CellBounds,
): Detection[] {
  const { inside, outside: all } = splitByCell(text, found, cells)
  if (inside.size === 0) return all
  for (const [cell, pieces] of inside) {
    const { stays, isBare, sqlType } = describe(cell)
    const hidden = stays ? pieces.filter(isDenied) : pieces
    for (const one of sqlType === undefined ? hidden : fitted(textOf(text, cell), hidden, sqlType, isBare))
      all.push(shift(one, cell.start))
  }
  return all.sort((a, b) => a.start - b.start)
}

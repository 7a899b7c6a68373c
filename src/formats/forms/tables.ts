import { consentFrom } from '../../person/consent/questions.ts'
import { readLabel } from '../../person/labels/form-labels.ts'
import { type GridRow, inReadingOrder, intoColumns, joinWrapped, textOfCell } from '../pages/grid.ts'
import { heightOf, type Word } from '../pages/page.ts'
import { type Findings, findingOf, hasName } from './finding.ts'
import { topicOf } from './pairs.ts'
import { isFromPixels, type Segment, segmentRows } from './segments.ts'
import { readValue } from './values.ts'

export interface SheetTable {
  header: Segment[]
  /** The rows of the page that it takes up, the last one not included. */
  from: number
  to: number
  cells: GridRow[]
  people: Findings[]
}

const [PLAIN_HEADER, ODD_HEADER] = [0.97, 0.7]
/** These are read under a header with unknown words too, such as "Delivery address", though doubtfully. */
const SHOWS_ITS_KIND = /^(dob|address|email|phone|consent)$/
/** A line of dashes or the like, which would be taken for the rest of the name above it. */
const TYPED_RULE = /^[-–—=_*~`+|:.#]+$/
/** A sheet may have blank lines between the filled ones. */
const WIDEST_GAP = 8

export const asksName = (segment: Segment): boolean =>
  /^(name|given|family)$/.test(topicOf(segment) ?? '') && segment.label?.owner !== 'other'

/** The tables of people on a page. `carried` is the header of one that the last page ended with. */
export function tablesOn(rows: Segment[][], page: number, carried?: Segment[]): SheetTable[] {
  const tables: SheetTable[] = []
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]
    const hasAnswer = row.some(({ text }, column) => text.endsWith(':') && row[column + 1] && !row[column + 1].label)
    const isHeader = row.length > 1 && !hasAnswer && row.some(asksName) && row.every(({ text }) => !/\d\d|@/.test(text))
    const header = isHeader ? row : tables.length === 0 && at < 4 ? carried : undefined
    if (!header) continue
    const { cells, people, to } = readRows(header, rows, isHeader ? at + 1 : at, page)
    // One line under a row of labels is a form, not a list.
    const goesOn = carried?.length === header.length
    const isFull = (person: Findings): boolean => Object.keys(person).length > 1
    if (isHeader ? people.length < (goesOn ? 1 : 2) : !people.length || !isFull(people[0])) continue
    tables.push({ header, from: at, to, cells, people })
    at = to - 1
  }
  return tables
}

function readRows(
  header: Segment[],
  rows: Segment[][],
  from: number,
  page: number,
): Omit<SheetTable, 'header' | 'from'> {
  const nameColumns = header.flatMap((column, at) => (asksName(column) ? [at] : []))
  const lines: Word[][] = []
  let to = from
  for (; to < rows.length; to++) {
    const row = rows[to]
    const gap = to > from ? (row[0].top - rows[to - 1][0].bottom) / heightOf(row[0]) : 0
    const labels = row.filter(({ label }) => label?.isPlain)
    if (
      gap > WIDEST_GAP ||
      labels.some(({ text }) => text.endsWith(':')) ||
      labels.length * 2 > row.length ||
      labels.some(asksName)
    )
      break
    const line = row.flatMap(({ words }) => words)
    if (line.every(({ text }) => TYPED_RULE.test(text))) continue
    const [columns] = intoColumns(header, [line])
    const names = nameColumns.flatMap((column) => columns[column])
    // Labels down the side make a form, however much its first line looks like a header.
    if (labels.some(({ words }) => words[0] === names[0])) break
    const isSentence = row.length === 1 && line.length > 5 && names.length > 0 && !/\d{3}|@/.test(row[0].text)
    if (isSentence) break
    lines.push(line)
  }
  const cells = joinWrapped(intoColumns(header, lines), nameColumns)
  const people = cells.map((row) => personIn(header, row, page)).filter(hasName)
  // Where others have given details, a lone name-like line is a footer, or a person whom nothing could match.
  const isBare = (person: Findings): boolean => Object.keys(person).length === 1
  const mostAreFull = people.filter(isBare).length * 2 < people.length
  for (const person of people)
    if (mostAreFull && isBare(person) && person.name) person.name.confidence = Math.min(0.5, person.name.confidence)
  return { cells, people, to }
}

function personIn(header: Segment[], cells: Word[][], page: number): Findings {
  const person: Findings = {}
  let isPastOwnColumns = false
  for (const [column, words] of cells.entries()) {
    const label = header[column].label ?? readLabel(header[column].text)
    const topic = topicOf({ ...header[column], label }, words)
    if (!header[column].label && !SHOWS_ITS_KIND.test(topic ?? '')) continue
    // A "Phone" to the right of "Emergency contact" is that contact's.
    if (label.owner === 'other' && /emergenc|kin/i.test(header[column].text)) isPastOwnColumns = true
    if (!topic || words.length === 0 || label.owner === 'other' || (isPastOwnColumns && topic !== 'consent')) continue
    const text = topic === 'email' ? textOfCell(words).replaceAll(' ', '') : textOfCell(words)
    const read = readValue(topic, text, isFromPixels(words), label)
    const value = read && topic === 'consent' ? consentFrom(header[column].text, read) : read
    const isPlain = header[column].label !== undefined || topic === 'consent'
    const earlier = person[topic]
    const isBetter = topic === 'consent' ? value === 'no' : isPlain && earlier && earlier.confidence <= ODD_HEADER
    if (value && (!earlier || isBetter))
      person[topic] = findingOf(value, words, page, isPlain ? PLAIN_HEADER : ODD_HEADER)
  }
  return person
}

/** The cells of a page's tables of people, each with the text of its header. */
export function listedValues(words: readonly Word[]): { field: string; words: Word[] }[] {
  return tablesOn(segmentRows(words), 0).flatMap(({ header, cells }) =>
    cells.flatMap((row) =>
      row.flatMap((cell, column) =>
        cell.length > 0 ? [{ field: header[column].text, words: inReadingOrder(cell) }] : [],
      ),
    ),
  )
}

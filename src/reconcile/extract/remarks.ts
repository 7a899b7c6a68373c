import { type Findings, type FormValue, findingOf } from '../../formats/forms/finding.ts'
import { type Segment, segmentRows } from '../../formats/forms/segments.ts'
import { heightOf, sharedHeight, type Word } from '../../formats/pages/page.ts'
import { isTickBox, TICKED, UNTICKED } from '../../formats/pages/tidy-words.ts'
import { withoutOwnName } from '../../person/consent/death-notes.ts'
import { holdsNotes } from '../../person/consent/headers.ts'
import { judgeNote } from '../../person/consent/verdicts.ts'
import { isDateLike } from '../../person/date.ts'
import { OPT_OUT_WORDS, type Restriction, restrictingColumn, restrictionsInNote } from '../consent/channels.ts'
import { localDay, readDayRange } from '../consent/consent-dates.ts'
import { fieldOf } from './client-fields.ts'

/*
 * Staff write a no, an opt-out or a death anywhere on a form. The form's own print speaks of such things too, so only
 * what someone must have added is read: notes, statements about the client, stamps, and answers.
 */

interface Passage {
  text: string
  words: Word[]
  /** For an answer, what was asked. */
  question?: string
}

const MOST_WORDS_OF_LABEL = 5
const MOST_LINES_OF_NOTE = 12
const STATEMENT =
  /^(the )?(client|patient|participant|caller|resident|member|donor|pt|she|he) (?!name|signature)\p{Ll}/iu
const STAMP = /^(?!.*\b(WRITE|FORM|LINE|PAGE)\b)\W*(DO NOT|DON['’]T|NO|DNC|DECEASED|CONSENT|ROI)\b[^\p{Ll}:?]{0,30}$/u
/** The form speaks to its reader, or of what may happen. */
const PRINTED = /\b(you|your|if|unless|may|can|will|shall|must|right to|understands?)\b|__/i
const YES_OR_NO = /^(yes|no|s[ií]|y|n)$/i

const wordsOf = (segments: readonly Segment[]): Word[] => segments.flatMap(({ words }) => words)
const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join(' ')
const passageOf = (words: Word[], question?: string): Passage => ({ text: textOf(words), words, question })
const endsLabel = ({ text }: Segment): boolean => /[:?]$/.test(text)

const isNotesLabel = (segment: Segment, at: number): boolean =>
  segment.words.length <= MOST_WORDS_OF_LABEL &&
  (endsLabel(segment) || (at === 0 && segment.words.length <= 2)) &&
  !/instruction|description/i.test(segment.text) &&
  holdsNotes(segment.text)

/** From its label to the next label, tick box or gap. */
function noteFrom(rows: readonly Segment[][], row: number, label: number): Word[] {
  const words = wordsOf(rows[row].slice(label + 1))
  for (let next = row + 1; next < Math.min(rows.length, row + MOST_LINES_OF_NOTE); next++) {
    const [first] = rows[next]
    const line = wordsOf(rows[next])
    const isApart = first.top - rows[next - 1][0].bottom > 2 * heightOf(line[0].box)
    if (isApart || first.label || line.some(isTickBox) || PRINTED.test(textOf(line))) break
    words.push(...line)
  }
  return words
}

/** The yes or no that is typed or ticked, or a date. The box may stand before its caption or after it. */
function answerIn(words: readonly Word[]): Word[] {
  if (!words.some(isTickBox)) return YES_OR_NO.test(textOf(words)) || isDateLike(textOf(words)) ? [...words] : []
  const step = isTickBox(words[0]) ? 1 : -1
  const ticked = words.filter((word, at) => words[at - step]?.text === TICKED && YES_OR_NO.test(word.text))
  return ticked.length === 1 ? ticked : []
}

/** Each ticked box's caption, up to the next box. */
function tickedCaptions(line: readonly Word[]): Word[][] {
  const boxes = line.flatMap((word, at) => (isTickBox(word) ? [at] : []))
  if (boxes.at(-1) === line.length - 1) return []
  return boxes.flatMap((at, nth) => (line[at].text === UNTICKED ? [] : [line.slice(at + 1, boxes[nth + 1])]))
}

function passagesOn(rows: readonly Segment[][]): Passage[] {
  return rows.flatMap((row, position) => {
    const line = wordsOf(row)
    const notes = row.findIndex(isNotesLabel)
    if (notes >= 0 && !line.some(isTickBox)) return [passageOf(noteFrom(rows, position, notes))]
    const answers = row.flatMap((segment, at) => {
      if (!endsLabel(segment)) return []
      const end = row.findIndex((next, other) => other > at && endsLabel(next))
      return [passageOf(answerIn(wordsOf(row.slice(at + 1, end < 0 ? undefined : end))), segment.text)]
    })
    if (line.some(isTickBox))
      return [
        ...answers,
        ...tickedCaptions(line).flatMap((caption) =>
          STAMP.test(textOf(caption).toUpperCase()) ? [passageOf(caption)] : [],
        ),
      ]
    const isAdded = STATEMENT.test(textOf(line)) && !PRINTED.test(textOf(line)) && !row.some(endsLabel)
    const stamps = row.filter(
      ({ text }, at) => STAMP.test(text) && (at === 0 || !endsLabel(row[at - 1])) && !row[at + 1],
    )
    return [...answers, ...(isAdded ? [line] : stamps.map(({ words }) => words)).map((words) => passageOf(words))]
  })
}

function hasPassed(day: string): boolean | undefined {
  const range = readDayRange(day)
  return range ? range.latest < localDay(new Date()) : undefined
}

/** In the plain words that any note is read by. The document's own words stay out of the workspace's rows. */
function meaningOf({ text, question }: Passage, name: string): string[] {
  const inWords = (kinds: readonly Restriction[]): string[] => kinds.map((kind) => `${OPT_OUT_WORDS[kind]}.`)
  if (question !== undefined) {
    const column = restrictingColumn(question)
    return inWords(column?.about ? column.read(text) : [])
  }
  const verdict = judgeNote(text, { place: 'notes', hasPassed })
  const ofAll = { no: ['Do not contact.'], unclear: ['Do not contact?'], none: [] }[verdict]
  return [...ofAll, ...inWords(restrictionsInNote(withoutOwnName(text, name)))]
}

/** For each client, what the pages say against contacting them. A passage is about the last client who is named above it. */
export function remarksOn(pages: readonly (readonly Word[])[], people: readonly Findings[]): (FormValue | undefined)[] {
  const names = people.map((person) => fieldOf(person, 'name'))
  const found = people.map((): FormValue[] => [])
  for (const [page, words] of people.length > 0 ? pages.entries() : []) {
    const rows = segmentRows(words)
    const listed = names.filter((name) => name?.page === page)
    // On a sign-in sheet, a remark stands in its person's line.
    const inLists = (listed.length > 1 ? rows.flat() : []).filter(
      (cell) =>
        !cell.label && !cell.words.some(isTickBox) && listed.some((name) => name && sharedHeight(name.box, cell) > 0),
    )
    for (const passage of [...passagesOn(rows), ...inLists.map((cell) => passageOf(cell.words))]) {
      if (passage.words.length === 0) continue
      const { bottom } = passage.words[0].box
      const whose = Math.max(
        0,
        names.findLastIndex((name) => name && (name.page < page || (name.page === page && name.box.top < bottom))),
      )
      for (const meaning of meaningOf(passage, names[whose]?.value ?? ''))
        found[whose].push(findingOf(meaning, passage.words, page, 1))
    }
  }
  return found.map((own) => own[0] && { ...own[0], value: [...new Set(own.map(({ value }) => value))].join(' ') })
}

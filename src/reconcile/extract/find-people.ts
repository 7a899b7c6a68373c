import { consentOn } from '../../formats/forms/consent.ts'
import { type Findings, findingOf, hasName } from '../../formats/forms/finding.ts'
import { type FormAnswer, pairLabels, topicOf } from '../../formats/forms/pairs.ts'
import { namesParty, Sections } from '../../formats/forms/sections.ts'
import { type Segment, segmentRows } from '../../formats/forms/segments.ts'
import { asksName, type SheetTable, tablesOn } from '../../formats/forms/tables.ts'
import { intoColumns } from '../../formats/pages/grid.ts'
import { cellOf } from '../../formats/pages/layout.ts'
import type { Word } from '../../formats/pages/page.ts'
import { consentFrom } from '../../person/consent/questions.ts'
import { type FoundValue, groupPeople, NAME_TOPIC } from './group-people.ts'
import { personInProse } from './prose.ts'

const [PLAIN_LABEL, ODD_LABEL] = [0.98, 0.7]
/** "Program name" and "Bank address" are not the client's, whereas hardly anything else has a birth date. */
const SAFE_UNDER_ODD_LABEL = /^(dob|email|phone)$/
const IN_LETTERHEADS = /^(address|email|phone)$/
/** A page with fewer labels than this, or with a longer run of words, may be a letter. */
const [LABELS_OF_A_FORM, WORDS_OF_A_SENTENCE] = [4, 9]
const CHILD = /^(child(['’]s)?|niñ[oa]|menor)(?=:?$)/i

type Pages = readonly (readonly Word[])[]

/** The clients in a document, given the words of each of its pages. */
export function findPeople(pages: Pages): Findings[] {
  const form = readForm(pages)
  if (form.asksForClient || !pages.some((words) => words.some(({ text }) => CHILD.test(text))))
    return peopleOf(form, pages)
  // A child is a relative on an adult's form, and the client on a form that has no other.
  const childsForm = readForm(
    pages.map((words) =>
      words.map((word) => ({ ...word, text: word.text.replace(CHILD, 'Client'), letters: undefined })),
    ),
  )
  return peopleOf(childsForm.asksForClient ? childsForm : form, pages)
}

function readForm(pages: Pages): FormReader {
  const form = new FormReader()
  for (const [page, words] of pages.entries()) form.readPage(withoutOthersColumns(segmentRows(words)), page)
  return form
}

function peopleOf(form: FormReader, pages: Pages): Findings[] {
  const people = groupPeople(form.labelled)
  if (people.length > 1 || form.listed.length > 0) return [...people, ...form.listed]

  // Prose gives the client where no label did, and completes one whom a label only named.
  let [person = {}] = people
  for (const page of Object.keys(person).length <= 2 ? form.pagesOfProse : []) {
    const known = [person.given, person.name, person.family].map((part) => part?.value ?? '').join(' ')
    const { name, ...details } = personInProse(pages[page], page, known.trim())
    person = { ...details, ...(name && !hasName(person) && { name }), ...person }
  }
  return hasName(person) ? [person] : []
}

/** Goes through a document from the top, and collects what its labels and tables say of clients. */
class FormReader {
  readonly labelled: FoundValue[] = []
  readonly listed: Findings[] = []
  readonly pagesOfProse: number[] = []
  private readonly sections = new Sections()
  private carriedHeader: Segment[] | undefined
  private isPastName = false

  get asksForClient(): boolean {
    return this.listed.length > 0 || this.isPastName
  }

  readPage(allRows: Segment[][], page: number): void {
    const tables = tablesOn(allRows, page, this.carriedHeader)
    const rows = allRows.map((row, at) => (tables.some(({ from, to }) => at >= from && at < to) ? [] : row))
    const answers = pairLabels(rows)
    const consents = consentOn(
      rows.filter((row) => row.length > 0),
      page,
    )
    this.carriedHeader = undefined
    this.sections.startPage()
    for (const [at, row] of rows.entries()) {
      this.sections.startRow(row)
      for (const table of tables.filter(({ from }) => from === at))
        this.readTable(table, page, table.to >= rows.length - 3)
      for (const segment of row.filter(({ label }) => label)) this.readLabel(segment, answers.get(segment), page)
      while (row.length > 0 && consents[0]?.box.top < row[0].bottom)
        this.labelled.push({ topic: 'consent', finding: consents.splice(0, 1)[0] })
    }
    const hasSentences = rows.flat().some(({ words }) => words.length > WORDS_OF_A_SENTENCE)
    if (tables.length === 0 && (answers.size < LABELS_OF_A_FORM || hasSentences)) this.pagesOfProse.push(page)
  }

  private readTable({ header, people }: SheetTable, page: number, endsPage: boolean): void {
    // A list under one client's own birth date is that client's household, whatever it is headed.
    const isPartOfForm = this.labelled.some(({ topic, finding }) => topic === 'dob' && finding.page === page)
    const listsRelatives = isPartOfForm || header.some(({ text }) => /^(relation|parentesco|relaci)/i.test(text))
    if (listsRelatives || this.sections.isOthers(header.find(asksName) ?? header[0], true)) return
    this.listed.push(...people)
    if (endsPage) this.carriedHeader = header
  }

  private readLabel(segment: Segment, { words, value: read }: FormAnswer = { words: [] }, page: number): void {
    const topic = topicOf(segment, words)
    const value = read && topic === 'consent' ? consentFrom(segment.text, read) : read
    const { isPlain = false, owner } = segment.label ?? {}
    const isOthers = this.sections.isOthers(segment, read !== undefined)
    // The question on consent often comes last, under whatever heading came before it.
    if (!topic || (isOthers && (topic !== 'consent' || owner === 'other'))) return

    // A phone above the client's name may be the agency's, and is if the form asks for one further down.
    const mayBeLetterhead = IN_LETTERHEADS.test(topic) && !this.isPastName
    const firstName = this.labelled.findIndex((found) => NAME_TOPIC.test(found.topic))
    const earlier = this.labelled.findIndex((found) => found.topic === topic)
    if (isPlain && IN_LETTERHEADS.test(topic) && earlier >= 0 && earlier < firstName) this.labelled.splice(earlier, 1)
    this.isPastName ||= NAME_TOPIC.test(topic)

    const isClientsOwn = SAFE_UNDER_ODD_LABEL.test(topic) || (topic === 'address' && owner === 'client')
    if (!value || !(isPlain || isClientsOwn)) return
    this.labelled.push({
      topic,
      finding: findingOf(value, words, page, isPlain && !mayBeLetterhead ? PLAIN_LABEL : ODD_LABEL, segment),
    })
  }
}

/** Where labels run down the side, and "Applicant" and "Spouse" head a column each, keeps only the client's column. */
function withoutOthersColumns(rows: readonly Segment[][]): Segment[][] {
  const kept = [...rows]
  for (const [at, row] of rows.entries()) {
    const parties = row.filter(namesParty)
    const own = parties.findIndex(({ label }) => label?.owner === 'client')
    if (own < 0 || !parties.some(({ label }) => label?.owner === 'other') || row.length > parties.length + 1) continue
    const isAnswered = ([first, ...rest]: Segment[] = []): boolean =>
      first?.label !== undefined && first.right < parties[0].left && !rest.some(({ text }) => text.endsWith(':'))
    let end = at + 1
    while (isAnswered(rows[end])) end++
    const body = rows.slice(at + 1, end)
    if (body.length < 2) continue
    const lines = body.map((line) => line.slice(1).flatMap(({ words }) => words))
    kept[at] = [parties[own]]
    for (const [line, cells] of intoColumns(parties, lines).entries())
      kept[at + 1 + line] = [body[line][0], ...(cells[own].length > 0 ? [cellOf(cells[own])] : [])]
  }
  return kept
}

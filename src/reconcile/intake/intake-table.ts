import { type Findings, type FormValue, isDoubtful, SURE_ENOUGH } from '../../formats/forms/finding.ts'
import { rowsOf } from '../../formats/pages/layout.ts'
import { sharedHeight } from '../../formats/pages/page.ts'
import { isPossibleDate, parseDate } from '../../person/date.ts'
import type { Field } from '../../person/fields.ts'
import { fieldOf } from '../extract/client-fields.ts'
import type { Intake, Unread, ValueEvidence } from '../extract/intake.ts'
import type { Client } from './read-document.ts'

const COLUMNS: { header: string; field?: Field; of(person: Findings): FormValue | undefined }[] = [
  { header: 'Full name', field: 'full_name', of: ({ name }) => name },
  { header: 'First name', field: 'first_name', of: ({ given }) => given },
  { header: 'Middle name', field: 'middle_name', of: ({ middle }) => middle },
  { header: 'Last name', field: 'last_name', of: ({ family }) => family },
  { header: 'Date of birth', field: 'dob', of: ({ dob }) => dob },
  { header: 'Address', field: 'address', of: (person) => fieldOf(person, 'address') },
  { header: 'Email', field: 'email', of: ({ email }) => email },
  { header: 'Phone', field: 'phone', of: ({ phone }) => phone },
  { header: 'Consent', of: (person) => fieldOf(person, 'consent') },
]
const HEADERS = [...COLUMNS.map(({ header }) => header), 'Document']
/** Only where some document has one. */
const REMARKS = 'Notes on contact'
const DOB = HEADERS.indexOf('Date of birth')
const LONGEST_EXCERPT = 300
const UNCLEAR_DATE = SURE_ENOUGH - 0.2

export interface IntakeRow {
  cells: string[]
  remarks: string
  doubtful: boolean
  evidence: ValueEvidence[]
}

/** Cuts out the evidence at once, so that the pages need not be kept. */
export function rowOf({ findings, remarks, set }: Client, document: string): IntakeRow {
  const evidenceOf = (column: string, { confidence, page, box }: FormValue): ValueEvidence => {
    const { crop, words } = set.sheets[page]
    const place = [set.part, set.hasPages ? `page ${page + 1}` : 'text'].filter(Boolean).join(', ')
    if (crop) return { column, confidence, document, place, crop: crop(box) }
    const lines = rowsOf(words.filter((word) => sharedHeight(word.box, box) > 0)).map((row) =>
      row.map(({ text }) => text).join('  '),
    )
    return { column, confidence, document, place, excerpt: lines.join('\n').slice(0, LONGEST_EXCERPT) }
  }
  const found = COLUMNS.map((column) => column.of(findings))
  // An unclear consent withholds the person. It has no bearing on who they are.
  const { consent: _, ...identity } = findings
  return {
    cells: [...found.map((finding) => finding?.value ?? ''), document],
    remarks: remarks?.value ?? '',
    doubtful: isDoubtful(identity),
    evidence: [...found, remarks].flatMap((finding, at) =>
      finding ? [evidenceOf(COLUMNS[at]?.header ?? REMARKS, finding)] : [],
    ),
  }
}

export function intakeOf(label: string, rows: IntakeRow[], unread: Unread[]): Intake {
  doubtAmbiguousDates(rows)
  const hasRemarks = rows.some(({ remarks }) => remarks !== '')
  return {
    table: {
      label,
      headers: hasRemarks ? [...HEADERS, REMARKS] : HEADERS,
      rows: rows.map(({ cells, remarks }) => (hasRemarks ? [...cells, remarks] : cells)),
      rowNumbers: rows.map((_, at) => at + 1),
    },
    mapping: { columns: COLUMNS.flatMap(({ field }, column) => (field ? [{ column, field }] : [])) },
    consentColumn: HEADERS.indexOf('Consent'),
    remarksColumn: hasRemarks ? HEADERS.length : undefined,
    doubtful: rows.map(({ doubtful }) => doubtful),
    evidence: rows.map(({ evidence }) => evidence),
    unread,
  }
}

/** Unlike a spreadsheet's, these dates have many writers. Where they show both orders, 03/04 may be either. */
function doubtAmbiguousDates(rows: IntakeRow[]): void {
  const orders = rows.map(({ cells }) => {
    const { mdy, dmy } = parseDate(cells[DOB]) ?? {}
    return !mdy || !dmy || mdy === dmy ? '' : `${isPossibleDate(mdy) ? 'mdy' : ''}${isPossibleDate(dmy) ? 'dmy' : ''}`
  })
  if (!orders.includes('mdy') || !orders.includes('dmy')) return
  for (const row of rows.filter((_, at) => orders[at] === 'mdydmy')) {
    row.doubtful = true
    for (const evidence of row.evidence.filter(({ column }) => column === HEADERS[DOB]))
      evidence.confidence = Math.min(evidence.confidence, UNCLEAR_DATE)
  }
}

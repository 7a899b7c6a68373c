import { readFile, stat } from 'node:fs/promises'
import { KithwiseError, noticeOf } from '../../error.ts'
import { LIMITS, overLimit } from '../../formats/document/limits.ts'
import { type Findings, type FormValue, hasName, isDoubtful } from '../../formats/forms/finding.ts'
import { readSheets, type SheetSet } from '../../formats/pages/read-sheets.ts'
import type { FormPage } from '../../formats/pages/sheet.ts'
import { fileError } from '../../platform/disk/file-error.ts'
import type { Notice } from '../../text/notice.ts'
import { CLIENT_FIELDS, fieldOf } from '../extract/client-fields.ts'
import { findPeople } from '../extract/find-people.ts'
import type { Unread } from '../extract/intake.ts'
import { judgeValue, MODEL_CONFIDENCE, readWithModel, withGapsFilled } from '../extract/model-roles.ts'
import { remarksOn } from '../extract/remarks.ts'
import type { DocumentFile } from './files.ts'
import type { LanguageModel } from './language-model.ts'
import { noClientName, noFurtherDetails, noText, poorlyRead } from './notices.ts'

export interface Client {
  findings: Findings
  /** Refusals, opt-outs or a death that someone has noted on the pages. */
  remarks?: FormValue
  /** The pages that the findings refer to. */
  set: SheetSet
}

const POORLY_READ = 0.6

/** The clients in one file, and each part and page of it that yielded nothing. */
export async function readDocument(
  file: DocumentFile,
  name: string,
  model?: LanguageModel,
): Promise<{ clients: Client[]; unread: Unread[] }> {
  const clients: Client[] = []
  const unread: Unread[] = []
  for (const set of await setsOf(file)) {
    const document = [name, set.part].filter(Boolean).join(', ')
    const pages = set.sheets.map(({ words }) => words)
    let people = findPeople(pages)
    if (model) people = await readAgain(model, set.sheets, people)
    if (model?.mayJudge) for (const person of people) await judge(model, set.sheets, person)
    const remarks = remarksOn(pages, people)
    clients.push(...people.map((findings, at) => ({ findings, remarks: remarks[at], set })))

    const used = new Set([...pagesOf(people), ...remarks.map((remark) => remark?.page)])
    if (set.fault) unread.push({ document, reason: set.fault })
    for (const [at, sheet] of set.sheets.entries()) {
      if (!used.has(at))
        unread.push({
          document,
          ...(set.sheets.length > 1 && { page: at + 1 }),
          reason: whyNothing(sheet, people.length > 0),
        })
    }
  }
  return { clients, unread }
}

async function setsOf({ path, bytes }: DocumentFile): Promise<SheetSet[]> {
  let content: Uint8Array
  try {
    if (!bytes && (await stat(path)).size > LIMITS.fileBytes) throw overLimit('It', 'fileBytes')
    content = bytes ?? (await readFile(path))
  } catch (error) {
    const failure = fileError(error, path, 'read')
    if (!(failure instanceof KithwiseError)) throw failure
    return [{ part: '', sheets: [], hasPages: false, fault: noticeOf(failure) }]
  }
  return readSheets(path, content)
}

function pagesOf(people: Findings[]): Set<number> {
  return new Set(people.flatMap((person) => Object.values(person).map(({ page }) => page)))
}

function whyNothing({ words, fault }: FormPage, documentHasClient: boolean): Notice {
  if (fault) return fault
  if (words.length === 0) return noText({})
  if (words.filter(({ confidence }) => confidence < POORLY_READ).length * 2 > words.length) return poorlyRead({})
  return documentHasClient ? noFurtherDetails({}) : noClientName({})
}

/** The model reads the pages of a document that gave nobody, and the pages of a lone client that were read doubtfully. */
async function readAgain(model: LanguageModel, sheets: FormPage[], people: Findings[]): Promise<Findings[]> {
  if (people.length > 1 || (people.length === 1 && !isDoubtful(people[0]))) return people
  let [person = {}] = people
  const pages = people.length === 1 ? pagesOf(people) : sheets.keys()
  for (const page of pages) {
    if (sheets[page].words.length > 0)
      person = withGapsFilled(person, await readWithModel(model.ask, sheets[page].words, page))
  }
  // A name with no other detail may be anybody's, such as the sender of a cover note.
  return people.length === 1 || (hasName(person) && Object.keys(person).length > 1) ? [person] : []
}

/** A no sends the record to a reviewer. A yes changes nothing, so the judge can never bring a merge about. */
async function judge(model: LanguageModel, sheets: FormPage[], person: Findings): Promise<void> {
  for (const field of CLIENT_FIELDS) {
    const found = fieldOf(person, field)
    if (!found || (await judgeValue(model.ask, sheets[found.page].words, field, found.value)) !== false) continue
    const parts =
      field === 'name' ? [person.name, person.given, person.family] : [person[field] ?? person.city ?? person.postcode]
    for (const part of parts) if (part) part.confidence = Math.min(part.confidence, MODEL_CONFIDENCE)
  }
}

import { consentHeaderSense } from '../../person/consent/headers.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { PARENTS } from '../../person/labels/vocabulary.ts'
import { readFullName } from '../../person/names/full-name.ts'
import { emailsIn, phonesIn } from '../../person/read-contacts.ts'
import { NONE } from '../../person/reading.ts'
import type { PersonRecord } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import type { Source } from '../workspace/sources.ts'
import { type CellRefusal, refusalReader } from './row-refusals.ts'

/* A parent fills in a child's form, and gets the mail. So a no to contact there is the parent's too. */

const isGuardian = (word: string): boolean => PARENTS.has(word) || word === 'caregiver' || word === 'carer'
/** Whatever else is consented to, such as sharing the child's data, is about the child. */
const OF_CONTACT = /contact|opt|unsub|dnc|communicat|hear from|in touch|outreach|marketing|suppress/

/** One guardian's columns. */
interface Guardian {
  /** Which of several: "mother", "2". */
  mark: string
  names: number[]
  contacts: number[]
}

const markOf = (words: readonly string[]): string =>
  words.filter((word) => /^([2-9]|second|secondary|mother|mom|father|dad)$/.test(word)).join()

function guardiansIn({ headers, mapping }: Source): Guardian[] {
  const guardians = new Map<string, Guardian>()
  for (const [column, header] of headers.entries()) {
    const { words, holds } = classifyLabel(header)
    const field = mapping.columns.find((mapped) => mapped.column === column)?.field
    if (!words.some(isGuardian) || (field && field !== 'parent_name')) continue
    const mark = markOf(words)
    const guardian = guardians.get(mark) ?? { mark, names: [], contacts: [] }
    if (holds === 'last_name') guardian.names.push(column)
    else if (holds === 'first_name' || holds === 'full_name') guardian.names.unshift(column)
    else if (holds === 'email' || holds === 'phone') guardian.contacts.push(column)
    guardians.set(mark, guardian)
  }
  return [...guardians.values()].filter(({ names }) => names.length > 0)
}

export interface GuardiansRefusal {
  refusal: CellRefusal
  /** With the row's home and contacts, and their own. */
  guardian: PersonRecord
}

/** Undefined for a source that names no guardian. `recordOf` is asked only of a row with a no. */
export function guardiansRefusalReader(
  source: Source,
): ((cells: readonly string[], recordOf: () => PersonRecord) => GuardiansRefusal[]) | undefined {
  const guardians = guardiansIn(source)
  if (guardians.length === 0) return undefined
  const read = refusalReader(source)
  const labels = source.headers.map((header) => classifyLabel(header).words)

  function isTheirs({ kind, column }: CellRefusal, { mark }: Guardian): boolean {
    if (kind === 'deceased' || kind === 'share') return false
    if (labels[column].some(isGuardian) && markOf(labels[column]) !== '') return markOf(labels[column]) === mark
    const header = source.headers[column]
    return kind !== 'all' || !consentHeaderSense(header) || OF_CONTACT.test(foldWords(header))
  }

  return (cells, recordOf) =>
    read(cells).flatMap((refusal) =>
      guardians
        .filter((guardian) => isTheirs(refusal, guardian))
        .flatMap((guardian) => recordsOf(guardian, cells, recordOf()))
        .map((guardian) => ({ refusal, guardian })),
    )
}

/** A cell may name both parents, and leave out a surname that is the other's or the child's. */
function recordsOf({ names, contacts }: Guardian, cells: readonly string[], row: PersonRecord): PersonRecord[] {
  const written = names.map((column) => cells[column]).join(' ')
  const read = written.split(/ and | y |[&/;]/).map((name) => readFullName(name.trim()).value)
  const texts = contacts.map((column) => cells[column])
  const details = {
    emails: [...row.emails, ...texts.flatMap(emailsIn)],
    phones: [...row.phones, ...texts.flatMap(phonesIn)],
  }
  const sharedSurname = read.findLast(({ given, family }) => given && family)?.family ?? row.family
  return read.flatMap(({ given, middle, family, suffix }): PersonRecord[] => {
    if (given + family === '') return []
    const name = given && family ? { given, family } : { given: given || family, family: sharedSurname }
    return [
      { ...row, ...name, ...details, kind: 'person', middle, suffix, birthDate: '', sex: '', ids: NONE, clues: NONE },
    ]
  })
}

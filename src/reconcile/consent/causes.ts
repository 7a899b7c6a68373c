import { basename, dirname } from 'node:path'
import type { Member } from '../workspace/people.ts'
import { DOCUMENTS, type Source } from '../workspace/sources.ts'
import { type Occasion, type WithholdingReason, withholdingReason } from './decide-consent.ts'
import type { Consent } from './read-consent.ts'

/** The cell that withholds a person. */
export interface Cause {
  file: string
  /** KEPT_ROW if the file no longer has it. */
  row: number
  column: string
}

export const CAUSE_HEADERS = ['file', 'row', 'column']

export const causeCells = (cause?: Cause): string[] =>
  cause ? [cause.file, `${cause.row}`, cause.column] : ['', '', '']

/** With its folder, where another has a file of that name. */
function fileName({ label, path }: Source, sources: readonly Source[]): string {
  const hasNamesake = sources.some((other) => other.path !== path && basename(other.label) === basename(label))
  return path && hasNamesake ? `${basename(dirname(path))}/${basename(label)}` : basename(label)
}

/** `consents` begin with one for each member. Undefined if no cell of the person's own gives the reason. */
export function causeOf(
  reason: WithholdingReason,
  members: readonly Pick<Member, 'source' | 'row'>[],
  consents: readonly (Consent | undefined)[],
  sources: readonly Source[],
  occasion: Occasion,
): Cause | undefined {
  const giving = members.flatMap((member, at) => {
    const consent = consents[at]
    // An end alone grants nothing, and is no cause of that.
    if (!consent || (consent.status === 'limited' && reason === 'absent')) return []
    return withholdingReason([consent], occasion) === reason ? { ...member, consent } : []
  })
  if (giving.length === 0) return undefined
  // A later yes may have lifted the earlier ones.
  const dayOf = ({ consent }: (typeof giving)[number]): string => consent.date?.latest ?? '9'
  const { source, row, consent } = giving.reduce((last, one) => (dayOf(one) > dayOf(last) ? one : last))
  const { id, type, headers, consent: columns } = sources[source]
  const ofReason: Partial<Record<WithholdingReason, number>> = {
    expired: consent.status === 'expired' ? undefined : columns?.expires,
    'future-dated': columns?.date,
    'out of scope': columns?.scope,
  }
  // A consent may also be absent for a date that cannot be read.
  const dates = reason === 'absent' && !consent.mayBeNo ? [columns?.date, columns?.expires] : []
  const one = ofReason[reason]
  const at = consent.refusedIn ?? (one === undefined ? [...(columns?.status ?? []), ...dates] : [one])
  // A document is often named after its client.
  return {
    file: type === DOCUMENTS ? `document-${id}` : fileName(sources[source], sources),
    row,
    column: at.flatMap((column) => (column === undefined ? [] : headers[column])).join('; '),
  }
}

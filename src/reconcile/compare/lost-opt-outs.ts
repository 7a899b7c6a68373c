import { type Restriction, restrictingColumn, restrictionReader } from '../consent/channels.ts'
import { consentReader } from '../consent/read-consent.ts'
import type { Member } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'

export type ComparedOptOut = Restriction | 'all'

export const OPT_OUT_NAMES: Record<ComparedOptOut, string> = {
  all: 'do not contact',
  email: 'do not email',
  phone: 'do not call',
  post: 'do not mail',
  sms: 'do not text',
  solicit: 'do not solicit',
  share: 'do not share',
  deceased: 'deceased',
}

export interface LostOptOut {
  optOut: ComparedOptOut
  old: Member
  new: Member
  /** The new system's column for it, and what to write there, if it has one. */
  mend?: { column: string; value: string }
}

/** Every row of the new system must carry each no of the old, since one unmarked duplicate is enough to be written to. */
export function lostOptOutFinder(
  sources: readonly Source[],
): (olds: readonly Member[], news: readonly Member[]) => LostOptOut[] {
  const consents = sources.map(({ consent }) => consentReader(consent))
  const restrictions = sources.map(restrictionReader)
  const optOutsOf = ({ source, cells }: Member): ComparedOptOut[] => [
    ...(consents[source](cells)?.status === 'refused' ? ['all' as const] : []),
    ...restrictions[source](cells).map(({ kind }) => kind),
  ]
  return (olds, news) => {
    const before = new Map(olds.flatMap((old) => optOutsOf(old).map((optOut) => [optOut, old] as const)))
    return (before.size > 0 ? news : []).flatMap((fresh) => {
      const kept = optOutsOf(fresh)
      return [...before]
        .filter(([optOut]) => !kept.includes(optOut) && (optOut === 'deceased' || !kept.includes('all')))
        .map(([optOut, old]) => ({
          optOut,
          old,
          new: fresh,
          mend: inWordsOf(fresh, sources[fresh.source], mendIn(sources[fresh.source], optOut)),
        }))
    })
  }
}

const TICK_BOXES = [
  { Yes: 'true', No: 'false' },
  { Yes: 'TRUE', No: 'FALSE' },
  { Yes: '1', No: '0' },
  { Yes: 'Y', No: 'N' },
] as const

/** A column that holds "false" may refuse "Yes". */
function inWordsOf({ cells }: Member, { headers }: Source, mend: LostOptOut['mend']): LostOptOut['mend'] {
  if (mend?.value !== 'Yes' && mend?.value !== 'No') return mend
  const cell = cells[headers.indexOf(mend.column)].trim()
  const words = TICK_BOXES.find(({ Yes, No }) => cell === Yes || cell === No)
  return words ? { ...mend, value: words[mend.value] } : mend
}

function mendIn({ headers, consent }: Source, optOut: ComparedOptOut): LostOptOut['mend'] {
  if (optOut === 'all') {
    const [refusing, granting] = [headers[consent?.optOut[0] ?? -1], headers[consent?.status[0] ?? -1]]
    return refusing ? { column: refusing, value: 'Yes' } : granting ? { column: granting, value: 'No' } : undefined
  }
  for (const column of headers) {
    const about = restrictingColumn(column)?.about
    if (about?.kinds.includes(optOut)) return { column, value: about.no }
  }
  return undefined
}

import type { Source } from '../workspace/sources.ts'
import { restrictionReader } from './channels.ts'
import type { DayRange } from './consent-dates.ts'
import type { RefusalKind } from './lasting.ts'
import { type Answers, consentReader, lastDayOfNo } from './read-consent.ts'

/** One cell's no. */
export interface CellRefusal {
  kind: RefusalKind
  column: number
  date?: DayRange
  noTo?: Answers
  isUnclear?: true
  lastDay?: string
}

/** Every no in a row of this source, to everything or to one channel, with the cell that says it. */
export function refusalReader(source: Source): (cells: readonly string[]) => CellRefusal[] {
  const [readConsent, readRestrictions] = [consentReader(source.consent), restrictionReader(source)]
  return (cells) => {
    const { refusedIn = [], date, noTo, isUnclear } = readConsent(cells) ?? {}
    return [
      ...refusedIn.map((column) => ({
        kind: 'all' as const,
        column,
        date,
        noTo,
        isUnclear,
        lastDay: source.consent && lastDayOfNo(source.consent, column, cells[column]),
      })),
      ...readRestrictions(cells),
    ]
  }
}

import type { Assumption } from '../../../../reconcile/match/result.ts'
import type { CallInput } from '../../state/api.ts'
import { DraftStore } from '../../state/draft.ts'
import type { Corrections } from './remap.ts'

export interface TableChoices extends Corrections {
  mode?: 'replace' | 'append'
  /** Without a mode, it would be a source of its own. */
  mayStandApart?: boolean
}

interface RunDraft {
  /** By upload, then by table. They name columns by position, so they must not pass to another file of that name. */
  tables: Record<number, Record<string, TableChoices | undefined> | undefined>
  assume?: Assumption[]
}

/** The next run, as far as it has been set up. */
export const draft = new DraftStore<RunDraft>('run', { tables: {} })

export function chooseForTable(serial: number, label: string, change: TableChoices): void {
  const { tables } = draft.value
  const ofUpload = { ...tables[serial], [label]: { ...tables[serial]?.[label], ...change } }
  draft.set({ ...draft.value, tables: { ...tables, [serial]: ofUpload } })
}

/** What was chosen for these uploads, as a run takes it. */
export function choicesFor(serials: number[]): Pick<CallInput<'run'>, 'mappings' | 'consents' | 'modes'> {
  const tables = serials.flatMap((serial) => Object.entries(draft.value.tables[serial] ?? {}))
  const byLabel = <Part extends keyof TableChoices>(part: Part): Record<string, NonNullable<TableChoices[Part]>> =>
    Object.fromEntries(tables.flatMap(([label, choices]) => (choices?.[part] ? [[label, choices[part]]] : [])))
  return { mappings: byLabel('mapping'), consents: byLabel('consent'), modes: byLabel('mode') }
}

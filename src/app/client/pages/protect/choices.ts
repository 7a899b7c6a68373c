import type { CallInput } from '../../state/api.ts'
import { DraftStore } from '../../state/draft.ts'
import { useSettled } from '../../state/query.ts'
import { useStore } from '../../state/store.ts'
import { TabStore } from '../../state/tab-store.ts'

export type ProtectChoices = CallInput<'inspectText'>['choices']
type Visible = Pick<ProtectChoices, 'visibleTypes' | 'visibleValues'>

export interface Choosing {
  choices: ProtectChoices
  choose(change: Partial<ProtectChoices>): void
  /** Whether the choices have caught up with what is typed under Also hide. */
  settled: boolean
}

export const ALL_HIDDEN: Visible = { visibleTypes: [], visibleValues: [] }

/** What hides more holds for everything on the page. What stays visible holds for one file. */
export const protecting = new DraftStore<
  Pick<ProtectChoices, 'mode' | 'strict'> & { typed: string; visible: Record<number, Visible | undefined> }
>('protect', { mode: 'numbered', strict: false, typed: '', visible: {} })

export const NOTHING_PASTED = { text: '', visible: ALL_HIDDEN }
export const pasted = new TabStore<typeof NOTHING_PASTED>('pasted')

export const wordsIn = (typed: string): string[] => typed.split(',').flatMap((word) => word.trim() || [])

/** For the upload with this serial, or else for the pasted text. */
export function useChoices(serial?: number): Choosing {
  const { mode, strict, typed, visible: byFile } = useStore(protecting)
  const ofText = useStore(pasted)?.visible ?? ALL_HIDDEN
  const words = useSettled(typed)
  const choices = {
    mode,
    strict,
    alsoHide: wordsIn(words),
    ...(serial === undefined ? ofText : (byFile[serial] ?? ALL_HIDDEN)),
  }
  function choose(change: Partial<ProtectChoices>): void {
    const { mode, strict, visibleTypes, visibleValues } = { ...choices, ...change }
    const visible = { visibleTypes, visibleValues }
    if (serial === undefined) pasted.set({ ...(pasted.value ?? NOTHING_PASTED), visible })
    protecting.set({ mode, strict, typed, visible: serial === undefined ? byFile : { ...byFile, [serial]: visible } })
  }
  return { choices, choose, settled: words === typed }
}

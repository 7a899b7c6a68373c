import type { Reason } from '../../../../reconcile/match/result.ts'
import type { QuestionView } from '../../../../reconcile/review/questions.ts'
import type { Outcome, RecordKey, Verdict } from '../../../../reconcile/workspace/views.ts'
import { preferences } from '../../state/preferences.ts'
import { Store } from '../../state/store.ts'
import { TabStore } from '../../state/tab-store.ts'
import type { Notes } from './note-key.ts'

export interface QueuePlace {
  reason?: Reason
  offset: number
}

export interface Step {
  outcome: Outcome
  verdict?: Verdict
  /** It was given on every pair of one reason. */
  isBulk?: boolean
  /** Where the reviewer stood, so that undoing brings the pair back before them. */
  place: QueuePlace
  reviewer: string
}

export interface ReviewProgress {
  place: QueuePlace
  /** What Undo takes back, the latest last. History has the rest. */
  steps: Step[]
  /** By question, the entries that the reviewer has said are someone else, and all its entries. */
  unticked: Record<string, { keys: RecordKey[]; records: RecordKey[]; setApart: RecordKey[] } | undefined>
  latest?: Pick<Step, 'outcome' | 'verdict' | 'isBulk'>
}

/** Kept outside the page, so that a look at a person's records does not lose the reviewer's place. */
export const session = new Store<ReviewProgress>({ place: { offset: 0 }, steps: [], unticked: {} })

/** A note belongs to what it was typed for. It waits there through other pages and a reload. */
export const notes = new TabStore<Notes>('notes')

// A reload returns to the note's question, and must not tick again whom the reviewer has unticked.
const lasting = new TabStore<Pick<ReviewProgress, 'place' | 'unticked'>>('review')
const isKept = (): boolean =>
  lasting.value?.place === session.value.place && lasting.value.unticked === session.value.unticked
lasting.listeners.add((kept) => isKept() || session.set({ ...session.value, ...kept }))
session.listeners.add(({ place, unticked }) => isKept() || lasting.set({ place, unticked }))

// Whoever takes over the tab must not read the last reviewer's opinion from their ticks, nor sign their note.
let { reviewer } = preferences.value
preferences.listeners.add((now) => {
  if (reviewer !== '' && now.reviewer !== reviewer) {
    notes.set(undefined)
    session.set({ ...session.value, unticked: {}, latest: undefined })
  }
  reviewer = now.reviewer
})

/** The records of each question that has a note or an unticked entry. A verdict on a whole set would lose those. */
export function begunQuestions(): RecordKey[][] {
  const noted = Object.values(notes.value ?? {}).filter((note) => note?.text.trim())
  const unticked = Object.values(session.value.unticked).filter((entries) => entries?.keys.length)
  return [...noted, ...unticked].map((begun) => begun?.records ?? [])
}

export function moveTo(place: QueuePlace): void {
  session.set({ ...session.value, place, latest: undefined })
}

type Asked = Pick<QuestionView, 'id' | 'setApart'>

export function untick({ id, setApart }: Asked, keys: RecordKey[], records: RecordKey[]): void {
  session.set({ ...session.value, unticked: { ...session.value.unticked, [id]: { keys, records, setApart } } })
}

/** Whoever a verdict has set apart is unticked, unless the reviewer has since ticked them in another's place. */
export function leftOutOf({ id, setApart }: Asked, unticked: ReviewProgress['unticked']): RecordKey[] {
  const own = unticked[id]
  return [...new Set([...(own?.keys ?? []), ...setApart.filter((key) => !own?.setApart.includes(key))])]
}

export function remember(step: Step, nextOffset: number): void {
  const { steps } = session.value
  session.set({ ...session.value, place: { ...step.place, offset: nextOffset }, steps: [...steps, step], latest: step })
}

export function forget(step: Step, outcome: Outcome): void {
  session.set({
    ...session.value,
    place: step.place,
    steps: session.value.steps.filter((other) => other !== step),
    latest: { outcome },
  })
}

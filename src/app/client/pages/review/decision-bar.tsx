import { CircleQuestionMark, Equal, EqualNot, MessageSquareText, Pencil, Pin } from 'lucide'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Outcome, PairView, PersonView, Verdict } from '../../../../reconcile/workspace/views.ts'
import { LONGEST_NOTE } from '../../../limits.ts'
import { CorrectDialog } from '../../compare/correct-dialog.tsx'
import { KeepDialog } from '../../compare/keep-dialog.tsx'
import { useAction, useSeen } from '../../state/action.ts'
import { ask } from '../../state/api.ts'
import { reviewerName } from '../../state/preferences.ts'
import { useShortcuts } from '../../state/shortcuts.ts'
import { useStore } from '../../state/store.ts'
import { Button } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { TextField } from '../../ui/inputs.tsx'
import { COMPARE } from '../../words/compare.ts'
import { REVIEW } from '../../words/review.ts'
import { say } from '../../words/say.ts'
import { keyOfNote } from './note-key.ts'
import { notes } from './session.ts'

export interface Deciding {
  /** Tells what is being decided from anything else. */
  about: string
  people: PersonView[]
  /** Gives nothing if the reviewer must see something first. */
  send(verdict: Verdict, signature: { reviewer: string; note?: string }): Promise<Outcome | undefined>
  /** What they must see. */
  warning?: VNode
  /** For a question about more than two. */
  labels?: Partial<Record<Verdict, string>>
  unavailable?: Verdict[]
}

interface DecisionBarProps extends Deciding {
  /** False while the next pair is on its way: a key must never decide a pair that is about to be replaced. */
  ready: boolean
  onDone(outcome: Outcome, verdict?: Verdict): void
  /** What came of the last decision. It must not stand beside one that failed. */
  status?: ComponentChildren
  children?: ComponentChildren
}

export function aboutPair({ left, right, leftPerson, rightPerson }: PairView): Deciding {
  return {
    about: `${left} ${right}`,
    people: leftPerson.id === rightPerson.id ? [leftPerson] : [leftPerson, rightPerson],
    send: (verdict, signature) => ask('decide', { left, right, verdict, ...signature }),
  }
}

export function DecisionBar({
  about,
  people,
  send,
  warning,
  labels,
  unavailable = [],
  ready,
  onDone,
  status,
  children,
}: DecisionBarProps): VNode {
  const [words, verdicts] = [say(REVIEW), { ...say(COMPARE).verdicts, ...labels }]
  const action = useAction()
  const [dialog, setDialog] = useState<'correct' | 'keep'>()
  const waiting = useStore(notes) ?? {}
  const notedAs = keyOfNote(waiting, about, people)
  const note = waiting[notedAs]?.text
  const records = people.map((person) => person.records[0].key)
  const setNote = (text?: string): void =>
    notes.set({ ...notes.value, [notedAs]: undefined, [about]: text === undefined ? undefined : { text, records } })
  const isOpen = useSeen(ready && !action.busy && !dialog ? about : undefined)
  const bar = useRef<HTMLDivElement>(null)
  const noteInput = useRef<HTMLInputElement>(null)
  const noteOpen = note !== undefined
  useLayoutEffect(() => void (note === '' && noteInput.current?.focus()), [noteOpen])

  function decide(verdict: Verdict): void {
    if (!isOpen || unavailable.includes(verdict)) return
    void action.run(async () => {
      const outcome = await send(verdict, { note, reviewer: reviewerName() })
      if (!outcome) return
      onDone(outcome, verdict)
      setNote(undefined)
    })
  }
  const openNote = (): void => (noteOpen ? noteInput.current?.focus() : setNote(''))

  useShortcuts({
    s: () => decide('same'),
    d: () => decide('different'),
    n: () => decide('unsure'),
    c: () => setDialog('correct'),
    k: () => setDialog('keep'),
    t: openNote,
  })

  const editing = { records: people.flatMap(({ records }) => records), onDone, onClose: () => setDialog(undefined) }
  return (
    <section class="decision-bar" aria-label={words.decisions} aria-busy={!isOpen}>
      <div class="answer stack close" ref={bar} tabIndex={-1}>
        <ProblemCallout problem={action.problem} />
        {warning}
        {noteOpen && (
          <form
            onSubmit={(event) => {
              event.preventDefault()
              bar.current?.focus()
            }}
            onKeyDown={({ key }) => key === 'Escape' && bar.current?.focus()}
          >
            <TextField
              label={words.noteLabel}
              inputRef={noteInput}
              value={note}
              maxLength={LONGEST_NOTE}
              onInput={setNote}
            />
          </form>
        )}
        <div class="verdicts">
          <Button
            icon={Equal}
            single
            shortcut="S"
            disabled={unavailable.includes('same')}
            onClick={() => decide('same')}
          >
            {verdicts.same}
          </Button>
          <Button
            icon={EqualNot}
            single
            shortcut="D"
            disabled={unavailable.includes('different')}
            onClick={() => decide('different')}
          >
            {verdicts.different}
          </Button>
          <Button
            icon={CircleQuestionMark}
            single
            shortcut="N"
            disabled={unavailable.includes('unsure')}
            onClick={() => decide('unsure')}
          >
            {verdicts.unsure}
          </Button>
        </div>
      </div>
      <div class="row tight">
        <Button kind="quiet" icon={Pencil} shortcut="C" onClick={() => setDialog('correct')}>
          {words.correctTitle}
        </Button>
        <Button kind="quiet" icon={Pin} shortcut="K" onClick={() => setDialog('keep')}>
          {words.keep}
        </Button>
        <Button kind="quiet" icon={MessageSquareText} shortcut="T" onClick={openNote}>
          {words.note}
        </Button>
        {children}
        {!action.problem && !warning && status}
      </div>
      {dialog === 'correct' && <CorrectDialog {...editing} />}
      {dialog === 'keep' && <KeepDialog {...editing} people={people} />}
    </section>
  )
}

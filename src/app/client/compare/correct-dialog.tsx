import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { CorrectionEffect } from '../../../reconcile/review/edit.ts'
import type { Outcome, RecordView } from '../../../reconcile/workspace/views.ts'
import { useAction, useSeen } from '../state/action.ts'
import { ask } from '../state/api.ts'
import { reviewerName } from '../state/preferences.ts'
import { useWorkspace } from '../state/workspace.ts'
import { Button } from '../ui/button.tsx'
import { ProblemCallout } from '../ui/callout.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Select, TextField } from '../ui/inputs.tsx'
import { COMMON } from '../words/common.ts'
import { REVIEW } from '../words/review.ts'
import { language, say } from '../words/say.ts'
import { Reading } from './reading.tsx'
import { recordName } from './record.tsx'
import { Regrouping } from './regrouping.tsx'
import { recordValues, TOPICS } from './topics.ts'

export interface EditProps {
  records: RecordView[]
  onDone(outcome: Outcome): void
  onClose(): void
}

export function CorrectDialog({ records, onDone, onClose }: EditProps): VNode {
  const words = say(REVIEW)
  const action = useAction()
  const [choice, setChoice] = useState<{ record?: string; header?: string; value?: string }>({})
  const [shown, setShown] = useState<{ of: typeof choice; effect: CorrectionEffect }>()
  const effect = shown?.of === choice ? shown.effect : undefined
  const isSeen = useSeen(effect?.mark)
  const record = records.find(({ key }) => String(key) === choice.record) ?? records[0]
  const cells = record.cells.filter(({ fixed }) => !fixed)
  const firstMatched = cells.find(({ field }) => field && field !== 'updated')
  const cell = cells.find(({ header }) => header === choice.header) ?? firstMatched ?? record.cells[0]
  const value = choice.value ?? cell.value
  const describe = (one: RecordView): string =>
    [recordValues(TOPICS[0], one, language())[0]?.text, recordName(one)].filter(Boolean).join(' · ')

  const save = (keepsTogether = false): Promise<void> =>
    action.run(async () => {
      if (effect && !isSeen) return
      const correction = { record: record.key, header: cell.header, value, reviewer: reviewerName() }
      const now = await ask('previewCorrection', correction)
      const regroups = now.merges.length + now.splits.length > 0
      if (regroups && now.mark !== effect?.mark) return setShown({ of: choice, effect: now })
      onDone(await ask('correct', { ...correction, expected: now.mark, keepsTogether }))
      onClose()
    })

  return (
    <Dialog
      title={words.correctTitle}
      lead={words.correctLead}
      onClose={onClose}
      onSubmit={() => save()}
      actions={
        <>
          <Button onClick={onClose}>{say(COMMON).cancel}</Button>
          {effect?.merges.length === 0 && (
            <Button single disabled={!isSeen} onClick={() => save(true)}>
              {words.correctAndKeep}
            </Button>
          )}
          <Button single kind="primary" disabled={value === cell.value || (effect && !isSeen)}>
            {!effect ? say(COMMON).save : effect.merges.length > 0 ? words.correctAndMerge : words.correctAndSplit}
          </Button>
        </>
      }
    >
      <Select
        label={words.record}
        value={String(record.key)}
        options={records.map((one) => [String(one.key), describe(one)])}
        onChange={(key) => setChoice({ record: key })}
      />
      <Select
        label={words.column}
        value={cell.header}
        options={cells.map(({ header, value }) => [header, `${header}: ${value}`])}
        onChange={(header) => setChoice({ record: choice.record, header })}
      />
      <Reading record={record.key} cell={cell} />
      <TextField label={words.newValue} value={value} onInput={(typed) => setChoice({ ...choice, value: typed })} />
      {effect && <Effect effect={effect} />}
      <ProblemCallout problem={action.problem} />
    </Dialog>
  )
}

function Effect({ effect: { merges, splits } }: { effect: CorrectionEffect }): VNode {
  const words = say(REVIEW)
  const merging = useWorkspace().policy.secondReviewer ? words.wouldWait : words.wouldMerge
  const changes = [
    ...merges.map((people) => ({ title: merging, people })),
    ...splits.map((people) => ({ title: words.wouldSplit, people })),
  ]
  return <Regrouping changes={changes} />
}

import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { PersonView } from '../../../reconcile/workspace/views.ts'
import { useAction } from '../state/action.ts'
import { ask } from '../state/api.ts'
import { reviewerName } from '../state/preferences.ts'
import { Button } from '../ui/button.tsx'
import { Callout, ProblemCallout } from '../ui/callout.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Radios } from '../ui/inputs.tsx'
import { COMMON } from '../words/common.ts'
import { REVIEW } from '../words/review.ts'
import { language, say, sayField } from '../words/say.ts'
import type { EditProps } from './correct-dialog.tsx'
import { disagreements, standingChoice, valueInUse } from './offers.ts'
import { recordName } from './record.tsx'

export function KeepDialog({ people, records, onDone, onClose }: EditProps & { people: PersonView[] }): VNode {
  const words = say(REVIEW)
  const action = useAction()
  const [picked, setPicked] = useState(new Map<string, string>())
  const columns = disagreements(records, language(), sayField)

  const save = (): Promise<void> =>
    action.run(async () => {
      const cells = columns
        .flatMap(([column, candidates]) => candidates.find(({ value }) => value === picked.get(column)) ?? [])
        .flatMap(({ record, cells }) => cells.map(({ header }) => ({ record: record.key, header })))
      onDone(await ask('choose', { cells, reviewer: reviewerName() }))
      onClose()
    })

  return (
    <Dialog
      wide
      title={words.keepTitle}
      lead={words.keepLead}
      onClose={onClose}
      onSubmit={save}
      actions={
        <>
          <Button onClick={onClose}>{say(COMMON).cancel}</Button>
          <Button kind="primary" disabled={picked.size === 0}>
            {say(COMMON).save}
          </Button>
        </>
      }
    >
      {columns.length === 0 && <Callout title={words.nothingToChoose} />}
      {columns.map(([column, candidates]) => (
        <Radios
          key={column}
          label={
            people.length === 1
              ? words.inUse(column, valueInUse(people[0], candidates[0]) || say(COMMON).blank)
              : column
          }
          value={picked.get(column) ?? standingChoice(people, candidates)?.value}
          options={candidates.map(({ value, record }) => [value, value, recordName(record)])}
          onChange={(value) => setPicked(new Map(picked).set(column, value))}
        />
      ))}
      <ProblemCallout problem={action.problem} />
    </Dialog>
  )
}

import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { CellView, PersonView, RecordView } from '../../../reconcile/workspace/views.ts'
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
import { recordName } from './record.tsx'
import { type ComparedTopic, recordValues, TOPICS } from './topics.ts'

type Candidate = CellView & { record: RecordView }

const ADDRESS = TOPICS.find(({ name }) => name === 'address') as ComparedTopic

/** What a record offers for each column of the clean list. Its address is one offer, as it is kept whole. */
function offersOf(record: RecordView): Candidate[] {
  const [address] = recordValues(ADDRESS, record, language())
  const street = address?.cells.find(({ field }) => field === 'address')
  const others = record.cells.filter((cell) => cell.value !== '' && !cell.fixed && !address?.cells.includes(cell))
  const whole = street ? [{ ...street, column: sayField('address'), value: address.text }] : []
  return [...others, ...whole].map((cell) => ({ ...cell, record }))
}

/** One birth date, or one phone number, is one value however it is written. */
function isSameValue(one: Candidate, other: Candidate): boolean {
  const meaningOf = ({ field, value, record }: Candidate): string => {
    if (field === 'dob' && /^\d{8}$/.test(record.birthDate)) return record.birthDate
    return field === 'phone' ? value.replace(/[\s().-]/g, '') : value
  }
  return one.value === other.value || meaningOf(one) === meaningOf(other)
}

/** For each column on which the records disagree: a cell for each of its values. */
function disagreements(records: RecordView[]): [column: string, candidates: Candidate[]][] {
  const columns = new Map<string, Candidate[]>()
  for (const offer of records.flatMap(offersOf)) {
    const values = columns.get(offer.column) ?? []
    const same = values.findIndex((earlier) => isSameValue(earlier, offer))
    if (same < 0) values.push(offer)
    else if (offer.chosen) values[same] = offer
    columns.set(offer.column, values)
  }
  return [...columns].filter(([, values]) => values.length > 1)
}

/** What the person's row holds now in the column that is offered. */
function valueInUse({ values }: PersonView, { column, field }: Candidate): string {
  const cells =
    field === 'address'
      ? ADDRESS.fields.flatMap((part) => values.find((cell) => cell.field === part) ?? [])
      : values.filter((cell) => cell.column === column)
  return cells.flatMap(({ value }) => value || []).join(', ')
}

export function KeepDialog({ people, records, onDone, onClose }: EditProps & { people: PersonView[] }): VNode {
  const words = say(REVIEW)
  const action = useAction()
  const [picked, setPicked] = useState(new Map<string, string>())
  const columns = disagreements(records)

  const save = (): Promise<void> =>
    action.run(async () => {
      const cells = columns
        .flatMap(([column, candidates]) => candidates.find(({ value }) => value === picked.get(column)) ?? [])
        .map(({ record, header }) => ({ record: record.key, header }))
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
          value={picked.get(column) ?? candidates.find(({ chosen }) => chosen)?.value}
          options={candidates.map(({ value, record }) => [value, value, recordName(record)])}
          onChange={(value) => setPicked(new Map(picked).set(column, value))}
        />
      ))}
      <ProblemCallout problem={action.problem} />
    </Dialog>
  )
}

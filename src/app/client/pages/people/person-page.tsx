import { Merge, Pencil, Pin, Split } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Outcome, PersonDetail, RecordKey } from '../../../../reconcile/workspace/views.ts'
import { CorrectDialog } from '../../compare/correct-dialog.tsx'
import { KeepDialog } from '../../compare/keep-dialog.tsx'
import { NotUnderstood, RecordCard, recordName } from '../../compare/record.tsx'
import { useAction } from '../../state/action.ts'
import { ask } from '../../state/api.ts'
import { reviewerName } from '../../state/preferences.ts'
import { useQuery } from '../../state/query.ts'
import { Button } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { Checkbox, toggled } from '../../ui/inputs.tsx'
import { Card, Page } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { nameOf } from '../../ui/person-link.tsx'
import { lastOutcome } from '../../ui/toast.tsx'
import { COMMON } from '../../words/common.ts'
import { PEOPLE } from '../../words/people.ts'
import { REVIEW } from '../../words/review.ts'
import { say } from '../../words/say.ts'
import { Candidates, Merges, Rejections } from './links.tsx'
import { MergeDialog } from './merge-dialog.tsx'
import { ForgetButton, Withholding } from './privacy.tsx'

const announce = (outcome: Outcome): void => lastOutcome.set(outcome)

export function PersonPage({ id }: { id: string }): VNode {
  const [words, reviewWords] = [say(PEOPLE), say(REVIEW)]
  const query = useQuery('person', { id, reviewer: reviewerName() })
  const [dialog, setDialog] = useState<'correct' | 'keep' | 'merge'>()
  const person = query.data
  if (!person || query.problem) {
    return (
      <Page tabTitle={words.title}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    )
  }

  const formerly = person.formerIds.length > 0 && words.formerly(person.formerIds.join(', '))
  const unreadable = person.records.flatMap(({ cells }) => cells.filter((cell) => cell.unreadable))
  const editing = { records: person.records, onDone: announce, onClose: () => setDialog(undefined) }
  return (
    <Page
      tabTitle={person.id}
      title={<bdi>{nameOf(person)}</bdi>}
      lead={[
        person.kind && say(COMMON).kinds[person.kind],
        person.id,
        say(COMMON).records(person.recordCount),
        formerly,
      ]
        .filter(Boolean)
        .join(' · ')}
      actions={
        <>
          {' '}
          <Button icon={Merge} onClick={() => setDialog('merge')}>
            {words.merge}
          </Button>
          <ForgetButton person={person} />
        </>
      }
    >
      <Withholding person={person} />
      <Card
        title={person.withheld ? words.details : words.cleanList}
        actions={
          <>
            <Button kind="quiet" icon={Pencil} onClick={() => setDialog('correct')}>
              {reviewWords.correctTitle}
            </Button>
            {person.records.length > 1 && (
              <Button kind="quiet" icon={Pin} onClick={() => setDialog('keep')}>
                {reviewWords.keepTitle}
              </Button>
            )}
          </>
        }
      >
        <dl class="facts">
          {person.values
            .filter(({ value }) => value !== '')
            .map(({ column, value }) => (
              <div key={column}>
                <dt>{column}</dt>
                <dd>
                  {value}
                  {unreadable.some((cell) => cell.column === column && cell.value === value) && <NotUnderstood />}
                </dd>
              </div>
            ))}
        </dl>
      </Card>
      <Candidates person={person} />
      <Records person={person} />
      <Merges person={person} />
      <Rejections person={person} />
      {dialog === 'correct' && <CorrectDialog {...editing} />}
      {dialog === 'keep' && <KeepDialog {...editing} people={[person]} />}
      {dialog === 'merge' && <MergeDialog {...editing} person={person} />}
    </Page>
  )
}

function Records({ person: { records } }: { person: PersonDetail }): VNode {
  const words = say(PEOPLE)
  const action = useAction()
  const [ticked, setTicked] = useState<RecordKey[]>([])
  const canSplit = records.length > 1

  const split = (): Promise<void> =>
    action.run(async () => {
      announce(await ask('split', { records: ticked, reviewer: reviewerName() }))
      setTicked([])
    })

  return (
    <Card
      title={words.records}
      lead={canSplit && words.recordsLead}
      actions={
        canSplit && (
          <Button icon={Split} disabled={ticked.length === 0 || ticked.length === records.length} onClick={split}>
            {words.split}
          </Button>
        )
      }
    >
      <ProblemCallout problem={action.problem} />
      <div class="tiles">
        {records.map((record) => (
          <RecordCard
            key={record.key}
            record={record}
            heading={
              canSplit ? (
                <Checkbox
                  label={<span class="strong">{recordName(record)}</span>}
                  checked={ticked.includes(record.key)}
                  onChange={(on) => setTicked(toggled(ticked, record.key, on))}
                />
              ) : undefined
            }
          />
        ))}
      </div>
    </Card>
  )
}

import { CircleCheckBig, ListChecks, Undo2 } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Reason } from '../../../../reconcile/match/result.ts'
import { reasonCounts } from '../../../../reconcile/reports/overview/figures.ts'
import { REASON_LABELS } from '../../../../reconcile/reports/overview/reason-words.ts'
import type { AnswerEffect } from '../../../../reconcile/review/questions.ts'
import type { Outcome, RecordKey, Verdict } from '../../../../reconcile/workspace/views.ts'
import type { QueueAnswer } from '../../../calls/review.ts'
import { PairCard } from '../../compare/pair-card.tsx'
import { Regrouping } from '../../compare/regrouping.tsx'
import { useAction } from '../../state/action.ts'
import { ask } from '../../state/api.ts'
import { preferences, reviewerName } from '../../state/preferences.ts'
import { useQuery } from '../../state/query.ts'
import { linkTo } from '../../state/route.ts'
import { useShortcuts } from '../../state/shortcuts.ts'
import { useStore } from '../../state/store.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { type Option, Select } from '../../ui/inputs.tsx'
import { Empty, Page, Tag } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { undo } from '../../ui/toast.tsx'
import { COMMON } from '../../words/common.ts'
import { NEXT_STEPS } from '../../words/overview.ts'
import { REVIEW } from '../../words/review.ts'
import { say, sayNumber } from '../../words/say.ts'
import { SHELL } from '../../words/shell.ts'
import { BulkDialog } from './bulk-dialog.tsx'
import { aboutPair, type Deciding, DecisionBar } from './decision-bar.tsx'
import { keyOfEntry, ManyEntries } from './many-entries.tsx'
import { forget, leftOutOf, moveTo, remember, session, untick } from './session.ts'
import { StatusLine } from './status-line.tsx'

export function ReviewPage(): VNode {
  const words = say(REVIEW)
  const { place, steps, unticked } = useStore(session)
  const reviewer = reviewerName()
  const queue = useQuery('queue', { ...place, reviewer })
  const undoing = useAction()
  const [bulkOpen, setBulkOpen] = useState(false)
  const { total = 0, offset = 0, current } = queue.data ?? {}
  const leftOut = current ? leftOutOf(current.question, unticked) : []
  const shown = useState<Shown>()
  const byReason = useWorkspace().overview?.reviewByReason ?? {}
  const filteredCount = total > 0 && place.reason ? (byReason[place.reason] ?? 0) : 0
  // History, another tab or the command line may have taken a step back meanwhile.
  const inForce = useQuery('notUndone', { actions: steps.map(({ outcome }) => outcome.action) })
  const lastStep = steps.findLast((step) => step.reviewer === reviewer && inForce.data?.includes(step.outcome.action))
  const ready = queue.current && inForce.current && !undoing.busy

  const record = (outcome: Outcome, verdict?: Verdict, isBulk?: boolean): void => {
    // What is "not sure" goes to the end. From there, the way on is to the start.
    const next = verdict === 'unsure' && offset === total - 1 ? 0 : offset
    remember({ outcome, verdict, isBulk, reviewer, place: { ...place, offset } }, next)
    // The next question is read from its top, wherever the last one ended.
    scrollTo(0, 0)
  }
  const step = (by: number): void => void (total > 1 && moveTo({ ...place, offset: (offset + by + total) % total }))
  const undoLast = (): void =>
    void (lastStep && inForce.current && undoing.run(async () => forget(lastStep, await undo(lastStep.outcome.action))))
  useShortcuts({ u: undoLast, arrowright: () => step(1), arrowleft: () => step(-1) })

  const unsureTag = current?.question.unsure && <Tag tone="caution">{words.unsureBefore}</Tag>
  const position = current && words.position(sayNumber(offset + 1), sayNumber(total))
  const signature = preferences.value.reviewer && words.reviewingAs(reviewer)
  const undoButton = (
    <Button single kind="quiet" icon={Undo2} shortcut="U" disabled={!lastStep} onClick={undoLast}>
      {say(COMMON).undo}
    </Button>
  )
  return (
    <Page
      tabTitle={say(SHELL).pages.review}
      title={current && (current.pair ? words.title : words.titleOfMany)}
      lead={[position, signature].filter(Boolean).join(' · ')}
      actions={
        <>
          {total > 1 && (
            <div class="row tight">
              <Button kind="quiet" shortcut="←" onClick={() => step(-1)}>
                {words.back}
              </Button>
              <Button kind="quiet" shortcut="→" onClick={() => step(1)}>
                {words.skip}
              </Button>
            </div>
          )}
          <ReasonFilter reason={place.reason} />
          {place.reason && filteredCount > 1 && (
            <Button icon={ListChecks} onClick={() => setBulkOpen(true)}>
              {words.decideAll}
            </Button>
          )}
        </>
      }
    >
      <ProblemCallout problem={undoing.problem} />
      <Loaded query={queue}>
        {() =>
          current ? (
            <>
              {current.pair ? (
                <PairCard pair={current.pair}>{unsureTag}</PairCard>
              ) : (
                <ManyEntries
                  question={current.question}
                  unticked={leftOut}
                  onChange={(keys) => untick(current.question, keys, current.question.entries.map(keyOfEntry))}
                >
                  {unsureTag}
                </ManyEntries>
              )}
              <DecisionBar
                {...(current.pair ? aboutPair(current.pair) : aboutMany(current.question, leftOut, shown))}
                ready={ready}
                onDone={record}
                status={<StatusLine showing={current.question} />}
              >
                {undoButton}
              </DecisionBar>
            </>
          ) : (
            <>
              <Finished filtered={place.reason !== undefined} />
              <div class="row">
                {lastStep && undoButton}
                <StatusLine />
              </div>
            </>
          )
        }
      </Loaded>
      {bulkOpen && place.reason && (
        <BulkDialog
          reason={place.reason}
          onDone={(...done) => record(...done, true)}
          onClose={() => setBulkOpen(false)}
        />
      )}
    </Page>
  )
}

/** An effect beyond the answer, which the reviewer has been shown. */
interface Shown extends AnswerEffect {
  /** The question and its ticks. */
  of: string
}

/** The answer covers the entries that are ticked, and sets the others apart from them. */
function aboutMany(
  { id, entries }: NonNullable<QueueAnswer['current']>['question'],
  unticked: RecordKey[],
  [lastShown, show]: [Shown | undefined, (shown?: Shown) => void],
): Deciding {
  const words = say(REVIEW)
  const except = entries.map(keyOfEntry).filter((key) => unticked.includes(key))
  const ticked = entries.length - except.length
  const about = `${id} ${entries.length}`
  const of = `${about} ${except}`
  const shown = lastShown?.of === of ? lastShown : undefined
  return {
    about,
    people: entries,
    labels: { same: words.tickedAreOne(ticked), different: words.allDifferent },
    unavailable: ticked < 2 ? ['same'] : [],
    warning: shown && <Regrouping changes={shown.merges.map((people) => ({ title: words.alsoMerges, people }))} />,
    async send(verdict, signature) {
      const { effect, outcome } = await ask('answer', {
        question: id,
        verdict,
        except: verdict === 'same' ? except : [],
        expected: entries.length,
        seen: shown?.mark,
        ...signature,
      })
      show(effect && { ...effect, of })
      return outcome
    },
  }
}

function ReasonFilter({ reason }: { reason?: Reason }): VNode | null {
  const words = say(REVIEW)
  const counts = reasonCounts(useWorkspace().overview?.reviewByReason ?? {})
  if (reason && !counts.some(([listed]) => listed === reason)) counts.push([reason, 0])
  if (counts.length === 0) return null
  const options = counts.map(
    ([key, count]): Option<Reason> => [key, `${say(REASON_LABELS)[key]} (${say(COMMON).pairs(count)})`],
  )
  return (
    <Select<Reason | ''>
      unseenLabel
      label={words.filter}
      value={reason ?? ''}
      options={[['', words.allReasons], ...options]}
      onChange={(chosen) => moveTo({ reason: chosen || undefined, offset: 0 })}
    />
  )
}

function Finished({ filtered }: { filtered: boolean }): VNode {
  const words = say(REVIEW)
  const { overview, policy } = useWorkspace()
  const othersLeft = (overview?.review ?? 0) > 0
  if (filtered && othersLeft) {
    return (
      <Empty icon={CircleCheckBig} title={words.filterFinished}>
        <Button kind="primary" onClick={() => moveTo({ offset: 0 })}>
          {words.showAll}
        </Button>
      </Empty>
    )
  }
  const obstacle =
    (othersLeft && policy.secondReviewer && words.waitingText) ||
    (overview?.contradictions && say(NEXT_STEPS).conflicts) ||
    (overview && overview.withheld >= overview.people && say(NEXT_STEPS).allWithheldText)
  return (
    <Empty icon={CircleCheckBig} title={words.finished} lead={obstacle || words.finishedText}>
      <LinkButton kind="primary" href={linkTo('export')}>
        {words.toExport}
      </LinkButton>
    </Empty>
  )
}

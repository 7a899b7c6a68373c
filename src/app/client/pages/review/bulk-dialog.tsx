import { Equal, EqualNot } from 'lucide'
import type { VNode } from 'preact'
import type { Reason } from '../../../../reconcile/match/result.ts'
import { REASON_SENTENCES } from '../../../../reconcile/reports/overview/reason-words.ts'
import type { Outcome, Verdict } from '../../../../reconcile/workspace/views.ts'
import { Comparison } from '../../compare/comparison.tsx'
import { useAction } from '../../state/action.ts'
import { ask } from '../../state/api.ts'
import { reviewerName } from '../../state/preferences.ts'
import { useQuery } from '../../state/query.ts'
import { Button } from '../../ui/button.tsx'
import { Callout, ProblemCallout } from '../../ui/callout.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { COMMON } from '../../words/common.ts'
import { REVIEW } from '../../words/review.ts'
import { capitalized, say, sayNumber } from '../../words/say.ts'
import { begunQuestions } from './session.ts'

interface BulkDialogProps {
  reason: Reason
  onDone(outcome: Outcome, verdict: Verdict): void
  onClose(): void
}

/** The buttons come after the sample, so that nobody reaches them without passing it. */
export function BulkDialog({ reason, onDone, onClose }: BulkDialogProps): VNode {
  const [words, common] = [say(REVIEW), say(COMMON)]
  const reviewer = reviewerName()
  const filter = { reason, reviewer, begun: begunQuestions() }
  const sample = useQuery('sample', filter)
  const action = useAction()

  const decideAll = (verdict: Verdict, expected: number): Promise<void> =>
    action.run(async () => {
      onDone(await ask('decideAll', { ...filter, verdict, expected }), verdict)
      onClose()
    })

  return (
    <Loaded query={sample}>
      {({ total, unsure, begun, setApart, pairs }) => (
        <Dialog
          wide
          title={words.bulkTitle(common.pairs(total))}
          lead={`${capitalized(say(REASON_SENTENCES)[reason])}. ${words.sampleOf(pairs.length, sayNumber(total))}`}
          onClose={onClose}
          actions={
            <>
              <Button kind="quiet" onClick={onClose}>
                {common.cancel}
              </Button>
              <Button
                single
                icon={Equal}
                disabled={action.busy || total === 0}
                onClick={() => decideAll('same', total)}
              >
                {words.allSame}
              </Button>
              <Button
                single
                icon={EqualNot}
                disabled={action.busy || total === 0}
                onClick={() => decideAll('different', total)}
              >
                {words.allDifferent}
              </Button>
            </>
          }
        >
          {unsure > 0 && <Callout title={words.unsureLeftOut(common.pairs(unsure))} />}
          {begun > 0 && <Callout title={words.begunLeftOut(common.pairs(begun))} />}
          {setApart > 0 && <Callout title={words.setApartLeftOut(common.pairs(setApart))} />}
          {pairs.map((pair) => (
            <div key={`${pair.left} ${pair.right}`} class="framed">
              <Comparison pair={pair} />
            </div>
          ))}
          <Callout tone="caution" title={words.bulkChains}>
            <p>{words.bulkAdvice}</p>
          </Callout>
          <ProblemCallout problem={action.problem} />
        </Dialog>
      )}
    </Loaded>
  )
}

import { Check } from 'lucide'
import type { VNode } from 'preact'
import { REASON_SENTENCES } from '../../../../reconcile/reports/overview/reason-words.ts'
import type { ShownQuestion } from '../../../calls/review.ts'
import { Unseen } from '../../ui/button.tsx'
import { Icon } from '../../ui/icon.tsx'
import { COMMON } from '../../words/common.ts'
import { REVIEW } from '../../words/review.ts'
import { say } from '../../words/say.ts'
import { type ReviewProgress, session } from './session.ts'

function describe({ outcome, verdict, isBulk }: NonNullable<ReviewProgress['latest']>): string {
  const [common, words] = [say(COMMON), say(REVIEW)]
  const effect = verdict === 'unsure' ? words.movedToEnd : common.effects[outcome.effect]
  if (!isBulk) return effect
  const { count, leftOut = 0, merged = 0 } = outcome
  const done = outcome.effect === 'waiting' ? words.approvedAll : words.decidedAll
  return [
    merged > 0 && words.merged(common.pairs(merged)),
    done(common.pairs(count - merged)),
    outcome.effect === 'contradicted' && effect,
    leftOut > 0 && words.leftOut(common.pairs(leftOut)),
  ]
    .filter(Boolean)
    .join(' ')
}

/** Says what the last key did and, to a screen reader, who has appeared since. */
export function StatusLine({ showing }: { showing?: ShownQuestion }): VNode {
  const { latest } = session.value
  return (
    <p class="status-line" role="status">
      {latest && (
        <span key={latest.outcome.action}>
          <Icon of={Check} /> {describe(latest)}
        </span>
      )}
      {showing && (
        <Unseen>
          {[...new Set(showing.entries.map(({ name }) => name))].join('; ')}.{' '}
          {showing.reasons.map(([reason]) => say(REASON_SENTENCES)[reason]).join('; ')}
        </Unseen>
      )}
    </p>
  )
}

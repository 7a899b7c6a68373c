import { z } from 'zod'
import { REASONS, type Reason } from '../../reconcile/match/result.ts'
import type { QuestionView } from '../../reconcile/review/questions.ts'
import type { ReviewSession } from '../../reconcile/review/review-session.ts'
import type { PairView } from '../../reconcile/workspace/views.ts'
import { call, count, nothing, paged, reviewer, signed } from './call.ts'

const reason = z.enum(Object.keys(REASONS) as Reason[])
const verdict = z.enum(['same', 'different', 'unsure'])
const filter = z.object({ reviewer, reason: reason.optional() })
const begun = z.array(z.array(count)).optional()
const records = { left: count, right: count }
const cell = { record: count, header: z.string() }
const correction = signed.extend({ ...cell, value: z.string() })

const SAMPLE_SIZE = 6

/** Its pairs may have different reasons, and none of them is shown as true of all. */
export type ShownQuestion = Omit<QuestionView, 'pairs' | 'reason'> & { reasons: [Reason, pairs: number][] }

/** One place in the queue, with all that the page shows of it, so that a verdict needs one more request and no other. */
export interface QueueAnswer {
  total: number
  offset: number
  /** A question of two entries comes with their comparison. */
  current?: { question: ShownQuestion; pair?: PairView }
}

function queuePlace(review: ReviewSession, query: z.output<typeof filter> & { offset: number }): QueueAnswer {
  const { total, items } = review.questions({ ...query, limit: 1 })
  // The queue shrinks under the reviewer. Past its end, what they skipped comes round again.
  if (items.length === 0) return query.offset > 0 ? queuePlace(review, { ...query, offset: 0 }) : { total, offset: 0 }
  const [{ pairs, reason: commonest, ...rest }] = items
  const counts = new Map<Reason, number>([[commonest, 0]])
  for (const { reason } of pairs) counts.set(reason, (counts.get(reason) ?? 0) + 1)
  const question = { ...rest, reasons: [...counts] }
  const pair = question.entries.length === 2 ? review.pair(...pairs[0].keys, query.reviewer) : undefined
  return { total, offset: query.offset, current: { question, pair } }
}

export const REVIEW_CALLS = {
  queue: call(filter.extend({ offset: count }), ({ review }, query) => queuePlace(review, query)),
  sample: call(filter.extend({ begun }), ({ review }, query) => {
    const { items, ...counts } = review.sample(query, SAMPLE_SIZE)
    return { ...counts, pairs: items.map((item) => review.pair(item.left, item.right, query.reviewer)) }
  }),
  pair: call(z.object({ ...records, reviewer }), ({ review }, pair) =>
    review.pair(pair.left, pair.right, pair.reviewer),
  ),
  decide: call(signed.extend({ ...records, verdict }), ({ review }, request) => review.decide(request)),
  decideAll: call(signed.extend({ reason, begun, verdict, expected: count }), ({ review }, request) =>
    review.decideAll(request),
  ),
  answer: call(
    signed.extend({
      question: z.string(),
      verdict,
      except: z.array(count),
      expected: count,
      seen: z.string().optional(),
    }),
    // An answer that would merge anyone else is taken only with the mark of that effect.
    ({ review }, request) => {
      const effect = review.previewAnswer(request)
      return effect.merges.length > 0 && effect.mark !== request.seen ? { effect } : { outcome: review.answer(request) }
    },
  ),
  previewCorrection: call(correction, ({ review }, request) => review.previewCorrection(request)),
  correct: call(
    correction.extend({ expected: z.string(), keepsTogether: z.boolean().optional() }),
    ({ review }, request) => review.correct(request),
  ),
  choose: call(signed.extend({ cells: z.array(z.object(cell)).min(1) }), ({ review }, request) =>
    review.choose(request),
  ),
  undo: call(signed.extend({ action: count }), ({ review }, request) => review.undo(request)),
  notUndone: call(z.object({ actions: z.array(count) }), ({ review }, { actions }) => review.notUndone(actions)),
  history: call(paged.extend({ reviewer, named: z.record(z.string(), count).optional() }), ({ review }, query) =>
    review.history(query),
  ),
  finalActs: call(nothing, ({ review }) => review.finalActs()),
  contradictions: call(nothing, ({ review }) => review.contradictions()),
}

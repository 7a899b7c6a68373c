import type { ComponentChildren, VNode } from 'preact'
import { OVERVIEW_WORDS } from '../../../reconcile/reports/overview/overview-words.ts'
import type { RecordView, VerdictView } from '../../../reconcile/workspace/views.ts'
import { UNNAMED_REVIEWER } from '../state/preferences.ts'
import { COMMON } from '../words/common.ts'
import { COMPARE } from '../words/compare.ts'
import { say, sayTime } from '../words/say.ts'
import { Reading } from './reading.tsx'

export function recordName({ source, row }: RecordView): string {
  return say(COMMON).row(source, row)
}

/** A record as its file has it, under the file's own headers. */
export function RecordCard({ record, heading }: { record: RecordView; heading?: ComponentChildren }): VNode {
  const words = say(COMPARE)
  return (
    <div class="record">
      {heading ?? <p class="strong">{recordName(record)}</p>}
      <dl class="cells">
        {record.cells
          .filter((cell) => cell.value !== '' || cell.original)
          .map((cell) => (
            <div key={cell.header}>
              <dt>{cell.header}</dt>
              <dd>
                <bdi>{cell.value}</bdi>
                {cell.original !== undefined && <span class="remark">{words.was(cell.original)}</span>}
                {cell.unreadable && <NotUnderstood />}
                {cell.chosen && <span class="remark">{words.chosen}</span>}
                <Reading record={record.key} cell={cell} />
              </dd>
            </div>
          ))}
      </dl>
    </div>
  )
}

export function NotUnderstood(): VNode {
  return <span class="remark">{say(OVERVIEW_WORDS).unreadable}</span>
}

export function sayReviewer(name: string): string {
  return name === UNNAMED_REVIEWER ? say(COMMON).unnamedReviewer : name
}

export function VerdictLine({ verdict: { verdict, reviewer, at, note } }: { verdict: VerdictView }): VNode {
  return (
    <p>
      <span class="strong">{say(COMPARE).verdicts[verdict]}</span>{' '}
      <span class="soft small">
        {sayReviewer(reviewer)}, {sayTime(at)}
      </span>
      {note && <q>{note}</q>}
    </p>
  )
}

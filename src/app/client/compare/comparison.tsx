import type { VNode } from 'preact'
import type { FieldEvidence } from '../../../reconcile/match/result.ts'
import { REASON_SENTENCES, REMARK_SENTENCES } from '../../../reconcile/reports/overview/reason-words.ts'
import type { PairView, PersonView } from '../../../reconcile/workspace/views.ts'
import { linkTo } from '../state/route.ts'
import { KindTag } from '../ui/person-link.tsx'
import { COMMON } from '../words/common.ts'
import { COMPARE, LEVELS } from '../words/compare.ts'
import { capitalized, language, say, sayField } from '../words/say.ts'
import { differences } from './differences.ts'
import { type ComparedTopic, TOPICS, valuesOf } from './topics.ts'
import { Values } from './values.tsx'

export type Compared = Pick<PairView, 'left' | 'right' | 'leftPerson' | 'rightPerson' | 'explanation' | 'reason'>

/** Two people side by side, with what each field says about their being one. */
export function Comparison({ pair }: { pair: Compared }): VNode {
  const words = say(COMPARE)
  const { finding } = pair.explanation
  return (
    <table class="comparison">
      {finding && finding !== pair.reason && (
        <caption>{capitalized({ ...say(REASON_SENTENCES), ...say(REMARK_SENTENCES) }[finding])}.</caption>
      )}
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{words.field}</span>
          </th>
          <Side person={pair.leftPerson} />
          <Side person={pair.rightPerson} />
          <th scope="col">
            <span class="unseen">{words.evidence}</span>
            <span class="scale" aria-hidden="true">
              <span>‹ {words.against}</span>
              <span>{words.inFavour} ›</span>
            </span>
          </th>
        </tr>
      </thead>
      <tbody>
        {TOPICS.map((topic) => (
          <Line key={topic.name} topic={topic} pair={pair} />
        ))}
      </tbody>
    </table>
  )
}

function Side({ person }: { person: PersonView }): VNode {
  const { id, records } = person
  const words = say(COMMON)
  const sources = [...new Set(records.map(({ source }) => source))].join(', ')
  return (
    <th scope="col">
      <a href={linkTo('people', id)}>{id}</a> ·{' '}
      {records.length === 1 ? words.row(sources, records[0].row) : `${words.records(records.length)}: ${sources}`}{' '}
      <KindTag person={person} />
    </th>
  )
}

function Line({ topic, pair }: { topic: ComparedTopic; pair: Compared }): VNode | null {
  const left = valuesOf(topic, pair.leftPerson, pair.left, language())
  const right = valuesOf(topic, pair.rightPerson, pair.right, language())
  if (left.length + right.length === 0) return null

  const words = say(COMPARE)
  const telling = pair.explanation.evidence.filter(
    ({ field, level }) => topic.evidence.includes(field) && level !== 'missing',
  )
  const fromOtherRecords =
    left[0] && right[0] && (left[0].record.key !== pair.left || right[0].record.key !== pair.right)
  const isName = topic.name === 'full_name'
  const [leftPieces, rightPieces] = differences(left[0]?.text ?? '', right[0]?.text ?? '', topic)
  return (
    <tr class={isName ? 'name-line' : undefined}>
      <th scope="row">{isName ? words.name : sayField(topic.name)}</th>
      <td>
        <Values values={left} pieces={leftPieces} />
      </td>
      <td>
        <Values values={right} pieces={rightPieces} />
      </td>
      <td>
        {telling.map((one) => (
          <Weight key={one.field} evidence={one} named={isName} />
        ))}
        {telling.length > 0 && fromOtherRecords && (
          <p class="weight">
            <span class="finding">{words.weighedOnLess}</span>
          </p>
        )}
        {telling.length === 0 && topic.evidence.length > 0 && (
          <p class="weight">
            <span class="finding">{fromOtherRecords ? words.notWeighed : words.nothingToCompare}</span>
          </p>
        )}
      </td>
    </tr>
  )
}

/** In bits. One fixed scale lets the eye compare one pair with the next. */
const FULL_BAR = 16

/** A bar that grows to the right for one person and to the left, hatched, against. */
function Weight({ evidence, named }: { evidence: FieldEvidence; named: boolean }): VNode {
  const { field, level, description, weight } = evidence
  const levels: Record<string, string> = say(LEVELS)
  const finding = levels[level] ?? description
  const size = Math.round(Math.abs(weight))
  const bits = weight.toLocaleString(language(), { maximumFractionDigits: 0, signDisplay: 'exceptZero' })
  return (
    <div class="weight">
      <span class="finding">{named ? `${sayField(field)}: ${finding}` : capitalized(finding)}</span>
      <span class="track" role="img" aria-label={say(COMPARE).weight(bits)}>
        {size > 0 && (
          <span
            class={weight < 0 ? 'against' : 'in-favour'}
            style={{ width: `${50 * Math.min(1, size / FULL_BAR)}%` }}
          />
        )}
      </span>
      <span class="bits" aria-hidden="true">
        {bits.replace('-', '−')}
      </span>
    </div>
  )
}

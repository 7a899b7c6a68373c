import { MessageCircleQuestionMark } from 'lucide'
import type { ComponentChildren, VNode } from 'preact'
import { REASON_SENTENCES } from '../../../../reconcile/reports/overview/reason-words.ts'
import type { PersonView, RecordKey } from '../../../../reconcile/workspace/views.ts'
import type { ShownQuestion } from '../../../calls/review.ts'
import { differences } from '../../compare/differences.ts'
import { RecordCard, recordName } from '../../compare/record.tsx'
import { TOPICS, valuesOf } from '../../compare/topics.ts'
import { Marked } from '../../compare/values.tsx'
import { Icon } from '../../ui/icon.tsx'
import { Checkbox, toggled } from '../../ui/inputs.tsx'
import { Tag } from '../../ui/layout.tsx'
import { KindTag, nameOf } from '../../ui/person-link.tsx'
import { COMMON } from '../../words/common.ts'
import { COMPARE } from '../../words/compare.ts'
import { REVIEW } from '../../words/review.ts'
import { capitalized, language, say, sayField } from '../../words/say.ts'

interface ManyEntriesProps {
  question: ShownQuestion
  /** The first record of each entry that is someone else. */
  unticked: RecordKey[]
  onChange(unticked: RecordKey[]): void
  children?: ComponentChildren
}

export const keyOfEntry = ({ records }: PersonView): RecordKey => records[0].key

const inFileOrder = ({ records: [one] }: PersonView, { records: [other] }: PersonView): number =>
  one.source.localeCompare(other.source) || one.row - other.row

/** For each topic, the entry's values. */
const valuesIn = (entry: PersonView): string[][] =>
  TOPICS.map((topic) => valuesOf(topic, entry, keyOfEntry(entry), language()).map(({ text }) => text))

/** Entries that show the same values go together. */
function folded(entries: PersonView[]): PersonView[][] {
  const alike = new Map<string, PersonView[]>()
  for (const entry of entries) {
    const look = JSON.stringify([entry.kind, valuesIn(entry)]).toLowerCase()
    if (!alike.get(look)?.push(entry)) alike.set(look, [entry])
  }
  return [...alike.values()]
}

/** A question about more than two: all are ticked, and the reviewer unticks those who do not belong. */
export function ManyEntries({
  question: { reasons, entries, setApart },
  children,
  ...ticking
}: ManyEntriesProps): VNode {
  const sentences = say(REASON_SENTENCES)
  return (
    <section class="card pair">
      <header class="reason">
        <Icon of={MessageCircleQuestionMark} />
        <h2>{reasons.length > 1 ? say(REVIEW).severalReasons : capitalized(sentences[reasons[0][0]])}</h2>
        {children}
      </header>
      {reasons.length > 1 &&
        reasons.map(([reason, pairs]) => (
          <p key={reason} class="soft entries-lead">
            {capitalized(sentences[reason])} ({say(COMMON).pairs(pairs)})
          </p>
        ))}
      <p class="soft entries-lead">
        {say(REVIEW).untick} {setApart.length > 0 && say(REVIEW).setApartBefore}
      </p>
      <ul>
        {folded(entries).map((alike) => (
          <AlikeEntries key={alike[0].id} alike={alike} first={entries[0]} {...ticking} />
        ))}
      </ul>
    </section>
  )
}

type AlikeProps = Pick<ManyEntriesProps, 'unticked' | 'onChange'> & { alike: PersonView[]; first: PersonView }

function AlikeEntries({ alike, first, unticked, onChange }: AlikeProps): VNode {
  const words = say(REVIEW)
  const [firstValues, values] = [valuesIn(first), valuesIn(alike[0])]
  const ticked = alike.filter((entry) => !unticked.includes(keyOfEntry(entry)))
  const tick = (entries: PersonView[], on: boolean): void =>
    onChange(entries.reduce((keys, entry) => toggled(keys, keyOfEntry(entry), !on), unticked))
  const marked = (at: number): VNode => {
    const [text, ...others] = values[at]
    const [, pieces] = differences(firstValues[at][0] ?? text, text, TOPICS[at])
    return (
      <>
        <Marked pieces={pieces} />
        {others.length > 0 && (
          <span class="soft small">
            {' '}
            {say(COMPARE).also} <bdi>{others.join('; ')}</bdi>
          </span>
        )}
      </>
    )
  }
  const records = alike.flatMap((entry) => entry.records)
  return (
    <li class={ticked.length > 0 ? 'entry' : 'entry unticked'}>
      <div class="row">
        <Checkbox
          label={<span class="strong">{values[0].length > 0 ? marked(0) : nameOf(alike[0])}</span>}
          checked={ticked.length > 0}
          onChange={(on) => tick(alike, on)}
        />
        <KindTag person={alike[0]} />
        {alike.length > 1 && <Tag>{words.alike(ticked.length, alike.length)}</Tag>}
      </div>
      <dl class="facts">
        {TOPICS.map(
          ({ name }, at) =>
            at > 0 &&
            values[at].length > 0 && (
              <div key={name}>
                <dt>{sayField(name)}</dt>
                <dd>{marked(at)}</dd>
              </div>
            ),
        )}
      </dl>
      <details>
        <summary>{records.length === 1 ? recordName(records[0]) : say(COMMON).records(records.length)}</summary>
        <div class="tiles">
          {alike
            .toSorted(inFileOrder)
            .flatMap((entry) =>
              entry.records.map((record) => (
                <RecordCard
                  key={record.key}
                  record={record}
                  heading={
                    alike.length > 1 ? (
                      <Checkbox
                        label={recordName(record)}
                        checked={ticked.includes(entry)}
                        onChange={(on) => tick([entry], on)}
                      />
                    ) : undefined
                  }
                />
              )),
            )}
        </div>
      </details>
    </li>
  )
}

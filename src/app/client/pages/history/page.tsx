import { History, Undo2 } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { ActionView, Contradiction, FinalAct } from '../../../../reconcile/workspace/views.ts'
import { sayReviewer, VerdictLine } from '../../compare/record.tsx'
import { useAction } from '../../state/action.ts'
import { reviewerName } from '../../state/preferences.ts'
import { useQuery } from '../../state/query.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button, Unseen } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { Card, Empty, Page, Tag } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { PAGE_SIZE, Pager } from '../../ui/pager.tsx'
import { PersonLink, PersonLinks } from '../../ui/person-link.tsx'
import { Table } from '../../ui/table.tsx'
import { lastOutcome, undo } from '../../ui/toast.tsx'
import { COMMON } from '../../words/common.ts'
import { HISTORY } from '../../words/history.ts'
import { PEOPLE } from '../../words/people.ts'
import { say, sayTime } from '../../words/say.ts'

type UndoButton = (action: number) => VNode

export function HistoryPage(): VNode {
  const [words, common] = [say(HISTORY), say(COMMON)]
  const [offset, setOffset] = useState(0)
  const [named, setNamed] = useState<Record<number, number>>({})
  const history = useQuery('history', { named, offset, limit: PAGE_SIZE, reviewer: reviewerName() })
  const contradictions = useQuery('contradictions', {}).data ?? []
  const finalActs = useQuery('finalActs', {}).data ?? []
  const isBlind = useWorkspace().policy.secondReviewer
  const undoing = useAction()
  const headers = [words.decision, say(PEOPLE).title, words.by, <Unseen key="undo">{common.undo}</Unseen>]
  const undoButton: UndoButton = (action) => (
    <Button
      single
      kind="quiet"
      icon={Undo2}
      onClick={() => undoing.run(async () => lastOutcome.set(await undo(action)))}
    >
      {common.undo}
    </Button>
  )

  return (
    <Page tabTitle={words.title} lead={isBlind ? words.blindLead : words.lead}>
      <ProblemCallout problem={undoing.problem} />
      {contradictions.length > 0 && <Contradictions contradictions={contradictions} undoButton={undoButton} />}
      <Loaded query={history}>
        {({ total, items }) =>
          total === 0 ? (
            finalActs.length > 0 ? null : (
              <Empty icon={History} title={isBlind ? words.blindEmpty : words.empty} lead={words.emptyText} />
            )
          ) : (
            <div class="card">
              <Table label={words.title} class="stacking" headers={headers}>
                {items.map((action) => (
                  <ActionRow
                    key={action.id}
                    action={action}
                    undoButton={undoButton}
                    named={named[action.id]}
                    onMore={(pairs) => setNamed({ ...named, [action.id]: pairs })}
                  />
                ))}
              </Table>
              <Pager offset={offset} total={total} onChange={setOffset} />
            </div>
          )
        }
      </Loaded>
      {finalActs.length > 0 && <FinalActs acts={finalActs} />}
    </Page>
  )
}

interface Naming {
  /** How many pairs were asked for, if more than the first few. */
  named?: number
  onMore(pairs: number): void
}

function ActionRow({ action, undoButton, ...naming }: { action: ActionView; undoButton: UndoButton } & Naming): VNode {
  const words = say(HISTORY)
  return (
    <tr class={action.undone ? 'undone' : undefined}>
      <th scope="row">
        {words.kinds[action.kind]}{' '}
        {action.count > 1 && action.kind !== 'split' && action.edits.length === 0 && (
          <Tag>{say(COMMON).pairs(action.count)}</Tag>
        )}
        {action.edits.map(({ header, from, to }) => (
          <p key={header} class="soft small edit">
            {header}: <bdi>{from || say(COMMON).blank}</bdi>
            {to !== undefined && (
              <>
                {' '}
                → <bdi>{to || say(COMMON).blank}</bdi>
              </>
            )}
          </p>
        ))}
      </th>
      <td>
        {action.pairs.length === 0 && <PersonLinks people={action.people} />}
        <NamedPairs pairs={action.pairs} count={action.kind === 'split' ? 0 : action.count} {...naming} />
        {action.keptApart && (
          <>
            <p class="strong">{words.kinds.different}</p>
            <NamedPairs {...action.keptApart} {...naming} />
          </>
        )}
        {action.note && <q>{action.note}</q>}
      </td>
      <td>
        {sayReviewer(action.reviewer)}
        <p class="soft small">{sayTime(action.at)}</p>
      </td>
      <td class="number">{action.undone ? <Tag>{words.undone}</Tag> : undoButton(action.id)}</td>
    </tr>
  )
}

function NamedPairs({ pairs, count, named = 0, onMore }: Pick<ActionView, 'pairs' | 'count'> & Naming): VNode {
  const words = say(HISTORY)
  const unnamed = pairs.length > 0 ? count - pairs.length : 0
  return (
    <>
      {pairs.map((pair, at) => (
        <p key={at} class="named-pair">
          {pair.map((side, position) => (
            <span key={position}>
              {position > 0 && ` ${words.and} `}
              <PersonLink person={side} /> <span class="soft small">({say(COMMON).row(side.source, side.row)})</span>
            </span>
          ))}
        </p>
      ))}
      {unnamed > 0 && (
        <Button kind="quiet" disabled={pairs.length < named} onClick={() => onMore(pairs.length + PAGE_SIZE)}>
          {words.morePairs(unnamed)}
        </Button>
      )}
    </>
  )
}

function FinalActs({ acts }: { acts: FinalAct[] }): VNode {
  const words = say(HISTORY)
  return (
    <Card title={words.final} lead={words.finalLead}>
      <Table label={words.final} class="stacking" headers={[words.decision, say(PEOPLE).title, words.by]}>
        {acts.map(({ kind, person, card, reviewer, note, at }) => (
          <tr key={`${person} ${at}`}>
            <th scope="row">{words.finalKinds[kind]}</th>
            <td>
              <p>{card ? <PersonLink person={card} /> : person}</p>
              {note && <q>{note}</q>}
            </td>
            <td>
              {reviewer && sayReviewer(reviewer)}
              <p class="soft small">{sayTime(at)}</p>
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  )
}

function Contradictions(props: { contradictions: Contradiction[]; undoButton: UndoButton }): VNode {
  const words = say(HISTORY)
  return (
    <Card title={words.conflict} lead={words.conflictLead}>
      {props.contradictions.map(({ leftPerson, rightPerson, approvals, rejections }) => (
        <div key={`${leftPerson.id} ${rightPerson.id}`} class="record caution">
          <p class="strong">
            <PersonLinks people={[leftPerson, rightPerson]} />
          </p>
          {[...approvals, ...rejections].map((verdict) => (
            <div key={`${verdict.action} ${verdict.left} ${verdict.right}`} class="spread">
              <VerdictLine verdict={verdict} />
              {props.undoButton(verdict.action)}
            </div>
          ))}
        </div>
      ))}
    </Card>
  )
}

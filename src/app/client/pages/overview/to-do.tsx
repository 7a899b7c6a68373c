import type { ComponentChildren, VNode } from 'preact'
import { longDay } from '../../../../reconcile/reports/counts/counts-words.ts'
import { REASON_LABELS } from '../../../../reconcile/reports/overview/reason-words.ts'
import { bilingual } from '../../../../text/language.ts'
import { useQuery } from '../../state/query.ts'
import { linkTo } from '../../state/route.ts'
import { Card } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { COMMON } from '../../words/common.ts'
import { language, say, sayNumber } from '../../words/say.ts'
import { sayAmount } from '../reports/parts.tsx'
import { moveTo } from '../review/session.ts'

const TO_DO = bilingual(
  {
    title: 'To do this month',
    ending: (days: number) => `Consents that end within ${days} days`,
    fresh: 'New since the last export',
    questions: 'Questions that would change totals most',
    merges: (count: number) => `up to ${count} ${count === 1 ? 'merge' : 'merges'}`,
    moves: (amounts: string) => `a yes adds ${amounts} to a donor's total`,
    none: 'None.',
    noExport: 'Nothing has been exported yet.',
    more: (count: string) => `and ${count} more`,
  },
  {
    title: 'Pendiente este mes',
    ending: (days) => `Consentimientos que vencen en ${days} días`,
    fresh: 'Altas desde la última exportación',
    questions: 'Preguntas que más cambiarían los totales',
    merges: (count) => `hasta ${count} ${count === 1 ? 'unión' : 'uniones'}`,
    moves: (amounts) => `un sí suma ${amounts} al total de un donante`,
    none: 'Nada.',
    noExport: 'Aún no se ha exportado nada.',
    more: (count) => `y ${count} más`,
  },
)

export function ToDoCard(): VNode {
  const words = say(TO_DO)
  const link = ({ id, name }: { id: string; name: string }): VNode => (
    <a href={linkTo('people', id)}>
      <bdi>{name || say(COMMON).noName}</bdi>
    </a>
  )
  return (
    <Card title={words.title}>
      <Loaded query={useQuery('toDo', {})}>
        {({ days, consentsEnding, newSinceExport, questions }) => (
          <div class="to-do">
            <Tasks
              title={words.ending(days)}
              total={consentsEnding.total}
              lines={consentsEnding.items.map((item) => [link(item), longDay(item.ends, language())])}
            />
            <Tasks
              title={words.fresh}
              total={newSinceExport?.total ?? 0}
              empty={newSinceExport ? undefined : words.noExport}
              lines={newSinceExport?.items.map((item) => [link(item), '']) ?? []}
            />
            <Tasks
              title={words.questions}
              total={questions.total}
              lines={questions.items.map(({ id, reason, place, gain, moves }) => [
                <a key={id} href={linkTo('review')} onClick={() => moveTo({ reason, offset: place })}>
                  {say(REASON_LABELS)[reason]}
                </a>,
                moves.length > 0
                  ? words.moves(moves.map(({ amount, currency }) => sayAmount(amount, currency, language())).join(', '))
                  : words.merges(gain),
              ])}
            />
          </div>
        )}
      </Loaded>
    </Card>
  )
}

interface TasksProps {
  title: string
  total: number
  empty?: string
  lines: [ComponentChildren, string][]
}

function Tasks({ title, total, empty, lines }: TasksProps): VNode {
  const words = say(TO_DO)
  return (
    <div>
      <h3>{title}</h3>
      {total === 0 ? (
        <p class="soft small">{empty ?? words.none}</p>
      ) : (
        <ul class="divided">
          {lines.map(([subject, detail], at) => (
            <li key={at}>
              {subject} <span class="soft small">{detail}</span>
            </li>
          ))}
          {total > lines.length && <li class="soft small">{words.more(sayNumber(total - lines.length))}</li>}
        </ul>
      )}
    </div>
  )
}

import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Field } from '../../../../person/fields.ts'
import { qualityRows, reasonCounts } from '../../../../reconcile/reports/overview/figures.ts'
import { OVERVIEW_WORDS } from '../../../../reconcile/reports/overview/overview-words.ts'
import { REASON_LABELS } from '../../../../reconcile/reports/overview/reason-words.ts'
import type { Overview } from '../../../../reconcile/workspace/summary.ts'
import { linkTo } from '../../state/route.ts'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/layout.tsx'
import { Table } from '../../ui/table.tsx'
import { NEXT_STEPS } from '../../words/overview.ts'
import { say, sayField, sayNumber, sayShare } from '../../words/say.ts'
import { moveTo } from '../review/session.ts'
import { UnreadableDialog } from './unreadable.tsx'

export function Quality({ sources }: Pick<Overview, 'sources'>): VNode {
  const words = say(OVERVIEW_WORDS)
  const [shown, setShown] = useState<Field>()
  return (
    <Card title={words.quality} lead={words.qualityNote}>
      <Table
        label={words.quality}
        headers={[words.field, words.usable, words.unreadable, words.blank]}
        numeric={[2, 3]}
      >
        {qualityRows(sources).map(({ field, records, usable, unreadable, blank }) => (
          <tr key={field}>
            <th scope="row">{sayField(field)}</th>
            <td>
              <span class="meter">
                <span>
                  <span style={{ width: `${(100 * usable) / records}%` }} />
                </span>
                {sayShare(usable / records)}
              </span>
            </td>
            <td class="number">
              {unreadable === 0 ? (
                sayNumber(0)
              ) : (
                <Button onClick={() => setShown(field as Field)}>
                  {say(NEXT_STEPS).seeRows(sayNumber(unreadable))}
                </Button>
              )}
            </td>
            <td class="number">{sayNumber(blank)}</td>
          </tr>
        ))}
      </Table>
      {shown && <UnreadableDialog field={shown} onClose={() => setShown(undefined)} />}
    </Card>
  )
}

export function Reasons({ byReason }: { byReason: Overview['reviewByReason'] }): VNode {
  const words = say(OVERVIEW_WORDS)
  const counts = reasonCounts(byReason)
  return (
    <Card title={words.reasons} lead={counts.length === 0 && words.noReasons}>
      {counts.length > 0 && (
        <ul class="divided">
          {counts.map(([reason, count]) => (
            <li key={reason} class="spread">
              <a href={linkTo('review')} onClick={() => moveTo({ reason, offset: 0 })}>
                {say(REASON_LABELS)[reason]}
              </a>
              <span class="number strong">{sayNumber(count)}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  )
}

import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Field } from '../../../../person/fields.ts'
import { OVERVIEW_WORDS } from '../../../../reconcile/reports/overview/overview-words.ts'
import { useQuery } from '../../state/query.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { PAGE_SIZE, Pager } from '../../ui/pager.tsx'
import { PersonLink } from '../../ui/person-link.tsx'
import { Table } from '../../ui/table.tsx'
import { COMMON } from '../../words/common.ts'
import { COMPARE } from '../../words/compare.ts'
import { NEXT_STEPS } from '../../words/overview.ts'
import { REVIEW } from '../../words/review.ts'
import { say, sayField } from '../../words/say.ts'

export function UnreadableDialog({ field, onClose }: { field: Field; onClose(): void }): VNode {
  const [offset, setOffset] = useState(0)
  const title = `${say(OVERVIEW_WORDS).unreadable}: ${sayField(field)}`
  return (
    <Dialog wide title={title} lead={say(NEXT_STEPS).unreadableText} onClose={onClose}>
      <Loaded query={useQuery('unreadable', { field, offset, limit: PAGE_SIZE }, 0)}>
        {({ total, items }) => (
          <>
            <Table label={title} headers={[say(COMPARE).name, say(REVIEW).record, sayField(field)]}>
              {items.map(({ person, source, row, text }) => (
                <tr key={`${person.id} ${source} ${row} ${text}`}>
                  <th scope="row">
                    <PersonLink person={person} />
                  </th>
                  <td>{say(COMMON).row(source, row)}</td>
                  <td>
                    <bdi>{text}</bdi>
                  </td>
                </tr>
              ))}
            </Table>
            <Pager offset={offset} total={total} onChange={setOffset} />
          </>
        )}
      </Loaded>
    </Dialog>
  )
}

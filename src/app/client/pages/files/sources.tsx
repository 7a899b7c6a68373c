import { Trash2 } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { OVERVIEW_WORDS } from '../../../../reconcile/reports/overview/overview-words.ts'
import type { SourceSummary } from '../../../../reconcile/workspace/summary.ts'
import { Button, Unseen } from '../../ui/button.tsx'
import { Confirm } from '../../ui/dialog.tsx'
import { Card, Tag } from '../../ui/layout.tsx'
import { PAGE_SIZE, Pager } from '../../ui/pager.tsx'
import { Table } from '../../ui/table.tsx'
import { COMMON } from '../../words/common.ts'
import { FILES } from '../../words/files.ts'
import { say, sayNumber } from '../../words/say.ts'

export function Sources({ sources, onRemove }: { sources: SourceSummary[]; onRemove(name: string): void }): VNode {
  const [words, common, overview] = [say(FILES), say(COMMON), say(OVERVIEW_WORDS)]
  const [doomed, setDoomed] = useState<SourceSummary>()
  const [offset, setOffset] = useState(0)
  const close = (): void => setDoomed(undefined)
  const nameOf = ({ file, name }: SourceSummary): string =>
    sources.some((other) => other.file === file && other.name !== name) ? `${file} (${name})` : file
  const headers = [overview.file, overview.rows, words.status, <Unseen key="remove">{common.remove}</Unseen>]

  return (
    <Card title={words.inWorkspace} lead={words.inWorkspaceLead}>
      <Table label={words.inWorkspace} headers={headers} numeric={[1]}>
        {sources.slice(offset, offset + PAGE_SIZE).map((source) => (
          <tr key={source.name}>
            <th scope="row">{nameOf(source)}</th>
            <td class="number">{sayNumber(source.records)}</td>
            <td>
              <Tag>{words.statuses[source.status]}</Tag>
            </td>
            <td class="number">
              <Button kind="quiet" icon={Trash2} onClick={() => setDoomed(source)}>
                {common.remove}
                <Unseen>{nameOf(source)}</Unseen>
              </Button>
            </td>
          </tr>
        ))}
      </Table>
      <Pager offset={offset} total={sources.length} onChange={setOffset} />
      {doomed && (
        <Confirm
          confirm={common.remove}
          title={words.removeTitle(nameOf(doomed))}
          lead={words.removeText(common.records(doomed.records))}
          onClose={close}
          onConfirm={() => {
            close()
            onRemove(doomed.name)
          }}
        />
      )}
    </Card>
  )
}

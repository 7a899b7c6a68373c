import { Download } from 'lucide'
import type { VNode } from 'preact'
import { Blank } from '../../compare/values.tsx'
import { useAction } from '../../state/action.ts'
import { askForFile, type Output, saveFile } from '../../state/api.ts'
import { Button } from '../../ui/button.tsx'
import { Callout, ProblemCallout, Warnings } from '../../ui/callout.tsx'
import { Card, Figures, Result } from '../../ui/layout.tsx'
import { Table } from '../../ui/table.tsx'
import { RELEASE } from '../../words/release.ts'
import { say, sayNumber } from '../../words/say.ts'

const MOST_ROW_NUMBERS = 12

export function Report({ report }: { report: Output<'releaseReport'> }): VNode {
  const words = say(RELEASE)
  const { id, people, mentions, anonymity, tables, documents, safeHarbor } = report
  const action = useAction()
  const save = (): Promise<void> => action.run(async () => saveFile(await askForFile('releaseArchive', { id })))
  const figures: [string, number][] = [
    [words.people, people],
    [words.attributed, mentions.attributed],
    [words.unattributed, mentions.unattributed],
    [words.smallestGroup, anonymity.k],
  ]
  const headers = [
    words.table,
    words.rows,
    words.withheldRows,
    words.suppressedRows,
    words.standOut(anonymity.threshold),
  ]

  return (
    <Result>
      <Card
        title={words.ready}
        lead={words.searched(sayNumber(report.searchedFiles))}
        actions={
          <Button kind="primary" icon={Download} onClick={save}>
            {words.save}
          </Button>
        }
      >
        <ProblemCallout problem={action.problem} />
        <Figures figures={figures.map(([label, count]) => [label, sayNumber(count)])} />
        <Callout tone="caution" title={words.notAnonymous} />
        {tables.length > 0 && (
          <Table label={words.rows} headers={headers} numeric={[1, 2, 3]}>
            {tables.map(({ name, rows, withheldRows, suppressedRows, standOut }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {[rows, withheldRows, suppressedRows].map((count, at) => (
                  <td key={at} class="number">
                    {sayNumber(count)}
                  </td>
                ))}
                <td class="row-numbers">{standOut.length > 0 ? rowNumbers(standOut) : <Blank />}</td>
              </tr>
            ))}
          </Table>
        )}
        {anonymity.quasiIdentifiers.length > 0 && (
          <p class="soft small">{words.groupedBy(anonymity.quasiIdentifiers.join(', '))}</p>
        )}
        {documents.withheld > 0 && <Callout title={`${words.withheldDocuments}: ${sayNumber(documents.withheld)}`} />}
        <Warnings title={words.generalized} warnings={anonymity.generalized} />
        {safeHarbor && (
          <Callout tone="caution" title={words.safeHarbor}>
            <ul class="bullets">
              {words.cannotCheck.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </Callout>
        )}
        <Warnings warnings={report.warnings} />
        {report.reportPath && (
          <p class="soft small">
            {words.fullReport} <code>{report.reportPath}</code>
          </p>
        )}
      </Card>
    </Result>
  )
}

function rowNumbers(rows: number[]): string {
  const more = rows.length - MOST_ROW_NUMBERS
  return rows.slice(0, MOST_ROW_NUMBERS).join(', ') + (more > 0 ? ` … (+${sayNumber(more)})` : '')
}

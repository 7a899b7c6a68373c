import { Download } from 'lucide'
import type { ComponentChildren, VNode } from 'preact'
import type { Period } from '../../../../reconcile/reports/period.ts'
import { useAction } from '../../state/action.ts'
import { askForFile, type Output, saveFile } from '../../state/api.ts'
import { Button, Unseen } from '../../ui/button.tsx'
import { ProblemCallout, Warnings } from '../../ui/callout.tsx'
import { TextField } from '../../ui/inputs.tsx'
import { Card, Tag } from '../../ui/layout.tsx'
import { COMMON } from '../../words/common.ts'
import { EXPORT } from '../../words/export.ts'
import { REPORTS } from '../../words/reports.ts'
import { say, sayNumber } from '../../words/say.ts'

export function PeriodFields({ period, onChange }: { period: Period; onChange(part: Period): void }): VNode {
  const words = say(REPORTS)
  return (
    <>
      <TextField type="date" label={words.from} value={period.from ?? ''} onInput={(from) => onChange({ from })} />
      <TextField type="date" label={words.until} value={period.until ?? ''} onInput={(until) => onChange({ until })} />
    </>
  )
}

/** What an export made. Only those tallies show that count someone. */
export function ExportCard(props: {
  summary: Pick<Output<'export' | 'exportList'>, 'folder' | 'people' | 'warnings'>
  tallies: readonly (readonly [label: string, count: number])[]
  children: ComponentChildren
}): VNode {
  const words = say(EXPORT)
  const { folder, people, warnings } = props.summary
  const lead = (
    <>
      {words.savedIn} <code>{folder}</code>
    </>
  )
  const tags = (
    <>
      <Tag tone="good">{`${words.exported}: ${sayNumber(people)}`}</Tag>
      {props.tallies.map(([label, count]) => count > 0 && <Tag key={label}>{`${label}: ${sayNumber(count)}`}</Tag>)}
    </>
  )
  return (
    <Card title={words.ready} lead={lead} actions={tags}>
      <Warnings warnings={warnings} />
      {props.children}
    </Card>
  )
}

export function ReportFiles({ files }: { files: Output<'exportList' | 'compareSources'>['files'] }): VNode {
  const common = say(COMMON)
  const action = useAction()
  const save = (name: string): Promise<void> =>
    action.run(async () => saveFile(await askForFile('reportFile', { name })))
  return (
    <>
      <ul class="divided">
        {files.map(({ name, kind, rows }) => (
          <li key={name} class="spread">
            <div>
              <span class="strong">{name}</span> <span class="soft small">{common.rows(rows)}</span>
              <p class="soft small">{say(REPORTS).kinds[kind]}</p>
            </div>
            <Button icon={Download} onClick={() => save(name)}>
              {common.save}
              <Unseen>{name}</Unseen>
            </Button>
          </li>
        ))}
      </ul>
      <ProblemCallout problem={action.problem} />
    </>
  )
}

/** From an exact decimal, which no float may round. */
export function sayAmount(amount: string, currency: string, language: string): string {
  const format = new Intl.NumberFormat(language, { minimumFractionDigits: 2, maximumFractionDigits: 6 })
  return `${format.format(amount as `${number}`)} ${currency}`.trim()
}

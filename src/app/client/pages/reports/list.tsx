import { FileOutput } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { allows, policyOf } from '../../../../reconcile/consent/packs.ts'
import type { ListFormat } from '../../../../reconcile/export/export-list.ts'
import type { NoLetter } from '../../../../reconcile/households/letters.ts'
import type { Period } from '../../../../reconcile/reports/period.ts'
import { useAction } from '../../state/action.ts'
import { ask, type Output } from '../../state/api.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Callout, ProblemCallout } from '../../ui/callout.tsx'
import { Result } from '../../ui/layout.tsx'
import { EXPORT } from '../../words/export.ts'
import { REPORTS } from '../../words/reports.ts'
import { say } from '../../words/say.ts'
import { Accounts, GiftColumns } from './giving.tsx'
import { ExportCard, PeriodFields, ReportFiles } from './parts.tsx'
import { Shares, SourceChoice, useSourceChoice } from './source-choice.tsx'

/** Giving, letters or tagged files. */
export function ListReport({ format }: { format: ListFormat }): VNode {
  const policy = policyOf(useWorkspace().policy)
  const chooser = useSourceChoice(format)
  const [period, setPeriod] = useState<Period>({})
  const [summary, setSummary] = useState<Output<'exportList'>>()
  const action = useAction()
  const clear = (): void => setSummary(undefined)
  if (format === 'households' && !allows(policy, 'households')) return <Callout title={say(REPORTS).noLetters} />

  const make = (): Promise<void> =>
    action.run(async () => {
      clear()
      setSummary(await ask('exportList', { format, ...chooser.request, ...period }))
    })
  return (
    <>
      {!allows(policy, 'row-level-release') && <Callout title={say(EXPORT).ownSystemOnly} />}
      <div class="card">
        {format === 'giving' && (
          <div class="fields">
            <PeriodFields
              period={period}
              onChange={(part) => {
                setPeriod({ ...period, ...part })
                clear()
              }}
            />
          </div>
        )}
        <SourceChoice chooser={chooser} onChange={clear} />
        <div class="row end">
          <Button
            kind={summary ? 'plain' : 'primary'}
            icon={FileOutput}
            busy={action.busy}
            disabled={!chooser.isReady}
            onClick={make}
          >
            {say(EXPORT).make}
          </Button>
        </div>
      </div>
      <ProblemCallout problem={action.problem} />
      {summary && <Made summary={summary} />}
      {format === 'giving' && <GiftColumns onChange={clear} />}
    </>
  )
}

function Made({ summary }: { summary: Output<'exportList'> }): VNode {
  const leftOut = Object.entries({ withheld: summary.withheld, ...summary.leftOut }) as [NoLetter, number][]
  return (
    <Result>
      <ExportCard summary={summary} tallies={leftOut.map(([reason, count]) => [say(REPORTS).noLetter[reason], count])}>
        <ReportFiles files={summary.files} />
        {!summary.accounts && <Shares shares={summary.sources} />}
      </ExportCard>
      {summary.accounts && <Accounts accounts={summary.accounts} />}
    </Result>
  )
}

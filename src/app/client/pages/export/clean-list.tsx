import { Download, FileOutput } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { allows, policyOf } from '../../../../reconcile/consent/packs.ts'
import { OVERVIEW_WORDS } from '../../../../reconcile/reports/overview/overview-words.ts'
import { useAction } from '../../state/action.ts'
import { ask, askForFile, type CallInput, type Output, saveFile } from '../../state/api.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button, Unseen } from '../../ui/button.tsx'
import { Callout, ProblemCallout } from '../../ui/callout.tsx'
import { Checkbox, type Option, Radios, toggled } from '../../ui/inputs.tsx'
import { Result } from '../../ui/layout.tsx'
import { COMMON } from '../../words/common.ts'
import { EXPORT } from '../../words/export.ts'
import { say } from '../../words/say.ts'
import { ExportCard } from '../reports/parts.tsx'
import { Shares, SourceChoice, useSourceChoice } from '../reports/source-choice.tsx'

type Format = CallInput<'export'>['format']

export function CleanList(): VNode {
  const words = say(EXPORT)
  const { overview, policy } = useWorkspace()
  const [request, setRequest] = useState<CallInput<'export'>>({ format: 'xlsx', changes: false, crmSources: [] })
  const [summary, setSummary] = useState<Output<'export'>>()
  const chooser = useSourceChoice(request.format)
  const action = useAction()
  const formats = Object.entries(words.formats).map(([key, text]): Option<Format> => [key as Format, ...text])
  // Each intake form is a source of one record, and came out of no system.
  const sourcesWithIds = overview?.sources.filter(({ idColumn, records }) => idColumn && records > 1) ?? []

  function change(part: Partial<CallInput<'export'>>): void {
    setRequest({ ...request, ...part })
    setSummary(undefined)
  }

  return (
    <>
      {!allows(policyOf(policy), 'row-level-release') && <Callout title={words.ownSystemOnly} />}
      <div class="card">
        <Radios
          label={words.format}
          value={request.format}
          options={formats}
          onChange={(format) => change({ format })}
        />
        <SourceChoice chooser={chooser} onChange={() => setSummary(undefined)} />
        {sourcesWithIds.length > 0 && (
          <fieldset>
            <legend>{words.ownFiles}</legend>
            <div class="row loose">
              {sourcesWithIds.map(({ name, file, idColumn }) => (
                <Checkbox
                  key={name}
                  label={`${file} (${idColumn})`}
                  checked={request.crmSources.includes(name)}
                  onChange={(on) => change({ crmSources: toggled(request.crmSources, name, on) })}
                />
              ))}
            </div>
            <p class="soft small">{words.ownFilesHelp}</p>
          </fieldset>
        )}
        <div class="row apart">
          <Checkbox label={words.changes} checked={request.changes} onChange={(changes) => change({ changes })} />
          <Button
            kind={summary ? 'plain' : 'primary'}
            icon={FileOutput}
            busy={action.busy}
            disabled={!chooser.isReady}
            onClick={() => action.run(async () => setSummary(await ask('export', { ...request, ...chooser.request })))}
          >
            {words.make}
          </Button>
        </div>
      </div>
      <ProblemCallout problem={action.problem} />
      {summary && <ExportedFiles summary={summary} />}
    </>
  )
}

function ExportedFiles({ summary }: { summary: Output<'export'> }): VNode {
  const [words, common] = [say(EXPORT), say(COMMON)]
  const action = useAction()
  const save = (name: string): Promise<void> =>
    action.run(async () => saveFile(await askForFile('exportedFile', { name })))
  const tallies: [string, number][] = [
    [words.unchanged, summary.unchanged],
    [say(OVERVIEW_WORDS).withheld, summary.withheld],
  ]
  return (
    <Result>
      <ExportCard summary={summary} tallies={tallies}>
        <ul class="divided">
          {summary.files.map(({ name, kind, rows }, at) => (
            <li key={name} class="spread">
              <div>
                <span class="strong">{name}</span>{' '}
                <span class="soft small">{rows !== undefined && common.rows(rows)}</span>
                <p class="soft small">{words.kinds[kind]}</p>
              </div>
              <Button kind={at === 0 ? 'primary' : 'plain'} icon={Download} onClick={() => save(name)}>
                {common.save}
                <Unseen>{name}</Unseen>
              </Button>
            </li>
          ))}
        </ul>
        <Shares shares={summary.sources} />
        <ProblemCallout problem={action.problem} />
      </ExportCard>
    </Result>
  )
}

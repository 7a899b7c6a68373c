import type { VNode } from 'preact'
import type { Output } from '../../state/api.ts'
import { useQuery } from '../../state/query.ts'
import { Callout } from '../../ui/callout.tsx'
import { Radios } from '../../ui/inputs.tsx'
import { Card, Tag } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { FILES } from '../../words/files.ts'
import { say, sayNumber } from '../../words/say.ts'
import { choicesFor, chooseForTable, draft } from './draft.ts'

/** What the run would do to the rows that the workspace already holds. */
export function Changes({ tables }: { tables: Output<'uploads'> }): VNode {
  const words = say(FILES)
  const serials = tables.map(({ serial }) => serial)
  const choices = choicesFor(serials)
  // A sheet's label starts with its file's name.
  const uploadOf = (label: string): number =>
    (tables.find(({ name }) => name === label) ?? tables.find(({ name }) => label.startsWith(name)) ?? tables[0]).serial
  return (
    <Card title={words.changes}>
      <Loaded query={useQuery('previewChanges', { serials, ...choices }, 0)}>
        {(changes) => (
          <ul class="divided">
            {changes.map((change) => (
              <Change key={change.file} change={change} serial={uploadOf(change.file)} />
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  )
}

function Change({ change, serial }: { change: Output<'previewChanges'>[number]; serial: number }): VNode {
  const words = say(FILES)
  const { file, records, added, edited, removed, mode, needsChoice, hasNamesake } = change
  const chosen = draft.value.tables[serial]?.[file]
  const mayStandApart = hasNamesake ?? chosen?.mayStandApart
  const modes = ['replace', 'append', ...(mayStandApart ? (['apart'] as const) : [])] as const
  return (
    <li class="stack close">
      <div class="row">
        <span class="strong">{file}</span>
        {added + edited + removed === 0 && <Tag>{words.statuses.unchanged}</Tag>}
        {added > 0 && <Tag tone="good">{words.added(sayNumber(added))}</Tag>}
        {edited > 0 && <Tag>{words.edited(sayNumber(edited))}</Tag>}
        {removed > 0 && <Tag tone="caution">{words.removed(sayNumber(removed), sayNumber(records))}</Tag>}
      </div>
      {needsChoice && <Callout tone="caution" title={words.chooseMode} />}
      {mayStandApart && <Callout tone="caution" title={words.nameTaken} />}
      {(mayStandApart || (records > 0 && (removed > 0 || mode === 'append'))) && (
        <Radios
          unseenLabel
          label={words.modeOf(file)}
          value={chosen?.mode ?? (mayStandApart ? 'apart' : (mode ?? (needsChoice ? undefined : 'replace')))}
          options={modes.map((option) => [option, ...words.modes[option]] as const)}
          onChange={(to) => chooseForTable(serial, file, { mode: to === 'apart' ? undefined : to, mayStandApart })}
        />
      )}
    </li>
  )
}

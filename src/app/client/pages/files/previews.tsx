import type { VNode } from 'preact'
import type { Output } from '../../state/api.ts'
import { useQuery } from '../../state/query.ts'
import { Callout } from '../../ui/callout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { FILES } from '../../words/files.ts'
import { say } from '../../words/say.ts'
import { ColumnsCard } from './columns-card.tsx'
import { choicesFor, chooseForTable, draft } from './draft.ts'

/** Documents have no columns to check, and reading scans is too slow to do twice. */
export function Previews({ files }: { files: Output<'uploads'> }): VNode {
  const words = say(FILES)
  const tables = files.filter(({ isDocument }) => !isDocument)
  const documents = files.length - tables.length
  return (
    <>
      {documents > 0 && (
        <Callout title={words.documents(documents)}>
          <p>{words.documentsText}</p>
        </Callout>
      )}
      {tables.map(({ serial }) => (
        <TablePreview key={serial} serial={serial} />
      ))}
    </>
  )
}

/** A file that is added takes no column away. */
function withoutLostColumns(source: Output<'preview'>[number]): typeof source {
  return { ...source, warnings: source.warnings.filter(({ code }) => code !== 'column-gone') }
}

function TablePreview({ serial }: { serial: number }): VNode {
  const { mappings, consents, modes } = choicesFor([serial])
  return (
    <Loaded query={useQuery('preview', { serial, mappings, consents }, 0)}>
      {(sources) =>
        sources.map((source) => (
          <ColumnsCard
            key={source.label}
            source={modes?.[source.label] === 'append' ? withoutLostColumns(source) : source}
            corrected={draft.value.tables[serial]?.[source.label]}
            onChange={(corrections) => chooseForTable(serial, source.label, corrections)}
          />
        ))
      }
    </Loaded>
  )
}

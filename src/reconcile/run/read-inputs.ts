import { join, resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import type { Upload } from '../../formats/upload.ts'
import type { Mapping } from '../../person/fields.ts'
import type { Notice } from '../../text/notice.ts'
import type { NamedConsentColumns } from '../consent/consent-columns.ts'
import type { ModelSettings } from '../intake/language-model.ts'
import type { Progress } from '../match/result.ts'
import { findExports } from '../outputs/exported-files.ts'
import { OUTPUT } from '../outputs/names.ts'
import type { Recipe } from '../recipe/recipe.ts'
import { loadSources } from '../sources/load-sources.ts'
import { CHAIN_FILE, HEAD_FILE } from '../workspace/audit/chain-file.ts'
import { refuseIfPartOfCluster } from '../workspace/meta.ts'
import { DOCUMENTS, loadSourceList, type UpdateMode } from '../workspace/sources.ts'
import { DATABASE_FILE, type Workspace } from '../workspace/workspace.ts'
import type { InputTable } from './input-table.ts'
import { rememberedConsent } from './remembered-consent.ts'
import { rememberedMapping, withReturningConsent } from './remembered-layouts.ts'

export interface Inputs {
  /** Files, folders and uploads. */
  inputs: readonly (string | Upload)[]
  /** What to read from each `postgres://` address among them. */
  query?: string
  recipe?: Recipe
  /** The user's corrections, by the table's label. */
  mappings?: Readonly<Record<string, Mapping>>
  /** The consent columns that the user set, likewise. */
  consents?: Readonly<Record<string, NamedConsentColumns>>
  /** Whether a file replaces its source's rows or adds to them: for every table, or by its label. */
  mode?: UpdateMode
  modes?: Readonly<Record<string, UpdateMode>>
  /** A language model that helps to read documents. */
  model?: ModelSettings
}

const OWN_FILES = [
  ...Object.values(OUTPUT),
  CHAIN_FILE,
  HEAD_FILE,
  ...['', '-wal', '-shm'].map((end) => DATABASE_FILE + end),
]

const isDatabase = (input: string | Upload): input is string =>
  typeof input === 'string' && /^postgres(ql)?:\/\//i.test(input)

export async function withDatabasesRead(
  inputs: Inputs['inputs'],
  query: string | undefined,
): Promise<Inputs['inputs']> {
  if (!inputs.some(isDatabase)) {
    if (query === undefined) return inputs
    throw new KithwiseError('usage', 'A query needs a database to read, named as postgres://USER@HOST/DB.')
  }
  const { readPostgres } = await import('../sources/postgres.ts')
  const read: (string | Upload)[] = []
  for (const input of inputs) read.push(isDatabase(input) ? await readPostgres(input, query) : input)
  return read
}

/** Reads and maps the inputs, with what the workspace, if there is one yet, remembers of such files. */
export async function readInputs(
  workspace: Workspace | undefined,
  { inputs, query, recipe, mappings, consents, mode, modes, model, keepUnmapped }: Inputs & { keepUnmapped?: boolean },
  onProgress?: Progress,
): Promise<{ inputTables: InputTable[]; warnings: Notice[] }> {
  if (workspace) refuseIfPartOfCluster(workspace)
  const stored = workspace ? loadSourceList(workspace) : []
  const { sources, warnings } = await loadSources(await withDatabasesRead(inputs, query), {
    recipe,
    mappings,
    consents,
    keepUnmapped,
    model,
    onProgress,
    remembered: (stem, headers) => rememberedMapping(stored, stem, headers),
    skip: workspace ? [...OWN_FILES.map((name) => join(workspace.folder, name)), ...findExports(workspace)] : [],
  })
  const inputTables = sources.map((source): InputTable => {
    const earlier = stored.map((one) => withReturningConsent(one, source.table.headers))
    const remembered = source.type === DOCUMENTS ? undefined : rememberedConsent(earlier, source)
    const { label } = source.table
    return {
      ...source,
      path: source.path && resolve(source.path),
      rows: { ...source.rows },
      mode: modes && Object.hasOwn(modes, label) ? modes[label] : mode,
      consent: remembered ?? source.consent,
      consentByHand: remembered !== undefined || Object.values(source.namedConsent ?? {}).some(Boolean),
    }
  })
  return { inputTables, warnings }
}

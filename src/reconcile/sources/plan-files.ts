import { realpath } from 'node:fs/promises'
import { isAbsolute, relative, resolve } from 'node:path'
import { TABLE_EXTENSION } from '../../formats/table/read-table.ts'
import { labelWords } from '../../person/labels/label-words.ts'
import type { Recipe } from '../recipe/recipe.ts'
import type { SourceSection } from '../recipe/schema.ts'
import { listFiles, statOf } from './list-files.ts'
import { foldersOfTables } from './table-parts.ts'

/** A file that the user handed over in the app. */
export interface UploadedInput {
  name: string
  bytes: Uint8Array
}

export interface PlannedFile {
  /** For an upload, only its name. */
  path: string
  bytes?: Uint8Array
  /** The files of a table whose folder is `path`. */
  parts?: string[]
  /** The folder that was named, if the file itself was not. */
  folder?: string
  existing: boolean
  /** What the recipe says of this file alone. */
  settings: SourceSection
  /** For a further person in rows that hold several: what tells them from the first, such as "parent-2". */
  person?: string
}

/** Expands folders, and reads each file once: with its section of the recipe, or once for each sheet or person that has one. */
export async function planFiles(
  inputs: readonly (string | UploadedInput)[],
  recipe: Recipe | undefined,
  skip: readonly string[],
): Promise<PlannedFile[]> {
  const skipped = new Set([...skip, recipe?.path ?? []].flat().map((path) => resolve(path)))
  const named = inputs
    .filter((input) => typeof input === 'string')
    .map((path) => ({ path, existing: false, settings: {} }))
  const planned = new Map<string, PlannedFile[]>()
  for (const { path, existing, settings } of [...(recipe?.sources ?? []), ...named]) {
    const entry = await statOf(path)
    for (const file of entry.isDirectory() ? await listFiles(path, skipped) : [path]) {
      const identity = await realpath(file).catch(() => file)
      const next: PlannedFile = { path: file, folder: entry.isDirectory() ? path : undefined, existing, settings }
      planned.set(identity, withFile(planned.get(identity) ?? [], next))
    }
  }
  const uploads = inputs.filter((input) => typeof input !== 'string')
  return [
    await withPartsJoined([...planned.values()].flat()),
    uploads.map(({ name, bytes }) => ({ path: name, bytes, existing: false, settings: {} })),
  ].flat()
}

async function withPartsJoined(files: readonly PlannedFile[]): Promise<PlannedFile[]> {
  const folders = await foldersOfTables(files.map(({ path }) => path))
  const tables = new Map<string, string[]>()
  return files.flatMap((file) => {
    const path = folders.get(resolve(file.path))
    if (path === undefined) return file
    const reading = JSON.stringify([path, file.existing, file.settings])
    if (tables.get(reading)?.push(file.path)) return []
    const parts = [file.path]
    tables.set(reading, parts)
    const isNamed = file.folder === undefined || resolve(file.folder) === path
    return {
      ...file,
      path: isAbsolute(file.path) ? path : relative('.', path) || path,
      parts,
      folder: isNamed ? undefined : file.folder,
    }
  })
}

function withFile(earlier: readonly PlannedFile[], next: PlannedFile): PlannedFile[] {
  const { sheet } = next.settings
  const ofSheet = earlier.filter(
    ({ settings }) => sheet === undefined || settings.sheet === undefined || settings.sheet === sheet,
  )
  if (ofSheet.length === 0) return [...earlier, next]
  const same = ofSheet.find((file) => !areTwoPeople(file, next))
  if (!same) {
    const { mapping, name, columns, ...reading } = ofSheet[0].settings
    const person = personOf(next.settings) || `${ofSheet.length + 1}`
    const further = { ...next, existing: ofSheet[0].existing, settings: { ...reading, ...next.settings }, person }
    return [...earlier, further]
  }
  const joined = {
    ...same,
    folder: next.folder && same.folder,
    existing: same.existing || next.existing,
    settings: { ...same.settings, ...next.settings },
  }
  return earlier.map((file) => (file === same ? joined : file))
}

const nameHeaderOf = ({ mapping }: SourceSection): string | undefined =>
  [mapping?.first_name, mapping?.full_name, mapping?.last_name].flat().find(Boolean)

/** Two sections for one file speak of two people if they find the name in different columns. */
function areTwoPeople(...files: [PlannedFile, PlannedFile]): boolean {
  const [one, other] = files.map(({ settings }) => nameHeaderOf(settings))
  return one !== other && files.every(({ settings, folder }) => settings.path !== undefined && folder === undefined)
}

function personOf(section: SourceSection): string {
  return labelWords(nameHeaderOf(section) ?? '')
    .filter((word) => !/^(first|last|full|name)$/.test(word))
    .join('-')
}

/** In a folder, a name must say that a file is a table. A file that was named is tried whatever it is called. */
export function isTableFile({ path, folder, parts }: PlannedFile): boolean {
  return folder === undefined || parts !== undefined || TABLE_EXTENSION.test(path)
}

import { createHash } from 'node:crypto'
import { resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { otherFormatOf } from '../../formats/other-formats.ts'
import { withJsonKeys } from '../../formats/table/key-headers.ts'
import { readTableBytes, readTables } from '../../formats/table/read-table.ts'
import type { ReadTable, RowAccount } from '../../formats/table/reader.ts'
import { NAME_FIELDS } from '../../person/columns/column.ts'
import { identifiesPeople } from '../../person/columns/describe-mapping.ts'
import type { Mapping } from '../../person/fields.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import type { Language } from '../../text/language.ts'
import { type Notice, wordNotice } from '../../text/notice.ts'
import type { Table } from '../../text/table.ts'
import type { EarlierMapping } from '../columns/carry-mapping.ts'
import { type ColumnRole, correctionsOf } from '../columns/corrections.ts'
import { checkedMapping } from '../columns/override-mapping.ts'
import { checkedConsent, type NamedConsentColumns, withRefusals } from '../consent/consent-columns.ts'
import type { ConsentColumns } from '../consent/read-consent.ts'
import type { Intake } from '../extract/intake.ts'
import { isDocument } from '../intake/files.ts'
import type { DocumentOptions } from '../intake/load-documents.ts'
import type { Recipe } from '../recipe/recipe.ts'
import { typeOfFile } from '../workspace/sources.ts'
import { hasOnlyDescriptions, withCounterparty } from './counterparty.ts'
import { consentColumnsOf, type Instructions, mapSource } from './map-source.ts'
import {
  hiddenSheet,
  noPersonColumn,
  noRows,
  noTableOfPeople,
  notATableOrDocument,
  onlyPersonNumbers,
  statementWithoutNames,
  tableWithoutPeople,
} from './notices.ts'
import { isTableFile, type PlannedFile, planFiles, type UploadedInput } from './plan-files.ts'
import { RecipeColumns } from './recipe-columns.ts'
import { readParts, stemOf } from './table-parts.ts'

export interface LoadedSource {
  /** The file's name without its extension, or the recipe's name for it. Further sheets add their own names. */
  stem: string
  /** The stem without the sheet's name. */
  fileStem: string
  /** The file's extension, or DOCUMENTS. */
  type: string
  /** The stem, with a suffix if an earlier source of this call has it. */
  name: string
  /** As the user gave it. An upload has none. */
  path?: string
  sheet?: string
  /** The recipe calls it `existing`: the list that the user's own system holds already. */
  existing: boolean
  /** SHA-256 of the file's bytes, in hex. */
  digest: string
  table: Table
  mapping: Mapping
  /** The user had a say in the mapping. */
  mappedByHand: boolean
  /** What they changed for this run. */
  corrections?: ColumnRole[]
  consent?: ConsentColumns
  /** The consent columns that the user named for this run. */
  namedConsent?: NamedConsentColumns
  rows: RowAccount
  warnings: Notice[]
  /** Those of `warnings` that are about the file, whatever its columns mean. */
  readWarnings?: Notice[]
  /** By row, for a table that was read from documents. */
  doubtful?: Intake['doubtful']
  evidence?: Intake['evidence']
}

export interface LoadOptions extends DocumentOptions {
  recipe?: Recipe
  /** Mappings that the user corrected, by `table.label`. They replace the guess and the recipe. */
  mappings?: Readonly<Record<string, Mapping>>
  /** A mapping that the user made for such a table earlier. It replaces the guess only. */
  remembered?: (stem: string, headers: readonly string[]) => EarlierMapping | undefined
  /** Consent columns that the user set, by `table.label`. They go before the recipe's. */
  consents?: Readonly<Record<string, NamedConsentColumns>>
  /** Files and folders to pass over when a folder is expanded. */
  skip?: readonly string[]
  /** Keeps tables in which no person was recognized, so that the user can map them. */
  keepUnmapped?: boolean
}

export interface LoadedSources {
  sources: LoadedSource[]
  /** About what was not read. Each source has its own besides. */
  warnings: Notice[]
}

/** Reads and maps files, folders and uploads, and the recipe's own sources before them. */
export async function loadSources(
  inputs: readonly (string | UploadedInput)[],
  options: LoadOptions = {},
): Promise<LoadedSources> {
  const { recipe, skip = [] } = options
  const files: PlannedFile[] = []
  const documents: PlannedFile[] = []
  for (const file of await planFiles(inputs, recipe, skip))
    (!file.parts && (await isDocument(file)) ? documents : files).push(file)
  const columns = new RecipeColumns()
  const warnings = [...(recipe?.warnings ?? [])]
  const loaded = new Map<PlannedFile, LoadedSource[]>()
  for (const file of files.filter(isTableFile)) {
    loaded.set(
      file,
      await loadTables(file, { own: file.settings, shared: recipe?.shared ?? {}, columns }, options, warnings),
    )
  }
  warnings.push(...columns.finish(recipe?.path ?? ''))
  for (const file of files.filter((planned) => !isTableFile(planned)))
    warnings.push(otherFormatOf(file.path) ?? notATableOrDocument({ file: file.path }))

  const sources = [...loaded].flatMap(([file, tables]) =>
    options.keepUnmapped ? tables : withPeople(file, tables, warnings),
  )
  const intake =
    documents.length > 0
      ? await (await import('../intake/load-documents.ts')).loadDocuments(documents, options)
      : undefined
  sources.push(...(intake?.sources ?? []))
  warnings.push(...(intake?.warnings ?? []))
  if (sources.length === 0 && (inputs.length > 0 || recipe?.sources.length)) {
    const named = [
      ...(recipe?.sources ?? []).map(({ path }) => path),
      ...inputs.map((input) => (typeof input === 'string' ? input : input.name)),
    ]
    const why = (language: Language): string =>
      (intake?.warnings ?? []).map((warning) => wordNotice(warning, language)).join('\n')
    throw new KithwiseError('input', noTableOfPeople({ files: named, reason: why('en'), reasonInSpanish: why('es') }))
  }
  return { sources: withDistinctNames(sources), warnings }
}

async function readFile(file: PlannedFile, instructions: Instructions): ReturnType<typeof readParts> {
  const { sheet, header_row: headerRow, delimiter, encoding } = { ...instructions.shared, ...instructions.own }
  const bytes = await readTableBytes(file)
  const digest = createHash('sha256').update(bytes).digest('hex')
  const tables = await readTables({ path: file.path, bytes, sheet, headerRow, delimiter, encoding })
  return { digest, tables }
}

async function loadTables(
  file: PlannedFile,
  instructions: Instructions,
  options: LoadOptions,
  warnings: Notice[],
): Promise<LoadedSource[]> {
  const { digest, tables } = await (file.parts ? readParts(file.parts, file.path) : readFile(file, instructions))
  const [first] = file.parts?.map((part) => resolve(part)) ?? [file.path]
  for (const { table } of tables.filter(({ hidden }) => hidden)) warnings.push(hiddenSheet({ file: table.label }))

  const fileStem = file.settings.name ?? [stemOf(first), file.person].filter(Boolean).join('-')
  let hasPeople = false
  const load = (read: ReadTable): LoadedSource => {
    const { sheet: sheetName, warnings: readWarnings } = read
    const stem = hasPeople ? `${fileStem}-${sheetName}` : fileStem
    const mapped = mapSource(read.table, instructions, options.remembered?.(stem, read.table.headers))
    const { table: asRead, rows } = file.person ? rowsThatName(read, mapped.mapping) : read
    const chosen = options.consents?.[asRead.label]?.optOut?.map((column) => asRead.headers[column])
    // The user's choice may hold the very column that is added.
    const optOuts = chosen?.every(Boolean)
      ? chosen
      : [instructions.own, instructions.shared].flatMap(({ consent }) => consent?.opt_out ?? [])
    const table = withRefusals(asRead, [fileStem, sheetName ?? ''], optOuts, read.headings)
    const given = Object.hasOwn(options.mappings ?? {}, table.label) ? options.mappings?.[table.label] : undefined
    const mapping = given ? checkedMapping(given, table.headers, table.label) : mapped.mapping
    const consent = consentColumnsOf(table, instructions, mapping, checkedConsent(table, options.consents))
    hasPeople ||= identifiesPeople(mapping)
    return {
      stem,
      name: stem,
      fileStem,
      type: typeOfFile(first),
      path: file.bytes ? undefined : file.path,
      sheet: sheetName,
      existing: file.existing,
      digest,
      table,
      mapping,
      mappedByHand: mapped.byHand || given !== undefined,
      corrections: correctionsOf(table.headers, mapping, mapped.unasked),
      consent: consent.columns,
      namedConsent: consent.named,
      rows,
      readWarnings,
      warnings: [
        ...readWarnings,
        ...(given ? [] : mapped.warnings),
        ...consent.warnings,
        ...(rows.read === 0 ? [noRows({ file: table.label })] : []),
      ],
    }
  }
  return tables
    .filter(({ hidden }) => !hidden)
    .map((read) => load({ ...read, table: withCounterparty(withJsonKeys(read.table)) }))
}

/** Of rows that hold several people, many have no second parent. */
function rowsThatName({ table, rows }: ReadTable, { columns }: Mapping): Pick<ReadTable, 'table' | 'rows'> {
  const names = columns.filter(({ field }) => NAME_FIELDS.includes(field) || field === 'email')
  const isNamed = table.rows.map((row) => names.length === 0 || names.some(({ column }) => row[column] !== ''))
  const named = table.rows.filter((_, at) => isNamed[at])
  return {
    table: { ...table, rows: named, rowNumbers: table.rowNumbers.filter((_, at) => isNamed[at]) },
    rows: { ...rows, read: named.length, blank: rows.blank + rows.read - named.length },
  }
}

/** A workbook's notes and a folder's budget are passed over with a warning. A file that was named must hold people. */
function withPeople(file: PlannedFile, sources: readonly LoadedSource[], warnings: Notice[]): LoadedSource[] {
  const kept = sources.filter(({ mapping }) => identifiesPeople(mapping))
  if (kept.length === 0 && file.folder === undefined) throw new KithwiseError('input', whyNoPeople(file.path, sources))
  for (const { table } of sources.filter((source) => !kept.includes(source))) {
    warnings.push(tableWithoutPeople({ file: table.label }))
  }
  return kept
}

function whyNoPeople(file: string, sources: readonly LoadedSource[]): Notice {
  const column = sources.flatMap(({ table }) => table.headers).find(namesPersonNumber)
  if (column !== undefined) return onlyPersonNumbers({ file, column })
  return (sources.some(({ table }) => hasOnlyDescriptions(table)) ? statementWithoutNames : noPersonColumn)({ file })
}

/** As "Donor ID" does, and "Gift ID" does not. */
function namesPersonNumber(header: string): boolean {
  const { holds, owner, role } = classifyLabel(header)
  return holds === 'key' && owner === 'own' && role !== undefined
}

function withDistinctNames(sources: readonly LoadedSource[]): LoadedSource[] {
  const taken = new Set<string>()
  return sources.map((source) => {
    let name = source.stem
    for (let copy = 2; taken.has(name); copy++) name = `${source.stem}-${copy}`
    taken.add(name)
    return { ...source, name }
  })
}

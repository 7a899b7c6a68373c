import { type GuessedMapping, guessMapping } from '../../person/columns/guess-mapping.ts'
import { FIELDS, type Mapping } from '../../person/fields.ts'
import type { Table } from '../../text/table.ts'
import { carryMapping, type EarlierMapping } from '../columns/carry-mapping.ts'
import { findHeader } from '../columns/find-header.ts'
import { checkedMapping, type FieldChoices, overrideColumns } from '../columns/override-mapping.ts'
import { type FoundConsent, findConsentColumns, type NamedConsentColumns } from '../consent/consent-columns.ts'
import type { SourceSection } from '../recipe/schema.ts'
import { COUNTERPARTY_HEADER } from './counterparty.ts'
import type { RecipeColumns } from './recipe-columns.ts'

/** A source's own section of the recipe, and the shared ones below it. */
export interface Instructions {
  own: SourceSection
  shared: SourceSection
  columns: RecipeColumns
}

/** The guess, with whatever the recipe says laid over it. Where the recipe is silent, the user's earlier corrections hold. */
export function mapSource(
  table: Table,
  instructions: Instructions,
  earlier?: EarlierMapping,
): GuessedMapping & { byHand: boolean; unasked: Mapping } {
  const { own, shared, columns } = instructions
  // A recipe that lists the columns which it was written for speaks of those, whatever they are called now.
  const known = own.columns && { ...table, headers: headersKnownTo(own, table) }
  const choices = fieldChoices(known ?? table, instructions)
  const chosenId = columns.find(known ?? table, 'id_column', own.id_column, shared.id_column)
  const chosenOrder = own.date_order ?? shared.date_order
  const hasChoices = Object.keys(choices).length > 0
  const byHand = hasChoices || chosenId !== undefined || chosenOrder !== undefined

  const [name] = [choices.first_name, choices.full_name, choices.last_name].flatMap((chosen) => chosen ?? [])
  const nameColumn = table.headers.indexOf(name ? (known ?? table).headers[name.column] : COUNTERPARTY_HEADER)
  const guessed: GuessedMapping =
    (own.guess ?? shared.guess ?? true)
      ? guessMapping(table, nameColumn < 0 ? undefined : nameColumn)
      : { mapping: { columns: [] }, warnings: [] }
  const carried = earlier && carry(earlier, table, guessed.mapping)
  const unasked = (carried ?? guessed).mapping
  if (!byHand && carried) return { ...carried, byHand: true, unasked }

  const base: Mapping = known ? { columns: [] } : guessed.mapping
  const idColumn = chosenId ? chosenId[0] : base.idColumn
  const dateOrder = chosenOrder ?? base.dateOrder
  const guessedColumns = base.columns.filter(({ column, field }) => column !== idColumn || field === 'customer_id')
  const mapping = checkedMapping(
    {
      columns: overrideColumns(guessedColumns, choices),
      ...(idColumn !== undefined && { idColumn }),
      ...(dateOrder && { dateOrder }),
    },
    (known ?? table).headers,
    table.label,
  )
  if (known) return { ...carry({ headers: known.headers, mapping }, table, guessed.mapping), byHand, unasked }
  return { mapping, warnings: hasChoices ? [] : guessed.warnings, byHand, unasked }
}

function carry(earlier: EarlierMapping, table: Table, guessed: Mapping): GuessedMapping {
  const { mapping, warnings } = carryMapping(earlier, table, guessed)
  return { mapping: checkedMapping(mapping, table.headers, table.label), warnings }
}

/** The columns that a section lists, and any of the file's that it has named since. */
function headersKnownTo(
  { columns = [], mapping = {}, id_column: id = '' }: SourceSection,
  { headers }: Table,
): string[] {
  const named = [
    id,
    ...Object.values(mapping).flatMap((one) => (typeof one === 'string' ? one : Object.values(one ?? {}))),
  ]
  const added = headers.filter((header) => findHeader(named, header) >= 0 && findHeader(columns, header) < 0)
  return [...columns, ...added]
}

function fieldChoices(table: Table, { own, shared, columns }: Instructions): FieldChoices {
  const choices: FieldChoices = {}
  for (const field of FIELDS) {
    const wanted = own.mapping?.[field] ?? shared.mapping?.[field]
    if (wanted === undefined) continue
    const isOwn = own.mapping?.[field] !== undefined
    const byKind: [string | undefined, string | string[]][] =
      typeof wanted === 'string' || Array.isArray(wanted) ? [[undefined, wanted]] : Object.entries(wanted)
    for (const [idKind, headers] of byKind) {
      const found = columns.find(table, `mapping.${field}`, isOwn ? headers : undefined, headers)
      if (found)
        choices[field] = [
          ...(choices[field] ?? []),
          ...found.map((column) => ({ column, field, ...(idKind && { idKind }) })),
        ]
    }
  }
  return choices
}

export function consentColumnsOf(
  table: Table,
  { own, shared, columns }: Instructions,
  mapping: Mapping,
  chosen: NamedConsentColumns = {},
): FoundConsent & { named: NamedConsentColumns } {
  const find = (key: keyof NonNullable<SourceSection['consent']>): number[] | undefined =>
    columns.find(table, `consent.${key}`, own.consent?.[key], shared.consent?.[key])
  const listed = (column?: number): number[] | undefined => (column === undefined ? undefined : [column])
  const named = {
    status: chosen.status ?? find('column') ?? listed(mapping.consentColumn),
    optOut: chosen.optOut ?? find('opt_out') ?? listed(mapping.optOutColumn),
    date: chosen.date ?? find('date'),
    expires: chosen.expires ?? find('expires'),
    scope: chosen.scope ?? find('scope'),
    none: chosen.none,
    channel: chosen.channel,
  }
  return { ...findConsentColumns(table, named, mapping), named }
}

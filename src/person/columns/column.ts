import type { Table } from '../../text/table.ts'
import type { Field } from '../fields.ts'
import { classifyLabel, type LabelMeaning } from '../labels/classify-label.ts'
import { filledValues } from './sample.ts'

/** A column while its table is being mapped. Each step may correct `holds` and `owner`. */
export interface Column extends LabelMeaning {
  position: number
  header: string
  /** A sample, without blanks and placeholders. */
  values: readonly string[]
  /** Its header names someone, such as "Parent 1", who was taken as the row's person. */
  isAdopted?: boolean
  /** A key that may name the row, but numbers another person in it. */
  isOfRowOnly?: boolean
}

export const NAME_FIELDS: readonly Field[] = ['first_name', 'middle_name', 'last_name', 'suffix', 'full_name']

export function describeColumns(table: Table, sample: readonly (readonly string[])[]): Column[] {
  return table.headers.map((header, position) => ({
    ...classifyLabel(header),
    position,
    header,
    values: filledValues(table, sample, position),
  }))
}

export function holdsAny(column: LabelMeaning, fields: readonly Field[]): boolean {
  return fields.includes(column.holds as Field)
}

/** A role alone, such as "Donor" or "Contact", which may head names or anything else about them. */
export function isBareRole({ words, role }: Column): boolean {
  return words.length === 1 && role !== undefined
}

export function ownColumns(columns: readonly Column[], ...fields: readonly Field[]): Column[] {
  return columns.filter((column) => column.owner === 'own' && holdsAny(column, fields))
}

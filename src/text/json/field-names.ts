import { remembering } from '../frequent-values.ts'
import { COLUMN_LIST_KEYS, NAMING_KEYS, VALUE_KEYS } from '../name-value.ts'
import type { Lexeme } from './lexer.ts'

type Value = Pick<Lexeme, 'text' | 'path' | 'root'>

const COLUMN_LIST = new RegExp(`^(?:${COLUMN_LIST_KEYS})$`, 'i')
const ROW_LIST = /^(?:data|data_?array|rows|values|records|results?|items|table|body)$/i
const WRAPPED_CELL = /^(?:v|value|\w+Value)$/
const MOST_COLUMNS = 4096
const NAMING_KEY = new RegExp(`^(?:${NAMING_KEYS})$`, 'i')
const VALUE_KEY = new RegExp(`^(?:${VALUE_KEYS})$`, 'i')
const VAGUE_KEYS = String.raw`first|last|middle|given|family|full|value|number|day|month|year|dd|mm|yy|yyyy|line_?\d?`
const VAGUE_KEY = new RegExp(`^(?:${VAGUE_KEYS})$`, 'i')
/** Any other key is its value's field as it stands. */
const TELLING_KEY = new RegExp(`^(?:${NAMING_KEYS}|${VALUE_KEYS}|${VAGUE_KEYS})$`, 'i')
const isTellingKey = remembering(1024, (key) => TELLING_KEY.test(key))
export const NAME_OF_GOODS = 'product name'
const LIST_OF_GOODS = /^(?:line_?items|products)$/i
/** Bare `items` are as often people, as in a page of results. Those of one order or one buyer are goods. */
const ITEMS_BOUGHT = /(?:^|\.)(?:order|cart|basket|invoice|receipt|purchase|shipment|customer)(?:s\.\d+)?\.items$/i
/** A health record names the system beside each code. */
const CODE_SYSTEM = /\b(?:snomed|loinc|cpt|ndc|icd)\b/i
/** The field of what a clinical document gives as an id, whatever that looks like. */
export const ISSUED_ID = 'issued id'
/** The field of the address that a link leads to. */
export const LINK_TARGET = 'href'

/** The system of a FHIR identifier says who issued it, and seldom what it is. */
const ISSUER = /^(?:https?|urn):(?!.*\bssn$)/
const LONGEST_NAME = 120

/** Keys that say nothing of what they hold. Any other, such as `passwords`, is a better hint than a pair's name. */
const CONTAINER =
  /^(?:(?:custom|form|user|meta|extra|query|request|app)[_-]?)?(?:(?:field|attribute|param|parameter|propertie|header|answer|question|response|item|entrie|variable|setting|tag|filter|identifier)s?|env|environment|telecom|string|data)$/i

/** What outlasts a document: the last list of columns, and the last first row. */
export type ColumnNames = [columns: string[], firstRow: string[]]

/** Says which field each value of a document belongs to. It must be given the values in order. */
export class FieldNames {
  #last: Value | undefined
  /** From the last list of columns. */
  #columns: string[] = []
  /** The first row of the last array of arrays, which may be its header. */
  #firstRow: string[] = []

  get names(): ColumnNames {
    return [this.#columns, this.#firstRow]
  }

  set names([columns, firstRow]: ColumnNames) {
    this.#columns = columns
    this.#firstRow = firstRow
  }

  of(value: Value): string | undefined {
    const { path, text } = value
    const column = this.#columnOf(path, text)
    if (column !== undefined) return column
    const key = path.at(-1)
    if (typeof key !== 'string') return fieldOf(path)
    if (key === 'code') {
      const system = this.#last && areSiblings(this.#last, value) ? CODE_SYSTEM.exec(this.#last.text) : null
      return system?.[0] ?? (isInCoding(path) ? 'clinical code' : key)
    }
    if (!isTellingKey(key)) return key
    if (key === 'name' && isInListOfGoods(path)) return NAME_OF_GOODS
    const last = this.#last
    if (last && VALUE_KEY.test(key) && areSiblings(last, value) && isInContainer(path))
      return ISSUER.test(last.text) && /^identifiers?$/i.test(`${fieldOf(path)}`) ? 'identifier' : last.text
    // A type stands in for a name only where the pair has none.
    if (NAMING_KEY.test(key) && text.length <= LONGEST_NAME && !(key === 'type' && last && areSiblings(last, value)))
      this.#last = value
    return fieldOf(path)
  }

  /** Where rows are arrays and their columns are named apart, as in `{"columns": ["dob"], "data": [["…"]]}`. */
  #columnOf(path: Value['path'], text: string): string | undefined {
    const last = path.at(-1)
    const at = path.length - (typeof last === 'number' ? 1 : 2)
    if (at < 1) return undefined
    const [index, parent] = [path[at], path[at - 1]]
    if (typeof index !== 'number' || index >= MOST_COLUMNS) return undefined
    if (typeof parent === 'string' && COLUMN_LIST.test(parent)) {
      if (index === last || /^(?:name|label|title|field|text)$/i.test(`${last}`)) {
        if (index === 0) this.#columns = []
        this.#columns[index] = text.slice(0, LONGEST_NAME)
      }
      return undefined
    }
    // Some services wrap each row and each cell in an object.
    const rowAt = typeof parent === 'number' ? at - 1 : index !== last ? at - 2 : -1
    const [row, list] = [path[rowAt], path[rowAt - 1]]
    if (typeof row !== 'number' || (index !== last && !WRAPPED_CELL.test(`${last}`))) return undefined
    if (typeof list === 'string' && !ROW_LIST.test(list)) return undefined
    if (row === 0 && index === 0) this.#firstRow = []
    if (row === 0 && /^\p{L}[\p{L}\d_ .#-]{0,40}$/u.test(text)) this.#firstRow[index] = text
    if (row === 0 && this.#columns[index] === text) return undefined
    return this.#columns[index] ?? (row > 0 ? (this.#firstRow[index] ?? undefined) : undefined)
  }
}

function areSiblings(left: Value, { root, path }: Value): boolean {
  return (
    left.root === root &&
    left.path.length === path.length &&
    path.every((step, at) => at === path.length - 1 || step === left.path[at])
  )
}

/** FHIR's pair of a `code` and its `display`. */
const isInCoding = (path: Value['path']): boolean =>
  /^coding$|[a-z]Coding$/.test(`${path.at(typeof path.at(-2) === 'number' ? -3 : -2)}`)

function isInListOfGoods(path: Value['path']): boolean {
  if (typeof path.at(-2) !== 'number') return false
  return LIST_OF_GOODS.test(`${path.at(-3)}`) || ITEMS_BOUGHT.test(path.slice(-5, -2).join('.'))
}

function isInContainer(path: Value['path']): boolean {
  const parent = path.slice(0, -1).findLast((step) => typeof step === 'string')
  return parent === undefined || CONTAINER.test(parent)
}

/** The items of an array go by the array's key. A key as vague as `first` or `value` takes its parent's along. */
function fieldOf(path: readonly (string | number)[]): string | undefined {
  const at = path.findLastIndex((step) => typeof step === 'string')
  const key = path[at] as string | undefined
  if (key === undefined || !VAGUE_KEY.test(key)) return key
  const parent = path.findLast((step, before) => before < at && typeof step === 'string')
  if (parent === undefined) return key
  if (/^value$/i.test(key)) return `${parent}`
  return /^(?:number|day|month|year|dd|mm|yy|line)/i.test(key) ? `${parent} ${key}` : `${key} ${parent}`
}

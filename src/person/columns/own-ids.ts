// In a table, a record or an object that names a person, an id is that person's.
import { foldWords } from '../../text/fold.ts'
import { classifyLabel } from '../labels/classify-label.ts'
import { asPersonsId, isLongId, ownerOfId } from '../labels/id-labels.ts'
import { isKnownGivenName } from '../names/given-names.ts'
import { isKnownSurname } from '../names/plausible-names.ts'
import { distinctShare, shareOf } from './sample.ts'

export const isOfGoods = (label: string): boolean => /(?:^|[\W_])(?:sku|upc|ean|price|stock|brand)$/i.test(label)

/** Whether a value is a person's name. Under a bare "Name" it must show so itself, and beside a price by its given name. */
export function namesPerson(label: string, value: string, isBesideGoods = false): boolean {
  if (value.length > 80 || !/^\p{L}[\p{L}\p{M} .,'’-]+$/u.test(value)) return false
  const { kind, holds, owner, certainty, role } = classifyLabel(label)
  if (kind !== 'name' || owner === 'thing') return false
  if (certainty !== 'possible' && (role !== undefined || /^(?:first|last)_name$/.test(holds ?? ''))) return true
  const words = foldWords(value).split(' ')
  if (words.length === 1) return /^\p{Lu}/u.test(value) && isKnownGivenName(words[0])
  return (
    role !== undefined || words.some(isKnownGivenName) || (!isBesideGoods && isKnownSurname(words[words.length - 1]))
  )
}

/** Whether the cells are ids that nothing shows to be a thing's. */
export function mayBeOwnIds(label: string, cells: readonly string[]): boolean {
  const owner = ownerOfId(label)
  if (owner === undefined || owner === 'thing') return false
  const values = cells.map((cell) => cell.trim()).filter((cell) => /\d/.test(cell))
  return shareOf(values, isLongId) >= 0.5 && (owner !== 'issuer' || (values.length > 1 && distinctShare(values) === 1))
}

export interface KeyedValue {
  text: string
  path: readonly (string | number)[]
}

/** How far below an object its person's name may stand, as in `name.first`. */
const DEEPEST_NAME = 3

/** The fields of those values of a document that are a named person's ids. */
export function ownIdsAmong<Value extends KeyedValue>(values: readonly Value[]): Map<Value, string> {
  const keysOf = ({ path }: Value): string[] => path.filter((step) => typeof step === 'string').slice(-2)
  const ids = values.filter((value) => isLongId(value.text) && mayBeOwnIds(keysOf(value).join('.'), [value.text]))
  if (ids.length === 0) return new Map()
  const hasGoods = values.some(({ path }) => isOfGoods(`${path.at(-1)}`))
  const hasProcess = values.some(({ path }) => OF_A_PROCESS.test(`${path.at(-1)}`))
  const named = new Set<string>()
  for (const value of values) {
    const keys = keysOf(value)
    if (![keys.at(-1) ?? '', keys.join(' ')].some((label) => namesPerson(label, value.text, hasGoods))) continue
    for (let up = 1; up <= DEEPEST_NAME; up++) named.add(value.path.slice(0, -up).join('\0'))
  }
  const own = ids.filter(({ path }) => named.has(path.slice(0, -1).join('\0')))
  const isOfProcess = ({ path }: Value): boolean => hasProcess && path.at(-1) === 'pid'
  return new Map(own.filter((id) => !isOfProcess(id)).map((id) => [id, asPersonsId(`${id.path.at(-1)}`)]))
}

/** Beside one of these, a "pid" is a process's. */
export const OF_A_PROCESS = /\b(?:level|host(?:name)?|thread|ppid|tid|cpu|process|command|cmd)\b/i

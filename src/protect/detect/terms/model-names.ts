import { type Detection, NAME_TYPES } from '../detection.ts'
import { introductionBefore } from '../finders/introduced-names.ts'
import { matchAt } from '../letters.ts'
import { NEAR } from './candidate.ts'
import { isKind, Kind } from './listed.ts'

const EDITION = /^v?\d|^(?:Code|Pro|Flash|Mini|Turbo|Desktop|Agent|SDK|API|CLI|AI|PBC|md)$/i
const MOSTLY_PEOPLE = /^(?:gemma|kimi|sora|cline|phi)$/i

/** No date, amount or phone number is written so. */
const VERSION = / (?:v\d+\.\d|\d{1,3}\.\d\d?\.\d(?!\d)|\d{1,3}\.0\.\d|(?<=(?:[Vv]ersion|OS):? \w{2,20} )\d+\.\d)/y

function isBeforeVersion(text: string, start: number, end: number): boolean {
  return (
    matchAt(VERSION, text, end) !== null && !text.slice(start, end).includes(' ') && !introductionBefore(text, start)
  )
}

/** Whether it is a product with its version, or a language model or its maker, which a model must be able to read of. "Mr Claude" is neither. */
export function isModelName(text: string, { type, start, end, detector }: Detection): boolean {
  if (!NAME_TYPES.includes(type)) return false
  const value = text.slice(start, end).replace(/['’]s$/, '')
  const words = value.split(/[\s.-]+/)
  if (isBeforeVersion(text, start, end) && !/-label$|-field$|^deny-list$/.test(detector)) return true
  const named = words.filter((word) => !EDITION.test(word))
  if (!isKind(value, Kind.model) && !(named.length > 0 && named.every((word) => isKind(word, Kind.model)))) return false
  const after = text.slice(end, end + NEAR)
  if (words.length > 1 || /^[ -]\d\.?\d?\b/.test(after)) return true
  if (MOSTLY_PEOPLE.test(value) || /-label$|-field$|^deny-list$/.test(detector)) return false
  const introduction = introductionBefore(text, start) ?? 'greeting'
  return (introduction === 'greeting' || introduction === 'naming') && !/^ is (?:my|her|his) /.test(after)
}

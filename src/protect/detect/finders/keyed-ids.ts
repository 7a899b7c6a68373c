// An id after a key that no list knows, and one in a link.
import { OF_A_PROCESS } from '../../../person/columns/own-ids.ts'
import { isLongId, ownerOfId } from '../../../person/labels/id-labels.ts'
import { LINK_TARGET } from '../../../text/json/field-names.ts'
import type { Detection } from '../detection.ts'
import { matchAt, matchesAt, matchesOf } from '../letters.ts'
import { shift } from '../overlaps.ts'
import type { TriggeredFinder } from '../recognizer.ts'

const idAt = (start: number, value: string): Detection => ({
  type: 'ACCOUNT_ID',
  start,
  end: start + value.length,
  confidence: 0.55,
  detector: 'account-id',
})

const KEY = String.raw`(?:[A-Za-z][\w-]{0,24} ){0,2}[\w.-]{0,40}(?:[Ii][Dd]|dentifier)`
const SEPARATOR = String.raw`\\?["']?(?:[ \t]{0,24}[:=|│][ \t]{0,24}\\?["']?|>)`
const ID = String.raw`[A-Z]{0,4}\d{5,12}(?![\w/-]|[.,:]\d)`
const ENDS_KEY = new RegExp(`(?:[Ii][Dd]|ifier)(?=${SEPARATOR}${ID})(?<=(?<!\\w)(${KEY}))(${SEPARATOR})(${ID})`, 'y')
const ID_TRIGGERS = ['id', 'ifier'].flatMap((end) =>
  [':', '=', '>', '"', "'", '\\"', '  ', ' :', ' =', ' |', '\t'].map((sign) => end + sign),
)

/** `StudentUniqueId: 604822`, with or without a name beside it. */
export const PERSONS_IDS: TriggeredFinder = {
  trigger: ID_TRIGGERS,
  find: (text, places) =>
    matchesAt(ENDS_KEY, text, places)
      .filter(({ 1: key }) => ownerOfId(key) === 'person')
      .map(({ 0: whole, 3: id, index }) => idAt(index + whole.length - id.length, id)),
}

const ANY_KEYED_ID = new RegExp(ENDS_KEY.source, 'g')
const REACH = 400
const AFTER_KEY = /(?<=[:=|│>][ \t]{0,24}\\?["']?)/y
const OPENS_LINE = /(?<=(?:^|\n)[ \t|│"'<{*-]{0,40})/y
const PARENT = /(?<=(\w{1,40})(?:["']?: ?(?:\[\s{0,40})?\{|[>({]|:(?=\r?\n +))\s{0,40}(?:- |["'<])?|<(\w{1,40}) )/y
const BETWEEN_RECORDS = /\n[ \t\r]{0,8}\n|\n(?:-\[ RECORD|\*{3}|---| {0,24}- )|\}\s{0,40},?\s{0,40}\{/

/** `id: 48213` in a record that has a name as another of its values. */
export function findIdsBesideNames(text: string, found: readonly Detection[]): Detection[] {
  const names = found.filter(({ type, start }) => type === 'PERSON' && matchAt(AFTER_KEY, text, start))
  if (names.length === 0) return []
  return matchesOf(ANY_KEYED_ID, text).flatMap(({ 0: whole, 1: key, 2: separator, 3: id, index }) => {
    const start = index + whole.length - id.length
    const keyStart = start - separator.length - key.length
    const parent = matchAt(PARENT, text, keyStart)
    const owner = ownerOfId(`${parent?.[1] ?? parent?.[2] ?? ''}.${key}`)
    if (owner !== 'open' && owner !== 'person') return []
    const hasOwnLine = matchAt(OPENS_LINE, text, keyStart) !== null
    const around = (): string => text.slice(Math.max(0, start - REACH / 2), start + REACH / 2)
    if (/\bpid$/i.test(key) && ((separator === '=' && !hasOwnLine) || OF_A_PROCESS.test(around()))) return []
    const isInRecord = (name: Detection): boolean => {
      if (Math.abs(name.start - start) > REACH) return false
      const between = text.slice(Math.min(name.end, start), Math.max(name.start, start))
      return !BETWEEN_RECORDS.test(between) && (hasOwnLine || !between.includes('\n'))
    }
    return names.some(isInRecord) ? idAt(start, id) : []
  })
}

const IN_LINK = /(?:([A-Za-z][\w-]{0,40})[/=]|\/)(\d{5,20})(?=[/?#&]|\.[a-z]{2,5}\b|$)/g
const DAY = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d)?$/
const PUBLISHED = /^(?:news|blog|stor(?:y|ies)|wiki|pull|images?|img|static|v|t|ts|ver)$/i

/** A long number in a link leads to somebody's page, unless the word before it names a thing. */
function idsInLink(target: string): Detection[] {
  return matchesOf(IN_LINK, target)
    .filter(({ 1: word = '', 2: id }) => !DAY.test(id) && !PUBLISHED.test(word) && ownerOfId(`${word} id`) !== 'thing')
    .filter(({ 0: whole, 1: word = '' }) => !whole.includes('=') || ownerOfId(word) !== undefined)
    .map(({ 0: whole, 2: id, index }) => idAt(index + whole.length - id.length, id))
}

const HREF = /href=\\?["']([^"'\\\s<>]{1,400})/iy

export const LINKED_IDS: TriggeredFinder = {
  trigger: 'href=',
  find: (text, places) =>
    matchesAt(HREF, text, places).flatMap(({ 0: whole, 1: target, index }) =>
      idsInLink(target).map((id) => shift(id, index + whole.length - target.length)),
    ),
}

export function findIdOfField(text: string, field: string): Detection[] {
  if (field === LINK_TARGET) return idsInLink(text)
  const value = text.trim()
  return isLongId(value) && ownerOfId(field) === 'person' ? [idAt(text.indexOf(value), value)] : []
}

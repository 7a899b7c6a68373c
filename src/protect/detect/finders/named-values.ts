import { isPlainHeader } from '../../../person/labels/classify-label.ts'
import { lazy } from '../../../text/memoize.ts'
import { NAMING_KEYS, VALUE_KEYS } from '../../../text/name-value.ts'
import type { Detection } from '../detection.ts'
import { matchesAt, matchesOf } from '../letters.ts'
import { shift } from '../overlaps.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { ruleOfLabel } from '../recognizers/labels.ts'

export type ReadField = (value: string, field: string) => Detection[]

const NAMING = String.raw`\b(?:${NAMING_KEYS})["']? ?[:=] ?["']?(?<field>[^"'\n,]{1,64})["']?,?\s{1,24}["']?`
const PACKED_NAMING = String.raw`"(?:${NAMING_KEYS})":"(?<packedField>[^"\n]{1,64})","`
const VALUE = String.raw`(?:"(?<double>[^"\n]{1,256})"|'(?<single>[^'\n]{1,256})'|(?<bare>[^\s"',{}[\]]{1,256}))`
const HAS_VALUE_KEY = new RegExp(`(?:${VALUE_KEYS})["']? ?[:=]`, 'i')
const nameFirst = lazy(() => new RegExp(`(?:${NAMING}|${PACKED_NAMING})(?:${VALUE_KEYS})["']? ?[:=] ?${VALUE}`, 'dgi'))

const valueFirst = lazy(
  () =>
    new RegExp(
      String.raw`\b(?:${VALUE_KEYS})["']? ?[:=] ?${VALUE},?\s{1,24}["']?(?:${NAMING_KEYS})["']? ?[:=] ?["']?(?<field>[^"'\n,}>]{1,64})|\{"(?:${VALUE_KEYS})":"(?<packed>[^"\n]{1,256})","(?:${NAMING_KEYS})":"(?<packedField>[^"\n]{1,64})`,
      'dgi',
    ),
)

/** A value whose field is named beside it, in JSON, YAML or markup: `<input name="dob" value="…">`. */
export const NAMED_VALUES: TriggeredFinder<ReadField> = {
  // Many words end as the shortest keys do, so those count only in quotes.
  trigger: VALUE_KEYS.split('|').flatMap((key) =>
    key.length < 4 ? [`"${key}":`, `'${key}':`] : [':', '=', '"', "'", ' :', ' ='].map((sign) => key + sign),
  ),
  find(text, _, readField) {
    if (!HAS_VALUE_KEY.test(text)) return []
    return [...matchesOf(nameFirst(), text), ...matchesOf(valueFirst(), text)].flatMap(({ groups = {}, indices }) => {
      const [start, end] = indices?.groups?.double ??
        indices?.groups?.single ??
        indices?.groups?.bare ??
        indices?.groups?.packed ?? [0, 0]
      return readField(text.slice(start, end), groups.field ?? groups.packedField).map((found) => shift(found, start))
    })
  },
}

const ENCODED_PARAMETER = /[?&]([\w.-]{1,40})=([\w.-]{0,64}(?:\+|%[\dA-Fa-f]{2})[\w.+%-]{1,256})/y

/** A query's parameter is judged as its server reads it, and hidden whole: `name=Ana%20Ruiz`. */
export const ENCODED_PARAMETERS: TriggeredFinder<ReadField> = {
  trigger: /[?&][\w.-]/,
  find(text, places, readField) {
    return matchesAt(ENCODED_PARAMETER, text, places).flatMap(({ 0: whole, 1: field, 2: written, index }) => {
      const value = new URLSearchParams(`value=${written}`).get('value') ?? ''
      const found = readField(value, field).find(({ start, end }) => end - start === value.length)
      if (!found) return []
      const { type, confidence, detector } = found
      const end = index + whole.length
      return { type, start: end - written.length, end, confidence, detector }
    })
  },
}

const LISTED =
  /(?:\)=\(|\b[Pp]aram(?:eter)?s(?: ?[:=] ?| )[[(])(?<=\(((?:["`]?\w{1,40}["`]?, ?){0,40}["`]?\w{1,40}["`]?)\)(?:=\(| VALUES ?\([^()\n]{1,200}\)[^\n]{1,40}))([^\n]{1,1000}?)[\])](?![\w'])/g
const SHORT_NAMES: Record<string, string> = { fn: 'first name', ln: 'last name' }
const ITEM = /'([^']*)'|"([^"]*)"|([^,\s][^,]*)/g

/** Names in one list and values in the next, as databases log them: `Key (first_name, last_name)=(Ana, Ruiz)`. */
export const LISTED_VALUES: TriggeredFinder<ReadField> = {
  trigger: [')=(', ' VALUES'],
  find(text, _, readField) {
    if (!text.includes(')=(') && !text.includes(' VALUES')) return []
    return matchesOf(LISTED, text).flatMap(({ 0: whole, 1: names, 2: values, index }) => {
      const fields = names.match(/\w+/g) ?? []
      const start = index + whole.length - 1 - values.length
      return matchesOf(ITEM, values).flatMap(({ 1: single, 2: double, 3: bare, index: at }, column) =>
        readField(single ?? double ?? bare, SHORT_NAMES[fields[column]] ?? fields[column] ?? '').map((found) =>
          shift(found, start + at + (bare ? 0 : 1)),
        ),
      )
    })
  },
}

const LED =
  /(?:\.\.\.|___| - )(?<=(?:(?:^|\n)[ \t*-]{0,8}|__ {1,8})([A-Za-zÀ-ÿ][A-Za-zÀ-ÿ'’ /]{1,40}?):? ?(?:\.\.\.|___| - ))[._ ]{0,80}([^\s._](?:[^\n(_]){0,79})/y

/** A form's line whose label leads to its value by dots, a rule or a dash: "Surname ...... Ruiz". */
export const LED_VALUES: TriggeredFinder<ReadField> = {
  trigger: ['...', '___', ' - '],
  find(text, places, readField) {
    return matchesAt(LED, text, places).flatMap(({ 0: whole, 1: written, 2: value, index }) => {
      // After a blank that was left empty comes the next label.
      if (value.endsWith(' ') && text[index + whole.length] === '_' && isPlainHeader(value)) return []
      const label = whole.startsWith('_') ? written.replace(/^(?:first|middle|last)$/i, '$& name') : written
      const isForm = !whole.startsWith(' - ') || value.trim().split(' ').length <= 4
      return isForm && ruleOfLabel(label)
        ? readField(value.trimEnd(), label).map((found) => shift(found, index + whole.length - value.length))
        : []
    })
  },
}

import { editDistance } from '../../text/distance.ts'
import type { Address } from '../record.ts'
import { DIRECTIONS, ORDINALS, STREET_TYPES } from './address-words.ts'

export type StreetLine = Pick<Address, 'number' | 'street' | 'unit' | 'building'>

const UNIT_WORD =
  'apartment|apt|appt|apto|unit|suite|ste|flat|room|rm|lot|space|spc|trailer|trlr|floor|flr|fl|level|lvl|pmb|bldg|building'
/** A designator counts only before something shaped like a unit, so that Flat Rock Road stays a street. */
export const UNIT = new RegExp(
  `(?:\\b(?:${UNIT_WORD})(?: ?#| no\\b| |(?=\\d))|#) ?([a-z]{0,2}-?\\d+(?:[-/]\\d+)?(?:-?[a-z]| [a-df-mo-rt-vx-z])?|[a-z])(?= |$)` +
    '|\\b(\\d+)(?:st|nd|rd|th) (?:floor|flr|fl)\\b|\\b(basement|bsmt|penthouse|rear|upstairs|downstairs)$',
  'g',
)
const POST_BOX =
  /\b(?:g? ?p ?o ?(?:box|bx|b)|post(?: office|al)? box|postfach|apartado(?: postal)?|(locked bag|private bag)|^box)(?: ?#| no)? ?([a-z]?\d[\w-]*)/
const RURAL_ROUTE =
  /^(?:(r ?r|rural (?:route|rte|rt|delivery)|r ?f ?d|(?:route|rte|rt|rd)(?= ?#? ?\d+ bo?x))|(h ?c ?r?|highway contract(?: route)?|star route)|(psc|cmr))(?: ?#| no)? ?0*(\d+)(?: (?:box|bx)(?: ?#)? ?([\w-]+))?/
const HOUSE_NUMBER = /^(?:no |number |# ?)?(?:([a-z]?\d+[a-z]?) ?\/ ?)?(\d+(?:-\d+)?(?:-?[a-z])?)( 1\/2)?(?: |$)/
/** Wisconsin and Illinois number houses on a grid: N56W24790, W5123, 28W101. */
const GRID_NUMBER = /^(?:[nsew]\d+ ?[nsew]\d+|[nsew]\d{3,}|\d+[nsew]\d{3})(?= [a-z0-9]+ [a-z])/
/** Highway 9 and County Road 12 end in the road's number, not the house's. */
const NUMBERED_ROAD = /\b(hwy|rte|rd|fm|sr|us|interstate|loop|calle|carrera)$/
/** The ways to write the roads that go by a number or a letter. */
const ROAD_KINDS: readonly [RegExp, string][] = [
  [
    /\b(?:(?:county|co|cnty|cty) (?:road|rd|route|rte|highway|hwy|trunk(?: highway| hwy)?)|(?<=^\d+ )(?:c ?r|cth))(?= (?:\d+[a-z]?|[a-z]{1,2})\b)/,
    'county rd',
  ],
  [/\b(?:farm(?:[ -]to[ -]market)?|f ?m)(?: road| rd)?(?= \d)/, 'fm'],
  [/\b(?:u ?s|state|st) (?:highway|hwy)(?= \d)/, 'hwy'],
]
const LONG_TYPES = ['street', 'avenue', 'crescent', 'circuit', 'boulevard', 'terrace', 'highway', 'parkway']
const GLUED_TYPE = /(?<=[a-z]{3})(street|avenue|crescent|circuit|road|place|strasse|str)$/
const TWO_DIRECTIONS = /\b(north|south|n|s)[ -](east|west|e|w)\b/g

/** Abbreviates every word, wherever it stands: both spellings of a street then meet, whatever its name. */
export function abbreviate(text: string): string {
  const joined = /[hns][ -][ew]/.test(text)
    ? text.replace(TWO_DIRECTIONS, (_, one: string, other: string) => one[0] + other[0])
    : text
  return (joined.match(/[a-z0-9]+/g) ?? [])
    .map((word) => STREET_TYPES.get(word) ?? DIRECTIONS.get(word) ?? ORDINALS.get(word) ?? word)
    .join(' ')
}

/** A typo in the type, or a lost space before it, would otherwise keep it from being abbreviated. */
function mendType(street: string): string {
  const start = street.lastIndexOf(' ') + 1
  const last = street.slice(start)
  if (STREET_TYPES.has(last)) return street
  const meant = start > 0 ? LONG_TYPES.find((type) => editDistance(last, type, 1) <= 1) : undefined
  return meant ? street.slice(0, start) + meant : street.replace(GLUED_TYPE, ' $1')
}

/** Takes the units out of a text. Several, as in "bldg 2 apt 5", make one. */
export function takeUnit(text: string): { unit: string; rest: string } {
  if (text.search(UNIT) < 0) return { unit: '', rest: text }
  const units: string[] = []
  const rest = text.replace(UNIT, (_, unit?: string, floor?: string, place?: string) => {
    units.push(standardUnit(unit ?? floor ?? place?.replace('basement', 'bsmt') ?? ''))
    return ' '
  })
  return { unit: units.join(' '), rest: rest.replace(/ +/g, ' ').trim() }
}

export function standardUnit(text: string): string {
  return text.replace(/[^a-z0-9]/g, '').replace(/^0+(?=.)/, '')
}

export function standardNumber(text: string): string {
  return text.replace(/[ -](?=[a-z]$)/, '').replace(/^0+(?=\d)/, '')
}

function readBox(text: string): StreetLine | undefined {
  const route = RURAL_ROUTE.exec(text)
  if (route) {
    const [whole, rural, contract, military, routeNumber, box = ''] = route
    const street = `${rural ? 'rr' : contract ? 'hc' : military} ${routeNumber}${box ? ' box' : ''}`
    return { number: standardNumber(box), street, unit: '', building: abbreviate(text.slice(whole.length)) }
  }
  const box = POST_BOX.exec(text)
  if (!box) return undefined
  const building = abbreviate(text.replace(box[0], ' '))
  return { number: standardNumber(box[2]), street: box[1] ?? 'po box', unit: '', building }
}

/** Whether the text names a place to deliver to, and not only a building or a town. */
export function isDeliveryLine(text: string): boolean {
  if (!/\d/.test(text)) return false
  return /^\d[^ ]* .*[a-z]{2}/.test(takeUnit(text).rest) || RURAL_ROUTE.test(text) || POST_BOX.test(text)
}

/** Reads one cleaned line such as "88 tremont street apt 4", "4/12 smith st" or "hauptstrasse 5". */
export function readStreetLine(text: string): StreetLine {
  const box = readBox(text)
  if (box) return box
  const line = ROAD_KINDS.reduce((written, [kind, standard]) => written.replace(kind, standard), text)
  let { unit, rest } = takeUnit(line.replace(/^# ?(?=\d+ [a-z])/, '').replace(/^one(?= \w+ \w)/, '1'))
  let number = ''
  const [grid] = GRID_NUMBER.exec(rest) ?? []
  const leading = HOUSE_NUMBER.exec(rest)
  if (grid) {
    number = grid.replace(' ', '')
    rest = rest.slice(grid.length + 1)
  } else if (leading) {
    unit ||= standardUnit(leading[1] ?? '')
    number = standardNumber(leading[2]) + (leading[3] ?? '')
    rest = rest.slice(leading[0].length)
  }
  const trailing = /^(.*[a-z]) (\d+[a-z]?|[a-z]\d+)$/.exec(rest)
  if (trailing) {
    const street = abbreviate(mendType(trailing[1]))
    const endsInType = STREET_TYPES.has(street.slice(street.lastIndexOf(' ') + 1))
    const isRoadNumber = NUMBERED_ROAD.test(street) && !/(?<!county|co|state|st|farm|ranch|rnch) rd$/.test(street)
    if (!isRoadNumber && number === '') return { number: standardNumber(trailing[2]), street, unit, building: '' }
    if (!isRoadNumber && endsInType && unit === '') return { number, street, unit: trailing[2], building: '' }
  }
  return { number, street: abbreviate(mendType(rest)), unit, building: '' }
}

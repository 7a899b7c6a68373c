import { foldText, foldWords, PLAIN_WORDS } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { isPlaceholder } from '../placeholders.ts'
import { placeholder, type Reading, understood, unreadable } from '../reading.ts'
import { type Address, NO_ADDRESS } from '../record.ts'
import { takeLocality } from './locality.ts'
import { abbreviate, isDeliveryLine, readStreetLine, takeUnit } from './street.ts'

/** Two people who have no address do not share one. */
const NO_HOME =
  /^(currently )?(homeless|unhoused|unsheltered|transient|nfa|no (fixed |permanent |known |current )?(abode|address)|general delivery|address (unknown|withheld|confidential)|bad address|moved|same|returned mail|mail returned|undeliverable|sin (hogar|domicilio)|sdf)( in [a-z ]+| returned mail| mail returned| no forwarding( address)?)?$/
const LONGEST_ADDRESS = 300
/** In place of a street. Beside a house number they may be part of a name, as of a day centre. */
const NO_STREET =
  /\b(homeless(ness)?|houseless|unhoused|unsheltered|transient|n ?f ?a|no (\w+ )?(abode|address|home|residence)|couch ?surf\w*|sofa ?surf\w*|(sleeping|sleeps) rough|rough sleep\w+|(lives?|living|sleeps?|sleeping|staying|stays) (in|with|at|on|outside)|in (\w+ )?(car|van|vehicle|tent)|tent|encampment|on the streets?|unknown|withheld|confidential|refused|declined|moved|sin (hogar|techo|domicilio|direccion)|situacion de calle|sans (domicile|abri|adresse)|sdf|obdachlos|wohnungslos|(ohne|kein) festen? wohnsitz|ofw|senza (fissa dimora|tetto)|sem (abrigo|teto|morada|endereco|residencia)|(morador|situacao) de rua|dakloos|(geen|zonder) vaste \w+)\b/
const NO_STREET_AS_WRITTEN = /бездомн|бомж|без (определ|постоянн)|无家可归|無家可歸|无固定|無固定|居无定所/i
const MAIL_FAILS = /\b(bad address|returned mail|mail returned|return to sender|undeliverable|no forwarding)\b/

/** Whether a street line says that there is no address to write to. General Delivery is one, though nobody's home. */
export function saysNoAddress(line: string): boolean {
  const words = foldWords(line)
  if (MAIL_FAILS.test(words)) return true
  if (/\bgeneral delivery\b|\bposte restante\b/.test(words) || /^\d/.test(words)) return false
  const segments = segmentsOf(line)
  if (segments.some((segment) => /\d/.test(segment) && isDeliveryLine(segment))) return false
  const isStreetName = /^\w+ (road|rd|street|st|lane|ln|avenue|ave|way|drive)$/.test(words)
  return NO_HOME.test(segments[0] ?? '') || NO_STREET_AS_WRITTEN.test(line) || (NO_STREET.test(words) && !isStreetName)
}

/** The stretches between commas and line breaks, folded, with only the punctuation that carries meaning. */
function segmentsOf(text: string): string[] {
  if (PLAIN_WORDS.test(text)) return [text.toLowerCase()]
  return foldText(text.replace(/[\r\n;]+/g, ',').replace(/ ?½/g, ' 1/2'))
    .replace(/['`]/g, '')
    .replace(/[^a-z0-9#/, -]+/g, ' ')
    .replace(/ {2,}| - /g, ' ')
    .split(',')
    .map((segment) => segment.trim())
    .filter(Boolean)
}

/** Commas also fall inside a line: "12, High Street", "RR 2, Box 118", "Calle Olivos, 630". */
function joinBrokenLines(segments: string[]): string[] {
  const lines: string[] = []
  for (const segment of segments) {
    const previous = lines.at(-1)
    const continues =
      previous !== undefined &&
      ((/^\d+[a-z]?$/.test(previous) && !lines.some(isDeliveryLine)) ||
        (/^(box|bx) /.test(segment) && /^[a-z ]+#? ?\d+$/.test(previous)) ||
        (/^\d{1,3}[a-z]?$/.test(segment) && !/\d/.test(previous)))
    if (continues) lines[lines.length - 1] += ` ${segment}`
    else lines.push(segment)
  }
  return lines
}

/**
 * Reads a street line or a whole address. An informal one ("tent behind the library") stands whole as the street.
 * `mayEndInCity` is false where the city has a column of its own, so that trailing words stay with the street.
 */
export function readAddress(text: string, mayEndInCity = true): Reading<Address> {
  if (text.length > LONGEST_ADDRESS || text.includes('@')) return unreadable(NO_ADDRESS)
  const segments = joinBrokenLines(segmentsOf(text))
  if (segments.length === 0 || NO_HOME.test(segments[0])) return placeholder(NO_ADDRESS)
  if (!/[1-9]/.test(text) && isPlaceholder(text)) return placeholder(NO_ADDRESS)
  const { city, region, postcode } = takeLocality(segments, mayEndInCity)

  const delivery = segments.findIndex(isDeliveryLine)
  const main = delivery >= 0 ? delivery : segments.findIndex((segment) => takeUnit(segment).rest !== '')
  let { number, street, unit, building } = readStreetLine(segments[main] ?? '')
  for (const [at, segment] of segments.entries()) {
    if (at === main) continue
    const extra = /^[a-z]?\d+[a-z]?$/.test(segment) ? { unit: segment, rest: '' } : takeUnit(segment)
    unit = `${unit} ${extra.unit}`.trim()
    building = `${building} ${abbreviate(extra.rest)}`.trim()
  }
  const address = { number, street, unit, building, city, region, postcode }
  return street + unit + city === '' ? unreadable(address) : understood(address)
}

const NUMBER_STREET_UNIT =
  /^([1-9]\d{0,4}) ([A-Za-z].{0,200}?)(?:,? (?:(?:Apt|APT|apt|Unit|UNIT)\.? |#)([1-9]\d{0,3}))?$/

/** `readAddress` for a whole column. Addresses rarely repeat but streets do, so each street is parsed once. */
export function createAddressParser(mayEndInCity: boolean): (text: string) => Reading<Address> {
  const readWhole = (text: string): Reading<Address> => readAddress(text, mayEndInCity)
  const readStreet = memoize((street) => readAddress(`1 ${street}`, mayEndInCity).value)
  return (text) => {
    const found = NUMBER_STREET_UNIT.exec(text)
    if (!found) return readWhole(text)
    const street = readStreet(found[2])
    const unit: string | undefined = found[3]
    const isBareStreet = street.unit === '' && street.city === '' && street.region === '' && street.postcode === ''
    if (street.number !== '1' || (unit !== undefined && !isBareStreet)) return readWhole(text)
    return understood({ ...street, number: found[1], unit: unit ?? street.unit })
  }
}

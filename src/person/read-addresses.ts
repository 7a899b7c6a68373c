import { foldText } from '../text/fold.ts'
import { createAddressParser, readAddress } from './addresses/address.ts'
import { readCityLine } from './addresses/city-line.ts'
import { holdsZips, readCity, readPostcode, readRegion, restoreZeros } from './addresses/locality.ts'
import { standardNumber, standardUnit, takeUnit } from './addresses/street.ts'
import type { ColumnReader, RowReader } from './column-reader.ts'
import type { Field } from './fields.ts'
import { isPlaceholder, nothingRead } from './placeholders.ts'
import { converted, type Reading, understood } from './reading.ts'
import { type Address, NO_ADDRESS } from './record.ts'
import { PART, type RecordBatch } from './record-batch.ts'

function readUnit(text: string): Reading<string> {
  if (isPlaceholder(text)) return nothingRead(text, '')
  const folded = foldText(text.replace(/\.0$/, '').replaceAll('.', ' '))
  return understood(takeUnit(folded).unit || standardUnit(folded))
}

function readStreetNumber(text: string): Reading<Address> {
  const found = /^(?:no\.? |#)?(?:(\w+) ?\/ ?)?([a-z]?\d+(?:-\d+)?(?:[ -]?[a-z])?(?: 1\/2)?)(?:\.0)?$/.exec(
    foldText(text),
  )
  if (!found || isPlaceholder(text)) return nothingRead(text, NO_ADDRESS)
  return understood({ ...NO_ADDRESS, number: standardNumber(found[2]), unit: standardUnit(found[1] ?? '') })
}

/** A second line that is only "4B" is a unit. */
function readSecondLine(text: string): Reading<Address> {
  const isBareUnit = /^([a-z]?-?\d{1,4}-?[a-z]?|[a-z])$/i.test(text) && !isPlaceholder(text)
  return isBareUnit ? understood({ ...NO_ADDRESS, unit: readUnit(text).value }) : readAddress(text, false)
}

/** An address as the codes of its parts, which a cell gets once however many rows hold it. */
type Coded = Record<keyof Address, number>

const NO_CODES: Coded = { number: 0, street: 0, unit: 0, building: 0, city: 0, region: 0, postcode: 0 }

/** Reads an address from whichever columns hold it, so that it comes out alike whole or in parts. */
export function fillAddresses(reader: ColumnReader, records: RecordBatch): void {
  const codesOf = (address: Address): Coded => ({
    number: records.codeOf(PART.number, address.number),
    street: records.codeOf(PART.street, address.street),
    unit: records.codeOf(PART.unit, address.unit),
    building: records.codeOf(PART.building, address.building),
    city: records.codeOf(PART.city, address.city),
    region: records.codeOf(PART.region, address.region),
    postcode: records.codeOf(PART.postcode, address.postcode),
  })
  const whole = (field: Field, parse: (text: string) => Reading<Address>): RowReader<Coded> =>
    reader.field(field, NO_CODES, converted(parse, codesOf))
  const part = (field: 'unit' | 'city' | 'region', parse: (text: string) => Reading<string>): RowReader<number> =>
    reader.field(
      field,
      0,
      converted(parse, (text) => records.codeOf(PART[field], text)),
    )

  const mayEndInCity = reader.columnsOf('city').length + reader.columnsOf('city_state_zip').length === 0
  const firstLine = whole('address', createAddressParser(mayEndInCity))
  const secondLine = whole('address_2', readSecondLine)
  const streetNumber = whole('street_number', readStreetNumber)
  const cityLine = whole('city_state_zip', readCityLine)
  const unit = part('unit', readUnit)
  const city = part('city', readCity)
  const region = part('region', readRegion)
  const postcode = postcodeReader(reader, records)

  function bothUnits(one: number, other: number): number {
    if (one === 0 || other === 0) return one || other
    return records.codeOf(PART.unit, `${records.textOf(PART.unit, one)} ${records.textOf(PART.unit, other)}`)
  }

  function asBuilding(line: Coded): number {
    if (line.number + line.street + line.building === 0) return 0
    const texts = (['number', 'street', 'building'] as const).map((name) => records.textOf(PART[name], line[name]))
    return records.codeOf(PART.building, texts.filter(Boolean).join(' '))
  }

  function fill(row: number): void {
    const first = firstLine(row)
    const second = secondLine(row)
    const house = streetNumber(row)
    const town = cityLine(row)
    // The street may be on the second line, below a building's name or a flat.
    const isSecondTheStreet =
      second.street !== 0 && house.number + first.number === 0 && (second.number !== 0 || first.street === 0)
    const main = isSecondTheStreet ? second : first
    const other = isSecondTheStreet ? first : second
    const state = region(row) || town.region || first.region || second.region
    records.setCode(PART.number, row, house.number || main.number)
    records.setCode(PART.street, row, main.street)
    records.setCode(PART.unit, row, unit(row) || house.unit || bothUnits(main.unit, other.unit))
    records.setCode(PART.building, row, main.building || asBuilding(other))
    records.setCode(PART.city, row, city(row) || town.city || first.city || second.city)
    records.setCode(PART.region, row, state)
    records.setCode(PART.postcode, row, postcode(row, state) || town.postcode || first.postcode || second.postcode)
  }

  for (let row = 0; row < records.length; row++) fill(row)
}

/** What a short postcode stands for depends on the row's region. */
function postcodeReader(reader: ColumnReader, records: RecordBatch): (row: number, region: number) => number {
  const areZips = holdsZips((test) => reader.share('postcode', test))
  const blank = { text: '', region: 0, code: 0 }
  const cellOf = reader.field(
    'postcode',
    blank,
    converted(readPostcode, (text) => ({ text, region: -1, code: 0 })),
  )
  return (row, region) => {
    const cell = cellOf(row)
    if (cell.region !== region) {
      cell.region = region
      cell.code = records.codeOf(PART.postcode, restoreZeros(cell.text, records.textOf(PART.region, region), areZips))
    }
    return cell.code
  }
}

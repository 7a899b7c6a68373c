import { nothingRead } from '../placeholders.ts'
import { type Reading, understood } from '../reading.ts'
import { type Address, NO_ADDRESS } from '../record.ts'
import { readAddress } from './address.ts'

/** A city line is the end of an address. Any street before it lets the reader of whole addresses take it apart. */
export const asWholeAddress = (cityLine: string): string => `1 Main St, ${cityLine}`

/** "Salem, OR 97301", or any of its parts. */
export function readCityLine(text: string): Reading<Address> {
  const { city, region, postcode } = readAddress(asWholeAddress(text)).value
  const nothing = nothingRead(text, NO_ADDRESS)
  const isEmpty = city + region + postcode === '' || nothing.status === 'placeholder'
  return isEmpty ? nothing : understood({ ...NO_ADDRESS, city, region, postcode })
}

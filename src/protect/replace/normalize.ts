import { loadCaseFold } from '#packages'
import type { EntityType } from '../detect/detection.ts'
import { holdsNumberWord } from '../detect/finders/spoken-numbers.ts'
import type { TokenStyle } from './token.ts'

const NOT_ASCII = /[\u0080-\uffff]/

/**
 * One form for all the ways to write a value. Deterministic tokens are made from it and people store those, so it
 * can never change. It equals that of the Python package pseudonymize: 0.3 in the long style, 1.x in the short.
 */
export function normalizeValue(written: string, type: EntityType, style: TokenStyle = 'long'): string {
  const value = (NOT_ASCII.test(written) ? written.normalize('NFKC') : written).trim()
  switch (type) {
    case 'PERSON':
      return foldName(style === 'short' ? value.replace(/['’]s$/i, '') : value)
    case 'ORGANIZATION':
    case 'LOCATION':
      return foldName(value)
    case 'EMAIL': {
      const domainStart = value.lastIndexOf('@') + 1
      const domain = value.slice(domainStart)
      const lower = domain.toLowerCase()
      return lower === domain ? value : value.slice(0, domainStart) + lower
    }
    case 'IBAN':
    case 'NATIONAL_ID':
    case 'TAX_ID':
    case 'ACCOUNT_ID':
      return value.replace(/[^\p{L}\p{N}]/gu, '').toUpperCase()
    case 'PAYMENT_CARD':
      return digitsOf(value)
    case 'PHONE':
      return (style === 'long' && value.startsWith('+') ? '+' : '') + digitsOf(value)
    case 'IP_ADDRESS':
      return compressAddress(value)
    default:
      return value
  }
}

function foldName(name: string): string {
  const spaced = name.trim().replace(/\s{2,}|[^\S ]/g, ' ')
  return NOT_ASCII.test(spaced) ? loadCaseFold()(spaced) : spaced.toLowerCase()
}

/** Where some digits are spoken as words, the others alone would make two numbers one. */
function digitsOf(value: string): string {
  const digits = value.replace(/\P{Nd}/gu, '')
  const isSpoken = digits === '' || holdsNumberWord(value)
  return isSpoken ? value.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase() : digits
}

/** The URL standard writes an IPv6 host in the compressed form of RFC 5952. */
function compressAddress(address: string): string {
  if (!address.includes(':')) return address
  const [host, zone] = address.replace(/^\[|\]$/g, '').split('%')
  if (!URL.canParse(`http://[${host}]`)) return address
  return new URL(`http://[${host}]`).hostname.slice(1, -1) + (zone ? `%${zone}` : '')
}

import { sha256 } from '@noble/hashes/sha2.js'
import { LONG_TOKEN, type Recognizer } from '../recognizer.ts'

const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz'

/** Base58Check: 21 bytes, then the first four of their double SHA-256. */
function passesBase58Check(address: string): boolean {
  let value = [...address].reduce((total, character) => total * 58n + BigInt(BASE58.indexOf(character)), 0n)
  const bytes = new Uint8Array(25)
  for (let at = 24; at >= 0; at--, value >>= 8n) bytes[at] = Number(value & 0xffn)
  const digest = sha256(sha256(bytes.subarray(0, 21)))
  return bytes.subarray(21).every((byte, at) => byte === digest[at])
}

const wallet = { type: 'CRYPTO_ADDRESS' }

export const CRYPTO_ADDRESSES: Recognizer[] = [
  {
    ...wallet,
    name: 'base58-address',
    trigger: LONG_TOKEN,
    startsAtTrigger: true,
    pattern: /\b[13LMDT][1-9A-HJ-NP-Za-km-z]{25,34}\b/,
    validate: passesBase58Check,
    confidence: 0.99,
  },
  {
    ...wallet,
    name: 'bech32-address',
    trigger: ['c1q', 'c1p'],
    pattern: /\b(?:bc|ltc)1[qp][02-9ac-hj-np-z]{37,70}\b/,
    confidence: 0.95,
  },
  {
    ...wallet,
    name: 'ethereum-address',
    trigger: /0x[\dA-Fa-f]{4}/,
    pattern: /\b0x(?!0{12})[0-9a-fA-F]{40}\b/,
    confidence: 0.85,
  },
]

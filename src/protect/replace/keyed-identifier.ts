import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { codeAt } from '../../text/code-points.ts'

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'
const IDENTIFIER_LENGTH = 12

/** Names the scheme. Another scheme would get another mark, and so tokens of its own. */
const SCHEME = 'PZ2'

export type KeyedIdentifier = (type: string, normalized: string) => string

const encoder = new TextEncoder()
const scratch = new Uint8Array(256)
/** Of `scratch`, by length. */
const views = new Array<Uint8Array>(scratch.length)
const letters = new Array<number>(IDENTIFIER_LENGTH).fill(0)

/** The first 12 base32 (RFC 4648) characters of HMAC-SHA256 over scheme, namespace, type and value, joined by NUL. */
export function keyedIdentifier(key: Uint8Array, namespace: string): KeyedIdentifier {
  const started = hmac.create(sha256, key).update(encoder.encode(`${SCHEME}\0${namespace}\0`))
  // Copying the started state into one working state saves two of the four blocks to hash, and all allocation.
  const working = started.clone()
  const digest = new Uint8Array(sha256.outputLen)
  return (type, normalized) => {
    started._cloneInto(working).update(utf8(type, normalized)).digestInto(digest)
    return base32(digest)
  }
}

/** Nearly all values are short and ASCII, and copying those is quicker than a call to the encoder. */
function utf8(type: string, value: string): Uint8Array {
  const length = type.length + 1 + value.length
  if (length >= views.length || (copy(type, 0) | copy(value, type.length + 1)) >= 0x80)
    return encoder.encode(`${type}\0${value}`)
  scratch[type.length] = 0
  views[length] ??= scratch.subarray(0, length)
  return views[length]
}

/** Gives all the bits that any of its characters has. */
function copy(text: string, to: number): number {
  let allBits = 0
  for (let at = 0, { length } = text; at < length; at++) {
    const code = codeAt(text, at)
    scratch[to + at] = code
    allBits |= code
  }
  return allBits
}

function base32(bytes: Uint8Array): string {
  for (let at = 0, bit = 0; at < IDENTIFIER_LENGTH; at++, bit += 5) {
    const pair = (bytes[bit >> 3] << 8) | bytes[(bit >> 3) + 1]
    letters[at] = BASE32.charCodeAt((pair >> (11 - (bit & 7))) & 31)
  }
  return String.fromCharCode(...letters)
}

import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { codeAt } from '../../text/code-points.ts'
import { remembering } from '../../text/frequent-values.ts'

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'
const IDENTIFIER_LENGTH = 12
const TYPES_KEPT = 256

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
  const { iHash, oHash } = hmac.create(sha256, key)
  const startOf = remembering(TYPES_KEPT, (type) =>
    iHash.clone().update(encoder.encode(`${SCHEME}\0${namespace}\0${type}\0`)),
  )
  // Copying the started states into one working state saves two of the four blocks to hash, and all allocation.
  const working = iHash.clone()
  const digest = new Uint8Array(sha256.outputLen)
  return (type, normalized) => {
    startOf(type)._cloneInto(working).update(utf8(normalized)).digestInto(digest)
    oHash._cloneInto(working).update(digest).digestInto(digest)
    return base32(digest)
  }
}

/** Nearly all values are short and ASCII, and copying those is quicker than a call to the encoder. */
function utf8(value: string): Uint8Array {
  const { length } = value
  if (length >= views.length) return encoder.encode(value)
  for (let at = 0; at < length; at++) {
    const code = codeAt(value, at)
    if (code >= 0x80) return encoder.encode(value)
    scratch[at] = code
  }
  views[length] ??= scratch.subarray(0, length)
  return views[length]
}

function base32(bytes: Uint8Array): string {
  for (let at = 0, bit = 0; at < IDENTIFIER_LENGTH; at++, bit += 5) {
    const pair = (bytes[bit >> 3] << 8) | bytes[(bit >> 3) + 1]
    letters[at] = BASE32.charCodeAt((pair >> (11 - (bit & 7))) & 31)
  }
  return String.fromCharCode(...letters)
}

// FNV-1a, the one hash of strings. Workspaces, vaults and the tagger's weights store its results, so it never changes.

export const HASH_SEED = 0x811c9dc5 | 0

/** Adds one character or number to a running hash. */
export function mix(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x01000193)
}

/** Looked up on each text, it is slow wherever V8's many kinds of string meet. */
const { charCodeAt } = String.prototype

/** Adds a text to a running hash. `scramble` the result before taking only some of its bits. */
export function mixText(hash: number, text: string): number {
  let mixed = hash
  for (let at = 0, { length } = text; at < length; at++) mixed = mix(mixed, charCodeAt.call(text, at))
  return mixed
}

/** Spreads every bit of a 32-bit integer over all the others: MurmurHash3's finalizer. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return twice ^ (twice >>> 16)
}

/** Never 0, which stands for a missing value. */
export function hashText(text: string): number {
  return scramble(mixText(HASH_SEED, text)) || 1
}

/** The hash of two hashes in order. Never 0. */
export function combine(first: number, second: number): number {
  return scramble(Math.imul(first, 31) ^ scramble(second + 1)) || 1
}

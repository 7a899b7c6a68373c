// Few words are terms, and to look one up takes its key and three searches of the list. This rules most out at a glance.

import { wordList } from '#word-lists'
import { codeAt } from '../../../text/code-points.ts'
import { HASH_SEED, mix, scramble } from '../../../text/hash.ts'
import { lazy } from '../../../text/memoize.ts'

const SLOT_BITS = 19
const APOSTROPHE = 0x27

/** What each ASCII character adds to a hash. Signs are no part of a key, and a drug's may end in "a", "e" or "o" or not. */
const COUNTED = new Uint8Array(128).map((_, code) =>
  /[\db-df-np-z]/i.test(String.fromCharCode(code)) ? code | 0x20 : 0,
)

/** -1 where the key cannot be told letter by letter. */
function slotOf(text: string, start: number, end: number): number {
  let hash = HASH_SEED
  for (let at = start; at < end; at++) {
    const code = codeAt(text, at)
    if (code >= COUNTED.length || code === APOSTROPHE) return -1
    if (COUNTED[code] !== 0) hash = mix(hash, COUNTED[code])
  }
  return scramble(hash) >>> (32 - SLOT_BITS)
}

const slotsOfTerms = lazy(() => {
  const [list, bits] = [wordList('terms'), new Uint8Array(2 ** SLOT_BITS / 8)]
  for (let start = 0; start < list.length; start = list.indexOf('\n', start) + 1 || list.length) {
    const slot = slotOf(list, start, list.indexOf(' ', start))
    if (slot >= 0) bits[slot >> 3] |= 1 << (slot & 7)
  }
  return bits
})

/** Making the sieve takes as long as this many look-ups, which a short run never needs. */
let lookUpsWithoutSieve = 2000

/** False only of what the list of terms holds in no spelling. */
export function mayBeListedTerm(term: string): boolean {
  if (lookUpsWithoutSieve > 0) return lookUpsWithoutSieve-- > 0
  const slot = slotOf(term, 0, term.length)
  return slot < 0 || (slotsOfTerms()[slot >> 3] & (1 << (slot & 7))) !== 0
}

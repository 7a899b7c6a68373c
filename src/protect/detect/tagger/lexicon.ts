import { scramble } from '../../../text/hash.ts'

/** Where each fact about a word lies in its 32-bit entry. An unknown word's entry is 0. */
export const ENTRY_FIELDS = {
  /** A cluster of words used alike, numbered so that near clusters share their high bits. */
  cluster: { shift: 0, bits: 10 },
  /** A cluster by meaning. */
  topic: { shift: 10, bits: 8 },
  /** How often people write it with a capital: 1 (never) to 6 (always), 7 for an acronym. */
  capitals: { shift: 18, bits: 3 },
  frequency: { shift: 21, bits: 2 },
  /** A set of `List` flags. */
  lists: { shift: 23, bits: 4 },
  /** A `Likeness` times four, plus how sure that is. */
  likeness: { shift: 27, bits: 5 },
}

/** The value of `capitals` for a word that is mostly written all in capitals. */
export const ACRONYM = 7

export const List = { given: 1, family: 2, city: 4, region: 8 }

/** What the word's vector resembles most. */
export const Likeness = { unknown: 0, common: 1, given: 2, family: 3, place: 4, organization: 5, otherName: 6 }

export const clusterOf = (entry: number): number => entry & 0x3ff
export const topicOf = (entry: number): number => (entry >>> 10) & 0xff
export const capitalsOf = (entry: number): number => (entry >>> 18) & 7
export const frequencyOf = (entry: number): number => (entry >>> 21) & 3
export const listsOf = (entry: number): number => (entry >>> 23) & 15
export const likenessOf = (entry: number): number => entry >>> 27

/** Whether the word is mostly written with a capital, and is listed as a name or resembles one. */
export function isUsuallyName(entry: number): boolean {
  const capitals = capitalsOf(entry)
  return (capitals === 0 || capitals >= 5) && (listsOf(entry) !== 0 || likenessOf(entry) >> 2 > Likeness.common)
}

/** The fields of an entry that `narrowEntry` keeps take this many bits. */
export const NARROW_BITS = 19

/** Other languages than English store less of a word: its topic follows from its cluster, and its lists are English's. */
export function narrowEntry(entry: number): number {
  return clusterOf(entry) | (((entry >>> 18) & 31) << 9) | (likenessOf(entry) << 14)
}

export function widenEntry(narrow: number): number {
  const cluster = narrow & 511
  return cluster | ((cluster >> 3) << 10) | (((narrow >>> 9) & 31) << 18) | ((narrow >>> 14) << 27)
}

export const NARROW_WIDTH = 4
export const WIDE_WIDTH = 6
export const HEADER_BYTES = 2
const LITTLE_ENDIAN = true
const RECENT_BITS = 13

/** The bits of a record that tell the words of one bucket apart. A word that is not there passes for one in 2,000. */
export const checkMask = (width: number): number => (width === WIDE_WIDTH ? 0xffff : (1 << (32 - NARROW_BITS)) - 1)

/**
 * A table from a word's hash to a number, read as it is stored. Words are never spelt out. The bytes are: the bits of a
 * bucket's number, the width of a record, the size of each bucket, and the records, each a check and then its value.
 */
export class Lexicon {
  /** Most words of a text are repeats, and this stays in the processor's cache as the table does not. */
  private readonly recent = new Int32Array(2 << RECENT_BITS)
  private readonly view: DataView
  private readonly starts: Int32Array
  private readonly shift: number
  private readonly width: number
  private readonly mask: number

  constructor(bytes: Uint8Array) {
    const buckets = 1 << bytes[0]
    const width = bytes[1]
    const starts = new Int32Array(buckets + 1)
    starts[0] = HEADER_BYTES + buckets
    for (let bucket = 0; bucket < buckets; bucket++)
      starts[bucket + 1] = starts[bucket] + width * bytes[HEADER_BYTES + bucket]
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    this.starts = starts
    this.shift = 32 - bytes[0]
    this.width = width
    this.mask = checkMask(width)
  }

  /** 0 for a word that is not there. */
  entryOf(word: number): number {
    const { recent } = this
    const slot = (Math.imul(word, 0x9e3779b1) >>> (32 - RECENT_BITS)) * 2
    if (recent[slot] !== word) {
      recent[slot] = word
      recent[slot + 1] = this.search(word)
    }
    return recent[slot + 1]
  }

  private search(word: number): number {
    const { view, width, mask } = this
    const key = scramble(word)
    const bucket = key >>> this.shift
    for (let at = this.starts[bucket], end = this.starts[bucket + 1]; at < end; at += width) {
      const record = view.getInt32(at, LITTLE_ENDIAN)
      if (((record ^ key) & mask) !== 0) continue
      return width === WIDE_WIDTH ? view.getInt32(at + 2, LITTLE_ENDIAN) : record >>> (32 - NARROW_BITS)
    }
    return 0
  }
}

import { featureRows, MOST_FEATURES, ROW_BITS, ROW_COUNT } from './feature-rows.ts'
import { LABEL_COUNT } from './labels.ts'

const STEP_BITS = 5
/** A weight is a byte: `ZERO` plus the weight in steps of `WEIGHT_STEP`. */
export const WEIGHT_STEP = 1 / (1 << STEP_BITS)
export const TRANSITION_STEP = 1 / 12
export const ZERO = 128

const GATE_START = LABEL_COUNT * ROW_COUNT
const EVEN_BYTES = 0x00ff00ff
/** 0 where the lowest byte of a number comes first, and else 3. */
const BYTE_ORDER = new Uint8Array(Int32Array.of(3 << 24).buffer)[0]
const WORDS_PER_ROW = LABEL_COUNT / 4
const places = new Int32Array(MOST_FEATURES)

/** The CRF and its gate. Packed, the transitions come first, then pairs of bytes: a gap, and the weight after it. */
export class Weights {
  readonly transitions: number[]
  /** For every 32 rows: a bit for each that has weights, and the place in `table` of the first of those. */
  private readonly index = new Int32Array(ROW_COUNT / 16)
  /** An empty row, and then those with weights. Four weights make a number, the first in its lowest byte. */
  private readonly table: Int32Array
  private readonly gateTable = new Uint8Array(1 << ROW_BITS).fill(ZERO)

  constructor(packed: Uint8Array) {
    this.transitions = Array.from(packed.subarray(0, LABEL_COUNT ** 2), (byte) => (byte - ZERO) * TRANSITION_STEP)
    const { index, gateTable } = this
    const bytes = new Uint8Array(GATE_START + LABEL_COUNT).fill(ZERO, 0, LABEL_COUNT)
    let rows = 0
    for (let at = LABEL_COUNT ** 2, place = 0, rowStart = -LABEL_COUNT; at < packed.length; at += 2) {
      place += packed[at]
      const weight = packed[at + 1]
      if (place >= GATE_START) gateTable[place - GATE_START] = weight
      if (place >= GATE_START || weight === ZERO) continue
      if (place >= rowStart + LABEL_COUNT) {
        const row = (place / LABEL_COUNT) | 0
        rowStart = row * LABEL_COUNT
        index[2 * (row >> 5)] |= 1 << row
        rows++
        index[2 * (row >> 5) + 1] ||= rows
        for (let label = 0; label < LABEL_COUNT; label++) bytes[rows * LABEL_COUNT + label] = ZERO
      }
      bytes[(rows * LABEL_COUNT + place - rowStart) ^ BYTE_ORDER] = weight
    }
    this.table = new Int32Array(bytes.buffer.slice(0, (rows + 1) * LABEL_COUNT))
  }

  /** The log odds that a token is in a span, by the gate, for the first `count` of `featureRows`. */
  gate(count: number): number {
    let sum = 0
    for (let feature = 0; feature < count; feature++) sum += this.gateTable[featureRows[feature]]
    return (sum - count * ZERO) * WEIGHT_STEP
  }

  /**
   * Writes the twelve labels' factors for the first `count` of `featureRows`. This is the tagger's hottest loop, so two
   * labels share each sum, in its 16-bit halves: `MOST_FEATURES` bytes cannot overflow one.
   */
  score(count: number, factors: Float64Array, base: number): void {
    const { table, index } = this
    for (let feature = 0; feature < count; feature++) {
      const row = featureRows[feature]
      const filled = index[2 * (row >> 5)]
      const place = index[2 * (row >> 5) + 1] + countBits(filled & ~(-1 << row))
      places[feature] = (place & -((filled >>> row) & 1)) * WORDS_PER_ROW
    }
    let even0 = 0
    let odd0 = 0
    let even1 = 0
    let odd1 = 0
    let even2 = 0
    let odd2 = 0
    // A loop of its own, so that the processor waits for many rows at once.
    for (let feature = 0; feature < count; feature++) {
      const row = places[feature]
      const first = table[row]
      const second = table[row + 1]
      const third = table[row + 2]
      even0 += first & EVEN_BYTES
      odd0 += (first >>> 8) & EVEN_BYTES
      even1 += second & EVEN_BYTES
      odd1 += (second >>> 8) & EVEN_BYTES
      even2 += third & EVEN_BYTES
      odd2 += (third >>> 8) & EVEN_BYTES
    }
    unpackSums(even0, odd0, count, factors, base)
    unpackSums(even1, odd1, count, factors, base + 4)
    unpackSums(even2, odd2, count, factors, base + 8)
  }
}

function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** The sum of `MOST_FEATURES` bytes, less their zeros, is within this many whole units. */
const MOST_UNITS = MOST_FEATURES * ZERO * WEIGHT_STEP
const FACTOR_OF_UNITS = Float64Array.from({ length: 2 * MOST_UNITS }, (_, units) => Math.exp(units - MOST_UNITS))
const FACTOR_OF_STEPS = Float64Array.from({ length: 1 << STEP_BITS }, (_, steps) => Math.exp(steps * WEIGHT_STEP))

/** Several times quicker than `Math.exp`. */
function factorOf(steps: number): number {
  return FACTOR_OF_UNITS[(steps >> STEP_BITS) + MOST_UNITS] * FACTOR_OF_STEPS[steps & ((1 << STEP_BITS) - 1)]
}

function unpackSums(even: number, odd: number, count: number, factors: Float64Array, at: number): void {
  const zero = count * ZERO
  factors[at] = factorOf((even & 0xffff) - zero)
  factors[at + 1] = factorOf((odd & 0xffff) - zero)
  factors[at + 2] = factorOf((even >>> 16) - zero)
  factors[at + 3] = factorOf((odd >>> 16) - zero)
}

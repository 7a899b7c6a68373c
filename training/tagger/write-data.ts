// Writes what `Lexicon` and `Weights` read.
import { writeFileSync } from 'node:fs'
import { checkMask, NARROW_BITS, WIDE_WIDTH } from '../../src/protect/detect/tagger/lexicon.ts'
import { TRANSITION_STEP, WEIGHT_STEP, ZERO } from '../../src/protect/detect/tagger/weights.ts'
import { scramble } from '../../src/text/hash.ts'

const WORDS_PER_BUCKET = 3
const LONGEST_GAP = 255
/** The gate need only be roughly right, and most of its weights are small. */
const LEAST_GATE_STEPS = 5

/** Of two words that the table cannot tell apart, the earlier keeps its entry. */
export function packLexicon(entries: ReadonlyMap<number, number>, width: number): Buffer {
  const bits = Math.max(1, Math.floor(Math.log2(entries.size / WORDS_PER_BUCKET)))
  const buckets = Array.from({ length: 1 << bits }, () => new Map<number, number>())
  for (const [word, entry] of entries) {
    const key = scramble(word)
    const [bucket, check] = [buckets[key >>> (32 - bits)], key & checkMask(width)]
    if (!bucket.has(check)) bucket.set(check, entry)
  }
  const records = buckets.flatMap((bucket) =>
    Array.from(bucket, ([check, entry]) => {
      const record = Buffer.alloc(width)
      record.writeInt32LE(width === WIDE_WIDTH ? check : check | (entry << (32 - NARROW_BITS)))
      if (width === WIDE_WIDTH) record.writeInt32LE(entry, 2)
      return record
    }),
  )
  return Buffer.concat([Buffer.from([bits, width, ...buckets.map(({ size }) => size)]), ...records])
}

export function packWeights(transitions: Float64Array, crf: Float32Array, gate: Float32Array): Buffer {
  const toByte = (steps: number): number => ZERO + Math.max(-127, Math.min(127, Math.round(steps)))
  const bytes = Array.from(transitions, (weight) => toByte(weight / TRANSITION_STEP))
  let gap = 0
  for (const table of [crf, gate]) {
    for (const weight of table) {
      const isKept =
        table === gate
          ? Math.abs(toByte(weight / WEIGHT_STEP) - ZERO) >= LEAST_GATE_STEPS
          : Math.abs(weight) >= 1.5 * WEIGHT_STEP
      if (isKept || gap === LONGEST_GAP) {
        bytes.push(gap, isKept ? toByte(weight / WEIGHT_STEP) : ZERO)
        gap = 0
      }
      gap++
    }
  }
  return Buffer.from(bytes)
}

export function writeDataModule(name: string, command: string, bytes: Buffer): void {
  const base64 = bytes.toString('base64')
  const file = new URL(`../../data/tagger/${name}.js`, import.meta.url)
  writeFileSync(file, `// Made by \`${command}\`. Sources and licences: ../tagger.md.\nexport default '${base64}'\n`)
  console.log(`data/tagger/${name}.js: ${(base64.length / 1e6).toFixed(2)} MB`)
}

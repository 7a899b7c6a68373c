import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { Progress } from '../reconcile/match/result.ts'

/** About 250,000 records. */
const SHORT_RUN_BYTES = 25_000_000

/** A short run ends before V8 has finished optimizing it, so little is worth inlining. */
const FOR_SHORT_RUNS = ['--max-inlined-bytecode-size-cumulative=200']
const FOR_LONG_RUNS = [
  // Left alone, V8 collects the whole heap twice as often.
  '--heap-growing-percent=100',
  '--expose-gc',
]

/** Infinity where it is not quickly known, as for a folder of folders. */
function sizeOf(path: string, isInFolder = false): number {
  try {
    const stats = statSync(path)
    if (stats.isDirectory() && !isInFolder)
      return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name), true), 0)
    return stats.isFile() ? stats.size : Infinity
  } catch {
    // Reading the file will say what is wrong with it.
    return Infinity
  }
}

/** Below this, the garbage of a stage is not worth a collection. */
const FEWEST_BYTES_TO_COLLECT = 300_000_000

/** This holds for the whole process, so only the command line may ask for it. Give the run the `Progress` that it returns. */
export function tuneEngineFor(inputs: readonly string[], onProgress: Progress): Progress {
  const bytes = inputs.reduce((sum, path) => sum + sizeOf(path), 0)
  const isShort = bytes > 0 && bytes < SHORT_RUN_BYTES
  for (const flag of isShort ? FOR_SHORT_RUNS : FOR_LONG_RUNS) setFlagsFromString(flag)
  if (isShort) return onProgress

  // Each stage leaves large typed arrays behind, and V8 does not count the shared ones towards its next collection.
  let lastStage = ''
  return (stage, done, total) => {
    if (stage !== lastStage && process.memoryUsage.rss() > FEWEST_BYTES_TO_COLLECT) runInNewContext('gc()')
    lastStage = stage
    onProgress(stage, done, total)
  }
}

import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { Progress } from '../reconcile/match/result.ts'

/** Below this, the garbage of a stage is not worth a collection. */
const FEWEST_BYTES_TO_COLLECT = 300_000_000

/**
 * Each stage leaves large typed arrays behind, and V8 does not count the shared ones towards its next collection. The
 * flag holds for the whole process, so only the command line may ask for this.
 */
export function collectingBetweenStages(onProgress: Progress): Progress {
  let lastStage = ''
  return (stage, done, total) => {
    if (stage !== lastStage && process.memoryUsage.rss() > FEWEST_BYTES_TO_COLLECT) {
      setFlagsFromString('--expose-gc')
      runInNewContext('gc()')
    }
    lastStage = stage
    onProgress(stage, done, total)
  }
}

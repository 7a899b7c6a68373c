import { stat } from 'node:fs/promises'
import { setFlagsFromString } from 'node:v8'
import { defaultThreadCount, ThreadPool } from '../../../platform/threads.ts'
import type { Protector } from '../../replace/protector.ts'
import type { ProtectOptions } from '../../replace/settings.ts'
import { type InputFile, STANDARD_STREAM } from '../inputs.ts'
import { LogReader } from '../log-lines.ts'
import { type AnswerTo, answer, type JobName, type JobOf, type Workplace } from './jobs.ts'

// Left to itself, V8 lets each thread's heap grow to four times what is in use, plus 48 MB for new objects.
const HEAP_GROWTH = '--heap-growing-percent=35'
/** Each thread has the whole detector compiled for it. To inline more takes longer than it saves. */
const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=300'
const WORKER_HEAP = { maxYoungGenerationSizeMb: 24 }
/** A job's finds live until its end. V8 may take that for a long life, and make all later ones in its old heap. */
const NO_PRETENURING = '--no-allocation-site-pretenuring'

/** Below this a thread takes longer to warm up than it saves. */
const LARGE_FILE_BYTES = 4 * 2 ** 20

/** One thread reads, learns and writes, and cannot keep more than this many busy. */
const MOST_THREADS = 4

const JOBS_PER_THREAD = 4

/** Shares the work on large files between helper threads and the calling thread. Helpers start with the first job. */
export class FilePool {
  /** How many jobs to start before waiting for the first. */
  readonly jobsAhead: number
  readonly #workplace: Workplace
  readonly #open: () => ThreadPool
  #threads: ThreadPool | undefined

  /** `protector` is this thread's, for the same options. `threads` counts this thread too. */
  constructor(protector: Protector, options: ProtectOptions, threads = defaultThreadCount(MOST_THREADS)) {
    this.#workplace = { protector, log: new LogReader(protector.detector), knownOf: () => protector.known }
    // Functions cannot be sent to another thread.
    const canShare = !protector.detector.policy.recognizers.some(({ validate }) => validate)
    this.jobsAhead = JOBS_PER_THREAD * threads
    this.#open = () => {
      // Only now, since a large workbook has no jobs, and the command gives its heap less room.
      setFlagsFromString(HEAP_GROWTH)
      const settings = { threads: canShare ? threads : 1, resourceLimits: WORKER_HEAP, setUp: options }
      this.#threads = new ThreadPool('protect/files/threads/worker', settings)
      return this.#threads
    }
  }

  /** This pool, if the input is large enough for it. */
  async for({ path }: InputFile): Promise<FilePool | undefined> {
    const size = path === STANDARD_STREAM ? 0 : ((await stat(path).catch(() => undefined))?.size ?? 0)
    if (size < LARGE_FILE_BYTES) return undefined
    for (const flag of [LESS_INLINING, NO_PRETENURING]) setFlagsFromString(flag)
    return this
  }

  /** Lets the helpers load while this thread reads a table's first rows, without which it has no jobs to give. */
  prepare(): void {
    if (!this.#threads) this.#open()
  }

  /** Gives a way to wait for the answer. */
  start<Name extends JobName>(name: Name, job: JobOf<Name>): () => Promise<AnswerTo<Name>> {
    return (this.#threads ?? this.#open()).start('default', { name, job }, () => answer(this.#workplace, name, job))
  }

  async close(): Promise<void> {
    await this.#threads?.close()
  }
}

// The one pool of threads. Helpers only ever save time: the caller works too, and does whatever they fail to do.
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { MessageChannel, type MessagePort, type ResourceLimits, receiveMessageOnPort } from 'node:worker_threads'
import type { Tinypool } from 'tinypool'
import type { Helpers, Parts } from '../text/parts.ts'
import { packagePath } from './package.ts'

/** Enough that a helper does not run dry while the caller does a job of its own. */
const JOBS_PER_HELPER = 3

/** Each thread has its own caches, and the caller's own share of the work cannot keep more than this many busy. */
const MOST_THREADS = 8

/** Counts the calling thread. */
export function defaultThreadCount(most = MOST_THREADS): number {
  const asked = Number(process.env.KITHWISE_THREADS)
  return Number.isInteger(asked) && asked > 0 ? asked : Math.min(availableParallelism(), most)
}

/** Below these, a thread takes longer to warm up than it saves. Of two cores, V8's compiler has the second at first. */
const FEWEST_RECORDS_FOR_THREADS = { onTwoCores: 150_000, onMore: 40_000 }

export function areWorthThreads(records: number): boolean {
  const threads = defaultThreadCount()
  return threads > 1 && records >= FEWEST_RECORDS_FOR_THREADS[threads > 2 ? 'onMore' : 'onTwoCores']
}

export interface PoolOptions {
  /** With the calling thread. */
  threads?: number
  resourceLimits?: ResourceLimits
  /** What each helper gets from `helperSetUp`. */
  setUp?: unknown
}

/** What a task gets from `shareParts`, and hands to `helpWithParts`. */
export interface PartsRequest {
  count: number
  /** How many parts have been taken, and how many the helpers have sent. */
  progress: Int32Array
  /** Brings the job, and takes the parts back. */
  port: MessagePort
}

const TAKEN = 0
const SENT = 1

/** Apart, since a function made beside a job would keep the job alive for as long as the pool keeps the function. */
const ignore = (): void => {}

const loadTinypool = (): typeof Tinypool => createRequire(import.meta.url)('tinypool').Tinypool

export class ThreadPool implements Helpers {
  /** How many jobs to start before waiting for the first. */
  readonly jobsAhead: number
  readonly #helpers: number
  readonly #pool: Tinypool | undefined
  readonly #running = new Set<Promise<unknown>>()
  readonly #workerData: { setUp?: unknown }
  #hasFailed = false

  /** `entry` is a module below dist/ whose exports are the tasks. */
  constructor(entry: string, { threads = defaultThreadCount(), resourceLimits, setUp }: PoolOptions = {}) {
    this.jobsAhead = JOBS_PER_HELPER * threads
    this.#helpers = threads - 1
    this.#workerData = { setUp }
    if (this.#helpers === 0) return
    this.#pool = new (loadTinypool())({
      filename: packagePath(`dist/${entry}.js`),
      minThreads: this.#helpers,
      maxThreads: this.#helpers,
      // The pool's own queue moves only between turns of the event loop, which a busy caller does not take.
      concurrentTasksPerWorker: 64,
      execArgv: [],
      resourceLimits,
      workerData: this.#workerData,
    })
    this.#pool.on('error', () => {
      this.#hasFailed = true
    })
  }

  /**
   * Gives a job to a helper or, if all are busy, does it here and now. Returns a way to wait for the answer. A job
   * that a helper fails at or declines, by answering undefined, is done again here, and fails here if it must.
   */
  start<Answer>(task: string, job: unknown, doHere: () => Answer): () => Promise<Answer> {
    if (this.#hasFailed || this.#running.size >= JOBS_PER_HELPER * this.#helpers) {
      const answer = doHere()
      return async () => answer
    }
    const reply = this.#pool?.run(job, { name: task }).catch(() => {
      this.#hasFailed = true
    }) as Promise<Answer | undefined>
    this.#running.add(reply)
    void reply.then(() => this.#running.delete(reply))
    return async () => (await reply) ?? doHere()
  }

  /** Does all the parts before it returns. Each thread takes the next part that nobody has taken. */
  shareParts<Part>(task: string, { count, job, doPart, receive }: Parts<Part>): void {
    const progress = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT))
    const ports = Array.from({ length: this.#helpers }, () => {
      const { port1, port2: port } = new MessageChannel()
      // The pool keeps a request until the event loop turns, which may be long after the job's memory is needed.
      port1.postMessage(job)
      const request: PartsRequest = { count, progress, port }
      this.#pool?.run(request, { name: task, transferList: [port] as never }).catch(ignore)
      return port1
    })
    const missing = new Set(Array(count).keys())
    const accept = (part: Part, number: number): void => {
      if (missing.delete(number)) receive(part, number)
    }
    const collect = (): void => {
      for (const port of ports) {
        for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port))
          accept(next.message.part, next.message.number)
      }
    }
    try {
      let longestMs = 0
      for (let number = Atomics.add(progress, TAKEN, 1); number < count; number = Atomics.add(progress, TAKEN, 1)) {
        const start = performance.now()
        accept(doPart(number), number)
        longestMs = Math.max(longestMs, performance.now() - start)
        collect()
      }
      // A part that a helper has in hand is worth waiting for, but no longer than it takes to do.
      for (const deadline = performance.now() + longestMs; missing.size > 0 && performance.now() < deadline; ) {
        const sent = Atomics.load(progress, SENT)
        collect()
        if (missing.size > 0) Atomics.wait(progress, SENT, sent, deadline - performance.now())
      }
      for (const number of missing) {
        collect()
        if (missing.has(number)) accept(doPart(number), number)
      }
    } finally {
      for (const port of ports) port.close()
    }
  }

  /** Lets the jobs from `start` end first, since one may be inside a native library. */
  async close(): Promise<void> {
    if (this.#running.size > 0) await Promise.all(this.#running)
    // The pool outlives this call until the event loop turns.
    this.#workerData.setUp = undefined
    await this.#pool?.destroy()
  }
}

export function helperSetUp<SetUp>(): SetUp {
  return loadTinypool().workerData.setUp
}

/** A helper's side of `shareParts`. */
export function helpWithParts<Job>(
  { count, progress, port }: PartsRequest,
  doerOf: (job: Job) => (number: number) => unknown,
): void {
  if (Atomics.load(progress, TAKEN) >= count) return
  // Where the command has asked for it, to let go of the last job's shared arrays.
  globalThis.gc?.()
  const doPart = doerOf(receiveMessageOnPort(port)?.message)
  for (let number = Atomics.add(progress, TAKEN, 1); number < count; number = Atomics.add(progress, TAKEN, 1)) {
    port.postMessage({ number, part: doPart(number) })
    Atomics.add(progress, SENT, 1)
    Atomics.notify(progress, SENT)
  }
}

// A library is timed in a process of its own, which stays up between rounds. It gets a line of JSON with texts, passes
// over them for `leastSeconds` or at least once, and answers with the time of one pass and the spans that it found.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { countHidden, type JudgedText } from '../../src/evaluate/metrics/detection-scores.ts'
import { percent } from '../../src/evaluate/report.ts'
import type { Span } from '../../src/text/edits.ts'
import type { Contestant, Missing, Sample } from './contest.ts'
import { type Checkout, NODE_PEERS, type Peer, PYTHON } from './peers.ts'
import { driverPath } from './whole-process.ts'

export type LabelledText = Omit<JudgedText, 'detections'>

interface Answer extends Sample {
  spans: Span[][]
}

const WARM_UP_SECONDS = 2
const ROUND_SECONDS = 0.5

export function nodeLibrary(peer: Peer, driver: string, input: readonly LabelledText[]): Contestant | Missing {
  return library(peer, [process.execPath, driverPath('texts.mjs'), driver, NODE_PEERS], input)
}

/** This checkout, and then the other if there is one. */
export function kithwiseLibraries(
  driver: string,
  input: readonly LabelledText[],
  beside: Checkout | undefined,
): (Contestant | Missing)[] {
  const own = nodeLibrary({ name: 'Kithwise' }, driver, input)
  return beside
    ? [own, library(beside, [process.execPath, driverPath('texts.mjs'), driver, NODE_PEERS, beside.folder], input)]
    : [own]
}

export function pythonLibrary(peer: Peer, driver: string, input: readonly LabelledText[]): Contestant | Missing {
  return library(peer, [PYTHON, driverPath('texts.py'), driver], input)
}

function library(peer: Peer, command: string[], input: readonly LabelledText[]): Contestant | Missing {
  if ('install' in peer) return peer
  const texts = input.map(({ text }) => text)
  let driver: Driver | undefined
  return {
    name: peer.name,
    async run() {
      if (!driver) {
        driver = startDriver(command)
        await driver.ask(texts, WARM_UP_SECONDS)
      }
      const { seconds, peakBytes, spans } = await driver.ask(texts, ROUND_SECONDS)
      return { seconds, peakBytes, figures: qualityOf(input, spans) }
    },
    stop: () => driver?.stop(),
  }
}

interface Driver {
  ask(texts: string[], leastSeconds: number): Promise<Answer>
  stop(): void
}

function startDriver([program, ...words]: string[]): Driver {
  const child = spawn(program, words, { stdio: ['pipe', 'pipe', 'inherit'] })
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  return {
    async ask(texts, leastSeconds) {
      child.stdin.write(`${JSON.stringify({ texts, leastSeconds })}\n`)
      const { value, done } = await answers.next()
      if (done) throw new Error(`${words.join(' ')} ended without an answer.`)
      return JSON.parse(value)
    },
    stop: () => child.stdin.end(),
  }
}

/** By characters, since the libraries agree neither on types nor on where a name or an address ends. */
function qualityOf(input: readonly LabelledText[], spans: Span[][]): Sample['figures'] {
  const judged = input.map((text, at) => ({
    ...text,
    detections: spans[at].map((span) => ({ ...span, type: 'ANY', confidence: 1, detector: 'library' })),
  }))
  const { hidden, over_hidden } = countHidden(judged)
  return { Hidden: percent(hidden), 'Over-hidden': percent(over_hidden) }
}

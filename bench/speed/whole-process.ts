import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { packagePath } from '../../src/platform/package.ts'
import type { Sample } from './contest.ts'
import { PYTHON } from './peers.ts'

export interface Finished extends Sample {
  /** Of all its threads. */
  cpuSeconds: number
  stdout: string
}

export const driverPath = (name: string): string => packagePath(`bench/speed/drivers/${name}`)

/** What both usage drivers write to standard error as their process ends. */
const USAGE = /^usage: (\S+) (\S+)\s*$/m

async function timed(program: string, words: readonly string[], variables: NodeJS.ProcessEnv): Promise<Finished> {
  const start = performance.now()
  const env = { ...process.env, NODE_OPTIONS: '', ...variables }
  const child = spawn(program, words, { cwd: packagePath('.'), env, stdio: ['ignore', 'pipe', 'pipe'] })
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  const seconds = (performance.now() - start) / 1000
  const usage = USAGE.exec(stderr)
  if (status !== 0 || !usage) throw new Error(`${program} ${words.join(' ')} failed:\n${stderr}`)
  return { seconds, cpuSeconds: Number(usage[1]), peakBytes: Number(usage[2]), stdout }
}

export function runNode(words: readonly string[], variables: NodeJS.ProcessEnv = {}): Promise<Finished> {
  return timed(process.execPath, ['--require', driverPath('usage.cjs'), ...words], variables)
}

/** The built command, from its start to its exit. */
export function runKithwise(
  words: readonly string[],
  variables: NodeJS.ProcessEnv = {},
  checkout: string = packagePath('.'),
): Promise<Finished> {
  return runNode([join(checkout, 'dist', 'cli', 'main.js'), ...words], variables)
}

export function runPython(script: string, words: readonly string[] = []): Promise<Finished> {
  return timed(PYTHON, [driverPath('usage.py'), script, ...words], {})
}

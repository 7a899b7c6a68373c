// Peers are no dependency of the package. They are looked for where two variables say.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { InvalidArgumentError } from 'commander'
import type { Missing } from './contest.ts'

export const PYTHON: string = process.env.KITHWISE_BENCH_PYTHON ?? (process.platform === 'win32' ? 'python' : 'python3')
export const NODE_PEERS: string = resolve(process.env.KITHWISE_BENCH_NODE_PEERS ?? 'peers')

/** With its version in its name, if it is installed. */
export type Peer = { name: string } | Missing

/** `packages` are the names that pip knows, the peer's own first. */
export function pythonPeer(packages: readonly string[], install = `pip install ${packages.join(' ')}`): Peer {
  const script = 'import sys, importlib.metadata as m; print(*(f"{n} {m.version(n)}" for n in sys.argv[1:]), sep=", ")'
  const { status, stdout } = spawnSync(PYTHON, ['-c', script, ...packages], { encoding: 'utf8' })
  if (status === 0) return { name: stdout.trim() }
  return { name: packages[0], install: `\`${install}\`, and name that Python in \`KITHWISE_BENCH_PYTHON\`` }
}

export function nodePeer(name: string): Peer {
  const manifest = join(NODE_PEERS, 'node_modules', name, 'package.json')
  if (existsSync(manifest)) return { name: `${name} ${JSON.parse(readFileSync(manifest, 'utf8')).version}` }
  return { name, install: `\`npm install --prefix FOLDER ${name}\`, and name FOLDER in \`KITHWISE_BENCH_NODE_PEERS\`` }
}

/** Kithwise at another commit. */
export interface Checkout {
  name: string
  folder: string
}

export function builtCheckout(path: string): Checkout {
  const folder = resolve(path)
  if (!existsSync(join(folder, 'dist', 'index.js')))
    throw new InvalidArgumentError('It is no built checkout of Kithwise: run `npm ci` there.')
  return { name: `Kithwise in ${basename(folder)}`, folder }
}

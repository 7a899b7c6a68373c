import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { packagePath } from '../src/platform/package.ts'

/** The packages that Node loads before a built file's first line runs. */
function packagesLoadedBy(entry: string) {
  const files = new Set([packagePath(entry)])
  const packages = new Set<string>()
  for (const file of files) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/^(?:import|import .* from|} from) "(.+)";$/gm)) {
      if (name.startsWith('.')) files.add(join(dirname(file), name))
      else if (!/^(node:|#)/.test(name)) packages.add(name)
    }
  }
  return [...packages].sort()
}

test.each([
  ['dist/cli/main.js', ['commander']],
  ['dist/reconcile/run/worker.js', ['hono/html']],
])('%s loads no heavy package before its first use', (entry, packages) => {
  expect(packagesLoadedBy(entry)).toEqual(packages)
})

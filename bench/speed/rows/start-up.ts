import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Contestant, duration, inTurn, megabytesOf } from '../contest.ts'
import type { Checkout } from '../peers.ts'
import type { Row } from '../row.ts'
import { runKithwise, runNode } from '../whole-process.ts'

const FIRST_CALL = "detect('Write to Ana Ruiz.')"

const script = (name: string, code: string): Contestant => ({
  name,
  run: () => runNode(['--input-type=module', '--eval', code]),
})

function startsOf({ name, folder }: Checkout): Contestant[] {
  const entry = JSON.stringify(pathToFileURL(join(folder, 'dist', 'index.js')))
  return [
    script(`${name}: the import`, `import ${entry}`),
    script(`${name}: the import and a first detect`, `import { detect } from ${entry}; ${FIRST_CALL}`),
    { name: `${name}: --version`, run: () => runKithwise(['--version'], {}, folder) },
  ]
}

export const startUp: Row = {
  name: 'start-up',
  about: 'importing the library, its first call and the command, over bare Node',
  async run({ rounds = 21, beside }) {
    const contestants = [
      script('bare Node', ''),
      script("import 'kithwise'", "import 'kithwise'"),
      script('the import and a first detect', `import { detect } from 'kithwise'; ${FIRST_CALL}`),
      { name: 'kithwise --version', run: () => runKithwise(['--version']) },
      ...(beside ? startsOf(beside) : []),
    ]
    const { standings } = await inTurn(contestants, rounds)
    const rows = standings.map(({ name, seconds, peakBytes }, at) => [
      name,
      duration(seconds),
      at === 0 ? '' : duration(seconds - standings[0].seconds),
      megabytesOf(peakBytes),
    ])
    const table = [['Program', 'Median', 'Over bare Node', 'Peak memory'], ...rows]
    return [{ heading: `Start-up, as whole processes; ${rounds} rounds`, table }]
  },
}

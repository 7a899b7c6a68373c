import { createHash, randomBytes } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Contestant, inTurn, megabytesOf, rounded } from '../contest.ts'
import { type Layout, largeFile, PLANTED } from '../inputs/large-files.ts'
import type { Row, Settings } from '../row.ts'
import { runKithwise } from '../whole-process.ts'

type Cells = Record<string, string | number>

async function inspect(path: string): Promise<{ digest: string; left: number }> {
  const hash = createHash('sha256')
  let [left, lineSoFar] = [0, '']
  for await (const chunk of createReadStream(path, 'latin1')) {
    hash.update(chunk, 'latin1')
    const text = lineSoFar + chunk
    const end = text.lastIndexOf('\n') + 1
    left += text.slice(0, end).match(PLANTED)?.length ?? 0
    lineSoFar = text.slice(end)
  }
  return { digest: hash.digest('hex'), left }
}

async function measure(layout: Layout, { rounds = 1, megabytes, scratch, beside }: Settings): Promise<Cells> {
  const [input, output] = [join(scratch, `visits.${layout}`), join(scratch, `safe.${layout}`)]
  await writeFile(input, largeFile(layout, 1e6 * megabytes))
  const variables = { BENCH_KEY: randomBytes(32).toString('base64') }
  const command = ['protect', input, '--mode', 'deterministic', '--key-env', 'BENCH_KEY', '--output', output]
  const digests = new Set<string>()
  const contestant = (name: string, flags: string[], checkout?: string): Contestant => ({
    name,
    async run() {
      const { seconds, cpuSeconds, peakBytes } = await runKithwise([...command, ...flags], variables, checkout)
      const { digest, left } = await inspect(output)
      if (!checkout) digests.add(digest)
      await rm(output)
      return { seconds, peakBytes, figures: { 'Cores busy': rounded(cpuSeconds / seconds), 'Addresses left': left } }
    },
  })
  const contestants = [contestant('Kithwise', []), contestant('one thread', ['--threads', '1'])]
  if (beside) contestants.push(contestant(beside.name, [], beside.folder))
  const [own, ...others] = (await inTurn(contestants, rounds)).standings
  await rm(input)
  if (digests.size > 1) throw new Error(`Threads changed the protected ${layout} file.`)
  return {
    File: layout,
    'MB a second': rounded(megabytes / own.seconds),
    'Peak memory': megabytesOf(own.peakBytes),
    ...own.figures,
    ...Object.fromEntries(others.map(({ name, seconds }) => [`Speed against ${name}`, rounded(seconds / own.seconds)])),
  }
}

export const largeFiles: Row = {
  name: 'large-files',
  about: 'a log, a CSV file and JSON Lines, on all cores and on one',
  async run(settings) {
    const rows: Cells[] = []
    for (const layout of settings.formats) rows.push(await measure(layout, settings))
    return [
      {
        heading: `Protecting ${rounded(settings.megabytes)} MB`,
        table: [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))],
        notes: ['The outputs are the same on any number of threads, byte for byte.'],
      },
    ]
  },
}

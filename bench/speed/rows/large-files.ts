import { createHash, randomBytes } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Section } from '../../../src/evaluate/report.ts'
import { type Contestant, inTurn, rounded, sectionOf } from '../contest.ts'
import { type Layout, largeFile, PLANTED } from '../inputs/large-files.ts'
import type { Row, Settings } from '../row.ts'
import { runKithwise } from '../whole-process.ts'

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

async function measure(layout: Layout, { rounds = 1, megabytes, scratch, beside }: Settings): Promise<Section> {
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
      const figures = {
        'MB a second': rounded(megabytes / seconds),
        'Cores busy': rounded(cpuSeconds / seconds),
        'Addresses left': left,
      }
      return { seconds, peakBytes, figures }
    },
  })
  const contestants = [contestant('Kithwise', []), contestant('on one thread', ['--threads', '1'])]
  if (beside) contestants.push(contestant(beside.name, [], beside.folder))
  const outcome = await inTurn(contestants, rounds)
  await rm(input)
  if (digests.size > 1) throw new Error(`Threads changed the protected ${layout} file.`)
  return sectionOf(`Protecting a ${layout} file of ${rounded(megabytes)} MB in deterministic mode`, outcome, [
    'The outputs are the same on any number of threads, byte for byte.',
  ])
}

export const largeFiles: Row = {
  name: 'large-files',
  about: 'a log, a CSV file and JSON Lines, on all cores and on one',
  async run(settings) {
    const sections: Section[] = []
    for (const layout of settings.formats) sections.push(await measure(layout, settings))
    return sections
  },
}

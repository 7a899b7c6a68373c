// Times Kithwise and each installed peer in turn. docs/results.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Command, Option } from 'commander'
import { wholeNumber } from '../../src/cli/options.ts'
import { formatTable } from '../../src/cli/output.ts'
import type { Section } from '../../src/evaluate/report.ts'
import { LAYOUT_NAMES } from './inputs/large-files.ts'
import { describeMachine } from './machine.ts'
import { writeToPage } from './page.ts'
import { builtCheckout } from './peers.ts'
import type { Settings } from './row.ts'
import { ROWS } from './rows.ts'

const listOfRows = formatTable(
  ROWS.map(({ name, about, isSlow }) => [`  ${name}`, isSlow ? `${about} (only when named)` : about]),
)
const command = new Command('npm run bench --')
  .argument('[rows...]', 'the rows to run')
  .option('--rounds <number>', 'how often each program is timed', wholeNumber(1, 10_000))
  .option('--megabytes <number>', 'the size of the large files', wholeNumber(1, 100_000), 32)
  .addOption(new Option('--formats <names...>', 'which large files').choices(LAYOUT_NAMES).default(LAYOUT_NAMES))
  .option('--beside <folder>', 'also time a built checkout of another commit', builtCheckout)
  .option('--write', 'put the results in docs/results.md')
  .addHelpText('after', `\nRows:\n${listOfRows}`)
  .parse()
const { write, ...settings } = command.opts<Omit<Settings, 'scratch'> & { write?: boolean }>()
const named = command.args.map(
  (name) => ROWS.find((row) => row.name === name) ?? command.error(`There is no row "${name}". Rows:\n${listOfRows}`),
)

function print({ heading, table, notes = [] }: Section): void {
  console.log(['', heading, table && formatTable(table), ...notes].filter((part) => part !== undefined).join('\n'))
}

const machine = describeMachine()
console.log(machine)
for (const row of named.length > 0 ? named : ROWS.filter(({ isSlow }) => !isSlow)) {
  const scratch = mkdtempSync(join(tmpdir(), 'kithwise-bench-'))
  try {
    const sections = await row.run({ ...settings, scratch })
    sections.forEach(print)
    if (write) await writeToPage(row.name, sections, machine)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

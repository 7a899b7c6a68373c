import { Command } from 'commander'
import type { Counts, CountsRequest } from '../../reconcile/reports/counts/count-people.ts'
import { counted } from '../describe/words.ts'
import { collect, examples } from '../options.ts'
import { formatTable, inform, onOneLine, printSummary, warn } from '../output.ts'
import { addWorkspaceOptions, inWorkspace, type WorkspaceFlags } from '../workspace-options.ts'

interface CountsFlags extends WorkspaceFlags, Omit<CountsRequest, 'sources' | 'dates'> {
  source?: string[]
  date?: string[]
  forgetPublished?: boolean
}

const HIDDEN_NOTE = '* Hidden: a count of 1 to 10, or one from which such a count could be worked out.'

export function countsCommand(): Command {
  const command = new Command('counts')
    .summary('count people, each once, for a funder')
    .description('Unduplicated counts by up to two columns. Under the dv policy pack, counts of 1 to 10 are hidden.')
    .option(
      '--by <column>',
      'a column, or source, age, new or household; add :year, :quarter or :month to a date, or :overlap (repeatable)',
      collect,
    )
    .option('--source <name>', 'count only the records of this source (repeatable)', collect)
    .option('--from <date>', 'the first day, month or year, such as 2025-07-01')
    .option('--until <date>', 'the last one')
    .option(
      '--date <column>',
      "the date that the period is about; default: each source's likeliest (repeatable)",
      collect,
    )
    .option('--on <date>', "the day on which ages are taken; default: the period's last, or today")
    .option('--age-bands <ages>', 'the first age of each band; default: 18,25,45,65', (text) =>
      text.split(',').map(Number),
    )
    .option('--suppress', 'hide small counts under any pack')
    .option('--include-refused', 'also count people who said no to sharing')
    .option('--output <path>', 'also write the table: a page if the name ends in .html, else CSV')
    .option('--draft', 'this table will not be sent, so later ones are not checked against it')
    .option('--forget-published', 'first forget the tables published so far, if none was sent')
  return addWorkspaceOptions(command)
    .addHelpText(
      'after',
      examples(
        'kithwise counts --by programme --by visit_date:quarter --output counts.csv',
        'kithwise counts --source visits --from 2025-07 --until 2025-12 --by new --by age --output counts.html',
      ),
    )
    .action(async (flags: CountsFlags) => {
      const { countPeople, countsGrid, forgetPublished } = await import(
        '../../reconcile/reports/counts/count-people.ts'
      )
      const counts = await inWorkspace(flags, async (workspace) => {
        if (flags.forgetPublished) inform(`Forgot ${counted(await forgetPublished(workspace), 'published table')}.`)
        return countPeople(workspace, { ...flags, sources: flags.source, dates: flags.date })
      })
      for (const warning of counts.warnings) warn(warning)
      printSummary(counts, flags.json, () => [formatTable(countsGrid(counts)), ...notesOn(counts)].join('\n'))
    })
}

function notesOn({ rows, dates, from, until, agesOn }: Counts): string[] {
  const columns = dates.map(({ source, column }) => `"${column}" in ${source}`).join(', ')
  return [
    dates.length > 0 &&
      onOneLine(
        `Dated ${[from && `from ${from}`, until && `until ${until}`].filter(Boolean).join(' ')}, by ${columns}.`,
      ),
    agesOn !== undefined && `Ages on ${agesOn}.`,
    rows.some(({ people }) => people === null) && HIDDEN_NOTE,
  ].filter((note) => note !== false)
}

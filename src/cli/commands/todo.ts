import { Command } from 'commander'
import { KithwiseError } from '../../error.ts'
import { REASONS } from '../../reconcile/match/result.ts'
import type { ToDo } from '../../reconcile/reports/to-do.ts'
import { counted, indent, paragraphs } from '../describe/words.ts'
import { examples } from '../options.ts'
import { formatCount, formatTable, printSummary } from '../output.ts'
import { addWorkspaceOptions, inMatchedWorkspace, type WorkspaceFlags } from '../workspace-options.ts'

export function todoCommand(): Command {
  const command = new Command('todo')
    .summary('list what needs doing this month')
    .description(
      'Consents that end soon, people new since the last export, and the questions that would change totals most.',
    )
    .option('--days <days>', 'how far to look ahead for consents that end', Number, 30)
    .option('--all', 'list everyone, and not the first ten')
  return addWorkspaceOptions(command)
    .addHelpText('after', examples('kithwise todo --days 60 --all'))
    .action(async (flags: WorkspaceFlags & { days: number; all?: boolean }) => {
      if (!/^\d{1,4}$/.test(String(flags.days)))
        throw new KithwiseError('usage', '--days takes a whole number below 10,000.')
      const { listToDo } = await import('../../reconcile/reports/to-do.ts')
      const options = { days: flags.days, most: flags.all ? Number.POSITIVE_INFINITY : undefined }
      printSummary(await inMatchedWorkspace(flags, (workspace) => listToDo(workspace, options)), flags.json, describe)
    })
}

function describeMoves(moves: ToDo['questions']['items'][number]['moves']): string {
  const amounts = moves.map(({ amount, currency }) => `${amount} ${currency}`.trim())
  return `a yes adds ${amounts.join(' and ')} to a donor's total`
}

function describe({ days, consentsEnding, newSinceExport, questions }: ToDo): string {
  const list = (title: string, total: number, rows: (string | number)[][]): string =>
    [`${title}: ${formatCount(total)}`, ...(rows.length > 0 ? [indent(formatTable(rows))] : [])].join('\n')
  return paragraphs(
    list(
      `Consents that end within ${counted(days, 'day')}`,
      consentsEnding.total,
      consentsEnding.items.map(({ id, ends, name }) => [id, ends, name]),
    ),
    newSinceExport
      ? list(
          `New since the export of ${newSinceExport.exportedAt.slice(0, 10)}`,
          newSinceExport.total,
          newSinceExport.items.map(({ id, name }) => [id, name]),
        )
      : 'Nothing has been exported yet.',
    list(
      'Open questions, those that would change totals most first',
      questions.total,
      questions.items.map(({ id, reason, gain, moves }) => [
        id,
        [`up to ${counted(gain, 'merge')}`, ...(moves.length > 0 ? [describeMoves(moves)] : [])].join('; '),
        REASONS[reason],
      ]),
    ),
  )
}

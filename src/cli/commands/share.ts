import { Command, InvalidArgumentError, Option } from 'commander'
import { KithwiseError } from '../../error.ts'
import { ACTIONS, type PlanChange, type PlanChoices } from '../../share/plan.ts'
import { requireKey } from '../key.ts'
import { collect, examples, wholeNumber } from '../options.ts'
import { printSummary, progressReporter, warn } from '../output.ts'
import { addReleaseOptions, locationBesideKey, type ReleaseFlags } from '../release-options.ts'

interface Flags extends ReleaseFlags, Pick<PlanChoices, 'dates' | 'ages'> {
  to?: string
  query?: string
  plan?: boolean
  column?: PlanChange[]
  k?: number
  exclude?: string[]
  config?: string
  policyPack?: string
  policy: string
  allow?: string[]
  deny?: string[]
  includeHidden?: boolean
}

export function shareCommand(): Command {
  const command = new Command('share')
    .summary('write a de-identified release in which each person has one pseudonym')
    .description(
      'Writes copies of tables and notes in which each person has one pseudonym, everywhere. New or changed tables ' +
        'are reconciled first. The key makes the pseudonyms: keep it, and never send it with the release.',
    )
    .argument('<files...>', 'tables, documents, or folders of them')
    .option('--to <dir>', 'a new folder for the release')
    .option('--query <sql>', 'for a PostgreSQL source: a SELECT statement or a table; the password is in PGPASSWORD')
    .option('--plan', 'show what would be done with each column, and write nothing')
    .option('--column <change>', `[TABLE:]HEADER=ACTION, one of ${ACTIONS.join(', ')} (repeatable)`, addChange)
    .addOption(
      new Option('--dates <how>', 'keep the year (default), or shift by an offset for each person').choices([
        'year',
        'shift',
      ]),
    )
    .addOption(new Option('--ages <how>', 'birth years (default), or ten-year age bands').choices(['year', 'band']))
    .option('--k <n>', 'generalize, then leave people out, until every group has this many', wholeNumber(2))
    .option('--exclude <name>', 'leave this out of folders; * stands for anything (repeatable)', collect)
    .option('--include-hidden', 'also release the rows and columns that a workbook hides')
    .option('--policy <name|file>', 'what to look for in text: default, strict, or a .toml or .json file', 'default')
    .option('--allow <value>', 'leave this value visible in text (repeatable)', collect)
    .option('--deny <word>', 'always hide this word (repeatable)', collect)
    .option('--config <recipe>', 'a recipe that says how to read the tables')
    .option('--policy-pack <name>', 'default or hipaa; the workspace remembers it')
  return addReleaseOptions(command)
    .addHelpText(
      'after',
      examples(
        'kithwise share clients.csv visits.xlsx notes/ --plan',
        'kithwise share clients.csv visits.xlsx notes/ --to release --key-env RELEASE_KEY',
        'kithwise share clients.csv --to release --key-file my.key --dates shift --column City=keep --k 5',
      ),
    )
    .action(share)
}

async function share(inputs: string[], flags: Flags): Promise<void> {
  const { describePlan, describeRelease } = await import('../describe/release.ts')
  const { readPolicy } = await import('../protecting/read-flags.ts')
  const { to, dates, ages, k, namespace, keyFile, workspaceKeyFile } = flags
  const request = {
    ...(await locationBesideKey(flags)),
    inputs,
    query: flags.query,
    exclude: flags.exclude,
    keepOut: [keyFile, workspaceKeyFile, flags.config, flags.policy].filter((path) => path !== undefined),
    recipe:
      flags.config === undefined
        ? undefined
        : await (await import('../../reconcile/recipe/recipe.ts')).loadRecipe(flags.config),
    pack: flags.policyPack,
    policy: await readPolicy(flags),
    includeHidden: flags.includeHidden,
    changes: flags.column,
    to,
    dates,
    ages,
  }
  if (flags.plan) {
    const plan = await (await import('../../share/release/preview-release.ts')).previewRelease(request)
    plan.warnings.forEach(warn)
    return printSummary(plan, flags.json, describePlan)
  }
  if (to === undefined)
    throw new KithwiseError('usage', 'A release needs a folder.', {
      hint: 'Name one with --to, or preview with --plan.',
    })
  const releaseKey = requireKey(flags, 'A release')
  const { makeRelease } = await import('../../share/release/make-release.ts')
  const report = await makeRelease({ ...request, to, releaseKey, namespace, k }, progressReporter())
  report.warnings.forEach(warn)
  printSummary(report, flags.json, describeRelease)
}

/** A header may hold a colon too, so a table is known by its extension. */
function addChange(text: string, earlier: readonly PlanChange[] = []): PlanChange[] {
  const [, table, column, wanted] = /^(?:([^:]+\.\w+(?:, [^:]+)?):)?(.+)=(\w+)$/s.exec(text) ?? []
  const action = ACTIONS.find((known) => known === wanted)
  if (!action) throw new InvalidArgumentError(`Expected [TABLE:]HEADER=ACTION, with one of ${ACTIONS.join(', ')}.`)
  return [...earlier, { table, column, action }]
}

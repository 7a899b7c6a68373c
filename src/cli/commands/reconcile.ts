import { Command, Option } from 'commander'
import type { Assumption } from '../../reconcile/match/result.ts'
import type { ReconcileRequest } from '../../reconcile/run/reconcile-files.ts'
import { describeRun } from '../describe/run.ts'
import { counted } from '../describe/words.ts'
import { addLanguageModelOptions, type LanguageModelFlags, languageModelOf } from '../language-model.ts'
import { examples } from '../options.ts'
import { inform, printSummary, progressReporter, warn } from '../output.ts'
import { tuneEngineFor } from '../tune-engine.ts'
import { addWorkspaceOptions, assumeOption, locationOf, type WorkspaceFlags } from '../workspace-options.ts'

interface Flags extends WorkspaceFlags, LanguageModelFlags {
  config?: string
  query?: string
  policyPack?: string
  assume?: Assumption[]
  requireSecondReviewer?: boolean
  requireConsent?: boolean
  full?: boolean
  replace?: boolean
  append?: boolean
  dryRun?: boolean
  verbose?: boolean
}

export function reconcileCommand(): Command {
  const command = new Command('reconcile')
    .summary('find the records that are the same person')
    .description(
      'Finds the records that are the same person, and writes one row for each. A later run in the same workspace ' +
        'keeps person ids and verdicts. With a key, the workspace is encrypted.',
    )
    .argument(
      '[files...]',
      'tables (CSV, TSV, XLSX, JSON Lines, Parquet), documents (PDF, PNG, JPEG, DOCX, .eml, text), folders, or postgres://USER@HOST/DB',
    )
    .option('--config <recipe>', 'a recipe in TOML, as `kithwise init` writes')
    .option('--query <sql>', 'for a PostgreSQL source: a SELECT statement or a table; the password is in PGPASSWORD')
    .option('--policy-pack <name>', 'default, hipaa or dv; the workspace remembers it')
    .addOption(assumeOption())
    .addOption(
      new Option(
        '--replace',
        'remove the rows that a file no longer has, even over half of them; remembered',
      ).conflicts('append'),
    )
    .option('--append', 'keep the rows that a file no longer has, as for a monthly export; remembered')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--verbose', 'show every column, the figures of matching, and every warning, also those given before')
    .option('--full', 'match all records again, even if only a few were added to very many')
    .option('--require-second-reviewer', 'a merge needs two different reviewers; remembered')
    .option('--require-consent', 'withhold everyone with no consent on record; remembered')
  addLanguageModelOptions(command).option(
    '--llm-judge <result>',
    'let the model judge values too, if it passed in this result of `eval extraction`',
  )
  return addWorkspaceOptions(command)
    .addHelpText(
      'after',
      examples(
        'kithwise reconcile donors.xlsx intake.csv --out out',
        'kithwise reconcile --config recipe.toml --policy-pack dv',
      ),
    )
    .action(reconcile)
}

async function reconcile(inputs: string[], flags: Flags): Promise<void> {
  const { reconcileFiles } = await import('../../reconcile/run/reconcile-files.ts')
  const { loadRecipe } = await import('../../reconcile/recipe/recipe.ts')
  const { outputsOf } = await import('../../reconcile/outputs/write-outputs.ts')
  const request = {
    ...locationOf(flags),
    inputs,
    query: flags.query,
    recipe: flags.config === undefined ? undefined : await loadRecipe(flags.config),
    model: languageModelOf(flags),
    pack: flags.policyPack,
    assume: flags.assume,
    full: flags.full,
    mode: flags.append ? ('append' as const) : flags.replace ? ('replace' as const) : undefined,
    dryRun: flags.dryRun,
    secondReviewer: flags.requireSecondReviewer,
    requireConsent: flags.requireConsent,
  }
  const onProgress = tuneEngineFor(inputs, progressReporter())
  if (request.recipe?.pull) await pullFirst(request, request.recipe.pull.crm)
  const { freshWarnings, ...overview } = await reconcileFiles(request, onProgress)
  printSummary(
    { ...overview, folder: flags.out, files: overview.dryRun ? [] : outputsOf(overview.policy) },
    flags.json,
    (summary) => describeRun(summary, flags.verbose),
  )
  const shown = flags.verbose ? overview.warnings : (freshWarnings ?? overview.warnings)
  shown.forEach(warn)
  const more = overview.warnings.length - shown.length
  if (more > 0) inform(`--verbose shows ${counted(more, 'more remark')}, given before or needing no decision.`)
}

/** For a recipe whose `existing` is a connector. */
async function pullFirst({ folder, key, pack, recipe, mode, dryRun }: ReconcileRequest, crm: string): Promise<void> {
  const { pullContacts } = await import('../../reconcile/crm/live/pull.ts')
  const { notPulledInDryRun } = await import('../../reconcile/crm/live/notices.ts')
  if (dryRun) warn(notPulledInDryRun({ crm }))
  else
    await pullContacts(
      { folder, key, pack, mode: mode === 'replace' ? mode : undefined, connection: { crm, recipe } },
      progressReporter(),
    )
}

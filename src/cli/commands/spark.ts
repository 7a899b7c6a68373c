import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command } from 'commander'
import { KithwiseError } from '../../error.ts'
import { VERSION } from '../../platform/package.ts'
import type { SparkSettings, Task } from '../../platform/spark/spark-cluster.ts'
import type { ProtectedTables } from '../../protect/spark/protect-on-cluster.ts'
import type { Assumption } from '../../reconcile/match/result.ts'
import type { ClusterSummary } from '../../reconcile/spark/reconcile-on-cluster.ts'
import { counted } from '../describe/words.ts'
import { type KeyFlags, keyEnvOption, keyFileOption, readKey } from '../key.ts'
import { examples, jsonOption } from '../options.ts'
import { formatCount, printSummary, progressReporter, warn } from '../output.ts'
import { addPolicyOptions, addReplacingOptions, type ReplacingFlags } from '../protecting/flags.ts'
import { listCounts } from '../protecting/streams.ts'
import { exitWhenAskedToStop } from '../signals.ts'
import { assumeOption } from '../workspace-options.ts'

interface SparkFlags {
  to: string
  executorCommand?: string
  json?: boolean
}

interface ReconcileFlags extends SparkFlags, KeyFlags {
  out?: string
  config?: string
  policyPack?: string
  assume?: Assumption[]
  requireSecondReviewer?: boolean
  requireConsent?: boolean
  replace?: boolean
  newer?: boolean
}

function sparkJob(name: string): Command {
  return new Command(name)
    .usage('<inputs...> --to <dir> [options] [-- Spark options]')
    .argument('<inputs...>', 'Parquet or CSV files, folders or patterns, at any address that Spark can read')
    .requiredOption('--to <dir>', 'the folder for the results, which every executor must reach')
    .option('--executor-command <command>', 'how an executor starts Kithwise (default: by the same paths as here)')
    .addOption(jsonOption())
}

export function sparkCommand(): Command {
  const reconcileJob = sparkJob('reconcile')
    .description(
      'find the records that are the same person; a later run into the same folder keeps person ids and verdicts',
    )
    .option('--out <dir>', 'the workspace for reviewing the queue (default: workspace, in the folder of the results)')
    .option('--config <recipe>', 'a recipe without sections for single files')
    .option('--policy-pack <name>', 'default, hipaa or dv; remembered')
    .addOption(assumeOption())
    .option('--replace', "let over half of the last run's records go")
    .option('--newer', 'no file is an older copy, so a changed cell may end a refusal or extend a consent')
    .option('--require-second-reviewer', 'a merge needs two different reviewers; remembered')
    .option('--require-consent', 'withhold everyone with no consent on record; remembered')
    .addOption(keyEnvOption())
    .addOption(keyFileOption())
    .addHelpText('after', examples('kithwise spark reconcile /data/people --to /data/result -- --master yarn'))
    .action(reconcile)
  const protectJob = addPolicyOptions(
    addReplacingOptions(sparkJob('protect'), ['deterministic', 'generic', 'redacted', 'masked']),
  )
    .description('write a copy of tables with the personal data replaced, by default with deterministic tokens')
    .addHelpText('after', examples('kithwise spark protect /data/visits --to /data/safe --key-file my.key'))
    .action(protect)
  const stage = new Command('stage')
    .description('what Spark starts in an executor, with rows on standard input')
    .argument('<task>', 'the file that the driver has sent')
    .addHelpText('after', examples('kithwise spark stage kithwise-3.json'))
    .action(doTask)
  return new Command('spark')
    .description('reconcile or protect on the Apache Spark in SPARK_HOME')
    .addCommand(reconcileJob)
    .addCommand(protectJob)
    .addCommand(stage, { hidden: true })
    .addHelpText('after', examples('kithwise spark reconcile people.parquet --to result'))
}

/** Commander gives what follows `--` as further inputs. */
function splitArguments(
  words: readonly string[],
  { to, executorCommand }: SparkFlags,
): { inputs: string[]; to: string; spark: SparkSettings } {
  const options = process.argv.includes('--') ? process.argv.slice(process.argv.indexOf('--') + 1) : []
  const inputs = words.slice(0, words.length - options.length)
  if (inputs.length === 0) throw new KithwiseError('usage', 'Name the files or folders to read before `--`.')
  return { inputs, to: to.replace(/(?<=[^/])\/+$/, ''), spark: { options, command: executorCommand } }
}

async function reconcile(words: string[], flags: ReconcileFlags): Promise<void> {
  const { isAddress } = await import('../../platform/spark/cluster.ts')
  const { withSpark } = await import('../../platform/spark/spark-cluster.ts')
  const { checkRequest, reconcileOnCluster } = await import('../../reconcile/spark/reconcile-on-cluster.ts')
  const { RESULTS } = await import('../../reconcile/spark/write-results.ts')
  const { loadRecipe } = await import('../../reconcile/recipe/recipe.ts')
  const { inputs, to, spark } = splitArguments(words, flags)
  if (flags.out === undefined && isAddress(to))
    throw new KithwiseError('usage', 'The queue is reviewed on this machine, and needs a folder here.', {
      hint: 'Name it with --out.',
    })
  const request = {
    ...{ inputs, to },
    review: { folder: flags.out ?? join(to, 'workspace'), key: readKey(flags) },
    recipe: flags.config === undefined ? undefined : await loadRecipe(flags.config),
    pack: flags.policyPack,
    assume: flags.assume,
    replace: flags.replace,
    newer: flags.newer,
    secondReviewer: flags.requireSecondReviewer,
    requireConsent: flags.requireConsent,
  }
  await checkRequest(request)
  exitWhenAskedToStop()
  const summary = await withSpark(spark, request, (cluster) => reconcileOnCluster(cluster, request, progressReporter()))
  printSummary({ ...summary, folder: to, files: RESULTS, workspace: request.review.folder }, flags.json, describeRun)
  summary.warnings.forEach(warn)
}

function describeRun(run: ClusterSummary & { folder: string; files: readonly string[]; workspace: string }): string {
  const { review, reviewable } = run
  const part =
    reviewable < review ? `. The likeliest ${formatCount(reviewable)} come first, and the next run brings more` : ''
  return [
    `${counted(run.records, 'record')} are ${formatCount(run.people)} ${run.people === 1 ? 'person' : 'people'}.`,
    ...(run.withheld > 0 ? [`Consent keeps ${formatCount(run.withheld)} of them out of the results.`] : []),
    `Wrote ${run.files.map((name) => `${name}/`).join(', ')} in ${run.folder}`,
    ...(review > 0 ? [`${counted(review, 'pair')} to review${part}: kithwise review --out ${run.workspace}`] : []),
  ].join('\n')
}

async function protect(words: string[], flags: SparkFlags & ReplacingFlags): Promise<void> {
  const { withSpark } = await import('../../platform/spark/spark-cluster.ts')
  const { checkProtection, KEY_HALF, protectOnCluster } = await import('../../protect/spark/protect-on-cluster.ts')
  const { warningsOfUnreadText } = await import('../../protect/detect/languages/notices.ts')
  const { readProtection } = await import('../protecting/read-flags.ts')
  const { inputs, to, spark } = splitArguments(words, flags)
  const protection = await readProtection({ ...flags, mode: flags.mode ?? 'deterministic' })
  checkProtection(protection)
  const half = randomBytes(protection.key?.length ?? 0).toString('hex')
  exitWhenAskedToStop()
  const summary = await withSpark({ ...spark, secrets: { [KEY_HALF]: half } }, { inputs, to }, (cluster) =>
    protectOnCluster(cluster, { inputs, to, protection, half }),
  )
  printSummary(summary, flags.json, describeTables)
  for (const warning of [...summary.warnings, ...warningsOfUnreadText(summary.counts)]) warn(warning)
}

function describeTables({ tables, counts }: ProtectedTables): string {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0)
  return [
    ...tables.map(({ output, rows }) => `Wrote ${counted(rows, 'row')} in ${output}`),
    `Replaced ${counted(total, 'value')}${total > 0 ? `: ${listCounts(counts)}` : ''}.`,
  ].join('\n')
}

async function doTask(path: string): Promise<void> {
  const { version, stage: name, job }: Task = JSON.parse(readFileSync(path, 'utf8'))
  if (version !== VERSION)
    throw new KithwiseError('dependency', `The driver has another version of Kithwise, ${version}.`)
  const { runStage } = await import('../../platform/spark/stage.ts')
  const stages =
    name === 'protect'
      ? [(await import('../../protect/spark/protect-on-cluster.ts')).protectFile]
      : (await import('../../reconcile/spark/reconcile-on-cluster.ts')).RECONCILE_STAGES
  const stage = stages.find((one) => one.name === name)
  if (!stage) throw new KithwiseError('dependency', 'The driver has another version of Kithwise.')
  await runStage(stage, job as never, process.stdin.setEncoding('utf8'), (text) => process.stdout.write(text))
}

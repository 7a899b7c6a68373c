import { Command } from 'commander'
import type { Lift } from '../../reconcile/consent/lift.ts'
import { examples } from '../options.ts'
import { formatTable, printSummary } from '../output.ts'
import { addWorkspaceOptions, inWorkspace, type WorkspaceFlags } from '../workspace-options.ts'

const LIFT_EXAMPLE = 'kithwise consent lift P000042 --reviewer Ana --note "signed a new form"'

export function consentCommand(): Command {
  const lift = new Command('lift')
    .description('end a refusal that no file holds any more')
    .argument('<person>', "a person id, or one of the person's records")
    .requiredOption('--reviewer <name>', 'who takes the responsibility')
    .option('--note <text>', 'why')
    .addHelpText('after', examples(LIFT_EXAMPLE))
    .action((name: string, _own: unknown, command: Command) => liftRefusal(name, command.optsWithGlobals()))
  const log = new Command('log')
    .description('list the refusals that were lifted, or that an edit ended')
    .addHelpText('after', examples('kithwise consent log'))
    .action((_own: unknown, command: Command) => listLifts(command.optsWithGlobals()))

  return addWorkspaceOptions(new Command('consent'))
    .summary('end a refusal that has outlasted its file')
    .description('A no stays with the person when its row, column or file is gone, until it is lifted here.')
    .addCommand(lift)
    .addCommand(log)
    .addHelpText('after', examples(LIFT_EXAMPLE))
}

async function liftRefusal(name: string, flags: WorkspaceFlags & { reviewer: string; note?: string }): Promise<void> {
  const { liftRefusals } = await import('../../reconcile/consent/lift.ts')
  const { refreshOutputs } = await import('../../reconcile/outputs/write-outputs.ts')
  const { personNamed } = await import('../../reconcile/review/lookup.ts')
  const lift = await inWorkspace(flags, async (workspace) => {
    const result = liftRefusals(workspace, personNamed(workspace, name), flags)
    await refreshOutputs(workspace)
    return result
  })
  printSummary(lift, flags.json, describeLift)
}

function describeLift({ person, lifted, withheld }: Lift): string {
  const what = lifted.includes('all')
    ? 'the refusal'
    : lifted.includes('expiry')
      ? 'the end or scope of the consent'
      : `the opt-outs (${lifted.join(', ')})`
  return `Lifted ${what} of ${person}.${withheld ? ` They are still withheld: ${withheld}.` : ''}`
}

async function listLifts(flags: WorkspaceFlags): Promise<void> {
  const { liftLog } = await import('../../reconcile/consent/lift.ts')
  const { editLog } = await import('../../reconcile/consent/edit-log.ts')
  const log = await inWorkspace(flags, (workspace) => ({ lifts: liftLog(workspace), edits: editLog(workspace) }))
  const edits = log.edits.map(({ at, person, ended, source, row }) => {
    const note = `An edit in ${source || 'a removed source'}, row ${row}, ended a no (${ended})`
    return { at, person, reviewer: '', note }
  })
  const rows = [...log.lifts, ...edits]
    .sort((a, b) => b.at.localeCompare(a.at))
    .map(({ at, person, reviewer, note }) => [at.slice(0, 10), person, reviewer, note])
  printSummary(log, flags.json, () =>
    rows.length > 0 ? formatTable([['Date', 'Person', 'Reviewer', 'Note'], ...rows]) : 'No refusal has been lifted.',
  )
}

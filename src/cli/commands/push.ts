import { Command, Option } from 'commander'
import type { PushedContact, PushSummary } from '../../reconcile/crm/live/push.ts'
import { addConnectionOptions, type ConnectionFlags, connectionOf } from '../connection-options.ts'
import { counted, indent, paragraphs } from '../describe/words.ts'
import { collect, examples } from '../options.ts'
import { formatCount, formatTable, printSummary, progressReporter, warn } from '../output.ts'
import { addWorkspaceOptions, inWorkspace, type WorkspaceFlags } from '../workspace-options.ts'

interface PushFlags extends WorkspaceFlags, ConnectionFlags {
  source?: string[]
  fillFrom?: string[]
  signingSecretEnv?: string
  households?: boolean
  apply?: boolean
  undo?: boolean
}

export function pushCommand(): Command {
  const command = new Command('push')
    .summary('write reviewed changes back to a CRM')
    .description(
      'Shows what would change in a CRM, old beside new, and with --apply writes it. It never deletes or merges.',
    )
    .argument('<crm>', 'civicrm, salesforce, airtable or webhook')
    .option(
      '--source <name>',
      'a source whose people and values may reach the CRM; remembered once applied (repeatable)',
      collect,
    )
    .option('--fill-from <name>', "a source that may fill those people's fields, and adds nobody (repeatable)", collect)
  addConnectionOptions(command)
    .option('--signing-secret-env <var>', 'for a webhook: the secret to sign with (default: that of --auth-env)')
    .addOption(new Option('--households', 'also put people who live together in one household').conflicts('undo'))
    .option('--apply', 'write the plan')
    .option('--undo', 'plan to put back the values that the last push replaced')
  return addWorkspaceOptions(command)
    .addHelpText(
      'after',
      examples(
        'kithwise push civicrm --source intake',
        'kithwise push civicrm --source intake --apply',
        'kithwise push civicrm --undo --apply',
      ),
    )
    .action(async (crm: string, flags: PushFlags) => {
      const { pushChanges } = await import('../../reconcile/crm/live/push.ts')
      const { FIELD_TITLES } = await import('../../reconcile/crm/contact.ts')
      const { source: sources, fillFrom, households, apply, undo, signingSecretEnv } = flags
      const connection = { ...(await connectionOf(crm, flags)), signingSecretEnv }
      const request = { connection, sources, fillFrom, households, apply, undo }
      const summary = await inWorkspace(flags, (workspace) => pushChanges(workspace, request, progressReporter()))
      printSummary(summary, flags.json, () => describe(summary, FIELD_TITLES))
      summary.warnings.forEach(warn)
      if (summary.refused > 0) process.exitCode = 1
    })
}

const OUTCOMES: Partial<Record<PushedContact['outcome'], string>> = {
  'edited there': 'skipped: changed there meanwhile',
  gone: 'skipped: deleted there, or in the trash',
}
const HELD_BACK: Record<PushSummary['heldBack'][number]['reason'], string> = {
  'open question': 'have an open question',
  'deleted there': 'were deleted there, or are in the trash',
  couple: 'are couples or families, whose partners are to be added by hand if the CRM lacks them',
  incomplete: 'lack the name that a new contact needs',
  'no key field': 'are new, and there is no field for an external id',
  organization: 'are new organizations, which only an export carries',
}

function describe(summary: PushSummary, titles: Readonly<Record<string, string>>): string {
  const { title, applied, undo, created, updated, skipped, refused, contacts, heldBack, leftInPlace } = summary
  const rows = contacts.flatMap(({ action, outcome, code, person = '', crmId, name, changes }) =>
    changes.map(({ field, old, new: value, source = '', obstacle, isRepair }, at) => [
      ...(at === 0 ? [person, crmId ?? '', name, action] : ['', '', '', '']),
      ...[titles[field], old, value, source],
      obstacle
        ? `by hand: ${obstacle}`
        : code
          ? `refused: ${code}`
          : (OUTCOMES[outcome] ?? (isRepair ? 'repair after a split' : '')),
    ]),
  )
  const counts = Object.entries({
    ...(!undo && { [applied ? 'created' : 'to create']: created }),
    [undo ? (applied ? 'put back' : 'to put back') : applied ? 'updated' : 'to update']: updated,
    ...Object.fromEntries(
      Object.entries({ skipped, refused, unchanged: summary.unchanged, withheld: summary.withheld }).filter(
        ([, count]) => count > 0,
      ),
    ),
  }).map(([what, count]) => `${formatCount(count)} ${what}`)
  const held = Object.entries(HELD_BACK).flatMap(([reason, text]) => {
    const people = heldBack.filter((one) => one.reason === reason).map(({ person }) => person)
    return people.length > 0 ? `Not sent, since they ${text}: ${people.join(', ')}` : []
  })
  return paragraphs(
    rows.length > 0 &&
      formatTable([['Person', 'CRM id', 'Name', 'Action', 'Field', 'Old', 'New', 'From', ''], ...rows]),
    held.length > 0 && held.join('\n'),
    leftInPlace.length > 0 &&
      `The push created ${counted(leftInPlace.length, 'contact')}. Kithwise deletes nothing, so remove them in ${title} if they should go for good:\n${indent(
        formatTable([
          ['CRM id', 'External id', 'Name'],
          ...leftInPlace.map(({ crmId, key, name }) => [crmId, key, name]),
        ]),
      )}`,
    `${title}: ${counts.join(', ')}.${
      applied
        ? ''
        : created + updated > 0
          ? '\nNothing was written. To write this plan, add --apply.'
          : '\nThere is nothing to write.'
    }`,
  )
}

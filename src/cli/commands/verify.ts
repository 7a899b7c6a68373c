import { Command, InvalidArgumentError } from 'commander'
import type { ChainReport } from '../../reconcile/workspace/audit/verify-workspace.ts'
import { counted } from '../describe/words.ts'
import { examples } from '../options.ts'
import { onOneLine, printSummary } from '../output.ts'
import { addWorkspaceOptions, locationOf, type WorkspaceFlags } from '../workspace-options.ts'

export function verifyCommand(): Command {
  const command = new Command('verify')
    .summary('check that the audit chain and the database are whole')
    .description(
      'Finds an edited, removed or reordered entry in provenance.jsonl, a cut tail, a timestamp that does not match, and damage to workspace.db. With KITHWISE_AUDIT_KEY set, ' +
        'it also checks that every entry was signed with that key. Exits with 1 if either is broken.',
    )
    .option('--head <hash>', 'a head hash that an earlier `verify` printed and that you kept elsewhere', parseHash)
    .option('--tsa-ca <file>', 'require timestamps, each signed under a certificate in this file')
  return addWorkspaceOptions(command)
    .addHelpText('after', examples('kithwise verify --out out'))
    .action(async (flags: WorkspaceFlags & { head?: string; tsaCa?: string }) => {
      const { verifyWorkspace } = await import('../../reconcile/workspace/audit/verify-workspace.ts')
      const { readCertificates } = await import('../../reconcile/workspace/audit/timestamps.ts')
      const authorities = flags.tsaCa === undefined ? undefined : readCertificates(flags.tsaCa)
      const report = await verifyWorkspace(locationOf(flags), flags.head, authorities)
      printSummary(report, flags.json, describe)
      if (!report.ok) process.exitCode = 1
    })
}

function parseHash(text: string): string {
  if (!/^[0-9a-f]{64}$/i.test(text.trim())) throw new InvalidArgumentError('Expected 64 hexadecimal digits.')
  return text.trim().toLowerCase()
}

function describe({ ok, isWhole, entries, head, checked, timestamps, problems, limits }: ChainReport): string {
  if (!ok && isWhole) return ['The timestamps do NOT vouch for the audit chain.', ...problems].join('\n')
  if (!ok) return ['The audit chain, or the database that it vouches for, is BROKEN.', ...problems].join('\n')
  return [
    `The audit chain is whole: ${counted(entries, 'entry', 'entries')}.`,
    ...(checked.signatures ? ['The signatures match the key.'] : []),
    ...(checked.headAt ? [`The head that you gave is entry ${checked.headAt}.`] : []),
    ...timestamps.map(
      ({ entry, time, authority }) => `Entry ${entry} existed at ${time}, says ${onOneLine(authority)}.`,
    ),
    `Head: ${head}`,
    ...limits,
  ].join('\n')
}

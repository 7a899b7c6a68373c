import type { Notice } from '../../text/notice.ts'
import type { Workspace } from '../workspace/workspace.ts'

type Warning = Notice | string

/** These tell of something that was dealt with. Any other warning may need a decision. */
const FOR_INFORMATION = ['consent-not-taken', 'table-left-out-totals']

export function needsDecision(warning: Warning): boolean {
  return typeof warning === 'string' || !FOR_INFORMATION.includes(warning.code)
}

/** Its counts change every month while it stays the same warning. One about other rows is another. */
function gistOf(warning: Warning): string {
  if (typeof warning === 'string') return warning
  const facts = Object.entries(warning.facts).filter(
    ([name, value]) => typeof value !== 'number' || /^(row|line|page)s?$/.test(name),
  )
  return JSON.stringify([warning.code, facts])
}

/** The warnings that need a decision, and that the run before did not give. */
export function takeFreshWarnings(workspace: Workspace, warnings: readonly Warning[]): Warning[] {
  const before = workspace.get('warningsShown') ?? []
  const open = warnings.filter(needsDecision)
  const digests = open.map((warning) => workspace.digest(gistOf(warning)))
  if (digests.join() !== before.join()) workspace.db.write(() => workspace.set('warningsShown', digests))
  return open.filter((_, at) => !before.includes(digests[at]))
}

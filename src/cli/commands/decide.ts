import { Command, Option } from 'commander'
import { REASONS, type Reason } from '../../reconcile/match/result.ts'
import type { ActionView, Contradiction, Outcome, Verdict } from '../../reconcile/workspace/views.ts'
import type { Workspace } from '../../reconcile/workspace/workspace.ts'
import { counted, paragraphs } from '../describe/words.ts'
import { examples, wholeNumber } from '../options.ts'
import { formatTable, printSummary } from '../output.ts'
import { addWorkspaceOptions, inMatchedWorkspace, inWorkspace, type WorkspaceFlags } from '../workspace-options.ts'

interface Flags extends WorkspaceFlags {
  reviewer: string
  note?: string
}

interface Subject {
  question?: string
  except?: string[]
  reason?: Reason
}

const EXAMPLES = {
  approve: 'kithwise decide approve donors:17 intake:204 --reviewer Ana',
  reject: 'kithwise decide reject donors:17 donors:18 --reviewer Ana --note "twins"',
  unsure: 'kithwise decide unsure donors:17 donors:18 --reviewer Ana --note "ask the caseworker"',
  undo: 'kithwise decide undo 12 --reviewer Ana',
  log: 'kithwise decide log',
}

const EFFECTS: Record<Outcome['effect'], (people: string) => string> = {
  merged: (people) => `They are one person, ${people}.`,
  apart: (people) => `They are two people, ${people}, and stay apart unless this is undone.`,
  waiting: () => 'Approved. They merge once a second reviewer approves too.',
  contradicted: () =>
    'Not merged: this contradicts a rejection, which holds until it is undone. See `kithwise decide log`.',
  saved: () => 'Noted. The pair stays as it was.',
  undone: (people) => `Undone.${people && ` The records belong to ${people}.`}`,
}

export function decideCommand(): Command {
  return addWorkspaceOptions(new Command('decide'))
    .summary('give or undo a verdict on two records, a question or a reason')
    .description(
      "Gives or undoes one verdict, and refreshes the workspace's files. Works while the review app is open.",
    )
    .option('--reviewer <name>', 'who decides')
    .option('--note <text>', 'why')
    .addCommand(verdictCommand('approve', 'same', 'they are one person'))
    .addCommand(verdictCommand('reject', 'different', 'they are two people; this also undoes an automatic merge'))
    .addCommand(verdictCommand('unsure', 'unsure', 'leave them as they are, with a note'))
    .addCommand(undoCommand())
    .addCommand(logCommand())
    .addHelpText('after', examples(EXAMPLES.approve, EXAMPLES.reject, EXAMPLES.undo))
}

function verdictCommand(name: keyof typeof EXAMPLES, verdict: Verdict, description: string): Command {
  return new Command(name)
    .description(description)
    .argument('[left]', 'a record or a question, as in review_queue.csv')
    .argument('[right]', 'another record')
    .option('--question <id>', 'every pair of one question')
    .option('--except <records...>', 'with approve and a question: those who are someone else')
    .addOption(new Option('--reason <key>', 'every queued pair with this reason_key').choices(Object.keys(REASONS)))
    .addHelpText('after', examples(EXAMPLES[name], `kithwise decide ${name} --question Q17-204 --reviewer Ana`))
    .action(async (left: string | undefined, right: string | undefined, own: Subject, command: Command) => {
      const { answerByName, decideByName } = await import('../../reconcile/review/by-name.ts')
      const { decideAll } = await import('../../reconcile/review/decide.ts')
      const question = own.question ?? (right === undefined && /^Q\d+-\d+$/i.test(left ?? '') ? left : undefined)
      const subjects = [own.question, own.reason, left].filter((subject) => subject !== undefined)
      if (subjects.length !== 1 || (left !== undefined && right === undefined && question === undefined))
        command.error('error: name two records, or one --question, or one --reason')
      if (own.except && question === undefined) command.error('error: --except needs a question')
      await act(command, (workspace, { reviewer, note }) => {
        if (question !== undefined) return answerByName(workspace, { question, verdict, reviewer, note }, own.except)
        if (own.reason) return decideAll(workspace, { reason: own.reason, verdict, reviewer, note })
        return decideByName(workspace, verdict, [left ?? '', right ?? ''], { reviewer, note })
      })
    })
}

function undoCommand(): Command {
  return new Command('undo')
    .description('take back a verdict, a split or a correction')
    .argument('<action>', 'its number, as `decide log` and `explain` show', wholeNumber(1))
    .addHelpText('after', examples(EXAMPLES.undo))
    .action(async (action: number, _own: unknown, command: Command) => {
      const { undo } = await import('../../reconcile/review/undo.ts')
      await act(command, (workspace, { reviewer }) => undo(workspace, { action, reviewer }))
    })
}

function logCommand(): Command {
  return new Command('log')
    .description('list the latest actions, and verdicts that contradict each other')
    .option('--limit <n>', 'how many actions', wholeNumber(1, 1000), 50)
    .addHelpText('after', examples(EXAMPLES.log))
    .action(async (_own: unknown, command: Command) => {
      const flags = command.optsWithGlobals<Flags & { limit: number }>()
      const { contradictions, history } = await import('../../reconcile/review/history.ts')
      const log = await inWorkspace(flags, (workspace) =>
        workspace.db.read(() => ({
          actions: history(workspace, flags).items,
          contradictions: contradictions(workspace),
        })),
      )
      printSummary(log, flags.json, describeLog)
    })
}

async function act(command: Command, change: (workspace: Workspace, flags: Flags) => Outcome): Promise<void> {
  const flags = command.optsWithGlobals<Flags>()
  if (flags.reviewer === undefined) command.error("error: required option '--reviewer <name>' not specified")
  const { refreshOutputs } = await import('../../reconcile/outputs/write-outputs.ts')
  await inMatchedWorkspace(flags, async (workspace) => {
    // The verdict is safe on disk by now, so it is reported even if the files then cannot be written.
    const outcome = change(workspace, flags)
    await refreshOutputs(workspace).finally(() => printSummary(outcome, flags.json, describeOutcome))
  })
}

function describeOutcome({ effect, people, action, count, queued }: Outcome): string {
  const scope = count > 1 ? `This covers ${counted(count, 'pair')}. The first of them: ` : ''
  return `${scope}${EFFECTS[effect](people.join(' and '))}\nAction ${action}. Left to review: ${counted(queued, 'pair')}.`
}

function describeLog({ actions, contradictions }: { actions: ActionView[]; contradictions: Contradiction[] }): string {
  const rows = actions.map(({ id, at, reviewer, kind, count, keptApart, undone, people, note }) => {
    const apart = keptApart ? `, different (${counted(keptApart.count, 'pair')})` : ''
    const what = `${kind}${count > 1 ? ` (${count} pairs)` : ''}${apart}${undone ? ', undone' : ''}`
    return [id, at.slice(0, 16).replace('T', ' '), reviewer, what, people.map((person) => person.id).join(' '), note]
  })
  const clashes = contradictions.map(({ leftPerson, rightPerson, approvals, rejections }) => {
    const [yes, no] = [approvals, rejections].map((verdicts) =>
      [...new Set(verdicts.map(({ action }) => action))].join(', '),
    )
    return `Contradiction: action ${yes} joins ${leftPerson.id} and ${rightPerson.id}, and action ${no} parts them. They stay apart.`
  })
  const table = formatTable([['Action', 'When (UTC)', 'Reviewer', 'What', 'People', 'Note'], ...rows])
  return paragraphs(rows.length > 0 ? table : 'Nothing has been decided.', clashes.join('\n'))
}

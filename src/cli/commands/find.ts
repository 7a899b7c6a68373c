import { Command } from 'commander'
import type { FoundPeople } from '../../reconcile/find/find-people.ts'
import type { FindQuery } from '../../reconcile/find/read-query.ts'
import { indent, paragraphs } from '../describe/words.ts'
import { examples } from '../options.ts'
import { onOneLine, printSummary } from '../output.ts'
import { addWorkspaceOptions, inMatchedWorkspace, type WorkspaceFlags } from '../workspace-options.ts'

export function findCommand(): Command {
  const command = new Command('find')
    .summary('see whether someone has been here before')
    .description(
      'Ranks the people who fit what a visitor says, misspelled or partial. Nothing that you type is stored.',
    )
    .argument('[name...]', 'a whole name, one name, or their first letters')
    .option('--dob <date>', 'birth date, or year of birth')
    .option('--phone <number>', 'phone number, or its last four digits')
    .option('--email <address>', 'email address')
    .option('--address <text>', 'street address')
  return addWorkspaceOptions(command)
    .addHelpText('after', examples('kithwise find "bob haloran" --dob 3/14/1968', 'kithwise find Delg --phone 0161'))
    .action(async (words: string[], flags: WorkspaceFlags & FindQuery) => {
      const { findPeople } = await import('../../reconcile/find/find-people.ts')
      const { dob, phone, email, address } = flags
      const query = { name: words.join(' '), dob, phone, email, address }
      printSummary(await inMatchedWorkspace(flags, (workspace) => findPeople(workspace, query)), flags.json, describe)
    })
}

function describe({ matches }: FoundPeople): string {
  if (matches.length === 0) return 'Nobody in the workspace fits.'
  return paragraphs(
    ...matches.map(
      ({ person_id: id, probability, reasons, withheld, name, birthDate, address, contact, deceased, sources }) => {
        const percent = probability < 0.01 ? 'under 1' : Math.min(99, Math.round(probability * 100))
        const lines = [
          [deceased && 'Deceased', birthDate, address, contact].filter(Boolean).join('; '),
          sources ? `In ${sources.join(', ')}` : '',
          `Why: ${reasons.map(({ description }) => description).join('; ')}`,
        ]
        const heading = onOneLine(`${id}  ${percent}%  ${withheld ? `(withheld for consent: ${withheld})` : name}`)
        return `${heading}\n${indent(lines.filter(Boolean).map(onOneLine).join('\n'))}`
      },
    ),
  )
}

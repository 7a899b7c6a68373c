import type { ConsentUse } from '../../reconcile/consent/read-consent.ts'
import { REASONS } from '../../reconcile/match/result.ts'
import type { SourceChange } from '../../reconcile/run/plan-run.ts'
import type { RunSummary } from '../../reconcile/run/reconcile-files.ts'
import type { Changes, Overview, SourceSummary } from '../../reconcile/workspace/summary.ts'
import { formatCount, formatTable, onOneLine } from '../output.ts'
import { counted, indent, paragraphs } from './words.ts'

const SKIPPED_ROWS = {
  blank: 'blank',
  title: 'above the header',
  repeatedHeader: 'repeating the header',
  footer: 'below the table',
}
const CONSENT_USES: Record<ConsentUse, string> = {
  status: 'consent',
  'opt-out': 'opt-out (yes withholds)',
  refusals: 'consent (only a no counts)',
  date: 'consent date',
  expiry: 'consent expiry',
  scope: 'consent scope',
}

const DATE_ORDERS = { dmy: 'day first', mdy: 'month first', ymd: 'year first' }

export function describeRun(
  summary: Overview & Partial<RunSummary> & { folder: string; files: readonly string[] },
  verbose = false,
): string {
  const { folder, files, changes, review } = summary
  const keyHint = summary.policy.encrypted ? ', with the same key option' : ''

  return paragraphs(
    summary.sources.map((source) => describeSource(source, verbose)).join(verbose ? '\n\n' : '\n'),
    describeResult(summary, verbose),
    changes && describeChanges(changes),
    summary.addedSinceFit !== undefined &&
      `Matched under the weights of the last full run: ${counted(summary.addedSinceFit, 'record')} added since. --full fits them again.`,
    describePolicy(summary),
    summary.dryRun
      ? describeDryRun(summary.sourceChanges ?? [])
      : `Wrote to ${folder}: ${files.join(', ')}${review > 0 ? `\nTo decide the open pairs: ${reviewCommandFor(folder)}${keyHint}` : ''}`,
  )
}

function describeDryRun(changes: readonly SourceChange[]): string {
  const rows = changes.map(({ source, records, added, edited, removed }) => [source, records, added, edited, removed])
  return [
    formatTable([['Source', 'Records now', 'Would add', 'Would edit', 'Would remove'], ...rows]),
    ...changes
      .filter(({ needsChoice }) => needsChoice)
      .map(
        ({ source, otherFile }) =>
          `${otherFile ? `${otherFile} is still there` : `That is over half of ${source}`}, so the run needs --replace or --append.`,
      ),
    'This was a dry run. Nothing has been changed.',
  ].join('\n')
}

export function reviewCommandFor(folder: string): string {
  if (folder === 'out') return 'kithwise review'
  return `kithwise review --out ${/^[\w./\\:-]+$/.test(folder) ? folder : JSON.stringify(folder)}`
}

function describeSource(source: SourceSummary, verbose: boolean): string {
  const records = counted(source.records, 'record')
  if (source.status === 'kept') return `${source.name}: ${records}, kept from an earlier run`
  const skipped = Object.entries(SKIPPED_ROWS).flatMap(([kind, words]) =>
    source.rows?.[kind] ? [`${formatCount(source.rows[kind])} ${words}`] : [],
  )
  const notes = [
    source.renamedFrom !== undefined && `renamed from ${source.renamedFrom}`,
    source.status === 'unchanged' && 'unchanged',
    skipped.length > 0 && `other rows: ${skipped.join(', ')}`,
  ]
  const heading = [`${source.file}: ${records}`, ...notes].filter(Boolean).join('; ')
  if (verbose) return `${heading}\n${indent(describeMapping(source))}`
  return source.status === 'unchanged' ? heading : `${heading}\n${indent(describeFields(source))}`
}

/** Enough to see that a name, a birth date or a consent was missed. */
function describeFields({ columns }: SourceSummary): string {
  const fields = new Set(columns.flatMap(({ field }) => field ?? []))
  const consents = columns.flatMap(({ header, consent }) =>
    consent ? [`"${header}" as ${CONSENT_USES[consent]}`] : [],
  )
  return onOneLine(`Read: ${[...fields, ...consents].join(', ') || 'no field'}`)
}

function describeMapping({ columns, quality, idColumn, dateOrder }: SourceSummary): string {
  const rows = columns.map(({ header, field, consent }) => {
    const counts = quality.find(({ column }) => column === header)
    const use = field ?? (header === idColumn ? 'id' : consent ? CONSENT_USES[consent] : '(passed through)')
    const order = field === 'dob' && dateOrder ? ` (${DATE_ORDERS[dateOrder]})` : ''
    return [header, use + order, counts?.present ?? '', counts?.understood ?? '', counts?.placeholders || '']
  })
  const placeholders = quality.some((counts) => counts.placeholders) ? 'Placeholders' : ''
  return formatTable([['Column', 'Read as', 'Present', 'Understood', placeholders], ...rows])
}

export function describeResult(
  {
    records,
    people,
    review,
    nobody,
    questions,
    questionsByReason,
    pairs,
    withheld,
    deceased,
    optedOut,
    contradictions,
  }: Overview,
  verbose = false,
): string {
  const reasons = questionsByReason.map(
    ({ reason, questions: count, gain }) =>
      [count, `${REASONS[reason]} (${reason}; up to ${counted(gain, 'merge')})`] as const,
  )
  const width = formatCount(questions).length
  const lines = [
    `${counted(records, 'record')} -> ${counted(people, 'person', 'people')}`,
    nobody > 0 && `Counted as no person (anonymous, withdrawals, deleted): ${counted(nobody, 'record')}`,
    verbose &&
      `Pairs: ${formatCount(pairs.blocked)} blocked, ${formatCount(pairs.scored)} scored, ${formatCount(pairs.kept)} kept`,
    review === 0 ? 'Nothing to review' : `To review: ${counted(review, 'pair')}, as ${counted(questions, 'question')}`,
    ...(verbose ? reasons : []).map(([count, words]) => `  ${formatCount(count).padStart(width)}  ${words}`),
    withheld > 0 && `Withheld from resolved.csv: ${counted(withheld, 'person', 'people')} (see withheld.csv)`,
    deceased > 0 && `Deceased, and off mailing lists: ${counted(deceased, 'person', 'people')}`,
    optedOut > 0 && `With an opt-out: ${counted(optedOut, 'person', 'people')}`,
    contradictions > 0 && `Contradictory verdicts: ${counted(contradictions, 'pair')} (see \`kithwise decide log\`)`,
  ]
  return lines.filter(Boolean).join('\n')
}

function describeChanges(changes: Changes): string {
  const list = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([what, count]) => `${formatCount(count)} ${what}`)
      .join(', ')
  const records = list({ added: changes.recordsAdded, edited: changes.recordsEdited, removed: changes.recordsRemoved })
  const people = list({
    new: changes.peopleAdded,
    back: changes.peopleReturned ?? 0,
    'merged into others': changes.peopleMerged,
    'split off': changes.peopleSplit,
    gone: changes.peopleRemoved,
  })
  const columns = changes.columnsChanged ? `\n  Columns: ${formatCount(changes.columnsChanged)} changed` : ''
  if (!records && !people && !columns) return 'Since the last run: no change'
  return `Since the last run\n  Records: ${records || 'no change'}\n  People: ${people || 'no change'}${columns}`
}

function describePolicy({ policy, assume }: Overview): string {
  const lines = [
    policy.pack !== 'default' && `Policy pack: ${policy.pack}`,
    policy.noEgress && 'No-egress mode is on: every outgoing connection is refused',
    policy.secondReviewer && 'A merge in review needs two different reviewers',
    policy.encrypted && 'The workspace is encrypted: files of values are written only by `kithwise export`',
    assume.length > 0 && `Assumed: ${assume.join(', ')}`,
  ]
  return lines.filter(Boolean).join('\n')
}

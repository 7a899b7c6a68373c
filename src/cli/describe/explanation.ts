import { type PairExplanation, REASONS } from '../../reconcile/match/result.ts'
import type { Explanation } from '../../reconcile/review/by-name.ts'
import type { PersonReport } from '../../reconcile/review/person-report.ts'
import type { PairView, PersonView, RecordView, VerdictView } from '../../reconcile/workspace/views.ts'
import { formatTable, onOneLine } from '../output.ts'
import { counted, indent, paragraphs } from './words.ts'

type Names = Explanation['names']

const SAID = { same: 'approved', different: 'rejected', unsure: 'was not sure of' }

export function describeExplanation(explanation: Explanation): string {
  return 'pair' in explanation
    ? describePair(explanation.pair, explanation.names)
    : describePerson(explanation.person, explanation.names)
}

function describePerson(person: PersonReport, names: Names): string {
  const merges = person.merges.map(({ left, right, explanation, verdicts }) => {
    const how = verdicts.length > 0 ? "on a reviewer's verdict" : 'automatically'
    const details = [...verdicts.map((verdict) => describeVerdict(verdict, names)), describeEvidence(explanation)]
    return `${names[left]} and ${names[right]} merged ${how}\n${indent(details.join('\n'))}`
  })
  const queued = person.queued.map(
    ({ left, right, probability, reason }) =>
      `${names[left]} and ${names[right]} (${percent(probability)}): ${REASONS[reason]}`,
  )
  const { withheldBy: by } = person
  const cause = by ? ` (${by.file}, row ${by.row}, column "${by.column}")` : ''
  const section = (heading: string, lines: string[]): string | false =>
    lines.length > 0 && `${heading}\n${indent(lines.join('\n'))}`
  return paragraphs(
    section(`${person.id}: ${counted(person.recordCount, 'record')}`, person.records.map(describeRecord)),
    person.withheld !== undefined && `Withheld for consent: ${person.withheld}${cause}`,
    person.hasLastingRefusal &&
      (person.withheld === 'revoked' || person.withheld === 'awaiting review') &&
      !by &&
      'A no from an earlier run is kept for them, or for someone whom they may be. `kithwise consent lift` ends it.',
    ...merges,
    section('Waiting for review', queued),
    section(
      'Kept apart',
      person.rejections.map((verdict) => describeVerdict(verdict, names)),
    ),
    person.formerIds.length > 0 && `Former ids: ${person.formerIds.join(', ')}`,
    merges.length + queued.length + person.rejections.length === 0 &&
      'No other record is close enough to merge or to review. Name a second record to see how it compares.',
  )
}

function describePair(pair: PairView, names: Names): string {
  const recordOf = (person: PersonView, key: number): string[] =>
    person.records.filter((record) => record.key === key).map(describeRecord)
  const records = [...recordOf(pair.leftPerson, pair.left), ...recordOf(pair.rightPerson, pair.right)]
  return paragraphs(
    `${conclusion(pair)}\n${indent(records.join('\n'))}`,
    describeEvidence(pair.explanation),
    pair.verdicts.map((verdict) => describeVerdict(verdict, names)).join('\n'),
  )
}

function conclusion({ status, reason, leftPerson, rightPerson, explanation, verdicts }: PairView): string {
  if (status === 'merged') {
    const isApproved = verdicts.some(({ verdict }) => verdict === 'same')
    const why = isApproved
      ? 'a reviewer approved them'
      : explanation.band === 'merge'
        ? 'the evidence is enough'
        : 'other records join them'
    return `One person, ${leftPerson.id}: ${why}.`
  }
  const two = `Two people, ${leftPerson.id} and ${rightPerson.id}`
  if (status === 'rejected') return `${two}: a reviewer rejected them.`
  if (status === 'queued') return `${two}, waiting for review: ${REASONS[reason ?? 'uncertain']}.`
  if (explanation.band === 'leave') return `${two}: too little speaks for one person to merge or to review them.`
  return `${two}: they are alike, but the last run did not compare them, as they shared no value that few others have.`
}

function describeRecord({ record, row, cells }: RecordView): string {
  const values = cells
    .filter(({ field, value }) => field && value.trim())
    .map(({ value }) => value.trim().replace(/\s+/g, ' '))
  return onOneLine(`${record} (row ${row}): ${values.join(' | ')}`)
}

function describeEvidence({ evidence, finding, probability }: PairExplanation): string {
  const rows = evidence
    .filter(({ level }) => level !== 'missing')
    .map(({ field, description, weight }) => [field.replace('birthDate', 'birth date'), weight.toFixed(1), description])
  if (finding) rows.push(['whole row', '', finding])
  return `${formatTable([['Field', 'Bits', 'Finding'], ...rows])}\nProbability of one person: ${percent(probability)}`
}

function describeVerdict({ action, left, right, verdict, reviewer, at, note }: VerdictView, names: Names): string {
  return onOneLine(
    `Action ${action}: ${reviewer} ${SAID[verdict]} ${names[left]} and ${names[right]} on ${at.slice(0, 10)}${note && `: ${note}`}`,
  )
}

/** Never a round 100 or 0, which would claim a certainty that no score has. */
function percent(probability: number): string {
  if (probability > 0.9999) return 'over 99.99%'
  return probability < 0.0001 ? 'under 0.01%' : `${(100 * probability).toFixed(2)}%`
}

import { isEgressForbidden } from '../../../platform/network/gate.ts'
import { isNotice, wordNotice } from '../../../text/notice.ts'
import { consentUseOf } from '../../consent/read-consent.ts'
import type { Reason } from '../../match/result.ts'
import { amountsRemark } from '../../outputs/notices.ts'
import { sourcesAsCorrected } from '../../review/corrected-quality.ts'
import { CONTRADICTED_PAIRS } from '../../review/history.ts'
import { allQuestions, type QuestionSummary } from '../../review/questions.ts'
import { countPeople } from '../../workspace/identity/lineage.ts'
import { lastRun, type Run, type WrittenFiles } from '../../workspace/meta.ts'
import type { Source } from '../../workspace/sources.ts'
import type { Overview, PolicySummary, SourceSummary } from '../../workspace/summary.ts'
import { countDecidedPairs } from '../../workspace/verdicts.ts'
import type { Workspace } from '../../workspace/workspace.ts'

export function overviewOf(workspace: Workspace, files: WrittenFiles | undefined = workspace.get('files')): Overview {
  const { db } = workspace
  return db.read(() => {
    const run = lastRun(workspace)
    const sources = sourcesAsCorrected(workspace)
    const reasons = db.rows<[Reason, number]>('SELECT reason, count(*) FROM queue GROUP BY reason ORDER BY 2 DESC')
    const questions = allQuestions(workspace)
    const nobody = sum(files?.nobodyByBlock ?? [])
    return {
      records: sum(sources.map(({ records }) => records)),
      people: countPeople(workspace) - nobody,
      nobody,
      questions: questions.length,
      questionsByReason: byReason(questions),
      review: sum(reasons.map(([, count]) => count)),
      reviewByReason: Object.fromEntries(reasons),
      verdicts: countDecidedPairs(workspace),
      contradictions: db.count(`SELECT count(*) FROM (${CONTRADICTED_PAIRS})`),
      withheld: sum(files?.withheldByBlock ?? []),
      deceased: sum(files?.restrictedByBlock?.map(([deceased]) => deceased) ?? []),
      optedOut: sum(files?.restrictedByBlock?.map(([, optedOut]) => optedOut) ?? []),
      sources: sources.map((source) => summarizeSource(source, run)),
      pairs: run.pairs,
      thresholds: { auto: run.settings.auto, review: run.settings.review },
      assume: run.settings.assume,
      changes: run.changes,
      addedSinceFit: run.topUps?.added || undefined,
      warnings: eachOnce([...run.warnings, ...amountsRemark(files), ...sources.flatMap(({ warnings }) => warnings)]),
      ranAt: run.at,
      policy: policySummary(workspace),
    }
  })
}

function eachOnce(warnings: Overview['warnings']): Overview['warnings'] {
  return [...new Map(warnings.map((warning) => [isNotice(warning) ? wordNotice(warning) : warning, warning])).values()]
}

function byReason(questions: readonly QuestionSummary[]): Overview['questionsByReason'] {
  return [...new Set(questions.map(({ reason }) => reason))]
    .map((reason) => {
      const gains = questions.filter((question) => question.reason === reason).map(({ gain }) => gain)
      return { reason, questions: gains.length, gain: sum(gains) }
    })
    .sort((one, other) => other.gain - one.gain)
}

export function policySummary(workspace: Workspace): PolicySummary {
  const { pack = 'default', secondReviewer = false } = workspace.get('rules') ?? {}
  return { pack, secondReviewer, noEgress: isEgressForbidden(), encrypted: workspace.encrypted }
}

function summarizeSource(source: Source, run: Run): SourceSummary {
  const { name, label, records, headers, mapping, dateOrder, quality, rows } = source
  return {
    name,
    file: label,
    records,
    ...(run.sources[source.id] ?? { status: 'kept' }),
    idColumn: headers[mapping.idColumn ?? -1],
    dateOrder,
    columns: describeColumns(source),
    rows,
    quality,
  }
}

export function describeColumns({
  headers,
  mapping,
  consent,
}: Pick<Source, 'headers' | 'mapping' | 'consent'>): SourceSummary['columns'] {
  return headers.map((header, at) => ({
    header,
    field: mapping.columns.find(({ column }) => column === at)?.field,
    consent: consentUseOf(consent, at),
  }))
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0)
}

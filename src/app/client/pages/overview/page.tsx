import { ArrowRight, FileDown } from 'lucide'
import type { VNode } from 'preact'
import { OVERVIEW_WORDS } from '../../../../reconcile/reports/overview/overview-words.ts'
import type { Changes, Overview } from '../../../../reconcile/workspace/summary.ts'
import { useAction } from '../../state/action.ts'
import { askForFile, saveFile } from '../../state/api.ts'
import { linkTo } from '../../state/route.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Callout, ProblemCallout, Warnings } from '../../ui/callout.tsx'
import { Card, Figures, Page } from '../../ui/layout.tsx'
import { COMMON } from '../../words/common.ts'
import { NEXT_STEPS } from '../../words/overview.ts'
import { REVIEW } from '../../words/review.ts'
import { language, say, sayNumber, sayTime } from '../../words/say.ts'
import { SHELL } from '../../words/shell.ts'
import { Quality, Reasons } from './breakdowns.tsx'
import { ScoreChart } from './score-chart.tsx'
import { ToDoCard } from './to-do.tsx'

const FIGURES = ['records', 'people', 'review', 'withheld'] as const

export function OverviewPage(): VNode | null {
  const words = say(OVERVIEW_WORDS)
  const { overview } = useWorkspace()
  const action = useAction()
  if (!overview) return null

  const saveReport = (): Promise<void> =>
    action.run(async () => saveFile(await askForFile('report', { language: language() })))

  return (
    <Page
      tabTitle={words.title}
      lead={words.ranAt(sayTime(overview.ranAt))}
      actions={
        <Button icon={FileDown} onClick={saveReport}>
          {say(NEXT_STEPS).saveReport}
        </Button>
      }
    >
      <ProblemCallout problem={action.problem} />
      <Figures
        figures={FIGURES.map((figure) => [
          words[figure],
          sayNumber(overview[figure === 'review' ? 'questions' : figure]),
        ])}
      />
      {overview.deceased + overview.optedOut > 0 && (
        <p class="soft small">{words.restricted(sayNumber(overview.deceased), sayNumber(overview.optedOut))}</p>
      )}
      <NextStep overview={overview} />
      <Warnings warnings={overview.warnings} />
      <ToDoCard />
      <Card title={words.scores} lead={words.scoresNote}>
        <ScoreChart overview={overview} />
      </Card>
      <div class="columns">
        <Quality sources={overview.sources} />
        <div class="stack">
          <Reasons byReason={overview.reviewByReason} />
          {overview.changes && <Changed changes={overview.changes} />}
        </div>
      </div>
    </Page>
  )
}

function NextStep({
  overview: { review, questions, contradictions, people, withheld },
}: {
  overview: Overview
}): VNode {
  const [words, reviewWords] = [say(NEXT_STEPS), say(REVIEW)]
  const link = (page: string, text: string): VNode => (
    <LinkButton kind="primary" icon={ArrowRight} href={linkTo(page)}>
      {text}
    </LinkButton>
  )
  if (contradictions > 0) {
    return <Callout tone="caution" title={words.conflicts} action={link('history', words.seeConflicts)} />
  }
  if (review === 0 && withheld >= people) {
    return (
      <Callout tone="caution" title={words.allWithheld} action={link('people', say(SHELL).pages.people)}>
        <p>{words.allWithheldText}</p>
      </Callout>
    )
  }
  return review > 0 ? (
    <Callout title={words.toReview(say(COMMON).questions(questions))} action={link('review', words.startReview)}>
      <p>{words.toReviewText}</p>
    </Callout>
  ) : (
    <Callout tone="good" title={reviewWords.finished} action={link('export', reviewWords.toExport)}>
      <p>{reviewWords.finishedText}</p>
    </Callout>
  )
}

function Changed({ changes }: { changes: Changes }): VNode {
  const words = say(OVERVIEW_WORDS)
  const counts = (Object.entries(changes) as [keyof Changes, number][]).filter(([, count]) => count > 0)
  return (
    <Card title={words.changes} lead={counts.length === 0 && words.noChanges}>
      {counts.length > 0 && (
        <ul class="divided">
          {counts.map(([change, count]) => (
            <li key={change} class="spread">
              {words.change[change]} <span class="number strong">{sayNumber(count)}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  )
}

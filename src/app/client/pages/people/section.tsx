import type { VNode } from 'preact'
import { PairCard } from '../../compare/pair-card.tsx'
import { reviewerName } from '../../state/preferences.ts'
import { useQuery } from '../../state/query.ts'
import { Page } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Tabs } from '../../ui/tabs.tsx'
import { lastOutcome } from '../../ui/toast.tsx'
import { PEOPLE } from '../../words/people.ts'
import { say } from '../../words/say.ts'
import { aboutPair, DecisionBar } from '../review/decision-bar.tsx'
import { Households } from './households.tsx'
import { PersonPage } from './person-page.tsx'
import { PeopleSearch } from './search.tsx'

export function PeopleSection({ rest: [view, left, right] }: { rest: string[] }): VNode {
  const words = say(PEOPLE)
  if (view === 'compare') return <ComparePage left={Number(left)} right={Number(right)} />
  if (view && view !== 'households') return <PersonPage id={view} />
  const tabs = <Tabs section="people" current={view} views={{ '': words.everyone, households: words.households }} />
  return (
    <Page tabTitle={words.title} lead={view && words.householdsLead} actions={tabs}>
      {view ? <Households /> : <PeopleSearch />}
    </Page>
  )
}

/** Any two records, in the queue or not. */
function ComparePage({ left, right }: { left: number; right: number }): VNode {
  const query = useQuery('pair', { left, right, reviewer: reviewerName() })
  return (
    <Page tabTitle={say(PEOPLE).compareTitle}>
      <Loaded query={query}>
        {(pair) => (
          <>
            <PairCard pair={pair} />
            <DecisionBar {...aboutPair(pair)} ready={query.current} onDone={(outcome) => lastOutcome.set(outcome)} />
          </>
        )}
      </Loaded>
    </Page>
  )
}

import { CloudDownload, ListChecks } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { allows, policyOf } from '../../../../reconcile/consent/packs.ts'
import { useAction } from '../../state/action.ts'
import { ask, type Output } from '../../state/api.ts'
import { useQuery } from '../../state/query.ts'
import { linkTo } from '../../state/route.ts'
import { Store, useStore } from '../../state/store.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Callout, ProblemCallout, Warnings } from '../../ui/callout.tsx'
import { Checkbox, Radios, TextField, toggled } from '../../ui/inputs.tsx'
import { Card, Page } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { CRM } from '../../words/crm.ts'
import { say, sayNumber, sayTime } from '../../words/say.ts'
import { SHELL } from '../../words/shell.ts'
import { Plan } from './plan.tsx'

type Crm = Output<'crms'>[number]

/** Kept outside the page, which sends the user to Review and to people's pages. */
const typedAddresses = new Store<Record<string, string>>({})

export function CrmPage(): VNode {
  const words = say(CRM)
  const { policy } = useWorkspace()
  const query = useQuery('crms', {})
  return (
    <Page tabTitle={say(SHELL).pages.crm} lead={words.lead}>
      {allows(policyOf(policy), 'egress') ? (
        <Loaded query={query}>{(crms) => <Connection crms={crms} />}</Loaded>
      ) : (
        <Callout title={words.forbidden} />
      )}
    </Page>
  )
}

function Connection({ crms }: { crms: Crm[] }): VNode {
  const words = say(CRM)
  const [chosen, setChosen] = useState((crms.find(({ endpoint }) => endpoint) ?? crms[0]).name)
  const typed = useStore(typedAddresses)
  const crm = crms.find(({ name }) => name === chosen) ?? crms[0]
  const endpoint = typed[crm.name] ?? crm.endpoint
  return (
    <>
      <div class="card">
        <Radios
          label={words.system}
          value={crm.name}
          options={crms.map(({ name, title }) => [name, title])}
          onChange={setChosen}
        />
        <TextField
          label={words.endpoint}
          value={endpoint}
          placeholder="https://"
          help={crm.hasCredential ? words.credential(crm.variable) : undefined}
          onInput={(text) => typedAddresses.set({ ...typed, [crm.name]: text })}
        />
        {!crm.hasCredential && <Callout tone="caution" title={words.noCredential(crm.variable)} />}
      </div>
      {crm.canBePulled && <Pull key={crm.name} crm={crm} endpoint={endpoint.trim()} />}
      {/* A plan holds only for the address and the pull that it was made for. */}
      <Push key={[crm.name, endpoint, crm.pulled?.at].join()} crm={crm} endpoint={endpoint.trim()} />
    </>
  )
}

function Pull({ crm: { name, pulled }, endpoint }: { crm: Crm; endpoint: string }): VNode {
  const words = say(CRM)
  const [result, setResult] = useState<Output<'pull'>>()
  const action = useAction()
  const pull = (replace: boolean): Promise<void> =>
    action.run(async () => setResult(await ask('pull', { crm: name, endpoint, replace })))
  const wouldRemoveMuch = action.problem?.notice?.code === 'would-remove-much'
  return (
    <Card
      title={words.pullTitle}
      lead={pulled ? words.pulled(sayNumber(pulled.contacts), sayTime(pulled.at)) : words.notPulled}
      actions={
        <Button
          kind={pulled ? 'plain' : 'primary'}
          icon={CloudDownload}
          disabled={!endpoint}
          busy={action.busy}
          onClick={() => pull(false)}
        >
          {words.pull}
        </Button>
      }
    >
      <ProblemCallout
        problem={action.problem}
        action={wouldRemoveMuch && <Button onClick={() => pull(true)}>{words.pullAnyway}</Button>}
      />
      {result && <Warnings warnings={result.warnings} />}
      {result && result.review > 0 && (
        <Callout
          title={words.toReview(sayNumber(result.review))}
          action={<LinkButton href={linkTo('review')}>{words.review}</LinkButton>}
        />
      )}
    </Card>
  )
}

function Push({ crm, endpoint }: { crm: Crm; endpoint: string }): VNode {
  const words = say(CRM)
  const [ticked, setTicked] = useState(crm.sources.filter(({ isChosen }) => isChosen).map(({ name }) => name))
  const [households, setHouseholds] = useState(false)
  const [summary, setSummary] = useState<Output<'push'>>()
  const action = useAction()
  const sources = [...ticked, ...(crm.pulled ? [crm.pulled.source] : [])]
  const push = (undo: boolean, expected?: string): Promise<void> =>
    action.run(async () => {
      const answer = ask('push', { crm: crm.name, endpoint, sources, households, undo, expected })
      await answer.then(setSummary, () => setSummary(undefined))
      await answer
    })
  function change(set: () => void): void {
    set()
    setSummary(undefined)
  }

  return (
    <>
      <Card title={words.pushTitle} lead={words.pushLead}>
        <fieldset>
          <legend>{words.sources(crm.title)}</legend>
          <div class="row loose">
            {crm.sources.length === 0 && <p class="soft small">{words.noSources}</p>}
            {crm.sources.map(({ name, records }) => (
              <Checkbox
                key={name}
                label={`${name} (${sayNumber(records)})`}
                checked={ticked.includes(name)}
                onChange={(on) => change(() => setTicked(toggled(ticked, name, on)))}
              />
            ))}
          </div>
        </fieldset>
        <div class="row apart">
          <Checkbox label={words.households} checked={households} onChange={(on) => change(() => setHouseholds(on))} />
          <div class="row">
            <Button kind="quiet" disabled={!endpoint || action.busy} onClick={() => push(true)}>
              {words.showUndo}
            </Button>
            <Button
              kind={summary || (crm.canBePulled && !crm.pulled) ? 'plain' : 'primary'}
              icon={ListChecks}
              disabled={!endpoint || sources.length === 0}
              busy={action.busy && !summary}
              onClick={() => push(false)}
            >
              {words.showPlan}
            </Button>
          </div>
        </div>
      </Card>
      <ProblemCallout problem={action.problem} />
      {summary && (
        <Plan
          key={`${summary.plan} ${summary.applied}`}
          summary={summary}
          busy={action.busy}
          onApply={() => push(summary.undo, summary.plan)}
        />
      )}
    </>
  )
}

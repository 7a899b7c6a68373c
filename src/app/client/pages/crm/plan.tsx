import { CloudUpload } from 'lucide'
import type { VNode } from 'preact'
import type { Output } from '../../state/api.ts'
import { linkTo } from '../../state/route.ts'
import { Button } from '../../ui/button.tsx'
import { Callout, Warnings } from '../../ui/callout.tsx'
import { Card, Result, Tag } from '../../ui/layout.tsx'
import { Table } from '../../ui/table.tsx'
import { CRM } from '../../words/crm.ts'
import { say, sayNumber } from '../../words/say.ts'

type Summary = Output<'push'>

const PEOPLE_NAMED = 20

/** What a push or an undo would change, or has changed. */
export function Plan({ summary, busy, onApply }: { summary: Summary; busy: boolean; onApply(): void }): VNode {
  const words = say(CRM)
  const { title: crm, applied, undo, contacts, heldBack, leftInPlace, notShown } = summary
  const title = words.titles[applied ? (undo ? 'undone' : 'done') : undo ? 'undoPlan' : 'plan']
  const hasWork = summary.created + summary.updated > 0
  const counts = Object.entries(words.counts).map(
    ([what, label]) => [label, summary[what as keyof typeof words.counts]] as const,
  )
  return (
    <Result>
      <Card
        title={title}
        lead={applied ? undefined : hasWork ? words.nothingSent : words.nothingToSend}
        actions={
          !applied &&
          (hasWork || undo) && (
            <Button kind="primary" icon={CloudUpload} busy={busy} single onClick={onApply}>
              {words.apply(crm)}
            </Button>
          )
        }
      >
        <div class="row">
          {counts.map(([label, count]) => count > 0 && <Tag key={label}>{`${label}: ${sayNumber(count)}`}</Tag>)}
        </div>
        <Warnings warnings={summary.warnings} />
        {Object.entries(words.heldBack).map(([reason, text]) => {
          const people = heldBack.filter((held) => held.reason === reason).map(({ person }) => person)
          const links = people.slice(0, PEOPLE_NAMED).map((person, at) => [
            at > 0 && ', ',
            <a key={person} href={linkTo('people', person)}>
              {person}
            </a>,
          ])
          return (
            people.length > 0 && (
              <p key={reason} class="soft small">
                {text}: {links}
                {people.length > PEOPLE_NAMED && '…'}
              </p>
            )
          )
        })}
        {contacts.length > 0 && (
          <Table label={title} class="stacking" headers={words.headers}>
            {contacts.map((contact, at) => (
              <ContactRow key={at} contact={contact} />
            ))}
          </Table>
        )}
        {notShown > 0 && <p class="soft small">{words.notShown(sayNumber(notShown))}</p>}
        {leftInPlace.length > 0 && (
          <Callout title={words.leftInPlace(crm)}>
            <ul class="bullets">
              {leftInPlace.map(({ crmId, name }) => (
                <li key={crmId}>{`${name} (${crmId})`}</li>
              ))}
            </ul>
          </Callout>
        )}
      </Card>
    </Result>
  )
}

type Contact = Summary['contacts'][number]

function ContactRow({ contact }: { contact: Contact }): VNode {
  const words = say(CRM)
  const { action, outcome, code, person, crmId, name, changes } = contact
  const trouble = words.outcomes[outcome as keyof typeof words.outcomes] as string | undefined
  return (
    <tr>
      <td>
        <p class="strong">{name || person}</p>
        <p class="soft small">{action === 'create' ? words.newContact : crmId && `ID ${crmId}`}</p>
        {trouble && <Tag tone="caution">{code ? `${trouble}: ${code}` : trouble}</Tag>}
      </td>
      <td>
        {changes.map((change, at) => (
          <Change key={at} change={change} isNew={action === 'create'} />
        ))}
      </td>
      <td class="soft">{[...new Set(changes.flatMap(({ source }) => source ?? []))].join(', ')}</td>
    </tr>
  )
}

function Change({ change, isNew }: { change: Contact['changes'][number]; isNew: boolean }): VNode {
  const words = say(CRM)
  const { field, old, obstacle, isRepair } = change
  const isBox = /^(no[A-Z]|deceased)/.test(field)
  const shown = (value: string): string => (isBox ? (value ? words.ticked : words.unticked) : value || words.empty)
  return (
    <p>
      <span class="soft">{`${words.fields[field]}: ${isNew ? '' : `${shown(old)} → `}`}</span>
      {shown(change.new)} {obstacle && <Tag tone="caution">{words.obstacles[obstacle]}</Tag>}
      {isRepair && <Tag>{words.repair}</Tag>}
    </p>
  )
}

import { Trash2 } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { PersonReport } from '../../../../reconcile/review/person-report.ts'
import { LONGEST_NOTE, LONGEST_REVIEWER_NAME } from '../../../limits.ts'
import { useAction } from '../../state/action.ts'
import { ask } from '../../state/api.ts'
import { preferences } from '../../state/preferences.ts'
import { goTo } from '../../state/route.ts'
import { Button } from '../../ui/button.tsx'
import { Callout, ProblemCallout } from '../../ui/callout.tsx'
import { Confirm } from '../../ui/dialog.tsx'
import { TextField } from '../../ui/inputs.tsx'
import { nameOf } from '../../ui/person-link.tsx'
import { COMMON } from '../../words/common.ts'
import { PEOPLE } from '../../words/people.ts'
import { say } from '../../words/say.ts'
import { SHELL } from '../../words/shell.ts'

type Props = { person: PersonReport }

/** Why the person is withheld, and the way to end a refusal that no file holds any more. */
export function Withholding({ person: { id, withheld, withheldBy, hasLastingRefusal } }: Props): VNode | null {
  const words = say(PEOPLE)
  const action = useAction()
  const [signature, setSignature] = useState<{ reviewer: string; note: string }>()
  if (!withheld && !hasLastingRefusal) return null

  const lift = (signed: NonNullable<typeof signature>): Promise<void> =>
    action.run(async () => {
      await ask('liftRefusal', { person: id, ...signed })
      setSignature(undefined)
    })
  const button = (withheld === 'revoked' || hasLastingRefusal) && (
    <Button onClick={() => setSignature({ reviewer: preferences.value.reviewer, note: '' })}>{words.lift}</Button>
  )
  const title = withheld === 'no person' ? words.notListed : withheld ? words.withheld : words.restricted
  return (
    <>
      <Callout tone="caution" title={title} action={button}>
        {withheld && (
          <p>{withheld === 'revoked' && hasLastingRefusal ? words.refusedEarlier : words.withheldBecause[withheld]}</p>
        )}
        {withheldBy && <p>{words.withheldBy(withheldBy)}</p>}
      </Callout>
      {signature && (
        <Confirm
          title={words.liftTitle}
          lead={words.liftLead}
          confirm={words.liftConfirm}
          kind="primary"
          disabled={signature.reviewer.trim() === ''}
          busy={action.busy}
          onConfirm={() => lift(signature)}
          onClose={() => setSignature(undefined)}
        >
          <TextField
            label={say(SHELL).yourName}
            value={signature.reviewer}
            maxLength={LONGEST_REVIEWER_NAME}
            onInput={(reviewer) => setSignature({ ...signature, reviewer })}
          />
          <TextField
            label={words.liftNote}
            value={signature.note}
            maxLength={LONGEST_NOTE}
            onInput={(note) => setSignature({ ...signature, note })}
          />
          <ProblemCallout problem={action.problem} />
        </Confirm>
      )}
    </>
  )
}

export function ForgetButton({ person }: Props): VNode {
  const words = say(PEOPLE)
  const action = useAction()
  const [asking, setAsking] = useState(false)
  const forget = (): Promise<void> =>
    action.run(async () => {
      await ask('forget', { person: person.id })
      goTo('people')
    })
  return (
    <>
      <Button kind="quiet" icon={Trash2} onClick={() => setAsking(true)}>
        {words.forget}
      </Button>
      {asking && (
        <Confirm
          title={words.forgetTitle(nameOf(person))}
          lead={words.forgetLead(say(COMMON).records(person.recordCount))}
          confirm={words.forgetConfirm}
          busy={action.busy}
          onConfirm={forget}
          onClose={() => setAsking(false)}
        >
          <ProblemCallout problem={action.problem} />
        </Confirm>
      )}
    </>
  )
}

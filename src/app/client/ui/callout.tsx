import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { isNotice, type Notice } from '../../../text/notice.ts'
import type { Problem } from '../state/api.ts'
import { SAID_BY_THE_PAGE, sayNotice } from '../words/advice.ts'
import { COMMON } from '../words/common.ts'
import { say } from '../words/say.ts'
import { Button } from './button.tsx'
import { Icon } from './icon.tsx'

const LISTED_AT_FIRST = 6

/** Refused whatever the user's policy is, so their heading must not blame it. */
const UNDER_ANY_POLICY = [
  'refusal-still-in-file',
  'would-remove-much',
  'would-remove-columns',
  'would-replace-namesake',
]

const ICONS = { plain: Info, good: CircleCheck, caution: TriangleAlert, bad: CircleAlert }

interface CalloutProps {
  tone?: keyof typeof ICONS
  title: ComponentChildren
  action?: ComponentChildren
  children?: ComponentChildren
}

export function Callout({ tone = 'plain', title, action, children }: CalloutProps): VNode {
  return (
    <div class={`callout ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon of={ICONS[tone]} />
      <div>
        <p class="strong">{title}</p>
        {children}
      </div>
      {action}
    </div>
  )
}

export function ProblemCallout({ problem, action }: { problem?: Problem; action?: ComponentChildren }): VNode | null {
  if (!problem) return null
  const code =
    problem.code === 'policy' && UNDER_ANY_POLICY.includes(problem.notice?.code ?? '') ? 'usage' : problem.code
  return (
    <Callout tone="bad" title={say(COMMON).problems[code]} action={action}>
      {problem.message && (
        <p class="lines">
          <Worded notice={problem.notice ?? problem.message} />
        </p>
      )}
    </Callout>
  )
}

/** A workspace of format 1 holds its warnings as English text, until its files are read again. */
function Worded({ notice }: { notice: Notice | string }): VNode {
  return isNotice(notice) ? <span>{sayNotice(notice)}</span> : <span lang="en">{notice}</span>
}

export function Warnings(props: { title?: string; warnings: readonly (Notice | string)[] }): VNode | null {
  const { title } = props
  const warnings = props.warnings.filter((warning) => !isNotice(warning) || !SAID_BY_THE_PAGE.includes(warning.code))
  const [listed, setListed] = useState(LISTED_AT_FIRST)
  if (warnings.length === 0) return null
  return (
    <Callout tone="caution" title={title ?? say(COMMON).warnings}>
      <ul class="bullets">
        {warnings.slice(0, listed).map((warning, at) => (
          <li key={at}>
            <Worded notice={warning} />
          </li>
        ))}
      </ul>
      {warnings.length > listed && (
        <Button kind="quiet" onClick={() => setListed(warnings.length)}>
          {say(COMMON).more(warnings.length - listed)}
        </Button>
      )}
    </Callout>
  )
}

import type { VNode } from 'preact'
import type { PersonCard } from '../../../reconcile/workspace/views.ts'
import { Callout } from '../ui/callout.tsx'
import { nameOf } from '../ui/person-link.tsx'
import { COMMON } from '../words/common.ts'
import { say } from '../words/say.ts'

/** The people whom an act would join or divide, shown before it is taken. */
export function Regrouping({ changes }: { changes: { title: string; people: PersonCard[] }[] }): VNode {
  return (
    <div class="stack close" role="alert">
      {changes.map(({ title, people }, change) => (
        <Callout key={change} tone="caution" title={title}>
          <ul class="bullets">
            {people.map((person, at) => (
              <li key={at}>
                <bdi class="strong">{nameOf(person)}</bdi>
                {' · '}
                {[person.birthDate, person.address, person.contact, say(COMMON).records(person.recordCount)]
                  .filter(Boolean)
                  .join(' · ')}
              </li>
            ))}
          </ul>
        </Callout>
      ))}
    </div>
  )
}

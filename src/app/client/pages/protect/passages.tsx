import { Eye } from 'lucide'
import type { ComponentChildren, VNode } from 'preact'
import type { InspectedPassage } from '../../../../protect/files/protect-chosen.ts'
import { Icon } from '../../ui/icon.tsx'
import { toggled } from '../../ui/inputs.tsx'
import { placeIn } from '../../words/places.ts'
import { PROTECT, TYPE_NAMES } from '../../words/protect.ts'
import { language, say } from '../../words/say.ts'
import type { Choosing } from './choices.ts'

export function typeName(type: string): string {
  const names: Record<string, string> = say(TYPE_NAMES)
  return names[type] ?? type
}

/** The cells of one row, or the blocks of one page, go on one line. */
function byPlace(passages: InspectedPassage[]): { place: string; passages: InspectedPassage[] }[] {
  const lines: { place: string; passages: InspectedPassage[] }[] = []
  for (const passage of passages) {
    const place = passage.place.replace(/cell [A-Z]+(\d+)$/, 'row $1').replace(/, column.*$/, '')
    if (lines.at(-1)?.place !== place) lines.push({ place, passages: [] })
    lines[lines.length - 1].passages.push(passage)
  }
  return lines
}

export function Passages({ passages, choosing }: { passages: InspectedPassage[]; choosing?: Choosing }): VNode {
  // A document's properties hold counters, which say nothing out of their place.
  const lines = byPlace(
    passages.filter(
      ({ place, text, finds }) => !(place === 'properties' && finds.length === 0 && /^\d{0,3}$/.test(text)),
    ),
  )
  return (
    <div class={lines.length > 1 ? 'divided' : undefined}>
      {lines.map((line, at) => (
        <p key={at} class="passage">
          {lines.length > 1 && <span class="place">{placeIn(language(), line.place)}</span>}
          {line.passages.map((passage, within) => (
            <span key={within} class="piece">
              {choosing ? highlighted(passage, choosing) : passage.text}
            </span>
          ))}
        </p>
      ))}
    </div>
  )
}

function highlighted({ text, finds }: InspectedPassage, { choices, choose }: Choosing): ComponentChildren {
  const parts = finds.map(({ type, start, end, hidden, value = text.slice(start, end) }, at) => {
    const toggle = (): void =>
      choose({
        visibleValues: toggled(choices.visibleValues, value.toLowerCase(), hidden),
        visibleTypes: hidden ? choices.visibleTypes : toggled(choices.visibleTypes, type, false),
      })
    return [
      text.slice(finds[at - 1]?.end ?? 0, start),
      <button
        key={start}
        type="button"
        class="find"
        aria-pressed={hidden}
        title={say(PROTECT).hide(typeName(type))}
        onClick={toggle}
      >
        {text.slice(start, end)} <small>{hidden ? typeName(type) : <Icon of={Eye} />}</small>
      </button>,
    ]
  })
  return [parts, text.slice(finds.at(-1)?.end ?? 0)]
}

import { Copy, Download } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { applyEdits } from '../../../../text/edits.ts'
import { LONGEST_PASTED_TEXT } from '../../../limits.ts'
import { saveFile } from '../../state/api.ts'
import { useQuery, useSettled } from '../../state/query.ts'
import { useStore } from '../../state/store.ts'
import { Button } from '../../ui/button.tsx'
import { Callout } from '../../ui/callout.tsx'
import { PRIVATE_TYPING } from '../../ui/inputs.tsx'
import { Card } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { PROTECT } from '../../words/protect.ts'
import { say } from '../../words/say.ts'
import { ALL_HIDDEN, NOTHING_PASTED, pasted, useChoices } from './choices.ts'
import { Finds } from './finds.tsx'

function isOneKeystroke(before: string, after: string): boolean {
  const [short, long] = before.length < after.length ? [before, after] : [after, before]
  let at = 0
  while (at < short.length && short[at] === long[at]) at++
  return short.slice(at) === long.slice(at + 1)
}

/** Anything but a single keystroke may bring another note, in which the same name must not stay visible unasked. */
function setText(text: string): void {
  const { text: before, visible } = pasted.value ?? NOTHING_PASTED
  pasted.set({ text, visible: text !== '' && isOneKeystroke(before, text) ? visible : ALL_HIDDEN })
}

export function ProtectText(): VNode {
  const words = say(PROTECT)
  const { text } = useStore(pasted) ?? NOTHING_PASTED
  const settled = useSettled(text)
  const tooLong = settled.length > LONGEST_PASTED_TEXT
  return (
    <>
      <label class="field">
        <span class="strong small">{words.paste}</span>
        <textarea {...PRIVATE_TYPING} rows={7} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      {tooLong && <Callout tone="bad" title={words.tooLong} />}
      {!tooLong && settled.trim() !== '' && <Inspected text={settled} typing={text !== settled} />}
    </>
  )
}

function Inspected({ text, typing }: { text: string; typing: boolean }): VNode {
  const choosing = useChoices()
  const query = useQuery('inspectText', { text, choices: choosing.choices }, 0)
  return (
    <Loaded query={query}>
      {(inspection) => (
        <Finds inspection={inspection} {...choosing}>
          <SafeText
            text={inspection.passages.map((passage) => applyEdits(passage.text, passage.edits)).join('')}
            ready={query.current && !typing && choosing.settled}
          />
        </Finds>
      )}
    </Loaded>
  )
}

function SafeText({ text, ready }: { text: string; ready: boolean }): VNode {
  const words = say(PROTECT)
  const [copied, setCopied] = useState<string>()
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(text))
  return (
    <Card title={words.safeCopy} lead={words.caveat}>
      <p class="passage safe">{text}</p>
      <div class="row">
        {/* Browsers offer the clipboard only on this machine, not to a tablet that reaches the app over a network. */}
        {navigator.clipboard && (
          <Button kind="primary" icon={Copy} disabled={!ready} onClick={copy}>
            {words.copy}
          </Button>
        )}
        <Button icon={Download} disabled={!ready} onClick={() => saveFile(new File([text], 'safe-copy.txt'))}>
          {words.download}
        </Button>
        <span class="soft" role="status">
          {copied === text && words.copied}
        </span>
      </div>
    </Card>
  )
}

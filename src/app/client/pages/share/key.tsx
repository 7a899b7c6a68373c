import { KeyRound } from 'lucide'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useAction } from '../../state/action.ts'
import { ask, askForFile, saveFile } from '../../state/api.ts'
import { useQuery } from '../../state/query.ts'
import { useStore } from '../../state/store.ts'
import { TabStore } from '../../state/tab-store.ts'
import { Button, FileButton } from '../../ui/button.tsx'
import { Callout, ProblemCallout } from '../../ui/callout.tsx'
import { Confirm } from '../../ui/dialog.tsx'
import { Tag } from '../../ui/layout.tsx'
import { RELEASE } from '../../words/release.ts'
import { say } from '../../words/say.ts'

const LONGEST_KEY_FILE = 4096

/** For this tab alone, and never on disk: whoever holds it can look people up. */
export const keyInUse = new TabStore<{ file: string; releaseKey: string; fingerprint: string }>('key')

async function takeKey(file: File): Promise<void> {
  keyInUse.set(undefined)
  const releaseKey = await file.slice(0, LONGEST_KEY_FILE).text()
  keyInUse.set({ file: file.name, releaseKey, fingerprint: await ask('fingerprint', { releaseKey }) })
}

export function KeyChooser({ mayMake }: { mayMake?: boolean }): VNode {
  const words = say(RELEASE)
  const key = useStore(keyInUse)
  const last = useQuery('lastFingerprint', {}).data?.fingerprint
  const action = useAction()
  const [asking, setAsking] = useState(false)
  const makeKey = (): Promise<void> =>
    action.run(async () => {
      setAsking(false)
      const file = await askForFile('newKey', {})
      saveFile(file)
      await takeKey(file)
    })
  return (
    <>
      <div class="row">
        <FileButton onChoose={([file]) => action.run(() => takeKey(file))}>{words.chooseKey}</FileButton>
        {mayMake && (
          <Button single onClick={() => (key || last ? setAsking(true) : makeKey())}>
            {words.newKey}
          </Button>
        )}
        <span role="status">
          {key && (
            <Tag tone="good" icon={KeyRound}>
              {words.usingKey(key.file, key.fingerprint)}
            </Tag>
          )}
        </span>
      </div>
      {last && !key && <p class="soft small">{words.lastKey(last)}</p>}
      {last && key && key.fingerprint !== last && (
        <Callout tone="caution" title={words.otherKey}>
          <p>{words.lastKey(last)}</p>
        </Callout>
      )}
      <ProblemCallout problem={action.problem} />
      {asking && (
        <Confirm
          title={words.replaceKey}
          lead={words.replaceKeyText}
          confirm={words.replaceKeyNow}
          onConfirm={makeKey}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}

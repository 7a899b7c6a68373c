import { PackageCheck } from 'lucide'
import type { VNode } from 'preact'
import { ask, type Output, type Problem, problemOf } from '../../state/api.ts'
import { refresh, useQuery } from '../../state/query.ts'
import { Store, useStore } from '../../state/store.ts'
import { TabStore } from '../../state/tab-store.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Callout, ProblemCallout } from '../../ui/callout.tsx'
import { type Option, Select, TextField } from '../../ui/inputs.tsx'
import { Card } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { sayNotice } from '../../words/advice.ts'
import { PROTECT } from '../../words/protect.ts'
import { RELEASE } from '../../words/release.ts'
import { say } from '../../words/say.ts'
import { wordsIn } from '../protect/choices.ts'
import { alsoHidden, choose, type ReleaseChoices } from './choices.ts'
import { KeyChooser, keyInUse } from './key.tsx'
import { LookInside } from './look-inside.tsx'
import { Report } from './report.tsx'

const GROUP_SIZES = [2, 3, 5, 11]

/** Kept outside the page, so that the user can work elsewhere while a release is made. */
const making = new Store<{ busy?: boolean; problem?: Problem; report?: Output<'releaseReport'> }>({})
/** A reload brings it back, whether or not the release is finished. */
const begun = new TabStore<{ asked: string; id: string }>('release')

begun.listeners.add(async (release) => {
  if (!release) return
  making.set({ busy: true })
  try {
    making.set({ report: await ask('releaseReport', { id: release.id }) })
  } catch (error) {
    making.set({ problem: problemOf(error) })
  }
  refresh()
})

/** `files` tells one set of waiting files from another. */
export function MakeRelease({ choices, files }: { choices: ReleaseChoices; files: string }): VNode {
  const words = say(RELEASE)
  const { folder } = useWorkspace()
  const key = useStore(keyInUse)
  const typed = useStore(alsoHidden)
  const { busy, problem, report } = useStore(making)
  const made = useStore(begun)
  const request = { ...choices, deny: wordsIn(typed) }
  const asked = JSON.stringify([request, files, key?.fingerprint])
  // A release that was made under other choices must not be saved in the belief that it follows these.
  const isCurrent = made?.asked === asked

  async function make(): Promise<void> {
    if (!key || making.value.busy) return
    making.set({ busy: true })
    begun.set(undefined)
    try {
      begun.set({ asked, ...(await ask('release', { ...request, releaseKey: key.releaseKey })) })
    } catch (error) {
      making.set({ problem: problemOf(error) })
    }
  }

  return (
    <>
      <Card
        title={words.pseudonyms}
        lead={
          <>
            {words.keyText} {words.workspaceToo} <code>{folder}</code>
          </>
        }
      >
        <KeyChooser mayMake />
        <div class="columns">
          <TextField
            label={words.namespace}
            help={words.namespaceHelp}
            value={choices.namespace}
            onInput={(namespace) => choose({ namespace })}
          />
          <Select
            label={words.k}
            value={String(choices.k ?? '')}
            options={[
              ['', words.kOff],
              ...GROUP_SIZES.map((size): Option<string> => [String(size), words.kAtLeast(size)]),
            ]}
            onChange={(size) => choose({ k: Number(size) || undefined })}
          />
        </div>
        <TextField
          label={say(PROTECT).alsoHide}
          help={words.alsoHideHelp}
          value={typed}
          onInput={(text) => alsoHidden.set(text)}
        />
        <div class="row end">
          <span class="soft small" role="status">
            {!key ? words.needsKey : busy && words.making}
          </span>
          <Button kind={isCurrent ? 'plain' : 'primary'} icon={PackageCheck} disabled={!key} busy={busy} onClick={make}>
            {words.make}
          </Button>
        </div>
      </Card>
      <ProblemCallout problem={problem} />
      {report && <Made key={report.id} report={report} isCurrent={isCurrent} />}
    </>
  )
}

function Made({ report, isCurrent }: { report: Output<'releaseReport'>; isCurrent: boolean }): VNode {
  return (
    <Loaded query={useQuery('releaseState', { id: report.id })}>
      {({ obstacle }) =>
        obstacle ? (
          <Callout tone="caution" title={sayNotice(obstacle)} />
        ) : (
          <>
            {isCurrent ? <Report report={report} /> : <Callout tone="caution" title={say(RELEASE).outdated} />}
            <LookInside id={report.id} />
          </>
        )
      }
    </Loaded>
  )
}

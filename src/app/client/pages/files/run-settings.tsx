import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { allows, PACK_NAMES, type PackName, policyOf } from '../../../../reconcile/consent/packs.ts'
import { ASSUMPTIONS, type Assumption } from '../../../../reconcile/match/result.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Confirm } from '../../ui/dialog.tsx'
import { Checkbox, type Option, Radios, toggled } from '../../ui/inputs.tsx'
import { FILES } from '../../words/files.ts'
import { say } from '../../words/say.ts'

export function assumableUnder(pack: string): Assumption[] {
  return ASSUMPTIONS.filter(
    (fact) => fact !== 'distinct-addresses' || allows(policyOf({ pack }), 'assume-distinct-addresses'),
  )
}

interface RunSettingsProps {
  assume: Assumption[]
  onAssume(assume: Assumption[]): void
  onTighten(pack: PackName): Promise<void>
}

export function RunSettings({ assume, onAssume, onTighten }: RunSettingsProps): VNode {
  const words = say(FILES)
  const { policy, overview } = useWorkspace()
  const inForce = policy.pack as PackName
  const [asked, setAsked] = useState<PackName>()
  // From the loosest to the strictest. A workspace never goes back to a looser one.
  const packs = PACK_NAMES.slice(PACK_NAMES.indexOf(inForce)).map(
    (pack): Option<PackName> => [pack, ...words.packs[pack]],
  )

  return (
    <details class="card">
      <summary>
        {words.settings} <span class="soft">· {words.packs[inForce][0]}</span>
      </summary>
      <div class="stack">
        <div class="field">
          <Radios<PackName> label={words.pack} value={asked ?? inForce} options={packs} onChange={setAsked} />
          <p class="soft small">{words.packHelp}</p>
        </div>
        {assumableUnder(inForce).map((fact) => (
          <Checkbox
            key={fact}
            label={words.assumptions[fact][0]}
            help={words.assumptions[fact][1]}
            checked={assume.includes(fact)}
            onChange={(on) => onAssume(toggled(assume, fact, on))}
          />
        ))}
      </div>
      {asked && (
        <Confirm
          kind="primary"
          title={words.tighten(words.packs[asked][0])}
          lead={[
            words.packs[asked][1],
            words.packHelp,
            ...(overview && asked === 'dv' ? [words.reopensMerges] : []),
          ].join(' ')}
          confirm={words.tightenNow}
          onConfirm={() => onTighten(asked).then(() => setAsked(undefined))}
          onClose={() => setAsked(undefined)}
        />
      )}
    </details>
  )
}

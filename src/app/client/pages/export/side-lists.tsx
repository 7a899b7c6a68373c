import { Download } from 'lucide'
import type { VNode } from 'preact'
import { allows, policyOf } from '../../../../reconcile/consent/packs.ts'
import { OUTPUT } from '../../../../reconcile/outputs/names.ts'
import { bilingual } from '../../../../text/language.ts'
import { useAction } from '../../state/action.ts'
import { askForFile, saveFile } from '../../state/api.ts'
import { useWorkspace } from '../../state/workspace.ts'
import { Button, Unseen } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { Card } from '../../ui/layout.tsx'
import { COMMON } from '../../words/common.ts'
import { say } from '../../words/say.ts'

const SIDE_LISTS = bilingual(
  {
    title: 'What is not in the clean list',
    withheld: 'The people whom consent keeps out, by id, and why.',
    otherValues: 'Where records disagreed: the values that were not kept.',
  },
  {
    title: 'Lo que no está en la lista limpia',
    withheld: 'Las personas que el consentimiento deja fuera, por id, y el motivo.',
    otherValues: 'Cuando los registros no coincidían: los datos que no se conservaron.',
  },
)

export function SideLists(): VNode | null {
  const words = say(SIDE_LISTS)
  const action = useAction()
  const { policy } = useWorkspace()
  // An encrypted workspace writes values only on export, which then lists that file.
  const isOffered = { withheld: allows(policyOf(policy), 'withheld-list'), otherValues: !policy.encrypted }
  const lists = (['withheld', 'otherValues'] as const).filter((list) => isOffered[list])
  if (lists.length === 0) return null
  return (
    <Card title={words.title}>
      <ul class="divided">
        {lists.map((list) => (
          <li key={list} class="spread">
            <div>
              <span class="strong">{OUTPUT[list]}</span>
              <p class="soft small">{words[list]}</p>
            </div>
            <Button
              icon={Download}
              onClick={() => action.run(async () => saveFile(await askForFile('sideList', { name: OUTPUT[list] })))}
            >
              {say(COMMON).save}
              <Unseen>{OUTPUT[list]}</Unseen>
            </Button>
          </li>
        ))}
      </ul>
      <ProblemCallout problem={action.problem} />
    </Card>
  )
}

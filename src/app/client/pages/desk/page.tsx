import { Search, UserRoundPlus } from 'lucide'
import type { VNode } from 'preact'
import { useRef, useState } from 'preact/hooks'
import type { FoundPerson } from '../../../../reconcile/find/find-people.ts'
import { bilingual } from '../../../../text/language.ts'
import { useAction } from '../../state/action.ts'
import { ask } from '../../state/api.ts'
import { useQuery } from '../../state/query.ts'
import { linkTo } from '../../state/route.ts'
import { Button } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { TextField } from '../../ui/inputs.tsx'
import { Card, Empty, Page, Tag } from '../../ui/layout.tsx'
import { COMMON } from '../../words/common.ts'
import { LEVELS } from '../../words/compare.ts'
import { say, sayShare } from '../../words/say.ts'
import { SHELL } from '../../words/shell.ts'

const DESK = bilingual(
  {
    lead: 'Type what the visitor says, even misspelled or in part. Nothing that you type is stored.',
    details: {
      name: 'Name',
      dob: 'Birth date or year',
      phone: 'Phone, or its last four digits',
      email: 'Email',
      address: 'Address',
    },
    fields: {
      given: 'First name',
      middle: 'Middle name',
      family: 'Last name',
      suffix: 'Suffix',
      birthDate: 'Birth date',
      sex: 'Sex',
      email: 'Email',
      phone: 'Phone',
      address: 'Address',
      id: 'Id number',
    },
    levels: { start: 'starts that way', end: 'ends that way' },
    find: 'Find',
    next: 'Next visitor',
    found: 'Who it may be',
    nobody: 'Nobody here fits',
    nobodyText: 'Try a birth date or a phone number before you enter them as new.',
    withheld: 'Someone whom consent keeps out',
    deceased: 'Deceased',
    inFiles: 'In',
  },
  {
    lead: 'Escriba lo que diga la persona, aunque sea con erratas o a medias. Nada de lo que escriba se guarda.',
    details: {
      name: 'Nombre',
      dob: 'Fecha o año de nacimiento',
      phone: 'Teléfono, o sus 4 últimas cifras',
      email: 'Correo electrónico',
      address: 'Dirección',
    },
    fields: {
      given: 'Nombre',
      middle: 'Segundo nombre',
      family: 'Apellido',
      suffix: 'Sufijo',
      birthDate: 'Nacimiento',
      sex: 'Sexo',
      email: 'Correo',
      phone: 'Teléfono',
      address: 'Dirección',
      id: 'Identificación',
    },
    levels: { start: 'empieza así', end: 'termina así' },
    find: 'Buscar',
    next: 'Siguiente visita',
    found: 'Quién puede ser',
    nobody: 'No encaja nadie',
    nobodyText: 'Pruebe con la fecha de nacimiento o un teléfono antes de darle de alta.',
    withheld: 'Alguien a quien el consentimiento deja fuera',
    deceased: 'Persona fallecida',
    inFiles: 'En',
  },
)

const BLANK_QUERY = { name: '', dob: '', phone: '', email: '', address: '' }
const LIKELY = 0.8

export function DeskPage(): VNode {
  const words = say(DESK)
  const [query, setQuery] = useState(BLANK_QUERY)
  const [matches, setMatches] = useState<FoundPerson[]>()
  const first = useRef<HTMLInputElement>(null)
  const action = useAction()
  useQuery('prepareToFind', {}, 'once')

  function find(event: Event): void {
    event.preventDefault()
    setMatches(undefined)
    action.run(async () => setMatches((await ask('find', query)).matches))
  }
  function clear(): void {
    setQuery(BLANK_QUERY)
    setMatches(undefined)
    first.current?.focus()
  }

  return (
    <Page tabTitle={say(SHELL).pages.desk} lead={words.lead}>
      <form class="card" onSubmit={find}>
        <div class="fields">
          {(Object.keys(BLANK_QUERY) as (keyof typeof query)[]).map((detail) => (
            <TextField
              key={detail}
              label={words.details[detail]}
              value={query[detail]}
              maxLength={200}
              inputRef={detail === 'name' ? first : undefined}
              onInput={(text) => setQuery((before) => ({ ...before, [detail]: text }))}
            />
          ))}
        </div>
        <div class="row end">
          <Button onClick={clear}>{words.next}</Button>
          <Button kind="primary" icon={Search} busy={action.busy}>
            {words.find}
          </Button>
        </div>
      </form>
      <ProblemCallout problem={action.problem} />
      <div aria-live="polite">
        {matches?.length === 0 && <Empty icon={UserRoundPlus} title={words.nobody} lead={words.nobodyText} />}
        {matches && matches.length > 0 && (
          <Card title={words.found}>
            <ul class="divided">
              {matches.map((match) => (
                <Match key={match.person_id} match={match} />
              ))}
            </ul>
          </Card>
        )}
      </div>
    </Page>
  )
}

function Match({ match }: { match: FoundPerson }): VNode {
  const words = say(DESK)
  const levels: Record<string, string> = { ...say(LEVELS), ...words.levels }
  const { person_id: id, probability, reasons, withheld, name, birthDate, address, contact, sources } = match
  return (
    <li class="match">
      <div class="spread">
        <a class="strong" href={linkTo('people', id)}>
          <bdi>{withheld ? words.withheld : name || say(COMMON).noName}</bdi>
        </a>
        <Tag tone={probability >= LIKELY ? 'good' : 'plain'}>{sayShare(Math.min(probability, 0.99))}</Tag>
      </div>
      <p class="soft small">
        {[
          id,
          match.deceased && words.deceased,
          birthDate,
          address,
          contact,
          sources && `${words.inFiles} ${sources.join(', ')}`,
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <div class="row">
        {reasons.map(({ field, level }) => (
          <Tag
            key={field}
            tone={level === 'different' ? 'caution' : 'plain'}
          >{`${words.fields[field]}: ${levels[level]}`}</Tag>
        ))}
      </div>
    </li>
  )
}

import type { VNode } from 'preact'
import { type DateOrder, dateOrderOf, FIELDS } from '../../../../person/fields.ts'
import type { SourcePreview } from '../../../../reconcile/review/review-session.ts'
import { Blank } from '../../compare/values.tsx'
import { Warnings } from '../../ui/callout.tsx'
import { Checkbox, type Option, Select } from '../../ui/inputs.tsx'
import { Card } from '../../ui/layout.tsx'
import { Table } from '../../ui/table.tsx'
import { COMMON } from '../../words/common.ts'
import { FILES } from '../../words/files.ts'
import { say, sayField } from '../../words/say.ts'
import { CONSENT_ROLES, type Corrections, type Meaning, meaningOf, remap } from './remap.ts'

const MOST_SAMPLES = 3
const LONGEST_SAMPLE = 40
/** One that starts with its whole year leaves no doubt. */
const NUMERIC_DATE = /^\D*\d\d?[./-]\d\d?[./-](\d\d){1,2}\b/

interface ColumnsCardProps {
  source: SourcePreview
  corrected?: Corrections
  onChange(corrections: Corrections): void
}

export function ColumnsCard({ source, corrected = {}, onChange }: ColumnsCardProps): VNode {
  const words = say(FILES)
  const mapping = corrected.mapping ?? source.mapping
  const fields = FIELDS.map((field): Option<Meaning> => [field, sayField(field)])
  const roles = (['idColumn', ...CONSENT_ROLES] as const).map((role): Option<Meaning> => [role, words.roles[role]])
  const dateOrders = Object.entries(words.dateOrders) as [DateOrder, string][]
  const setOrder = (column: number, order: DateOrder | undefined): void =>
    onChange({ mapping: { ...mapping, dateOrders: { ...mapping.dateOrders, [column]: order } } })
  const hasNoEnd = corrected.consent?.expires?.length === 0

  return (
    <Card title={source.label} lead={`${say(COMMON).rows(source.rows)}. ${words.checkColumns}`}>
      <Warnings warnings={source.warnings} />
      <Table label={source.label} class="mapping stacking" headers={[words.column, words.examples, words.meaning]}>
        {source.columns.map(({ header, samples, channel }, column) => {
          const meaning = meaningOf(source, corrected, column)
          const holdsDates = meaning === 'dob' || samples.some((sample) => NUMERIC_DATE.test(sample))
          return (
            <tr key={header} class={meaning ? undefined : 'unused'}>
              <th scope="row">{header}</th>
              <td class="samples">
                {samples.length === 0 && <Blank />}
                {samples.slice(0, MOST_SAMPLES).map((sample, at) => (
                  <bdi key={at}>{sample.length > LONGEST_SAMPLE ? `${sample.slice(0, LONGEST_SAMPLE)}…` : sample}</bdi>
                ))}
              </td>
              <td>
                <Select<Meaning>
                  unseenLabel
                  label={words.meaningOf(header)}
                  value={meaning}
                  options={[
                    ['', words.passThrough],
                    ...fields,
                    ...roles,
                    ...(channel
                      ? [['channel', channel.kinds.map((kind) => words.channels[kind]).join(', ')] as const]
                      : []),
                    ...(meaning === 'refusals' ? [[meaning, words.roles.refusals] as const] : []),
                  ]}
                  onChange={(chosen) => onChange(remap(source, corrected, column, chosen))}
                />
                {holdsDates && (
                  <div class="date-order">
                    <Select<DateOrder | ''>
                      unseenLabel
                      label={words.dateOrderOf(header)}
                      value={dateOrderOf(mapping, column) ?? ((meaning === 'dob' && source.dateOrder) || '')}
                      options={[['', words.detectOrder], ...dateOrders]}
                      onChange={(order) => setOrder(column, order || undefined)}
                    />
                  </div>
                )}
              </td>
            </tr>
          )
        })}
      </Table>
      {(source.possibleEnds.length > 0 || hasNoEnd) && (
        <Checkbox
          label={words.noEnd}
          help={
            hasNoEnd ? undefined : words.mayBeEnd(source.possibleEnds.map((at) => source.columns[at].header).join(', '))
          }
          checked={hasNoEnd}
          onChange={(on) => onChange({ consent: { ...corrected.consent, expires: on ? [] : undefined } })}
        />
      )}
    </Card>
  )
}

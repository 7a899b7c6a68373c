import type { VNode } from 'preact'
import type { GiftPart } from '../../../../reconcile/giving/gift-columns.ts'
import type { SourceAccount } from '../../../../reconcile/giving/giving-files.ts'
import { useAction } from '../../state/action.ts'
import { ask, type CallInput, type Output } from '../../state/api.ts'
import { useQuery } from '../../state/query.ts'
import { Button } from '../../ui/button.tsx'
import { ProblemCallout } from '../../ui/callout.tsx'
import { Checkbox, type Option, Select } from '../../ui/inputs.tsx'
import { Card } from '../../ui/layout.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Table } from '../../ui/table.tsx'
import { GIVING } from '../../words/reports.ts'
import { language, say, sayNumber } from '../../words/say.ts'
import { sayAmount } from './parts.tsx'

type Settings = CallInput<'correctGiftColumns'>['settings']

export function Accounts({ accounts }: { accounts: readonly SourceAccount[] }): VNode {
  const words = say(GIVING)
  return (
    <Card title={words.accounts}>
      {accounts.map(({ source, amountColumn, currency, rows, total, counted, countedRows, leftOut }) => {
        const title = `${source}: ${amountColumn}${currency && ` (${currency})`}`
        const lines: [label: string, rows: number, amount: string, kind?: string][] = [
          [words.counted, countedRows, counted, 'strong'],
          ...leftOut.map(({ reason, rows, amount }): [string, number, string] => [words.leftOut[reason], rows, amount]),
        ]
        if (rows !== undefined && total !== undefined) lines.push([words.total, rows, total, 'soft'])
        return (
          <Table
            key={title}
            class="accounts"
            label={title}
            headers={[title, words.rows, words.amount]}
            numeric={[1, 2]}
          >
            {lines.map(([label, count, amount, kind]) => (
              <tr key={label} class={kind}>
                <td>{label}</td>
                <td class="number">{sayNumber(count)}</td>
                <td class="number">{sayAmount(amount, currency, language())}</td>
              </tr>
            ))}
          </Table>
        )
      })}
    </Card>
  )
}

export function GiftColumns({ onChange }: { onChange(): void }): VNode {
  const words = say(GIVING)
  const query = useQuery('giftColumns', {})
  const action = useAction()
  const correct = (source: string, settings: Settings): Promise<void> => {
    onChange()
    return action.run(() => ask('correctGiftColumns', { source, settings }))
  }
  return (
    <Card title={words.columns} lead={words.columnsLead}>
      <ProblemCallout problem={action.problem} />
      <Loaded query={query}>
        {(sources) =>
          sources.map((read) => (
            <SourceColumns key={read.source} read={read} correct={(settings) => correct(read.source, settings)} />
          ))
        }
      </Loaded>
    </Card>
  )
}

function SourceColumns({
  read,
  correct,
}: {
  read: Output<'giftColumns'>[number]
  correct(settings: Settings): void
}): VNode {
  const words = say(GIVING)
  const headers = read.headers.map((header): Option<string> => [header, header])
  const codes = Intl.supportedValuesOf('currency').map((code): Option<string> => [code, code])
  const select = (part: GiftPart, options = headers): VNode => (
    <Select
      label={words[part]}
      value={read[part]}
      options={[['', part === 'amount' ? words.noGifts : words.none], ...options]}
      onChange={(header) => correct({ [part]: header })}
    />
  )
  return (
    <fieldset>
      <legend>{read.source}</legend>
      <div class="fields">
        {select('amount')}
        {read.holds !== 'nothing' && select('currency', [...headers, ...codes])}
        {read.holds === 'gifts' && (
          <>
            {select('date')}
            <Select
              label={words.dateOrder}
              value={read.dateOrder ?? ''}
              options={Object.entries(words.orders).slice(read.dateOrder ? 1 : 0)}
              onChange={(order) => correct({ dateOrder: order as Settings['dateOrder'] })}
            />
            {select('status')}
            {select('type')}
            {select('refunded')}
          </>
        )}
      </div>
      {read.holds === 'sales' && (
        <div class="row">
          <p class="soft small">{words.sales}</p>
          <Button onClick={() => correct({ amount: read.amount })}>{words.countSales}</Button>
        </div>
      )}
      {read.holds !== 'nothing' && (
        <Checkbox
          label={words.lifetime}
          checked={read.holds === 'lifetime'}
          onChange={(lifetime) => correct({ lifetime })}
        />
      )}
    </fieldset>
  )
}

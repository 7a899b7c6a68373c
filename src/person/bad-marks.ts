import { foldWords } from '../text/fold.ts'
import { memoize } from '../text/memoize.ts'
import { anyWordOf } from '../text/word-list.ts'
import type { SourceColumns } from './column-plan.ts'
import { isPlainNo, readAnswer } from './consent/words.ts'
import { readEmails } from './email.ts'
import { readPhones } from './phone.ts'
import { isPlaceholder } from './placeholders.ts'
import { rowDater } from './row-date.ts'

/* How files say that a way of reaching someone fails, and which emails and phones a row says it of. */

export const FAILS = anyWordOf(
  'invalid[aoe]?|bad|wrong|incorrect[ao]?|returned|return to sender|rts|undeliverable|unmailable|vacant|lost|no forwarding|not? (valid|deliverable|mailable|good)|devuelt[oa]|erronea|npai|ungultig|unzustellbar|ongeldig',
)
export const WORKS = anyWordOf('valid[aoe]?|good|deliverable|mailable|correct[ao]?|gultig|geldig')
/** A note or a tag is about anything, so it must name what fails. */
export const NOTE = anyWordOf('notes?|comments?|remarks?|tags?|flags?|status|codes?')

type Channel = 'email' | 'phone'

const BOUNCE = '(hard ?)?bounc(e[ds]?|ing)|cleaned|rebot(e|ad[oa])'
const DEAD_LINE = 'disconnected|(not in|out of|no longer in) service|equivocado'
const BROKEN = anyWordOf(`${BOUNCE}|${DEAD_LINE}|clean time|erroneo|${FAILS.source}`)
const NAMED = {
  email: 'e ?mail( address)?|correo( electronico)?',
  phone: '((tele)?phone|mobile|cell|telefono)( number)?',
}
/** Said of nothing else, in a list that holds no payments. */
const IMPLIED = {
  email: anyWordOf(`${BOUNCE}|clean time`),
  phone: anyWordOf(`^(${DEAD_LINE})$|(wrong|bad|invalid) number|numero equivocado`),
}
const OF_ANOTHER = anyWordOf(
  'spouse|partner|employer|assistant|emergency|che(ck|que)s?|payments?|gifts?|calls?|rate|soft',
)
const TAKEN_BACK = anyWordOf(
  `soft|if|updated|corrected|fixed|(old|previous|former) (e ?mail|phone|number)|(not?|never|non) (${BROKEN.source})`,
)
const ASKS_FOR_A_STATE = anyWordOf(
  `quality|validity|validation|verification|result|deliverability|estado|${NOTE.source}`,
)
/** All else that a mark's header may hold: "Rooms Cleaned" is none. */
const FILLERS = /\b(is|has|last|date|at|on|time|reason|type|flag|status|count|number|numero)\b/g
const WHICH_ONE = /\b(\d|home|work|business|mobile|cell|other|alternate|secondary|personal)\b/g

const wordsOf = (header: string): string => foldWords(header.replace(/(?<=[a-z])(?=[A-Z\d])|_/g, ' '))
const says = (pattern: RegExp, words: string): boolean => pattern.test(words) && !TAKEN_BACK.test(words)

/** Undefined for a column that can hold no mark on this channel. */
function markTest(channel: Channel, header: string, isPayments: boolean): ((text: string) => boolean) | undefined {
  if (OF_ANOTHER.test(header)) return undefined
  const isImplied = (words: string): boolean => !isPayments && IMPLIED[channel].test(words) && !OF_ANOTHER.test(words)
  const isNamed = anyWordOf(NAMED[channel]).test(header)
  if (
    (isImplied(header) && header.replace(BROKEN, '').replace(FILLERS, '').trim() === '') ||
    (isNamed && BROKEN.test(header))
  )
    return (text) => {
      const words = foldWords(text)
      if (isPlainNo(text) || TAKEN_BACK.test(words) || /^(active|ok|subscribed)$/.test(words)) return false
      if (readAnswer(text) === 'yes' || BROKEN.test(words)) return true
      return (
        (!ASKS_FOR_A_STATE.test(header) || /^(hard|x)$/.test(words)) &&
        (/[1-9]/.test(text) || words === 'x' || !(isPlaceholder(text) || WORKS.test(words)))
      )
    }
  if (isNamed && WORKS.test(header)) return (text) => isPlainNo(text) || says(BROKEN, foldWords(text))
  if (!ASKS_FOR_A_STATE.test(header)) return undefined
  if (isNamed) return (text) => says(BROKEN, foldWords(text))
  const noted = anyWordOf(
    `(bad|wrong|invalid|incorrect|bounced|disconnected) (${NAMED[channel]})|(${NAMED[channel]}) (is |was |has )?(bad|wrong|invalid|incorrect|undeliverable|${BOUNCE}|${DEAD_LINE})`,
  )
  const alone = anyWordOf(`^(${IMPLIED[channel].source})$`)
  return (text) =>
    !TAKEN_BACK.test(foldWords(text)) &&
    text
      .split(/[,;|.]/)
      .map(foldWords)
      .some((words) => noted.test(words) || (isImplied(words) && alone.test(words)))
}

const valuesIn = (channel: Channel, cell: string): readonly string[] =>
  (channel === 'email' ? readEmails(cell) : readPhones(cell)).value

/** A remark beside the value, as in "555-0142 (wrong number)". */
function remarkedBad(channel: Channel, cell: string): string[] {
  if (!(channel === 'email' ? /[\s(]/ : /[a-z]{3}/i).test(cell)) return []
  return cell
    .split(/[;,/\n](?=[^;,/\n]*[@\d])/)
    .filter((part) => says(BROKEN, foldWords(part.replace(/[^\s(]+@[^\s(]+/g, ''))))
    .flatMap((part) => valuesIn(channel, part))
}

export interface BadContact {
  /** Normalized. */
  value: string
  /** The column that says so. */
  mark: number
}

/** Reads which of a row's emails and phones it marks as bounced, invalid or wrong. */
export function badContactReader(source: SourceColumns): (cells: readonly string[]) => BadContact[] {
  const headers = source.headers.map(wordsOf)
  const { columns } = source.mapping
  const { isTransaction } = rowDater(source)
  const whichOne = (column: number): string[] => headers[column].replace('cell', 'mobile').match(WHICH_ONE) ?? []
  const channels = (['email', 'phone'] as const).map((channel) => {
    const held = columns.flatMap(({ column, field }) => (field === channel ? column : [])).sort((a, b) => a - b)
    const marks = headers.flatMap((header, mark) => {
      const isHeld = held.includes(mark)
      const test = held.length > 0 && markTest(channel, header, isTransaction)
      if (!test || (isHeld && !BROKEN.test(header))) return []
      const named = held.filter((column) => whichOne(mark).every((word) => whichOne(column).includes(word)))
      return { mark, test: memoize(test), about: isHeld ? [mark] : named.length > 0 ? named : held }
    })
    return { channel, held, marks }
  })
  return (cells) => {
    const bad: BadContact[] = []
    for (const { channel, held, marks } of channels) {
      for (const mark of held) for (const value of remarkedBad(channel, cells[mark])) bad.push({ value, mark })
      for (const { mark, test, about } of marks) {
        const text = cells[mark].trim()
        if (text === '' || !test(text)) continue
        // A mark that names no value is about the first.
        const named = channel === 'email' ? valuesIn(channel, text) : []
        const filled = about.map((column) => valuesIn(channel, cells[column])).find((values) => values.length > 0)
        for (const value of named.length > 0 ? named : (filled ?? [])) bad.push({ value, mark })
      }
    }
    return bad
  }
}

/** A cell of emails or phones without the bad ones. */
export function withoutBad(field: string | undefined, cell: string, bad: ReadonlySet<string>): string {
  if (bad.size === 0 || cell === '' || (field !== 'email' && field !== 'phone')) return cell
  const values = valuesIn(cell.includes('@') ? 'email' : 'phone', cell)
  const good = values.filter((value) => !bad.has(value))
  return good.length === values.length ? cell : good.join('; ')
}

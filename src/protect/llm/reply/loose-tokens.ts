import type { Span } from '../../../text/edits.ts'
import { JSON_NUMBER } from '../../../text/json/lexer.ts'
import type { EntityType } from '../../detect/detection.ts'
import { BUILT_IN_LABELS, LITERAL, LONGEST_TOKEN, tokenAt } from '../../replace/token.ts'
import type { VaultEntry } from '../../replace/vault.ts'
import { Numbers } from './numbers.ts'

/** What models write around a token's name: ours, other brackets, and ours escaped for HTML, Markdown or JSON. */
const BRACKETS: readonly (readonly [string, string])[] = [
  ['<', '>'],
  ['[', ']'],
  ['{{', '}}'],
  ['{', '}'],
  ['&lt;', '&gt;'],
  ['\\<', '\\>'],
  ['\\u003c', '\\u003e'],
  ['\\u003C', '\\u003E'],
  ['＜', '＞'],
  ['‹', '›'],
  ['«', '»'],
]

/** Not inside a longer name or an escape such as `\n`, though perhaps just after an escape. */
const NAME_START = String.raw`(?:(?<![A-Za-z\d](?:\\{0,2}_)?)|(?<=\\[nrt]|\\u003[cC]))(?!(?<=\\)[nrtu])`
const NAME = new RegExp(String.raw`${NAME_START}[A-Za-z][A-Za-z\d]*(?:\\{0,2}_[A-Za-z\d]+)+`, 'g')
const AT_NAME_START = new RegExp(NAME_START, 'y')
const UNFINISHED_NAME = /^[A-Za-z][A-Za-z\d]*(\\{0,2}_[A-Za-z\d]+)*(\\{0,2}_?)$/

/** How many characters before a name `NAME_START` looks at. */
export const LOOK_BEHIND = 6

const MOST_REPORTED = 1000

/** `<` and `>`, however they are escaped. */
const OUR_OPENINGS = ['<', '&lt;', '\\<', '\\u003c', '\\u003C', '＜']
const SECRETS: readonly EntityType[] = ['SECRET', 'URL_CREDENTIAL']

export interface FoundToken extends Span {
  /** As it was sent. */
  token: string
  type: EntityType
  value: string
  /** It is not written as it was sent, so in code it may be a name of the model's own. */
  needsProse: boolean
}

/** Hears what a reply gives to the caller, before the caller has it. */
export interface ReplyListener {
  onValue(value: string, type: EntityType): void
  /** An id or a whole text, by which a later request may name or repeat the reply. */
  onMark(mark: string): void
  /** A whole text as the model wrote it, but with the tokens that were restored as they were sent. */
  onText(written: string, isSpoken: boolean): void
}

/** Finds one request's tokens in a reply, also where the model changed their letter case or their brackets. */
export class LooseTokens {
  restored = 0
  readonly unknown = new Set<string>()
  readonly numbers: Numbers
  /** Whether any token stands for what could be a JSON number. */
  readonly hasNumbers: boolean
  readonly #entries: ReadonlyMap<string, VaultEntry>
  readonly #labels = new Set<string>()
  readonly #leftStanding: () => string
  readonly #listener: ReplyListener | undefined
  readonly #toldValues = new Set<string>()
  readonly #toldMarks = new Set<string>()
  readonly #toldTexts = new Set<string>()
  #ownNames: ReadonlySet<string> | undefined

  /** `leftStanding` gives the text that went out, without the tokens. */
  constructor(
    entries: ReadonlyMap<string, VaultEntry>,
    leftStanding: () => string,
    listener?: ReplyListener,
    numbers = new Numbers(),
  ) {
    this.numbers = numbers
    this.hasNumbers = [...entries.values()].some(({ value }) => JSON_NUMBER.test(value ?? ''))
    this.#entries = entries
    this.#leftStanding = leftStanding
    this.#listener = listener
    for (const token of entries.keys()) this.#labels.add(tokenAt(token, 0)?.label ?? LITERAL)
  }

  restore({ value, type }: FoundToken): string {
    this.restored++
    if (type !== LITERAL && !this.#toldValues.has(value)) this.#listener?.onValue(value, type)
    this.#toldValues.add(value)
    return value
  }

  note(marks: readonly string[]): void {
    for (const mark of marks) {
      if (mark === '' || this.#toldMarks.has(mark) || this.#toldMarks.size >= MOST_REPORTED) continue
      this.#toldMarks.add(mark)
      this.#listener?.onMark(mark)
    }
  }

  noteText(written: string, isSpoken: boolean): void {
    if (written === '' || this.#toldTexts.has(written) || this.#toldTexts.size >= MOST_REPORTED) return
    this.#toldTexts.add(written)
    this.#listener?.onText(written, isSpoken)
  }

  /** The text before `from` is only context. */
  find(text: string, from: number): FoundToken[] {
    const found: FoundToken[] = []
    if (!text.includes('_', from)) return found
    NAME.lastIndex = from
    for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
      const [name, start, end] = [match[0], match.index, NAME.lastIndex]
      const token = `<${canonical(name)}>`
      const brackets = BRACKETS.find(
        ([open, close]) => start - open.length >= from && text.endsWith(open, start) && text.startsWith(close, end),
      )
      const [open, close] = brackets ?? ['', '']
      const entry = this.#entries.get(token)
      if (!entry && !this.#looksLikeOurs(token, open === '<', open !== '' || name === canonical(name))) continue
      if (open + name + close !== token && this.#isOwnName(name)) continue
      if (!entry && this.unknown.size < MOST_REPORTED) this.unknown.add(token)
      if (!entry || entry.value === null || entry.value === token) continue
      const { type, value } = entry
      const hasOurBrackets = OUR_OPENINGS.includes(open)
      if (!hasOurBrackets && (SECRETS.includes(type) || (open === '' && /^[a-z]/.test(name)))) continue
      const needsProse = !hasOurBrackets || name !== name.toUpperCase()
      found.push({ start: start - open.length, end: end + close.length, token, type, value, needsProse })
    }
    return found
  }

  /** Where the text's end may be the start of a token, or else its length. */
  holdFrom(text: string, from: number): number {
    const lastWord = text.lastIndexOf(' ') + 1
    for (let start = Math.max(from, lastWord, text.length - 2 * LONGEST_TOKEN); start < text.length; start++) {
      const rest = text.slice(start)
      if (BRACKETS.some(([open, close]) => this.#mayOpenWith(rest, open, close))) return start
      AT_NAME_START.lastIndex = start
      if (AT_NAME_START.test(text) && mayBecomeName(rest, this.#labels)) return start
    }
    return text.length
  }

  /** A name such as `email_1` that the request had of its own is no token in the reply either. */
  #isOwnName(name: string): boolean {
    this.#ownNames ??= new Set(this.#leftStanding().match(new RegExp(NAME)))
    return this.#ownNames.has(name)
  }

  #mayOpenWith(rest: string, open: string, close: string): boolean {
    if (!rest.startsWith(open)) return open.startsWith(rest)
    for (let closed = 0; closed < close.length; closed++) {
      if (!rest.endsWith(close.slice(0, closed))) continue
      const name = rest.slice(open.length, rest.length - closed)
      if ((name === '' && closed === 0) || mayBecomeName(name, this.#labels)) return true
      if (open === '<' && mayBecomeName(name, BUILT_IN_LABELS)) return true
    }
    return false
  }

  #looksLikeOurs(token: string, hasOurBrackets: boolean, standsOut: boolean): boolean {
    const label = tokenAt(token, 0)?.label ?? ''
    return (hasOurBrackets && BUILT_IN_LABELS.has(label)) || (standsOut && this.#labels.has(label))
  }
}

function canonical(name: string): string {
  return name.replaceAll('\\', '').toUpperCase()
}

function mayBecomeName(written: string, labels: ReadonlySet<string>): boolean {
  if (!UNFINISHED_NAME.test(written)) return false
  const name = canonical(written)
  for (const label of labels) if (label.startsWith(name) || name.startsWith(`${label}_`)) return true
  return false
}

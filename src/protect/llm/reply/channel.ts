import { encodeString } from '../../../text/json/escapes.ts'
import { JSON_NUMBER } from '../../../text/json/lexer.ts'
import { type FoundToken, LOOK_BEHIND, type LooseTokens } from './loose-tokens.ts'
import { LOOK_AHEAD, Surroundings } from './surroundings.ts'

/** Nothing more is needed to see that a JSON value has ended, and some servers send no more. */
const END_OF_VALUE = /^"[,}\]]/

const LONGEST_REMEMBERED = 2 ** 20

/** One run of the model's text, such as a choice's content or one call's arguments, restored as it arrives. */
export class ReplyChannel {
  readonly #tokens: LooseTokens
  readonly #isArguments: boolean
  readonly #isForTool: boolean
  readonly #surroundings: Surroundings
  readonly #tool: string | undefined
  #before = ''
  #held = ''
  /** Undefined once it is too long. */
  #written: string | undefined = ''

  /** `isForTool` also holds for one value of a call's arguments, and for a tool's free text. */
  constructor(tokens: LooseTokens, isArguments: boolean, field = '', isForTool = isArguments) {
    this.#tokens = tokens
    this.#isArguments = isArguments
    this.#tool = isArguments ? (tokens.numbers.tool ?? '') : undefined
    this.#surroundings = new Surroundings(isArguments, field, isForTool)
    this.#isForTool = isForTool
  }

  push(delta: string): string {
    return this.#release(this.#before + this.#held + delta, false)
  }

  /** All that is left, after a last delta if there is one. */
  end(delta = ''): string {
    const rest = this.#release(this.#before + this.#held + delta, true)
    this.#tokens.noteText(this.#written ?? '', !this.#isForTool)
    return rest
  }

  #release(whole: string, isLast: boolean): string {
    let done = this.#before.length
    let cut = isLast ? whole.length : this.#withQuote(whole, done, this.#tokens.holdFrom(whole, done))
    let result = ''
    let noted = done
    const note = (to: number, token = '', next = to): void => {
      const written = this.#written
      this.#written =
        written === undefined || written.length > LONGEST_REMEMBERED
          ? undefined
          : written + whole.slice(noted, to) + token
      noted = next
    }
    for (const found of this.#tokens.find(whole.slice(0, cut), done)) {
      const after = whole.slice(found.end, found.end + LOOK_AHEAD)
      const opening = JSON_NUMBER.test(found.value) ? this.#withQuote(whole, done, found.start) : found.start
      const quote = whole.slice(opening, found.start)
      const isUndecided = found.needsProse
        ? after.length < LOOK_AHEAD && !END_OF_VALUE.test(after)
        : after.length < quote.length
      if (isUndecided && !isLast) {
        cut = Math.max(done, opening)
        break
      }
      result += this.#followed(whole.slice(done, opening))
      done = Math.max(done, opening)
      if (quote.endsWith('"') && after.startsWith(quote) && this.#isNumber(found)) {
        result += this.#followed(this.#tokens.restore(found))
        note(found.start, found.token, found.end)
        done = found.end + quote.length
        cut = Math.max(cut, done)
        continue
      }
      result += this.#followed(whole.slice(done, found.start))
      done = found.start
      if (found.needsProse && !this.#surroundings.isProseBefore(after)) continue
      result += this.#quoted(this.#tokens.restore(found))
      this.#surroundings.follow('Xx')
      note(found.start, found.token, found.end)
      done = found.end
    }
    note(cut)
    this.#before = whole.slice(Math.max(0, cut - LOOK_BEHIND), cut)
    this.#held = whole.slice(cut)
    return result + this.#followed(whole.slice(done, cut))
  }

  /** Moves back over a quote, which must go if a number's token follows it. */
  #withQuote(whole: string, done: number, at: number): number {
    if (!this.#tokens.hasNumbers) return at
    return at - (/\\?"$|\\$/.exec(whole.slice(Math.max(done, at - 2), at))?.[0].length ?? 0)
  }

  #isNumber({ value }: FoundToken): boolean {
    const [{ numbers }, { key, isAfterQuotedKey }] = [this.#tokens, this.#surroundings]
    if (key !== undefined) return numbers.kindOf(value, key, this.#tool) === 'number'
    return isAfterQuotedKey && numbers.wasNumber(value)
  }

  #followed(text: string): string {
    this.#surroundings.follow(text)
    return text
  }

  #quoted(value: string): string {
    if (this.#surroundings.isInJsonString) return encodeString(value)
    const { key } = this.#surroundings
    if (!this.#isArguments) return value
    return this.#tokens.numbers.kindOf(value, key ?? '', this.#tool) === 'string' ? JSON.stringify(value) : value
  }
}

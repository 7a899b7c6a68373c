const JSON_OPENING = /^\s*(```(json)?\s*)?(\[\s*)*(\{\s*"|\[\s*")/
const OPENING_LENGTH = 64
const LONGEST_LINE = 2000

/** How many characters after a name tell a word of prose from a variable. */
export const LOOK_AHEAD = 3

/** Fields of events, and arguments of tools, that hold nothing but code. */
const CODE_FIELD = /(?:^|[._])(?:code|commands?|cmd|script|sql|diff|patch|pattern|(?:old|new)_str(?:ing)?)(?:$|[./])/i

/** Arguments whose whole value may be a name in a program. */
const NAMES_CODE =
  /(?:^|_|(?<=[a-z])(?=[A-Z]))(?:[nN]ew|[oO]ld|[rR]eplace(?:ment)?|[kK]ey|[vV]ar(?:iable)?|[eE]nv|[cC]olumn|[fF]ield|[sS]ymbol|[iI]dentifier|[eE]xpr(?:ession)?|[rR]egexp?)s?$/
const OPENS_SENTENCE = /^[\s¿¡]*(?:\p{Lu}\p{Ll}|\p{Lo}|[IA][ '’])/u
const SIGN_OF_CODE = /[{}[\]<>=;|$\\`\t]/

const FENCE = /^\s*(```|~~~)/
const STATEMENT =
  /^\s*(?:const|let|var|def|function|class|return|import|export|echo|print|assert|raise|#define|#include|ENV|ARG|SELECT|INSERT|UPDATE|DELETE|CREATE|WHERE|FROM|SET)\b|^\s*(?:if|for|while|from|elif|del|unset|type|enum|int|curl|git|npm|grep|\$) /
const INDENTED = /^(?: {2}|\t)\s*(?!\s|[-*+•] |\d+[.)] )/
const OPERATOR = /=|\w\((?![^()]*\))|\$[({]|&&|\|\||::/
const OPENS_CODE = /[{([;]\s*$|\):\s*$|\w ?= ?\S/
const BEFORE_A_WORD = /(?:^|[\s—–>])[("'“‘¿¡*_]*$/
const AFTER_A_WORD =
  /^(?! ?=| [-+*/|&:]=|":)(?:$|[\s—–，。、]|\\[nrt"]|['’]s|"[,}\]]|[.,;:!?)"'”’*_…](?:$|[\s.,;:!?)"'”’*_]|\\[nrt"]))/

/** Follows the model's text, to tell where it has come to: prose, code, or the inside of a JSON string. */
export class Surroundings {
  #isJson: boolean | undefined
  #opening = ''
  #isInString = false
  #isEscaped = false
  #line = ''
  #isFenced = false
  #isAfterCode = false
  #isCodeField: boolean
  readonly #isForTool: boolean
  #field: string
  /** How the text or the JSON string opens, and whether it has held a sign of code. */
  #start = ''
  #hasSigns = false
  #lastString = ''
  /** The open objects and arrays, each with the key that its next value stands under. */
  readonly #open: { isArray: boolean; key: string | undefined }[] = []

  /** Arguments are JSON. Other text is taken for JSON if it opens so, as structured output does. */
  constructor(isArguments: boolean, field: string, isForTool: boolean) {
    this.#isForTool = isForTool
    this.#field = field
    this.#isCodeField = CODE_FIELD.test(field)
    this.#isJson = isArguments || undefined
  }

  get isInJsonString(): boolean {
    return this.#isJson === true && this.#isInString
  }

  /** The key of a JSON value that starts here. Undefined inside a string, and where a key comes next. */
  get key(): string | undefined {
    return this.#isJson && !this.#isInString ? this.#open.at(-1)?.key : undefined
  }

  /** Whether a value comes next in JSON that is only quoted, as in a code block or a file's text. */
  get isAfterQuotedKey(): boolean {
    return /"\s?:\s*$/.test(this.#line.slice(-12))
  }

  follow(text: string): void {
    for (const character of text) {
      if (this.#isJson === undefined) this.#readOpening(character)
      if (this.#isJson) this.#followJson(character)
      else this.#followText(character)
    }
  }

  /** Whether a name that starts here, with this text after it, is a word of prose. */
  isProseBefore(after: string): boolean {
    if (this.#isCodeField) return false
    if ((this.#isJson && !this.#isInString) || this.#isFenced || this.#isAfterCode) return false
    if (this.#isForTool && !this.#isSurelyProse(after)) return false
    const line = this.#line
    const isInBackticks = line.split('`').length % 2 === 0
    const words = line.replace(/`[^`]*`/g, 'x')
    if (isInBackticks || STATEMENT.test(words) || INDENTED.test(words) || OPERATOR.test(words)) return false
    return BEFORE_A_WORD.test(line.slice(-8)) && AFTER_A_WORD.test(after)
  }

  /** A tool may take code in any language under any key, so only sentences count, and a value that is the name alone. */
  #isSurelyProse(after: string): boolean {
    if (this.#hasSigns || after.startsWith(':')) return false
    if (this.#start !== '') return OPENS_SENTENCE.test(this.#start)
    return !NAMES_CODE.test(this.#field) && /^(?:$|"|['’]s| [a-z]{2})/.test(after)
  }

  #readOpening(character: string): void {
    this.#opening += character
    if (character === '"' || this.#opening.length >= OPENING_LENGTH) this.#isJson = JSON_OPENING.test(this.#opening)
    if (this.#isJson) for (const earlier of this.#opening) this.#followNesting(earlier)
  }

  #followNesting(character: string): void {
    const inner = this.#open.at(-1)
    if (character === '{') this.#open.push({ isArray: false, key: undefined })
    else if (character === '[') this.#open.push({ isArray: true, key: inner?.key ?? '' })
    else if (character === '}' || character === ']') this.#open.pop()
    else if (inner && !inner.isArray && character === ':') inner.key = this.#lastString
    else if (inner && !inner.isArray && character === ',') inner.key = undefined
  }

  #followJson(character: string): void {
    if (!this.#isInString) this.#followNesting(character)
    const wasEscaped = this.#isEscaped
    this.#isEscaped = character === '\\' && !wasEscaped
    if (wasEscaped) this.#followText(character === 'n' ? '\n' : character === 't' ? '\t' : character)
    else if (character === '"') {
      if (this.#isInString) this.#lastString = this.#line
      this.#isInString = !this.#isInString
      this.#line = this.#start = ''
      this.#isFenced = this.#isAfterCode = this.#hasSigns = false
    } else if (character === ':' && !this.#isInString) {
      this.#field = this.#lastString
      this.#isCodeField = CODE_FIELD.test(this.#field)
    } else if (!this.#isEscaped) this.#followText(character)
  }

  #followText(character: string): void {
    if (this.#isForTool) {
      if (this.#start.length < 8) this.#start += character
      this.#hasSigns ||= SIGN_OF_CODE.test(character)
    }
    const line = this.#line
    if (character !== '\n') {
      this.#line = (line.length < LONGEST_LINE ? line : line.slice(-LONGEST_LINE / 2).trimStart()) + character
      return
    }
    const isFence = FENCE.test(line)
    if (isFence) this.#isFenced = !this.#isFenced
    const words = line.replace(/`[^`]*`/g, 'x')
    this.#isAfterCode = !isFence && line.trim() !== '' && (this.#isAfterCode || OPENS_CODE.test(words))
    this.#line = ''
  }
}

/** How a token is written. Everything from `number` up is a word or a number. */
export const Form = {
  edge: 0,
  newline: 1,
  symbol: 2,
  /** A URL or an email address: the rules' business, and one token here. */
  link: 3,
  number: 4,
  alphanumeric: 5,
  lower: 6,
  /** A Chinese character, or a word of a script without capitals. */
  uncased: 7,
  mixed: 8,
  upper: 9,
  initial: 10,
  title: 11,
}

/** Blank tokens on both sides, so that a feature can look at neighbours with no bounds check. */
export const PADDING = 4

/** A text's tokens as parallel columns. They lie from `PADDING` up to `limit`. */
export class Tokens {
  limit = PADDING
  readonly capacity: number
  readonly start: Int32Array
  readonly end: Int32Array
  readonly form: Int32Array
  /** A hash that ignores case, accents and which digit is which. */
  readonly word: Int32Array
  /** A hash of the runs of capitals, small letters and digits, and of the spaces around a symbol. */
  readonly shape: Int32Array
  /** The first three and the last four characters, a byte each. A symbol's head is its code. */
  readonly head: Int32Array
  readonly tail: Int32Array
  /** What the lexicon knows of the word. */
  readonly entry: Int32Array
  /** The hash of the word with the next, where the two may be of a place's name. For Chinese, see chinese.ts. */
  readonly pair: Int32Array
  /** A `Language`. */
  readonly language: Int32Array
  /** Outside English: what the English lexicon, which holds names from everywhere, knows of the word. */
  readonly englishEntry: Int32Array
  /** Outside English: the hash and the entry of an unknown word's stem or last part, or of a character's word. */
  readonly relatedWord: Int32Array
  readonly relatedEntry: Int32Array
  /** Outside English: how long the sentence is, from 0 for a word or two. Clipped notes capitalize more freely than prose. */
  readonly sentenceSize: Int32Array
  /** A coarse summary of form and entry, small enough to combine with other features. */
  readonly kind: Int32Array
  /** How far the line's capitals can be trusted. */
  readonly lineCase: Int32Array
  /** 1 where the line is written in full sentences. */
  readonly inSentences: Int32Array
  /** How much the text around looks like code or a log. */
  readonly setting: Int32Array
  /** The role and the last word of the label in force, and how far into its value the token is. */
  readonly fieldRole: Int32Array
  readonly fieldWord: Int32Array
  readonly fieldDepth: Int32Array
  /** The first and last token of the run of name-like words around this one. */
  readonly runFirst: Int32Array
  readonly runLast: Int32Array

  constructor(textLength: number) {
    this.capacity = textLength
    const column = (): Int32Array => new Int32Array(textLength + 2 * PADDING)
    this.start = column()
    this.end = column()
    this.form = column()
    this.word = column()
    this.shape = column()
    this.head = column()
    this.tail = column()
    this.entry = column()
    this.pair = column()
    this.language = column()
    this.englishEntry = column()
    this.relatedWord = column()
    this.relatedEntry = column()
    this.sentenceSize = column()
    this.kind = column()
    this.lineCase = column()
    this.inSentences = column()
    this.setting = column()
    this.fieldRole = column()
    this.fieldWord = column()
    this.fieldDepth = column()
    this.runFirst = column()
    this.runLast = column()
  }

  /** Ends the text here, and blanks what an earlier, longer text left in the padding. */
  close(limit: number): void {
    this.limit = limit
    for (let at = limit; at < limit + PADDING; at++) {
      this.form[at] = this.word[at] = this.shape[at] = this.entry[at] = this.pair[at] = this.kind[at] = 0
      this.englishEntry[at] = this.relatedWord[at] = this.relatedEntry[at] = this.head[at] = this.tail[at] = 0
    }
  }

  /** Whether no space parts this token from the one before. */
  isGlued(at: number): boolean {
    return at > PADDING && at < this.limit && this.start[at] === this.end[at - 1]
  }
}

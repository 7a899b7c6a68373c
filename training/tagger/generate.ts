import type { Random } from '../../src/text/random.ts'
import type { Example } from './example.ts'
import { type Grammar, readMarks } from './grammar.ts'
import { type Pair, styleKey, writeForm, writePayload } from './payloads.ts'

/** Puts the grammar's sentences and fields together as documents. */
export class Generator {
  private readonly grammar: Grammar
  private readonly random: Random

  constructor(grammar: Grammar, random: Random) {
    this.grammar = grammar
    this.random = random
  }

  note(): Example {
    return readMarks(this.paragraph(3))
  }

  /** A sentence of news, reference or travel writing. */
  reference(): Example {
    return readMarks(this.grammar.make('reference'))
  }

  /** A hurried message, which seldom has a capital. */
  message(): Example {
    const example = readMarks(
      this.several(2, () => this.grammar.make('informal')).join(this.random.pick([' ', '\n', '. '])),
    )
    const text = example.text.toLowerCase()
    return this.random.chance(0.7) && text.length === example.text.length ? { ...example, text } : example
  }

  letter(): Example {
    const parts = [this.grammar.make('greeting'), this.paragraph(3), this.grammar.make('signature')]
    if (this.random.chance(0.3)) parts.unshift(this.grammar.expand('[Subject: |][{heading}|{heading} for {who}]'))
    return readMarks(parts.join(this.random.pick(['\n\n', '\n\n', '\n', ' '])))
  }

  form(): Example {
    const heading = this.grammar.expand('[{heading}|{heading}|**{heading}**|## {heading}|{#}. {heading}|{org} {Doc}]')
    const ending = this.grammar.expand('[|¶¶{sentence}|¶{heading}:¶- {sentence}|¶- {heading}¶- {heading}]')
    return readMarks(`${heading}${this.grammar.expand('[¶|¶¶]')}${writeForm(this.pairs(), this.random)}${ending}`)
  }

  chat(): Example {
    const turn = this.random.pick(['{speaker}: {sentence}', '{speaker}: {sentence}', '({time}) {speaker}: {sentence}'])
    return readMarks(this.several(4, () => this.grammar.expand(turn)).join('\n'))
  }

  payload(): Example {
    return readMarks(writePayload(this.pairs(), this.random))
  }

  table(): Example {
    const separator = this.random.pick([',', ',', '\t', ' | ', '|', ';', ', ', '","', ' - '])
    const rows = this.several(3, () => this.grammar.make('row'))
    return readMarks(rows.join('\n').replaceAll('⇥', separator))
  }

  cell(): Example {
    if (this.random.chance(0.35)) return readMarks(this.grammar.make('cell'))
    const [label, value] = this.pair()
    return { ...readMarks(value), field: styleKey(label, this.random) }
  }

  machineText(): Example {
    const [usual, naming] = this.random.pick([
      ['codeLine', 'namingCodeLine'],
      ['logLine', 'auditLine'],
    ])
    const indent = usual === 'codeLine' ? this.random.pick(['', '    ', '\t']) : ''
    const lines = this.several(16, () => indent + this.grammar.make(this.random.chance(0.03) ? naming : usual))
    return readMarks(lines.join('\n'))
  }

  private paragraph(most: number): string {
    const text = this.several(most, () => this.grammar.make('sentence')).join(' ')
    return this.random.chance(0.15) ? text.replace(/[.?!]$/, '') : text
  }

  private pair(): Pair {
    return this.grammar.make('pair').split('⇒') as Pair
  }

  private pairs(): Pair[] {
    return [this.pair(), ...this.several(5, () => this.pair())]
  }

  private several<T>(most: number, make: () => T): T[] {
    return Array.from({ length: 1 + this.random.below(most) }, make)
  }
}

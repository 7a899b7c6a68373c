// A file of rows is cut into sections of whole lines, which threads can split and edit side by side. Each is begun on
// the guess that the layout has stayed the same, and done again in its turn where that proves wrong.

import { applyEdits, type Rewriter } from '../../text/edits.ts'
import { editPiecesAsync, type Piece } from '../../text/pieces.ts'

const SECTION_LENGTH = 2 ** 16

/** Lines to go back, in search of one that does not end inside quotes. */
const MOST_LINES_BACK = 64

/** All that a splitter knows between two rows. */
export interface Handover {
  /** As JSON. It decides what the pieces are. */
  layout: string
  /** How many lines, rows or values came before. They only name places. */
  counts: number[]
}

/** Lets a splitter leave out a piece with the text, path and field of an earlier one, as each line's keys are. */
export interface Repeats {
  /** Whether the piece that was taken last needed nothing done. */
  wasHarmless(): boolean
  /** Counts the next piece without seeing it. False if it must be taken all the same. */
  passOver(): boolean
}

export interface Splitter {
  /**
   * Gives `take` the pieces in as much of `text` as it can, and returns how much that is. The next call's text begins
   * with the rest. Thousands of pieces, held in a list, would cost more to collect than to make.
   */
  split(text: string, isLast: boolean, take: (piece: Piece) => void, repeats?: Repeats): number
  /** Undefined if what it has consumed ends inside a row. */
  handOver?(): Handover | undefined
}

export type OpenSplitter = (from?: Handover) => Splitter

export interface Section {
  /** The name of its format. */
  format: string
  /** Counts from 0. */
  number: number
  text: string
  isLast: boolean
  from: Handover | undefined
}

export interface DoneSection {
  /** The edited text, as far as it was consumed. */
  text: string
  consumed: number
  to: Handover
}

/** What a rewriter does with the sections of a file that is sure to end. */
export interface Sections {
  /** The rewriter gets this section's pieces next, or with none, those of all the rest. */
  enter(section: Section | undefined): void
  /** How many to start before waiting for the first. */
  ahead: number
  /** Gives a way to wait for a section that is done apart. Nothing of it counts until `accept` is called. */
  start?(section: Section): (() => Promise<(DoneSection & { accept(): void }) | undefined>) | undefined
}

/** Undefined if the section holds no whole row. */
export function splitSection(
  open: OpenSplitter,
  { text, isLast, from }: Section,
  take: (piece: Piece) => void,
  repeats?: Repeats,
): DoneSection | undefined {
  const splitter = open(from)
  const consumed = splitter.split(text, isLast, take, repeats)
  const to = splitter.handOver?.()
  return to && (consumed > 0 || isLast) ? { text: text.slice(0, consumed), consumed, to } : undefined
}

export interface SectionJob {
  format: string
  open: OpenSplitter
  sections: Sections
  rewrite: Rewriter
}

/** Gives the edited text for as long as sections end between rows. Returns what is left after that, if anything. */
export async function* rewriteSections(
  texts: AsyncIterator<string>,
  { format, open, sections, rewrite }: SectionJob,
): AsyncGenerator<string, { text: string; from: Handover | undefined } | undefined> {
  const waiting: { section: Section; wait: ReturnType<NonNullable<Sections['start']>> }[] = []
  let [uncut, unconsumed, count, hasEnded] = ['', '', 0, false]
  let from: Handover | undefined

  while (!hasEnded || waiting.length > 0) {
    while (!hasEnded && waiting.length <= (from ? sections.ahead : 0)) {
      // The first must hold the sample from which a layout is told.
      const length = count === 0 ? 2 * SECTION_LENGTH : SECTION_LENGTH
      while (!hasEnded && uncut.length <= length) {
        const next = await texts.next()
        if (next.done) hasEnded = true
        else uncut += next.value
      }
      const text = hasEnded ? uncut : uncut.slice(0, endOfSection(uncut.slice(0, length), format))
      uncut = uncut.slice(text.length)
      const section = { format, number: count++, text, isLast: hasEnded, from }
      waiting.push({ section, wait: from && sections.start?.(section) })
    }

    const { section: guessed, wait } = waiting.shift() as (typeof waiting)[number]
    const answer = unconsumed === '' && guessed.from?.layout === from?.layout ? await wait?.() : undefined
    const section = { ...guessed, text: unconsumed + guessed.text, from }
    if (answer && from) {
      answer.accept()
      const before = guessed.from?.counts ?? []
      const counts: number[] = from.counts.map((sum, at) => sum + answer.to.counts[at] - before[at])
      from = { layout: answer.to.layout, counts }
      unconsumed = section.text.slice(answer.consumed)
      yield answer.text
      continue
    }
    const pieces: Piece[] = []
    const split = splitSection(open, section, (piece) => pieces.push(piece))
    sections.enter(split && section)
    if (!split) return { text: section.text + waiting.map((next) => next.section.text).join('') + uncut, from }
    from = split.to
    unconsumed = section.text.slice(split.consumed)
    yield applyEdits(split.text, await editPiecesAsync(pieces, rewrite))
  }
  sections.enter(undefined)
  return undefined
}

/** It depends on the text alone, and never on how that was chunked. */
function endOfSection(text: string, format: string): number {
  const last = text.lastIndexOf('\n') + 1
  if (last === 0) return text.length - Number(/[\ud800-\udbff]$/.test(text))
  if (format !== 'csv' && format !== 'tsv') return last
  let isInQuotes = hasOddQuotes(text.slice(0, last))
  let end = last
  for (let lines = 0; isInQuotes && end > 1 && lines < MOST_LINES_BACK; lines++) {
    const start = text.lastIndexOf('\n', end - 2) + 1
    isInQuotes = !hasOddQuotes(text.slice(start, end))
    end = start
  }
  return isInQuotes || end === 0 ? last : end
}

function hasOddQuotes(text: string): boolean {
  let isOdd = false
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) isOdd = !isOdd
  return isOdd
}

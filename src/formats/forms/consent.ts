import {
  ABOUT_CONSENT,
  BARE_RELEASE,
  consentFrom,
  isAboutSomethingElse,
  optionMeaning,
} from '../../person/consent/questions.ts'
import { releaseAsConsent } from '../../person/consent/words.ts'
import { foldWords } from '../../text/fold.ts'
import { cellOf, isGap } from '../pages/layout.ts'
import { boxAround, heightOf, type Word } from '../pages/page.ts'
import { isTickBox, TICKED, UNTICKED } from '../pages/tidy-words.ts'
import { type FormValue, findingOf } from './finding.ts'
import type { Segment } from './segments.ts'
import { readValue } from './values.ts'

const LINES_OF_OPTIONS = 4

/** The sentence that ends in a question mark or a colon, before any option. */
function questionIn(block: Word[][]): string {
  const words = block.flat()
  const firstMark = words.findIndex((word) => isTickBox(word) || /^[xX]$/.test(word.text))
  const stem = textOf(words.slice(0, firstMark < 0 ? undefined : firstMark))
  return /[^.]*[?:]/.exec(stem)?.[0] ?? ''
}

/** The answers on a page that are given with tick boxes, or in a word after a long question. */
export function consentOn(rows: Segment[][], page: number): FormValue[] {
  const lines = rows.map((row) => row.flatMap(({ words }) => words))
  const findings: FormValue[] = []
  for (let at = 0; at < lines.length; at++) {
    const opening = spoken(lines[at])
    if (!ABOUT_CONSENT.test(releaseAsConsent(opening)) && !BARE_RELEASE.test(opening)) continue
    const block = blockFrom(lines, at)
    if (isAboutSomethingElse(spoken(block.flat()))) {
      // Under "Release of information", a word on treatment does not make the options about treatment.
      if (ABOUT_CONSENT.test(opening) || isAboutSomethingElse(opening)) at += block.length - 1
      continue
    }
    const given = block.flatMap((line) => [...tickedOptions(line), ...typedAnswer(line)])
    // A block without an answer may be a heading and the start of the question.
    if (given.length > 0) at += block.length - 1
    const question = questionIn(block)
    const answers = given.flatMap(({ value: answer, words }) => {
      const value = consentFrom(question, answer)
      return value ? [{ value, words }] : []
    })
    // Both boxes ticked is no answer that anyone may rely on.
    const certainty = new Set(answers.map(({ value }) => value)).size > 1 ? 0.5 : 0.97
    findings.push(
      ...answers.map(({ value, words }) =>
        findingOf(value, words, page, certainty, boxAround(block.flat().map(({ box }) => box))),
      ),
    )
  }
  return findings.length > 0 ? findings : statedRefusal(lines, page)
}

/** "I do not consent" with no box, and no yes to choose in its place, is an answer and not an option. */
function statedRefusal(lines: Word[][], page: number): FormValue[] {
  const statements = lines.filter((line) => {
    const text = spoken(line)
    return /\b(i|no|yo) /.test(text) && ABOUT_CONSENT.test(releaseAsConsent(text)) && !isAboutSomethingElse(text)
  })
  const [line] = statements
  if (statements.length !== 1 || line.some(isTickBox) || line.some(({ confidence }) => confidence < 1)) return []
  const isRefusal = /^(i (do not|dont|refuse|decline|withdraw)|(yo )?no (doy|autorizo|acepto|consiento)) /i.test(
    spoken(line),
  )
  return isRefusal && /^\p{L}/u.test(line[0].text) ? [findingOf('no', line, page, 0.97)] : []
}

const spoken = (words: Word[]): string =>
  foldWords(words.map((word) => (isTickBox(word) ? (word.entry?.label ?? '') : word.text)).join(' '))

/** A question with its options. It ends where the options do. */
function blockFrom(lines: Word[][], first: number): Word[][] {
  const block = [lines[first]]
  for (const line of lines.slice(first + 1, first + LINES_OF_OPTIONS)) {
    const last = block[block.length - 1]
    const hasOptions = block.flat().some(isTickBox)
    const isOption =
      isTickBox(line[0]) &&
      optionMeaning(textOf(upToGap(line.slice(1)))) !== undefined &&
      !isAboutSomethingElse(spoken(line))
    const startsAnother = /^\p{Lu}/u.test(line[0].text) && line.some(({ text }) => /[?:]$/.test(text))
    if (
      line[0].box.top - last[0].box.bottom > 2.5 * heightOf(line[0].box) ||
      (hasOptions ? !isOption : startsAnother || (isTickBox(line[0]) && !isOption))
    )
      break
    block.push(line)
  }
  return block
}

const textOf = (words: Word[]): string => words.map(({ text }) => text).join(' ')

/** An option's caption ends where a gap sets the next one off. */
function upToGap(words: Word[]): Word[] {
  const gap = words.findIndex((word, at) => at > 0 && isGap(words[at - 1].box, word.box))
  return gap < 0 ? words : words.slice(0, gap)
}

function tickedOptions(line: Word[]): { value: string; words: Word[] }[] {
  // Where the boxes could not be made out, only the cross is there.
  const marks = line.flatMap((word, at) => (isTickBox(word) || /^[xX]$/.test(word.text) ? [at] : []))
  return marks.flatMap((at, nth) => {
    const mark = line[at]
    if (mark.text === UNTICKED) return []
    const before = line.slice((marks[nth - 1] ?? -1) + 1, at)
    const after = upToGap(line.slice(at + 1, marks[nth + 1]))
    const shortAnswer = /^(yes|si|no)$/.test(foldWords(textOf(before.slice(-1)))) ? before.slice(-1) : undefined
    const isBetweenOptions =
      marks.length === 1 &&
      after.length > 0 &&
      (shortAnswer !== undefined ||
        (before.length > 0 && !/[?:.]$/.test(textOf(before)) && optionMeaning(textOf(before)) !== undefined))
    const lean = isBetweenOptions ? leanOf(before[before.length - 1], mark, after[0]) : 1
    if (lean === 0) return []
    const option = marks.at(-1) === line.length - 1 || lean < 0 ? (shortAnswer ?? before) : after
    const value = optionMeaning(option.length > 0 ? textOf(option) : (mark.entry?.choice ?? ''))
    // OCR may have lost the box that says which option a lone cross belongs to.
    const confidence = isBetweenOptions && mark.confidence < 1 ? 0.5 : mark.confidence
    return value ? [{ value, words: [{ ...mark, confidence }] }] : []
  })
}

/** Below 0 if a mark clearly stands nearer the word before it, above 0 if nearer the one after. */
function leanOf(before: Word, mark: Word, after: Word): number {
  const [left, right] = [mark.box.left - before.box.right, after.box.left - mark.box.right]
  return Math.abs(left - right) < 0.3 * heightOf(mark.box) ? 0 : left - right
}

function typedAnswer(line: Word[]): { value: string; words: Word[] }[] {
  const end = line.findLastIndex(({ text }) => /[?:]$|^[-–—=]$/.test(text))
  const words = line.slice(end + 1)
  if (textOf(words) === TICKED && consentFrom(textOf(line), 'yes') === 'no') return [{ value: 'yes', words }]
  if (words.length === 0 || words.length > 2 || line.some(isTickBox)) return []
  const value = /^(yes|no|si|y|n|declined|refused|revoked|withdrawn)$/.test(foldWords(cellOf(words).text))
    ? readValue('consent', cellOf(words).text, false)
    : undefined
  return value ? [{ value, words }] : []
}

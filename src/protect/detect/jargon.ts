// Code and logs are full of words that a tagger has never seen, and unseen words look like names. In such text a
// name needs more evidence than in prose.
import { isCommonGivenName } from '../../person/names/given-names.ts'
import type { Detection } from './detection.ts'
import { matchAt } from './letters.ts'
import { isListedName, isOrdinaryWord } from './tagger/tag-names.ts'

/** Identifiers, calls, assignments, statement ends, comments, paths and package versions. A link is one sign, and a handle none. */
const SIGN_OF_CODE =
  / [@#]\w{1,40}|:\/\/[^\s"'<>]{1,2000}|[A-Za-z]_[A-Za-z]|\w\((?!s\))|[a-z]{2}[A-Z][a-z]| :?= |[;{]\r?\n|\n[ \t]*(?:\/\/|\*\/|"""|\/\*)|[a-z]:[a-z]|\/[a-z]+\/[a-z]|\.\d+-\d|\blib[a-z]+[-\d]/g
const FEWEST_SIGNS = 5
const CHARACTERS_PER_SIGN = 300

let lastAnswer = { text: '', isTechnical: false }

/** Whether the text is code or a log. Several rules ask of the same text in turn. */
export function isTechnical(text: string): boolean {
  if (text !== lastAnswer.text) lastAnswer = { text, isTechnical: countsAsTechnical(text) }
  return lastAnswer.isTechnical
}

const LINE_OF_CODE =
  /^\s*(?:\/\/|\/?\*[ *](?=.*[(;=])|#(?:define|include|if)|at )|[;{[(,]\s*$(?<![a-z] [a-z]+,\s*)| [<>!:+*|&=-]?=|\w\((?!s\))|=>|\|\||\b(?:DEBUG|INFO|WARN(?:ING)?|ERROR|TRACE)\b|\w=\w|": ?["\d[{]/
const SENTENCE_BEFORE = /(?:\b[A-Za-z]{1,16},? ){3}\(?$/
const REACH = 120

/** Whether the place is in a line of code or of a log, and not in a sentence that such text quotes. */
export function isInCode(text: string, at: number): boolean {
  const before =
    text
      .slice(Math.max(0, at - REACH), at)
      .split('\n')
      .at(-1) ?? ''
  const line = before + /^[^\n]*/.exec(text.slice(at, at + REACH))?.[0]
  if (SENTENCE_BEFORE.test(before))
    return isTechnical(text) && /^\s*(?:\/\/|\/?\*|#)|\b(?:DEBUG|INFO|WARN|ERROR)/.test(line)
  return isTechnical(text) || LINE_OF_CODE.test(line)
}

function countsAsTechnical(text: string): boolean {
  const needed = Math.max(FEWEST_SIGNS, text.length / CHARACTERS_PER_SIGN)
  let signs = 0
  SIGN_OF_CODE.lastIndex = 0
  while (signs < needed) {
    const sign = SIGN_OF_CODE.exec(text)?.[0]
    if (!sign) break
    if (!/^ [@#]/.test(sign)) signs++
  }
  return signs >= needed
}

const CAPITALIZED = /^(?:Ma?c|De|Di|L[ae]|[OD]['’])?\p{Lu}\p{Ll}+$/u
const VERY_SURE = 0.97
/** A comment that names a constant and goes on to describe it. */
const DOCUMENTS_CONSTANT = /[A-Z]{2,12} [A-Z][a-z](?<=\n[ \t]{0,16}(?:\/\/|\*) .{1,80})/y

/** Whether it fills a string, an element or a cell by itself. */
function isDatum(text: string, { start, end }: Detection): boolean {
  return /["'>,\t|=]$/.test(text.charAt(start - 1)) && /^(?:["'<,\t|\r\n\\]|$)/.test(text.charAt(end))
}

function isCredible(text: string, name: Detection): boolean {
  const { type, start, end, confidence } = name
  const value = text.slice(start, end)
  // A short word in quotes, or the label of a case, is mostly one of the program's own constants.
  const before = text.slice(Math.max(0, start - 6), start)
  const isConstant = /^case ['"]$/.test(before) || (/^[a-z]{2,4}$/.test(value) && /['"]$/.test(before))
  if (isConstant && !value.includes(' ') && !isCommonGivenName(value.toLowerCase())) return false
  if (matchAt(DOCUMENTS_CONSTANT, text, start) && (type !== 'PERSON' || text[start - 1] === '_')) return false
  if (confidence >= VERY_SURE) return true
  const words = value.split(/[\s,.-]+/).filter((word) => word.length > 1)
  const capitalized = words.filter((word) => CAPITALIZED.test(word))
  const listed = words.filter((word) => isListedName(word.toLowerCase()) && !isOrdinaryWord(word.toLowerCase()))
  if (/[^\0-\x7f]/.test(value)) return true
  if (capitalized.length > 0 && (listed.length > 0 || (type === 'LOCATION' && /^\d+\w? /.test(value)))) return true
  if (capitalized.length > 1) return type === 'PERSON' || confidence >= 0.8 || isDatum(text, name)
  if (capitalized.length === 1) return isDatum(text, name) && confidence >= 0.8
  if (words.length > 1) return listed.length === words.length || (isDatum(text, name) && confidence >= 0.8)
  return listed.length > 0 && value.length > 3 && confidence >= (isDatum(text, name) ? 0.7 : 0.85)
}

/** Drops the tagger's doubtful finds from code and logs. Prose keeps them all. `names` must be in order. */
export function withoutJargon(text: string, names: Detection[]): Detection[] {
  if (names.length === 0 || !isTechnical(text)) return names
  const kept: Detection[] = []
  for (const name of names) {
    // A state or a postcode is nothing much alone, but goes on from a street or a town.
    const last = kept.at(-1)
    const continuesAddress = name.type === 'LOCATION' && last?.type === 'LOCATION' && name.start - last.end <= 3
    if (continuesAddress || isCredible(text, name)) kept.push(name)
  }
  return kept
}

// One turn asks for a date of birth, and the next gives nothing but the date. So an answer is read with its question.

import { classifyLabel } from '../../../person/labels/classify-label.ts'
import { isLabelWord, labelWords } from '../../../person/labels/label-words.ts'
import type { Span } from '../../../text/edits.ts'
import { remembering } from '../../../text/frequent-values.ts'
import type { Detector } from '../../detect/detect.ts'
import type { Detection } from '../../detect/detection.ts'
import { findNumberCue } from '../../detect/finders/number-cues.ts'
import { shift } from '../../detect/overlaps.ts'
import { isNoRemark } from '../../detect/recognizers/told.ts'
import { isOrdinaryWord } from '../../detect/tagger/tag-names.ts'
import type { RequestPart } from './parts.ts'

const LONGEST_ENDING = 600
const LONGEST_ANSWER = 300
const LONGEST_LABEL = 4
const MOST_LABELS = 6
const MOST_WORDS = 6

/** "Why?", "To verify you.", and only then the date: a question stays open for this many of the model's later texts. */
const OPEN_FOR = 2

export interface Question {
  text: string
  /** The model has just asked it of a person, so even an everyday word may be the value. */
  isFresh: boolean
}

const SENTENCE = /(?:[^.?!\n。？؟]|\.(?=\S))+[.?!。？؟]*/g
const ASKS =
  /[?？؟]|:\W*$|\b(?:please|need|enter|type|provide|confirm|tell me|give me|send me|share|let me know|por favor|bitte|veuillez)\b/i
const BARE_PROMPT = /^[^.!\n]{3,24}$/
const LIST_ITEM = /^\s*(?:[-*•]|\d\))\s|^ /

/** The sentences near a text's end that ask for something, one a line, and the list that follows them. */
export function closingQuestion(text: string): string {
  const ending = text.slice(-LONGEST_ENDING)
  if (!ASKS.test(ending) && !ending.includes(':\n')) return ''
  let opensList = false
  const asking = (ending.match(SENTENCE) ?? []).filter((sentence) => {
    if (/^\s*\d\.$/.test(sentence)) return false
    if (opensList && LIST_ITEM.test(sentence)) return true
    opensList = /:\W*$/.test(sentence)
    return ASKS.test(sentence)
  })
  return asking.map((sentence) => sentence.replaceAll('*', '').trim()).join('\n')
}

/** For each part, the questions that it may answer. `stored` closed the reply that the request names. */
export function questionsOf(parts: readonly RequestPart[], stored: string): Question[][] {
  /** The last that a person saw. */
  let seen = { text: stored, age: 0 }
  /** The texts of the turn before and of this one, where a tool may have been given a question to put. */
  let near: RequestPart[] = []
  return parts.map((part) => {
    const { text, context, treatment, turn, isModels, isSpoken } = part
    if (treatment === 'handle' || treatment === 'signed') return []
    if (near.length > 0 && near[near.length - 1].turn !== turn)
      near = near.filter((one) => one.turn === near.at(-1)?.turn)
    const questions: Question[] = []
    if (context.field === undefined && !context.isKey && text.length <= LONGEST_ANSWER) {
      const mayBeTold = !isModels && turn !== undefined
      if (mayBeTold && seen.text) questions.push({ text: seen.text, isFresh: isSpoken && seen.age === 0 })
      const last = near.findLast((one) => closingQuestion(one.text) !== '')
      const asked = last ? closingQuestion(last.text) : ''
      if (last && asked !== questions[0]?.text)
        questions.push({
          text: asked,
          isFresh: mayBeTold && last.isModels && last.turn !== turn && asked.endsWith('?'),
        })
    }
    if (isModels && isSpoken && text.trim() !== '') {
      const asked = closingQuestion(text) || (BARE_PROMPT.test(text) && labelsIn(text).length > 0 ? text : '')
      const isSameTurn = near.some((one) => one.turn === turn && one.isSpoken)
      if (asked) seen = { text: asked, age: 0 }
      else if (!isSameTurn) seen = { text: seen.age < OPEN_FOR ? seen.text : '', age: seen.age + 1 }
    }
    // A key, a number or a word asks nothing.
    if (isSpoken || text.includes(' ')) near = [...(turn === undefined ? [] : near.slice(-3)), part]
    return questions
  })
}

interface Label {
  /** As the header of a column of such values. */
  field: string
  /** The question asks for the value itself, and is no choice, and none of yes or no. */
  isDirect: boolean
  /** Its values are words, so that a word with a digit is no likelier to be one. */
  isWords: boolean
}

const KINDS_OF_WORDS = ['name', 'street', 'place', 'organization', 'security-answer']
const KINDS_OF_CODES = 'birth-date email phone postcode id identifier username password secret token key'.split(' ')
const PLAINER = new Map([
  ['name', 'full name'],
  ['address', 'home address'],
  ['born', 'date of birth'],
  ['handle', 'username'],
])
const IN_OTHER_WORDS = [
  [/\bwhere (?:\S+ ){1,3}(?:live|living|born|staying)\b/i, 'city'],
  [/\b(?:security|secret) question\b/i, 'security answer'],
] as const
const OWNER = /^(?:your|his|her|their|.+['’]s|s?[tu]u?s?|seu|sua|votre|ton|ihre?|deine?|uw|je)$/i
const INDIRECT =
  /^\W*(?:do|did|does|would|shall|should|want|have|has|is|are|was|were|how|why)\b(?! you (?:mind|spell|have|know|remember))|\bor\b/i

const mayBeInLabel = remembering(4096, (word) => labelWords(word).some(isLabelWord))

/** The kinds of value that a question names, in its order. */
function labelsIn(question: string): Label[] {
  return question.split('\n').flatMap((sentence) => {
    const words = sentence.match(/[\p{L}\p{M}\d'’-]+/gu) ?? []
    const labels: Label[] = IN_OTHER_WORDS.flatMap(([wording, field]) =>
      wording.test(sentence) ? { field, isDirect: true, isWords: true } : [],
    )
    for (let at = 0; at < words.length; at++) {
      if (!mayBeInLabel(words[at]) || OWNER.test(words[at])) continue
      for (let end = Math.min(words.length, at + LONGEST_LABEL); end > at; end--) {
        const phrase = words.slice(at, end).join(' ')
        const { kind = '', certainty, words: read } = classifyLabel(phrase)
        const isWords = KINDS_OF_WORDS.includes(kind)
        const isNamed = certainty === 'certain' || read.join() === 'born'
        if (!isNamed || !(isWords || KINDS_OF_CODES.includes(kind))) continue
        // "Name" alone may be a file's, and "address" a server's.
        const isOwned = OWNER.test(words[at - 1] ?? '') || words.length <= end - at + 1
        if (isWords && read.length === 1 && !isOwned && read[0] !== 'surname') continue
        const field = PLAINER.get(read.join()) ?? phrase
        labels.push({ field, isDirect: !INDIRECT.test(sentence), isWords })
        at = end - 1
        break
      }
    }
    // A PIN or a card's code is known by its cue, and is no kind of column.
    const cued = words.findLastIndex((_, at) => {
      const cue = findNumberCue(words.slice(0, at + 1).join(' '))
      return cue?.distance === 0 && cue.entries[0].name !== 'impersonal'
    })
    const field = words.slice(Math.max(0, cued - LONGEST_LABEL), cued + 1).join(' ')
    return cued < 0 || labels.some((label) => field.includes(label.field))
      ? labels
      : [...labels, { field, isDirect: !INDIRECT.test(sentence), isWords: false }]
  })
}

const BETWEEN_VALUES = /([,;]\s+|\.\s+|\s+(?:[/|–—-]|and)\s+|\s*\n\s*)/
const LEAD_IN =
  /^(?:[\s"'“`]|\d[.)] |(?:sure|ok(?:ay)?|yes|yeah|yep|oh|um+|uh|sorry|i think|it['’]?s|it is|that['’]?s|that is|try|(?:my|the) (?:\S+ ){1,3}is|es|c['’]est)[\s:]+)*/i
const TAIL = /(?:[\s."'”`]|\s(?:thanks|thank you|please|i think))*$/i
/** Words with which a person does something other than answer. */
const TALK = new Set(
  `i i'm im i'd i've i'll me my you your we it it's its is are was the this that a to for of not no nope nah none never
  yes yeah yep sure ok okay fine thanks thank please sorry hi hello hey morning afternoon evening bye why what which who how when where can can't
  cannot don't dont do won't dunno idk forgot forgotten unknown unsure skip cancel stop help wait later back again same
  done continue next agent human one moment sec second hold just rather prefer sí si sé gracias hola oui non merci ja
  nein danke não sim`.split(/\s+/),
)

/** The parts of a short answer that are values of a kind that the question names, as if they stood under that header. */
export function answersIn(text: string, { text: question, isFresh }: Question, detector: Detector): Detection[] {
  const labels = labelsIn(question).slice(-MOST_LABELS)
  if (labels.length === 0) return []
  const read = ({ start, end }: Span, among: readonly Label[]): Detection[] => {
    for (const { field, isWords } of among) {
      const found = detector
        .detect(text.slice(start, end), { field })
        .filter(({ detector }) => isWords || detector !== 'tagger')
      if (found.length > 0) return found.map((one) => shift(one, start))
    }
    return []
  }
  const pieces = piecesOf(text)
  return pieces.flatMap((piece, at) => {
    // As many values as were asked for come in that order.
    const inTurn = pieces.length === labels.length ? [labels[at], ...labels.toSpliced(at, 1)] : labels
    const value = text.slice(piece.start, piece.end)
    const words = [...value.matchAll(/\S+/g)]
    const isTalk =
      value.endsWith('?') && words.length > 1
        ? true
        : words.length > MOST_WORDS ||
          (piece.isLed && /^[a-z]+$/.test(value) && !isNoRemark(value)) ||
          words.some(([word]) =>
            TALK.has(
              word
                .toLowerCase()
                .replace('’', "'")
                .replace(/[?!]+$/, ''),
            ),
          )
    const direct = isFresh && !isTalk ? inTurn.filter(({ isDirect }) => isDirect) : []
    const whole = read(piece, direct)
    if (whole.length > 0) return whole
    const ofCodes = inTurn.filter(({ isWords }) => !isWords)
    return words.flatMap(({ 0: word, index }) => {
      const start = piece.start + index
      const isAlone = words.length === 1 && !isTalk
      const isCode = /\d|\w[_@#$%!*&]\w/.test(word) || (isFresh && isAlone && !isOrdinaryWord(word.toLowerCase()))
      return isCode && word.length >= 3 ? read({ start, end: start + word.length }, ofCodes) : []
    })
  })
}

/** What stands between an answer's commas, without the words that lead up to a value. */
function piecesOf(text: string): (Span & { isLed: boolean })[] {
  let next = 0
  return text.split(BETWEEN_VALUES).flatMap((piece, at) => {
    const lead = LEAD_IN.exec(piece)?.[0] ?? ''
    const start = next + lead.length
    next += piece.length
    const end = start + piece.slice(lead.length).replace(TAIL, '').length
    return at % 2 === 0 && end > start ? { start, end, isLed: /[a-z]/i.test(lead) } : []
  })
}

// A short answer takes the meaning of what its question asks for.
import { wordSet } from '../../../text/word-list.ts'
import type { Detection } from '../detection.ts'
import { matchesAt } from '../letters.ts'
import { shift } from '../overlaps.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { ruleOfLabel } from '../recognizers/labels.ts'
import { isListedName, isOrdinaryWord } from '../tagger/tag-names.ts'
import type { ReadField } from './named-values.ts'
import { NEVER_NAMES } from './person-names.ts'

/** From the end of a question, past the next speaker and "it's", to an answer that ends its line. */
const ANSWER =
  /(?:\?|pwd?|password|passcode)(?<=([A-Za-z'’ ]{2,60})\??)\r?\n(?:[[(][\d/.:, APM-]{4,26}[\])] )?(?:[A-Za-z][\w .'-]{0,30}: |<[\w-]{2,24}> |A\. )?(?:(?:[Ii]t['’]?s|[Ii]t is|[Tt]ry) )?([^\s:]{2,40}?(?: [^\s:]{1,24}?){0,2})(?=\.?(?:\r?\n|$))/y
const ASKS = /\b(?:what|whats|wats|which|your|ur|the|his|her|their)\b|^ ?\S+(?: \S+){0,2}$/i
const REPLIES = wordSet('dunno idk lol lmao nope yeah yep yup hmm huh sorry sure why wait thanks none unknown')

function answerTo(question: string, answer: string, readField: ReadField): Detection[] {
  const words = question
    .trim()
    .replace(/ (?:again|please|pls)$/, '')
    .split(' ')
  const label = [2, 3, 1]
    .map((count) => words.slice(-count).join(' '))
    .find((last) => ruleOfLabel(last)?.isAmbiguous === undefined && ruleOfLabel(last))
  const rule = label === undefined ? undefined : ruleOfLabel(label)
  const said = answer
    .toLowerCase()
    .split(/[ ,!?]+/)
    .filter(Boolean)
  if (!label || !rule || said.some((word) => REPLIES.has(word) || NEVER_NAMES.has(word))) return []
  const isRemark = said.some((word) => isOrdinaryWord(word) && !(rule.type === 'PERSON' && isListedName(word)))
  return isRemark || (rule.isOneWord && said.length > 1) ? [] : readField(answer, label)
}

export const ANSWERS: TriggeredFinder<ReadField> = {
  trigger: [/\?[\r\n]/, /pwd?[\r\n]/, /password[\r\n]/, /passcode[\r\n]/],
  find(text, places, readField) {
    return matchesAt(ANSWER, text, places).flatMap(({ 0: whole, 1: question, 2: answer, index }) => {
      const isAsked = whole[0] === '?' ? ASKS.test(question) : /\b(?:wh?at['’]?s?|send|need|know)\b/i.test(question)
      const found = isAsked ? answerTo(question, answer, readField) : []
      return found.map((one) => ({ ...shift(one, index + whole.length - answer.length), confidence: 0.6 }))
    })
  },
}

// A short answer takes the meaning of what its question asks for.
import { lazy } from '../../../text/memoize.ts'
import { wordSet } from '../../../text/word-list.ts'
import { isNoWord } from '../account-names.ts'
import { foreignCues } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { anyOf, LETTER, matchAt, matchesAt, WORD_START } from '../letters.ts'
import { shift } from '../overlaps.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { ANSWERED_DATE } from '../recognizers/date.ts'
import { PIN_WORDS } from '../recognizers/identifiers.ts'
import { asksWhatToCall, ruleOfLabel } from '../recognizers/labels.ts'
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
  const label = [2, 3, 1, ...(asksWhatToCall(question) ? [words.length] : [])]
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
      const isAsked =
        whole[0] === '?'
          ? ASKS.test(question) || asksWhatToCall(question)
          : /\b(?:wh?at['’]?s?|send|need|know)\b/i.test(question)
      const found = isAsked ? answerTo(question, answer, readField) : []
      return found.map((one) => ({ ...shift(one, index + whole.length - answer.length), confidence: 0.6 }))
    })
  },
}

const END_OF_QUESTION = /(?:\?|[^\n?]{5,80}(?=\r?\n.{1,56}: ))(?<=([^.?!。\n]{2,120})[?.]?)/y
/** From the end of a line, past the next turn's time and speaker, to what is said in it. */
const NEXT_TURN =
  / ?(?:\r?\n){1,2}(?:[[(][\d/.:, APMapm-]{4,26}[\])] |[\d/.]{6,10},? \d\d?:\d\d(?: ?[APap][Mm])? - )?([^\s\d:][^:\n]{0,30}: ?|<[\w-]{2,24}> )?([^\r\n]{2,160})/y
const MOST_TURNS = 3

/** The next turn, and those that its speaker adds to it. */
function turnsAfter(text: string, end: number): { said: string; start: number }[] {
  const turns: { said: string; start: number }[] = []
  let turn = matchAt(NEXT_TURN, text, end)
  const speaker = turn?.[1]
  while (turn && turn[1] === speaker && turns.length < (speaker ? MOST_TURNS : 1)) {
    const next = turn.index + turn[0].length
    turns.push({ said: turn[2], start: next - turn[2].length })
    turn = matchAt(NEXT_TURN, text, next)
  }
  return turns
}

const COUNTED = '(?:sec(?:ond)?|min(?:ute)?|mo(?:ment)?|tick|hour|day|week|month|year|time)s?|[ap]m|of|or|and|to|is'
const SECURITY_QUESTIONS = `first pet, first car, first school, first teacher, primary school, maiden name, childhood, memorable,
  security question, security answer, security word, secret question, secret word, street you grew up, city were you born,
  town were you born`
const OPENING = `^(?:(?:um+|uh+|oh|ok|sure|yes|yeah),? )?(?:(?:it|that|he|she)(?:['’]?s| is| was) (?:called )?)?`

/** The short ones are parts of other words. */
const birthsAbroad = (): string[] => foreignCues('born').filter((cue) => cue.length > 6 || cue >= '一')

/** What a question may ask for, and where an answer holds it. */
const requests = lazy(() => {
  const asking = (english: string, abroad: readonly string[]): RegExp =>
    new RegExp(
      `(?:${WORD_START}|(?=[一-鿿]))${anyOf([...phrases(english), ...abroad])}(?!(?<=[${LETTER}])[${LETTER}]{2})`,
      'i',
    )
  const opening = `${OPENING}(?:${anyOf(foreignCues('is'))}(?: |(?<=[一-鿿])))?`
  return [
    {
      type: 'LOCATION',
      question: asking('postcode, post code, postal code, zip', foreignCues('postcode')),
      answer:
        /(?<![\w/.-])([a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{4,5}-\d{3,4}|\d{5,6}|\d{4} ?[a-z]{2}(?=\.?$)|^\d{4})(?![\w/-]|\.\d)/i,
      mayComeLater: true,
    },
    {
      type: 'DATE_OF_BIRTH',
      question: new RegExp(
        String.raw`\b(?:dob|date of birth|birth ?date|birthday|when (?:were|was) \w{1,20} born)\b|${anyOf(birthsAbroad())}`,
        'i',
      ),
      answer: new RegExp(String.raw`(?<![\w/.:£$€-]|\d )(${ANSWERED_DATE})(?![\w/:-]|[. ]\d)`, 'i'),
      mayComeLater: true,
    },
    {
      type: 'LOCATION',
      question:
        /(?<!(?:mail|ip|web|mac|wallet|to|you|we) )\baddress\b|\bwhere (?:do|does|are|is) \w{1,20} (?:liv|stay)/i,
      answer: new RegExp(
        String.raw`${opening}((?:(?:flat|apt|unit) \w{1,4},? )?\d{1,4}[a-z]?,?(?: (?!(?:${COUNTED}|in|but|its?|i)\b)[${LETTER}'’-]{2,24}(?![${LETTER}\d])){1,4})`,
        'i',
      ),
      mayComeLater: true,
    },
    {
      type: 'SECRET',
      question: asking(SECURITY_QUESTIONS, foreignCues('securityQuestion')),
      answer: new RegExp(
        `${opening}([${LETTER}一-鿿][${LETTER}一-鿿'’-]{1,24}(?: [${LETTER}'’-]{2,24}){0,2})(?=[.,!。]|$)`,
        'i',
      ),
    },
    {
      type: 'SECRET',
      question: asking(PIN_WORDS.join(), foreignCues('code')),
      answer: new RegExp(`${opening}(\\d{3,8})(?![\\w/-]|[.,:]\\d)`, 'i'),
    },
    {
      type: 'USERNAME',
      question: asking('username, user name', foreignCues('username')),
      answer: new RegExp(String.raw`${opening}([a-z][\w.-]{2,30}\w)(?=[,!。]|\.?$)`, 'i'),
      fits: (name: string) => /[\d_.]/.test(name) || isNoWord(name),
    },
  ]
})

/** These answers may be everyday words, or stand among others. */
export const CUED_ANSWERS: TriggeredFinder = {
  trigger: () => [
    /\? ?[\r\n]/,
    // As a trigger, a Chinese word would stand for any two characters beyond ASCII.
    ...birthsAbroad().filter((cue) => cue < '一'),
    ...phrases('please, confirm, por favor, per favore, bitte, plaît, graag, назовите'),
  ],
  find: (text, places) =>
    matchesAt(END_OF_QUESTION, text, places).flatMap(({ 0: whole, 1: asked, index }) => {
      const turns = turnsAfter(text, index + whole.length)
      if (turns.length === 0) return []
      return requests().flatMap(({ type, question, answer, fits, mayComeLater }): Detection[] => {
        if (!question.test(asked)) return []
        const turn = mayComeLater ? turns.find(({ said }) => answer.test(said)) : turns[0]
        const match = turn && answer.exec(turn.said)
        if (!match || fits?.(match[1]) === false) return []
        const first = match[1].toLowerCase().split(' ')[0]
        if (REPLIES.has(first) || /^(?:yes|no|not|ok|okay)$/.test(first)) return []
        const end = turn.start + match.index + match[0].length
        return [{ type, start: end - match[1].length, end, confidence: 0.6, detector: 'answer' }]
      })
    }),
}

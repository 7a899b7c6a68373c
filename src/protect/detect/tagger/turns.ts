// A chat program puts a time and a speaker before each message. Read as one line, the speaker is the label of a field,
// and its capital makes a message in lower case look written with care. The English model has learned from such lines.
import { Language } from '../languages/identify.ts'
import { measureSentences } from '../languages/look-up.ts'
import { isAt } from '../letters.ts'
import { describeLine, markRun } from './describe.ts'
import { Role } from './field-role.ts'
import { isUsuallyName, List, listsOf } from './lexicon.ts'
import { LINE_BREAK } from './tokenize.ts'
import { Form, PADDING, type Tokens } from './tokens.ts'

const TIME = String.raw`\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp]\.? ?[Mm]\.?)?`
const DAY = String.raw`\d{1,4}[./-]\d\d?[./-]\d{1,4},? `
const STAMPED_SPEAKER = new RegExp(String.raw`[[(]?(?:${DAY})?${TIME}(?:[\])]| -)? [^:\n]{1,40}: ?(?=\S)`, 'y')
const COLON = ':'.charCodeAt(0)

/** The token of the colon, if the line that opens at `first` is a turn. With no time, the speaker must be plainly a person. */
function colonOfTurn(text: string, tokens: Tokens, first: number): number | undefined {
  const { form, start, englishEntry, head } = tokens
  if (form[first] === Form.title) {
    const isPerson = (listsOf(englishEntry[first]) & List.given) !== 0 && isUsuallyName(englishEntry[first])
    return isPerson && form[first + 1] === Form.symbol && head[first + 1] === COLON ? first + 1 : undefined
  }
  if (form[first] > Form.number || !isAt(STAMPED_SPEAKER, text, start[first])) return undefined
  let colon = first
  while (colon + 1 < tokens.limit && start[colon + 1] < STAMPED_SPEAKER.lastIndex) colon++
  return form[colon] === Form.symbol ? colon : undefined
}

/** The colons after which a message in another language than English begins. */
export function findTurns(text: string, tokens: Tokens): number[] {
  const { form, language, fieldRole, limit } = tokens
  const colons: number[] = []
  for (let first = PADDING; first < limit; first++) {
    if (form[first - 1] > Form.newline) continue
    const colon = colonOfTurn(text, tokens, first)
    if (colon === undefined || form[colon + 1] <= Form.newline || language[colon + 1] === Language.en) continue
    // A log has a time before its labels too.
    if (fieldRole[colon + 1] <= Role.other) colons.push(colon)
  }
  return colons
}

/** Makes the colon a line break, so that the message reads as it would on a line of its own. */
export function setMessageApart(tokens: Tokens, colon: number): void {
  const { fieldRole, fieldWord, fieldDepth } = tokens
  tokens.form[colon] = Form.newline
  tokens.word[colon] = tokens.shape[colon] = tokens.kind[colon] = LINE_BREAK
  const end = describeLine(tokens, colon + 1)
  measureSentences(tokens, colon + 1, end)
  for (let at = colon + 1; at < end; ) at = markRun(tokens, at)
  const speaker = fieldWord[colon + 1]
  for (let at = colon; at < end && (at === colon || fieldWord[at] === speaker); at++)
    fieldRole[at] = fieldWord[at] = fieldDepth[at] = 0
}

// Under a key that says who did a thing or whom it is for, one word is a name or an account.
import { remembering } from '../../../text/frequent-values.ts'
import { isAccountName, isPersonsAccount } from '../account-names.ts'
import { wordsOf } from '../cues.ts'
import type { Detection } from '../detection.ts'
import { matchesAt } from '../letters.ts'
import { shift } from '../overlaps.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { isPlaceholder } from '../recognizers/not-values.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { isMonth, ONLY_HERE, personAt } from './person-names.ts'

const HOLDS_A_PERSON =
  /(?:^| )(?:(?:author|assignee|owner|reporter|reviewer|approver|requester|committer|maintainer)s?|assigned to|on ?call|(?:[a-z]+ed|written|sent|paid|seen|taken|made|sold)(?<!(?:sort|order|group|caus|block|power|replac|us)ed) by)$/
/** These hold a colour, a server or a date as often. */
const SHIFTS = 'primary, secondary, tertiary, backup, escalation, shadow'
const MAY_HOLD_A_PERSON = new RegExp(`(?:^| )(?:${phrases(SHIFTS).join('|')})$| (?:for|by)$`)

const certaintyOf = remembering(1024, (key) => {
  const words = wordsOf(key).join(' ')
  return HOLDS_A_PERSON.test(words) ? 'sure' : MAY_HOLD_A_PERSON.test(words) ? 'possible' : 'none'
})

export function findPersonOfKey(value: string, key: string): Detection[] {
  const certainty = certaintyOf(key)
  if (certainty === 'none' || !/^[A-Za-z][a-z\d._]{1,30}[a-z\d]$/.test(value)) return []
  if (isPlaceholder(value) || isProductOrDrug(value) || isMonth(value)) return []
  const lower = value.toLowerCase()
  if (value !== lower) {
    const isName = isGivenName(lower) && (certainty === 'sure' || !isOrdinaryWord(lower) || /for$/i.test(key))
    return isName ? [personAt(value, 0, 'person-key', ONLY_HERE)] : []
  }
  const isAccount = certainty === 'sure' ? isAccountName(value) && value !== 'unassigned' : isPersonsAccount(value)
  return isAccount ? [{ type: 'USERNAME', start: 0, end: value.length, confidence: 0.6, detector: 'person-key' }] : []
}

const KEYED =
  /(?=(?:_for|_by|[a-z]{6,10})["']?: ?(["']?)([\w.]{3,32})\1(?:[,}]|\r?\n|$))(?<=\b(\w{0,32}))(\w+)["']?: ?["']?/y

/** The same in JSON or YAML that is read as text. */
export const PEOPLE_KEYS: TriggeredFinder = {
  trigger: ['_for', '_by', ...phrases(SHIFTS)].flatMap((key) => [`${key}:`, `${key}":`, `${key}':`]),
  find: (text, places) =>
    matchesAt(KEYED, text, places)
      // Without quotes, a comma after it shows a variable.
      .filter(({ 0: whole, 1: quote, 2: value, index }) => quote || text[index + whole.length + value.length] !== ',')
      .flatMap(({ 0: whole, 2: value, 3: head, 4: tail, index }) =>
        findPersonOfKey(value, head + tail).map((found) => shift(found, index + whole.length)),
      ),
}

// Under a key that says who did a thing or whom it is for, one word is a name or an account.
import { classifyLabel } from '../../../person/labels/classify-label.ts'
import { STAFF } from '../../../person/labels/vocabulary.ts'
import { remembering } from '../../../text/frequent-values.ts'
import { isAccountName, isPersonsAccount, startsWithName } from '../account-names.ts'
import { wordsOf } from '../cues.ts'
import type { Detection } from '../detection.ts'
import { matchAt, matchesAt, matchesOf } from '../letters.ts'
import { shift } from '../overlaps.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { isPlaceholder } from '../recognizers/not-values.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { isClinicalRole } from '../terms/office-words.ts'
import { isMonth, ONLY_HERE, personAt } from './person-names.ts'

const HOLDS_A_PERSON =
  /(?:^| )(?:(?:actor|author|assignee|owner|reporter|reviewer|approver|requester|committer|maintainer)s?|assigned to|on ?call|(?:[a-z]+ed|written|sent|paid|seen|taken|made|sold)(?<!(?:sort|order|group|caus|block|power|replac|us)ed) by)$/
/** With any other word before it, a handle is a file's or a window's. */
const HOLDS_A_HANDLE = /^(?:(?:user|member|social|chat|twitter|instagram|github|slack) )?handle$/
const GROUPS = 'members|users|admins|contributors|collaborators|participants|watchers|codeowners'
/** These hold a colour, a server or a date as often. */
const SHIFTS = 'primary, secondary, tertiary, backup, escalation, shadow'
/** In a trail of events, these are as often a program. */
const DOERS = 'operator, performer, principal, initiator, creator, modifier, editor, signer'
const MAY_HOLD_A_PERSON = new RegExp(`(?:^| )(?:${phrases(`${SHIFTS}, ${DOERS}`).join('|')}|${GROUPS})$| (?:for|by)$`)

export const isNobody = (word: string): boolean => /^(?:un(?:assigned|allocated)|tb[acd])$/i.test(word)

const certaintyOf = remembering(1024, (key) => {
  const words = wordsOf(key).join(' ')
  if (HOLDS_A_PERSON.test(words) || HOLDS_A_HANDLE.test(words)) return 'sure'
  if (namesStaff(key)) return 'staff'
  const { holds, certainty, role } = classifyLabel(key)
  const isRole = role !== undefined && ((holds === 'full_name' && certainty === 'possible') || words.endsWith(role))
  return MAY_HOLD_A_PERSON.test(words) ? 'possible' : isRole ? 'role' : 'none'
})

/** "Adviser" and "Probation officer", but not "Adviser notes". */
export function namesStaff(key: string): boolean {
  const last = classifyLabel(key).words.at(-1) ?? ''
  return STAFF.has(last) || (last.length > 2 && isClinicalRole(last.toUpperCase()))
}

const accountAt = (value: string): Detection => ({
  type: 'USERNAME',
  start: 0,
  end: value.length,
  confidence: 0.6,
  detector: 'person-key',
})

/** Under a job, a given name or a word that is no ordinary word is a name or a login. Short capitals are "TBC" or a team's. */
function findStaff(value: string): Detection[] {
  if (!/^[A-Za-z][A-Za-z\d._-]{1,30}[A-Za-z\d]$/.test(value) || /^[A-Z]{3,4}$/.test(value)) return []
  const isName = /^[A-Z][a-z]+$/.test(value) && isGivenName(value.toLowerCase())
  if (isPlaceholder(value) || isNobody(value) || !(isName || isAccountName(value))) return []
  return [/^[A-Z][a-z]+$/.test(value) ? personAt(value, 0, 'person-key', ONLY_HERE) : accountAt(value)]
}

export function findPersonOfKey(value: string, key: string): Detection[] {
  const certainty = certaintyOf(key)
  if (certainty === 'staff') return findStaff(value)
  if (certainty === 'none' || !/^[A-Za-z][a-z\d._]{1,30}[a-z\d]$/.test(value)) return []
  if (isPlaceholder(value) || isProductOrDrug(value) || isMonth(value)) return []
  const lower = value.toLowerCase()
  if (value !== lower) {
    const isName =
      certainty !== 'role' &&
      isGivenName(lower) &&
      (certainty === 'sure' || !isOrdinaryWord(lower) || /for$/i.test(key))
    return isName ? [personAt(value, 0, 'person-key', ONLY_HERE)] : []
  }
  const isAccount = certainty === 'sure' ? isAccountName(value) && !isNobody(value) : isPersonsAccount(value)
  return isAccount ? [accountAt(value)] : []
}

const KEYED =
  /(?=(?:_for|_by|[a-z]{6,10})["']?: ?(["']?)([\w.]{3,32})\1(?:,| ?\}|\r?\n|$))(?<=\b(\w{0,32}))(\w+)["']?: ?["']?/y

/** The same in JSON or YAML that is read as text. */
export const PEOPLE_KEYS: TriggeredFinder = {
  trigger: ['_for', '_by', 'handle', ...phrases(`${SHIFTS}, ${DOERS}`)].flatMap((key) => [
    `${key}:`,
    `${key}":`,
    `${key}':`,
  ]),
  find: (text, places) =>
    matchesAt(KEYED, text, places)
      // Without quotes, a comma after it shows a variable.
      .filter(({ 0: whole, 1: quote, 2: value, index }) => quote || text[index + whole.length + value.length] !== ',')
      .flatMap(({ 0: whole, 2: value, 3: head, 4: tail, index }) =>
        findPersonOfKey(value, head + tail).map((found) => shift(found, index + whole.length)),
      ),
}

const KEY_OF_LIST = /(?<=([\w-]{1,40})["']?):/y
const ITEMS = /:(?=\r?\n( {0,24})-)(?:\r?\n\1- [^\r\n]{1,120}){1,200}/y
const ITEM = /(\n *- ["']?)([\w.-]{3,32})(?=["']? *(?:#|\r?\n|$))/g

function findPersonOfItem(item: string, key: string): Detection[] {
  if (!/^[a-z]+-[a-z\d]+$/.test(item)) return findPersonOfKey(item, key)
  // Teams and services have hyphens too.
  const isAccount = startsWithName(item) && !item.split('-').some(isProductOrDrug)
  return isAccount ? [accountAt(item)] : []
}

/** In YAML, such a key speaks for each item of the list under it. */
export const PEOPLE_LISTS: TriggeredFinder = {
  trigger: /:[\r\n]{1,2}[ -]/,
  find: (text, places) =>
    places.flatMap((place) => {
      const key = matchAt(KEY_OF_LIST, text, place)?.[1]
      if (!key || certaintyOf(key) === 'none' || certaintyOf(key) === 'role') return []
      return matchesOf(ITEM, matchAt(ITEMS, text, place)?.[0] ?? '').flatMap(({ 1: dash, 2: item, index }) =>
        findPersonOfItem(item, key).map((found) => shift(found, place + index + dash.length)),
      )
    }),
}

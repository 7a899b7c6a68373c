import { isState } from '../../../person/addresses/address-words.ts'
import { classifyLabel, type LabelMeaning } from '../../../person/labels/classify-label.ts'
import { type LabelKind, THINGS } from '../../../person/labels/vocabulary.ts'
import { GENERATIONS } from '../../../person/names/name-words.ts'
import { remembering } from '../../../text/frequent-values.ts'
import { lazy } from '../../../text/memoize.ts'
import { isPersonalAccount } from '../account-names.ts'
import type { EntityType, NamePart } from '../detection.ts'
import { isMonth, mayBeGivenName } from '../finders/person-names.ts'
import { ruleOfCardDetail } from './card-labels.ts'

/** How to take a value that has no shape of its own, once its key, header or label has said what it is. */
export interface LabelRule {
  name: string
  type: EntityType
  /** Whether a value could be of this kind. */
  fits: (value: string) => boolean
  /** Whether it stops at the first space, where no quotes say otherwise. */
  isOneWord?: boolean
  /** The label has other meanings. */
  isAmbiguous?: boolean
  /** The label is a word for a person that programs have no other use for. */
  isOfRole?: boolean
  role?: NamePart['role']
}

const namePattern = lazy(
  () => /^\p{L}[\p{L}\p{M}'’.·-]{0,39}(?:,?\s{1,3}(?:[&/] )?["(]?\p{L}[\p{L}\p{M}'’.-]{0,39}[")]?){0,7}$/u,
)
const capitalizedWordsPattern = lazy(
  () => /^\p{Lu}\S*(?:\s+(?:\p{Ll}{2,3} )?\p{Lu}\S*){1,3}$|^\p{Lo}[\p{Lo}\p{M} ·]+$/u,
)
const isName = (value: string): boolean => namePattern().test(value)
const isShortText = (value: string): boolean => value.length <= 120 && /^[\p{L}\p{N}#][^{}<>=;_\\]*$/u.test(value)

/** Long enough, and mixed enough, not to be a word or a name in code. */
function looksRandom(value: string): boolean {
  if (value.length < 8 || /\s|:\/\/|^[./~]/.test(value)) return false
  return (
    (/\d/.test(value) && /[A-Za-z]/.test(value)) ||
    /^[a-z]{20,}$|^(?=.{16})(?:.*?[a-z][A-Z]{2}){2}/.test(value.slice(0, 80))
  )
}

const PERSON: LabelRule = { name: 'name-label', type: 'PERSON', fits: isName }
const MAYBE_PERSON: LabelRule = {
  ...PERSON,
  isAmbiguous: true,
  fits: (value) => isName(value) && capitalizedWordsPattern().test(value),
}
const PART_OF_NAME: Partial<Record<string, LabelRule>> = {
  first_name: { ...PERSON, role: 'given' },
  nickname: { ...PERSON, role: 'given' },
  middle_name: { ...PERSON, role: 'middle' },
  last_name: { ...PERSON, role: 'family' },
  other_last_name: { ...PERSON, role: 'family' },
}

/** Under "MI" or "given", which may mean something else. */
const IF_A_NAME = {
  isAmbiguous: true,
  fits: (value: string) => /^[A-Z]\.?$/.test(value) || (/^[A-Z][a-z]+$/.test(value) && mayBeGivenName(value)),
}

const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?(?: [\d/.]{1,10})?$/i
const ON_A_ROTA: LabelRule = { ...PERSON, ...IF_A_NAME, fits: (value) => value.length > 2 && IF_A_NAME.fits(value) }

/** Under a day of the week, a word that people are called by says who is on duty. */
export const ruleOfRota = (header: string): LabelRule | undefined => (WEEKDAY.test(header) ? ON_A_ROTA : undefined)

const IN_ROLE: LabelRule = {
  ...MAYBE_PERSON,
  isOfRole: true,
  fits: (value) => MAYBE_PERSON.fits(value) || (value.length > 2 && IF_A_NAME.fits(value)),
}

const PLACE: LabelRule = {
  name: 'place-label',
  type: 'LOCATION',
  fits: (value) => isShortText(value) && /\p{L}{2}/u.test(value),
}
const NUMBERED_ADDRESS: LabelRule = {
  ...PLACE,
  fits: (value) => isShortText(value) && /\d.* \p{L}{2}|\p{L}{2} .*\d|\p{Lo}{4}/u.test(value),
}
const STATE: LabelRule = { ...PLACE, fits: isState }
/** A bare "state" may be a machine's. */
const MAYBE_STATE: LabelRule = { ...STATE, fits: (value) => isState(value) && !/^(?:ok|on)$/i.test(value) }

/** Under its header a state is a place, though its code be a word, as OR and IN are. */
export const ruleOfState = remembering(4096, (header): LabelRule | null => {
  const { holds, certainty } = classifyLabel(header)
  return holds !== 'region' ? null : certainty === 'possible' ? MAYBE_STATE : STATE
})

const secret = { name: 'assigned-secret', type: 'SECRET', isOneWord: true }

const RULE_OF_KIND: Partial<Record<LabelKind, LabelRule>> = {
  postcode: { ...PLACE, fits: (value) => /^(?=.*\d)[A-Z\d]{2,6}(?:[ -][A-Z\d]{2,4})?$/i.test(value) },
  // A day or a month in a field of its own, or a spreadsheet's count of days.
  'birth-date': { name: 'birth-date', type: 'DATE_OF_BIRTH', fits: (value) => /^(?:\d\d?|\d{5})$/.test(value) },
  'security-answer': { name: 'security-answer', type: 'SECRET', fits: isShortText },
  username: {
    name: 'username-label',
    type: 'USERNAME',
    isOneWord: true,
    fits: (value) => /^@?(?=.*\p{L})[\p{L}\d][\p{L}\d._\\-]{1,63}$/u.test(value) && isPersonalAccount(value),
  },
  password: { name: 'password', type: 'SECRET', isOneWord: true, fits: (value) => value.length >= 3 },
  secret: { ...secret, fits: (value) => value.length >= 6 && !/\s/.test(value) },
  token: { ...secret, fits: looksRandom },
}
const ORGANIZATION: LabelRule = {
  name: 'organization-label',
  type: 'ORGANIZATION',
  fits: (value) => isShortText(value) && /[\p{Lu}\p{Lo}]/u.test(value),
}

/** Words for people that programs also use: a parent node, a worker thread, a package manager. */
const ALSO_IN_CODE =
  /^(parents?|child|children|siblings?|head|worker|manager|owner|provider|agent|proxy|references?|by|caller)$/

/** The rule for the values of a key, a header or a label, if it promises personal data. */
export const ruleOfLabel = (label: string): LabelRule | undefined => rulesOfLabels(label) ?? undefined

/** A form or a chat may ask for a name without the word. */
export const asksWhatToCall = (question: string): boolean =>
  /\b(?:what [a-z ]{2,32} (?:call (?:you|u)|be called|known as|go by)|how [a-z ]{2,32} (?:address you|be addressed))\W{0,3}$/i.test(
    question,
  )

const rulesOfLabels = remembering(
  4096,
  (label) =>
    (asksWhatToCall(label)
      ? PART_OF_NAME.nickname
      : (ruleOfCardDetail(label) ?? ruleOfMeaning(classifyLabel(label)))) ?? null,
)

function ruleOfMeaning(meaning: LabelMeaning): LabelRule | undefined {
  const { kind, holds, certainty, owner, words } = meaning
  if (kind === 'name') return ruleOfName(meaning)
  // Helm charts name a secret that is kept elsewhere.
  if (words.slice(-2).join(' ') === 'existing secret') return undefined
  if (kind === undefined || certainty === 'possible') return undefined
  if (kind === 'organization')
    return words.includes('name') || /^(employer|company)$/.test(words.at(-1) ?? '') ? ORGANIZATION : undefined
  if (kind === 'place') return holds || /birth|born|county|hometown/.test(words.join()) ? PLACE : undefined
  if (kind !== 'street') return RULE_OF_KIND[kind]
  if (holds === 'unit' || holds === 'street_number') return undefined
  // A bare "address" may be a server's or a wallet's.
  return words.includes('street') || (owner === 'own' && words.length > 1) ? PLACE : NUMBERED_ADDRESS
}

function ruleOfName({ holds, owner, certainty, role, words }: LabelMeaning): LabelRule | undefined {
  const part = PART_OF_NAME[holds ?? '']
  // "Last" alone may be a page, but "last name" is a name whatever follows it.
  if (part && (certainty !== 'possible' || words.some((word) => word.endsWith('name')))) return part
  if (part)
    return words.length === 1 && words[0] !== 'first' && words[0] !== 'last' ? { ...part, ...IF_A_NAME } : undefined
  if (holds === 'suffix' || holds === undefined) return undefined
  const isPersons = owner === 'own' || owner === 'other-person'
  if (certainty === 'possible')
    return isPersons && role && !words.includes('name')
      ? ALSO_IN_CODE.test(role) || /^(client|user|host|contact|member)$/.test(role)
        ? MAYBE_PERSON
        : IN_ROLE
      : words.join(' ').includes('full name')
        ? PERSON
        : undefined
  if (!isPersons) return words.includes('full') || words.includes('card') ? PERSON : undefined
  const isVague =
    words.length === 1 ||
    words.some((word) => word === 'display' || (THINGS.has(word) && word !== 'account')) ||
    ALSO_IN_CODE.test(role ?? '')
  return isVague ? MAYBE_PERSON : PERSON
}

const hasDigits = (value: string): boolean => /\d.*\d/.test(value)

/** The last rule, for a whole cell under a label that can mean nothing else: whatever is there is hidden, however odd. */
const WHOLE_CELL: Partial<Record<LabelKind, Omit<LabelRule, 'name'>>> = {
  name: { type: 'PERSON', fits: (value) => /\p{L}/u.test(value) },
  'birth-date': { type: 'DATE_OF_BIRTH', fits: (value) => hasDigits(value) || isMonth(value) },
  email: { type: 'EMAIL', fits: (value) => /\S ?(@|\bat\b) ?\S|^[a-z]\w+\.\w[\w.]+$/.test(value) },
  phone: { type: 'PHONE', fits: (value) => /(?:\d\D{0,3}){5}/.test(value) },
  street: { type: 'LOCATION', fits: (value) => /[\p{L}\d]/u.test(value) },
  id: { type: 'NATIONAL_ID', fits: hasDigits },
}

// Under a word with other meanings, such as "Unit", "Suffix" or "Address", the cell must look the part.
const DOOR_NUMBER: LabelRule = {
  name: 'street-field',
  type: 'LOCATION',
  fits: (value) => /^#?[A-Z]?-?\d{1,4}-?[A-Z]?$/i.test(value),
}
const STREET_IN_WORDS: LabelRule = {
  ...DOOR_NUMBER,
  fits: (value) => isShortText(value) && /^\p{Lu}.* \p{Lu}/u.test(value),
}
const GENERATION: LabelRule = {
  name: 'name-field',
  type: 'PERSON',
  fits: (value) => GENERATIONS.has(value.toLowerCase().replace(/\.$/, '')),
}

export function ruleOfWholeCell(label: string, value = ''): LabelRule | undefined {
  const { kind, holds, owner, certainty, words } = classifyLabel(label)
  // Beside a street this is the house's number, and a cell is read without its neighbours.
  if (/^(?:n[uú]m[eé]ros?|nro|nummer|номер|[号號][码碼]?)$/i.test(label)) return DOOR_NUMBER
  if (kind === undefined || (owner !== 'own' && owner !== 'other-person')) return undefined
  if (certainty === 'possible') return holds === 'unit' && words.length === 1 ? DOOR_NUMBER : undefined
  if (holds === 'suffix') return GENERATION
  const rule = ruleOfLabel(label)
  if (rule === NUMBERED_ADDRESS) return STREET_IN_WORDS
  const isVague = kind === 'name' && (rule === undefined || rule.isAmbiguous)
  // Either box may hold either contact.
  const isContact = (kind === 'email' || kind === 'phone') && value !== ''
  const held = isContact ? (value.includes('@') || !WHOLE_CELL.phone?.fits(value) ? 'email' : 'phone') : kind
  const whole = isVague || holds === undefined ? undefined : WHOLE_CELL[held]
  return whole && { name: `${held}-field`, role: rule?.role, ...whole }
}

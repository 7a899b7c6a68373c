import { editDistance } from '../../text/distance.ts'
import { foldWords } from '../../text/fold.ts'
import { lazy } from '../../text/memoize.ts'
import { wordSet } from '../../text/word-list.ts'
import { releaseAsConsent } from '../consent/words.ts'
import type { DateOrder } from '../fields.ts'
import { isCommonGivenName } from '../names/given-names.ts'
import { classifyLabel, isSubject, type LabelMeaning } from './classify-label.ts'
import { allLabelWords, isLabelWord, labelWords } from './label-words.ts'
import { ALSO_NAMES, OTHER_PEOPLE } from './vocabulary.ts'

// What a form adds to the meaning of a label: questions, headings, misread letters, and labels with no colon.

/** What a form's label can ask for. */
export type Topic =
  | 'name'
  | 'given'
  | 'middle'
  | 'family'
  | 'dob'
  | 'address'
  | 'unit'
  | 'city'
  | 'region'
  | 'postcode'
  | 'email'
  | 'phone'
  | 'consent'

export interface FormLabel {
  /** `heading` names a part of the form and asks for nothing. */
  topic: Topic | 'other' | 'heading'
  /** Whose it is, if the label says so. */
  owner?: 'client' | 'other'
  /** Every word is a known one, so that it is a label even without a colon. */
  isPlain: boolean
  dateOrder?: DateOrder
  /** As in "Name (last, first)". */
  familyFirst?: boolean
  isPhoneOrEmail?: boolean
}

const TOPIC_OF_FIELD: Partial<Record<string, Topic>> = {
  full_name: 'name',
  first_name: 'given',
  middle_name: 'middle',
  last_name: 'family',
  dob: 'dob',
  address: 'address',
  address_2: 'unit',
  unit: 'unit',
  city: 'city',
  city_state_zip: 'city',
  region: 'region',
  postcode: 'postcode',
  email: 'email',
  phone: 'phone',
}

/** Words that make a question or an instruction of a label, and change nothing else. */
const ASKING = wordSet(`to out was were where when which how who can may we do does you ok okay agree agrees right back
  currently now usually present presently legally most recent it as appears exactly print printed write list share sharing
  data release available ahora actualmente es como se donde cuando usted para compartir datos electronico`)

/** Labels of things that are not extracted. Knowing them keeps them from being taken for values. */
const UNREAD =
  wordSet(`relationship date today pronouns status time program programme service services notes comments reason
  visit id case file occupation method type place signed title previous former`)

/** Words of a heading that goes back to the client, such as "Personal details". */
const HEADINGS = wordSet(`information info details personal about section part demographics sign sheet attendance
  registration intake`)
const IN_HEADINGS = wordSet('use only next an others should notify contacts form us')

/** Besides people, what has a name, an address or a phone of its own on a form. */
const OTHER_PARTIES =
  wordSet(`interviewed completed prepared received reviewed office agency organization employer school
  clinic pharmacy event child members alternate pet insurance`)

const ASKS_CONSENT =
  /\b(consents?|consentimiento|permission|permiso|authorization|autorizacion|autoriza|acepta|(ok|okay|agrees?) to share|do not share)\b|^release$/
const CONSENT_WORD = /^(consent|permis|autoriza|acepta)/
/** The client, if no name came before it. */
const ASKS_FOR_CONTACT = /^((primary|secondary|main) contact|person contact)$/
const ASKS_FOR_NUMBER = /\bnumber\b.*\b(reach|call)\b|\bcall (back )?number\b/
/** Other kinds are named by words that are as often answers: "No", "Hospital". */
const ASKED_ON_FORMS = /^(name|age|id|identifier|trait|quantity|place|birth-date)$/
const MOST_WORDS = 12

/** Anyone or anything but the client. A word in any language will do. */
export function namesOtherParty(word: string): boolean {
  return labelWords(word).some(isOtherParty)
}

const isOtherParty = (word: string): boolean =>
  (OTHER_PEOPLE.has(word) && !/^(head|by|sp|dr|ec|ice)$/.test(word)) || OTHER_PARTIES.has(word)

const isKnown = (word: string): boolean =>
  isLabelWord(word) ||
  CONSENT_WORD.test(word) ||
  /^(lives?|living|staying)$|^\d{1,2}$|^[dbemif]$/.test(word) ||
  [ASKING, UNREAD, HEADINGS, IN_HEADINGS, OTHER_PARTIES].some((words) => words.has(word))

const longWords = lazy(() =>
  [...allLabelWords(), ...HEADINGS, 'consentimiento', 'autorizacion'].filter((word) => word.length >= 6),
)

/** OCR that knows only English reads an accented vowel as a digit or as another vowel. */
function respell(text: string): string {
  return text.replace(/[\p{L}\d]{6,}/gu, (written) => {
    const word = foldWords(written)
    if (labelWords(written).every(isKnown) && !/\d/.test(word)) return written
    return longWords().find((known) => known[0] === word[0] && editDistance(known, word, 1) <= 1) ?? written
  })
}

/** What a text would ask for, if it is a label. */
export function readLabel(written: string, fromPixels = false): FormLabel {
  const text = fromPixels && written.split(' ').length <= MOST_WORDS ? respell(written) : written
  const outside = text.replace(/\(.*?(\)|$)/g, ' ').trim() || text
  const [allWords, words] = [labelWords(text), labelWords(outside)]
  const phrase = releaseAsConsent(
    foldWords(outside.replace(/\b(?:\p{L}\.){1,3}\p{L}\b/gu, (dotted) => dotted.replaceAll('.', ''))),
  )
  const asksConsent = ASKS_CONSENT.test(phrase)
  const asked = words.filter((word, at) => !ASKING.has(word) && (at > 0 || !/^\d+$/.test(word)))
  const meaning = classifyLabel(asked.join(' '))

  const isOthers = allWords.some(isOtherParty) || /\bwork (phone|address|email)/.test(words.join(' '))
  const namesClient = words.some((word) => (isSubject(word) && word !== 'contact') || word === 'head')
  const owner = isOthers ? 'other' : namesClient || /\b(your|you|su)\b/.test(phrase) ? 'client' : undefined
  const topic =
    partAsked(allWords, text) ?? (asksConsent && !isAbout(meaning) ? 'consent' : topicOf(meaning, words, owner))
  const isMeaningful =
    topic !== 'other' ||
    namesClient ||
    isAbout(meaning) ||
    words.some((word) => UNREAD.has(word)) ||
    ASKED_ON_FORMS.test(meaning.kind ?? '')
  const whole = allWords.join(' ')
  return {
    topic,
    owner,
    isPlain:
      isMeaningful &&
      words.length <= MOST_WORDS &&
      !text.includes('@') &&
      (words.every(isKnown) || (asksConsent && labelWords(phrase).every(isKnown))) &&
      !mayBeName(outside, meaning),
    dateOrder: dateOrderIn(foldWords(text)),
    isPhoneOrEmail: topic === 'email' && /\b(phone|cell|mobile)\b/.test(whole),
    familyFirst: /\b(last|surname)\b.* (first|given|forename)|\bsurname name|^name forename/.test(whole),
  }
}

/** "Consent signature" and "Consent type" are no answer to the question. */
const isAbout = ({ words }: LabelMeaning): boolean =>
  words.some((word) => /^(signature|fax|previous|former|relationship|method|type)$/.test(word))

/** "Mae" is a mother in Portuguese, and "Price" and "Ward" head columns, but on a form they are mostly someone's name. */
function mayBeName(text: string, { holds, kind, certainty, words }: LabelMeaning): boolean {
  if (words.length > 2 || text.endsWith(':')) return false
  if (certainty === 'possible' && kind === 'name') return isCommonGivenName(foldWords(text))
  return holds === undefined && words.some((word) => ALSO_NAMES.has(word))
}

function topicOf(meaning: LabelMeaning, words: readonly string[], owner: FormLabel['owner']): FormLabel['topic'] {
  const { holds, kind, certainty } = meaning
  const asked = meaning.words.join(' ')
  if (isAbout(meaning)) return 'other'
  const isHeading = words.some((word) => HEADINGS.has(word) || word === 'use')
  if (isHeading && /\bcontact\b/.test(asked) && !/\b(email|phone|number|name)\b/.test(asked)) return 'heading'
  const isUnsaid = kind === 'name' && certainty === 'possible' && !words.includes('name') && holds === 'full_name'
  const topic = isUnsaid ? undefined : TOPIC_OF_FIELD[holds ?? '']
  if (topic) return topic
  if (ASKS_FOR_NUMBER.test(words.join(' '))) return 'phone'
  if (/\b(lives?|living|staying)\b/.test(asked)) return 'address'
  if (/\b(birth|born|dob)\b/.test(asked) && kind !== 'place' && kind !== 'trait' && holds === undefined) return 'dob'
  if (ASKS_FOR_CONTACT.test(asked) || (kind === 'organization' && words.includes('name'))) return 'name'
  if (isHeading) return 'heading'
  // "Client:" and "Caseworker:" ask for a name without saying so.
  const asksOther = (kind !== undefined && !isUnsaid) || words.some((word) => UNREAD.has(word))
  return owner === 'other' || (owner && !asksOther) ? 'name' : 'other'
}

/** "Name (first)" asks for a part. */
function partAsked(words: readonly string[], text: string): Topic | undefined {
  if (!text.includes('(') || words.length !== 2 || words[0] !== 'name') return undefined
  return /^(first|given)$/.test(words[1]) ? 'given' : /^(last|family)$/.test(words[1]) ? 'family' : undefined
}

function dateOrderIn(words: string): DateOrder | undefined {
  if (/\b(mm? dd?|month day|mes dia)\b/.test(words) && !/\b(yyyy|aaaa) mm/.test(words)) return 'mdy'
  return /\b((dd?|tt|jj|gg) mm?|day month|dia mes)\b/.test(words) ? 'dmy' : undefined
}

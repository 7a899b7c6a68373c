import { editDistance } from '../../text/distance.ts'
import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { isKnownGivenName } from '../names/given-names.ts'
import { withoutCode } from './coded-value.ts'
import { isPlainNo, partRunTogether, type Restriction, readOptOut, restrictionsNamedBy, WORDS } from './words.ts'

/*
 * Systems and staff name a no in countless ways, from few parts: something that stops, and the contact that it stops.
 * Each word of a header, a code or a list's name is given its part, and the parts decide, in whatever order they stand.
 */

type RefusalKind = 'all' | Restriction

const PARTS = {
  /** Makes it about something else. */
  foreign:
    'no (contact|communication) restrictions|orders?|lens\\w*|tracing|sports?|emergency|spouse|partner|employer|primary|secondary|duplicates?|photos?|office|code postal|post code|text block|(?<!e )mail stop|(drop|sign|kick|hand) off|lifted|cleared|ended',
  /** A no by itself. */
  bar:
    'suppress\\w*|(black|block|deny|stop|exclusion|kill) ?list(s|ed)?|dnc|opt(ed)? ?outs?|erasures?|(un|non ?|not )contactable|off limits|cease and desist|lista (robinson|negra)|bloquead[oa]s?|' +
    '(restrict\\w*|object\\w*)( of| to| on)?( data)? processing|processing (restrict|object)\\w*|(?<=gdpr )objections?|right to (object|restrict\\w*|be forgotten)|oposicion al tratamiento',
  /** A no to one channel by itself. */
  emailBar: 'unsub\\w*|non ?subscribed|spam (complaints?|reports?)|(marked|reported) (as )?spam',
  phoneBar: 'tps(?= (registered|flag|listed))',
  postBar: 'mps(?= (registered|flag|listed))',
  order: 'do not|dont|never|must not',
  negation: 'no|not|non|sin',
  /** These stop only what is named with them. */
  stop:
    'restrict\\w*|restring\\w+|restriccion\\w*|hold|embargo(ed)?|silenced?|ban|bans|banned|barred|block|blocked|bloqueo|pause[ds]?|suspend\\w*|freeze|frozen|mute[d]?|stop|stopped|cease[d]?|omit\\w*|exclu\\w+|' +
    `prohibi\\w+|forbidden|disabled|disallowed|unwanted|unwelcome|not (welcome|wanted|allowed|permitted|ok)|off|void(ed)?|negative|leave alone|baja|(?!cancel|den\\w+ (any|all))${WORDS.takenBack}`,
  removal: 'remov\\w+|delet(e|ion)|erase|purge',
  contact: `contacts?|contacto|communications?|comms|comunicacion(es)?|correspond(ence)?|notifications|outreach|sharing|share(?= with| data|$)|gdpr|privacy|legal basis|${WORDS.consent}`,
  channel:
    'e ?mail(s|ings?|able)?|newsletters?|boletin(es)?|correos?|mail(ings?|able)?|post(al)?|letters?|call(s|ing|able)?|(tele)?phone|llamadas|sms|text(s|ing|able)?|solicit(s|ing|ations?|able)?|appeal(s|(?= suppress| exclu))|fundraising|(tele)?marketing',
  /** Contact only in an order, or beside a word of leave. */
  act: 'approach|disturb|engage|follow ?up|reach|molestar',
  leave: 'ok|okay|safe|allow(ed)?|permitted|enabled?|y n|yes no|permitid[oa]',
  will: 'please|pls|request(s|ed)?|asked|wish(es)?|wants?|solicitad[oa]|peticion',
  whole: 'all|any|everything|global(ly)?|master|total|full',
  /** Says more of a no, and stands only in the rows that have one. */
  detail: 'reasons?|source|motivo|date|fecha|by',
  kind: 'status|preferences?|prefs?|preferred|codes?|tags?|flags?|method|subscription|estado|etiquetas?|preferencias?',
  filler:
    '\\d+|or|visit|out|be|that|is|has|on|of|from|to|at|for|per|with|the|our|her|his|him|them|their|this|own|again|further|future|client|donor|member|constituent|person|record|data|marked|partners|third part(y|ies)|' +
    'temporar\\w+|permanent\\w*|channels|direct|bulk|received|registered|listed|art(icle)?|right|exercised|lists?|copy|final|new|updated|ind|indicator|de|del|la|al|lista|datos',
} as const

type Part = keyof typeof PARTS | 'unknown'

/** "Not wanted" is one part, so `stop` is tried before `negation`. */
const TRIED = ['foreign', 'bar', 'stop', ...Object.keys(PARTS)] as (keyof typeof PARTS)[]
const WORD = new RegExp(
  `\\b(?:${[...new Set(TRIED)].map((part) => `(?<${part}>${PARTS[part]})`).join('|')}|\\w+)\\b`,
  'g',
)

interface Phrase {
  /** Without the fillers. */
  parts: Part[]
  /** What a no in it would be about. */
  kinds: RefusalKind[]
}

const isSlipForContact = (word: string): boolean =>
  word[0] === 'c' && word !== 'contract' && editDistance(word, 'contact', 1) <= 1

function phraseOf(text: string): Phrase {
  const spaced = text.replace(/^np\w\w\d?__|__c$/gi, '').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
  const parts: Part[] = []
  const kinds = new Set<RefusalKind>()
  for (const { 0: word, groups = {} } of partRunTogether(foldWords(spaced)).matchAll(WORD)) {
    const part = TRIED.find((name) => groups[name]) ?? (isSlipForContact(word) ? 'contact' : 'unknown')
    if (part === 'channel') {
      const named = restrictionsNamedBy(word.replace(/able$/, ''))
      for (const kind of named.length > 0 ? named : ['email' as const]) kinds.add(kind)
      if (word.endsWith('able')) parts.push('leave')
    }
    const barred = part === 'emailBar' ? 'email' : part === 'phoneBar' ? 'phone' : part === 'postBar' && 'post'
    if (barred) kinds.add(barred)
    if (part !== 'filler') parts.push(barred ? 'bar' : part)
  }
  return { parts, kinds: kinds.size > 0 ? [...kinds] : ['all'] }
}

const has = ({ parts }: Phrase, ...wanted: Part[]): boolean => parts.some((part) => wanted.includes(part))

function follows({ parts }: Phrase, first: Part[], second: Part[]): boolean {
  const main = parts.filter((part) => part !== 'will' && part !== 'whole')
  return main.some((part, at) => first.includes(part) && second.includes(main[at + 1]))
}

const STOPS: Part[] = ['bar', 'stop', 'removal']
const TOPICS: Part[] = ['contact', 'channel']

/** "No restrictions" and "removed from blacklist" say the opposite. */
const isUndone = (phrase: Phrase): boolean =>
  has(phrase, 'foreign') ||
  follows(phrase, ['negation', 'order'], STOPS) ||
  follows(phrase, ['removal'], ['bar', 'stop']) ||
  follows(phrase, ['bar'], ['removal'])

const isOrdered = (phrase: Phrase): boolean => follows(phrase, ['order'], [...TOPICS, 'act'])

/** Whether the words, all of which are known, say no. */
function refuses(phrase: Phrase): boolean {
  if (has(phrase, 'unknown') || isUndone(phrase)) return false
  if (has(phrase, 'bar') || isOrdered(phrase)) return true
  return has(phrase, 'stop', 'removal') && (has(phrase, ...TOPICS) || (has(phrase, 'removal') && has(phrase, 'will')))
}

const NONE: readonly RefusalKind[] = []
const BETWEEN_PARTS = /[,;|\n()[\]*!]|\s[-–—]+\s|[.:](?:\s|$)/
const MAY_STOP = new RegExp(`\\b(${PARTS.order}|${PARTS.bar}|${PARTS.stop}|${PARTS.removal})\\b`)

/** What else one is warned not to go near. */
const HAZARD = /\b(dogs?|animals?|pets?|bulls?|geese|horses?|livestock|bees|hives?|gate|machinery)\b/i
const ASKED_TO_BE_INACTIVE =
  /^(inactive|inactivated|deactivated) ((at|by|per|on|as|her|his|their|own|donors?|clients?|members?) )*request(ed)?$|^requested inactive$/

/** The no to everything in a code or a clause of a note. In a note it must be willed: "Contact stopped" is a report. */
export function stopsAllContact(text: string, place: 'codes' | 'notes' | 'other'): boolean {
  const words = foldWords(text)
  if (ASKED_TO_BE_INACTIVE.test(words)) return true
  if (!MAY_STOP.test(words)) return false
  const written = text.split(BETWEEN_PARTS)
  const clauses = written.map(phraseOf)
  return clauses.some((phrase, at) => {
    if (!refuses(phrase) || phrase.kinds[0] !== 'all') return false
    // A lone "Suppressed" may be a viral load. Only its header can tell.
    if (place === 'codes') return phrase.parts.length > 1
    // "Landlord: do not approach" is about someone else.
    if (clauses.slice(0, at).some((earlier) => has(earlier, 'foreign'))) return false
    if (/\b(approach|disturb)\W*$/i.test(written[at]) && HAZARD.test(written[at - 1] ?? '')) return false
    if (isOrdered(phrase)) return place === 'notes' || has(phrase, 'contact')
    return (
      place === 'notes' &&
      (has(phrase, 'will', 'whole') || /\b(erasure|desist)\b/i.test(text)) &&
      !/\b(dnc|opt)/i.test(text)
    )
  })
}

/** Whether an answer is a word that stops, such as "Blocked" or "On hold", and nothing else. */
export function isStopWord(text: string): boolean {
  return text.split(BETWEEN_PARTS).some((code) => {
    const phrase = phraseOf(code)
    return has(phrase, ...STOPS) && !has(phrase, 'unknown') && !isUndone(phrase)
  })
}

/** What everyone in a list of this name has said no to. */
export function limitsNamedByList(name: string): readonly RefusalKind[] {
  // "Contacts with opt-outs" and "excluding unsubscribes" hold others too.
  if (/\b(with|or|(ex|in)cluding|removed|flags?|status)\b/.test(foldWords(name))) return NONE
  const phrase = phraseOf(name.replace(/\.\w+$/, ''))
  const isNoList = /\blist\b/i.test(name) && !has(phrase, 'unknown') && follows(phrase, ['negation'], TOPICS)
  return refuses(phrase) || isNoList ? phrase.kinds : NONE
}

/**
 * How a column limits contact. Under a `mark`, such as "Contact hold", anything is a no unless it is known not to be. A
 * `detail`, such as "Opt-out reason", is a mark too. Under `leave` a no is one, and under a `status` a word that stops.
 */
export interface LimitColumn {
  reading: LimitReading
  kinds: readonly RefusalKind[]
}
export type LimitReading = 'mark' | 'detail' | 'leave' | 'status' | 'any status'

const IS_ITS_OWN_QUESTION = /^(communications|comms|comunicaciones|marketing|(data )?sharing|share with .*)$/

/** These keep a row out without saying of what. "Hold" and "Restricted" may be about a gift. */
const LEAVES_OUT =
  /^(is |to |to be )?(exclude[d]?|omit(ted)?|remove|excluir|omitir)( (record|person|flag|y n|yes no))*$/

/** "Exclude from all" or "Block contact": a stop, what it stops, and nothing else. */
export function stopsEverything(header: string): boolean {
  return /^(whole,)*stop(,whole|,contact)+$|^(whole,)+stop$/.test(phraseOf(header).parts.join())
}

/** A header that counts time since something, or notes that a right was explained, holds nobody's answer. */
export function isNoAnswer(header: string): boolean {
  return /^((number|no) of )?(days|weeks|months|years) (since|with|of) (last )?no\b|\b(informed|advised|told|aware|explained|understands?) (\w+ ){0,2}right to\b|^right to (\w+ )+explained$/.test(
    foldWords(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')),
  )
}

export const limitColumn = memoize((header): LimitColumn | false => {
  const phrase = phraseOf(header)
  const { kinds } = phrase
  if (isUndone(phrase) || isNoAnswer(header) || /^\s*no(\.|[ _](of|de)\b)/i.test(header)) return false
  const words = foldWords(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))
  if (LEAVES_OUT.test(words) || ASKED_TO_BE_INACTIVE.test(words)) return { kinds, reading: 'mark' }
  const isKnown = !has(phrase, 'unknown')
  // Whatever else the header says, a stop that stands beside contact is about it.
  const isStopped =
    follows(phrase, ['bar', 'stop', 'order'], TOPICS) ||
    follows(phrase, TOPICS, ['bar', 'stop']) ||
    (isKnown && follows(phrase, ['negation'], TOPICS)) ||
    (isKnown && has(phrase, 'stop') && has(phrase, 'whole'))
  if (isStopped || refuses(phrase)) return { kinds, reading: has(phrase, 'detail') ? 'detail' : 'mark' }
  if (!isKnown || has(phrase, 'detail', 'negation', 'order', ...STOPS)) return false
  if ((has(phrase, 'leave') && has(phrase, ...TOPICS, 'act')) || IS_ITS_OWN_QUESTION.test(foldWords(header)))
    return { kinds, reading: 'leave' }
  if (has(phrase, ...TOPICS)) return { kinds, reading: 'status' }
  return has(phrase, 'kind') && !has(phrase, 'act') && { kinds, reading: 'any status' }
})

/** "SMS status" or "Email preference". */
export function isStatusOfChannel(header: string): boolean {
  const [limit, phrase] = [limitColumn(header), phraseOf(header)]
  const isOfChannel = CHANNELS.some((kind) =>
    restrictionsNamedBy(foldWords(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))).includes(kind),
  )
  return limit && limit.reading === 'status' && isOfChannel && !has(phrase, 'contact')
}

/** Under a bare "Status", "On hold" and "Withdrawn" may be a case's or a pledge's. */
const BARS_A_RECORD = /^(blocked|do not use|exclude|omit|remove|baja solicitada)$/

/** What a cell of such a column refuses. Under a column about all contact, a cell may name some channels only. */
export function limitsIn({ reading, kinds }: LimitColumn, cell: string): readonly RefusalKind[] {
  if (cell === '') return NONE
  const text = withoutCode(cell)
  const codes = text.split(BETWEEN_PARTS).filter((code) => code.trim() !== '')
  const narrowed = (code: string): readonly RefusalKind[] => (kinds[0] === 'all' ? phraseOf(code).kinds : kinds)
  if (reading === 'mark' || reading === 'detail') {
    if (readOptOut(text) === 'none') return NONE
    return reading === 'detail' || codes.length === 0 ? kinds : [...new Set(codes.flatMap(narrowed))]
  }
  if (reading === 'leave' && isPlainNo(text)) return kinds
  // Mailchimp's word for an address that may not be mailed again.
  if (reading !== 'leave' && /^cleaned$/i.test(text)) return ['email']
  const refusing = codes.filter((code) => {
    const phrase = phraseOf(code)
    if (reading === 'any status') return refuses(phrase) || BARS_A_RECORD.test(foldWords(code))
    const isNoContact = phrase.parts.join() === 'negation,contact' && kinds[0] === 'all'
    return isStopWord(code) || isNoContact || /^(never|no (thanks?( you)?|gracias))$/.test(foldWords(code))
  })
  return [...new Set(refusing.flatMap(narrowed))]
}

/** "Block contact" may also be the contact for a block. Then its cells name people. */
export const mayNameContacts = (header: string): boolean => /^(block|stop|hold) contact$/.test(foldWords(header))

export const namesAContact = (text: string): boolean =>
  /^\p{Lu}\p{Ll}+( \p{Lu}[\p{L}'.-]*){1,2}$/u.test(text) &&
  isKnownGivenName(foldWords(text).split(' ')[0]) &&
  phraseOf(text).parts.join(' ') === foldWords(text).replace(/\w+/g, 'unknown')

const CHANNELS = ['email', 'phone', 'post', 'sms'] as const
const ONLY = /\b(only|exclusively|solo|solamente|unicamente|uniquement|nur|alleen|apenas|somente)\b/
const AROUND_ONLY =
  /\b(and|prefers?|by|via|through|use|send|me|us|contacted|reached|messages?|paper|snail|regular|por|par|y|o|electronico|contactar)\b/g

/** The channels that "Email only" or "Contact only by phone or text" leaves out. */
export function channelsRuledOut(text: string): readonly Restriction[] {
  if (!ONLY.test(foldWords(text))) return []
  // "Phone, email only" names both.
  const clauses = text.replace(/\b(e?-?mail|phone|text|post|sms),/gi, '$1 or').split(BETWEEN_PARTS)
  const allowed = clauses.map(foldWords).flatMap((clause) => {
    // A newsletter may come by post or by email.
    if (!ONLY.test(clause) || /newsletter|boletin/.test(clause)) return []
    const phrase = phraseOf(clause.replace(ONLY, '').replace(AROUND_ONLY, ''))
    const isWish = phrase.parts.every((part) =>
      ['channel', 'contact', 'will', 'act', 'kind', 'leave', 'whole'].includes(part),
    )
    return isWish ? restrictionsNamedBy(clause).filter((kind) => kind !== 'solicit') : []
  })
  return allowed.length > 0 ? CHANNELS.filter((kind) => !allowed.includes(kind)) : []
}

import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { labelWords } from '../labels/label-words.ts'
import { SUBJECTS } from '../labels/vocabulary.ts'
import { RELATIVE_WORDS } from '../names/name-words.ts'
import { withoutAnyCode, withoutCode } from './coded-value.ts'
import { isNoAnswer, limitColumn, stopsEverything } from './contact-limits.ts'
import { channelsAskedAbout, isAboutReachingAnother, refusingAnswerTo } from './contact-questions.ts'
import { deathCodeTest, leavesDeathOpen } from './death-codes.ts'
import { refusalsByStems } from './languages.ts'
import { refusalsInText } from './notes.ts'
import {
  anyOf,
  NOT_TRADED,
  partRunTogether,
  type Restriction,
  readOptOut,
  releaseAsConsent,
  restrictionsIn,
  restrictionsNamedBy,
  WORDS,
  withCodesInFull,
} from './words.ts'

export type Role = 'status' | 'veto' | 'optOut' | 'date' | 'expires' | 'scope'

const USE = '(contact|share|e ?mail|call|mail|text)'
const CONSENT = `(${WORDS.consent}|authorization)`
const TAKEN_BACK = WORDS.takenBack

const GRANTING = anyOf(
  CONSENT,
  'opt(ed)? ?in|contactable|accepts (\\w+ )?marketing|^(is )?subscribed$',
  '(?<!(not|dont|never|no)( to)? )((send|receives?) (e ?)?mail(ings)?( to this address)?$|(like|want|happy) to hear from us)',
  `(ok|okay|safe|agree[sd]?|(?<!not )authori[sz]ed|permissions) to ${USE}|(may|can) (we )?(contact|share)|allow ${USE}`,
  '(contact|share|sharing|e ?mail|call|mail|text) (ok|okay|allowed|permitted)',
)
/** These may be about something else, such as a card payment or an insurer's approval. */
const PERHAPS_GRANTING =
  /^(authori[sz]ed|gdpr|hipaa|data sharing|share (data|info|information))( (status|y n|agreement|form|signed|on file))*$|^release( y n)?$/
/** What makes an authorization one to pass data on. */
const OF_DISCLOSURE = anyOf(`hipaa|phi|hmis|gdpr|disclos\\w+|shar(e|ing)|release|contact|${WORDS.consent}`)
/** What else is authorized, revoked or refused. A subject that is not here is taken to be consent. */
const OTHER_SUBJECT = anyOf(
  'work|employ\\w+|visa|travel|background|card|cc|pay\\w*|ach|debit|bank|billing|charge|fees?|transaction|amount|pledge|gift|grant|offer',
  'prior|pre|insur\\w+|medica\\w+|services?|units|hours|pick ?up|driv\\w+|licen[sc]e|permit|certif\\w+|parole|probation|bail|membership|application|access|login|token',
)
/** Words that leave a no as wide as it is. */
const IN_FULL =
  '(is|all|any|from|everything|global(ly)?|master|full|total|permanent(ly)?|contacts?|comms|communications?|outreach|channels|record|donor|constituent|list|flag|ind|indicator|y n|yes no)'
const REFUSING = anyOf(
  WORDS.doNotContact,
  `^(${IN_FULL} )*(suppress(ed|ions?)?|(black|block|deny) ?list(ed)?|dnm)( ${IN_FULL})*$|^(e ?)?mail suppress\\w+$`,
  '^no (bulk )?(e ?mails?|mail(ings?)?|post|calls?|texts?|sms|solicit\\w*|newsletters?|llamar|phone calls?)( flag)?$',
  '(do not|dont) (send |bulk ?|postal ?)?(e ?mail|call|phone|mail|post|text|sms|solicit|trade)|should forget|(requests|wants) no (e ?mail|calls?|mail|texts?)',
  `(not (ok|okay|safe)|unsafe) to ${USE}|unsub(scribed?)?|dnc|opt(ed)? ?out|revocation`,
  `${CONSENT} (date )?(${TAKEN_BACK}|not (given|granted|signed))|${TAKEN_BACK} to sign (a )?${CONSENT}|(?<!\\b(not|never) )\\b${TAKEN_BACK} (date )?${CONSENT}`,
  '(no|non|(do|does|did) not) consent',
  `^(keine?|ohne|sin|sem|sans|pas|aucun|geen|zonder|senza|nessun|bez) (${WORDS.consent})`,
)
/** About one channel or activity. Such a column passes through, so that the user's own system can honour it. */
const NARROW = anyOf(
  'e ?mails?|mail(ings?)?|sms|text(s|ing)?|calls?|phon(e|ing)|fax|voicemail|newsletters?|solicit\\w*|trade|correo|post|llamar\\w*|tele(fon|phon)\\w*|courriel',
  'mobile|whatsapp|letters?|appeals?|accepts|^(is )?subscribed|dnm',
  'photo\\w*|fotos?|video|media|treat\\w*|medical|vaccin\\w*',
)
/** A no to passing data on is about the export itself, whatever else the header lists. Pictures are not exported. */
const DISCLOSURE = /^(?!.*\b(photo|foto|video|media)).*\b(shar(e|ed|ing)|disclos\w+|export)\b/
const ABOUT_CONSENT =
  /\b(notes?|comments?|method|source|by$|version|id|ip|witness|staff|file name|link|url|reason|required$|needed$)\b/
const HARMLESS =
  /^(i|to|be|being|has|is|was|my|data|information|info|share|sharing|shared|export|contact(ed)?|status|given|granted|signed|obtained|received|completed?|form|file|flag|gdpr|privacy|hipaa|phi|disclose|disclosure|hmis|release|informed|general|n|yes|no|datos|estado)$/

const END = anyOf(WORDS.end)
/** An end that names nothing else. A bare "End date" is as likely a stay's or a membership's. */
const BARE_END = new RegExp(
  `^((date|dt|fecha|data di|good|valid[eo]?|effective) )?(?!ends?\\b)(${WORDS.end})( (date|dt|on|at|au|am))?$`,
)
const OF_SOMEONE_ELSE =
  /\b(spouse|partner|husband|wife|mother|father|parent|child|marital|tribute|honoree|memorial|emergency|pet|cn (sp|rel))\b/
/** Dates that are plainly about something other than a consent. */
const OTHER_DATE = anyOf(
  'birth\\w*|dob|death|intake|entry|enroll\\w*|admi\\w+|exit|discharge\\w*|visit\\w*|appointment|appt|service|gift|donation|payment|created?|added|modified|updated?|changed',
  'last|first|start\\w*|joined|hired?|signed|signature|received|submitted|timestamp|card|insurance|licen[sc]e|passport|visa|lease|member\\w*|court|hearing|order|program\\w*|stay|ingreso|alta|firma|cita',
)

/** Systems write these into one word with their neighbours, as in `gdproptout` and `isdeceased`. */
const RUN_TOGETHER =
  /(?<!\b(?:un|pre))(consent(?=date|stat|exp|scope|given|\b)|opt(?:ed)?out|deceased|death(?=date|dt|flag|ind|year)|\bdonot|(?<=donot)(?:bulk|postal))/g

/** Without a system's namespace. Unlike `labelWords`, this keeps the small words of "opt in" and "do not contact". */
const plainWords = memoize((header): string => {
  const spaced = withCodesInFull(header)
    .replace(/^[a-z\d]+__(?=[a-z]\w*__c$)|^np\w\w\d?__|__c$|\(required\)/gi, '')
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu}{2})(\p{Lu}\p{Ll}{3})/gu, '$1$3 $2$4')
  const words = partRunTogether(foldWords(foldWords(spaced).replace(RUN_TOGETHER, ' $1 ')))
    .replace(/\bdonot\b/, 'do not')
    .replace(/\bd(?=expir|echeance)/, '')
    .replace(/\b(of|the|for|de|del) /g, '')
    .trim()
  const isOfOther =
    !OF_DISCLOSURE.test(words) &&
    (OTHER_SUBJECT.test(words) || /\b(code|number|no|num)$/.test(words.replace(/ yes no$/, '')))
  return releaseAsConsent(words).replace(/\bauth(ori[sz]ations?)?\b/g, isOfOther ? 'approval' : 'authorization')
})

const ENDS_A_GRANT = anyOf(TAKEN_BACK, 'changed (\\w+ )?mind|(doesnt|does not|no longer) wants?')
const OFFERS_A_CHOICE = /[?.:(/,].*\w|\b(or|and|unless|until|if|may|can|right|understand)\b/i

/** "Never contact", "Exclude from mailings" and "I do not wish to be contacted" say as headers what they say in notes. */
function saysNo(header: string): boolean {
  const spaced = header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
  const kinds = refusalsInText(spaced, /^no\W*(comm|further)/i.test(spaced) ? 'codes' : 'other')
  if (kinds.every((kind) => kind === 'deceased')) return false
  // "May we contact you? Tick No if you do not want us to" asks the other way round.
  const words = plainWords(header)
  return !GRANTING.test(words) || (ENDS_A_GRANT.test(words) && !OFFERS_A_CHOICE.test(header))
}

const PERK =
  '((free|event|race) )?(t ?shirts?|shirts?|swag|tote( bag)?|goodie bag|medal|meals?|lunch|dinner|parking|raffle|insurance)'
/** Only known things, since an opt-out of anything else may be one of contact. */
const DECLINES_A_PERK = new RegExp(`^(opt(ed)? ?out (from )?${PERK}|${PERK} opt(ed)? ?out)$`)

/** These say whose answer it is, or when it was given, and name no subject. */
const NO_SUBJECT = /\b(service users?|employees?|drivers?|pay[eo]r|payee|insured|prior|pre)\b/g
const OF_DATA = anyOf(
  'hipaa|phi|hmis|gdpr|privacy|disclos\\w+|shar\\w+|export|releas\\w+|contact\\w*|comm(s|unicat\\w+)|marketing|outreach',
  'data|info\\w*|details|records?|all|and|or|processing(?! fee)',
)
const ANSWER_TERM = anyOf(`${WORDS.consent}|opt(ed)? ?(in|out)`)
/** A longer header is a sentence, in which a subject may be only a reason. */
const MOST_WORDS_OF_A_LABEL = 7

/** "Background check consent" and "Opt out of processing fee" are about that, and nothing else. */
function answersOtherSubject(header: string): boolean {
  const words = plainWords(header)
  return (
    ANSWER_TERM.test(words) &&
    OTHER_SUBJECT.test(words.replace(NO_SUBJECT, '')) &&
    words.split(' ').length <= MOST_WORDS_OF_A_LABEL &&
    // `plainWords` has made a consent of "Release of information".
    ![words, foldWords(header)].some((text) => OF_DATA.test(text) || NARROW.test(text) || /\broi\b/.test(text))
  )
}

/** For a header about consent: its words, and whether a yes under it means no. */
export function consentHeaderSense(header: string): HeaderSense | undefined {
  const words = plainWords(header)
  if (
    isAboutReachingAnother(words) ||
    /\bno contact (orders?|info\w*|details)\b/.test(words) ||
    isNoAnswer(header) ||
    DECLINES_A_PERK.test(words) ||
    answersOtherSubject(header)
  )
    return undefined
  const sense = senseOfTerms(header)
  const answer = sense ? undefined : refusingAnswerTo(header)
  return answer ? { words, refuses: answer === 'yes', isOfContact: true } : sense
}

interface HeaderSense {
  words: string
  refuses: boolean
  /** It asks in its own words for leave to get in touch, which is no leave to pass data on. */
  isOfContact?: boolean
}

function senseOfTerms(header: string): HeaderSense | undefined {
  const words = plainWords(header)
  // "Non-contactable" and "Consent suspended" hold a word that grants.
  const limit = GRANTING.test(words) && limitColumn(header)
  if (limit && limit.reading === 'mark' && words.split(' ').length <= 2) return { words, refuses: true }
  // "No. of calls" is a number.
  const refuses =
    (REFUSING.test(words) || stopsEverything(header) || saysNo(header)) && !/^\s*no(\.|[ _](of|de)\b)/i.test(header)
  return (refuses || GRANTING.test(words)) && !ABOUT_CONSENT.test(words) ? { words, refuses } : undefined
}

/** Whether a header about consent asks for leave to pass data on. */
export const isOfSharing = (header: string): boolean =>
  /\b(shar(e|ed|ing)|disclos\w+|export|releases?|rois?|hipaa|phi|hmis|compartir)\b/.test(
    `${plainWords(header)} ${foldWords(header)}`,
  )

/** "Revoked on" does not say what was revoked. Beside a consent column, it is taken to be that. */
export function isBareRevocation(header: string): boolean {
  return new RegExp(`^(date |is )?${TAKEN_BACK}( (on|at|date))?$`).test(plainWords(header))
}

const DEATH = anyOf(WORDS.deceased, '^date passed$')
/** With these, a death is someone else's, or no fact about anyone. */
const ANOTHERS_DEATH = anyOf(
  `(${[...RELATIVE_WORDS].join('|')})s?|relat\\w+|family|household|kin|guardian|caregiver|loved|you|your|recent|bereave\\w*|grief|loss|memory|referr\\w+`,
  'names?|benefits?|insurance|policy|risk|fear|thoughts?|penalty|row|count|rate|total|dead (?!flag|y n|yes no|date|or)\\w+',
)
const isOfAnother = (words: string): boolean => OF_SOMEONE_ELSE.test(words) || ANOTHERS_DEATH.test(words)

/** "Deceased" or "Date of death" of the row's own person, whatever a system puts around it. */
export function saysDeceased(header: string): boolean {
  const words = plainWords(header)
  if (DEATH.test(words)) return !isOfAnother(words) && !/\b(not|non)\b/.test(words)
  return /^((date|contact|client|donor|primary|constituent|member|patient) )*d ?o ?d( (date|flag))?$/.test(words)
}

/** Whether a cell under such a header is a mark of a death. */
export function deathMarkTest(header: string): (text: string) => boolean {
  const words = plainWords(header)
  return (text) => readOptOut(text) !== 'none' && !leavesDeathOpen(words, withoutCode(text))
}

/** What may follow a death and leave it the row's own: a day or a number, or who told of it. */
const WHEN_OR_WHO_SAID =
  /(?<=\p{L})[ ,:([–—-]+((on |in )?\d[\d/. -]*|(per|confirmed|verified|reported)\b[^()]*)[)\]]?$/iu
const OF_THE_PERSON = /^(client|patient|participant|subject|donor) (is )?| of (client|patient|participant|subject)$/i
const LEFT_BY_DEATH = /^(death|dead|deceased)( ?\/ ?(death|deceased))?$/i
const A_DEATH = new RegExp(`^(?!dead$|death$)(${WORDS.deceased})$`, 'i')

const LEAVING =
  /\b(leaving|exit|discharge|closure|inactive|destination|withdraw\w*|discontinu\w+|off study|disposition)\b/

/** Whether a cell is a code for the person's own death, under a header that does not ask about one. */
export function loneDeathTest(header: string): ((text: string) => boolean) | undefined {
  const words = plainWords(header)
  if (isOfAnother(words)) return undefined
  const isReason =
    /\b(reason|why|motivo)\b/.test(words) &&
    (LEAVING.test(words) || REFUSING.test(words.replace(/ ?\b(reason|code)\b ?/g, '')) || limitColumn(header) !== false)
  const isOfLeaving = isReason || LEAVING.test(words)
  const isCode = deathCodeTest(words, isReason)
  return (cell) => {
    // Every row's id is asked.
    if (!isCode && !/\D/.test(cell)) return false
    const text = withoutAnyCode(cell)
    const said = text.replace(WHEN_OR_WHO_SAID, '').replace(OF_THE_PERSON, '')
    if (A_DEATH.test(said) || (isOfLeaving && LEFT_BY_DEATH.test(said)) || isCode?.(text))
      return !isOfAnother(foldWords(cell.replace(text, '')))
    return isReason && refusalsInText(text, 'notes').includes('deceased')
  }
}

/** "No mail" or "No phone calls". Under a header with a subject, "No call" may be a report. */
const SHORT_NO = /^(do ?not|no) ?((direct|postal|bulk|phone) )?(e-)?\w+$/i

/** What a cell that is one code and no more, such as "Deceased" or "Do not mail", says under a header that tells nothing. */
export function loneCodeReader(header: string): ((text: string) => readonly Restriction[]) | undefined {
  const isDeath = loneDeathTest(header)
  if (!isDeath) return undefined
  const isOfTexts = restrictionsNamedBy(plainWords(header)).includes('sms')
  const hasNoSubject = isOpaque(header)
  return (cell) => {
    if (isDeath(cell)) return ['deceased']
    if (!/no|stop|unsub/i.test(cell)) return []
    const text = withoutAnyCode(cell)
    if (isOfTexts && /^stop$/i.test(text)) return ['sms']
    if (/^(do ?not ?\w+|unsubscribed)$/i.test(text)) return restrictionsIn(text)
    if (!hasNoSubject) return []
    const codes = cell.split(/[;,|]/).map((code) => withoutAnyCode(code.trim()))
    return codes.filter((code) => SHORT_NO.test(code)).flatMap(restrictionsIn)
  }
}

const SAYS_NOTHING =
  /^((custom|user|def|defined|udf|cf|misc|extra|field|flag|col|column|attr|attribute|var|q|question|c) ?|\d ?)+$/

/** "Custom field 14" or "Q7". */
export const isOpaque = (header: string): boolean => SAYS_NOTHING.test(plainWords(header))

const ONLY_OF_CONSENT = /^(granted|agreed?|consent(s|ed)?( given)?|opted in|authori[sz]ed|signed)$/

/**
 * Whether a column's few values are those of a consent, under a header that names no other subject. "Withdrawn" and
 * "Refused" need more to go by than "Revoked": a pupil withdraws, and any question of a survey may be refused.
 */
export function valuesSpeakOfConsent(header: string, texts: readonly string[]): boolean {
  const words = plainWords(header)
  if (OTHER_SUBJECT.test(words) || NARROW.test(words) || OF_SOMEONE_ELSE.test(words)) return false
  const values = texts.map((text) => foldWords(withoutCode(text)).replace(/( \d+)+$/, ''))
  const holds = (pattern: RegExp): boolean => values.some((value) => pattern.test(value))
  if (holds(/^(revoked|revocad[oa])$/) || (holds(/^withdrawn$/) && holds(/^(yes|y)$/))) return true
  return holds(/^(withdrawn|withdrew|refused|opted out)$/) && (isOpaque(header) || holds(ONLY_OF_CONSENT))
}

/** "DOD" is also a date of donation or of discharge. */
export const isDod = (header: string): boolean => /\b(dod|d o d)\b/.test(plainWords(header)) && saysDeceased(header)

/** "Living" or "Alive?", under which a no is a death. */
export function saysLiving(header: string): boolean {
  return /^((is|still) )*(living|alive|viv[oae]|vivante?|en vie|lebend|in leven)( (flag|y n|yes no))?$/.test(
    plainWords(header),
  )
}

/** What a header says of whether its dates could end a consent. */
export function endSense(header: string): 'other' | 'perhaps' | 'silent' {
  const words = plainWords(header)
  if (OTHER_DATE.test(words)) return 'other'
  return END.test(words) || /\b(renew\w*|lapse\w*|review|due|term\w*)\b/.test(words) ? 'perhaps' : 'silent'
}

/** A column of codes, among which a CRM may keep "Do Not Contact". */
export function mayHoldContactCodes(header: string): boolean {
  if (OF_SOMEONE_ELSE.test(plainWords(header))) return false
  return /\b(solicit\w*|preferences?|prefs?|restrictions?|status|tags?|flags?|codes?|groups?|privacy|alerts?|exclusions?|suppress\w*|labels?|categor\w+|attributes?|estado|statut|stato|situacao|etiquetas?)\b/.test(
    plainWords(header),
  )
}

/** A column of what staff or the person wrote down. */
export function holdsNotes(header: string): boolean {
  const words = plainWords(header)
  const notes =
    /\b(notes?|comments?|remarks?|memo|description|instructions?|message|notas?|comentarios?|observac\w+|remarques?|commentaires?|bemerkung\w*|notiz\w*|opmerking\w*|notities?|anmerkung\w*|kommentare?|commenti|annotazioni|osservazioni|zametki|primechani\w+|kommentari\w+|bei ?zhu)\b/
  return notes.test(words) && !OF_SOMEONE_ELSE.test(words)
}

const CIVICRM_BULK = 'is_opt_out'

/** Beside CiviCRM's other fields, this stops bulk email only. Anywhere else it may be a no to everything. */
export const isBulkOptOut = (header: string, headers: readonly string[]): boolean =>
  header === CIVICRM_BULK &&
  headers.some((other) => /^(do_not_(email|phone|mail|sms|trade)|contact_type|sort_name)$/.test(other))

/** The channels that a header about consent names, in any known language. */
export function channelsOfHeader(header: string): Restriction[] {
  if (header === CIVICRM_BULK) return ['email']
  const refused = refusalsByStems(header).filter((kind) => kind !== 'all')
  const words = plainWords(header)
  if (NOT_TRADED.test(words)) refused.push('share')
  return [...new Set([...channelsAskedAbout(words), ...refused])]
}

export function roleOf(header: string): Role | 'narrow' | undefined {
  const words = plainWords(header)
  if (BARE_END.test(words)) return 'expires'
  if (words === 'scope') return 'scope'
  if (PERHAPS_GRANTING.test(words)) return 'veto'
  const sense = consentHeaderSense(header)
  if (!sense) return undefined
  const refused = refusalsByStems(header)
  if (sense.refuses && refused.includes('all') && !/\b(photo|foto|video)/.test(words)) return 'optOut'
  const isNarrow =
    NARROW.test(words) || refused.length > 0 || (sense.isOfContact && channelsAskedAbout(words).length > 0)
  if ((isNarrow && !DISCLOSURE.test(words)) || /^unsub(?!\w* (globally|(from )?(all|everything)))/.test(words))
    return 'narrow'
  if (sense.refuses) return 'optOut'
  if (sense.isOfContact) return 'veto'
  if (END.test(words)) return 'expires'
  if (/\b(scope|purposes?|covers|alcance)\b/.test(words)) return 'scope'
  if (/\b(date|dated|dt|fecha|datum|start|valid from|time|timestamp|(on|at)$)/.test(words)) return 'date'
  if (/\btype\b/.test(words) || (words.includes('authorization') && !OF_DISCLOSURE.test(words))) return 'veto'
  const rest = labelWords(words.replace(GRANTING, '').replace(GRANTING, '').replace(/^i /, ''))
  return rest.every((word) => HARMLESS.test(word) || SUBJECTS.has(word)) ? 'status' : 'veto'
}

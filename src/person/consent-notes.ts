import { foldWords } from '../text/fold.ts'
import { isLimitedTo, refusalsByStems } from './consent-languages.ts'
import { MAY_WISH_TO_PART, wishesToPart } from './consent-wishes.ts'
import {
  CHANNEL_WORDS,
  inFull,
  NOT_TRADED,
  partRunTogether,
  type Restriction,
  releaseAsConsent,
  restrictionsNamedBy,
  WORDS,
} from './consent-words.ts'
import { stopsAllContact } from './contact-limits.ts'
import { isCommonGivenName } from './given-names.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from './name-words.ts'

/*
 * A no in someone's own words. One rule reads it: a negation that is willed, and no mere report, governs an act of
 * contact or of sharing. It then holds whatever follows, unless that limits it to a channel, a time, a subject or
 * someone else.
 */

/** `all` withholds the person. The others travel with them. */
export type RefusalKind = 'all' | Restriction

/** In a name or a list of codes, every negation is willed. In notes, so is a cell that is one code and no more. */
export type TextPlace = 'codes' | 'notes' | 'other'

const anyOf = (words: string): RegExp => new RegExp(`\\b(${words})\\b`)

const MAY_REFUSE =
  /(?<![a-z])(n[oe]|nao|nunca|ni[ce]|kein|geen|do ?no|d\.?n\.?c|opt|unsub|unsafe|forgotten|blackl|borr|elimin|stop|ceas|quit|remov|delet|eras|purg|exclu|suppres|off\b|alone|zero|re[fjstvc][uecoih]|de[cn][lieyd]|with[dh]|cancel|object|died|d\.|dec['’.]|dcs?d|dead|dec[ae]|obit|dod|death|r\.?i\.?p\b|†|block|tor[en]\b|ripped|shred|void|battle|fight|passed|fallec|baja|kontakts|wider)|n['’]?t\b|[^\0-\u024f\u2000-\u206f]/i

/** The same first look, for the stems of the other languages. */
const MAY_REFUSE_BY_STEMS =
  /(?<![a-z])(não|nunca|jam[aá]i?s|s(in|em|ans|enza|mett)\b|smett|nin|nie|aucun|pas\b|plus\b|ohne|zonder|mai\b|basta|vietat|proh?ib|dej|par(ar|em?) de|cess|arr[eê]t|d[eé]s[aciu]|disis|annull|op[oõpu]|rifiut|ab[gbm]|ausget|afge?m|uitges|bezwaar|werb|kontakt|contact[sb]|reclame|ongew|unerw|fale|mu?o?r[irt]|d[ei]fun|d[eé]c[eé]d|verst|gestor|overl)/i

/** And for the words that stop. */
const MAY_STOP =
  /(?<![a-z])(hold|held|ba[nr](s|ned|red)?\b|paus|suspen|fr[eo]e?z|mute|inactiv|deactiv|silenc|omit|forb|unw|bloq)/i

const TAKING_OFF =
  'remov\\w+|delet\\w+|eras\\w+|purge\\w*|exclude\\w*|off|out|unsub\\w*|borr(ar|e|en|emos)|eliminar|quitar|baja'
const ENDING = `stop|cease|quit|discontinue|suppress|opt\\w* ?out|objects?|objected|(?!cancell?ed)${WORDS.takenBack}|${TAKING_OFF}`
const NEGATION = new RegExp(
  `\\b(${ENDING}|no one|nobody|no|not|never|nothing|zero|unsafe|(do|does|did|wo|would|should|must|ca)nt|cannot|nunca|pas|plus|nicht|keine?n?|nao|non|niet|geen)\\b`,
  'g',
)
const WISHING =
  'want\\w*|wish\\w*|desire\\w*|like|prefer\\w*|rather|interested|agree\\w*|allow\\w*|permit\\w*|authori[sz]e\\w*|give[ns]?|gave|sign|(safe|ok|okay|permission|consent\\w*)(?= to)|' +
  'quier[eo]n?|dese[ao]n?|autoriz[ao]|souhaite\\w*|veu[tx]|mochte\\w*|wunsch\\w*|quer|deseja|vuole|desidera|wil|wenst'
const WISH = anyOf(WISHING)
const REQUEST = anyOf(
  'please|pls|ask\\w*|request\\w*|demand\\w*|insist\\w*|instruct\\w*|want\\w*|wish\\w*|prefer\\w*|rather|absolutely|strictly|' +
    'per|of any kind|whatsoever|under any|favor|pid\\w+|bitte|(ge|er)wunscht',
)
/** Up to and with the negation. */
const COMMAND = new RegExp(
  `\\b(${ENDING}|unsafe|no one|nobody|under no|(ask|request|prefer|insist|demand)\\w* (that )?(we|you|staff) not|(do|must|should|may) ?(not|nt)|(?<!\\b(has|have|had|was|were|is) )never|ne( \\w+)? (pas|plus)|(${WISHING}) (nicht|keine?n?|niet|geen))$`,
)
const INABILITY = /\b(could|able|unable|ha[sd]|have|was|were|if|unless|whether) (\w+ )?(not|no|never)$/
/** "Do not remove from the list" and "has not opted out" say the opposite. */
const UNDONE =
  /\b(not|never|dont|hasnt|didnt|doesnt|may|can|right|how|if|whether)( (to|be|been|yet|want|wish|like|ask|she|he|they|taken?|have|her|his|my|their|name|him|me|them|opt\w*))* $/

/** What may stand between a negation and its act. After a wish, any few words may. */
const LINKING = new RegExp(
  '^( (to|be|being|get|getting|receive|receiving|send|sending|sent|make|add|put|include|is|should|circumstances|attempt|try|have|ever|again|longer|more|further|future|any|all|every|' +
    'of|from|on|in|for|the|a|an|our|your|my|me|us|her|him|his|them|their|this|client|donor|person|name|kind|forms?|types?|' +
    'personal|info|information|data|details|records?|marketing|postal|paper|direct|physical|snail|bulk|' +
    'ser|volver|la|lo|le|les|se|mas|de|su|sus|etre|mehr|meer))* $',
)

const CONTACT =
  'contact(?! (info\\w*|details?|numbers?|person|name|lens\\w*|deliver(y|ies)|pick ?ups?|drop ?offs?|payments?|sports?|check ?in|thermometers?)\\b)\\w*|kontakt\\w*|contat\\w+|comm?unica\\w+|comms|correspondence|outreach|reach(ed|ing)? out|' +
  '(hear|hearing) (\\w+ )?from (us|you|the (charity|organi[sz]ation|agency))|in touch|approached|bother(ed|ing)?|to do with us|everything|(?<=(send|receive) (\\w+ )?)anything|anything(?= (\\w+ )?(from us|sent))'
const KEEPING = anyOf('use|keep|store|hold|process|retain')
const PASSING_ON = 'shar(e|ed|ing)|disclos\\w+|export(ed|s)?|sell|sold|passed on|compart\\w+|partag\\w+|weiterg\\w+'
const SHARING = `${KEEPING.source}(?= (my|her|his|their) (personal )?(data|information|details))|${PASSING_ON}`
const MAY_NAME_SHARING = new RegExp(`${PASSING_ON}|releas`, 'i')
const LISTS =
  '((contact|distribution) )?lists?(?! of)|listas?|our books|database|system|(?<=(from|of|de) )(all|todo)$|(records|data|details|information)(?= ?$| from)'
const CHANNEL = `${Object.values(CHANNEL_WORDS)
  .map(({ source }) => source)
  .join('|')}|e ?mailed|mailed|called|texted|phoned|write`
const ACT = new RegExp(
  `\\b(?:(?<contact>${CONTACT})|(?<sharing>${SHARING})|(?<consent>${WORDS.consent})|(?<channel>${CHANNEL})|(?<list>${LISTS}))\\b`,
  'g',
)
const TAKES_OFF = anyOf(TAKING_OFF)
const DETAILS = anyOf(
  '(?<!\\b(this|that) )(info|information|data|details|records?)(?! (of|about|on)\\b)|name|address|consent\\w*|permission|datos|donnees|daten',
)
const OR_ANY_CONTACT = anyOf(`(or|and|nor) (${CONTACT}|${SHARING})`)
const OR_ANY_USE = anyOf(`(or|and|nor|,) (${CONTACT}|${CHANNEL}|${KEEPING.source})`)
const ANY_USE = anyOf(`${CONTACT}|${SHARING}|stor\\w+|data`)
const MORE_ACTS = new RegExp(`^( (,|or|and|nor|any|by|send|${CHANNEL}|${CONTACT}|${SHARING}|lists?)(?= |$))*`)

/** The person themselves, their details, and words that only add weight. */
const OWN =
  /^( (me|him|them|us|you|(her|his|their|my|any|the|this|clients?|donors?|personal|contact)(?= (\w+ )?(info|information|data|details|records?|name|address|client|donor|person|family again)\b(?! s\b))|her(?= (,|\d|again|any\w*|ever|at|by|via|on|in|or|and|per|as|she|he|they|it|we|for|about|until|unless|under|with|please|because|since|before|after|further|going|from|now|thanks?)|$)|info|information|data|details|records?|name|address|client|donor|person|again|ever|any ?more|further|please|at all|directly)(?= |$))*/
const WITHOUT_LIMIT =
  /^ (\w+ (any\w*|nadie|personne|quiconque|ninguem|all|every\w*|this time|\d+ \d+|(\w+ )?request|us|our|you|(the )?future|now|good|other|outside|third|partner (agenc|org)\w+|life)|since (she|he|they))\b/
const LIMIT =
  /^ (by|via|through|thru|at|on|before|after|during|between|about|regarding|re|with|for|to|from|since|except|while|when|if|yet|today|this (week|month)|her|his|their|my|the|a|an|clients|donors|orders?|made|needed|required|necessary|attempt\w*|received|available|listed|provided|given|found|date|forms?|address|number|back|antes|despues|por|par|con|avec|mit|a su)\b/
const OTHERS = `${[...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')}|children|employer|abuser|family|parents?|school|work|doctor|references?|emergency`
const SOMEONE_ELSE = anyOf(`(?<!\\bper )(${OTHERS})s?(?! (agenc|org)\\w+)`)
const FROM_US = new RegExp(`^ (from|by|with|to|for|about|regarding) ${WORDS.us}\\b`)
/** These lead to a limit only if one is recognized after them. */
const MAY_LEAD_ANYWHERE = /^ (by|via|through|thru|at|on|with|for|to|from)\b/
const KNOWN_LIMIT = anyOf(
  [
    CHANNEL,
    'cell|mobile|landline|voice ?mail|fax|whatsapp|facebook|social media|numbers?|address|home|house|office|job|workplace',
    '\\d\\w*|nights?|noon|mornings?|afternoons?|evenings?|\\w*days?|week\\w*|months?|years?|while|spring|summer|fall|autumn|winter|christmas|lunch\\w*|dinner\\w*',
    'events?|galas?|auctions?|raffles?|surveys?|research|stud(y|ies)|interviews?|volunteer\\w*|shifts?|campaigns?|drives?|donations?|gifts?|money|pledges?|renewals?|reminders?|appointments?|billing|payments?|meals?|class(es)?|groups?|photos?|media|press',
    'him|them|perp\\w*|offender|defendant|respondent|victim|kids|minors|relatives?|in laws|police|county|court|cps|therapist|counsell?or',
  ].join('|'),
)
/** After a deed such as "opted out", "by phone" is how it was done. Only what it was about limits it. */
const SUBJECT = /^ (for|to|from|with|about|regarding|re|forms?)\b/

const DEED = anyOf(
  '(leave (me|her|him|them|us|this (family|client|donor|person))|(asks?|asked|wants?|wishes) to be left) alone|(right|asks?|asked|wants?) to be forgotten|erasure request\\w*|' +
    '(remove|delete) me$|remove (per|at)(?= (\\w+ )?request)|removed (per|at|by) (\\w+ )?request|(asks?|asked|wants?|requested) (to be removed|us to stop)$|' +
    `(?<!emergency )(contact|communications?|sharing|${WORDS.consent})( (is|was|has|been|now))* (${WORDS.takenBack}|prohibited|forbidden|not (welcome|wanted|allowed|permitted|authori[sz]ed|given))|` +
    `${WORDS.undone} ((a|the|his|her|their|signed) )*consent( form)?|consent( (form|is|was|has|been))* ${WORDS.undone}|` +
    `opted ?out|opt ?out(?= (request|per|\\d))|dnc(?= (\\d|per|as of|list|request))|(marked|flagged|is|as) dnc`,
)
const SET_PHRASE = anyOf(
  `(?!(no|do not|dont|not to) (contact|share|export|disclose)\\b|no release)(${WORDS.doNotContact})`,
)
const CODE =
  /^(no (contact|share)|opt ?out|stop|blacklist(ed)?|(suppress|stop|exclude|block) all)$|(?<!\b(no|not|non|remove|longer|was|was on) )\bdnc\b(?! (removed|no)\b)/

const DIED =
  'dece?a?[sc]ed|decs?d|dcs?d|died|passed away|(dead|passed on|(?<=\\b(she|he|has|sadly) )passed)(?= ?$| ,| (in |on )?\\d| per )|passed(?= (in |on )?(\\d\\d? ){0,2}(19|20)\\d\\d\\b)|no longer (alive|living)(?= ?$| ,| per )|' +
  '(obit|obituary|death (notice|certificate))(?= ?$| (,|\\d|in|ran|seen|found|received|published|online|dated|on file))(?!.*\\b(for|of)\\b)|' +
  'lost (her|his|their) (\\w+ ){0,2}(battle|fight) (with|against|to) (\\w+ ){0,2}(cancer|leuka?emia|illness|disease|als|dementia|alzheimers|parkinsons|covid)|' +
  'fallecid[oa]|fallecio|decedee?|verstorben|falecid[oa]|overleden'
const DAY =
  '(\\d\\d?[/.-]){1,2}\\d{2,4}\\b|\\d{4}-\\d\\d|(\\d\\d? )?(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\\.? (\\d\\d?,? )?\\d{4}'
/** "d. 2019" and "† 3/4/2025", but not "Ph. D. 1998". */
const DIED_IN_SHORT = new RegExp(
  `(?<![\\w.]|\\b(ph|ed|psy|pharm|th|sc|[a-z])\\.? )((d\\.|†|date of death:?) ?(?=${DAY}|(19|20)\\d\\d\\b)|d\\.?o\\.?d[.:]* ?(?=${DAY})|r\\.?i\\.?p\\.?(?=$|[,.;!]| [-–—(]))`,
  'gi',
)
const OWN_DEATH = new RegExp(
  `(^[\\d ,]*|\\b(say|said|report\\w*|informed|notified|learned)( us)?( that)? )((client|donor|member|she|he|is|has|was|now|marked|reported|as|sadly|recently|per|see|saw|found|rts|returned|mail|addressee) )*(${DIED})\\b(?! (\\w+ )?(${OTHERS})s?\\b(?<!\\bper \\w+))`,
)

const A_NO = '(do not contact|dnc|opt(ed)? ?out)( (flag|code|status|request))?'
const IN_ERROR = '(in error|by (mistake|accident)|a mistake|an error)'
/** A no that is named only to say that it does not hold. */
const RETRACTED = new RegExp(
  `\\b((was|marked|flagged|listed|coded)( as)? ${A_NO} ${IN_ERROR}|opted out ${IN_ERROR}|` +
    `^${A_NO} (was |has been )?(removed|cleared) , (it )?(was )?(set|entered|added|ticked) ${IN_ERROR}$|` +
    `(?<!\\b(not|dont|never|until|unless|if) (\\w+ ){0,3})${A_NO}( (was|is|has been|now))*( (set|entered|added|ticked))?((?<!contact) ${IN_ERROR}| lifted))\\b`,
  'g',
)
/** The Democratic National Committee has the same letters. */
const THE_PARTY =
  /\b((at|for|with|(gave|gives|donated|donor) to) the dnc(?! (list|regist\w+|file|flag|code|request))|dnc (convention|delegate|committee|chair\w*|staffer|fundraiser))\b/g
const WELCOMES =
  /\b((ok|okay|fine|safe|happy|glad|agreed|agrees|wants|would like|asked|consented) to (be contacted|contact|hear from us)|(may|can) (now )?be contacted|opted (back )?in|re ?subscribed)\b(?! (her|his|their|about|by|via|for|to)\b)/

/** Ids, dates and phone numbers are most of a table's distinct values. */
const ONLY_FIGURES = /^[\d ()+./-]*$/
const NONE: readonly RefusalKind[] = []
const BETWEEN_SENTENCES = /[;|\n()[\]*!?]|\s[-–—]+\s|—|[.:](?:\s|$)|(?<!\d)\/|\bbut\b/i

/** Every no in a text. */
export function refusalsInText(written: string, place: TextPlace): readonly RefusalKind[] {
  if (ONLY_FIGURES.test(written)) return NONE
  const text = inFull(written)
  if (
    text.length < 3 ||
    ![MAY_REFUSE, MAY_REFUSE_BY_STEMS, MAY_STOP, MAY_WISH_TO_PART].some((first) => first.test(text))
  )
    return NONE
  const asWritten = text
    .replace(/\bD\.N\.C\b/i, 'DNC')
    .replace(DIED_IN_SHORT, 'died ')
    .split(BETWEEN_SENTENCES)
  const sentences = asWritten
    .map((sentence) => plainly(sentence).replace(RETRACTED, '').replace(THE_PARTY, '').trim())
    .filter(Boolean)
  const codes = place === 'codes' ? sentences.flatMap((sentence) => sentence.split(' , ')) : sentences
  const isCoded =
    (place === 'codes' || (place === 'notes' && codes.length === 1)) && codes.some((one) => CODE.test(one))
  const kinds = codes.flatMap((sentence) => refusalsInSentence(sentence, place))
  kinds.push(...refusalsByStems(text).filter((kind) => kind !== 'deceased' || !BEREAVED.test(foldWords(text))))
  if ((isCoded && !/\battempt/i.test(text)) || (place === 'notes' && codes.includes('dnc'))) kinds.push('all')
  if (stopsAllContact(text, place) || sentences.some(wishesToPart)) kinds.push('all')
  // Unlike "No email" and "No phone", this reports no missing value.
  if (place === 'notes' && /^no mail( ,|$)/.test(sentences[0] ?? '')) kinds.push('post')
  if (tellsOfOwnDeath(asWritten)) kinds.push('deceased')
  return kinds.length === 0 ? NONE : [...new Set(kinds)]
}

/** A parent's no is not among these: it is often given for the child whose row it is. */
const RELATIVES_NO = new RegExp(
  '^((her|his|their|clients|donors) )?(ex )?(ex|husband|wife|spouse|boyfriend|girlfriend|son|daughter|brother|sister|cousin|niece|nephew|grandson|granddaughter|neighbou?r|roommate|landlord|employer|abuser) ' +
    '((is|was)( marked| flagged)?( as| a| on the| on our)? (do not contact|dnc)( list)?|(has )?(asked|asks|prefers|requested) not to be contacted|(does not|doesnt) (want|wish) to be contacted|((must|should|may) (not|never)|is (not|never) to) be contacted)$',
)

/** Whether a note's only no is a relative's own. It must end the note, since "So is she" may follow. */
export function isRelativesRefusal(note: string): boolean {
  const sentences = inFull(note)
    .split(BETWEEN_SENTENCES)
    .filter((sentence) => sentence.trim() !== '')
  return (
    RELATIVES_NO.test(plainly(sentences.at(-1) ?? '')) &&
    !refusalsInText(sentences.slice(0, -1).join('. '), 'notes').includes('all')
  )
}

/** Whether a note says that an earlier no is over: "DNC lifted", "Happy to hear from us again". */
export function takesRefusalBack(text: string): boolean {
  return inFull(text)
    .split(BETWEEN_SENTENCES)
    .map(plainly)
    .some(
      (sentence) =>
        sentence.search(RETRACTED) >= 0 ||
        (WELCOMES.test(sentence) &&
          !/\b(no|not|never|if|whether|\w+nt)\b/.test(sentence.replace('client', '')) &&
          !namesSomeoneElse(sentence)),
    )
}

/** Folded words, with each comma as a word. */
function plainly(sentence: string): string {
  const parts = sentence.split(',').map((part) => releaseAsConsent(partRunTogether(foldWords(part))))
  return parts.filter(Boolean).join(' , ')
}

function refusalsInSentence(sentence: string, place: TextPlace): RefusalKind[] {
  const kinds: RefusalKind[] = []
  for (const pattern of [DEED, SET_PHRASE]) {
    const said = pattern.exec(sentence)
    if (!said || isUndone(sentence, said.index) || isOfSomethingElse(sentence.slice(0, said.index))) continue
    const rest = sentence.slice(said.index + said[0].length).replace(/^ of\b/, ' from')
    if (pattern === SET_PHRASE && isLimitedTo(rest)) continue
    kinds.push(...withinLimits(['all'], rest, pattern === DEED))
  }

  for (const { 0: negation, index } of sentence.matchAll(NEGATION)) {
    if (isUndone(sentence, index)) continue
    const end = index + negation.length
    const [before, after] = [sentence.slice(Math.max(0, end - 80), end), sentence.slice(end, end + 200)]
    for (const { 0: act, index: at, groups = {} } of after.matchAll(ACT)) {
      const [between, rest] = [after.slice(0, at), after.slice(at + act.length)]
      const kind = Object.keys(groups).find((name) => groups[name]) as Clause['kind']
      const clause = { before, negation, between, act, kind, rest }
      if (!governs(clause) || !isWilled(clause, place === 'codes')) continue
      kinds.push(...(limitedSharing(clause, place) ?? refusedBy(clause)))
      break
    }
  }
  return kinds
}

/** A negation and an act, with the words around them. `before` ends with the negation. */
interface Clause {
  before: string
  negation: string
  between: string
  act: string
  kind: 'contact' | 'sharing' | 'consent' | 'channel' | 'list'
  rest: string
}

const isWish = (between: string): boolean =>
  WISH.test(between) && /^( \w+){1,7} $/.test(between) && !namesSomeoneElse(between)

/** "Never to come back or call": the negation reaches past a first act. */
const VISIT_OR =
  /^( (ever|to))* (come( back| by| a?round| over)?|visit|knock|return|(stop|drop) by)( (here|there|again|her|him|them))* n?or $/
const ACT_OR = /^( ever)? to( \w+){1,3} n?or $/

function governs({ before, negation, between, act, kind, rest }: Clause): boolean {
  if (![LINKING, VISIT_OR, ACT_OR].some((link) => link.test(between)) && !isWish(between)) return false
  // "Sent out letters", "removed old email" and "denies contact" take nobody off anything.
  if (/^(off|out)$/.test(negation))
    return (
      (kind === 'list' || /^ lists?\b/.test(rest) || (act === 'everything' && /\btaken? (\w+ )?off$/.test(before))) &&
      !/\b(fell|checked|logged) \w+$/.test(before)
    )
  if (/^den[iy]/.test(negation) && kind !== 'consent') return false
  if (kind === 'list') return TAKES_OFF.test(negation) || / (on|in|(add|put) (\w+ )?to) /.test(between)
  if (kind === 'channel')
    return !/^(remov|delet|eras|purg|reject|declined)/.test(negation) || / (from|further|all|to) /.test(between)
  // A court's order binds someone else.
  if (kind === 'contact')
    return !(
      /(?<!\b(staff|we|it) )\b(is|are|ordered( \w+)?) not$/.test(before) &&
      /^ ((allowed|permitted) )?to $/.test(between)
    )
  // "Prefer not to disclose" answers one question of a form.
  const isOrder = /(?<!\bi )\b(do not|dont|never)$/.test(before) && LINKING.test(between)
  const isOfDetails =
    DETAILS.test(`${before}${between}${act} ${rest.slice(0, 40)}`) || /^ (with|con|avec|com)\b/.test(rest)
  return kind === 'consent' || isOrder || isOfDetails
}

function isWilled({ before, negation, between, act, kind, rest }: Clause, isCode: boolean): boolean {
  if (isWish(between) || (negation === 'not' && between.startsWith(' to ') && !/\b(could|able) /.test(before)))
    return true
  // Whoever asks why we never call would like us to.
  if (/\b(ask|wonder)\w* why (we|you) never$/.test(before) && between === ' ' && /^ \w+$/.test(rest)) return false
  // "Never contacted" is a lead's status.
  if (/ed$/.test(act) && /^(not|never)$/.test(negation) && !/\bbe $/.test(between)) return false
  if ((isCode && `${before} ${act}${rest}` !== 'no contact') || COMMAND.test(before)) return true
  if (INABILITY.test(before)) return false
  if (/^ (to|more|further|longer|volver)\b|\bbe $/.test(between)) return true
  if (kind === 'consent') return /(not|nt)$/.test(negation) && between === ' '
  if (!/^(no|nothing|zero|kein\w*|nicht|pas|geen)$/.test(negation)) return false
  // A Spanish order is an infinitive.
  return /[ai]r$/.test(act) || REQUEST.test(`${before.split(' , ').at(-1)} ${rest.slice(0, 30)}`)
}

const PICTURES =
  /^( (her|his|their|my|any|the|or|and|photo\w*|pic(ture)?s?|images?|videos?|story|stories|testimonials?))*(?<!\b(her|his|their|my|any|the|or|and))(?= (on|in|with|to|online|publicly)\b| ?$)/
const RECIPIENT =
  /^( \w+){0,4}? (with|con|avec|com|(?<!\b(due|owing|order|prior|according) )to) (?!(any(one|body)|nadie|personne|quiconque|ninguem|us|you|protect|keep|avoid|ensure)\b)\w/

/**
 * A no to sharing pictures is about nothing that is exported. A note against sharing with some recipient leaves the
 * person on the user's own list. Undefined if the no may be wider.
 */
function limitedSharing({ act, kind, rest }: Clause, place: TextPlace): RefusalKind[] | undefined {
  if (kind !== 'sharing' || KEEPING.test(act) || OR_ANY_USE.test(rest)) return undefined
  if (PICTURES.exec(rest)?.[0]) return []
  const [words] = rest.split(' , ')
  return place === 'notes' && RECIPIENT.test(words) && !namesPrivateRecipient(words) ? ['share'] : undefined
}

/** The no to sharing with some recipient in a note, if it has one. */
export const sharingLimitsIn = (note: string): Restriction[] =>
  NOT_TRADED.test(note.toLowerCase()) ||
  (MAY_NAME_SHARING.test(note) && refusalsInText(note, 'notes').includes('share'))
    ? ['share']
    : []

/** In "Do not call, email is fine", the list of what is refused ends at the comma. */
const CHANNEL_IS_FINE = new RegExp(
  ` , (${CHANNEL})( (or|and) (${CHANNEL}))*( is| are)?( still)? (fine|ok|okay|welcome|preferred)( though)?(?= ,|$)`,
)

function refusedBy({ between, act, kind, rest: following }: Clause): RefusalKind[] {
  const [rest] = following.split(CHANNEL_IS_FINE, 1)
  const [more] = MORE_ACTS.exec(rest) ?? ['']
  const named = channelsIn(`${act}${more}`)
  const isByChannel = / by /.test(more) && named.length > 0 && kind !== 'consent' && kind !== 'list'
  const isAll = !isByChannel && (kind !== 'channel' || OR_ANY_CONTACT.test(more) || VISIT_OR.test(between))
  const after = rest.slice(more.replace(/( (,|by))+$/, '').length)
  return withinLimits(isAll ? ['all'] : named, after, kind === 'consent' || kind === 'list')
}

function channelsIn(words: string): Restriction[] {
  const named = restrictionsNamedBy(
    words
      .replace(/(mail|call|text)ed\b/g, '$1')
      .replace('phoned', 'phone')
      .replace('write', 'letter'),
  )
  return /\bmailing lists?\b/.test(words) ? [...named, 'email'] : named
}

/** What is left of a no, given the words after its act. */
function withinLimits(kinds: RefusalKind[], rest: string, isDeed: boolean): RefusalKind[] {
  if (!isDeed && isLimitedTo(rest)) return []
  const words = rest.replace(OWN, '').split(' , ')[0]
  if (!isDeed && namesSomeoneElse(words.split(' ')[1] ?? '')) return []
  if (!(isDeed ? SUBJECT : LIMIT).test(words)) return kinds
  if (/^ (to|for|with|from) /.test(words) && ANY_USE.test(words) && !namesPrivateRecipient(words)) return kinds
  const channels = /^ (by|via|through|from|por|par) /.test(words) && kinds.includes('all') ? channelsIn(words) : []
  if (channels.length > 0) return channels
  if (WITHOUT_LIMIT.test(words) || FROM_US.test(words)) return kinds
  // What one opts out of is a subject, whatever it is called.
  return isDeed || !MAY_LEAD_ANYWHERE.test(words) || isKnownLimit(words) ? [] : kinds
}

/** A channel, a place, a time, a subject or someone else. */
function isKnownLimit(words: string): boolean {
  const [, lead, first = ''] = words.split(' ')
  const near = words.split(' ', 6).join(' ')
  return KNOWN_LIMIT.test(near) || namesSomeoneElse(near) || (/^(with|from)$/.test(lead) && isCommonGivenName(first))
}

const isUndone = (sentence: string, at: number): boolean => UNDONE.test(sentence.slice(Math.max(0, at - 60), at))

const isOfSomethingElse = (before: string): boolean => /\b(photo|media|video|treatment|vaccin\w+) $/.test(before)

const namesSomeoneElse = (words: string): boolean => SOMEONE_ELSE.test(words)

/** "Partners" and "other volunteers" are nobody in particular. */
const namesPrivateRecipient = (words: string): boolean =>
  namesSomeoneElse(words.replace(/\b(partners|other \w+s)\b/, ''))

const BEREAVED = anyOf(
  'widow(e[rd])?|memory|memoriam|memorial|(honou?r|tribute) (of|to)|imo|late(?= (mrs?|ms|dr)\\b)|married to|survived|bereave\\w+|' +
    '(viu[dv][oa]|veuf|veuve|witwer?|vedov[oa]|weduw\\w+|memoria|memoire) (d[aeiou]s?|von|van)',
)
const NAME_LIKE = /\b(?!(?:April|May|June|August)\b)\p{Lu}\p{Ll}+/gu
/** These say whose death it is. */
const OF_THE_PERSON = new RegExp(`\\b(client|donor|member|addressee|marked|rts|returned)( \\w+){0,2} (${DIED})\\b`)

function mentionsAnother(written: string): boolean {
  const words = plainly(written)
  if (namesSomeoneElse(words) || BEREAVED.test(words)) return true
  // "Will call" begins with a capital too.
  const names = written.trim().replace(/^\p{L}+ (?!and\b)\p{Ll}/u, '')
  return (names.match(NAME_LIKE) ?? []).some((name) => isCommonGivenName(foldWords(name)))
}

/** After anyone else is named or implied, as in "Widow of Frank (d. 2019)", a death is theirs unless it says otherwise. */
function tellsOfOwnDeath(sentences: readonly string[]): boolean {
  const parts = sentences.flatMap((sentence) => sentence.split(/,(?= *passed away *(?:,|$))/i))
  return parts.some((part, at) => {
    const words = plainly(part)
    return OWN_DEATH.test(words) && (OF_THE_PERSON.test(words) || !parts.slice(0, at).some(mentionsAnother))
  })
}

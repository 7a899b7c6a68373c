import { foldWords } from '../../text/fold.ts'
import { matchesOf } from '../../text/word-list.ts'
import { stopsAllContact } from './contact-limits.ts'
import { BEREAVED, DIED_IN_SHORT, MAY_TELL_OF_DEATH, tellsOfOwnDeath } from './death-notes.ts'
import { isLimitedTo, refusalsByStems } from './languages.ts'
import { statementsOf } from './note-sentences.ts'
import {
  CHANNEL,
  CONTACT,
  channelsIn,
  KEEPING,
  namesPrivateRecipient,
  namesSomeoneElse,
  PASSING_ON,
  type RefusalKind,
  SHARING,
  withinLimits,
} from './refusal-limits.ts'
import { refusesRelease } from './releases.ts'
import { MAY_WISH_TO_PART, wishesToPart } from './wishes.ts'
import { anyOf, inFull, NOT_TRADED, plainly, type Restriction, restrictionsNamedBy, WORDS } from './words.ts'

/*
 * A no in someone's own words. One rule reads it: a negation that is willed, and no mere report, governs an act of
 * contact or of sharing. It then holds whatever follows, unless that limits it to a channel, a time, a subject or
 * someone else.
 */

/** In a name or a list of codes, every negation is willed. In notes, so is a cell that is one code and no more. */
export type TextPlace = 'codes' | 'notes' | 'other'

const MAY_REFUSE =
  /(?<![a-z])(n[oe]|nao|nunca|ni[ce]|kein|geen|do ?no|d\.?n\.?c|opt|unsub|unsafe|forgotten|blackl|borr|elimin|stop|ceas|quit|remov|delet|eras|purg|exclu|suppres|off\b|alone|zero|re[fjstvc][uecoih]|de[cn][lieyd]|with[dh]|cancel|object|block|tor[en]\b|ripped|pull|yank|retract|(took|tak|want)\w* (\w+ ){0,4}back|shred|void|baja|kontakts|wider)/i
const NEGATED_OR_FOREIGN = /n['’]?t\b|[^\0-\u024f\u2000-\u206f]/i

/** The same first look, for the stems of the other languages. */
const MAY_REFUSE_BY_STEMS =
  /(?<![a-z])(não|nunca|jam[aá]i?s|s(in|em|ans|enza|mett)\b|smett|nin|nie|aucun|pas\b|plus\b|ohne|zonder|mai\b|basta|vietat|proh?ib|dej|par(ar|em?) de|cess|arr[eê]t|d[eé]s[aciu]|disis|annull|op[oõpu]|rifiut|ab[gbm]|ausget|afge?m|uitges|bezwaar|werb|kontakt|contact[sb]|reclame|ongew|unerw|fall?e|mu?o?r[irt]|d[ei]fun|d[eé]c[eé]d|verst|gestor|overl)/i

/** And for the words that stop. */
const MAY_STOP =
  /(?<![a-z])(hold|held|ba[nr](s|ned|red)?\b|paus|suspen|fr[eo]e?z|mute|inactiv|deactiv|silenc|omit|forb|unw|bloq)/i

const TAKING_OFF =
  'remov\\w+|delet\\w+|eras\\w+|purge\\w*|exclude\\w*|off|out|unsub\\w*|borr(ar|e|en|emos)|eliminar|quitar|baja'
const ENDING = `stop(?! by\\b| in (and|to)\\b)|cease|quit|discontinue|suppress|opt\\w* ?out|objects?|objected|(?!cancell?ed)${WORDS.takenBack}|${TAKING_OFF}`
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
    'per|at all|of any kind|whatsoever|under any|favor|pid\\w+|bitte|(ge|er)wunscht',
)
/** Up to and with the negation. */
const COMMAND = new RegExp(
  `\\b(${ENDING}|unsafe|no one|nobody|under no|(ask|request|prefer|insist|demand)\\w* (that )?(we|you|staff) not|(do|must|should|may) ?(not|nt)|(?<!\\b(has|have|had|was|were|is) )never|ne( \\w+)? (pas|plus)|(${WISHING}) (nicht|keine?n?|niet|geen))$`,
)
const INABILITY =
  /\b(could|able|unable|ha[sd]|(?<!\b(to|(asked|asks|requested|requests) that we) )have|was|were|if|unless|whether) (\w+ )?(not|no|never)$/
/** "Do not remove from the list" and "has not opted out" say the opposite. */
const UNDONE =
  /\b(not|never|dont|hasnt|didnt|doesnt|may|can|right|how|if|whether)( (to|be|been|yet|want|wish|like|ask|she|he|they|taken?|left|have|her|his|my|their|name|him|me|them|opt\w*))* $/

/** What may stand between a negation and its act. After a wish, any few words may. */
const LINKING = new RegExp(
  '^( (to|be|being|get|getting|receive|receiving|send|sending|sent|make|add|put|include|is|should|circumstances|attempt|try|have|ever|again|longer|more|further|future|any|all|every|' +
    'of|from|on|in|for|the|a|an|our|your|my|me|us|her|him|his|them|their|this|client|donor|person|name|kind|forms?|types?|' +
    'personal|info|information|data|details|records?|marketing|postal|paper|direct|physical|snail|bulk|' +
    'ser|volver|la|lo|le|les|se|mas|de|su|sus|etre|mehr|meer))* $',
)

const MAY_NAME_SHARING = new RegExp(`${PASSING_ON}|releas`, 'i')
const LISTS =
  '((contact|distribution) )?lists?(?! of)|listas?|our books|database|system|(?<=(from|of|de) )(all|todo)$|(records|data|details|information)(?= ?$| from)'
const ACT = new RegExp(
  `\\b(?:(?<contact>${CONTACT})|(?<sharing>${SHARING})|(?<consent>${WORDS.consent})|(?<channel>${CHANNEL})|(?<list>${LISTS}))\\b`,
  'g',
)
const TAKES_OFF = anyOf(TAKING_OFF)
const DETAILS = anyOf(
  '(?<!\\b(this|that) )(info|information|data|details|records?)(?! (of|about|on)\\b)|name|address|consent\\w*|permission|datos|donnees|daten',
)
const OR_ANY_CONTACT = anyOf(`(or|and|nor) ((any|other|further|kind|form|type|sort|of) )*(${CONTACT}|${SHARING})`)
const OR_ANY_USE = anyOf(`(or|and|nor|,) (${CONTACT}|${CHANNEL}|${KEEPING.source})`)
const MORE_ACTS = new RegExp(
  `^( (,|or|and|nor|any( other| further)?( (kind|form|type|sort) of)?|other|by|send|${CHANNEL}|${CONTACT}|${SHARING}|lists?)(?= |$))*`,
)

const PAPER = '(consent|permission|authori[sz]ation)( form)?'
/** A paper is also pulled to be looked at, and taken back to a place. */
const ONLY_FETCHED = `( form)?( (from|out of) \\w+( \\w+)?)? (to (check|see|look|read|review|verify|confirm|copy|scan|fax|send)|for (the |an? )?(audit|review))`
const PULLED_CONSENT =
  `${WORDS.pulled} ((a|the|his|her|their|my|signed) )*${PAPER}(?!( form)? (to the|date)\\b|${ONLY_FETCHED})(( form)? from \\w+ (file|chart))?|` +
  `(took|taken?|takes|taking|wants?|wanted) (his|her|their|my) (signed )?${PAPER} back(?! to\\b)|` +
  `${PAPER}( (is|was|has|been))* (pulled(?! up)|yanked|retracted|taken back)(?!${ONLY_FETCHED})`

const DEED = anyOf(
  PULLED_CONSENT,
  '(leave (me|her|him|them|us|this (family|client|donor|person))|(asks?|asked|wants?|wishes) to be left) alone|(right|asks?|asked|request\\w*|demand\\w*|wants?|wishes) to be forgotten|erasure request\\w*|' +
    '(remove|delete) me$|remove (per|at)(?= (\\w+ )?request)|removed (per|at|by) (\\w+ )?request|(asks?|asked|wants?|requested) (to be removed|us to stop)$|' +
    `(?<!emergency )(contact|communications?|sharing|${WORDS.consent})( (is|was|has|been|now))* (${WORDS.takenBack}|prohibited|forbidden|not (welcome|wanted|allowed|permitted|authori[sz]ed|given))|` +
    `${WORDS.undone} ((a|the|his|her|their|signed) )*consent( form)?|consent( (form|is|was|has|been))* ${WORDS.undone}|` +
    `opted ?out|opt ?out(?= (request|per|\\d))|dnc(?= (\\d|per|as of|list|request))|(marked|flagged|is|as) dnc|global(ly)? unsub\\w*$|unsub\\w* globally`,
)
const SET_PHRASE = anyOf(
  `(?!(no|do not|dont|not to) (contact|share|export|disclose)\\b|no release)(${WORDS.doNotContact})`,
)
const CODE =
  /^(no (contact|share)|opt ?out|stop|blacklist(ed)?|(suppress|stop|exclude|block) all)$|(?<!\b(no|not|non|remove|longer|was|was on) )\bdnc\b(?! (removed|no)\b)/

const A_NO = '(do not contact|dnc|opt(ed)? ?out)( (flag|code|status|request))?'
const IN_ERROR = '(in error|by (mistake|accident)|a mistake|an error)'
/** A no that is named only to say that it does not hold. */
const RETRACTED = new RegExp(
  `\\b((was|marked|flagged|listed|coded)( as)? ${A_NO} ${IN_ERROR}|opted out ${IN_ERROR}|` +
    `^${A_NO} (was |has been )?(removed|cleared) , (it )?(was )?(set|entered|added|ticked) ${IN_ERROR}$|` +
    `(?<=^|, )${A_NO} (was |has been )?(removed|cleared)(?=( on)?( \\d+)*( ,|$))|` +
    `(?<!\\b(not|dont|never|until|unless|if) (\\w+ ){0,3})${A_NO}( (was|is|has been|now))*( (set|entered|added|ticked))?((?<!contact) ${IN_ERROR}| lifted))\\b`,
  'g',
)
/** The Democratic National Committee has the same letters. */
const THE_PARTY =
  /\b((at|for|with|(gave|gives|donated|donor) to) the dnc(?! (list|regist\w+|file|flag|code|request))|dnc (convention|delegate|committee|chair\w*|staffer|fundraiser))\b/g
/** Two negations that cancel out, and a list of no restrictions. */
const NOTHING_AGAINST =
  /\b(no reason (not to|to not|to stop) \w+|no (contact|communication|sharing) (restrictions?|limits?))\b/g
const WELCOMES =
  /\b((ok|okay|fine|safe|happy|glad|agreed|agrees|wants|would like|asked|consented) to (be contacted|contact|hear from us)|(may|can) (now )?be contacted|opted (back )?in|re ?subscribed)\b(?! (her|his|their|about|by|via|for|to)\b)/

/** Ids, dates and phone numbers are most of a table's distinct values. */
const ONLY_FIGURES = /^[\d ()+./-]*$/
const NONE: readonly RefusalKind[] = []

const FIRST_LOOKS = [MAY_REFUSE, MAY_REFUSE_BY_STEMS, MAY_STOP, MAY_TELL_OF_DEATH, MAY_WISH_TO_PART]
/** Each of them begins a word. Tried only there, and together, they take a quarter of the time. */
const ANY_FIRST_LOOK = new RegExp(`(?:^|[^a-z])(?:${FIRST_LOOKS.map(({ source }) => source).join('|')})`, 'i')

/** A quick look, which turns most cells away. */
export function mayRefuse(written: string): boolean {
  if (ONLY_FIGURES.test(written)) return false
  const text = inFull(written)
  return text.length >= 3 && (NEGATED_OR_FOREIGN.test(text) || ANY_FIRST_LOOK.test(text))
}

/** Every no in a text. */
export function refusalsInText(written: string, place: TextPlace): readonly RefusalKind[] {
  if (!mayRefuse(written)) return NONE
  const text = inFull(written)
  const asWritten = statementsOf(text.replace(DIED_IN_SHORT, 'died '))
  const sentences = asWritten
    .map((sentence) =>
      plainly(sentence).replace(RETRACTED, '').replace(THE_PARTY, '').replace(NOTHING_AGAINST, '').trim(),
    )
    .filter(Boolean)
  const codes = place === 'codes' ? sentences.flatMap((sentence) => sentence.split(' , ')) : sentences
  const isCoded =
    (place === 'codes' || (place === 'notes' && codes.length === 1)) && codes.some((one) => CODE.test(one))
  const kinds = codes.flatMap((sentence) => refusalsInSentence(sentence, place))
  kinds.push(...refusalsByStems(text).filter((kind) => kind !== 'deceased' || !BEREAVED.test(foldWords(text))))
  if ((isCoded && !/\battempt/i.test(text)) || (place === 'notes' && codes.includes('dnc'))) kinds.push('all')
  if (stopsAllContact(text, place) || wishesToPart(sentences) || answersConsentWithNo(sentences)) kinds.push('all')
  if (place === 'notes') kinds.push(...channelCodesIn(text))
  const refusesEveryWay =
    EVERY_CHANNEL.every((channel) => kinds.includes(channel)) || (kinds.length > 0 && ENDS_IN_NOTHING.test(text))
  const leavesNoWay = refusesEveryWay && !LEAVES_A_WAY.test(text)
  if (place === 'notes' && leavesNoWay) kinds.push('all')
  if (tellsOfOwnDeath(asWritten)) kinds.push('deceased')
  return kinds.length === 0 ? NONE : [...new Set(kinds)]
}

const NO_AS_ANSWER = new RegExp(
  `^((the )?(client|patient|pt|participant|s?he) )?(has )?(${WORDS.takenBack}|no)( to sign)?( \\d+)*( ,|$)`,
)

/** "ROI: client declined to sign", as a form would have it. */
const answersConsentWithNo = (statements: readonly string[]): boolean =>
  statements.some((label, at) => /^consent( form)?$/.test(label) && NO_AS_ANSWER.test(statements[at + 1] ?? ''))

const EVERY_CHANNEL: readonly RefusalKind[] = ['phone', 'email', 'post']
/** "No calls, no letters, nothing". */
const ENDS_IN_NOTHING = /\bno \w+ ?[,–—-] ?(nothing|no nothing|nada)( at all)? ?([.!,;]|$)/i
const LEAVES_A_WAY = /\b(?<!not )(fine|ok(ay)?|only|instead|welcome|preferred)\b/i

/** Unlike "No email" and "No phone", these report no missing value. */
const REFUSED_THING =
  'mail(ings)?|solicit(ations?|ing)?|appeals|newsletters?|letters|emails|(phone )?calls|texts|texting'
const IS_REFUSED_THING = anyOf(REFUSED_THING)
const ITEM = `(${REFUSED_THING}|email|phone|text|post)`
/** Whole clauses only: "no calls returned" is a report. */
const LIST_OF_NOES = new RegExp(
  `(?<=^|, |\\b(wants|prefers) )(no ${ITEM}(( ,| or| and| nor)+( no)? ${ITEM})*|unsub(bed|d)?)(?=( \\d+)*($| ,))`,
  'g',
)

/** One plain refusal in a list, as in "No calls, no email", shows that its other items are refused too. */
function channelCodesIn(note: string): Restriction[] {
  const sentences = statementsOf(note.replace(/(?<=[a-z])\/(?=[a-z])/gi, ', '))
  return sentences
    .flatMap((sentence) => plainly(sentence).match(LIST_OF_NOES) ?? [])
    .filter((list) => IS_REFUSED_THING.test(list) || list.startsWith('unsub'))
    .flatMap((list) => list.split(/ (?:,|or|and|nor)(?= )/))
    .flatMap((item) => restrictionsNamedBy(item.replace(/^ (?:no )?/, 'no ')))
}

/** A parent's no is not among these: it is often given for the child whose row it is. */
const RELATIVES_NO = new RegExp(
  '^((her|his|their|clients|donors) )?(ex )?(ex|husband|wife|spouse|boyfriend|girlfriend|son|daughter|brother|sister|cousin|niece|nephew|grandson|granddaughter|neighbou?r|roommate|landlord|employer|abuser) ' +
    '((is|was)( marked| flagged)?( as| a| on the| on our)? (do not contact|dnc)( list)?|(has )?(asked|asks|prefers|requested) not to be contacted|(does not|doesnt) (want|wish) to be contacted|((must|should|may) (not|never)|is (not|never) to) be contacted)$',
)

const IS_FINE =
  '((is|s) )?(still )?((fine|ok|okay|happy|safe) to|(can|may) (still )?be) (be )?(call|contact|e?mail|text)(ed)?'
const OWN_YES = new RegExp(
  `^(?:(?<he>he|hes)|(?<she>she|shes)|(the )?(client|donor|member|patient))( himself| herself)? ${IS_FINE}( though)?$`,
)
const SOME_YES =
  /(?<!\b(not|never|isnt|longer) )\b(fine|ok|okay|happy|welcomes?|(can|may) (still )?(be|call|contact))\b/
const OF_A_WOMAN = /^(\w+ ){0,2}(wife|girlfriend|daughter|sister|niece|granddaughter)\b/
const OF_A_MAN = /^(\w+ ){0,2}(husband|boyfriend|son|brother|nephew|grandson)\b/

const clausesOf = (note: string): string[] =>
  statementsOf(inFull(note))
    .flatMap((sentence) => plainly(sentence).split(' , '))
    .filter(Boolean)

/** "Wife is DNC, he is fine to call", and no more. The yes must be one that cannot be the relative's. */
function setsYesAgainstRelative(note: string): boolean {
  const clauses = clausesOf(note)
  const no = clauses.find((clause) => RELATIVES_NO.test(clause))
  if (!no || clauses.length !== 2 || note.includes('?')) return false
  const yes = OWN_YES.exec(clauses[1 - clauses.indexOf(no)])?.groups
  return yes !== undefined && (!yes.he || OF_A_WOMAN.test(no)) && (!yes.she || OF_A_MAN.test(no))
}

/** Whether a note has a yes, and a no only in clauses that begin with someone else. */
export function mayBeRelativesRefusal(note: string): boolean {
  const others = clausesOf(note).filter(
    (clause) =>
      !RELATIVES_NO.test(clause) && !(namesSomeoneElse(clause.split(' ', 2).join(' ')) && /\bdnc$/.test(clause)),
  )
  return (
    others.length < clausesOf(note).length &&
    others.some((clause) => SOME_YES.test(clause)) &&
    !refusalsInText(others.join('. '), 'notes').includes('all')
  )
}

/** Whether a note's only no is a relative's own. Only the person's yes may follow it, since "So is she" may too. */
export function isRelativesRefusal(note: string): boolean {
  if (setsYesAgainstRelative(note)) return true
  const sentences = statementsOf(inFull(note))
  return (
    RELATIVES_NO.test(plainly(sentences.at(-1) ?? '')) &&
    !refusalsInText(sentences.slice(0, -1).join('. '), 'notes').includes('all')
  )
}

/** Whether a note says that an earlier no is over: "DNC lifted", "Happy to hear from us again". */
export function takesRefusalBack(text: string): boolean {
  return statementsOf(inFull(text))
    .map(plainly)
    .some(
      (sentence) =>
        sentence.search(RETRACTED) >= 0 ||
        (WELCOMES.test(sentence) &&
          !/\b(no|not|never|if|whether|\w+nt)\b/.test(sentence.replace('client', '')) &&
          !namesSomeoneElse(sentence)),
    )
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

  for (const { 0: negation, index } of matchesOf(NEGATION, sentence)) {
    if (isUndone(sentence, index)) continue
    const end = index + negation.length
    const [before, after] = [sentence.slice(Math.max(0, end - 80), end), sentence.slice(end, end + 200)]
    for (const { 0: act, index: at, groups = {} } of matchesOf(ACT, after)) {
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

const OTHERS_BAN = /^((her|his|their|the) )?(ex( (husband|wife|partner))?|abuser) (must|should|may) (not|never)$/

function governs({ before, negation, between, act, kind, rest }: Clause): boolean {
  if (![LINKING, VISIT_OR, ACT_OR].some((link) => link.test(between)) && !isWish(between)) return false
  // "Sent out letters", "removed old email" and "denies contact" take nobody off anything.
  if (/^(off|out)$/.test(negation))
    return (
      (kind === 'list' || /^ lists?\b/.test(rest) || (act === 'everything' && /\btaken? (\w+ )?off$/.test(before))) &&
      !/\b(fell|checked|logged) \w+$/.test(before)
    )
  if ((/^den[iy]/.test(negation) && kind !== 'consent') || /\b(lose|lack of) $/.test(between)) return false
  if (kind === 'list') return TAKES_OFF.test(negation) || / (on|in|(add|put) (\w+ )?to) /.test(between)
  if (kind === 'channel')
    return !/^(remov|delet|eras|purg|reject|declined)/.test(negation) || / (from|further|all|to) /.test(between)
  // A court's order binds someone else.
  if (OTHERS_BAN.test(before) && between === ' ' && /^ (her|him|them|(the )?client)\b/.test(rest)) return false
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
  return /[ai]r$/.test(act) || REQUEST.test(`${before.split(' , ').at(-1)} ${rest.replace(MORE_ACTS, '').slice(0, 30)}`)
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

/** The no to research, or to sharing with some recipient, in a note, if it has one. */
export const sharingLimitsIn = (note: string): Restriction[] =>
  NOT_TRADED.test(note.toLowerCase()) ||
  refusesRelease(note) ||
  (MAY_NAME_SHARING.test(note) && refusalsInText(note, 'notes').includes('share'))
    ? ['share']
    : []

/** In "Do not call, email is fine", the list of what is refused ends at the comma. */
const CHANNEL_IS_FINE = new RegExp(
  ` , (${CHANNEL})( (or|and) (${CHANNEL}))*( is| are)?( still)? (fine|ok|okay|welcome|preferred)( though)?(?= ,|$)`,
)

/** In "Wants no contact with him", he is someone else. Where it is we who must stop, he is the row's person. */
const ADDRESSED_TO_US = /\b(we|you|please|pls|(that|asked) staff|(us|staff) (not )?to)\b/

function refusedBy({ before, between, act, kind, rest: following }: Clause): RefusalKind[] {
  const [refused] = following.split(CHANNEL_IS_FINE, 1)
  const isOurs = ADDRESSED_TO_US.test(`${before.split(' , ').at(-1)}${between}${refused.split(' ', 4).join(' ')}`)
  const rest = isOurs ? refused.replace(/^ (with|to) (?=(him|them)\b)/, ' ') : refused
  const [more] = MORE_ACTS.exec(rest) ?? ['']
  const named = channelsIn(`${act}${more}`)
  const isByChannel = / by /.test(more) && named.length > 0 && kind !== 'consent' && kind !== 'list'
  const isAll = !isByChannel && (kind !== 'channel' || OR_ANY_CONTACT.test(more) || VISIT_OR.test(between))
  const after = rest.slice(more.replace(/( (,|by))+$/, '').length)
  return withinLimits(isAll ? ['all'] : named, after, kind === 'consent' || kind === 'list')
}

const isUndone = (sentence: string, at: number): boolean => UNDONE.test(sentence.slice(Math.max(0, at - 60), at))

const isOfSomethingElse = (before: string): boolean => /\b(photo|media|video|treatment|vaccin\w+) $/.test(before)

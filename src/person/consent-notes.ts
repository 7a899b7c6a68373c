import { foldWords } from '../text/fold.ts'
import {
  CHANNEL_WORDS,
  partRunTogether,
  type Restriction,
  releaseAsConsent,
  restrictionsNamedBy,
  WORDS,
} from './consent-words.ts'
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
  /\b(n[oe]|nao|ni[ce]|kein|geen|do ?no|dnc|opt|unsub|stop|ceas|quit|remov|delet|eras|purg|exclu|suppres|off\b|alone|zero|re[fjstvc][uecoih]|de[cn][lieyd]|with[dh]|cancel|object|died|passed|fallec|baja|kontakts|wider)|n['’]?t\b|[^\0-\u024f\u2000-\u206f]/i

const TAKING_OFF = 'remov\\w+|delet\\w+|eras\\w+|purge\\w*|exclude\\w*|off|out|unsub\\w*|borrar|eliminar|quitar|baja'
const ENDING = `stop|cease|quit|discontinue|suppress|opt\\w* ?out|objects?|objected|(?!cancell?ed)${WORDS.takenBack}|${TAKING_OFF}`
const NEGATION = new RegExp(
  `\\b(${ENDING}|no|not|never|nothing|zero|(do|does|did|wo|would|should|must|ca)nt|cannot|nunca|pas|plus|nicht|keine?n?|nao|non|niet|geen)\\b`,
  'g',
)
const WISHING =
  'want\\w*|wish\\w*|desire\\w*|like|prefer\\w*|rather|interested|agree\\w*|allow\\w*|permit\\w*|authori[sz]e\\w*|give[ns]?|gave|sign|' +
  'quier[eo]n?|dese[ao]n?|autoriz[ao]|souhaite\\w*|veu[tx]|mochte\\w*|wunsch\\w*|quer|deseja|vuole|desidera|wil|wenst'
const WISH = anyOf(WISHING)
const REQUEST = anyOf(
  'please|pls|ask\\w*|request\\w*|demand\\w*|insist\\w*|instruct\\w*|want\\w*|wish\\w*|prefer\\w*|rather|absolutely|strictly|' +
    'per|of any kind|whatsoever|under any|favor|pid\\w+|bitte|(ge|er)wunscht',
)
/** Up to and with the negation. */
const COMMAND = new RegExp(
  `\\b(${ENDING}|(do|must|should|may) ?(not|nt)|(?<!\\b(has|have|had|was|were|is) )never|ne( \\w+)? (pas|plus)|(${WISHING}) (nicht|keine?n?|niet|geen))$`,
)
const INABILITY = /\b(could|able|unable|ha[sd]|have|was|were|if|unless|whether) (\w+ )?(not|no|never)$/
/** "Do not remove from the list" and "has not opted out" say the opposite. */
const UNDONE =
  /\b(not|never|dont|hasnt|didnt|doesnt|may|can|right|how|if|whether)( (to|be|been|yet|want|wish|she|he|they|take|her|him|me|them|opt\w*))* $/

/** What may stand between a negation and its act. After a wish, any few words may. */
const LINKING = new RegExp(
  '^( (to|be|being|get|getting|receive|receiving|send|sending|sent|make|attempt|try|have|ever|again|longer|more|further|future|any|all|every|' +
    'of|from|on|in|for|the|a|an|our|your|my|me|us|her|him|his|them|their|this|client|donor|person|name|kind|forms?|types?|' +
    'personal|info|information|data|details|records?|marketing|postal|paper|direct|physical|snail|bulk|' +
    'ser|volver|la|lo|le|les|se|mas|de|su|sus|etre|mehr|meer))* $',
)

const CONTACT =
  'contact(?! (info\\w*|details?|numbers?|person|name|lens\\w*|lists?)\\b)\\w*|kontakt\\w*|contat\\w+|comm?unica\\w+|comms|correspondence|outreach|reach(ed|ing)? out|' +
  '(hear|hearing) (\\w+ )?from (us|you)|in touch|approached|bother(ed|ing)?|to do with us|everything|anything( (else|more))?(?= from us| sent| ?$)'
const SHARING = 'shar(e|ed|ing)|disclos\\w+|export(ed)?|sell|sold|passed on|compart\\w+|partag\\w+|weiterg\\w+'
const LISTS = '((contact|distribution) )?lists?|listas?|database|system|(records|data|details|information)(?= ?$| from)'
const CHANNEL = `${Object.values(CHANNEL_WORDS)
  .map(({ source }) => source)
  .join('|')}|e ?mailed|mailed|called|texted|phoned`
const ACT = new RegExp(
  `\\b(?:(?<contact>${CONTACT})|(?<sharing>${SHARING})|(?<consent>${WORDS.consent})|(?<channel>${CHANNEL})|(?<list>${LISTS}))\\b`,
  'g',
)
const MORE_ACTS = new RegExp(`^( (,|or|and|nor|any|by|send|${CHANNEL}|${CONTACT}|${SHARING}|lists?)(?= |$))*`)

/** The person themselves, their details, and words that only add weight. */
const OWN =
  /^( (me|him|them|us|you|(her|his|their|my|any|the|this|clients?|donors?|personal|contact)(?= (\w+ )?(info|information|data|details|records?|name|address|client|donor|person|family again)\b(?! s\b))|her(?= (,|\d|again|any\w*|ever|at|by|via|on|in|or|and|per|as|she|he|they|it|we|for|about|until|unless|under|with|please|because|since|before|after|further|going|from|now|thanks?)|$)|info|information|data|details|records?|name|address|client|donor|person|again|ever|any ?more|further|please|at all|directly)(?= |$))*/
const WITHOUT_LIMIT =
  /^ (\w+ (any\w*|all|every\w*|this time|\d+ \d+|(\w+ )?request|us|our|you|(the )?future|now|good|other|outside|third|partner (agenc|org)\w+|life)|since (she|he|they))\b/
const LIMIT =
  /^ (by|via|through|thru|at|on|before|after|during|between|about|regarding|re|with|for|to|from|since|except|while|when|if|yet|today|this (week|month)|her|his|their|my|the|a|an|clients|donors|orders?|made|needed|required|necessary|attempt\w*|received|available|listed|provided|given|found|date|forms?|address|number|back|por|par|con|avec|mit|a su)\b/
const OTHERS = `${[...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')}|children|employer|abuser|family|parents?|school|work|doctor|references?|emergency`
const SOMEONE_ELSE = anyOf(`(?<!\\bper )(${OTHERS})s?(?! (agenc|org)\\w+)`)
/** After a deed such as "opted out", "by phone" is how it was done. Only what it was about limits it. */
const SUBJECT = /^ (for|to|from|with|about|regarding|re|forms?)\b/

const DEED = anyOf(
  '(leave (me|her|him|them|us)|(asks?|asked|wants?|wishes) to be left) alone|(right|asks?|asked|wants?) to be forgotten|erasure request\\w*|' +
    `(?<!emergency )(contact|communications?|sharing|${WORDS.consent})( (is|was|has|been|now))* (${WORDS.takenBack}|prohibited|forbidden|not (wanted|allowed|permitted|authori[sz]ed|given))|` +
    `opted ?out|opt ?out(?= (request|per|\\d))|dnc(?= (\\d|per|as of|list|request))|(marked|flagged|is|as) dnc`,
)
const SET_PHRASE = anyOf(
  `(?!(no|do not|dont|not to) (contact|share|export|disclose)\\b|no release)(${WORDS.doNotContact})`,
)
const CODE = /^(no (contact|share)|dnc|opt ?out)$/

const DIED = 'deceased|decd|died|passed away|fallecid[oa]|fallecio|decedee?|verstorben|falecid[oa]|overleden'
const OWN_DEATH = new RegExp(
  `(^[\\d ,]*|\\b(say|said|report\\w*|informed|notified|learned)( us)?( that)? )((client|donor|member|she|he|is|has|was|now|marked|reported|as|sadly) )*(${DIED})\\b(?! (\\w+ )?(${OTHERS})s?\\b(?<!\\bper \\w+))`,
)

const NONE: readonly RefusalKind[] = []
const BETWEEN_SENTENCES = /[;|\n()[\]*!?]|\s[-–—]+\s|—|[.:](?:\s|$)|(?<!\d)\/|\bbut\b/i

/** Every no in a text. */
export function refusalsInText(text: string, place: TextPlace): readonly RefusalKind[] {
  if (text.length < 3 || !MAY_REFUSE.test(text)) return NONE
  const sentences = text.split(BETWEEN_SENTENCES).map(plainly).filter(Boolean)
  const codes = place === 'codes' ? sentences.flatMap((sentence) => sentence.split(' , ')) : sentences
  const isCoded =
    (place === 'codes' || (place === 'notes' && codes.length === 1)) && codes.some((one) => CODE.test(one))
  const kinds = codes.flatMap((sentence) => refusalsInSentence(sentence, place === 'codes'))
  if (isCoded || (place === 'notes' && codes.includes('dnc'))) kinds.push('all')
  if (sentences.some((sentence, at) => isOwnDeath(sentence, sentences.slice(0, at)))) kinds.push('deceased')
  return kinds.length === 0 ? NONE : [...new Set(kinds)]
}

/** Folded words, with each comma as a word. */
function plainly(sentence: string): string {
  const parts = sentence.split(',').map((part) => releaseAsConsent(partRunTogether(foldWords(part))))
  return parts.filter(Boolean).join(' , ')
}

function refusalsInSentence(sentence: string, isCode: boolean): RefusalKind[] {
  const kinds: RefusalKind[] = []
  for (const pattern of [DEED, SET_PHRASE]) {
    const said = pattern.exec(sentence)
    if (!said || isUndone(sentence, said.index) || isOfSomethingElse(sentence.slice(0, said.index))) continue
    const rest = sentence.slice(said.index + said[0].length).replace(/^ of\b/, ' from')
    kinds.push(...withinLimits(['all'], rest, pattern === DEED))
  }

  for (const { 0: negation, index } of sentence.matchAll(NEGATION)) {
    if (isUndone(sentence, index)) continue
    const end = index + negation.length
    const [before, after] = [sentence.slice(Math.max(0, end - 80), end), sentence.slice(end, end + 200)]
    for (const act of after.matchAll(ACT)) {
      const between = after.slice(0, act.index)
      const isWish = WISH.test(between) && /^( \w+){1,7} $/.test(between) && !namesSomeoneElse(between)
      if (!isWish && !LINKING.test(between)) continue
      const { contact, consent, channel, list } = act.groups ?? {}
      const rest = after.slice(act.index + act[0].length)
      const isWilled =
        isWish ||
        isCode ||
        COMMAND.test(before) ||
        (!INABILITY.test(before) &&
          (/^ (to|more|further|longer|volver)\b|\bbe $/.test(between) ||
            (consent !== undefined && /(not|nt)$/.test(negation) && between === ' ') ||
            (/^(no|nothing|zero|kein\w*|nicht|pas|geen)$/.test(negation) &&
              (/[aei]r$/.test(act[0]) || REQUEST.test(`${before.split(' , ').at(-1)} ${rest.slice(0, 30)}`)))))
      const isTakenOff = anyOf(TAKING_OFF).test(negation)
      // "Reached out to contact" and "sent out letters" take nobody off anything.
      if (!isWilled || (/^(off|out)$/.test(negation) && !list && !/^ lists?\b/.test(rest) && !/ all /.test(between)))
        continue
      if (list && !isTakenOff && !/ (on|in) /.test(between)) continue
      if (channel && /^(remov|delet|eras|purg)/.test(negation) && !/ from /.test(between)) continue

      const [more] = MORE_ACTS.exec(rest) ?? ['']
      const isAll = !channel || (anyOf(`(or|and|nor) (${CONTACT}|${SHARING})`).test(more) && !/ by /.test(more))
      const named = channelsIn(`${act[0]}${more}`)
      const isByChannel = contact !== undefined && / by /.test(more) && named.length > 0
      kinds.push(
        ...withinLimits(
          isAll && !isByChannel ? ['all'] : named,
          rest.slice(more.replace(/( (,|by))+$/, '').length),
          Boolean(consent ?? list),
        ),
      )
      break
    }
  }
  return kinds
}

function channelsIn(words: string): Restriction[] {
  const named = restrictionsNamedBy(words.replace(/(mail|call|text)ed\b/g, '$1').replace('phoned', 'phone'))
  return /\bmailing lists?\b/.test(words) ? [...named, 'email'] : named
}

/** What is left of a no, given the words after its act. */
function withinLimits(kinds: RefusalKind[], rest: string, isDeed: boolean): RefusalKind[] {
  const words = rest.replace(OWN, '').split(' , ')[0]
  if (!isDeed && namesSomeoneElse(words.split(' ')[1] ?? '')) return []
  if (!(isDeed ? SUBJECT : LIMIT).test(words)) return kinds
  if (
    /^ (to|for|with|from) /.test(words) &&
    anyOf(`${CONTACT}|${SHARING}|stor\\w+|data`).test(words) &&
    !namesSomeoneElse(words)
  )
    return kinds
  const channels = /^ (by|via|through|from|por|par) /.test(words) && kinds.includes('all') ? channelsIn(words) : []
  if (channels.length > 0) return channels
  return WITHOUT_LIMIT.test(words) ? kinds : []
}

const isUndone = (sentence: string, at: number): boolean => UNDONE.test(sentence.slice(Math.max(0, at - 60), at))

const isOfSomethingElse = (before: string): boolean => /\b(photo|media|video|treatment|vaccin\w+) $/.test(before)

const namesSomeoneElse = (words: string): boolean => SOMEONE_ELSE.test(words)

/** "Mother is ill. She passed away" is not the person's own. */
function isOwnDeath(sentence: string, earlier: readonly string[]): boolean {
  return OWN_DEATH.test(sentence) && !earlier.slice(-1).some((one) => namesSomeoneElse(one) || /\bmemory\b/.test(one))
}

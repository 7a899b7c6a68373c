import { foldWords } from '../../text/fold.ts'
import { anyWordOf } from '../../text/word-list.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from '../names/name-words.ts'
import { type Restriction, restrictionsNamedBy } from './words.ts'

/*
 * A form asks whether someone may be contacted in countless ways. All have a word of leave or of wish, and an act of
 * contact. The languages are those of `WORDS`.
 */

const LEAVE = anyWordOf(
  'may(?! \\d)|can|could|ok|okay|alright|fine|happy|willing|open to|agree\\w*|accept\\w*|allow\\w*|permit\\w*|like|love|want\\w*|wish\\w*|prefer (not )?to|mind|please (do|keep|contact|send)|(tick|check) (here|this|the box|if|to)',
  'pod(emos|riamos)|puede\\w*|acept\\w+|autori[zs]\\w+|dese\\w+|quier\\w+|prefier\\w+|gustaria|pouvons|peut|souhait\\w+|voul\\w+|veux|jaccepte',
  'durfen|darf|konnen|mocht\\w+|einverstanden|erlaubt|(er|ge)wunscht|aceit\\w+|concordo|quero?|gostaria|possiamo|accett\\w+|acconsent\\w+|desider\\w+|vuo\\w+',
  'mogen|mag|wilt?|akkoord|mozh\\w+|soglas\\w+|razresh\\w+|kho[ct]\\w+',
)
const CONTACT = anyWordOf(
  '(re|ri)?contac?t\\w*|kontakt\\w*|in touch|hear(ing)? (\\w+ )?from|reach(ed)? (out|you|me)|follow up with (you|me)|communications|comunica(ciones|coes|zioni|rnos)|communi(cate with (you|me)|quer avec)|benader\\w*|svyaz\\w+',
  '(keep (you|me)|kept|stay) (informed|updated|posted|up to date)|(e ?mail|call|text|phone|write to) (you|me)|llamar\\w+|escribir\\w+',
  '(receiv\\w+|send (you|me)|recibir|enviar\\w+|recevoir|receber|ricevere) (\\w+ ){0,2}(news\\w*|updates|informa\\w+|e ?mails|texts|noticias|novedades|actualites)',
)
/** Chinese is romanized without regard to words. */
const IN_CHINESE = /(ke ?yi|yuan ?yi|yun ?xu|neng ?fou|ke ?fou).*lian ?(xi|luo)/
const SAYS_IT_ALL =
  /^((keep|stay)(ing)? in touch( with (you|me|us))?|(future|further|ongoing) contact|contact (me|again)|keep me (informed|updated|posted)|stay informed)$/

/** The answer is a way, a time or a detail. */
const ASKS_FOR_MORE = anyWordOf(
  '^(how|when|where|what|which|who|whom|if|como|cuando|quando|comment|quand|wie|wann|come|hoe|kak)|how (can|may|should|would|do)',
  'best|type|way|method|numbers?|address|names?|times|hours|person|so (that )?we|lens\\w*|sports?|list|contact (info\\w*|details)',
)
const REPORTS = anyWordOf(
  'was|were|did|been|already|tried|attempt\\w*|could not|verif\\w+|(?<!\\b(be|being|get) )contacted',
)
const OTHERS = [...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')
const OF_SOMEONE_ELSE = anyWordOf(
  `(your|my|the|su|a su|votre|with) (\\w+ )?(${OTHERS}|employer|doctor|gp|school|famil\\w+|abuser|reference|referee|empleador|medico|employeur)s?`,
  'emergenc\\w+|urgence|notfall\\w*|primary|billing',
)
/** A no to a call about one thing is no wish to be left alone. */
const ABOUT_ONE_THING = /\b(about|regarding|sobre) (?!(our|us|the work|news|future|other|how|nuestr\w+)\b)/
const NEGATED = anyWordOf('no|not|dont|never|mind|pas|nicht|keine?n?|nao|non|niet|geen|ne')

/** The channel is the person's task, a thing of theirs, or the way that something else is sent. */
const NO_APPROACH = anyWordOf(
  '(can|could) you(?! be| receive)|volunteer\\w*|help\\w*|make|answer|receipts?|photo\\w*|video\\w*|social|shar\\w+|publish\\w*',
  '(have|use|take|send|enter|give( us)?) your|post (your|an?|the|it|this|about|on)|(be called|call you) by|like to be called',
)
const NEVER_OF_A_CHANNEL = anyWordOf(
  '^(how|when|where|what|which|who|whom|como|cuando|quando|comment|wie|wann|hoe)|best',
)

/** The channels that a question names, also as "mailed" or "a postcard". */
export function channelsAskedAbout(words: string): Restriction[] {
  return restrictionsNamedBy(
    words
      .replace(/\b(e?mail|text|call)ed\b/g, '$1')
      .replace(/\b(phoned|ring)\b/g, 'call')
      .replace(/\b(postcards?|mailers?|cartas?|briefe|briefpost|lettres?|posta(?! elet)|correio(?! elet))\b/g, 'post'),
  )
}

/** The leave comes first, since "Phone we may use" holds a number. */
function asksLeaveForChannel(words: string): boolean {
  const leave = LEAVE.exec(words) ?? /\b(safe|(shall|should) we)\b/.exec(words)
  return (
    leave !== null &&
    channelsAskedAbout(words.slice(0, leave.index)).length === 0 &&
    channelsAskedAbout(words).length > 0 &&
    ![NO_APPROACH, NEVER_OF_A_CHANNEL, OF_SOMEONE_ELSE, ABOUT_ONE_THING].some((pattern) => pattern.test(words)) &&
    !/\b(numbers?|address)\b/.test(words.replace(/\b(at|to|on) (this|that|your|the) (\w+ )?(number|address)/, ''))
  )
}

const BESIDE_A_CHANNEL =
  /\b(contact|by|via|per|por|par|send|receives?|gets?|join|add|on|to|our|the|for|sign ?up|subscribe|list|direct|paper|snail|print(ed)?|ok|okay|fine|safe|is|are|me|allowed|wanted|messages?|y|n|yes|no)\b/g

/** "Mailing list?", "By post" or a grid's "How may we reach you? [Post]": a header that only names a channel. */
export function channelsOffered(header: string): Restriction[] {
  const last = /[[:?]([^[\]:?]+)[\]?]?\s*$/.exec(header)?.[1] ?? header
  const whole = foldWords(header)
  if (last !== header && (!CONTACT.test(whole) || OF_SOMEONE_ELSE.test(whole))) return []
  const words = foldWords(last)
  const rest = words.replace(BESIDE_A_CHANNEL, '').split(' ').filter(Boolean)
  const isBare = rest.every((word) => channelsAskedAbout(word).length > 0 && !word.endsWith('ed'))
  return isBare && !/\bno\b/.test(words.replace('yes no', '')) ? channelsAskedAbout(words) : []
}

/** "Emergency contact OK" and "OK to call employer" give or refuse nothing for the person themselves. */
export function isAboutReachingAnother(words: string): boolean {
  const another =
    /\b(emergency contacts?|next (of )?kin|(contact|call|e ?mail|text) (\w+ )?(spouse|employer|doctor|gp|references?|referees?|landlord|abuser))\b/
  return another.test(words) && !/\b(or|and|including|shar\w+|disclos\w+)\b/.test(words)
}

/** Whether a header asks for leave to contact the person, and which answer then refuses it. */
export function refusingAnswerTo(header: string): 'yes' | 'no' | undefined {
  const spaced = header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/\(.*?\)|\b(y|yes|s[ií]) ?(\/|or) ?no?\b/gi, '')
  for (const sentence of spaced.split(/(?<=[?.!:])\s/)) {
    const words = foldWords(sentence)
    if (IN_CHINESE.test(words)) return /bu ?(ke|yuan|yun)/.test(words) ? 'yes' : 'no'
    if (SAYS_IT_ALL.test(words) || (words === 'contact' && sentence.includes('?'))) return 'no'
    const asksLeave =
      LEAVE.test(words) &&
      CONTACT.test(words) &&
      ![ASKS_FOR_MORE, OF_SOMEONE_ELSE, ABOUT_ONE_THING].some((pattern) => pattern.test(words))
    if (REPORTS.test(words) || !(asksLeave || asksLeaveForChannel(words))) continue
    return NEGATED.test(words.replace(/\b(or not|dont mind|do not mind|(tick|check|select|say) no\b.*)/, ''))
      ? 'yes'
      : 'no'
  }
  return undefined
}

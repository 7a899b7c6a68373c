import { foldWords } from '../text/fold.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from './name-words.ts'

/*
 * A form asks whether someone may be contacted in countless ways. All have a word of leave or of wish, and an act of
 * contact. The languages are those of `WORDS`.
 */

const anyOf = (...phrases: string[]): RegExp => new RegExp(`\\b(${phrases.join('|')})\\b`)

const LEAVE = anyOf(
  'may(?! \\d)|can|could|ok|okay|alright|fine|happy|willing|open to|agree\\w*|accept\\w*|allow\\w*|permit\\w*|like|love|want\\w*|wish\\w*|prefer (not )?to|mind|please (do|keep|contact|send)|(tick|check) (here|this|the box|if|to)',
  'pod(emos|riamos)|puede\\w*|acept\\w+|autori[zs]\\w+|dese\\w+|quier\\w+|prefier\\w+|gustaria|pouvons|peut|souhait\\w+|voul\\w+|veux|jaccepte',
  'durfen|darf|konnen|mocht\\w+|einverstanden|erlaubt|(er|ge)wunscht|aceit\\w+|concordo|quero?|gostaria|possiamo|accett\\w+|acconsent\\w+|desider\\w+|vuo\\w+',
  'mogen|mag|wilt?|akkoord|mozh\\w+|soglas\\w+|razresh\\w+|kho[ct]\\w+',
)
const CONTACT = anyOf(
  '(re|ri)?contac?t\\w*|kontakt\\w*|in touch|hear(ing)? (\\w+ )?from|reach(ed)? (out|you|me)|follow up with (you|me)|communications|comunica(ciones|coes|zioni|rnos)|communi(cate with (you|me)|quer avec)|benader\\w*|svyaz\\w+',
  '(keep (you|me)|kept|stay) (informed|updated|posted|up to date)|(e ?mail|call|text|phone|write to) (you|me)|llamar\\w+|escribir\\w+',
  '(receiv\\w+|send (you|me)|recibir|enviar\\w+|recevoir|receber|ricevere) (\\w+ ){0,2}(news\\w*|updates|informa\\w+|e ?mails|texts|noticias|novedades|actualites)',
)
/** Chinese is romanized without regard to words. */
const IN_CHINESE = /(ke ?yi|yuan ?yi|yun ?xu|neng ?fou|ke ?fou).*lian ?(xi|luo)/
const SAYS_IT_ALL =
  /^((keep|stay)(ing)? in touch( with (you|me|us))?|(future|further|ongoing) contact|contact (me|again)|keep me (informed|updated|posted)|stay informed)$/

/** The answer is a way, a time or a detail. */
const ASKS_FOR_MORE = anyOf(
  '^(how|when|where|what|which|who|whom|if|como|cuando|quando|comment|quand|wie|wann|come|hoe|kak)|how (can|may|should|would|do)',
  'best|type|way|method|numbers?|address|names?|times|hours|person|so (that )?we|lens\\w*|sports?|list|contact (info\\w*|details)',
)
const REPORTS = anyOf(
  'was|were|did|been|already|tried|attempt\\w*|could not|verif\\w+|(?<!\\b(be|being|get) )contacted',
)
const OTHERS = [...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')
const OF_SOMEONE_ELSE = anyOf(
  `(your|my|the|su|a su|votre|with) (\\w+ )?(${OTHERS}|employer|doctor|gp|school|famil\\w+|abuser|reference|referee|empleador|medico|employeur)s?`,
  'emergenc\\w+|urgence|notfall\\w*|primary|billing',
)
/** A no to a call about one thing is no wish to be left alone. */
const ABOUT_ONE_THING = /\b(about|regarding|sobre) (?!(our|us|the work|news|future|other|how|nuestr\w+)\b)/
const NEGATED = anyOf('no|not|dont|never|mind|pas|nicht|keine?n?|nao|non|niet|geen|ne')

/** Whether a header asks for leave to contact the person, and which answer then refuses it. */
export function refusingAnswerTo(header: string): 'yes' | 'no' | undefined {
  const spaced = header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/\(.*?\)|\b(y|yes|s[ií]) ?(\/|or) ?no?\b/gi, '')
  for (const sentence of spaced.split(/(?<=[?.!:])\s/)) {
    const words = foldWords(sentence)
    if (IN_CHINESE.test(words)) return /bu ?(ke|yuan|yun)/.test(words) ? 'yes' : 'no'
    if (SAYS_IT_ALL.test(words) || (words === 'contact' && sentence.includes('?'))) return 'no'
    if (!LEAVE.test(words) || !CONTACT.test(words)) continue
    if ([ASKS_FOR_MORE, REPORTS, OF_SOMEONE_ELSE, ABOUT_ONE_THING].some((pattern) => pattern.test(words))) continue
    return NEGATED.test(words.replace(/\b(or not|dont mind|do not mind|(tick|check|select|say) no\b.*)/, ''))
      ? 'yes'
      : 'no'
  }
  return undefined
}

import { foldWords } from '../../text/fold.ts'
import { refusesReleaseInChinese } from './languages.ts'
import { inFull, isPlainNo, readOptOut, WORDS } from './words.ts'

/*
 * A no to research, to sharing or to the use of data keeps a person out of releases. As with a no to contact, each word
 * is given its part, and a word of refusing joins a subject on either side of it.
 */

const RESEARCH =
  'research(ers?)?|stud(y|ies)|evaluat(ions?|ors?)|analy(sis|tics)|statistics|investigacion(es)?|estudios?|evaluacion(es)?|recherches?|l?etudes?|levaluation|' +
  'forschung\\w*|studien?|evaluierung|pesquisas?|investigacao|estudos?|avaliacao|ricerc(a|he)|studio|valutazione|onderzoek\\w*|evaluatie|issledovani\\w+'
const SHARING =
  'shar(e|ed|ing)|compart(ir|ilh\\w+)|cesion|partag\\w+|(daten)?weitergabe|condivi\\w+|(gegevens)?del(en|ing)'
const DATA = 'data|info|information|details|datos|donnees|daten|dados|dati|gegevens'
const USE = 'use[ds]?|using|usar|uso|utili[sz]\\w+|verwend\\w+|nutz\\w+|usare|gebruik\\w*|ispolzova\\w+'

/** By its letter. The first that fits a word decides. */
const PARTS = {
  /** Another sense: a job, a course, an examination or a thing that is shared. */
  x:
    '(bible|case|home|work|sleep|graduate|her|his|their|my|sus) stud(y|ies)|(psych\\w*|medical|clinical|performance|job|speech|hearing|custody|risk|prospect) (evaluations?|research)|' +
    '(research|study|evaluation) (assistant|associate|scientist|fellow\\w*|jobs?|posts?|positions?|roles?|careers?|grants?|funds?|funding|gifts?|donations?|appeals?|fees?|groups?|abroad|visa|leave|hall|room)|' +
    '(car|ride|job|room|cost|screen) shar\\w+|shar\\w+ (an? |the |her |his |their |my )?(rooms?|flat|house|car|rides?|desk|stor(y|ies)|photos?)',
  /** Refuses. */
  r:
    `(?!cancel)${WORDS.takenBack}|opt(s|ed|ing)? ?out|(dropped|pulled|left|leave|keep|kept)( her| him| them| me)? out|(said|says|answered) no|object(s|ed|ions?)?|oppos\\w+|unwilling|exclu\\w+|omit\\w*|remove[d]?|prohibi\\w+|forbid\\w*|disallowed|` +
    'opone|oposicion|lehnt|bezwaar|recus\\w+|weiger\\w+|esclu\\w+',
  n: 'no|not|never|(do|does|did|wo|would|must|should|ca|has|have|is)nt|cannot|nunca|sin|pas|aucune?|nicht|kein\\w*|nao|sem|non|nessuna?|niet|geen|ne(?= ispolz| uchast)',
  /** Makes a negation a will. */
  w:
    `${WORDS.consent}|wants?|wish(es)?|willing|agreed?|agrees|interested|comfortable|happy|like|allow(ed)?|permit(ted)?|ok|okay|authori[sz]ed?|include[d]?|enrol+|contact(ed)?|approach(ed)?|invite|part|particip\\w+|` +
    'quiere|desea|autoriza|incluir|souhaite|veut|mochte|teiln\\w+|quer|deseja|vuole|partecip\\w+|wil|deeln\\w+|meedoen|uchast\\w+',
  u: USE,
  s: RESEARCH,
  h: SHARING,
  d: DATA,
  /** Only links the others. */
  _:
    'to|be|being|been|is|was|are|has|have|had|do|does|did|will|would|must|should|may|of|from|for|in|into|on|with|the|an?|any|all|our|this|her|his|their|my|him|them|me|us|she|he|they|we|it|and|or|nor|' +
    'take|taking|join|give|given|gave|longer|further|future|more|ever|please|client|donor|personal|name|records?|answers|program(me)?|project|impact|outcomes?|external|academic|university|third|party|parties|purposes?|y n|flag|status|\\d+|' +
    'de|del|la|el|los|las|en|para|al|sus?|se|ser|l|le|les|des|du|ses|pour|aux?|ne|der|die|ihre|seine|fur|zur?|am|da|os|o|seus|na|em|per|alla|allo|i|suoi|aan|het|voor|van|tegen|haar|zijn|dlya|v',
}
const WORD = new RegExp(
  `\\b(?:${Object.entries(PARTS)
    .map(([letter, words]) => `(?<${letter}>${words})`)
    .join('|')}|\\w+)\\b`,
  'g',
)
const MAY_NAME_SUBJECT = new RegExp(`\\b(${RESEARCH}|${SHARING}|${USE})\\b`)

/** Sharing is a subject with data or by itself. A use of data is one, and is also willed. */
function partsOf(clause: string): string {
  const letters = [...foldWords(clause).matchAll(WORD)].map(
    ({ groups = {} }) => Object.keys(groups).find((letter) => groups[letter]) ?? 'x',
  )
  return letters
    .join('')
    .replaceAll('_', '')
    .replace(/dh|hd|h$|^h(?=[rnw]|$)|(?<=[rnw])h(?=s)/g, 's')
    .replace(/ud|du/g, 'ws')
    .replace(/u/g, 'w')
    .replace(/d/g, '')
}

/** A refusal that is not itself denied, a willed negation, or a bare "No research". */
const REFUSES = /(?<!nw*)rw*s|(?<![nr]w*s*)sw*r(?!n)|nw+s|sw*n(w|$)|^w*ns+w*$/
const BETWEEN_CLAUSES = /[,;|\n()[\]*!?]|\.(?:\s|$)|\bbut\b/i
const BETWEEN_LABEL_AND_ANSWER = /:|\s[-–—]+\s/
const spaced = (header: string): string => header.replace(/__c$/, '').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')

/** Whether the words name something that a release is for. */
export const namesRelease = (words: string): boolean => /[sh]/.test(partsOf(words)) || /\breleases?\b/.test(words)

/** Whether a note or a code says no to research, a study, an evaluation, sharing or the use of data. */
export function refusesRelease(text: string): boolean {
  if (refusesReleaseInChinese(text)) return true
  if (!MAY_NAME_SUBJECT.test(foldWords(text))) return false
  return inFull(text)
    .split(BETWEEN_CLAUSES)
    .flatMap((clause) => [clause, ...clause.split(BETWEEN_LABEL_AND_ANSWER)])
    .some((clause) => REFUSES.test(partsOf(clause)))
}

/** For a header such as "Declined evaluation", "OK for research" or "Study status": whether a cell says no. */
export function releaseRefusalTest(header: string): ((text: string) => boolean) | undefined {
  if (/^\s*no(\.|[ _](of|de)\b)/i.test(header)) return undefined
  // 是否同意 asks "whether agreed", and a no there denies it.
  if (refusesReleaseInChinese(header.replace(/^(是否)?(?=同意|[愿願]意|允[许許])/, '不')) && !refusesRelease(header))
    return (text) => isPlainNo(text) || /^\s*[否不拒]/.test(text)
  if (refusesRelease(spaced(header))) return (text) => readOptOut(text) !== 'none'
  const parts = partsOf(spaced(header))
  if (!/^w*s[sw]*$/.test(parts)) return undefined
  // A plain no under a bare "Research" may be about an interest.
  return (text) => (parts.includes('w') && isPlainNo(text)) || /^x*(?<!n)w*r|^nw/.test(partsOf(text))
}

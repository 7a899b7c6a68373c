import { matchesOf } from '../../text/word-list.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from '../names/name-words.ts'
import { CHANNEL, withinLimits } from './refusal-limits.ts'
import { anyOf, WORDS } from './words.ts'

/*
 * The rule that fails closed. A clause that joins a tie to the organization with a word against it is a no, in either
 * order and with any words around them, unless it shows itself to be a report, or about something narrower.
 */

const THEIR = '(?:her|his|their|my|clients?|donors?)'
const THEM = '(?:her|him|them|me)'
const OURS = 'lists?|databases?|systems?|records|books|files|radar|rolls|crm'
/** Being contacted, being listed, and having one's details used. */
const TIE = new RegExp(
  `\\b(?:${[
    '(?<!\\b(?:primary|main|new|eye|lost|last|first|recent|physical|a) |^please )contact(?:ed|ing|s(?= her| him))?(?! (?:info\\w*|details?|numbers?|person|names?|records?|lens\\w*|sports?|pick ?ups?|deliver\\w+|restrict\\w+)\\b)|communicat\\w+|comms|correspond\\w+|outreach|approach(?:ed|es)?',
    `(?:reach(?:ed|ing)? out|follow(?:ed)? ?ups?|in touch)(?: (?:to|with) ${THEM}(?= again| any|$))?|be reached|(?:reach|get hold of|bother|pester)(?:ing)? ${THEM}|(?:bother|pester|hassl)ed`,
    '(?:hears?|hearing|anything|nothing|word) (?:\\w+ )?(?:from|with) us|hear our name|(?:ties|dealings|involvement|relationship) with (?:us|the (?:organi[sz]ation|charity|agency))|all ties(?: with \\w+(?: \\w+)?)?',
    `(?:on|off|of|from|in) (?:(?:our|your|all|any|every) (?:\\w+ )?(?:${OURS})|(?:the )?(?:database|system|books|crm|hmis|lists?(?! of)))|(?<=\\badd (?:\\w+ )?)to lists`,
    `${THEIR} (?:personal )?(?:data|details|info|information)(?! (?:\\w+ ){0,2}shared (?:with|to) )|${THEIR} (?:file|records?)(?= (?:be |to be )?(?:delet|eras|destroy|wip|purg))|(?<!\\w )(?:data|info|information)|(?:data|info|information|for) sharing|sharing(?: (?:data|details|info|information)|$)|(?:data|details|info|information) (?:be |being )?shared(?! with| to)|personal data|consent(?:ing)?|permissions?(?! slip)|(?<=${THEIR} )authori[sz]ation`,
    'account(?= (?:be |to be )?(?:delet|eras))|(?<=\\b(?:send|sent) (?:\\w+ )?)anything|(?<=\\b(?:stop|out of) )everything',
    '(?:any|all|our|every) (?:\\w+ )?(?:mail\\w*|letters|e ?mails) (?:and|or) (?:calls|texts)',
    'de nosotros|(?:la|las|sus|nuestras?) (?:listas?|base de datos)',
  ].join('|')})\\b`,
  'g',
)

const NOT = '(?:not|never|no longer|(?:do|does|did|is|was|wo|would)nt)'
const UNDOING = new RegExp(`\\b(?:${NOT}|ha(?:s|ve)nt|may|can|right to)\\b`)
const WILLING =
  'want\\w*|wish\\w*|desired?|happy|agreeable|allowed|permitted|interested|comfortable|willing|keen|open(?= to)|welcomed?|ok|okay|appreciate'
const WILL = anyOf(
  `${WILLING}|ask\\w*|request\\w*|demand\\w*|insist\\w*|prefer\\w*|rather|told|said to|opted|please|pls|kindly|must|should|needs to|all|any|pidio|pide|quiere`,
)
/** These are against a tie by themselves. */
const AVERSE = new RegExp(
  `\\b(?:${[
    `${NOT} (?:\\w+ )?(?:${WILLING})|un(?:willing|comfortable|wanted|welcome)|object(?:s|ed|ing)|(?:sick|tired|enough) of|fed up`,
    '(?<=\\bno (?:\\w+ ){1,3})(?:wanted|desired|allowed|permitted|please)|no (?:further|more)|under no circumstances',
    '(?:must|should|shall) (?:not|never)|(?<=\\b(?:staff|we|info|information|data|details) (?:is|are) )not to|dont ever|not for(?= sharing)',
    `(?:took|taken|takes) back(?= (?:\\w+ )?(?:consent|permission))|(?<=(?:consent|permission)(?: \\w+){0,4} )pulled|changed (?:${THEIR} )?mind (?:about|re|on)|no quiere`,
    `(?!cancel|den[iy]|reject)${WORDS.takenBack}|revocation|opt(?:s|ed|ing)? out|(?:said|says|answered|replied) no|no longer(?= consent| gives?| valid)|^(?:please )?(?:do not|dont|never(?! \\w+ed\\b| had\\b| been\\b))(?! approach)|no thank(?:s| you) to|(?<=\\b(?:told|asked|instructed) )not to|(?:^not|never) to be`,
  ].join('|')})\\b`,
  'g',
)
/** These only report, unless someone wills them. */
const PARTING = new RegExp(
  `\\b(?:${[
    'end(?:ed)?(?! of)|no one|nobody|stop(?:ped)?(?! by| in)|ceased?|halt(?:ed)?|terminated?|discontinued?|sever(?:ed)?|cut|quit|skip|strike|struck|(?<!drop(?:ped)? )off|drop(?:ped)?(?! off)|out(?= of (?:the|our|your|all|any|every\\w*|hmis)\\b)',
    'wiped?|scrub(?:bed)?|remov(?:ed?|al)|delet(?:ed?|ion)|erased?|exclude|suppress|destroy(?:ed)?|purged?|gone|saqu?e\\w*|sacar\\w*|quite\\w+',
    '(?<=\\b(?:we|you|staff|and|rather)(?: did)? )(?:not|never|didnt|dont)|(?<=\\b(?:wants?|wishes|requests?|requested|prefers?|to have) )(?:no|nothing|zero)',
  ].join('|')})\\b`,
  'g',
)
const ORDER = /^(?:stop|cease|discontinue|remove|delete|erase|exclude|suppress|t(?:ake|ook) (?:\w+ )?off)$/
/** "Stop Hunger Outreach" is a name. */
const ORGANIZATION =
  /^(?:stop|never) (?!all|any|every|future|further|ever|our|the|send|mak|do)\w+ (?:outreach|communications)$/
const THREAT =
  /\b(?:sue|legal action|lawyer|attorney|police|harass\w*|report us|complain\w*)\b.* if (?:we |anyone |s?he |they )?(?:\w+ )?(?:contact|hear|call|reach|write)\w*(?: \w+){0,2} again$/
const SAYING = anyOf(
  '^(?:please |just |said to )*leave (?:(?:her|him|me|them|this)(?: \\w+){0,2} )?alone$|take me off(?! (?:the|of|my)\\b)|^(?:has )?(?:chosen|chose|remove|delete|stop|decided|wants|wishes) to opt out$|^(?:please )?(?:remove|delete) (?:her|him|me|them)$|(?:says|said) stop(?= or |$)|^revoked (?:verbally|in writing)$',
  `^(?:(?:she|he|client|donor) is )?(?:off limits|hands off)(?= per |$)|(?:leave|let) ${THEM} (?:be|in peace)$|to be left in peace$|lose ${THEIR} number|(?<!(?:ex|landlord) )(?:is|are|s) (?:done|finished|through) with us|erasure (?:received|request\\w*)|(?:sent|received|served)(?: us)? a cease and desist(?= letter$|$)`,
)

/** Between or before the two, these make the clause about something narrower, or turn it round. */
const ELSEWHERE = anyOf(
  `${[...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')}|ex|abuser|employer|children|parents|emergency|court|order|photos?|media|` +
    'if|whether|unless|until|how|why|when|without|miss|lose (?!\\w+ number)\\w+|forget|wait\\w*|hesitate|afraid|duplicate|old|wrong',
)
const ONE_CHANNEL = anyOf(CHANNEL)
/** Between the two, these show that the word is against something else. */
const OF_SOMETHING_ELSE =
  /\b(?:(?<!try )and(?! (?:all|address)\b)|so|then|will|need\w*|giving|provid\w+|with our|by|lack|typos?|errors?|mind|have to|know|see|find|comment|understand|remember|gifts?|donations?|pledges?|services?|programs?|class\w*|appointments?|meetings?|applications?|invitations?|offers?|shelter|housing|treatment)\b/
/** Who said it, and how, limits nothing. */
const ON_THE_WORD_OF = /\bper (?:(?:her|his|their|the) )?\w+(?: (?:letter|e ?mail|call))?|\bwhen asked\b/g
/** What has been done is limited by no day or channel, which only say when and how. */
const IS_DEED = /^(?:revo|withdr|rescind|took|taken|pulled|changed)/
/** "If she moves, ..." and "Re landlord, ...". */
const NARROWS_WHAT_FOLLOWS = new RegExp(
  `^(?:if|when|unless|until)\\b|^(?:(?:her|his|re|about|for|by) )*(?:${ELSEWHERE.source}|(?!\\w+ed$)(?:${CHANNEL}))$`,
)
/** "Sharing: no" and "Consent - withdrawn". */
const LABEL = /^(?:(?:data )?sharing|consent(?: status)?|permission|ok to contact)$/
const REFUSING_ANSWER = new RegExp(`^(?:no$|${WORDS.takenBack})`)
/** Staff close a task with "No further follow-up", and a form's blank with "No more information". */
const ROUTINE = /^no (?:further|more) (?:follow ?ups?|info\w*|data)$/
const LONGEST_CLAUSE = 300

interface Span {
  start: number
  end: number
}

const spansOf = (pattern: RegExp, clause: string): Span[] =>
  matchesOf(pattern, clause).map(({ 0: words, index }) => ({ start: index, end: index + words.length }))

/** A first look, in text as it was written. */
export const MAY_WISH_TO_PART =
  /\b(contact|comm[us]|corresp|outreach|follow|touch|approach|reach|hold of|alone|off\b|hmis|account|thing|chose|bother|pester|hassl|hear|us\b|ties|list|data|system|books|radar|rolls|crm|details|info|sharing|consent|permission|calls|texts|nosotros|datos|be\b|peace|limits|hands|file|record|number|again|desist|erasure|organi[sz]|charity|agency)/i

/** `sentences` are in folded words, with each comma as a word. */
export function wishesToPart(sentences: readonly string[]): boolean {
  return sentences.some((sentence, place) => {
    if (LABEL.test(sentence) && REFUSING_ANSWER.test(sentences[place + 1] ?? '')) return true
    const clauses = sentence
      .replace(/ , [^,]+ ,(?= (?:was|is|has) )/, '')
      .replace(ON_THE_WORD_OF, '')
      .split(' , ')
    return clauses.some((whole, at) => {
      if (NARROWS_WHAT_FOLLOWS.test(clauses[at - 1] ?? '')) return false
      const clause = whole.slice(-LONGEST_CLAUSE).replace(/ +/g, ' ').trim()
      return THREAT.test(clause) || (!ELSEWHERE.test(clause) && SAYING.test(clause)) || isAgainstTie(clause)
    })
  })
}

function isAgainstTie(clause: string): boolean {
  const ties = spansOf(TIE, clause)
  if (ties.length === 0 || ROUTINE.test(clause) || /\bmailing list/.test(clause)) return false
  const [averse, parting] = [spansOf(AVERSE, clause), spansOf(PARTING, clause)]
  // "Does not want the contact to stop" and "has not withdrawn consent" say the opposite.
  const isUndone = ({ start }: Span): boolean => UNDOING.test(clause.slice(0, start))
  if (parting.some(isUndone)) return false
  const isWilled = ({ end }: Span): boolean => WILL.test(clause) || ORDER.test(clause.slice(0, end))
  return [...averse.filter((span) => !isUndone(span)), ...parting.filter(isWilled)].some((against) =>
    ties.some((tie) => holdsInFull(clause, against, tie)),
  )
}

function holdsInFull(clause: string, against: Span, tie: Span): boolean {
  const end = Math.max(against.end, tie.end)
  const between = clause.slice(Math.min(against.end, tie.end), Math.max(against.start, tie.start))
  const lastBeforeTie = clause.slice(0, tie.start).trimEnd().split(' ').at(-1)
  if (ORGANIZATION.test(clause)) return false
  if (ELSEWHERE.test(clause.slice(0, end)) || OF_SOMETHING_ELSE.test(between)) return false
  if (ONE_CHANNEL.test(`${between} ${lastBeforeTie}`)) return false
  return withinLimits(['all'], clause.slice(end), IS_DEED.test(clause.slice(against.start))).includes('all')
}

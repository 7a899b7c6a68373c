import { CHANNEL_WORDS, WORDS } from './consent-words.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from './name-words.ts'

/*
 * A no in words that no grammar of refusals foresees. A clause names a tie to the organization, and something that is
 * against it, in either order and with any words around them. It holds if the clause then ends: whatever would limit
 * it to a time, a place, a subject or someone else comes after.
 */

const anyOf = (words: string): RegExp => new RegExp(`\\b(?:${words})\\b`)

const THEIR = '(?:her|his|their|my|clients?|donors?)'
const THEM = '(?:her|him|them|me)'
const OURS = 'lists?|databases?|systems?|records|books|files|radar|rolls|crm'
/** Being contacted, being listed, and having one's details used. */
const TIE = new RegExp(
  `\\b(?:${[
    'contact(?:ed|ing|s(?= her| him))?|communicat\\w+|comms|correspond\\w+|outreach|follow(?:ed)? ?ups?|in touch|approach(?:ed|es)?',
    `reach(?:ed|ing)? out|be reached|(?:reach|get hold of|bother|pester)(?:ing)? ${THEM}|(?:bother|pester|hassl)ed`,
    '(?:hears?|hearing|anything|nothing|word) (?:\\w+ )?(?:from|with) us|hear our name|(?:ties|dealings|involvement|relationship) with (?:us|the (?:organi[sz]ation|charity|agency))|all ties(?: with \\w+(?: \\w+)?)?',
    `(?:on|off|of|from|in) (?:(?:our|your|all|any|every) (?:\\w+ )?(?:${OURS})|the (?:database|system|books|crm))`,
    `${THEIR} (?:personal )?(?:data|details|info|information)|${THEIR} (?:file|records?)(?= (?:be |to be )?(?:delet|eras|destroy|wip|purg))|(?<!\\w )(?:data|info|information)|(?:data|info|information|for) sharing|(?<=mind about )sharing(?: (?:data|details|info|information))?|consent|permission`,
    '(?:any|all|our|every) (?:\\w+ )?(?:mail\\w*|letters|e ?mails) (?:and|or) (?:calls|texts)',
    'de nosotros|(?:la|las|sus|nuestras?) (?:listas?|base de datos)',
  ].join('|')})\\b`,
  'g',
)

const NOT = '(?:not|never|no longer|(?:do|does|did|is|was|wo|would)nt)'
const WILLING = 'want\\w*|wish\\w*|desired?|happy|comfortable|willing|keen|open(?= to)|welcomed?|ok|okay|appreciate'
const WILL = anyOf(
  `${WILLING}|ask\\w*|request\\w*|demand\\w*|insist\\w*|prefer\\w*|rather|told|said to|opted|please|pls|must|should|needs to|all|any|pidio|pide|quiere`,
)
/** These are against a tie by themselves. */
const AVERSE = new RegExp(
  `\\b(?:${[
    `${NOT} (?:\\w+ )?(?:${WILLING})|un(?:willing|comfortable|wanted|welcome)|object(?:s|ed|ing)|(?:sick|tired|enough) of|fed up`,
    '(?<=\\bno (?:\\w+ ){1,3})(?:wanted|desired|allowed|permitted|please)|no (?:further|more)|under no circumstances',
    '(?:must|should|shall) (?:not|never)|(?<=\\b(?:staff|we|info|information|data|details) (?:is|are) )not to|dont ever|not for(?= sharing)',
    `(?:took|taken|takes) back(?= (?:\\w+ )?(?:consent|permission))|(?<=(?:consent|permission)(?: \\w+){0,4} )pulled|changed ${THEIR} mind about(?= shar| being| us)|no quiere`,
  ].join('|')})\\b`,
  'g',
)
/** These only report, unless someone wills them. */
const PARTING = new RegExp(
  `\\b(?:${[
    'end(?:ed)?|stop(?:ped)?|ceased?|halt(?:ed)?|terminated?|discontinued?|sever(?:ed)?|cut|quit|skip|strike|struck|(?<!drop(?:ped)? )off|drop(?:ped)?(?! off)|out(?= of)',
    'wiped?|scrub(?:bed)?|removed?|deleted?|erased?|destroy(?:ed)?|purged?|gone|saqu?e\\w*|sacar\\w*|quite\\w+',
    '(?<=\\b(?:we|you|staff|and|rather) )(?:not|never|didnt|dont)|(?<=\\b(?:wants?|wishes|requests?|requested|prefers?|to have) )(?:no|nothing|zero)',
  ].join('|')})\\b`,
  'g',
)
const THREAT =
  /\b(?:sue|legal action|lawyer|attorney|police|harass\w*|report us|complain\w*)\b.* if (?:we |anyone |s?he |they )?(?:\w+ )?(?:contact|hear|call|reach|write)\w*(?: \w+){0,2} again$/
const SAYING = anyOf(
  `^(?:(?:she|he|client|donor) is )?(?:off limits|hands off)(?= per |$)|(?:leave|let) ${THEM} (?:be|in peace)$|to be left in peace$|lose ${THEIR} number|(?<!(?:ex|landlord) )(?:is|are|s) (?:done|finished|through) with us|erasure (?:received|request\\w*)|(?:sent|received|served)(?: us)? a cease and desist(?= letter$|$)`,
)

/** What may follow the last of the two, since it only adds weight. */
const WEIGHT = new RegExp(
  `^(?: (?:(?:to |with )?${THEM}|us|this (?:client|donor|person|family)|(?:at|per|by|on) (?:${THEIR} )?(?:own )?request|for good|of any (?:kind|sort)|by any means|in any (?:way|form)|at (?:all|the last \\w+)|` +
    `(?:from|by|with) (?:us|anyone|${WORDS.us})|` +
    '(?:to )?(?:leave|be shared outside) the \\w+|shared|kept|stored|held|used|on file|again|any ?more|any longer|ever|now|immediately|permanently|entirely|completely|altogether|whatsoever|going forward|in (?:the )?future|please|pls|thanks|as of|on|\\d+))*$',
)
/** Between or before the two, these make the clause about something narrower, or turn it round. */
const ELSEWHERE = anyOf(
  `${[...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')}|ex|abuser|employer|children|parents|emergency|court|order|photos?|media|` +
    'if|whether|unless|until|how|why|when|without|miss|lose (?!\\w+ number)\\w+|forget|wait\\w*|hesitate|afraid|duplicate|old|wrong',
)
const CHANNEL = anyOf(
  Object.values(CHANNEL_WORDS)
    .map(({ source }) => source)
    .join('|'),
)
/** All that may stand between a word that parts and its tie. */
const JOINING = new RegExp(
  `^(?: (?:${THEM}|${THEIR}|this|client|donor|name|all|any|every|further|future|our|from us|to|be|is|are|been|must|should|for|ever|get|back|keep|stay|de))* ?$`,
)
/** Between an aversion and a tie, these show that it is against something else. */
const OF_SOMETHING_ELSE = /\b(?:and|so|then|will|need|giv\w+|provid\w+|with our)\b/
/** Staff close a task with "No further follow-up", and a form's blank with "No more information". */
const ROUTINE = /^no (?:further|more) (?:follow ?ups?|info\w*|data)$/
const LONGEST_CLAUSE = 300
const MOST_WORDS_BETWEEN = 6

interface Span {
  start: number
  end: number
}

const spansOf = (pattern: RegExp, clause: string): Span[] =>
  [...clause.matchAll(pattern)].map(({ 0: words, index }) => ({ start: index, end: index + words.length }))

/** A first look, in text as it was written. */
export const MAY_WISH_TO_PART =
  /\b(contact|comm[us]|corresp|outreach|follow|touch|approach|reach|hold of|bother|pester|hassl|hear|us\b|ties|list|data|system|books|radar|rolls|crm|details|info|sharing|consent|permission|calls|texts|nosotros|datos|be\b|peace|limits|hands|file|record|number|again|desist|erasure|organi[sz]|charity|agency)/i

/** `sentence` is in folded words, with each comma as a word. */
export function wishesToPart(sentence: string): boolean {
  return sentence.split(' , ').some((whole, at, clauses) => {
    const before = clauses[at - 1] ?? ''
    if (ELSEWHERE.test(before) || CHANNEL.test(before)) return false
    const clause = whole.slice(-LONGEST_CLAUSE)
    return THREAT.test(clause) || (!ELSEWHERE.test(clause) && (SAYING.test(clause) || isAgainstTie(clause)))
  })
}

function isAgainstTie(clause: string): boolean {
  const ties = spansOf(TIE, clause)
  if (
    ties.length === 0 ||
    ROUTINE.test(clause) ||
    CHANNEL.test(clause.replace(TIE, '')) ||
    /\bmailing list/.test(clause)
  )
    return false
  const averse = spansOf(AVERSE, clause)
  const parting = spansOf(PARTING, clause)
  // "Does not want the contact to stop" says the opposite.
  const isNegated = (span: Span): boolean => new RegExp(`\\b${NOT}\\b`).test(clause.slice(0, span.start))
  if (parting.some(isNegated)) return false
  const meetsTie = (against: Span, joins: (between: string) => boolean): boolean =>
    ties.some(
      (tie) =>
        joins(clause.slice(Math.min(against.end, tie.end), Math.max(against.start, tie.start))) &&
        WEIGHT.test(clause.slice(Math.max(against.end, tie.end))),
    )
  const isNear = (between: string): boolean =>
    between.trim().split(' ').length <= MOST_WORDS_BETWEEN && !OF_SOMETHING_ELSE.test(between)
  return (
    averse.some((span) => meetsTie(span, isNear)) ||
    (WILL.test(clause) && parting.some((span) => meetsTie(span, (between) => JOINING.test(between))))
  )
}

import { isCommonGivenName } from '../names/given-names.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from '../names/name-words.ts'
import { isLimitedTo } from './languages.ts'
import { anyOf, CHANNEL_WORDS, type Restriction, restrictionsNamedBy, WORDS } from './words.ts'

/* A no holds in full, unless the words after it show it to be about a channel, a time, a subject or someone else. */

/** `all` withholds the person. The others travel with them. */
export type RefusalKind = 'all' | Restriction

export const CONTACT =
  'contact(?! (info\\w*|details?|numbers?|person|name|restrict\\w+|lens\\w*|deliver(y|ies)|pick ?ups?|drop ?offs?|payments?|sports?|check ?in|thermometers?)\\b)\\w*|kontakt\\w*|contat\\w+|comm?unica\\w+|comms|correspondence|outreach|reach(ed|ing)? out|' +
  '(hear|hearing) (\\w+ )?from (us|you|the (charity|organi[sz]ation|agency))|in touch|approached|bother(ed|ing)?|to do with us|everything|(?<=(send|receive) (\\w+ )?)anything|anything(?= (\\w+ )?(from us|sent))'
export const KEEPING = anyOf('use|keep|store|hold|process|retain')
export const PASSING_ON =
  'shar(e|ed|ing)|disclos\\w+|export(ed|s)?|sell|sold|passed on|compart\\w+|partag\\w+|weiterg\\w+'
export const SHARING = `${KEEPING.source}(?= (my|her|his|their) (personal )?(data|information|details))|${PASSING_ON}`
export const CHANNEL = `${Object.values(CHANNEL_WORDS)
  .map(({ source }) => source)
  .join('|')}|e ?mailed|mailed|called|texted|phoned|phoning|write`
const ANY_USE = anyOf(`${CONTACT}|${SHARING}|stor\\w+|data`)

/** The person themselves, their details, and words that only add weight. */
const OWN =
  /^( (me|him|them|us|you|(her|his|their|my|any|the|this|clients?|donors?|personal|contact)(?= (\w+ )?(info|information|data|details|records?|name|address|client|donor|person|family again)\b(?! s\b))|her(?= (,|\d|again|any\w*|ever|at|by|via|on|in|or|and|per|as|she|he|they|it|we|for|about|until|unless|under|with|please|because|since|before|after|further|going|from|now|thanks?)|$)|info|information|data|details|records?|name|address|client|donor|person|again|ever|any ?more|further|please|at all|directly)(?= |$))*/
const WITHOUT_LIMIT =
  /^ (\w+ (any\w*|nadie|personne|quiconque|ninguem|all|every\w*|this time|\d+ \d+|(\w+ )?request|us|our|you|(the )?future|now|good|other|outside|third|partner (agenc|org)\w+|life)|since (she|he|they)|.* or any(where| other))\b/
const LIMIT =
  /^ (by|via|through|thru|at|on|before|after|during|between|about|regarding|re|with|for|to|from|since|except|while|when|if|yet|today|this (week|month)|her|his|their|my|the|a|an|clients|donors|orders?|made|needed|required|necessary|attempt\w*|received|available|listed|provided|given|found|date|forms?|address|number|back|antes|despues|por|par|con|avec|mit|a su)\b/
const OTHERS = `${[...RELATIVE_WORDS, ...ACQUAINTANCE_WORDS].join('|')}|children|employer|abuser|family|parents?|school|work|doctor|references?|emergency`
const SOMEONE_ELSE = anyOf(`(?<!\\bper )(${OTHERS})s?(?! (agenc|org)\\w+)`)
const FROM_US = new RegExp(
  `^ (from|by|with|to|for|about|regarding) ${WORDS.us}\\b|^ from (the )?(?!her|his|their|my)\\w+ (office|team|staff|department)\\b`,
)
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

export function channelsIn(words: string): Restriction[] {
  const named = restrictionsNamedBy(
    words
      .replace(/(mail|call|text)ed\b/g, '$1')
      .replace(/phon(ed|ing)/, 'phone')
      .replace('write', 'letter'),
  )
  return /\bmailing lists?\b/.test(words) ? [...named, 'email'] : named
}

/** What is left of a no, given the words after its act. */
export function withinLimits(kinds: RefusalKind[], rest: string, isDeed: boolean): RefusalKind[] {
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

export const namesSomeoneElse = (words: string): boolean => SOMEONE_ELSE.test(words)

/** "Partners" and "other volunteers" are nobody in particular. */
export const namesPrivateRecipient = (words: string): boolean =>
  namesSomeoneElse(words.replace(/\b(partners|other \w+s)\b/, ''))

import { foldWords } from '../../text/fold.ts'
import { releaseAsConsent, WORDS } from './words.ts'

/* How a form asks for consent, and what its options mean. */

/** In any way at all, and not by one channel or about one thing. */
const MAY_WE_CONTACT = '(may|can) we contact you(?! (by|via|at|about|for|on|with|regarding|after|if|in)\\b)'

export const ABOUT_CONSENT = new RegExp(
  `\\b(${WORDS.consent}|consent\\w*|consiento|consiente|agree|authori[sz]\\w+|autori[zc]\\w+|acept[oa]|(may|can|ok to|okay to) (we )?share|${MAY_WE_CONTACT}|podemos compartir|(do not|dont) share|no compart\\w+)\\b`,
)
/** Agreeing to one of these is no consent to keeping and sharing a person's details. */
const ABOUT_SOMETHING_ELSE =
  /\b(photo\w*|foto\w*|video\w*|media|newsletters?|boletin|marketing|texts?|sms|mensajes?|voicemail|treatment|tratamiento medico|rules|reglas|background check|true|accurate)\b/
/** A release of information often waives liability too, and is still one. */
const ABOUT_LIABILITY = /\b(liability|waiver)\b/
const ABOUT_DETAILS = /\b(shar\w+|disclos\w+|information|records|data|details|roi)\b/
const REFUSES =
  /^(no|non|nein|nee|nao|net)\b|\b(not|dont|decline\w*|refuse\w*|withdraw\w*|rechazo|no (doy|autorizo|acepto|consiento))\b/
const GRANTS = /^(yes|y|si|s[il1]|oui|ja|sim|agree|granted|given)\b/
const ASKS_FOR_REFUSAL =
  /\b(refus\w+|declin\w+|withdr[ae]w\w*|revok\w+|revoc\w+|den(y|ies|ied)|withh[eo]ld|opt(s|ed)? out|object|(do not|dont|not to) share|no consent|not (given?|signed|consent)|niega|rechaza\w*|retira\w*|no compart\w+)\b/
const STATES_A_RIGHT =
  /\b(may|can|right to|free to|puede|puedo|derecho a) (\w+ )?(refus|declin|withdr|revo[kc]|opt|retir|rechaz)\w*( or \w+)?/g
/** A no to one of these may be a refusal, but a yes does not say that consent was given. */
const GRANTS_NOTHING = /^release$|we contact you$|\bconsent (is )?(required|needed|requested|sent|expired)$/
export const BARE_RELEASE = /^release( (yes|no|y|n|x|declined|refused))+$/

export const SAYS_REFUSED =
  /\bconsent ((is|was|has been) )?(refused|declined|withdrawn|revoked|denied|not (given|signed|granted))\b/

const plainly = (text: string): string => releaseAsConsent(foldWords(text))
export const isAboutSomethingElse = (words: string): boolean =>
  ABOUT_SOMETHING_ELSE.test(words) || (ABOUT_LIABILITY.test(words) && !ABOUT_DETAILS.test(words))

/** What a yes or a no to this question says of consent. A yes to "Consent refused?" is a no, and a no to it grants nothing. */
export function consentFrom(question: string, answer: string): string | undefined {
  if (isAboutSomethingElse(foldWords(question))) return undefined
  const words = plainly(question.replace(/\(required\)/i, ''))
  if (GRANTS_NOTHING.test(words)) return answer === 'no' ? answer : undefined
  if (!ASKS_FOR_REFUSAL.test(words.replace(STATES_A_RIGHT, ''))) return answer
  return answer === 'yes' ? 'no' : undefined
}

/** A grant with a "not" further on has a condition, and is no answer. */
export function optionMeaning(option: string): 'yes' | 'no' | undefined {
  const text = plainly(option)
  const verb = ABOUT_CONSENT.exec(text)
  if (GRANTS.test(text) && !REFUSES.test(text)) return 'yes'
  if (
    /^(no|non|nein|nee|nao|net)\b/.test(text) ||
    SAYS_REFUSED.test(text) ||
    (verb ? REFUSES.test(text.slice(0, verb.index + verb[0].length)) : REFUSES.test(text) && text.split(' ').length < 4)
  )
    return 'no'
  return verb && !REFUSES.test(text) && !GRANTS_NOTHING.test(text) ? 'yes' : undefined
}

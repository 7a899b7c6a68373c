import { foldWords } from '../../text/fold.ts'
import { channelsRuledOut, isStopWord } from './contact-limits.ts'
import { SHARING } from './refusal-limits.ts'
import { judgeNote } from './verdicts.ts'
import { anyOf, CHANNEL_WORDS, inFull, type Restriction, readAnswer, restrictionsNamedBy, WORDS } from './words.ts'

/* A yes that leaves out some channels. Every word of it must be known, since any other may take more away. */

const YES =
  /^(?:yes|y|s[ií]|oui|ja|sim|ok|okay|sure|true|granted|agreed|signed|consented)(?: please| to contact)?(?=[\s,;:.(–—-])/i
const BETWEEN_CLAUSES = /[,;:.()|\n!–—]|(?:^|\s)-|-\s|\b(?:but|pero)\b/i

const WAY = `(?:(?:by|via|por|any|paper|snail|direct) )?(?:${Object.values(CHANNEL_WORDS)
  .map(({ source }) => source)
  .join('|')})(?: messages?| me| her| him| them| electronico)?`
const WAYS = `${WAY}(?: (?:(?:or|and|nor|o|y|ni) )?${WAY})*`
const NOT = '(?:no|not|never|do not|dont|except(?: for)?|without|sin)(?: send| contact(?: me| her| him)?(?= by| via))?'
const REFUSES = new RegExp(`^${NOT} ${WAYS}(?: (?:(?:or|and) )?${NOT} ${WAYS})*$`)
const ONLY = new RegExp(`^(?:contact )?(?:(?:only|solo) ${WAYS}|${WAYS} only)$`)
const WELCOMES = new RegExp(`^${WAYS} (?:is |are )?(?:fine|ok|okay)$`)
const GOES_ON = new RegExp(`^(?:(?:or|and|nor) )?${WAYS}$`)

/** "No voicemail" and "not at work", but not "no longer". */
const LIMITS =
  /^(?:(?:no|never|do not|dont) (?!longer|more$|now|thanks?|way|again|any ?more|restrictions?|want|wish|agree)[a-z]|not (?:by|via|at|on|after|before|during) (?!all))/
const TAKES_ALL_BACK = anyOf(WORDS.takenBack, WORDS.consent, SHARING)
const WAYS_TO_REACH: readonly Restriction[] = ['phone', 'email', 'post']

/**
 * The opt-outs of "Yes, no texts" or "Email only". `unclear` for a yes with another limit, such as "no voicemail".
 * Undefined for any other answer.
 */
export function readLimitedYes(written: string): readonly Restriction[] | 'unclear' | undefined {
  const text = inFull(written).trim()
  const [yes = ''] = YES.exec(text) ?? []
  const rest = text.slice(yes.length)
  const clauses = rest
    .split(BETWEEN_CLAUSES)
    .map((clause) => foldWords(clause).replace(/^(please|pls|just)\b ?| (please|pls|thanks)$/g, ''))
    .filter(Boolean)
  const optOuts = text.includes('?') ? undefined : optOutsIn(clauses, yes !== '')
  if (optOuts) return optOuts.length > 0 ? optOuts : undefined
  const isOnlyLimited =
    yes !== '' &&
    readAnswer(text) === 'no' &&
    clauses.some((clause) => LIMITS.test(clause)) &&
    clauses.every((clause) => LIMITS.test(clause) || readAnswer(clause) !== 'no') &&
    !TAKES_ALL_BACK.test(foldWords(rest)) &&
    !isStopWord(rest) &&
    judgeNote(clauses.join('. '), { place: 'codes', hasPassed: () => undefined }) !== 'no'
  return isOnlyLimited ? 'unclear' : undefined
}

/** Undefined if a clause is not understood. Empty if the clauses make no limited yes. */
function optOutsIn(clauses: readonly string[], hasYes: boolean): Restriction[] | undefined {
  const refused = new Set<Restriction>()
  const allowed: string[] = []
  let [isRefusing, isExclusive] = [false, false]
  for (const clause of clauses) {
    if (REFUSES.test(clause) || (isRefusing && GOES_ON.test(clause))) {
      isRefusing = true
      for (const kind of restrictionsNamedBy(clause)) refused.add(kind)
    } else if (ONLY.test(clause) || WELCOMES.test(clause) || GOES_ON.test(clause)) {
      isRefusing = false
      isExclusive ||= ONLY.test(clause)
      allowed.push(clause.replace(/\b(only|solo|is|are|fine|ok|okay)\b/g, ''))
    } else return undefined
  }
  if (isExclusive) {
    const ruledOut = channelsRuledOut(`${allowed.join(' ')} only`)
    if (ruledOut.length === 0) return undefined
    for (const kind of ruledOut) refused.add(kind)
  }
  const isOpen = (kind: Restriction): boolean => !refused.has(kind)
  const leavesAWay = WAYS_TO_REACH.some(isOpen) || restrictionsNamedBy(allowed.join(' ')).some(isOpen)
  return (hasYes || isExclusive) && leavesAWay ? [...refused].sort() : []
}

/** As leave to share, "Email only" and "Yes, no phone" may be about which details go out. */
export const mayLimitDetails = (text: string): boolean =>
  /(?<!\b(do not|dont|by|via) )\b(e ?mail|(tele)?phone)\b(?! calls)/.test(foldWords(text))

import { cutNames, withoutRole } from './cut-names.ts'
import type { Detection } from './detection.ts'
import { findRestOfAddress, withNumbers, withStreetType, withWholeDate } from './finders/addresses.ts'
import { findCompanions, withSurname } from './finders/companions.ts'
import { isHl7Code } from './finders/hl7-fields.ts'
import { findIdsBesideNames } from './finders/keyed-ids.ts'
import { findNamesAfterLeads, withGivenName } from './finders/led-names.ts'
import { withOverlookedNames } from './finders/overlooked-names.ts'
import { NEVER_NAMES } from './finders/person-names.ts'
import { findPlainStreets } from './finders/plain-streets.ts'
import type { Triggers } from './finders/triggers.ts'
import { asPersonIfCalled, findWordNames } from './finders/word-names.ts'
import { isX12Code } from './finders/x12-elements.ts'
import { withoutJargon } from './jargon.ts'
import { findUnreadDates } from './languages/unread-dates.ts'
import { matchAt } from './letters.ts'
import { byTheirHeads } from './name-heads.ts'
import type { ResolvedPolicy } from './policy.ts'
import { isOrdinaryWord, type TaggedText } from './tagger/tag-names.ts'
import { withoutForeignWords } from './terms/foreign-words.ts'
import { withoutGreeting } from './terms/greetings.ts'
import { withoutSeconds } from './terms/machine-words.ts'
import { isModelName } from './terms/model-names.ts'
import { withoutTerms } from './terms/without-terms.ts'

const KIND_OF_BODY = /^(?:Bank|Pantry|Kitchen|Cent(?:er|re)|Clinic|Hospital|School|College|Trust|Fund|Council|Union)$/
const WORD_BEFORE = /(?<=\b([A-Z][a-z]{2,20}) )/y

/** Such a noun is no name by itself. The word before it belongs to it, though its capital also opens the sentence. */
function withFirstWord(text: string, name: Detection): Detection {
  const word = KIND_OF_BODY.test(text.slice(name.start, name.end)) && matchAt(WORD_BEFORE, text, name.start)?.[1]
  return word && !NEVER_NAMES.has(word.toLowerCase()) ? { ...name, start: name.start - word.length - 1 } : name
}

/** The tagger's finds without those that name nobody, and with what belongs to the others. `ruled` are the rules'. */
export function reviewNames(
  text: string,
  { names: tagged, tokens, isEnglish }: TaggedText,
  ruled: readonly Detection[],
  policy: ResolvedPolicy,
  triggers: Triggers,
): Detection[] {
  const likely = cutNames(
    text,
    tagged.filter(({ confidence }) => confidence >= policy.minConfidence).flatMap((name) => withoutSeconds(text, name)),
  )
  const all = withOverlookedNames(text, tokens, policy.leansToRecall ? likely : withoutJargon(text, likely), triggers)
  const named = policy.leansToRecall ? all : withoutTerms(text, all, policy.name === 'llm')
  const credible = policy.leansToRecall || isEnglish ? named : withoutForeignWords(text, tokens, named)
  const names = byTheirHeads(text, credible)
    .filter((name) => policy.name !== 'llm' || !isModelName(text, name))
    .filter((name) => !isHl7Code(text, name, isOrdinaryWord) && !isX12Code(text, name))
    .map((name) => withoutRole(text, name))
    .map((name) => (isEnglish ? asPersonIfCalled(text, name) : name))
    .flatMap((name) => withWholeDate(text, name))
    .map((name) => (name.type === 'ORGANIZATION' ? withFirstWord(text, name) : withStreetType(text, name)))
    .map((name) => (name.type === 'LOCATION' ? withNumbers(text, name) : withSurname(text, name)))
    .map((name) => (isEnglish ? name : withGivenName(text, tokens, name)))
  if (!isEnglish) names.push(...findNamesAfterLeads(text, tokens), ...findPlainStreets(text, tokens, names))
  const sure = [...names, ...ruled].filter(({ confidence }) => confidence >= policy.minConfidence)
  for (const name of sure) if (name.type === 'LOCATION') names.push(...findRestOfAddress(text, name))
  return names
    .concat(
      findCompanions(text, sure),
      findWordNames(text, sure),
      findIdsBesideNames(text, sure),
      findUnreadDates(text, tokens),
    )
    .flatMap((name) => withoutGreeting(text, name))
}

import { isHeaderOfThings } from '../../../person/labels/vocabulary.ts'
import { SHORT_TITLES } from '../../../person/names/name-words.ts'
import { remembering } from '../../../text/frequent-values.ts'
import { introductionBefore } from '../finders/introduced-names.ts'
import { isFamilyName, resemblesName } from '../finders/person-names.ts'
import { matchesOf } from '../letters.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { kindsOf } from './listed.ts'

/** Written as the name of a thing is, and not as a remark that may mention somebody. */
const AS_A_TITLE = /^[\w-]+(?: (?:[A-Z\d][\w.+-]*|mg|mcg|ml)){0,5}$/
/** An agenda has items too. */
const AS_AN_ERRAND = /^(?:call|ring|e-?mail|text|ask|tell|meet|thank|remind|visit|invite|contact|pay|welcome) /i

const headsThings = remembering(1024, isHeaderOfThings)

/** Whether a whole cell is what its header says, such as a drug, an article or a job, though people may bear its name. */
export function isThingOfField(value: string, field: string | undefined): boolean {
  if (field === undefined || value.length > 60 || !headsThings(field)) return false
  const cell = value.trim()
  return AS_A_TITLE.test(cell) && !AS_AN_ERRAND.test(cell) && !plainlyNamesPerson(cell)
}

const isUnlistedName = (word: string): boolean => /^\p{L}{4,}$/u.test(word) && resemblesName(word) && !kindsOf(word)

/** A given name with a surname, or a word after a title or another introduction: "Mrs Okafor", "Nurse Fergus". */
function plainlyNamesPerson(value: string): boolean {
  const words = value.toLowerCase().split(/\.? /)
  const given = words.findIndex((word) => isGivenName(word) || isUnlistedName(word))
  const isSurname = (word: string): boolean => (isFamilyName(word) ? !isOrdinaryWord(word) : isUnlistedName(word))
  if (given >= 0 && words.slice(given + 1).some((word) => word.split('-').some(isSurname))) return true
  if (words.slice(0, -1).some((word) => SHORT_TITLES.has(word))) return true
  return matchesOf(/ /g, value).some(
    ({ index }, at) => !isOrdinaryWord(words[at + 1]) && introductionBefore(value, index + 1) !== undefined,
  )
}

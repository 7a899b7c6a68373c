import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { isGivenName, isListedName } from '../tagger/tag-names.ts'
import { isKind, keyOf } from './listed.ts'

/** A find of the tagger, with what stands beside it. */
export interface Candidate {
  value: string
  words: string[]
  before: string
  after: string
  isClinical: () => boolean
}

export const NEAR = 48

export const isPersonsName = (word: string): boolean => isListedName(word.toLowerCase())

export const isNobodysName = (word: string): boolean => !isPersonsName(word) && !isKnownGivenName(keyOf(word))

/** For the surnames that no list holds. */
export const isSpelledLikeSurname = (word: string): boolean =>
  /(?:[eo]va?|[ae]z|i|o|u|eau|s?son|sen|mann?|er|[iy]an|ska|ou[lr]?t?|[ie][cć]h?|ir|berg|[еёо]ва?|ина?|ий|ая|ко|ян|дзе|[уюи]к|ич)$/.test(
    word,
  )

export const AS_EMPLOYER =
  /\b(?:works?|worked|working|job|employed|intern|engineer|manager|employer:?)(?: at| for| by| with)? $/i
export const AS_A_PLACE = /\b(?:at|in|from|near|to|of|en|de|à|a|em|da|di|bei|aus|bij) (?:the )?$/i

const NEXT_IN_LIST = /^(?:,|,? and|,? or| ?\/) ?([\w.+#-]{2,24})/
const LAST_IN_LIST = /([\w.+#-]{2,24})(?: \d[\d.]{0,5} ?[a-z]{1,5})?(?:,|,? and|,? or| ?\/) ?$/

/** Whether a term of this kind that is nobody's name stands next to it in a list. */
export function isListedBeside({ before, after }: Candidate, kind: string): boolean {
  const further = after.replace(NEXT_IN_LIST, '')
  const beside = [
    LAST_IN_LIST.exec(before),
    NEXT_IN_LIST.exec(after),
    further === after ? null : NEXT_IN_LIST.exec(further),
  ]
  return beside.some((match) => match && isKind(match[1], kind) && !isGivenName(keyOf(match[1])))
}

// Drugs, eponyms, products and headings look like names, and a text without them is of little use. One stays visible
// only where nothing says that it stands for a person.

import { REGIONS } from '../../../person/addresses/address-words.ts'
import { remembering } from '../../../text/frequent-values.ts'
import type { Detection } from '../detection.ts'
import { introductionBefore } from '../finders/introduced-names.ts'
import { LOWER, matchAt, matchesOf, UPPER } from '../letters.ts'
import { pieceOf } from '../overlaps.ts'
import { isGivenName } from '../tagger/tag-names.ts'
import { NEAR } from './candidate.ts'
import { CLINICAL, isClinicalShorthand, SERVICES } from './clinical.ts'
import { isCommonKnowledge, opensWithCountry } from './common-knowledge.ts'
import { DOSE, isDrug } from './drugs.ts'
import { AS_A_RESULT, isEponym, isScale, NAMES_INSTRUMENT, ONLY_AFTER_EPONYM } from './eponyms.ts'
import { isFinding, isOnlySign } from './findings.ts'
import { isForeignBrand, isOnlyDrug } from './foreign-drugs.ts'
import { CONTRACTIONS, DEGREE, isLayout, LAYOUT_WORDS, MONTHS } from './layout.ts'
import { isKind, Kind, keyOf, kindsOf } from './listed.ts'
import { isThingCompound } from './office-words.ts'
import { opensPhrase } from './phrases.ts'
import { AS_GOODS, isBrand, isProduct } from './products.ts'
import { isUnlistedTerm } from './unlisted.ts'

const hasListedWord = remembering(8192, (value) => {
  const words = value.split(/[\s/–.,;-]+/)
  const isListed = (word: string): boolean =>
    /[deEpb]/.test(kindsOf(word)) ||
    CONTRACTIONS.has(word) ||
    LAYOUT_WORDS.has(word.toLowerCase().replace(/\d+$/, '')) ||
    SERVICES.has(word.toLowerCase())
  return (
    isListed(value) ||
    MONTHS.has(value) ||
    words.some(isListed) ||
    /^[A-Z-]{2,4}(?: \d{1,3})?$|^Page/.test(value) ||
    DEGREE.test(value)
  )
})
const SHOWS_TERM = new RegExp(`${ONLY_AFTER_EPONYM.source}|${DOSE.source}`.replace(/(?<!\[)\^/g, ''), 'iy')
const LEADS_TO_TERM = new RegExp(`(?<=${AS_GOODS.source.slice(0, -1)}|${AS_A_RESULT.source.slice(0, -1)})`, 'iy')

/** Rules out most names for far less than the tests above. */
function mayBeTerm(text: string, { start, end }: Detection, isClinical: () => boolean): boolean {
  return (
    hasListedWord(text.slice(start, end)) ||
    (/[,d] /.test(text.slice(start - 2, start)) && isClinical()) ||
    Boolean(matchAt(SHOWS_TERM, text, end) ?? matchAt(LEADS_TO_TERM, text, start))
  )
}

const ACTS_AS_PERSON =
  /^(?:,? (?:MD|RN|Jr|Sr|aged?|who)\b|,? \(?\d\d?(?:\)|,| ?y)| (?:said|says|told|called|calls|phoned|asked|asks|wrote|emailed|texted|replied|stated|states|reports|reported|denies|lives|lived|came|visited|arrived|agreed|wants|feels|thinks|died|was born|and (?:I|her|his)|is (?:my|her|his|our))\b)/

const STATE_AFTER = /(?<=[a-z]), ([A-Z]{2})(?=[.,;)]|\r?\n|$| [a-z\d])/y

/** Before its state, a word is a town, whatever else bears its name: "Aurora, CO". */
function isBeforeState(text: string, { type, end }: Detection): boolean {
  return type === 'LOCATION' && REGIONS.has(matchAt(STATE_AFTER, text, end)?.[1].toLowerCase() ?? '')
}

/** The tagger may run on from the end of one sentence into the next, or take in "Hx". */
const PIECE = /(?:^|(?<=[.,;] ))(?:(?:[HDR]x|PMH|[Ss]\/p) )?((?:[^.,;]|[.,;](?! ))+)/g

const LAST_ITEM = new RegExp(`(?:,| (?:y|e|et|und|en|и|[${LOWER}]{6,16})) (?=([${UPPER}][^\\s,]{3,32}(?: \\d{1,3})?)$)`)

/** The tagger may run on from a street into a scale, or take two medicines for one name. */
function apartFromThings(text: string, name: Detection): Detection[] {
  const last = LAST_ITEM.exec(text.slice(name.start, name.end))
  if (!last) return [name]
  const { 1: value, index } = last
  const item = { start: name.end - value.length, end: name.end }
  const isThing =
    isOnlyDrug(value) || isThingCompound(value) || isForeignBrand(text, item, value) || isFinding(text, item, value)
  return isThing
    ? pieceOf(text, name, name.start, name.start + index).flatMap((rest) => apartFromThings(text, rest))
    : [name]
}

/** Drops the tagger's finds that are terms. `keepsCommonKnowledge` also drops countries and brands. */
export function withoutTerms(text: string, names: Detection[], keepsCommonKnowledge: boolean): Detection[] {
  let clinical: boolean | undefined
  const isClinical = (): boolean => (clinical ??= CLINICAL.test(text))

  function isTerm(name: Detection, start: number, end: number): boolean {
    const value = text.slice(start, end)
    const [before, after] = [text.slice(Math.max(0, start - NEAR), start), text.slice(end, end + NEAR)]
    const candidate = { value, words: value.split(/[\s/–-]+/), before, after, isClinical }
    return (
      /^x\d\d?$/.test(value) ||
      isLayout(candidate) ||
      isEponym(candidate) ||
      isScale(candidate) ||
      isDrug(candidate) ||
      isProduct(candidate, name) ||
      isBrand(candidate, name) ||
      isClinicalShorthand(candidate, name) ||
      (keepsCommonKnowledge && isCommonKnowledge(candidate, name))
    )
  }

  function isAllTerms(name: Detection): boolean {
    const value = text.slice(name.start, name.end)
    if (!mayBeTerm(text, name, isClinical) && !(keepsCommonKnowledge && opensWithCountry(value))) return false
    if (!/[.,;x] |PMH|\/p /.test(value)) return isTerm(name, name.start, name.end)
    return matchesOf(PIECE, value).every(({ 0: whole, 1: piece, index }) => {
      const end = name.start + index + whole.length
      return isTerm(name, end - piece.length, end)
    })
  }

  return names
    .flatMap((name) => apartFromThings(text, name))
    .filter((name, index, names) => {
      // The number after a scale is a score, and no age.
      if (NAMES_INSTRUMENT.test(text.slice(name.start, name.end))) return false
      if (!isAllTerms(name) && !opensPhrase(text, name) && !isUnlistedTerm(text, name)) return true
      const { start, end } = name
      if (isBeforeState(text, name)) return true
      const next = names[index + 1]
      const gap = next && next.start - end <= 2 ? text.slice(end, next.start) : ''
      const isTurnedRound =
        gap === ', ' &&
        isGivenName(keyOf(text.slice(next.start, next.end))) &&
        /^[A-Z][a-z]+$/.test(text.slice(start, end)) &&
        isKind(text.slice(start, end), Kind.eponym)
      const goesOn = (gap === ' ' || isTurnedRound) && !isAllTerms(next)
      if (goesOn || introductionBefore(text, start) !== undefined) return true
      const after = text.slice(end, end + NEAR)
      return ACTS_AS_PERSON.test(after) && !(/^ \d\d?,/.test(after) && isOnlySign(text.slice(start, end)))
    })
}

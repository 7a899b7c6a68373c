// Each country has its own brands, and no open list holds them. One is told by its spelling together with its place.
import { isSpelledLikeGivenName } from '../../../person/given-names.ts'
import type { Span } from '../../../text/edits.ts'
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import { anyOf, isAt, LETTER, matchAt, WORD_END, WORD_START } from '../letters.ts'
import { isNobodysName } from './candidate.ts'
import { isKind, Kind, keyOf } from './listed.ts'

const LIKE_A_DRUG =
  /^\S{3,}(?:[aeioy]l|[aeiouy]x|ina|ine?|[^v]ic|id[aeo]?|[aeo]ne|ona|um|am|at[eo]?|[иоае]л|кс|[иа]цин|азин|ипин|ум|[оае]н|[иа][дтм]|ор)$|xy/
const ONLY_LIKE_A_DRUG = /(?:[ioy]l|x|um|ол|кс|ум)$/
const MAY_BE_SIGNATURE = /(?<=, )[^\s,]+(?:\r?\n|$|(?<=[.;]) )/y
const UNIT = 'mg|mcg|µg|g|ml|UI|IE|мг|мкг|мл|ЕД'
const FORM =
  'comprimidos?|comprimés?|compress[ae]|cp|gotas|gouttes|gocce|Tropfen|druppels|Tabletten?|Tbl|gélules?|c[aá]psulas?|sobres?|bustin[ae]|jarabe|xarope|sirop|sciroppo|pomada|pommade|Salbe|zalf|retard|forte|таблетк[аие]|таб|капли'
const AMOUNT = String.raw` (?:по )?\d[\d.,/]{0,7} ?(?:${UNIT})${WORD_END}`
const AS_DOSED = new RegExp(
  String.raw`${AMOUNT}| (?:(?:по )?\d\d? )?(?:${FORM})${WORD_END}|(?: \d{1,4})? [0-2]-[0-2]-[0-2](?![\d-])`,
  'y',
)
/** "Hat Okafor Tropfen bekommen?" and "Dar a Okafor 2 comprimidos". */
const AS_A_RECIPIENT =
  /(?<=(?:^|\s)(?:[aà]o?|a?an|para|per|pour|für|voor|to|give|gave|hat|heeft|bekam|bekommt|erhält|kreeg|krijgt|gibt|gab|geef|geeft|gaf|soll|moet) )/iy
const AND = '(?:y|e|et|und|en|и)'
const ENDS_ITEM = new RegExp(String.raw`[,.;]|\r?\n|$| ${AND} `, 'y')
/** With at most one other item between. */
const AFTER_ITEMS = new RegExp(
  `(?<=${WORD_START}([${LETTER}]{5,24})(?:${AMOUNT})?(?:, ([${LETTER}]{5,24})(?:${AMOUNT})?)?(?:,| ${AND}) )`,
  'y',
)
const afterTaking = lazy(() => new RegExp(`(?<=${WORD_START}${anyOf(foreignCues('takes'))} )`, 'iy'))
const TAKEN_IN_CHINESE =
  /(?:(?<=服用|口服|静滴|肌注|[,。;]予)|服用|口服|静滴|肌注|(?<=[,。;])予)[一-鿿]{2,5}(?=[、,。;]| ?\d[\d.]* ?(?:mg|g|ml|毫克|片|粒))/y

/** No list holds every name, so an ending that many surnames have (-an, -er, -or) is no sign of a drug. */
export const isSpelledLikeDrug = (word: string): boolean =>
  LIKE_A_DRUG.test(word) && isNobodysName(word) && !isSpelledLikeGivenName(keyOf(word))

const isOnlyDrug = (word: string | undefined): boolean =>
  word !== undefined && isKind(word, Kind.drug) && isNobodysName(word)

export function isForeignBrand(text: string, { start, end }: Span, value: string): boolean {
  if (value[0] >= '一') {
    const taken = matchAt(TAKEN_IN_CHINESE, text, start)?.[0]
    // After these, a person is spoken of.
    return taken !== undefined && taken.length >= value.length && !/[的后时由给和与者人]/.test(taken)
  }
  const brand = value.replace(/ \d{1,4}$/, '')
  if (!isSpelledLikeDrug(brand)) return false
  if (isAt(AS_DOSED, text, start + brand.length)) return !isAt(AS_A_RECIPIENT, text, start)
  if (text[start - 1] !== ' ' || !isAt(ENDS_ITEM, text, end)) return false
  if (isAt(MAY_BE_SIGNATURE, text, start) && !ONLY_LIKE_A_DRUG.test(brand)) return false
  const [, first, second] = matchAt(AFTER_ITEMS, text, start) ?? []
  return isOnlyDrug(first) || isOnlyDrug(second) || isAt(afterTaking(), text, start)
}

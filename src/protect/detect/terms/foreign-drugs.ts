// Each country has its own brands, and no open list holds them. It takes two signs to tell one: its spelling, the words
// before it, a dose or a frequency after it, or the medicines beside it.
import { isSpelledLikeGivenName } from '../../../person/names/given-names.ts'
import type { Span } from '../../../text/edits.ts'
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import { anyOf, isAt, LETTER, LOWER, matchAt, UPPER, WORD_END, WORD_START } from '../letters.ts'
import { isNobodysName, isSpelledLikeSurname } from './candidate.ts'
import { isKind, Kind, keyOf } from './listed.ts'

const LIKE_A_DRUG =
  /^\S{3,}(?:[aeioy]l|[aeiouy]x|ina|ine?|[^v]ic|id[aeo]?|[aeoè]ne|ona|um|am|at[eo]?|[иоае]л|кс|[иа]цин|азин|ипин|ум|[оае]н|[иа][дтм]|ор)$|xy|-[a-z]-/
const ONLY_LIKE_A_DRUG = /(?:[ioy]l|x|um|ол|кс|ум)$/
const MAY_BE_SIGNATURE = /(?<=, )[^\s,]+(?:\r?\n|$|(?<=[.;]) )/y
const UNIT = 'mg|mcg|µg|g|ml|UI|IE|мг|мкг|мл|ЕД'
const FORM =
  'comprimidos?|comprimés?|compress[ae]|cp|comp|cpr|amp|Amp|Tr|Trpf|gtt|gttes|Hub|pufjes?|fiala|ampolla|ampoule|gotas|gouttes|gocce|Tropfen|druppels|Tabletten?|Tbl|gélules?|c[aá]psulas?|sobres?|bustin[ae]|jarabe|xarope|sirop|sciroppo|pomada|pommade|Salbe|zalf|retard|forte|таблетк[аие]|таб|капли'
const AMOUNT = String.raw` (?:по )?\d[\d.,/]{0,7} ?(?:${UNIT})${WORD_END}`
const DOSING = String.raw`${AMOUNT}| (?:(?:по )?\d\d? )?(?:${FORM})${WORD_END}|(?: \d{1,4})? [0-2]-[0-2]-[0-2](?![\d-])`
const AS_DOSED = new RegExp(DOSING, 'y')
const TIMES = String.raw`(?:\d|un[ae]?|uma|dos|tres|deux|trois|duas|três|due|tre|один|два|три) (?:ve[cz](?:es)?|fois|volt[ae]|keer|раза?) (?:al|ao|par|por|per|в)`
/** Not the times of day, at which people are fetched too. */
const HOW_OFTEN = new RegExp(
  String.raw` (?:${TIMES}|(?:cada|ogni|alle|elke|каждые) \d\d? (?:h|horas|ore|Stunden|uur|час[а-я]*)|toutes les \d\d? ?h(?:eures)?|de \d\d? em \d\d?|(?:ein|zwei|drei|\d ?x? ?)(?:mal)? täglich|\ddd|au coucher|si besoin|si (?:precisa|dolor)|ao deitar|em SOS|em jejum|al bisogno|(?:prima|dopo) (?:de)?i pasti|zur Nacht|bei Bedarf|zo nodig|voor de nacht|на ночь|натощак)${WORD_END}`,
  'y',
)
/** "Hat Okafor Tropfen bekommen?" and "Dar a Okafor 2 comprimidos". */
const AS_A_RECIPIENT =
  /(?<=(?:^|\s)(?:[aà]o?|a?an|para|per|pour|für|voor|to|give|gave|hat|heeft|bekam|bekommt|erhält|kreeg|krijgt|gibt|gab|geef|geeft|gaf|soll|moet) )/iy
/** With its subject before it, such a verb has the medicine after it. */
const IS_GIVEN = new RegExp(
  `(?<=${WORD_START}(?:(?:er|sie|Pat\\.|Patient(?:in)?|hij|zij|ze|mevrouw|meneer) (?:bekommt|erhält|krijgt|gebruikt)|le da(?:n|mos)?) )`,
  'iy',
)
const AFTER_FORM = /(?<=\b(?:un[ae]?|uma?) (?:comprim(?:ido|é)|compressa|gélule|c[aá]psula|bustina) d[ei] )/iy
/** The subject may follow its verb: "Morgens nimmt Okafor 5 mg". */
const MAY_BE_SUBJECT =
  /(?<=(?<!\b(?:er|sie|Pat\.|Patient(?:in)?|hij|zij|ze|mevrouw|meneer) )\b(?:nimmt|slikt|verordnet) |\bl[oa]s? recet\S{1,4} )/iy

const AND = '(?:y|e|et|und|en|и)'
const JOINT = `(?:,| ${AND}) `
const ENDS_ITEM = new RegExp(String.raw`[,.;]|\r?\n|$| ${AND} `, 'y')
const ITEM = `([${LETTER}][${LETTER}-]{3,24})(${DOSING})?`
const ITEM_BEFORE = new RegExp(`(?<=${WORD_START}${ITEM}${JOINT})`, 'y')
const ITEM_AFTER = new RegExp(`(?:${DOSING})?${JOINT}(?=[${UPPER}])${ITEM}(?=${ENDS_ITEM.source})`, 'y')
const MOST_ITEMS_BEFORE = 4
const MEDICINES =
  'medicaci[oó]n|medicamentos|médicaments|medikation|medikamente|medicação|farmaci|medicatie|medicijnen|препараты|лекарства'
const afterLabel = (labels: string): RegExp =>
  new RegExp(`(?<=${WORD_START}(?:${labels})(?: [${LETTER}]{4,12})? ?: )`, 'iy')
const AFTER_MEDICINES = afterLabel(MEDICINES)
/** These head a therapist's list of patients too. */
const AFTER_TREATMENT = afterLabel('tratamiento|tratamento|traitement|terapia|therapie|лечение')
/** "Toma Sintrom y Garbiñe, su hija, se lo da". */
const MAY_OPEN_CLAUSE = new RegExp(`(?<= ${AND} )[^\\s,]+(?:,| ${AND} )`, 'y')
const afterTaking = lazy(() => new RegExp(`(?<=${WORD_START}${anyOf(foreignCues('takes'))} )`, 'iy'))
const TAKEN_IN_CHINESE =
  /(?:(?<=服用|[口现現改加停]服|静滴|肌注|[,。;]予)|服用|[口现現改加停]服|静滴|肌注|(?<=[,。;])予)[一-鿿]{2,5}(?=[、,。;]| ?\d[\d.]* ?(?:mg|g|ml|毫克|片|粒))/y

/** A generic name, by how it opens and ends, and then how it is given. With three characters it may be a person, as 罗西林 is. */
const CHINESE_DRUG =
  /(?:头孢[一-鿿]{1,4}?|[阿氨哌克红罗左氧环诺莫奥兰泮雷甲替氟硝苯非氯缬厄辛瑞美比卡依二布地沙][一-鿿]{1,4}?(?:西林|[霉黴]素|沙星|[拉硝康]唑|地平|沙坦|他汀|洛尔|普利|双胍|洛芬|匹林|西泮|替丁|米松|韦林))(?=口服|静滴|静注|肌注|外用|[片胶膠颗注]|治疗|过敏| ?\d[\d.]{0,5} ?(?:mg|g|ml|毫克))/y
/** "L-Thyroxin": the letter says which way the molecule turns. */
const ISOMER = /^[LD]-(?=[A-Z][a-z]{5})/

const mayBeBrand = (word: string): boolean =>
  isNobodysName(word) && (LIKE_A_DRUG.test(word) || !isSpelledLikeSurname(word) || isKind(word, Kind.drug))

/** No list holds every name, so an ending that many surnames have (-an, -er, -or) is no sign of a drug. */
export const isSpelledLikeDrug = (word: string): boolean =>
  LIKE_A_DRUG.test(word) && isNobodysName(word) && !isSpelledLikeGivenName(keyOf(word))

export const isOnlyDrug = (word: string): boolean => isKind(word, Kind.drug) && isNobodysName(word)

const isTaken = (text: string, start: number): boolean =>
  isAt(afterTaking(), text, start) || isAt(AFTER_FORM, text, start)

/** The items of a list that stand before a word and right after it, and where the first one starts. */
function listAround(text: string, { start, end }: Span): { others: RegExpExecArray[]; first: number } {
  const others: RegExpExecArray[] = []
  let first = start
  while (others.length < MOST_ITEMS_BEFORE) {
    const item = matchAt(ITEM_BEFORE, text, first)
    if (!item) break
    others.push(item)
    first = text.lastIndexOf(item[1], first - item[1].length)
  }
  const next = matchAt(ITEM_AFTER, text, end)
  return { others: next ? [...others, next] : others, first }
}

/** One for a list that opens as those of medicines do, and one for a medicine in it. */
function signsOfList(text: string, word: Span): number {
  const { others, first } = listAround(text, word)
  if (others.length === 0) return 0
  const isOpened = isAt(AFTER_MEDICINES, text, first) || isTaken(text, first)
  const isHeaded = isOpened || isAt(AFTER_TREATMENT, text, first) || isAt(IS_GIVEN, text, first)
  const isDrug = ({ 1: item, 2: dose }: RegExpExecArray): boolean =>
    isOnlyDrug(item) || (isSpelledLikeDrug(item) && (dose !== undefined || (isHeaded && ONLY_LIKE_A_DRUG.test(item))))
  // With no opening, a person may well stand before a medicine: "Okafor, Lasix".
  if (!isHeaded) return Number(others.some((item) => item.index <= word.start && isDrug(item)))
  return others.some(isDrug) ? 2 : Number(isOpened && others.every(({ 1: item }) => mayBeBrand(item)))
}

/** A dose that is given has its medicine before it, unless the clause opens with whom it is for. */
const GIVEN_AFTER_DOSE = new RegExp(
  `(?<=[${LOWER}]{3}, [^ ]{4,24})(?:${DOSING}) (?:donnée?s?|administrée?s?|gegeben|verabreicht|gegeven|toegediend|administrad[oa]s?|somministrat[oaie]|дано?|введ[её]но?)${WORD_END}`,
  'y',
)
const STRENGTH = new RegExp(String.raw` (?:\d{1,4}(?: (?:${FORM}))?|[A-Z]\d{1,2})$`)
const CHANGED =
  /^(?:aumentat|ridott|sospes|iniziat|somministrat|aumentad|reducid|reduzid|suspendid|suspens|iniciad|retirad|administrad|pautad)[oa]$|^(?:augmenté|diminué|arrêté|donné|arrêt|gestart|gestopt|opgehoogd|abgesetzt|erhöht|reduziert|отмен[её]н|назначен)$/i
const PART_OF_DOSE = new RegExp(String.raw`^(?:\d[\d,/]{0,7})?(?:${UNIT}|${FORM})?$`)

/** "Aumentato Lasix": listed medicines, with nothing but their doses and what was done to them. */
function isAboutListedDrugs(value: string): boolean {
  const others = value.split(/[.,]? /).filter((word) => !PART_OF_DOSE.test(word) && !CHANGED.test(word))
  return others.length > 0 && others.every(isOnlyDrug)
}

export function isForeignBrand(text: string, { start }: Span, value: string): boolean {
  if (value[0] >= '一') {
    if (isAt(CHINESE_DRUG, text, start) && CHINESE_DRUG.lastIndex >= start + value.length) return true
    const taken = matchAt(TAKEN_IN_CHINESE, text, start)?.[0]
    // After these, a person is spoken of.
    return taken !== undefined && taken.length >= value.length && !/[的后时由给和与者人]/.test(taken)
  }
  const hasSpace = value.includes(' ')
  if (hasSpace && isAboutListedDrugs(value) && !value.split(' ').every(isOnlyDrug)) return true
  const brand = hasSpace ? value.replace(STRENGTH, '') : value
  const end = start + brand.length
  if (brand.length < 4 || brand.includes(' ')) return false
  if (ISOMER.test(brand) && (isOnlyDrug(brand.slice(2)) || isOnlyDrug(`levo${brand.slice(2)}`))) return true
  const isDosed = isAt(AS_DOSED, text, end)
  const isTimed = isDosed || isAt(HOW_OFTEN, text, end)
  const itemEnd = hasSpace && /[A-Z]\d{1,2}$/.test(value) ? start + value.length : end
  if (!(isTimed || (text[start - 1] === ' ' && isAt(ENDS_ITEM, text, itemEnd))) || !mayBeBrand(brand)) return false
  if (isDosed && isAt(AS_A_RECIPIENT, text, start) && !isAt(IS_GIVEN, text, start)) return false
  const isSpelledSo = isSpelledLikeDrug(brand)
  const isPlainlySpelledSo = isSpelledSo && ONLY_LIKE_A_DRUG.test(brand)
  if ((isTimed && isPlainlySpelledSo) || (isDosed && isSpelledSo)) return true
  if (!isTimed && !isPlainlySpelledSo && isAt(MAY_BE_SIGNATURE, text, start)) return false
  if (!isTimed && !isSpelledSo && isAt(MAY_OPEN_CLAUSE, text, start)) return false
  if (isTimed && (isAt(IS_GIVEN, text, start) || isAt(GIVEN_AFTER_DOSE, text, end))) return true
  if (isTaken(text, start) && (isTimed ? !isAt(MAY_BE_SUBJECT, text, start) : isSpelledSo)) return true
  return Number(isSpelledSo || isDosed) + signsOfList(text, { start, end: itemEnd }) >= 2
}

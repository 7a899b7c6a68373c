// Signs, tests and scales bear their discoverers' names. "Okafor positive" is a patient's result, so a result alone
// never shows one: it takes a noun, or a name that the list holds.
import type { Span } from '../../../text/edits.ts'
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import { anyOf, isAt, LETTER, matchAt, WORD_END, WORD_START } from '../letters.ts'
import { isNobodysName, isPersonsName, NEAR } from './candidate.ts'
import { isKind, Kind } from './listed.ts'

const RESULT = new RegExp(
  String.raw`:? (?:(?:ist|est|es|é|è|is|beidseits|bds\.|links|rechts|bilat[eé]rale?) )?(?:(?:n[eé]ga|posi)ti(?:v[oa]?|e?f)|(?:отрица|положи)тельн[а-я]+)${WORD_END}`,
  'y',
)
/** A score ends there, while a date, an age or a time goes on. */
const SCORE = /:? (?:de |di |van |von )?\d{1,3}(?:\/\d{2,3})?(?:[,;.)](?!\d)|\r?\n|$| (?:pun[tk]|po[in]|балл))/y
const afterSign = lazy(() => new RegExp(`(?<=${WORD_START}(${anyOf(foreignCues('sign'))}) )`, 'iy'))
/** "Aucun signe de Okafor" says that somebody is missing. */
export const AS_NEWS_OF =
  /(?<=(?:^|\s)(?:aucun|pas de|sans|sin|ning[uú]n|ni|sem|nenhum|nem|nessun|alcun|senza|geen|u[nm]a?|une|een) \S+ \S+ )/iy
/** "Le test de Okafor" may be the patient's. */
const PATIENTS_OWN =
  /^(?:test|score|[ií]nd[ie]|katheter|r[eéi]fle|проб|индекс|krankheit|lymphom|sarkom|demenz|ösophagus|[a-z]+itis)/i
const AS_A_POSTURE = /(?<=[Вв] позе )[А-Я][а-я]+[^вн]а(?![а-я])/y
const COMPOUND = new RegExp(
  `([${LETTER}-]{3,30}?)-(Zeichen|Test|Skala|Score|Index|Syndrom|Reflex|Versuch|Manöver|Katheter|Stadium|Kriterien|schaal|Krankheit|Lymphom|Sarkom|Demenz|Ösophagus|[a-z]{3,16}itis)${WORD_END}`,
  'iy',
)
const HYPHENATED = new RegExp(`(?<=((?:[${LETTER}]{2,20}[-–]){0,2}))[${LETTER}]+(?:[-–][${LETTER}]+){0,2}`, 'y')
const SHARES_NOUN =
  /(?:(?:, [A-Z][\w'’]+){0,3},? (?:and|or) ([A-Z]\w+)(?:['’]s)?)? (?:(?:signs|scales|maneuvers|manoeuvres) (?:were|are)|tests (?:were|are) (?:both )?(?:nega|posi)tive)\b/y
const AFTER_SCORE = /(?<=(\w{3,20}) \d{1,3}(?:\/\d{1,3})?[,;] )/y

/** The characters that Chinese spells foreign names with. */
const TRANSCRIBED =
  '阿埃艾爱奥澳巴拜邦贝本比彼宾波伯勃博布茨达戴丹道德登迪蒂顿多恩尔法菲费芬夫弗福伏盖戈哥格古哈海汉赫亨华霍基吉加杰金津卡凯坎康柯科克肯库奎拉莱兰朗劳勒雷里利列林隆卢鲁伦罗洛马迈麦曼梅蒙米摩莫墨默姆穆纳奈内尼纽诺欧帕佩皮普奇齐乔切琼瑞萨塞赛桑瑟森沙舍施史舒斯松索塔泰坦汤特提廷通图托瓦威韦维温沃乌西希辛欣休逊雅亚耶伊因尤泽扎兹佐'
/** 病 is a verb too, as in 病了, and opens words such as 病情. So the phrase must end with it, or a result follow. */
const CHINESE_EPONYM = new RegExp(
  `[${TRANSCRIBED}]{2,7}(?:氏?(?:综合[征症]|评分(?=\\d)|量表|反射|试验(?=[阴阳]性))|氏[病征症]|征(?=[阴阳]性|[(（][-+])|(?<=[${TRANSCRIBED}]{3})[病征症](?=[,;)。、\\d\\s]|$|患者|多年))`,
  'y',
)

const isSign = (name: string): boolean => isKind(name, Kind.bareEponym)

/** A few people bear even these, but no common name is among them. */
export const isOnlySign = (name: string): boolean => isSign(name) && !isPersonsName(name)

/** The tagger may take a part only of "Charcot-Marie-Tooth". */
function isInJoinedEponym(text: string, { start, end }: Span): boolean {
  if (!/[-–]/.test(text.charAt(start - 1) + text.charAt(end))) return false
  const match = matchAt(HYPHENATED, text, start)
  return match !== null && start + match[0].length >= end && isSign(match[1] + match[0])
}

/** "Signo de Rovsing". The tagger may take in the noun, or the score. */
function isAfterSign(text: string, from: number, value: string): boolean {
  const scale = value.replace(/ \d{1,3}$/, '')
  const [start, end] = [from + scale.lastIndexOf(' ') + 1, from + scale.length]
  const noun = text[start - 1] === ' ' && matchAt(afterSign(), text, start)?.[1]
  if (!noun || from < start - noun.length - 1) return false
  const name = text.slice(start, end)
  const isListed = isKind(name.replace(/(?<=[а-я])[аяы]$/, ''), Kind.eponym)
  if (isAt(RESULT, text, end) || isAt(SCORE, text, end))
    return PATIENTS_OWN.test(noun)
      ? isListed && (isSign(name) || isNobodysName(name))
      : isListed || (isAt(RESULT, text, end) && isNobodysName(name))
  return isAt(AS_A_POSTURE, text, start) || (isListed && isNobodysName(name) && !isAt(AS_NEWS_OF, text, start))
}

const AS_A_DEVICE =
  / (?:(?:is |was |remains )?patent|d\/c['’]?e?d|discontinued|flushed|irrigated|clamped|to gravity|to (?:bedside )?drainage|care (?:done|given|provided))(?=[.,;]|\r?\n|$| (?:at|and|with|per)\b)|(?<=\b(?:has|had|with|needs|[Ii]nserted|[Pp]laced|[Rr]emoved) an? \w{3,16})(?=[.,;]| in\b)/y
const IS_OUT = / (?:is |was )?out\b(?! (?:of|on|sick|with|to|for)\b)/y
const OF_DRAINAGE = /\b(?:void(?:s|ed|ing)?|urin[a-z]+|bladder|PVR)\b/

/** "Foley out" may be said of a nurse, so the rest of its sentence must show the catheter. */
function isDevice(text: string, { end }: Span, value: string): boolean {
  if (!isSign(value)) return false
  return isAt(AS_A_DEVICE, text, end) || (isAt(IS_OUT, text, end) && OF_DRAINAGE.test(text.slice(end, end + NEAR)))
}

const PAIR_WITH_RESULT =
  /(?<=(?:[Ee]xam|[Hh]ips?|[Kk]nee|[Ww]rist|intact)\b[^\n]{0,40})(?:([A-Z]\w+)(?: and |\/)|(?<=([A-Z]\w+)(?: and |\/)))([A-Z]\w+) (?:both |are |were )?(?:neg|pos)(?:ative|itive)?(?=[.,;]|\r?\n|$| bilat)/y

/** "Hips: Ortolani and Barlow negative". */
function isInPairOfSigns(text: string, { start }: Span): boolean {
  const [, first, earlier, second] = matchAt(PAIR_WITH_RESULT, text, start) ?? []
  const pair = second ? [first ?? earlier, second] : []
  return pair.some(isSign) && pair.every((word) => isKind(word, Kind.eponym))
}

const SIGN_BESIDE = new RegExp(
  `(?<=([A-Z][${LETTER}]{2,20})${RESULT.source}(?:[,;]| y| e| et| und| en) )|[${LETTER}]{3,20}(?:${RESULT.source})?(?:[,;]| y| e| et| und| en) ([A-Z][${LETTER}]{2,20})${RESULT.source}`,
  'y',
)
const AFTER_EXAMINATION =
  /(?<=(?:[Aa][bd]dom|algi[ae]|[Pp]alpa|[Ee]xplora|[Ee]same obiettivo|Bauch|[Bb]uik)[^\n]{0,64})/y

/** "Abdomen blando, Murphy negativo, Blumberg negativo". Two patients may have results too, so it takes the examination. */
function isAmongSigns(text: string, { start, end }: Span): boolean {
  if (!isAt(RESULT, text, end) || !isAt(AFTER_EXAMINATION, text, start)) return false
  const [, earlier, later] = matchAt(SIGN_BESIDE, text, start) ?? []
  const other = earlier ?? later
  return other !== undefined && isKind(other, Kind.eponym)
}

export function isFinding(text: string, name: Span, value: string): boolean {
  const { start, end } = name
  if (value[0] >= '一') return isAt(CHINESE_EPONYM, text, start) && CHINESE_EPONYM.lastIndex >= end
  if (isAfterSign(text, start, value)) return true
  if (value.replace(/(?<=-\S+) \d{1,3}$/, '').includes(' ')) return false
  if (value.endsWith('s') && isOnlySign(value.slice(0, -1))) return /^:? \d/.test(text.slice(end, end + 3))
  if (isInJoinedEponym(text, name)) return true
  const compound = (text[end] === '-' || value.includes('-')) && matchAt(COMPOUND, text, start)
  if (compound && start + compound[0].length >= start + value.replace(/ \d+$/, '').length)
    return compound[1]
      .split('-')
      .every((part) => isKind(part, Kind.eponym) || (isNobodysName(part) && !PATIENTS_OWN.test(compound[2])))
  if (isKind(value, Kind.eponym)) {
    if (isDevice(text, name, value) || isInPairOfSigns(text, name) || isAmongSigns(text, name)) return true
    const shared = matchAt(SHARES_NOUN, text, end)
    if (shared) return shared[1] === undefined || isKind(shared[1], Kind.eponym)
    if (isOnlySign(value) && (isAt(RESULT, text, end) || isAt(SCORE, text, end))) return true
  }
  return false
}

/** In "Waterlow 12, Norton 15" the first scale shows that the second is one. */
export function followsScore(before: string): boolean {
  const scale = matchAt(AFTER_SCORE, before, before.length)?.[1]
  return scale !== undefined && isSign(scale)
}

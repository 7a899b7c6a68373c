// Outside English, a short given name after a word of kinship. Such names are often words too, or in no list.
import { isTitle } from '../../../person/name-words.ts'
import { lazy } from '../../../text/memoize.ts'
import { courtesies, foreignCues } from '../cue-words.ts'
import { anyCaseOf, anyOf, LOWER, matchesAt, matchesOf, UPPER, WORD_END, WORD_START } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { mayBeGivenName, ONLY_HERE, personAt, resemblesName } from './person-names.ts'

const isChinese = (word: string): boolean => word >= '一'
const kin = lazy(() => foreignCues('kin').filter((word) => !isChinese(word)))
const afterKin = lazy(() => new RegExp(`${WORD_START}${anyCaseOf(kin())} ([${UPPER}][${LOWER}]{1,15})${WORD_END}`, 'y'))

/** A longer word that nobody knows may be a German compound. */
const LONGEST_UNKNOWN = 5

function isRelativesName(word: string): boolean {
  const lower = word.toLowerCase()
  if (courtesies().has(lower) || kin().includes(lower) || isTitle(lower, false)) return false
  return /[а-яё]{2}/.test(word) || mayBeGivenName(word) || (word.length <= LONGEST_UNKNOWN && resemblesName(word))
}

export const NAMES_AFTER_KIN: TriggeredFinder = {
  trigger: () => kin().map((word) => `${word} `),
  find: (text, places) =>
    matchesAt(afterKin(), text, places)
      .filter(({ 1: word }) => isRelativesName(word))
      .map(({ 0: whole, 1: word, index }) =>
        personAt(word, index + whole.length - word.length, 'introduced-name', ONLY_HERE),
      ),
}

/** Doubled, these are relatives, adverbs and verbs. */
const DOUBLED_IN_WORDS =
  '爸妈媽爷爺奶哥姐弟妹叔姑舅婶嬸伯姥婆公太宝寶娃天年人个個家常往刚剛渐漸慢偷悄好早仅僅明每处處时時谢謝看想试試问問说說'
const AFTER_XIAO_IN_WORDS = '学學时時孩心区區便腿姐组組朋的手肠腸脑腦儿兒女伙狗猫貓'
const PET_NAME = `(?:(?![${DOUBLED_IN_WORDS}])([一-鿿])\\1|小(?![${AFTER_XIAO_IN_WORDS}])[一-鿿]|阿(?![姨婆公妈媽爸姐哥司莫尔爾])[一-鿿])`
const AS_CHILDREN_DO =
  '(?:今天|昨天|明天|最近|又)?(?:得了|生病|病了|发烧|發燒|感冒|咳嗽|住院|请假|請假|哭了|的?(?:妈妈|媽媽|爸爸))'
const petName = lazy(() => {
  const relative = anyOf(foreignCues('kin').filter(isChinese))
  return new RegExp(`${PET_NAME}(?:(?<=${relative}叫?..)|(?<![一-鿿]..)(?=${AS_CHILDREN_DO}))`, 'g')
})

/** A Chinese child is called by one character, doubled or after 小 or 阿: "女儿朵朵", "朵朵生病了". */
export const CHINESE_PET_NAMES: TriggeredFinder = {
  trigger: /éééé/,
  find: (text) =>
    /[一-鿿]/.test(text)
      ? matchesOf(petName(), text).map(({ 0: name, index }) => personAt(name, index, 'introduced-name', ONLY_HERE))
      : [],
}

// Outside English, a short given name after a word of kinship. Such names are often words too, or in no list.
import { isTitle } from '../../../person/names/name-words.ts'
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
/** Given names are made of few characters, and few words are made of two of them. */
const IN_GIVEN_NAMES =
  '建国國志强強伟偉军軍勇杰傑涛濤斌辉輝刚剛峰磊鹏鵬飞飛龙龍海波宏文明永德福贵貴庆慶忠民华華平东東林春秋冬晓曉秀英兰蘭芳丽麗娟敏静靜燕艳艷玲梅红紅霞萍桂凤鳳玉珍淑惠慧婷雪琴云雲莉娜美佳欣怡雨思子梓涵轩軒浩宇俊嘉诗詩琪瑶晨泽澤博睿金宝寶荣榮祥'
const WORDS_OF_THEM =
  '文明|美丽|美麗|美国|美國|英国|英國|德国|德國|英文|德文|英俊|宝贵|宝宝|寶寶|刚刚|剛剛|明明|[刚剛飞飛].|.[刚剛]|.子'
const GIVEN_NAME = `(?!${WORDS_OF_THEM})[${IN_GIVEN_NAMES}]{2}`
const petName = lazy(() => {
  const relative = anyOf(foreignCues('kin').filter(isChinese))
  return new RegExp(
    `${PET_NAME}(?:(?<=${relative}叫?..)|(?<![一-鿿]..)(?=${AS_CHILDREN_DO}))|(?<=${relative}叫?)${GIVEN_NAME}`,
    'g',
  )
})

/** A Chinese child is called by one character, doubled or after 小 or 阿: "女儿朵朵", "朵朵生病了". A grown relative has two: "老公志强". */
export const CHINESE_PET_NAMES: TriggeredFinder = {
  trigger: /éééé/,
  find: (text) =>
    /[一-鿿]/.test(text)
      ? matchesOf(petName(), text).map(({ 0: name, index }) => personAt(name, index, 'introduced-name', ONLY_HERE))
      : [],
}

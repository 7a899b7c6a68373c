// Foreign names in Chinese text, which the tagger cuts short or passes over.
import type { Detection } from '../detection.ts'
import { Language } from '../languages/identify.ts'
import { matchesOf, NAME_WORD } from '../letters.ts'
import { isOrdinaryWord } from '../tagger/tag-names.ts'
import { PADDING, type Tokens } from '../tagger/tokens.ts'
import { mayBeGivenName, ONLY_HERE, personAt } from './person-names.ts'

/** The words for people end in few characters. */
const AFTER_LABEL = new RegExp(
  `:(?<=(?:[人者傭佣員员師师姨母父妻夫]|姓名|[護护社義义]工|家[長长]|[醫医]生): ?) ?(${NAME_WORD}(?: ${NAME_WORD}){0,3})(?![\\w@]|\\.\\w)`,
  'g',
)
/** The characters that foreign sounds are written with. */
const SOUNDS =
  '阿埃艾爱安昂奥巴拜班邦保贝本比彼宾波伯博布查达戴丹道德登迪蒂丁东杜顿多厄恩尔法凡菲费芬丰夫弗福盖甘冈戈哥格根贡古哈海罕汉豪赫亨洪胡华霍基吉加贾江杰捷金津卡凯坎康考柯科克肯孔库夸奎昆拉莱兰朗劳勒雷蕾黎里理利莉丽力烈林琳隆卢鲁路伦罗洛马玛买麦迈曼芒梅门蒙孟米密敏明摩莫默姆木慕穆纳娜乃奈南内尼妮涅宁纽努诺欧帕派潘庞佩彭皮平珀普齐奇恰乔切钦琴丘热日荣茹瑞若撒萨塞赛桑瑟森沙莎珊尚绍舍申什施史士舒丝司思斯松苏索塔泰坦汤唐特提廷通图吐托瓦万旺威韦维温文翁沃乌伍西希锡夏肖谢辛欣休逊雅亚扬耶叶伊依因英尤约泽扎詹芝朱卓兹孜佐爾馬羅納維亞蘭麗薩魯'
/** No list has them all, so any other character may stand between two, unless it is a small word. */
const SOUND = `(?:[${SOUNDS}]|(?![的是在和与與及等说說于也已了到从给对])[一-鿿](?=[${SOUNDS}]))`
const DOTTED = new RegExp(`[·•・‧](?<=([${SOUNDS}]{2,6}[一-鿿]?).)${SOUND}{2,7}(?:[·•・‧]${SOUND}{2,7}){0,2}`, 'g')

export function findNamesAmongChinese(text: string, tokens: Tokens): Detection[] {
  if (!tokens.language.subarray(PADDING, tokens.limit).includes(Language.zh)) return []
  const labelled = matchesOf(AFTER_LABEL, text)
    .filter(
      ({ 1: name }) =>
        /[a-z]/.test(name) &&
        name.split(' ').some((word) => mayBeGivenName(word) || !isOrdinaryWord(word.toLowerCase())),
    )
    .map(({ 0: whole, 1: name, index }) => personAt(name, index + whole.length - name.length, 'name-label', ONLY_HERE))
  const dotted = matchesOf(DOTTED, text).map(
    ({ 0: rest, 1: first, index }): Detection => ({
      type: 'PERSON',
      start: index - first.length,
      end: index + rest.length,
      confidence: ONLY_HERE,
      detector: 'dotted-name',
    }),
  )
  return [...labelled, ...dotted]
}

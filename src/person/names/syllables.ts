import { wordSet } from '../../text/word-list.ts'

/*
 * Chinese, Korean and Vietnamese given names are made freely of one or two syllables, so no list holds them all, and
 * nearly any change of a letter gives another name. Words are folded.
 */

export interface SyllabicCustom {
  /** Matches a word of one or two syllables. */
  givenName: RegExp
  /** The commonest first. */
  surnames: readonly string[]
}

const oneOf = (words: string): string => `(?:${[...wordSet(words)].join('|')})`

function custom(syllable: string, surnames: string): SyllabicCustom {
  return { givenName: new RegExp(`^(?:${syllable}){1,2}$`), surnames: [...wordSet(surnames)] }
}

const PINYIN = [
  `${oneOf('zh ch sh [gkhzcsr]')}${oneOf('a ai an ang ao e ei en eng ong ou u ua uai uan uang ui un uo')}`,
  `${oneOf('zh ch sh [zcsr]')}i`,
  `[bpmfdtnl]${oneOf('a ai an ang ao e ei en eng i ian iang iao ie in ing iu o ong ou u uan ui un uo')}`,
  `[jqx]${oneOf('i ia ian iang iao ie in ing iong iu u uan ue un')}`,
  `y${oneOf('a an ang ao e i in ing ong ou u uan ue un')}`,
  `w${oneOf('a ai an ang ei en eng o u')}`,
  oneOf('ai an ang ao en er ou'),
].join('|')
/** As Hong Kong, Taiwan, Singapore and Malaysia write them. */
const OTHER_CHINESE = `${oneOf('ch ts tz hs kw sh ng [bpmfktlhswy]')}${oneOf(`
  ah ai ak am an ang at au ee eh eng eong eow eung ew ian iang iao ieh ien iew ih ik im in ing ip it iu ock oh oi ok ong oo ook oon
  u uan uen ui uk un ung
`)}`
const KOREAN = `${oneOf('ch sh [bdghjkmnprstwy]')}?${oneOf('a ae e ee eo eu i o oo u ui wa wo ya ye yeo yo yoo you yu')}${oneOf('ng [klmnh]')}?`
const VIETNAMESE = `${oneOf('ch gh gi kh ng ngh nh ph qu th tr [bcdghklmnrstvx]')}?${oneOf(
  'a ai ao au ay e eo eu i ia ie ieu iu o oa oai oe oi u ua ue ui uo uoi uu uy uye y ye',
)}${oneOf('ch ng nh [cmnpt]')}?`

export const SYLLABIC_CUSTOMS: Record<'chinese' | 'korean' | 'vietnamese', SyllabicCustom> = {
  vietnamese: custom(
    VIETNAMESE,
    `nguyen tran le pham huynh hoang phan vu vo dang bui do ngo ho duong ly truong dinh trinh luong doan dao vuong luu ta
     trieu quach phung cao lam mai ha`,
  ),
  korean: custom(
    KOREAN,
    `kim lee park choi jung jeong kang cho yoon jang lim han oh shin kwon hwang ahn song yoo hong jeon seo chung pak choe
     yun rhee bae baek ko moon yang son heo noh kwak ryu nam shim cha koo yi jo`,
  ),
  chinese: custom(
    `${PINYIN}|${OTHER_CHINESE}`,
    `wang li zhang liu chen yang huang zhao wu zhou xu tan wong chan lee lim ng sun ma zhu hu guo he gao lin luo zheng liang
     xie song tang han feng deng cao peng zeng xiao tian dong yuan pan cai jiang yu du ye cheng su lu ding ren shen yao cui
     zhong liao fan jin shi jia xia fu zou xiong qin qiu yin xue duan hou gu mao gong shao qian dai kong chang cheung leung
     lau lam ho chow chu tsai hsu hsieh kuo chiu chou ong goh teo chua koh tay yeo yip kwok tsang chong wei fang foo khoo ooi
     teoh toh loh yap seah chia kwan fung yeung mak chiang`,
  ),
}

const CUSTOMS = Object.values(SYLLABIC_CUSTOMS)
const RANKS = new Map<string, number>()
for (const { surnames } of CUSTOMS)
  for (const [rank, name] of surnames.entries()) RANKS.set(name, Math.min(rank, RANKS.get(name) ?? rank))

/** Vietnamese puts Thi or Van before the given name of most women and men. They tell nobody apart, and are often left out. */
export function isVietnameseMarker(word: string): boolean {
  return word === 'thi' || word === 'van'
}

/** The word's place among the commonest surnames of any of the three, or Infinity. */
export function syllabicSurnameRank(word: string): number {
  return RANKS.get(word) ?? Infinity
}

/** The custom under which one word is a surname and all the others are given names, if there is one. */
export function customOf(surname: string, givenNames: readonly string[]): SyllabicCustom | undefined {
  return CUSTOMS.find(
    ({ surnames, givenName }) => surnames.includes(surname) && givenNames.every((word) => givenName.test(word)),
  )
}

/** Whether both are two syllables of pinyin, which few names of other languages are. */
export function arePinyin(one: string, other: string): boolean {
  return TWO_OF_PINYIN.test(one) && TWO_OF_PINYIN.test(other)
}

const TWO_OF_PINYIN = new RegExp(`^(?=.{5})(?:${PINYIN}){2}$`)
const ONE_SYLLABLE = new RegExp(`^(?:${PINYIN}|${VIETNAMESE})$`)

/** Of the two languages that write tones. */
export function isOneSyllable(word: string): boolean {
  return ONE_SYLLABLE.test(word)
}

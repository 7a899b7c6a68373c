import { foldText, foldWords, repairMojibake } from '../../text/fold.ts'
import { clue } from '../clues.ts'
import { isPlaceholder } from '../placeholders.ts'
import { NONE } from '../reading.ts'
import type { Sex } from '../sex.ts'
import { spellOutArabicNames } from './arabic-names.ts'
import { CREDENTIALS, GENERATIONS, isTitle, NAME_PLACEHOLDERS, sexOfTitle, WORDS_FOR_NO_NAME } from './name-words.ts'
import { isOneSyllable, isVietnameseMarker, syllabicSurnameRank } from './syllables.ts'

/** A hyphenated name is one token with a space in it ("jean luc"), so that it is never split between fields. */
export type NameTokens = string[]

export const LONGEST_NAME = 150

const ONLY_LETTERS = /^[A-Za-z]+(?: [A-Za-z]+)*$/
const BIRTH_NAME = /\( ?(?:nee|born|formerly|geb)\b\.? ?([^)]*)\)|\b(?:nee|formerly) (?=\w)/g
/** Notes that people type into a name cell: "Ana Ruiz - DO NOT MAIL", "Ana Ruiz *duplicate*". */
const REMARK = /(?<=[a-z.])[ ,*:-]+(?:do not (?:mail|call|contact|use|solicit|email)|duplicate|inactive|moved away)\b.*/
const SPEAKS_OF_NO_NAME =
  /\b(names?|nombre|unknown|unidentified|unnamed|anon\w*|an[oó]nim[oa]|desconocid[oa]|caller \w+|\w+ caller|declined|refused|withheld|illegible|requested|pending|attendee|ticket holder|plus one|voice ?mail|walk[ -]?in|hung up)\b|(not|n['’]?t) (say|give|state|identify)\b/i
/** Folding would spell these out. */
const PICTURES = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu
/** Folding would make it the name Dona. */
const DONA = /^d(?:oña|\.?ª)\.? /i
const DOTTED_CREDENTIAL = /\b(?:ph\. ?d|m\.d|d\.d\.s|j\.d|r\.n|ed\.d)\b\.?$/

/** The stretches between commas, as folded words. Asides must have been taken out. */
export function tokenizeName(text: string): NameTokens[] {
  if (ONLY_LETTERS.test(text) && !/ (nee|formerly|do not|duplicate|inactive|moved)\b/i.test(text))
    return [text.toLowerCase().split(' ')]
  const folded = foldText(spellOutArabicNames(text.replace(PICTURES, ' ').replace(DONA, 'Sra '))).replace(
    BIRTH_NAME,
    ' $1 ',
  )
  return folded
    .replace(REMARK, '')
    .replace(DOTTED_CREDENTIAL, (credential) => credential.replace(/[. ]/g, ''))
    .replace(/[&+]/g, ' and ')
    .replace(/ ?- ?/g, '-')
    .replace(/' /g, "'")
    .split(',')
    .map((stretch) =>
      stretch
        .split(/[ ./_]+/)
        .map(foldWords)
        .filter(Boolean),
    )
    .filter((tokens) => tokens.length > 0)
}

/** The same words, whatever commas stand between them. `flat` is slow, and few names have a comma. */
export function wordsOfName(text: string): NameTokens {
  const stretches = tokenizeName(text)
  return stretches.length === 1 ? stretches[0] : stretches.flat()
}

/** Removes leading titles, and gives the sex that they imply. `namesNeeded` must follow a title that may be a name. */
export function takeTitles(tokens: NameTokens, namesNeeded: number): Sex {
  if (tokens.length === 0 || !isTitle(tokens[0].split(' ')[0], true)) return ''
  const sexes = new Set<Sex>()
  for (let taken = 0; tokens.length > 0; taken++) {
    const isFollowedByName = tokens.slice(1).filter((token) => token.length > 1).length >= namesNeeded
    const joinsTitles =
      taken > 0 && /^(and|med|dent|vet|univ|phil|jur|rer|nat|habil)$/.test(tokens[0]) && tokens.length > 1
    if (!joinsTitles && !tokens[0].split(' ').every((word) => isTitle(word, isFollowedByName))) break
    sexes.add(sexOfTitle(tokens[0]))
    tokens.shift()
  }
  sexes.delete('')
  return sexes.size === 1 ? [...sexes][0] : ''
}

/** Removes trailing suffixes and degrees, leaving at least `keep` tokens, and gives the generation if one is named. */
export function takeSuffixes(tokens: NameTokens, keep: number, surnameAt = 0): string {
  let generation = ''
  while (tokens.length > keep) {
    const last = tokens[tokens.length - 1]
    // Senior and Filho are surnames too, where nothing else is left to be one.
    if (tokens.length <= surnameAt && /^(senior|junior|filho|fils|pere)$/.test(last)) break
    const endsInThe = generation !== '' && last === 'the'
    if (!GENERATIONS.has(last) && !CREDENTIALS.has(last) && !endsInThe) break
    generation ||= GENERATIONS.get(last) ?? ''
    tokens.pop()
  }
  return generation
}

export function isNamePlaceholder(text: string): boolean {
  return isPlaceholder(text, NAME_PLACEHOLDERS) || /^anonymous\b/i.test(text) || saysNoNameIsKnown(text)
}

/** "(no name given)", "Caller would not say", "Unknown female": no word of it is a name. */
function saysNoNameIsKnown(text: string): boolean {
  return (
    SPEAKS_OF_NO_NAME.test(text) &&
    foldWords(text)
      .split(' ')
      .every((word) => WORDS_FOR_NO_NAME.has(word))
  )
}

/** A stray digit is a typo; an email, a date or a sentence is a cell in the wrong column. */
export function canBeName(text: string): boolean {
  if (text.length > LONGEST_NAME || text.includes('@')) return false
  return !/\d/.test(text) || text.replace(/\P{L}/gu, '').length > text.replace(/\D/g, '').length
}

/** "Mc Donald" and "O Dwyer" are one word each, and "Ortega y Gasset" is two surnames. */
export function joinFamilyName(tokens: NameTokens): string {
  if (tokens.length === 1 && !tokens[0].includes(' ')) return tokens[0]
  return tokens
    .join(' ')
    .replace(/\b(mc|mac|o|d) (?=[a-z]{3})/g, '$1')
    .replace(/\bsainte? /, 'st ')
    .replace(/(?<=[a-z]{3}) [yei] (?=[a-z]{3})/, ' ')
}

/** Tone marks and Han signs tell apart names that fold alike: Thúy and Thùy, 伟 and 薇. */
export function marksOf(text: string): readonly string[] {
  if (!/[^ -~]/.test(text)) return NONE
  const codesOf = (signs: string): string =>
    [...signs]
      .map((sign) => sign.codePointAt(0)?.toString(16))
      .sort()
      .join('')
  const written =
    repairMojibake(text)
      .normalize('NFD')
      .toLowerCase()
      .match(/\p{sc=Han}|[\p{sc=Latin}\p{M}]+/gu) ?? []
  const marks = written.flatMap((word) => {
    const folded = foldWords(word)
    const codes = codesOf(word.replace(/[a-z]/g, ''))
    return folded === '' || !isOneSyllable(folded) ? [] : [{ folded, codes }]
  })
  // In a name that is written with its tones, a syllable without any has the level tone.
  const isToned = marks.length === written.length && marks.some(({ codes }) => codes !== '')
  const counts = ({ folded, codes }: (typeof marks)[number]): boolean =>
    codes !== '' || (!isVietnameseMarker(folded) && syllabicSurnameRank(folded) === Infinity)
  return isToned ? marks.filter(counts).map(({ folded, codes }) => clue('mark', `${folded}=${codes}`)) : NONE
}

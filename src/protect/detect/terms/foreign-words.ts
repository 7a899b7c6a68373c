// Outside English the tagger leans on capitals, and a form or a note gives them to jobs, illnesses, labels and currencies.
import { lazy } from '../../../text/memoize.ts'
import { foreignCues, slang } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { introductionBefore } from '../finders/introduced-names.ts'
import { Language } from '../languages/identify.ts'
import { anyOf, isAt, LETTER, LOWER, UPPER, WORD_END } from '../letters.ts'
import type { Tokens } from '../tagger/tokens.ts'
import { isNobodysName } from './candidate.ts'
import { isCompound, isPlainWords, withoutAmount } from './plain-words.ts'

const JOB =
  /(?:er[oa]|dora?|tora?|ista|nte|[aá]ri[oa]|eir[oa]|eur|euse|trice|i[eè]re?|ien(?:ne)?|tore|ai[oa]|er|erin|kraft|hilfe|ster|[щчн]иц[аы]|[щчн]ик|тель|ист(?:ка)?|[её]р(?:ша)?|[工员員师師])$/
const ILLNESS =
  /.{3}(?:algi[ae]|itis|ite|os[ei]s?|[eéä]mi[ae]|pat[h]?[ií][ae]|oma?|[ae]nsi[oó]n|tonie|ия|ит|оз|ома)$|.[炎症癌]$/
const CURRENCY =
  /^(?:\d[\d.,]{0,12} ?)?(?:EUR|USD|GBP|CHF|BRL|MXN|COP|ARS|CLP|RUB|UAH|PLN|RON|CNY|RMB|XOF|F?CFA|Euros?|[欧歐美日港澳加]元|英[镑鎊]|[卢盧]布|人民[币幣]|[台港][币幣])$/
const AFTER_AMOUNT = /(?<=[\d万萬千百] ?)|\d/y
/** "AZR-Nr", "BG-Nummer" and "n.º SNS". */
const NAMES_A_NUMBER = /^(?:[A-Z][A-Za-z]{0,2}[A-Z]\.?-(?:Nr|Nummer|nummer|nr|ID)|[Nn]\.?[º°] [A-Z]{2,4})\.?$/
const BEFORE_NUMBER = /\.?:? [A-Z]{0,3}\d{3}/y
/** What is measured ends as an abstract noun does, and has its unit. */
const AS_MEASURED = /(?<=\S{5}(?:ti[eo]n?|ción|ção|zione|ung|ция)):? \d{2,3} ?(?:%|mmHg|\/min)/y
/** No family, street or town ends so, and firms that do open with a name. */
const ABSTRACT_COMPOUND = new RegExp(
  `^[${UPPER}][${LOWER}]{11,40}(?:ung(?:en)?|heit|keit|nis|heid|(?:klar|ker|ig|del|leid)ing)$`,
)
const OPENS_SENTENCE = /(?<=^|\n|(?:[:!?]|[a-zа-я]{5}\.) )[^\s:]{1,12}(?=[,!]|\r?\n|$)/y

const cues = lazy(() => {
  const afterLabel = (kind: 'occupation' | 'diagnosis'): RegExp =>
    new RegExp(`(?<=(?<![${LETTER}]|\\ba )${anyOf(foreignCues(kind))} ?: ?)`, 'iy')
  const heading = anyOf(foreignCues('heading'))
  return {
    occupation: afterLabel('occupation'),
    diagnosis: afterLabel('diagnosis'),
    heading: new RegExp(
      String.raw`(?:V\.a|Z\.n)\. [A-Z]{2,5}${WORD_END}|${heading}(?:\.(?![${LETTER}])| ?:|(?= \d))`,
      'y',
    ),
    schemes: new Set(foreignCues('scheme')),
    deeds: new Set(foreignCues('acts')),
  }
})

function isAbstractCompound(value: string): boolean {
  if (!ABSTRACT_COMPOUND.test(value)) return false
  return isCompound(value.toLowerCase(), /(?:ing|heid)$/.test(value) ? Language.nl : Language.de)
}

const BESIDE_CAPITAL = new RegExp(`(?<=[${UPPER}][${LETTER}.]{0,24} )|[^ ]{1,8} [${UPPER}]`, 'y')
const AFTER_INCOME =
  /(?<=(?:[Rr]essources|[Rr]evenus?|[Ii]ngresos|[Rr]end[a-z]{1,7}|[Rr]eddito|[Ee]inkommen|[Ii]nkomen) ?: |\s[Ll]['’]|\sune? )/y

function isForeignWord(text: string, { start, end }: Detection, next: Detection | undefined): boolean {
  const value = text.slice(start, end)
  const { occupation, diagnosis, heading, schemes, deeds } = cues()
  const words = value.toLowerCase().split(' ')
  if (words.every((word) => slang().has(word)))
    return value === value.toLowerCase() || (isAt(OPENS_SENTENCE, text, start) && isNobodysName(value))
  if (CURRENCY.test(value)) return isAt(AFTER_AMOUNT, text, start)
  if (NAMES_A_NUMBER.test(value)) return isAt(BEFORE_NUMBER, text, end)
  // "Pat" is a name too, so it must open a line and have the patient after it.
  if (isAt(heading, text, start) && heading.lastIndex >= end)
    return (
      isNobodysName(value.split(' ').at(-1) ?? '') ||
      (text[start - 1] !== ' ' && text.startsWith('. ', end) && next?.start === end + 2)
    )
  if (value.includes(' ') || introductionBefore(text, start) !== undefined) return false
  if (schemes.has(value))
    return isAt(AFTER_INCOME, text, start) || (isNobodysName(value) && !isAt(BESIDE_CAPITAL, text, start))
  const isWord =
    (JOB.test(value) && isAt(occupation, text, start)) ||
    (ILLNESS.test(value) && isAt(diagnosis, text, start)) ||
    isAt(AS_MEASURED, text, end) ||
    (text[end] === ' ' && deeds.has(value.toLowerCase())) ||
    isAbstractCompound(value)
  return isWord && isNobodysName(value)
}

/** For a text that is not all English. */
export const withoutForeignWords = (text: string, tokens: Tokens, names: Detection[]): Detection[] =>
  names
    .filter((name, at) => !isForeignWord(text, name, names[at + 1]) && !isPlainWords(text, tokens, names, at))
    .flatMap((name) => withoutAmount(text, tokens, name))

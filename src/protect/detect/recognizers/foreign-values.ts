// Values too short or too plain to have a shape, which only their wording in another language shows.
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import { anyOf, LETTER, UPPER, WORD_END, WORD_START } from '../letters.ts'
import { phrases, type Recognizer } from '../recognizer.ts'
import { startsWithDate } from './date.ts'
import { isPlaceholder } from './not-values.ts'

const YEAR = String.raw`(?:19|20)\d\d`
const ENDS_NUMBER = String.raw`(?![\w/]|[ .,:-]\d)`
const PHONE_WORDS = phrases(
  'tel., tel:, tél, telefon, teléfono, téléphone, telefoon, tfno, тел., тел:, телефон, 电话, 電話',
)
const LEGAL_FORMS = phrases('ооо, оао, зао, пао, ао, ип, тоо, ано, нко, муп, гуп, гбу, мбу')
const FIRMS = phrases(
  'firma, société, entreprise, empresa, ditta, azienda, bedrijf, фирма, фирме, фирмы, компания, компании',
)
const QUOTES = ['«', '"', '„', '“']

/** "Clave" is any key, and a "digicode" has digits. */
const PASSWORDS = [
  ...foreignCues('password').filter((word) => word < '一' && !/^(?:clave|digicode)$/.test(word)),
  ...phrases('mi clave, tu clave, su clave, clave del wifi, la password'),
]
const ASIDES = 'trouwens, hoor, übrigens, glaube ich, und, aber, en, maar, y, pero, et, mais, e, ma, mas, и, но, если'
const states = lazy(() => new Set(foreignCues('state')))
/** Russian tells a password with no verb, so a verb or an adverb may stand in its place. */
const RUSSIAN_VERB = /(?:[аяеиыо]л[аи]?|[тч][ьи]|[еёиюуая]т|[еи]шь|те|[ую]|с[яь]|[ёе]н|но|[жнш]и|нь|ай)$/

const PARTICIPLE = /^ge.{3,16}(?:[dt]|en)$|(?:ée?|[ai]da|[aiu]ta|iert)$/

export const FOREIGN_VALUES: Recognizer[] = [
  {
    name: 'told-password',
    type: 'SECRET',
    trigger: PASSWORDS,
    startsAtTrigger: true,
    pattern: () => {
      const verb = anyOf(['is', ...foreignCues('is')])
      const told = `(?: [${LETTER}'’-]{1,16}){0,5}? ${verb}:?|(?<=пароль) (?:от|для) [а-яёa-z-]{2,16}(?<!ого|ой|его|ей)`
      const ends = String.raw`(?=["»”“]|[.,!]?(?:\r?\n|$)|[.,!] | ${anyOf(ASIDES)}${WORD_END})`
      return new RegExp(`${WORD_START}${anyOf(PASSWORDS)}(?:${told}) ["«„“]?(?<value>[${LETTER}]{4,32})${ends}`, 'i')
    },
    validate: (word) =>
      !states().has(word.toLowerCase()) && !RUSSIAN_VERB.test(word) && !PARTICIPLE.test(word) && !isPlaceholder(word),
    confidence: 0.55,
  },
  {
    // In a small town a number has five digits.
    name: 'phone',
    type: 'PHONE',
    trigger: PHONE_WORDS,
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        String.raw`${WORD_START}${anyOf(PHONE_WORDS)}[а-яo]{0,2}[.:]{0,2} ?(?<value>\d{5,6}|\d\d?[ -]\d\d[ -]\d\d|\d{2,3}[ -]\d{3})${ENDS_NUMBER}`,
        'i',
      ),
    validate: (value) => !startsWithDate(value) || /^\d-/.test(value),
    confidence: 0.55,
  },
  {
    name: 'birth-date',
    type: 'DATE_OF_BIRTH',
    trigger: phrases('г.р, г. р, г/р, года рожд, год рожд, jahrgang, jg., geboortejaar, 年生, 年出生'),
    pattern: () =>
      new RegExp(
        String.raw`(?<![\w./-])${YEAR}(?= ?(?:г\. ?р|г/р)(?![а-яё])| года? рожд| ?年出?生(?![一-鿿]))|(?<=(?:(?<!(?:[Ww]ein|Sekt|Abitur)[^.\n]{0,16})Jahrgang|Jg\.|[Gg]eboortejaar|[Гг]од рождения):? )${YEAR}${ENDS_NUMBER}`,
      ),
    confidence: 0.6,
  },
  {
    // Many a firm is named with everyday words, which only its quotes set apart.
    name: 'quoted-firm',
    type: 'ORGANIZATION',
    trigger: [...LEGAL_FORMS, ...FIRMS].flatMap((word) => QUOTES.map((quote) => `${word} ${quote}`)),
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        `${WORD_START}${anyOf([...LEGAL_FORMS, ...FIRMS])} [«"„“] ?(?<value>[${UPPER}][${LETTER}\\d &.'’-]{0,48}[${LETTER}\\d])(?= ?[»"“”])`,
        'i',
      ),
    confidence: 0.55,
  },
]

import { END_OF_TIME } from '../../../person/moments.ts'
import { ENGLISH_MONTHS, monthNames } from '../../../person/months.ts'
import { foreignCues } from '../cue-words.ts'
import { anyOf, LETTER } from '../letters.ts'
import { phrases, type Recognizer } from '../recognizer.ts'

const MONTH = `(?:${ENGLISH_MONTHS.flat()
  .toSorted((a, b) => b.length - a.length)
  .join('|')})`
const DAY = '(?:0?[1-9]|[12]\\d|3[01])'
const ORDINAL = `${DAY}(?:st|nd|rd|th)?`
const YEAR = '(?:1[89]|20)\\d\\d'
const SHORT_YEAR = String.raw`,? (?:['’]\d\d|\d\d(?=[.,;)]?(?:\r?\n|$)|[.,;)] ))`

const IN_DIGITS = [
  `${YEAR}[-/.](?:0?[1-9]|1[0-2])[-/.]${DAY}`,
  `${DAY}[-/.]${DAY}[-/.]${YEAR}`,
  `${DAY}(?:/${DAY}/|-${DAY}-)\\d\\d`,
].join('|')
/** Midnight is how programs write a date that has no time. */
const WITH_TIME = String.raw`${YEAR}-\d\d-\d\d[T ](?!00:00)\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?`
const IN_WORDS = [
  `${ORDINAL}(?: of |[ ./-]{0,2})${MONTH}(?:[ .,/-]{0,3}${YEAR}|[/-]\\d\\d|${SHORT_YEAR})?`,
  `${MONTH}[ ./-]{1,2}(?:${YEAR}|(?:the )?${ORDINAL}(?:[ ,/-]{1,2}${YEAR}|${SHORT_YEAR})?)`,
].join('|')
/** Short forms are English words too, as in "3 out of 4" and "2 set". */
const anyMonth = (shortest: number): string =>
  anyOf(
    monthNames()
      .map(([name]) => name)
      .filter((name) => name.length >= shortest),
  )
const FOREIGN_DAY = `${DAY}(?:\\.|er|º|°|-го)?(?: de)?[ /-]`
const OF_YEAR = `\\.?(?: del?(?: año)?)?[ /-]${YEAR}`
const IN_CHINESE =
  '(?:(?:民[國国] ?\\d{2,3}|(?:\\d\\d){1,2}) ?年 ?)?\\d\\d? ?月 ?\\d\\d? ?[日号]|\\d{4} ?年 ?\\d\\d? ?月|(?:[〇零一二三四五六七八九]{2,4}年|(?:\\d\\d){1,2}年)?[一二三四五六七八九十正腊]{1,2}月(?:[一二三四五六七八九十廿]{1,3}[日号]|初[一二三四五六七八九十])'
const IN_ANY_LANGUAGE = `${FOREIGN_DAY}[a-zà-żа-я]{3,12}${OF_YEAR}|${IN_CHINESE}`

const UNITS = 'one|two|three|four|five|six|seven|eight|nine'
const SPOKEN_DAY = `(?:the )?(?:(?:twenty|thirty)[ -])?(?:first|second|third|[a-z]{3,9}th)`
const SPOKEN_YEAR = `(?:(?:nineteen|twenty|two thousand(?: and)?)[ -])?(?:(?:[a-z]{3,5}ty|oh)(?:[ -](?:${UNITS}))?|[a-z]{3,5}teen|ten|eleven|twelve|${UNITS})|two thousand|${YEAR}`
const SPOKEN_NUMBER = `(?:oh )?(?:(?:twenty|thirty)[ -])?(?:${UNITS})|ten|eleven|twelve|[a-z]{3,5}teen|twenty|thirty`
const AS_SPOKEN = `(?:${SPOKEN_NUMBER}),? (?:${SPOKEN_NUMBER}),? (?:${SPOKEN_YEAR})|(?:${MONTH} (?:${SPOKEN_DAY}|${ORDINAL})|${SPOKEN_DAY} of ${MONTH})(?:,? (?:of )?(?:${SPOKEN_YEAR}))|${MONTH} ${SPOKEN_DAY}|${SPOKEN_DAY} of ${MONTH}`
const FOREIGN_NUMBERS = [
  'prime(?:ro|iro)|primo|premier|die[zc][a-zé]{0,8}|dez[a-z]{0,8}|dix|on[cz]e|do[cz]e|douze|tre[cz]e|treize|(?:c|qu)ator[cz]e|quin[cz]e|seize',
  '[a-z]{0,7}dici[a-z]{0,8}|(?:ve?int|vingt|vent|tre?int|trent)[a-zéóú]{0,8}|[a-zäöü]{2,18}[st]ten|(?:zwei|vier|fünf|sieb|ach|neun|elf|zwölf|[a-zü]{0,5}zehn)ten',
  '[a-z]{0,6}tien|elf|twaalf|[a-zë]{0,8}(?:twintig|dertig)|двадцать|тридцать|[а-яё]{3,12}(?:ого|ьего)',
].join('|')
/** "Dos de junio de 2015", and "dos de junio de dos mil quince". */
function spokenAbroad(): string {
  const number = `(?:${anyOf(foreignCues('digits'))}|${FOREIGN_NUMBERS})`
  const ofYear = `(?:${number}|[a-z]{0,8}(?:mil(?:le|a)?|ci?ent(?:os?|s)?|[ae]nt[ae])[a-z]{0,12})(?![a-zà-ÿ])`
  const joint = '[ -](?:(?:y|e|et)[ -])?'
  return `${number}(?:${joint}${number})?(?: de)? ${anyMonth(3)}(?:${OF_YEAR}|(?: del?)? ${ofYear}(?:${joint}${ofYear}){1,5})?`
}
const FEAST = `(?:(?:christmas|new year['’]?s|(?:st\\.? )?(?:valentine|patrick)['’]?s)(?: day| eve)?|(?:boxing|independence|leap) day|halloween|easter(?: sunday)?|thanksgiving),? (?:of |in )?${YEAR}`
/** Writings that are dates only where a birth date is expected. */
const LOOSE = `${DAY}[ ./-]{1,2}[IVX]{1,4}[ ./-]{1,2}${YEAR}|${YEAR}[01]\\d[0-3]\\d|[0-3]\\d[0-3]\\d(?:${YEAR}|\\d\\d)|\\d\\d?(?:[ ./-]| [/-] |[.,] )\\d\\d?(?:[ ./-]| [/-] |[.,] )\\d{2,4}|\\d{4}-\\d\\d-\\d\\d|${YEAR}, ?\\d\\d?, ?\\d\\d?|(?<=--)[01]\\d-?[0-3]\\d|${DAY}/(?:${YEAR}|${DAY})(?![ -]?(?:wk|week|lb))|${DAY} de [a-zç]{4,10}`

/** A chat program writes the day and the time before each speaker. */
const OPENS_TURN = String.raw`(?<=\n[[(]?)[\d./-]{6,10},? \d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?:[\])] | - )[^:\n]{1,40}: `

/** What may be the date in an answer to a question about a birth. */
export const ANSWERED_DATE = `${IN_DIGITS}|${IN_WORDS}|${LOOSE}`

const STARTS = `(?=[0-9〇一二]|[adfjmnos][aceopu][bcglnprtvy])`
const standingAlone = (source: string, starts = STARTS): RegExp =>
  new RegExp(`${starts}(?<![A-Za-z0-9]|\\d[./-])(?:${source})(?![0-9]|(?!T\\d)[A-Za-z]|[./]\\d)`, 'i')

const LEADING_DATE = new RegExp(`^(?:${IN_DIGITS}|${END_OF_TIME})(?![\\d-])`)

export function startsWithDate(value: string): boolean {
  return LEADING_DATE.test(value)
}

/** A day, a month and a year. */
export const FULL_DATE = `${IN_DIGITS}|${ORDINAL}[ -]${MONTH},?[ -]${YEAR}|${MONTH}\\.? ${ORDINAL},? ${YEAR}`

export const BIRTH_WORDS = [
  ...phrases(
    'born, dob, dobs, d o b, birth, birthdate, birthdates, birthday, birthdays, bday, bdate, birthdt, b d, dateofbirth',
  ),
  ...foreignCues('born'),
]
const BIRTH_TRIGGERS = [
  ...phrases('born, dob, d.ob, do.b, d.o.b, d o b, d/o/b, d_o_b, d-o-b, birth, bday, b-day, bdate, b/d, b.d'),
  ...foreignCues('born'),
]
const BIRTH_INITIALS = phrases(
  'DN, D.N, D/N, d.n, DdN, D.d.N, d.d.n, FN, F.N, F/N, f.n, FdN, FDN, Gebdat, GebDat, ДР, Д.Р, д/р, др',
)
const PART = `["']?(?:day|month|year|dd?|mm?|y|yyyy)["']?(?: ?[:=] ?|>)["']?`

/** Parcels are delivered too, so the English word needs a birth in its sentence. */
const OF_A_BIRTH = String.raw`\b(?:baby|infant|newborn|neonate|twins?|boy|girl|apgars?|gestation|vaginal(?:ly)?|c-section|ca?esarean|N?SVD|postnatal|postpartum)\b`
const GAVE_BIRTH =
  phrases(`dio a luz, deu à luz, parto el, parto em, parto a, de parto, del parto, do parto, partorito, accouché,
  accouchement, entbunden, entbindung, bevallen, bevalling, роды, родов, 分娩, 顺产, 剖宫产`)
const WHOLE_DATE = `${FULL_DATE}|${IN_ANY_LANGUAGE}`

const birth = { name: 'birth-date', type: 'DATE_OF_BIRTH', confidence: 0.8 }

export const DATES: Recognizer[] = [
  {
    ...birth,
    trigger: BIRTH_TRIGGERS,
    pattern: () =>
      standingAlone(
        `${WITH_TIME}|${IN_DIGITS}|${AS_SPOKEN}|${spokenAbroad()}|${IN_ANY_LANGUAGE}|${IN_WORDS}|${LOOSE}|${FEAST}`,
        `(?!${OPENS_TURN})`,
      ),
    context: BIRTH_WORDS,
    confidence: 0.9,
  },
  {
    ...birth,
    trigger: ['b. 0', 'born at ', 'born in ', 'born to '],
    // "(b. 2/2/19)", and "born at St. Luke's in Boise on June 3, 2021", where the cue is many words back.
    pattern: () =>
      new RegExp(
        String.raw`(?:(?:\(|, |^|\n)b\.|\bborn (?:at|in|to) (?:[^.;\d\n]|(?<=\b[A-Z][a-z]?)\.){1,80}?(?<!born (?:at|in) .{0,80} and .{0,80}) on) (?<value>${IN_DIGITS}|${IN_WORDS})(?!\d)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['b. 0', 'ur. 0', 'nar. 0', 'szül. 0'],
    // "Born", cut short. With a capital it would be an initial.
    pattern: () =>
      new RegExp(String.raw`(?<![^\s(])(?:b|ur|nar|szül)\. (?<value>${IN_DIGITS}|${IN_ANY_LANGUAGE})(?!\d)`),
  },
  {
    ...birth,
    trigger: [
      ', n. 0',
      ...BIRTH_INITIALS.flatMap((one) => [' 0', ':', ' :', '. 0', '.:'].map((end) => one.toLowerCase() + end)),
    ],
    // So few letters say "date of birth" only right before a whole date.
    pattern: () =>
      new RegExp(
        String.raw`(?:(?<![^\s(,;|])${anyOf(BIRTH_INITIALS)}\.?|(?<=[${LETTER}], )n\.)(?: ?: ?| )(?<value>${IN_DIGITS})(?![\d:]|[ T]\d\d:)`,
      ),
  },
  {
    ...birth,
    trigger: ['d. o. b'],
    startsAtTrigger: true,
    // Its full stops would end the clause in which a cue is sought.
    pattern: () =>
      new RegExp(String.raw`\bd\. o\. b\.?(?: is|[:,])? (?<value>${IN_DIGITS}|${AS_SPOKEN}|${IN_WORDS})(?!\w)`, 'i'),
  },
  {
    ...birth,
    trigger: ['deliver'],
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        String.raw`deliver(?:ed|y)(?:(?<=${OF_A_BIRTH}[^.\n]{1,64})|(?=[^.\n]{1,64}${OF_A_BIRTH}))(?:[a-z ,:-]{0,40} on| date)?:? (?<value>${FULL_DATE})(?!\d)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: GAVE_BIRTH,
    pattern: () =>
      new RegExp(String.raw`(?<![a-zа-я])${anyOf(GAVE_BIRTH)}[^.;,\d\n]{0,24}(?<value>${WHOLE_DATE})(?!\d)`, 'i'),
  },
  {
    ...birth,
    trigger: ['*0', '* 0', '°0', '° 0'],
    startsAtTrigger: true,
    // The signs for "born". A star also opens an item of a list, or stresses the date.
    pattern: () =>
      new RegExp(
        String.raw`(?:(?<=[${LETTER}.][, ] ?|\()[*°] ?|(?<=^|\n)\*(?: (?=[^\n]{6,48}†))?)(?<value>${WHOLE_DATE}|\d\d\.\d\d\.\d\d)(?![\d*]|\.\d|[ T]\d\d:)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['(b. ', ' b. '],
    pattern: () => new RegExp(String.raw`(?:\(|, )b\. (?<value>${IN_WORDS})(?!\d)`, 'i'),
  },
  {
    ...birth,
    trigger: ['dob', 'd.o.b', 'birth', 'geboren', 'г.р', 'г. р', 'рождения', '出生', '日生'],
    // The cue comes after the date, and has none of its own.
    pattern: () =>
      new RegExp(
        String.raw`(?: ?[([](?:dob|d\.o\.b|date of birth|birth ?da)(?![a-z]{0,2}[.:]{0,2} ?(?:\d|${MONTH} \d))|,? (?:is|was|that['’]s) (?:my|his|her|their|your|the|\w{1,20}['’]s) (?:dob|date of birth|birth ?da)| (?:in \S{2,24} )?geboren| ?г\. ?р\.| года рождения|出生|(?<=日)生)(?<=(?<![\d./-])(?<value>${IN_DIGITS}|${IN_ANY_LANGUAGE}|${IN_WORDS})[^\d]{1,44}?)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['dob', 'birth'],
    // In parts, under one key or each under its own.
    pattern: () =>
      new RegExp(
        String.raw`(?<value>(?:\d|${MONTH})(?<=(?:dob|birth(?:_?da(?:te|y))?)["']?(?: ?[:=]\s{0,24}[{(]?|>)\s{0,24}(?:<?${PART}\w{1,9}["']?(?:</\w{1,5}>|,)?\s{0,24}){0,2}<?${PART}(?:\d|[a-z]{3,9}))\d{0,3})(?!\w)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['dob', 'birth', 'yob'],
    pattern: () =>
      new RegExp(
        String.raw`(?:(?:dob|birth)[ _.[-]?(?:day|month|year|yr|dd|mm|yyyy)\]?|(?:day|month|year)[ _-]?of[ _-]?birth|\byob)["']?(?: ?[:=] ?|>)["']?(?<value>${YEAR}|\d\d?|${MONTH})(?![\w/.-]\w|\w| \w)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['dob', 'birth'],
    // A form says "birth" once, and then only names the parts.
    pattern: () =>
      new RegExp(
        String.raw`(?:day|month|year)[:_ ]{1,12}(?<=(?:dob|birth(?: ?date)?)\W{1,8}(?:(?:day|month|year)[:_ ]{1,12}[a-z\d]{1,9}[\s_,;|/]{1,16}){0,2}[a-z]{3,5}[:_ ]{1,12})(?<value>${YEAR}|\d\d?|${MONTH})(?![a-z\d])`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['turns 0', 'turned 0', 'turn 0', 'turning 0', 'will be 0'],
    // An age and the day on which it is reached.
    pattern: () =>
      new RegExp(
        String.raw`\b(?:turn(?:s|ed|ing)?|will be) \d{1,3}(?: years old)? on (?:[a-z]{3,6}day,? )?(?:the )?(?<value>${IN_DIGITS}|${IN_WORDS}|\d\d?/\d\d?)(?!\d)`,
        'i',
      ),
  },
  {
    ...birth,
    trigger: ['0000 - ', '0000 –', '0000–', '0000 —', '0000—', ', 0000-'],
    // The span of a life, as in an obituary. A job or a lease seldom runs from so long ago.
    pattern: () =>
      new RegExp(
        String.raw`(?<![\w/.-])(?<value>${FULL_DATE})(?<=18\d\d|19[0-7]\d) ?[-–—] ?(?:[\w ,./]{0,16}[ /.])?(?:20\d\d|19[89]\d)(?!\d)`,
        'i',
      ),
    confidence: 0.6,
  },
  {
    name: 'date',
    type: 'DATE',
    pattern: () =>
      standingAlone(
        `${IN_DIGITS}|${FOREIGN_DAY}${anyMonth(3)}${OF_YEAR}|${FOREIGN_DAY}${anyMonth(4)}(?<!${MONTH})(?![à-я])|${IN_WORDS}|${DAY}\\.? (?:mai|mei|мая)|${IN_CHINESE}`,
      ),
    confidence: 0.7,
  },
]

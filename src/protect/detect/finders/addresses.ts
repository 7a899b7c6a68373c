// A street with its number, by its form. The tagger finds many of them, but often leaves the number or the flat.
import { REGIONS } from '../../../person/addresses/address-words.ts'
import {
  ALSO_ENGLISH,
  ENGLISH_STREETS,
  FOREIGN_UNITS,
  LEADING_STREET_TYPES,
  POST_BOXES,
  STREET_ENDINGS,
  STREET_PARTICLES,
  TRAILING_RUSSIAN_TYPES,
} from '../../../person/addresses/street-forms.ts'
import { lazy } from '../../../text/memoize.ts'
import type { Trigger } from '../../../text/trigger-search.ts'
import { foreignCues } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import {
  anyCaseOf,
  anyOf,
  compiledAtOnce,
  LETTER,
  LOWER,
  matchAt,
  matchesAt,
  matchesOf,
  NAME_WORD,
  UPPER,
  WORD_END,
  WORD_START,
} from '../letters.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { FULL_DATE } from '../recognizers/date.ts'
import { SPOKEN_WORD } from '../recognizers/told.ts'
import { List, listsOf } from '../tagger/lexicon.ts'
import { wordEntry } from '../tagger/tag-names.ts'
import { personAt, resemblesName } from './person-names.ts'

const placeAt = (start: number, end: number, confidence = 0.6): Detection => ({
  type: 'LOCATION',
  start,
  end,
  confidence,
  detector: 'address',
})

const SPOKEN = `${SPOKEN_WORD}(?:[ -]${SPOKEN_WORD}){0,4}`
const HOUSE = String.raw`\d{1,6}(?:[A-Za-z]|-\d{1,4}| 1/2|½|/\d{1,4})?`
const UNIT = String.raw`(?:${anyCaseOf(ENGLISH_STREETS.units)}\.? ?#? ?(?:\d{1,5}-?[A-Za-z]?|[A-Z]-?\d{0,4})|# ?\d{1,5}(?:[A-Za-z]|-\d{1,4})?|(?:apartment|unit) ${SPOKEN})\b`
const NO_STREET_NAME =
  'the|a|an|of|to|on|in|at|and|or|for|by|from|is|was|my|your|her|his|per|down|up|off|(?:min(?:ute)?|hour|hr|day|week|year|mile|km|block|car|[gtGT][bB]|time)s?|hard|flash|usb|wheel|[ap]m'

const english = lazy(() => {
  const capitalized = String.raw`(?:(?:${NAME_WORD}\.?|[NSEW]\.?|\d{1,3}(?:st|nd|rd|th)) ){1,3}(?:${anyCaseOf(ENGLISH_STREETS.sure)}|${anyCaseOf(ENGLISH_STREETS.doubtful)}(?! [A-Z][a-z]))`
  const plain = String.raw`(?:(?!(?:${NO_STREET_NAME}) )(?:[a-z]{1,16}|\d{1,3}(?:st|nd|rd|th)) ){1,3}${anyOf(ENGLISH_STREETS.sure)}`
  return {
    street: new RegExp(
      String.raw`\d(?<![\w.,/$#-]\d|(?<![A-Za-z]{3}):\d)(?:${HOUSE.replace('{1,6}', '{0,5}')}),? (?:(?:blk|block) of )?(?!(?:${NO_STREET_NAME}) )(?:${capitalized}|${plain}|[NSEW]\.? \d{1,3}(?:st|nd|rd|th))${WORD_END}(?: (?:[NS][EW]|[NSEW])\b(?![.'’-]\w))?`,
      'g',
    ),
    spokenStreet: new RegExp(
      String.raw` ${anyOf(ENGLISH_STREETS.sure)}${WORD_END}(?<=\b(?<!\b(?:an?|the|this|that|which|no) )(?!oh )(${SPOKEN}(?: (?!(?:${NO_STREET_NAME}|way|lane|more|other|main|side|long|busy|that|who) )[a-z]{3,16}){1,2}) [a-z]{2,12})`,
      'iy',
    ),
    numberBefore: new RegExp(
      String.raw`(?<=(?<![\w.,:/$#-])((?:${UNIT},? )?(?:${HOUSE},? (?:(?:blk|block) of )?)?))`,
      'y',
    ),
    unitBefore: new RegExp(String.raw`(?<=(?<![\w.,:/$#-])(${UNIT},? ))`, 'y'),
    spokenBefore: new RegExp(String.raw`(?<=\b(${SPOKEN} ))`, 'iy'),
    unitAfter: new RegExp(String.raw`(?: \d{1,2}(?= #))?(?:\.?,? (?:${UNIT}|(?:number|no\.) \d{1,5}\b)){1,2}`, 'y'),
    unitApart: new RegExp(String.raw`(?:\.?,? {1,2}(?:[-–] |\()?|,?\r?\n {0,12}(?!#))(${UNIT})(?![.,:]\d)`, 'y'),
    wrappedType: new RegExp(
      String.raw` ?\r?\n[> ]{0,12}(?=[A-Z])(?:${anyCaseOf(ENGLISH_STREETS.sure)}|${anyCaseOf(ENGLISH_STREETS.doubtful)})\b`,
      'y',
    ),
    numberedName: new RegExp(`^(?:${HOUSE}|${SPOKEN}) [a-z]`, 'i'),
    typeAfter: new RegExp(` (?:${anyOf(ENGLISH_STREETS.sure)}|${anyOf(ENGLISH_STREETS.doubtful)})\\b(?! to\\b)`, 'iy'),
    endsAsStreet: new RegExp(` (?:${anyOf(ENGLISH_STREETS.sure)}|${anyOf(ENGLISH_STREETS.doubtful)})\\b`, 'i'),
  }
})

const BRITISH_POSTCODE = String.raw`[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}`
const CANADIAN_POSTCODE = String.raw`(?!T\dN\dM)[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d`
const POSTCODE_BY_SHAPE = /\d(?<=(?<![\w-])([A-Z]{1,2})\d)[A-Z\d]? ?\d[A-Z][A-Z\d](?![\w-])/y
const IS_POSTCODE = new RegExp(`^(?:${BRITISH_POSTCODE}|${CANADIAN_POSTCODE})$(?<![KMG]B|RD|ND|TH|ST)`)

export const ENGLISH_ADDRESSES: TriggeredFinder = {
  trigger: /\d[A-Za-z,é]? /,
  find: (text) =>
    matchesOf(english().street, text).map(({ 0: street, index }) =>
      withNumbers(text, placeAt(index, index + street.length, 0.55)),
    ),
}

/** As a transcript has it: "forty two alder road". */
export const SPOKEN_ADDRESSES: TriggeredFinder = {
  trigger: () =>
    phrases(ENGLISH_STREETS.sure)
      .filter((type) => type.length > 3)
      .map((type) => ` ${type}`),
  find: (text, places) =>
    matchesAt(english().spokenStreet, text, places).map(({ 0: type, 1: before, index }) =>
      withNumbers(text, placeAt(index - before.length, index + type.length, 0.55)),
    ),
}

export const POSTCODES: TriggeredFinder = {
  trigger: /(?<=[A-Z])\d[A-Z\d]? \d[A-Z]/,
  find: (text, places) =>
    matchesAt(POSTCODE_BY_SHAPE, text, places)
      .filter(({ 0: rest, 1: area }) => IS_POSTCODE.test(area + rest))
      .map(({ 0: rest, 1: area, index }) => placeAt(index - area.length, index + rest.length)),
}

/** Russian leaves out the word for street. A number that counts something has its noun after it. */
const RUSSIAN_HOUSE = /,? (?:д\. ?|дом )?\d{1,3}[а-я]?(?:[/-]\d{1,3})?(?:,? кв\.? ?\d{1,4})?(?=[.,;!?)](?!\d)|\r?\n|$)/y

const spokenAbroad = lazy(() => {
  const word = anyOf([...foreignCues('digits'), ...foreignCues('numbers')])
  const number = `${word}(?:[ -]?(?:(?:y|e|et|und|en|ën)[ -]?)?${word}){0,4}${WORD_END}`
  const announced = '(?:n[uú]m[eé]ro|nummer|дом)'
  return {
    street: new RegExp(`^${anyOf(LEADING_TYPES)} |${anyOf(ENDINGS)}$`, 'i'),
    house: new RegExp(
      String.raw`(?:(?:,? ${announced}|(?<=${announced})) ${number}|,? ${number}(?=[.,;!?]|\r?\n|$| (?:in|en|em|a) ))`,
      'y',
    ),
  }
})

const BED = String.raw`\b${anyCaseOf('bed, room, rm, bay, cot')} `
const occupant = lazy(
  () =>
    new RegExp(
      String.raw`((?:${BED})?(?<=${BED})\d{1,3}[A-Za-z]?[:,]? )(${NAME_WORD}(?:,? ${NAME_WORD}){0,2}),? (${FULL_DATE})(?!\d)`,
      'y',
    ),
)
const REST_OF_DATE = /(?<= \d\d?)([/.-])\d\d?\1(?:\d\d){1,2}(?!\d)|(?<= \d\d?([/.-])\d\d?)\2(?:\d\d){1,2}(?!\d)/y

/** The tagger takes the day of a date for a house's number. After a bed's number, the "street" is whoever lies there. */
export function withWholeDate(text: string, place: Detection): Detection[] {
  const { type, start, end, confidence, detector } = place
  if (type !== 'LOCATION' || !/\d/.test(text.slice(start, end))) return [place]
  const [whole, bed, name, date] = matchAt(occupant(), text, start) ?? []
  if (!whole || start + whole.length < end || english().endsAsStreet.test(name))
    return [{ ...place, end: end + (matchAt(REST_OF_DATE, text, end)?.[0].length ?? 0) }]
  const dateEnd = start + whole.length
  return [
    personAt(name, start + bed.length, detector, confidence),
    { type: 'DATE_OF_BIRTH', start: dateEnd - date.length, end: dateEnd, confidence, detector: 'date-beside-name' },
  ]
}

export const isStreetName = (name: string): boolean =>
  english().endsAsStreet.test(name) || spokenAbroad().street.test(name)

/** A number and a name are a street if the word for one follows, whatever they were taken for: "nine maple close". */
export function withStreetType(text: string, name: Detection): Detection {
  const { start, end, confidence, detector } = name
  const type = text[end] === ' ' ? matchAt(english().typeAfter, text, end)?.[0] : undefined
  const value = type ? text.slice(start, end) : ''
  if (!type || !english().numberedName.test(value) || english().endsAsStreet.test(value)) return name
  return { ...placeAt(start, end + type.length, confidence), detector }
}

/** A street with the house number and the flat that stand beside it. Any other place is given back as it is. */
export function withNumbers(text: string, place: Detection): Detection {
  const { start, end } = place
  const value = text.slice(start, end)
  const isStreet = value.includes(' ') && (/^\d/.test(value) || english().endsAsStreet.test(value))
  const russian = /[а-я]$/.test(value) ? matchAt(RUSSIAN_HOUSE, text, end)?.[0] : undefined
  if (russian) return { ...place, end: end + russian.length }
  const spoken = /^[ ,]/.test(text.charAt(end)) ? matchAt(spokenAbroad().house, text, end)?.[0] : undefined
  if (spoken && (spoken.includes('дом') || spokenAbroad().street.test(value)))
    return { ...place, end: end + spoken.length }
  if (!isStreet && !((text[end] === '\n' || text[end + 1] === '\n') && matchAt(english().wrappedType, text, end)))
    return place
  const before =
    (matchAt(english().numberBefore, text, start)?.[1] || matchAt(english().spokenBefore, text, start)?.[1]) ?? ''
  const isOwnNumber = /^\d{1,6}[A-Za-z]? /.test(value) && /^\d/.test(before)
  const lead = isOwnNumber ? (matchAt(english().unitBefore, text, start)?.[1] ?? '') : before
  const after = matchAt(english().unitAfter, text, end)?.[0] ?? ''
  return { ...place, start: start - lead.length, end: end + after.length }
}

const ZIP_AFTER = /(?:,? [A-Z]{2}|(?<=\b[A-Z]{2})),?\s{1,3}(\d{5}(?:-\d{4})?)(?![\w-]|[.,]\d)/y
/** With no capitals, the town may have been missed too. */
const PLAIN_ZIP_AFTER =
  /,? (?:([a-z]{3,16}(?: [a-z]{3,16})?),? )??([a-z]{2,14})\.?,? (\d{5}(?:-\d{4})?)(?![\w-]|[.,]\d)( [a-z])?/dy

/** "Dayton oh 45402". A state that is also a word, as in "dayton in 20000 cars", needs the clause to end. */
function plainZipAfter(text: string, { start, end }: Detection): Detection[] {
  const match = matchAt(PLAIN_ZIP_AFTER, text, end)
  if (!match?.indices) return []
  const [, town, state, , goesOn] = match
  if (!REGIONS.has(state) || (goesOn && /^(?:in|or|on|me|de|la|al|act|mass)$/.test(state))) return []
  if (town && !/\d/.test(text.slice(start, end))) return []
  return [match.indices[1], match.indices[3]].flatMap((span) => (span ? placeAt(span[0], span[1], 0.5) : []))
}

const TOWN_AFTER = /\\?, ([A-Z][a-z]{2,20})(?![\w'’-]| [A-Z][a-z])/y

const HOUSE_AFTER_FLAT =
  /(?<=\b(?:[Ff]lat|[Aa]partment|[Aa]pt\.?) \d{1,4}[A-Za-z]?),? ((?:The|[A-Z][a-z]{2,20})(?: [A-Z][a-z'’]{2,20}){1,3})(?=[,.;<"|\t\r\n]|$| [a-z|(])/y

/** The ZIP code after a town and its state, the flat or the town after a street, and the house's name after a flat. */
export function findRestOfAddress(text: string, place: Detection): Detection[] {
  const { start, end } = place
  const zip = matchAt(ZIP_AFTER, text, end)
  const plain = zip ? [] : plainZipAfter(text, place)
  if (plain.length > 0) return plain
  const town = /\d/.test(text[start]) ? matchAt(TOWN_AFTER, text, end) : null
  const unit = /\d/.test(text.slice(start, end)) ? matchAt(english().unitApart, text, end) : null
  const rest =
    zip ??
    unit ??
    matchAt(HOUSE_AFTER_FLAT, text, end) ??
    (town && listsOf(wordEntry(town[1].toLowerCase())) & List.city ? town : null)
  return rest ? [placeAt(end + rest[0].length - rest[1].length, end + rest[0].length, 0.5)] : []
}

const POSTCODE_CUES = ['zip', 'zip code', 'zipcode', 'postcode', 'post code', 'postal code', ...foreignCues('postcode')]
const DWELLING_CUES =
  'house number, house no., building number, street number, apartment, apt, apt., suite, flat, in unit'
const RURAL_ROUTES = 'RR, HC, PSC, Rural Route, Route'

const cued = lazy(
  () =>
    new RegExp(
      String.raw`${WORD_START}(?:${anyCaseOf(POSTCODE_CUES)}(?: is|:|是|\?\s{1,4}(?:[\w ]{1,20}: )?(?:[Ii]t['’]s )?)? ?\(?(?<![a-z])(\d{4,6}(?:-\d{3,4})?(?: [A-Z]{2}\b)?|[A-Z]\d[A-Z](?: ?\d[A-Z]\d)?)|${anyCaseOf(DWELLING_CUES)}(?: is|:)? #?(\d{1,5}[A-Za-z]?)(?! ?%)|((?:${anyCaseOf(POST_BOXES)}|${anyOf(RURAL_ROUTES)} #?\d{1,4},? Box) #?\d{1,6}))${WORD_END}(?![.,]\d)`,
      'y',
    ),
)

/** The match ends with the value, which is its only group that took part. */
function placeAtEnd(match: RegExpExecArray): Detection {
  const end = match.index + match[0].length
  return placeAt(end - (match[1] ?? match[2] ?? match[3]).length, end, 0.55)
}

export const CUED_ADDRESSES: TriggeredFinder = {
  trigger: () => [
    ...POSTCODE_CUES,
    ...phrases(`${DWELLING_CUES}, ${POST_BOXES}`),
    ...phrases(RURAL_ROUTES).map((route) => `${route} `),
  ],
  find: (text, places) => matchesAt(cued(), text, places).map(placeAtEnd),
}

const HOME_CUES =
  'live at, lives at, lived at, living at, reside at, resides at, residing at, staying at, moved to, address is, rent for'

/** Where someone is said to live, a number and a name need no word for street. */
const home = lazy(
  () =>
    new RegExp(
      String.raw`\b${anyOf(HOME_CUES)} ((?:(?:[Nn]o\.|#\d{1,4},) )?${HOUSE}(?: ${NAME_WORD}){1,4})(?<! [AP]M)`,
      'y',
    ),
)

export const HOMES: TriggeredFinder = {
  trigger: phrases(HOME_CUES),
  find: (text, places) => matchesAt(home(), text, places).map(placeAtEnd),
}

const plainHome = lazy(
  () =>
    new RegExp(
      String.raw`\b${anyOf(HOME_CUES)} (${HOUSE} (?:(?!(?:${NO_STREET_NAME}|more|other|different|new) )[a-z]{1,16} ){1,3}${anyOf(ENGLISH_STREETS.all)})${WORD_END}`,
      'y',
    ),
)

/** With no capitals either, any word that a post office lists ends the street: "moved to 77 quail run". */
export const PLAIN_HOMES: TriggeredFinder = {
  trigger: phrases(HOME_CUES),
  find: (text, places) => matchesAt(plainHome(), text, places).map((match) => withNumbers(text, placeAtEnd(match))),
}

const streetAfterAt = lazy(() => ({
  pattern: new RegExp(
    String.raw`(?:\b[Aa]t |(?<![\w.,/$£#-])(?=\d{1,3}[a-d] ))(${HOUSE},?)(?= [A-ZÀ-ɏА-Я]|(?<=[a-d]))((?:(?: | ?\r?\n[> ]{0,12})${NAME_WORD}){2,4})${WORD_END}`,
    'y',
  ),
  types: new Set(phrases(ENGLISH_STREETS.all)),
}))

/** After "at" and a number, or one such as "17b", any word that a post office lists ends a street, though it is mostly an everyday word. */
export const STREETS_AFTER_AT: TriggeredFinder = {
  trigger: ['at 0', /(?<=[^\w])\d{1,3}[a-d] [A-Z]/],
  find: (text, places) =>
    matchesAt(streetAfterAt().pattern, text, places).flatMap(({ 0: whole, 1: house, 2: name, index }) => {
      const written = house + name
      const words = matchesOf(/[^\s>]+/g, written).slice(house.split(' ').length)
      const last = words.findLastIndex(([word]) => streetAfterAt().types.has(word.toLowerCase()))
      if (last < 1 || /^[AP]M$/i.test(words[0][0])) return []
      const start = index + whole.length - written.length
      const street = written.slice(0, words[last].index + words[last][0].length)
      // Only the middle of a sentence is wrapped. Each line is hidden apart, so that marks of quotation stay.
      if (street.includes('\n') && !/[a-z] (?:at )?$/.test(text.slice(Math.max(0, start - 5), start))) return []
      return matchesOf(/[^\s>](?:[^\r\n]{0,160}\S)?/g, street).map(({ 0: line, index: at }) =>
        withNumbers(text, placeAt(start + at, start + at + line.length, 0.55)),
      )
    }),
}

/** A hurried note leaves out the word for street, and the capital too. The number may also be a time or an amount. */
const BARE_STREET =
  / at (?=\d)(?<=(\b(?:liv(?:es?|ed|ing)|stay(?:s|ed|ing)|show(?:s|ed) up|turned up|parked|house|home|place))? at )(\d{2,5} (?:[nsewNSEW]\.? )?([A-Za-z][a-z]{2,20}))(?![\w'’-])/y
const USUAL_STREETS = /^(?:main|oak|elm|maple|pine|cedar|walnut|chestnut|birch|willow|spruce|broadway)$/i

export const BARE_STREETS: TriggeredFinder = {
  trigger: ' at 00',
  find: (text, places) =>
    matchesAt(BARE_STREET, text, places)
      .filter(({ 1: verb, 3: name }) =>
        verb ? USUAL_STREETS.test(name) || resemblesName(name) : USUAL_STREETS.test(name) && name !== 'main',
      )
      .map(({ 0: whole, 2: street, index }) =>
        placeAt(index + whole.length - street.length, index + whole.length, 0.55),
      ),
}

const LEADING_TYPES = Object.values(LEADING_STREET_TYPES).flatMap(phrases)
const ENDINGS = Object.values(STREET_ENDINGS).flatMap(phrases)
const PREPOSITIONS_OF_STREETS = 'Am, An der, An den, Im, In der, Auf dem, Auf der, Zum, Zur, Unter den'
const isAlsoEnglish = (type: string): boolean => phrases(ALSO_ENGLISH).includes(type.toLowerCase())

const foreignTriggers = (): Trigger[] => [
  // Russian, whose word for street may follow the name.
  /é{2}[ .,]/,
  ...LEADING_TYPES.filter((type) => !isAlsoEnglish(type)).map((type) => (type.endsWith('/') ? type : `${type} `)),
  ...ENDINGS.map((ending) => `${ending} 0`),
  ...[
    'via ',
    'largo ',
    'alameda ',
    'av. ',
    ' r. ',
    'plaza de',
    '0 place d',
    '0, place d',
    '0 route d',
    '0 avenue ',
    '0, avenue ',
    '0 boulevard ',
    '0, boulevard ',
    '0 bd ',
    '0 cours ',
    ', 00000 ',
    '0. 00000 ',
    '0 - 00000 ',
    's/n',
    'av de',
    '路0',
  ],
]

const foreign = lazy(() => {
  const particle = `(?:${anyOf(STREET_PARTICLES)} |[dl]['’]|(?:dell|de l)['’])`
  const word = `(?:${NAME_WORD}(?:(?<![${LETTER}]{5})\\.)?|\\d{1,2}(?= (?:de |[${UPPER}][${LOWER}]))|\\d{1,2}-[а-я]{1,2})`
  const name = `${particle}{0,2}${word}(?: ${particle}{0,2}${word}){0,4}`
  // With the number first, nothing but its full stop shows where the name ends.
  const frenchWord = `(?:(?:Ste?|Dr|Gal|Mal|Pdt|[A-Z])\\.|${NAME_WORD}|\\d{1,2}(?= [${UPPER}][${LOWER}]))`
  const frenchName = `${particle}{0,2}${frenchWord}(?: ${particle}{0,2}${frenchWord}){0,4}`
  const plainName = `(?:[${LOWER}'’-]{1,20} ){0,3}[${LOWER}'’-]{3,20}`
  const number = String.raw`(?:(?:[Nn][º°o]\.?|[Nn]\.º?|[Nn]úm\.|número|nr\.?|#|д\.|дом|[Kk]m\.?) ?)?(?:\d{1,5}(?:[A-Za-zªа-я]| bis| ter|[/-]\d{1,4}[A-Za-z]?|[,.]\d{1,3}(?<=[Kk]m.{3,9}))?|[Ss]/[Nn])${WORD_END}`
  const side = `(?:[A-HL]|[Ii]z(?:q|qda|quierda)?|[Dd](?:cha|er|erecha|to)|[Ee]sq)${WORD_END}`
  const unit = String.raw`(?:[,.]? |,| ?- ?)(?:${anyCaseOf(FOREIGN_UNITS)} ?(?:\d{1,4}[A-Za-zº]?|[A-Z])${WORD_END}|\d{1,2}\.?[ºª°](?:[ -]{0,3}(?:\d[ªº]?${WORD_END}|${side}))?|\d{1,2} ?${side}|[Bb]ajo(?: ${side})?|${side}(?=[,.]| {0,2}\r?\n)|P?\d{1,2}(?=[,.] ?(?:\d{1,2}\b|${side})| ?\.\s|,? \d{5} |,? \d[A-H]))`
  const rest = `(?:,? |,)${number}(?:${unit}){0,4}`
  const type = anyCaseOf(LEADING_TYPES)
  const houseFirst = String.raw`\d{1,4}(?: ?(?:bis|ter))?,? ${anyCaseOf(LEADING_STREET_TYPES.french)} `
  return {
    leading: compiledAtOnce(
      new RegExp(
        `${WORD_START}(?:(?<first>${houseFirst})(?:${frenchName}|${particle}{1,2}[${LOWER}-]{3,20}|(?<=rue )[${LOWER}-]{3,20})(?:${unit}){0,2}|(?<type>${type})(?:\\.? |(?<=[./]))(?:(?:${name}|\\d{1,3}[A-Z]?(?= (?:#|No)))(?<number>${rest})?|(?<plain>${plainName}${rest})))`,
        'g',
      ),
    ),
    trailing: compiledAtOnce(
      new RegExp(
        `${WORD_START}(?:(?:(?:Alte|Neue|Große|Kleine|Lange|Nieuwe|Oude|Korte|Grote|Van|Sint) )?(?:[${UPPER}][${LETTER}-]{1,40}(?<!^.)${anyOf(ENDINGS)}(?<![a-z]{2}(?:[eu]|st|[^d]r|[aeiou]{2})ring|ring(?! \\d{1,3}[a-z]?, \\d{4}))|${NAME_WORD}[ -]${anyOf(ENDINGS.map((ending) => ending[0].toUpperCase() + ending.slice(1)))}(?<!Ring)|[${LOWER}]{3,30}(?:straße|strasse|straat|gasse))|${anyOf(PREPOSITIONS_OF_STREETS)} ${NAME_WORD}(?= \\d{1,3}[a-z]?,\\s\\d{4,5} )|${NAME_WORD} ${anyOf(TRAILING_RUSSIAN_TYPES)})${rest}`,
        'g',
      ),
    ),
    // With no word for street, a name and a number are an address if a postcode and a town follow.
    beforeTown: compiledAtOnce(
      new RegExp(
        String.raw`\d{5}(?<=${WORD_START}(?<street>${NAME_WORD}(?: ${particle}{0,2}${NAME_WORD})?,? (?:\d{1,3}(?:-\d{1,3})?|s/n)(?:${unit}){0,3})(?<lead>[,.]?\s(?:- )?(?:E-)?)\d{5})(?=[.,]? (?:- )?[${UPPER}][${LOWER}])`,
        'g',
      ),
    ),
    town: new RegExp(
      String.raw`(?<lead>[,.]?\s{1,2}(?:[-–] |in |à |te )?)(?<code>(?:[A-Z]-)?\d{4,5}(?:-\d{3}| ?[A-Z]{2}\b)?|\d\d-\d{3})(?:(?<gap>,? )(?<town>${NAME_WORD}))?${WORD_END}`,
      'y',
    ),
  }
})

const CHINESE_STREET =
  /[路街道巷弄村](?<=((?:(?![在住于是到往的址：])[一-鿿]){2,24})[路街道巷弄村])[\d一二三四五六七八九十百]{1,6}[号號弄](?:[一-鿿]{0,8}?[\dA-Z-]{1,6}(?:号楼|单元|[号號楼樓栋幢座层室])){0,4}/g

/** Without a number, "via Zoom" and "la calle Estaba" may be anything. */
function isStreet({ 0: whole, groups: { first, type, number, plain } = {} }: RegExpExecArray): boolean {
  if (first)
    return (
      /rue|allée|impasse|chemin|quai/i.test(first) ||
      / (?:d[eu]s?|[dl]['’])|[a-z] [a-z]+ [A-Z]|\d,? [a-z]+ [A-Z]/.test(whole)
    )
  if (plain)
    return (
      /^(?:calle|rua|avenida|ул\.|ul\.)$/i.test(type) &&
      !/^(?:\S+ ){2}/.test(plain.replace(/^(?:d\S+ )?(?:l\S+ )?|,? \d.*/g, ''))
    )
  if (!isAlsoEnglish(type))
    return (
      number !== undefined ||
      !/^(?:camino|ronda|carrera|colonia|corso|strada|cours|chemin|résidence|c\/|пр\.|пер\.)$/i.test(type)
    )
  return (
    number !== undefined &&
    !/^(?:place|route|avenue|boulevard|al\.)$/i.test(type) &&
    (type !== 'via' || /[aeio],? \d{1,3}(?![.\d])/.test(whole))
  )
}

export const FOREIGN_ADDRESSES: TriggeredFinder = {
  trigger: foreignTriggers,
  find(text) {
    if (!/\d|s\/n|[À-ӿ]/i.test(text)) return []
    const { leading, trailing, beforeTown, town } = foreign()
    const streets = [...matchesOf(leading, text).filter(isStreet), ...matchesOf(trailing, text)].flatMap(
      ({ 0: street, index }) => {
        const end = index + street.length
        const found = [placeAt(index, street.endsWith('.') ? end - 1 : end)]
        const after = matchAt(town, text, end)
        if (!after?.groups) return found
        const { lead, code, town: name } = after.groups
        found.push(placeAt(end + lead.length, end + lead.length + code.length))
        return name ? [...found, placeAt(end + after[0].length - name.length, end + after[0].length)] : found
      },
    )
    const unnamed = matchesOf(beforeTown, text).flatMap(({ index, groups: { street, lead } = {} }) => [
      placeAt(index - lead.length - street.length, index - lead.length, 0.55),
      placeAt(index, index + 5, 0.55),
    ])
    const chinese = matchesOf(CHINESE_STREET, text).map(({ 0: rest, 1: name, index }) =>
      placeAt(index - name.length, index + rest.length),
    )
    return [...streets, ...unnamed, ...chinese]
  },
}

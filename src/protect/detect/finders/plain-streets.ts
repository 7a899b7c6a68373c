// Outside English, a street as a chat has it: no capital shows its name, so its number must be no count.
import {
  FOREIGN_UNITS,
  LEADING_STREET_TYPES,
  STREET_ENDINGS,
  STREET_PARTICLES,
} from '../../../person/addresses/street-forms.ts'
import { lazy } from '../../../text/memoize.ts'
import type { Detection } from '../detection.ts'
import { Language } from '../languages/identify.ts'
import { anyCaseOf, anyOf, isAt, LETTER, LOWER, matchAt, UPPER, WORD_END, WORD_START } from '../letters.ts'
import { phrases } from '../recognizer.ts'
import { capitalsOf, frequencyOf } from '../tagger/lexicon.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'
import { isStreetName } from './addresses.ts'

const COUNTED = String.raw`(?:min|minut\S{1,3}|h|hs|hrs?|horas?|heures?|ore|uur|uhr|stunden?|d[ií]as?|jours?|giorn[oi]|tagen?|dagen|semanas?|semaines?|settiman[ae]|wochen?|weken|mes|meses|mois|mesi|monaten?|maanden|años?|anos?|ans?|ann[oi]|jahren?|jaar|veces|vezes|fois|volte|mal|keer|km|m|met\S{2,4}|euros?|eur|personas|pessoas|personnes|persone|personen|leute|mensen|мин\S{0,4}|час\S{0,2}|дн\S{1,2}|день|недел\S{1,2}|месяц\S{0,2}|лет|года?|раза?|руб\S{0,3}|тыс\S{0,4}|человек\S?|числа|[а-я]{2,6}(?:бря|аря|аля|рта|еля|юня|юля|ста)|мая)`
const NUMBER = String.raw`\d{1,4}(?:[a-zа-я]| bis|[/-]\d{1,3})?${WORD_END}(?![.,:/-]\d| ?[%€$₽°]| ${COUNTED}${WORD_END}| \d{3})`
/** These are as often a way, a round, a course or a square in any sense. */
const ALSO_WORDS = phrases(
  'camino, ronda, carrera, colonia, pasaje, plaza, largo, corso, strada, via, estrada, carretera',
)
/** A name does not open or end with one of these, as a clause does. */
const SMALL_WORDS =
  'a, à, al, alle, às, as, ao, con, com, por, per, para, pra, en, em, in, que, che, y, e, et, o, ou, es, é, è, est, hace, há, fa, desde, unos, unas, son, sono, hay, tem, un, una, um, uma, une, depuis, pour, avec, dans, vers, sur, mail, email, sms, whatsapp'
const MOVED = '(?:жив[а-я]{1,3}|прожива[а-я]{1,3}|перее[а-я]{2,5}|прописан[аы]?|снима[а-я]{1,3}|адрес)'

/** "Am Mühlgraben 6a" has no word for a street. A capital that opens no sentence shows it, or a verb of living. */
const LIES_AT =
  '(?:[AaIi]m|[Zz]u[mr]|[Bb]eim|(?:[AaIi]n|[Aa]uf|[Hh]inter|[Uu]nter|[Vv]or|[Aa]an|[Aa]chter|[Oo]p) (?:de[mnr]?|het))'
const NO_STREET = String.raw`(?:\S{0,10}(?:tag|dag|woch|zimmer|kamer|raum)|[Zz]immer|[Kk]amer|[Rr]aum|[Hh]aus|[Ss]tock|[Bb]lock|\S{2,6}geschoss|Ende|[Ee]tage|[Ss]tation|[Jj]ahre?|[Bb]ett|[Aa]nlage|[Kk]lasse|[Gg]ruppe|[Ww]ohn\S{3,8}|\S{0,6}(?:uar|ber)|März|April|Mai|Ju[nl]i|August) `
const BY_ITS_SITE = `(?:(?<=[${LOWER},] |(?:dresse?|nschrift): )(?=[A-Z])|(?<=(?:woh?n(?:t|e|en|haft)|woont?) (?:jetzt |nu )?))${LIES_AT} (?!${NO_STREET})(?:[${UPPER}][${LOWER}]{2,12}en )?[${LETTER}][${LOWER}]{2,24}`

const patterns = lazy(() => {
  const { spanish, portuguese, italian, french } = LEADING_STREET_TYPES
  const types = phrases(`${spanish}, ${portuguese}, ${italian}`).filter((type) => type.length > 2)
  const sure = anyOf(types.filter((type) => !ALSO_WORDS.includes(type)))
  const particle = `(?:${anyOf(STREET_PARTICLES)} |(?:[dl]|dell)['’])`
  // With no particle in the name, a long word after the number is what it counts: "in corso ancora 3 pratiche".
  const doubtful = String.raw`(?<=(?:^|\s)(?:in|en|en la|na|no) )${anyOf(ALSO_WORDS)}(?! (?!${particle})\D{3,40}\d{1,4} (?!${anyOf(FOREIGN_UNITS)})[${LOWER}]{4})`
  const word = `(?!(?:${anyOf(SMALL_WORDS)}|${anyOf(STREET_PARTICLES)})${WORD_END})[${LOWER}-]{3,20}`
  const name = `${particle}{0,2}${word}(?: ${particle}{0,2}${word})?`
  const unit = String.raw`,? ${anyCaseOf([...phrases(FOREIGN_UNITS), 'кв', 'корп', 'whg'])} ?\d{1,4}[A-Za-z]?${WORD_END}`
  const house = String.raw`,? (?:(?:n[º°o.]|nr\.?|n[uú]mero|д\.?|дом) ?)?${NUMBER}(?:${unit}){0,3}`
  const ending = anyOf(phrases(`${STREET_ENDINGS.german}, ${STREET_ENDINGS.dutch}, str`))
  const before = (street: string): RegExp =>
    new RegExp(
      `(?<=${WORD_START}(${street}),? (?:(?:n[º°o.]|nr\\.?|n[uú]mero|д\\.?|дом) ?)?)${NUMBER}(?:${unit}){0,3}`,
      'y',
    )
  return {
    romance: before(`(?:${sure}|${doubtful}) ${name}`),
    germanic: before(`[${LOWER}-]{3,30}${ending}(?<!ring)`),
    bySite: before(BY_ITS_SITE),
    russian: before(
      String.raw`(?<=(?:^|\s)(?:на|по) |адрес:? )[а-яё-]{3,20}(?:ую|ой|ая|ей|юю|ого|ом|а)(?=,? (?:д\.? ?|дом )?\d{1,3}[а-я]?,? (?:кв|корп))|(?<=${MOVED}(?: [а-я]{2,8})? (?:на|по) )[а-яё-]{3,20}(?:ую|ой|ая|ей|юю|ого|ом|а)`,
    ),
    french: new RegExp(
      String.raw`(?<=(?:^|\s)(?:au|habite|habitons|adresse|c|est|:) )\d{1,4}(?: ?(?:bis|ter))?,? ${anyOf(phrases(french).filter((type) => !/^(?:cours|place|route)$/.test(type)))} ${name}${WORD_END}(?:${unit}){0,3}`,
      'y',
    ),
    house: new RegExp(house, 'y'),
    units: new RegExp(`(?:${unit}){1,3}`, 'y'),
  }
})

const placeAt = (start: number, end: number): Detection => ({
  type: 'LOCATION',
  start,
  end,
  confidence: 0.55,
  detector: 'address',
})

/** "arbeitsplatz" and "heimweg" end as streets do. */
const isEverydayWord = (entry: number): boolean => frequencyOf(entry) > 0 && capitalsOf(entry) <= 3

function streetAround(text: string, tokens: Tokens, at: number): Detection | undefined {
  const { romance, germanic, bySite, russian, french } = patterns()
  const [language, start] = [tokens.language[at], tokens.start[at]]
  if (language === Language.fr) return isAt(french, text, start) ? placeAt(start, french.lastIndex) : undefined
  const isGermanic = language === Language.de || language === Language.nl
  const [number, site] = (isGermanic && matchAt(bySite, text, start)) || []
  if (number) return placeAt(text.lastIndexOf(site, start), start + number.length)
  if (isGermanic && tokens.end[at - 1] - tokens.start[at - 1] > 2 && isEverydayWord(tokens.entry[at - 1]))
    return undefined
  const [house, street] =
    matchAt(isGermanic ? germanic : language === Language.ru ? russian : romance, text, start) ?? []
  return house ? placeAt(text.lastIndexOf(street, start), start + house.length) : undefined
}

/** The streets in lower case, and the house or the flat that the tagger has left after one of `names`. */
export function findPlainStreets(text: string, tokens: Tokens, names: readonly Detection[]): Detection[] {
  const { form, language } = tokens
  const found: Detection[] = []
  for (let at = PADDING; at < tokens.limit; at++) {
    const isNumber = form[at] === Form.number || (form[at] === Form.alphanumeric && text[tokens.start[at]] <= '9')
    if (!isNumber || tokens.isGlued(at) || language[at] === Language.en || language[at] >= Language.other) continue
    const street = streetAround(text, tokens, at)
    if (street) found.push(street)
  }
  for (const name of names) {
    if (name.type !== 'LOCATION' || !/^,? /.test(text.slice(name.end, name.end + 2))) continue
    const value = text.slice(name.start, name.end)
    const rest = /\d/.test(value) ? patterns().units : isStreetName(value) ? patterns().house : undefined
    if (rest && isAt(rest, text, name.end)) found.push({ ...name, end: rest.lastIndex })
  }
  return found
}

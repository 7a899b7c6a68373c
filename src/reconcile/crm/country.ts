import { REGIONS } from '../../person/addresses/address-words.ts'
import { foldWords } from '../../text/fold.ts'
import { lazy } from '../../text/memoize.ts'
import { synonymMap, wordSet } from '../../text/word-list.ts'

const LANGUAGES = ['en', 'es', 'fr', 'de', 'pt', 'it', 'nl']
const OTHER_NAMES = synonymMap(`
  US us usa unitedstatesofamerica america eeuu, GB uk gbr greatbritain england scotland wales northernireland,
  CA can, AU aus, NZ nzl, IE irl eire, MX mex, DE deu, FR fra, NL holland thenetherlands, RU russianfederation,
  KR korearepublicof, CZ czechrepublic, TR turkey
`)
/** Unicode still names these, though ISO 3166 has withdrawn them or never had them. */
const NO_COUNTRIES = wordSet('AN BU CS DD DY EU EZ FX HV NH QO RH SU TP UK UN VD XA XB YD YU ZR ZZ')

const letters = (text: string): string => foldWords(text).replaceAll(' ', '')
const namesIn = (language: string): Intl.DisplayNames =>
  new Intl.DisplayNames(language, { type: 'region', fallback: 'none' })
const englishNames = lazy(() => namesIn('en'))

const codesByName = lazy(() => {
  const alphabet = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
  const codes = alphabet
    .flatMap((first) => alphabet.map((second) => first + second))
    .filter((code) => !NO_COUNTRIES.has(code) && englishNames().of(code))
  const names = LANGUAGES.toReversed()
    .map(namesIn)
    .flatMap((names) => codes.map((code) => [letters(names.of(code) ?? code), code] as const))
  return new Map([...names, ...codes.map((code) => [code.toLowerCase(), code] as const), ...OTHER_NAMES])
})

/** The ISO 3166 code of a country as people write it, or the empty string. */
export const countryCode = (text: string): string => text && (codesByName().get(letters(text)) ?? '')

export const countryName = (code: string): string => code && (englishNames().of(code) ?? '')

/** The postal code of a state or province of the United States, Canada or Australia, or the empty string. */
export const regionCode = (text: string): string => REGIONS.get(letters(text))?.toUpperCase() ?? ''

const CANADIAN = wordSet('AB BC MB NB NL NS NT NU ON PE QC SK YT')
const AUSTRALIAN = wordSet('ACT NSW NT QLD SA TAS VIC WA')

/** How the postcodes of each state begin, from and to. */
const POSTCODE_STARTS = {
  US: `AL 350-369, AK 995-999, AZ 850-865, AR 716-729, CA 900-961, CO 800-816, CT 060-069, DE 197-199, DC 200-205, FL 320-349,
    GA 300-319 398-399, HI 967-968, ID 832-838, IL 600-629, IN 460-479, IA 500-528, KS 660-679, KY 400-427, LA 700-714,
    ME 039-049, MD 206-219, MA 010-027 055, MI 480-499, MN 550-567, MS 386-397, MO 630-658, MT 590-599, NE 680-693,
    NV 889-898, NH 030-038, NJ 070-089, NM 870-884, NY 005 100-149, NC 270-289, ND 580-588, OH 430-459, OK 730-749,
    OR 970-979, PA 150-196, RI 028-029, SC 290-299, SD 570-577, TN 370-385, TX 733 750-799 885, UT 840-847, VT 050-059,
    VA 201 220-246, WA 980-994, WV 247-268, WI 530-549, WY 820-831, PR 006-009, VI 008, GU 969, MP 969, AS 967,
    AA 340, AE 090-098, AP 962-966`,
  CA: 'AB T, BC V, MB R, NB E, NL A, NS B, NT X, NU X, ON K-P, PE C, QC G-J, SK S, YT Y',
  AU: 'ACT 02 26 29, NSW 1-2, NT 08-09, QLD 4 9, SA 5, TAS 7, VIC 3 8, WA 6',
}
const POSTCODE_SHAPES = { US: /^\d{5}(\D?\d{4})?$/, CA: /^[A-Z]\d[A-Z]/, AU: /^\d{4}$/ }

const postcodeRanges = lazy(() =>
  (['US', 'CA', 'AU'] as const).flatMap((country) =>
    POSTCODE_STARTS[country].split(/,\s+/).map((entry) => {
      const [state, ...ranges] = entry.split(' ')
      return { country, state, ranges: ranges.map((range) => range.split('-')) }
    }),
  ),
)

/** The one country in which this state has this postcode. MI is Michigan with 48201, and not with Milan's 20121. */
export function countryOfRegion(region: string, postcode: string): string {
  const [code, written] = [regionCode(region), postcode.toUpperCase()]
  const isWithin = ([from, to = from]: string[]): boolean => written >= from && written.slice(0, to.length) <= to
  const found = postcodeRanges().find(
    ({ country, state, ranges }) => state === code && POSTCODE_SHAPES[country].test(written) && ranges.some(isWithin),
  )
  return found?.country ?? ''
}

/** Whether this is a state or province that Kithwise knows the country to have. With no country, any that it knows. */
export function isRegionOf(region: string, country: string): boolean {
  const code = regionCode(region)
  if (code === '' || country === '') return code !== ''
  if (country === 'US') return code === 'WA' || !(CANADIAN.has(code) || AUSTRALIAN.has(code))
  return (country === 'CA' && CANADIAN.has(code)) || (country === 'AU' && AUSTRALIAN.has(code))
}

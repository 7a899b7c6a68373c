import { foldWords } from '../text/fold.ts'
import { synonymMap, wordSet } from '../text/word-list.ts'
import { clue } from './clues.ts'
import { readFullName } from './names/full-name.ts'
import { isCommonGivenName } from './names/given-names.ts'
import { type Name, NO_NAME } from './names/name.ts'
import { LONGEST_NAME } from './names/name-cell.ts'
import { CREDENTIALS, GENERATIONS, isTitle } from './names/name-words.ts'
import { isKnownSurname, isPlausibleGivenName, isPlausibleName } from './names/plausible-names.ts'
import { NONE } from './reading.ts'
import type { PartyKind } from './record.ts'

/** Who a row stands for. An organization's first word stands as `given`, and a couple's first names as "ann and tom". */
export interface Party extends Name {
  kind: PartyKind
}

const LEGAL_FORMS = synonymMap(`
  inc incorporated corp corporation, llc, llp, lp, pllc, pc, ltd limited, plc, gmbh, sarl, srl, ltda, bv, pty, co company
`)
const ABBREVIATIONS = synonymMap(`
  association assn assoc, associates assocs, foundation fdn fndn fnd, center centre ctr, department dept, university univ,
  international intl, national natl, saint st, mount mt, brothers bros, services svcs, service svc, company co,
  society soc, institute inst, community cmty, management mgmt, manufacturing mfg, first 1st, second 2nd, revocable rev
`)
const ORGANIZATION_WORDS = wordSet(`
  inc incorporated corp corporation llc llp pllc ltd limited plc gmbh sarl srl ltda pty company foundation fdn fndn association
  assn assoc associates fund funds trust endowment estate charitable charities charity philanthropies club society university
  college institute academy school schools elementary ministries ministry congregation synagogue mosque diocese fellowship baptist
  methodist lutheran presbyterian catholic episcopal committee coalition alliance league federation auxiliary troop rotary kiwanis
  department dept agency county district services group partners enterprises holdings industries solutions systems
  technologies investments properties bros sons hospital clinic pharmacy dental medical insurance realty plumbing consulting
  construction restaurant cafe bakery brewing farms studio studios library museum cooperative nonprofit organization office offices
  roofing landscaping catering contracting contractors builders remodeling flooring paving excavating trucking towing heating hvac
  electric electrical automotive motors hardware lumber printing publishing engineering architects attorneys accounting accountants
  advisors consultants financial chiropractic orthodontics veterinary photography productions jewelers florist furniture
  manufacturing logistics mortuary supply supplies
  community fundacion asociacion iglesia parroquia escuela universidad sociedad empresa fundacao associacao igreja fondation
  societe eglise stiftung verein kirche fondazione associazione stichting vereniging ooo
`)
/** Surnames too, so they count only where the other words are no person's name. */
export const SURNAME_LIKE_WORDS = wordSet(
  'church temple chapel parish bank lodge guild market store shop union center centre council',
)
const HOUSEHOLD =
  /^(?:the |la )?(?:(.+) (?:family|household|residence)|(?:familia|famille|familie|famiglia|family of) (.+))$|^the (\w+)s$/
export const ANONYMOUS =
  /^(an? )?(anonymous|anonimo|anonima|anonyme|anonym)\b|\banonymous$|^(anon|unknown|unidentified|cash|misc|miscellaneous|various|general) (donors?|donations?|gifts?|giver)\b|\b(not \w+|withheld|hidden|undisclosed) by (the )?donor\b|^(a )?(private|hidden|secret|undisclosed|unnamed|facebook|instagram) (donor|user|supporter)$|^(donante anonimo|loose (cash|plate))$/
/** In other languages the word also joins two surnames, so there a given name and a surname must follow it. */
const AND = / *[&+] *| (?:and|AND|And|or) |(?<=^\p{L}{2,}) ?\/ ?(?=\p{L}{2,} \p{L})/u
const AND_ELSEWHERE = / (?:y|Y|e|et|und|en|и) (?=(\S+) \S)/u
/** A branch that is known by its number. */
const NUMBERED_BODY = /\b(local|post|class of|chapter|pack|lodge|council|ward|unit|team|club|branch|no) \d+\b/
const TRADE_ENDING = /^\w{4,}(ing|ery|ics|ors|ers|ions|ments|works|ware|care|ists|ance)$/
const HINT_WORDS = wordSet(
  'and or y e et und en i the of co pc lp family household residence familia famille familie famiglia',
)

const isSuffix = (word: string): boolean => GENERATIONS.has(word) || CREDENTIALS.has(word)
const withoutBrackets = (text: string): string => text.replace(/\([^)]*\)|\[[^\]]*\]/g, ' ')
const wordsOf = (text: string): string[] =>
  foldWords(text.replace(/(?<=\b\p{L})\.(?=\p{L}\b)/gu, '').replace(/[&+]/g, ' and ')).split(' ')

/** A quick test of one name cell. If none of a row's cells passes, the row is one person's. */
export function hintsAtParty(text: string): boolean {
  if (text.length > LONGEST_NAME) return false
  const folded = foldWords(text)
  if (text.includes('/') || ANONYMOUS.test(folded) || NUMBERED_BODY.test(folded)) return true
  return (/[.&+]/.test(text) ? wordsOf(text) : folded.split(' ')).some(
    (word) =>
      HINT_WORDS.has(word) ||
      ORGANIZATION_WORDS.has(word) ||
      SURNAME_LIKE_WORDS.has(word) ||
      /^(donors?|donations?)$/.test(word),
  )
}

/** What a whole name stands for, unless that is one person. */
export function readParty(text: string): Party | undefined {
  const bare = withoutBrackets(text).replace(/-PC\b/, '').trim()
  const words = wordsOf(bare)
  const folded = words.join(' ')
  if (ANONYMOUS.test(folded)) return { ...NO_NAME, kind: 'none' }
  if (namesOrganization(words)) return asOrganization(text)
  const household = HOUSEHOLD.exec(folded)
  if (household) return asHousehold(household[1] ?? household[2] ?? household[3])
  if (words[0] === 'the' && words.length > 1 && !isTitle(words[1], true) && !/^(very|most|right|late)$/.test(words[1]))
    return asOrganization(text)
  return readCouple(bare)
}

function namesOrganization(words: readonly string[]): boolean {
  if (/^(friends|city|town|state|bank|church|sisters|knights) of /.test(words.join(' '))) return true
  if (NUMBERED_BODY.test(words.join(' ')) && !isCommonGivenName(words[0])) return true
  // Trust and Charity are also first names.
  const isOrganizationWord = (word: string, at: number): boolean =>
    ORGANIZATION_WORDS.has(word) &&
    !(isPlausibleGivenName(word) && (at === 0 || (word === 'charity' && words.length <= 3)))
  if (words.some(isOrganizationWord) || / \w+ (pc|lp)$| and co$/.test(words.join(' '))) return true
  // Co is a surname too, but two words before it that open with no common first name are a firm's.
  if (words.length > 2 && words.at(-1) === 'co' && !isCommonGivenName(words[0]) && !isTitle(words[0], true)) return true
  const others = words.filter(
    (word, at) => !SURNAME_LIKE_WORDS.has(word) && !(word === 'co' && at === words.length - 1),
  )
  if (others.length === words.length || others.length === 0) return false
  const fitsPerson = (word: string): boolean =>
    word.length === 1 || isPlausibleName(word) || isTitle(word, true) || isSuffix(word) || word === 'and'
  const isFirstName = (word: string): boolean => word.length === 1 || isTitle(word, false) || isPlausibleGivenName(word)
  return !others.every(fitsPerson) || !others.some(isFirstName) || /^(st|saint|first)$/.test(words[0])
}

/** "The Acme Co., Inc." and "Acme" come out alike. The legal form counts only against another. */
export function asOrganization(text: string): Party {
  const words = wordsOf(text).filter((word) => word !== '' && word !== 'the' && word !== 'and')
  let form = ''
  while (words.length > 1 && LEGAL_FORMS.has(words[words.length - 1])) {
    const last = LEGAL_FORMS.get(words.pop() as string) as string
    if (last !== 'co') form ||= last
  }
  const [given = '', ...rest] = words.map((word) => ABBREVIATIONS.get(word) ?? word)
  const clues = form ? [clue('mark', `form=${form}`)] : NONE
  return { ...NO_NAME, kind: 'organization', given, family: rest.join(' ') || given, clues }
}

/** A household with no first name is known by its surname alone. */
export function asHousehold(text: string): Party {
  const couple = readCouple(text)
  if (couple?.kind === 'couple') return couple
  const { given, family } = readFullName(text).value
  return { ...NO_NAME, kind: 'couple', given: given || family, family: family || given }
}

function splitPartners(text: string): string[] {
  const partners = text.split(AND)
  if (partners.length > 1) return partners
  const joint = AND_ELSEWHERE.exec(text)
  const next = foldWords(joint?.[1] ?? '')
  if (!joint || !(isCommonGivenName(next) || isTitle(next, true))) return partners
  return [text.slice(0, joint.index), text.slice(joint.index + joint[0].length)]
}

/** "John & Mary Smith", "Smith, Mary and John", "Mr. and Mrs. John Smith", "John Smith and Mary Jones". */
function readCouple(text: string): Party | undefined {
  const familyFirst = /^([^,&]+), *([^,]+(?:&| and )[^,]+)$/i.exec(text)
  // "John Smith, Jr. and Mary" has its comma for another reason.
  const isFamilyFirst = familyFirst !== null && !isSuffix(foldWords(familyFirst[2]).split(' ')[0])
  const written = splitPartners(isFamilyFirst ? `${familyFirst[2]} ${familyFirst[1]}` : text)
  if (written.length < 2 || written.some((partner) => /^(guests?|friends?|\d+|one|)$/.test(foldWords(partner))))
    return undefined
  const isTitled = (partner: string): boolean => isTitle(foldWords(partner).split(' ')[0], true)
  const partners = written
    .filter((partner) => !/^(family|spouse|wife|husband|partner|sr|sra)$/.test(foldWords(partner)))
    .map((partner, at, all) => {
      const { given, middle, family, suffix } = readFullName(partner).value
      // Before the last partner, "Mr. John", "Mary Ann" and "John A." hold no surname.
      const sharesSurname = at < all.length - 1 && (given === '' || family.length === 1)
      const isDoubleName =
        at < all.length - 1 && middle === '' && /^(anne?|jo|lou|beth|sue|marie|jane|lynn)$/.test(family)
      return sharesSurname || isDoubleName ? { given: given || family, family: '', suffix } : { given, family, suffix }
    })
  const distinct = (names: string[]): string[] => [...new Set(names.filter(Boolean))].sort()
  const givenNames = distinct(partners.map(({ given }) => given))
  const surnames = distinct(partners.map(({ family }) => family))
  const isFirstName = (name: string): boolean =>
    isCommonGivenName(name) || (isPlausibleGivenName(name) && !isKnownSurname(name))
  const areSurnames = surnames.length === 0 && !written.some(isTitled) && !givenNames.every(isFirstName)
  // "Whitaker and Dunn Upholstery": two surnames, and then a trade that is nobody's name.
  const isFirm =
    givenNames.length > 1 &&
    givenNames.every(isKnownSurname) &&
    !givenNames.every(isCommonGivenName) &&
    !written.some(isTitled) &&
    surnames.some((word) => TRADE_ENDING.test(word) && !isPlausibleName(word))
  if (areSurnames || isFirm) return asOrganization(text)
  const family = surnames.join(' ')
  const suffix = partners.find((partner) => partner.suffix)?.suffix ?? ''
  return { ...NO_NAME, kind: 'couple', given: givenNames.join(' and ') || family, family, suffix }
}

/** What a cell of a type column says, if anything. */
export function kindOfType(text: string): PartyKind | '' {
  const type = foldWords(text)
  if (
    /withdrawal|payout|currency conversion|\bbank deposit to|(standard|instant) transfer|transfer to bank|^anonymous|^(chargeback|dispute|stripe|paypal|bank) fee$|^(payment|general|account|temporary|reserve) (hold|release)\b|^(cancellation of )?hold (on|for)\b/.test(
      type,
    )
  )
    return 'none'
  if (/^(individual|person|persona|in|ind|i)$/.test(type)) return 'person'
  if (/^(household|couple|family|hogar|familia|pareja)\b/.test(type)) return 'couple'
  const isOrganization =
    /^(or|org|o|co|fn)$|^(organi[sz]a|compan|corporat|business|foundation|non ?profit|government|church|school|empresa|fundacion|trust|estate)/
  return isOrganization.test(type) ? 'organization' : ''
}

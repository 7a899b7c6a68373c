import { synonymMap, wordSet } from '../../text/word-list.ts'
import type { Sex } from '../sex.ts'

// The one list each of titles, suffixes and particles, in English, Spanish, French, German, Portuguese, Italian, Dutch,
// Russian and Chinese. Words are folded, so Russian and Chinese stand romanized.

const MALE_TITLES = wordSet(`
  mr mister sir lord fr father brother senor senhor monsieur herr herrn signor signore dhr meneer mijnheer gospodin
  grazhdanin xiansheng
`)
const FEMALE_TITLES = wordSet(`
  mrs ms miss madam madame mme mlle mademoiselle dame lady sister sra srta senora senorita senhora senhorita dra doctora
  doutora frau fraulein signora signorina dottoressa mevr mevrouw mw gospozha grazhdanka nushi xiaojie
`)
const OTHER_TITLES = wordSet(`
  mx dr doctor prof professor rev revd reverend pastor rabbi msgr monsignor archbishop cardinal hon honorable honourable
  rt the capt captain col colonel general lt lieut lieutenant sgt sergeant cpl corporal pvt maj cmdr commander admiral
  brigadier senator congressman congresswoman councillor cllr atty viscount viscountess baroness countess baronet
  drs messrs profesor profesora profa licenciado licenciada docteur professeur doktor doutor dott dottor dottore avv
  dipl
`)
/** Also names or other words, so they are titles only in front of another name. Earl, Don and Prince are always names. */
const DOUBTFUL_TITLES = wordSet(`
  major bishop judge deacon elder master imam sheikh shri smt gen sen rep gov sr br lic ing sig maitre padre hermano
  hermana chaplain mayor officer coach canon archdeacon prebendary vicar cantor venerable very
  alhaji alhadji elhadj hajia hajjah chief alhaja hajiya srita dna engr barrister mallam otunba apostle evangelist prophetess ustaz ustadh
  sheikha shaykh datuk datin puan encik advocate mtro mtra pbro rvdo ssgt msgt
`)
/** Abbreviations that stand in a sentence only before a name. */
export const SHORT_TITLES = wordSet('mr mrs ms mx dr prof sra srta dra mme mlle dhr mevr dott')
/** Chinese puts these after the name. */
export const TITLES_AFTER_NAME: readonly string[] = [
  '先生',
  '女士',
  '小姐',
  '太太',
  '夫人',
  '医生',
  '醫生',
  '老师',
  '老師',
  '教授',
  '博士',
]

/** Every title that is never a name. */
export const TITLES: ReadonlySet<string> = new Set([...MALE_TITLES, ...FEMALE_TITLES, ...OTHER_TITLES])

export function isTitle(word: string, isFollowedByName: boolean): boolean {
  return TITLES.has(word) || (isFollowedByName && DOUBTFUL_TITLES.has(word))
}

export function sexOfTitle(word: string): Sex {
  if (MALE_TITLES.has(word)) return 'm'
  return FEMALE_TITLES.has(word) ? 'f' : ''
}

/** Suffixes that tell generations apart. */
export const GENERATIONS = synonymMap(`
  jr jnr junior filho hijo fils figlio mladshiy, sr snr senior pere starshiy, ii 2nd, iii 3rd, iv 4th
`)

/** What a man goes by who has his father's name. */
export const NICKNAMES_OF_GENERATIONS = synonymMap(`
  jr junior chip bud buddy sonny skip, ii deuce, iii trey tre tres trip tripp trace, iv ivy quad dru, v quint quinn quincy
`)

/** Old nicknames that parents now give as names, so that a young Jack may have a brother John. */
export const NICKNAMES_GIVEN_AS_NAMES = wordSet(`
  jack harry liam hank molly polly sally sadie daisy maisie nancy nora ella ellie elsie eliza lisa lily lucy mia millie tess
  heidi greta rita gail lena nina sasha leo theo max drew finn
`)

/** Degrees, honours and offices say nothing of who someone is. DO, MA and BA are left out: they are surnames too. */
export const CREDENTIALS = wordSet(`
  md phd edd psyd pharmd dds dmd dvm jd esq esquire rn lpn cpa cfa mba msw lcsw mph obe mbe cbe kbe qc kc baronet bt ret retired
  deceased decd cfre cfp licsw lmsw lmft lmhc lpc lpcc aprn fnp dnp crna cnm bsn msn dpt msc bsc mdiv dmin mfa mpa llm llb
  facs faap facp pmp cissp mbbs frcs usn usaf usmc trustee ttee emeritus emerita
`)

const RELATIVES = `
  son daughter child baby father mother dad mom mum parent guardian wife husband spouse partner fiance fiancee girlfriend
  boyfriend brother sister twin cousin aunt uncle niece nephew grandson granddaughter grandma grandpa grandmother grandfather
  stepson stepdaughter`

/** What brings a name into an English sentence as a relative's. Some of these are names themselves in a name's cell. */
export const RELATIVE_WORDS = wordSet(`${RELATIVES}
  ex sibling grandchild grandad granny gran nan stepdad stepmum stepmom stepfather stepmother stepchild auntie
`)
export const ACQUAINTANCE_WORDS = wordSet(`
  friend neighbour neighbor landlord landlady roommate carer caseworker worker volunteer nurse teacher boss manager lawyer
  solicitor colleague officer
`)

/** Words that make a name someone else's, or one of several people's. Some are surnames too. */
export const RELATION_WORDS = wordSet(`${RELATIVES}
  sons children kid boy girl minor teen student adult widow triplet guest friend caregiver assistant roommate other older
  younger elder big little old new second esposa esposo hija madre padre mama papa hermano hermana gemelo gemela abuelo abuela
  nieta sobrino sobrina menor mayor viuda filha neto sobrinho mae pai fille epouse sohn tochter vater mutter
`)

/** First words that whole families share, so that the name a person goes by is the next one. */
export const SHARED_FIRST_WORDS = wordSet(`
  md mohd muhd muhammad mohammed mohammad mohamed muhammed mst most mosammat musammat syed sayed sayyid siti nur nurul abdul sri
`)

/** What a surname cell holds when a full name was split at its last space. Lord, Pastor and Sergeant are surnames. */
export const NEVER_SURNAMES = wordSet(
  'mr mrs ms dr rev esq esquire phd dds cpa obe mbe baronet bt iii iv deceased family',
)

export const NAME_PARTICLES = wordSet(`
  al el bin ibn bint binti abu ap da das de del dela della den der des di do dos du la las le los san santa st ten ter
  van vande vanden vander von zu vom zum zur dal dalla dei degli delle dello het
`)

/** A word that belongs to the surname after it, and by itself says nothing: "de la cruz" is not like "de la rosa". */
export function isNameParticle(word: string): boolean {
  return NAME_PARTICLES.has(word)
}

/** Without spaces. FNU and LNU stand for "first name unknown" and "last name unknown" in immigration papers. */
export const NAME_PLACEHOLDERS = wordSet(`
  fnu lnu nfn nln nmn nmi noname nofirstname nolastname nomiddlename nosurname unnamed notnamed firstname lastname
  baby babyboy babygirl infant newborn occupant resident currentresident client donor friend guest
`)

/** What staff write in a name's place when they got none. */
export const WORDS_FOR_NO_NAME = wordSet(`
  name names first last full no not none did didnt would wouldnt wont does doesnt could couldnt was is to a the her his their
  our of on for from by with without want wish give given gave giving leave left provide provided say state stated share shared get got
  catch caught ask asked take taken record recorded list listed known identify prefer prefers preferred remain unknown unidentified
  unnamed anon anonymous declined refused withheld illegible unclear unreadable missing blank available caller called phone voicemail
  voice mail message walk walkin in hung up hotline client donor visitor guest customer sender payer patient person adult child
  youth male female man woman lady gentleman self sin nombre dio dejo quiso dar su persona mujer hombre anonimo anonima
  desconocido desconocida info information details requested pending attendee ticket holder plus one
`)

/** Real names that are also ways to say "missing". */
export const NAMES_LIKE_PLACEHOLDERS = wordSet('na null nan nil blank test anon friend guest')

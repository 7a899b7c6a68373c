// The tagger weighs a word against its sentence, and in a clipped or odd one it can pass over a plain name.
import { isCommonGivenName, isKnownGivenName } from '../../../person/given-names.ts'
import { RELATIVE_WORDS, SHORT_TITLES } from '../../../person/name-words.ts'
import { wordSet } from '../../../text/word-list.ts'
import { courtesies } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { isTechnical } from '../jargon.ts'
import { anyOf, CAPITAL, isAt, LETTER, LOWER, matchAt, matchesAt, matchesOf, UPPER } from '../letters.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { frequencyOf, Likeness, likenessOf } from '../tagger/lexicon.ts'
import { isGivenName, isOrdinaryWord, languageAt, wordEntry } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { wordFacts } from '../word-facts.ts'
import { isInRollCall } from './companions.ts'
import {
  EVERYWHERE,
  isFamilyName,
  isMonth,
  mayBeGivenName,
  NEVER_NAMES,
  ONLY_HERE,
  personAt,
  resemblesName,
} from './person-names.ts'
import type { Triggers } from './triggers.ts'

const ENDS = String.raw`(?![${LETTER}\d_@(-]|\.\w|['’][^s])`
const CAPITALIZED = new RegExp(
  String.raw`${CAPITAL}(?<![${LETTER}\d_@#/.-].)[${LOWER}]{2,15}(?!:(?<!\d \w+:))${ENDS}`,
  'g',
)
const VERBS_BEFORE =
  'tell, told, ask, asked, with, w, w/, picking up, pick up, ping, dm, cc, text, texted, call, called, saw, seen, met, miss, thanks, thx, ty, hey, hi, its, im, from'
const VERBS_AFTER = 'is, was, said, says, has, wants, needs, called, told'
const AFTER_VERB = new RegExp(String.raw`(?:\b|(?<=\\[nrt]))${anyOf(VERBS_BEFORE)} (?=([a-z]{3,12})${ENDS})`, 'y')
const BEFORE_VERB = new RegExp(String.raw` ${anyOf(VERBS_AFTER)}\b(?<=(?:^|[\s"])([a-z]{3,12}) [a-z]{2,6})`, 'y')
const ACTS = / (?:is|was|were|said|says|has|had|wants|needs|told|will|can|came|left|[a-z]{2,9}ed)\b/y
const MID_SENTENCE = /(?<=(?:[a-z,]|\bSo|\bAs) )/y
const AFTER_ARTICLE = /(?<=\b(?:[Tt]he|an?) (?:[A-Z][a-z]{1,20} )?)/y
/** What people are spoken of after: a preposition, a thank-you, or their bed on a ward. */
const AFTER_LEAD =
  /(?<=(?:\b(?:for|with|thanks|thank you|told|tell|ask|asked|met|saw|[Cc]all|[Cc]alled|[Tt]exted|[Pp]honed|see|about),?|\b(?:Rm|Room|Bed|Bay) \d{1,3}[A-Za-z]?(?::| [-–])?) )/y
/** Before a feast or a title, a word is a greeting. */
const NEXT_WORD = / (Christmas|Easter|[a-z]{2,4}(?=\.))/y
const AFTER_CONTACT = /(?<=(?:\bCalled|\b(?:I|[Ww]e|[Ss]?[Hh]e) called|\b(?:[Tt]exted|[Pp]honed|[Ee]mailed|[Tt]old)) )/y
const STANDS_ALONE = /(?! ?[A-Z\d&]| of\b)/y
/** Monsieur, or an initial. */
const AFTER_M = /(?<=(?:^|[a-zà-ÿ,] )M\. )/y
const MONTHS_THAT_ARE_NAMES = /^(?:April|May|June|August|Jan)$/
const NAMES_A_TIME_OR_PEOPLE = /^(?:Easter|Christmas|Ramadan|Eid|Spring|Fall|Winter|English|French|German|Irish)$/
const TURNED_ROUND = new RegExp(
  `, (?<=(?<![${LETTER}'’-])([A-Z][A-Z'’-]{3,24}), )([${UPPER}][${LOWER}]{2,15})${ENDS}`,
  'y',
)
/** As in the head of a résumé: a town before the contact details, and an employer before the years spent there. */
const IN_A_RESUME =
  / (?:[·•|] (?=[+(\d]|\S{1,64}@)(?<=(?:^|\n)(?<town>[A-Z][a-z]{2,20}) . )|\((?:19|20)\d\d ?[-–] ?(?:(?:19|20)\d\d|[Pp]resent|now)\)(?<=(?:er|or|ist|ant|yst|ead|ern|urse)\**(?:,| at| @) (?<employer>[A-Z][\w&]{1,24}(?: [A-Z][\w&]{1,24}){0,3}) \([^)]{1,16}\)))/y

/** A word that people are named by, and that is not better known as something else. `isCued` forgives a brand. */
function isPlainGivenName(word: string, isCued: boolean): boolean {
  if (isOrdinaryWord(word) || NEVER_NAMES.has(word)) return false
  const entry = wordEntry(word)
  const likeness = likenessOf(entry) >> 2
  if (likeness === Likeness.given && frequencyOf(entry) === 0 && word.length > 3) return true
  const fits =
    likeness === Likeness.given ||
    (likeness === Likeness.family && frequencyOf(entry) <= 1) ||
    likeness === Likeness.unknown ||
    (isCued && likeness !== Likeness.place && frequencyOf(entry) <= 1)
  return fits && (isGivenName(word) || isKnownGivenName(word.normalize('NFD').replace(/[\u0300-\u036f]/g, '')))
}

const Fact = { plainAnywhere: 1, givenAnywhere: 2, month: 4, likeName: 8 }

const factsOfCapitalized = wordFacts((word) => {
  const likeName = resemblesName(word) ? Fact.likeName : 0
  if (isMonth(word)) return likeName | (MONTHS_THAT_ARE_NAMES.test(word) ? Fact.month : 0)
  return (
    likeName |
    (isPlainGivenName(word.toLowerCase(), false) ? Fact.plainAnywhere : 0) |
    (!NAMES_A_TIME_OR_PEOPLE.test(word) && mayBeGivenName(word) ? Fact.givenAnywhere : 0)
  )
})
/** "At niamhs": who writes no capitals writes no apostrophes. */
const isBarePossessive = (word: string): boolean =>
  word.length > 4 && word.endsWith('s') && wordEntry(word) === 0 && isPlainGivenName(word.slice(0, -1), false)
const isPlainAfterCue = wordFacts((word) => Number(isPlainGivenName(word, true) || isBarePossessive(word)))

const AFTER_BED = /(?<=\b(?:[Rr]m|[Rr]oom|[Bb]ed|Bay) \d{1,3}[A-Za-z]?(?::| [-–])? )\w+(?::|,| [-–]| [a-z])/y
const BEFORE_ROLE =
  / \((?:RN|LPN|CNA|HCA|NP|SW|MSW|LCSW|nurse|aide|carer|mother|father|mom|mum|dad|son|daughter|wife|husband|sister|brother|niece|nephew|aunt|uncle)\)/y
const ACTS_AS_ONLY_PEOPLE_DO =
  / (?:slept|ate|cried|woke|vomited|ambulated|wandered|showered|complained|phoned|texted|denies|refused(?! (?:the |to )?connect))\b/y
const ACTS_AS_PEOPLE_DO =
  / (?:fell(?! (?:\d|by|to)\b| \d)|said|says|asked|asks|called|told|wants|emailed|agreed|declined|visited)\b/y
const ASKED_TO_ACT =
  /(?<=\b(?:[Cc]an|[Cc]ould|[Ww]ill|[Ww]ould|[Dd]id|[Ss]hould) )\w+ (?:cover|call|come|take|help|send|sign|drive|bring|pick|join|attend|check|ask|tell|meet|swap|please)\b|(?<=\b(?:[Tt]ell|[Aa]sk|told|asked|[Tt]hanks,?) )\w+(?! ?\d| I\b| we\b)\b/y

/** A bed before it, a role after it or a deed shows a person, though the word is unknown, an everyday one or a month. */
function standsAsPerson(text: string, start: number, end: number, facts: number): boolean {
  if (text[end + 1] === '(' && isAt(BEFORE_ROLE, text, end)) {
    const word = text.slice(start, end)
    return resemblesName(word) || mayBeGivenName(word) || (word.length === 3 && !NEVER_NAMES.has(word.toLowerCase()))
  }
  const isGiven = facts & (Fact.givenAnywhere | Fact.month)
  if (!isGiven && !(facts & Fact.likeName)) return false
  if (isGiven && /[:*]/.test(text.charAt(start - 2)) && isInRollCall(text, text.slice(start, end), end)) return true
  if (isAt(ACTS_AS_ONLY_PEOPLE_DO, text, end)) return true
  if (isGiven) return isAt(ACTS_AS_PEOPLE_DO, text, end) || isAt(ASKED_TO_ACT, text, start)
  return isAt(AFTER_BED, text, start)
}

/** Inside a sentence, "Will is out" has its capital for a reason. */
function actsAsName(text: string, start: number, end: number, facts: number): boolean {
  if (!(facts & Fact.givenAnywhere))
    return (facts & Fact.likeName) !== 0 && text[start - 2] === 'd' && isAt(AFTER_CONTACT, text, start)
  if (isAt(ACTS, text, end) && isAt(MID_SENTENCE, text, start)) return true
  return isAt(AFTER_LEAD, text, start) && isAt(STANDS_ALONE, text, end)
}

const AS_A_HOUSEHOLD = /(?<=\b[Tt]he )\S+s\b(?! ?[A-Z\d&]| of\b)/y

/** "The Lindqvists" and "the Kovacses", where the plural is no word of its own. */
function isHousehold(text: string, word: string, start: number): boolean {
  if (!isAt(AS_A_HOUSEHOLD, text, start) || frequencyOf(wordEntry(word.toLowerCase())) > 1) return false
  const stems = [word.slice(0, -1), word.replace(/(?<=[sxz]|[cs]h)es$/, '')]
  return stems.some((stem) => stem !== word && isFamilyName(stem) && resemblesName(stem) && !isProductOrDrug(stem))
}

function capitalizedNames(text: string, tagged: readonly Detection[]): Detection[] {
  const found: Detection[] = []
  let next = 0
  for (const { 0: word, index } of matchesOf(CAPITALIZED, text)) {
    while (next < tagged.length && tagged[next].end <= index) next++
    if (next < tagged.length && tagged[next].start <= index) continue
    const end = index + word.length
    if (text[index - 2] === '.' && isAt(AFTER_M, text, index) && isFamilyName(word))
      found.push(personAt(word, index, 'introduced-name', ONLY_HERE, 'family'))
    if (text[index - 2] === 'e' && text[end - 1] === 's' && isHousehold(text, word, index))
      found.push(personAt(word, index, 'given-name', ONLY_HERE, 'family'))
    const facts = factsOfCapitalized(text, index, end)
    if (
      !(facts & Fact.plainAnywhere) &&
      !actsAsName(text, index, end, facts) &&
      !standsAsPerson(text, index, end, facts)
    )
      continue
    const following = matchAt(NEXT_WORD, text, end)?.[1] ?? ''
    if (NAMES_A_TIME_OR_PEOPLE.test(following) || SHORT_TITLES.has(following)) continue
    if (!isAt(AFTER_ARTICLE, text, index)) found.push(personAt(word, index, 'given-name', ONLY_HERE))
  }
  return found
}

/** A sentence that opens without a capital shows that its writer gives names none either. */
const CARELESS = /(?:^|[^.\s]{3}[.?!] |: )[a-z]{1,12},? [a-z][^\n]*/g
const IN_A_MESSAGE = /(?<=(?:": ?|=)"[^"\n]{0,200})/y
const LOWER_CASE_WORD = new RegExp(String.raw`(?<![^\s("])[a-z]{3,12}${ENDS}`, 'g')

function addLowerCaseName(found: Detection[], text: string, word: string, start: number): void {
  if (isPlainAfterCue(text, start, start + word.length) && (!isTechnical(text) || matchAt(IN_A_MESSAGE, text, start)))
    found.push(personAt(word, start, 'given-name', ONLY_HERE))
}

const CARELESS_NAMES: TriggeredFinder = {
  trigger: [/[.?!:] [a-z]/, /\n[a-z]/],
  find(text) {
    const found: Detection[] = []
    for (const { 0: line, index } of isTechnical(text) ? [] : matchesOf(CARELESS, text))
      for (const word of matchesOf(LOWER_CASE_WORD, line)) addLowerCaseName(found, text, word[0], index + word.index)
    return found
  },
}

const NAMES_AFTER_VERBS: TriggeredFinder = {
  trigger: () => phrases(VERBS_BEFORE).map((verb) => `${verb} `),
  find(text, places) {
    const found: Detection[] = []
    for (const match of matchesAt(AFTER_VERB, text, places))
      addLowerCaseName(found, text, match[1], match.index + match[0].length)
    return found
  },
}

const NAMES_BEFORE_VERBS: TriggeredFinder = {
  trigger: () => phrases(VERBS_AFTER).map((verb) => ` ${verb}`),
  find(text, places) {
    const found: Detection[] = []
    for (const match of matchesAt(BEFORE_VERB, text, places))
      addLowerCaseName(found, text, match[1], match.index - match[1].length)
    return found
  },
}

const ASKED =
  /(?:\b|(?<=\\[nrt]))(?:[Aa]sk|[Tt]ell|[Pp]ing|[Cc]ontact|[Cc]heck with|[Cc]all|[Rr]ing) ([A-Z][a-z]{2,15})(?![\w(@/-]|\.\w)/y
const GIVES_NUMBER = / (?:on|at) [+(]?\d[\d ().-]{8}/y

/** Prose has `capitalizedNames`, for the names that are on a list. */
function isAsked(text: string, { 0: whole, 1: word, index }: RegExpExecArray): boolean {
  if (isAt(GIVES_NUMBER, text, index + whole.length)) return resemblesName(word)
  return !/^[Cc]all/.test(whole) && isPlainGivenName(word.toLowerCase(), false) && isTechnical(text)
}

/** A comment in code, or a note in a calendar, says whom to turn to. */
const NAMES_IN_COMMENTS: TriggeredFinder = {
  trigger: ['ask ', 'tell ', 'ping ', 'contact ', 'check with ', 'call ', ' ring ', 'nring '],
  find: (text, places) =>
    matchesAt(ASKED, text, places)
      .filter((match) => isAsked(text, match))
      .map(({ 0: whole, 1: word, index }) =>
        personAt(word, index + whole.length - word.length, 'given-name', ONLY_HERE),
      ),
}

const RELATIVE_IS = new RegExp(
  String.raw`(?<=\b(?:my|his|her|their|your|ur) )[a-z-]{3,15} is (?:called )?([a-z]{3,12})${ENDS}`,
  'y',
)

/** A word that no list needs to hold as a name, since it is nothing else. */
const isUnknownWord = (word: string): boolean =>
  resemblesName(word) && !/(?:ing|ed|ic|[sd]nt)$|(.)\1\1/.test(word) && !isProductOrDrug(word)

/** In "her aunt is eleri\" the name need not be on a list. */
const NAMED_RELATIVES: TriggeredFinder = {
  trigger: () => [...RELATIVE_WORDS].map((tie) => `${tie} is `),
  find: (text, places) =>
    matchesAt(RELATIVE_IS, text, places)
      .filter(({ 1: word }) => resemblesName(word) && !/(?:ing|ed|ic)$/.test(word))
      .map(({ 0: whole, 1: word, index }) =>
        personAt(word, index + whole.length - word.length, 'given-name', ONLY_HERE),
      ),
}

const SHORT_TIES = ['dtr', 'hsb', 'husb', 'gma', 'gpa', 'gf', 'bf', 'sis', 'sib']
const TIES = [...RELATIVE_WORDS, ...SHORT_TIES].filter((tie) => !/^(?:parent|child|sibling|partner|ex)$/.test(tie))
const SAYINGS = ['says', 'said', 'states', 'stated', 'reports', 'reported', 'thinks']
const AFTER_TIE = new RegExp(String.raw`(?<![\w/.-])(?:${TIES.join('|')}) ([a-z]{4,14})${ENDS}`, 'iy')
const SPOKEN_OF = new RegExp(String.raw`\b(?:${SAYINGS.join('|')})(?: that)? ([a-z]{4,14})(?=${ACTS.source})`, 'y')

/** "dtr kadiatu" and "she says yadiel missed school". */
const UNLISTED_NAMES: TriggeredFinder = {
  trigger: () => [...TIES, ...SAYINGS].map((lead) => `${lead} `),
  find: (text, places) =>
    [...matchesAt(AFTER_TIE, text, places), ...matchesAt(SPOKEN_OF, text, places)].flatMap(
      ({ 0: whole, 1: word, index }) => {
        if (word !== word.toLowerCase() || !isUnknownWord(word)) return []
        if (isTechnical(text) && !isAt(IN_A_MESSAGE, text, index)) return []
        // Shorthand is English, however foreign its clipped sentence looks.
        const detector = /^(?:dtr|hu?sb|g[mp]a) /i.test(whole) ? 'introduced-name' : 'given-name'
        return personAt(word, index + whole.length - word.length, detector, ONLY_HERE)
      },
    ),
}

const QUERY_KEYS = ['q', 'query', 'search', 'term']
const QUERY = new RegExp(
  String.raw`(?<![A-Za-z])(?:${QUERY_KEYS.join('|')})(?:=|": ?)(?:(["'])([${LETTER}][${LETTER} ,.'’-]{1,60}?)\1(?![${LETTER}])|([${LETTER}][${LETTER}+'-]{1,60})(?=[\s&"]|$))`,
  'y',
)
const PEOPLE = 'customer|client|patient|member|donor|employee|student|contact|person'
const FIELD_OF_PEOPLE = String.raw`\b(?:field|column|by|in|type|index)(?:=|": ?)["']?(?:(?:${PEOPLE}|first|last|full|given|family|sur)[_.-]?name|(?:${PEOPLE})s?|people)\b`
const BESIDE_FIELD_OF_PEOPLE = new RegExp(`(?<=${FIELD_OF_PEOPLE}.{0,120})|(?=.{0,180}${FIELD_OF_PEOPLE})`, 'iy')

/** What is looked for among people's names is one. */
const SEARCHED_NAMES: TriggeredFinder = {
  trigger: QUERY_KEYS.flatMap((key) => [`${key}=`, `${key}":`]),
  find: (text, places) =>
    matchesAt(QUERY, text, places)
      .filter(({ index }) => isAt(BESIDE_FIELD_OF_PEOPLE, text, index))
      .map(({ 0: whole, 1: quote = '', 2: quoted, 3: bare, index }) => {
        const name = quoted ?? bare
        return personAt(name, index + whole.length - quote.length - name.length, 'searched-name', EVERYWHERE)
      }),
}

/** At the start of a line, a dash and a space open an item of a list. */
const SIGN_OFF =
  /(?:[.!?](?<=[\w)].) {1,2}[-–—~]{1,2} ?|\n[-–—~](?<!\n[-+][^\n]{0,80}\n.))([A-Z][a-z]{1,15})(?=[ \t]{0,4}(?:\r?\n(?![-+])|"|$))/y

const SIGN_OFFS: TriggeredFinder = {
  trigger: [/[.!?] [ ~é-]/, /\n[~é-][A-Z]/],
  find: (text, places) =>
    matchesAt(SIGN_OFF, text, places)
      .filter(({ 1: word }) => mayBeGivenName(word) || (resemblesName(word) && !isProductOrDrug(word)))
      .map(({ 0: whole, 1: word, index }) => personAt(word, index + whole.length - word.length, 'sign-off', ONLY_HERE)),
}

const GREETED =
  /(?:^|: )(?:[Cc]iao|[Hh]ola|[Oo]i|[Oo]lá|[Ss]alut|[Cc]oucou|[Hh]allo|[Hh]oi|[Пп]ривет)(?:,? (?:sono|soy|sou [oa]|c['’]est))? ([a-zß-ÿа-яё]{3,12})(?=[,!]|$)/gm
const GREETED_WITHOUT_NAME = wordSet(`
  tutti ragazzi ragazze amore tesoro cara caro bello bella mamma papà nonna amico amica amigo amiga amigos amigas amor cariño
  guapa guapo chicos chicas equipo familia buenas mamá papá hermano hermana gente pessoal galera mãe pai querida querido
  qui qua fuori sotto arrivato arrivata tornato tornata pronto pronta nuovo nuova nuevo nueva moi bon fait
  toi vous maman chéri chérie mec zusammen leute schatz ihr oma opa allemaal daar schat mam pap lieverd
  всем ребята друзья друг мам мама пап папа дорогая дорогой коллеги mundo mondo monde welt wereld мир world team mate
`)

/** Whoever is greeted is named, and a nickname is often an everyday word. Few other words stand there. */
const GREETED_NAMES: TriggeredFinder = {
  trigger: ['ciao ', 'hola ', 'oi ', 'olá ', 'salut ', 'coucou ', 'hallo ', 'привет '],
  find(text) {
    return matchesOf(GREETED, text).flatMap(({ 0: whole, 1: word, index }) => {
      const end = index + whole.length
      const isNobody = GREETED_WITHOUT_NAME.has(word) || NEVER_NAMES.has(word) || courtesies().has(word)
      if (isNobody) return []
      return personAt(word, end - word.length, 'introduced-name', ONLY_HERE)
    })
  },
}

const DIMINUTIVE = /inh([oa])(?![a-zà-ÿ])(?<=(?:^|\s)(?:[oa]|pr[oa]|d[oa]|com|ao) ([a-zà-ÿ]{4,12})inh.)/y

/** Portuguese makes a pet name of any given name: "pedrinho". */
const PET_NAMES: TriggeredFinder = {
  trigger: ['inho', 'inha'],
  find(text, places) {
    return matchesAt(DIMINUTIVE, text, places).flatMap(({ 0: suffix, 1: vowel, 2: stem, index }) => {
      const name = (stem.endsWith('z') ? stem.slice(0, -1) : stem + vowel).normalize('NFD').replace(/\p{M}/gu, '')
      const isName = isCommonGivenName(name) || (stem.endsWith('z') && name.length > 3 && isGivenName(name))
      return isName ? personAt(stem + suffix, index - stem.length, 'introduced-name', ONLY_HERE) : []
    })
  },
}

const TURNED_ROUND_NAMES: TriggeredFinder = {
  trigger: /(?<=[A-Z'é-]), [A-Zé]/,
  find(text, places) {
    return matchesAt(TURNED_ROUND, text, places)
      .filter(({ 1: family, 2: given }) => family.length > 4 && resemblesName(family) && resemblesName(given))
      .map(({ 1: family, 2: given, index }) =>
        personAt(`${family}, ${given}`, index - family.length, 'given-name', EVERYWHERE),
      )
  },
}

const RESUME_NAMES: TriggeredFinder = {
  trigger: [/ [|é] /, ' (0000'],
  find(text, places) {
    if (isTechnical(text)) return []
    return matchesAt(IN_A_RESUME, text, places).flatMap(({ index, groups: { town, employer } = {} }) => {
      if (town && isOrdinaryWord(town.toLowerCase())) return []
      return {
        type: town ? 'LOCATION' : 'ORGANIZATION',
        start: index - (town ?? employer).length,
        end: index,
        confidence: ONLY_HERE,
        detector: 'resume',
      }
    })
  },
}

const ENGLISH = /\b(?:the|and|to|of|is|was|for|with|you|u|my|her|his|she|he|it|that|this|has|are|at|or)\b/i

/** The lexicon here is English, and "Elle" opens many a French sentence. Slang can pass for a language without a lexicon. */
function isAmongForeignWords(text: string, start: number): boolean {
  const language = languageAt(text, start)
  return language === 'other' ? !ENGLISH.test(text.slice(Math.max(0, start - 80), start + 80)) : language !== 'en'
}

/** Rules that only add to what the tagger has found. */
export const OVERLOOKED_NAMES: readonly TriggeredFinder[] = [
  RESUME_NAMES,
  CARELESS_NAMES,
  NAMES_AFTER_VERBS,
  NAMES_BEFORE_VERBS,
  NAMES_IN_COMMENTS,
  NAMED_RELATIVES,
  UNLISTED_NAMES,
  SEARCHED_NAMES,
  SIGN_OFFS,
  GREETED_NAMES,
  PET_NAMES,
  TURNED_ROUND_NAMES,
]

/** An escaped line end or tab parts words as a real one does. Every letter keeps its place. */
const withBreaks = (text: string): string => (text.includes('\\') ? text.replace(/\\[nrt]/g, '\r\n') : text)

/** `tagged`, which must be in order, with the names that it lacks. */
export function withOverlookedNames(text: string, tagged: Detection[], triggers: Triggers): Detection[] {
  const more = isTechnical(text) ? [] : capitalizedNames(withBreaks(text), tagged)
  triggers.ask(OVERLOOKED_NAMES, undefined, more)
  if (more.length === 0) return tagged
  more.sort((a, b) => a.start - b.start)
  let next = 0
  const missed = more.filter(({ start, end, detector }) => {
    while (next < tagged.length && tagged[next].end <= start) next++
    if (tagged[next]?.start <= start && end <= tagged[next].end) return false
    return detector !== 'given-name' || !isAmongForeignWords(text, start)
  })
  return missed.length > 0 ? [...tagged, ...missed].sort((a, b) => a.start - b.start) : tagged
}

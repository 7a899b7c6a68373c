// Places where a name stands though the word may be any, or the text is code: a sign-off, a greeting, a search.

import { isCommonGivenName } from '../../../person/names/given-names.ts'
import { asRussianGivenName } from '../../../person/names/russian-given-names.ts'
import { wordSet } from '../../../text/word-list.ts'
import { courtesies } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { isTechnical } from '../jargon.ts'
import { Language } from '../languages/identify.ts'
import { isAt, isCapitalized, LETTER, LOWER, matchesAt, matchesOf, UPPER } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import type { Tokens } from '../tagger/tokens.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { EMPLOYERS } from './employers.ts'
import { findLoneNames } from './lone-names.ts'
import { EVERYWHERE, mayBeGivenName, NEVER_NAMES, ONLY_HERE, personAt, resemblesName } from './person-names.ts'
import { CHINESE_PET_NAMES, NAMES_AFTER_KIN } from './relatives.ts'
import type { Triggers } from './triggers.ts'
import { NAMES_BEFORE_INITIAL } from './word-names.ts'
import { isWordAbroad, Standing, standingAt } from './word-standing.ts'

const ENDS = String.raw`(?![${LETTER}\d_@(-]|\.\w|['’][^s])`
const TURNED_ROUND = new RegExp(
  `, (?<=(?<![${LETTER}'’-])([A-Z][A-Z'’-]{3,24}), )([${UPPER}][${LOWER}]{2,15})${ENDS}`,
  'y',
)
/** As in the head of a résumé: a town before the contact details, and an employer before the years spent there. */
const IN_A_RESUME =
  / (?:[·•|] (?=[+(\d]|\S{1,64}@)(?<=(?:^|\n)(?<town>[A-Z][a-z]{2,20}) . )|\((?:19|20)\d\d ?[-–] ?(?:(?:19|20)\d\d|[Pp]resent|now)\)(?<=(?:er|or|ist|ant|yst|ead|ern|urse)\**(?:,| at| @) (?<employer>[A-Z][\w&]{1,24}(?: [A-Z][\w&]{1,24}){0,3}) \([^)]{1,16}\)))/y

const ASKED =
  /(?:\b|(?<=\\[nrt]))(?:[Aa]sk|[Tt]ell|[Pp]ing|[Cc]ontact|[Cc]heck with|[Cc]all|[Rr]ing) ([A-Z][a-z]{2,15})(?![\w(@/-]|\.\w)/y
const GIVES_NUMBER = / (?:on|at) [+(]?\d[\d ().-]{8}/y

/** In prose, any lone name is found. */
function isAsked(text: string, { 0: whole, 1: word, index }: RegExpExecArray): boolean {
  if (isAt(GIVES_NUMBER, text, index + whole.length)) return resemblesName(word)
  return !/^[Cc]all/.test(whole) && isTechnical(text) && standingAt(word, 0, word.length, Language.en) === Standing.name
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
const SIGN_OFF = new RegExp(
  String.raw`(?:[.!?](?<=[${LETTER}\d)].) {1,2}[-–—~]{1,2} ?|\n[-–—~](?<!\n[-+][^\n]{0,80}\n.))([${LETTER}][${LOWER}]{1,15})(?=(?: [A-Z]\.?)?[ \t]{0,4}(?:\r?\n(?![-+])|"|$))`,
  'y',
)

/** With no capital it may be an afterthought or a command's option, so it must be no word. */
function maySign(text: string, word: string): boolean {
  if (/[а-я]/.test(word)) return asRussianGivenName(word.toLowerCase()) !== undefined
  const isLikeName = resemblesName(word) && !isProductOrDrug(word)
  if (isCapitalized(word)) return mayBeGivenName(word) || isLikeName
  return isLikeName && (mayBeGivenName(word) || (word.length > 3 && !isTechnical(text) && !isWordAbroad(word)))
}

const SIGN_OFFS: TriggeredFinder = {
  trigger: [/[.!?] [ ~é-]/, /\n[~é-][A-Za-zé]/],
  find: (text, places) =>
    matchesAt(SIGN_OFF, text, places)
      .filter(({ 1: word }) => maySign(text, word))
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
      const name = (stem.endsWith('z') ? stem.slice(0, -1) : stem.replace(/gu$/, 'g').replace(/qu$/, 'c') + vowel)
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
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

const TITLE_CASE = `[${UPPER}][${LOWER}]{1,20}(?:-[${LETTER}]{2,20})?`
const BEFORE_COLON = new RegExp(`:(?<=[${LOWER}],? (${TITLE_CASE}(?: ${TITLE_CASE}){1,2}):)`, 'y')

/** "New starter Adaeze Nwosu: ...". Before a colon, the tagger takes a name that it does not know for a label. */
const NAMES_BEFORE_COLON: TriggeredFinder = {
  trigger: /(?<=[a-zé]):[ \r\n]/,
  find(text, places) {
    return matchesAt(BEFORE_COLON, text, places).flatMap(({ 1: written, index }) => {
      const words = written.split(' ')
      const given = words.slice(words.findLastIndex((word) => !resemblesName(word) || isProductOrDrug(word)) + 1)
      const name = given.join(' ')
      return given.length > 1 && !isTechnical(text) ? personAt(name, index - name.length, 'given-name', EVERYWHERE) : []
    })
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

const IN_OTHER_LETTERS = /(?<=[A-Za-z]{2},? )[Ά-ΫԱ-Ֆ][ά-ώա-և]{2,24}(?![ά-ώա-և]| [ά-ώա-և])/y

/** One Greek or Armenian word is too little to tell a language by. With a capital, amid Latin letters, it is a name. */
const NAMES_IN_OTHER_LETTERS: TriggeredFinder = {
  trigger: /(?<=[a-z,] )ééé/,
  find: (text, places) =>
    matchesAt(IN_OTHER_LETTERS, text, places).map(({ 0: word, index }) =>
      personAt(word, index, 'given-name', EVERYWHERE),
    ),
}

/** Rules that only add to what the tagger has found. */
export const OVERLOOKED_NAMES: readonly TriggeredFinder[] = [
  RESUME_NAMES,
  EMPLOYERS,
  NAMES_IN_OTHER_LETTERS,
  NAMES_IN_COMMENTS,
  SEARCHED_NAMES,
  SIGN_OFFS,
  GREETED_NAMES,
  PET_NAMES,
  TURNED_ROUND_NAMES,
  NAMES_BEFORE_COLON,
  NAMES_BEFORE_INITIAL,
  NAMES_AFTER_KIN,
  CHINESE_PET_NAMES,
]

/** `tagged`, which must be in order, with the names that it lacks. */
export function withOverlookedNames(
  text: string,
  tokens: Tokens,
  tagged: Detection[],
  triggers: Triggers,
): Detection[] {
  const more = findLoneNames(text, tokens, tagged)
  triggers.ask(OVERLOOKED_NAMES, undefined, more)
  if (more.length === 0) return tagged
  more.sort((a, b) => a.start - b.start)
  let next = 0
  const missed = more.filter(({ start, end }) => {
    while (next < tagged.length && tagged[next].end <= start) next++
    return !(tagged[next]?.start <= start && end <= tagged[next].end)
  })
  return missed.length > 0 ? [...tagged, ...missed].sort((a, b) => a.start - b.start) : tagged
}

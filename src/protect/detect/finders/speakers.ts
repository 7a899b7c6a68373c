// A name that opens a line has no sentence to give it away: a speaker's label, or a heading.

import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { wordSet } from '../../../text/word-list.ts'
import { isLikeSurname } from '../account-names.ts'
import { foreignCues } from '../cue-words.ts'
import { isTechnical } from '../jargon.ts'
import { isCapitalized, LETTER, matchesAt, NAME_WORD } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { frequencyOf } from '../tagger/lexicon.ts'
import { isGivenName, isListedName, isOrdinaryWord, wordEntry } from '../tagger/tag-names.ts'
import { isFormLabel } from '../terms/layout.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { isTitleOfCompounds } from '../terms/plain-words.ts'
import {
  EVERYWHERE,
  isFamilyName,
  mayBeGivenName,
  NEVER_NAMES,
  ONLY_HERE,
  personAt,
  resemblesName,
} from './person-names.ts'

const TIME = String.raw`\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\.?)?`
const DAY = String.raw`\d{1,4}[./-]\d\d?[./-]\d{2,4},? `
/** As chat programs write it. A log's time has no bracket or dash, or has a level after it. */
const STAMP = String.raw`[[(](?:${DAY})?${TIME}[\])] |(?:${DAY})?${TIME} - |\d\d?:\d\d(?: [AP]M)? `
const NAME = `${NAME_WORD}(?: (?:${NAME_WORD}|[A-Z]\\.?)){0,2}`
const NICK = `[${LETTER}][${LETTER}\\d_.-]{1,23}`

const turnPattern = lazy(
  () =>
    new RegExp(
      String.raw`^(?<lead>(?:> ?|- )?(?<stamp>${STAMP})?(?:\*\*|~ ?)?)(?:(?<name>${NAME}|${NICK})(?:(?: \([^()\n]{1,24}\))?(?:\*\*)?:(?:\*\*)?[ \t]+(?=[^\s\d{["'/]|\d{1,3}\b)|(?<timed>,?[ \t]{1,3}[[(]?${TIME}[\])]?:?(?=\r?$| [A-Za-z]{1,12}\b(?<=[\]):] .{1,12}))))|<(?<voice>v )?(?<nick>${NAME}|${NICK})>(?= \S|(?<=<v .{2,64})))`,
      'my',
    ),
)
const headingPattern = lazy(
  () =>
    new RegExp(
      String.raw`^(?<lead>[ \t]{0,40}(?:#{1,4} )?(?:\*\*)?)(?<name>${NAME_WORD}(?:,? (?:${NAME_WORD}|[A-Z]\.?)){1,3})(?:\*\*)?[ \t]{0,8}\r?$`,
      'my',
    ),
)
const CONTACT_LINE = /@\w|\d{3}[ .)-]{1,2}\d{3}|linkedin/

const wordsIn = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[ ,.]+/)
    .filter((word) => word.length > 1)

function isFullName([given, ...others]: string[]): boolean {
  return isGivenName(given) && others.length > 0 && others.every((word) => isFamilyName(word) || resemblesName(word))
}

const headings = lazy(() => new Set(foreignCues('heading')))

/** `turns` is how often the label opens a line, and `isChat` says that the line's form is a chat's alone. */
function isSpeaker(name: string, turns: number, isChat: boolean, isCode: boolean): boolean {
  const words = wordsIn(name)
  if (words.length === 0 || words.some((word) => NEVER_NAMES.has(word))) return false
  if (!isChat && headings().has(name) && name.length > 3) return false
  if (words.length === 1 && !isGivenName(words[0]) && isProductOrDrug(name)) return false
  const isKnown = words.every(resemblesName) && words.some(isListedName)
  if (isChat && /^[A-Z][a-z]{1,2}$/.test(name)) return true
  if (isChat && /^[a-z]{3,}[_.]?\d{1,4}$/i.test(name) && turns > 1) return true
  if (isChat) return words.some((word) => resemblesName(word.replace(/[\d_]+/g, ''))) || isGivenName(words[0])
  if (isCode) return turns > 1 && isKnown && isCapitalized(name)
  if (!isCapitalized(name)) return turns > 1 && isKnown && isGivenName(words[0])
  if (turns > 1)
    return (
      isFullName(words) ||
      words.every(resemblesName) ||
      (words.every(isListedName) && words.length > 1) ||
      (words.length === 1 && isGivenName(words[0]))
    )
  return isKnown && isGivenName(words[0])
}

const SHORT_LABELS = wordSet(`
  nota notas tema fecha hora lugar para edad sexo nome data ora luogo sede note assunto idade local nom lieu objet sujet
  heure datum ort zeit von thema alter naam aan van tijd adres tel fax info tipo total
`)

/** A pet name may spell a word of its language, as "Fede" does. English words that are names are listed. */
function mayBePetName(label: string): boolean {
  const word = label.toLowerCase()
  if (!/^[A-Z][a-zà-ÿ]{2,4}$/.test(label) || NEVER_NAMES.has(word) || SHORT_LABELS.has(word)) return false
  return !isFormLabel(label) && !isProductOrDrug(label) && (frequencyOf(wordEntry(word)) <= 1 || isGivenName(word))
}

const isNameAlone = (label: string): boolean =>
  isListedName(label.toLowerCase()) && !isOrdinaryWord(label.toLowerCase())

export const SPEAKERS: TriggeredFinder = {
  trigger: /(?<=[\n\r])[\w<>[(*~é-]/,
  find(text, places) {
    if (!text.includes(':') && !text.includes('>')) return []
    const labels = matchesAt(turnPattern(), text, places).map(
      ({ index, groups: { lead, stamp, name, timed, voice, nick } = {} }) => ({
        name: name ?? nick,
        isNick: name === undefined,
        start: index + lead.length + (name ? 0 : 1 + (voice?.length ?? 0)),
        isChat: name
          ? timed !== undefined || (stamp !== undefined && (isCapitalized(name) || stamp.length < 9))
          : !text.includes(`</${nick}>`) && (Boolean(voice ?? stamp) || !isTechnical(text)),
      }),
    )
    const turns = new Map<string, number>()
    for (const { name } of labels) turns.set(name, (turns.get(name) ?? 0) + 1)
    const sure = new Set(
      labels.filter(({ name, isChat }) => isSpeaker(name, turns.get(name) ?? 0, isChat, isTechnical(text))),
    )
    // Whoever takes turns with a person is one too.
    const hasPerson = sure.size > 0 || [...turns.keys()].some((name) => resemblesName(name) && mayBeGivenName(name))
    const hasNicks = [...sure].some(({ isNick }) => isNick)
    const answers = ({ name, isNick, isChat }: (typeof labels)[number]): boolean =>
      isNick
        ? hasNicks && isChat
        : hasPerson &&
          (turns.get(name) ?? 0) > 1 &&
          /^[A-Z][a-z]{2,11}$/.test(name) &&
          !isTechnical(text) &&
          mayBeGivenName(name)
    const isAmongPeople = ({ name }: (typeof labels)[number], at: number): boolean => {
      const [before, after] = [labels[at - 1], labels[at + 1]]
      const isBetweenTurns = sure.has(before) && before.name === after?.name
      if (isBetweenTurns && isCapitalized(name) && !isTechnical(text) && mayBeGivenName(name)) return true
      if (!mayBePetName(name) || isTechnical(text)) return false
      const beside = [before, after].filter((other) => other && other.name !== name)
      const takesTurns = (turns.get(name) ?? 0) > 1 && turns.size <= 3
      return beside.some(
        (other) => sure.has(other) || (takesTurns && (mayBePetName(other.name) || isNameAlone(other.name))),
      )
    }
    return labels
      .filter((label, at) => sure.has(label) || answers(label) || isAmongPeople(label, at))
      .map(({ name, start }) =>
        personAt(name, start, 'speaker', wordsIn(name).some(isOrdinaryWord) ? ONLY_HERE : EVERYWHERE),
      )
  },
}

export const HEADING_NAMES: TriggeredFinder = {
  trigger: /(?<=[\n\r])[ \t#*A-Zé]/,
  find(text, places) {
    if (!text.includes('\n')) return []
    return matchesAt(headingPattern(), text, places).flatMap(({ 0: line, index, groups: { lead, name } = {} }) => {
      const words = wordsIn(name)
      if (words.length < 2 || words.some((word) => NEVER_NAMES.has(word))) return []
      if (isTitleOfCompounds(words)) return []
      const below = text.slice(index + line.length, index + line.length + 160)
      const isName = CONTACT_LINE.test(below)
        ? isFullName(words) ||
          (words.some(resemblesName) && words.every((word) => resemblesName(word) || isKnownGivenName(word)))
        : isFullName(name.includes(',') ? words.toReversed() : words) && !isOrdinaryWord(words[0])
      return isName ? personAt(name, index + lead.length, 'heading', ONLY_HERE) : []
    })
  },
}

const BEFORE_ADDRESS = / <(?<=(?:^|[\n:,;] ?)"?([^\s"<>@:,;][^"<>@:;\n]{1,48}?)"? <)(?!no-?reply)[\w.+-]{1,64}@/y

/** The name that a mail program shows before an address. */
export const SENDERS: TriggeredFinder = {
  trigger: ' <',
  find(text, places) {
    return matchesAt(BEFORE_ADDRESS, text, places).flatMap(({ 1: name, index }) => {
      const words = wordsIn(name)
      const isName =
        words.length <= 4 && words.every((word) => resemblesName(word) || isGivenName(word) || isFamilyName(word))
      const start = text.lastIndexOf(name, index)
      return isName && /^[^'*]/.test(name) && !words.every(isOrdinaryWord)
        ? personAt(name, start, 'sender', ONLY_HERE)
        : []
    })
  },
}

const IN_BED = /\((?<=\b(?:[Bb]ed|[Rr]oom|[Rr]m|[Bb]ay|[Cc]ot|[Bb]unk) #?\d{1,4}[A-Za-z]? \()([A-Z][a-z'’-]{2,24})\)/y

/** A note says who is in a bed: "Bed 4 (Okafor)". */
export const OCCUPANTS: TriggeredFinder = {
  trigger: /(?<= )\([A-Z]/,
  find(text, places) {
    return matchesAt(IN_BED, text, places)
      .filter(({ 1: name }) => resemblesName(name) || !isOrdinaryWord(name.toLowerCase()))
      .map(({ 1: name, index }) => personAt(name, index + 1, 'occupant', ONLY_HERE, 'family'))
  },
}

const signOff = lazy(
  () =>
    new RegExp(
      String.raw`,\r?\n(?<=\b(?:[Tt]hanks|[Tt]hank you|[Rr]egards|Best|wishes|Cheers|[Ss]incerely|faithfully|Warmly|[Ll]ove|Yours|truly|Respectfully|Cordially|Gratefully|Kindly|[Bb]lessings|Peace|Hugs|Mahalo|Aloha|soon|[Tt]ake care|the best|Saludos|Gracias|abrazo|Cordialement|saluti|Groeten|groet|Grüße),\r?\n)\s{0,4}(${NAME_WORD})(?=[ \t]{0,4}(?:\r?\n|$))`,
      'y',
    ),
)

/** The one word under "Thanks," is what the writer is called. */
export const SIGNATURES: TriggeredFinder = {
  trigger: /,\r?\n/,
  find(text, places) {
    return matchesAt(signOff(), text, places)
      .filter(
        ({ 1: name }) =>
          name !== name.toUpperCase() &&
          (!isOrdinaryWord(name.toLowerCase()) || name.length <= 4 || isKnownGivenName(name.toLowerCase())),
      )
      .map(({ 0: whole, 1: name, index }) => personAt(name, index + whole.length - name.length, 'signature', ONLY_HERE))
  },
}

const BOLD_ITEM = new RegExp(
  String.raw`\*\*(?<=(?:^|\n) {0,8}(?:[-*+•]|\d\d?[.)]) (?:\[[ x]\] )?\*\*)(${NAME_WORD}):?\*\*(?: [-–—(]|:|(?<=:\*\*) )`,
  'y',
)
const LONGEST_ITEM = 400

/** A list of cases opens each with a surname in bold. One that is also a word needs a plain name in an item beside it. */
export const ITEM_NAMES: TriggeredFinder = {
  trigger: ' **',
  find(text, places) {
    const items = matchesAt(
      BOLD_ITEM,
      text,
      places.map((place) => place + 1),
    )
      .map(({ 1: word, index }) => ({ word, start: index + 2 }))
      .filter(({ word }) => word !== word.toUpperCase() && !NEVER_NAMES.has(word.toLowerCase()) && !isFormLabel(word))
    const isListed = (word: string): boolean =>
      word
        .toLowerCase()
        .split('-')
        .some((part) => isKnownSurname(part) || isLikeSurname(part) || mayBeGivenName(part))
    const isPlainName = (word: string): boolean => resemblesName(word) && isListed(word) && !isProductOrDrug(word)
    const isBesideName = (start: number, at: number): boolean =>
      items
        .slice(Math.max(0, at - 3), at + 4)
        .some((other) => Math.abs(other.start - start) <= LONGEST_ITEM && isPlainName(other.word))
    return items
      .filter(({ word, start }, at) => (isListed(word) || resemblesName(word)) && isBesideName(start, at))
      .map(({ word, start }) =>
        personAt(word, start, 'list-item', ONLY_HERE, isGivenName(word.toLowerCase()) ? 'given' : 'family'),
      )
  },
}

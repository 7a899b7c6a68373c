// A note as the note model reads it: sentences of clauses of words, each with what it has in common with other words.
import { foldWords } from '../../../text/fold.ts'
import { combine, hashText } from '../../../text/hash.ts'
import { memoize } from '../../../text/memoize.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS } from '../../names/name-words.ts'
import { sentencesOf, statementsOf } from '../note-sentences.ts'
import { anyOf, CHANNEL_WORDS, CHANNELS, type Channel, inFull, WORDS } from '../words.ts'

export interface Word {
  stem: number
  /** Its stem, unless it is of a known sort. */
  sort: number
  channel?: Channel
  /** Runs of letters, which a misspelling leaves mostly whole. */
  pieces: readonly number[]
}

export type Sentence = readonly (readonly Word[])[]

const STEM_LETTERS = 6
const PIECE_LETTERS = 4
const PIECE = hashText('piece')

const SORTS: Record<string, RegExp> = {
  negation: anyOf(
    'not?|never|nor|(do|does|did|wo|would|should|must|ca|is|has)nt|cannot|nunca|ni|pas|nicht|kein\\w*|nao|non',
  ),
  someone: anyOf(
    '(espos|hij|herman|abuel|amig|filh|figli)[oa]s?|marido|marito|mujer|moglie|madre|padre|mae|pai|mari|femme|fils|fille|(ehe)?mann|frau|sohn|tochter|hubby|abuser|dog|cat',
  ),
  subject: anyOf('s?hes?|they|i|client|donor|patient|member|supporter|pt|clt?'),
  object: anyOf('her|him|them|me|his|their|my'),
  us: anyOf('us|we|our|you|your|staff'),
  every: anyOf('all|any|every|everything|anything|tod[oa]s?|tou[st]e?s?|alle[ns]?|tutt[aeio]'),
  wish: anyOf(
    'wants?|wanted|wish(es|ed)?|ask(s|ed)?|request(s|ed)?|prefers?|demand(s|ed)|insist(s|ed)|told|pid(e|io)|quiere',
  ),
  removal: anyOf(
    'remov\\w+|delet\\w+|eras\\w+|wiped?|purged?|scrub(bed)?|off|suppress\\w*|unsub\\w*|borr\\w+|elimin\\w+',
  ),
  ending: anyOf('stop(s|ped)?|cease[ds]?|quit|end(ed)?|discontinued?|halt(ed)?'),
  refusing: anyOf(WORDS.takenBack, 'opt(s|ed|ing)?|object(s|ed)'),
  consent: anyOf(WORDS.consent, 'authori[sz]ation|roi'),
  contact: anyOf(
    'conta[ck]?t\\w*|comm?unica\\w+|comms|correspondence|outreach|hear(s|ing)?|touch|reach(ed|ing)?|bother(ed|ing)?',
  ),
  record: anyOf('list(a?s)?|databases?|db|crm|systems?|records?|files?|data|datos|details|info(rmation)?'),
  death: anyOf(
    'died|dead|death|passed|passing|deceased|decd|killed|rip|fallec\\w+|muri\\w+|muert[oae]|deced\\w+|verst\\w+|falec\\w+',
  ),
  rite: anyOf('funerals?|obit(uary)?|buri(ed|al)|cremat\\w+|wake|executor|executrix|probate|estate|velorio|entierro'),
  fine: anyOf('ok|okay|fine|welcomes?|happy|yes|good|loves?|likes?|bien'),
}

/** Notes name a channel in more ways than headers do. */
const NAMING: Record<Channel, RegExp> = {
  email: anyOf(CHANNEL_WORDS.email.source, 'emailed|enews\\w*|eblasts?|inbox|courriels'),
  phone: anyOf(
    CHANNEL_WORDS.phone.source,
    'called|phoned|r[iu]ng(ing)?|dial\\w*|phonathons?|ph|tel|tps|chiam\\w+|liga\\w+',
  ),
  post: anyOf(
    CHANNEL_WORDS.post.source,
    'mail(ed|ers?|box)|post(ed|ing)|paper|print(ed)?|mps|cartas?|papel|papier|briefe?',
  ),
  sms: anyOf(CHANNEL_WORDS.sms.source, 'texted|txts?|txting|textos?|mensajes?'),
}

export const marker = (name: string): Word => ({ stem: hashText(`(${name})`), sort: hashText(`(${name})`), pieces: [] })

function sortOf(word: string): string | undefined {
  const isSomeone = [word, word.replace(/s$/, '')].some((one) => RELATIVE_WORDS.has(one) || ACQUAINTANCE_WORDS.has(one))
  return isSomeone ? 'someone' : Object.keys(SORTS).find((name) => SORTS[name].test(word))
}

const readWord = memoize((word): Word => {
  const stem = hashText(word.replace(/(?<=\w{3})(ing|ed|es|e|s)$/, '').slice(0, STEM_LETTERS))
  const channel = CHANNELS.find((name) => NAMING[name].test(word))
  const sort = channel ? 'channel' : sortOf(word)
  const edged = `<${word}>`
  const pieces = Array.from({ length: word.length > PIECE_LETTERS ? edged.length - PIECE_LETTERS + 1 : 0 }, (_, at) =>
    combine(PIECE, hashText(edged.slice(at, at + PIECE_LETTERS))),
  )
  return { stem, sort: sort ? marker(sort).sort : stem, channel, pieces }
})

/** Dates and amounts stand in notes of every kind. */
const SAYS_NOTHING = /^(\w*\d\w*|the|an?|)$/

const wordsIn = (clause: string): Word[] =>
  foldWords(clause)
    .replace(/\be (?=mail|news|blast)/g, 'e')
    .split(' ')
    .filter((word) => !SAYS_NOTHING.test(word))
    .map(readWord)

const isFilled = ({ length }: readonly unknown[]): boolean => length > 0

export function sentencesIn(note: string): Sentence[] {
  return sentencesOf(inFull(note))
    .map((sentence) => statementsOf(sentence).flatMap((statement) => statement.split(',')))
    .map((clauses) => clauses.map(wordsIn).filter(isFilled))
    .filter(isFilled)
}

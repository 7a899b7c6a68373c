// Many a firm is named with everyday words, so the tagger misses it. Where somebody is employed is an organization.
import { isTechnical } from '../jargon.ts'
import { matchesAt } from '../letters.ts'
import { phrases, type TriggeredFinder } from '../recognizer.ts'
import { isKind, Kind } from '../terms/listed.ts'
import { NEVER_NAMES, ONLY_HERE } from './person-names.ts'

/** "It works for Linux" too, so these need a person before them. */
const WORKS = ['work', 'works', 'worked', 'working'].flatMap((verb) => [`${verb} at `, `${verb} for `])
const EMPLOYED = phrases(`employed at, employed by, fired from, laid off from, laid off by, hired by, hired at, job at,
  retired from, resigned from, shifts at, volunteers at, volunteers with, employer is`).map((phrase) => `${phrase} `)

const PERSON = String.raw`(?<=\b(?:[Ss]?[Hh]e|[Ii]|who|[Cc]lient|[Pp]t|wife|husband|partner|son|daughter|mom|mum|dad)(?:['’][ms])? (?:[a-z]{2,9} ){0,2})`
const NAME = "[A-Z][A-Za-z'’]{1,24}(?: (?:& )?[A-Z][A-Za-z'’]{1,24}){0,3}"
const EMPLOYER = new RegExp(
  String.raw`(?:${PERSON}(?:${WORKS.join('|')})|${EMPLOYED.join('|')})(?:(${NAME})|([a-z]{4,16})(?=[.,;!]|\r?\n|$| (?:now|and|as|in|since|last|for)\b))(?![\w@-])`,
  'y',
)

export const EMPLOYERS: TriggeredFinder = {
  trigger: [...WORKS, ...EMPLOYED],
  find(text, places) {
    if (isTechnical(text)) return []
    return matchesAt(EMPLOYER, text, places).flatMap(({ 0: whole, 1: named, 2: plain, index }) => {
      const [name, end] = [named ?? plain, index + whole.length]
      if (named ? NEVER_NAMES.has(named.split(' ')[0].toLowerCase()) : !isKind(plain, Kind.brand)) return []
      return { type: 'ORGANIZATION', start: end - name.length, end, confidence: ONLY_HERE, detector: 'employer' }
    })
  },
}

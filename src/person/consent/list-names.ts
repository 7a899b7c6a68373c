import { foldWords } from '../../text/fold.ts'
import { labelWords } from '../labels/label-words.ts'
import { POSSIBLE_SUBJECTS, SUBJECTS } from '../labels/vocabulary.ts'
import { monthNames } from '../months.ts'
import { isStopWord, limitsNamedByList } from './contact-limits.ts'
import { tellsOfOwnDeath } from './death-notes.ts'
import { saysDeceased } from './headers.ts'
import { refusalsInText } from './notes.ts'
import type { RefusalKind } from './refusal-limits.ts'
import { anyOf, NOT_SUCH_A_LIST, readAnswer, refusalsNamedByList, restrictionsIn, WORDS } from './words.ts'

/* The name of a file or a sheet, less what any list may be called, is read as a note or a header on each of its rows. */

/** What everyone in a list of this name has said no to, and whether they have died. */
export function refusalsOfList(name: string): readonly RefusalKind[] {
  for (const read of [refusalsNamedByList, limitsNamedByList, statedBy]) {
    const kinds = read(name)
    if (kinds.length > 0) return kinds
  }
  return []
}

/** A list that holds others too, or leaves those out. */
const MIXED = anyOf('with|without|minus|less|ex(cl\\w*)?|incl\\w*|except|after|removed|flags?|status|vs')
const OF_THE_LIVING = anyOf('(gift|giving|donat|tribute|contribut|fund|memor|living|alive)\\w*')

function statedBy(name: string): readonly RefusalKind[] {
  const words = coreOf(name)
  const folded = foldWords(words.join(' '))
  if (MIXED.test(folded)) return []
  if (!NOT_SUCH_A_LIST.test(folded) && !OF_THE_LIVING.test(folded) && namesTheDead(words)) return ['deceased']
  // "Hospice no mail" begins with its owner. "Received no mail" is a report, and "Bus stop letters" stops nothing.
  const negation = words.findIndex((word) => readAnswer(word) === 'no' && !isStopWord(word))
  if (negation < 0) return refusedIn(words.slice(1)).length > 0 ? [] : refusedIn(words)
  const said = REPORTS.test(words[negation - 1] ?? '') ? words : words.slice(negation)
  const refused = [words, said].map(refusedIn).find((kinds) => kinds.length > 0)
  // "No email" and "No phone" may list those who have none.
  return refused ?? (said.length > 2 ? [] : restrictionsIn(textOf(said)).filter((kind) => kind === 'post'))
}

const REPORTS = /ed$|^(sent|got|had|made)$/i

const refusedIn = (words: readonly string[]): RefusalKind[] =>
  refusalsInText(textOf(words), 'notes').filter((kind) => kind !== 'deceased')

const A_WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}'’])+|\d+|†/gu
const OF_ANY_LIST =
  /^(\d+|[qv]|fy|ytd|list[aes]?|listas|lijst|elenco|spisok|sheet|export|report|copy|final|master|new|old|updated?|recent(ly)?|all|people|who|ha(ve|s)|the|this|last|year|in|since|of|de|des|dei|der|van|please|csv|xlsx?)$/

/** "No contact" and "Dead leads" need their last word, and a child's death may be listed under the parent. */
const PEOPLE = new Set(
  [...SUBJECTS, ...POSSIBLE_SUBJECTS].filter((word) => !/^(contact|lead|child|caller)$/.test(word)),
)
const MONTHS = new Set(
  monthNames()
    .map(([name]) => foldWords(name))
    .filter((name) => name !== 'out'),
)

/** Without the dates, versions and words for people at either end. */
function coreOf(name: string): string[] {
  const words =
    name
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .replace(/(?<![a-z])no[ ._]*\d+|名[单單]/gi, ' ')
      .replace(/\br\.i\.p\b/i, 'RIP')
      .match(A_WORD) ?? []
  const tells = (word: string): boolean => {
    const folded = foldWords(word)
    const isOfPeople = (form: string): boolean => PEOPLE.has(labelWords(form).join(' '))
    return !OF_ANY_LIST.test(folded) && !MONTHS.has(folded) && !formsOf(word).some(isOfPeople)
  }
  return words.slice(Math.max(0, words.findIndex(tells)), words.findLastIndex(tells) + 1)
}

const textOf = (words: readonly string[]): string => words.join(' ').replace(/(?<=\p{sc=Han}) /gu, '')

/** A list is named in the plural, and a cell is in the singular. */
const formsOf = (text: string): string[] => [
  text,
  text.replace(/(s|e|en)$/i, ''),
  text.replace(/i$/i, 'o'),
  text.replace(/ие$/i, 'ий'),
]

const A_DEATH = new RegExp(`^(${WORDS.deceased})$`)

function namesTheDead(words: readonly string[]): boolean {
  const statesDeath = (part: readonly string[]): boolean =>
    formsOf(textOf(part)).some(
      (text) => text === '†' || A_DEATH.test(foldWords(text)) || refusalsInText(text, 'notes').includes('deceased'),
    )
  // With a word to spare it is about something else, as "Death Cafe" and "Misa de difuntos" are.
  if (statesDeath(words) && !statesDeath(words.slice(1)) && !statesDeath(words.slice(0, -1))) return true
  const text = textOf(words)
  return (
    formsOf(text).some((form) => tellsOfOwnDeath([form])) || (/ deaths$/i.test(text) && saysDeceased(text.slice(0, -1)))
  )
}

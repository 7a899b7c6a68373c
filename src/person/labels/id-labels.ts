// Every system has its own name for a person's id. So an id is a person's unless its label shows it to be a thing's.
import { remembering } from '../../text/frequent-values.ts'
import { wordSet } from '../../text/word-list.ts'
import { classifyLabel, isSubject } from './classify-label.ts'
import { writtenWords } from './label-words.ts'
import { OTHER_PEOPLE, STAFF, SUBJECTS, THINGS } from './vocabulary.ts'

/**
 * `person`: anywhere. `open`: a person's if one is named in the same record. `issuer`: as in "School ID", which is the
 * school's own unless it differs from row to row.
 */
export type IdOwner = 'person' | 'open' | 'issuer' | 'thing'

const ENDS_AS_ID = /(?:id|identifier|number|num|nbr|no|#)\W{0,2}$/i
const ID_WORD = /^(?:id|uid|identifier|number|num|nbr|no)$/
/** "sid", "SASID" and "emplid", but no word that happens to end so. */
const GLUED_ID =
  /^(?!(?:\w{0,5}[ao]|b|forb|d|h|k|l|m|r|v|gr|hybr|val|inval|sol|ac|rap|lip|cov|flu|liqu|hum|am|sk|dav|madr)id$)([a-z]{1,12})id$/
/** Unlike a parent, a child or a tenant, these are nothing in a program. */
const ONLY_PEOPLE = new Set([
  ...SUBJECTS,
  ...STAFF,
  ...wordSet('stu pupil learner employee staff volunteer guardian camper rider passenger borrower inmate'),
])
const ISSUERS = wordSet('school district campus college university agency clinic hospital')
const ALSO_OF_PEOPLE = wordSet('local remote user account household family key')
const MORE_THINGS =
  wordSet(`order invoice ticket transaction txn receipt payment gift donation shipment tracking batch job
  task run request req trace span session message msg thread process post comment article document doc page issue build
  version commit error status row line index seq sequence section room building store branch office department dept region
  route bus stop trip flight term period grade test assessment assignment lesson book asset model part sku lot category
  template form survey question report service vendor supplier check cheque po quote node channel role zip`)

/** As steps of a path, these do not say what a record is of. */
const HOLDS_ANYTHING = /(?<![^.])(?:row|item|node|table|line|page|report|form)s?\./gi

const isThing = (word: string): boolean => MORE_THINGS.has(word) || (THINGS.has(word) && !ALSO_OF_PEOPLE.has(word))

function ownerOfWord(word: string): IdOwner | undefined {
  if (ONLY_PEOPLE.has(word)) return 'person'
  if (ISSUERS.has(word)) return 'issuer'
  if (isThing(word)) return 'thing'
  return isSubject(word) || OTHER_PEOPLE.has(word) || ALSO_OF_PEOPLE.has(word) ? 'open' : undefined
}

/** Whose id a label or a path of keys names, if any. The last word that tells decides: "Student Course ID" is a course's. */
export function ownerOfId(label: string): IdOwner | undefined {
  return (ENDS_AS_ID.test(label) && owners(label)) || undefined
}

const owners = remembering(4096, (label): IdOwner | null => {
  const words = writtenWords(label.replace(HOLDS_ANYTHING, ''))
  const last = words.pop() ?? ''
  const glued = ID_WORD.test(last) ? '' : GLUED_ID.exec(last)?.[1]
  const { kind } = classifyLabel(label)
  if (glued === undefined || (kind !== undefined && kind !== 'key')) return null
  for (const word of [glued, ...words.reverse()]) {
    const owner = ownerOfWord(word) ?? ownerOfWord(word.replace(/ies$/, 'y').replace(/(?<=ss|ch)es$|s$/, ''))
    // "Patient room number" and "Student lunch number" need a record to be anybody's.
    if (owner) return owner === 'person' && !/id/.test(last) ? 'open' : owner
  }
  return 'open'
})

/** A shorter number counts rows. */
export const isLongId = (value: string): boolean => /^[A-Za-z]{0,4}-?\d{5,12}[A-Z]?$/.test(value)

/** What to call an id that has been found to be a person's. Its own words stay, since they may say which kind it is. */
export const asPersonsId = (label: string): string =>
  ownerOfId(`person ${label} id`) === 'person' ? `person ${label} id` : 'person id'

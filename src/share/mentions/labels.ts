import { isPlausibleName } from '../../person/names/plausible-names.ts'
import { VERSION_MARK } from '../../protect/files/file-names.ts'
import { applyEdits } from '../../text/edits.ts'
import { foldWords } from '../../text/fold.ts'
import { knownIdentifierIn } from '../lexicon/finder.ts'
import { NOBODY } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import { readMentions } from './read-mentions.ts'
import { Scene } from './scene.ts'
import type { Scrubbed, Scrubber } from './scrubber.ts'

/** A header changes only if it holds an identifier: a detector would take many a capitalized word for a name. */
export function hideInLabel(scrubber: Scrubber, header: string, loneNames: boolean): string {
  return withoutContacts(scrubber, withoutKnown(scrubber, header, loneNames))
}

/** A JSON key may be the email or the phone of someone whom no table lists. */
function withoutContacts(scrubber: Scrubber, label: string): string {
  const { detector, lexicon } = scrubber.settings
  const found = /@|\d{3}/.test(label) ? detector.detect(label) : []
  const contacts = found.filter(({ type }) => /^(?:EMAIL|PHONE|NATIONAL_ID|PAYMENT_CARD|IBAN)$/.test(type))
  return applyEdits(
    label,
    contacts.map((contact) => scrubber.replace({ ...contact, person: NOBODY }, label, new Scene(lexicon))),
  )
}

function withoutKnown(scrubber: Scrubber, label: string, loneNames: boolean): string {
  const { lexicon } = scrubber.settings
  if (!knownIdentifierIn(lexicon, label, { loneNames })) return label
  const scene = new Scene(lexicon)
  return applyEdits(
    label,
    readMentions({ lexicon }, label, scene).map((mention) => scrubber.replace(mention, label, scene)),
  )
}

/** A register has a column for each day. It is nobody's own date, so it cannot shift. */
export function withYearsOnly(scrubber: Scrubber, label: string): string {
  const { detector, lexicon } = scrubber.settings
  const dates = /\d/.test(label) ? detector.detect(label).filter(({ type }) => type === 'DATE') : []
  return applyEdits(
    label,
    dates.map((date) => scrubber.replace({ ...date, person: NOBODY }, label, new Scene(lexicon))),
  )
}

export interface HiddenPath {
  path: string
  /** The person whom it names, if just one. */
  subject: number
  /** It may name someone withheld. */
  isWithheld: boolean
}

const EXTENSION = /\.[a-z][a-z0-9]{0,5}$/i

/** A name as words: "RobertHalloran_intake" is "Robert Halloran intake". */
export function spacedName(name: string): string {
  const stem = name.replace(EXTENSION, '')
  return stem.includes('@') ? stem : stem.replace(/[_+]|%20|(?<=\p{Ll}{2})(?<!Mac)(?=\p{Lu})/gu, ' ')
}

/** A table is often named for its system, as `civi.csv` is. A document under an unknown word is likelier someone's. */
const TABLE = /^\.(csv|tsv|xlsx|parquet)$/i
const isUnlistedWord = (text: string): boolean => /^[a-z]+$/i.test(text) && !isPlausibleName(foldWords(text))

/** A path with slashes, in which only the steps that identify someone have changed. */
export function hideInPath(scrubber: Scrubber, path: string): HiddenPath {
  const { lexicon, isWithheld } = scrubber.settings
  const scene = new Scene(lexicon)
  const steps = path.split('/').map((step) => {
    // The end of "ana.ruiz" is no extension.
    const ending = EXTENSION.exec(step)?.[0] ?? ''
    const extension = ending.length > 4 && knownIdentifierIn(lexicon, ending) ? '' : ending
    const words = spacedName(extension ? step : `${step}.x`)
    const isGuess = ({ type, person, start, end }: Scrubbed): boolean =>
      TABLE.test(extension) &&
      type === 'PERSON' &&
      person === NOBODY &&
      isUnlistedWord(words.slice(start, end)) &&
      !knownIdentifierIn(lexicon, words, { loneNames: true })
    const edits = scrubber.scrub(words, scene).filter((edit) => identifies(edit, words) && !isGuess(edit))
    if (edits.length === 0) return step
    return applyEdits(words, edits).replace(/[<>]/g, '').replaceAll(' ', '_') + extension
  })
  const named = [...scene.mentioned.keys()]
  return { path: steps.join('/'), subject: named.length === 1 ? named[0] : NOBODY, isWithheld: named.some(isWithheld) }
}

/** "Food Pantry.txt" names an organization, but nobody. */
function identifies({ type, start, end }: Scrubbed, name: string): boolean {
  const text = name.slice(start, end)
  const isPlain = !/\d/.test(text) && wordsOf(text).every(({ isOrdinary }) => isOrdinary)
  return !VERSION_MARK.test(text) && !(isPlain && (type === 'ORGANIZATION' || type === 'LOCATION'))
}

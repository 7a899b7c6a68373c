import type { Detection, Finder } from '../../protect/detect/detection.ts'
import { fold } from '../../protect/detect/fold.ts'
import { isEponymOrDrug } from '../../protect/detect/terms/listed.ts'
import { withoutTerms } from '../../protect/detect/terms/without-terms.ts'
import type { Span } from '../../text/edits.ts'
import type { Expected } from './expected.ts'
import { findNames, type NameFind } from './find-names.ts'
import { findValues, type ValueFind } from './find-values.ts'
import { isWordOfAnyLanguage, wordsInTheirLanguage } from './foreign-words.ts'
import type { PeopleLexicon } from './lexicon.ts'
import { searchLoosely } from './loose-search.ts'
import type { TermFind } from './terms.ts'
import type { TextWord } from './words.ts'

export interface KnownFinds {
  words: TextWord[]
  names: NameFind[]
  terms: TermFind[]
  values: ValueFind[]
}

/** What a lexicon knows in a folded text. `isClinical`: the text is a diagnosis, a medication or the like. */
export function findKnown(lexicon: PeopleLexicon, text: string, expected?: Expected, isClinical = false): KnownFinds {
  const words = wordsInTheirLanguage(text)
  const isHidden = (find: Span): boolean =>
    !isMedicalTerm(text, find, isClinical) && lexicon.withoutAllowed(text, [find]).length > 0
  return {
    words,
    names: findNames(lexicon, words, expected).filter((name) => name.candidates || name.title || isHidden(name)),
    terms: lexicon.terms.find(words).filter(isHidden),
    values: lexicon.withoutAllowed(text, findValues(lexicon, text)),
  }
}

const AFTER_A_DISEASE = /^(?:['’]s?)? [A-Za-z]/

/** "Checked the Foley" is a catheter, and "the Foley family" is not. */
function isThing(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 5), start), text.slice(end, end + 8)]
  return (
    /\b(?:the|an?) $/i.test(before) && /^(?:[.,;\n]|$| (?:was|is|and|at|today)\b)/.test(after) && text[end - 1] !== 's'
  )
}

/** Hiding the name in "Parkinson's disease" would spoil the diagnosis, and tell that a client is called so. */
export function isMedicalTerm(text: string, { start, end }: Span, isClinical: boolean): boolean {
  if (!isEponymOrDrug(text.slice(start, end))) return false
  if (isClinical || isThing(text, start, end)) return true
  if (!AFTER_A_DISEASE.test(text.slice(end, end + 4))) return false
  // Only the noun after it counts, and not that the text is clinical.
  const phrase = text.slice(start, end + 24)
  const name = { type: 'PERSON', start: 0, end: end - start, confidence: 1, detector: 'lexicon' }
  const isTerm = (written: string): boolean => withoutTerms(written, [name], false).length === 0
  return isTerm(phrase) && !isTerm(`${phrase.slice(0, name.end)} of ${phrase.slice(name.end)}`)
}

/** Lends a lexicon to a detector. */
export function lexiconFinder(lexicon: PeopleLexicon): Finder {
  const detector = 'lexicon'
  return (text) => {
    const { names, terms, values } = findKnown(lexicon, text)
    const found = (type: string, { start, end }: Span, confidence: number): Detection => ({
      type,
      start,
      end,
      confidence,
      detector,
    })
    return [
      // Less sure than any rule, so that a name inside an email address does not rename it.
      ...names.map((name) => found('PERSON', name, 0.6)),
      ...terms.map((term) => found(term.type, term, 0.6)),
      ...values.map((value) => found(value.type, value, 0.99)),
      ...searchLoosely(lexicon, text).map((find) => found(find.type, find, 0.6)),
    ]
  }
}

/** What a release writes in place of a value. In a file's name it has no brackets. */
const OWN_TOKEN = /<[A-Z][A-Z0-9_]*>|(?:PERSON|ID)_[A-Z2-7]{12}/g

const SHIFTED_DATE = /\b\d{4}-\d\d-\d\d\b/g

export interface Strictness {
  /** Whether a lone name counts. Lone ordinary words never do. */
  loneNames?: boolean
  isClinical?: boolean
}

/** The type of the first known identifier in a text that should have none, by the usual search or the loose one. */
export function knownIdentifierIn(
  lexicon: PeopleLexicon,
  released: string,
  { loneNames = true, isClinical }: Strictness = {},
): string | undefined {
  const { text } = fold(released.replace(OWN_TOKEN, ' | '))
  const { names, terms, values } = findKnown(lexicon, text, undefined, isClinical)
  // With its names gone, a sentence may no longer show its language.
  const isWord = ({ start, end }: Span): boolean =>
    /^\p{Ll}+$/u.test(text.slice(start, end)) && isWordOfAnyLanguage(text.slice(start, end))
  if (names.some((name) => name.isFirm && (name.candidates || (loneNames && !isWord(name))))) return 'PERSON'
  const term = loneNames ? terms.find((one) => one.isFirm && !isWord(one)) : undefined
  const loose = (): { type: string } | undefined =>
    searchLoosely(lexicon, text.replace(SHIFTED_DATE, '|')).find(({ isDoubtful }) => !isDoubtful)
  return (term ?? values[0] ?? loose())?.type
}

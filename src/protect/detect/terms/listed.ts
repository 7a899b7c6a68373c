import { wordList } from '#word-lists'
import { remembering } from '../../../text/frequent-values.ts'
import { lookUpLine } from '../../../text/word-list.ts'
import { mayBeListedTerm } from './sieve.ts'

/** The letters of data/terms.js. A bare eponym needs no noun after it: "Foley placed". */
export const Kind = {
  drug: 'd',
  eponym: 'e',
  bareEponym: 'E',
  product: 'p',
  brand: 'b',
  alsoName: 'n',
  model: 'm',
  phrase: 'f',
  word: 'w',
}

export const keyOf = (term: string): string =>
  term
    .normalize('NFD')
    .toLowerCase()
    .replace(/['’]s\b|[\0-/:-`{-\xbf\u2010-\u2019]|[\u0300-\u036f]/g, '')
const kindsOfKey = (key: string): string | undefined => lookUpLine(wordList('terms'), key)

/** Languages end a drug's name each in their own way: "losartana", "Sertralin". Such a name is nobody's if it is long. */
function isForeignDrug(key: string): boolean {
  const stem = key.replace(/[aeo]$/, '')
  return stem.length > 7 && (kindsOfKey(stem) === Kind.drug || kindsOfKey(`${stem}e`) === Kind.drug)
}

const lookUpKinds = remembering(8192, (term) => {
  const key = keyOf(term)
  return kindsOfKey(key) ?? (isForeignDrug(key) ? Kind.drug : '')
})
export const kindsOf = (term: string): string => (mayBeListedTerm(term) ? lookUpKinds(term) : '')
export const isKind = (term: string, kind: string): boolean => kindsOf(term).includes(kind)

export function isProductOrDrug(word: string): boolean {
  return /[dpm]/.test(kindsOf(word))
}

export function isEponymOrDrug(word: string): boolean {
  return /[deE]/.test(kindsOf(word))
}

import type { CueWords } from '../../person/labels/languages/glossary.ts'
import { OTHER_CUES } from '../../person/labels/languages/others.ts'
import { GLOSSARIES } from '../../person/labels/translate.ts'
import { lazy } from '../../text/memoize.ts'
import { Language } from './languages/identify.ts'
import { phrases } from './recognizer.ts'

/** The cues of one kind in every language but English, whose cues stand with their recognizers. */
export function foreignCues(kind: keyof CueWords): string[] {
  const languages = [...GLOSSARIES.map(({ cues }) => cues), ...Object.values(OTHER_CUES)]
  return [...new Set(languages.flatMap((cues) => (cues[kind] ? phrases(cues[kind]) : [])))]
}

/** The cues of one kind in a `Language` from Spanish to Russian, whose glossaries are in the same order. */
export const cuesIn = (language: number, kind: keyof CueWords): string[] => {
  const cues = GLOSSARIES[language - Language.es].cues[kind]
  return cues ? phrases(cues) : []
}

export const courtesies = lazy(() => new Set(foreignCues('courtesy')))
export const slang = lazy(() => new Set(foreignCues('slang')))

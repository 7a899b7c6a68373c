import type { CueWords } from '../../person/labels/languages/glossary.ts'
import { OTHER_CUES } from '../../person/labels/languages/others.ts'
import { GLOSSARIES } from '../../person/labels/translate.ts'
import { lazy } from '../../text/memoize.ts'
import { phrases } from './recognizer.ts'

/** The cues of one kind in every language but English, whose cues stand with their recognizers. */
export function foreignCues(kind: keyof CueWords): string[] {
  const languages = [...GLOSSARIES.map(({ cues }) => cues), ...Object.values(OTHER_CUES)]
  return [...new Set(languages.flatMap((cues) => (cues[kind] ? phrases(cues[kind]) : [])))]
}

export const courtesies = lazy(() => new Set(foreignCues('courtesy')))

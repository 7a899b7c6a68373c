import { foldWords } from '../text/fold.ts'
import { synonymMap } from '../text/word-list.ts'
import { nothingRead } from './placeholders.ts'
import { placeholder, type Reading, understood } from './reading.ts'
import type { PersonRecord } from './record.ts'

export type Sex = PersonRecord['sex']

const SEX_OF_WORD = synonymMap(`
  f female fem w woman girl mujer femenino feminino femme feminin weiblich frau vrouw femmina donna,
  m male masc man boy h hombre masculino homme masculin mannlich maennlich mann maschio uomo,
  x nb nonbinary enby genderqueer genderfluid agender intersex divers twospirit nobinario
`)

/**
 * Numeric codes are not read here: systems disagree on them. Nor is a trans identity, since the same person's older
 * records may say otherwise and must not count against a match.
 */
export function readSex(text: string): Reading<Sex> {
  const word = foldWords(text).replace(/^cis(gender)? ?| /g, '')
  const sex = SEX_OF_WORD.get(word) as Sex | undefined
  if (sex) return understood(sex)
  if (/^(trans|other$|o$|questioning)/.test(word)) return understood('')
  return word === 'u' ? placeholder('') : nothingRead<Sex>(text, '')
}

/** HMIS Data Standards, element 4.21. The codes from 8 up say why it is not known. */
export function readHmisSex(text: string): Reading<Sex> {
  const code = /^(\d\d?)(\.0)?$/.exec(text)?.[1]
  if (code === '0' || code === '1') return understood(code === '0' ? 'f' : 'm')
  return Number(code) >= 8 ? placeholder('') : readSex(text)
}

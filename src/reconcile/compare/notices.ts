import { defineNotice } from '../../text/notice.ts'

export const sameFileTwice = defineNotice('compare-same-file', () => ({
  en: 'The old and the new list are the same file.',
  es: 'La lista anterior y la nueva son el mismo archivo.',
}))

export const nothingToCompare = defineNotice<{ file: string }>('nothing-to-compare', ({ file }) => ({
  en: `${file} gave no table of people to compare.`,
  es: `${file} no contiene ninguna tabla de personas que comparar.`,
}))

export const notAComparison = defineNotice<{ folder: string }>('not-a-comparison', ({ folder }) => ({
  en: `${folder} is a workspace of other data, and a comparison needs one of its own.`,
  es: `${folder} es un espacio de trabajo con otros datos, y una comparación necesita uno propio.`,
}))

export const columnsNotInNew = defineNotice<{ columns: readonly string[] }>('columns-not-in-new', ({ columns }) => ({
  en: `The new list has no column for these, so they are not compared: ${columns.map((column) => `"${column}"`).join(', ')}.`,
  es: `La lista nueva no tiene columna para estas, así que no se comparan: ${columns.map((column) => `"${column}"`).join(', ')}.`,
}))

export const repeatedInNew = defineNotice<{ people: number; first: readonly string[] }>(
  'repeated-in-new',
  ({ people, first }) => ({
    en: `People with more rows in the new list than in the old: ${people}, starting with ${first.join('; ')}.`,
    es: `Personas con más filas en la lista nueva que en la anterior: ${people}, empezando por ${first.join('; ')}.`,
  }),
)

export const withheldNotListed = defineNotice<{ people: number; optOuts: number }>(
  'withheld-not-compared',
  ({ people, optOuts }) => ({
    en: `People who are withheld, and so in none of these files: ${people}. Opt-outs of theirs that the new list lacks: ${optOuts}.`,
    es: `Personas retenidas, que por eso no figuran en estos archivos: ${people}. Bajas suyas que faltan en la lista nueva: ${optOuts}.`,
  }),
  () => ({
    en: "withheld.csv in the comparison's workspace lists them.",
    es: 'withheld.csv, en el espacio de trabajo de la comparación, las enumera.',
  }),
)

import { defineNotice } from '../../../text/notice.ts'

export const identifyingColumn = defineNotice<{ column: string }>('count-by-identifying-column', ({ column }) => ({
  en: `People cannot be counted by "${column}": its values identify someone.`,
  es: `No se puede contar a las personas por "${column}": sus valores identifican a alguien.`,
}))

const countByCategories = (): { en: string; es: string } => ({
  en: 'Count by a column of categories, or by the month or quarter of a date.',
  es: 'Cuente por una columna de categorías, o por el mes o el trimestre de una fecha.',
})

export const tooManyCategories = defineNotice<{ column: string; most: number }>(
  'too-many-categories',
  ({ column, most }) => ({
    en: `Column "${column}" has more than ${most} different values.`,
    es: `La columna "${column}" tiene más de ${most} valores distintos.`,
  }),
  countByCategories,
)

export const revealingLabels = defineNotice<{ column: string }>(
  'revealing-labels',
  ({ column }) => ({
    en: `The values of "${column}" are free text or mostly one person's, so listing them could identify someone.`,
    es: `Los valores de "${column}" son texto libre o casi siempre de una sola persona, y mostrarlos podría identificar a alguien.`,
  }),
  countByCategories,
)

export const tooManyColumns = defineNotice('count-by-too-many', () => ({
  en: 'People can be counted by one or two columns, not more.',
  es: 'Se puede contar por una o dos columnas, no por más.',
}))

export const sameColumnTwice = defineNotice('count-by-same-column', () => ({
  en: 'The two columns to count by must differ.',
  es: 'Las dos columnas por las que contar deben ser distintas.',
}))

export const noSourceToCount = defineNotice<{ columns: readonly string[]; hasPeriod: boolean }>(
  'no-source-to-count',
  ({ columns, hasPeriod }) => {
    const needs = (date: string, and: string): string =>
      [...columns.map((column) => `"${column}"`), ...(hasPeriod ? [date] : [])].join(and)
    return {
      en: `No source has ${columns.length + Number(hasPeriod) === 2 ? 'both ' : ''}${needs('a date to hold against the period', ' and ') || 'any records'}.`,
      es: `Ninguna fuente tiene ${needs('una fecha que comparar con el periodo', ' y ') || 'registros'}.`,
    }
  },
)

export const newNeedsStart = defineNotice('new-needs-start', () => ({
  en: 'To tell new people from returning ones, the period needs a first day.',
  es: 'Para distinguir a los nuevos de los ya conocidos, el periodo necesita un primer día.',
}))

export const badAgeBands = defineNotice('bad-age-bands', () => ({
  en: 'Give the first age of each band, rising, as in 18,25,65.',
  es: 'Indique la primera edad de cada tramo, de menor a mayor, como en 18,25,65.',
}))

export const notCounts = defineNotice<{ path: string }>(
  'not-a-table-of-counts',
  ({ path }) => ({
    en: `${path} exists, and is not a table of counts.`,
    es: `${path} ya existe, y no es una tabla de recuentos.`,
  }),
  () => ({ en: 'Name another file.', es: 'Indique otro archivo.' }),
)

export const mayCountTwice = defineNotice('may-count-twice', () => ({
  en: 'The review queue is not empty, so someone may be counted twice.',
  es: 'Quedan pares por revisar, así que alguien podría contarse dos veces.',
}))

export const refusersLeftOut = defineNotice('refusers-left-out', () => ({
  en: 'People who said no to sharing are left out.',
  es: 'Quienes se negaron a compartir sus datos quedan fuera.',
}))

export const unnamedRowsLeftOut = defineNotice<{ count: number }>('unnamed-rows-not-counted', ({ count }) => ({
  en: `Rows left out because they have no name, contact, id or birth date: ${count}. They may be anonymous visits.`,
  es: `Filas que quedan fuera por no tener nombre, contacto, identificador ni fecha de nacimiento: ${count}. Pueden ser visitas anónimas.`,
}))

export const payeesNotCounted = defineNotice('payees-not-counted', () => ({
  en: 'Anyone known only from money paid out is not counted.',
  es: 'No se cuenta a quien solo consta por dinero que se le pagó.',
}))

export const organizationsNotCounted = defineNotice('organizations-not-counted', () => ({
  en: 'Organizations are not counted.',
  es: 'No se cuentan las organizaciones.',
}))

export const sourcesNotCounted = defineNotice<{ sources: readonly string[] }>('sources-not-counted', ({ sources }) => ({
  en: `Not counted, for lack of these columns: the records of ${sources.join(', ')}.`,
  es: `No se cuentan, por no tener estas columnas, los registros de ${sources.join(', ')}.`,
}))

export const agesAsStated = defineNotice<{ sources: readonly string[] }>('ages-as-stated', ({ sources }) => ({
  en: `People with no birth date are counted by the age in ${sources.join(', ')}, plus the whole years since the row's date.`,
  es: `Quienes no tienen fecha de nacimiento se cuentan por la edad que figura en ${sources.join(', ')}, más los años cumplidos desde la fecha de la fila.`,
}))

export const unclearDates = defineNotice<{
  file: string
  column: string
  rows: readonly string[]
  more: number
  hasPeriod: boolean
}>('unclear-dates-in-count', ({ file, column, rows, more, hasPeriod }) => ({
  en: `${file}, column "${column}", row ${rows.join(', ')}${more > 0 ? ` and ${more} more` : ''}: dates that are missing, cannot be read, or can be read two ways are ${hasPeriod ? 'left out of the period, or ' : ''}counted as "(unclear date)".`,
  es: `${file}, columna "${column}", fila ${rows.join(', ')}${more > 0 ? ` y ${more} más` : ''}: las fechas que faltan, no se pueden leer o admiten dos lecturas ${hasPeriod ? 'quedan fuera del periodo, o ' : ''}se cuentan como "(fecha dudosa)".`,
}))

export const revealsWithEarlier = defineNotice<{ tables: number; last: string }>(
  'reveals-with-earlier',
  ({ tables, last }) => ({
    en: `Set beside the counts published from this workspace before (tables: ${tables}, the last on ${last}), this table would give away a count of 1 to 10.`,
    es: `Junto a los recuentos ya publicados desde este espacio de trabajo (tablas: ${tables}, la última el ${last}), esta tabla revelaría un recuento de 1 a 10.`,
  }),
  () => ({
    en: 'Count a period that does not overlap theirs, or by wider groups.',
    es: 'Cuente un periodo que no se solape con los suyos, o por grupos más amplios.',
  }),
)

export const tooManyPublished = defineNotice(
  'too-many-published',
  () => ({
    en: 'This table and those published before have too many counts to be checked against each other.',
    es: 'Esta tabla y las publicadas antes tienen demasiados recuentos para cotejarlas entre sí.',
  }),
  countByCategories,
)

import { bilingual, type Language } from '../../../text/language.ts'
import type { Counts } from './count-people.ts'

// What the app's page and the saved page both say. The browser bundles this file, so it must stay pure.

export const COUNTS_WORDS = bilingual(
  {
    draft: 'Draft, not to be sent',
    title: { people: 'People, each counted once', households: 'Households, each counted once' },
    unit: { people: 'People', households: 'Households' },
    total: 'Total',
    hidden: 'hidden',
    from: (day: string) => `From ${day}`,
    until: (day: string) => `Until ${day}`,
    agesOn: (day: string) => `Ages on ${day}`,
    madeOn: (day: string) => `Counted on ${day}`,
    once: 'Someone who falls under several values counts under each, and once in each total. So a total can be less than the sum.',
    hiddenNote: 'Counts of 1 to 10 are hidden, and so are others from which they could be worked out.',
    refusersLeftOut: 'People who said no to sharing are not counted.',
  },
  {
    draft: 'Borrador, no enviar',
    title: { people: 'Personas, contadas una sola vez', households: 'Hogares, contados una sola vez' },
    unit: { people: 'Personas', households: 'Hogares' },
    total: 'Total',
    hidden: 'oculto',
    from: (day) => `Desde el ${day}`,
    until: (day) => `Hasta el ${day}`,
    agesOn: (day) => `Edades a ${day}`,
    madeOn: (day) => `Recuento del ${day}`,
    once: 'Quien entra en varios valores cuenta en cada uno, y una sola vez en cada total. Por eso un total puede ser menor que la suma.',
    hiddenNote: 'Se ocultan los recuentos de 1 a 10, y también otros de los que podrían deducirse.',
    refusersLeftOut: 'No se cuenta a quienes se negaron a compartir sus datos.',
  },
)

const IN_SPANISH = new Map(
  Object.entries({
    '(blank)': '(en blanco)',
    '(other)': '(otros)',
    '(unclear date)': '(fecha dudosa)',
    '(unknown age)': '(edad desconocida)',
    Female: 'Mujer',
    Male: 'Hombre',
    'Non-binary': 'No binario',
    new: 'nuevos',
    returning: 'ya conocidos',
    source: 'fuente',
    'source (overlap)': 'fuente (coincidencia)',
    age: 'edad',
    'new or returning': 'nuevos o ya conocidos',
  }),
)
const SUFFIXES_IN_SPANISH: Record<string, string> = {
  year: 'año',
  quarter: 'trimestre',
  month: 'mes',
  overlap: 'coincidencia',
}

/** A label or a title of a table. Only Kithwise's own words are translated. */
export function wordLabel(value: string | null, language: Language): string {
  if (value === null) return COUNTS_WORDS[language].total
  const label = value || '(blank)'
  if (language === 'en') return label
  return (
    IN_SPANISH.get(label) ??
    label
      .replace(/^(\d+) to (\d+)$/, '$1 a $2')
      .replace(/^(\d+) and over$/, '$1 o más')
      .replace(/\((year|quarter|month|overlap)\)$/, (_, suffix) => `(${SUFFIXES_IN_SPANISH[suffix]})`)
  )
}

export interface CountLine {
  value: string | null
  /** One for each of the grid's columns. The last is the line's total. */
  counts: (number | null)[]
  /** Of the line's total, from 0 to 1. A hidden count has no bar, since its length would give it away. */
  bar: number
}

/** The first column counted by goes down, and the second across. The last line is the total. */
export function countLines({ by, rows }: Pick<Counts, 'by' | 'rows'>): {
  across: (string | null)[]
  lines: CountLine[]
} {
  const across = [...new Set(rows.map(({ values }) => values[1] ?? null))]
  const lines = Array.from({ length: rows.length / across.length }, (_, line) => {
    const cells = rows.slice(line * across.length, (line + 1) * across.length)
    return { value: by.length === 0 ? null : cells[0].values[0], counts: cells.map(({ people }) => people) }
  })
  const sizeOf = ({ value, counts }: Omit<CountLine, 'bar'>): number => (value === null ? 0 : (counts.at(-1) ?? 0))
  const largest = Math.max(1, ...lines.map(sizeOf))
  return { across, lines: lines.map((line) => ({ ...line, bar: sizeOf(line) / largest })) }
}

/** What a reader needs to know of the table's scope. */
export function scopeOf(
  { from, until, agesOn }: Pick<Counts, 'from' | 'until' | 'agesOn'>,
  language: Language,
): string[] {
  const words = COUNTS_WORDS[language]
  return [
    from && words.from(longDay(from, language)),
    until && words.until(longDay(until, language)),
    agesOn && words.agesOn(longDay(agesOn, language)),
  ].filter((part): part is string => Boolean(part))
}

export function longDay(day: string, language: Language): string {
  return new Date(day).toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' })
}

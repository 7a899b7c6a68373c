import { defineNotice } from '../../text/notice.ts'

export const noGifts = defineNotice('no-gifts', () => ({
  en: 'None of the chosen sources has a column with the amount of each gift.',
  es: 'Ninguna de las fuentes elegidas tiene una columna con el importe de cada donativo.',
}))

export const onlyLifetimeTotals = defineNotice<{ sources: readonly string[] }>(
  'only-lifetime-totals',
  ({ sources }) => ({
    en: `The only amounts are lifetime totals (${sources.join(', ')}), which have no dates and may hold the same gifts.`,
    es: `Los únicos importes son totales acumulados (${sources.join(', ')}), que no tienen fechas y pueden incluir los mismos donativos.`,
  }),
  () => ({
    en: 'Add a file with a row for each gift, or choose one of these sources and no period.',
    es: 'Añada un archivo con una fila por donativo, o elija una sola de estas fuentes y ningún periodo.',
  }),
)

export const lifetimeTotalsOnly = defineNotice<{ source: string }>('lifetime-totals-counted', ({ source }) => ({
  en: `No source lists single gifts, so these are the lifetime totals of ${source}, with no counts or dates.`,
  es: `Ninguna fuente enumera donativos sueltos, así que estos son los totales acumulados de ${source}, sin recuentos ni fechas.`,
}))

export const salesNotCounted = defineNotice<{ sources: readonly string[] }>('sales-not-counted', ({ sources }) => ({
  en: `Not counted, since their amounts look like tickets, fees or aid and not like gifts: ${sources.join(', ')}.`,
  es: `No se cuentan, porque sus importes parecen entradas, cuotas o ayudas y no donativos: ${sources.join(', ')}.`,
}))

export const amountInDoubt = defineNotice<{ source: string; kind: string; taken: string; others: readonly string[] }>(
  'amount-in-doubt',
  ({ source, kind, taken, others }) => {
    const listed = (kind === 'unclear' ? [taken, ...others] : others).map((header) => `"${header}"`).join(', ')
    return kind === 'likely'
      ? {
          en: `${source}: "${taken}" was taken as the amount of each gift${listed && `, and not ${listed}`}. Check that.`,
          es: `${source}: se tomó "${taken}" como el importe de cada donativo${listed && `, y no ${listed}`}. Compruébelo.`,
        }
      : {
          en: `${source} is not counted. It seems to hold money (${listed}), but no column is clearly the amount of each gift.`,
          es: `${source} no se cuenta. Parece contener dinero (${listed}), pero ninguna columna es claramente el importe de cada donativo.`,
        }
  },
)

export const unitInDoubt = defineNotice<{ source: string; taken: string }>('unit-in-doubt', ({ source, taken }) => ({
  en: `${source} is not counted: "${taken}" may be in cents. If it is, add "in cents" to its header. If not, choose it as the amount column.`,
  es: `${source} no se cuenta: "${taken}" puede estar en centavos. Si es así, añada "centavos" a su encabezado. Si no, elíjala como columna del importe.`,
}))

export const amountsUnread = defineNotice<{ files: readonly string[] }>('amounts-unread', ({ files }) => ({
  en: `Some amounts in ${files.join(', ')} cannot be read, or may mean two sums, as 25.000 may. Write them with two decimals, as 25.00 or 25000.00, and reconcile again.`,
  es: `Algunos importes de ${files.join(', ')} no se pueden leer o, como 25.000, admiten dos lecturas. Escríbalos con dos decimales, como 25.00 o 25000.00, y vuelva a conciliar.`,
}))

export const currencyAssumed = defineNotice<{ currency: string }>('currency-assumed', ({ currency }) => ({
  en: `Amounts that name no currency are taken to be in ${currency}, the only one that the files name.`,
  es: `Los importes sin moneda se toman en ${currency}, la única que nombran los archivos.`,
}))

export const dollarsAssumed = defineNotice<{ sources: readonly string[] }>('dollars-assumed', ({ sources }) => ({
  en: `Amounts with no sign are taken to be in dollars, like the others in their file: ${sources.join(', ')}.`,
  es: `Los importes sin signo se toman en dólares, como los demás de su archivo: ${sources.join(', ')}.`,
}))

export const dollarInDoubt = defineNotice<{ currency: string }>('dollar-in-doubt', ({ currency }) => ({
  en: `Amounts in "$" are ${currency === '$' ? 'totalled apart, since the files name several dollars' : `taken to be in ${currency}`}. To change that, set the source's currency in the app or a recipe.`,
  es: `Los importes en "$" ${currency === '$' ? 'se suman aparte, porque los archivos nombran varios dólares' : `se toman en ${currency}`}. Para cambiarlo, indique la moneda de la fuente en la aplicación o en una receta.`,
}))

export const currencyUnknown = defineNotice<{ sources: readonly string[] }>('currency-unknown', ({ sources }) => ({
  en: `Amounts that name no currency are totalled apart from the rest: ${sources.join(', ')}. To add them up, set the source's currency in the app or a recipe.`,
  es: `Los importes sin moneda se suman aparte de los demás: ${sources.join(', ')}. Para sumarlos juntos, indique la moneda de la fuente en la aplicación o en una receta.`,
}))

const CAUSES_IN_SPANISH: Partial<Record<string, string>> = {
  'unreadable amount': 'importe ilegible',
  'failed or pending': 'fallido o pendiente',
  refunded: 'reembolsado',
  'no giver': 'sin donante',
  'refund of no gift': 'reembolso sin donativo',
  'refund of an earlier gift': 'reembolso de un donativo anterior',
  'fee received': 'venta o cuota',
  'taken as a refund': 'tomado como reembolso',
  'refund matched by name': 'reembolso asignado por el nombre',
  'payment to a giver': 'pago a un donante',
  'repeated gift id': 'identificador de donativo repetido',
  'equal part of one gift': 'parte igual de un mismo donativo',
  'perhaps also in another source': 'quizá también en otra fuente',
  'another sum in another source': 'otro importe en otra fuente',
  'failed in another source': 'fallido en otra fuente',
  'unlikely date': 'fecha improbable',
  'unlikely amount': 'importe improbable',
  'perhaps entered twice': 'quizá anotado dos veces',
  'perhaps no gift': 'quizá no es un donativo',
  'perhaps not received': 'quizá no recibido',
  'pledge or no money': 'promesa o sin dinero',
  'no amount': 'sin importe',
  'unreadable date': 'fecha ilegible',
  'unclear date': 'fecha ambigua',
  'unknown status': 'estado desconocido',
  'unknown currency': 'moneda desconocida',
  'refund of unknown size': 'reembolso de importe desconocido',
}

export const giftProblems = defineNotice<{ rows: number; file: string; row: number; column: string; cause: string }>(
  'gift-problems',
  ({ rows, file, row, column, cause }) => ({
    en: `Rows to check: ${rows}, listed in giving_problems.csv. The first is ${file}, row ${row}, column "${column}": ${cause}.`,
    es: `Filas por comprobar: ${rows}, enumeradas en giving_problems.csv. La primera es ${file}, fila ${row}, columna "${column}": ${CAUSES_IN_SPANISH[cause]}.`,
  }),
)

import { defineNotice } from '../../text/notice.ts'

export const refusalStillInFile = defineNotice<{ person: string; file: string; row: number; column: string }>(
  'refusal-still-in-file',
  ({ person, file, row, column }) => ({
    en: `The no of ${person} is still in ${file}, row ${row}, column "${column}".`,
    es: `La negativa de ${person} sigue en ${file}, fila ${row}, columna "${column}".`,
  }),
  () => ({ en: 'Change it there, and read the file again.', es: 'Cámbiela allí y vuelva a leer el archivo.' }),
)

export const nothingToLift = defineNotice<{ person: string }>('nothing-to-lift', ({ person }) => ({
  en: `${person} has no refusal that has outlasted its file.`,
  es: `${person} no tiene ninguna negativa que haya sobrevivido a su archivo.`,
}))

export const noSuchConsentColumn = defineNotice<{ file: string; column: number }>(
  'no-such-consent-column',
  ({ file, column }) => ({
    en: `${file} has no column ${column} to read consent from.`,
    es: `${file} no tiene una columna ${column} de la que leer el consentimiento.`,
  }),
)

const FORBIDDEN: Record<string, [en: string, es: string]> = {
  egress: ['outgoing connections', 'las conexiones salientes'],
  'listen-beyond-loopback': ['serving the app to other machines', 'servir la aplicación a otros equipos'],
  'assume-distinct-addresses': [
    'assuming distinct-addresses, since people in a shelter share its address',
    'suponer direcciones distintas, porque quienes viven en un refugio comparten la suya',
  ],
  households: ['listing who lives with whom', 'enumerar quién vive con quién'],
  'withheld-list': ['downloading the list of withheld people', 'descargar la lista de las personas excluidas'],
  'row-level-release': [
    'a release with a row for each person: only counts may go to outsiders',
    'una entrega con una fila por persona: a terceros solo pueden ir recuentos',
  ],
}

export const packForbids = defineNotice<{ pack: string; action: string }>('pack-forbids', ({ pack, action }) => ({
  en: `The ${pack} policy pack forbids ${FORBIDDEN[action][0]}.`,
  es: `El paquete de políticas ${pack} prohíbe ${FORBIDDEN[action][1]}.`,
}))

export const packCannotLoosen = defineNotice<{ pack: string }>(
  'pack-cannot-loosen',
  ({ pack }) => ({
    en: `This workspace is under the ${pack} policy pack, which cannot be loosened.`,
    es: `Este espacio de trabajo está bajo el paquete de políticas ${pack}, que no se puede relajar.`,
  }),
  () => ({ en: 'Another pack needs a new workspace.', es: 'Otro paquete necesita un espacio de trabajo nuevo.' }),
)

export const onlyRefusalsCount = defineNotice<{ file: string; column: string }>(
  'consent-only-refusals',
  ({ file, column }) => ({
    en: `${file}, column "${column}": a no here withholds the person, but a yes is not taken as consent.`,
    es: `${file}, columna «${column}»: un no aquí deja fuera a la persona, pero un sí no se toma como consentimiento.`,
  }),
)

export const refusalCodes = defineNotice<{ file: string; column: string }>(
  'consent-refusal-codes',
  ({ file, column }) => ({
    en: `${file}, column "${column}": a code such as "Do Not Contact" here withholds the person.`,
    es: `${file}, columna «${column}»: un código como «No contactar» aquí deja fuera a la persona.`,
  }),
)

export const notTakenAsConsent = defineNotice<{ file: string; column: string }>(
  'consent-not-taken',
  ({ file, column }) => ({
    en: `${file}, column "${column}": not taken as consent to export, and passed through. A no to mail, email, calls or texts still counts.`,
    es: `${file}, columna «${column}»: no se toma como consentimiento para exportar, y se conserva tal cual. Un no a cartas, correos, llamadas o mensajes sigue contando.`,
  }),
)

export const dodInDoubt = defineNotice<{ file: string; column: string; isDeath: boolean }>(
  'dod-in-doubt',
  ({ file, column, isDeath }) =>
    isDeath
      ? {
          en: `${file}, column "${column}": taken as a date of death, so nobody with one gets a letter. If it is another date, rename the column.`,
          es: `${file}, columna «${column}»: se toma como fecha de defunción, así que quien la tenga no recibe cartas. Si es otra fecha, cambie el nombre de la columna.`,
        }
      : {
          en: `${file}, column "${column}": not taken as a date of death, since it may be of a donation or a discharge. If it is one, rename the column "Date of death".`,
          es: `${file}, columna «${column}»: no se toma como fecha de defunción, pues puede ser de un donativo o un alta. Si lo es, llame a la columna «Fecha de defunción».`,
        },
)

export const consentDatesAmbiguous = defineNotice<{ file: string }>('consent-dates-ambiguous', ({ file }) => ({
  en: `${file}: day and month can be read either way in its consent dates, so the stricter reading counts.`,
  es: `${file}: en sus fechas de consentimiento el día y el mes se pueden leer al revés, así que vale la lectura más estricta.`,
}))

export const consentNotUnderstood = defineNotice<{
  file: string
  column: string
  rows: string
  rowsInSpanish: string
  refuses: boolean
}>('consent-not-understood', ({ file, column, rows, rowsInSpanish, refuses }) => ({
  en: `${file}, column "${column}": the value is not understood in ${rows}, and counts as ${refuses ? 'a refusal' : 'no consent, which withholds the person if it may be a no, or where consent is needed'}.`,
  es: `${file}, columna «${column}»: el dato no se entiende (${rowsInSpanish}) y cuenta como ${refuses ? 'una negativa' : 'falta de consentimiento, lo que deja fuera a la persona si puede ser un no, o cuando se exige'}.`,
}))

type CellsFacts = { file: string; column: string; rows: string; rowsInSpanish: string }

export const noteUnclear = defineNotice<CellsFacts>(
  'consent-note-unclear',
  ({ file, column, rows, rowsInSpanish }) => ({
    en: `${file}, column "${column}": it is unclear whether the text in ${rows} is a no, so the person is withheld. Edit the cell to say which.`,
    es: `${file}, columna «${column}»: no está claro si el texto es una negativa (${rowsInSpanish}), así que la persona queda fuera. Aclárelo en la celda.`,
  }),
)

export const editEndedRefusal = defineNotice<CellsFacts>(
  'edit-ended-refusal',
  ({ file, column, rows, rowsInSpanish }) => ({
    en: `${file}, column "${column}": an edit ended a no in ${rows}. If that was not meant, put the no back.`,
    es: `${file}, columna «${column}»: un cambio puso fin a una negativa (${rowsInSpanish}). Si no era la intención, vuelva a anotarla.`,
  }),
)

export const editEndedDeath = defineNotice<CellsFacts>('edit-ended-death', ({ file, column, rows, rowsInSpanish }) => ({
  en: `${file}, column "${column}": an edit took away the mark of a death in ${rows}. If that was not meant, put it back.`,
  es: `${file}, columna «${column}»: un cambio quitó la marca de una defunción (${rowsInSpanish}). Si no era la intención, vuelva a anotarla.`,
}))

export const olderRowKeptRefusal = defineNotice<CellsFacts>(
  'older-row-kept-refusal',
  ({ file, column, rows, rowsInSpanish }) => ({
    en: `${file}, column "${column}": the no in ${rows} still holds, since this looks like an older copy: it was saved earlier, or other cells went back too. If the no is over, lift it.`,
    es: `${file}, columna «${column}»: la negativa sigue vigente (${rowsInSpanish}), pues parece una copia anterior: se guardó antes, u otras celdas también volvieron atrás. Si ya no rige, levántela.`,
  }),
)

import { defineNotice } from '../../text/notice.ts'

export const wouldRemoveMuch = defineNotice<{ files: string[]; removed: string[]; records: string[] }>(
  'would-remove-much',
  ({ files, removed, records }) => ({
    en: `${files.map((file, at) => `${file} would remove ${removed[at]} of the ${records[at]} records of its source.`).join(' ')} Nothing has been changed.`,
    es: `${files.map((file, at) => `${file} eliminaría ${removed[at]} de los ${records[at]} registros de su fuente.`).join(' ')} No se ha cambiado nada.`,
  }),
  () => ({
    en: 'Say whether the file replaces the earlier rows or adds to them. Under another name, it is a source of its own.',
    es: 'Indique si el archivo reemplaza las filas anteriores o se añade a ellas. Con otro nombre, es una fuente aparte.',
  }),
)

export const wouldReplaceNamesake = defineNotice<{ file: string; otherFile: string; removed: number; edited: number }>(
  'would-replace-namesake',
  ({ file, otherFile, removed, edited }) => ({
    en: `${file} would take the place of ${otherFile}, which is still there. Records removed: ${removed}. Edited: ${edited}. Nothing has been changed.`,
    es: `${file} sustituiría a ${otherFile}, que sigue en su carpeta. Registros eliminados: ${removed}. Editados: ${edited}. No se ha cambiado nada.`,
  }),
  () => ({
    en: 'If it is the next version, use --replace or --append once: the choice is remembered. If it is another list, name both files in one run.',
    es: 'Si es la versión siguiente, use --replace o --append una vez: la elección se recuerda. Si es otra lista, indique ambos archivos a la vez.',
  }),
)

export const unclearConsentEnd = defineNotice<{ file: string; columns: string[] }>(
  'unclear-consent-end',
  ({ file, columns }) => ({
    en: `${file}: the dates under "${columns.join('" or "')}" may be the end of a consent, and consent is needed here. Nothing has been changed.`,
    es: `${file}: las fechas de "${columns.join('" o "')}" pueden ser el fin de un consentimiento, y aquí se exige consentimiento. No se ha cambiado nada.`,
  }),
  () => ({
    en: 'Say which column ends the consent, or that none does. The header "Consent expires" says so too.',
    es: 'Indique qué columna pone fin al consentimiento, o que ninguna lo hace. El encabezado "Consentimiento vence" también lo indica.',
  }),
)

export const nothingToReconcile = defineNotice(
  'nothing-to-reconcile',
  () => ({ en: 'There is nothing to reconcile.', es: 'No hay nada que conciliar.' }),
  () => ({ en: 'Name one or more files, or a folder.', es: 'Indique uno o más archivos, o una carpeta.' }),
)

export const sourceNameTaken = defineNotice<{ file: string; name: string }>('source-name-taken', ({ file, name }) => ({
  en: `${file}: another file has its name, so its source is called ${name}.`,
  es: `${file}: otro archivo tiene su nombre, así que su fuente se llama ${name}.`,
}))

export const repeatedIds = defineNotice<{ file: string; rows: number }>('repeated-ids', ({ file, rows }) => ({
  en: `${file}: rows that repeat another row's id: ${rows}. Their record names end in ~2, ~3 and so on.`,
  es: `${file}: filas que repiten el id de otra: ${rows}. Sus nombres de registro terminan en ~2, ~3, etc.`,
}))

export const consentColumnGone = defineNotice<{ file: string; column?: string }>(
  'consent-column-gone',
  ({ file, column }) => ({
    en: `${file}: the consent column ${column ? `"${column}" ` : ''}is gone. The refusals and limits in it still count.`,
    es: `${file}: ya no tiene la columna de consentimiento${column ? ` «${column}»` : ''}. Sus negativas y límites siguen vigentes.`,
  }),
)

export const consentColumnReplaced = defineNotice<{ file: string; lost: string; columns: string[] }>(
  'consent-column-replaced',
  ({ file, lost, columns }) => ({
    en: `${file}: the consent column "${lost}" is gone, and the new column "${columns.join('" or "')}" may hold its answers. Nothing has been changed.`,
    es: `${file}: falta la columna de consentimiento «${lost}», y la nueva columna «${columns.join('» o «')}» puede tener sus respuestas. No se ha cambiado nada.`,
  }),
  () => ({
    en: 'If it does, give it the old header, or set it as consent or as an opt-out. If not, read the file once without it.',
    es: 'Si es así, póngale el encabezado anterior, o indíquela como consentimiento o negativa. Si no, lea el archivo una vez sin ella.',
  }),
)

export const noConsentColumn = defineNotice(
  'no-consent-column',
  () => ({
    en: 'Consent is needed here, and no column was found that gives it, so everyone is withheld.',
    es: 'Aquí se exige consentimiento y no se encontró ninguna columna que lo dé, así que todos quedan fuera.',
  }),
  () => ({
    en: 'Say which column holds it. The header "Consent" says so too.',
    es: 'Indique qué columna lo contiene. El encabezado «Consentimiento» también lo indica.',
  }),
)

export const exportsStayPlain = defineNotice<{ files: string[] }>('exports-stay-plain', ({ files }) => ({
  en: `The workspace is now encrypted, but its earlier exports are not: ${files.join(', ')}. Delete those that you no longer need.`,
  es: `El espacio de trabajo ya está cifrado, pero sus exportaciones anteriores no: ${files.join(', ')}. Borre las que ya no necesite.`,
}))

export const renamedSourceLostRecords = defineNotice<{ file: string; name: string; records: number }>(
  'renamed-source-lost-records',
  ({ file, name, records }) => ({
    en: `${file}: it was taken for ${name} under a new name, so the ${records} records that it no longer has were removed.`,
    es: `${file}: se tomó por ${name} con otro nombre, así que se eliminaron los ${records} registros que ya no tiene.`,
  }),
)

export const forgottenRowsLeftOut = defineNotice<{ file: string; rows: number; first: string }>(
  'forgotten-rows',
  ({ file, rows, first }) => ({
    en: `${file}: rows left out because their person has been forgotten: ${rows}. Row numbers, up to 20: ${first}.`,
    es: `${file}: filas omitidas porque su persona ha sido olvidada: ${rows}. Números de fila, hasta 20: ${first}.`,
  }),
)

export const assumptionDropped = defineNotice<{ fact: string }>('assumption-dropped', ({ fact }) => ({
  en: `The last run assumed ${fact} and this one does not, so some people may have been split.`,
  es: `La última vez se supuso ${fact} y ahora no, así que algunas personas pueden haberse separado.`,
}))

export const thresholdsChanged = defineNotice<{ before: string[]; now: string[] }>(
  'thresholds-changed',
  ({ before, now }) => ({
    en: `The thresholds were ${before.join(' and ')} in the last run, and are ${now.join(' and ')} now.`,
    es: `Los umbrales eran ${before.join(' y ')} la última vez, y ahora son ${now.join(' y ')}.`,
  }),
)

export const outOfMemory = defineNotice('out-of-memory', () => ({
  en: 'The run needs more memory than this machine allows it.',
  es: 'El trabajo necesita más memoria de la que este equipo le permite.',
}))

export const tooManyRecords = defineNotice<{ records: number }>(
  'too-many-records',
  ({ records }) => ({
    en: `The workspace would hold ${records.toLocaleString('en-US')} records, and 5,000,000 is the most that one may.`,
    es: `El espacio de trabajo tendría ${records.toLocaleString('es')} registros, y el máximo es 5.000.000.`,
  }),
  () => ({
    en: 'Split the data, by region for instance, over several workspaces.',
    es: 'Reparta los datos, por ejemplo por regiones, entre varios espacios de trabajo.',
  }),
)

export const runNeedsMemory = defineNotice<{ records: number; megabytes: number }>(
  'run-needs-memory',
  ({ records }) => ({
    en: `Matching ${records.toLocaleString('en-US')} records needs more memory than Node.js may use.`,
    es: `Comparar ${records.toLocaleString('es')} registros necesita más memoria de la que Node.js puede usar.`,
  }),
  ({ megabytes }) => ({
    en: `If the machine has it, allow more with NODE_OPTIONS=--max-old-space-size=${megabytes}.`,
    es: `Si el equipo la tiene, permita más con NODE_OPTIONS=--max-old-space-size=${megabytes}.`,
  }),
)

export const matchedAfterUpdate = defineNotice('matched-after-update', () => ({
  en: 'Kithwise has been updated, so the records were matched again. Every verdict was kept.',
  es: 'Kithwise se ha actualizado, así que los registros se compararon de nuevo. Se conservaron todas las decisiones.',
}))

export const wouldRemoveColumns = defineNotice<{ file: string; source: string; lost: number; columns: number }>(
  'would-remove-columns',
  ({ file, source, lost, columns }) => ({
    en: `${file} has the people of ${source}, whose file is gone, but lacks ${lost} of its ${columns} columns. Nothing was changed.`,
    es: `${file} tiene las personas de ${source}, cuyo archivo ya no está, pero le faltan ${lost} de sus ${columns} columnas. No se cambió nada.`,
  }),
  () => ({
    en: 'Use --replace if it takes the place of that file, or --append to keep both.',
    es: 'Use --replace si sustituye a ese archivo, o --append para conservar ambos.',
  }),
)

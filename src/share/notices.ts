import { defineNotice } from '../text/notice.ts'

type File = { file: string }
type Folder = { folder: string }
type Column = { table: string; column: string }

// Inputs

export const nothingToRelease = defineNotice(
  'nothing-to-release',
  () => ({ en: 'There is nothing to release.', es: 'No hay nada que compartir.' }),
  () => ({ en: 'Name files, or folders that hold some.', es: 'Indique archivos, o carpetas que los contengan.' }),
)

export const notReadAsTable = defineNotice<File>(
  'release-not-a-table',
  ({ file }) => ({ en: `${file} could not be read as a table.`, es: `No se pudo leer ${file} como tabla.` }),
  () => ({ en: 'Name it once, as CSV or XLSX.', es: 'Indíquelo una sola vez, como CSV o XLSX.' }),
)

export const archiveInRelease = defineNotice<File>(
  'release-archive',
  ({ file }) => ({
    en: `${file} is an archive, whose tables and notes cannot be checked for consent.`,
    es: `${file} es un archivo comprimido, y no se puede comprobar el consentimiento de sus tablas y notas.`,
  }),
  () => ({ en: 'Unpack it, or leave it out.', es: 'Descomprímalo o déjelo fuera.' }),
)

export const noTableOfPeople = defineNotice<Folder>(
  'release-no-people',
  ({ folder }) => ({
    en: `No input is a table of people, and ${folder} holds none.`,
    es: `Ningún archivo es una tabla de personas, y ${folder} no contiene ninguna.`,
  }),
  () => ({ en: 'Add the table of clients.', es: 'Añada la tabla de clientes.' }),
)

export const changedMeanwhile = defineNotice<File>(
  'release-changed-meanwhile',
  ({ file }) => ({
    en: `Another run changed ${file} in the workspace meanwhile.`,
    es: `Entretanto, otra ejecución cambió ${file} en el espacio de trabajo.`,
  }),
  () => ({ en: 'Try again.', es: 'Vuelva a intentarlo.' }),
)

type Rows = File & { rows: number; first: number }

const reconcileFirst = (): { en: string; es: string } => ({
  en: 'Release the newest copy. If this is it, reconcile it first.',
  es: 'Entregue la copia más reciente. Si es esta, concíliela primero.',
})

export const mayBeOlderCopy = defineNotice<Rows>(
  'release-older-copy',
  ({ file, rows, first }) => ({
    en: `${file} may be an older copy: it differs from your list in ${rows} ${rows === 1 ? 'row' : 'rows'}, first in row ${first}. Nothing was changed or released.`,
    es: `${file} puede ser una copia antigua: difiere de su lista en ${rows} ${rows === 1 ? 'fila' : 'filas'}, a partir de la fila ${first}. No se cambió ni se entregó nada.`,
  }),
  reconcileFirst,
)

export const isOlderCopy = defineNotice<File & { source: string }>(
  'release-earlier-version',
  ({ file, source }) => ({
    en: `${file} is an earlier version of the source "${source}". Nothing was changed or released.`,
    es: `${file} es una versión anterior de la fuente "${source}". No se cambió ni se entregó nada.`,
  }),
  reconcileFirst,
)

export const wouldEndRefusal = defineNotice<Rows>(
  'release-ends-refusal',
  ({ file, rows, first }) => ({
    en: `${file} would end a no in ${rows} ${rows === 1 ? 'row' : 'rows'}, first in row ${first}. Nothing was changed or released.`,
    es: `${file} anularía una negativa en ${rows} ${rows === 1 ? 'fila' : 'filas'}, a partir de la fila ${first}. No se cambió ni se entregó nada.`,
  }),
  reconcileFirst,
)

export const badNamespace = defineNotice('release-namespace', () => ({
  en: 'The namespace must be text without NUL, and not empty.',
  es: 'El nombre del proyecto debe ser un texto no vacío y sin caracteres NUL.',
}))

// The plan

export const noSuchTable = defineNotice<{ table: string; nearest?: string }>(
  'release-no-such-table',
  ({ table, nearest }) => ({
    en: `The release has no table "${table}".${nearest ? ` Did you mean "${nearest}"?` : ''}`,
    es: `La entrega no tiene la tabla "${table}".${nearest ? ` ¿Quiso decir "${nearest}"?` : ''}`,
  }),
)

export const noSuchColumn = defineNotice<{ table?: string; column: string; nearest?: string }>(
  'release-no-such-column',
  ({ table, column, nearest }) => ({
    en: `${table ?? 'The release'} has no column "${column}".${nearest ? ` Did you mean "${nearest}"?` : ''}`,
    es: `${table ?? 'La entrega'} no tiene la columna "${column}".${nearest ? ` ¿Quiso decir "${nearest}"?` : ''}`,
  }),
)

type Choice = { action: string; column: string; kind: string; allowed: readonly string[] }
const chooseFrom = ({ allowed }: Choice): { en: string; es: string } => ({
  en: `Choose from: ${allowed.join(', ')}.`,
  es: `Elija entre: ${allowed.join(', ')}.`,
})

export const unsuitableAction = defineNotice<Choice>(
  'release-unsuitable-action',
  ({ action, column, kind }) => ({
    en: `"${action}" does not suit column "${column}" (${kind}).`,
    es: `"${action}" no sirve para la columna "${column}" (${kind}).`,
  }),
  chooseFrom,
)

export const keptAsItIs = defineNotice<Column>('release-kept-column', ({ table, column }) => ({
  en: `${table}: column "${column}" goes out as it is, and may identify people.`,
  es: `${table}: la columna "${column}" sale tal cual y puede identificar a personas.`,
}))

export const hiddenLeftOut = defineNotice<{ table: string; rows: number; columns: number }>(
  'release-hidden-cells',
  ({ table, rows, columns }) => ({
    en: `${table}: what the workbook hides is left out. Rows: ${rows}. Columns: ${columns}.`,
    es: `${table}: lo que el libro oculta queda fuera. Filas: ${rows}. Columnas: ${columns}.`,
  }),
  () => ({
    en: 'To release them, unhide them or clear the filter, and save the workbook.',
    es: 'Para incluirlas, muéstrelas o quite el filtro, y guarde el libro.',
  }),
)

// Safe Harbor

export const actionAgainstSafeHarbor = defineNotice<Choice>(
  'safe-harbor-action',
  ({ action, column }) => ({
    en: `Safe Harbor does not allow "${action}" for column "${column}".`,
    es: `Safe Harbor no permite "${action}" en la columna "${column}".`,
  }),
  chooseFrom,
)

export const shiftAgainstSafeHarbor = defineNotice('safe-harbor-shift', () => ({
  en: 'Safe Harbor allows only the year of a date, so dates cannot be shifted under hipaa.',
  es: 'Safe Harbor solo permite el año de una fecha, así que con hipaa no se pueden desplazar las fechas.',
}))

export const pictureAgainstSafeHarbor = defineNotice<File>(
  'safe-harbor-picture',
  ({ file }) => ({
    en: `${file} is a picture, and Kithwise cannot check it for faces as Safe Harbor asks.`,
    es: `${file} es una imagen, y Kithwise no puede comprobar si tiene rostros, como exige Safe Harbor.`,
  }),
  () => ({ en: 'Leave it out.', es: 'Déjela fuera.' }),
)

// Rows

export const cellsLeftBlank = defineNotice<Column & { cells: number }>(
  'release-blank-cells',
  ({ table, column, cells }) => ({
    en: `${table}: cells of column "${column}" that could not be read, and were left blank: ${cells}.`,
    es: `${table}: celdas de la columna "${column}" que no se pudieron leer y quedaron en blanco: ${cells}.`,
  }),
)

export const rowsWithoutPerson = defineNotice<{ table: string; key?: string; rows: number }>(
  'release-rows-without-person',
  ({ table, key, rows }) => ({
    en: `${table}: rows ${key ? `whose "${key}" leads to nobody` : 'that no name or key ties to a person'}, and whose consent is therefore unknown: ${rows}.`,
    es: `${table}: filas ${key ? `cuyo "${key}" no lleva a nadie` : 'que ningún nombre ni clave vincula a una persona'}, y cuyo consentimiento se desconoce: ${rows}.`,
  }),
)

export const rowsOfNobody = defineNotice<{ table: string; rows: number }>(
  'release-rows-of-nobody',
  ({ table, rows }) => ({
    en: `${table}: rows left out because they are deleted, anonymous or stand for nobody: ${rows}.`,
    es: `${table}: filas que quedan fuera por estar eliminadas, ser anónimas o no corresponder a nadie: ${rows}.`,
  }),
)

export const pairsStillWaiting = defineNotice<{ pairs: number }>('release-queue-not-empty', ({ pairs }) => ({
  en: `Pairs that still wait for review, and so have two pseudonyms each: ${pairs}.`,
  es: `Pares que aún esperan revisión y por eso tienen dos seudónimos cada uno: ${pairs}.`,
}))

export const nobodyMeetsK = defineNotice<{ k: number }>(
  'release-k-unreachable',
  ({ k }) => ({
    en: `Nobody can be released with k = ${k}, even without ages and postcodes.`,
    es: `Con k = ${k} no se puede incluir a nadie, ni siquiera sin edades ni códigos postales.`,
  }),
  () => ({ en: 'Choose a smaller k, or drop more columns.', es: 'Elija un k menor o quite más columnas.' }),
)

// Publishing

/** `part` is the file's name, a sheet's name, a header, a cell or, in a document, `place`. */
export type FoundAt = {
  part: 'name' | 'sheet' | 'header' | 'cell' | 'text'
  number?: number
  place?: string
}

export const identifierLeft = defineNotice<File & FoundAt & { type: string }>(
  'release-identifier-left',
  ({ type, file, part, number, place }) => {
    const [en, es] = {
      name: ['its name', 'su nombre'],
      sheet: [`the name of sheet ${number}`, `el nombre de la hoja ${number}`],
      header: [`the header of column ${number}`, `el encabezado de la columna ${number}`],
      cell: [`row ${number} of the copy, column "${place}"`, `fila ${number} de la copia, columna "${place}"`],
      text: [place, place],
    }[part]
    return {
      en: `A known identifier (${type}) is still in the copy of ${file}: ${en}.`,
      es: `Queda un identificador conocido (${type}) en la copia de ${file}: ${es}.`,
    }
  },
  () => ({
    en: 'Nothing was published. Scan or drop that column, or change that place in the file.',
    es: 'No se publicó nada. Examine o quite esa columna, o cambie ese lugar del archivo.',
  }),
)

const nameAnotherFolder = (): { en: string; es: string } => ({
  en: 'Name a new or empty folder.',
  es: 'Indique una carpeta nueva o vacía.',
})

export const folderHoldsInputs = defineNotice<Folder>(
  'release-folder-holds-inputs',
  ({ folder }) => ({
    en: `${folder} holds the workspace, an input or the current folder.`,
    es: `${folder} contiene el espacio de trabajo, un archivo de entrada o la carpeta actual.`,
  }),
  nameAnotherFolder,
)

export const folderInUse = defineNotice<Folder>(
  'release-folder-in-use',
  ({ folder }) => ({
    en: `${folder} holds files that are not an untouched release of this workspace.`,
    es: `${folder} contiene archivos que no son una entrega intacta de este espacio de trabajo.`,
  }),
  nameAnotherFolder,
)

// Looking up

export const notAPseudonym = defineNotice(
  'not-a-pseudonym',
  () => ({ en: 'That is no pseudonym.', es: 'Eso no es un seudónimo.' }),
  () => ({ en: 'One looks like PERSON_7KQ2M4XRB6TA.', es: 'Un seudónimo es como PERSON_7KQ2M4XRB6TA.' }),
)

export const personGone = defineNotice<Folder>('pseudonym-person-gone', ({ folder }) => ({
  en: `The person behind that pseudonym is no longer in ${folder}.`,
  es: `La persona de ese seudónimo ya no está en ${folder}.`,
}))

export const unknownPseudonym = defineNotice<Folder>(
  'unknown-pseudonym',
  ({ folder }) => ({ en: `Nobody in ${folder} has that pseudonym.`, es: `Nadie en ${folder} tiene ese seudónimo.` }),
  () => ({
    en: 'Use the key, the namespace and the workspace that made the release. Staff and relatives without a row of their own cannot be looked up.',
    es: 'Use la clave, el nombre de proyecto y el espacio de trabajo con que se hizo la entrega. No se puede buscar al personal ni a los familiares sin fila propia.',
  }),
)

export const agesCoarsened = defineNotice<{ years?: number }>('release-ages-coarsened', ({ years }) => ({
  en: years ? `ages in bands of ${years} years or more` : 'ages left blank',
  es: years ? `edades en tramos de ${years} años o más` : 'edades en blanco',
}))

export const postcodesCut = defineNotice<{ length: number }>('release-postcodes-cut', ({ length }) => ({
  en: length ? `postcodes cut to at most ${length} of their characters` : 'postcodes left blank',
  es: length ? `códigos postales recortados a ${length} caracteres como máximo` : 'códigos postales en blanco',
}))

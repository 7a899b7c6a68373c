import { defineNotice } from '../../text/notice.ts'

export const notATableOrDocument = defineNotice<{ file: string }>('not-table-or-document', ({ file }) => ({
  en: `${file} was not read: its name is not that of a table or a document.`,
  es: `${file} no se leyó: su nombre no es el de una tabla ni el de un documento.`,
}))

export const noTableOfPeople = defineNotice<{ files: string[]; reason: string; reasonInSpanish: string }>(
  'no-table-of-people',
  ({ files }) => ({
    en: `There is no table of people in ${files.join(', ')}.`,
    es: `No hay ninguna tabla de personas en ${files.join(', ')}.`,
  }),
  ({ reason, reasonInSpanish }) => ({
    en:
      reason ||
      'Tables are CSV, TSV, XLSX, Parquet and JSON Lines files. Documents are PDF, PNG, JPEG, DOCX, .eml and text files.',
    es:
      reasonInSpanish ||
      'Las tablas son archivos CSV, TSV, XLSX, Parquet y JSON Lines. Los documentos son PDF, PNG, JPEG, DOCX, .eml y texto.',
  }),
)

export const hiddenSheet = defineNotice<{ file: string }>(
  'hidden-sheet',
  ({ file }) => ({
    en: `${file} was not read: it is hidden.`,
    es: `${file} no se leyó: está oculta.`,
  }),
  () => ({
    en: 'To have it read, unhide it.',
    es: 'Para que se lea, muéstrela.',
  }),
)

export const noRows = defineNotice<{ file: string }>('no-rows', ({ file }) => ({
  en: `${file} has a header but no rows.`,
  es: `${file} tiene encabezado, pero ninguna fila.`,
}))

export const noPersonColumn = defineNotice<{ file: string }>('no-person-column', ({ file }) => ({
  en: `${file}: no column was recognized as a person's name, email, phone or id number.`,
  es: `${file}: no se reconoció ninguna columna como nombre, correo, teléfono o número de identidad de una persona.`,
}))

export const onlyPersonNumbers = defineNotice<{ file: string; column: string }>(
  'only-person-numbers',
  ({ file, column }) => ({
    en: `${file} has "${column}", but no column was recognized as a name, email or phone. Files are not joined by such a number alone, since another system may give it to someone else.`,
    es: `${file} tiene "${column}", pero no se reconoció ninguna columna como nombre, correo o teléfono. Los archivos no se unen solo por ese número, porque otro sistema puede asignarlo a otra persona.`,
  }),
  () => ({
    en: "Export it again with each person's name and their email or address, or run without it.",
    es: 'Expórtelo de nuevo con el nombre de cada persona y su correo o dirección, o continúe sin él.',
  }),
)

export const statementWithoutNames = defineNotice<{ file: string }>(
  'statement-without-names',
  ({ file }) => ({
    en: `${file} looks like a bank statement, and no description in it clearly names who paid.`,
    es: `${file} parece un extracto bancario, y ninguna descripción indica con claridad quién pagó.`,
  }),
  () => ({
    en: 'Add a column "Name" with the giver of each deposit, or use the list of gifts behind the deposits.',
    es: 'Añada una columna "Nombre" con el donante de cada ingreso, o use la lista de donativos de esos ingresos.',
  }),
)

export const tableWithoutPeople = defineNotice<{ file: string }>('table-without-people', ({ file }) => ({
  en: `${file} was not read: no column was recognized as a person's name, email, phone or id number.`,
  es: `${file} no se leyó: no se reconoció ninguna columna como nombre, correo, teléfono o número de identidad de una persona.`,
}))

export const recipeKeyUnused = defineNotice<{ recipe: string; use: string; files: string }>(
  'recipe-key-unused',
  ({ recipe, use, files }) => ({
    en: `${recipe}: ${use} does not apply to ${files}, where there is no such column.`,
    es: `${recipe}: ${use} no se aplica a ${files}, donde no existe esa columna.`,
  }),
)

export const keyWithoutEffect = defineNotice<{ recipe: string; remark: string }>(
  'recipe-key-without-effect',
  ({ recipe, remark }) => ({
    en: `${recipe}: ${remark}`,
    es: `${recipe}: una de sus claves no tiene efecto (${remark})`,
  }),
)

export const sectionWithoutPeople = defineNotice<{ file: string }>('section-without-people', ({ file }) => ({
  en: `${file}: no name, email, phone or id number was recognized.`,
  es: `${file}: no se reconoció ningún nombre, correo, teléfono ni número de identidad.`,
}))

import { defineNotice } from '../../text/notice.ts'

const RESTORE = () => ({
  en: 'Put back the whole folder from a backup, or start again in a new folder. Nothing has been changed.',
  es: 'Recupere la carpeta entera de una copia de seguridad o empiece de nuevo en otra carpeta. No se ha cambiado nada.',
})

const TROUBLES = {
  busy: { en: 'another run has kept it busy for too long', es: 'otra ejecución lo ha tenido ocupado demasiado tiempo' },
  full: { en: 'the disk is full', es: 'el disco está lleno' },
  readOnly: { en: 'it is read-only', es: 'es de solo lectura' },
  shut: { en: 'it cannot be opened', es: 'no se puede abrir' },
  disk: { en: 'the disk reported an error', es: 'el disco ha dado un error' },
}

export type DatabaseTrouble = keyof typeof TROUBLES

export const databaseUnusable = defineNotice<{ path: string; trouble: DatabaseTrouble }>(
  'database-unusable',
  ({ path, trouble }) => ({
    en: `Cannot use ${path}: ${TROUBLES[trouble].en}.`,
    es: `No se puede usar ${path}: ${TROUBLES[trouble].es}.`,
  }),
)

export const databaseDamaged = defineNotice<{ path: string }>(
  'database-damaged',
  ({ path }) => ({
    en: `${path} is damaged, or was changed by another program.`,
    es: `${path} está dañado o lo ha modificado otro programa.`,
  }),
  RESTORE,
)

export const databaseBehindChain = defineNotice<{ path: string; stored: number; written: number }>(
  'database-behind-chain',
  ({ path, stored, written }) => ({
    en: `${path} is missing, emptied or out of date: it knows of ${stored} of the ${written} entries in the audit chain beside it. Going on would give people's ids to others.`,
    es: `${path} falta, está vacío o está desactualizado: conoce ${stored} de las ${written} entradas del registro de auditoría que lo acompaña. Si se continuara, los identificadores de unas personas pasarían a otras.`,
  }),
  RESTORE,
)

export const foreignDatabase = defineNotice<{ path: string }>('foreign-database', ({ path }) => ({
  en: `${path} is another program's database, or is damaged.`,
  es: `${path} es la base de datos de otro programa o está dañado.`,
}))

export const newerFormat = defineNotice<{ folder: string; format: number; known: number }>(
  'newer-format',
  ({ folder, format, known }) => ({
    en: `The workspace in ${folder} has format ${format}, and this Kithwise reads up to ${known}.`,
    es: `El espacio de trabajo de ${folder} tiene el formato ${format}, y este Kithwise lee hasta el ${known}.`,
  }),
  () => ({
    en: 'Update Kithwise. If no newer one has used it, it is damaged. It has not been changed.',
    es: 'Actualice Kithwise. Si no lo ha usado una versión más reciente, está dañado. No se ha modificado.',
  }),
)

export const noDatabaseDriver = defineNotice<{ platform: string }>(
  'no-database-driver',
  ({ platform }) => ({
    en: `Workspaces need the SQLite library libsql, and no build of it for ${platform} could be loaded.`,
    es: `Los espacios de trabajo necesitan la biblioteca de SQLite libsql, y no se ha podido cargar ninguna versión para ${platform}.`,
  }),
  () => ({
    en: 'It has builds for Linux and macOS on x64 and ARM, and for Windows on x64. There, install Kithwise again on this machine, with its optional dependencies. Protecting text and files needs no workspace.',
    es: 'Hay versiones para Linux y macOS en x64 y ARM, y para Windows en x64. En ellos, vuelva a instalar Kithwise en este equipo, con sus dependencias opcionales. Para proteger textos y archivos no hace falta un espacio de trabajo.',
  }),
)

export const noWorkspace = defineNotice<{ folder: string }>('no-workspace', ({ folder }) => ({
  en: `There is no workspace in ${folder}.`,
  es: `No hay ningún espacio de trabajo en ${folder}.`,
}))

export const noRecords = defineNotice<{ folder: string }>('no-records', ({ folder }) => ({
  en: `The workspace in ${folder} holds no records.`,
  es: `El espacio de trabajo de ${folder} no contiene registros.`,
}))

export const notEncrypted = defineNotice<{ folder: string }>('not-encrypted', ({ folder }) => ({
  en: `The workspace in ${folder} is not encrypted, so it takes no key.`,
  es: `El espacio de trabajo de ${folder} no está cifrado, así que no admite clave.`,
}))

export const wrongWorkspaceKey = defineNotice<{ path: string }>('wrong-workspace-key', ({ path }) => ({
  en: `The key does not open ${path}: it is another key, or the file is damaged.`,
  es: `La clave no abre ${path}: es otra clave o el archivo está dañado.`,
}))

export const workspaceNeedsKey = defineNotice<{ path: string }>('workspace-needs-key', ({ path }) => ({
  en: `Cannot read ${path}: it is encrypted, or damaged.`,
  es: `No se puede leer ${path}: está cifrado o dañado.`,
}))

export const openElsewhere = defineNotice<{ path: string }>(
  'open-elsewhere',
  ({ path }) => ({
    en: `Cannot encrypt ${path} while another program has it open.`,
    es: `No se puede cifrar ${path} mientras otro programa lo tenga abierto.`,
  }),
  () => ({ en: 'Close the review app and try again.', es: 'Cierre la aplicación de revisión y vuelva a intentarlo.' }),
)

export const ambiguousRecordId = defineNotice(
  'ambiguous-record-id',
  () => ({ en: 'More than one record has that id.', es: 'Más de un registro tiene ese identificador.' }),
  () => ({
    en: 'Write it as in the first column of members.csv: SOURCE:ID.',
    es: 'Escríbalo como en la primera columna de members.csv: FUENTE:ID.',
  }),
)

export const recordGone = defineNotice<{ key: number }>('record-gone', ({ key }) => ({
  en: `Record ${key} is not in the workspace. A later run may have removed it.`,
  es: `El registro ${key} no está en el espacio de trabajo. Puede que una ejecución posterior lo haya quitado.`,
}))

export const onlyForReview = defineNotice<{ folder: string }>(
  'only-for-review',
  ({ folder }) => ({
    en: `${folder} holds only the records of a run on Spark that need review.`,
    es: `${folder} contiene solo los registros de una ejecución en Spark que necesitan revisión.`,
  }),
  () => ({
    en: 'The next run on Spark applies its verdicts, and writes everyone.',
    es: 'La próxima ejecución en Spark aplica sus decisiones y escribe a todas las personas.',
  }),
)

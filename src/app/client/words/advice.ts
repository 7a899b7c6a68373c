import { bilingual } from '../../../text/language.ts'
import { type Notice, wordNotice } from '../../../text/notice.ts'
import { language, say } from './say.ts'

const EN = {
  checkColumn:
    'If that is wrong, set the column under “What it holds” in Files. After a run, add the file again first.',
  nameColumn: 'If a column holds the name, say so under “What it holds”.',
  setDates: 'To settle it, choose the date order beside that column in Files. After a run, add the file again first.',
  chooseMode: 'Choose Replace or Add for that file.',
  markEnd: 'Mark that column as “End of consent”, or tick “This consent has no end”.',
  otherColumn: 'Count by a column of categories, or by the year of a date.',
  dropAssumption: 'Untick it under “Policy and assumptions”.',
  chooseKey: 'Choose the file that ends in .key, or make a new key.',
  tickSources: 'If a file came out of that system, tick it above.',
  addFiles: 'Add your files on the Files page first.',
  newestCopy: 'Remove it here and add the newest copy. If this is the newest, run it on the Files page first.',
  checkByEye: 'Untick it only after someone who reads it has checked it.',
}

const ADVICE = bilingual(EN, {
  checkColumn:
    'Si no es así, indique la columna en «Qué contiene», en Archivos. Si ya procesó el archivo, añádalo de nuevo.',
  nameColumn: 'Si alguna columna tiene el nombre, indíquelo en «Qué contiene».',
  setDates:
    'Para aclararlo, elija el orden de fecha junto a esa columna, en Archivos. Si ya procesó el archivo, añádalo de nuevo.',
  chooseMode: 'Elija Sustituir o Añadir para ese archivo.',
  markEnd: 'Marque esa columna como «Fin del consentimiento», o active «Este consentimiento no caduca».',
  otherColumn: 'Cuente por una columna de categorías, o por el año de una fecha.',
  dropAssumption: 'Desmárquelo en «Política y supuestos».',
  chooseKey: 'Elija el archivo que termina en .key, o cree una clave nueva.',
  tickSources: 'Si algún archivo salió de ese sistema, márquelo arriba.',
  addFiles: 'Añada primero sus archivos en la página Archivos.',
  newestCopy: 'Quítelo de aquí y añada la copia más reciente. Si es esta, procésela primero en Archivos.',
  checkByEye: 'Desmárquelo solo si lo ha revisado alguien que sepa leerlo.',
})

/** The app's advice for a notice, by its code: the pages and controls that help. */
const ADVICE_BY_CODE: Record<string, keyof typeof EN | undefined> = {
  'column-in-doubt': 'checkColumn',
  'column-read-by-values': 'checkColumn',
  'subject-adopted': 'checkColumn',
  'no-name-column': 'nameColumn',
  'consent-only-refusals': 'checkColumn',
  'consent-not-taken': 'checkColumn',
  'consent-dates-ambiguous': 'setDates',
  'dates-ambiguous': 'setDates',
  'dates-against-order': 'setDates',
  'no-person-column': 'nameColumn',
  'holds-households': 'dropAssumption',
  'key-not-base64': 'chooseKey',
  'key-too-short': 'chooseKey',
  'no-crm-ids': 'tickSources',
  'would-remove-much': 'chooseMode',
  'unclear-consent-end': 'markEnd',
  'too-many-categories': 'otherColumn',
  'revealing-labels': 'otherColumn',
  'release-older-copy': 'newestCopy',
  'release-earlier-version': 'newestCopy',
  'release-ends-refusal': 'newestCopy',
  'no-records': 'addFiles',
  'unread-script': 'checkByEye',
}

/** The pages say these themselves, with a link or a control. */
export const SAID_BY_THE_PAGE: readonly string[] = [
  'queue-not-empty',
  'may-count-twice',
  'release-queue-not-empty',
  'own-system-only',
  'no-longer-exported',
]

export function sayNotice(notice: Notice): string {
  const advice = ADVICE_BY_CODE[notice.code]
  return wordNotice(notice, language(), advice && say(ADVICE)[advice])
}

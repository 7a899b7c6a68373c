import { defineNotice } from '../text/notice.ts'

export const requestTooLarge = defineNotice<{ megabytes: number }>('request-too-large', ({ megabytes }) => ({
  en: `A request may hold up to ${megabytes} MB.`,
  es: `Una petición puede tener hasta ${megabytes} MB.`,
}))

export const invalidRequest = defineNotice<{ names: string[] }>('invalid-request', ({ names }) => ({
  en: `The request has no valid ${names.join(', ')}.`,
  es: `La petición no tiene un valor válido en: ${names.join(', ')}.`,
}))

export const unnamedUpload = defineNotice('unnamed-upload', () => ({
  en: 'The upload has no file name.',
  es: 'El archivo enviado no tiene nombre.',
}))

export const tooManyUploads = defineNotice<{ megabytes: number; files: number }>(
  'too-many-uploads',
  ({ megabytes, files }) => ({
    en: `The app takes up to ${megabytes} MB and ${files} files at a time.`,
    es: `La aplicación admite hasta ${megabytes} MB y ${files} archivos a la vez.`,
  }),
  () => ({
    en: 'Add the files in several rounds.',
    es: 'Añada los archivos en varias tandas.',
  }),
)

export const uploadGone = defineNotice(
  'upload-gone',
  () => ({
    en: 'That file is no longer here.',
    es: 'Ese archivo ya no está aquí.',
  }),
  () => ({
    en: 'Add it again.',
    es: 'Añádalo de nuevo.',
  }),
)

export const exportGone = defineNotice(
  'export-gone',
  () => ({
    en: 'That file is no longer there.',
    es: 'Ese archivo ya no existe.',
  }),
  () => ({
    en: 'Export again.',
    es: 'Exporte de nuevo.',
  }),
)

export const runUnderWay = defineNotice(
  'run-under-way',
  () => ({
    en: 'A run is already under way.',
    es: 'Ya hay una comparación en marcha.',
  }),
  () => ({
    en: 'Wait until it has finished.',
    es: 'Espere a que termine.',
  }),
)

export const nothingToReport = defineNotice('nothing-to-report', () => ({
  en: 'There is nothing to report before the first run.',
  es: 'No hay nada que informar antes de la primera comparación.',
}))

export const noClipping = defineNotice('no-clipping', () => ({
  en: 'There is no picture of this value.',
  es: 'No hay imagen de este dato.',
}))

const makeItAgain = (): { en: string; es: string } => ({ en: 'Make it again.', es: 'Créela de nuevo.' })

export const releaseForgotten = defineNotice(
  'release-forgotten',
  () => ({
    en: 'Forgetting a person deleted the release.',
    es: 'Al olvidar a una persona se eliminó la entrega.',
  }),
  makeItAgain,
)

export const releaseOutdated = defineNotice(
  'release-outdated',
  () => ({
    en: 'The release can no longer be saved: your list has changed since it was made, so it may hold old values or someone who said no.',
    es: 'La entrega ya no se puede guardar: su lista ha cambiado desde que se creó, y podría incluir valores antiguos o a alguien que dijo que no.',
  }),
  makeItAgain,
)

export const releaseReplaced = defineNotice(
  'release-replaced',
  () => ({
    en: 'A later release has taken its place.',
    es: 'Una entrega posterior la ha sustituido.',
  }),
  makeItAgain,
)

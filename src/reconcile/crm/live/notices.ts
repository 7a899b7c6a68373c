import { defineNotice } from '../../../text/notice.ts'

type Crm = { crm: string }
type Failure = Crm & { code: string }

export const unknownCrm = defineNotice<{ known: readonly string[] }>('unknown-crm', ({ known }) => ({
  en: `Choose one of ${known.join(', ')}.`,
  es: `Elija uno de estos: ${known.join(', ')}.`,
}))

export const noEndpoint = defineNotice<Crm>('no-endpoint', ({ crm }) => ({
  en: `The address of ${crm} is not known yet.`,
  es: `Aún no se conoce la dirección de ${crm}.`,
}))

export const unsafeEndpoint = defineNotice<Crm>('unsafe-endpoint', ({ crm }) => ({
  en: `The address of ${crm} must start with https://, and hold no user name or password.`,
  es: `La dirección de ${crm} debe empezar por https:// y no contener usuario ni contraseña.`,
}))

export const otherEndpoint = defineNotice<Crm & { host: string; source: string }>(
  'other-endpoint',
  ({ crm, host, source }) => ({
    en: `The source "${source}" was pulled from another address of ${crm}, at ${host}. The same ids would be other people here.`,
    es: `La fuente "${source}" se trajo de otra dirección de ${crm}, en ${host}. Aquí los mismos ids serían otras personas.`,
  }),
  () => ({
    en: 'Use that address, or remove the source first.',
    es: 'Use esa dirección, o quite antes la fuente.',
  }),
)

export const notAVariable = defineNotice('not-a-variable', () => ({
  en: 'Give the name of the environment variable that holds the credential, and not the credential. No such variable is set.',
  es: 'Indique el nombre de la variable de entorno que contiene la credencial, no la credencial. No existe esa variable.',
}))

export const noCredential = defineNotice<{ variable: string }>('no-credential', ({ variable }) => ({
  en: `The environment variable ${variable} is not set, or holds more than one line of plain text.`,
  es: `La variable de entorno ${variable} no está definida, o contiene algo más que una línea de texto simple.`,
}))

export const crmSilent = defineNotice<Crm & { host: string; seconds?: number }>(
  'crm-silent',
  ({ crm, host, seconds }) => ({
    en: `${crm} at ${host} did not answer${seconds ? ` within ${seconds} s` : ''}.`,
    es: `${crm} en ${host} no respondió${seconds ? ` en ${seconds} s` : ''}.`,
  }),
  tryAgain,
)

export const crmThrottled = defineNotice<Failure>(
  'crm-throttled',
  ({ crm, code }) => ({
    en: `${crm} takes no more requests for now (${code}).`,
    es: `${crm} no acepta más peticiones por ahora (${code}).`,
  }),
  tryAgain,
)

export const crmFailed = defineNotice<Failure>(
  'crm-failed',
  ({ crm, code }) => ({
    en: `${crm} could not carry out a request (${code}).`,
    es: `${crm} no pudo atender una petición (${code}).`,
  }),
  tryAgain,
)

function tryAgain(): { en: string; es: string } {
  return {
    en: 'Try again later. A push goes on where it stopped, and creates nobody twice.',
    es: 'Inténtelo más tarde. Un envío continúa donde se detuvo y no crea a nadie dos veces.',
  }
}

export const crmDenied = defineNotice<Failure>('crm-denied', ({ crm, code }) => ({
  en: `${crm} refused the credential (${code}). It may have expired, or lack a permission.`,
  es: `${crm} rechazó la credencial (${code}). Puede que haya caducado o le falte un permiso.`,
}))

export const wrongEndpoint = defineNotice<Failure>('wrong-endpoint', ({ crm, code }) => ({
  en: `${crm} is not at that address (${code}). No redirect is followed.`,
  es: `${crm} no está en esa dirección (${code}). No se siguen redirecciones.`,
}))

export const strangeAnswer = defineNotice<Crm>('strange-answer', ({ crm }) => ({
  en: `The answer is not one that ${crm} gives. Check the address: it may lead to a login page.`,
  es: `La respuesta no es propia de ${crm}. Compruebe la dirección: quizá lleve a una página de acceso.`,
}))

export const noSuchField = defineNotice<Crm & { field: string }>('no-such-field', ({ crm, field }) => ({
  en: `${crm} has no tick box "${field}" that this credential may change.`,
  es: `${crm} no tiene una casilla "${field}" que esta credencial pueda cambiar.`,
}))

export const noNameField = defineNotice<Crm>('no-name-field', ({ crm }) => ({
  en: `No field of that ${crm} table was recognized as a person's name.`,
  es: `Ningún campo de esa tabla de ${crm} se reconoció como el nombre de una persona.`,
}))

export const pullFirst = defineNotice<Crm>('pull-first', ({ crm }) => ({
  en: `Pull the contacts of ${crm} first. Otherwise everyone in it would be added again.`,
  es: `Traiga primero los contactos de ${crm}. Si no, se añadirían otra vez todos los que ya están.`,
}))

export const nameSources = defineNotice<Crm & { sources: readonly string[] }>('name-sources', ({ crm, sources }) => ({
  en: `Say which sources may reach ${crm}. There are: ${sources.join(', ')}.`,
  es: `Indique qué fuentes pueden llegar a ${crm}. Hay estas: ${sources.join(', ')}.`,
}))

export const planChanged = defineNotice('plan-changed', () => ({
  en: 'The plan has changed since it was shown, so nothing was sent. Look at it again.',
  es: 'El plan ha cambiado desde que se mostró, así que no se envió nada. Revíselo de nuevo.',
}))

export const nothingToUndo = defineNotice<Crm>('nothing-to-undo', ({ crm }) => ({
  en: `There is no push to this address of ${crm} to undo.`,
  es: `No hay ningún envío a esta dirección de ${crm} que deshacer.`,
}))

export const editedSincePull = defineNotice<Crm & { contacts: number }>('edited-since-pull', ({ crm, contacts }) => ({
  en: `Contacts skipped because they have been changed in ${crm} meanwhile: ${contacts}.`,
  es: `Contactos omitidos porque entretanto se cambiaron en ${crm}: ${contacts}.`,
}))

export const writesRefused = defineNotice<Crm & { contacts: number }>('writes-refused', ({ crm, contacts }) => ({
  en: `Contacts whose changes ${crm} refused, wholly or in part: ${contacts}. The others were written.`,
  es: `Contactos cuyos cambios ${crm} rechazó, del todo o en parte: ${contacts}. Los demás se escribieron.`,
}))

export const openQuestions = defineNotice<{ people: number }>('open-questions', ({ people }) => ({
  en: `People for whom nothing is sent until their question in the review queue is answered: ${people}.`,
  es: `Personas de las que no se envía nada hasta que se responda su pregunta en la revisión: ${people}.`,
}))

export const cannotCreate = defineNotice<Crm & { field: string; people: number }>(
  'cannot-create',
  ({ crm, field, people }) => ({
    en: `New contacts not created, because ${crm} has no external id field "${field}" to know them by: ${people}.`,
    es: `Contactos nuevos sin crear, porque ${crm} no tiene un campo de id externo "${field}" para reconocerlos: ${people}.`,
  }),
  () => ({ en: 'Add a text field of that name there.', es: 'Añada allí un campo de texto con ese nombre.' }),
)

export const duplicatesInCrm = defineNotice<Crm & { contacts: number }>('duplicates-in-crm', ({ crm, contacts }) => ({
  en: `Contacts that are duplicates inside ${crm}: ${contacts}. A push never merges. An export lists them.`,
  es: `Contactos duplicados dentro de ${crm}: ${contacts}. Un envío nunca los fusiona. Una exportación los enumera.`,
}))

export const optOutsUndone = defineNotice<{ contacts: number }>('opt-outs-undone', ({ contacts }) => ({
  en: `Undoing also takes back the opt-outs that the push set. Contacts affected: ${contacts}. Push again before any mailing.`,
  es: `Al deshacer también se retiran las bajas que marcó el envío. Contactos afectados: ${contacts}. Vuelva a enviar antes de cualquier campaña.`,
}))

export const unsignedWebhook = defineNotice('unsigned-webhook', () => ({
  en: 'There is no secret to sign with, so the receiver cannot tell these requests from forged ones.',
  es: 'No hay un secreto con el que firmar, así que el receptor no puede distinguir estas peticiones de otras falsas.',
}))

export const notPulledInDryRun = defineNotice<Crm>('not-pulled-in-dry-run', ({ crm }) => ({
  en: `A dry run does not contact ${crm}. It uses the contacts of the last pull, if there was one.`,
  es: `Una prueba no contacta con ${crm}. Usa los contactos traídos la última vez, si los hay.`,
}))

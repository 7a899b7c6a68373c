import { defineNotice } from '../../text/notice.ts'

export const noCrmIds = defineNotice<{ crm: string }>('no-crm-ids', ({ crm }) => ({
  en: `No ${crm} ids were found, so an import will add everyone who was not imported before.`,
  es: `No se encontraron ids de ${crm}, así que la importación añadirá a todas las personas que no se importaron antes.`,
}))

export const organizationsUnseen = defineNotice<{ crm: string; organizations: number }>(
  'organizations-unseen',
  ({ crm, organizations }) => ({
    en: `Organizations left out, since ${crm} may have them already: ${organizations}. Reconcile an export of its Accounts too, with their ids.`,
    es: `Organizaciones omitidas, porque ${crm} quizá ya las tenga: ${organizations}. Concilie también una exportación de sus cuentas, con sus ids.`,
  }),
)

export const couplesLeftOut = defineNotice<{ crm: string; couples: number }>(
  'couples-left-out',
  ({ crm, couples }) => ({
    en: `Couples and families not made contacts, since a contact in ${crm} is one person: ${couples}. Add by hand any partner whom it lacks.`,
    es: `Parejas y familias que no se crean como contactos, porque un contacto de ${crm} es una sola persona: ${couples}. Añada a mano a quien falte.`,
  }),
)

export const incompleteContacts = defineNotice<{ crm: string; needs: string; people: number }>(
  'incomplete-contacts',
  ({ crm, needs, people }) => ({
    en: `${crm} needs ${needs}, so new contacts that lack it are left out: ${people}. The list of changes marks them "by hand".`,
    es: `Se omiten los contactos nuevos a los que les falta el nombre que exige ${crm}: ${people}. La lista de cambios los marca para hacerlos a mano.`,
  }),
)

export const payeesLeftOut = defineNotice<{ people: number }>('payees-left-out', ({ people }) => ({
  en: `Not made contacts, since their only rows are money that went out, or failed or test payments: ${people}.`,
  es: `No se crean como contactos, porque sus únicas filas son salidas de dinero, o pagos fallidos o de prueba: ${people}.`,
}))

export const questionsHeldBack = defineNotice<{ people: number }>('questions-held-back', ({ people }) => ({
  en: `People who are neither added nor changed, but for opt-outs, until their question in the review queue is answered: ${people}.`,
  es: `Personas que no se añaden ni se cambian, salvo sus bajas, hasta que se responda su pregunta en la revisión: ${people}.`,
}))

export const deletedThere = defineNotice<{ crm: string; contacts: number }>('deleted-there', ({ crm, contacts }) => ({
  en: `Contacts that were deleted in ${crm}, or are in its trash, and are not made again: ${contacts}. To keep one, restore or add it there.`,
  es: `Contactos eliminados en ${crm}, o en su papelera, que no se vuelven a crear: ${contacts}. Para conservar uno, restáurelo o añádalo allí.`,
}))

export const birthDatesLeftEmpty = defineNotice<{ people: number }>('birth-dates-left-empty', ({ people }) => ({
  en: `Birth dates left empty because they are partial or impossible: ${people}.`,
  es: `Fechas de nacimiento que quedan vacías por ser parciales o imposibles: ${people}.`,
}))

const OPT_OUT_WORDS: Record<string, [en: string, es: string]> = {
  noEmail: ['do not email', 'no enviar correo electrónico'],
  noBulkEmail: ['no bulk email', 'no enviar correo masivo'],
  noPhone: ['do not call', 'no llamar'],
  noPost: ['do not mail', 'no enviar correo postal'],
  noSms: ['do not text', 'no enviar SMS'],
  noSolicit: ['do not solicit', 'no pedir donativos'],
  deceased: ['deceased', 'persona fallecida'],
}

export const optOutNotCarried = defineNotice<{ crm: string; kind: string; people: number }>(
  'opt-out-not-carried',
  ({ crm, kind, people }) => ({
    en: `${crm} has no known field for the opt-out "${OPT_OUT_WORDS[kind][0]}", so it cannot be carried there. Contacts that have it: ${people}. The list of changes names them.`,
    es: `${crm} no tiene un campo conocido para "${OPT_OUT_WORDS[kind][1]}", así que no se puede trasladar. Contactos afectados: ${people}. La lista de cambios los indica.`,
  }),
)

export const valuesLeftOut = defineNotice<{ crm: string; values: number }>('values-left-out', ({ crm, values }) => ({
  en: `Values left out because ${crm} would reject them, has no room or has another, or would mix two addresses: ${values}. The list of changes marks them "by hand".`,
  es: `Valores omitidos porque ${crm} los rechazaría, no tiene dónde ponerlos, tiene otro o mezclaría dos direcciones: ${values}. La lista de cambios los marca para hacerlos a mano.`,
}))

export const idsTakenAsExternal = defineNotice<{ crm: string; field: string; people: number }>(
  'ids-taken-as-external',
  ({ crm, field, people }) => ({
    en: `Nothing shows that the ids of ${people} people are ${crm}'s own, so they go in ${field}. An import adds everyone whom ${crm} does not know by that field.`,
    es: `Nada indica que los ids de ${people} personas sean los propios de ${crm}, así que van en ${field}. Una importación añade a quienes ${crm} no conozca por ese campo.`,
  }),
)

export const noIdColumn = defineNotice<{ source: string }>('no-id-column', ({ source }) => ({
  en: `The source "${source}" has no id column.`,
  es: `La fuente "${source}" no tiene columna de id.`,
}))

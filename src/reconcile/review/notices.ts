import { defineNotice } from '../../text/notice.ts'

export const noSuchQuestion = defineNotice('no-such-question', () => ({
  en: 'That question is not in the queue. It may have been answered, or changed by another answer.',
  es: 'Esa pregunta no está en la cola. Puede que ya se haya respondido, o que otra respuesta la haya cambiado.',
}))

export const questionChanged = defineNotice<{ now: number; expected: number }>(
  'question-changed',
  ({ now, expected }) => ({
    en: `The question has changed: it is about ${now} entries, not ${expected}. Look at it again before you answer.`,
    es: `La pregunta ha cambiado: trata de ${now} entradas, no de ${expected}. Vuelva a mirarla antes de responder.`,
  }),
)

export const tickedWereSetApart = defineNotice('ticked-were-set-apart', () => ({
  en: 'An earlier decision says that two of these are different people. Leave one of them out, or undo that decision.',
  es: 'Una decisión anterior dice que dos de estas son personas distintas. Deje fuera a una, o deshaga esa decisión.',
}))

export const notInQuestion = defineNotice('not-in-question', () => ({
  en: 'A record that was left out is not part of this question.',
  es: 'Uno de los registros excluidos no forma parte de esta pregunta.',
}))

export const nothingToAnswer = defineNotice('nothing-to-answer', () => ({
  en: 'Entries can be left out only when the others are one person, and at least one must remain.',
  es: 'Solo se pueden excluir entradas si las demás son una misma persona, y debe quedar al menos una.',
}))

export const onlyTangledPairs = defineNotice('only-tangled-pairs', () => ({
  en: 'Approving these together would join people whose records disagree. Answer them one question at a time.',
  es: 'Aprobarlos todos juntos uniría a personas cuyos registros se contradicen. Respóndalos de pregunta en pregunta.',
}))

export const personGone = defineNotice<{ person: string }>('person-gone', ({ person }) => ({
  en: `No record of ${person} is left in the workspace. If they have come back under a new id, find them by name and use that id.`,
  es: `No queda ningún registro de ${person} en el espacio de trabajo. Si ha vuelto con otro id, búsquelo por su nombre y use ese id.`,
}))

export const noSuchPerson = defineNotice('no-such-person', () => ({
  en: 'No person has that id.',
  es: 'Nadie tiene ese id.',
}))

export const noReviewer = defineNotice('no-reviewer', () => ({
  en: "The reviewer's name is missing.",
  es: 'Falta el nombre de quien revisa.',
}))

export const textTooLong = defineNotice<{ what: string; longest: number }>('text-too-long', ({ what, longest }) => ({
  en: `${what} is longer than ${longest} characters.`,
  es: `El texto tiene más de ${longest} caracteres.`,
}))

export const textWithNul = defineNotice<{ what: string }>('text-with-nul', ({ what }) => ({
  en: `${what} holds a NUL character.`,
  es: 'El texto contiene un carácter NUL.',
}))

export const oneRecordTwice = defineNotice('one-record-twice', () => ({
  en: 'A verdict needs two different records.',
  es: 'Una decisión necesita dos registros distintos.',
}))

export const queueChanged = defineNotice<{ now: number; expected: number }>(
  'queue-changed',
  ({ now, expected }) => ({
    en: `The queue has changed: it holds ${now} such items, not ${expected}.`,
    es: `La cola ha cambiado: tiene ${now} pares así, no ${expected}.`,
  }),
  () => ({
    en: 'Look at it again before deciding them all.',
    es: 'Vuelva a mirarla antes de decidirlos todos.',
  }),
)

export const nothingQueued = defineNotice('nothing-queued', () => ({
  en: 'There is nothing in the queue to decide.',
  es: 'No hay nada que decidir en la cola.',
}))

export const splitOfAllOrNone = defineNotice('split-of-all-or-none', () => ({
  en: "A split takes some, but not all, of one person's records.",
  es: 'Una separación toma algunos registros de una persona, pero no todos.',
}))

export const splitTooLarge = defineNotice<{ pairs: number }>('split-too-large', ({ pairs }) => ({
  en: `This split would reject more than ${pairs} pairs of records.`,
  es: `Esta separación rechazaría más de ${pairs} pares de registros.`,
}))

export const noSuchCell = defineNotice<{ file: string }>('no-such-cell', ({ file }) => ({
  en: `${file} has no such column.`,
  es: `${file} no tiene esa columna.`,
}))

export const fixedCell = defineNotice<{ file: string }>('fixed-cell', ({ file }) => ({
  en: `An id or a consent can be corrected only in ${file} itself.`,
  es: `Un id o un consentimiento solo se puede corregir en el propio archivo ${file}.`,
}))

export const impossibleBirthDate = defineNotice(
  'impossible-birth-date',
  () => ({
    en: 'That is not a day on which someone can have been born.',
    es: 'Esa no es una fecha de nacimiento posible.',
  }),
  () => ({
    en: 'Write it as year, month and day, such as 1984-03-27.',
    es: 'Escríbala como año, mes y día; por ejemplo, 1984-03-27.',
  }),
)

export const correctionRegroups = defineNotice('correction-regroups', () => ({
  en: 'This correction would now merge or split other people than those that were shown. Nothing was saved.',
  es: 'Esta corrección uniría o separaría ahora a personas distintas de las mostradas. No se guardó nada.',
}))

export const noSuchAction = defineNotice<{ action: number }>('no-such-action', ({ action }) => ({
  en: `There is no action ${action}.`,
  es: `No existe la acción ${action}.`,
}))

export const undoneAlready = defineNotice<{ action: number }>('undone-already', ({ action }) => ({
  en: `Action ${action} has been undone already.`,
  es: `La acción ${action} ya se había deshecho.`,
}))

export const othersRejection = defineNotice('others-rejection', () => ({
  en: 'Where two reviewers are needed, only its own reviewer can undo a rejection.',
  es: 'Cuando hacen falta dos revisores, solo quien rechazó un par puede deshacer el rechazo.',
}))

import { bilingual } from '../../../text/language.ts'

export const NEXT_STEPS = bilingual(
  {
    saveReport: 'Save report',
    toReview: (pairs: string) => `Waiting for your decision: ${pairs}`,
    toReviewText: 'Until you decide, their records stay separate people.',
    startReview: 'Start reviewing',
    conflicts: 'Some decisions contradict each other',
    allWithheld: 'Nobody can be exported',
    allWithheldText:
      'Consent keeps everyone out. Each person’s page says why. Check the consent columns of your files.',
    seeConflicts: 'See them',
    seeRows: (count: string) => `See ${count}`,
    unreadableText: 'Open a person to correct the value, or mend it in your file.',
    scoresTable: 'The chart as a table',
    noPairs: 'No two records were alike enough to be scored.',
  },
  {
    saveReport: 'Guardar informe',
    toReview: (pairs) => `A la espera de su decisión: ${pairs}`,
    toReviewText: 'Hasta que decida, sus registros siguen siendo personas distintas.',
    startReview: 'Empezar a revisar',
    conflicts: 'Algunas decisiones se contradicen',
    allWithheld: 'No se puede exportar a nadie',
    allWithheldText:
      'El consentimiento deja fuera a todos. La página de cada persona dice por qué. Revise las columnas de consentimiento.',
    seeConflicts: 'Verlas',
    seeRows: (count) => `Ver ${count}`,
    unreadableText: 'Abra una persona para corregir el valor, o corríjalo en su archivo.',
    scoresTable: 'El gráfico como tabla',
    noPairs: 'No hubo dos registros lo bastante parecidos para puntuarlos.',
  },
)

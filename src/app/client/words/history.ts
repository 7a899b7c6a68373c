import type { ActionKind } from '../../../reconcile/workspace/views.ts'
import { bilingual, counted } from '../../../text/language.ts'

export const HISTORY = bilingual(
  {
    title: 'History',
    lead: 'Every decision, the latest first. Any of them can be undone.',
    decision: 'Decision',
    by: 'By',
    and: 'and',
    morePairs: counted('en', 'more pair', 'more pairs'),
    undone: 'Undone',
    kinds: {
      same: 'Same person',
      different: 'Different people',
      unsure: 'Not sure',
      split: 'Split',
      correct: 'Corrected a value',
      choose: 'Chose a value to keep',
    } satisfies Record<ActionKind, string>,
    empty: 'No decisions yet',
    emptyText: 'What you decide in Review and People is listed here.',
    conflict: 'Decisions that contradict each other',
    conflictLead: 'These people stay apart until one of the decisions is undone.',
  },
  {
    title: 'Historial',
    lead: 'Todas las decisiones, de la más reciente a la más antigua. Cualquiera se puede deshacer.',
    decision: 'Decisión',
    by: 'Quién',
    and: 'y',
    morePairs: counted('es', 'par más', 'pares más'),
    undone: 'Deshecha',
    kinds: {
      same: 'La misma persona',
      different: 'Personas distintas',
      unsure: 'No lo sé',
      split: 'Separación',
      correct: 'Dato corregido',
      choose: 'Dato elegido',
    },
    empty: 'Todavía no hay decisiones',
    emptyText: 'Aquí aparece lo que decida en Revisar y en Personas.',
    conflict: 'Decisiones que se contradicen',
    conflictLead: 'Estas personas siguen separadas hasta que se deshaga una de las decisiones.',
  },
)

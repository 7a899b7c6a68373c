import { defineNotice } from '../../text/notice.ts'

export const withheldSinceExport = defineNotice<{ people: number }>(
  'withheld-since-export',
  ({ people }) => ({
    en: `People in the last export who are withheld now: ${people}. No exported file names them, and an import removes nobody.`,
    es: `Personas de la última exportación que ahora se retienen: ${people}. Ningún archivo exportado las nombra, y una importación no elimina a nadie.`,
  }),
  () => ({
    en: 'withheld.csv in the workspace lists their person ids.',
    es: 'withheld.csv, en el espacio de trabajo, contiene sus identificadores.',
  }),
)

export const queueNotEmpty = defineNotice<{ pairs: number }>('queue-not-empty', ({ pairs }) => ({
  en: `The review queue is not empty: ${pairs === 1 ? '1 pair still waits' : `${pairs.toLocaleString('en-US')} pairs still wait`} for a decision, so someone may be exported twice.`,
  es: `Quedan pares por revisar (${pairs}), así que alguien podría exportarse dos veces.`,
}))

export const everyoneWithheld = defineNotice('everyone-withheld', () => ({
  en: 'Consent keeps everyone out. withheld.csv gives the reasons.',
  es: 'El consentimiento deja fuera a todas las personas. withheld.csv da los motivos.',
}))

export const firstExport = defineNotice('first-export', () => ({
  en: 'There was no earlier export in this format, so this one holds everyone.',
  es: 'No había ninguna exportación anterior en este formato, así que esta incluye a todas las personas.',
}))

export const noLongerExported = defineNotice<{ path: string }>('no-longer-exported', ({ path }) => ({
  en: `Some people in the last export are not in this one. An import removes nobody: see ${path}.`,
  es: `Algunas personas de la última exportación no están en esta. Importar no elimina a nadie: vea ${path}.`,
}))

export const ownSystemOnly = defineNotice<{ pack: string }>('own-system-only', ({ pack }) => ({
  en: `Under the ${pack} policy pack these files are for your own system only.`,
  es: `Con la política ${pack}, estos archivos son solo para su propio sistema.`,
}))

export const sourcesNewSinceChoice = defineNotice<{ target: string; sources: readonly string[] }>(
  'sources-new-since-choice',
  ({ target, sources }) => ({
    en: `New since the sources for ${target} were chosen, and left out: ${sources.join(', ')}.`,
    es: `Fuentes nuevas desde que se eligieron las de ${target}, que quedan fuera: ${sources.join(', ')}.`,
  }),
)

export const sourcesLeftOut = defineNotice<{ target: string; sources: readonly string[] }>(
  'sources-left-out',
  ({ target, sources }) => ({
    en: `Left out, as chosen for ${target} before: ${sources.join(', ')}.`,
    es: `Quedan fuera, como se eligió antes para ${target}: ${sources.join(', ')}.`,
  }),
)

export const chosenSourcesGone = defineNotice<{ target: string }>(
  'chosen-sources-gone',
  ({ target }) => ({
    en: `None of the workspace's sources is chosen to add people for ${target}.`,
    es: `Ninguna fuente del espacio de trabajo está elegida para aportar personas a ${target}.`,
  }),
  () => ({ en: 'Choose the sources again.', es: 'Vuelva a elegir las fuentes.' }),
)

export const exportIntoWorkspace = defineNotice<{ folder: string }>('export-into-workspace', () => ({
  en: "An export cannot go into the workspace's own folder.",
  es: 'Una exportación no puede ir a la carpeta del propio espacio de trabajo.',
}))

export const wouldReplaceInput = defineNotice<{ path: string }>(
  'would-replace-input',
  ({ path }) => ({
    en: `${path} is an input of this workspace, and would be written over.`,
    es: `${path} es un archivo de entrada de este espacio de trabajo, y se sobrescribiría.`,
  }),
  () => ({ en: 'Write somewhere else.', es: 'Escriba en otro lugar.' }),
)

export const exportsOutdated = defineNotice<{ struck: string[]; removed: string[] }>(
  'exports-outdated',
  ({ struck, removed }) => {
    const part = (words: string, files: string[]): string => (files.length > 0 ? ` ${words} ${files.join(', ')}.` : '')
    return {
      en: `Someone in an earlier export may no longer be in it.${part('Their rows were taken out of', struck)}${part('These were removed, and can be exported again:', removed)} Copies elsewhere still have them.`,
      es: `Alguien de una exportación anterior ya no puede figurar en ella.${part('Sus filas se quitaron de', struck)}${part('Se eliminaron estos archivos, que se pueden volver a exportar:', removed)} Las copias guardadas en otro lugar aún lo incluyen.`,
    }
  },
)

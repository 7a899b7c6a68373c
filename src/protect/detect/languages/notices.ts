import { defineNotice, type Notice, wordNotice } from '../../../text/notice.ts'
import { UNREAD_TEXT } from './unread-scripts.ts'

const unreadScript = defineNotice<{ passages: number; isScan?: boolean }>(
  'unread-script',
  ({ passages, isScan }) => ({
    en: `Text in a script that cannot be read for names, such as Arabic, Hindi, Japanese or Korean, is ${isScan ? 'reported' : 'hidden'} whole (${passages === 1 ? '1 passage' : `${passages} passages`}).`,
    es: `El texto en una escritura en la que no se pueden buscar nombres, como el árabe, el hindi, el japonés o el coreano, se ${isScan ? 'señala' : 'oculta'} entero (${passages === 1 ? '1 pasaje' : `${passages} pasajes`}).`,
  }),
  () => ({
    en: 'To keep the rest of that text, use a model that reads the script, or a policy without names.',
    es: 'Para conservar el resto de ese texto, use un modelo que lea esa escritura o una política sin nombres.',
  }),
)

type Counts = Readonly<Record<string, number>>

/** The warning about passages that were hidden whole, if the counts of values by type hold any. */
export function warningsOfUnreadText(counts: Counts, { isScan = false } = {}): Notice[] {
  return counts[UNREAD_TEXT] > 0 ? [unreadScript({ passages: counts[UNREAD_TEXT], ...(isScan && { isScan }) })] : []
}

/** The same warning as the library gives it. */
export function warningsAbout(counts: Counts): string[] {
  return warningsOfUnreadText(counts).map((notice) => wordNotice(notice))
}

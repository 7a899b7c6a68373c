// No name can be found among garbled letters, so such text must not pass for protected.
import { KithwiseError } from '../../error.ts'
import type { Encoding } from './decode.ts'
import { notText } from './notices.ts'
import { STRAY } from './stray-bytes.ts'

const NEVER_AFTER_LETTER = '\ufffd\udc81‚ƒˆ‰ŒŽŸ˜¢¤¥¦¨¬¯¸'
const NEVER_IN_WORD = '†‡³¹£'
const ODD = `[${NEVER_AFTER_LETTER}${NEVER_IN_WORD}À-ÿŠšœž“‘‹›ª±²´-¶º¼-¾\udc80-\udcff]`
/** No word has so many different accents and signs together, or a sign among its letters. */
const NO_WORD = new RegExp(
  `(${ODD})\\S?(?!\\1)(${ODD})\\S?(?!\\1|\\2)${ODD}\\S?${ODD}|[a-z][${NEVER_AFTER_LETTER}]|[a-z][${NEVER_IN_WORD}][a-z]|[A-Za-z] £(?!million|billion)[a-z]{3}`,
)
/** A terminal's order to read the letters after it as Japanese. */
const SHIFT = '\x1b$B'

/** Sound Unicode says what it means. */
export const isGarbled = (text: string, { name }: Encoding): boolean =>
  text.includes(SHIFT) || ((name === 'windows-1252' || STRAY.test(text)) && NO_WORD.test(text))

export function refuseGarbled(text: string, encoding: Encoding, file: string): void {
  if (isGarbled(text, encoding)) throw new KithwiseError('input', notText({ file }))
}

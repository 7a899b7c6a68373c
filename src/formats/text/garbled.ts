// Text in an encoding that is not read decodes without an error, and no name can be found in what comes out.

import { KithwiseError } from '../../error.ts'
import { type Encoding, encodeText } from './decode.ts'
import { notText } from './notices.ts'
import { STRAY } from './stray-bytes.ts'

/** A byte past ASCII that is none of Windows-1252's quotes, dashes, spaces and everyday signs. */
const WORDLIKE = String.raw`(?![\x80\x84\x85\x91-\x97\x99\xa0\xa1\xa7\xa9\xab\xae\xb0\xb7\xbb\xbf])[\x80-\xff]`
const GARBLED = new RegExp(
  [
    // Another script. A drawn line repeats one byte, and a Western word has at most three accents in a row.
    String.raw`(${WORDLIKE})(?!\1)(?:[\xa1\xa7\xa9\xab\xae\xb0\xb7\xbb\xbf]?${WORDLIKE}){3}`,
    // Shift JIS and Big5, whose second bytes may be ASCII.
    String.raw`(?:[\x88-\x9f][\x40-\xfc]){2}[\x88-\x90\x98][\x40-\xfc]|[\x81-\x83\x88-\x90\x98][\x40-\xfc](?:[\x81-\x83\x88-\x9f][\x40-\xfc]){2}`,
    String.raw`[\xa4-\xc6][\x40-\xfe][\xa4-\xa8\xac\xaf\xb6\xb8][\x40-\xfe][\xa4-\xbe]`,
    // Signs inside a word: the letters of Central Europe, Mac Roman and DOS.
    String.raw`[A-Za-z][\xb3\xb9][a-z]{2}|[A-Za-z]\x81[a-z]{2}|[a-z]{2}[\x82\x87\xb3\xb9][a-z]|[a-z]{2}[\x8e\x9f](?![A-Z])|[A-Za-z]\x9c[cmnw]|\xa3[aeouy][a-z]{2}(?<!amo)|\xaf[aeouy][a-z]`,
  ].join('|'),
)
/** ISO 2022 spells East Asian text in ASCII, after one of these. */
const SHIFTS = ['\x1b$B', '\x1b$)']

/** The bytes that were not read as Unicode, as Latin-1. */
function doubtfulBytes(text: string, encoding: Encoding): string {
  if (encoding.name === 'windows-1252') return Buffer.from(encodeText(text, encoding)).toString('latin1')
  if (encoding.name !== 'utf-8' || !STRAY.test(text)) return ''
  // Some pairs of such bytes are sound UTF-8 by chance.
  return Buffer.from(text.replace(/[^\0-\x7f\udc80-\udcff]/gu, ''), 'latin1').toString('latin1')
}

export const isGarbled = (text: string, encoding: Encoding): boolean =>
  SHIFTS.some((shift) => text.includes(shift)) || GARBLED.test(doubtfulBytes(text, encoding))

export function refuseGarbled(text: string, encoding: Encoding, file: string): void {
  if (isGarbled(text, encoding)) throw new KithwiseError('input', notText({ file }))
}

import { loadAnyAscii } from '#packages'

const PLAIN_ASCII = /^[ -~]*$/
/** Most text needs nothing but lower case. */
export const PLAIN_WORDS = /^[A-Za-z0-9]+(?: [A-Za-z0-9]+){0,20}$/
/** What Windows-1252 shows for the bytes 0x80 to 0x9f. */
const HIGH_BYTES = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'
const MISREAD_LETTER = new RegExp(`[ÃÄÅ][\\x80-\\xbf${HIGH_BYTES}]`, 'g')

/** Arabic alef and ain, and Hebrew alef and ayin. Romanized as nothing, they would make different names equal. */
const VOWEL_CARRIERS = /[\u0622\u0623\u0625\u0627\u0639\u05d0\u05e2]/g

/** Undoes UTF-8 that an earlier program read as Windows-1252: "JosÃ©" is "José". */
export function repairMojibake(text: string): string {
  if (!/[ÃÄÅ€]/.test(text)) return text
  return text.replaceAll('â€™', '’').replace(MISREAD_LETTER, (pair, at: number) => {
    // "Ä" and "Å" are everyday capitals, as in "VÄŠA"; the repair needs lower case nearby to tell.
    if (pair[0] !== 'Ã' && !/[a-z]/.test(text.slice(Math.max(0, at - 1), at + 3))) return pair
    const high = HIGH_BYTES.indexOf(pair[1])
    const secondByte = high < 0 ? pair.charCodeAt(1) : 0x80 + high
    return String.fromCharCode(((pair.charCodeAt(0) & 0x1f) << 6) | (secondByte & 0x3f))
  })
}

/** Lower-case ASCII with single spaces: accents are dropped and other scripts romanized. Punctuation stays. */
export function foldText(text: string): string {
  if (PLAIN_ASCII.test(text) && !text.includes('  ')) return text.toLowerCase().trim()
  return loadAnyAscii()(repairMojibake(text).normalize('NFKC').replace(VOWEL_CARRIERS, 'a'))
    .toLowerCase()
    .replace(/\s\s+|[^\S ]/g, ' ')
    .trim()
}

/** Like `foldText`, but only letters and digits remain: apostrophes vanish and other punctuation parts words. */
export function foldWords(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase()
  return foldText(text)
    .replace(/['`]/g, '')
    .replace(/[^a-z0-9]+/g, ' ')
    .trim()
}

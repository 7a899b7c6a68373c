import type { Detection } from '../detection.ts'
import { matchAt, WORD_END } from '../letters.ts'
import { pieceOf } from '../overlaps.ts'

const FEASTS =
  'Easter|Christmas|Xmas|Halloween|Thanksgiving|Hanukk?ah|Chanukah|Passover|Purim|Diwali|Holi|Eid|Ramadan|Kwanzaa|Nowruz|Navidad|Pascuas?|Natal|Páscoa|Natale|Pasqua|Noël|Pâques|Ostern|Weihnachten|Pasen|Kerst(?:feest)?'
const WISH = 'Happy|Merry|Blessed|Feli(?:z|ces)|Boa|Buona?|Joyeu(?:x|ses)|Frohe|Fröhliche|Vrolijke?|Fijne'
/** A find may start at either word. */
const GREETING = new RegExp(
  `(?:(?:(?:${WISH}) |(?<=\\b(?:${WISH}) ))(?:${FEASTS})|(?:(?:Eid|Ramadan) |(?<=\\b(?:Eid|Ramadan) ))Mubarak|Sha(?:bbat Shalom|nah? Tovah?))${WORD_END}[,!]? ?`,
  'iy',
)

/** People are called Hiya too, so the word must open a message and lead on as a greeting does. */
const HELLO =
  /(?<=^|\n|: |[.!?] )(?:(?:hiya|heya|howdy|hullo)(?=[,!]|\r?\n|$)|[Hh](?:iya|eya|owdy|ullo)(?=!|,? (?:it['’]?s|[Ii]|[Ii]['’]?m|there|all|just|sorry|thanks|hope|this is|(?:can|could|are|do) (?:you|u|[Ii]))\b))/y

/** In "Happy Easter Bisi" only the last word is somebody. */
export function withoutGreeting(text: string, name: Detection): Detection[] {
  const greeting = (matchAt(GREETING, text, name.start) ?? matchAt(HELLO, text, name.start))?.[0]
  if (!greeting) return [name]
  const start = name.start + greeting.length
  return start < name.end ? pieceOf(text, name, start, name.end) : []
}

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

/** In "Happy Easter Bisi" only the last word is somebody. */
export function withoutGreeting(text: string, name: Detection): Detection[] {
  const greeting = matchAt(GREETING, text, name.start)?.[0]
  if (!greeting) return [name]
  const start = name.start + greeting.length
  return start < name.end ? pieceOf(text, name, start, name.end) : []
}

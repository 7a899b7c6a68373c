let twoBack = new Int32Array(64)
let previous = new Int32Array(64)
let current = new Int32Array(64)

/** Looking the method up on each text is slow once V8 has seen its many kinds of string. */
const { charCodeAt } = String.prototype

/** For the low byte of each character, its places in a word. All zero between calls. */
const placesOf = new Int32Array(256)

/**
 * Insertions, deletions, substitutions and swaps of neighbours that turn one string into the other (optimal string
 * alignment), or `limit + 1` if more are needed.
 */
export function editDistance(left: string, right: string, limit: number): number {
  let leftEnd = left.length
  let rightEnd = right.length
  if (Math.abs(leftEnd - rightEnd) > limit) return limit + 1
  let start = 0
  while (start < leftEnd && start < rightEnd && charCodeAt.call(left, start) === charCodeAt.call(right, start)) start++
  while (
    start < leftEnd &&
    start < rightEnd &&
    charCodeAt.call(left, leftEnd - 1) === charCodeAt.call(right, rightEnd - 1)
  ) {
    leftEnd--
    rightEnd--
  }
  const length = leftEnd - start
  if (length === 0 || rightEnd === start) return Math.abs(leftEnd - rightEnd)
  if (length === 1 && rightEnd === leftEnd) return 1
  // Both ends of what is left differ, so only a swap can be a single edit.
  if (limit < 2 && (length !== 2 || rightEnd !== leftEnd)) return limit + 1
  if (length > 31) return bandedDistance(left, right, limit)

  // Hyyrö's bit vectors (2003): a column of the table is two integers, of the cells where it rises and falls.
  let characters = 0
  for (let at = start; at < leftEnd; at++) {
    const code = charCodeAt.call(left, at)
    characters |= code
    placesOf[code & 0xff] |= 1 << (at - start)
  }
  let distance = length
  let rises = -1
  let falls = 0
  let diagonal = 0
  let lastMatches = 0
  for (let at = start; at < rightEnd; at++) {
    const code = charCodeAt.call(right, at)
    characters |= code
    const matches = placesOf[code & 0xff]
    const swaps = ((~diagonal & matches) << 1) & lastMatches
    diagonal = ((((matches & rises) + rises) | 0) ^ rises) | matches | falls | swaps
    const up = falls | ~(diagonal | rises)
    const down = diagonal & rises
    distance += ((up >> (length - 1)) & 1) - ((down >> (length - 1)) & 1)
    rises = (down << 1) | ~(diagonal | (up << 1) | 1)
    falls = ((up << 1) | 1) & diagonal
    lastMatches = matches
  }
  for (let at = start; at < leftEnd; at++) placesOf[charCodeAt.call(left, at) & 0xff] = 0
  return characters > 0xff ? bandedDistance(left, right, limit) : Math.min(distance, limit + 1)
}

/** For long texts and other scripts. Only the band of the table that can stay within the limit is computed. */
function bandedDistance(left: string, right: string, limit: number): number {
  const over = limit + 1
  const width = right.length
  if (current.length < width + 2) {
    ;[twoBack, previous, current] = [0, 1, 2].map(() => new Int32Array(2 * width + 2))
  }
  for (let column = 0; column <= Math.min(width, over); column++) previous[column] = column

  for (let row = 1; row <= left.length; row++) {
    const from = Math.max(1, row - limit)
    const to = Math.min(width, row + limit)
    const letter = left.charCodeAt(row - 1)
    let rowBest = from === 1 ? row : over
    current[from - 1] = rowBest
    for (let column = from; column <= to; column++) {
      const other = right.charCodeAt(column - 1)
      let cost = Math.min(
        previous[column - 1] + (letter === other ? 0 : 1),
        previous[column] + 1,
        current[column - 1] + 1,
      )
      if (row > 1 && column > 1 && letter === right.charCodeAt(column - 2) && other === left.charCodeAt(row - 2)) {
        cost = Math.min(cost, twoBack[column - 2] + 1)
      }
      current[column] = cost
      if (cost < rowBest) rowBest = cost
    }
    if (rowBest > limit) return over
    current[to + 1] = over
    const spare = twoBack
    twoBack = previous
    previous = current
    current = spare
  }
  return Math.min(previous[width], over)
}

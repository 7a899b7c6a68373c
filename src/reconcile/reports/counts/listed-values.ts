import { foldText } from '../../../text/fold.ts'

/* A form saves the boxes that were ticked in one cell. But "Salem, OR" is one value, so the whole column decides. */

const SEMICOLON = /[;|\n](?![^(]{0,100}\))/
const COMMA = /,(?!\d{3}\b)(?![^(]{0,100}\))/

/** Under such a header, one known value is enough to show a list. */
const ASKS_FOR_SEVERAL =
  /\b(program(me|a)?s?|servic(e|io)s?|needs?|necesidades|tags|interests?|activit(y|ies)|assistance|groups|skills|referrals|all that apply)\b/i

const cut = (text: string, separator: RegExp): string[] =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean)

const foldedParts = (text: string): string[] => cut(text, COMMA).map((part) => foldText(part))

/** Of the texts with several parts, at least a third are plainly lists. */
function areLists(texts: readonly string[][], isList: (parts: string[]) => boolean): boolean {
  const several = texts.filter((parts) => parts.length > 1)
  return several.length > 0 && several.filter(isList).length * 3 >= several.length
}

/** The values of each of a column's cells that lists several. */
export function listedValues(header: string, cells: readonly string[]): Map<string, string[]> {
  const distinct = [...new Map(cells.map((cell) => [foldText(cell), cut(cell, SEMICOLON)])).values()]
  const pieces = distinct.flat().map(foldedParts)
  const uses = new Map<string, number>()
  for (const parts of pieces)
    for (const key of [...parts, ...parts.slice(1).map((part, at) => `${parts[at]}\0${part}`)])
      uses.set(key, (uses.get(key) ?? 0) + 1)
  const hasSemicolons = areLists(distinct, (own) => own.flatMap(foldedParts).some((part) => uses.get(part) !== 1))
  // What only ever follows a comma qualifies the value before it.
  const leaders = new Set(pieces.map(([first]) => first))
  const alone = new Set(ASKS_FOR_SEVERAL.test(header) ? pieces.filter((parts) => parts.length === 1).flat() : [])
  const hasCommas = areLists(
    pieces,
    (parts) => parts.filter((part) => leaders.has(part)).length > 1 || parts.some((part) => alone.has(part)),
  )

  const cutAtCommas = (text: string): string[] => {
    const [values, keys]: string[][] = [[], foldedParts(text)]
    for (const [at, part] of cut(text, COMMA).entries()) {
      // "Rent, gas or water" is one box, whose parts are never apart.
      const together = uses.get(`${keys[at - 1]}\0${keys[at]}`)
      const goesOn = at > 0 && [keys[at - 1], keys[at]].every((key) => uses.get(key) === together)
      values.push(goesOn ? `${values.pop()}, ${part}` : part)
    }
    return values
  }
  const valuesOf = (cell: string): string[] =>
    (hasSemicolons ? cut(cell, SEMICOLON) : [cell]).flatMap((piece) => (hasCommas ? cutAtCommas(piece) : piece))
  return new Map(
    cells
      .map((cell) => [cell, valuesOf(cell)] as const)
      .filter(([cell, values]) => values.length > 0 && values[0] !== cell),
  )
}

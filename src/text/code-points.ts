const { charCodeAt } = String.prototype

/** As `text.charCodeAt(at)`, whose look-up of the method is slow wherever V8's many kinds of string meet. */
export const codeAt = (text: string, at: number): number => charCodeAt.call(text, at)

/** For each offset in code points, the same offset in UTF-16 units. */
export function unitsOfCodePoints(text: string): number[] {
  const units = [0]
  for (const character of text) units.push(units[units.length - 1] + character.length)
  return units
}

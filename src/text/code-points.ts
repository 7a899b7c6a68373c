const { charCodeAt } = String.prototype

/** As `text.charCodeAt(at)`, whose look-up of the method is slow wherever V8's many kinds of string meet. */
export const codeAt = (text: string, at: number): number => charCodeAt.call(text, at)

/** A shorter text is copied sooner than the encoder is called. */
const SHORTEST_ENCODED = 48

const encoder = new TextEncoder()

/**
 * Gives a text's UTF-16 units, which a loop reads three times as fast as the text. They hold until its next call, and
 * others may follow them. Room for a text up to `keptLength` is kept.
 */
export function unitReader(keptLength: number): (text: string) => Uint16Array {
  let kept = { units: new Uint16Array(0), bytes: new Uint8Array(0) }
  return (text) => {
    const { length } = text
    const size = length > keptLength ? length : Math.min(2 * length, keptLength)
    const room = length <= kept.units.length ? kept : { units: new Uint16Array(size), bytes: new Uint8Array(size) }
    if (length <= keptLength) kept = room
    const { units } = room
    const bytes = length >= SHORTEST_ENCODED ? room.bytes.subarray(0, length) : undefined
    // Only ASCII fits at a byte for each unit.
    if (bytes && encoder.encodeInto(text, bytes).read === length) units.set(bytes)
    else for (let at = 0; at < length; at++) units[at] = codeAt(text, at)
    return units
  }
}

/** For each offset in code points, the same offset in UTF-16 units. */
export function unitsOfCodePoints(text: string): number[] {
  const units = [0]
  for (const character of text) units.push(units[units.length - 1] + character.length)
  return units
}

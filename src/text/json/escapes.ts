/** For each UTF-16 unit of a decoded string, and for its end, the offset in the source between the quotes. */
export function sourceOffsets(source: string): Uint32Array {
  const offsets = new Uint32Array(source.length + 1)
  let unit = 0
  for (let at = 0; at < source.length; at += source[at] !== '\\' ? 1 : source[at + 1] === 'u' ? 6 : 2) {
    offsets[unit++] = at
  }
  offsets[unit] = source.length
  return offsets.subarray(0, unit + 1)
}

/** Undefined if an escape is not one of RFC 8259. */
export function decodeString(source: string): string | undefined {
  if (!source.includes('\\')) return source
  try {
    return JSON.parse(`"${source.replaceAll('\t', '\\t')}"`)
  } catch {
    return undefined
  }
}

export function encodeString(text: string): string {
  return /^[ !#-[\]-~]*$/.test(text) ? text : JSON.stringify(text).slice(1, -1)
}

/**
 * How a source differs from `encodeString`, without saying what it holds: for each character, `.` for no difference,
 * `/` for an escaped slash, `r` for none at all, or a letter from `A` that says which digits of `\uXXXX` are capitals.
 */
export function describeEscapes(source: string): string {
  return source.replace(/\\u(....)|\\.|./gs, (written, hex?: string) => {
    if (!hex) return written === '\\/' ? '/' : written === '\t' ? 'r' : '.'
    const capitals = [...hex].reduce((bits, digit, at) => bits | (/[A-F]/.test(digit) ? 1 << at : 0), 0)
    return String.fromCharCode(65 + capitals)
  })
}

/** The inverse of `describeEscapes`. Whatever the description, the result decodes to `text`. */
export function encodeAsDescribed(text: string, description: string): string {
  if (description.length !== text.length) return encodeString(text)
  return text.replace(/./gs, (unit, at: number) => {
    const how = description[at]
    if (how === '/' && unit === '/') return '\\/'
    if ((how === 'r' && unit === '\t') || (how === '.' && /[\ud800-\udfff]/.test(unit))) return unit
    if (how < 'A' || how > 'P') return encodeString(unit)
    const capitals = how.charCodeAt(0) - 65
    const digits = [...unit.charCodeAt(0).toString(16).padStart(4, '0')]
    return `\\u${digits.map((digit, place) => (capitals & (1 << place) ? digit.toUpperCase() : digit)).join('')}`
  })
}

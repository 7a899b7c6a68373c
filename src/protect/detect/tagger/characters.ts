export const Character = {
  unseen: 0,
  space: 1,
  newline: 2,
  symbol: 3,
  lower: 4,
  upper: 5,
  uncased: 6,
  digit: 7,
  mark: 8,
}

// Filled one character at a time, so that loading costs nothing and each regular expression runs once.
const classes = new Uint8Array(0x10000)
const folded = new Uint16Array(0x10000)

export function characterClass(code: number): number {
  return classes[code] || learn(code)
}

/** Lower case without accents, and 0 for every digit. Valid once `characterClass` has seen the character. */
export function foldedCharacter(code: number): number {
  return folded[code]
}

/** Chinese characters, and the first half of those that take two units. */
export function isHan(code: number): boolean {
  return code >= 0x3400 && (code < 0xa000 || (code >= 0xd840 && code < 0xd890) || (code >= 0xf900 && code < 0xfb00))
}

function learn(code: number): number {
  const character = String.fromCharCode(code)
  const found = classify(character)
  const plain = found === Character.digit ? '0' : character.toLowerCase().normalize('NFD')
  folded[code] = plain.replace(/[‘’ʼ]/, "'").replace(/[“”]/, '"').replace(/[‐‑]/, '-').charCodeAt(0)
  classes[code] = found
  return found
}

function classifyAscii(character: string): number {
  if (/[a-z]/.test(character)) return Character.lower
  if (/[A-Z]/.test(character)) return Character.upper
  return /\d/.test(character) ? Character.digit : Character.symbol
}

function classify(character: string): number {
  if (/[\n\u2028\u2029]/.test(character)) return Character.newline
  if (/\s/.test(character)) return Character.space
  // Unicode's classes take milliseconds to compile, which plain text need not wait for.
  if (character < '\x80') return classifyAscii(character)
  if (/[¡«»¿\u2010-\u2027]/.test(character)) return Character.symbol
  if (/\p{Ll}/u.test(character)) return Character.lower
  if (/[\p{Lu}\p{Lt}]/u.test(character)) return Character.upper
  if (/\p{L}/u.test(character)) return Character.uncased
  if (/\p{Nd}/u.test(character)) return Character.digit
  return /\p{M}/u.test(character) ? Character.mark : Character.symbol
}

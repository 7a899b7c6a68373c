import { lazy } from '../../text/memoize.ts'
import type { Detection } from './detection.ts'

/** Text as the detectors read it, and the way back to the text as it was written. */
export interface Folded {
  text: string
  /** For each folded unit, where its character starts and ends in the original. Absent if nothing moved. */
  origin?: { starts: number[]; ends: number[] }
}

/** Anything but Latin letters and everyday punctuation. Far quicker to search for than the exact set. */
const UNUSUAL =
  /[^\0-\x9f\xa1-\xac\xae-\u02ff\u2013-\u2022\u2026\u20ac]|\u2013\d|-\r?\n[\da-z]|\n[ \t]\S(?<=[^\n]{20}\r?\n..)|\\[ux]|--> \d|&(?:#|[A-Za-z]{4,6};)/

/**
 * Invisible characters, a line break after a number's hyphen, odd spaces and dashes, ligatures, other scripts' digits,
 * and wide or styled letters.
 */
const DISGUISED = String.raw`\u20e3|\r?\n(?=\d)(?<=\d-\r?\n)|\u2013(?=\d)(?<=\d.)|[\p{Default_Ignorable_Code_Point}\u00a0\u2000-\u200a\u202f\u205f\u3000\u2010-\u2012\u2212\u2024\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u2460-\u2468\u24b6-\u24ea\ufb00-\ufb06\ufe50-\ufe6b\uff01-\uff5e\u{1d400}-\u{1d7ff}]`
/** Only in a word with a capital, or an address, is the hyphen surely the typesetter's and the word worth mending. */
const HYPHENATED = String.raw`-\r?\n(?=[a-zß-ÿ]{2})(?<=(?:\b[A-Z][a-zß-ÿ]{1,20}|@[a-z.]{1,40})-\r?\n)|-\r?\n(?=[a-z][\w.]{0,40}@)(?<=[a-z]-\r?\n)`
/** A vCard or a calendar goes on after a line break and one space (RFC 6350, 3.2 and RFC 5545, 3.1). */
const CONTINUED = String.raw`\r?\n[ \t](?=[^\r\n])(?<=(?:^|\n)(?:item\d\.)?(?:ATTENDEE|ORGANIZER|DESCRIPTION|SUMMARY|LOCATION|CONTACT|COMMENT|NOTE|ADR|LABEL|EMAIL|TEL|FN|N|ORG|URL|X-[A-Z-]{2,32})(?:;|:(?! ))(?:[^\n]{1,200}\n[ \t]){1,40})`
/** The number and the times above a subtitle, in WebVTT and SubRip. Without them, one turn follows the other. */
const CUE_TIMES = String.raw`(?:\r?\n){2,3}(?:[\da-f/-]{1,48}\r?\n)?[\d:.,]{9,12} --> [\d:.,]{9,12}(?: (?:align|line|position|size|vertical):[\w%,.-]{1,24}){0,5}(?=\r?\n)`
/** `<v Ana>` is read as `Ana: `. */
const VOICE = String.raw`<v (?<=\n<v )(?=[^<>\n]{1,64}>)|> ?(?<=\n<v [^<>\n]{1,64}> ?)|</v>`
const [LOOK_ALIKES, LATIN_LETTERS] = ['аеорсухіјѕАВЕКМНОРСТХοΑΒΕΗΙΚΜΝΟΡΤΧ', 'aeopcyxijsABEKMHOPCTXoABEHIKMNOPTX']
/** Cyrillic and Greek letters that pass for Latin ones, inside a Latin word. */
const BORROWED = `[${LOOK_ALIKES}](?:(?<=[A-Za-z][${LOOK_ALIKES}]{1,4})(?![${LOOK_ALIKES}]{0,4}(?![${LOOK_ALIKES}])[Ͱ-ӿ])|(?=[${LOOK_ALIKES}]{0,3}[A-Za-z])(?<![Ͱ-ӿ]{3}))`
/** A letter as logs and markup write it: `\u00e9`, `\xe9`, `&#233;` or `&eacute;`. */
const ESCAPED_LETTER = String.raw`\\{1,4}(?:u[\dA-Fa-f]{4}|x[c-f][\da-f])|&#(?:\d{2,5}|x[\dA-Fa-f]{2,4});|&[A-Za-z](?:acute|grave|tilde|uml|circ|cedil|ring|slash);`
const disguisedOrEscaped = lazy(
  () => new RegExp([DISGUISED, ESCAPED_LETTER, HYPHENATED, CONTINUED, BORROWED, CUE_TIMES, VOICE].join('|'), 'gu'),
)
const ZEROS_OF_SCRIPTS = [0x660, 0x6f0, 0x966]

function plainForm(character: string): string {
  if (character[0] === '>') return ': '
  if (/\n|^<|\u20e3|\p{Default_Ignorable_Code_Point}/u.test(character)) return ''
  if (LOOK_ALIKES.includes(character)) return LATIN_LETTERS[LOOK_ALIKES.indexOf(character)]
  if (/[\u2010-\u2013\u2212]/.test(character)) return '-'
  const code = character.charCodeAt(0)
  const zero = ZEROS_OF_SCRIPTS.find((first) => code >= first && code <= first + 9)
  return zero === undefined ? character.normalize('NFKC') : String(code - zero)
}

export function fold(original: string): Folded {
  if (!UNUSUAL.test(original)) return { text: original }
  const starts: number[] = []
  const ends: number[] = []
  const keepUpTo = (end: number): void => {
    for (; copiedTo < end; copiedTo++) {
      starts.push(copiedTo)
      ends.push(copiedTo + 1)
    }
  }
  let copiedTo = 0
  const text = original.replace(disguisedOrEscaped(), (character: string, at: number) => {
    const plain = /^[\\&]/.test(character) ? unescapeLetter(character) : plainForm(character)
    if (plain === undefined) return character
    if (plain.length === 1 && character.length === 1) return plain
    keepUpTo(at)
    copiedTo = at + character.length
    for (let unit = 0; unit < plain.length; unit++) {
      starts.push(at)
      ends.push(copiedTo)
    }
    return plain
  })
  if (copiedTo === 0) return { text }
  keepUpTo(original.length)
  return { text, origin: { starts, ends } }
}

/** Gives a detection in folded text the offsets of the original. */
export function unfold(detection: Detection, { origin }: Folded): Detection {
  if (!origin) return detection
  const { starts, ends } = origin
  const moved = { ...detection, start: starts[detection.start], end: ends[detection.end - 1] }
  if (detection.parts) {
    moved.parts = detection.parts.map(({ role, start, end }) => ({ role, start: starts[start], end: ends[end - 1] }))
  }
  return moved
}

const betweenCues = lazy(() => new RegExp(String.raw`(?:</v>)?${CUE_TIMES}\r?\n(?:<v )?`, 'g'))

/** A value that runs on into the next subtitle leaves the times between its halves alone. */
export function aroundCueTimes(detection: Detection, original: string): Detection[] {
  const { parts: _, ...whole } = detection
  const value = original.slice(whole.start, whole.end)
  if (!value.includes('-->')) return [detection]
  const pieces: Detection[] = []
  let start = whole.start
  for (const { 0: times, index } of value.matchAll(betweenCues())) {
    pieces.push({ ...whole, start, end: whole.start + index })
    start = whole.start + index + times.length
  }
  return [...pieces, { ...whole, start }].filter((piece) => piece.start < piece.end)
}

/** The letter or apostrophe that an escape stands for. A named accent is left off, as the tagger ignores accents. */
function unescapeLetter(written: string): string | undefined {
  if (/^&[A-Za-z]/.test(written)) return written[1]
  const [, hex, decimal] = /[ux]([\dA-Fa-f]+)|(\d+)/.exec(written) ?? []
  const character = String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal))
  return /[\p{L}\p{M}’]/u.test(character) ? character : undefined
}

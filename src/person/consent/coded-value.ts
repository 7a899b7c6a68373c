/* Systems write a choice with its code: "24 - Deceased", "No (0)", "1, Yes", "D: Deceased", "Deceased (HUD)". */

/** Too short for a year. */
const CODE = '\\d{1,3}|[A-Z]{1,5}'
const BETWEEN = ' ?[:=|] ?| [-–—] '
const CODE_FIRST = new RegExp(
  `^(?:[([](${CODE})[)\\]] ?|(${CODE})(?:${BETWEEN})|(\\d{1,3})(?:[-–—_,.)] ?| ))(?=\\p{L})`,
  'u',
)
const CODE_LAST = new RegExp(
  `(?<=\\p{L})(?: ?[([](?:[Cc]ode |#)?(${CODE})[)\\]]|(?:${BETWEEN})(${CODE})|[-_](\\d{1,3}))$`,
  'u',
)
const LABEL_ASIDE = new RegExp(`^(${CODE}) ?[([](\\p{L}[^()[\\]]*)[)\\]]$`, 'u')
/** HMIS marks the choices that are the federal standard's. */
const OF_STANDARD = / ?\(HUD\)/

/** Every cell of a file is asked, and ids, phones, emails and most addresses fail this at once. */
const MAY_HAVE_CODE = /^\d{1,3}[-–—_,.) ]+[^\d\s]|[([:=|]| [-–—] |\D[-_]\d{1,3}$/

/** Letters are a code only if they shorten the label: in "Yes (SMS)" and "NO - active" they say something. */
function standsFor(code: string, label: string): boolean {
  // Its letters also stand, by chance, in a name such as Dana Whitcomb.
  if (code.startsWith('DN') && !/^do ?n/i.test(label)) return false
  return /\d/.test(code) || new RegExp(`^${[...code].join('.*')}`, 'i').test(label)
}

/** A choice without its code. Any other text stays as it is. */
export function withoutCode(text: string): string {
  if (!MAY_HAVE_CODE.test(text)) return text
  const [, code, label] = LABEL_ASIDE.exec(text) ?? []
  if (label && standsFor(code, label)) return label
  return [CODE_FIRST, CODE_LAST].reduce((written, pattern) => {
    const found = pattern.exec(written)?.slice(1).find(Boolean)
    const rest = written.replace(pattern, '')
    return found && standsFor(found, rest) ? rest : written
  }, text.replace(OF_STANDARD, '') || text)
}

const ANY_CODE = '(?:\\d+|[A-Z]{1,3}\\d*|Other(?: \\(\\d+\\))?)'
const ANY_CODE_BESIDE = new RegExp(`^${ANY_CODE}(?:${BETWEEN})| ?[([]${ANY_CODE}[)\\]]$`, 'g')

/** Also without a code that may say something, as in "XD: Deceased". Only for reading a no, never a yes. */
export const withoutAnyCode = (text: string): string => withoutCode(text).replace(ANY_CODE_BESIDE, '')

import { readAnswer } from '../../person/consent/words.ts'
import { isDateLike, isPossibleDate, parseDate } from '../../person/date.ts'
import { readEmails } from '../../person/email.ts'
import type { FormLabel, Topic } from '../../person/labels/form-labels.ts'
import { isKnownGivenName } from '../../person/names/given-names.ts'
import { isNameParticle } from '../../person/names/name-words.ts'
import { readPhones } from '../../person/phone.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import { foldWords } from '../../text/fold.ts'

type Hints = Pick<FormLabel, 'dateOrder' | 'familyFirst'>

const LOOKS_LIKE: Record<string, string> = { O: '0', o: '0', l: '1', I: '1', S: '5', B: '8' }

/** The value that a text holds for a topic, or nothing if it holds none of that kind. */
export function readValue(topic: Topic, written: string, fromPixels: boolean, hints: Hints = {}): string | undefined {
  const text = written.replace(/^[\s:;,.=_‘“—–-]+|[\s:;,_—–-]+$/g, '')
  if (topic === 'consent') return readConsentAnswer(text)
  if (!text || /[☒☐]/.test(text.slice(0, 1))) return undefined
  if (topic === 'name' || topic === 'given' || topic === 'middle' || topic === 'family')
    return readName(text, fromPixels, topic === 'name' && hints.familyFirst)
  if (isPlaceholder(text)) return undefined
  const digits = fromPixels
    ? text.replace(/(?<=\d)[OolISB](?![a-z])|(?<![A-Za-z])[OolISB](?=\d)/g, (letter) => LOOKS_LIKE[letter])
    : text
  switch (topic) {
    case 'dob':
      return readBirthDate(digits, hints)
    case 'phone':
      return digits
        .match(/(?:[+(] ?)?\d[\d\s().–-]{5,18}\d/g)
        ?.find((number) => readPhones(number).value.length > 0 && !/^\d{4}-\d\d-\d\d$/.test(number))
    case 'email':
      return readEmail(
        fromPixels
          ? text
              .replace(/[©®]/, '@')
              .replace(/ ?([@._]) ?/g, '$1')
              .replace(/(?<=@\S+) (?=(com|org|net|edu|gov)$)/, '.')
              .replace(/,(?=[a-z])/g, '.')
              .replace(/^([a-z\d.]+) (?=\S+@)/, '$1')
          : text,
      )
    case 'postcode':
      return /^[A-Z\d][A-Z\d -]{2,9}$/i.test(text) && /\d/.test(text) ? text : undefined
    case 'unit':
      return text.length <= 12 ? text : undefined
    case 'address':
      return /\p{L}{2}/u.test(text) &&
        !text.includes('@') &&
        !isDateLike(text) &&
        text.split(' ').length <= 16 &&
        text.includes(' ')
        ? text
        : undefined
    default:
      return /^\p{L}[^@]{1,50}$/u.test(text) && text.split(' ').length <= 6 ? text : undefined
  }
}

function readName(text: string, fromPixels: boolean, familyFirst = false): string | undefined {
  const bare = text
    .replace(/^\d{1,3}[.)]? +/, '')
    .replace(/ *\(.*\)$/, '')
    .replace(/(?<=\p{L}{3})\.$/u, '')
  const name = fromPixels ? bare.replace(/\S+/g, mendName) : bare
  const words = name.split(' ')
  if (
    !/^\p{L}[\p{L}\p{M} .,'’"“”-]*$/u.test(name) ||
    words.length > 6 ||
    /^(n\/?a|none|unknown|same|self|yes|no|total)$/i.test(name)
  )
    return undefined
  // A sentence has capitals and small words mixed; a name has one or the other, but for its particles.
  const small = words.filter((word) => /^\p{Ll}{2,}$/u.test(word) && !isNameParticle(word))
  if (words.length > 3 && small.length * 4 > words.length) return undefined
  return familyFirst && words.length > 1 && !name.includes(',') ? name.replace(' ', ', ') : name
}

/** English OCR has no "ñ" or "ó", and takes a capital I for a small L. */
function mendName(word: string): string {
  const known = [word, ...['ó', 'á', 'ú'].map((vowel) => word.replace(/d?é/, vowel))].find((name) =>
    isKnownGivenName(foldWords(name)),
  )
  if (known) return known
  return word
    .replace(/(?<=[aeiou])(fi|ii)(?=[aeo](?!ld))/, 'ñ')
    .replace(/(?<=\p{L})6(?=\p{Ll})/u, 'ó')
    .replace(/^l(?=\p{Ll}{2})/u, 'I')
}

function readBirthDate(text: string, { dateOrder }: Hints): string | undefined {
  const spaced = text.replace(/ ?([/.-]) ?(?=\d)/g, '$1').replace(/ *\(.*$|,? age .*$/i, '')
  const date = [spaced, /\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?!\d)/.exec(spaced)?.[0] ?? ''].find(isDateLike)
  const ordered = date && dateOrder && parseDate(date)?.[dateOrder]
  return ordered && /^\d{8}$/.test(ordered) && isPossibleDate(ordered)
    ? ordered.replace(/(....)(..)(..)/, '$1-$2-$3')
    : date
}

function readEmail(text: string): string | undefined {
  const address = /[\p{L}\d][\p{L}\d._%+'-]*@[\p{L}\d-]+(\.[\p{L}\d-]+)*\.\p{L}{2,}/u.exec(text)?.[0]
  return address && readEmails(address).value.length > 0 ? address : undefined
}

function readConsentAnswer(text: string): string | undefined {
  if (text === '☒') return 'yes'
  if (/[☒☐]/.test(text) || text.split(' ').length > 4 || /\b(yes|s[ií])\W+(or |o )?no\b|^y\W+n$/i.test(text))
    return undefined
  const answer = readAnswer(text)
  return answer === 'yes' || answer === 'no' ? answer : undefined
}

import { isValidPhone } from '../../../person/phone.ts'
import { countDigits } from '../checksums.ts'
import { foreignCues } from '../cue-words.ts'
import { type NumberRecognizer, phrases } from '../recognizer.ts'
import { startsWithDate } from './date.ts'

const EXTENSION = String.raw`(?: ?(?:x|ext\.? ?)\d{1,6})?`
const GROUP = String.raw`(?:[ .-]?\(\d{1,4}\)[ .-]?\d{1,8}|[ .-]\d{2,10}(?!:\d))`
const LINE_NAME = '(?:[Oo]ffice|[Ff]ax|[Mm]obile|[Cc]ell|[Hh]ome|[Ww]ork)'

function hasDigits(least: number, most: number): (value: string) => boolean {
  return (value) => {
    const count = countDigits(value.replace(/[xe].*/, ''))
    return count >= least && count <= most && !startsWithDate(value)
  }
}

const isInternationalLength = hasDigits(8, 16)
const isNationalLength = hasDigits(9, 14)

/** Signed decimals, time zones before a year, rows of zeros or of equal columns, ZIP codes and IP addresses. */
const LOOK_ALIKE =
  /^\+\d+\.\d+$|^\+[01]\d[03]0 \d{4}\b|^\+?0[0 .-]{3}|^0\d(?: \d\d){5}|^\d{5}-\d{4}$|^\d{4}(?: \d{4}){2}|^\d{1,3}(?:\.\d{1,3}){3}$/

/** The halves make a number, and the first is none by itself. */
function isWrappedPhone(value: string): boolean {
  const joined = value.replace(/[ -]?\r?\n[ >]*/, ' ')
  if (LOOK_ALIKE.test(joined) || startsWithDate(joined) || startsWithDate(value.replace(/.*\r?\n[ >]*/, '')))
    return false
  if (value.startsWith('+')) return isValidPhone(joined) && !isValidPhone(value.split(/\r?\n/)[0])
  return /^\(?0/.test(joined) ? hasDigits(10, 11)(joined) : /^\(?[2-9]\d\d\)?[ .-]\d{3}[ .-]\d{4}$/.test(joined)
}

/** Not a mask in octal, such as 07777777777. */
const BRITISH_MOBILE = /^07(?![07]+$)/

const phone = { name: 'phone', type: 'PHONE' }

/**
 * A plus or grouping shows a phone number, also a mistyped one that no country gives out. Only digits in one piece, which
 * may be anything, must fit a country's plan.
 */
export const PHONES: NumberRecognizer[] = [
  {
    ...phone,
    pattern: new RegExp(
      String.raw`(?:\+?1[ .-]?)?(?:\(\d{3}\)(?:[ .-]| ?\r?\n)?\d{3}[ .-]?|\d{3}[./-]\d{3}(?:-|(?<!/\d{3})\.)|(?<!\d(?<!\b1) )[2-9]\d\d \d{3}[ -])\d{4}${EXTENSION}`,
    ),
    confidence: 0.7,
    context: [
      ...phrases(`phone, telephone, tel, cellphone, fax, whatsapp, call, calling, sms, hotline, helpline, voicemail,
        contact number, best number, callback, reach you, mobile number, cell number, msisdn`),
      ...foreignCues('phone'),
    ],
    labels: phrases(`mobile, cell, mob, ph, landline, office, home, work, contact, dial, called, text, texted, text me,
      text her, text him, ring me, ring her, ring him, reach me, reach us, reach her, reach him, reached, contact me, contact us,
      contacted, my number, her number, his number, new number, your number, ur number, cells, alt, alternate, emergency,
      primary number, daytime, evening, caller id, from number, to number, pager, phn, wa me`),
  },
  {
    ...phone,
    pattern: new RegExp(
      String.raw`(?!\+1[ .-]?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}\b)(?:\(\+\d{1,3}\) ?|\+)\d{1,15}(?:[ .-]\d(?=[ .-]\d))?${GROUP}{0,6}${EXTENSION}`,
    ),
    confidence: 0.78,
    validate: (value) => isInternationalLength(value) && !LOOK_ALIKE.test(value),
  },
  {
    ...phone,
    pattern: new RegExp(
      String.raw`(?<!\d:? |:)0\d{1,5}(?:/\d{3,8}|${GROUP})${GROUP}{0,4}${EXTENSION}|(?<=[A-Za-z]: ?)0\d{1,5}${GROUP}{1,5}`,
    ),
    confidence: 0.6,
    validate: (value) => isNationalLength(value) && !LOOK_ALIKE.test(value),
  },
  { ...phone, pattern: /\+1[ .-]?\d{3}[ .-]?\d{3}[ .-]?\d{4}/, confidence: 0.7 },
  // A slash after the area code, as German and its neighbours write it.
  {
    ...phone,
    pattern: new RegExp(
      String.raw`(?:(?<!\d[ :]|\/ ?)0[1-9]\d{1,4}|\+\d{2,3} ?(?:\(0\) ?)?\d{1,5}) ?\/ ?[1-9]\d{1,7}${GROUP}{0,4}(?:-\d)?`,
    ),
    confidence: 0.6,
    validate: hasDigits(9, 15),
  },
  // Wrapped over two lines of a sentence.
  {
    ...phone,
    pattern:
      /(?<=[A-Za-z][:,.]? )(?:\+\d{1,3}|\(\d{2,5}\)|\d{2,5})(?:[ .-]\(?\d{1,4}\)?){0,4}[ -]?\r?\n[ >]{0,8}\d{2,8}(?:[ .-]\d{2,6}){0,3}/,
    confidence: 0.6,
    validate: isWrappedPhone,
  },
  // Ten digits in one piece are a phone number where they stand beside an email address.
  {
    ...phone,
    pattern: /(?<=@[\w.-]{4,64}[ ,;|/\t]{1,3})\d{10}|\d{10}(?=[ ,;|/\t]{1,3}[\w.+-]{1,64}@)/,
    confidence: 0.55,
    validate: (value) => isValidPhone(value),
  },
  // A British number, which people often write in one piece. New ranges of mobiles are given out all the time.
  {
    ...phone,
    pattern: /0\d{10}/,
    confidence: 0.55,
    validate: (value) => BRITISH_MOBILE.test(value) || isValidPhone(value, ['GB']),
  },
  {
    ...phone,
    pattern: new RegExp(String.raw`\((?!19\d\d|20\d\d)\d{2,5}(?:\.\d{3})?\) ?\d{3,8}${GROUP}{0,3}${EXTENSION}`),
    confidence: 0.6,
    validate: hasDigits(8, 13),
  },
  {
    ...phone,
    pattern: new RegExp(String.raw`\d{2,11}${GROUP}{0,4}(?=(?:-| \(?)${LINE_NAME}\b(?! [a-z]))`),
    confidence: 0.6,
    validate: hasDigits(7, 13),
  },
]

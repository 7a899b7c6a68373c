import { mod97, passesLuhn } from '../checksums.ts'
import { foreignCues } from '../cue-words.ts'
import { type NumberRecognizer, phrases, type Recognizer } from '../recognizer.ts'

/** The first digits and lengths that the card networks issue. */
const ISSUED =
  /^(?:4(?:\d{12}|\d{15}|\d{18})|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,17}|35\d{14,17}|(?:1800|2131)\d{11}|(?:5[06-8]|6\d)\d{10,17}|8[12]\d{14})$/

const card: NumberRecognizer = {
  name: 'payment-card',
  type: 'PAYMENT_CARD',
  checksum: (digits) => ISSUED.test(digits) && passesLuhn(digits),
}

/** From the IBAN registry (ISO 13616). */
const IBAN_COUNTRIES_BY_LENGTH = {
  15: 'NO',
  16: 'BE',
  18: 'AX DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'LY PT ST',
  26: 'IS TR',
  27: 'BI BL DJ FR GF GP GR IT MC MF MQ MR NC PF PM RE SM TF WF YT',
  28: 'AL AZ BY CY DO GT HN HU LB NI PL SV',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
}

/** Each country's exact length, so that a word after an IBAN in groups is not taken for its end. */
const ibanPattern = Object.entries(IBAN_COUNTRIES_BY_LENGTH).map(([length, countries]) => {
  const codes = `${countries} ${countries.toLowerCase()}`.replaceAll(' ', '|')
  return `(?:${codes}) ?\\d\\d(?:(?:[ -]| ?\\r?\\n)?[0-9A-Za-z]){${Number(length) - 4}}`
})

const CARD_CUES = [
  ...phrases('card, cc, ccn, visa, mastercard, amex, american express, maestro, unionpay'),
  ...foreignCues('card'),
]

export const PAYMENT: NumberRecognizer[] = [
  {
    ...card,
    pattern: /\d{4}(?:[ .-]{1,2}\d{4}){3}|\d{4}[ -]\d{6}[ -]\d{4,5}/,
    confidence: 0.9,
    context: CARD_CUES,
    labels: phrases('pan, discover, diners, jcb, payment method'),
  },
  // A short last group may instead be the month of the expiry, or count something.
  { ...card, pattern: /\d{4}(?:[ -]\d{4}){3}[ -](?:\d{3}|\d\d?(?! ?[\w/:]))/, confidence: 0.7, context: CARD_CUES },
  { ...card, pattern: /\d{4} \d{4} \d{4} \d{1,3}/, confidence: 0.7 },
  // Wrapped over two lines.
  {
    ...card,
    pattern: /\d{4}(?: ?\r?\n\d{4} \d{4} | \d{4} ?\r?\n\d{4} | \d{4} \d{4} ?\r?\n)\d{4}/,
    confidence: 0.6,
  },
  { ...card, pattern: /\d{13,19}/, confidence: 0.75 },
  {
    name: 'iban',
    type: 'IBAN',
    pattern: new RegExp(`(?=[A-Za-z]{2} ?\\d\\d[ -]?\\w{4})(?:${ibanPattern.join('|')})`),
    confidence: 0.98,
    checksum: (id) => /^[A-Z]{2}\d\d[0-9A-Z]{11,30}$/.test(id) && mod97(id.slice(4) + id.slice(0, 4)) === 1,
    context: ['iban'],
  },
]

const CARD_WORD = String.raw`(?:\b(?:card|cc|visa|master ?card|mc|amex|discover|debit|credit|tarjeta|carte|karte|cart[aã]o?)\b|card_|карт|卡)`
const ENDING = String.raw`(?:ending|ends|ended|last[ _-]?(?:4|four)|terminad[ao]|termina|terminant|endet|endend|final|尾号)[^\d.\n]{0,24}`
const MASK = '[x*•·.#]{2,16}(?:[ -][x*•·#]{4,6}){0,2}[ -]?'
const FOUR_DIGITS = String.raw`(?<value>\d{4})(?![\w/-]|[.,:]\d)`
const EXPIRES = String.raw`(?:\bexp(?:ir(?:y|es|ation|ing))?(?:[ _-]?date)?|valid (?:thru|through|until)|good thru|vence|caducidad|validade|scadenza|gültig bis)["']?\.?(?: is| on)?[:= ]{0,3}["']?`
const MONTH_AND_YEAR = String.raw`(?:0?[1-9]|1[0-2]) ?[/-] ?(?:20)?[2-4]\d`

const CARD_NEARBY = String.raw`(?:${CARD_WORD}|cv[vc]|(?<!\w)\d{4}(?:\W{0,2}\d{4}){2}\W{0,2}\d{3,4}\b|ending)`

const detail = { type: 'PAYMENT_CARD', confidence: 0.7 }

/** With a name, these are enough to pass a shop's or a bank's check on the phone. */
export const CARD_DETAILS: Recognizer[] = [
  {
    ...detail,
    name: 'card-last-four',
    trigger: [
      'ending',
      'ends ',
      'last 0',
      'last0',
      'last_',
      'last four',
      'termina',
      'endet',
      'final 0',
      '尾号',
      '**',
      'xx',
      '..0',
      '•0',
      '• 0',
      ' x0000',
    ],
    pattern: () =>
      new RegExp(
        String.raw`(?:${CARD_WORD}[^\d.\n]{0,32}(?:${ENDING}|${MASK}| x)|last_?(?:4|four)(?:_?digits)?["']? ?[:=] ?["']?(?<!(?:ssn|social).{0,24})|[x*•]{4}(?:[ -]?[x*•]{4,6}){1,2}[ -]?)${FOUR_DIGITS}`,
        'i',
      ),
  },
  {
    ...detail,
    type: 'ACCOUNT_ID',
    confidence: 0.6,
    name: 'account-last-four',
    trigger: ['ending', 'ends ', 'last 0', 'last four', '**', 'xx', '..0'],
    pattern: () =>
      new RegExp(
        String.raw`(?:\b(?:account|acct|checking|savings|iban|number|one)\b[^\d.\n]{0,16}(?:${ENDING}|${MASK})|\bend(?:ing|s) (?:in|with) (?!19|20))${FOUR_DIGITS}`,
        'i',
      ),
  },
  {
    ...detail,
    name: 'card-expiry',
    trigger: [/[/-] ?[2-4]\d[^\w/-]/, /[/-] ?20[2-4]\d[^\w/-]/],
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        String.raw`[/-](?<=(?:${EXPIRES}|(?:\d{4}[ -]?){3}\d{3,4}[,;| ]{1,3})(?<head>(?:0?[1-9]|1[0-2]) ?).) ?(?:20)?[2-4]\d(?![\w/-]|[.,:]\d)(?:(?<=${CARD_NEARBY}[^]{0,200})|(?=[^]{0,120}${CARD_NEARBY}))`,
        'i',
      ),
  },
  {
    ...detail,
    name: 'card-expiry',
    trigger: ['exp_', 'expm', 'expy', 'expiry_', 'expirym', 'expiration_'],
    pattern: /exp(?:iry|iration)?_?(?:month|year)["']? ?[:=] ?["']?(?<value>\d{1,4})\b/i,
  },
  {
    ...detail,
    confidence: 0.6,
    name: 'card-code',
    // Soon after a card's expiry, any "code" is the card's.
    trigger: [/\/\d\d[,;. ]{1,3}[acsw]/, /\/20\d\d[,;. ]{1,3}[acsw]/],
    pattern: () =>
      new RegExp(
        String.raw`${MONTH_AND_YEAR}(?<=${CARD_NEARBY}[^]{0,80})[,;. ]{1,3}(?:(?:and|with|the|card|sec|security) ){0,3}(?:code|sec|cid|cvn|cv2)(?: is)?[:# ]{1,3}(?<value>\d{3,4})(?![\w/-]|[.,:]\d)`,
        'i',
      ),
  },
  {
    ...detail,
    // Under any policy that hides secrets, a labelled code is one.
    confidence: 0.6,
    name: 'card-code',
    trigger: ['cvv', 'cvc', 'csc', 'security code', 'the back', /\/\d\d[,;| ]{1,3}\d{3}/, /\/20\d\d[,;| ]{1,3}\d{3}/],
    pattern: () =>
      new RegExp(
        String.raw`(?:(?:\bcv[vc]2?|_cv[vc]|\bcsc\b|security code|on the back)[^\d.]{0,24}|\d{4}[,;| ]{1,3}${MONTH_AND_YEAR}[,;| ]{1,3})(?<value>\d{3,4})(?![\w/-]|[.,:]\d)`,
        'i',
      ),
  },
]

import { classifyLabel } from '../../../person/labels/classify-label.ts'
import { wordSet } from '../../../text/word-list.ts'
import type { LabelRule } from './labels.ts'

const CARD = /^(?:(?:credit|debit|master)?card|cc|pan|visa|amex|credit|debit)$/
const FILLER = wordSet('of the on number no digit digits payment billing default primary stored customer method pm')

// Less sure than the rules that know more, such as that a code is a secret.
const detail = { name: 'card-label', type: 'PAYMENT_CARD', isAmbiguous: true } as const
const DIGITS: LabelRule = { ...detail, fits: (value) => /^[x*•\s.-]{0,16}\d{2,4}$/i.test(value) }
const EXPIRY: LabelRule = {
  ...detail,
  fits: (value) => /^(?:[a-z]{3,9}[ /-])?\d{1,6}(?: ?[/.-] ?(?:\d{1,4}|[a-z]{3})){0,2}$/i.test(value),
}
const MONTH_AND_YEAR: LabelRule = { ...detail, fits: (value) => /^(?:0[1-9]|1[0-2]) ?\/ ?[2-4]\d$/.test(value) }
/** Of a card, an account or an SSN: the label does not say. */
const LAST_FOUR: LabelRule = { name: 'last-four', type: 'ACCOUNT_ID', fits: (value) => /^\d{3,4}$/.test(value) }

const EXPIRES = '(?:exp(?:iry|ires|iration)?|valid (?:thru|through|until|to))'

/** What is left of a label without its word for a card, and the rules with and without that word. */
const DETAILS: [RegExp, LabelRule, LabelRule?][] = [
  [/^(?:(?:account|acct|bank) )?(?:last ?(?:4|four)|l 4)$/, DIGITS, LAST_FOUR],
  [/^(?:last|4|ending|ends|suffix)(?: in| with)?$/, DIGITS],
  [/^(?:cv[vcn](?: 2)?|cv 2)(?: code)?$/, DIGITS, DIGITS],
  [/^(?:csc|cid|(?:security |sec |verification )?code|verification(?: value)?)$/, DIGITS],
  [new RegExp(`^${EXPIRES} ?(?:month|year|mm|yy|yyyy|mm ?yy)$`), EXPIRY, EXPIRY],
  [new RegExp(`^${EXPIRES}(?: ?date| at)?$`), EXPIRY, MONTH_AND_YEAR],
]

/** The rule for a label that names a card's last four digits, expiry or code. */
export function ruleOfCardDetail(label: string): LabelRule | undefined {
  const { words } = classifyLabel(label)
  const rest = words.filter((word) => !CARD.test(word) && !FILLER.has(word)).join(' ')
  return DETAILS.find(([pattern]) => pattern.test(rest))?.[words.some((word) => CARD.test(word)) ? 1 : 2]
}

import { mailboxFits } from '../../person/email.ts'
import { PART, type RecordBatch } from '../../person/record-batch.ts'
import { EMAIL, levelOf, type Pattern, PHONE, unitOf } from './comparisons.ts'

// Emails and phones are scored by their hashes. These two steps alone read the values themselves.

const EMAIL_MISMATCH = (EMAIL.different - EMAIL.exact) * unitOf(EMAIL)
const PHONE_MISMATCH = (PHONE.different - PHONE.exact) * unitOf(PHONE)

function inCommon(records: RecordBatch, part: number, left: number, right: number): string | undefined {
  const others = records.list(part, right)
  return records.list(part, left).find((value) => others.includes(value))
}

function shareValue(records: RecordBatch, part: number, left: number, right: number): boolean {
  return records.code(part, left) === records.code(part, right) || inCommon(records, part, left, right) !== undefined
}

/** Takes back an agreement that the values do not bear out. */
export function confirmContacts(records: RecordBatch, pattern: Pattern, left: number, right: number): Pattern {
  const isOtherEmail = levelOf(pattern, EMAIL) === EMAIL.exact && !shareValue(records, PART.emails, left, right)
  const isOtherPhone = levelOf(pattern, PHONE) === PHONE.exact && !shareValue(records, PART.phones, left, right)
  return pattern + (isOtherEmail ? EMAIL_MISMATCH : 0) + (isOtherPhone ? PHONE_MISMATCH : 0)
}

/** Whether the email that two records have in common is made from the holder's name. */
export function isNamedAfter(records: RecordBatch, left: number, right: number, holder: number): boolean {
  return mailboxFits(inCommon(records, PART.emails, left, right) ?? '', records.at(holder))
}

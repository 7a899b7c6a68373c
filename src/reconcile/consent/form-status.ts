// REDCap ends each form with a column such as `consent_complete`. It says how far the form was filled in, and not with what.
import { withoutCode } from '../../person/consent/coded-value.ts'
import { holdsText, type Table } from '../../text/table.ts'

const NAMED_SO = /^[a-z]\w*_complete$/i
const STATE = /^([012](\.0)?|incomplete|unverified|complete)?$/i
const YES_OR_NO = /^([01](\.0)?|complete)?$/i
const OF_REDCAP = /^(record_id|redcap_\w+)$/

/** Noughts and ones alone may be someone's own noes and yeses, unless the other headers are REDCap's. */
export function isFormStatus(table: Table, column: number): boolean {
  const holdsOtherThan = (pattern: RegExp): boolean =>
    holdsText(table, column, (text) => !pattern.test(withoutCode(text)))
  if (!NAMED_SO.test(table.headers[column]) || holdsOtherThan(STATE)) return false
  return (
    holdsOtherThan(YES_OR_NO) ||
    table.headers.some((header, at) => at !== column && (OF_REDCAP.test(header) || NAMED_SO.test(header)))
  )
}

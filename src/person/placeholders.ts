import { foldWords } from '../text/fold.ts'
import { wordSet } from '../text/word-list.ts'
import { placeholder, type Reading, unreadable } from './reading.ts'

/** Without spaces and punctuation. */
const PLACEHOLDERS = wordSet(`
  unknown unkown unknwon unk unkn ukn notknown dontknow donotknow doesntknow na nan nil null none undefined empty blank
  missing nodata noinfo noinformation novalue notapplicable notavailable notprovided notgiven notlisted notstated
  notshared notsharedbydonor notrecorded notcollected notspecified notdisclosed notonfile noneprovided nonegiven nonelisted unavailable unspecified
  undisclosed unlisted refused declined withheld redacted confidential anonymous anon tbd tba tbc pending test placeholder
  prefernottosay prefernottoanswer declinetostate declinedtostate declinedtoanswer clientrefused clientdoesntknow
  clientprefersnottoanswer datanotcollected seenotes seeabove sameasabove ditto
  desconocido desconocida sindatos sindato noaplica ninguno ninguna nosabe inconnu inconnue aucun unbekannt keineangabe
  desconhecido naoinformado sconosciuto onbekend
`)
const SPREADSHEET_ERROR = /^#(ref|value|name|num|div\/0|spill)[!?]$/i

/** Whether the text only says that the value is missing. Name cells need more care: Na and Null are surnames. */
export function isPlaceholder(text: string, further?: ReadonlySet<string>): boolean {
  if (!further && /[1-9]/.test(text)) return false
  const words = foldWords(text)
  const squeezed = words.includes(' ') ? words.replaceAll(' ', '') : words
  if (PLACEHOLDERS.has(squeezed) || further?.has(squeezed)) return true
  return /^(0*|xx+|zzz+)$/.test(squeezed) || (text.includes('#') && SPREADSHEET_ERROR.test(text.trim()))
}

/** The reading of a cell in which no value was found. */
export function nothingRead<Value>(text: string, empty: Value): Reading<Value> {
  return isPlaceholder(text) || /^\s*(no|not|sin)\b\D*$/i.test(text) ? placeholder(empty) : unreadable(empty)
}

/** What people type to get past a required number field: 000-000-0000, 999-99-9999, 123456789. */
export function isFillerNumber(digits: string): boolean {
  if (digits.length < 7) return /^(0+|9{4,})$/.test(digits)
  return /^(\d)\1+$/.test(digits) || '01234567890'.includes(digits) || '9876543210'.startsWith(digits)
}

// What follows a label such as "password" without being one.
import { resemblesName } from '../finders/person-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'

const NO_VALUE =
  /^(?:null|nil|none|nan|n\/?a|undefined|unknown|true|false|yes|no|on|off|required|optional|empty|not|redacted|hidden|str|string|bytes|int|number|bool|boolean|any|object|text|password|passwd|secret|token|credentials|username)$/i
/** Template slots, masks, and the tokens that replace values. */
const STAND_IN = /^(?:\$?\{.*\}|\$\(.*|\$[A-Za-z_]+|<.*>|\[.*\]|%\(?\w*\)?s?%?|[*xX•.#_-]+|your[_ -].*)$/

export function isPlaceholder(value: string): boolean {
  return NO_VALUE.test(value) || STAND_IN.test(value)
}

/** Calls, subscripts, generics, literals and paths. */
const EXPRESSION = /^[!&*-]{0,2}[A-Za-z_$](?:[\w$#]|\??\.|->|::)*(?:\(|\[|<[A-Za-z])|^[({[<\\/|]|^[bfru]["']/
const MEMBER = /^[!&*]?[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_#]+)+[,;)}]*$/
const SURELY_MEMBER = /^(?:self|this|process|config|opt(?:ion)?s|args|req)\W|[,;)}]$|user|name|pass|token|key|secret/i
const IDENTIFIER = /^[A-Za-z_]+[,;:)}]*$/
const WORDS_RUN_TOGETHER = /^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$|_/

const SIGNS_IN = /^ (?:signed|logged) (?:in|on|out|off)\b/
const SAYS_OF_IT = /^ (?:(?:[a-z]{3,16}ed|is|was|has|from|on|at|and|expires|can|cannot|needs|reset)\b|\([a-z])/

/** In "User: nightowl signed in" the sentence is about the value. */
function isSubject(value: string, following: string): boolean {
  if (!/^[a-z]{4,}$/.test(value)) return false
  if (SIGNS_IN.test(following)) return !/^(?:just|have|already|never|been|someone|they|successfully)$/.test(value)
  return SAYS_OF_IT.test(following) && resemblesName(value) && !isProductOrDrug(value)
}

/** Whether an unquoted value is an expression, a variable, or the start of a sentence. */
export function isCode(value: string, separator: string, following: string): boolean {
  if (EXPRESSION.test(value)) return true
  if (MEMBER.test(value)) return separator.includes(' =') || separator.includes(':=') || SURELY_MEMBER.test(value)
  if (!IDENTIFIER.test(value)) return false
  if (/^[A-Z][a-z]+,?$/.test(value) && !separator.includes('=') && !/^ [=|]/.test(following)) return false
  if (/[,;:)}]$/.test(value) && separator !== '=') return true
  if (separator === '=') return /[,)]$/.test(value)
  if (separator.trim() === ':' && isSubject(value, following)) return false
  return WORDS_RUN_TOGETHER.test(value) || /^ [^\s#]/.test(following)
}

import { isPlainNo, readAnswer } from '../../person/consent/words.ts'
import { foldWords } from '../../text/fold.ts'
import { plainWordsOf } from '../reports/period.ts'
import type { Source } from '../workspace/sources.ts'
import { type GiftColumns, isMappedColumn } from './gift-columns.ts'

/*
 * Any column may say that money never came, in its header ("Voided?") or in its cells ("test"). A mark that says only
 * that takes the row out. One that may mean it leaves the row in. Either way the row is listed.
 */

export interface GiftMark {
  says: 'failed' | 'no money' | 'perhaps'
  column: number
}
type Says = GiftMark['says'] | undefined

const UNDONE =
  'disput\\w+|void\\w*|charged? ?backs?|revers(ed|al)|refunded|bounced?|nsf|returned|cancell?(ed|ation)|cancel|fail(ed|ure)|declined?|denied|rejected|deleted|duplicate|fraud\\w*|writ(e|ten) ?off|uncollect\\w+|unpaid|dishonou?red|anulad[oa]|rechazad[oa]|devuelt[oa]|annulee?|rejetee?|impayee?|storn\\w+|rucklastschrift|estornad[oa]|annullat[oa]|geannuleerd'
const UNREAL = 'test(ing)?|testmode|sandbox|demo|dummy|soft|in ?kind|non ?cash|prueba|en especie|sachspende|testzahlung'
const PROMISED =
  'pledged?|promised?|commit(ment|ted)|intention|expect(ed|ancy)|planned|forecast|promesa|promesse|zusage|toezegging'
const UNSETTLED = 'pending|lost|awaiting|outstanding|owed|overdue|held|hold|draft|review|uncleared|scheduled|error'
const NOT_RECEIVED = '(not|never) (yet )?(paid|received|collected|cleared|captured)'
const RECEIVED =
  'paid|captured|received|collected|settled|cleared|success(ful)?|succeeded|live ?mode|live|pagado|recibido|paye|bezahlt|betaald'
/** Words that leave no doubt that the payment is meant. */
const FILLER =
  'is|was|has|been|as|a|gift|donation|payment|transaction|txn|charge|che(ck|que)|card|bank|by|money|funds|record|entry|credit(ed)?|mode|only|status|state|flag|ind(icator)?|date|at|on|utc|reason|code|message|amount|y|n|yes|no|lost|open|or'

const only = (words: string): RegExp => new RegExp(`^((${FILLER}) )*(${words})( (${FILLER}|${words}))*$`)
const [IS_UNDONE, IS_UNREAL, IS_PROMISED, IS_RECEIVED] = [`${UNDONE}|${NOT_RECEIVED}`, UNREAL, PROMISED, RECEIVED].map(
  only,
)
const CASTS_DOUBT = new RegExp(`\\b(${UNDONE}|${UNREAL}|${PROMISED}|${UNSETTLED}|${NOT_RECEIVED}|will pay|iou)\\b`)
const TELLS_OF_FAILURE = new RegExp(`\\b(?!disput|duplicate|fraud)(${UNDONE})\\b`)
const PAYS_A_PROMISE = /\b(pay|payment|paid|instal+ment|fulfil\w+|towards?)\b(?<!(not|will) \w+)/
const DENIES = /^(no|not)\b(?! (yet )?(paid|received|collected|cleared|captured))|\bwon$/
const STANDS = /^(none|not?\b.*|n a|na|null|nil|won|.* won|warning closed|live|ok|valid|active|[0 ]*)$/
/** A cancelled subscription or a bounced receipt takes no gift back. */
const OF_SOMETHING_ELSE =
  /thank|receipt|acknowledg|mail|letter|address|consent|aid\b|match|payout|\bplan\b|recurr|subscription|sync|member|(donor|contact|constituent|pledge) status|\b(cvc|cvv|avs|zip|sms|phone)\b|employer|occupation/
const NAMES_A_PURPOSE = /fund|campaign|appeal|designation|purpose|program|project|event|categor|account|class|tribute/
const NAMES_A_KIND = /\b(type|kind|status|stage|state|method|tender|tipo|typ|art)\b/
export const FEW_VALUES = 20

function markOf(header: string, text: string, isRare: boolean): Says {
  const words = foldWords(text)
  const isYes = readAnswer(text) === 'yes'
  if (IS_RECEIVED.test(header) && !/\b(amount|date|at|on|by)\b/.test(header)) {
    if (isPlainNo(text)) return header.includes('live') ? 'no money' : 'failed'
    if (text === '') return isRare ? 'perhaps' : undefined
  }
  if (IS_UNDONE.test(header) && !isPlainNo(text) && (isYes || !STANDS.test(words))) {
    // Donors cancel monthly gifts too, and what they gave before stands.
    return /^(date )?cancel\w* ?(date|at|on|reason)?( utc)?$/.test(header) && !isYes ? 'perhaps' : 'failed'
  }
  // A name or a sum under "Soft credit" or "Pledge" stands beside a real gift.
  if (isYes && IS_UNREAL.test(header)) return 'no money'
  if (isYes) return CASTS_DOUBT.test(header) && (isRare || IS_PROMISED.test(header)) ? 'perhaps' : undefined
  if (!CASTS_DOUBT.test(words) || DENIES.test(words)) return undefined
  if (!NAMES_A_PURPOSE.test(header)) {
    if (IS_UNDONE.test(words)) return 'failed'
    if (IS_UNREAL.test(words)) return 'no money'
  }
  if (PAYS_A_PROMISE.test(words)) return undefined
  if (IS_PROMISED.test(words) && NAMES_A_KIND.test(header) && !NAMES_A_PURPOSE.test(header)) return 'no money'
  return isRare ? 'perhaps' : undefined
}

/** The gravest mark of a row, in the columns that are not read otherwise. */
export function markReader(
  source: Source,
  columns: GiftColumns,
  rows: readonly (readonly string[])[],
): (cells: readonly string[]) => GiftMark | undefined {
  const { amount, date, currency, refunded, id, reference, paidOut } = columns
  const headers = source.headers.map(plainWordsOf)
  const marked = headers.flatMap((header, column) => {
    const isRead = [amount, date, currency, refunded, id, reference, paidOut].includes(column)
    if (isRead || isMappedColumn(source, column) || OF_SOMETHING_ELSE.test(header)) return []
    const counts = new Map<string, number>()
    for (const cells of rows) counts.set(cells[column], (counts.get(cells[column]) ?? 0) + 1)
    const isOfCodes = counts.size <= FEW_VALUES
    const isTelling = IS_UNDONE.test(header)
    const marks = new Map<string, GiftMark>()
    for (const [text, count] of counts) {
      if (!isOfCodes && !isTelling && (text.length > 30 || /\d/.test(text))) continue
      const says = markOf(header, text.trim(), isOfCodes && count * 2 <= rows.length)
      // What a sentence says of a failure, `fateInNote` has weighed already.
      if (says === 'perhaps' && columns.notes.includes(column) && TELLS_OF_FAILURE.test(foldWords(text))) continue
      if (says) marks.set(text, { says, column })
    }
    return marks.size > 0 ? [{ column, marks }] : []
  })
  const ofDisputes = [...headers.keys()].filter((column) => /disput|charge ?back/.test(headers[column]))
  return (cells) => {
    // A dispute that was won keeps its date, sum and reason.
    const isWon = ofDisputes.some((column) => /(^|[^a-z])won$|^warning.closed$/i.test(cells[column].trim()))
    const found = marked.flatMap(({ column, marks }) =>
      isWon && ofDisputes.includes(column) ? [] : (marks.get(cells[column]) ?? []),
    )
    return found.find(({ says }) => says !== 'perhaps') ?? found[0]
  }
}

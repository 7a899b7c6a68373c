import { foldWords } from '../../text/fold.ts'

/* A book that is kept by hand has no status column: what became of a gift is in a note beside it. */

/** `unclear`: it failed, and may have been made good. `perhaps`: something failed, which need not be the payment. */
export type NotedFate = 'failed' | 'refunded' | 'partly refunded' | 'unclear' | 'perhaps'

/** For folded words. Cyrillic and Chinese are in `FAILED_AS_WRITTEN`. */
const FAILED =
  /\b(bounced?|nsf|void(ed)?|insufficient funds|dishonou?red|uncollect[ai]ble|stop(ped)? payment|payment stopped|charge(d )? ?back|(did not|didn ?t|never) clear(ed)?|account closed|closed account|sin fondos|rebotad[oa]|sans provision|impaye|geplatzt|ungedeckt|rucklastschrift|storno|sem fundos?|scoperto|insoluto|gestorneerd|ongedekt)\b/
/** Said of many things, so they count only alone or of the payment. */
const UNDONE =
  'returned|declined|rejected|failed|cancell?ed|reversed|unpaid|anulad[oa]|devuelt[oa]|rechazad[oa]|annulee?|rejetee?|storniert|devolvid[oa]|estornad[oa]|annullat[oa]|stornat[oa]|respint[oa]|geannuleerd|geweigerd'
const PAYMENT =
  'che(ck|que)|chk|ck|payment|card|ach|debit|gift|donation|item|bank|pago|donativo|don|paiement|scheck|zahlung|spende|pagamento|assegno|betaling'
const UNDOING = `(${PAYMENT}) (\\d+ )?(was |is )?(${UNDONE})|(${UNDONE}) (by (the )?)?(${PAYMENT})`
const SOMETHING_UNDONE = new RegExp(`\\b(${UNDOING})\\b`)
/** With any other word before it, it may be a reply card. And what is returned "with" something has come in. */
const PAYMENT_UNDONE = new RegExp(
  `^(${UNDONE})( (on )?[\\d ]+)?$|^((the|this|his|her|their|donors?|s|credit|direct|monthly|online|el|la|le|der|die|\\d+|${PAYMENT}) )*(${UNDOING})\\b(?! (with|w|in|inside|signed|completed|enclosed|to us)\\b)`,
)
const FAILED_AS_WRITTEN = /аннулирован|отмен[её]н|отклон[её]н|сторно|作废|作廢|退票|跳票/i
const REFUNDED = /\b(refunded|reembolsad[oa]|remboursee?|(zuruck|ruck)?erstattet|rimborsat[oa]|terugbetaald)\b/
const OF_SOMETHING_ELSE =
  /\b(e ?mails?|mail(ing)?|letters?|newsletter|receipts?|thank\w*|address|house|castle|gift card|correo|courriel|carta|recibo)\b/
const STANDS_IN =
  /\b(replaces|replacing|replacement (\w+ )?(for|of)|in place of|makes? up for|covers?|reemplaza|sustituye|remplace|ersatz fur|ersetzt den|substitui|sostituisce|vervangt)\b/
const MADE_GOOD =
  /\b(re ?deposited|re ?submitted|re ?presented|(then|later|now|since) (cleared|paid)|not (bounced|void(ed)?|refunded)|if|last (year|month|time)|previous|earlier|prior)\b/

export function fateInNote(note: string): NotedFate | undefined {
  if (note === '') return undefined
  const whole = foldWords(note)
  if (STANDS_IN.test(whole)) return undefined
  const clauses = note
    .split(/[;,.!()\n]| [-–—] /)
    .map((clause) => foldWords(clause))
    .filter(
      (clause) =>
        !OF_SOMETHING_ELSE.test(clause) || /\b(nsf|(che(ck|que)|payment) bounced|bounced che(ck|que))\b/.test(clause),
    )
  const hasFailed =
    FAILED_AS_WRITTEN.test(note) || clauses.some((clause) => FAILED.test(clause) || PAYMENT_UNDONE.test(clause))
  if (!hasFailed && !clauses.some((clause) => REFUNDED.test(clause)))
    return clauses.some((clause) => SOMETHING_UNDONE.test(clause)) ? 'perhaps' : undefined
  if (MADE_GOOD.test(whole)) return 'unclear'
  if (hasFailed) return 'failed'
  return /\d|\b(par[tcz]i\w*|part|partly|half|teilweise|deels)\b/.test(whole) ? 'partly refunded' : 'refunded'
}

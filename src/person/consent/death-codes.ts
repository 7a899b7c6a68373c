import { foldWords } from '../../text/fold.ts'

/* Codes that mean a death, or that nobody knows of one, only under some headers. Each header comes as plain words. */

const WHOSE =
  'client|donor|member(ship)?|constituent|patient|pt|participant|resident|person|individual|contact|record|current|final'
const DISCHARGE = 'discharged?|disch|dschrg|dc'
const STATUS = 'status|stat|stus|disposition|dispo?'
const headerOf = (words: string): RegExp =>
  new RegExp(`^((${WHOSE}|${words}) ?)+(( ?(code|cd|desc|description|type|to|\\d+)))*$`)

/** Under any other, "DEC" is a month, or something that was declined. */
const OF_THE_PERSON = headerOf(`${STATUS}|${DISCHARGE}|vital|life|living|exit`)
/** Where a membership does not expire, but a patient does. */
const OF_A_STAY = new RegExp(`\\b(${DISCHARGE}|vital)\\b|^((patient|pt) (${STATUS})|(final )?disposition)\\b`)
const OF_A_BILL = new RegExp(`\\b(${DISCHARGE}) (${STATUS})\\b`)

const EXPIRED = /^((patient|pt|client|resident) )?expired($| (at|in|on|place|or did not)\b| \d)/
/** UB-04's patient discharge status. */
const CODES_OF_DEATH = /^(20|4[012])$/

/** The test of a cell without its code, for a header of the person's status or of why they are no longer reached. */
export function deathCodeTest(header: string, isReason: boolean): ((text: string) => boolean) | undefined {
  const isOfPerson = OF_THE_PERSON.test(header.replace(/ reason\b/, ''))
  if (!isOfPerson && !isReason) return undefined
  const isOfStay = isOfPerson && OF_A_STAY.test(header)
  const isOfBill = isOfPerson && OF_A_BILL.test(header)
  return (text) => {
    const words = foldWords(text)
    return words === 'dec' || (isOfStay && EXPIRED.test(words)) || (isOfBill && CODES_OF_DEATH.test(words))
  }
}

/** A survey's ways to give no answer. */
const NOT_TOLD = /^(client )?((doesnt|does not|dont) know|prefers? not to (answer|say)|refused)$/
const NOT_KNOWN = /^(7{1,3}|8{1,4}|9{1,3}[78]?|9999)( 0)?$/
/** Under these, 99 is a year or an age, or is said only of someone who died. */
const DETAIL_OF_DEATH = /\b(date|dt|year|yr|month|mo|days?|age|time|cause|place|manner|location|reason|source)\b/

/** Whether a cell under a header about a death leaves it open. */
export function leavesDeathOpen(header: string, text: string): boolean {
  const words = foldWords(text)
  return NOT_TOLD.test(words) || (NOT_KNOWN.test(words) && !DETAIL_OF_DEATH.test(header))
}

import { abbreviate } from '../../person/addresses/street.ts'
import { readEmails } from '../../person/email.ts'
import { readPhones } from '../../person/phone.ts'
import type { BuiltInType } from '../../protect/detect/detection.ts'
import type { Span } from '../../text/edits.ts'
import { foldWords } from '../../text/fold.ts'
import { type LexiconEntry, type PeopleLexicon, PHONE_ENDING, plainId } from './lexicon.ts'

export interface ValueFind extends Span {
  type: BuiltInType
  holders: number[]
}

interface Run extends Span {
  text: string
}

const EMAIL = /[\p{L}\p{N}_][\p{L}\p{N}._%+'-]{0,63} ?(?:@|[([]at[)\]]) ?[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,6}/giu
const RUN = /[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu
const MOST_RUNS = 7
const MOST_RUNS_IN_ID = 5
/** A short number is an id only where the text says so. */
const CUES = 'id|client|case|member|patient|donor|participant|record|file|ref|no|number'
const ID_CUE = new RegExp(String.raw`\b(?:${CUES})\b\.?[ :#]{0,3}$`, 'i')
/** "case20418", or a long number after any word, as in "scan20418.pdf". */
const ID_AFTER_CUE = new RegExp(String.raw`^(?:(?:${CUES})(?=\d{3})|[a-z]{3,}(?=\d{5}))(\d+)$`, 'i')

/** The emails, phones, addresses, postcodes and ids of known people, however they are spaced. */
export function findValues(lexicon: PeopleLexicon, text: string): ValueFind[] {
  const finds: ValueFind[] = []
  if (/@|[([]at[)\]]/i.test(text)) {
    for (const { 0: written, index } of text.matchAll(EMAIL)) {
      const holders = readEmails(written).value.flatMap((email) => lexicon.holders('email', email))
      if (holders.length > 0) finds.push({ type: 'EMAIL', start: index, end: index + written.length, holders })
    }
  }
  if (!/\d/.test(text)) return finds

  const runs = Array.from(text.matchAll(RUN), ({ 0: run, index }) => ({
    text: run,
    start: index,
    end: index + run.length,
  }))
  for (let first = 0; first < runs.length; first++) {
    if (!/\d/.test(runs[first].text + (runs[first + 1]?.text ?? ''))) continue
    const find = longestValue(lexicon, text, runs.slice(first, first + MOST_RUNS))
    if (!find) continue
    finds.push(find)
    while (runs[first + 1]?.end <= find.end) first++
  }
  return finds
}

function longestValue(lexicon: PeopleLexicon, text: string, runs: readonly Run[]): ValueFind | undefined {
  const { start } = runs[0]
  let longest: ValueFind | undefined
  for (const [at, { end }] of runs.entries()) {
    if (at > 0 && !/^[\s().,/_-]{1,3}$/.test(text.slice(runs[at - 1].end, runs[at].start))) break
    const written = text.slice(start, end)
    const offer = (type: BuiltInType, entry: LexiconEntry, value: string): void => {
      const holders = lexicon.holders(entry, value)
      if (holders.length > 0) longest = { type, start, end, holders }
    }
    const glued = ID_AFTER_CUE.exec(written)?.[1]
    if (glued) offer('ACCOUNT_ID', 'id', plainId(glued))
    const id = plainId(written)
    if (at < MOST_RUNS_IN_ID && mayBeId(written, id, text.slice(Math.max(0, start - 16), start)))
      offer('ACCOUNT_ID', 'id', id)
    const postcode = written.replace(' ', '').toLowerCase()
    if (at < 2 && postcode.length >= 5) offer('LOCATION', 'postcode', postcode)
    if (at > 0 && /^\d/.test(written) && /\p{L}/u.test(written))
      offer('LOCATION', 'address', abbreviate(foldWords(written)))
    if (written.length >= PHONE_ENDING && /^[\d\s().-]+$/.test(written)) {
      const sign = text[start - 1] === '+' ? '+' : ''
      if (/^\d{3}[ .-]?\d{4}$/.test(written)) offer('PHONE', 'phone-ending', written.replace(/\D/, ''))
      for (const phone of readPhones(sign + written).value) offer('PHONE', 'phone', phone)
    }
  }
  return longest
}

function mayBeId(written: string, id: string, before: string): boolean {
  if (!/\d/.test(id)) return false
  if (/\D/.test(id)) return id.length >= (/[\s,]/.test(written) ? 5 : 3)
  // Amounts, times and dates fall into groups too, so a number in groups must be long.
  if (/\D/.test(written)) return id.length >= 9 || (id.length >= 6 && /^\d+[- ]\d+$/.test(written))
  return written.length >= 5 || ID_CUE.test(before)
}

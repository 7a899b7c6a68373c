import { foldText } from '../text/fold.ts'
import { wordSet } from '../text/word-list.ts'
import { formalNamesOf, isCommonGivenName } from './names/given-names.ts'
import { nothingRead } from './placeholders.ts'
import { LONGEST_CONTACT_CELL, NONE, placeholder, type Reading, understood, unreadable } from './reading.ts'
import type { PersonRecord } from './record.ts'

const ADDRESS = /[a-z0-9_][a-z0-9._%+'-]{0,63}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})+/g
const FILLER_MAILBOXES = wordSet(`
  none no na n-a noemail no.email no-email no_email nomail noreply no-reply donotreply unknown declined refused
  notprovided null test fake nobody noone email xxx
`)
const FILLER_DOMAIN = /^(none|noemail|no-email|nomail|unknown|null)\.[a-z]+$/

/** Gmail ignores dots and anything after a plus. Elsewhere either may name another mailbox. */
function standardAddress(address: string, mailbox: string, domain: string): string {
  if (domain !== 'gmail.com' && domain !== 'googlemail.com') return address
  return `${mailbox.replace(/\+.*|\./g, '')}@gmail.com`
}

/** Every address in a cell, in lower case, without display names or "mailto:". */
export function readEmails(text: string): Reading<readonly string[]> {
  if (text.length > LONGEST_CONTACT_CELL) return unreadable(NONE)
  const folded = foldText(text)
  const found = (folded.includes(' ') ? folded.replace(/ ?(@|[([]at[)\]]) ?/g, '@') : folded).match(ADDRESS)
  if (!found) return nothingRead(text, NONE)
  const emails: string[] = []
  for (const address of found) {
    const at = address.indexOf('@')
    const mailbox = address.slice(0, at)
    const domain = address.slice(at + 1)
    if (FILLER_MAILBOXES.has(mailbox) || FILLER_DOMAIN.test(domain)) continue
    const email = standardAddress(address, mailbox, domain)
    if (!emails.includes(email)) emails.push(email)
  }
  // The copy has no spare capacity, which counts when a million records hold one each.
  return emails.length > 0 ? understood(emails.slice()) : placeholder(NONE)
}

const SHARED_MAILBOX =
  /famil|household|^the.+s$|^(info|office|admin|contact|hello|home|team|staff|mail|sales|frontdesk|reception)$/

/**
 * Whether nothing in an address says that it is someone else's or a household's. People give their partner's address,
 * and "jpalmer" is not Michelle Palmer's.
 */
export function mailboxFits(
  email: string,
  { given, middle, family }: Pick<PersonRecord, 'given' | 'middle' | 'family'>,
): boolean {
  const mailbox = email.slice(0, email.indexOf('@')).replace(/\+.*/, '')
  const letters = mailbox.replace(/[^a-z]/g, '')
  if (SHARED_MAILBOX.test(letters)) return false
  const surnames = family.split(' ').filter((word) => word.length > 1 && letters.includes(word))
  const rest = surnames.reduce((text, surname) => text.replace(surname, ''), letters)
  const firstNames = [given.replaceAll(' ', ''), ...given.split(' '), ...formalNamesOf(given)].filter(
    (name) => name.length > 1,
  )
  const isOwnName = (word: string): boolean => [word, ...formalNamesOf(word)].some((name) => firstNames.includes(name))
  if (isOwnName(rest)) return true

  const starts = Array.from({ length: rest.length }, (_, cut) => rest.slice(0, rest.length - cut))
  const isWord = (start: string): boolean => start.length > 3 || mailbox.split(/[^a-z]/).includes(start)
  const firstName = starts.find(
    (start) => start.length > 2 && (isOwnName(start) || (isWord(start) && isCommonGivenName(start))),
  )
  if (firstName !== undefined) {
    const after = rest.slice(firstName.length)
    const namesPartner =
      /^and./.test(after) ||
      [after, after.replace(/^[ny]/, '')].some((name) => name.length > 2 && isCommonGivenName(name))
    return isOwnName(firstName) && (after === middle || !namesPartner)
  }
  if (surnames.length === 0) return true
  const isPlural = rest === 's' && letters.endsWith('s') && !letters.startsWith(`s${surnames[0]}`)
  const initials = [given[0], ...firstNames.map((name) => name[0])]
  return !isPlural && initials.includes(rest[0]) && (rest.length <= 2 || given.startsWith(rest))
}

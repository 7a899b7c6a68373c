import type { SourceColumns } from '../../person/column-plan.ts'
import { anothersDeathTest } from '../../person/columns/bereaved.ts'
import { withoutCode } from '../../person/consent/coded-value.ts'
import { channelsRuledOut, limitColumn, limitsIn } from '../../person/consent/contact-limits.ts'
import { channelsOffered } from '../../person/consent/contact-questions.ts'
import { marksDeath } from '../../person/consent/death-marks.ts'
import { MAY_TELL_OF_DEATH, needsRulesOfDeath, withoutOwnName } from '../../person/consent/death-notes.ts'
import {
  channelsOfHeader,
  consentHeaderSense,
  deathMarkTest,
  holdsNotes,
  isDod,
  loneCodeReader,
  loneDeathTest,
  mayHoldContactCodes,
  roleOf,
  saysDeceased,
  saysLiving,
} from '../../person/consent/headers.ts'
import { readLimitedYes } from '../../person/consent/limited-yes.ts'
import { likelyRefusalsIn } from '../../person/consent/note-model/likely-refusals.ts'
import { refusalsInText, sharingLimitsIn } from '../../person/consent/notes.ts'
import { refusesRelease, releaseRefusalTest } from '../../person/consent/releases.ts'
import { unsafeChannelsIn } from '../../person/consent/unsafe-channels.ts'
import {
  isPlainNo,
  mayBeNo,
  type Restriction,
  readAnswer,
  readOptOut,
  restrictionsIn,
  restrictionsNamedBy,
} from '../../person/consent/words.ts'
import { isDateLike } from '../../person/date.ts'
import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { answerColumns, type ConsentColumns, isPassedOver } from './read-consent.ts'

export { CHANNELS, type Channel } from '../../person/consent/words.ts'
export type { Restriction }

/** A column that can limit how a person is approached. */
export interface RestrictingColumn {
  read(text: string): readonly Restriction[]
  /** For a column about particular restrictions: those, and what its cell says for them. */
  about?: { kinds: readonly Restriction[]; no: string }
  /** A reason may outlive its no, so it counts only where no column holds the no itself. */
  isDetail?: boolean
}

const NONE: readonly Restriction[] = []

/** Each as a note would say it. */
export const OPT_OUT_WORDS: Record<Restriction, string> = {
  email: 'Do not email',
  phone: 'Do not call',
  post: 'Do not mail',
  sms: 'Do not text',
  solicit: 'Do not solicit',
  share: 'Do not share',
  deceased: 'Deceased',
}

export const restrictionsInNote = (text: string): Restriction[] =>
  [
    ...refusalsInText(text, 'notes'),
    ...unsafeChannelsIn(text),
    ...likelyRefusalsIn(text).filter((kind) => kind !== 'deceased' || !needsRulesOfDeath(text)),
  ].filter((kind) => kind !== 'all')

/** A code of several words may be worded as a note is: "Take off mailing list". */
const restrictionsInCodes = (text: string): Restriction[] => [
  ...new Set([
    ...restrictionsIn(text),
    ...(/\S \S+ \S/.test(text) ? refusalsInText(text, 'notes') : []).filter((kind) => kind !== 'all'),
  ]),
]

/** "DO NOT CALL" beside a number. "No email" there only says that there is none. */
const restrictionsBesideValue = (text: string): readonly Restriction[] =>
  /\bdo ?n[o'’]?t |\bdeceased\b(?!\S)|\bunsubscribed(?!\S)/i.test(text) ? restrictionsIn(text) : NONE

/** Staff write "DO NOT CONTACT" and "deceased" into a name, where everyone will see it. */
export function isNameField(field: string | undefined): boolean {
  return ['title', 'first_name', 'middle_name', 'last_name', 'suffix', 'full_name', 'nickname'].includes(field ?? '')
}

/** Reads columns such as "Email opt-in", "NOMAIL" and "Deceased", and lists such as "Do Not Mail|Do Not Call". */
export function restrictingColumn(header: string, field?: string): RestrictingColumn | undefined {
  const found = field ? columnOfRefusals(header, field) : withReleases(header, columnOfRefusals(header))
  // Under "Do not contact", "Email only" is what is refused.
  const limit = limitColumn(header)
  const isOfNo = consentHeaderSense(header)?.refuses || (limit && ['mark', 'detail'].includes(limit.reading))
  const words = foldWords(header)
  if (field || isOfNo || !(found || ASKS_HOW_TO_REACH.test(words))) return found
  // Under "Email preference", "Text only" is a format.
  const isOfEmail = restrictionsNamedBy(words).join() === 'email'
  const ruledOut = (text: string): readonly Restriction[] =>
    isOfEmail && /^\W*text\W+only\W*$/i.test(text)
      ? NONE
      : channelsRuledOut(text).filter((kind) => found?.about?.kinds.includes(kind) ?? true)
  return { ...found, read: memoize((text) => [...new Set([...(found?.read(text) ?? NONE), ...ruledOut(text)])]) }
}

/** Adds the no to research or sharing that a header asks about, or that stands among codes. */
function withReleases(header: string, found: RestrictingColumn | undefined): RestrictingColumn | undefined {
  // A no under "Research consent" already withholds from everything.
  const answersNo = roleOf(header) ? undefined : releaseRefusalTest(header)
  if (!answersNo && !mayHoldContactCodes(header)) return found
  const read = (text: string): readonly Restriction[] => {
    const others = found?.read(text) ?? NONE
    return !others.includes('share') && (answersNo?.(text) || refusesRelease(text)) ? [...others, 'share'] : others
  }
  return { ...found, read: memoize(read) }
}

/** Under a header that tells nothing, it takes several words. Most such cells are ids and figures. */
function orReleases(read: RestrictingColumn['read']): RestrictingColumn['read'] {
  const refuses = memoize(refusesRelease)
  return (text) => (/\p{L}\W* \W*\p{L}|\p{sc=Han}/u.test(text) && refuses(text) ? [...read(text), 'share'] : read(text))
}

/** A column about something else, such as why no mail is sent, may still tell of a death. */
function orDeath(header: string, found: RestrictingColumn): RestrictingColumn {
  const isDeath = loneDeathTest(header)
  if (!isDeath || found.about?.kinds.includes('deceased')) return found
  return { ...found, read: memoize((text) => (isDeath(text) ? [...found.read(text), 'deceased'] : found.read(text))) }
}

const ASKS_HOW_TO_REACH =
  /^(?!.*\b(emergency|spouse|partner|employer)\b).*\b(prefer\w*|(how|way|ok)\b.*\b(contact(ed)?|reach(ed)?|in touch|hear from)|(contact|reach) (\w+ )?(by|via)|(mail(ing)?|contact|communications?) (options?|choices?|wishes|channels?))\b/

function columnOfRefusals(header: string, field?: string): RestrictingColumn | undefined {
  if (isNameField(field))
    return { read: (text) => (marksDeath(text) ? ['deceased', ...restrictionsIn(text)] : restrictionsIn(text)) }
  if (field === 'phone' || field === 'email' || field === 'address') return { read: restrictionsBesideValue }
  if (field !== undefined && field !== 'contact_type') return undefined
  if (saysLiving(header)) return { read: memoize((text) => (isPlainNo(text) ? ['deceased'] : restrictionsIn(text))) }
  const sense = consentHeaderSense(header)
  const kinds = saysDeceased(header) ? ['deceased' as const] : sense ? channelsOfHeader(header) : NONE
  if (kinds.length === 0) {
    const read = readerOfCodes(header, field, field || sense ? NONE : channelsOffered(header))
    const limit = !field && !sense && limitColumn(header)
    if (!limit) return read && { read }
    const limited = (text: string): Restriction[] => limitsIn(limit, text).filter((kind) => kind !== 'all')
    const own = limit.kinds.filter((kind) => kind !== 'all')
    const no = limit.reading === 'mark' ? 'Yes' : limit.reading === 'leave' ? 'No' : undefined
    return {
      read: memoize((text) => [...new Set([...limited(text), ...(read?.(text) ?? NONE)])]),
      about: no && own.length > 0 ? { kinds: own, no } : undefined,
      isDetail: limit.reading === 'detail',
    }
  }
  const refuses = sense?.refuses ?? true
  const isMarked = kinds[0] === 'deceased' ? deathMarkTest(header) : (text: string) => readOptOut(text) !== 'none'
  const read = memoize((text) => ((refuses ? isMarked(text) : withholdsLeave(text)) ? kinds : NONE))
  return { read, about: { kinds, no: refuses ? 'Yes' : 'No' } }
}

function withholdsLeave(text: string): boolean {
  const answer = readAnswer(text)
  return answer === 'no' || (answer === 'unclear' && !isDateLike(text) && mayBeNo(text))
}

function readerOfCodes(
  header: string,
  field: string | undefined,
  offered: readonly Restriction[],
): RestrictingColumn['read'] | undefined {
  // A nought under "Letters" is a count.
  if (offered.length > 0)
    return memoize((text) => (isPlainNo(text) && !/\d/.test(withoutCode(text)) ? offered : restrictionsInCodes(text)))
  if (field || mayHoldContactCodes(header)) return memoize(restrictionsInCodes)
  return holdsNotes(header) ? restrictionsInNote : undefined
}

const GIVES_DOD_ANOTHER_SENSE =
  /\b(doa|d o a|admi(t|tted|ssion)|ward|length of stay|los|delivery|diagnosis)\b|^((gift|donation) )?(amount|amt)\b|^(gift|donation)$/

/** Whether "DOD" is a date of death: beside a date of birth, and with no stay or gift that it could date. */
export function dodTellsOfDeath({ headers, mapping }: SourceColumns): boolean {
  return (
    mapping.columns.some(({ field }) => field === 'dob') &&
    !headers.some((header) => GIVES_DOD_ANOTHER_SENSE.test(foldWords(header)))
  )
}

const optOutsOfYes = memoize((text): readonly Restriction[] => {
  const limit = readLimitedYes(text)
  return limit === undefined || limit === 'unclear' ? NONE : limit
})

/** The opt-outs that come with a yes, as in "Yes, no texts". */
export function optOutsInAnswers(
  consent: Partial<ConsentColumns> | undefined,
  cells: readonly string[],
): { kind: Restriction; column: number }[] {
  return answerColumns(consent).flatMap((column) => optOutsOfYes(cells[column]).map((kind) => ({ kind, column })))
}

/** A no to one channel keeps nobody out of an export: it travels with the person, so that their CRM honours it. */
export function restrictionReader({
  headers,
  mapping,
  consent,
}: SourceColumns & { consent?: Partial<ConsentColumns> }): (
  cells: readonly string[],
) => { kind: Restriction; column: number }[] {
  const all = headers.map((header, column): RestrictingColumn | undefined => {
    const field = mapping.columns.find((mapped) => mapped.column === column)?.field
    const found = restrictingColumn(header, field)
    if (field || isPassedOver(consent, column)) return found
    if (found) return holdsNotes(header) && !mayHoldContactCodes(header) ? found : orDeath(header, found)
    const read = loneCodeReader(header)
    return read && { read: orReleases(read) }
  })
  // A no may have ended since its reason was written. A death has not.
  const countsInDetail = (kind: Restriction): boolean =>
    kind === 'deceased' || !all.some((found) => found?.about?.kinds.includes(kind))
  const columns = all.flatMap((found, column) => {
    if (found?.isDetail) return [{ column, read: (text: string) => found.read(text).filter(countsInDetail) }]
    const isUnmarked = found?.about && isPassedOver(consent, column)
    return found && !isUnmarked ? [{ column, read: found.read }] : []
  })
  for (const own of columns)
    if (isDod(headers[own.column]) && !dodTellsOfDeath({ headers, mapping })) own.read = restrictionsIn
  const notes = [...headers.keys()].filter((column) => holdsNotes(headers[column]) || consent?.notes?.includes(column))
  const names = mapping.columns.filter(({ field }) => isNameField(field))
  const hasAnswers = answerColumns(consent).length > 0
  const isAnothersDeath = anothersDeathTest({ headers, mapping })
  return (cells) => {
    const found = hasAnswers ? optOutsInAnswers(consent, cells) : []
    for (const { column, read } of columns) {
      const isNamedDeath = notes.includes(column) && MAY_TELL_OF_DEATH.test(cells[column])
      const text = isNamedDeath
        ? withoutOwnName(cells[column], names.map((name) => cells[name.column]).join(' '))
        : cells[column]
      const kinds = read(text)
      if (kinds.length === 0) continue
      for (const kind of kinds) {
        if (kind === 'deceased' && isAnothersDeath?.(cells, column)) continue
        if (!found.some((one) => one.kind === kind && one.column === column)) found.push({ kind, column })
      }
    }
    // Wherever a note could withhold the person, it can keep them out of releases.
    for (const column of notes) {
      if (found.some((one) => one.kind === 'share' && one.column === column)) continue
      for (const kind of sharingLimitsIn(cells[column])) found.push({ kind, column })
    }
    return found
  }
}

/** For a column about one channel or activity, such as "Do not email" or "Photo consent": whether a cell says no. */
export function narrowRefusalTest(header: string): ((text: string) => boolean) | undefined {
  if (roleOf(header) !== 'narrow') return undefined
  return consentHeaderSense(header)?.refuses
    ? (text) => readOptOut(text) !== 'none'
    : (text) => readAnswer(text) === 'no'
}

import { foldWords } from '../text/fold.ts'
import { memoize } from '../text/memoize.ts'
import { clue, joinClues } from './clues.ts'
import type { ColumnReader, RowReader } from './column-reader.ts'
import type { Field } from './fields.ts'
import { readFullName } from './names/full-name.ts'
import { genderOf } from './names/given-names.ts'
import {
  isStandInName,
  type Name,
  NO_NAME,
  readFamilyName,
  readGivenName,
  readMiddleName,
  readSuffix,
} from './names/name.ts'
import { LONGEST_NAME, takeTitles, wordsOfName } from './names/name-cell.ts'
import { GENERATIONS } from './names/name-words.ts'
import {
  asHousehold,
  asOrganization,
  hintsAtParty,
  kindOfType,
  type Party,
  readParty,
  SURNAME_LIKE_WORDS,
} from './parties.ts'
import { isPlaceholder, nothingRead } from './placeholders.ts'
import { isYes } from './read-evidence.ts'
import { NONE, type Reading, understood } from './reading.ts'
import type { PartyKind } from './record.ts'

/** What one cell says of a name. */
interface NameCell extends Name {
  /** Set if the cell may be part of a couple's or an organization's name. */
  hintsAtParty?: boolean
}

const WIFE_BY_HIS_NAME: readonly string[] = [clue('tag', 'mrs')]
const UNNAMED: readonly string[] = [clue('tag', 'unnamed')]
const NOBODY: Party = { ...NO_NAME, kind: 'none' }

function withHint(read: (text: string) => Reading<Name>): (text: string) => Reading<NameCell> {
  return (text) => {
    const reading = read(text)
    return hintsAtParty(text) ? { ...reading, value: { ...reading.value, hintsAtParty: true } } : reading
  }
}

/** Spanish and Portuguese forms have a column for each of two surnames. */
function familyNameReader(reader: ColumnReader): RowReader<NameCell> {
  const isInOneCase = reader.share('last_name', (text) => !/[A-Z][a-z]/.test(text)) > 0.9
  const columns = reader.fields<NameCell>(
    'last_name',
    NO_NAME,
    withHint((text) => readFamilyName(text, isInOneCase)),
  )
  if (columns.length === 1) return columns[0]
  return (row) =>
    columns.reduce<NameCell>((all, read) => {
      const name = read(row)
      return {
        ...NO_NAME,
        family: `${all.family} ${name.family}`.trim(),
        suffix: all.suffix || name.suffix,
        clues: joinClues(all.clues, name.clues),
        hintsAtParty: all.hintsAtParty || name.hintsAtParty,
      }
    }, NO_NAME)
}

/** Several columns of whole names are alternatives: the first that the row fills counts. */
function fullNameReader(reader: ColumnReader): RowReader<NameCell> {
  const columns = reader.fields<NameCell>('full_name', NO_NAME, withHint(readFullName))
  if (columns.length <= 1) return columns[0] ?? (() => NO_NAME)
  return (row) => columns.map((read) => read(row)).find((name) => name !== NO_NAME) ?? NO_NAME
}

/** A salutation column may also hold "Dear Ann" or "Mr. Smith". Only its titles are read. */
function readTitle(text: string): Reading<NameCell> {
  const tokens = wordsOfName(text.slice(0, LONGEST_NAME))
  const hasTwo = tokens.includes('and')
  const sex = takeTitles(tokens, 0)
  return understood({ ...NO_NAME, sex, hintsAtParty: hasTwo && tokens.length === 0 })
}

function readNickname(text: string): Reading<Name> {
  const suffix = GENERATIONS.get(foldWords(text))
  if (suffix) return understood({ ...NO_NAME, suffix })
  const reading = readGivenName(text)
  return { ...reading, value: { ...NO_NAME, given: reading.value.given } }
}

/** Adds to a name the clues from columns of further names. */
function furtherNameReader(reader: ColumnReader): (row: number, name: Party) => Party {
  const columns = [
    ...reader.fields('nickname', NO_NAME, readNickname),
    ...reader.fields('other_last_name', NO_NAME, (text) => readFamilyName(text)),
    ...reader.fields('other_name', NO_NAME, readFullName),
  ]
  return (row, name) => {
    for (const read of columns) {
      const other = read(row)
      // A preferred name is often written whole, and a greeting may name a couple.
      const given = other.given.endsWith(` ${name.family}`)
        ? other.given.slice(0, -name.family.length - 1)
        : other.given
      const isNew = given !== '' && given !== name.given && given !== name.family && !given.includes(' and ')
      if (isNew) name.clues = joinClues(name.clues, [clue('given', given)])
      if (other.family !== '' && other.family !== name.family)
        name.clues = joinClues(name.clues, [clue('family', other.family)])
      name.suffix ||= other.given + other.family === '' ? other.suffix : ''
    }
    return name
  }
}

/** What the row's type columns say it is. */
function declaredKindReader(reader: ColumnReader): RowReader<PartyKind | ''> {
  const columns = [
    ...reader.fields<PartyKind | ''>('is_organization', '', (text) => understood(isYes(text) ? 'organization' : '')),
    ...reader.fields<PartyKind | ''>('contact_type', '', (text) => understood(kindOfType(text))),
  ]
  return (row) => {
    let kind: PartyKind | '' = ''
    for (const read of columns) {
      const said = read(row)
      if (kind === '' || said === 'none') kind = said
    }
    return kind
  }
}

/** Reads who a row stands for. A full-name column stands in for a part that has no column, or for a blank name. */
export function nameReader(reader: ColumnReader): RowReader<Party> {
  const title = reader.field<NameCell>('title', NO_NAME, readTitle)
  const givenName = reader.field<NameCell>('first_name', NO_NAME, withHint(readGivenName))
  const middleName = reader.field('middle_name', NO_NAME, readMiddleName)
  const familyName = familyNameReader(reader)
  const suffix = reader.field('suffix', NO_NAME, readSuffix)
  const fullName = fullNameReader(reader)
  const withFurtherNames = furtherNameReader(reader)
  const declaredKind = declaredKindReader(reader)
  const organizations = reader.fields('organization', '', (text) =>
    isPlaceholder(text) || text.length > LONGEST_NAME ? nothingRead(text, '') : understood(text),
  )
  const hasBothParts = reader.columnsOf('first_name').length > 0 && reader.columnsOf('last_name').length > 0

  const partyOf = memoize((text) => readParty(text) ?? false)
  const organizationOf = memoize(asOrganization)
  const cellsOf = (row: number, ...fields: Field[]): string[] =>
    fields
      .flatMap((field) => reader.columnsOf(field).map(({ column }) => reader.cell(row, column).trim()))
      .filter(Boolean)

  return (row) => {
    const titles = title(row)
    const first = givenName(row)
    const middle = middleName(row)
    const last = familyName(row)
    const whole = fullName(row)
    const full: NameCell = hasBothParts && (first.given !== '' || last.family !== '') ? NO_NAME : whole
    const person = withFurtherNames(row, {
      kind: 'person',
      given: first.given || full.given,
      middle: middle.middle || first.middle || (first.given === '' || first.given === full.given ? full.middle : ''),
      family: last.family || full.family,
      suffix: suffix(row).suffix || last.suffix || first.suffix || middle.suffix || whole.suffix,
      sex: first.sex || last.sex || full.sex || titles.sex,
      clues: joinClues(joinClues(first.clues, last.clues), joinClues(middle.clues, full.clues)),
    })
    const declared = declaredKind(row)
    let organization = ''
    for (const read of organizations) organization = [organization, read(row)].find(Boolean) ?? ''
    const isNamed = person.given !== '' || person.family !== ''
    // Beside a first name in its own column, however it is spelled, Church is a surname.
    const isLastOfParty = last.hintsAtParty && !(SURNAME_LIKE_WORDS.has(last.family) && /^[a-z]+$/.test(first.given))
    const mayBeParty = first.hintsAtParty || isLastOfParty || full.hintsAtParty || (titles.hintsAtParty && isNamed)

    if (declared === 'none') return { ...person, kind: 'none' }
    if (
      mayBeParty ||
      declared === 'organization' ||
      (declared === 'couple' && first.given === '') ||
      (!isNamed && organization)
    ) {
      const parts = cellsOf(row, 'first_name', 'last_name').join(' ')
      const name = full === NO_NAME && parts !== '' ? parts : (cellsOf(row, 'full_name')[0] ?? parts)
      const written = organization && (declared === 'organization' || !isNamed) ? organization : name
      const party = partyOf(titles.hintsAtParty && written === name ? `${cellsOf(row, 'title')[0]} ${name}` : written)
      // The employer beside an anonymous donor did not make the gift.
      const own = declared === 'organization' || name === '' ? party : partyOf(name)
      if ((party && party.kind === 'none') || (own && own.kind === 'none')) return NOBODY
      if (declared === 'organization') return organizationOf(written.slice(0, LONGEST_NAME))
      if (party) return party.kind === 'couple' && person.suffix ? { ...party, suffix: person.suffix } : party
      if (declared === 'couple' && first.given === '') return asHousehold(written)
      if (!isNamed && organization && declared !== 'person') return organizationOf(written)
    }
    if (!isNamed || isStandInName(person.given, person.family)) {
      // "Guest" and "Baby Girl" are no names, yet they say that the row is not the one whose email it gives.
      const isSomeoneElse = cellsOf(row, 'first_name', 'last_name', 'full_name').some((text) =>
        /\b(guest|baby|child|doe|spouse)\b/i.test(text),
      )
      return { ...NO_NAME, kind: 'person', sex: isNamed ? '' : person.sex, clues: isSomeoneElse ? UNNAMED : NONE }
    }
    if (
      person.sex === 'f' &&
      genderOf(person.given) === 'm' &&
      cellsOf(row, 'title', 'first_name', 'full_name').some(isMrs)
    )
      person.clues = joinClues(person.clues, WIFE_BY_HIS_NAME)
    return person
  }
}

const isMrs = (text: string): boolean => /\b(mrs|mme|madame|sra|senora|frau|mevr)\b/.test(foldWords(text))

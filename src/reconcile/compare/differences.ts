import { ADDRESS_FIELDS, type Field } from '../../person/fields.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { PersonRecord } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import { restrictingColumn } from '../consent/channels.ts'
import { readDayRange } from '../consent/consent-dates.ts'
import { consentUseOf } from '../consent/read-consent.ts'
import { readAmount } from '../giving/money.ts'
import type { Member, People } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'

/** One thing in which a person's rows in the two systems differ. */
export interface Difference {
  field: string
  /** `lost`: the new system has nothing where the old had a value. */
  change: 'lost' | 'added' | 'differs'
  old: { member: Member; text: string }
  new: { member: Member; text: string }
  /** The new system's header for it, if it has one. */
  column?: string
  /** A reviewer has chosen or corrected the old value. */
  isOldChosen: boolean
}

/** What is compared, whichever way each system lays it out. */
interface Aspect {
  name: string
  fields: readonly Field[]
  /** Normalized, so that case, accents, abbreviations and punctuation are set aside. */
  valuesOf(record: PersonRecord): readonly string[]
}

const CODES: readonly Field[] = ['postcode', 'phone', 'id_number']

/** "02134" or "02134-1001", and "2134". */
function lacksLeadingZero(old: string, fresh: string): boolean {
  const [before, after] = [old, fresh].map((text) => text.replace(/\.0+$|[\s()'-]/g, ''))
  return /^0\d+$/.test(before) && /^[1-9]\d+$/.test(after) && before.replace(/^0+/, '').startsWith(after)
}

const letters = (text: string): string => text.replaceAll(' ', '')

const ASPECTS: readonly Aspect[] = [
  {
    name: 'name',
    fields: ['first_name', 'middle_name', 'last_name', 'suffix', 'full_name'],
    // As one run of letters, since where a whole name divides is a guess.
    valuesOf: ({ given, middle, family, suffix }) => [letters(given + middle + family + suffix)],
  },
  {
    name: 'birth date',
    fields: ['dob', 'birth_year', 'birth_month', 'birth_day'],
    valuesOf: ({ birthDate }) => [birthDate],
  },
  { name: 'sex', fields: ['sex'], valuesOf: ({ sex }) => [sex] },
  { name: 'email', fields: ['email'], valuesOf: ({ emails }) => emails },
  { name: 'phone', fields: ['phone'], valuesOf: ({ phones }) => phones },
  {
    name: 'address',
    fields: ADDRESS_FIELDS,
    valuesOf: ({ address: { number, street, unit, building, city, region, postcode } }) =>
      street + city + postcode === ''
        ? []
        : [[letters(number + street + unit + building), letters(city), region, postcode].join('\t')],
  },
  { name: 'id number', fields: ['id_number'], valuesOf: ({ ids }) => ids },
]

/** Compares one person's rows in the old system with those in the new. */
export function differenceFinder(people: People): (olds: readonly Member[], news: readonly Member[]) => Difference[] {
  const { sources, plan } = people
  const cellsOf = sources.map(({ mapping }) =>
    ASPECTS.map(({ fields }) =>
      fields.flatMap((field) => mapping.columns.filter((mapped) => mapped.field === field).map(({ column }) => column)),
    ),
  )
  const othersOf = sources.map(otherColumns)

  const compareAspect = (
    aspect: Aspect,
    at: number,
    olds: readonly Member[],
    news: readonly Member[],
  ): Difference[] => {
    const read = (member: Member): Side => {
      const cells = cellsOf[member.source][at].filter((cell) => !isBlank(member.cells[cell]))
      const text = cells.map((cell) => member.cells[cell].trim()).join(aspect.name === 'name' ? ' ' : ', ')
      const values = aspect.valuesOf(people.recordOf(member)).filter(Boolean)
      // What the matcher cannot read is still a value that can be lost.
      return { member, text, cells, values: values.length > 0 || text === '' ? values : [foldWords(text)] }
    }
    const [target] = cellsOf[news[0].source][at].toSorted(
      (a, b) => Number(!isBlank(news[0].cells[a])) - Number(!isBlank(news[0].cells[b])),
    )
    const headers = sources[news[0].source].headers
    const isList = aspect.name === 'email' || aspect.name === 'phone'
    const column = isList ? headers[target] : cellsOf[news[0].source][at].map((cell) => headers[cell]).join(', ')
    const agree = aspect.name === 'address' ? addressesAgree(olds[0], news[0]) : undefined
    const found = differ(aspect.name, olds.map(read), news.map(read), column || undefined, agree)
    if (found.length === 0) return aspect.fields.flatMap((field) => lostZeros(field, olds, news))
    return aspect.name === 'address'
      ? found.map((one) => (one.change === 'differs' && hasLostAPart(one) ? { ...one, change: 'lost' } : one))
      : found
  }

  /** The matcher sees past a zero that a spreadsheet dropped from a code, but the post does not. */
  const lostZeros = (field: Field, olds: readonly Member[], news: readonly Member[]): Difference[] => {
    if (!CODES.includes(field)) return []
    const [before, after] = [olds, news].map((members) =>
      members.flatMap((member) =>
        sources[member.source].mapping.columns
          .filter((mapped) => mapped.field === field)
          .map(({ column }) => ({
            member,
            text: member.cells[column].trim(),
            header: sources[member.source].headers[column],
          })),
      ),
    )
    return before.flatMap((old): Difference[] => {
      const fresh = after.find(({ text }) => lacksLeadingZero(old.text, text))
      const name = field.replace('_', ' ')
      return fresh ? [{ field: name, change: 'lost', old, new: fresh, column: fresh.header, isOldChosen: false }] : []
    })
  }

  /** The new address is the old one without its street or its flat. */
  const hasLostAPart = ({ old, new: fresh }: Difference): boolean => {
    const [before, after] = [old, fresh].map(({ member }) => people.recordOf(member).address)
    const parts = ['number', 'street', 'unit', 'building', 'city', 'region', 'postcode'] as const
    return parts.every((part) => after[part] === '' || after[part] === before[part])
  }

  /** A part that one system has no column for is told of once, and not for each person. */
  const addressesAgree = (old: Member, fresh: Member): ((one: string, other: string) => boolean) => {
    const parts: Field[] = ['address', 'city', 'region', 'postcode']
    const has = ({ source }: Member, part: number): boolean =>
      sources[source].mapping.columns.some(({ field }) => field === parts[part])
    return (one, other) => {
      const [olds, news] = [one.split('\t'), other.split('\t')]
      return olds.every(
        (text, part) =>
          text === news[part] || (text === '' && !has(old, part)) || (news[part] === '' && !has(fresh, part)),
      )
    }
  }

  const compareOther = (cell: number, olds: readonly Member[], news: readonly Member[]): Difference[] => {
    const column = plan.targets[olds[0].source][cell]
    const read = (member: Member): Side[] => {
      const own = plan.targets[member.source].indexOf(column)
      if (!othersOf[member.source].includes(own)) return []
      const text = isBlank(member.cells[own]) ? '' : member.cells[own].trim()
      return [{ member, text, cells: [own], values: text === '' ? [] : [text] }]
    }
    const fresh = news.flatMap(read)
    const header = sources[news[0].source].headers[fresh[0]?.cells[0]]
    return fresh.length === 0 ? [] : differ(plan.headers[column], olds.flatMap(read), fresh, header, saySameThing)
  }

  const differ = (
    field: string,
    olds: Side[],
    news: Side[],
    column?: string,
    agree = (a: string, b: string): boolean => a === b,
  ): Difference[] => {
    const [before, after] = [olds, news].map((sides) => sides.flatMap(({ values }) => values))
    const lacking = olds.find(({ values }) => values.some((value) => !after.some((other) => agree(value, other))))
    const extra = news.find(({ values }) => values.some((value) => !before.some((other) => agree(other, value))))
    if (!lacking && !extra) return []
    const [old, fresh] = [lacking ?? olds[0], extra ?? news.find(({ text }) => text !== '') ?? news[0]]
    const change = !lacking ? 'added' : after.length === 0 ? 'lost' : 'differs'
    const { headers } = sources[old.member.source]
    const isOldChosen = old.member.edits.some(({ header }) => old.cells.includes(headers.indexOf(header)))
    return [{ field, change, old, new: fresh, column, isOldChosen }]
  }

  return (olds, news) => [
    ...ASPECTS.flatMap((aspect, at) =>
      [olds[0], news[0]].every(({ source }) => cellsOf[source][at].length > 0)
        ? compareAspect(aspect, at, olds, news)
        : [],
    ),
    ...othersOf[olds[0].source].flatMap((cell) => compareOther(cell, olds, news)),
  ]
}

interface Side {
  member: Member
  text: string
  cells: number[]
  values: readonly string[]
}

const isBlank = (text: string): boolean =>
  text.trim() === '' || (!/\d/.test(text) && isPlaceholder(text) && !/^no?$/i.test(text.trim()))

/** Each system has ids and times of change of its own, and opt-outs are compared by what they mean. */
function otherColumns({ headers, mapping, consent }: Source): number[] {
  return [...headers.keys()].filter((at) => {
    const field = mapping.columns.find(({ column }) => column === at)?.field
    const isCompared = ASPECTS.some(({ fields }) => field && fields.includes(field))
    const isOfSystem = at === mapping.idColumn || field === 'updated' || classifyLabel(headers[at]).holds === 'key'
    const isConsent =
      ['status', 'opt-out'].includes(consentUseOf(consent, at) ?? '') || restrictingColumn(headers[at])?.about
    return !isCompared && !isOfSystem && !isConsent
  })
}

/** The old system's columns that have no counterpart in the new one. */
export function columnsNotCarried(
  { sources, plan }: People,
  olds: readonly number[],
  news: readonly number[],
): string[] {
  const newFields = news.flatMap((at) => sources[at].mapping.columns.map(({ field }) => field))
  return olds.flatMap((source) => {
    const { headers, mapping } = sources[source]
    const ofAspects = mapping.columns.filter(({ field }) =>
      ASPECTS.some(({ fields }) => fields.includes(field) && !fields.some((other) => newFields.includes(other))),
    )
    const others = otherColumns(sources[source]).filter(
      // Lists of opt-outs are compared by what they mean.
      (cell) =>
        !/\b(solicit|contact|mail) codes?\b/.test(foldWords(headers[cell])) &&
        !news.some((at) => plan.targets[at].includes(plan.targets[source][cell])),
    )
    return [...ofAspects.map(({ column }) => column), ...others].map((cell) => headers[cell])
  })
}

const [YES, NO] = [/^(y|yes|t|true|1|x)$/, /^(n|no|f|false|0)$/]

/** "$1,200.00" and "1200", "3/14/2025" and "2025-03-14", "Y" and "true". */
function saySameThing(one: string, other: string): boolean {
  if (one === other) return true
  const [amount, otherAmount] = [readAmount(one), readAmount(other)]
  // A leading zero that is gone is a loss: the text was a code, and no amount.
  if (amount && otherAmount && !/^0\d/.test(one)) return amount.amount === otherAmount.amount
  const [words, otherWords] = [foldWords(one), foldWords(other)]
  if (words !== '' && letters(words) === letters(otherWords)) return true
  if ([YES, NO].some((answer) => answer.test(words) && answer.test(otherWords))) return true
  const [days, otherDays] = [readDayRange(one), readDayRange(other)]
  return (
    days !== undefined &&
    otherDays !== undefined &&
    [days.earliest, days.latest].some((day) => day === otherDays.earliest || day === otherDays.latest)
  )
}

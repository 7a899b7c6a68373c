import type { Field } from '../../../person/fields.ts'
import type { CellView, PersonView, RecordView } from '../../../reconcile/workspace/views.ts'
import { type ComparedTopic, recordValues, TOPICS } from './topics.ts'

/** A value that a reviewer may keep. */
export interface Offer {
  label: string
  value: string
  record: RecordView
  /** Choosing the value chooses all of these. */
  cells: CellView[]
  /** If it is kept whole, whatever columns its file spreads it over. */
  topic?: ComparedTopic
}

const [FULL_NAME, BIRTH_DATE, ADDRESS] = ['full_name', 'dob', 'address'].map(
  (wanted) => TOPICS.find(({ name }) => name === wanted) as ComparedTopic,
)
const NAME = { ...FULL_NAME, fields: FULL_NAME.fields.filter((field) => field !== 'title') }

const isOf = ({ fields }: ComparedTopic, { field }: Pick<CellView, 'field'>): boolean =>
  field !== undefined && fields.includes(field)
const has = ({ cells }: RecordView, ...fields: Field[]): boolean =>
  cells.some(({ field, value }) => value !== '' && field && fields.includes(field))

/** Names that all come in parts are chosen part by part, and dates that all stand in one column as they are written. */
function wholeTopics(records: RecordView[]): ComparedTopic[] {
  const anyHas = (...fields: Field[]): boolean => records.some((record) => has(record, ...fields))
  return [
    ...(anyHas('full_name') ? [NAME] : []),
    ...(anyHas('birth_year', 'birth_month', 'birth_day') ? [BIRTH_DATE] : []),
    ADDRESS,
  ]
}

/** The cells that put a record's whole value in the person's row. None if it is too little to stand for another's. */
function cellsOfWhole(topic: ComparedTopic, record: RecordView, records: RecordView[]): CellView[] {
  const cells = record.cells.filter((cell) => isOf(topic, cell) && !cell.fixed)
  const filled = (...fields: Field[]): CellView[] =>
    fields.flatMap((wanted) => cells.filter(({ field, value }) => field === wanted && value !== '')).slice(0, 1)
  if (topic === BIRTH_DATE) return filled('dob', 'birth_year')
  if (topic === ADDRESS)
    return records.some((one) => has(one, 'address')) ? filled('address') : filled('city', 'city_state_zip', 'postcode')
  const isInParts = !has(record, 'full_name') || (has(record, 'first_name') && has(record, 'last_name'))
  // Blank parts too, or another record's middle name would stay.
  return isInParts ? cells.filter(({ field }) => field !== 'full_name') : filled('full_name')
}

/** One birth date, or one phone number, is one value however it is written. */
function meaningOf({ cells: [{ field }], value, record }: Offer): string {
  if (isOf(BIRTH_DATE, { field }) && /^\d{8}$/.test(record.birthDate)) return record.birthDate
  return field === 'phone' ? value.replace(/[\s().-]/g, '') : value
}

const isSameValue = (one: Offer, other: Offer): boolean =>
  one.value === other.value || meaningOf(one) === meaningOf(other)
const isChosen = ({ cells }: Offer): boolean => cells.some(({ chosen }) => chosen)

/** For each field or other column on which the records disagree: an offer for each of its values. */
export function disagreements(
  records: RecordView[],
  locale: string,
  labelOf: (field: Field) => string,
): [label: string, offers: Offer[]][] {
  const topics = wholeTopics(records)
  const offersOf = (record: RecordView): Offer[] => [
    ...topics.flatMap((topic) => {
      const [whole] = recordValues(topic, record, locale)
      const cells = cellsOfWhole(topic, record, records)
      return whole && cells.length > 0 ? { label: labelOf(topic.name), value: whole.text, record, cells, topic } : []
    }),
    ...record.cells
      .filter((cell) => cell.value !== '' && !cell.fixed && !topics.some((topic) => isOf(topic, cell)))
      .map((cell) => ({ label: cell.column, value: cell.value, record, cells: [cell] })),
  ]
  const byLabel = new Map<string, Offer[]>()
  for (const offer of records.flatMap(offersOf)) {
    const offers = byLabel.get(offer.label) ?? []
    const same = offers.findIndex((earlier) => isSameValue(earlier, offer))
    if (same < 0) offers.push(offer)
    else if (isChosen(offer)) offers[same] = offer
    byLabel.set(offer.label, offers)
  }
  return [...byLabel].filter(([, offers]) => offers.length > 1)
}

/** What the person's row holds now in the place of the offer. */
export function valueInUse({ values, name, birthDate }: PersonView, { label, topic }: Offer): string {
  if (topic === NAME) return name
  if (topic === BIRTH_DATE) return birthDate
  const cells = topic
    ? topic.fields.flatMap((part) => values.find(({ field }) => field === part) ?? [])
    : values.filter(({ column }) => column === label)
  return cells.flatMap(({ value }) => value || []).join(', ')
}

/** A choice in one file's columns may have been overruled by a later one in another's. */
export function standingChoice(people: PersonView[], offers: Offer[]): Offer | undefined {
  const chosen = offers.filter(isChosen)
  const isInUse = ({ cells }: Offer): boolean =>
    people.some(({ values }) =>
      cells.every((cell) => values.some(({ column, value }) => column === cell.column && value === cell.value)),
    )
  return chosen.find(isInUse) ?? chosen[0]
}

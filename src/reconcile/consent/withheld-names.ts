import { holdsNotes } from '../../person/consent/headers.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import type { PersonRecord } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { Member, People, Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import { OPT_OUT_WORDS, restrictionReader } from './channels.ts'
import { formsOf, idMark, idNumberMarks, initialMark, localPhoneMark, nameMark, nameMarksOf } from './lasting.ts'
import { mentionsIn, mentionsOf } from './mentions.ts'
import { peopleNamedBy } from './shared-rows.ts'

/** Where a person's own name, address or number speaks of someone else. */
const ASIDE = /\s*(\([^()]*\)|\[[^[\]]*\]|\b(c\/o|attn|care of)\b[^,\d\n]*,?)/giu
const INITIAL_AND_SURNAME = /(?<!\p{L})(\p{Lu})\.\s*(\p{Lu}\p{L}+)/gu
/** Chinese and Korean put no space around a name, or after its surname. */
const UNSPACED_NAME = /([\p{sc=Han}\p{sc=Hangul}])(?=([\p{sc=Han}\p{sc=Hangul}])([\p{sc=Han}\p{sc=Hangul}])?)/gu
/** Too long to be a count, or the id of anything else by chance. */
const TELLING_ID = /(?<![\w-])(?=[A-Za-z_-]{0,40}\d)(?=[\d_-]{0,40}[A-Za-z]|\d{1,12}-\d)[\w-]{6,64}(?![\w-])/g
/** In a sentence, a number is an id if it is called one, or is too long to count anything. */
const NUMBER_AS_ID =
  /(?<=\b(?:client|clt|cl|case|donor|member|patient|pt|participant|resident|record|id)(?: ?(?:id|no\.?|number|#)){0,2}:? ?)\d{1,12}\b|(?<![\w$€£.,/-])\d{5,12}(?![\w/-]|[.,]\d)/gi
const LOCAL_PHONE = /(?<![\d-]|\d[.)]? )(\d{3})[-. ]?(\d{4})(?![\d-])/g
const TIES_TO_PERSON =
  /\b(reports to|related|linked|soft credit|(primary|main) contact|head of household|hoh)\b.*\bid\b/
const MOST_WORDS_OF_NAME_PART = 2

type TextTest = (text: string) => boolean
type Records = Pick<People, 'sources' | 'recordOf'>

export interface WithheldMarks {
  marks: readonly string[]
  /** Those that are known only by their digests, as when the rows that held them are gone. */
  digests: readonly string[]
  digest(mark: string): string
}

/** Empties the cells of other people that hold a withheld person's name, email, phone or id. */
export class WithheldNames {
  readonly #people: Records
  readonly #marks: Set<string>
  readonly #digests: Set<string>
  readonly #isWithheld: (mark: string) => boolean
  readonly #layouts: Layout[]
  readonly #heldIn = memoize((text) => marksIn(text).filter(this.#isWithheld))

  constructor(people: Records, { marks, digests, digest }: WithheldMarks) {
    this.#people = people
    this.#layouts = people.sources.map(layoutOf)
    this.#marks = new Set(marks)
    this.#digests = new Set(digests)
    const wasRefused = memoize((mark) => this.#digests.has(digest(mark)))
    this.#isWithheld = (mark) => this.#marks.has(mark) || (this.#digests.size > 0 && wasRefused(mark))
  }

  /** Everything that decides which cells are emptied. */
  get context(): string[] {
    return [...this.#marks, ...this.#digests].sort()
  }

  /** The very same person, if nothing of theirs names anyone who is withheld. */
  hideIn<P extends Person>(person: P): P {
    if (this.#marks.size + this.#digests.size === 0) return person
    const records = person.members.map((member) => this.#people.recordOf(member))
    const own = new Set(person.members.flatMap((member) => this.#namingMarksOf(member)))
    const surnames = [...new Set(records.flatMap(({ family }) => family.split(' ')))]
    const namesOther = (text: string): boolean =>
      this.#heldIn(text).some((mark) => !own.has(mark)) ||
      // A relative goes by a first name alone.
      givenNamesIn(text).some((given) =>
        surnames.some((surname) => !own.has(nameMark(given, surname)) && this.#isWithheld(nameMark(given, surname))),
      )
    const isOthersId = (text: string): boolean => !own.has(idMark(text)) && this.#isWithheld(idMark(text))
    const members = person.members.map((member) => this.#hideInRow(member, namesOther, isOthersId))
    return members.every((member, at) => member === person.members[at]) ? person : { ...person, members }
  }

  /** For the rows of a file that was written earlier: whether one holds what would be emptied now. */
  rowTest(exported: Iterable<Person>): (row: string) => boolean {
    const [shared, emptied] = [new Set<string>(), new Map<string, string[]>()]
    for (const person of exported) {
      const marks = person.members.flatMap((member) => this.#namingMarksOf(member))
      for (const mark of marks.filter(this.#isWithheld)) shared.add(mark)
      const texts = this.hideIn(person).members.flatMap(({ cells }, at) =>
        person.members[at].cells.filter((text, column) => text !== cells[column]),
      )
      if (texts.length > 0) emptied.set(formatPersonId(person.id), texts)
    }
    return (row) =>
      this.#heldIn(row).some((mark) => !shared.has(mark)) ||
      row.split(/\W/).some((word) => emptied.get(word)?.some((text) => row.includes(text)))
  }

  #namingMarksOf(member: Member): string[] {
    return namingMarksOf(this.#people.recordOf(member), member, this.#people.sources[member.source])
  }

  #hideInRow(member: Member, namesOther: TextTest, isOthersId: TextTest): Member {
    const { isOwn, pointsToPerson, subjects, readOptOuts } = this.#layouts[member.source]
    const { cells } = member
    const free = [...cells.keys()].filter((column) => !isOwn[column] && cells[column] !== '')
    const naming = new Set(
      free.filter((column) => namesOther(cells[column]) || (pointsToPerson[column] && isOthersId(cells[column]))),
    )
    // A name may be parted over columns, with a middle name between.
    const parts = free.filter((column) => isNamePart(cells[column]) && !naming.has(column))
    for (const [at, first] of parts.entries())
      for (const last of parts.slice(at + 1, at + 3))
        if (last - first <= 2 && namesOther(`${cells[first]} ${cells[last]}`)) naming.add(first).add(last)
    const named = new Set([...naming].map((column) => subjects[column]).filter(Boolean))
    const shown = cells.map((text, column) => {
      if (isOwn[column]) return text.replace(ASIDE, (aside) => (namesOther(aside) ? keptOptOuts(column) : aside))
      return naming.has(column) || named.has(subjects[column]) ? keptOptOuts(column).trim() : text
    })
    return shown.every((text, column) => text === cells[column]) ? member : { ...member, cells: shown }

    /** Its own person's no must travel with them. */
    function keptOptOuts(column: number): string {
      const said = readOptOuts(cells).filter((optOut) => optOut.column === column)
      return said.map(({ kind }) => ` ${OPT_OUT_WORDS[kind]}.`).join('')
    }
  }
}

interface Layout {
  /** By column: whether it holds the row's own id, name, address or contact. */
  isOwn: boolean[]
  /** By column: whether even a short number there is another person's id, as under "Spouse ID". */
  pointsToPerson: boolean[]
  /** By column: the other person whom it is about. "Spouse" and "Spouse DOB" have the same. */
  subjects: string[]
  readOptOuts: ReturnType<typeof restrictionReader>
}

function pointsToPerson(header: string): boolean {
  const words = foldWords(header.replace('#', ' id'))
  if (classifyLabel(header).owner === 'other-person' && /\b(id|no|number)\b/.test(words)) return true
  return TIES_TO_PERSON.test(words) || holdsNotes(header)
}

function layoutOf(source: Source): Layout {
  const { headers, mapping } = source
  return {
    isOwn: headers.map(
      (_, at) =>
        at === mapping.idColumn ||
        mapping.columns.some(({ column, field }) => column === at && field !== 'parent_name'),
    ),
    pointsToPerson: headers.map(pointsToPerson),
    subjects: headers.map((header) => {
      const { owner, words } = classifyLabel(header)
      return owner === 'other-person' ? `${words[0]}${header.replace(/\D/g, '')}` : ''
    }),
    readOptOuts: restrictionReader(source),
  }
}

/** Besides the id column, "Client ID" or "Case number". */
const numbersOwnPerson = memoize((header) => {
  const { holds, owner, words } = classifyLabel(header)
  return holds === 'key' && (owner === 'own' || /^(case|matter|file)$/.test(words[0]))
})

/** By which other people's cells may name this one. */
export function namingMarksOf(
  record: PersonRecord,
  { sourceId, cells }: Pick<Member, 'sourceId' | 'cells'>,
  { headers }: Source,
): string[] {
  const named = record.kind === 'organization' ? [] : peopleNamedBy(record)
  return [
    ...mentionsOf({ ...record, given: '' }),
    ...named.flatMap(nameMarksOf),
    ...record.phones.map(localPhoneMark),
    ...idNumberMarks(record),
    ...[sourceId, ...cells.filter((text, column) => /\d/.test(text) && numbersOwnPerson(headers[column]))].map(idMark),
  ]
}

function marksIn(written: string): string[] {
  const text = written.replace(/['’]s\b/gi, '')
  const words = foldWords(text).split(' ')
  const spelledOut = words.filter((word) => word.length > 1)
  const formal = spelledOut.flatMap((word, at) =>
    spelledOut.slice(at + 1, at + 2).flatMap((next) => formsOf(word).map((given) => nameMark(given, next))),
  )
  const initials = [...text.matchAll(INITIAL_AND_SURNAME)].map(([, initial, surname]) =>
    initialMark(foldWords(initial), foldWords(surname)),
  )
  // "A brown dog" is not A. Brown.
  const letters = words.filter((word) => word.length === 1).map((letter) => nameMark(letter, ''))
  const whole = mentionsIn([text]).filter((mark) => !letters.some((start) => mark.startsWith(start)))
  const phones = [...text.matchAll(LOCAL_PHONE)].map(([, first, last]) => localPhoneMark(first + last))
  const unspaced = [...text.matchAll(UNSPACED_NAME)].flatMap(([, surname, first, second = '']) =>
    [first, first + second].map((given) => nameMark(foldWords(given), foldWords(surname))),
  )
  return [...whole, ...formal, ...initials, ...unspaced, ...idsIn(text).map(idMark), ...phones]
}

const idsIn = (text: string): string[] => [
  ...(text.match(TELLING_ID) ?? []),
  ...((/\p{L}/u.test(text) && text.match(NUMBER_AS_ID)) || []),
]

const givenNamesIn = memoize((text) =>
  (text.match(/^\p{L}{2,}$|\p{Lu}\p{L}+/gu) ?? []).flatMap((word) => formsOf(foldWords(word))),
)

const isNamePart = (text: string): boolean => !/[\d@]/.test(text) && text.split(' ').length <= MOST_WORDS_OF_NAME_PART

import { join } from 'node:path'
import { readTable } from '../../src/formats/table/read-table.ts'
import { genderOf } from '../../src/person/names/given-names.ts'
import { tally } from '../../src/text/tally.ts'

/** A person of the corpus as its truth file has them, whatever the matcher makes of their records. */
export interface TruePerson {
  /** Positions in records.csv. */
  rows: number[]
  first: string
  last: string
  sex: string
  born: string
  address: string
  relatives: TruePerson[]
  /** Everyone else with a record under this name, or a nickname for it. */
  namesakes: TruePerson[]
}

/** Written for the benchmark, apart from the product's own list. */
export const NICKNAMES: ReadonlyMap<string, string[]> = new Map(
  `abigail abbie abby, alexander alex, alexandra alex, amelia millie, andrew andy, anthony tony, benjamin ben benny,
  catherine cathy kate, charles charlie, charlotte lottie, christopher chris, daniel dan danny, david dave, dominic dom,
  edward ed eddie ted, eleanor ellie, elizabeth liz beth lizzie, emily em, frederick fred freddie, gabriel gabe,
  georgia georgie, harry hal, isabella bella izzy, isabel izzy, isabelle izzy, jacob jake, james jim jimmy jamie,
  jennifer jen jenny, jessica jess, john johnny, jonathan jon, joseph joe joey, joshua josh, katherine kate katie,
  lewis lew, madeleine maddie, madison maddie, matthew matt, maximilian max, megan meg, michael mike mick,
  nathan nate, nicholas nick, nicole nikki, oliver ollie, olivia liv, patrick pat, peter pete, rebecca becky becca,
  richard rich rick, robert bob rob, samantha sam, samuel sam sammy, stephen steve, theodore theo, thomas tom tommy,
  victoria vicky, william will bill billy, zachary zach`
    .split(',')
    .map((entry) => entry.trim().split(' '))
    .map(([name, ...short]) => [name, short]),
)

export function mayBeOneName(left: string, right: string): boolean {
  const formsOf = (name: string): string[] => [name, ...(NICKNAMES.get(name) ?? [])]
  return formsOf(left).some((form) => formsOf(right).includes(form))
}

function grouped<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) for (const key of new Set(keysOf(item))) groups.set(key, [...(groups.get(key) ?? []), item])
  return groups
}

const isNamed = ({ first, last }: TruePerson): boolean => first.length > 1 && last.length > 1

/** `folder` is the households corpus. Of a person's spellings, the one that is commonest in it is taken as right. */
export async function readTruePeople(folder: string): Promise<TruePerson[]> {
  const [records, truth] = await Promise.all(
    ['records.csv', 'truth.csv'].map(async (name) => (await readTable(join(folder, name))).rows),
  )
  const cells = records.map((row) => row.map((cell) => cell.toLowerCase()))
  const personOfId = new Map(truth.map(([id, person]) => [id, person]))
  const counts = cells[0].map((_, column) => tally(cells.map((row) => row[column])))
  const valuesOf = (rows: number[], column: number): string[] => rows.map((row) => cells[row][column]).filter(Boolean)
  const best = (rows: number[], column: number): string =>
    valuesOf(rows, column).sort((a, b) => (counts[column].get(b) ?? 0) - (counts[column].get(a) ?? 0))[0] ?? ''

  const people = [...grouped([...cells.keys()], (row) => [personOfId.get(records[row][0]) ?? '']).values()].map(
    (rows): TruePerson => {
      const date = rows.map((row) => cells[row].slice(3, 6)).find((parts) => parts.every(Boolean))
      const [first, last, address] = [1, 2, 6].map((column) => best(rows, column))
      return {
        rows,
        first,
        last,
        address,
        sex: genderOf(first),
        born: date?.join('/') ?? '',
        relatives: [],
        namesakes: [],
      }
    },
  )
  const homeOf = ({ rows, address }: TruePerson): string[] => valuesOf(rows, 7).map((code) => `${address} ${code}`)
  const homes = grouped(people, homeOf)
  const families = grouped(people, ({ rows }) => valuesOf(rows, 2))
  for (const person of people) {
    const housemates = new Set(homeOf(person).flatMap((home) => homes.get(home) ?? []))
    person.relatives = [...housemates].filter((other) => other !== person && isNamed(other))
    person.namesakes = (families.get(person.last) ?? []).filter(
      (other) => other !== person && valuesOf(other.rows, 1).some((first) => mayBeOneName(first, person.first)),
    )
  }
  return people.filter(isNamed)
}

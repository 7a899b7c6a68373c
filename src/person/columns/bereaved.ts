import { foldWords } from '../../text/fold.ts'
import type { SourceColumns } from '../column-plan.ts'
import { isDateLike } from '../date.ts'
import { classifyLabel, type LabelMeaning } from '../labels/classify-label.ts'
import { isCommonGivenName } from '../names/given-names.ts'
import { type Column, holdsAny, NAME_FIELDS } from './column.ts'

/* A hospice's list has a row for each relative, and names the one who died beside them. */

const hasWord = ({ words }: LabelMeaning, pattern: RegExp): boolean => words.some((word) => pattern.test(word))
const isName = (label: LabelMeaning): boolean => holdsAny(label, NAME_FIELDS)

const OF_THE_DEAD = /^(patient|pt|decedent|deceased|loved)$/
const OF_THE_BEREAVED = /^(bereaved|mourner)$/
const OF_KIN = /^(kin|nok|caregiver|carer)$/

/** The name of the relative whose row it is, if the table is such a list. */
export function nameOfBereaved(columns: readonly Column[]): Column | undefined {
  const names = columns.filter(isName)
  const dead = names.find((column) => hasWord(column, OF_THE_DEAD))
  const hasDeaths = columns.some((column) => hasWord(column, /^(death|dod)$/))
  const comesFirst = (column: Column): boolean => dead !== undefined && hasDeaths && column === names[0]
  return names.find((column) => hasWord(column, OF_THE_BEREAVED) || (hasWord(column, OF_KIN) && comesFirst(column)))
}

const nameWordsIn = (cells: readonly string[], columns: readonly number[]): string[] =>
  columns.flatMap((column) => foldWords(cells[column]).split(' ')).filter((word) => word.length > 1)

/** Whether the death in a cell is that of someone else whom the row names. A plain mark stays the person's own. */
export function anothersDeathTest({
  headers,
  mapping,
}: SourceColumns): ((cells: readonly string[], column: number) => boolean) | undefined {
  const labels = headers.map((header) => classifyLabel(header))
  const own = mapping.columns.filter(({ field }) => NAME_FIELDS.includes(field)).map(({ column }) => column)
  const relates = labels.some((label) => hasWord(label, OF_THE_BEREAVED) || hasWord(label, /^relation(ship)?$/))
  const ofDead = [...labels.keys()].filter(
    (column) =>
      !own.includes(column) &&
      hasWord(labels[column], OF_THE_DEAD) &&
      (isName(labels[column]) || (relates && labels[column].words.length === 1)),
  )
  if (own.length === 0 || ofDead.length === 0) return undefined
  return (cells, column) => {
    const [dead, living] = [nameWordsIn(cells, ofDead), nameWordsIn(cells, own)]
    const isNamed = dead.length > 1 && (ofDead.some((at) => isName(labels[at])) || isCommonGivenName(dead[0]))
    if (!isNamed || dead.filter((word) => living.includes(word)).length > 1) return false
    return ofDead.includes(column) || isDateLike(cells[column]) || /^(the )?(pt|patient)\b/i.test(cells[column])
  }
}

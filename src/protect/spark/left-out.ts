// A binary column is left out only where its values show that it is one. The parts of a table must agree, also those
// in which it is empty.
import type { FatesOfPart } from '../../formats/parquet/parts.ts'

/** Of one file. Nested columns go by their paths. */
export interface PartColumns {
  names: readonly string[]
  kept: string[]
  leftOut: string[]
}

/** `columns` tells what became of them, once the file has been read. Spark settles their types by itself. */
export function partLeavingOut(decided: readonly string[]): { part: FatesOfPart; columns(): PartColumns } {
  const [met, leftOut] = [new Set<string>(), new Set(decided)]
  let names: readonly string[] = []
  const part: FatesOfPart = {
    fatesOf(columnNames) {
      names = columnNames
      return {
        has(column, fate) {
          met.add(column)
          return fate === 'left out' && leftOut.has(column)
        },
        add: (column, fate) => void (fate === 'left out' && leftOut.add(column)),
      }
    },
  }
  return { part, columns: () => ({ names, kept: [...met].filter((one) => !leftOut.has(one)), leftOut: [...leftOut] }) }
}

/** By file, the columns that it has kept and another part of its table has not. */
export function leftOutElsewhere(
  parts: readonly { file: number; name: string; columns: PartColumns }[],
): Record<number, string[]> {
  const tableOf = ({ name, columns }: (typeof parts)[number]): string => JSON.stringify([name, columns.names])
  const byTable = new Map<string, Set<string>>()
  for (const part of parts)
    byTable.set(tableOf(part), new Set([...(byTable.get(tableOf(part)) ?? []), ...part.columns.leftOut]))
  return Object.fromEntries(
    parts.flatMap((part) => {
      const outdated = part.columns.kept.filter((column) => byTable.get(tableOf(part))?.has(column))
      return outdated.length > 0 ? [[part.file, outdated]] : []
    }),
  )
}

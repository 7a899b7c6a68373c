// An INT96 timestamp has nanoseconds and any year. A newer one has either, so its column's values must choose.
import { defineNotice, type Notice } from '../../text/notice.ts'
import type { OpenParquet } from './open-parquet.ts'
import { type Leaf, leavesOf, rebuild } from './shapes.ts'
import { writableType } from './values.ts'

const isOld = ({ type }: Leaf): boolean => type.annotation.type === 'INT96'

/** Gives a type with nanoseconds to the columns that need one. The others are written in microseconds, which Spark reads. */
export async function keepNanoseconds(file: OpenParquet, label: string): Promise<Notice[]> {
  const columns = file.columns.filter(({ shape }) => leavesOf(shape).some(isOld))
  const [fine, far] = [new Set<Leaf>(), new Set<Leaf>()]
  for await (const rows of file.rowGroups(columns))
    for (const { key, shape } of columns)
      for (const row of rows)
        rebuild(shape, row[key], [], {
          leaf(leaf, value) {
            if (!isOld(leaf)) return
            if ((value as bigint) % 1000n !== 0n) fine.add(leaf)
            if (BigInt.asIntN(64, value as bigint) !== value) far.add(leaf)
          },
        })

  const warnings: Notice[] = []
  for (const { shape, number } of columns)
    for (const leaf of leavesOf(shape).filter(isOld)) {
      const id = leaf.id as string
      if (fine.has(leaf)) file.fates?.add(id, 'nanoseconds')
      else if (!file.fates?.has(id, 'nanoseconds')) continue
      if (far.has(leaf)) {
        file.fates?.add(id, 'text')
        warnings.push(timestampsAsText({ file: label, column: number }))
      } else leaf.type = writableType(leaf.type, 'NANOS')
    }
  return warnings
}

const timestampsAsText = defineNotice<{ file: string; column: number }>(
  'parquet-timestamps-as-text',
  ({ file, column }) => ({
    en: `${file}: column ${column} is written as text, since no timestamp type holds both nanoseconds and years outside 1677 to 2262.`,
    es: `${file}: la columna ${column} se escribe como texto, porque ningún tipo de marca de tiempo admite a la vez nanosegundos y años fuera de 1677 a 2262.`,
  }),
)

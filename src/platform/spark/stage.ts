// A stage is a step that runs in an executor's Node process. Rows come and go as lines of tab-separated fields, so
// any text that is not ours travels as JSON.
import { KithwiseError, sendError } from '../../error.ts'

/** One sort of row that a stage gives. Its fields are its whole numbers, and then its texts. */
export interface RowKind {
  tag: string
  numbers: readonly string[]
  texts: readonly string[]
}

export type Fields = readonly string[]
export type Emit = (kind: RowKind, ...fields: (string | number)[]) => void

export interface Stage<Job> {
  name: string
  gives: readonly RowKind[]
  /** The first columns of its input. Rows that agree in them come together, and in one batch. */
  groupedBy?: readonly string[]
  /** Its input has each group together and in order already, and is not shuffled. */
  arrivesGrouped?: boolean
  /** How many rows to gather before working on them. */
  batchRows?: number
  /** `job` is plain JSON. Gives what takes each batch. */
  start(job: Job, emit: Emit): (rows: Fields[]) => void | Promise<void>
}

const BATCH_ROWS = 50_000
const CHARACTERS_PER_WRITE = 1 << 16

/** How SQL's null arrives. */
export const NULL = '\\N'

/** Bad input is a result: as a failure, Spark would try it again and then bury its message. */
export const FAILURE: RowKind = { tag: 'failure', numbers: [], texts: ['error'] }

export async function reportingFailure(emit: Emit, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    if (!(error instanceof KithwiseError)) throw error
    emit(FAILURE, JSON.stringify(sendError(error)))
  }
}

export function widthOf({ gives }: Pick<Stage<never>, 'gives'>): number {
  return Math.max(...gives.map(({ numbers, texts }) => numbers.length + texts.length))
}

/** The rows of one kind in a stage's output, as a subquery with named columns. */
export function rowsOf({ tag, numbers, texts }: RowKind, output: string): string {
  const columns = [
    ...numbers.map((name, at) => `CAST(c${at} AS BIGINT) AS ${name}`),
    ...texts.map((name, at) => `c${numbers.length + at} AS ${name}`),
  ]
  return `(SELECT ${columns.join(', ')} FROM ${output} WHERE tag = '${tag}')`
}

/** The whole lines of each chunk. Node's own reader would also end one at U+2028, which a cell may hold. */
export async function* linesIn(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string[]> {
  let partial = ''
  for await (const chunk of chunks) {
    const lines = chunk.split('\n')
    lines[0] = partial + lines[0]
    partial = lines.pop() as string
    yield lines
  }
}

/** Does one task. */
export async function runStage<Job>(
  stage: Stage<Job>,
  job: Job,
  input: AsyncIterable<string> | Iterable<string>,
  write: (text: string) => void,
): Promise<void> {
  const { groupedBy = [], batchRows = BATCH_ROWS } = stage
  let waiting = ''
  const take = stage.start(job, ({ tag }, ...fields) => {
    waiting += `${tag}\t${fields.join('\t')}\n`
    if (waiting.length < CHARACTERS_PER_WRITE) return
    write(waiting)
    waiting = ''
  })

  let batch: Fields[] = []
  for await (const lines of linesIn(input)) {
    for (const line of lines) {
      const row = line.split('\t')
      if (
        batch.length >= batchRows &&
        !(groupedBy.length > 0 && areOneGroup(row, batch[batch.length - 1], groupedBy.length))
      ) {
        await take(batch)
        batch = []
      }
      batch.push(row)
    }
  }
  if (batch.length > 0) await take(batch)
  write(waiting)
}

function areOneGroup(one: Fields, other: Fields, width: number): boolean {
  for (let at = 0; at < width; at++) if (one[at] !== other[at]) return false
  return true
}

/** Cuts a batch into its groups. `width` is the length of the stage's `groupedBy`. */
export function* groupsOf(rows: readonly Fields[], width: number): Generator<Fields[]> {
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && areOneGroup(rows[start], rows[end], width)) end++
    yield rows.slice(start, end)
  }
}

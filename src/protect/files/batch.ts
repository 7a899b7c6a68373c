import { fstatSync } from 'node:fs'
import { resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { PARQUET_EXTENSION } from '../../formats/parquet/format.ts'
import { TablePart } from '../../formats/parquet/parts.ts'
import { checkOutput, stageRewrite } from '../../formats/rewrite-file.ts'
import type { ByteSource, Bytes, Rewriting } from '../../formats/text/format.ts'
import { formatNamed, rewriteSource } from '../../formats/text/formats.ts'
import type { StagedFile } from '../../platform/disk/atomic-write.ts'
import { identitiesOf, identityOfStats } from '../../platform/disk/identity.ts'
import type { Notice } from '../../text/notice.ts'
import { type InputFile, type InputOptions, listInputs, type OpenInput, openInput, STANDARD_STREAM } from './inputs.ts'
import { type NewName, planOutputs } from './outputs.ts'

export interface Reporter {
  warn(warning: Notice): void
  /** A file was refused, and the batch goes on. */
  refuse(error: unknown): void
}

export interface Refusal {
  file: string
  reason: string
}

export interface BatchOptions extends InputOptions {
  output?: string
  /** Files that the run depends on, such as its key and its vault: never read as input, never written over. */
  ownFiles: readonly string[]
  /** Takes what goes to standard output. */
  send(bytes: Bytes): Promise<void>
}

export interface BatchResult {
  files: { file: string; output: string }[]
  refused: Refusal[]
}

interface Steps {
  learn?: Learner
  rewritingFor(input: InputFile, source: ByteSource): Rewriting | Promise<Rewriting>
  rename(name: string): NewName
  /** Runs before any file is published, and also after output that has already gone out. */
  commit?(): Promise<void>
}

interface Waiting {
  staged: StagedFile
  target: string
  part?: TablePart
}

/** Rewrites each input in turn. A refused file leaves nothing behind, and does not stop the others. */
export async function rewriteBatch(options: BatchOptions, steps: Steps, reporter: Reporter): Promise<BatchResult> {
  const { paths, output, format, ownFiles } = options
  if (format !== undefined) formatNamed(format)
  const outputOf = await planOutputs(paths, output)
  const inputs = await listInputs(options, output === undefined ? ownFiles : [output, ...ownFiles])
  const claim = await outputClaims(inputs, ownFiles)
  const result: BatchResult = { files: [], refused: [] }
  const waiting = new Map<InputFile, Waiting>()
  const decided = new Set<string>()
  let hasSent = false

  const open = await readAhead(inputs, format, steps.learn, output !== undefined && output !== STANDARD_STREAM)
  const stage = async (input: InputFile, source: ByteSource, target: string, rewriting: Rewriting): Promise<void> => {
    const mayBePart = input.folder !== undefined || PARQUET_EXTENSION.test(input.path)
    const part = mayBePart ? new TablePart(input.path, decided) : undefined
    const staged = await stageRewrite(source, target, { ...rewriting, part })
    if (steps.commit || part?.isParquet) waiting.set(input, { staged, target, part })
    else await staged.publish()
  }
  for (const input of inputs) {
    try {
      const [source, target] = [await open(input), outputOf(input, steps.rename)]
      const rewriting = { warn: reporter.warn, ...(await steps.rewritingFor(input, source)) }
      if (target === STANDARD_STREAM) {
        hasSent = true
        await options.send(rewriteSource(source, rewriting))
      } else {
        await claim(target)
        await stage(input, source, target, rewriting)
      }
      result.files.push({ file: input.path, output: target })
    } catch (error) {
      result.refused.push(refusal(input, error, reporter))
    }
  }

  const outdated = (): [InputFile, Waiting][] => [...waiting].filter(([, { part }]) => part?.isOutdated)
  try {
    for (let again = outdated(); again.length > 0; again = outdated())
      for (const [input, { staged, target }] of again) {
        waiting.delete(input)
        await staged.discard()
        try {
          const source = await open(input)
          await stage(input, source, target, { warn() {}, ...(await steps.rewritingFor(input, source)) })
        } catch (error) {
          result.files = result.files.filter(({ file }) => file !== input.path)
          result.refused.push(refusal(input, error, reporter))
        }
      }
    if (hasSent || waiting.size > 0) await steps.commit?.()
    for (const { staged } of waiting.values()) await staged.publish()
  } finally {
    await Promise.all([...waiting.values()].map(({ staged }) => staged.discard()))
  }
  return result
}

/** Gets each input before any is rewritten. A pipe that goes on has no `source` to spare. */
export type Learner = (input: InputFile, source: ByteSource | undefined) => Promise<void>

/** Shows all inputs to `learn`, and gives a way to open each again. A fault waits for its file's turn. */
export async function readAhead(
  inputs: readonly InputFile[],
  format: string | undefined,
  learn?: Learner,
  mayWait = false,
): Promise<(input: InputFile) => Promise<ByteSource>> {
  const opened = new Map<InputFile, Promise<OpenInput>>()
  for (const input of learn ? inputs : []) {
    const opening = openInput(input, format, mayWait)
    opened.set(input, opening)
    await opening
      .then(({ source, isRereadable }) => learn?.(input, isRereadable ? source() : undefined))
      .catch(() => {})
  }
  return async (input) => (await (opened.get(input) ?? openInput(input, format))).source()
}

export function refusal({ path }: InputFile, error: unknown, reporter: Reporter): Refusal {
  reporter.refuse(error)
  // Another library's message may quote the file.
  return { file: path, reason: error instanceof KithwiseError ? error.message : 'An unexpected error.' }
}

async function outputClaims(
  inputs: readonly InputFile[],
  ownFiles: readonly string[],
): Promise<(path: string) => Promise<void>> {
  const paths = [...inputs.map(({ path }) => path), ...ownFiles]
  const identities = await identitiesOf(paths)
  if (paths.includes(STANDARD_STREAM)) identities.add(identityOfStats(fstatSync(0, { bigint: true }), STANDARD_STREAM))
  const claimed = new Set(ownFiles.map(placeOf))
  return async (path) => {
    await checkOutput(path, identities)
    if (claimed.has(placeOf(path))) {
      throw new KithwiseError('usage', `Cannot write ${path}: this run writes another file under that name.`)
    }
    claimed.add(placeOf(path))
  }
}

/** The disks of Windows and macOS take `Notes.txt` and `notes.txt` for one file. */
function placeOf(path: string): string {
  const ignoresCase = process.platform === 'win32' || process.platform === 'darwin'
  return ignoresCase ? resolve(path).normalize().toLowerCase() : resolve(path)
}

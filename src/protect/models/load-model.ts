import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { sha256OfFile } from '../../platform/network/download.ts'
import { pathFinder } from '../detect/model/best-path.ts'
import { type LabelOverrides, mapLabels } from '../detect/model/labels.ts'
import { type Model, modelOf } from '../detect/model/model.ts'
import { locateModel, type ModelFiles, type WantedModel } from './locate.ts'
import { importPeer, importRuntime, openGraph } from './runtime.ts'

export interface ModelOptions extends WantedModel {
  /** Spelled out, since the types in runtime.ts need an optional package. */
  runtime?: 'web' | 'node'
  labels?: LabelOverrides
}

export interface LoadedModel extends Model {
  source: string
  /** Of the ONNX graph, and of the files that hold its weights. */
  sha256(): Promise<string>
}

const LONGEST_SEQUENCE = 512
/** RoBERTa's family reserves its first two positions. */
const RESERVED_POSITIONS = 2

async function orFail<Result>(message: string, work: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await work()
  } catch (cause) {
    throw new KithwiseError('input', message, { cause })
  }
}

async function readConfig(path: string): Promise<{ labelNames: string[]; positions: number }> {
  const config = await orFail(`${path} is not valid JSON.`, async () => JSON.parse(await readFile(path, 'utf8')))
  const labelNames = Object.keys(config?.id2label ?? {}).map((_, id) => config.id2label[id])
  if (labelNames.length < 2 || labelNames.some((name) => typeof name !== 'string')) {
    throw new KithwiseError('input', `${path} lists no labels in id2label, so this is no token-classification model.`)
  }
  const positions = (Number(config.max_position_embeddings) || LONGEST_SEQUENCE) - RESERVED_POSITIONS
  return { labelNames, positions: Math.min(positions, LONGEST_SEQUENCE) }
}

/** Loads an ONNX token-classification model from a folder, or by its hub name (`owner/model` or `owner/model@revision`). */
export async function loadModel(source: string, options: ModelOptions = {}): Promise<LoadedModel> {
  // The packages come first, so that nobody waits for a download that they cannot use.
  const runtime = await importRuntime(options.runtime ?? 'web')
  const { Tokenizer } = await importPeer<typeof import('tokenizers')>('tokenizers')
  const files = await locateModel(source, options)
  const { labelNames, positions } = await readConfig(files.config)
  const labels = mapLabels(labelNames, options.labels)
  const graph = await orFail(`${files.graph} is not an ONNX model that can be loaded.`, () =>
    openGraph(runtime, options.runtime ?? 'web', files),
  )
  const tokenizer = await orFail(`${files.tokenizer} is not a valid tokenizer.`, () =>
    Tokenizer.fromFile(files.tokenizer),
  )
  // A tokenizer's file may ask for truncation, which would leave the rest of a text unread.
  tokenizer.disableTruncation()
  tokenizer.disablePadding()

  // The markers that the model expects around a sequence, such as [CLS] and [SEP].
  const sample = await tokenizer.encode('a')
  const isMarker = sample.getSpecialTokensMask()
  const opening = sample.getIds().slice(0, isMarker.indexOf(0))
  const closing = sample.getIds().slice(isMarker.lastIndexOf(0) + 1)
  const failure = `The model ${source} failed on a piece of text.`

  const model = modelOf({
    labels,
    bestPath: pathFinder(labelNames),
    windowSize: Math.max(1, positions - opening.length - closing.length),
    async tokenize(text) {
      const encoding = await orFail(failure, () => tokenizer.encode(text, null, { addSpecialTokens: false }))
      return { ids: encoding.getIds(), offsets: encoding.getOffsets() }
    },
    async classify(ids) {
      const logits = await orFail(failure, () => graph([...opening, ...ids, ...closing]))
      return logits.subarray(opening.length * labels.length, logits.length - closing.length * labels.length)
    },
  })
  // A model of the wrong kind is refused now, before any output is written.
  await model.find('a trial', 1)
  return { ...model, source, sha256: () => digestOf(files) }
}

async function digestOf({ graph, data }: ModelFiles): Promise<string> {
  const digests = await Promise.all([graph, ...data.map((name) => join(dirname(graph), name))].map(sha256OfFile))
  return data.length === 0 ? digests[0] : createHash('sha256').update(digests.join('')).digest('hex')
}

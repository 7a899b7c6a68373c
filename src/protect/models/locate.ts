import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { cacheFolder, downloadOnce } from '../../platform/network/download.ts'
import { connectTo } from '../../platform/network/gate.ts'

export interface ModelFiles {
  config: string
  tokenizer: string
  graph: string
  /** The files beside the graph that hold its weights, by name. */
  data: string[]
}

export interface WantedModel {
  /** Whether a model named by its hub name may be fetched, if it is not in the cache. */
  download?: boolean
  /** Such as `q4`, for `model_q4.onnx`. `fp32` is `model.onnx`. */
  variant?: string
}

/** As the hub's exports name them, best first. */
const VARIANTS = ['fp32', 'quantized', 'int8', 'uint8', 'q4', 'fp16', 'q4f16', 'bnb4']
const SMALL_FIRST = ['q4', ...VARIANTS.slice(1), 'fp32']
const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/
const PURPOSE = 'download the model'
/** In onnx.proto, the entry of a tensor's `external_data` whose key is "location", up to its value's length. */
const LOCATION = Buffer.from('\x0a\x08location\x12', 'latin1')

function graphNames(folder: string, variant: string | undefined): string[] {
  const variants = variant ? [variant === 'q8' ? 'quantized' : variant] : isHuge(folder) ? SMALL_FIRST : VARIANTS
  const names = variants.map((one) => (one === 'fp32' ? 'model.onnx' : `model_${one}.onnx`))
  return [...new Set(names)].flatMap((name) => [name, `onnx/${name}`])
}

/** Full weights in several files of 2 GB, as Privacy Filter's are, are more than WebAssembly can hold. */
function isHuge(folder: string): boolean {
  const config = join(folder, 'config.json')
  return (
    existsSync(config) &&
    /"use_external_data_format":\s*\{[^}]*"model\.onnx":\s*[2-9]/.test(readFileSync(config, 'utf8'))
  )
}

function dataFilesOf(graph: string): string[] {
  const bytes = readFileSync(graph)
  const names = new Set<string>()
  for (let at = bytes.indexOf(LOCATION); at >= 0; at = bytes.indexOf(LOCATION, at + 1)) {
    const start = at + LOCATION.length + 1
    names.add(bytes.toString('utf8', start, start + bytes[start - 1]))
  }
  if ([...names].every((name) => /^(\.\/)?\w[\w.-]*$/.test(name))) return [...names]
  throw new KithwiseError('input', `${graph} keeps weights in a file that is not beside it.`)
}

/** The files, or the names of those that the folder lacks. */
function filesIn(folder: string, variant: string | undefined): ModelFiles | string[] {
  const names = graphNames(folder, variant)
  const name = names.find((one) => existsSync(join(folder, one)))
  const graph = join(folder, name ?? names[0])
  const data = name ? dataFilesOf(graph) : []
  const needed = [
    'config.json',
    'tokenizer.json',
    name ?? names[0],
    ...data.map((file) => posix.join(posix.dirname(name ?? ''), file)),
  ]
  const missing = needed.filter((file) => !existsSync(join(folder, file)))
  return missing.length > 0
    ? missing
    : { config: join(folder, needed[0]), tokenizer: join(folder, needed[1]), graph, data }
}

async function download(repository: string, revision: string, folder: string, variant?: string): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')
  const urlOf = (name: string): string => `${hub}/${repository}/resolve/${revision}/${name}`
  const fetchFile = (name: string): Promise<void> =>
    downloadOnce({ url: urlOf(name), path: join(folder, name), purpose: PURPOSE })
  const connection = connectTo(hub, { purpose: PURPOSE })

  await fetchFile('config.json')
  for (const name of graphNames(folder, variant)) {
    if ((await connection(urlOf(name), { method: 'HEAD', redirect: 'follow' })).status === 404) continue
    await fetchFile('tokenizer.json')
    await fetchFile(name)
    for (const file of dataFilesOf(join(folder, name))) await fetchFile(posix.join(dirname(name), file))
    return
  }
  throw new KithwiseError('input', `The model ${repository} has no ONNX export${variant ? ` as ${variant}` : ''}.`, {
    hint: `Export it with "optimum-cli export onnx --model ${repository} FOLDER", and name that folder.`,
  })
}

/** Finds a model in a folder, or by its hub name in the cache. Nothing is fetched unless that is wanted. */
export async function locateModel(
  source: string,
  { download: mayDownload, variant }: WantedModel,
): Promise<ModelFiles> {
  if (variant !== undefined && !/^\w+$/.test(variant))
    throw new KithwiseError('usage', `A model's variant is one word, such as ${VARIANTS.slice(0, 5).join(', ')}.`)
  const [, repository, revision = 'main'] = (!existsSync(source) && HUB_NAME.exec(source)) || []
  const folder = repository ? cacheFolder('models', repository, revision) : source
  if (repository && Array.isArray(filesIn(folder, variant))) {
    if (!mayDownload) {
      throw new KithwiseError('usage', `The model ${source} is not a folder, and has not been downloaded.`, {
        hint: 'Add --download-model to fetch it from the hub once.',
      })
    }
    await download(repository, revision, folder, variant)
  }
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new KithwiseError('usage', `The model ${source} is neither a folder nor a hub name such as owner/model.`)
  }
  const files = filesIn(folder, variant)
  if (Array.isArray(files)) throw new KithwiseError('input', `The model folder ${folder} lacks ${files.join(' and ')}.`)
  return files
}

import { extname } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { csv, tsv, unnamedTable } from '../csv/rewrite-csv.ts'
import { DOCUMENT_FORMATS } from '../document/formats.ts'
import { json, jsonLog, unnamedJson } from '../json/rewrite-json.ts'
import { otherFormatOf } from '../other-formats.ts'
import { parquet } from '../parquet/format.ts'
import type { ByteSource, Bytes, FileFormat, Rewriting, SplitJob } from './format.ts'
import { unknownFormat } from './notices.ts'
import { peek } from './peek.ts'
import { plainText } from './plain-text.ts'
import type { OpenSplitter } from './sections.ts'

/** The first format that recognizes a file rewrites it. */
const FORMATS: readonly FileFormat[] = [
  parquet,
  ...DOCUMENT_FORMATS,
  json,
  csv,
  tsv,
  jsonLog,
  unnamedJson,
  unnamedTable,
  plainText,
]

/** The file with its text edited, in the format that it has or that `source.format` names. */
export async function* rewriteSource(source: ByteSource, rewriting: Rewriting, depth = 0): Bytes {
  const named = source.format === undefined ? undefined : formatNamed(source.format)
  const { head, bytes, close } = await peek(source.bytes, source.isLive)
  try {
    const extension = extname(source.name).toLowerCase()
    const format = named ?? FORMATS.find((candidate) => candidate.recognizes(extension, head))
    if (!format) {
      throw new KithwiseError(
        'input',
        otherFormatOf(source.name, head, source.label) ?? unknownFormat({ file: source.label }),
      )
    }
    const rewriteNested = (inner: ByteSource, how: Rewriting): Bytes => rewriteSource(inner, how, depth + 1)
    yield* format.rewrite({ ...source, bytes }, { ...rewriting, rewriteNested, depth })
  } finally {
    close()
  }
}

export function splitterOf(name: string, job: SplitJob): OpenSplitter {
  return formatNamed(name).splitter?.('', job) as OpenSplitter
}

export function formatNamed(name: string): FileFormat {
  const format = FORMATS.find((candidate) => candidate.name === (name === 'jsonl' ? 'json' : name))
  if (format) return format
  const names = [...new Set(FORMATS.map((known) => known.name))].sort()
  throw new KithwiseError('usage', `There is no format "${name}".`, { hint: `Choose from: ${names.join(', ')}.` })
}

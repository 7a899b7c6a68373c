import type { Rewriter, StreamRewriter, TextEdit } from '../../text/edits.ts'
import type { Notice } from '../../text/notice.ts'
import type { Notes, Piece } from '../../text/pieces.ts'
import type { FatesOfPart } from '../parquet/parts.ts'
import type { OpenSplitter, Sections } from './sections.ts'

export type Bytes = AsyncIterable<Uint8Array>

/** A file, standard input or a member of an archive. */
export interface ByteSource {
  /** How messages name it. */
  label: string
  /** The file's name, whose extension hints at the format. Standard input has none. */
  name: string
  /** Can be read once. */
  bytes: Bytes
  /** The name of its format, where the user gave one. */
  format?: string
  /** A pipe, which may fall silent for a long time without ending. */
  isLive?: boolean
}

/** A way to work on many batches of cells or values at once, for a file that is sure to end. */
export interface ReadAhead {
  /** How many to start before waiting for the first. */
  batches: number
  /** Gives a way to wait for a rewriter, which must get exactly these pieces, in order. */
  start(pieces: readonly Piece[]): () => Promise<Rewriter>
}

/** What to do to a file's text, whatever its format. */
export interface Rewriting {
  rewrite: Rewriter
  /** For plain text of any length. Without it, `rewrite` gets the text in large blocks of whole lines. */
  openStream?: () => StreamRewriter
  /** For rows that end with their lines. `readAhead` serves where they do not. */
  sections?: Sections
  readAhead?: ReadAhead
  /** Tells the user of something that was dropped or guessed. The message holds no value from the file. */
  warn?: (warning: Notice) => void
  /** The output is thrown away, as in a scan, so a format need not build or check it. */
  readOnly?: boolean
  /** A document replaces more than `rewrite` asks for: other mentions of a value, and authors. These are all the edits. */
  onCompleted?: (text: string, place: string, edits: readonly TextEdit[]) => void
  /** Values that the user chose to leave. A document hides no mention that lies wholly inside one. */
  leftVisible?: readonly string[]
  notes?: Notes
  /** For a file whose columns must agree with those of others. */
  part?: FatesOfPart
  /** What OCR has read, by a digest of the pixels, for those who go through a file twice. */
  printedWords?: Map<string, unknown>
}

export interface RewriteJob extends Rewriting {
  /** Rewrites a file inside this one, such as an attachment, in whichever format it has. Throws if it has none. */
  rewriteNested(source: ByteSource, rewriting: Rewriting): Bytes
  /** How many files this one lies inside. */
  depth: number
}

export type SplitJob = Pick<Rewriting, 'warn' | 'notes'>

/** A format finds the text in a file and writes the edits back. It knows nothing of what is personal. */
export interface FileFormat {
  name: string
  /** `extension` is in lower case with its dot, or empty. `head` is the first 64 KiB, or all of a shorter file. */
  recognizes(extension: string, head: Uint8Array): boolean
  /** Gives the new file. Throws a KithwiseError rather than pass on anything that it could not inspect. */
  rewrite(source: ByteSource, job: RewriteJob): Bytes
  /** Of a format whose sections another thread can split. */
  splitter?(label: string, job: SplitJob): OpenSplitter
}

import type { Section } from '../../src/evaluate/report.ts'
import type { Layout } from './inputs/large-files.ts'
import type { Checkout } from './peers.ts'

export interface Settings {
  /** From `--rounds`. Without it each row has its own number. */
  rounds: number | undefined
  /** The size of generated large files. */
  megabytes: number
  /** Which of them to protect. */
  formats: readonly Layout[]
  /** From `--beside`: a built checkout of another commit, to time in the same rounds. */
  beside: Checkout | undefined
  /** An empty folder, removed after the row. */
  scratch: string
}

/** One kind of work to time. To add one, write a file in rows/ and list it in rows.ts. */
export interface Row {
  name: string
  about: string
  /** It takes minutes, and runs only when it is named. */
  isSlow?: boolean
  run(settings: Settings): Promise<Section[]>
}

import { KithwiseError } from '../../error.ts'
import { applyEdits, type EditedText, type StreamRewriter } from '../../text/edits.ts'
import { warningsAbout } from '../detect/languages/notices.ts'
import type { Model } from '../detect/model/model.ts'
import { type ProtectDataResult, protectDataWith, type RestoreDataResult, restoreDataFrom } from './data.ts'
import { finderOf } from './finder.ts'
import { Protector } from './protector.ts'
import { type Replacement, shiftReplacement } from './replacer.ts'
import { Respellings } from './respellings.ts'
import { Restorer } from './restorer.ts'
import { sealVault, unsealVault } from './sealed-vault.ts'
import type { ProtectOptions } from './settings.ts'
import { Vault } from './vault.ts'

export interface ProtectResult {
  text: string
  /** What was replaced, without the values. */
  replacements: Replacement[]
  /** Says so if text in a script that cannot be read for names was hidden whole. */
  warnings: string[]
}

export interface RestoreResult {
  text: string
  /** Tokens that this session never gave out. They stay in the text. */
  unknown: string[]
  /** Tokens of the types that the policy never restores. They stay too. */
  withheld: string[]
}

export interface WithModel {
  /** Runs beside the built-in detectors. If it fails, so does the call. */
  model?: Model
}

export interface StreamOptions extends WithModel {
  /** Called once, when text in a script that cannot be read for names is first hidden whole. */
  onWarning?: (warning: string) => void
}

export interface SessionOptions extends ProtectOptions {
  /** Goes on from what `save` gave, or from the bytes of a vault file. Give the same options as then. */
  resume?: { saved: Uint8Array; key: Uint8Array }
}

export interface Session {
  protect(text: string): ProtectResult
  protectAsync(text: string, options?: WithModel): Promise<ProtectResult>
  restore(text: string): RestoreResult
  protectData<Value>(value: Value): ProtectDataResult<Value>
  restoreData<Value>(value: Value): RestoreDataResult<Value>
  /** All that the session knows, sealed with a key of 32 bytes or more. */
  save(key: Uint8Array): Uint8Array
  protectStream(options?: StreamOptions): TransformStream<string, string>
  restoreStream(options?: { onUnknown?: (token: string) => void }): TransformStream<string, string>
}

const ONE_TEXT = { isOneText: true }

/** Replaces the personal data in a text, and keeps nothing. */
export function protect(text: string, options: ProtectOptions = {}): ProtectResult {
  return protectWith(new Protector(options), text)
}

/** Replaces the personal data in a copy of a value, with its keys as hints, and keeps nothing. */
export function protectData<Value>(value: Value, options: ProtectOptions = {}): ProtectDataResult<Value> {
  return protectDataWith(new Protector(options), value)
}

export async function protectAsync(
  text: string,
  { model, ...options }: ProtectOptions & WithModel = {},
): Promise<ProtectResult> {
  return protectWithModel(new Protector(options), text, model)
}

/** One numbering and one vault, in memory, for any number of texts. */
export function createSession({ resume, ...options }: SessionOptions = {}): Session {
  const vault = resume === undefined ? new Vault(new Respellings()) : resumedVault(resume)
  const protector = new Protector(options, vault)
  return {
    protect: (text) => protectWith(protector, text),
    protectAsync: (text, { model } = {}) => protectWithModel(protector, text, model),
    restore(text) {
      const restorer = new Restorer(vault)
      const restored = applyEdits(text, restorer.rewrite(checkedText(text)))
      return { text: restored, unknown: [...restorer.unknown], withheld: [...restorer.withheld] }
    },
    protectData: (value) => protectDataWith(protector, value, vault),
    restoreData: (value) => restoreDataFrom(vault, value),
    save: (key) => sealVault(vault, key),
    protectStream: (streamOptions) => protectingStream(protector, streamOptions),
    restoreStream: ({ onUnknown } = {}) => transformStream(new Restorer(vault, onUnknown).openStream()),
  }
}

function resumedVault(resume: SessionOptions['resume']): Vault {
  if (!(resume?.saved instanceof Uint8Array))
    throw new KithwiseError('usage', 'The option resume needs `saved`, the Uint8Array that `save` gave, and its `key`.')
  return unsealVault(resume.saved, resume.key, 'the saved session', new Respellings())
}

function protectWith(protector: Protector, text: string): ProtectResult {
  const counts: Record<string, number> = {}
  return resultOf(text, protector.openDocument(counts, ONE_TEXT).rewrite(text), counts)
}

async function protectWithModel(protector: Protector, text: string, model: Model | undefined): Promise<ProtectResult> {
  const { scanner } = finderOf(protector.detector, model)
  const counts: Record<string, number> = {}
  const stream = protector
    .openDocument(counts, ONE_TEXT)
    .openStream((options) => scanner({ ...options, isWhole: true }))
  const [head, rest] = [await stream.push(checkedText(text)), await stream.end()]
  const replacements = [
    ...(head.edits as Replacement[]),
    ...(rest.edits as Replacement[]).map((edit) => shiftReplacement(edit, head.text.length)),
  ]
  return resultOf(text, replacements, counts)
}

function resultOf(text: string, replacements: Replacement[], counts: Record<string, number>): ProtectResult {
  return { text: applyEdits(text, replacements), replacements, warnings: warningsAbout(counts) }
}

function protectingStream(
  protector: Protector,
  { model, onWarning }: StreamOptions = {},
): TransformStream<string, string> {
  const counts: Record<string, number> = {}
  let hasWarned = false
  return transformStream(
    protector.openDocument(counts, ONE_TEXT).openStream(finderOf(protector.detector, model).scanner),
    () => {
      for (const warning of hasWarned ? [] : warningsAbout(counts)) {
        hasWarned = true
        onWarning?.(warning)
      }
    },
  )
}

function transformStream(stream: StreamRewriter, afterPiece?: () => void): TransformStream<string, string> {
  const send = ({ text, edits }: EditedText, controller: TransformStreamDefaultController<string>): void => {
    if (text) controller.enqueue(applyEdits(text, edits))
    afterPiece?.()
  }
  return new TransformStream({
    transform: async (chunk, controller) => send(await stream.push(checkedText(chunk)), controller),
    flush: async (controller) => send(await stream.end(), controller),
  })
}

function checkedText(text: unknown): string {
  if (typeof text === 'string') return text
  throw new KithwiseError('usage', `The text must be a string, not ${typeof text}.`, {
    hint: 'Pipe bytes through a TextDecoderStream first.',
  })
}

import { KithwiseError } from '../../../error.ts'
import { applyEdits } from '../../../text/edits.ts'
import { detached } from '../../../text/frequent-values.ts'
import { DEEPEST_NESTING, lexJson } from '../../../text/json/lexer.ts'
import { lazy } from '../../../text/memoize.ts'
import { createDetector, type Detector } from '../../detect/detect.ts'
import type { Detection } from '../../detect/detection.ts'
import { MENTION, withMentions } from '../../detect/known-values.ts'
import { mergeOverlaps } from '../../detect/overlaps.ts'
import { type ResolvedPolicy, resolvePolicy } from '../../detect/policy.ts'
import type { ValueSearch } from '../../replace/finder.ts'
import { quoteFor } from '../../replace/json-numbers.ts'
import { Protector } from '../../replace/protector.ts'
import type { Replacement } from '../../replace/replacer.ts'
import type { ProtectOptions } from '../../replace/settings.ts'
import { findTokens, isKeyed, LITERAL, labelOf } from '../../replace/token.ts'
import { Vault } from '../../replace/vault.ts'
import { MEGABYTE } from '../bodies.ts'
import { type JsonObject, parseObject } from '../json.ts'
import type { Caller } from '../memory/caller.ts'
import { Conversations, type Past, type Traces, type Turn } from '../memory/conversations.ts'
import { marksIn } from '../memory/marks.ts'
import { Recent } from '../memory/recent.ts'
import { Replies, withoutOwnNames } from '../memory/replies.ts'
import { exactFinder, RestoredValues } from '../memory/restored-values.ts'
import { LooseTokens } from '../reply/loose-tokens.ts'
import { Numbers } from '../reply/numbers.ts'
import { ownTokens, stemOf } from './own-tokens.ts'
import { PartReader, type ReadPart } from './part-reader.ts'
import { isModelsTurn, partsOf, type RequestPart, turnsOf } from './parts.ts'
import { type Permissions, planRequest } from './plan.ts'
import { closingQuestion } from './questions.ts'
import type { Fields } from './rules.ts'

const NUMBERINGS_BUDGET = 16 * MEGABYTE
const BYTES_A_TOKEN = 1000

/** A conversation that slides on for ever starts a new numbering when it has this many tokens of trimmed texts. */
const MOST_TRIMMED_TOKENS = 20_000

export interface ProtectedRequest {
  json: string
  /** Replaced values, by type. */
  counts: Record<string, number>
  expected: ExpectedReply | undefined
}

export interface ExpectedReply {
  tokens: LooseTokens
  /** The model has read the request, so its texts must stay as they are. */
  onAccepted(): void
}

interface Numbered {
  protector: Protector
  vault: Vault
}

interface Replaced extends Numbered {
  /** For each part. */
  replacements: (readonly Replacement[])[]
  /** How many parts at the start an earlier request delivered. */
  delivered: number
}

/** Protects requests, each as the next turn of the conversation that it continues. */
export class RequestProtector {
  readonly #options: ProtectOptions
  readonly #detector: Detector
  readonly #permissions: Permissions
  readonly #coversPath: ResolvedPolicy['coversPath']
  readonly #reader: PartReader
  readonly #restored: RestoredValues
  /** All that was hidden in a caller's earlier requests. Only a remote detector makes it needed. */
  readonly #hidden: RestoredValues | undefined
  readonly #dates: () => Detector
  readonly #replies = new Replies()
  readonly #conversations = new Conversations()
  /** By serial of the turn. The next turn takes it over, and so need not build it again from all the tokens. */
  readonly #numberings = new Recent<number, Numbered>(NUMBERINGS_BUDGET)

  constructor(options: ProtectOptions, detector: Detector, finder: ValueSearch, permissions: Permissions) {
    this.#options = options
    this.#detector = detector
    this.#permissions = permissions
    // The protocol's rules know its settings better than a named policy does, so only the user's own paths count.
    const paths = typeof options.policy === 'object' ? options.policy.paths : undefined
    this.#coversPath = resolvePolicy(paths ? { paths } : {}).coversPath
    this.#reader = new PartReader(finder, detector)
    const allow = typeof options.policy === 'object' ? options.policy.allow : undefined
    this.#dates = lazy(() => createDetector({ types: ['DATE'], minConfidence: 0.3, ...(allow && { allow }) }))
    this.#restored = new RestoredValues(detector)
    this.#hidden = finder.among && new RestoredValues(detector)
  }

  /** Edits the JSON text in place, so that whatever is not replaced reaches the upstream exactly as it was written. */
  async protect(json: string, rules: Fields, caller: Caller, isAnswered: boolean): Promise<ProtectedRequest> {
    const [lexemes, body] = [lexJson(json), parseObject(json)]
    if (!body || !lexemes) {
      throw new KithwiseError('input', `The request is not a JSON object of at most ${DEEPEST_NESTING} levels.`)
    }
    const isRemembered = (id: string): boolean => this.#conversations.knows(caller.digest(id))
    const { plan, named } = planRequest(body, rules, this.#permissions, isRemembered)
    const asked = this.#conversations.questionOf([...named.values()].map(caller.digest))
    const parts = await this.#read(partsOf(json, body, lexemes, plan, this.#coversPath), caller, asked)

    // Nothing waits from here on, so that two requests of one stored conversation cannot give out the same number.
    const traces = tracesOf(body, parts, named, caller)
    const past = this.#conversations.pastOf(traces)
    let replaced = this.#replace(parts, past, caller)
    if (!past.previous && !past.isLost && !this.#permissions.hasKeyedTokens && showsTrimming(parts, replaced))
      replaced = this.#replace(parts, { ...past, isLost: true }, caller)

    const counts: Record<string, number> = {}
    const numbers = new Set<string>()
    const edits = parts.flatMap((part, at) => {
      const replacements = replaced.replacements[at]
      for (const { type } of replacements) counts[type] = (counts[type] ?? 0) + 1
      if (replacements.length === 0) return []
      const withQuotes = (edit: Replacement): Replacement => {
        const quote = quoteFor(part.text, edit)
        if (quote) numbers.add(detached(part.text.slice(edit.start, edit.end)))
        return quote ? { ...edit, replacement: quote + edit.replacement + quote } : edit
      }
      const inSource = part.toSource(replacements.map(part.treatment === 'handle' ? withoutBrackets : withQuotes))
      // Only a number's token brings its own quotes.
      if (/^\\*"/.test(inSource[0].replacement)) numbers.add(detached(part.text))
      return inSource
    })
    edits.sort((a, b) => a.start - b.start)
    const leftStanding = (): string =>
      applyEdits(
        json,
        edits.map((edit) => ({ ...edit, replacement: ' ' })),
      )
    const turn = isAnswered ? this.#remember(parts, replaced, past, traces, numbers) : undefined
    return {
      json: applyEdits(json, edits),
      counts,
      expected: turn && this.#expectReply(turn, body, caller, leftStanding),
    }
  }

  async #read(parts: readonly RequestPart[], caller: Caller, asked: string): Promise<ReadPart[]> {
    const hidden = this.#hidden
    if (!hidden) return this.#reader.read(parts, caller, asked)
    const read = await this.#reader.read(parts, caller, asked, (text, found) => [
      ...hidden.complete(caller, text, found, true),
    ])
    for (const { text, found } of read) {
      for (const { type, start, end, parts: words = [], detector } of found) {
        if (detector === MENTION) continue
        for (const span of [{ start, end }, ...words])
          hidden.learn(caller, detached(text.slice(span.start, span.end)), type)
      }
    }
    return read
  }

  #replace(parts: readonly ReadPart[], past: Past, caller: Caller): Replaced {
    const { previous } = past
    const isFull = previous !== undefined && previous.tokens.length - previous.restorable.size > MOST_TRIMMED_TOKENS
    const { protector, vault } = isFull
      ? this.#numberingAfter(undefined, true)
      : this.#numberingAfter(previous, past.isLost)
    const sent = previous && !isFull ? previous.replacements.slice(0, deliveredOf(parts, previous)) : []

    const document = protector.openDocument()
    const exactlyRestored = exactFinder(previous?.restored ?? new Map())
    const fresh = parts.slice(sent.length)
    const asWritten = fresh.map(({ text, found, treatment, isModels }) => {
      if (treatment === 'signed') return []
      const mayRepeat = isModels && previous && !found.some(({ detector }) => detector === 'deny-list')
      return mayRepeat ? this.#replies.asWritten(text, previous, vault, caller) : undefined
    })
    const forward = fresh.map((part, at) => {
      const { text, found, context, isModels } = part
      if (asWritten[at]) return asWritten[at]
      const all = isModels
        ? exactlyRestored(text, this.#inReply(part, protector, caller))
        : this.#restored.complete(caller, text, found, false)
      return document.replace(text, all, { field: context.field })
    })
    const lastToTell = forward.findLastIndex(({ length }) => length > 0)
    const replacements = fresh.map(({ text, treatment }, at) => {
      const all = asWritten[at] || at >= lastToTell ? forward[at] : document.lookBack(text, forward[at])
      return treatment === 'reasoning' ? all.filter(({ type }) => type !== LITERAL) : all
    })
    return { protector, vault, replacements: [...sent, ...replacements], delivered: sent.length }
  }

  /** What to hide in a model's text that cannot go back with the tokens that it had. */
  #inReply({ text, found, treatment }: ReadPart, protector: Protector, caller: Caller): readonly Detection[] {
    const restored = this.#replies.restoredIn(text, caller)
    const known = this.#restored.complete(caller, text, restored ? withoutOwnNames(text, found, restored) : found, true)
    if (restored) return mergeOverlaps(withMentions(known, restored))
    if (treatment === 'reasoning' || !this.#detector.policy.types.has('DATE_OF_BIRTH') || !/\d\d/.test(text))
      return known
    // Another proxy, or this one before a restart, may have put a birth date there.
    const dates = this.#dates().detect(text)
    return dates.length > 0 ? mergeOverlaps(withMentions(protector.complete(text, known), dates)) : known
  }

  #numberingAfter(previous: Turn | undefined, isLost: boolean): Numbered {
    const mustSkip = isLost && !this.#permissions.hasKeyedTokens
    const ready = previous && !mustSkip ? this.#numberings.take(previous.serial) : undefined
    if (ready) return ready
    const vault = new Vault()
    for (const [token, { type, value }] of previous?.tokens ?? []) vault.add(token, type, value)
    if (mustSkip) {
      // Far from any numbers that the model may know, whichever process gave them out.
      const start = 100_000 + (crypto.getRandomValues(new Uint32Array(1))[0] % 8_000_000)
      for (const type of this.#detector.policy.types)
        vault.add(`<${labelOf(type, this.#options.style ?? 'long')}_${start}>`, type, null)
    }
    return { vault, protector: new Protector(this.#options, vault, this.#detector) }
  }

  #remember(
    parts: readonly ReadPart[],
    replaced: Replaced,
    { previous, proven }: Past,
    traces: Traces,
    numbers: Set<string>,
  ): Turn {
    const { protector, vault, replacements, delivered } = replaced
    const restorable = ownTokens(parts, replacements, vault)
    for (const [token, entry] of proven.flatMap((turn) => [...turn.restorable])) {
      const agrees = vault.entries.get(token)?.value === entry.value || this.#permissions.hasKeyedTokens
      if (agrees && !restorable.has(token)) restorable.set(token, entry)
    }
    for (const turn of proven) for (const number of turn.numbers) numbers.add(number)
    const [digests, tokens] = [parts.map(({ digest }) => digest), [...vault.entries]]
    const restored = new Map([...(previous?.restored ?? [])].slice(-MOST_TRIMMED_TOKENS))
    const turn = this.#conversations.add(
      { digests, replacements, delivered, tokens, restorable, restored, numbers },
      traces,
      previous,
    )
    this.#numberings.set(turn.serial, { protector, vault }, (tokens.length + 10) * BYTES_A_TOKEN)
    return turn
  }

  #expectReply(turn: Turn, body: JsonObject, caller: Caller, leftStanding: () => string): ExpectedReply {
    const tokens = new LooseTokens(
      turn.restorable,
      leftStanding,
      {
        onValue: (value, type) => {
          turn.restored.set(value, type)
          this.#restored.learn(caller, value, type)
        },
        onMark: (mark) => this.#conversations.mark(turn, caller.digest(mark)),
        onText: (written, isSpoken) => {
          this.#replies.add(written, turn, caller)
          if (isSpoken) turn.question = detached(closingQuestion(written)) || turn.question
        },
      },
      new Numbers(body, turn.numbers),
    )
    return {
      tokens,
      onAccepted() {
        turn.delivered = turn.digests.length
      },
    }
  }
}

function tracesOf(
  body: JsonObject,
  parts: readonly ReadPart[],
  named: ReadonlyMap<string, string>,
  caller: Caller,
): Traces {
  const lastReplies = turnsOf(body).filter(isModelsTurn).slice(-3).reverse()
  const askings = parts.filter((part, at) => !part.isModels && parts[at + 1]?.isModels).slice(-1)
  return {
    digests: parts.filter(({ isAside }) => !isAside).map(({ digest }) => digest),
    named: [...named.values()].map(caller.digest),
    growing: ['conversation', 'container'].flatMap((field) => named.get(field) ?? []).map(caller.digest),
    echoes: [...marksIn(lastReplies).map(caller.digest), ...askings.map(({ digest }) => digest)],
  }
}

function deliveredOf(parts: readonly ReadPart[], { digests, delivered }: Turn): number {
  let count = 0
  while (count < delivered && parts[count]?.digest === digests[count]) count++
  return count
}

/** Whether the model's reasoning speaks of a number that no text before it was given. */
function showsTrimming(parts: readonly ReadPart[], { replacements }: Replaced): boolean {
  const given = new Set<string>()
  return parts.some(({ text, treatment }, at) => {
    const isOwnWording = treatment === 'signed' || treatment === 'reasoning'
    if (isOwnWording && findTokens(text).some((token) => !isKeyed(token) && !given.has(stemOf(token.text)))) return true
    for (const { replacement } of replacements[at]) given.add(stemOf(replacement))
    return false
  })
}

function withoutBrackets(edit: Replacement): Replacement {
  return { ...edit, replacement: edit.replacement.replace(/[^\w-]/g, '') || 'REDACTED' }
}

import type { JsonObject } from '../json.ts'
import { ReplyChannel } from './channel.ts'
import type { LooseTokens } from './loose-tokens.ts'

const LONGEST_MARK = 2 ** 20

/** Restores one protocol's events, given as their parsed data. */
export interface EventRestorer {
  /** The events to send in its place: any text that was held back, and then the event itself. */
  take(event: JsonObject): JsonObject[]
  /** Events for the text that is still held back when the stream ends. */
  flush(): JsonObject[]
}

interface Opening {
  /** The choice, block or item whose end also ends this channel. */
  group: unknown
  name: string
  isArguments?: boolean
  /** A tool's input that is no JSON. */
  isFreeInput?: boolean
  /** An event that carries just this text. */
  eventFor(text: string): JsonObject
}

/** The channels of a stream, however their deltas are interleaved. */
export class OpenChannels {
  readonly #tokens: LooseTokens
  readonly #open = new Map<string, { channel: ReplyChannel; opening: Opening; given: string }>()

  constructor(tokens: LooseTokens) {
    this.#tokens = tokens
  }

  /** Replaces `holder[key]`, if that is text, with as much restored text as is ready. */
  restore(holder: JsonObject, key: string, opening: Opening, isLast = false): void {
    const delta = holder[key]
    if (typeof delta !== 'string') return
    const id = `${opening.group}/${opening.name}`
    const { name, isArguments = false, isFreeInput = false } = opening
    const open = this.#open.get(id) ?? {
      channel: new ReplyChannel(this.#tokens, isArguments, name, isArguments || isFreeInput),
      given: '',
    }
    const restored = isLast ? open.channel.end(delta) : open.channel.push(delta)
    const given = open.given.length < LONGEST_MARK ? open.given + restored : open.given
    this.#open.set(id, { channel: open.channel, opening, given })
    holder[key] = restored
  }

  /** Ends the channels that match, or all, and gives events for what they still held. */
  close(matches: (opening: Opening) => boolean = () => true): JsonObject[] {
    return [...this.#open].flatMap(([id, { channel, opening, given }]) => {
      if (!matches(opening)) return []
      this.#open.delete(id)
      const rest = channel.end()
      this.#tokens.note([(given + rest).trim()])
      return rest === '' ? [] : [opening.eventFor(rest)]
    })
  }
}

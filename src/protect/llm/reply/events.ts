import { isObject, type JsonObject, objectsIn } from '../json.ts'
import { marksIn } from '../memory/marks.ts'
import type { LooseTokens } from './loose-tokens.ts'
import { type EventRestorer, OpenChannels } from './open-channels.ts'
import { restoreWhole } from './restore-json.ts'

/** The last two are where compatible servers put their reasoning. */
const CHAT_TEXTS = ['content', 'refusal', 'reasoning', 'reasoning_content']
const CHAT_CHANNELS = [...CHAT_TEXTS, 'role', 'function_call', 'audio', 'tool_calls']
const CHUNK_FRAME = 'id object created model choices usage system_fingerprint service_tier obfuscation'.split(' ')

/** OpenAI Chat Completions: each chunk has deltas for any of the choices, and a choice ends with its finish reason. */
export function chatEvents(tokens: LooseTokens): EventRestorer {
  const channels = new OpenChannels(tokens)

  function restoreChoice({ id, object, created, model }: JsonObject, choice: JsonObject): JsonObject[] {
    const { index, delta, finish_reason } = choice
    const restore = (
      holder: unknown,
      key: string,
      name: string,
      deltaFor: (text: string) => JsonObject,
      mayBeLast = true,
    ): void => {
      const eventFor = (text: string): JsonObject => ({
        id,
        object,
        created,
        model,
        choices: [{ index, ...(delta ? { delta: deltaFor(text) } : { text }), finish_reason: null }],
      })
      const opening = { group: index, name, isArguments: key === 'arguments', isFreeInput: key === 'input', eventFor }
      if (isObject(holder)) channels.restore(holder, key, opening, mayBeLast && Boolean(finish_reason))
    }
    // The older completions have text in place of a delta.
    restore(choice, 'text', 'text', () => ({}))
    if (isObject(delta)) {
      for (const key of CHAT_TEXTS) restore(delta, key, key, (text) => ({ [key]: text }))
      const parts = objectsIn(delta.content).filter(({ text }) => typeof text === 'string')
      for (const part of parts)
        restore(part, 'text', 'content', (text) => ({ content: [{ type: part.type, text }] }), part === parts.at(-1))
      restoreOthers(delta, CHAT_CHANNELS, tokens)
      tokens.note(marksIn([delta.tool_calls, delta.audio]))
      noteTool(delta.function_call, tokens)
      restore(delta.function_call, 'arguments', 'function', (text) => ({ function_call: { arguments: text } }))
      restore(delta.audio, 'transcript', 'audio', (text) => ({ audio: { transcript: text } }))
      for (const call of objectsIn(delta.tool_calls)) {
        const [kind, key] = call.custom ? ['custom', 'input'] : ['function', 'arguments']
        noteTool(call[kind], tokens)
        restore(call[kind], key, `call ${call.index ?? call.id}`, (text) => ({
          tool_calls: [{ index: call.index, [kind]: { [key]: text } }],
        }))
      }
    }
    return finish_reason ? channels.close(({ group }) => group === index) : []
  }

  return {
    take(chunk) {
      restoreOthers(chunk, CHUNK_FRAME, tokens)
      return [...objectsIn(chunk.choices).flatMap((choice) => restoreChoice(chunk, choice)), chunk]
    },
    flush: () => channels.close(),
  }
}

function noteTool(call: unknown, { numbers }: LooseTokens): void {
  if (isObject(call) && typeof call.name === 'string' && call.name !== '') numbers.tool = call.name
}

const RESPONSE_ENDINGS = ['response.completed', 'response.incomplete', 'response.failed', 'error']

/** OpenAI Responses: each `X.delta` ends with an `X.done`, and later events repeat the whole text. */
export function responseEvents(tokens: LooseTokens): EventRestorer {
  const channels = new OpenChannels(tokens)
  let lastNumber = -1

  function restore(event: JsonObject): JsonObject[] {
    const type = String(event.type)
    const name = [
      type.replace(/\.(delta|done)$/, ''),
      event.content_index,
      event.summary_index,
      event.command_index,
    ].join('/')
    const item = event.output_index ?? event.item_id
    if (type.endsWith('.delta') && type !== 'response.audio.delta') {
      const eventFor = (delta: string): JsonObject => ({ ...event, delta, logprobs: event.logprobs && [] })
      const [isArguments, isFreeInput] = [type.includes('_arguments.'), type.includes('_input.')]
      channels.restore(event, 'delta', { group: item, name, isArguments, isFreeInput, eventFor })
      return [event]
    }
    const held = channels.close(
      (open) =>
        RESPONSE_ENDINGS.includes(type) ||
        (open.group === item && (open.name === name || type === 'response.output_item.done')),
    )
    return [...held, restoreWhole(event, tokens)]
  }

  /** An added event moves the later ones up by one. */
  function numbered(event: JsonObject): JsonObject {
    if (typeof event.sequence_number !== 'number') return event
    lastNumber = Math.max(lastNumber + 1, event.sequence_number)
    return { ...event, sequence_number: lastNumber }
  }

  return { take: (event) => restore(event).map(numbered), flush: () => channels.close().map(numbered) }
}

const MESSAGE_TEXTS: Record<string, string> = { text_delta: 'text', input_json_delta: 'partial_json' }

/** Anthropic Messages: deltas belong to numbered blocks, each with an event that stops it. */
export function messageEvents(tokens: LooseTokens): EventRestorer {
  const channels = new OpenChannels(tokens)
  return {
    take(event) {
      const { type, index, delta, content_block: block } = event
      const opening = (deltaType: unknown, key: string): Parameters<OpenChannels['restore']>[2] => ({
        group: index,
        name: key,
        isArguments: key === 'partial_json',
        eventFor: (text) => ({ type: 'content_block_delta', index, delta: { type: deltaType, [key]: text } }),
      })
      if (isObject(delta) && Object.hasOwn(MESSAGE_TEXTS, String(delta.type))) {
        const key = MESSAGE_TEXTS[String(delta.type)]
        channels.restore(delta, key, opening(delta.type, key))
        return [event]
      }
      if (isObject(block) && block.type === 'text') {
        restoreOthers(block, ['type', 'text'], tokens)
        channels.restore(block, 'text', opening('text_delta', 'text'))
        return [event]
      }
      // Pieces of thinking are no marks of a reply.
      if (isObject(delta) && delta.type === 'thinking_delta') return [event]
      const endsAll = type === 'message_delta' || type === 'message_stop' || type === 'error'
      const held = channels.close(({ group }) => endsAll || (type === 'content_block_stop' && group === index))
      return [...held, restoreWhole(event, tokens)]
    },
    flush: () => channels.close(),
  }
}

/** Ollama: each line has more of the text, calls come whole, and the last line says that it is done. */
export function ollamaEvents(tokens: LooseTokens): EventRestorer {
  const channels = new OpenChannels(tokens)
  return {
    take(event) {
      const { model, created_at, message, done } = event
      const isChat = isObject(message)
      const holder = isChat ? message : event
      const textKey = isChat ? 'content' : 'response'
      for (const key of ['thinking', textKey]) {
        const eventFor = (text: string): JsonObject => {
          const texts = { [textKey]: '', [key]: text }
          return { model, created_at, ...(isChat ? { message: { role: 'assistant', ...texts } } : texts), done: false }
        }
        channels.restore(holder, key, { group: 0, name: key, eventFor }, Boolean(done))
      }
      if (isChat) restoreOthers(message, ['role', 'content', 'thinking'], tokens)
      tokens.note(marksIn({ context: event.context }))
      return [...(done || event.error ? channels.close() : []), event]
    },
    flush: () => channels.close(),
  }
}

/** Fields that come whole, such as citations and errors. */
function restoreOthers(holder: JsonObject, except: readonly string[], tokens: LooseTokens): void {
  const others = Object.entries(holder).filter(([key, value]) => value && !except.includes(key))
  if (others.length > 0) Object.assign(holder, restoreWhole(Object.fromEntries(others), tokens))
}

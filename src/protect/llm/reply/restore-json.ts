import { applyEdits } from '../../../text/edits.ts'
import { type Lexeme, lexJson } from '../../../text/json/lexer.ts'
import { type JsonObject, parseObject } from '../json.ts'
import { marksIn } from '../memory/marks.ts'
import { ReplyChannel } from './channel.ts'
import type { LooseTokens } from './loose-tokens.ts'

/** Reasoning that may be signed must go back as it came, and log probabilities describe what the model really wrote. */
const LEFT_AS_WRITTEN = /^(thinking_blocks|reasoning_details|logprobs|tool_changes|extra_content)$/

/** What the upstream must get back exactly. */
const OPAQUE = /^(id|.*_id|signature|encrypted_.*|token|fallback_credit_token|fingerprint)$/

const SPOKEN = /^(content|text|refusal|response)$/

/** Restores every string of a whole reply or event, and leaves every other character as it is. */
export function restoreJson(json: string, tokens: LooseTokens, isParsedAgain = false): string {
  const lexemes = lexJson(json) ?? []
  const compactions = new Set(lexemes.filter(isCompactionType).map(ownerOf))
  const tools = new Map(lexemes.filter(isToolsName).map((lexeme) => [ownerOf(lexeme), lexeme.text]))
  const edits = lexemes.flatMap((lexeme) => {
    const { text, start, end, path, kind } = lexeme
    const isForTool = isToolsOwn(path) || (kind === 'string' && /^(arguments|input)$/.test(String(path.at(-1))))
    if (!mayHoldTokens(lexeme)) {
      if (isForTool || (kind === 'string' && SPOKEN.test(String(path.at(-1))))) tokens.noteText(text, !isForTool)
      return []
    }
    if (compactions.size > 0 && compactions.has(ownerOf(lexeme))) return []
    const isArguments = kind === 'string' && /^(arguments|partial_json)$/.test(String(path.at(-1))) && !isToolsOwn(path)
    const callDepth = path.findIndex((step, at) => at > 0 && /^(arguments|input)$/.test(String(step)))
    tokens.numbers.tool = tools.get(path.slice(0, callDepth).join('\0')) ?? tokens.numbers.tool
    const key = String(path.findLast((step) => typeof step === 'string'))
    const restored = new ReplyChannel(tokens, isArguments, key, isArguments || isForTool).end(text)
    if (restored === text) return []
    const mayBeNumber =
      kind === 'string' && isToolsOwn(path) && (!isParsedAgain || String(Number(restored)) === restored)
    const isNumber = mayBeNumber && tokens.numbers.kindOf(restored, key, tokens.numbers.tool ?? '') === 'number'
    return [{ start, end, replacement: isNumber ? restored : JSON.stringify(restored) }]
  })
  // The arguments may follow in later events.
  tokens.numbers.tool = [...tools.values()].at(-1) ?? tokens.numbers.tool
  const restored = applyEdits(json, edits)
  tokens.note(marksIn(parseObject(restored)))
  return restored
}

export function restoreWhole(event: JsonObject, tokens: LooseTokens): JsonObject {
  return JSON.parse(restoreJson(JSON.stringify(event), tokens, true))
}

const ownerOf = ({ path }: Lexeme): string => path.slice(0, -1).join('\0')

function isCompactionType({ kind, text, path }: Lexeme): boolean {
  return kind === 'string' && path.at(-1) === 'type' && /^compaction(_delta)?$/.test(text) && !isToolsOwn(path)
}

function isToolsName({ kind, path }: Lexeme): boolean {
  return kind === 'string' && path.at(-1) === 'name' && !isToolsOwn(path)
}

/** Inside a call's arguments, no key is the protocol's. */
function isToolsOwn(path: Lexeme['path']): boolean {
  return path.slice(0, -1).some((step) => step === 'input' || step === 'arguments' || step === 'attributes')
}

function mayHoldTokens({ kind, text, path }: Lexeme): boolean {
  if (kind === 'comment' || !text.includes('_')) return false
  const steps = path.map(String)
  if (steps.some((step) => LEFT_AS_WRITTEN.test(step))) return false
  if (isToolsOwn(path)) return true
  // Ollama's thinking is a field of the reply or its message, and is never signed.
  const isThinkingBlock = steps.includes('thinking') && !/^(message,)?thinking$/.test(steps.join())
  return kind === 'string' && !isThinkingBlock && (path[0] === 'metadata' || !OPAQUE.test(steps[steps.length - 1]))
}

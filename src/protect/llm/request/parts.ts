import { JsonPieces } from '../../../text/json/json-pieces.ts'
import type { Lexeme } from '../../../text/json/lexer.ts'
import type { Piece } from '../../../text/pieces.ts'
import type { ResolvedPolicy } from '../../detect/policy.ts'
import { isObject, type JsonObject } from '../json.ts'
import { type Plan, treatmentAt } from './plan.ts'
import type { Treatment } from './rules.ts'
import { isPlainChoice } from './schema.ts'

/** The order in which a model reads a request. Numbering in it keeps the start the same from turn to turn. */
const READING_ORDER =
  'tools functions response_format text output_config system instructions prompt messages input'.split(' ')

const TURNS = ['messages', 'input']

/** One text of a request. */
export interface RequestPart extends Piece {
  treatment: Treatment
  /** It stands in an earlier reply. */
  isModels: boolean
  /** The number of its message or item. */
  turn: number | undefined
  /** It is what one side of the chat said, and no call, result, reasoning or further field. */
  isSpoken: boolean
  /** It is no part of the conversation, as metadata is not. */
  isAside: boolean
}

/** The texts to protect, and the signed ones, in reading order. */
export function partsOf(
  json: string,
  body: JsonObject,
  lexemes: readonly Lexeme[],
  plan: Plan,
  coversPath: ResolvedPolicy['coversPath'],
): RequestPart[] {
  const pieces = new JsonPieces()
  const byRank = [...READING_ORDER, 'aside'].map((): RequestPart[] => [])
  for (const lexeme of lexemes) {
    const { path, kind } = lexeme
    const planned = treatmentAt(plan, path, kind === 'key')
    const treatment = planned === 'text' && isPlainChoice(path) ? 'choice' : planned
    if (treatment === 'setting' || treatment === 'opaque' || (treatment !== 'data' && kind !== 'string')) continue
    if (!coversPath(path)) continue
    const rank = READING_ORDER.indexOf(String(path[0]))
    const turn = TURNS.includes(String(path[0])) ? Number(path[1] ?? 0) : undefined
    const message = turn === undefined ? undefined : turnsOf(body)[turn]
    const isModels = isModelsTurn(message)
    const isSpoken = turn !== undefined && treatment === 'text' && isSpokenAt(path, message)
    // A key such as `content` says nothing about its text.
    const hinted = treatment === 'data' || treatment === 'handle' ? lexeme : { ...lexeme, path: [] }
    for (const piece of pieces.ofLexemes([hinted], json)) {
      const { text, context } = piece
      const toSource = piece.toSource.bind(piece)
      byRank.at(rank)?.push({ text, context, toSource, treatment, isModels, turn, isSpoken, isAside: rank < 0 })
    }
  }
  return byRank.flat()
}

function isSpokenAt(path: Lexeme['path'], message: unknown): boolean {
  if (isObject(message) && message.role !== 'user' && message.role !== 'assistant') return false
  return /^(?:|refusal|content(?:,\d+(?:,text|,refusal)?)?)$/.test(path.slice(2).join())
}

export function turnsOf({ messages, input }: JsonObject): unknown[] {
  const turns = messages ?? input
  return Array.isArray(turns) ? turns : []
}

export function isModelsTurn(turn: unknown): boolean {
  return isObject(turn) && (turn.role ? turn.role === 'assistant' : !String(turn.type).endsWith('_output'))
}

import { lazy } from '../../../text/memoize.ts'
import { cueFinder, labelBefore } from '../cues.ts'
import type { Detection } from '../detection.ts'
import { compiledAtOnce, matchesAt } from '../letters.ts'
import type { Recognizer } from '../recognizer.ts'
import { questionBefore } from './distant-labels.ts'

/** Between two values that share a cue. */
const IN_A_LIST = /^(?:[,;]|,? (?:and|&)(?: (?:his|hers|mine|[\p{L}]{2,20}['’]s) (?:is|was))?) ?$/iu

/** The furthest that a cue can stand from the end of a short value. */
const REACH_OF_CUE = 160

/** What is read after one trigger serves for the others within this distance. */
const TRIGGER_SPACING = REACH_OF_CUE / 2

const LONG_PATTERN = 1000

/** `triggers` are the places of the recognizer's triggers in the text, if it has any there. */
export type PatternFinder = (text: string, field: string | undefined, triggers?: readonly number[]) => Detection[]

function searchable(pattern: RegExp, flag: 'g' | 'y'): RegExp {
  const wantsIndices = pattern.source.includes('(?<value>')
  const copy = new RegExp(pattern, `${pattern.flags.replace(/[dgy]/g, '')}${flag}${wantsIndices ? 'd' : ''}`)
  return pattern.source.length > LONG_PATTERN ? compiledAtOnce(copy) : copy
}

function continuesList(text: string, previous: Detection | undefined, start: number): boolean {
  return previous !== undefined && start - previous.end < 32 && IN_A_LIST.test(text.slice(previous.end, start))
}

function matchesFrom(pattern: RegExp, text: string, from: number): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = from
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === '') pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1
    matches.push(match)
  }
  return matches
}

/** Searches for one recognizer's pattern, and keeps the matches that its validator and cues bear out. */
export function patternFinder(recognizer: Recognizer): PatternFinder {
  const { name, type, pattern, trigger, startsAtTrigger, validate, context, labels, confidence } = recognizer
  const compiled = lazy(() =>
    searchable(typeof pattern === 'function' ? pattern() : pattern, startsAtTrigger ? 'y' : 'g'),
  )
  const findCue = context?.length || labels ? cueFinder([recognizer]) : undefined

  function borneOut(text: string, matches: readonly RegExpExecArray[], cue: typeof findCue): Detection[] {
    const found: Detection[] = []
    for (const match of matches) {
      const value = match.indices?.groups?.value
      const start = value ? value[0] : match.index - (match.groups?.head?.length ?? 0)
      const end = value ? value[1] : match.index + match[0].length
      if (start >= end || (validate && !validate(text.slice(start, end)))) continue
      const isCued =
        !cue ||
        cue(labelBefore(text, start) ?? '') ||
        continuesList(text, found.at(-1), start) ||
        cue(questionBefore(text, start) ?? '')
      if (isCued) found.push({ type, start, end, confidence, detector: name })
    }
    return found
  }

  /** The trigger of a recognizer with cues is part of the cue, so only the text just after it needs reading. */
  function foundAfter(text: string, triggers: readonly number[]): Detection[] {
    const found: Detection[] = []
    let next = 0
    for (const place of triggers) {
      if (place < next) continue
      next = place + TRIGGER_SPACING
      const near = text.slice(0, next + REACH_OF_CUE)
      for (const detection of borneOut(near, matchesFrom(compiled(), near, place), findCue))
        if (detection.end < next + REACH_OF_CUE) found.push(detection)
    }
    return found
  }

  return (text, field, triggers) => {
    const isCuedByField = field !== undefined && findCue?.(field) !== undefined
    const cue = isCuedByField ? undefined : findCue
    if (startsAtTrigger) return triggers ? borneOut(text, matchesAt(compiled(), text, triggers), cue) : []
    if (trigger && !triggers && !isCuedByField) return []
    return cue && triggers ? foundAfter(text, triggers) : borneOut(text, matchesFrom(compiled(), text, 0), cue)
  }
}

import type { Span } from '../../text/edits.ts'
import { BLOCK, MARGIN } from './blocks.ts'
import { withoutRole } from './cut-names.ts'
import { type Detection, type Finder, NAME_TYPES } from './detection.ts'
import { isNameOfScheme } from './finders/number-cues.ts'
import { compileRules, findTriggers } from './finders/rules.ts'
import { aroundCueTimes, type Folded, fold, unfold } from './fold.ts'
import { type KnownValues, withMentions } from './known-values.ts'
import { findUnreadPassages } from './languages/unread-scripts.ts'
import { mergeOverlaps, outsideValues } from './overlaps.ts'
import type { ResolvedPolicy } from './policy.ts'
import { reviewNames } from './review-names.ts'
import { tagText } from './tagger/tag-names.ts'
import { isMonthOfLog } from './terms/machine-words.ts'
import { isThingOfField } from './terms/thing-fields.ts'
import { allowListFilter, denyListFinder } from './word-lists.ts'

export type { Finder }

export interface ReaderSettings {
  /** Further sources of detections, such as a lexicon of known people. */
  finders?: readonly Finder[]
  /** For evaluation on synthetic corpora only. No policy can set it. */
  acceptUnverifiedChecksums?: boolean
}

export interface Reader {
  /** What one window of text shows by itself. */
  read(text: string, field: string | undefined, isWhole: boolean): Detection[]
  /** Those that the policy hides. */
  admit(text: string, found: readonly Detection[]): Detection[]
  /** Adds the mentions of known values. */
  recall(text: string, found: readonly Detection[], known: KnownValues, lesson?: Span): Detection[]
  /** Joins detections from elsewhere to a finished result, under the same policy and overlap rules. */
  fuse(text: string, found: Detection[], extra: readonly Detection[]): Detection[]
}

const isName = ({ type }: Detection): boolean => NAME_TYPES.includes(type)

/** Most cells of a table are one value with a shape, and no name is kept inside such a value. */
function isOneValue(text: string, found: readonly Detection[]): boolean {
  return found.some((one) => one.start === 0 && one.end === text.length && !isName(one))
}

/** A window is extended for the sake of long secrets. Names there are the business of later blocks. */
function withoutExtension({ text, origin }: Folded): string {
  const usual = BLOCK + 2 * MARGIN
  const end = origin ? origin.starts.findIndex((start) => start >= usual) : usual
  return end < 0 ? text : text.slice(0, end)
}

export function createReader(policy: ResolvedPolicy, settings: ReaderSettings): Reader {
  const rules = compileRules(policy, settings.acceptUnverifiedChecksums ?? false)
  const finders = [...(settings.finders ?? []), ...(policy.deny.length > 0 ? [denyListFinder(policy.deny)] : [])]
  const needsNames = NAME_TYPES.some((type) => policy.types.has(type))
  const withoutAllowed = allowListFilter(policy.allow)
  const isWanted = ({ type, confidence }: Detection): boolean =>
    policy.types.has(type) && confidence >= policy.minConfidence

  function join(text: string, found: Detection[], modelled: readonly Detection[]): Detection[] {
    if (modelled.length === 0) return mergeOverlaps(withoutAllowed(text, found))
    const values = mergeOverlaps(found.filter((detection) => !isName(detection)))
    const kept = outsideValues(text, modelled.filter(isWanted), values).filter((one) => !isNameOfScheme(text, one))
    return mergeOverlaps(withoutAllowed(text, [...found, ...kept]))
  }

  return {
    read(original, field, isWhole) {
      const folded = fold(original)
      const { text } = folded
      const triggers = findTriggers(text)
      const ruled = rules(triggers, field, isWhole).map((one) => withoutRole(text, one))
      for (const find of finders) ruled.push(...find(text, field))
      const wanted = ruled.filter(isWanted)
      const mayHoldNames = needsNames && !isOneValue(text, wanted) && !(isWhole && isThingOfField(text, field))
      const tagged = mayHoldNames
        ? tagText(withoutExtension(folded), { field, leanToRecall: policy.leansToRecall })
        : undefined
      const read = join(text, wanted, tagged ? reviewNames(text, tagged, wanted, policy, triggers) : [])
      const unread = mayHoldNames ? findUnreadPassages(text, read) : []
      const found = unread.length > 0 ? mergeOverlaps([...read, ...withoutAllowed(text, unread)]) : read
      // Two detections can share a character once it is unfolded, as with a ligature.
      return folded.origin
        ? mergeOverlaps(found.flatMap((one) => aroundCueTimes(unfold(one, folded), original)))
        : found
    },
    admit: (text, found) => withoutAllowed(text, found.filter(isWanted)),
    recall(text, found, known, lesson) {
      const all = isOneValue(text, found) ? [] : known.find(text, found, lesson)
      if (all.length === 0) return found.slice()
      const mentions = withoutAllowed(text, all).filter(
        (one) => !isMonthOfLog(text, one) && (one.type !== 'USERNAME' || policy.types.has(one.type)),
      )
      return mentions.length > 0 ? mergeOverlaps(withMentions(found, mentions)) : [...found]
    },
    fuse: join,
  }
}

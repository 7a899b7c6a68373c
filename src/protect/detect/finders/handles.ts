import { wordSet } from '../../../text/word-list.ts'
import { isTechnical } from '../jargon.ts'
import { matchesAt } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'

const HANDLE = /@(?<![\w@/\\]@|\w\.@)(\w(?:\w|[.-](?=\w)){1,29})(?![\w/(@-])/y

/** What follows an at sign in chats, style sheets, documentation and templates without being anyone. */
const NOBODY = wordSet(`
  here channel everyone all team home work noon night param params returns return throws override deprecated import media
  keyframes font-face charset apply tailwind type typedef see since example todo link latest next property staticmethod
  classmethod dataclass echo ts-ignore ts-expect-error
`)
const TIME_OR_PRICE = /^\d[\d.-]*(?:[ap]m?|k|x|hz|ish|h\d*)?$/i

function isHandle(text: string, name: string, at: number): boolean {
  const lower = name.toLowerCase()
  if (NOBODY.has(lower) || TIME_OR_PRICE.test(name)) return false
  const lineStart = text.slice(Math.max(0, at - 24), at)
  const after = text.slice(at + 1 + name.length, at + 24 + name.length)
  // A decorator has its line to itself, and a variable is assigned or passed.
  if (
    /(?:^|\n)[ \t]*$/.test(lineStart) &&
    /^\r?\n\s*(?:@|def |class |public |private |async |export |func? )/.test(after)
  )
    return false
  if (/^ (?:[|+-]{0,2}=|int\b|n?varchar)/i.test(after) || /(?:= ?|\* |\{)$/.test(lineStart)) return false
  if (!isTechnical(text)) return true
  const words = lower.split(/[._\d-]+/).filter(Boolean)
  const isInSentence = /[A-Za-z,:] $/.test(lineStart) && /^(?:[,.!?:]? [A-Za-z@]|[.!?]?(?:["\r\n]|$))/.test(after)
  return (
    (isInSentence &&
      !/[a-z][A-Z]|[A-Z]{2}|_/.test(name) &&
      !/\b[Tt]he $/.test(lineStart) &&
      !words.every(isOrdinaryWord)) ||
    (isGivenName(words[0] ?? '') && !isOrdinaryWord(words[0]))
  )
}

/** A handle with no cue. In code it must look like a person's, unless the policy leans to recall. */
export const HANDLES: TriggeredFinder<{ leansToRecall: boolean }> = {
  trigger: '@',
  find(text, places, { leansToRecall }) {
    return matchesAt(HANDLE, text, places).flatMap(({ 1: name, index }) => {
      const isLikely = isHandle(text, name, index)
      if (!isLikely && (!leansToRecall || TIME_OR_PRICE.test(name))) return []
      return {
        type: 'USERNAME',
        start: index + 1,
        end: index + 1 + name.length,
        confidence: isLikely ? 0.6 : 0.35,
        detector: 'bare-handle',
      }
    })
  },
}

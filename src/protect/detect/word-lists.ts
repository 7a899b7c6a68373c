import type { Span } from '../../text/edits.ts'
import { lazy } from '../../text/memoize.ts'
import type { Detection, Finder } from './detection.ts'
import { fold } from './fold.ts'
import type { ResolvedPolicy } from './policy.ts'

const wordOrSign = lazy(
  () =>
    /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|(?:(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])[\p{L}\p{M}\p{N}])+|\S/gu,
)

interface Trie<Value> {
  next: Map<string, Trie<Value>>
  value?: Value
}

const keyOf = (word: string): string => word.normalize('NFC').toLowerCase().replace('’', "'")

/** Finds whole terms in any letter case and spacing. Its speed does not depend on how many there are. */
function termSearch<Term extends { value: string }>(
  terms: readonly Term[],
): (text: string) => (Span & { term: Term })[] {
  const root: Trie<Term> = { next: new Map() }
  for (const term of terms) {
    let node = root
    for (const key of (fold(term.value).text.match(wordOrSign()) ?? []).map(keyOf)) {
      const child = node.next.get(key) ?? { next: new Map() }
      node.next.set(key, child)
      node = child
    }
    node.value = term
  }
  return (text) => {
    const words = [...text.matchAll(wordOrSign())]
    const found: (Span & { term: Term })[] = []
    for (let first = 0; first < words.length; first++) {
      let node: Trie<Term> | undefined = root
      for (let last = first; node && last < words.length; last++) {
        const { 0: word, index } = words[last]
        node = node.next.get(keyOf(word))
        if (node?.value) found.push({ start: words[first].index, end: index + word.length, term: node.value })
      }
    }
    return found
  }
}

export function denyListFinder(deny: ResolvedPolicy['deny']): Finder {
  const search = termSearch(deny)
  return (text) =>
    search(text).map(({ start, end, term }) => ({ type: term.type, start, end, confidence: 1, detector: 'deny-list' }))
}

/** Drops the detections that lie wholly inside an allowed value. One that only overlaps it stays. */
export function allowListFilter(allow: ResolvedPolicy['allow']): (text: string, found: Detection[]) => Detection[] {
  const terms = allow.filter((entry) => typeof entry === 'string').map((value) => ({ value }))
  const search = terms.length > 0 ? termSearch(terms) : (): Span[] => []
  const patterns = allow
    .filter((entry) => entry instanceof RegExp)
    .map(({ source, flags }) => new RegExp(`^(?:${source})$`, flags.replace(/[gym]/g, '')))

  return (text, found) => {
    if (allow.length === 0 || found.length === 0) return found
    const matching = found.filter(({ start, end }) => patterns.some((pattern) => pattern.test(text.slice(start, end))))
    const allowed: Span[] = [...search(text), ...matching]
    return found.filter(
      ({ start, end, detector }) =>
        detector === 'deny-list' || !allowed.some((span) => span.start <= start && end <= span.end),
    )
  }
}

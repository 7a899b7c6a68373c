import { classifyLabel, isKnownHeader, isPlainHeader, isSubject } from '../../person/labels/classify-label.ts'
import { isKnownGivenName } from '../../person/names/given-names.ts'
import type { Detection } from '../detect/detection.ts'
import { isListedName, isOrdinaryWord } from '../detect/tagger/tag-names.ts'

export type TypeCounts = Record<string, number>

export function addCounts(total: TypeCounts | undefined, more: TypeCounts): void {
  if (total) for (const [type, count] of Object.entries(more)) total[type] = (total[type] ?? 0) + count
}

/** "Vater" and "Mãe" head a column of names. Without its accent, "Mae" may head her own column in a rota. */
function isRole(header: string): boolean {
  const word = header.trim().toLowerCase()
  return (
    /^\p{L}+$/u.test(word) &&
    classifyLabel(word).role !== undefined &&
    !(/^[a-z]+$/.test(word) && isKnownGivenName(word) && !isSubject(word))
  )
}

/**
 * With no sentence around it, any capitalized word looks like a name. In a header or the name of a sheet or a file,
 * everyday words and familiar headers stay, unless one of them is a given name.
 */
export function withoutPlainHeadings(
  text: string,
  found: readonly Detection[],
  isFileName = false,
): readonly Detection[] {
  if (found.length > 0 && (isPlainHeader(text) || (!isFileName && isRole(text))))
    return found.filter(({ detector }) => detector === 'deny-list')
  return found.filter(({ detector, start, end }) => {
    if (detector !== 'tagger') return true
    const words =
      text
        .slice(start, end)
        .toLowerCase()
        .match(/\p{L}+/gu) ?? []
    const isPlain = (word: string): boolean =>
      isOrdinaryWord(word) || isKnownHeader(word) || (classifyLabel(word).kind !== undefined && !isListedName(word))
    if (words.some((word) => isKnownGivenName(word) && !isKnownHeader(word))) return true
    return !(isKnownHeader(words.join(' ')) || words.every(isPlain))
  })
}

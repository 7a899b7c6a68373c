// What the user said about a column holds when it comes back, whatever the files in between looked like.
import { type EarlierMapping, shapesLeftOut } from '../columns/carry-mapping.ts'
import { withRole } from '../columns/corrections.ts'
import type { Layout, Source } from '../workspace/sources.ts'
import type { InputTable } from './input-table.ts'

const sharedHeaders = (layout: Layout, headers: readonly string[]): number =>
  layout.headers.filter((header) => headers.includes(header)).length

const hasSameHeaders = (layout: Layout, headers: readonly string[]): boolean =>
  layout.headers.length === headers.length && sharedHeaders(layout, headers) === headers.length

const isByHand = ({ mappedByHand, consentByHand }: Layout): boolean => mappedByHand || consentByHand

const layoutOf = ({ headers, mapping, mappedByHand, consent, consentByHand }: Layout): Layout => ({
  headers,
  mapping,
  mappedByHand,
  consent,
  consentByHand,
})

/** Format 1 has only the last. */
const layoutsOf = (source: Source): Layout[] => source.layouts ?? (isByHand(source) ? [layoutOf(source)] : [])

/** What a source remembers once it has read this table. */
export function layoutsAfter(old: Source | undefined, inputTable: InputTable): Pick<Source, 'layouts' | 'corrections'> {
  const { headers } = inputTable.table
  const layout = layoutOf({ ...inputTable, headers })
  const earlier = old ? layoutsOf(old) : []
  if (earlier.length === 0 && !isByHand(layout)) return {}
  const { corrections = [] } = inputTable
  const standing = (old?.corrections ?? []).filter(({ header }) => !corrections.some((now) => now.header === header))
  const corrected = [...standing, ...corrections].map(({ header }) => header)
  // A column that was followed to a new header was never corrected under that one.
  const followed =
    earlier.at(-1)?.headers.flatMap((was, at) => (earlier.at(-1)?.shapes?.[was] ? headers[at] : [])) ?? []
  const shapes = shapesLeftOut(inputTable.table, layout.mapping, [...corrected, ...followed])
  return {
    layouts: [...earlier.filter((one) => !hasSameHeaders(one, headers)), { ...layout, shapes }],
    corrections: [...standing, ...corrections],
  }
}

/** The user's own mapping of the likest earlier file with this name or these headers, with their corrections since. */
export function rememberedMapping(
  sources: readonly Source[],
  stem: string,
  headers: readonly string[],
): EarlierMapping | undefined {
  const mapped = (source: Source): Layout[] => layoutsOf(source).filter(({ mappedByHand }) => mappedByHand)
  const corrected = sources.filter((source) => mapped(source).length > 0)
  const hadHeaders = (source: Source): boolean => mapped(source).some((layout) => hasSameHeaders(layout, headers))
  const named = corrected.filter((source) => source.stem === stem)
  // Of the several people in one file's rows, the first is the file's own.
  const source = named.findLast(hadHeaders) ?? named.at(-1) ?? corrected.find(hadHeaders)
  if (!source) return undefined
  const likeness = (layout: Layout): number => sharedHeaders(layout, headers) + Number(hasSameHeaders(layout, headers))
  const likest = mapped(source).reduce((best, next) => (likeness(next) >= likeness(best) ? next : best))
  const applies = ({ header }: { header: string }): boolean =>
    headers.includes(header) || likest.headers.includes(header)
  // Those of the table's own columns come last, and so prevail.
  return (source.corrections ?? [])
    .filter(applies)
    .sort((one, other) => Number(headers.includes(one.header)) - Number(headers.includes(other.header)))
    .reduce<EarlierMapping>(withRole, likest)
}

/** A source as if its last file had had those columns of consent that the user named earlier, and that are back. */
export function withReturningConsent(source: Source, returning: readonly string[]): Source {
  const [last, ...earlier] = layoutsOf(source).toReversed()
  const settled = new Set(last?.headers)
  const headers = [...source.headers]
  let { consent, consentByHand } = source
  for (const layout of earlier) {
    const back = (...columns: (number | undefined)[]): number[] =>
      columns
        .map((column) => layout.headers[column ?? -1])
        .filter((header) => returning.includes(header) && !settled.has(header))
        .map((header) => (headers.includes(header) ? headers.indexOf(header) : headers.push(header) - 1))
    if (layout.consentByHand && layout.consent) {
      consent = { status: [], veto: [], optOut: [], ...consent }
      consentByHand = true
      for (const role of ['status', 'veto', 'optOut', 'none'] as const)
        consent[role] = [...(consent[role] ?? []), ...back(...(layout.consent[role] ?? []))]
      for (const role of ['date', 'expires', 'scope'] as const)
        consent[role] = back(layout.consent[role])[0] ?? consent[role]
    }
    for (const header of layout.headers) settled.add(header)
  }
  return { ...source, headers, consent, consentByHand }
}

import type { NamedConsentColumns } from '../consent/consent-columns.ts'
import { findConsentColumns } from '../consent/consent-columns.ts'
import type { ConsentColumns } from '../consent/read-consent.ts'
import type { LoadedSource } from '../sources/load-sources.ts'
import type { Source } from '../workspace/sources.ts'

/**
 * A table's consent columns, with those that the user named for an earlier file of its name or its headers: a run
 * without that recipe must not lose a no. What is named now goes first, and new columns are still recognized.
 * Undefined if nothing is remembered.
 */
export function rememberedConsent(
  sources: readonly Source[],
  { stem, fileStem, sheet, table, mapping, namedConsent: now = {} }: LoadedSource,
): ConsentColumns | undefined {
  const { headers } = table
  const byHand = sources.filter(
    ({ consent, consentByHand, mapping }) =>
      consent && (consentByHand || (mapping.consentColumn ?? mapping.optOutColumn) !== undefined),
  )
  const hasItsHeaders = (source: Source): boolean => source.headers.every((header) => headers.includes(header))
  const isNamesake = (source: Source): boolean => [stem, `${fileStem}-${sheet}`].includes(source.stem)
  const source =
    byHand.findLast((one) => isNamesake(one) && hasItsHeaders(one)) ??
    byHand.findLast(isNamesake) ??
    byHand.findLast(hasItsHeaders)
  if (!source?.consent) return undefined

  const namedNow = Object.values(now).flat()
  const moved = (columns: readonly (number | undefined)[]): number[] | undefined => {
    const found = columns.map((column) => headers.indexOf(source.headers[column ?? -1]))
    const usable = found.filter((column) => column >= 0 && !namedNow.includes(column))
    return usable.length > 0 ? usable : undefined
  }
  const { status, veto, optOut, date, expires, scope, dateOrder, possibleEnds = [] } = source.consent
  const optOuts = [...(now.optOut ?? []), ...(moved(optOut) ?? [])]
  const named: NamedConsentColumns = {
    status: now.status ?? moved(status),
    optOut: now.optOut?.length === 0 ? [] : optOuts.length > 0 ? optOuts : undefined,
    date: now.date ?? moved([date]),
    expires: now.expires ?? moved([expires]),
    scope: now.scope ?? moved([scope]),
    channel: now.channel,
    none: [...(now.none ?? []), ...(moved(source.consent.none ?? []) ?? [])],
  }
  const found = findConsentColumns(table, named, { ...mapping, dateOrder: mapping.dateOrder ?? dateOrder }).columns
  const vetoes = now.status?.length === 0 ? [] : (moved(veto) ?? [])
  if (!found) return vetoes.length > 0 ? { status: [], veto: vetoes, optOut: [] } : undefined
  const wasOpen = (column: number): boolean =>
    !source.headers.includes(headers[column]) || possibleEnds.includes(source.headers.indexOf(headers[column]))
  return { ...found, veto: [...new Set([...found.veto, ...vetoes])], possibleEnds: found.possibleEnds?.filter(wasOpen) }
}

const NAME = String.raw`(?:[\p{L}\d_$.]|"[^"]+")+`
/** Comments and strings come first, so that no word inside them counts. */
const TOKEN = new RegExp(
  String.raw`--.*|/\*[^]*?\*/|\b[Ee]'(?:[^'\\]|\\[^]|'')*'|'[^']*'|(\$\w*\$)[^]*?\1|${NAME}|[(),]`,
  'gu',
)
const IS_NAME = new RegExp(`^${NAME}$`, 'u')

/** A word, or what stands between two brackets. */
type Part = string | Part[]

function partsOf(sql: string): Part[] {
  const open: Part[][] = [[]]
  for (const [token] of sql.matchAll(TOKEN)) {
    const parts = open[open.length - 1]
    if (token === '(') {
      const inner: Part[] = []
      parts.push(inner)
      open.push(inner)
    } else if (token === ')') open.length = Math.max(1, open.length - 1)
    else if (token === ',' || IS_NAME.test(token)) parts.push(token)
  }
  return open[0]
}

const wordOf = (part: Part | undefined): string => (typeof part === 'string' ? part.toLowerCase() : '')

/** `name (columns) AS NOT MATERIALIZED (query)`, for each query of a WITH clause, in order. */
function namedQueries(parts: readonly Part[]): [string, Part[]][] {
  const words = parts.filter((part) => !/^(?:not|materialized)$/.test(wordOf(part)))
  return words.flatMap((query, at) =>
    typeof query !== 'string' && wordOf(words[at - 1]) === 'as'
      ? [[wordOf(words[at - 2]) || wordOf(words[at - 3]), query] as [string, Part[]]]
      : [],
  )
}

function firstTable(parts: readonly Part[], outer: readonly [string, Part[]][]): string | undefined {
  const named = wordOf(parts[0]) === 'with' ? [...outer, ...namedQueries(parts)] : outer
  const isComparison = (at: number): boolean =>
    wordOf(parts[at - 1]) === 'distinct' && /^(?:is|not)$/.test(wordOf(parts[at - 2]))
  const from = parts.findIndex((part, at) => /^(?:from|table)$/.test(wordOf(part)) && !isComparison(at))
  if (from < 0 && /^(?:select|with|values)$/.test(wordOf(parts[0]))) return undefined
  // Without FROM, these are the brackets around a join or around the first query of a union.
  const source = parts.slice(from + 1).find((part) => !/^(?:only|lateral)$/.test(wordOf(part)))
  if (typeof source !== 'string') return source && firstTable(source, named)
  const at = named.findLastIndex(([name]) => name.replaceAll('"', '') === wordOf(source).replaceAll('"', ''))
  return at < 0 ? source : firstTable(named[at][1], named.slice(0, at))
}

/** The table whose rows a query gives: the first after its own FROM, followed through subqueries and WITH. */
export const mainTable = (sql: string): string | undefined => firstTable(partsOf(sql), [])

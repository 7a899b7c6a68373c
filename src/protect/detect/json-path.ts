/** The keys and indexes that lead from a JSON document's root to a value. */
export type JsonPath = readonly (string | number)[]

const STEP = /(\.\.)(?=[^.[])|\[(\d+|\*)\]|\["([^"]*)"\]|\['([^']*)'\]|\.(?!\.|$)|([^.[\]]+)/gy

/** Reads `a.*.b`, `$.a[*].b`, `$..b` or `["a.b"]` into steps; `*` is any one step and `**` any number. */
export function parsePath(written: string): string[] | undefined {
  const path = written.replace(/^\$(?=[.[])/, '')
  const matches = [...path.matchAll(STEP)]
  if (path === '' || matches.map(([step]) => step).join('') !== path) return undefined
  return matches.flatMap(([, descent, ...names]) => (descent ? '**' : names.filter((name) => name !== undefined)))
}

function leadsTo(steps: readonly string[], path: JsonPath, step: number, depth: number): boolean {
  if (step === steps.length) return true
  if (steps[step] === '**') {
    for (let skipTo = depth; skipTo <= path.length; skipTo++) if (leadsTo(steps, path, step + 1, skipTo)) return true
    return false
  }
  if (depth === path.length || (steps[step] !== '*' && steps[step] !== String(path[depth]))) return false
  return leadsTo(steps, path, step + 1, depth + 1)
}

/** Whether a path is, or lies under, one of the written paths. */
export function pathMatcher(written: readonly string[]): (path: JsonPath) => boolean {
  const patterns = written.map(parsePath).filter((steps) => steps !== undefined)
  return (path) => {
    for (const steps of patterns) if (leadsTo(steps, path, 0, 0)) return true
    return false
  }
}

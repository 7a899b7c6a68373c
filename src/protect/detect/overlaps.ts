import type { Detection } from './detection.ts'

function isSurer(one: Detection, other: Detection): boolean {
  if (one.confidence !== other.confidence) return one.confidence > other.confidence
  return one.end - one.start > other.end - other.start
}

/**
 * Sorts detections and joins those that overlap, so that no detected character stays visible.
 * The surest of a group names it.
 */
export function mergeOverlaps(detections: Detection[]): Detection[] {
  if (detections.length < 2) return detections
  const sorted = detections.toSorted((a, b) => a.start - b.start || b.end - a.end)
  const merged: Detection[] = []
  for (let next = 0; next < sorted.length; ) {
    const first = sorted[next++]
    let surest = first
    let end = first.end
    for (; next < sorted.length && sorted[next].start < end; next++) {
      end = Math.max(end, sorted[next].end)
      if (isSurer(sorted[next], surest)) surest = sorted[next]
    }
    if (surest.start === first.start && surest.end === end) merged.push(surest)
    else merged.push(widen(surest, first, end))
  }
  return merged
}

function widen(surest: Detection, first: Detection, end: number): Detection {
  const widened = { ...surest, start: first.start, end }
  // The reading that spans the whole name knows its parts best.
  if (first.parts && first.type === surest.type && first.end === end) widened.parts = first.parts
  return widened
}

export function shift(detection: Detection, by: number): Detection {
  if (by === 0) return detection
  // Spreading is several times slower, as detections come in many shapes.
  const { type, start, end, confidence, detector, parts, fit } = detection
  const moved: Detection = { type, start: start + by, end: end + by, confidence, detector }
  if (parts) moved.parts = parts.map(({ role, start, end }) => ({ role, start: start + by, end: end + by }))
  if (fit) moved.fit = fit
  return moved
}

/** What is left of a detection from `start` on. */
export function clipStart(detection: Detection, start: number): Detection {
  if (detection.start >= start) return detection
  const clipped = { ...detection, start }
  if (detection.parts) clipped.parts = detection.parts.filter((part) => part.start >= start)
  return clipped
}

/**
 * A model may be very sure of a name inside an email address, yet the address is no name. So values with a shape keep
 * their place, and a name keeps only what lies outside them. `values` must be in order and not overlap.
 */
export function outsideValues(text: string, names: readonly Detection[], values: readonly Detection[]): Detection[] {
  if (values.length === 0) return [...names]
  const pieces: Detection[] = []
  for (const name of names) {
    let start = name.start
    for (let at = firstEndingAfter(values, start); at < values.length && values[at].start < name.end; at++) {
      if (!isFirm(values[at], name)) continue
      pieces.push(...pieceOf(text, name, start, values[at].start))
      start = values[at].end
    }
    if (start === name.start) pieces.push(name)
    else pieces.push(...pieceOf(text, name, start, name.end))
  }
  return pieces
}

/** A doubtful number inside an address is more likely part of that address. */
function isFirm(value: Detection, name: Detection): boolean {
  return value.confidence >= 0.6 || (value.start <= name.start && name.end <= value.end)
}

function firstEndingAfter(sorted: readonly Detection[], position: number): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (sorted[middle].end > position) high = middle
    else low = middle + 1
  }
  return low
}

/** What lies of a name between two places, without the spaces around it. */
export function pieceOf(text: string, name: Detection, from: number, to: number): Detection[] {
  const piece = text.slice(from, Math.max(from, to))
  if (piece.trim() === '') return []
  const start = from + piece.length - piece.trimStart().length
  const end = from + piece.trimEnd().length
  const parts = name.parts?.filter((part) => part.start >= start && part.end <= end)
  return [{ ...name, start, end, ...(parts && { parts }) }]
}

import type { Span } from '../../text/edits.ts'
import { interned } from '../../text/frequent-values.ts'
import type { Detection, NamePart } from '../detect/detection.ts'

/** Numbers and labels at a byte or two each, in a form that crosses between threads quickly. */
export interface Packed {
  bytes: Uint8Array
  labels: (string | number | undefined)[]
}

type Label = Packed['labels'][number]

/** All of a find but its place. In a table or a log, thousands of finds share a few. */
interface Sort extends Pick<Detection, 'type' | 'detector' | 'confidence'> {
  partCount: number
}

/** So many are spelled out once and then go by their number. */
const SORTS_KEPT = 32

export class Packer {
  #bytes = new Uint8Array(256)
  #length = 0
  readonly #labels = new Map<Label, number>()
  readonly #sorts: Sort[] = []

  get size(): number {
    return this.#length
  }

  /** Seven bits a byte, lowest first. */
  number(number: number): void {
    if (this.#length + 5 > this.#bytes.length) {
      const longer = new Uint8Array(2 * this.#bytes.length)
      longer.set(this.#bytes)
      this.#bytes = longer
    }
    let rest = number >>> 0
    for (; rest > 127; rest >>>= 7) this.#bytes[this.#length++] = rest | 128
    this.#bytes[this.#length++] = rest
  }

  label(label: Label): void {
    const number = this.#labels.get(label) ?? this.#labels.size
    if (number === this.#labels.size) this.#labels.set(label, number)
    this.number(number)
  }

  /** `before` is where the last span ended. */
  span({ start, end }: Span, before: number): void {
    this.number(start - before)
    this.number(end - start)
  }

  finds(found: readonly Detection[]): void {
    this.number(found.length)
    let before = 0
    for (const detection of found) {
      const { start, parts } = detection
      this.#sort(detection, parts?.length ?? 0)
      this.span(detection, before)
      before = detection.end
      if (!parts) continue
      for (const part of parts) {
        this.label(part.role)
        this.span(part, start)
      }
    }
  }

  #sort({ type, detector, confidence }: Detection, partCount: number): void {
    let known = this.#sorts.length - 1
    for (; known >= 0; known--) {
      const sort = this.#sorts[known]
      if (
        sort.type === type &&
        sort.confidence === confidence &&
        sort.partCount === partCount &&
        sort.detector === detector
      )
        break
    }
    this.number(known + 1)
    if (known >= 0) return
    this.label(type)
    this.label(detector)
    this.label(confidence)
    this.number(partCount)
    if (this.#sorts.length < SORTS_KEPT) this.#sorts.push({ type, detector, confidence, partCount })
  }

  finish(): Packed {
    return { bytes: this.#bytes.slice(0, this.#length), labels: [...this.#labels.keys()] }
  }
}

/** Gives back what a packer took, in the same order. */
export class Unpacker {
  readonly #bytes: Uint8Array
  readonly #labels: Label[]
  readonly #sorts: Sort[] = []
  #at = 0

  constructor({ bytes, labels }: Packed) {
    this.#bytes = bytes
    this.#labels = labels.map((label) => (typeof label === 'string' ? interned(label) : label))
  }

  get hasMore(): boolean {
    return this.#at < this.#bytes.length
  }

  number(): number {
    let number = 0
    for (let bits = 0; ; bits += 7) {
      const byte = this.#bytes[this.#at++]
      number |= (byte & 127) << bits
      if (!(byte >= 128)) return number
    }
  }

  label<Kind extends Label>(): Kind {
    return this.#labels[this.number()] as Kind
  }

  span(before: number): Span {
    const start = before + this.number()
    return { start, end: start + this.number() }
  }

  /** Moved by `offset`. Lists are made at their length, since a first `push` takes room for seventeen. */
  finds(offset = 0): Detection[] {
    const found = new Array<Detection>(this.number())
    for (let at = 0, before = offset; at < found.length; at++) {
      const { type, detector, confidence, partCount } = this.#sort()
      const { start, end } = this.span(before)
      found[at] =
        partCount === 0
          ? { type, start, end, confidence, detector }
          : { type, start, end, confidence, detector, parts: this.#parts(partCount, start) }
      before = end
    }
    return found
  }

  #sort(): Sort {
    const number = this.number()
    if (number > 0) return this.#sorts[number - 1]
    const sort: Sort = {
      type: this.label(),
      detector: this.label(),
      confidence: this.label(),
      partCount: this.number(),
    }
    if (this.#sorts.length < SORTS_KEPT) this.#sorts.push(sort)
    return sort
  }

  #parts(count: number, nameStart: number): NamePart[] {
    const parts = new Array<NamePart>(count)
    for (let at = 0; at < count; at++) {
      const role = this.label<NamePart['role']>()
      const { start, end } = this.span(nameStart)
      parts[at] = { role, start, end }
    }
    return parts
  }
}

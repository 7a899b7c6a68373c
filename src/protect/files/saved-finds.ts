// What the first reading of a file found, so that the second need not detect again. It holds places and no values, at a
// few bytes each. A text that has changed in between gets nothing from it.

import { constants, crc32, deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Span } from '../../text/edits.ts'
import { hashText } from '../../text/hash.ts'
import type { Detection } from '../detect/detection.ts'
import { type Packed, Packer, Unpacker } from './packed-finds.ts'

/** Of one section of a table, or one stretch of a plain text. */
export interface Lesson {
  length: number
  check: number
  /** Its bytes are deflated: those of a table shrink to a fifth. */
  finds: Packed
  /** How many values had been learned before and after it. */
  learned: Span
}

export function makeLesson(text: string, { bytes, labels }: Packed, learned: Span): Lesson {
  // A copy, since the result is a view of a larger buffer.
  const deflated = new Uint8Array(deflateRawSync(bytes, { level: constants.Z_BEST_SPEED }))
  return { length: text.length, check: crc32(text), finds: { bytes: deflated, labels }, learned }
}

export const openLesson = ({ finds: { bytes, labels } }: Lesson): Unpacker =>
  new Unpacker({ bytes: inflateRawSync(bytes), labels })

export const isLessonOf = ({ length, check }: Lesson, text: string): boolean =>
  text.length === length && crc32(text) === check

const shortCheck = (text: string): number => hashText(text) >>> 11

export class SavedFinds {
  readonly lessons: Lesson[] = []
  #lessonBytes = 0
  /** For texts that come one by one, as the passages of a document do. */
  #texts: Packer | Unpacker | undefined = new Packer()

  get size(): number {
    return this.#lessonBytes + (this.#texts instanceof Packer ? this.#texts.size : 0)
  }

  addLesson(lesson: Lesson): void {
    this.lessons.push(lesson)
    this.#lessonBytes += lesson.finds.bytes.length
  }

  add(text: string, found: readonly Detection[]): void {
    if (!(this.#texts instanceof Packer)) return
    this.#texts.number(text.length)
    this.#texts.number(shortCheck(text))
    this.#texts.finds(found)
  }

  /** The finds of the next text, if this is that text. */
  take(text: string): Detection[] | undefined {
    if (this.#texts instanceof Packer) this.#texts = new Unpacker(this.#texts.finish())
    const texts = this.#texts
    if (texts?.hasMore && texts.number() === text.length && texts.number() === shortCheck(text)) return texts.finds()
    this.#texts = undefined
    return undefined
  }
}

import { deflateRawSync, inflateRawSync } from 'node:zlib'

const PIECE_BYTES = 1 << 18

/** Bytes that wait for a second reading. A sheet's markup takes a sixth of the room so. */
export class PackedBytes {
  readonly length: number
  readonly #pieces: Uint8Array[] = []

  constructor(bytes: Uint8Array) {
    this.length = bytes.length
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      this.#pieces.push(deflateRawSync(bytes.subarray(at, at + PIECE_BYTES), { level: 1 }))
  }

  *pieces(): Generator<Uint8Array> {
    for (const piece of this.#pieces) yield inflateRawSync(piece)
  }
}

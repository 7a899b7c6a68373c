/** Memory that threads can share, where the platform allows it. A browser may not. */
export function sharedBuffer(bytes: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === 'undefined' ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes)
}

export function sharedInts(length: number): Int32Array {
  return new Int32Array(sharedBuffer(length * Int32Array.BYTES_PER_ELEMENT))
}

/** The parts end to end, in memory that threads can share. */
export function joinShared<Items extends Int32Array | Float64Array>(
  Kind: new (buffer: ArrayBuffer) => Items,
  parts: readonly Items[],
): Items {
  const joined = new Kind(sharedBuffer(parts.reduce((sum, part) => sum + part.byteLength, 0)) as ArrayBuffer)
  let end = 0
  for (const part of parts) {
    joined.set(part, end)
    end += part.length
  }
  return joined
}

export const sharedCopy = (items: Int32Array): Int32Array => joinShared(Int32Array, [items])

import type { CodedColumn } from '../../text/table.ts'

/** Joins the values of coded columns as UTF-8, with no string in between. */
export class TextPacker {
  length = 0
  #bytes = Buffer.alloc(1 << 16)

  /** `escaped` gives what stands for a text that is not printable ASCII. */
  addCell({ values, codes }: CodedColumn, row: number, escaped: (text: string) => string): void {
    const code = codes[row]
    if (code === 0) return
    const end = values.copyAscii(code, this.#bytes, this.length)
    if (end < 0) this.add(escaped(values.at(code)))
    else this.length = end
  }

  add(text: string): void {
    this.#makeRoom(3 * text.length)
    this.length += this.#bytes.write(text, this.length)
  }

  addSeparator(character: string): void {
    this.#makeRoom(1)
    this.#bytes[this.length++] = character.charCodeAt(0)
  }

  /** All that was added, in memory that threads can share. The packer is then empty again. */
  take(): Uint8Array {
    const taken = new Uint8Array(new SharedArrayBuffer(this.length))
    taken.set(this.#bytes.subarray(0, this.length))
    this.length = 0
    return taken
  }

  #makeRoom(more: number): void {
    if (this.length + more <= this.#bytes.length) return
    const old = this.#bytes
    this.#bytes = Buffer.alloc(2 * old.length + more)
    old.copy(this.#bytes, 0, 0, this.length)
  }
}

/** A cell's normalized value, and how far it can be trusted. An impossible date has a value, yet is `unreadable`. */
export interface Reading<Value> {
  readonly value: Value
  readonly status: 'understood' | 'placeholder' | 'unreadable'
}

export const understood = <Value>(value: Value): Reading<Value> => ({ value, status: 'understood' })
export const placeholder = <Value>(value: Value): Reading<Value> => ({ value, status: 'placeholder' })
export const unreadable = <Value>(value: Value): Reading<Value> => ({ value, status: 'unreadable' })

/** A parser whose values go through `convert`, as to their codes. */
export function converted<Value, Converted>(
  parse: (text: string) => Reading<Value>,
  convert: (value: Value) => Converted,
): (text: string) => Reading<Converted> {
  return (text) => {
    const { value, status } = parse(text)
    return { value: convert(value), status }
  }
}

/** A longer cell is a mailing list or a note, and says nothing of one person. */
export const LONGEST_CONTACT_CELL = 500

/** Shared by every record that has no email, phone or id. */
export const NONE: readonly string[] = Object.freeze([])

import { KithwiseError } from '../../error.ts'

export { detached } from '../../text/frequent-values.ts'

/** About a gigabyte of heap. */
const MOST_VALUES = 3_000_000

/** Refuses in words what would otherwise end with the heap running out. */
export function checkRoom({ size }: { size: number }): void {
  if (size < MOST_VALUES) return
  throw new KithwiseError(
    'limit',
    `There are more than ${MOST_VALUES.toLocaleString('en-US')} distinct values to remember.`,
    {
      hint: 'Deterministic mode without a vault remembers nothing, and takes input of any size.',
    },
  )
}

import { LAST_FOUR } from '../../../person/id-number.ts'
import { ID } from '../comparisons.ts'
import { perTerm, type Terms } from '../terms.ts'

/** A source's own number for a person is an id of a kind that only this source has. */
export const customerNumber = (source: number, value: string): string => `#${source}:${value}`
export const isCustomerNumber = (id: string): boolean => id[0] === '#'
export const isLastFour = (id: string): boolean => id.includes(`${LAST_FOUR}:`)

/** Compares two "kind:value" terms. Ids of different kinds say nothing about each other. */
export function createIdComparison(terms: Terms): (left: number, right: number) => number {
  const kindOf = perTerm(terms, (id) => id.slice(0, id.lastIndexOf(':')).replace(LAST_FOUR, ''))
  return (left, right) => {
    if (left === right) return ID.exact
    const one = terms.texts[left]
    const other = terms.texts[right]
    // A source gives one person a second number whenever it fails to recognize them.
    if (kindOf(left) !== kindOf(right) || isCustomerNumber(one)) return ID.missing
    if (isLastFour(one) !== isLastFour(other)) return one.slice(-4) === other.slice(-4) ? ID.exact : ID.different
    return terms.distance(left, right, 1) <= 1 ? ID.typo : ID.different
  }
}

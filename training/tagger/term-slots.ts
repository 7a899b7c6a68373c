import { readFileSync } from 'node:fs'
import type { Random } from '../../src/text/random.ts'
import { type Slots, titleCase } from './grammar.ts'

/** Drugs, eponyms and brands from data/terms.js. So many teach their spelling and their contexts, and not themselves. */
export function termSlots(random: Random, spelt = (term: string): string => term): Slots {
  const lines = readFileSync(new URL('../../data/terms.js', import.meta.url), 'utf8')
  const slot = (kind: string): (() => string) => {
    const terms = Array.from(lines.matchAll(new RegExp(`^([a-z]{5,12}) ${kind}$`, 'gm')), ([, term]) => titleCase(term))
    return () => spelt(random.pick(terms))
  }
  return { listedDrug: slot('d'), listedEponym: slot('eE?'), listedBrand: slot('p?b?') }
}

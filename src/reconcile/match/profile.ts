import { eraseCrowdedValues, findCrowdedValues } from './crowded.ts'
import type { Encoded } from './encode.ts'
import { countValues, type FrequencyTable, findFirstNames, lookUpShares } from './frequencies.ts'

/** What the whole of the data says about single values. They appear as hashes only. */
export interface Profile {
  frequencies: FrequencyTable[]
  /** Addresses, emails, phones and ids that many families give. */
  crowded: number[]
  /** Names that many records have as a first name and hardly any as a last name. */
  firstNames: number[]
}

export function profileOf(encoded: Encoded): Profile {
  const frequencies = countValues(encoded)
  return { frequencies, crowded: findCrowdedValues(encoded), firstNames: findFirstNames(frequencies) }
}

/** Readies records for comparing, and gives the shares that a Weigher needs. */
export function applyProfile(encoded: Encoded, profile: Profile): Float32Array {
  eraseCrowdedValues(encoded, profile.crowded)
  encoded.firstNames = new Set(profile.firstNames)
  encoded.population = Math.max(...profile.frequencies.map(({ total }) => total))
  return lookUpShares(encoded, profile.frequencies)
}

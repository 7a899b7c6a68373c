import { inTurn, rounded, sectionOf } from '../contest.ts'
import { supportMessages } from '../inputs/messages.ts'
import { kithwiseLibraries, pythonLibrary } from '../libraries.ts'
import { pythonPeer } from '../peers.ts'
import type { Row } from '../row.ts'

export const patterns: Row = {
  name: 'patterns',
  about: 'patterns only, in deterministic mode, beside pseudonymize',
  async run({ rounds = 15, beside }) {
    const pseudonymize = pythonPeer(['pseudonymize'])
    const entries = [4, 64].flatMap((kibibytes) => {
      const input = [supportMessages(1024 * kibibytes)]
      return [
        ...kithwiseLibraries('kithwise-patterns', input, beside),
        pythonLibrary(pseudonymize, 'pseudonymize', input),
      ]
    })
    // Both sizes share each round, or the machine's drift would pass for growth.
    const { standings, missing } = await inTurn(entries, rounds)
    const half = standings.length / 2
    const [short, long] = [standings.slice(0, half), standings.slice(half)].map((ofSize) => ({
      standings: ofSize,
      missing: missing.slice(0, 1),
      rounds,
    }))
    const growth = long.standings[0].seconds / short.standings[0].seconds
    return [
      sectionOf('Patterns only, deterministic mode: 4 KiB', short),
      sectionOf('Patterns only, deterministic mode: 64 KiB', long, [
        `For 16 times the text, Kithwise takes ${rounded(growth)} times as long.`,
      ]),
    ]
  },
}

import { join } from 'node:path'
import { labelsOf } from '../../../src/evaluate/detection/evaluate-detection.ts'
import { loadCorpusFile } from '../../../src/evaluate/detection/load-corpus.ts'
import { count } from '../../../src/evaluate/report.ts'
import { resolvePolicy } from '../../../src/protect/detect/policy.ts'
import { type Contestant, inTurn, type Missing, sectionOf } from '../contest.ts'
import { kithwiseLibraries, type LabelledText, nodeLibrary, pythonLibrary } from '../libraries.ts'
import { nodePeer, pythonPeer } from '../peers.ts'
import type { Row } from '../row.ts'

const INSTALL_PRESIDIO = 'pip install presidio-analyzer && python -m spacy download en_core_web_lg'

type Peers = (input: readonly LabelledText[]) => (Contestant | Missing)[]

/** `samples` says how many rows of each corpus. Presidio takes part in every such row. */
function detectionRow(samples: Record<string, number>, peers: Peers, usualRounds: number): Row['run'] {
  return async ({ rounds = usualRounds, beside }) => {
    const corpora = process.env.KITHWISE_CORPORA
    if (!corpora) return [{ notes: ['Skipped detection with names: set `KITHWISE_CORPORA` to the folder of corpora.'] }]
    const { types } = resolvePolicy()
    const input: LabelledText[] = []
    for (const [name, size] of Object.entries(samples)) {
      const { rows } = await loadCorpusFile(join(corpora, 'detection', 'dev', `${name}.jsonl`), {
        samples: size,
        seed: 1,
      })
      input.push(...rows.map((row) => labelsOf(row, types)))
    }
    const contestants = [
      ...kithwiseLibraries('kithwise-detect', input, beside),
      pythonLibrary(pythonPeer(['presidio-analyzer', 'en_core_web_lg'], INSTALL_PRESIDIO), 'presidio', input),
      ...peers(input),
    ]
    const characters = input.reduce((sum, { text }) => sum + text.length, 0)
    const work = `Detection with names: ${input.length} texts, ${count(characters)} characters in all`
    return [sectionOf(work, await inTurn(contestants, rounds))]
  }
}

export const names: Row = {
  name: 'names',
  about: 'detection with names, beside Presidio, compromise and openredaction',
  run: detectionRow(
    { nemotron: 40, openpii: 40, prose: 100 },
    (input) => ['compromise', 'openredaction'].map((name) => nodeLibrary(nodePeer(name), name, input)),
    3,
  ),
}

/** Fewer rows, since the model needs a second or more for each. */
export const privacyFilter: Row = {
  name: 'privacy-filter',
  about: "detection with names, beside Presidio and OpenAI's Privacy Filter",
  isSlow: true,
  run: detectionRow(
    { nemotron: 10, openpii: 20 },
    (input) => {
      const peer = pythonPeer(['transformers', 'torch'])
      return [pythonLibrary({ ...peer, name: `openai/privacy-filter, ${peer.name}` }, 'privacy-filter', input)]
    },
    1,
  ),
}

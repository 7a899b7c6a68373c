import { expect, test } from 'vitest'
import { seededRandom } from '../../../text/random.ts'
import { LABEL_COUNT, mayFollow, OUTSIDE } from './labels.ts'
import { Lattice } from './lattice.ts'

test('the marginals equal a sum over every path', () => {
  const random = seededRandom(3)
  const noise = (length: number) => Array.from({ length }, () => 6 * random.next() - 3)
  const [scores, transitions] = [noise(3 * LABEL_COUNT), noise(LABEL_COUNT ** 2)]
  const sums = scores.map(() => 0)
  let total = 0
  for (let number = 0; number < LABEL_COUNT ** 3; number++) {
    const path = [0, 1, 2].map((at) => Math.floor(number / LABEL_COUNT ** at) % LABEL_COUNT)
    const steps = [...path, OUTSIDE].map((label, at) => [path[at - 1] ?? OUTSIDE, label])
    if (!steps.every(([from, to]) => mayFollow(from, to))) continue
    const cells = path.map((label, at) => at * LABEL_COUNT + label)
    const terms = [
      ...cells.map((cell) => scores[cell]),
      ...steps.map(([from, to]) => transitions[from * LABEL_COUNT + to]),
    ]
    const weight = Math.exp(terms.reduce((sum, term) => sum + term))
    for (const cell of cells) sums[cell] += weight
    total += weight
  }

  const lattice = new Lattice(3)
  lattice.setTransitions(transitions)
  lattice.factors.set(scores.map(Math.exp))
  lattice.solve(3)
  expect([...lattice.marginals]).toEqual(sums.map((sum) => expect.closeTo(sum / total, 10)))
})

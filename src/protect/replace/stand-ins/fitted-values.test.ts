import { expect, test } from 'vitest'
import { createSession } from '../../../index.ts'

test('days, months and expiry years of a dump stay in range, and are restored', () => {
  const rows = Array.from({ length: 31 }, (_, at) => [at + 1, at + 1, (at % 12) + 1, 12 - (at % 12), 2027 + (at % 5)])
  const dump = `CREATE TABLE p (id int, birth_day int, birth_month int, card_exp_month int, card_exp_year int);
INSERT INTO p (id, birth_day, birth_month, card_exp_month, card_exp_year) VALUES ${rows.map((row) => `(${row})`)};`
  const session = createSession()
  const { text } = session.protect(dump)
  const written = text.match(/(?<=\()[\d,]+(?=\))/g).map((row) => row.split(',').map(Number))
  expect(written).toHaveLength(31)
  for (const [at, row] of written.entries())
    for (const [column, most] of [31, 12, 12, 2099].entries()) {
      expect(row[column + 1]).toBeLessThanOrEqual(most)
      expect(row[column + 1]).not.toBe(rows[at][column + 1])
    }
  expect(session.restore(text).text).toBe(dump)
})

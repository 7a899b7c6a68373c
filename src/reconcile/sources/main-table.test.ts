import { expect, test } from 'vitest'
import { mainTable } from './main-table.ts'

test.each([
  'SELECT * FROM clients WHERE id > 3',
  'WITH last AS (SELECT id, max(day) FROM visits GROUP BY 1) SELECT * FROM clients JOIN last USING (id)',
  'with a(id) as not materialized (select id from clients), b as (select * from visits) select * from A, b',
  'WITH clients AS (SELECT * FROM clients WHERE active) SELECT * FROM clients',
  'WITH RECURSIVE r AS (SELECT * FROM clients UNION SELECT * FROM r) SELECT * FROM r',
  'SELECT extract(year FROM dob), (SELECT count(*) FROM visits) FROM clients',
  "SELECT 'from visits (', $$ from x $$, E'\\' from y', \"from\" /* from z */ -- from w\nFROM ONLY clients",
  'SELECT a IS DISTINCT FROM b FROM clients',
  'SELECT * FROM (SELECT * FROM clients) c',
  'SELECT * FROM (clients JOIN visits USING (id))',
  '(SELECT * FROM clients) UNION (SELECT * FROM visits)',
  'TABLE clients',
])('%s gives rows of clients', (sql) => expect(mainTable(sql)).toBe('clients'))

test('a schema and quotes are kept, and a query may have no table', () => {
  expect(mainTable('SELECT * FROM crm."My Clients" c')).toBe('crm."My Clients"')
  expect(mainTable('SELECT (SELECT 1 FROM visits)')).toBeUndefined()
})

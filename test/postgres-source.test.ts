import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parquetMetadata } from 'hyparquet'
import { expect, test, vi } from 'vitest'
import { readTable, readTables } from '../src/formats/table/read-table.ts'
import { forbidEgress, permitHost } from '../src/platform/network/gate.ts'
import { readPostgres } from '../src/reconcile/sources/postgres.ts'
import { kithwise, scratchFolder } from './support/cli.ts'
import { startPostgres } from './support/postgres.ts'

const DATABASE = `
CREATE TABLE clients (id bigint, name text, dob date, emails text[], consent boolean, photo bytea);
INSERT INTO clients VALUES
  (9007199254740993, 'Odalys Brennecke', '1961-03-17', '{odalys@example.com}', true, '\\x00'),
  (2, 'Odalys Brennecke', '1961-03-17', '{odalys@example.com}', true, NULL),
  (3, 'Tobiah Quarshie', '1988-11-02', NULL, false, NULL);
ALTER DATABASE postgres SET DateStyle = 'SQL, DMY';
CREATE USER reader PASSWORD 'lantern-moss';
GRANT SELECT ON clients TO reader;
SELECT current_setting('hba_file') AS rules \\gset
COPY (VALUES ('host all reader 127.0.0.1/32 scram-sha-256'), ('host all all 127.0.0.1/32 trust')) TO :'rules';
SELECT pg_reload_conf();
`

test('a table or query is a source, and the database is only read', { timeout: 90_000 }, async (context) => {
  const { port, sql } = await startPostgres(context)
  sql('postgres', DATABASE)
  const address = (user = 'postgres') => `postgres://${user}@127.0.0.1:${port}/postgres`
  const rowsOf = async (query) => {
    const { name, bytes } = await readPostgres(address(), query)
    return (await readTables({ path: name, bytes }))[0].table.rows
  }

  expect((await rowsOf('public.clients'))[0]).toEqual([
    '9007199254740993',
    'Odalys Brennecke',
    '1961-03-17',
    'odalys@example.com',
    'true',
  ])
  expect(await rowsOf('SELECT generate_series(1, 10000);')).toHaveLength(10_000)
  vi.stubEnv('PGTZ', 'America/Los_Angeles')
  expect(await rowsOf("SELECT timestamptz '2026-01-01 03:30Z' AS paid, 25::numeric(18,3) AS gift")).toEqual([
    ['2025-12-31T19:30:00-08:00', '25.0000'],
  ])
  vi.unstubAllEnvs()
  for (const query of [
    'DELETE FROM clients RETURNING *',
    'SELECT 1; COMMIT; DELETE FROM clients',
    'WITH gone AS (DELETE FROM clients RETURNING *) SELECT * FROM gone',
    'SELECT name::int FROM clients',
  ])
    await expect(rowsOf(query)).rejects.toThrow(
      /^Cannot read the database postgres on 127.0.0.1: [a-z ,-]+(SELECT statement )?\(SQLSTATE/,
    )
  await expect(rowsOf('SELECT 1 / 0')).rejects.toThrow('divides by zero')
  expect(sql('postgres', 'SELECT count(*) FROM clients').trim()).toBe('3')
  for (const withPassword of [address('reader:lantern-moss'), `${address()}?password=lantern-moss`])
    await expect(readPostgres(withPassword, 'clients')).rejects.toThrow('holds a password')

  const cwd = scratchFolder()
  const run = (PGPASSWORD) =>
    kithwise(['reconcile', address('reader'), '--query', 'SELECT * FROM clients', '--out', 'out'], {
      cwd,
      env: { PGPASSWORD },
    })
  expect((await run('')).stderr).toMatch(/asks for a password.*PGPASSWORD/s)
  expect((await run('wrong')).stderr).toContain('refused the user or the password')
  expect(await run('lantern-moss')).toMatchObject({ status: 0 })
  expect(readFileSync(join(cwd, 'out/members.csv'), 'utf8')).toContain('postgres-clients')
  expect(await kithwise(['export', '--format', 'parquet', '--out', 'out', '--to', 'sent'], { cwd })).toMatchObject({
    status: 0,
  })
  const { rows } = await readTable(join(cwd, 'sent/people_export.parquet'))
  expect(rows).toEqual([expect.arrayContaining(['Odalys Brennecke'])])

  const share = ['share', address(), '--query', 'clients', '--out', 'out', '--to', 'release', '--key-env', 'KEY']
  expect(await kithwise(share, { cwd, env: { KEY: '5f'.repeat(16) + 'c3a91e07'.repeat(4) } })).toMatchObject({
    status: 0,
  })
  const released = await readTable(join(cwd, 'release/postgres-clients.parquet'))
  expect(released.rows.map((row) => row[released.headers.indexOf('dob')])).toEqual(['1961', '1961'])
  expect(released.rows.join()).not.toMatch(/odalys/i)

  const typed = `SELECT name, dob, 12.5::numeric(10,2) AS amount, 1.25 * 2 AS total, 'NaN'::numeric(4,1) AS score,
    date '2025-03-04' AS visit_date, timestamptz '2025-03-04 21:15:07.5-05' AS paid_at, consent FROM clients`
  const shift = ['share', address(), '--query', typed, '--dates', 'shift', '--to', 'typed', '--out', 'other']
  const env = { KEY: '5f'.repeat(16) + 'c3a91e07'.repeat(4), PGTZ: 'America/New_York' }
  expect(await kithwise([...shift, '--key-env', 'KEY'], { cwd, env })).toMatchObject({ status: 0 })
  const path = join(cwd, 'typed/postgres-clients.parquet')
  const { schema } = parquetMetadata(new Uint8Array(readFileSync(path)).buffer)
  expect(Object.fromEntries(schema.map((column) => [column.name, column]))).toMatchObject({
    amount: { converted_type: 'DECIMAL', precision: 10, scale: 2 },
    total: { converted_type: 'DECIMAL', scale: 2 },
    score: { converted_type: 'UTF8' },
    visit_date: { converted_type: 'DATE' },
    paid_at: { logical_type: { type: 'TIMESTAMP' } },
    consent: { type: 'BOOLEAN' },
  })
  expect((await readTable(path)).rows[0].join()).toMatch(/,12\.50,2\.50,NaN,([\d-]{10}),\1T21:15:07\.5,true$/)
})

test.each([['protect'], ['protect', '--output', 'safe'], ['scan'], ['share', '--plan']])(
  '%s says what to do with an address, and does not repeat it',
  { timeout: 60_000 },
  async (...command) => {
    const { status, stderr } = await kithwise([...command, 'postgres://ana:lantern-moss@127.0.0.1/crm'], {
      cwd: scratchFolder(),
    })
    expect(status).not.toBe(0)
    expect(stderr).toMatch(/--query|PGPASSWORD/)
    expect(stderr).not.toContain('lantern-moss')
  },
)

test('a closed gate lets a database through on loopback only', () => {
  const destination = { purpose: 'read the database', allowLoopback: true }
  forbidEgress('no-egress mode')
  expect(() => permitHost('127.0.0.1', destination)).not.toThrow()
  expect(() => permitHost('db.example.com', destination)).toThrow('forbids outgoing connections')
})

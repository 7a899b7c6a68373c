import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { generateRecords } from '../../../bench/population/generate.ts'
import { COLUMNS } from '../../../bench/population/write.ts'
import { scratchFolder } from '../../../test/support/cli.ts'
import { needCorpus } from '../../../test/support/needs.ts'
import { PipedCluster } from '../../../test/support/piped-cluster.ts'
import { CLIENTS, csv, HEADER, readCsv, withoutIds } from '../../../test/support/workspace.ts'
import { csvLine } from '../../formats/csv/write-csv.ts'
import { ParquetFile } from '../../formats/parquet/write-parquet.ts'
import { literalRows } from '../../platform/spark/cluster.ts'
import { ConsentGate } from '../consent/gate.ts'
import { toDoOf } from '../reports/to-do.ts'
import { forget } from '../retention/delete.ts'
import { decide } from '../review/decide.ts'
import { correctCell } from '../review/edit.ts'
import { allQuestions } from '../review/questions.ts'
import { reconcileFiles } from '../run/reconcile-files.ts'
import { findRecord } from '../workspace/records.ts'
import { loadSourceList } from '../workspace/sources.ts'
import { withWorkspace } from '../workspace/with-workspace.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { findComponents } from './components.ts'
import { type ClusterRequest, reconcileOnCluster } from './reconcile-on-cluster.ts'
import { RESULTS } from './write-results.ts'

function onCluster() {
  const root = scratchFolder()
  const cluster = new PipedCluster()
  const review = { folder: join(root, 'review') }
  const input = join(root, 'in')
  const result = (name: string) => cluster.result(`result/${name}`)
  const reconcile = (request: Partial<ClusterRequest> = {}) =>
    reconcileOnCluster(cluster, { inputs: [input], to: 'result', review, ...request })
  return {
    ...{ root, input, cluster, review, result, reconcile },
    /** Makes these the only files of the input. */
    run(files: Record<string, string>, request?: Partial<ClusterRequest>) {
      rmSync(input, { recursive: true, force: true })
      mkdirSync(input)
      for (const [name, text] of Object.entries(files)) writeFileSync(join(input, name), text)
      return reconcile(request)
    },
    people: () => Object.fromEntries(result('members').map((row) => [row.source_id, row.person_id])),
    withheld: () => result('withheld').map(({ reason }) => reason),
    reviewing: <T>(work: (workspace: Workspace, key: (id: string) => number) => T) =>
      withWorkspace(review, (open) => work(open, (id) => findRecord(open, loadSourceList(open), id) as number)),
  }
}

/** A row without an id is named by a digest under each workspace's own secret. Only CSV guards against formulas. */
const comparable = (rows: Record<string, string>[]) =>
  rows
    .map((row) =>
      Object.entries(row)
        .map(([header, cell]) => `${header}=${header === 'probability' ? Number(cell) : `${cell}`.replace(/^'/, '')}`)
        .join('|')
        .replace(/\b[0-9a-f]{16}\b/g, 'digest'),
    )
    .sort()

async function expectAsOneMachine(job: ReturnType<typeof onCluster>, input: string) {
  const folder = join(job.root, 'one-machine')
  await reconcileFiles({ folder, inputs: [input] })
  for (const name of RESULTS)
    expect(comparable(job.result(name)), name).toEqual(comparable(readCsv(join(folder, `${name}.csv`))))
  const model = (workspace: Workspace) => workspace.get('model')
  expect(await job.reviewing(model)).toEqual(await withWorkspace({ folder }, model))
}

describe('every result is as on one machine', () => {
  test("for a nonprofit's exports, with their couples and refusals", async (context) => {
    const job = onCluster()
    const folder = needCorpus(context, 'linkage/nonprofit/files')
    // The first rows of each, to be quick.
    const files = readdirSync(folder).map((name) => [
      name,
      readFileSync(join(folder, name), 'utf8').split('\n').slice(0, 120).join('\n'),
    ])
    const { withheld, review } = await job.run(Object.fromEntries(files))
    expect(Math.min(withheld, review)).toBeGreaterThan(0)
    await expectAsOneMachine(job, job.input)
  })

  test("for a parent's no on a child's form", async () => {
    const job = onCluster()
    await job.run({
      'crm.csv': 'Name,Email\nAna Ruiz,ana@example.com\nTom Weller,tom@example.com\n',
      'forms.csv':
        'Student Name,Parent Name,Parent Email,Do not contact\nLeo Ruiz,Ana Ruiz,ana@example.com,Yes\nMia Weller,Tom Weller,tom@example.com,\n',
    })
    expect(job.withheld()).toEqual(['revoked', 'revoked'])
    await expectAsOneMachine(job, job.input)
  })

  test('for a Parquet table in parts', async () => {
    const job = onCluster()
    for (const [team, rows] of [CLIENTS.slice(0, 4), CLIENTS.slice(4)].entries()) {
      const file = new ParquetFile(HEADER.split(','))
      for (const row of rows) file.add(row.split(','))
      mkdirSync(join(job.input, `team=${team}`), { recursive: true })
      writeFileSync(join(job.input, `team=${team}`, `x${team}.parquet`), Buffer.concat(file.content()))
    }
    await job.reconcile()
    await expectAsOneMachine(job, job.input)
    expect(await job.reviewing((_, key) => key('in:5'))).toBe(5)
  })

  test('with blocks split before they are sent, keys of 64 bits, and components found in rounds', async () => {
    const rows = generateRecords(1500).map((record, at) => {
      const shared = at % 3 === 0 ? { city: 'Milltown', phone: '503-555-0100' } : {}
      return [`${at + 1}`, ...COLUMNS.map((column) => ({ ...record, ...shared })[column])]
    })
    const file = (part: string[][]) => [['id', ...COLUMNS], ...part].map(csvLine).join('')
    const emails = rows.slice(0, 60).flatMap(([, , , , email]) => email || [])
    const job = onCluster()
    await job.run(
      { 'a.csv': file(rows.slice(0, 1000)), 'b.csv': file(rows.slice(1000)), 'c.csv': csv(emails, 'Email') },
      { limits: { holders: 130, edges: 100, narrowKeys: 0 } },
    )
    expect(job.cluster.largestTask.components).toBeLessThanOrEqual(100)
    expect(job.cluster.sent.some((sent) => /"large":\[.*\d/.test(sent))).toBe(true)
    await expectAsOneMachine(job, job.input)
  })
})

test("under hipaa, no other's cell names a withheld person, also once their row has gone", async () => {
  const job = onCluster()
  const header = 'id,Name,Email,Consent,Emergency Contact'
  const others = ['2,Tom Reyes,tom@example.org,Yes,Devon Okafor', '3,Ana Silva,ana@example.org,Yes,Tom Reyes']
  const contacts = () => job.result('resolved').map((row) => row['Emergency Contact'] ?? '')
  await job.run({ 'a.csv': csv(['1,Devon Okafor,devon@example.org,No,', ...others], header) }, { pack: 'hipaa' })
  expect(contacts().sort()).toEqual(['', 'Tom Reyes'])
  await job.run({ 'a.csv': csv(others, header) })
  expect(contacts().sort()).toEqual(['', 'Tom Reyes'])
})

test('a long chain is one component', async () => {
  const cluster = new PipedCluster()
  const edges = Array.from({ length: 999 }, (_, at) => [at + 1, at + 2]).filter(([a]) => a !== 400)
  const labels = await findComponents(cluster, literalRows(['a', 'b'], edges), 10)
  expect(
    await cluster.rows(`SELECT min(key), max(key), count(*) FROM ${labels} GROUP BY component ORDER BY 1`),
  ).toEqual([
    ['1', '400', '400'],
    ['401', '1000', '600'],
  ])
})

describe('the next run', () => {
  const NEWCOMER = '0,Ansel,Brightwater,1971-05-14,ansel@example.com,5 Fern Way,97406'

  test('keeps verdicts, corrections and person ids, though rows and files change', async () => {
    const job = onCluster()
    await job.run({ 'part-0001.csv': csv(CLIENTS) })
    const before = job.people()
    await job.reviewing((workspace, key) => {
      expect(
        allQuestions(workspace)
          .map(({ id }) => id)
          .sort(),
      ).toEqual(
        job
          .result('review_queue')
          .map((row) => row.question)
          .sort(),
      )
      decide(workspace, { left: key('4'), right: key('5'), verdict: 'different', reviewer: 'Ana' })
      decide(workspace, { left: key('6'), right: key('7'), verdict: 'same', reviewer: 'Ana' })
      correctCell(workspace, { record: key('4'), header: 'first_name', value: 'Nadya', reviewer: 'Ana' })
    })
    const moved = CLIENTS.map((row) => row.replace('77 Depot Lane', '8 Hill Street')).reverse()
    for (const _ of ['second run', 'third run']) {
      const { review } = await job.run({
        'part-0007.csv': csv([NEWCOMER, ...moved.slice(0, 4)]),
        'part-0008.csv': csv(moved.slice(4)),
      })
      expect(review).toBe(0)
      expect(job.people()).toEqual({ ...before, 7: before[6], 0: 'P000008' })
      expect(job.result('resolved').map((row) => row.first_name)).toContain('Nadya')
    }
  })

  test('gives an id to nobody else when the rows are numbered anew, or have no ids', async () => {
    const job = onCluster()
    const byName = () =>
      Object.fromEntries(job.result('resolved').map((row) => [`${row.first_name} ${row.dob}`, row.person_id]))
    await job.run({ 'clients.csv': csv(CLIENTS) })
    const before = byName()
    const renumbered = [NEWCOMER, ...CLIENTS].map((row, at) => row.replace(/^\d+/, `${at + 1}`))
    for (const text of [csv(renumbered), withoutIds(csv(renumbered))]) {
      await job.run({ 'clients.csv': text })
      expect(byName()).toEqual({ ...before, 'Ansel 1971-05-14': 'P000008' })
    }
  })

  test('passes a verdict to another record of the person when its own has left', async () => {
    const job = onCluster()
    const copy = CLIENTS[5].replace('6', '10')
    await job.run({ 'clients.csv': csv([...CLIENTS, copy]) })
    await job.reviewing((workspace, key) =>
      decide(workspace, { left: key('6'), right: key('7'), verdict: 'same', reviewer: 'Ana' }),
    )
    for (const _ of ['second run', 'third run']) {
      await job.run({ 'clients.csv': csv([...CLIENTS.toSpliced(5, 1), copy]) })
      expect(job.people()[10]).toBe(job.people()[7])
    }
  })

  test('keeps a no whose row or column has gone, until its own cell says yes', async () => {
    const job = onCluster()
    const form = (answer: string) => csv([`${CLIENTS[7]},${answer}`, `${CLIENTS[8]},Yes`], `${HEADER},Consent`)
    const clients = { 'clients.csv': csv(CLIENTS) }
    const steps: [Record<string, string>, string[]][] = [
      [{ ...clients, 'form.csv': form('No') }, ['revoked']],
      [{ ...clients, 'form.csv': csv(CLIENTS.slice(7)) }, ['revoked']],
      [{ ...clients, 'form.csv': form('Yes') }, []],
      [{ ...clients, 'form.csv': form('No') }, ['revoked']],
      [{ 'clients.csv': csv(CLIENTS.toSpliced(7, 1)) }, []],
      [{ 'clients.csv': csv([...CLIENTS.toSpliced(7, 1), '31,Thuy,Nguyen,,thuy@example.net,,']) }, ['revoked']],
    ]
    for (const [files, withheld] of steps) {
      await job.run(files, { newer: true })
      expect(job.withheld()).toEqual(withheld)
      if (withheld.length > 0) expect(JSON.stringify(RESULTS.map(job.result))).not.toMatch(/thuy/i)
    }
    expect(JSON.stringify([0, 1].map((slot) => job.result(`state/slot=${slot}`)))).not.toMatch(/thuy|pham|depot/i)
  })

  test.each([
    ['Consent', 'No', 'Yes', 'revoked'],
    ['Consent,Consent Expires', 'Yes,2020-01-31', 'Yes,2099-01-31', 'expired'],
    ['Consent,Consent Scope', 'Yes,research', 'Yes,all', 'out of scope'],
  ])(
    'takes a wider answer under %s for an older copy, unless told otherwise',
    async (headers, strict, wide, reason) => {
      const job = onCluster()
      const run = (answer: string, newer = false) =>
        job.run(
          { 'form.csv': csv([`${CLIENTS[7]},${answer}`, `${CLIENTS[8]},${wide}`], `${HEADER},${headers}`) },
          { requireConsent: true, newer },
        )
      await run(strict)
      expect((await run(wide)).warnings).toContainEqual(expect.stringContaining('an earlier run: 1.'))
      expect(job.withheld()).toEqual([reason])
      await run(wide, true)
      expect(job.withheld()).toEqual([])
    },
  )

  test("keeps a consent's end when its column has gone", async () => {
    const job = onCluster()
    for (const [header, end] of [
      [',Consent Expires', ',2020-01-31'],
      ['', ''],
    ]) {
      await job.run(
        { 'form.csv': csv([`${CLIENTS[7]},Yes${end}`], `${HEADER},Consent${header}`) },
        { requireConsent: true, newer: true },
      )
      expect(job.withheld()).toEqual(['expired'])
    }
  })

  test('keeps a no in a note that is written over, and lets its own column end an opt-out', async () => {
    const job = onCluster()
    const thuy = async (note: string, box: string) => {
      await job.run(
        {
          'clients.csv': csv([`${CLIENTS[7]},${note},${box}`, `${CLIENTS[8]},,No`], `${HEADER},Notes,Do Not Call`),
        },
        { newer: true },
      )
      return job.result('resolved').find((row) => row.first_name === 'Thuy')
    }
    await thuy('Do not email', 'Yes')
    expect(await thuy('Sent a receipt', 'No')).toMatchObject({ opt_outs: 'email', 'Do Not Call': 'No' })
  })

  test("keeps a couple's no for each partner, when they have moved and when its row has gone", async () => {
    const job = onCluster()
    const couples = csv(
      ['Thuy and Minh Pham,77 Depot Lane,97404,Yes,No', 'Gregor and Inga Halvorsen,3 Mill Court,97405,No,Yes'],
      'Name,Address,Zip,Do Not Contact,Do Not Mail',
    )
    const moved = csv(
      CLIENTS.map((row) => row.replace('77 Depot Lane', '8 Hill Street').replace('3 Mill Court', '9 Elm Road')),
    )
    await job.run({ 'clients.csv': csv(CLIENTS), 'couples.csv': couples })
    await expectAsOneMachine(job, job.input)
    for (const files of [{ 'clients.csv': moved, 'couples.csv': couples }, { 'clients.csv': moved }]) {
      await job.run(files)
      expect(job.result('withheld')).toContainEqual({
        person_id: job.people()[8],
        reason: 'revoked',
        file: '',
        row: '',
        column: '',
      })
      expect(job.result('resolved').find((row) => row.first_name === 'Gregor')?.opt_outs).toBe('post')
    }
  })

  describe.each(['Do Not Contact', 'Do Not Mail', 'Deceased', 'Do Not Call'])(
    "a lasting %s beside a couple's row",
    (column) => {
      const at = (name: string) => `${name},12 Quarry Lane,97301,okafors@example.com`
      const header = 'Name,Address,Zip,Email'
      const others = ['Piet Jansen,7 Dock Road,97301,', 'Suki Tanabe,3 Mill Way,97301,']

      test.each([
        ['Victor Okafor', 'Victor & Nell Okafor', 'row'],
        ['Victor Okafor', 'Nell and Victor Okafor', 'row'],
        ['Victor Okafor', 'Mr. and Mrs. Victor Okafor', 'column'],
        ['Nell and Victor Okafor', 'Victor & Nell Okafor', 'row'],
      ])('of %s reaches whom it does on one machine, with %s, once its %s is gone', async (refuser, couple, gone) => {
        const job = onCluster()
        const folder = join(job.root, 'one-machine')
        const rest = [at('Nell Okafor'), ...others]
        const runs = [
          { 'crm.csv': csv([`${at(refuser)},Y`, ...rest.map((row) => `${row},N`)], `${header},${column}`) },
          {
            'crm.csv': csv(gone === 'row' ? rest : [at(refuser), ...rest], header),
            'event.csv': csv([`${at(couple)},503-555-0142`], `${header},Phone`),
          },
        ]
        for (const files of runs) {
          await job.run(files)
          await reconcileFiles({ folder, inputs: [job.input] })
        }
        const shown = (rows: Record<string, string>[]) => rows.map((row) => `${row.Name} ${row.opt_outs ?? ''}`).sort()
        expect(shown(job.result('resolved'))).toEqual(shown(readCsv(join(folder, 'resolved.csv'))))
        const reasons = readCsv(join(folder, 'withheld.csv')).map(({ reason }) => reason)
        expect(job.withheld().sort()).toEqual(reasons.sort())
      })
    },
  )

  test('stops if over half of the records would go, or if the verdicts are missing', async () => {
    const job = onCluster()
    await job.run({ 'clients.csv': csv(CLIENTS) })
    await expect(job.run({ 'clients.csv': csv(CLIENTS.slice(3, 5)) })).rejects.toThrow(
      'would remove 7 of the 9 records',
    )
    await job.reviewing((workspace, key) =>
      decide(workspace, { left: key('4'), right: key('5'), verdict: 'different', reviewer: 'Ana' }),
    )
    expect(await job.reconcile({ replace: true })).toMatchObject({ records: 2, people: 2, verdicts: 1 })
    rmSync(job.review.folder, { recursive: true })
    await expect(job.reconcile()).rejects.toThrow('The last run had verdicts')
  })
})

test('the review workspace takes no more than its limit, and never passes for everyone', async () => {
  const job = onCluster()
  expect(await job.run({ 'clients.csv': csv(CLIENTS) }, { limits: { review: 3 } })).toMatchObject({
    review: 2,
    reviewable: 1,
  })
  expect(existsSync(join(job.review.folder, 'resolved.csv'))).toBe(false)
  expect((await job.reviewing((workspace) => toDoOf(workspace))).questions.total).toBe(1)
  const refusal = 'holds only the records of a run on Spark'
  await expect(job.reviewing((workspace) => [...new ConsentGate(workspace).everyone()])).rejects.toThrow(refusal)
  await expect(job.reviewing((workspace) => forget(workspace, 'P000002'))).rejects.toThrow(refusal)
  await expect(reconcileFiles({ ...job.review, inputs: [job.input] })).rejects.toThrow(refusal)
})

test('a file that cannot be read stops the run in the words of one machine', async () => {
  const files = { 'clients.csv': csv(CLIENTS), 'cut.csv': csv([`${CLIENTS[0]},and,more`, ...CLIENTS]) }
  await expect(onCluster().run(files)).rejects.toMatchObject({ notice: { code: 'csv-too-many-cells' } })
})

test('a table of one row, or of none, is no trouble', async () => {
  expect(await onCluster().run({ 'one.csv': csv(CLIENTS.slice(0, 1)) })).toMatchObject({ records: 1, people: 1 })
  expect(await onCluster().run({ 'none.csv': csv([]) })).toMatchObject({ records: 0, people: 0 })
})

// What one run leaves for the next, in the output folder: each record's key and person, and every refusal. Keyed
// digests stand in for the records' values.
import { randomBytes } from 'node:crypto'
import { KithwiseError } from '../../error.ts'
import type { PersonRecord } from '../../person/record.ts'
import type { Cluster } from '../../platform/spark/cluster.ts'
import { HASH_SEED, mixText, scramble } from '../../text/hash.ts'
import { packFacts } from '../workspace/facts.ts'
import type { StoredRules } from '../workspace/meta.ts'
import { digestOf, numbered } from './records.ts'

export interface RunState {
  /** Counts the runs. */
  run: number
  /** Ties the review workspace to this folder. */
  id: string
  secret: string
  nextRecord: number
  nextPerson: number
  records: number
  refusals: number
  /** How many verdicts the run was given. */
  verdicts: number
  rules?: StoredRules
}

export interface LastRun {
  state: RunState
  /** Subqueries. Absent before the first run. */
  tables?: { records: string; refusals: string }
}

const FOLDER = 'state'

/** Runs take turns at two slots, so that one which is cut short leaves the last whole. */
export async function loadLastRun(cluster: Cluster, to: string, written: readonly string[]): Promise<LastRun> {
  if (written.length === 0) {
    const [id, secret] = [randomBytes(4).toString('hex'), randomBytes(16).toString('base64')]
    return { state: { run: 0, id, secret, nextRecord: 1, nextPerson: 1, records: 0, refusals: 0, verdicts: 0 } }
  }
  if (!written.some((path) => path.includes(`/${FOLDER}/slot=`)))
    throw new KithwiseError('usage', `Cannot write to ${to}: it holds other files than an earlier run's.`, {
      hint: 'Name a new or empty folder with --to.',
    })
  const table = await cluster.read(`${to}/${FOLDER}`)
  const slots = await cluster.rows(
    `SELECT count(*), max(CASE WHEN tag = 'run' THEN details ELSE '' END) FROM ${table} GROUP BY slot`,
  )
  const [state] = slots
    .flatMap(([rows, details]) => {
      const found: RunState | undefined = details ? JSON.parse(details) : undefined
      return found && Number(rows) === found.records + found.refusals + 1 ? found : []
    })
    .sort((a, b) => b.run - a.run)
  if (!state) throw new KithwiseError('storage', `${to}/${FOLDER} is damaged: it holds no whole run.`)
  const tagged = (tag: string): string => `(SELECT * FROM ${table} WHERE slot = ${state.run % 2} AND tag = '${tag}')`
  return {
    state,
    tables: {
      records: tagged('record'),
      refusals: `(SELECT key, person AS partner, details FROM ${tagged('refusal')})`,
    },
  }
}

/** `members` gives each record's `key`, `person` and `home`, and `refusals` a `key`, a `partner` and `details`. */
export async function saveRun(
  cluster: Cluster,
  to: string,
  state: RunState,
  { records, members, refusals }: Record<'records' | 'members' | 'refusals', string>,
): Promise<void> {
  // Hexadecimal, since the user's own word for a purpose is in it.
  const details = `CAST(X'${Buffer.from(JSON.stringify(state)).toString('hex')}' AS VARCHAR(65535))`
  await cluster.write(
    `${to}/${FOLDER}/slot=${state.run % 2}`,
    `SELECT 'record' AS tag, key, m.person, m.home, identity, look, traits, '' AS details FROM ${records} JOIN ${members} m USING (key)
     UNION ALL SELECT 'refusal', key, partner, 0, '', '', '', details FROM ${refusals}
     UNION ALL SELECT 'run', 0, 0, 0, '', '', '', ${details}`,
  )
}

/** Equal for records that say the same. Clues are left out, since an age gives another year of birth each year. */
export function lookOf(secret: string, record: PersonRecord): string {
  return digestOf(secret, packFacts(record.clues.length > 0 ? { ...record, clues: [] } : record))
}

const TRAITS = ['given', 'family', 'birthDate', 'email', 'phone', 'home'] as const
const TRAIT_LENGTH = 4
const NO_TRAIT = '-'.repeat(TRAIT_LENGTH)

/** A few bits of each main value: enough to see that it has changed, and too few to tell what it was. */
export function traitsOf(secret: string, { given, family, birthDate, emails, phones, address }: PersonRecord): string {
  const seed = mixText(HASH_SEED, secret)
  const values = [given, family, birthDate, emails[0], phones[0], address.street && address.number + address.street]
  let traits = ''
  for (const value of values)
    traits += value ? (scramble(mixText(seed, value)) >>> 16).toString(16).padStart(TRAIT_LENGTH, '0') : NO_TRAIT
  return traits
}

/** Files are numbered anew, and an id passes to someone else, so a record under an old id must still resemble the old one. */
function resembles(one: string, other: string): string {
  const [given, family, birthDate, ...contacts] = TRAITS.map((_, at) => {
    const [left, right] = [one, other].map(
      (table) => `substr(${table}.traits, ${at * TRAIT_LENGTH + 1}, ${TRAIT_LENGTH})`,
    )
    return `CASE WHEN '${NO_TRAIT}' IN (${left}, ${right}) THEN 0 WHEN ${left} = ${right} THEN 1 ELSE -1 END`
  })
  const agreeing = [given, family, birthDate, ...contacts].map((trait) => `CAST(${trait} = 1 AS INT)`).join(' + ')
  // A relative has the same surname and home, so under another first name the birth date must agree too.
  return `${agreeing} >= 2 AND (${given} >= 0 OR (${birthDate} = 1 AND ${agreeing} >= 3))`
}

/**
 * Gives each record that was read, and has a `place`, its `key`, and its former `person` and `home` or 0. A record is
 * known again by its id, or else by all that it says. `certain` is 0 where it may have been taken for its copy.
 */
export async function keyRecords(cluster: Cluster, read: string, { state, tables }: LastRun): Promise<string> {
  if (!tables) return cluster.store(`SELECT *, place AS key, 0 AS person, 0 AS home, 0 AS certain FROM ${read}`)
  const withOwnId = (table: string, name: string): string =>
    `(SELECT identity, min(${name}) AS ${name}, min(look) AS look, min(traits) AS traits FROM ${table}
      WHERE identity != '' GROUP BY identity HAVING count(*) = 1)`
  // It is no edit if the old record is still there under another id, or if the new one was there before.
  const byId = await cluster.store(
    `SELECT place, key FROM ${withOwnId(read, 'place')} now JOIN ${withOwnId(tables.records, 'key')} old USING (identity)
     LEFT JOIN (SELECT DISTINCT look AS still FROM ${read}) ON still = old.look
     LEFT JOIN (SELECT DISTINCT look AS earlier FROM ${tables.records}) ON earlier = now.look
     WHERE now.look = old.look OR (still IS NULL AND earlier IS NULL AND ${resembles('now', 'old')})`,
  )
  const others = (table: string, name: string, other: string): string =>
    `(SELECT ${name}, look, row_number() OVER (PARTITION BY look ORDER BY ${name}) AS nth, count(*) OVER (PARTITION BY look) AS copies
      FROM (SELECT ${name}, look FROM ${table}) LEFT JOIN ${byId} USING (${name}) WHERE ${other} IS NULL)`
  const known = await cluster.store(
    `SELECT place, key, 1 AS certain FROM ${byId} UNION ALL
     SELECT place, key, CAST(now.copies + old.copies = 2 AS INT)
     FROM ${others(read, 'place', 'key')} now LEFT JOIN ${others(tables.records, 'key', 'place')} old USING (look, nth)`,
  )
  return cluster.store(
    `SELECT r.*, coalesce(k.key, n.number) AS key, coalesce(o.person, 0) AS person, coalesce(o.home, 0) AS home,
       coalesce(k.certain, 0) AS certain
     FROM ${read} r JOIN ${known} k ON k.place = r.place
     LEFT JOIN ${numbered(`SELECT place FROM ${known} WHERE key IS NULL`, state.nextRecord)} n ON n.place = r.place
     LEFT JOIN ${tables.records} o ON o.key = coalesce(k.key, -k.place)`,
  )
}

import type { X509Certificate } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { KithwiseError } from '../../../error.ts'
import { isWritable } from '../database.ts'
import { looksEncrypted } from '../encryption.ts'
import { auditKey } from '../journal.ts'
import { withLock } from '../lock.ts'
import { DATABASE_FILE, Workspace, type WorkspaceLocation } from '../workspace.ts'
import { CHAIN_FILE, HEAD_FILE, readChainLines, readRecordedHead } from './chain-file.ts'
import { type StampedEntry, verifyTimestamps } from './timestamps.ts'
import { verifyChain, type Witnesses } from './verify-chain.ts'

export interface ChainReport {
  ok: boolean
  /** The chain and the database, whatever their timestamps. */
  isWhole: boolean
  entries: number
  /** The hash of the last entry. Kept elsewhere, it vouches for all before it. */
  head: string
  /** Which witnesses the chain was held against. */
  checked: { database: boolean; signatures: boolean; headAt?: number }
  /** The trusted timestamps that match the chain. */
  timestamps: StampedEntry[]
  problems: string[]
  /** What this check could not have found. */
  limits: string[]
}

/**
 * Checks the audit chain and the database, and changes nothing. It needs no database, so a copy of the chain can be
 * checked anywhere.
 */
export async function verifyWorkspace(
  location: WorkspaceLocation,
  head?: string,
  authorities?: readonly X509Certificate[],
): Promise<ChainReport> {
  const { folder } = location
  if (!Workspace.exists(folder) && !existsSync(join(folder, CHAIN_FILE))) {
    throw new KithwiseError('input', `There is no audit chain in ${folder}.`, {
      hint: 'Name the workspace with --out.',
    })
  }
  const witnesses = { head, key: auditKey(), authorities }
  if (!Workspace.exists(folder)) return report(folder, witnesses, { limit: `There is no ${DATABASE_FILE} to check.` })
  const check = async (): Promise<ChainReport> => report(folder, witnesses, inspectDatabase(location))
  return isWritable(join(folder, DATABASE_FILE)) ? withLock(folder, 'files', check) : check()
}

interface Inspection {
  journal?: string[]
  problem?: string
  limit?: string
}

function inspectDatabase(location: WorkspaceLocation): Inspection {
  let workspace: Workspace | undefined
  try {
    workspace = Workspace.open(location, 'inspect')
    const journal = workspace.db.column<string>('SELECT line FROM journal ORDER BY position')
    const limit = `${DATABASE_FILE} is in use, was last used by a command that was stopped, or has an older format. Only its structure could be checked.`
    return workspace.wasSealed ? { journal } : { journal, limit }
  } catch (error) {
    if (!(error instanceof KithwiseError)) throw error
    const code = error.notice?.code ?? ''
    if (code === 'workspace-needs-key' && looksEncrypted(join(location.folder, DATABASE_FILE))) {
      return { limit: `${DATABASE_FILE} is encrypted, and was not checked. Give its key to check it too.` }
    }
    if (DAMAGE.includes(code)) return { problem: error.message }
    throw error
  } finally {
    workspace?.close()
  }
}

const DAMAGE = ['database-damaged', 'database-behind-chain', 'foreign-database', 'newer-format', 'workspace-needs-key']

function report(
  folder: string,
  { authorities, ...witnesses }: Witnesses & { authorities?: readonly X509Certificate[] },
  { journal, problem, limit }: Inspection,
): ChainReport {
  const lines = readChainLines(folder)
  const recorded = readRecordedHead(folder)
  const { head, signed, anchoredAt, problems } = verifyChain(lines ?? [], { ...witnesses, recorded })
  if (!lines) problems.unshift(`${CHAIN_FILE} is missing.`)
  if (!recorded && !journal && witnesses.head === undefined)
    problems.push(`${HEAD_FILE} is missing or damaged, so a cut tail would not show.`)
  if (journal && lines && problems.length === 0) problems.push(...differences(lines, journal, recorded !== undefined))
  if (problem) problems.unshift(problem)

  const isWhole = problems.length === 0
  const { timestamps, ...stamped } = verifyTimestamps(folder, lines ?? [], authorities)
  problems.push(...stamped.problems)
  if (authorities && timestamps.length + stamped.problems.length === 0) problems.push('There is no timestamp to check.')

  const limits = limit ? [limit] : []
  if (timestamps.length > 0 && !authorities)
    limits.push(
      "Anyone can make a certificate in an authority's name. To check whose the timestamps are, give the authority's own as --tsa-ca.",
    )
  if (journal && problems.length === 0 && journal.length > head.entries) {
    limits.push(
      `The database has entries up to ${journal.length}. The next command that changes the workspace adds them to ${CHAIN_FILE}.`,
    )
  }
  if (witnesses.head === undefined && !witnesses.key) {
    limits.push(
      'Someone who can write to this folder could have replaced the whole chain. To rule that out, keep the head hash elsewhere and give it as --head, or sign entries with KITHWISE_AUDIT_KEY.',
    )
    if (signed > 0) limits.push('The chain has signatures, which were not checked: KITHWISE_AUDIT_KEY is not set.')
  } else if (witnesses.head === undefined) {
    limits.push(
      'A key cannot show that the whole folder was put back to an earlier state. A head hash kept elsewhere can.',
    )
  } else if (anchoredAt && anchoredAt < head.entries && !witnesses.key) {
    limits.push(`The head hash vouches for entries up to ${anchoredAt}, and not for those after it.`)
  }
  const checked = { database: journal !== undefined, signatures: witnesses.key !== undefined, headAt: anchoredAt }
  return {
    ok: problems.length === 0,
    isWhole,
    entries: head.entries,
    head: head.hash,
    checked,
    timestamps,
    problems,
    limits,
  }
}

/** The database may be ahead, after a command was stopped, but then the head file says how far writing had got. */
function differences(lines: readonly string[], journal: readonly string[], hasHeadFile: boolean): string[] {
  const differing = lines.findIndex((line, at) => line !== journal[at])
  if (differing >= 0) return [`Entry ${differing + 1} is not the one in the workspace's database.`]
  if (lines.length === journal.length || hasHeadFile) return []
  return [`The chain ends after entry ${lines.length}, but the database has ${journal.length}: its tail was cut.`]
}

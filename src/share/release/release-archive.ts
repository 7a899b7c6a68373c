import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, relative, sep } from 'node:path'
import { zipSync } from 'fflate'
import type { ReleaseReport } from '../report.ts'
import { makeRelease } from './make-release.ts'
import type { ReleaseRequest } from './request.ts'

/** A release as one ZIP archive, for a browser to save. Its folder exists only while it is being packed. */
export async function makeReleaseArchive(
  request: Omit<ReleaseRequest, 'to'>,
): Promise<{ report: ReleaseReport; archive: Uint8Array; revision: number }> {
  const scratch = await mkdtemp(join(tmpdir(), 'kithwise-'))
  try {
    const to = join(scratch, 'release')
    let revision = 0
    const report = await makeRelease({ ...request, to }, undefined, (shown) => {
      revision = shown
    })
    return { report, revision, archive: zipSync(Object.fromEntries(await filesUnder(to, scratch))) }
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

async function filesUnder(folder: string, root: string): Promise<[name: string, bytes: Uint8Array][]> {
  const files: [string, Uint8Array][] = []
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    if (entry.isFile()) files.push([relative(root, path).replaceAll(sep, '/'), await readFile(path)])
  }
  return files
}

import { helperSetUp } from '../../platform/threads.ts'
import type { WithheldForOthers } from '../consent/gate.ts'
import { HeldReader, type HeldRecords } from '../workspace/packed-records.ts'
import { Workspace, type WorkspaceLocation } from '../workspace/workspace.ts'
import { PeopleLines, type RenderedBlocks } from './people-lines.ts'

export interface RenderSetUp {
  location: WorkspaceLocation
  /** Of the state that the caller is writing out. */
  revision: number
  isExport: boolean
  now: Date
  withheldForOthers: WithheldForOthers
  held: HeldRecords | undefined
}

let workspace: Workspace | undefined
let lines: PeopleLines | undefined

/** Declines if a reviewer has changed the workspace since the caller began. */
export function render(blocks: number[]): RenderedBlocks | undefined {
  const { location, revision, isExport, now, withheldForOthers, held } = helperSetUp<RenderSetUp>()
  workspace ??= Workspace.open(location, 'reader')
  const reader = workspace
  return reader.db.read(() => {
    if (reader.revision !== revision) return undefined
    if (held && !lines) reader.hold({ reader: new HeldReader(held) })
    lines ??= new PeopleLines(reader, isExport, now, withheldForOthers)
    return lines.render(blocks)
  })
}

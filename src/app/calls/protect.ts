import { z } from 'zod'
import type { Upload } from '../../formats/upload.ts'
import { MODES } from '../../protect/detect/policy.ts'
import { LONGEST_PASTED_TEXT } from '../limits.ts'
import type { Uploads } from '../uploads.ts'
import { call, count, Download } from './call.ts'

const choices = z.object({
  mode: z.enum(MODES).exclude(['deterministic']),
  strict: z.boolean(),
  visibleTypes: z.array(z.string()),
  visibleValues: z.array(z.string()),
  alsoHide: z.array(z.string().trim().min(1)),
})
const chosenFile = z.object({ serial: count, choices })

// The detector's weights are loaded when this page is first used.
const workflow = (): Promise<typeof import('../../protect/files/protect-chosen.ts')> =>
  import('../../protect/files/protect-chosen.ts')

const beside = (uploads: Uploads, serial: number): Upload[] =>
  uploads.files('protect').filter((upload) => upload.serial !== serial)

export const PROTECT_CALLS = {
  inspectText: call(z.object({ text: z.string().max(LONGEST_PASTED_TEXT), choices }), async (_, request) =>
    (await workflow()).inspectText(request.text, request.choices),
  ),
  inspectFile: call(chosenFile, async ({ uploads }, request) =>
    (await workflow()).inspectUpload(
      uploads.numbered('protect', request.serial),
      request.choices,
      beside(uploads, request.serial),
    ),
  ),
  safeCopy: call(chosenFile, async ({ uploads }, request) => {
    const { name, bytes } = await (await workflow()).protectUpload(
      uploads.numbered('protect', request.serial),
      request.choices,
      beside(uploads, request.serial),
    )
    return new Download(name, bytes)
  }),
}

import { inFileName, wordsOfFileName } from '../../formats/document/passages.ts'
import { isPartition } from '../../formats/parquet/format.ts'
import { applyEdits, type TextEdit } from '../../text/edits.ts'
import type { Detection } from '../detect/detection.ts'
import { mergeOverlaps, shift } from '../detect/overlaps.ts'
import type { Protector } from '../replace/protector.ts'
import { Restorer } from '../replace/restorer.ts'
import type { Vault } from '../replace/vault.ts'
import { withoutPlainHeadings } from './finding.ts'
import type { NewName } from './outputs.ts'

/** Cameras, scanners and reports number and date their files. Those digits go only if a file's contents hid them too. */
const DATE_OR_COUNTER =
  /^(?:\p{L}{1,12}[ -]?)?(?:(?:19|20)\d\d[ .-]?[01]\d(?:[ .-]?[0-3]\d)?(?:[ .T-]{0,3}\d[\d .-]*)?|\d{1,6})$/u

/** Single letters and the codes of languages tell versions of a file apart, as in `de_c.csv`. */
export const VERSION_MARK = /^(?:(?:[a-z]|de|en|es|fr|it|nl|pt|ru|zh)(?: |$))+$/

function findIn(words: string, { detector }: Protector): Detection[] {
  const found = withoutPlainHeadings(words, detector.detect(words), true).filter(
    ({ type, start, end }) =>
      type === 'DATE_OF_BIRTH' || ![DATE_OR_COUNTER, VERSION_MARK].some((plain) => plain.test(words.slice(start, end))),
  )
  if (!isPartition(words)) return found
  // A folder such as `zip=97214` is a cell under its header.
  const from = words.indexOf('=') + 1
  const inCell = detector.detect(words.slice(from), { field: words.slice(0, from - 1) })
  return mergeOverlaps([...found, ...inCell.map((detection) => shift(detection, from))])
}

export function learnName(name: string, protector: Protector): void {
  const words = wordsOfFileName(name)
  protector.learn(words, findIn(words, protector))
}

/** The values in the name of a file or a folder, with what takes the place of each. */
export function replacementsInName(name: string, protector: Protector): (Detection & TextEdit)[] {
  const words = wordsOfFileName(name)
  return protector.openDocument().replace(words, findIn(words, protector))
}

/** A name cannot hold a token's brackets, so the vault notes where its tokens and its underscores stood. */
type NameNote = [tokens: string, rest: string, underscores: number[]]

export function protectName(name: string, protector: Protector, vault?: Vault): NewName {
  const words = wordsOfFileName(name)
  const edits = replacementsInName(name, protector)
  const rest = name.slice(words.length)
  const note: NameNote = [applyEdits(words, edits), rest, Array.from(name.matchAll(/_/g), ({ index }) => index)]
  return {
    name: applyEdits(name, edits.map(inFileName)),
    onUse: (used) => vault?.notes.set(`name:${used}`, JSON.stringify(note)),
  }
}

export function restoreName(name: string, vault: Vault): string {
  const note = vault.notes.get(`name:${name}`)
  if (note === undefined) return name
  const [tokens, rest, underscores]: NameNote = JSON.parse(note)
  const words = applyEdits(tokens, new Restorer(vault).rewrite(tokens).map(inFileName)).replace(/[<>]/g, '')
  return words.replace(/ /g, (space, at) => (underscores.includes(at) ? '_' : space)) + rest
}

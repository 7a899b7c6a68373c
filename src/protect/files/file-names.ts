import { unescape as withoutEscapes } from 'node:querystring'
import { inFileName, wordsOfFileName } from '../../formats/document/passages.ts'
import { isPartition } from '../../formats/parquet/format.ts'
import { applyEdits, type TextEdit } from '../../text/edits.ts'
import type { Detection } from '../detect/detection.ts'
import { mergeOverlaps, shift } from '../detect/overlaps.ts'
import type { Protector } from '../replace/protector.ts'
import { Restorer } from '../replace/restorer.ts'
import type { Vault } from '../replace/vault.ts'
import { addCounts, type TypeCounts, withoutPlainHeadings } from './finding.ts'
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

/** A partition's folder escapes the signs in its value, as in `email=ana%40example.com`. */
const escapesIn = (name: string): string[] =>
  isPartition(name) ? [...new Set(name.match(/%[0-7][\da-f]|(%[89a-f][\da-f])+/gi))] : []
const unescaped = (name: string): string => (escapesIn(name).length > 0 ? withoutEscapes(name) : name)

function escaped(text: string, escapes: readonly string[]): string {
  const signs = new Set(withoutEscapes(escapes.join('')))
  const from = text.indexOf('=') + 1
  const coded = (sign: string): string => Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '%$&')
  return text.slice(0, from) + Array.from(text.slice(from), (sign) => (signs.has(sign) ? coded(sign) : sign)).join('')
}

/** The end of an address in a partition is no extension. */
const wordsOf = (name: string): string =>
  escapesIn(name).includes('%40') ? unescaped(name) : wordsOfFileName(unescaped(name))

export function learnName(name: string, protector: Protector): void {
  const words = wordsOf(name)
  protector.learn(words, findIn(words, protector))
}

/** The values in the name of a file or a folder, with what takes the place of each. */
export function replacementsInName(name: string, protector: Protector): (Detection & TextEdit)[] {
  const words = wordsOf(name)
  return protector.openDocument().replace(words, findIn(words, protector))
}

/** A name cannot hold a token's brackets, so the vault notes where its tokens and its underscores stood. */
type NameNote = [tokens: string, rest: string, underscores: number[], escapes?: string[]]

export function protectName(name: string, protector: Protector, vault?: Vault, counts: TypeCounts = {}): NewName {
  const words = wordsOf(name)
  const edits = replacementsInName(name, protector)
  const [plain, escapes] = [unescaped(name), escapesIn(name)]
  const rest = plain.slice(words.length)
  const note: NameNote = [
    applyEdits(words, edits),
    rest,
    Array.from(plain.matchAll(/_/g), ({ index }) => index),
    escapes,
  ]
  return {
    name: edits.length > 0 ? escaped(applyEdits(plain, edits.map(inFileName)), escapes) : name,
    onUse(used) {
      vault?.notes.set(`name:${used}`, JSON.stringify(note))
      for (const { type } of edits) addCounts(counts, { [type]: 1 })
    },
  }
}

export function restoreName(name: string, vault: Vault): string {
  const note = vault.notes.get(`name:${name}`)
  if (note === undefined) return name
  const [tokens, rest, underscores, escapes = []]: NameNote = JSON.parse(note)
  const words = applyEdits(
    tokens,
    new Restorer(vault).rewrite(tokens).map((edit) => (escapes.length > 0 ? edit : inFileName(edit))),
  ).replace(/[<>]/g, '')
  const plain = words.replace(/ /g, (space, at) => (underscores.includes(at) ? '_' : space)) + rest
  return escapes.length > 0 ? escaped(plain, [...escapes, '%2F%5C']) : plain
}

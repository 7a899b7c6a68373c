// Links are many, and are read by record. So each run of keys has one blob, of all links with an end in that run.
import { indexByRecord, itemsOf } from '../match/integers.ts'
import type { Links } from '../match/result.ts'
import { type Database, IN_LIST } from './database.ts'
import type { RecordKey } from './views.ts'

export interface Link {
  a: RecordKey
  b: RecordKey
  probability: number
  signs: number
}

const KEYS_PER_BLOCK = 32
/** Where each value stands among a link's bytes. */
const AT = { a: 0, b: 4, signs: 8, probability: 12 }
const LINK_BYTES = 20

const blockOf = (key: RecordKey): number => Math.floor(key / KEYS_PER_BLOCK)
const blocksOf = ({ a, b }: Link): number[] => (blockOf(a) === blockOf(b) ? [blockOf(a)] : [blockOf(a), blockOf(b)])

function pack<Item>(items: ArrayLike<Item>, linkOf: (item: Item) => Link): Uint8Array {
  const bytes = Buffer.allocUnsafe(items.length * LINK_BYTES)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  for (let nth = 0, at = 0; nth < items.length; nth++, at += LINK_BYTES) {
    const { a, b, signs, probability } = linkOf(items[nth])
    view.setInt32(at + AT.a, a)
    view.setInt32(at + AT.b, b)
    view.setInt32(at + AT.signs, signs)
    view.setFloat64(at + AT.probability, probability)
  }
  return bytes
}

/** The links of a blob whose ends pass the test. */
function unpack(bytes: Uint8Array, isWanted: (a: RecordKey, b: RecordKey) => boolean = () => true): Link[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const links: Link[] = []
  for (let at = 0; at < bytes.length; at += LINK_BYTES) {
    const a = view.getInt32(at + AT.a)
    const b = view.getInt32(at + AT.b)
    if (isWanted(a, b))
      links.push({ a, b, probability: view.getFloat64(at + AT.probability), signs: view.getInt32(at + AT.signs) })
  }
  return links
}

function loadBlocks(db: Database, blocks: Iterable<number>): Iterable<[block: number, bytes: Buffer]> {
  return db.each(`SELECT block, links FROM link_blocks WHERE block ${IN_LIST}`, JSON.stringify([...blocks]))
}

/** Each link with an end among these records, once and in no particular order. */
export function linksOf(db: Database, keys: Iterable<RecordKey>): Link[] {
  const own = new Set(keys)
  const links: Link[] = []
  for (const [block, bytes] of loadBlocks(db, new Set(Array.from(own, blockOf)))) {
    const isListedHere = (a: RecordKey, b: RecordKey): boolean =>
      own.has(a) ? blockOf(a) === block : own.has(b) && blockOf(b) === block
    for (const link of unpack(bytes, isListedHere)) links.push(link)
  }
  return links
}

function changeBlocks(db: Database, blocks: Iterable<number>, change: (links: Link[], block: number) => Link[]): void {
  const numbers = [...blocks]
  const stored = new Map(loadBlocks(db, numbers))
  const changed = (block: number): Link[] => change(unpack(stored.get(block) ?? new Uint8Array()), block)
  db.insert(
    'INSERT OR REPLACE INTO link_blocks',
    numbers.map((block) => [block, pack(changed(block), (link) => link)]),
  )
}

/** None of them may be stored yet. */
export function addLinks(db: Database, links: readonly Link[]): void {
  const added = new Map<number, Link[]>()
  for (const link of links) for (const block of blocksOf(link)) added.get(block)?.push(link) ?? added.set(block, [link])
  changeBlocks(db, added.keys(), (stored, block) => stored.concat(added.get(block) ?? []))
}

/** Removes the links of these records, or those of them that pass the test, and returns them. */
export function removeLinks(
  db: Database,
  keys: Iterable<RecordKey>,
  test: (link: Link) => boolean = () => true,
): Link[] {
  const own = new Set(keys)
  const removed = linksOf(db, own).filter(test)
  const stays = (link: Link): boolean => !((own.has(link.a) || own.has(link.b)) && test(link))
  changeBlocks(db, new Set(removed.flatMap(blocksOf)), (stored) => stored.filter(stays))
  return removed
}

/** One of the matcher's links, whose records it knows by their positions among `keys`. */
export function linkAt(keys: ArrayLike<RecordKey>, { left, right, probability, signs }: Links, at: number): Link {
  return { a: keys[left[at]], b: keys[right[at]], probability: probability[at], signs: signs[at] }
}

export function replaceLinks(db: Database, keys: ArrayLike<RecordKey>, links: Links): void {
  let count = 0
  for (let at = 0; at < keys.length; at++) count = Math.max(count, blockOf(keys[at]) + 1)
  const byBlock = indexByRecord(count, (file) => {
    for (let at = 0; at < links.left.length; at++) {
      const one = blockOf(keys[links.left[at]])
      const other = blockOf(keys[links.right[at]])
      file(one, at)
      if (other !== one) file(other, at)
    }
  })
  const linkOf = (at: number): Link => linkAt(keys, links, at)
  function* rows(): Generator<[number, Uint8Array]> {
    for (let block = 0; block < count; block++) {
      const own = itemsOf(byBlock, block)
      if (own.length > 0) yield [block, pack(own, linkOf)]
    }
  }
  db.exec('DELETE FROM link_blocks')
  db.insert('INSERT OR FAIL INTO link_blocks', rows())
}

// The noun of an English name says better what it is than the sentence does, and whether the name goes on.
import { wordSet } from '../../text/word-list.ts'
import type { Detection, EntityType } from './detection.ts'

const PLACES = wordSet(`
  Airport Area Arena Avenue Base Bay Beach Boulevard Bridge Building Canal Castle Cathedral City Coast County
  Desert District Empire Forest Gallery Garden Gardens Gulf Harbor Harbour Highway Hills Island Islands Kingdom Lake
  Market Mosque Mountain Mountains Municipality Museum Ocean Palace Park Peninsula Plaza Province Region Republic River
  Road Sea Square Stadium Station Street Temple Theater Theatre Tower Town Valley Village
`)
const BODIES = wordSet(`
  Academy Agency Army Assembly Association Authority Bank Board Bulletin Bureau College Commission Committee Company
  Congress Conservatory Corporation Council Department Federation Force Foundation Fund Gazette Government Herald Institute
  Journal League Library Magazine Ministry Navy News Parliament Party Police School Senate Society Times Tribune University
`)
const OPENS_A_PLACE = /^(?:Lake|Mount|Fort|Cape) /
/** "Museum" in "Flight Museum" and in "Museum of Flight". A number makes it an address. */
const HEAD = /^(?:\D+? )??([A-Z][a-z]+)(?: (?:of|for) \D+)?$/
const JOINT = /^ of(?: the)? $/

function typeByHead(value: string): EntityType | undefined {
  const head = HEAD.exec(value)?.[1] ?? ''
  if (BODIES.has(head)) return 'ORGANIZATION'
  return PLACES.has(head) || OPENS_A_PLACE.test(value) ? 'LOCATION' : undefined
}

const isPlaceOrBody = ({ type }: Detection): boolean => type === 'LOCATION' || type === 'ORGANIZATION'

/** "National Library" and "Ghana" make one name. `names` must be in order. People stay as they are: Park is a surname. */
export function byTheirHeads(text: string, names: readonly Detection[]): Detection[] {
  const read: Detection[] = []
  for (const name of names) {
    const last = read.at(-1)
    const isNear = last?.type === 'ORGANIZATION' && isPlaceOrBody(name) && name.start - last.end <= ' of the '.length
    if (isNear && JOINT.test(text.slice(last.end, name.start)) && typeByHead(text.slice(last.start, last.end))) {
      read[read.length - 1] = { ...last, end: name.end, confidence: Math.max(last.confidence, name.confidence) }
      continue
    }
    const value = isPlaceOrBody(name) ? text.slice(name.start, name.end) : ''
    const type = value.includes(' ') ? typeByHead(value) : undefined
    read.push(type && type !== name.type ? { ...name, type } : name)
  }
  return read
}

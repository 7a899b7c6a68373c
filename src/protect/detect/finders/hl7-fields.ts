import { lazy } from '../../../text/memoize.ts'
import type { Detection, EntityType, NamePart } from '../detection.ts'
import { matchAt, matchesOf } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'

/** What a field's components hold, in order. Later ones are codes, such as the kind of name or who gave an id. */
type Components = readonly ({ type: EntityType; shape: RegExp; role?: NamePart['role'] } | undefined)[]

const NAME: Components = (['family', 'given', 'middle'] as const).map((role) => ({
  type: 'PERSON',
  shape: /[A-Za-zÀ-\uffff]/,
  role,
}))
const PLACE = { type: 'LOCATION', shape: /[\dA-Za-zÀ-\uffff]/ }
const ACCOUNT = { type: 'ACCOUNT_ID', shape: /\d/ }
const PHONE = { type: 'PHONE', shape: /^[\d ()+.-]{7,}/ }

/** Each data type of versions 2.5.1 and 2.7.1 that is personal, and the fields that have it, by segment and number. */
const DATA_TYPES: [Components, string][] = [
  // XPN
  [
    NAME,
    `CON 24, CTD 2, DRG 12, GT1 3 4 16 42 45, IAM 14, IN1 6 16, IN2 7 9 22 40 49 52, MRG 7, NK1 2 26 30, PEO 19,
    PID 5 6 9, PRD 2, PYE 5, STF 3`,
  ],
  // XCN, PPN and NDL
  [
    [ACCOUNT, ...NAME],
    `ABS 1 5 8, ACC 7, AIP 3, ARQ 15 19, BPX 20 21, BTX 14 15, CER 5, CM0 5 9, CSR 7 8, DG1 16, EVN 5,
    FAC 5 9, FT1 20 21 24, IAM 18 21 23 25, IN1 30, IN2 3, IN3 3 8 14 25, IVC 12 19, MFE 7, NTE 5, OBR 10 16 28 32 33 34 35,
    OBX 16 25, ORC 10 11 12 19, OVR 4 5, PD1 4, PDA 5 8, PES 2, PR1 8 11 12, PRT 5, PSL 29 30, PV1 7 8 9 17 52, PV2 13, QRD 8,
    REL 7, ROL 4, RXA 10, RXD 10, RXE 13 14, RXO 14 15, SCD 25 34, SCH 12 16 20, TXA 5 9 10 11 22 23, URD 3, VAR 4`,
  ],
  // XAD, whose ninth component is the county, and places of birth
  [
    [...Array(5).fill(PLACE), undefined, undefined, PLACE, PLACE],
    `ACC 11, AFF 3, ARQ 17, BPO 9 12, BPX 19, CM0 11, CTD 3, EDU 8,
    FAC 3 7 11, GT1 5 17 56, IN1 5 19 44 52, LOC 5, NK1 4 32 38, OBX 24, OM1 28, ORC 22 24, PEO 7 20, PES 3, PID 11 23,
    PRD 3 11, PRT 14, PYE 6, REL 9, ROL 11, RXA 28, RXD 31, RXE 41 43, RXG 28 30, RXO 33 35, SCH 14 18, STF 11`,
  ],
  // XTN, whose sixth component is the area code
  [
    [...Array(5).fill(PHONE), { type: 'PHONE', shape: /^\d{2,}$/ }, ...Array(6).fill(PHONE)],
    `ARQ 16 20, CM0 10, CTD 5, ERR 12,
    FAC 4 8 12, GT1 6 7 18 46, IN1 7, IN2 50 53 58 63 64, IN3 16 19, LDP 11, LOC 6, NK1 5 6 31 40 41, OBR 17, OM1 17 29,
    ORC 14 23, PEO 21, PES 4, PID 13 14 40, PRD 5 13, PRT 15, REL 10, ROL 12, RXD 34, RXE 45, RXO 36, SCH 13 17 21, STF 10`,
  ],
  // CX, and the numbers of policies
  [
    [ACCOUNT],
    `BLG 3, CSR 4 5, DB1 3, FT1 30, GT1 2 19 29, IN1 3 8 10 36 49 54, IN2 1 8 25 26 61, IN3 2, MRG 1 2 3 4 5 6,
    NK1 12 33, OBR 53, ORC 33, PD1 10, PID 2 3 4 18 21, PV1 5 19 50 54, SPM 30 31, STF 2`,
  ],
  // XON, where it is an employer
  [[{ type: 'ORGANIZATION', shape: /[A-Za-z]/ }], 'GT1 21 51, IN1 9 11, IN2 70, NK1 13'],
  [[{ type: 'NATIONAL_ID', shape: /\d/ }], 'GT1 12, IN2 2 6 10, NK1 37, PID 19 20, STF 22'],
  [[{ type: 'DATE_OF_BIRTH', shape: /^(?:1[89]|20)\d\d/ }], 'GT1 8, IN1 18, NK1 16, PID 7, STF 6'],
]

/** By names such as "PID 5". */
const fields = lazy(() => {
  const byName = new Map<string, Components>()
  for (const [components, list] of DATA_TYPES) {
    for (const [segment, ...numbers] of list.split(/,\s*/).map((entry) => entry.split(' '))) {
      for (const number of numbers) byName.set(`${segment} ${number}`, components)
    }
  }
  return byName
})

/** An observation says in its second field which data type its fifth has. */
const OBSERVED: Record<string, string> = {
  XPN: 'PID 5',
  PN: 'PID 5',
  XCN: 'PV1 7',
  XAD: 'PID 11',
  AD: 'PID 11',
  XTN: 'PID 13',
  TN: 'PID 13',
  CX: 'PID 3',
}

/** A segment ends with its line, or with an escaped line break or a quote where the message is a JSON string. */
const SEGMENT = /\|(?<=(?:^|[^\w|]|\\[rn])([A-Z][A-Z\d]{2})\|)(?:""|(?!\\[rn])[^\r\n"])*/g
const PIECE = /[|~^&]|[^|~^&]+/g

interface Segment {
  name: string
  start: number
  /** From the first bar on. */
  body: string
}

function segmentsIn(text: string): Segment[] {
  return matchesOf(SEGMENT, text)
    .map(({ 0: body, 1: name, index }) => ({ name, start: index, body }))
    .filter(({ body }) => /^\|\d{0,4}\||\^/.test(body))
}

const WITH_OTHER_SEPARATOR = /^([A-Z][A-Z\d]{2})(([#!$*])\d?\3.*)/gm

/** A sender may choose its separator, and the header that names it may lie far back. An unknown one between components leaves the field whole. */
function segmentsWithOtherSeparator(text: string): Segment[] {
  return matchesOf(WITH_OTHER_SEPARATOR, text).map(({ 1: name, 2: body, 3: separator, index }) => ({
    name,
    start: index + name.length,
    body: body.replaceAll('|', ' ').replaceAll(separator, '|'),
  }))
}

function readSegment({ name, start, body }: Segment): Detection[] {
  const found: Detection[] = []
  const observed = name === 'OBX' ? OBSERVED[body.split('|', 3)[2]] : undefined
  // In OBR, the parts of a technician's name are subcomponents.
  const partsWith = (field: number): string => (name === 'OBR' && field >= 32 ? '&' : '^')
  let field = 0
  let component = 0
  let isFirstPart = true
  for (const { 0: piece, index } of body.matchAll(PIECE)) {
    if (piece === '|') field++
    if (piece === '|' || piece === '~') component = 0
    if (piece === partsWith(field)) component++
    if (/^[|~^&]$/.test(piece)) isFirstPart = piece !== '&' || partsWith(field) === '&'
    const held = fields().get(observed && field === 5 ? observed : `${name} ${field}`)?.[component]
    if (!held?.shape.test(piece) || (!isFirstPart && held === ACCOUNT)) continue
    const { type, role } = held
    const span = { start: start + index, end: start + index + piece.length }
    found.push({ type, ...span, confidence: 0.85, detector: 'hl7', ...(role && { parts: [{ role, ...span }] }) })
  }
  return found
}

/** In an HL7 message, only a value's place says what it is. */
export const HL7_FIELDS: TriggeredFinder = {
  trigger: [/[A-Z\d]\|/, /[A-Z]{2}[A-Z\d][#!$*]\d?[#!$*]/],
  find(text) {
    return [...segmentsIn(text), ...segmentsWithOtherSeparator(text)].flatMap(readSegment)
  },
}

const IN_SEGMENT = /(?<=(?:^|[\r\n"]|\\[rn])[A-Z][A-Z\d]{2}\|(?:\d{0,4}\||\^)[^\r\n]{0,400})/y

/** Whether the tagger's find is a code, or touches one and its text: `MTH^Mother`. Names have fields of their own. */
export function isHl7Code(text: string, { start, end }: Detection, isOrdinaryWord: (word: string) => boolean): boolean {
  if (!/[|^]/.test(text.charAt(start - 1))) return false
  if (/^[A-Z]{1,3}$/.test(text.slice(start, end)) && text[end] !== ' ' && matchAt(IN_SEGMENT, text, start)) return true
  const around = text.slice(Math.max(0, start - 5), start) + /^[^\r\n]*/.exec(text.slice(start, end + 24))?.[0]
  const meaning = /\|[A-Z]{1,3}\^([A-Za-z ]+)(?:[|^]|$)/.exec(around)?.[1]
  return meaning?.toLowerCase().split(' ').every(isOrdinaryWord) ?? false
}

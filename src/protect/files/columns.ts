// A column holds one kind of value again and again. So the detector judges a few samples of each plain shape under the
// column's label, and every cell of that shape gets their verdict. Any other cell is read in full, once.

import { classifyLabel } from '../../person/labels/classify-label.ts'
import type { LabelKind } from '../../person/labels/vocabulary.ts'
import { detached, FrequentValues } from '../../text/frequent-values.ts'
import type { Detector } from '../detect/detect.ts'
import type { Detection } from '../detect/detection.ts'
import { findFieldValue } from '../detect/finders/labelled-values.ts'
import { findNumberCue } from '../detect/finders/number-cues.ts'
import { IMPERSONAL } from '../detect/recognizers/identifiers.ts'
import { ruleOfLabel } from '../detect/recognizers/labels.ts'
import { EMAIL, goesByShapes, IP_ADDRESS, isPlainName, NAME_WORD, UUID } from './shapes.ts'

const LONGEST_REMEMBERED = 128
const MOST_FIELDS = 512
const TEXTS_PER_FIELD = 1024

interface Shape {
  pattern: RegExp
  /** They span all that the detector could tell apart among the values of this shape. */
  samples: string[]
  /** Under any other label, a checksum may make the value something else. */
  kind?: LabelKind
}

const SHAPES: Shape[] = [
  { pattern: new RegExp(`^${EMAIL}$`), samples: ['ana.ruiz7@example.org', 'Q@mail.example.com', "o'hara@example.net"] },
  { pattern: new RegExp(`^${IP_ADDRESS}$`), samples: ['10.2.3.4', '203.0.113.250'] },
  {
    pattern: /^20\d\d-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?(?:Z|[+-]\d\d:\d\d)?$/,
    samples: ['2001-02-03 04:05', '2024-11-30T23:59:58.123Z', '2019-06-15T08:00:00+02:00'],
  },
  { pattern: /^(?:19|20)\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/, samples: ['1931-02-03', '2024-11-30'] },
  {
    pattern: /^(?:0?[1-9]|1[0-2])\/(?:0?[1-9]|[12]\d|3[01])\/(?:19|20)\d\d$/,
    samples: ['2/3/1931', '11/30/2024'],
  },
  { pattern: /^\d{1,4}$/, samples: ['0', '7', '12', '42', '365', '1987', '2024', '8043'] },
  { pattern: /^[1-9]\d{4}$/, samples: ['10001', '31877', '97214'] },
  { pattern: /^[1-9]\d{5}$/, samples: ['110385', '604913'] },
  { pattern: /^[-$]?\d{1,5}\.\d\d$/, samples: ['0.50', '-12.03', '$365.00', '48213.75'] },
  {
    pattern: new RegExp(`^${UUID}$`),
    samples: ['3f2b8c1e-9d4a-4c7b-a1e5-6b0d2f8e7c93', '80417263-5190-4382-9264-718053942617'],
  },
  { pattern: /^\([2-9]\d\d\) [2-9]\d\d-\d{4}$/, samples: ['(503) 555-0142', '(212) 867-4410'] },
  {
    pattern: /^(?:\+1 ?)?[2-9]\d\d([ .-]?)[2-9]\d\d\1\d{4}$/,
    samples: ['503-555-0142', '2128674410', '+1 415 555 0187', '+14155550187', '415.555.0187'],
    kind: 'phone',
  },
  { pattern: /^[1-8]\d\d-\d\d-\d{4}$/, samples: ['384-92-0175', '666-00-4410'], kind: 'id' },
  {
    pattern: /^[1-9]\d{0,4}(?: [A-Z][a-z]{1,20}){2,3}$/,
    samples: ['12 Alder Street', '48213 Quorn Vale Crossing'],
    kind: 'street',
  },
]

const PLAIN_NAME = new RegExp(`^${NAME_WORD}(?: ${NAME_WORD})?$`)

/** What a whole cell is, `null` if it is harmless, or undefined if its shape does not tell. */
type Verdict = Pick<Detection, 'type' | 'confidence' | 'detector'> | null | undefined

const NOTHING: Detection[] = []

class Column {
  readonly #detector: Detector
  readonly #field: string | undefined
  readonly #texts = new FrequentValues<Detection[]>(TEXTS_PER_FIELD)
  /** Undefined where the policy has words or patterns of its own, of which no sample knows, and under a key that is an id. */
  readonly #verdicts: Map<Shape, Verdict> | undefined
  #last: { pattern: RegExp; verdict: Exclude<Verdict, undefined> } | undefined
  #holdsNames: boolean | undefined

  constructor(detector: Detector, field: string | undefined, trustsShapes: boolean) {
    this.#detector = detector
    this.#field = field
    this.#verdicts = trustsShapes && field !== undefined && !/\d{3}/.test(field) ? new Map() : undefined
  }

  read(text: string): Detection[] {
    if (this.#last?.pattern.test(text)) return wholeCell(text, this.#last.verdict)
    const name = this.#holdsNames ? this.#asName(text) : undefined
    if (name) return name
    const known = this.#texts.get(text)
    if (known) return known
    const settled = this.#verdicts && this.#byShape(text, this.#verdicts)
    if (settled) return settled
    const found = this.#detect(text)
    this.#texts.offer(text, found)
    return found
  }

  #detect(text: string): Detection[] {
    return this.#detector.detect(text, { field: this.#field })
  }

  #byShape(text: string, verdicts: Map<Shape, Verdict>): Detection[] | undefined {
    if (this.#holdsNames === undefined && PLAIN_NAME.test(text)) {
      const rule = ruleOfLabel(this.#field ?? '')
      const { types, minConfidence } = this.#detector.policy
      this.#holdsNames = rule?.type === 'PERSON' && !rule.isAmbiguous && types.has('PERSON') && minConfidence <= 0.8
      return this.#holdsNames ? this.#asName(text) : undefined
    }
    const shape = SHAPES.find(({ pattern }) => pattern.test(text))
    if (!shape) return undefined
    if (!verdicts.has(shape)) verdicts.set(shape, this.#judge(shape))
    const verdict = verdicts.get(shape)
    if (verdict === undefined) return undefined
    this.#last = { pattern: shape.pattern, verdict }
    return wholeCell(text, verdict)
  }

  #asName(text: string): Detection[] | undefined {
    if (!PLAIN_NAME.test(text) || !isPlainName(text)) return undefined
    const found = findFieldValue(text, this.#field ?? '')
    return found.length > 0 ? found : undefined
  }

  #judge({ samples, kind }: Shape): Verdict {
    const field = this.#field ?? ''
    if (kind && classifyLabel(field).kind !== kind) return undefined
    const readings = samples.map((sample) => this.#detect(sample))
    // Under a label that promises personal data, no sample is enough to let a cell through.
    if (readings.every((found) => found.length === 0)) return promisesValues(field) ? undefined : null
    const [[first]] = readings
    const isWhole = ([one]: Detection[], at: number): boolean =>
      one !== undefined && one.type === first?.type && one.end - one.start === samples[at].length && !one.parts
    return readings.every(isWhole) ? first : undefined
  }
}

const promisesValues = (field: string): boolean =>
  ruleOfLabel(field) !== undefined || (findNumberCue(field)?.entries.some((entry) => entry !== IMPERSONAL) ?? false)

function wholeCell(text: string, verdict: Exclude<Verdict, undefined>): Detection[] {
  if (!verdict) return NOTHING
  return [
    { type: verdict.type, start: 0, end: text.length, confidence: verdict.confidence, detector: verdict.detector },
  ]
}

/** The same detector, but quick on cells and keys. `hasOwnFinders` says that it finds more than its policy shows. */
export function byColumns(detector: Detector, hasOwnFinders = false): Detector {
  const trustsShapes = !hasOwnFinders && goesByShapes(detector.policy)
  const columns = new FrequentValues<Column>(MOST_FIELDS)
  const withoutField = new Column(detector, undefined, false)

  function columnOf(field: string): Column {
    const known = columns.get(field)
    if (known) return known
    const column = new Column(detector, detached(field), trustsShapes)
    columns.offer(field, column)
    return column
  }

  return {
    ...detector,
    detect(text, options = {}) {
      if (text.length > LONGEST_REMEMBERED || options.known || options.extra) return detector.detect(text, options)
      return (options.field === undefined ? withoutField : columnOf(options.field)).read(text)
    },
  }
}

// Times a JavaScript library on texts. It speaks the protocol of ../libraries.ts.
// usage: texts.mjs LIBRARY FOLDER_OF_PEERS [CHECKOUT]
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { peakBytes } from './usage.cjs'

const [library, peers, checkout] = process.argv.slice(2)
const requirePeer = createRequire(join(peers, 'package.json'))
const kithwise = checkout ? pathToFileURL(join(checkout, 'dist', 'index.js')).href : 'kithwise'

/** The types that pseudonymize finds by pattern. */
const PATTERN_TYPES = 'EMAIL PHONE IP_ADDRESS IBAN PAYMENT_CARD NATIONAL_ID TAX_ID URL_CREDENTIAL SECRET'.split(' ')

const LIBRARIES = {
  async 'kithwise-detect'() {
    const { detect } = await import(kithwise)
    return { work: (text) => detect(text), spansOf: (detections) => detections }
  },
  async 'kithwise-patterns'() {
    const { protect } = await import(kithwise)
    const key = Uint8Array.from({ length: 32 }, (_, at) => at)
    const options = { mode: 'deterministic', key, policy: { types: PATTERN_TYPES } }
    return { work: (text) => protect(text, options), spansOf: ({ replacements }) => replacements }
  },
  compromise() {
    const nlp = requirePeer('compromise')
    const work = (text) => {
      const doc = nlp(text)
      return [doc.people(), doc.places(), doc.organizations(), doc.emails(), doc.phoneNumbers()]
    }
    const spanOf = ({ offset }) => ({ start: offset.start, end: offset.start + offset.length })
    return { work, spansOf: (views) => views.flatMap((view) => view.json({ offset: true }).map(spanOf)) }
  },
  openredaction() {
    const redactor = new (requirePeer('openredaction').OpenRedaction)({ redactionMode: 'placeholder' })
    const spansOf = ({ detections }) => detections.map(({ position: [start, end] }) => ({ start, end }))
    return { work: (text) => redactor.detect(text), spansOf }
  },
}

const { work, spansOf } = await LIBRARIES[library]()
for await (const line of createInterface({ input: process.stdin })) {
  const { texts, leastSeconds } = JSON.parse(line)
  const results = []
  const start = performance.now()
  let passes = 0
  for (; passes === 0 || performance.now() - start < 1000 * leastSeconds; passes++) {
    for (const [at, text] of texts.entries()) {
      const result = work(text)
      results[at] = result instanceof Promise ? await result : result
    }
  }
  const seconds = (performance.now() - start) / 1000 / passes
  const spans = results.map((result) => spansOf(result).map(({ start, end }) => ({ start, end })))
  console.log(JSON.stringify({ seconds, peakBytes: peakBytes(), spans }))
}

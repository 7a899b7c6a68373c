import type { Detection } from '../detection.ts'
import { matchesOf } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'

const SHORTEST = 12
/** One run, or the lines of a mail's body. A run must mix its cases, as the base64 of any text does. */
const BASE64 =
  /(?<![\w+/])(?:[A-Za-z\d+/]{60,76}\r?\n(?=[A-Za-z\d+/]{2,76}={0,2}(?:\r?\n|$)))*[A-Za-z\d+/]{2,}={0,2}(?![\w+/=])/y
const LIKE_BASE64 = new RegExp(
  String.raw`[A-Z](?=[A-Za-z\d+/=]{${SHORTEST - 4}})(?<=(?<![\w+/])([a-z\d]{0,3})[A-Z])(?=[a-z\d]{0,3}[A-Z\d][A-Za-z\d+/=]{3})(?=[A-Z\d]{0,10}[a-z])`,
  'g',
)
const LOGIN = /^[\w.@-]{2,64}:\S{4,128}$/
/** In DER, a private key is a sequence that starts with its version. */
const PRIVATE_KEY = /^MII[A-Za-z\d+/]{2}[AQgw]IBA[AD]|^M(?:HcCAQEE|C4CAQAw|IGHAgEA)|^b3BlbnNzaC1rZXktdjE/

function decode(base64: string): string | undefined {
  const digits = base64.replace(/[\s=]/g, '')
  if (digits.length % 4 === 1) return undefined
  const bytes = atob(digits)
  if (/[^\t\n\r -~\x80-\xf4]/.test(bytes)) return undefined
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))
  return text.includes('\ufffd') ? undefined : text
}

/** Base64 is hidden whole if it is a key, or if `readDecoded` finds anything in the text that it stands for. */
export const ENCODED_TEXT: TriggeredFinder<{ readDecoded(text: string): Detection[] }> = {
  trigger: [/[a-z][A-Z\d]/, /[A-Z\d]{2}[a-z]/],
  find(text, _, { readDecoded }) {
    const found: Detection[] = []
    let end = 0
    for (const match of matchesOf(LIKE_BASE64, text)) {
      const start = match.index - match[1].length
      BASE64.lastIndex = start
      const written = start < end ? undefined : BASE64.exec(text)?.[0]
      if (!written || written.length < SHORTEST) continue
      end = start + written.length
      const decoded = decode(written)
      const isSecret = (written.length > 60 && PRIVATE_KEY.test(written)) || LOGIN.test(decoded ?? '')
      const type = isSecret ? 'SECRET' : decoded && readDecoded(decoded)[0]?.type
      if (type) found.push({ type, start, end, confidence: 0.7, detector: 'base64' })
    }
    return found
  },
}

// Sentences are made of words. One that is shaped like a password or a handle is hidden, unless it is shown to be a thing's.
import type { Detection } from '../detection.ts'
import { isInCode, isTechnical } from '../jargon.ts'
import { matchAt } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { namesPerson } from './joined-names.ts'
import { findNumberCue } from './number-cues.ts'

/** The whole word around a place, if it is no part of a path, an address or a call. */
const WORD_AROUND =
  /(?<=(?:^|[\s("“'])(?=([A-Za-z][\w!@#$%&*]{4,30}[\w!#$%&*])[.,;:?)"”']{0,2}(?:\s|$))([\w!@#$%&*]{0,31}))/y
const NUMBERED = /^([A-Za-z][A-Za-z\d_]*[A-Za-z])[_#]?(\d{2,4})$/
const AS_A_CAMPAIGN = /(?<=\b(?:promo|coupon|discount|hashtag|campaign)(?: code)?:? )/iy
const COUNTS_BITS = /^(?:16|32|64|128|256|512|0\d)$/

const isPlainWord = (word: string): boolean =>
  isProductOrDrug(word) || (isOrdinaryWord(word.toLowerCase()) && !isGivenName(word.toLowerCase()))

function isPassword(word: string): boolean {
  const mixes = word.length >= 8 && /\d/.test(word) && /[a-z].*[a-z]/.test(word) && /[!@#$%&*]/.test(word)
  // Not an entity, an escape, a package's version, or a numbered thing as in "issue#12".
  if (!mixes || /&#|%[\dA-F]{2}|^[a-z]+@|\*\*$/.test(word)) return false
  const [, stem, sign] = /^([A-Za-z]+)(#?)\d+!?$/.exec(word) ?? []
  return !stem || (sign ? /^[A-Z]/.test(stem) && !findNumberCue(stem) : /20\d\d!$/.test(word) || !isProductOrDrug(stem))
}

/** That is a person's name, and is hidden as one. */
function isJoinedName(stem: string): boolean {
  const [, given, family] = /^([A-Z][a-z]{2,15})([A-Z][a-z]{2,20})$/.exec(stem) ?? []
  return given !== undefined && namesPerson(given.toLowerCase(), family.toLowerCase())
}

function isHandle(word: string): boolean {
  if (/^[xX]{2}_?[A-Za-z\d]{3,}_?[xX]{2}$|^[A-Z][a-z]+[A-Z][a-z]+_[A-Za-z]+$/.test(word)) return true
  if (/^[A-Z][a-z]+_[A-Z][a-z]+$/.test(word))
    return !word.split('_').every((part) => isOrdinaryWord(part.toLowerCase()))
  const [, stem, number] = NUMBERED.exec(word) ?? []
  if (!stem || stem.length < 5 || !/[a-z]{3}/.test(stem) || /\d.*\d|^[a-f\d]+$|_v$/.test(stem)) return false
  if (isJoinedName(stem)) return false
  if (COUNTS_BITS.test(number) && !isGivenName(stem.split(/(?=[A-Z_])/)[0].toLowerCase())) return false
  return !isPlainWord(stem) && !isProductOrDrug(word) && !findNumberCue(stem)
}

export const ODD_WORDS: TriggeredFinder = {
  trigger: [/[a-z][_#]?\d[\d!@#$%&*]/, /[a-z][!@#$%&*]\d/, /[a-z][!$%][a-z]/, /\d[a-z]{1,4}[!@#$%&*]/, /[a-z]_[A-Z]/],
  find(text, places) {
    if (isTechnical(text)) return []
    const found: Detection[] = []
    let readTo = 0
    for (const place of places) {
      const match = place < readTo ? null : matchAt(WORD_AROUND, text, place)
      if (!match) continue
      const start = place - match[2].length
      readTo = start + match[1].length
      const type = isPassword(match[1]) ? 'SECRET' : isHandle(match[1].replace(/!+$/, '')) ? 'USERNAME' : undefined
      const end = type === 'SECRET' ? readTo : start + match[1].replace(/!+$/, '').length
      // A cell or a key's value has no sentence around it, and its header decides.
      const isInSentence =
        /[A-Za-zÀ-яё][,:]? (?:\/ )?["“']?$/.test(text.slice(Math.max(0, start - 6), start)) ||
        /^ [a-z]/.test(text.slice(end, end + 2))
      if (type && isInSentence && !matchAt(AS_A_CAMPAIGN, text, start) && !isInCode(text, start))
        found.push({ type, start, end, confidence: 0.5, detector: 'odd-word' })
    }
    return found
  },
}

import type { Detection } from '../detection.ts'
import { isTechnical } from '../jargon.ts'
import { isCapitalized, matchesAt } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { isGivenName, isListedName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { EVERYWHERE, isFamilyName, personAt, resemblesName } from './person-names.ts'

/** It starts at the inner capital, which is rare in prose. Code calls, indexes and dots into its identifiers. */
const JOINED = /[a-z][A-Z](?<=(?<![\w.$<-])([A-Z][a-z]{2,15})[A-Z])[a-z]{2,20}(?![A-Za-z_(<[-]|\.\w{5})/y

export const namesPerson = (given: string, family: string): boolean =>
  isGivenName(given) && !isOrdinaryWord(given) && !isOrdinaryWord(family) && isListedName(family)

/** "MariaGarcia", as in a screen name or a file name. To the tagger that is one unknown word. */
export const JOINED_NAMES: TriggeredFinder = {
  trigger: /[a-z][A-Z][a-z]/,
  find(text, places) {
    const found: Detection[] = []
    for (const match of matchesAt(JOINED, text, places)) {
      const [middle, end] = [match.index + 1, match.index + match[0].length]
      const [given, family] = [match[1].toLowerCase(), text.slice(middle, end).toLowerCase()]
      if (!namesPerson(given, family)) continue
      const start = middle - given.length
      found.push({
        type: 'PERSON',
        start,
        end,
        // Brands are joined too, so where the tagger sees one, it names the type.
        confidence: 0.5,
        detector: 'joined-name',
        parts: [
          { role: 'given', start, end: middle },
          { role: 'family', start: middle, end },
        ],
      })
    }
    return found
  },
}

const PARTED =
  /[._](?=[A-Za-z]{3})(?<=(?<![A-Za-z\d.$@])([A-Za-z][a-z]{2,15})[._])([A-Za-z][a-z]{2,20})(\d{0,4})(?![A-Za-z\d(@]|\.\w{5})/y

/** "maria.garcia" as an account, and "Maria_Garcia" in a file's name. */
export const PARTED_NAMES: TriggeredFinder = {
  trigger: /(?<=[a-z])[._][A-Za-z][a-z]/,
  find(text, places) {
    return matchesAt(PARTED, text, places).flatMap(({ 0: rest, 1: given, 2: family, index }): Detection[] => {
      const isProper = isCapitalized(given) && isCapitalized(family) && rest[0] === '_'
      if (!isProper && (isCapitalized(given) || isCapitalized(family) || !isGivenName(given))) return []
      if (!resemblesName(given) || !resemblesName(family) || (isTechnical(text) && !isFamilyName(family))) return []
      const start = index - given.length
      if (!isProper && isTechnical(text) && !/["'=/]$|[a-z:] $/.test(text.slice(Math.max(0, start - 2), start)))
        return []
      if (!isProper)
        return [{ type: 'USERNAME', start, end: index + rest.length, confidence: 0.55, detector: 'joined-name' }]
      return [personAt(`${given} ${family}`, start, 'joined-name', EVERYWHERE)]
    })
  },
}

const ON_TICKET =
  /\/(?=[A-Z]{2})(?<=(?<![\w/])\d?([A-Z][A-Z'-]{1,24})\/)([A-Z]{2,20}?)((?: [A-Z]{2,20})?? ?(?:MRS?|MS|MISS|MSTR))?(?![\w/]|\.\w)/y

/** "RUIZ/ANA MS", as airlines and hotels write a name. */
export const TICKET_NAMES: TriggeredFinder = {
  trigger: /\/[A-Z]{2}/,
  find(text, places) {
    return matchesAt(ON_TICKET, text, places).flatMap(({ 1: family, 2: given, 3: rest = '', index }) => {
      const isNamed = rest
        ? resemblesName(family) || isFamilyName(family) || isGivenName(given.toLowerCase())
        : family.length > 3 &&
          given.length > 3 &&
          isGivenName(given.toLowerCase()) &&
          resemblesName(given) &&
          isFamilyName(family)
      if (!isNamed || (rest !== '' && rest[0] !== ' ' && !isGivenName(given.toLowerCase()))) return []
      const givenNames = given + rest.replace(/ ?(?:MRS?|MS|MISS|MSTR)$/, '')
      // A comma in the slash's place gives each word its role.
      return personAt(`${family},${givenNames}`, index - family.length, 'joined-name', EVERYWHERE)
    })
  },
}

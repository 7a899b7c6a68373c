import { namesRelease } from '../../person/consent/releases.ts'
import { foldWords } from '../../text/fold.ts'

/** The words by which a scope covers a release. */
export const RELEASE_WORDS = ['share', 'sharing', 'data sharing', 'release', 'research', 'evaluation']
/** Stands in a scope for every use but a release, the recipe's own purpose too. No cell folds to it. */
export const ALL_BUT_RELEASES = '*-release'

const NO_LIMIT = /^(all|any|full|general|everything|anything|unrestricted|todos?)( (uses?|purposes?))?$/
const EXCEPTING =
  /\b(?:(?:but )?(?:no|not|never)|except(?:ing)?|but|exclud(?:ing|es|ed)|excl|without|other than|apart from|minus|refused|declined|withdrawn|excepto|salvo|menos|sin|sauf|ausser|exceto|tranne|behalve)\b/
const FILLER = /\b(only|solo|for|use|purposes?|ok|allowed|permitted)\b/g
const NO_EXCEPTION = /\b(with )?(no|without) (restrictions?|limits?|exceptions?)\b/gi
/** To except one of these leaves every destination covered. */
const NO_DESTINATION = /^(photo\w*|videos?|media|newsletters?|marketing|fundraising|e ?mails?|calls?|texts?|sms)$/
const OF_EXPORT = /\b(export\w*|internal|csv|xlsx|excel|parquet|crm|civicrm|salesforce)\b/

const bare = (words: string): string => words.replace(FILLER, '').replace(/ +/g, ' ').trim()

/** An exception runs on through a list, up to a part that says it is allowed. */
function namedAndExcepted(text: string): { named: string[]; excepted: string[] } {
  const named: string[] = []
  const excepted: string[] = []
  let isExcepting = false
  for (const written of text.replace(NO_EXCEPTION, '').split(/[,;|/+&\n()]|\.\s|\s[-–—]\s| and | or /i)) {
    const part = written.trim() === '*' ? 'all' : foldWords(written)
    if (part === '') continue
    const found = EXCEPTING.exec(part)
    if (found) {
      const [before, after] = [bare(part.slice(0, found.index)), bare(part.slice(found.index + found[0].length))]
      // In "research not allowed" and "research (no)", what is excepted comes first.
      if (after === '') excepted.push(before || (named.pop() ?? ''))
      else excepted.push(after)
      if (after !== '' && before !== '') named.push(before)
      isExcepting = after !== ''
    } else if (isExcepting && !/\b(only|ok|allowed)\b/.test(part)) excepted.push(bare(part))
    else named.push(part, bare(part))
  }
  return { named: [...new Set(named)], excepted }
}

/** What a scope covers, in folded words. Undefined if it has no limit. */
export function readScope(text: string): string[] | undefined {
  if (text.replace(NO_EXCEPTION, '').trim() === '') return undefined
  const { named, excepted } = namedAndExcepted(text)
  const isAll = named.some((part) => NO_LIMIT.test(part))
  if (excepted.length === 0) return isAll ? undefined : named
  const limits = excepted.filter((part) => !NO_DESTINATION.test(part))
  const isOfRelease = (part: string): boolean => namesRelease(part) && !OF_EXPORT.test(part)
  const covered = named.filter((part) => !NO_LIMIT.test(part))
  if (isAll && limits.every(isOfRelease)) {
    covered.push('export', 'share')
    if (excepted.every(isOfRelease)) covered.push(ALL_BUT_RELEASES)
  }
  return covered.filter((word) => {
    if (RELEASE_WORDS.includes(word)) return limits.length === 0
    return !excepted.some(
      (part) => part.includes(word) || (OF_EXPORT.test(part) && /^(export|internal|crm)$/.test(word)),
    )
  })
}

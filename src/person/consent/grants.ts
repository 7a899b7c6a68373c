import { foldWords } from '../../text/fold.ts'
import { isStopWord } from './contact-limits.ts'
import { FULL_DATE, judgeNote } from './verdicts.ts'
import { anyOf, MONTH, readAnswer, WORDS } from './words.ts'

/** A yes with a remark after it. Its days are as they were written. */
export interface RemarkedYes {
  lastDay?: string
  /** "Through 12/2027" takes in all of that month, while "until 12/2027" may not. */
  coversPeriod?: boolean
  otherDays: string[]
}

const GIVEN = 'given|granted|obtained|received|signed|on file'
const RECEIVED = `(?:received|rec['’]?v?d|rcvd|obtained|on file|recibido|firmado)(?=:? (?:on |el )?(?:${FULL_DATE}))`
const PERIOD = `(?:\\d\\d?[-/]|${MONTH},? )?20\\d\\d(?![-/.]?\\d)`
/** "Signed out", "Si quiere" and "Y/N" go on as something else. */
const PLAIN_YES = new RegExp(
  `^(?:yes\\b(?! ?/)|(?:y|s[ií]|oui|ja|sim|(?:e-?)?signed|granted|consented|agreed|verbal (?:yes|ok(?:ay)?)|(?:(?:verbal|written) )?consent (?:${GIVEN})|(?:verbal|written) consent|${RECEIVED})` +
    '(?= ?[-–—,;:.(]|$| (?:\\d|(?:on|by|in|at|per|via|verbally|until|through|thru|exp\\w*)\\b)))',
  'i',
)
const LAST_DAY = new RegExp(
  `\\b(?:expire[sd]|exp|until|till?|through|thru|valid to|ends)[.:]?(?: on)? (${FULL_DATE}|${PERIOD})\\b`,
  'i',
)
const THROUGH_PERIOD = new RegExp(`^thr\\w+ ${PERIOD}$`, 'i')
const ANY_DAY = new RegExp(FULL_DATE, 'gi')
/** A condition, a subject, an end that has no day, or a yes that is still to come. */
const QUALIFIED = anyOf(
  'but|only|just|except|exclud\\w+|unless|if|when|once|provided|as long|however|limit\\w*|restrict\\w*|partial\\w*|some|(for|to|with|re|about)(?! (all|everything)\\b)|pero|solo|mais|aber|nur',
  `${WORDS.end}|${WORDS.expired}|ended|renew\\w*|was|previous\\w*|former\\w*|old|changed|void\\w*|invalid|${WORDS.undone}|wrong|error|mistake`,
  'pending|await\\w*|will|need\\w*|unsigned|missing|lost|tb[cd]|verify|check|maybe|probably|assumed|think|unsure|unconfirmed|photos?|media|treatment',
)

/** A form's answer that says its yes again in full. */
const RESTATED =
  /\b(?:consent|agree|am happy|would like|permission) to (?:(?:be|being) contacted|contact me|(?:stay|keep) in touch|hear from you)(?=\W*$)/i

/** "Yes - paper form" and "Yes until 11/30/2027". Undefined if the remark may take anything from the yes. */
export function readRemarkedYes(text: string): RemarkedYes | undefined {
  const yes = PLAIN_YES.exec(text)
  if (!yes || text.includes('?') || readAnswer(text) !== 'unclear') return undefined
  const [limit = '', lastDay] = LAST_DAY.exec(text) ?? []
  const coversPeriod = THROUGH_PERIOD.test(limit) || undefined
  const remark = text
    .slice(yes[0].length)
    .replace(LAST_DAY, '')
    .replace(RESTATED, 'consent')
    .replace(/\bno (expiry|expiration|end|restrictions?|limit(ation)?s?)\b/i, '')
  if (QUALIFIED.test(foldWords(remark)) || isStopWord(remark)) return undefined
  if (judgeNote(remark.replace(/^\W+/, ''), { place: 'notes', hasPassed: () => undefined }) !== 'none') return undefined
  return { lastDay, coversPeriod, otherDays: remark.match(ANY_DAY) ?? [] }
}

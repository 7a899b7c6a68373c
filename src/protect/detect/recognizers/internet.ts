import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { foreignCues } from '../cue-words.ts'
import { anyOf } from '../letters.ts'
import type { Recognizer } from '../recognizer.ts'
import { SPOKEN_WORD } from './told.ts'

/** Latin, Greek and Cyrillic. Scripts without spaces run straight into an address, so they are no part of one. */
const LETTER = 'A-Za-zÀ-ÖØ-öø-ɏΆ-ώЀ-џḀ-ỿ'
const LABEL = `[${LETTER}0-9][${LETTER}0-9_-]{0,62}`
const DOMAIN = `(?:${LABEL}\\.){1,8}(?:xn--[a-z0-9-]{2,24}|[${LETTER}]{2,24})`
const MAILBOX = `(?<head>(?!(?<=\\\\)[nrt])[${LETTER}0-9_](?:[${LETTER}0-9\\u0300-\\u036f._%+-]|#EXT#|=(?<=[+-][\\w.-]{1,64}=)(?=[\\w-]{1,63}\\.[a-z.]{2,24}@)|(?<=[${LETTER}])['’](?=[${LETTER}])){0,95})`
const FILE_OR_UNIT = /\.(?:png|jpe?g|gif|svg|webp|js|json|css|service|socket|slice|target|timer)$|^git@/i

/** "overdue. jsmith@example.org", but not "jane. smith@example.org". */
function startsWithEndOfSentence(value: string): boolean {
  const word = /^([a-z]{2,})\. \S+@[^\s,]+$/i.exec(value)?.[1]
  return word !== undefined && !isKnownGivenName(word.toLowerCase())
}

const ENCODED_AT = String.raw`(?:%40|&#64;|\\u0040)`
const SPELLED_DOT = String.raw`(?:\.| ?[[(]dot[\])] ?)`

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`
const VERSION_WORD = String.raw`(?:Version|VERSION|Release|Build|Firmware|(?<![A-Za-z])(?:version|[Vv]er|v|release|build|firmware|[Ss]ection|(?<!\d )[Ss]ec|[Cc]lause|OID|RFC ?\d{3,4})|§)(?:[_"':=. ]{0,6}|(?<=\d), )`
/** Loopback, unspecified, netmasks and whole networks belong to nobody. */
const NOBODYS_IPV4 = /^(?:0|127|255)\.|\.0\.0\.0$/
/** 10.84.0.0 can be a host. Only its setting shows a network (10.84.0.0/16) or a version (Edg/120.1.0.0). */
const NETWORK_OR_VERSION = String.raw`(?<=\.0\.0)(?:/(?:[89]|[12]\d)\b|(?:/| | netmask )255\.|(?<=(?:[A-Z][A-Za-z]{1,20}/\d{1,3}|\b\d)\.\d{1,3}\.0\.0))`

function isIpv6(value: string): boolean {
  const halves = value.replace(/\d+(?:\.\d+){3}$/, '0:0').split('::')
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')))
  if (halves.length > 2 || !groups.every((group) => /^[0-9a-f]{1,4}$/i.test(group))) return false
  // Short forms are more often a slice or a scope in code, as in a[1::2] and Face::add.
  if (halves.length === 2)
    return (
      groups.length < 8 &&
      /^(?:[23][0-9a-f]{3}|f[cde][0-9a-f]{2}):|^::ffff:(?!127\.|0)/i.test(value) &&
      groups.length > 1
    )
  return groups.length === 8 && groups.some((group) => group.length > 2)
}

const PLACEHOLDER_LOGIN = /^(?:user(?:name)?:pass(?:word|wd)?|[^:]*:(?:[*x]+|\$?\{.*\}|<.*>|\$[A-Z_]+|%s))$/i

export const INTERNET: Recognizer[] = [
  {
    name: 'email',
    type: 'EMAIL',
    trigger: '@',
    startsAtTrigger: true,
    pattern: () => new RegExp(`@(?<=${MAILBOX}@)(?<!://[^\\s/:]{0,64}:[^\\s/]{1,128}@)${DOMAIN}`),
    validate: (value) => !FILE_OR_UNIT.test(value),
    confidence: 0.99,
  },
  {
    name: 'unusual-email',
    type: 'EMAIL',
    trigger: '@',
    startsAtTrigger: true,
    pattern: () => new RegExp(String.raw`@(?<=(?<head>"[\w .]{1,64}"|[\p{Lo}\p{M}]{1,16})@)${DOMAIN}`, 'u'),
    confidence: 0.9,
  },
  {
    name: 'broken-email',
    type: 'EMAIL',
    trigger: ['email:', 'email;', 'mailto:'],
    startsAtTrigger: true,
    // Cards and calendars fold a line anywhere, and indent its rest by one.
    pattern: /(?:EMAIL(?:;[^:\n]{1,80})?|mailto|MAILTO):(?<value>[\w.+@-]{1,128}\r?\n[ \t][\w.+@-]{1,128})(?=\r?\n|$)/,
    validate: (value) => /^[^@]+@[^@]+\.[a-z]{2,24}$/i.test(value.replace(/\s/g, '')),
    confidence: 0.99,
  },
  {
    name: 'broken-email',
    type: 'EMAIL',
    trigger: '@',
    startsAtTrigger: true,
    // A stray space, a line break or a comma for the dot. "Meet @ noon.Then" has no usual ending.
    pattern:
      /@(?<=(?<head>\b(?<!\\)(?:\w{1,32} [._] ){0,3}\w[\w.+-]{1,63}(?:(?<=\.) [\w-]{1,32})?(?: |\r?\n)?)@)(?: |\r?\n)?(?:[\w-]{1,63}(?:\r?\n[\w-]{1,63})?(?: ?\. ?|\.?\r?\n\.?|\.\r?\n[> \t]{1,8}|\r?\n[> \t]{1,8}\.|,)){1,3}(?:com|org|net|edu|gov|co\.uk|(?<=\w\.|\w \. )(?:co \. uk|io|uk|de|es|fr|nl|it|me|ca|ru))\b(?![.-]\w)/,
    validate: (value) =>
      /[\s,]/.test(value) &&
      !startsWithEndOfSentence(value) &&
      (!/^git@|^(?:me|us|him|her|them|it|up|is|are|at|on|to|out) @|^[\w.+-]+ @\w/i.test(value) ||
        /^\w+[._]\w+ @/.test(value)),
    confidence: 0.7,
  },
  {
    name: 'broken-email',
    type: 'EMAIL',
    trigger: ['@gmail', '@yahoo', '@hotmail', '@outlook', '@icloud', '@aol'],
    pattern: () => new RegExp(String.raw`@(?<=${MAILBOX}@)(?:gmail|yahoo|hotmail|outlook|icloud|aol)(?: ?com)?\b`, 'i'),
    confidence: 0.7,
  },
  {
    name: 'encoded-phone',
    type: 'PHONE',
    trigger: '%2B',
    pattern: /=(?<value>%2B\d{8,15})\b/,
    confidence: 0.7,
  },
  {
    name: 'encoded-email',
    type: 'EMAIL',
    trigger: ['%40', '&#64;', '\\u0040'],
    pattern: () => new RegExp(String.raw`${ENCODED_AT}(?<=(?<head>(?:[\w.+-]|%2B){1,64})${ENCODED_AT})${DOMAIN}`),
    confidence: 0.9,
  },
  {
    name: 'spelled-email',
    type: 'EMAIL',
    trigger: ['[at', '(at'],
    pattern: () =>
      new RegExp(
        String.raw`[[(]at[\])](?<=(?<head>(?:[\w.+-]{1,64} ?[[(]dot[\])] ?){0,3}[\w.+-]{1,64} ?).{4}) ?(?:[\w-]{1,63}${SPELLED_DOT}){1,4}[a-z]{2,24}\b`,
        'i',
      ),
    confidence: 0.8,
  },
  {
    name: 'spelled-email',
    type: 'EMAIL',
    trigger: [
      ...['dot', ...foreignCues('at')].map((sign) => ` ${sign} `),
      ' punkt ',
      ' punt ',
      ' gmail.',
      ' yahoo.',
      ' hotmail.',
      ' outlook.',
      ' icloud.',
    ],
    // "We met at example.com" is no address, so a plain "at" needs a spelled dot or a well-known mail host.
    pattern: () => {
      const at = anyOf(['at', '@', ...foreignCues('at')])
      const dot = anyOf(['dot', ...foreignCues('dot')])
      const word = String.raw`[${LETTER}\w][${LETTER}\w.+-]{0,40}`
      const part = `(?:${dot}|underscore|dash|hyphen) ${word}|[a-z]|\\d{1,4}|${SPOKEN_WORD}|zero|double|${anyOf(foreignCues('digits'))}`
      return new RegExp(
        String.raw` ${at} (?<=(?<![${LETTER}\w'’])(?<head>(?:[b-df-hj-np-tv-xz] ){0,4}(?!(?:is|it|its|es|est|ist) )${word}(?: (?:${part})){0,12}) ${at} )(?:(?:g |hot )?[${LETTER}\w-]{1,63}(?: ${dot} [${LETTER}]{2,12}){1,2}(?<=com|org|net|edu|gov|uk|ca|au|io| (?:es|fr|de|pt|br|it|nl|ru|mx|be|ch|ру|ком))|(?:gmail|yahoo|hotmail|outlook|icloud)\.com)(?![${LETTER}\w])`,
        'i',
      )
    },
    validate: (address) => !/^(?:up|in|on|out|me|us|it|is|are|was|account|address|e?mail|online) at /i.test(address),
    confidence: 0.7,
  },
  {
    name: 'url-login',
    type: 'URL_CREDENTIAL',
    trigger: '@',
    pattern: /:\/\/(?<value>[^\s/:"'<>]{0,128}:(?!\d{1,5}[/?#,])[^\s/"<>]{1,256}|[\w-]{20,256})@(?=[\w[])/,
    validate: (value) => !PLACEHOLDER_LOGIN.test(value),
    confidence: 0.995,
  },
  {
    name: 'url-parameter',
    type: 'URL_CREDENTIAL',
    trigger: '?',
    pattern:
      /[?&](?:amp;)?(?:(?:[a-z-]{1,12}[_-]?)?(?:token|secret|password|signature|credential)|api[_-]?key|key|sig|pwd|auth|session_?id)=(?<value>[\w%+/=.~-]{5,}[\w=])/i,
    confidence: 0.9,
  },
  {
    name: 'ipv4',
    type: 'IP_ADDRESS',
    trigger: ['.0.', '.00.', '.000.'],
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        String.raw`\.(?=\d{1,3}\.\d{1,3}\.\d)(?<=(?<![\dA-Za-z]|[\dA-Za-z]\.|[a-z]-|==|${VERSION_WORD})(?<head>${OCTET})\.)${OCTET}\.${OCTET}\.${OCTET}(?![\dA-Za-z]|${NETWORK_OR_VERSION}|\.\d|[-+~](?!\d{1,3}\.\d{1,3}\.\d|>)\w)`,
      ),
    validate: (value) => !NOBODYS_IPV4.test(value),
    confidence: 0.85,
  },
  {
    name: 'ipv6',
    type: 'IP_ADDRESS',
    trigger: ['::', /:[\dA-Fa-f]{1,4}:/],
    startsAtTrigger: true,
    pattern:
      /:(?=:|[\da-f]{1,4}::|(?:[\da-f]{1,4}:){2})(?<=(?<![\da-z]|(?<![a-z]|ipv6)[\da-f]{0,4}[\d:]:)(?<head>[\da-f]{0,4}):)[\da-f:]{1,36}(?:(?:\.\d{1,3}){3})?(?<![^:]:)(?!\w|:[\da-f])/i,
    validate: isIpv6,
    confidence: 0.9,
  },
  {
    name: 'mac-address',
    type: 'MAC_ADDRESS',
    trigger: /[:-]\w\w[:-]\w\w[:-]/,
    startsAtTrigger: true,
    pattern:
      /([:-])(?=\w\w[:-]\w\w[:-])(?<=(?<!\w|\b[\da-f]{2}[:-])(?<head>[\da-f]{2}).)(?:[\da-f]{2}\1){4}[\da-f]{2}(?!\w|\1[\da-f]{2}\b)/i,
    validate: (value) => !/^(?:00.){5}00$|^(?:ff.){5}ff$|^[\d-]+$/i.test(value),
    confidence: 0.9,
  },
  {
    name: 'mac-address',
    type: 'MAC_ADDRESS',
    trigger: /\.[\dA-Fa-f]{4}\./,
    startsAtTrigger: true,
    pattern: /\.(?=\w{4}\.)(?<=(?<![\w.])(?<head>[\da-f]{4}).)[\da-f]{4}\.[\da-f]{4}(?!\w|\.\w)/i,
    validate: (value) => /[a-f]/i.test(value) && /\d/.test(value),
    confidence: 0.8,
  },
]

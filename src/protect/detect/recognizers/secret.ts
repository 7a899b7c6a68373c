import { foreignCues } from '../cue-words.ts'
import { anyCaseOf, anyOf, LETTER } from '../letters.ts'
import { LONG_TOKEN, phrases, type Recognizer } from '../recognizer.ts'
import { PIN_WORDS } from './identifiers.ts'
import { isPlaceholder } from './not-values.ts'
import { isNoRemark, LOGIN_WORDS, loginPair, toldAfter } from './told.ts'

/** Keys whose prefix names their provider, in the shapes that the providers document. */
const PROVIDER_KEYS = {
  aws: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/,
  github: /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{22,}/,
  gitlab: /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/,
  openAiAndAnthropic: /sk-[\w-]{20,}/,
  stripe: /[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{20,}/,
  google: /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/,
  slack: /xox[abeprs]-[A-Za-z0-9-]{10,}|xapp-\d-[A-Za-z0-9-]{10,}/,
  sendGrid: /SG\.[\w-]{16,32}\.[\w-]{16,}/,
  twilio: /SK[0-9a-f]{32}\b/,
  mailgun: /key-[0-9a-f]{32}\b/,
  npm: /npm_[A-Za-z0-9]{36,}/,
  pypi: /pypi-AgE[\w-]{40,}/,
  huggingFace: /hf_[A-Za-z0-9]{30,}/,
  groq: /gsk_[A-Za-z0-9]{40,}/,
  xAiAndPerplexity: /(?:xai|pplx)-[A-Za-z0-9]{40,}/,
  replicate: /r8_[A-Za-z0-9]{35,}/,
  linear: /lin_api_[A-Za-z0-9]{36,}/,
  notion: /ntn_[A-Za-z0-9]{40,}/,
  airtable: /pat[A-Za-z0-9]{14}\.[0-9a-f]{64}/,
  atlassian: /ATATT3[\w=-]{40,}/,
  shopify: /shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}/,
  square: /sq0(?:atp|csp)-[\w-]{22,}/,
  digitalOcean: /do[opr]_v1_[0-9a-f]{64}/,
  databricks: /dapi[0-9a-f]{32}/,
  docker: /dckr_pat_[\w-]{20,}/,
  vault: /hv[sb]\.[\w-]{24,}/,
  age: /AGE-SECRET-KEY-1[0-9A-Z]{58}/,
}

const KEY_LABEL = '(?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)?-----'
/** A key that lacks its last line ends with its last line of base64. */
const UNFINISHED_KEY = String.raw`(?:(?:\s|\\[rn]){1,40}(?:[A-Za-z0-9+/=]{16,}|[A-Za-z-]{4,12}: .{1,80}))+(?:(?:\s|\\[rn]){1,4}[A-Za-z0-9+/]{1,15}=+)?`

/** Words that make a sentence about a password, and are seldom in one. */
const ABOUT_PASSWORD =
  /\b(?:the|is|are|was|to|of|for|if|be|or|not|an?|and|but|in|on|at|as|by|with|from|that|this|it|no|too|very|still|now|being|must|should|will|see|ask|same|used|your|characters|pass\w*|required|optional|str|string)\b/i
const isPassphrase = (words: string): boolean =>
  !ABOUT_PASSWORD.test(words) && isNoRemark(words.split(' ')[0].replace(/^correct$/, ''))
const LOCK_WORDS = [...phrases('keysafe, key safe, door entry, door code, entry code'), ...foreignCues('code')]
const PASSWORD_WORDS = ['password', 'passwd', 'passphrase', ...foreignCues('password')]
const BEFORE_ACCOUNT_OR_HOST = anyOf(
  'the, an, a, user, role, host, on, at, in, from, with, using, as, by, and, or, usuario, utilisateur, benutzer, utente, gebruiker, пользователя',
)

const secret = { type: 'SECRET', confidence: 0.99 }

export const SECRETS: Recognizer[] = [
  {
    ...secret,
    name: 'provider-key',
    trigger: LONG_TOKEN,
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        `(?<![A-Za-z0-9](?<!\\\\[nt]))(?=[\\w.=-]{12})(?:${Object.values(PROVIDER_KEYS)
          .map(({ source }) => source)
          .join('|')})`,
      ),
    // Words joined by hyphens, such as sk-learn-pipeline-example, are not a key.
    validate: (key) => /[A-Za-z0-9]{10}/.test(key) && !/^sk-[a-z]+(?:-[a-z]+)+$/.test(key),
  },
  // The keys of Telegram's bots and of Mailchimp have no prefix.
  { ...secret, name: 'provider-key', trigger: ':AA', pattern: /:AA(?<=(?<head>\d{8,12}):AA)[\w-]{32,}/ },
  { ...secret, name: 'provider-key', trigger: '-us', pattern: /-us(?<=\b(?<head>[0-9a-f]{32})-us)\d\d?\b/ },
  { ...secret, name: 'jwt', trigger: 'eyJ', pattern: /eyJ(?<![\w-]eyJ)[\w-]{8,}\.[\w-]*(?:\.[\w-]*){1,3}(?<!\.)/ },
  {
    ...secret,
    name: 'private-key',
    trigger: 'PRIVATE KEY',
    pattern: () => new RegExp(`-----BEGIN ${KEY_LABEL}(?:(?:[^-]|-(?!----))+-----END ${KEY_LABEL}|${UNFINISHED_KEY})`),
    confidence: 1,
  },
  {
    ...secret,
    name: 'webhook',
    trigger: ['hooks.', 'hooks/'],
    pattern: /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/(?<value>[\w/-]{20,})/,
  },
  {
    ...secret,
    name: 'authorization',
    trigger: ['Bearer ', 'Basic ', ': Token '],
    pattern: /(?:[Bb]earer|Basic|: [Tt]oken) (?<value>[\w.~+/-]{7,}[\w~+/-]={0,2})/,
    validate: (token) => /\d.*[A-Za-z]|[A-Za-z].*\d|=$|(?:[a-z][A-Z].*){3}/.test(token.slice(0, 64)),
    confidence: 0.85,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['password', 'passphrase', 'passcode', 'API key'],
    pattern: () => toldAfter('(?:[Pp]ass(?:word|phrase|code)s?|PASSWORD|API key|api key)', 7),
    validate: (value) =>
      /\d|.[!@#$%&*]./.test(value) && !isPlaceholder(value) && !/^\W|:\/\/|^[A-Z]{2,4}-?\d{1,4}$/.test(value),
    confidence: 0.75,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: [...foreignCues('password'), 'password è', 'password é', 'password era'],
    pattern: () =>
      new RegExp(
        String.raw`(?:${anyCaseOf(foreignCues('password'))}|[Pp]assword(?= (?:[èé]|era) ))(?:(?: [^\s\d:]{1,16}){0,5}?(?: ?${anyOf(['is', ...foreignCues('is')])}:? ?| ?: ?)| ?)["'«“„]?(?<value>[!#-&(-+\--~][!#-&(-+\--~¡-ªÀ-ӿ]{2,125}[!#-&*+\-/-9=?-~À-ӿ]|[A-Za-zÀ-ӿ]{2,32}\d[!-+\d]{0,16})(?<=\d.{0,64}|[!@#$%&*].{1,64})`,
      ),
    validate: (value) => !isPlaceholder(value) && /\d|.[!@#$%&*]./.test(value),
    confidence: 0.75,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: PASSWORD_WORDS,
    startsAtTrigger: true,
    // "The password for the wifi tulip42": what it opens stands in the verb's place. Chinese has no spaces to count.
    pattern: () => {
      const opens = anyOf(['for', 'to', ...foreignCues('opens')])
      const thing = ` ${opens}(?: [${LETTER}'’-]{1,16}){1,3},? (?<! ${BEFORE_ACCOUNT_OR_HOST} | ${opens} )`
      return new RegExp(
        String.raw`(?<!failed |accepted )${anyOf(PASSWORD_WORDS)}(?:${thing}|[一-鿿]{1,6} ?)(?<value>(?=[\w!#$%&*-]{0,32}\d)(?=[\w!#$%&*-]{0,32}[a-z]{4})[a-z\d][\w!#$%&*-]{5,63})(?=[.,;)]?(?:\s|$)|[,。一-鿿])`,
        'i',
      )
    },
    validate: (value) => !isPlaceholder(value),
    confidence: 0.65,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['pw ', 'pwd ', 'pass ', 'password ', 'passwd '],
    // With no verb, only a value that mixes letters with digits or signs is no word of the sentence.
    pattern:
      /\b(?:pwd?|pass(?:word|wd)?)(?: (?:is|was|still|now|again|just|remains|has been|will be|(?:changed|reset|set|updated)(?: to)?|for \w{1,16}(?= is)|->?)){0,4} (?<value>(?=\S{0,64}[a-z])(?=\S{0,64}\d)[\w!@#$%&*?+-]{5,63}[\w!#$%&*?])(?=[.,;)]?(?:\s|$))/i,
    validate: (value) => !isPlaceholder(value),
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['is my ', 'is the ', 'is her ', 'is his ', 'is your '],
    pattern:
      / is (?<=(?<!\S)["']?(?<value>[^\s"']{4,64})["']? is )(?:my|the|her|his|your) (?:[\w-]{1,12} )?(?:pass(?:word|code|phrase)|pin|PIN)\b/,
    validate: (value) => /\d|.[!@#$%&*]./.test(value),
    confidence: 0.7,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['passw', 'pwd', 'pw ', 'creds', 'credentials', 'login'],
    // However the sentence goes: a word with a capital, small letters and a digit or a sign is no word.
    pattern:
      /(?<=[a-z/] ["'“]?)(?=\S{0,63}[A-Z])(?=\S{0,63}[a-z]{2})(?=\S{0,63}[A-Za-z][\d!@#$%&])[A-Za-z\d][\w!@#$%&*?+-]{6,62}[\w!#$%&*](?=["'”]?[.,;)]?(?:\s|$))/,
    context: phrases('password, passwd, pw, pwd, creds, credentials, login'),
    validate: (value) => !/^(?:OAuth|Base|Sha|Argon|Auth0|Office|Windows)/i.test(value),
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: LOGIN_WORDS,
    startsAtTrigger: true,
    pattern: () => loginPair('password'),
    validate: (value) => !isPlaceholder(value),
    confidence: 0.7,
  },
  {
    ...secret,
    name: 'security-answer',
    trigger: ['first pet', 'first car', 'first school', 'childhood ', 'safe word', 'code word', 'safeword'],
    pattern:
      /(?:first (?:pet|car|school)|childhood (?:nickname|pet|friend)|(?:safe|code) ?word)(?:['’]s name)?(?:\?:?|:| was| is) "?(?<value>[A-Za-z][\w'-]{1,30})(?=[.,;"]|\r?\n|$)/i,
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'block-scalar',
    trigger: [': |', ': >'],
    // In YAML, a value that stands indented on the lines under its key.
    pattern:
      /(?:pass(?:word|wd|phrase)?|secret|token|credentials?|(?:api|private|secret|access|ssh|signing|tls)[_.-]?key)["']?: [|>][+-]?\d?[ \t]{0,8}\r?\n(?<indent>[ \t]{1,40})(?<value>\S.{0,4096}(?:\r?\n\k<indent>.{1,4096}){0,200})/i,
    validate: (value) => !isPlaceholder(value),
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'assigned-secret',
    trigger: ['_key', '-key', 'salt', 'pepper', '_sid', '_seed', '_pat'],
    // Under such a name, anything long and random is one, whatever service it is for.
    pattern:
      /(?:[_-](?:key|sid|pat|seed)|salt|pepper)(?<!(?:public|pub|cache|primary|foreign|sort|partition|object|idempotency).key)["']? ?[:=] ?["']?(?<value>[\w+/=-]{10,256})(?![\w(.])/i,
    validate: (value) => /(?:\d[A-Za-z]+){2}\d|[a-z]\d+[A-Z]|[A-Z]\d+[a-z]/.test(value) && !isPlaceholder(value),
    confidence: 0.7,
  },
  {
    ...secret,
    name: 'command-line',
    trigger: [' --', ' -u'],
    startsAtTrigger: true,
    pattern:
      / -(?:-(?:password|token|api-key|secret) ["']?(?!-)|(?<=curl .{0,200})(?:u|-user) ["']?(?=[^\s:]{1,64}:))(?<value>[^\s"']{4,})/,
    validate: (value) => /[\d:]/.test(value) && !isPlaceholder(value),
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'command-line',
    trigger: ['mysql', 'sshpass', 'redis-cli', 'docker login', 'htpasswd'],
    pattern:
      /(?:mysql(?:dump|admin)? (?:[^\n]{0,120} )?-p|sshpass -p ?|htpasswd -\w{0,3}b\w{0,3} \S{1,120} \S{1,64} |redis-cli (?:[^\n]{0,120} )?-a |docker login (?:[^\n]{0,120} )?-p )["']?(?<value>[^\s"']{4,})/,
    validate: (value) => !isPlaceholder(value),
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'password',
    trigger: ['IDENTIFIED BY', 'setPassword('],
    pattern: /(?:IDENTIFIED BY |identified by (?=')|\bsetPassword\()["'](?<value>[^"'\n]{3,128})["']/,
    validate: (value) => !isPlaceholder(value),
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'cookie',
    trigger: 'cookie: ',
    pattern: /[Cc]ookie: (?<value>[\w.-]{1,64}=[^\s;"']{8,}(?:; [\w.-]{1,64}=[^\s;"']+)*)/,
    confidence: 0.85,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: 'fi password',
    // Such a password is often a few plain words.
    pattern: /wi-?fi password(?::| is) (?<value>\p{L}{2,24}(?: \p{L}{2,24}){1,3})(?=\.?(?:\r?\n|$))/iu,
    validate: (words) => words.split(' ').every(isNoRemark) && !/^(?:on|in|at|the|not) /i.test(words),
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'pin',
    trigger: ['pin', 'cvv', 'cvc', 'code', 'otp', 'lockbox', 'lock box', 'keypad', 'key safe', 'combination', 'buzzer'],
    pattern: /\d{3}(?<![\w.,/-]\d{3})(?:\d|(?<=(?:cv[vc]2?|code)\D{1,8}\d{3}))(?![\w/-]|[.,:]\d)/i,
    labels: PIN_WORDS,
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'issued-key',
    trigger: ['key is', 'key was', 'key:', 'code is', 'code was', 'code:'],
    startsAtTrigger: true,
    // Capitals and digits that a person is given to type in. The key of a ticket or the code of an error is nobody's.
    pattern:
      /(?:[Kk]ey|[Cc]ode)(?<=\b(?:[Aa]ctivation|[Ll]icen[cs]e|[Rr]ecovery|[Rr]egistration|[Ee]nroll?ment|[Bb]ackup|[Aa]ccess|[Rr]eset|[Uu]nlock|[Ss]etup|[Pp]airing|[Ii]nvit(?:e|ation)|[Vv]erification|[Ss]ecurity|[Ll]ogin|[Pp]roduct(?= [Kk])|[Yy]our|[Mm]y) \w{3,4})(?: is:?| was|:)\s{1,4}["'`*]{0,2}(?<value>(?=[A-Z-]{0,40}\d|[A-Z]{4,6}-)(?=[\d-]{0,40}[A-Z]|\d{4}-\d{4})(?:[A-Z\d]{3,8}(?:-[A-Z\d]{3,8}){1,7}|[A-Z\d]{6,32}))(?![\w-])/,
    confidence: 0.7,
  },
  {
    ...secret,
    name: 'pin',
    trigger: ['pin ', 'code ', 'code:', 'combo', 'combination', 'padlock', 'disarm', 'alarm is '],
    startsAtTrigger: true,
    // The number that opens something may stand some words after its name.
    pattern:
      /\b(?:pin(?<=PIN|(?:my|the|your|her|his) pin)|combo|combination(?! of)|padlock|disarm|alarm(?= is )|code(?:(?<=(?:door|gate|key|lock|box|safe|alarm|garage|entry|pad|room|shed|locker) code)|(?= (?:for|to) (?:the|my|our) (?:\w{1,12} )?(?:door|gate|\w{0,4}lock|\w{0,4}box|safe|alarm|garage|shed|building))))(?:(?: [a-z'’]{1,12}){0,5}?(?: is| was| to| now|:))? #?(?<value>\d{4,8}|\d\d?-\d\d?-\d\d?)(?![\w/-]|[.,:]\d)/i,
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'passphrase',
    trigger: ['pass=', 'password=', 'passwd=', 'passphrase', 'app password'],
    startsAtTrigger: true,
    // Without quotes, a value of several words runs to the end of its line. A command may follow a variable, though.
    pattern:
      /(?:pass(?:word|wd|phrase)?=|passphrase: |app password(?::| is) )(?<value>[a-z\d]{2,16}(?! (?:npm|npx|yarn|node|make|docker|python3?|psql|mysql|sudo) )(?: [a-z\d]{2,16}){2,11})(?=\r?\n|$)/i,
    validate: (words) => !/\b(?:the|is|to|of|for|if|be|or|not|a)\b/i.test(words),
    confidence: 0.85,
  },
  {
    ...secret,
    name: 'passphrase',
    trigger: PASSWORD_WORDS,
    startsAtTrigger: true,
    // After a verb and without quotes, it takes three words to tell a passphrase from a remark.
    pattern: () => {
      const word = String.raw`[${LETTER}\d][${LETTER}\d!#$%&*-]`
      const verb = ` ?${anyOf(['is', 'was', ...foreignCues('is')])}:? ?`
      return new RegExp(
        String.raw`${anyOf(PASSWORD_WORDS)}(?:(?: ?:| =) {0,8}|(?: [${LETTER}]{1,12}){0,3}?${verb}(?:["'“«„] ?|(?=${word}{2,20}(?: ${word}{2,20}){2}|\S{0,20}\d\S{0,20} \S{0,20}\d)))(?<![${LETTER}])(?<value>${word}{1,20}(?: (?:${word}{1,20}|\d)){1,11})(?= ?["'”»“]|[.,;](?:\s|$)| {0,8}(?:\r?\n|$)| {1,8}#)`,
        'i',
      )
    },
    validate: isPassphrase,
    confidence: 0.85,
  },
  {
    ...secret,
    name: 'pin',
    trigger: LOCK_WORDS,
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        String.raw`${anyOf(LOCK_WORDS)}(?:(?:,? [^\s\d.]{1,16}){0,4}? ?${anyOf([':', 'is', 'code', 'código', 'codice', ...foreignCues('is')])})?(?: (?:el|le|il|o))?[ :(]{0,3}(?<value>(?=[\dA-DKКВ#*-]{3})[#*]?[A-D]?\d{1,8}(?:[A-DKКВ#*-]\d{1,6}){0,3}[A-DX-Z#*]?)(?![\w/]|[.,:]\d| ?(?:€|eur))`,
        'i',
      ),
    confidence: 0.7,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: /[a-z][.-][A-Z][a-z]{2,9}[.-]\d/,
    // As password managers make them up, of words and a number.
    pattern: /\b(?:use|try|is|to|with) (?<value>(?:[A-Z][a-z]{2,9}[.-]){2,4}\d{1,3}[!#$]?)(?=[.,]?(?:\s|$))/,
    confidence: 0.5,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['network key', 'wifi key', 'wpa key', 'api token', 'access token', 'auth token'],
    startsAtTrigger: true,
    pattern:
      /\w{3,7} (?:key|token)(?: is|:)? (?<value>(?=\S{0,64}\d)(?=\S{0,64}[a-z])[\w!#$%&*+-]{8,128})(?=[.,]?(?:\s|$))/i,
    validate: (value) => !isPlaceholder(value),
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['password: ', 'pass: ', 'security answer is '],
    startsAtTrigger: true,
    pattern:
      /(?:[Pp]assword: (?=(?:[A-Z][a-z]{2,12} ){1,3}\d{1,4}[!#]?$)|[Pp]ass: (?<=(?:[Ll]ogin|[Uu]ser\w{0,4}): \S{2,64}\s{1,8}.ass: )(?=\S{4,64}$)|[Ss]ecurity answer is (?=\w{3,24}\.?$))(?<value>.{2,63}[^.\s])/m,
    validate: (value) => !isPlaceholder(value) && isNoRemark(value),
    confidence: 0.85,
  },
  {
    ...secret,
    name: 'recovery-code',
    trigger: ['recovery ', 'backup code', 'bitlocker'],
    startsAtTrigger: true,
    pattern:
      /(?:recovery (?:key|code)|backup code|bitlocker(?: key)?)s?(?: is| are)?:?\s{1,4}(?<value>(?=[a-z-]{0,12}\d)[a-z\d]{4,10}(?:(?:-|,? (?=[a-z-]{0,9}\d))[a-z\d]{4,10}){1,31})\b/i,
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'told-password',
    trigger: ['pw ', 'wifi', 'wi-fi'],
    startsAtTrigger: true,
    pattern:
      /\b(?:pw (?:on|for|to)(?: \w{1,16}){1,3} is|wi-?fi:(?: [\w-]{1,24}){1,3} \/) (?<value>(?=\S{0,40}\d)[\w!@#$%&*-]{6,64})/i,
    confidence: 0.6,
  },
  {
    ...secret,
    name: 'command-line',
    trigger: ['net user ', 'chpasswd', 'smbclient', 'ldap'],
    pattern:
      /(?:\bnet user \S{1,64} "?(?![/*])|\becho ["']?[\w.-]{1,32}:(?=\S{1,64} ?\| ?(?:sudo )?chpasswd)|\bsmbclient [^\n]{0,120}-U ?[\w.\\-]{1,64}%|\bldap[a-z]{3,6} [^\n]{0,200}-w ["']?)(?<value>[^\s"']{4,64})/,
    validate: (value) => !isPlaceholder(value),
    confidence: 0.8,
  },
  {
    ...secret,
    name: 'password-hash',
    trigger: /\$\w/,
    startsAtTrigger: true,
    pattern: /\$(?:2[aby]\$\d\d|argon2i?d?|[156yPH]|apr1|scrypt|pbkdf2[\w-]{0,8})\$[\w./$=,+]{30,}/,
  },
  {
    ...secret,
    name: 'password-hash',
    trigger: ['sha}', 'sha000}', 'md0}', 'crypt}', 'pbkdf0', 'scram-sha', 'scrypt:'],
    // As directories, Django, Werkzeug and PostgreSQL store them.
    pattern:
      /(?:\{(?:S?SHA\d{0,3}|S?MD5|B?CRYPT)\}|\b(?:pbkdf2[_:]sha\d{1,3}|SCRAM-SHA-\d{1,3}|scrypt)[$:])[\w./$=:+]{13,}/i,
  },
]

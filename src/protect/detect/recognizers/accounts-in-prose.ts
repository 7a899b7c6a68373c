// Accounts as people speak of them: handles, profiles, nicknames, and logins that a sentence gives.

import {
  isAccountName,
  isDottedName,
  isInitialAndSurname,
  isLikeSurname,
  isNoWord,
  isPersonalAccount,
  isPersonsAccount,
  startsWithName,
} from '../account-names.ts'
import { foreignCues } from '../cue-words.ts'
import { isFamilyName, resemblesName } from '../finders/person-names.ts'
import { isMadeOfWords, isWordAbroad } from '../finders/word-standing.ts'
import { Language } from '../languages/identify.ts'
import { anyCaseOf, anyOf, LETTER } from '../letters.ts'
import { phrases, type Recognizer } from '../recognizer.ts'
import { frequencyOf } from '../tagger/lexicon.ts'
import { isOrdinaryWord, wordEntry } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { isPlaceholder } from './not-values.ts'
import { isNoRemark, LOGIN_WORDS, loginPair, toldAfter } from './told.ts'

const HANDLE = /@(?<![\w@/.]@|\* @)(?<value>[A-Za-z_](?:\w|[.-](?=\w)){1,29})(?![\w/(-])/
const OF_AN_ACCOUNT = 'account, login, mfa, mailbox, password, access, profile, laptop'
const SERVICES =
  phrases(`github, gitlab, bitbucket, slack, discord, twitter, instagram, tiktok, snapchat, telegram, reddit,
  twitch, steam, xbox, psn, nintendo, playstation, ubisoft, roblox, minecraft, fortnite, epic, riot, ign, gamertag, battletag`)

const ROLES =
  'agent, analyst, engineer, technician, tech, operator, nurse, author, reviewer, assignee, owner, note, comment, reply'

const APPS =
  phrases(`instagram, insta, snapchat, tiktok, twitter, facebook, telegram, discord, reddit, twitch, roblox, fortnite,
  minecraft, xbox, tinder, grindr, youtube, tumblr, wechat, skype, venmo, инстаграм, инсте, телеграм, вконтакте, тикток, 抖音, 微博, 小红书`)
const IS_CALLED = `is, am, was, as, under, called, it's, i'm, im, he's, she's, es, soy, como, llama, llamo, est, suis, sous, appelle, ist,
  bin, als, unter, heißt, heiße, é, sou, è, sono, come, chiama, chiamo, ben, heet, onder, я, он, она, как, ник`
/** No word has an underscore, or ends in a number. */
const ODD_NAME = String.raw`(?<value>[A-Za-z][A-Za-z\d.]{0,24}_[\w.]{0,24}[A-Za-z\d]|[a-z][a-z.]{2,24}\d{1,4}[a-z]{0,8})(?![\w@/(=-]|\.\w)`
const calledSo = (): string =>
  `(?:(?<![${LETTER}])${anyCaseOf(IS_CALLED)}(?: (?:sie|er|ich|ze|zij|hij|ik))? ["'«„“]?|[是叫] ?)${ODD_NAME}`
const isOddAccount = (name: string): boolean => (/\d/.test(name) || isAccountName(name)) && !isProductOrDrug(name)
const NICKS =
  phrases(`nick, nickname, nick name, screen name, gamertag, apodo, pseudo, surnom, spitzname, apelido, alcunha,
  soprannome, bijnaam, ник, никнейм, 昵称, 网名`)

const DEEDS =
  phrases(`approved, rejected, reviewed, requested, submitted, commented, assigned, merged, signed, logged, viewed, edited,
  exported, downloaded, uploaded, created, updated, deleted, changed, opened, closed, added, removed`)

const TOLD_LOGINS = phrases('login, logon, username, user name, user id, userid').flatMap((noun) => [
  `${noun} is `,
  `${noun} was `,
])

/** No lexicon has it, and it is no slip or form of a word that one has. */
function isUnknownWord(word: string): boolean {
  if (wordEntry(word) !== 0 || !isNoRemark(word) || /auth|(?:ful|ble|ive|ous|less)$/.test(word)) return false
  return isPersonalAccount(word) && !isProductOrDrug(word) && !isWordAbroad(word) && !isMadeOfWords(word, Language.en)
}

const username = { type: 'USERNAME', validate: isPersonalAccount }

export const ACCOUNTS_IN_PROSE: Recognizer[] = [
  {
    ...username,
    name: 'service-account',
    trigger: APPS,
    startsAtTrigger: true,
    pattern: () => new RegExp(String.raw`(?<![\w./-])${anyOf(APPS)}(?![\w./-])[^.!?。\n]{0,60}?${calledSo()}`, 'i'),
    validate: isOddAccount,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'service-account',
    trigger: APPS,
    startsAtTrigger: true,
    pattern: () => new RegExp(String.raw`(?<=${calledSo()}["'»“”]? (?:\S{1,6} ){1,2})${anyOf(APPS)}(?![\w/-])`, 'i'),
    validate: isOddAccount,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'account-key',
    trigger: NICKS,
    labels: NICKS,
    pattern: () => new RegExp(String.raw`(?<![\w.@/-])${ODD_NAME}`),
    validate: isOddAccount,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'account-key',
    trigger: NICKS,
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(String.raw`(?<![a-z])${anyOf(NICKS)}['"]? ?(?::|=>?) ?(['"])(?<value>[a-z][\w.-]{1,30}\w)\1`, 'i'),
    validate: (name) => name === name.toLowerCase() && isPersonalAccount(name) && !isPlaceholder(name),
    confidence: 0.55,
  },
  {
    ...username,
    name: 'service-account',
    trigger: SERVICES.flatMap((service) => [`${service} `, `${service}:`]),
    startsAtTrigger: true,
    pattern: () =>
      new RegExp(
        String.raw`(?<![\w./-])${anyOf(SERVICES)}(?:(?: (?:user)?name| id| tag| handle)(?::| is)?|:|(?<=(?:my|his|her) \w{3,9}|psn|ign|tag) is) ["']?(?<value>[a-z](?:\w|[.#-](?=\w)){2,31}(?: \d{1,4}$)?)(?![\w@/:(]| [a-z]{1,16} [a-z])`,
        'im',
      ),
    validate: (name) =>
      isPersonalAccount(name) && !isPlaceholder(name) && !isOrdinaryWord(name.toLowerCase()) && !isProductOrDrug(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'profile-url',
    trigger: ['twitch.tv/', 'community.com/id/', '[~'],
    startsAtTrigger: true,
    pattern: /(?:twitch\.tv\/|community\.com\/id\/|\[~(?=[\w.:-]{3,64}\]))(?<value>[A-Za-z][\w.:-]{1,62}\w)/,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'name-account',
    trigger: /(?<=[a-z,:] )[a-z]{1,2}\.[a-z]{3}/,
    startsAtTrigger: true,
    pattern:
      /(?<=\b(?:by|to|for|with|from|and|ask|cc|is|was):? )(?<value>[a-z]{1,2}\.[a-z]{3,24}\d{0,4})(?![\w(@/[-]|\.\w| ?=)/,
    validate: (name) => {
      const surname = name.replace(/^\w+\.|\d+$/g, '')
      return (
        surname.length > 3 &&
        resemblesName(surname) &&
        (isFamilyName(surname) || isLikeSurname(surname) || frequencyOf(wordEntry(surname)) === 0)
      )
    },
    confidence: 0.6,
  },
  {
    ...username,
    name: 'name-account',
    trigger: [
      ' by ',
      'creds ',
      'account ',
      'user ',
      ...phrases(OF_AN_ACCOUNT).flatMap((thing) => [`${thing} for `, `${thing} of `]),
    ],
    startsAtTrigger: true,
    pattern: /(?: by|\w{3,8} (?:for|of)|creds|\baccount|\buser) (?<value>[a-z]{5,16})(?![\w(@/-]|\.\w)/,
    validate: isInitialAndSurname,
    confidence: 0.55,
  },
  {
    ...username,
    name: 'name-account',
    trigger: DEEDS.map((deed) => ` ${deed} `),
    startsAtTrigger: true,
    pattern: / (?<=(?<![^\s"])(?<value>[a-z]{1,24}\.[a-z]{1,24}\d{0,4}) )/,
    validate: isDottedName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'told-username',
    trigger: LOGIN_WORDS,
    startsAtTrigger: true,
    pattern: () => loginPair('user'),
    validate: (name) => !name.includes('@') && isAccountName(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'role-account',
    trigger: phrases(ROLES).flatMap((role) => [`${role} (`, `${role} [`]),
    startsAtTrigger: true,
    pattern: () => new RegExp(String.raw`\b${anyCaseOf(ROLES)} [([](?<value>[a-z][a-z._]{2,30}\d{0,4})[)\]](?!\()`),
    validate: (name) =>
      isAccountName(name) && (isPersonsAccount(name) || resemblesName(name)) && !isProductOrDrug(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'handle',
    trigger: '@',
    startsAtTrigger: true,
    pattern: HANDLE,
    context: phrases(
      'twitter, instagram, insta, tiktok, telegram, github, slack, discord, venmo, handle, follow, dm, ping, cc, thanks',
    ),
    confidence: 0.7,
  },
  {
    ...username,
    name: 'handle',
    trigger: ['insta', 'facebook', 'snap', 'tiktok', 'twitter', 'telegram', 'discord', 'venmo', 'cash', 'skype'],
    pattern:
      /\b(?:insta(?:gram)?|facebook|snap(?:chat)?|tiktok|twitter|telegram|discord|venmo|cash ?app|skype)(?: (?:name|handle|id))?(?::| is|,? (?:as|under))? (?<value>\$?[a-z](?:\w|[.-](?=\w)){2,39})(?![\w@/:])/i,
    validate: (name) => /[\d_.$]/.test(name) && !/\.(?:com|org|net)$/.test(name),
    confidence: 0.7,
  },
  {
    ...username,
    name: 'profile-url',
    trigger: ['.com/', '.me/', '.app/', '.net/'],
    pattern:
      /\.(?:com|me|app|net)\/(?:(?<=linkedin.{5})in\/|(?<=reddit.{5})u(?:ser)?\/|(?<=(?:twitter|\bx|instagram|facebook|tiktok|venmo|\bt|paypal|cash|calendly)\.\w{2,3}\/)(?:u\/)?[@$]?|@|(?<=git(?:hub|lab).{5})(?=[\w-]{2,39}\/?(?![\w/-]|\.\w)))(?<value>[\w.-]{1,60}\w)/,
    confidence: 0.7,
  },
  {
    type: 'USERNAME',
    name: 'told-username',
    trigger: ['username', 'user name', 'login is', 'user id is'],
    pattern: () => toldAfter('(?:[Uu]ser ?name|login|user id)', 0),
    validate: (name) => /^\w[\w.-]*$/.test(name) && /[\d_.]/.test(name) && isPersonalAccount(name),
    confidence: 0.7,
  },
  {
    ...username,
    name: 'told-username',
    trigger: ['username is ', 'user name is '],
    pattern:
      /[Uu]ser ?name is (?<=(?:[Mm]y|[Yy]our|[Hh]is|[Hh]er) user ?name is )(?<value>\w{4,32})(?=[.,]\s|\.?$| and )/,
    validate: isNoRemark,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'profile-url',
    trigger: ['/u', '/people/', '/profile', '/member', '/staff/'],
    pattern:
      /\/(?:users?|u|people|profiles?|members?|staff)\/(?<value>[a-z]{2,24}(?:[._-][a-z]{2,24}\d{0,4}|\d{1,4}\b))(?![\w.-]\w)/i,
    validate: (name) =>
      startsWithName(name) || (/^[a-z]{3,24}\d+$/i.test(name) && isAccountName(name.replace(/\d+/, ''))),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'told-username',
    trigger: ['login ', 'logon ', 'username ', 'user id ', 'userid '],
    pattern:
      /(?<![\w/.-])(?:[Ll]og[io]n|[Uu]sername|[Uu]ser ?(?:id|ID)) (?:is |was )?(?<value>[a-z]{4,24})(?=[,;)]|\.?(?:\r?\n|$)|\. | and | \/ )/,
    validate: (name) => isPersonalAccount(name) && resemblesName(name) && !/auth|(?:ing|ed|able|ful)$/.test(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'told-username',
    trigger: TOLD_LOGINS,
    startsAtTrigger: true,
    // After the verb, a word that no language has needs nothing else to show it.
    pattern: () =>
      new RegExp(String.raw`(?<![\w/.-])${anyCaseOf(TOLD_LOGINS)}(?<value>[a-z]{4,24})(?![\w@(/'’-]|\.\w)`),
    validate: (name) => isPersonsAccount(name) || isUnknownWord(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'handle',
    trigger: ['cashapp', 'cash app', 'cashtag'],
    pattern: /cash ?(?:app|tag)\b[^$\n]{0,40}\$(?<value>[a-z]\w{2,24})/i,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'told-username',
    trigger: [
      'goes by ',
      'go by ',
      'handle ',
      'tag is ',
      'ig is ',
      'my ig ',
      'ig: ',
      ' on discord',
      ' on insta',
      ' on snap',
      ' on tiktok',
      ' on twitter',
      ' on reddit',
      ' on telegram',
      ' on venmo',
    ],
    pattern:
      /(?:\b(?:go(?:es)? by|(?:handle|tag|ig)(?: is|:)|my (?:ig|insta|snap)) |(?<!\S)(?=\S{3,32} on (?:discord|insta|snap|tiktok|twitter|reddit|telegram|venmo)))(?<value>[a-z](?:\w|[.#-](?=\w)){2,31})(?![\w@])/i,
    validate: (name) => /[\d_.]/.test(name),
    confidence: 0.7,
  },
  {
    ...username,
    name: 'told-username',
    trigger: [...foreignCues('username'), 'login ', 'username '],
    pattern: () =>
      new RegExp(
        String.raw`(?:${anyCaseOf(foreignCues('username'))}(?: ?${anyOf(['is', ...foreignCues('is')])})?|(?:[Ll]ogin|[Uu]sername) ${anyOf(foreignCues('is').filter((verb) => verb !== '-'))}) ?:? ?["'«„“]?(?<![A-Za-z])(?<value>[A-Za-z][\w.-]{1,30}\w)(?![${LETTER}\w@'’])`,
      ),
    validate: (name) => /[\d_.]/.test(name) || isNoWord(name),
    confidence: 0.6,
  },
]

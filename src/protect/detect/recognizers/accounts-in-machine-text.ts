// Accounts as programs write them: in logs, commands, paths, listings and keys.

import { isAccountName, isMadeOfName, isPersonalAccount, isPersonsAccount } from '../account-names.ts'
import { resemblesName } from '../finders/person-names.ts'
import { anyCaseOf } from '../letters.ts'
import { phrases, type Recognizer } from '../recognizer.ts'
import { isListedName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'

const DUTIES = 'assignee, assigned to, reporter, reviewer, approver, requester, maintainer, watcher, oncall, on-call'

const username = { type: 'USERNAME', validate: isPersonalAccount }

export const ACCOUNTS_IN_MACHINE_TEXT: Recognizer[] = [
  {
    ...username,
    name: 'command-line',
    trigger: ['net user ', '-Identity ', 'chpasswd', 'smbclient'],
    pattern:
      /(?:\bnet user | -Identity ["']?|\becho ["']?(?=\S{1,96} ?\| ?(?:sudo )?chpasswd)|\bsmbclient [^\n]{0,120}-U ?)(?<value>[a-z][\w.-]{1,30}\w)/,
    validate: isAccountName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'database-role',
    trigger: [
      'create role',
      'create user',
      'alter role',
      'alter user',
      'drop role',
      'drop user',
      'owner to ',
      'grant ',
    ],
    startsAtTrigger: true,
    pattern:
      /\b(?:(?:create|alter|drop) (?:role|user)(?: if(?: not)? exists)?|owner to|grant (?:all|select|insert|update|delete|usage|connect|execute)\b[^;\n]{0,160} to) ["'`]?(?<value>[a-z][a-z._]{2,30}\d{0,4})\b/i,
    validate: (name) =>
      isPersonsAccount(name) ||
      (isAccountName(name) &&
        !/_|admin|user|read|app|db|sql/i.test(name) &&
        resemblesName(name) &&
        !isProductOrDrug(name)),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'home-folder',
    trigger: ['/home/', '/Users/', '\\Users\\', ':/users/'],
    pattern:
      /(?:\/(?<![\w.]\/)home\/|\/(?<![\w.]{2}\/)Users\/|\\Users\\{1,2}|:[\\/]{1,2}(?<!\w\w:..?)(?:users|USERS)[\\/]{1,2})(?<value>[A-Za-z][\w.-]{0,30}\w)(?=[/\\>$#%\]"']|(?<=\/(?:home|Users)\/[^/]{2,32})(?:[:\s]|$)|(?<=:[\\/]{1,2}\w{5}[\\/]{1,2}[\w.-]{2,32})(?![\w-]|\.\w))/,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'login-log',
    trigger: ['logged i', 'logged o'],
    pattern:
      /(?:[Ll]ogged (?:in|on) as ['"]?|[Uu]ser ['"]?(?=[\w.-]{2,32}['"]? logged [io]))(?<value>[a-z][\w.-]{1,30}\w)/,
    validate: (name) => isPersonalAccount(name) && !isOrdinaryWord(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'login-log',
    trigger: ['sshd', 'pam_unix', 'ed password for ', 'publickey for ', 'invalid user '],
    pattern:
      /(?:(?:ed password|publickey) for (?:invalid user )?|[Ii]nvalid user |(?:for|from|by|authenticating) user )(?<value>[a-z][\w.-]{1,31}|[A-Z][\w.-]{1,31}(?= from \d{1,3}\.))/,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'login-log',
    trigger: [
      'user ',
      'username ',
      'account ',
      'login ',
      ...phrases('password, succeeded, failed, successful, denied').map((word) => `${word} for `),
    ],
    startsAtTrigger: true,
    pattern:
      /\b(?<!Creating |[Ss]ystem )(?:[Uu]ser(?:name)?|[Aa]ccount|(?:succeeded|failed|successful|denied) for|[Ll]ogin(?: for| as)?|password for) (?:["'[`](?=[\w.-]{2,32}["'\]`])|(?=[a-z]{1,24}(?:\.[a-z]|_[a-z]{2,24}\b|\d)|[a-z]{3,24} (?:from \d|and pass|pass|pw|failed|not found|authenticated|locked|signed)))(?<value>[A-Za-z][\w.-]{0,30}\w)(?![\w(@])/,
    validate: isAccountName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'login-log',
    trigger: ['ed by ', 'ed for ', 'ed to ', 'reset for '],
    startsAtTrigger: true,
    pattern: /(?:ed (?:by|for|to)|reset for) (?<value>[a-z]{2,24}(?:[._][a-z]{2,24})?\d{0,4})(?![\w(@/-]|\.\w)/,
    validate: isMadeOfName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'login-log',
    trigger: ['password changed for ', 'password reset for ', 'password expired for '],
    pattern: /assword (?:changed|reset|expired) for (?:user )?(?<value>[a-z][\w.-]{1,30}\w)(?![\w@])/,
    validate: isAccountName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'access-log',
    trigger: ' [00/',
    pattern: / \[(?<= - (?<value>[A-Za-z][\w.\\-]{1,63}) \[)\d\d\/[A-Z]/,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'access-log',
    trigger: ['/0.0', '/00.0', '/000.0', '@0.0', '@00.0', '@000.0'],
    // An account and the address that it came from.
    pattern: /[/@](?=(?:\d{1,3}\.){3}\d{1,3}(?:[:\s]|$))(?<=\s(?<value>[a-z][a-z.]{2,30}\d{0,4}).)/,
    validate: isAccountName,
    confidence: 0.55,
  },
  {
    ...username,
    name: 'login-log',
    trigger: ') CMD (',
    pattern: /\((?<value>[a-z][\w.-]{1,31})\) CMD \(/,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'domain-account',
    trigger: '\\',
    pattern: /\\(?<=(?<![\w\\/:%$-])[A-Z][A-Z\d-]{2,14}\\)\\?(?<value>[a-z][a-z\d._-]{2,30}[a-z\d])(?![\w\\])/,
    // "DONE\nnext" holds a line break.
    validate: (name) =>
      isAccountName(name) && !(/^[nrt]/.test(name) && isOrdinaryWord(name.slice(1))) && !/^[ux][\da-f]{2}/.test(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'command-line',
    trigger: ['ssh ', 'scp ', 'sftp ', 'rsync ', ':~', ' ~'],
    pattern:
      /@(?<=(?:\b(?:ssh|scp|sftp|rsync) (?:[^\n]{0,120} )?|(?:^|[\s[])(?=[\w.-]{2,32}@[\w.-]{1,64}[: ]~))(?<value>[a-z][\w.-]{1,31})@)/,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'shell-prompt',
    trigger: '@',
    startsAtTrigger: true,
    pattern:
      /@(?<=(?:^|[\n[]|\) )(?<value>[a-z][\w.-]{1,31})@)[A-Za-z][\w-]{0,62}(?:[: ][^\s$#%]{1,80} ?[$#%](?:\s|$)| MINGW)/,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'command-line',
    trigger: [' -u ', ' --user', 'sudo', 'useradd ', 'adduser ', 'chown '],
    pattern:
      /(?:(?<=\b(?:login|mysql|mysqldump|psql|sudo|mongo(?:sh)?|crontab)\b[^\n]{0,80}) -[uU] | --user(?:name)?[ =]|\bsudo(?:\[\d{1,8}\])?: {1,8}(?=\S{2,32} : )|\b(?:useradd|adduser|chown) (?:-\w )?)(?<value>[a-z][\w.-]{1,30}\w)/,
    validate: isAccountName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'command-line',
    trigger: ['mysql', 'passwd ', 'su - ', 'usermod ', 'userdel ', '$ id ', '# id ', '$ groups ', 'chage '],
    pattern:
      /(?:\bmysql\w{0,5} (?:[^\n]{0,80} )?-u|\b(?:getent passwd|su -|userdel(?: -\w)?|chage -l|usermod(?: -\w{1,3} [\w,/-]{1,40}){1,3}) |[$#] (?:sudo )?(?:id|groups|passwd) )(?<value>[a-z][\w.-]{1,30}\w)/,
    validate: isAccountName,
    confidence: 0.6,
  },
  {
    ...username,
    name: 'account-list',
    trigger: [':x:0', ':*:0', ':$', ':!', ' pts/', ' tty', ' console '],
    // The lines of /etc/passwd and /etc/shadow, and of who, w, last and ps.
    pattern:
      /^(?<value>[a-z][\w.-]{1,31})(?::[x*]:\d{3,10}:\d|:(?:\$\w{1,2}\$[^:\n]{8,160}|!{1,2}):\d{5}:|(?: {1,12}[\d.:]{1,10}){0,6} {1,16}(?:pts\/\d|ttys?\d|console {2}))/m,
    validate: isAccountName,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'account-list',
    trigger: 'uid=0',
    pattern: /uid=\d{3,10}\((?<value>[a-z][\w.-]{1,31})\)/,
    validate: isAccountName,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'file-owner',
    trigger: ['-rw', 'drw', 'lrw', '-r--', '-r-x'],
    pattern: /[-dl]r[-w][-xs][-rwxstST]{6}[.+@]? {1,6}\d{1,5} (?<value>[a-z][\w.-]{1,31}) /,
    validate: isAccountName,
    confidence: 0.7,
  },
  {
    ...username,
    name: 'account-key',
    trigger: phrases(DUTIES).flatMap((duty) => [`${duty}: `, `${duty}s: `]),
    pattern: () =>
      new RegExp(
        String.raw`[:,] (?<=\b${anyCaseOf(DUTIES)}s?:(?: \[?[\w.@ "'-]{1,32},){0,8} )\[?["']?(?<value>[a-z][a-z\d._]{2,30}[a-z\d])(?=["']?(?:[,\]]|\r?\n|$|  | \|))`,
      ),
    validate: (name) =>
      isAccountName(name) && !/^(?:str|string|bool|boolean|null|undefined|uuid|unassigned)$/.test(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'account-key',
    trigger: [
      'name"',
      'handle',
      'nick',
      'by"',
      'by=',
      'author',
      'owner',
      'assignee',
      'actor',
      'uid=',
      'acct=',
      'account name',
      'X-SOCIALPROFILE',
      'X-SKYPE',
    ],
    pattern:
      /(?:(?:display_name|displayname|handle|nick|(?:created|updated|modified|approved|deleted)_?by|author|owner|assignee|actor|uid|acct|samaccountname)(?:": ?"|="?(?=[a-z]{3}))|Account Name:\s{1,4}|X-S(?:OCIALPROFILE|KYPE)[^:\n]{0,64}:(?!http)|"name": ?"(?<="(?:real|display|first)_name": ?"[^"]{1,64}",\s{0,24}"name": ?"))(?<value>[a-z][\w.-]{1,30}\w)(?=["\s,]|$)/i,
    validate: (name) => name === name.toLowerCase() && isAccountName(name),
    confidence: 0.6,
  },
  {
    ...username,
    name: 'code-comment',
    trigger: ['TODO(', 'FIXME('],
    pattern: /(?:TODO|FIXME)\((?<value>[a-z][a-z._]{2,30}\d{0,4})\)/,
    validate: (name) => isMadeOfName(name) || (name.length > 5 && isListedName(name.slice(1)) && isAccountName(name)),
    confidence: 0.6,
  },
]

// Ten times the text should take about ten times as long, and no repetitive text far longer than prose.
// usage: npm run bench:linear-time
import { KithwiseError } from '../src/error.ts'
import { createDetector } from '../src/protect/detect/detect.ts'

const PROSE = 'Maria Garcia wrote from ana@example.com on Tuesday, and asked us to call 415-555-2671 soon. '
const REPEATED = [
  ...[
    'a',
    'A',
    '1',
    ' ',
    '\n',
    '.',
    '@',
    ':',
    '"',
    '😀',
    '\u200b',
    'ａ',
    '1 ',
    '1.',
    '1-',
    '0 ',
    '+1',
    '(1)',
    'a.',
    'a@',
    'a:',
  ],
  ...[
    'A1',
    'Aa ',
    'a@a.',
    '://a:',
    'eyJ',
    'sk-',
    '?key=',
    'password=',
    'password ',
    'pwd="',
    'name: ',
    'born 1 ',
    'pin ',
  ],
  ...['Bearer ', '4111 ', 'GB82 ', 'card 1', 'Maria ', '-----BEGIN PRIVATE KEY-----\n', '<city>', 'token=a.'],
  ...['ref a/1', 'number is 1', ' 07\n> ', '- **Aa** - \n', 'dob?\na: 1 ', 'at 1a Aa\n', 'car AA11 '],
  ...['name=a value=', '?a=+', '&a=%20', '1-\n', 'dob? 1/1/11 ', 'ssn,a\n', 'born in ', 'a at a dot '],
  ...[
    'one ',
    'Mr ',
    'Aa: a\n',
    'Aa Aa\n',
    '1 Aa ',
    'calle A ',
    'Aweg 1 ',
    '1, ',
    'A-',
    'Aa-\na',
    'QUJD',
    'QWJj\n',
    '@a ',
    'a @ a.',
  ],
  ...[
    'PID|^',
    'NM1*IL*1*A ',
    '<name><given>',
    "('Ana', ",
    'NOTE:a\n ',
    'card ending ',
    'exp 1/29 ',
    'dob:{day:1,',
    'clave ',
    'password: |\n ',
    '路1',
    'aа',
    'a ... ',
    '(a)=(',
    '. a a',
  ],
  ...['Ana Ruiz and ', 'Foley, ', 'a <a@', 'login Aa1', 'ssh a@', '1/1/2000 geboren '],
  ...['[1:11] Ana: mi tía luz\n', 'vivo en calle mayor 1 ', 'живём на лесной 1 ', '030 / 12 '],
  ...['passwort bei ihm ', 'meneer van de ', 'der Bericht 3 ', 'ООО «А ', '阿依·', 'und Am Hang 1 ', 'Bedarf: Holz, '],
]
const SMALL = 20_000
const MOST_GROWTH = 20

const detector = createDetector({ extends: 'strict' })

/** The least CPU time of a few rounds, in milliseconds. */
function timeOf(unit: string, length: number): number {
  const text = unit.repeat(length / unit.length)
  const rounds = Array.from({ length: 2 }, () => {
    const before = process.cpuUsage()
    try {
      detector.detect(text)
    } catch (error) {
      // An endless key is refused, which must be as quick.
      if (!(error instanceof KithwiseError && error.code === 'limit')) throw error
    }
    const { user, system } = process.cpuUsage(before)
    return (user + system) / 1000
  })
  return Math.min(...rounds)
}

const proseTime = timeOf(PROSE, 10 * SMALL)
for (const unit of [PROSE, ...REPEATED]) {
  const large = timeOf(unit, 10 * SMALL)
  const growth = large / timeOf(unit, SMALL)
  const name = JSON.stringify(unit.slice(0, 16)).padEnd(20)
  console.log(`${name} grows ${growth.toFixed(1)} times; ${(large / proseTime).toFixed(1)} times as slow as prose`)
  if (growth > MOST_GROWTH) process.exitCode = 1
}

import { describe, expect, it } from 'vitest'
import { detect, protect } from '../../../index.ts'
import { withoutSeconds } from '../terms/machine-words.ts'

const plain = (marked: string) => marked.replace(/[«»]/g, '')
const marked = (text: string) =>
  detect(text).reduceRight(
    (all, { start, end }) => `${all.slice(0, start)}«${all.slice(start, end)}»${all.slice(end)}`,
    text,
  )

const LAYOUTS: Record<string, (second: string, level: string, message: string) => string> = {
  'ISO times': (second, level, message) => `2025-03-04T09:00:${second}Z ${level.padEnd(5)} [app] ${message}`,
  logback: (second, level, message) => `09:00:${second}.123 [main] ${level.padEnd(5)} c.e.app.Booking - ${message}`,
  spring: (second, level, message) =>
    `2025-03-04 09:00:${second}.123 ${level.padStart(5)} 4821 --- [           main] c.e.app.Booking     : ${message}`,
  log4j: (second, level, message) => `2025-03-04 09:00:${second},123 ${level.padEnd(5)} Booking:42 - ${message}`,
  'log4j, with a month': (second, level, message) =>
    `04 Mar 2025 09:00:${second},123 ${level.padEnd(5)} Booking - ${message}`,
  'log4j, with milliseconds': (second, level, message) =>
    `1${second} [main] ${level.padEnd(5)} org.example.Booking - ${message}`,
  spark: (second, level, message) => `25/03/04 09:00:${second} ${level.padEnd(5)} Booking: ${message}`,
  python: (second, level, message) => `2025-03-04 09:00:${second},123 ${level.padEnd(8)} app.booking  ${message}`,
  'Python, level first': (second, level, message) => `${level.padEnd(8)} 2025-03-04 09:00:${second},123 ${message}`,
  pytest: (_, level, message) => `${level.padEnd(8)} app:booking.py:42 ${message}`,
  uvicorn: (_, level, message) => `${level.concat(':').padEnd(9)} ${message}`,
  loguru: (second, level, message) => `2025-03-04 09:00:${second}.123 | ${level.padEnd(8)} | app:run:42 - ${message}`,
  syslog: (second, _, message) => `Mar  4 09:00:${second} web1 app[4821]: ${message}`,
  journalctl: (second, level, message) => `Mar 04 09:00:${second} web1 app[4821]: ${level.padEnd(5)} ${message}`,
  'journalctl, short-iso': (second, level, message) =>
    `2025-03-04T09:00:${second}+0000 web1 app[4821]: ${level.padEnd(5)} ${message}`,
  dmesg: (second, _, message) => `[   ${second}.123456] app:  ${message}`,
  zap: (second, level, message) => `2025-03-04T09:00:${second}.123+0100\t${level}\tapp/main.go:42\t${message}`,
  'zap, with seconds': (second, level, message) =>
    `1.7410788${second}123e+09\t${level.toLowerCase()}\tapp/main.go:42\t${message}`,
  zerolog: (second, level, message) => `9:${second}AM ${level.slice(0, 3)} ${message}`,
  logrus: (second, level, message) => `${level.slice(0, 4)}[00${second}] ${message.padEnd(70)} app=web`,
  glog: (second, level, message) => `${level[0]}0304 09:00:${second}.123456    4821 main.go:42] ${message}`,
  go: (second, level, message) => `2025/03/04 09:00:${second} ${level.padEnd(5)} ${message}`,
  rails: (second, level, message) =>
    `${level[0]}, [2025-03-04T09:00:${second}.123456 #4821] ${level.padStart(5)} -- : ${message}`,
  serilog: (second, level, message) => `[09:00:${second} ${level.slice(0, 3)}] ${message}`,
  'Serilog, to a file': (second, level, message) =>
    `2025-03-04 09:00:${second}.123 +01:00 [${level.padEnd(5)}] ${message}`,
  nlog: (second, level, message) => `2025-03-04 09:00:${second}.1234|${level}|App.Booking|${message}`,
  PostgreSQL: (second, level, message) =>
    `2025-03-04 09:00:${second}.123 UTC [4821] ${level === 'INFO' ? 'LOG' : level}:  ${message}`,
  logcat: (second, level, message) => `03-04 09:00:${second}.123  4821  4830 ${level[0]} Booking : ${message}`,
  compose: (second, level, message) => `web-1  | 2025-03-04T09:00:${second}Z ${level.padEnd(5)} ${message}`,
  apache: (second, level, message) =>
    `[Tue Mar 04 09:00:${second}.123456 2025] [core:${level.toLowerCase()}]  ${message}`,
  'American times': (second, level, message) => `03/04/2025 09:00:${second} AM  ${level.padEnd(5)} ${message}`,
}
const RECORDS = [
  ['INFO', 'reminder sent to «Orla Penhaligon» («07624981305») status=queued'],
  ['WARN', 'cache is cold, warming for 250ms (step 2 of 5)'],
  ['INFO', 'login ok user=«dev@example.org» ip=«203.0.113.9» took=17ms'],
  ['INFO', 'reminder sent to «Devraj Mistry» («07700900147») status=queued'],
  ['ERROR', 'job failed, will retry'],
]

describe('a log is no table', () => {
  it.each(Object.entries(LAYOUTS))('%s', (_, write) => {
    for (const length of [2, 4, 5, 60]) {
      const lines = Array.from({ length }, (_, at) => {
        const [level, message] = RECORDS[at % RECORDS.length]
        return `${write(`${at}`.padStart(2, '0'), level, message)}\n`
      })
      expect(marked(plain(lines.join('')))).toBe(lines.join(''))
    }
  })

  it.each(['  ', '\t', ' | '])('unless people fill its cells, parted by %j', (gap) => {
    const table = [
      ['2025-03-04 09:00:01', 'INFO', '«Summer Banks»', '«384920175»'],
      ['2025-03-04 09:00:02', 'WARN', '«Maria Garcia»', '«518273940»'],
      ['2025-03-04 09:00:03', 'INFO', '«Peter Hughes»', '«602918374»'],
    ]
      .map((row) => `${row.join(gap)}\n`)
      .join('')
    expect(marked(plain(table))).toBe(table)
  })
})

describe('a date or a time is no phone', () => {
  const MOMENTS = [
    '9999-12-31',
    '0001-01-01',
    '1900-01-01',
    '2999-12-31',
    '4712-12-31',
    '0000-00-00',
    '31/12/9999',
    '01.01.0001',
    '9999-12-31 23:59:59',
    '0001-01-01 00:00:00+00',
    '2025-03-04T09:00:01Z',
    '2025-03-04T09:00:01Z INFO',
  ]

  it.each(MOMENTS)('%s', (moment) => {
    for (const header of ['valid_to', 'x', 'phone']) {
      const table = (first: string, second: string) => `name,${header}\n${first},${moment}\n${second},${moment}\n`
      expect(protect(table('Orla Penhaligon', 'Devraj Mistry')).text).toBe(table('<PERSON_1>', '<PERSON_2>'))
    }
  })

  it('but a birth date among phones, or among dates that mean "never", is hidden', () => {
    expect(detect('1979-04-22', { field: 'phone' })).toMatchObject([{ type: 'DATE_OF_BIRTH', start: 0, end: 10 }])
    const table = 'name,x\n«Ana Ruiz»,«1949-04-22»\n«Tom Hughes»,«1991-11-03»\n«Ines Duarte»,9999-12-31\n'
    expect(marked(plain(table))).toContain(table.slice(0, table.indexOf('9999')))
  })

  it.each(['0470-12-31-45', '06.12.20.19.45', '2025-03-04 55512', '+31 20 1999-01-02'])('and %s is', (phone) => {
    expect(detect(phone, { field: 'phone' })).toMatchObject([{ type: 'PHONE' }])
  })
})

describe('in a log, beside a name', () => {
  const inLog = (message: string) => `2025-03-04T09:00:01Z INFO  [sms] sent to ${message} status=queued`

  it.each([
    '«Maria Garcia» («07012345987»)',
    '«Maria Garcia» («5035550142»)',
    '«Maria Garcia» <«0412345678»>',
    '«Maria Garcia», «447700900123»',
    '«Maria Garcia» on «9876501234»',
    '«Maria Garcia» - «555-0142»',
    '«5035550142» («Maria Garcia»)',
  ])('a phone is hidden: %s', (message) => expect(marked(plain(inLog(message)))).toBe(inLog(message)))

  it.each(['«Maria Garcia» (1741078801)', '«Maria Garcia» (2147483648 bytes)', '«Maria Garcia» at 202503040900'])(
    'a time or a size stays: %s',
    (message) => expect(marked(plain(inLog(message)))).toBe(inLog(message)),
  )
})

it.each([
  ['2025-03-04T09:00:48Z INFO  [db]', '48Z INFO', []],
  ['09:00:48.120 WARN [db]', '120 WARN', []],
  ['09:00:48 Alder Road', '48 Alder Road', ['Alder Road']],
  ['at 09:00, 48 Alder Road', '48 Alder Road', ['48 Alder Road']],
])('the seconds in %s are no house number', (text, value, kept) => {
  const start = text.indexOf(value)
  const place = { type: 'LOCATION', start, end: start + value.length, confidence: 0.9, detector: 'tagger' }
  expect(withoutSeconds(text, place).map((one) => text.slice(one.start, one.end))).toEqual(kept)
})

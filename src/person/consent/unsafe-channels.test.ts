import { expect, test } from 'vitest'
import { unsafeChannelsIn } from './unsafe-channels.ts'

test.for([
  ['DO NOT CALL BACK', 'phone'],
  ['Wants shelter. No callbacks', 'phone'],
  ['Never text her back', 'sms'],
  ['Unsafe to return call', 'phone'],
  ['Declined callback', 'phone'],
  ['Number is not safe', 'phone sms'],
  ['Abuser checks her phone and email', 'phone sms email'],
  ['partner monitors phone', 'phone sms'],
  ['He opens her mail', 'post'],
  ['email unsafe - shared account', 'email'],
  ['did not call back', ''],
  ['They do not call back', ''],
  ['No callback yet', ''],
  ['Do not call back before 5pm', ''],
  ['He checks his email on Fridays', ''],
  ['He reads the letters', ''],
  ['Phone is not monitored, safe to call', ''],
  ['Phone is safe', ''],
])('"%s" closes "%s"', ([note, channels]) => {
  expect([...new Set(unsafeChannelsIn(note))].join(' ')).toBe(channels)
})

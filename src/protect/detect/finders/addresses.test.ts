import { expect, it } from 'vitest'
import { detect } from '../detect.ts'

const found = (text: string) => detect(text).map(({ type, start, end }) => `${type} ${text.slice(start, end)}`)

it.each(['Streets', 'Courts', 'Squares', 'Drives', 'Fields', 'Springs', 'Cottages', 'Turnpike'])(
  'a number, a name and "%s" are a street',
  (type) => expect(found(`Left the parcel, 7 Quick ${type}; no answer.`)).toEqual([`LOCATION 7 Quick ${type}`]),
)

it.each(['Well', 'Rest', 'Trace', 'Harbors', 'Unions', 'Ways', 'Wall', 'Fall', 'Lights', 'End', 'Wynd'])(
  'after "at", so are they with "%s"',
  (type) => expect(found(`Seen at 41b Quick ${type}; pulse 70.`)).toEqual([`LOCATION 41b Quick ${type}`]),
)

it.each(['We meet at 3 PM Rest of the day is free.', 'It stopped at 12 points.'])('no street is in "%s"', (text) =>
  expect(found(text).filter((one) => one.startsWith('LOCATION'))).toEqual([]),
)

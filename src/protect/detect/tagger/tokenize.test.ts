import { expect, test } from 'vitest'
import { Role } from './field-role.ts'
import { markFields } from './fields.ts'
import { hashWord } from './hashing.ts'
import { tokenize } from './tokenize.ts'
import { PADDING, Tokens } from './tokens.ts'

function read(text: string) {
  const tokens = new Tokens(text.length)
  tokenize(text, tokens)
  markFields(text, tokens, undefined)
  return Array.from({ length: tokens.limit - PADDING }, (_, index) => {
    const at = index + PADDING
    return { text: text.slice(tokens.start[at], tokens.end[at]), word: tokens.word[at], role: tokens.fieldRole[at] }
  })
}

test.each([
  ["O'Neil's dog won't", ["O'Neil", "'", 's', 'dog', "won't"]],
  ['to a.b+c@mail.example.org, now', ['to', 'a.b+c@mail.example.org', ',', 'now']],
  ['(https://example.org/a?b=1) 😀', ['(', 'https://example.org/a?b=1', ')', '😀']],
  ['one\r\n\r\ntwo\\nthree', ['one', '\n\r\n', 'two', '\\n', 'three']],
])('splits %j', (text, expected) => {
  expect(read(text).map((token) => token.text)).toEqual(expected)
})

test('a word is the same in any case and with any accents', () => {
  expect(read('José JOSE jose\u0301').map((token) => token.word)).toEqual(Array(3).fill(hashWord('jose')))
})

test.each([
  ['First name: VALUE', Role.given],
  ['**Last Name:**\nVALUE', Role.family],
  ['{"billingZipCode": "VALUE"}', Role.postcode],
  ['<home_town kind="text">VALUE</home_town>', Role.place],
  ['<tr><th>Employer</th><td>VALUE</td></tr>', Role.organization],
  ["WHERE t.`street address` <> 'VALUE'", Role.street],
  ['| Surname | VALUE |', Role.family],
  ['ip_address=VALUE', Role.thing],
  ['City: Leeds\nVALUE', Role.none],
  ['at 10:30 VALUE', Role.none],
])('finds the label in %j', (text, role) => {
  expect(read(text).find((token) => token.text === 'VALUE')?.role).toBe(role)
})

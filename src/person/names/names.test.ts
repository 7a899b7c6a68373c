import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { foldWords } from '../../text/fold.ts'
import { readParty } from '../parties.ts'
import { readFullName } from './full-name.ts'
import { formalNamesOf, genderOf, isKnownGivenName } from './given-names.ts'
import { readFamilyName, readGivenName, readMiddleName, readSuffix } from './name.ts'
import { phoneticKey } from './phonetic.ts'

const show = ({ value }) => [value.given, value.middle, value.family, value.suffix].join('|')

test.each([
  ['Muñoz Peña', 'munoz pena'],
  ['MuÃ±oz', 'munoz'],
  ['Mun\u0303oz', 'munoz'],
  ['O’Dwyer', 'odwyer'],
  ['Oâ€™Dwyer', 'odwyer'],
  ['Шевченко', 'shevchenko'],
  ['Straße', 'strasse'],
  ['Ｓｍｉｔｈ\u00a0\u200b', 'smith'],
  ['Nguyễn', 'nguyen'],
])('%s folds to %s', (text, folded) => expect(foldWords(text)).toBe(folded))

test.each([
  ['Ruiz, Ana M.', 'ana|m|ruiz|'],
  ['Doña Ana Ruiz', 'ana||ruiz|'],
  ['Dña. Ana Ruiz', 'ana||ruiz|'],
  ['Dona Ruiz', 'dona||ruiz|'],
  ['Chief Emeka Obi', 'emeka||obi|'],
  ['Alhaji Kamara', 'alhaji||kamara|'],
  ['Dr. Ana de la Cruz Jr., MD', 'ana||de la cruz|jr'],
  ['Lucia Arriaga Benavides', 'lucia||arriaga benavides|'],
  ['Juan Carlos Garcia Cruz', 'juan|carlos|garcia cruz|'],
  ['Smith, John, Jr.', 'john||smith|jr'],
  ['Smith Jr., John', 'john||smith|jr'],
  ['John Smith, III', 'john||smith|iii'],
  ['Smith, J.D.', 'j|d|smith|'],
  ['Robert "Bob" Halloran', 'robert||halloran|'],
  ['Jean-Luc van der Berg', 'jean luc||van der berg|'],
  ['Mary Jones (née Smith)', 'mary||jones smith|'],
  ['John & Mary Smith', 'john and mary||smith|'],
  ['John/Mary Smith', 'john and mary||smith|'],
  ['HALLORAN JOHN A', 'john|a|halloran|'],
  ['Mary Ann K', 'mary|ann|k|'],
  ['Ana Ruiz - DO NOT MAIL', 'ana||ruiz|'],
  ['Ana Ruiz duplicate', 'ana||ruiz|'],
  ['Ana Ruiz ✅', 'ana||ruiz|'],
  ['Anonymous 2', '|||'],
  ['Abdul Rahman Khan', 'abdul rahman||khan|'],
  ['Major Taylor', 'major||taylor|'],
  ['Mr Smith', '||smith|'],
  ['Sukarno', 'sukarno|||'],
  ['FNU Sukarno', '||sukarno|'],
  ['Ji-woo Na', 'ji woo||na|'],
  ['周晓玲', 'xiaoling||zhou|'],
  ['ZHOU Xiaoling', 'xiaoling||zhou|'],
  ['PROF Ana Ruiz', 'ana||ruiz|'],
  ['Jane Doe', '|||'],
  ['Unknown, Unknown', '|||'],
  ['ana@example.org', '|||'],
])('the full name %s is %s', (text, parts) => expect(show(readFullName(text))).toBe(parts))

test.each([
  [readGivenName, 'Rev. Dr. John A.', 'john|a||'],
  [readGivenName, 'Reverend', '|||'],
  [readGivenName, 'Curtis Jr', 'curtis|||jr'],
  [readGivenName, 'عمر', 'umar|||'],
  [readGivenName, 'عامر', 'amer|||'],
  [readGivenName, 'عبد الرحمن', 'abdulrahman|||'],
  [readFamilyName, 'الخطيب', '||alkhtyb|'],
  [readGivenName, 'Junior', 'junior|||'],
  [readGivenName, 'Earl Ray', 'earl ray|||'],
  [readGivenName, 'Nan', 'nan|||'],
  [readGivenName, 'NaN', '|||'],
  [readGivenName, 'None', '|||'],
  [readGivenName, 'Baby Girl', '|||'],
  [readMiddleName, 'NMN', '|||'],
  [readMiddleName, 'Lee Jr.', '|lee||jr'],
  [readFamilyName, 'Lindqvist, Sr.', '||lindqvist|sr'],
  [readFamilyName, 'Mc Donald', '||mcdonald|'],
  [readFamilyName, 'Ortega y Gasset', '||ortega gasset|'],
  [readFamilyName, 'Smith M.D.', '||smith|'],
  [readFamilyName, 'Senior', '||senior|'],
  [readFamilyName, 'Null', '||null|'],
  [readFamilyName, 'NULL', '|||'],
  [readFamilyName, 'Esq.', '|||'],
  [readSuffix, '3rd', '|||iii'],
  [readSuffix, 'Ph.D.', '|||'],
])('%o reads %s as %s', (read, text, parts) => expect(show(read(text))).toBe(parts))

test('a title keeps a wife apart from the husband whose name she uses', () => {
  const sexes = ['Mrs. John Smith', 'Mr John Smith', 'Mr. & Mrs. John Smith'].map(
    (name) => readFullName(name).value.sex,
  )
  expect(sexes).toEqual(['f', 'm', ''])
})

test('a name in any text is lower-case words with single spaces', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      for (const read of [readFullName, readGivenName, readMiddleName, readFamilyName, readSuffix]) {
        const { clues, ...parts } = read(text).value
        for (const clue of clues) expect(clue).toMatch(/^[a-z]+:[a-z0-9= ]+$/)
        for (const part of Object.values(parts)) expect(part).toMatch(/^([a-z0-9]+( [a-z0-9]+)*)?$/)
      }
    }),
  )
})

describe('the lexicon', () => {
  test('tells names from typos', () => {
    expect(
      ['aaron', 'daniel', 'danielle', 'oksana', 'imani', 'husayn', 'zuri', 'mary ann'].every(isKnownGivenName),
    ).toBe(true)
    expect(['danjel', 'micahel', 'unknown', '', 'zzzzzz'].some(isKnownGivenName)).toBe(false)
  })

  test('a nickname may stand for names of either sex, and then has none', () => {
    expect(formalNamesOf('pat')).toEqual(expect.arrayContaining(['patrick', 'patricia']))
    expect(['pat', 'sam', 'robert', 'roberta'].map(genderOf)).toEqual(['', '', 'm', 'f'])
  })

  test.each([
    ['bob', 'robert', true],
    ['jack', 'john', true],
    ['bill', 'william', true],
    ['pepe', 'jose', true],
    ['sasha', 'aleksandr', true],
    ['artie', 'arthur', true],
    ['katie', 'catherine', true],
    ['maudie', 'madeline', false],
    ['john', 'ian', false],
    ['mary', 'marion', false],
    ['erin', 'aaron', false],
  ])('%s for %s: %s', (nickname, formal, expected) => expect(formalNamesOf(nickname).includes(formal)).toBe(expected))
})

test.each([
  ['Al-Rashid', 'El Rachid'],
  ['Yusuf', 'Youssef'],
  ['Muhammad', 'محمد'],
  ['Kim', '김'],
  ['Shevchenko', 'Chevtchenko'],
  ['Philips', 'Fillips'],
])('%s sounds like %s', (left, right) => expect(phoneticKey(foldWords(left))).toBe(phoneticKey(foldWords(right))))

test.each([
  ['Hale and Voss Paving', 'organization'],
  ['Whitaker and Dunn Upholstery', 'organization'],
  ['Kowalski & Brandt Surveying', 'organization'],
  ['Parker and Quinn Fleming', 'couple'],
  ['Chen and Wang Oyelaranmi', 'couple'],
])('%s is of the kind %s', (name, kind) => expect(readParty(name)?.kind).toBe(kind))

import { describe, expect, it } from 'vitest'
import { detect } from './detect.ts'
import type { PolicyName } from './policy.ts'

function visible(text: string, policy?: PolicyName): string {
  return detect(text, { policy }).reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)}█${rest.slice(end)}`,
    text,
  )
}

describe('what belongs to a name or a record is hidden with it', () => {
  it.each([
    ['The passenger NORTH, Amaka was seen.', ['NORTH', 'Amaka']],
    ['OKONKWO-HALE, Paloma   Ward 2', ['OKONKWO', 'Paloma']],
    ['Siblings: Prince, Harmony, Legend.', ['Prince', 'Harmony', 'Legend']],
    ['We invited Ines, Sparrow and Tom.', ['Sparrow']],
    ['Left a note for Hunter about the lease.', ['Hunter']],
    ['ORGANIZER;CN=Hugh Pelletier:mailto:hp@example.com', ['Pelletier']],
    ['Bed 3 Rose - slept well', ['Rose']],
    ['Rendez-vous avec M. Blanc demain.', ['Blanc']],
    ['> Write to Mrs Adaeze Okon-\n> kwo today', ['kwo']],
    ['Dana Whitlock\nDuluth, MN 55802', ['55802']],
    ['They met outside 820 E 47th.', ['820', '47th']],
    ['tquill  pts/3  10:02\ndrwxr-xr-x 2 bosei staff 64 notes', ['tquill', 'bosei']],
    ['uid=1004(lmoreau) gid=1004(lmoreau)', ['lmoreau']],
    ['Reviewers: kmbeki, jdoe2', ['kmbeki', 'jdoe2']],
    ['hash {SHA}W6ph5Mm5Pz8GgiULbPgzG37mj9g=', ['W6ph']],
    ['She turned 18 on May 4, 2025.', ['May 4']],
    ['Birth day: 19  Month: 11  Year: 1984', ['19', '11']],
    ['Ring 503 . 220 . 1187, or ext. 4417', ['1187', '4417']],
    [
      'Ana Quill,ana@example.com,tulip88Grove\nTom Reyes,tom@example.com,hunter2!x\nLi Wen,li@example.com,Winter#river',
      ['tulip', 'hunter', 'river'],
    ],
  ])('%j', (text, values) => {
    const rest = visible(text)
    expect(values.filter((value) => rest.includes(value))).toEqual([])
  })

  it('takes a user with a full name for one person', () => {
    expect(detect('Git user: Moira Lindqvist\n')).toMatchObject([{ type: 'PERSON', start: 10, end: 25 }])
  })
})

describe('what names nobody stays', () => {
  it.each([
    ['NK1|1|QUILL^ANA|SPO\nOBX|1|NM|718-7^Hemoglobin||13', ['|SPO\n', '|NM|']],
    ['Q. Who drove?\nA. Tobias Quill.', ['\nA. ']],
    ['TZ=America/Denver', ['America/Denver']],
    ['Bill to\nBill Quill', ['Bill to']],
    ['Skin dry. Zerobase applied.', ['Zerobase']],
    ['She drives a Honda Odyssey.', ['Honda Odyssey']],
    ['Estimada Sra. Quintana: gracias por su carta.', ['Estimada Sra. ', 'gracias']],
  ])('%j', (text, kept) => {
    const rest = visible(text)
    expect(kept.filter((value) => !rest.includes(value))).toEqual([])
  })

  it('keeps a product before its version for a language model, but not a person before a date', () => {
    expect(visible('OS Version: Darwin 23.4.0', 'llm')).toBe('OS Version: Darwin 23.4.0')
    expect(visible('Seen: Darwin 23.4.1988', 'llm')).not.toContain('Darwin')
  })

  it('still hides a person who is counted or placed', () => {
    expect(visible('Called Nkechi x2. Oluwaseun applied for housing.')).toBe('Called █ x2. █ applied for housing.')
  })
})

it.each([
  ['router pw still plum-Heron72', 'plum-Heron72'],
  ['пароль Ёлочка1999', 'Ёлочка1999'],
  ['{"given":["Noor","June"]}', 'June'],
  ['BEGIN:VCARD\nADR;TYPE=WORK:;;9 Quay Rd;Salem;OR;97301;\nEND:VCARD\n', '97301'],
  ["skipped ['Odile', 'Marchand', '503-555-0141', '1974-02-11']", '1974-02-11'],
  ['Issue closed by tgustafsson: fixed', 'tgustafsson'],
  ['Dt. nasc.: 07/09/1979', '07/09/1979'],
  ['Исполнитель: Волк А.П.', 'Волк'],
  ['born 1984-06-02T04:17:00Z', '04:17'],
])('%s does not keep %s', (text, value) => {
  const at = text.indexOf(value)
  expect(detect(text).some(({ start, end }) => start <= at && at + value.length <= end)).toBe(true)
})

it.each([
  ['Last name: Okafor     First: Ines     MI: T', 'First'],
  ['Sehr geehrter Herr Lindner,\nFrau Kaya und Herr Lindner kommen.\nHerr Lindner', 'Herr'],
  ['Closed by default, and signed by hand.', 'default'],
])('%s keeps %s', (text, word) => {
  expect(detect(text).filter(({ start, end }) => text.slice(start, end).includes(word))).toEqual([])
})

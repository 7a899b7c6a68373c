import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createAddressParser, readAddress } from './address.ts'

const show = (text) => Object.values(readAddress(text).value).join('|').replace(/\|+$/, '')

test.each([
  ['74 North Main Street, Springfield, IL 62704-1234', '74|n main st|||springfield|il|62704'],
  ['74 N. Main St Springfield Illinois 62704 USA', '74|n main st|||springfield|il|62704'],
  ['88 Tremont St #4 Boston MA 2116', '88|tremont st|4||boston|ma|02116'],
  ['88 Tremont St\nApt. 4-B\nBoston, MA', '88|tremont st|4b||boston|ma'],
  ['88 Tremont St 4B', '88|tremont st|4b'],
  ['12 Elm St, 4B, Troy, NY', '12|elm st|4b||troy|ny'],
  ['4/12 Smith St, Fitzroy VIC 3065', '12|smith st|4||fitzroy|vic|3065'],
  ['Unit 4, 12 Smith Street, Fitzroy, Victoria, 3065, Australia', '12|smith st|4||fitzroy|vic|3065'],
  ['Flat 2, Rose House, 14 High Street, Leeds, LS1 4AP', '14|high st|2|rose house|leeds||ls14ap'],
  ['140 Birchwood Circuit', '140|birchwood cct'],
  ['5 Kestrel Close', '5|kestrel cl'],
  ['62 Fennel Grove Leeds LS1 4AP', '62|fennel grv|||leeds||ls14ap'],
  ['123 Broadway New York NY 10001', '123|bwy|||new york|ny|10001'],
  ['12 Oak St, New York', '12|oak st|||new york'],
  ['350 Fifth Avenue, 2nd Floor', '350|5th ave|2'],
  ['P.O. Box 44101', '44101|po box'],
  ['Post Office Box 4410 Chicago IL 60601', '4410|po box|||chicago|il|60601'],
  ['Rural Route 2, Box 118', '118|rr 2 box'],
  ['R.R. #2 Box 118, Ames, IA 50010', '118|rr 2 box|||ames|ia|50010'],
  ['HC 68 Box 19A', '19a|hc 68 box'],
  ['Hauptstraße 5, 10115 Berlin', '5|haupt st|||berlin||10115'],
  ['12 Oak Ct', '12|oak ct'],
  ['9 Elm St NE', '9|elm st ne'],
  ['100 Flat Rock Road', '100|flat rock rd'],
  ['12 County Road 9', '12|county rd 9'],
  ['12 1/2 Main Stret', '12 1/2|main st'],
  ['Springfield, IL', '||||springfield|il'],
  ['tent behind the library on 9th', '|tent behind the library on 9th'],
])('%s is %s', (text, parts) => {
  expect(show(text)).toBe(parts)
  expect(createAddressParser(true)(text)).toEqual(readAddress(text))
})

test.each(['Homeless', 'no fixed abode', 'N/A', 'same as above', 'Bad address - returned mail', '---'])(
  '%s is no address',
  (text) => {
    expect(readAddress(text).status).toBe('placeholder')
    expect(show(text)).toBe('')
  },
)

test('any jumble of address words gives trimmed ASCII parts', () => {
  const word = fc.constantFrom(...'12 4b apt # , st box po rr ny 10001 usa n ct é / - ls1 4ap rear'.split(' '))
  fc.assert(
    fc.property(fc.array(word), (words) => {
      for (const part of Object.values(readAddress(words.join(' ')).value))
        expect(part).toMatch(/^([!-~]+( [!-~]+)*)?$/)
    }),
    { numRuns: 1000 },
  )
})

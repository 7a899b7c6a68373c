import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ParquetFile } from '../src/formats/parquet/write-parquet.ts'
import { readTables } from '../src/formats/table/read-table.ts'
import { writeXlsx } from '../src/formats/xlsx/write-xlsx.ts'
import { guessMapping } from '../src/person/columns/guess-mapping.ts'
import { classifyLabel, isKnownHeader } from '../src/person/labels/classify-label.ts'
import { GLOSSARIES } from '../src/person/labels/translate.ts'
import { FIELD_PHRASES, ID_PHRASES } from '../src/person/labels/vocabulary.ts'
import { detect } from '../src/protect/detect/detect.ts'
import { withoutPlainHeadings } from '../src/protect/files/finding.ts'
import { loadSources } from '../src/reconcile/sources/load-sources.ts'
import { classifyColumns } from '../src/share/table/classify-columns.ts'
import { seededRandom } from '../src/text/random.ts'
import { kithwise, scratchFolder } from './support/cli.ts'

const PARTS = ['first_name', 'last_name', 'dob', 'email', 'phone', 'address', 'id_number']
const WHOLE = ['full_name', 'dob', 'email', 'phone', 'address', 'id_number']
const HEADERS = {
  en: [PARTS, 'First|Last|Born|Mail|Cell|Address|SSN'],
  keys: [PARTS, 'custFirstNm|LASTNAME|birth_dt|eml|homePh|addr1|soc_sec_no'],
  es: [PARTS, 'Nombre|Apellidos|fecha de nacimiento|Correo|Teléfono móvil|Dirección|DNI'],
  fr: [PARTS, 'Prénom|Nom|Date de naissance|Courriel|Téléphone|Adresse|N° de sécurité sociale'],
  de: [PARTS, 'Vorname|Nachname|Geburtsdatum|E-Mail-Adresse|Telefonnummer|Straße|Steuer-ID'],
  pt: [WHOLE, 'Nome completo|Data de nascimento|E-mail|Telemóvel|Endereço|CPF'],
  it: [PARTS, 'Nome|Cognome|Data di nascita|Posta elettronica|Cellulare|Indirizzo|Codice fiscale'],
  nl: [PARTS, 'voornaam|achternaam|geboortedatum|e-mailadres|telefoonnummer|adres|BSN'],
  ru: [WHOLE, 'Ф.И.О.|Дата рождения|Эл. почта|Номер телефона|Адрес|Паспорт'],
  zh: [WHOLE, '姓名|出生日期|电子邮箱|联系电话|家庭住址|身份证号码'],
  roles: [['full_name', 'nickname', 'parent_name', 'email'], 'Student|Goes by|Parent|Phone or Email'],
  values: [['full_name', 'dob', 'phone'], 'Who?|Q2|Reach at'],
}

/** No value would be found by its looks: the names are no names, and the numbers have no usual shape. */
function inventValue(field, language, row, random) {
  const word = () => Array.from({ length: 4 }, () => random.pick([...'bdgkmptvz']) + random.pick([...'aeiou'])).join('')
  const digits = (length) => Array.from({ length }, () => 2 + random.below(8)).join('')
  const name = `${language === 'values' ? random.pick(['ana', 'robert', 'grace']) : word()} ${word()}`
  if (field === 'email') return language === 'roles' && row === 0 ? digits(10) : `${word()}@example.com`
  if (field === 'dob') return `${13 + random.below(15)}.0${1 + random.below(9)}.${1940 + 25 * row}`
  if (field === 'phone') return `${digits(2)} ${digits(4)} ${digits(4)}`
  if (field === 'id_number') return `${digits(4)}x${digits(5)}`
  return { full_name: name, parent_name: name, address: `${word()} ${digits(2)}` }[field] ?? word()
}

const objectsOf = (headers, rows) => rows.map((row) => Object.fromEntries(row.map((cell, at) => [headers[at], cell])))
const WRITERS = {
  csv: (headers, rows) => [headers, ...rows].map((row) => `${row.join(',')}\n`).join(''),
  tsv: (headers, rows) => [headers, ...rows].map((row) => `${row.join('\t')}\n`).join(''),
  json: (headers, rows) => JSON.stringify(objectsOf(headers, rows), undefined, 2),
  jsonl: (headers, rows) =>
    objectsOf(headers, rows)
      .map((object) => `${JSON.stringify(object)}\n`)
      .join(''),
  xlsx: (headers, rows) => writeXlsx([{ name: 'Sheet1', headers, rows, mayBeAmount: [] }]),
  parquet(headers, rows) {
    const file = new ParquetFile(headers)
    for (const row of rows) file.add(row)
    return Buffer.concat(file.content())
  },
}

test.each(Object.keys(WRITERS))(
  'what reconcile maps in %s, protect hides and share keeps out, and the headers stay',
  async (format) => {
    const random = seededRandom(13)
    const tables = Object.entries(HEADERS).map(([language, [fields, line]], at) => ({
      file: `table-${at}.${format}`,
      fields,
      headers: line.split('|'),
      rows: [0, 1, 2].map((row) => fields.map((field) => inventValue(field, language, row, random))),
    }))
    const written = await Promise.all(
      tables.map(async ({ file, headers, rows }) => [file, await WRITERS[format](headers, rows)]),
    )
    const cwd = scratchFolder(Object.fromEntries(written))
    const files = tables.map(({ file }) => file)

    const { sources } = await loadSources(files.map((file) => join(cwd, file)))
    expect(sources.map(({ mapping }) => mapping.columns.map(({ field }) => field))).toEqual(
      tables.map(({ fields }) => fields),
    )

    const env = { KEY: (await kithwise(['keygen'])).stdout.trim() }
    const runs = await Promise.all([
      kithwise(['protect', ...files, '--output', 'safe'], { cwd }),
      kithwise(['share', ...files, '--out', 'out', '--to', 'release', '--key-env', 'KEY'], { cwd, env }),
    ])
    expect(runs).toMatchObject([{ status: 0 }, { status: 0 }])

    const released = readdirSync(join(cwd, 'release'), { recursive: true }).filter(
      (file) => /\.(csv|tsv|jsonl?|xlsx|parquet)$/.test(file) && !/report/.test(file),
    )
    expect(released).toHaveLength(files.length)
    const read = async (path) => (await readTables({ path, bytes: readFileSync(path), headerRow: 1 }))[0].table
    const release = JSON.stringify(await Promise.all(released.map((file) => read(join(cwd, 'release', file)))))
    for (const { file, headers, rows } of tables) {
      const safe = await read(
        join(
          cwd,
          'safe',
          readdirSync(join(cwd, 'safe')).find((name) => name.split('.')[0] === file.split('.')[0]),
        ),
      )
      const pieces = rows.flat().flatMap((cell) => cell.match(/^[\d .x]+$|[a-z]{8}/g))
      expect.soft(safe.headers, headers.join()).toEqual(headers)
      expect
        .soft(
          pieces.filter((piece) => safe.rows.join().includes(piece)),
          `protect ${file}`,
        )
        .toEqual([])
      expect
        .soft(
          pieces.filter((piece) => release.includes(piece)),
          `share ${file}`,
        )
        .toEqual([])
    }
  },
  60_000,
)

const NAMES = ['Rock', 'Zuvateki', 'Summer']
/** For every field that points to a person, cells that say little by themselves. */
const CELLS = {
  first_name: NAMES,
  middle_name: ['R', ...NAMES.slice(1)],
  last_name: NAMES,
  nickname: NAMES,
  other_last_name: NAMES,
  suffix: ['Jr', 'III', 'Sr.'],
  full_name: ['Rock Hill', 'Zuvateki Bo', 'Summer Day'],
  other_name: ['Rock Hill', 'Zuvateki Bo', 'Summer Day'],
  parent_name: ['Rock Hill', 'Zuvateki Bo', 'Summer Day'],
  dob: ['19800317', '23.11.1987', '2004-02-09'],
  birth_year: ['1980', '1951', '2004'],
  birth_month: ['3', '11', 'May'],
  birth_day: ['7', '23', '30'],
  email: ['a@example.com', 'zuva@example.com', 'q7@example.com'],
  phone: ['55448219', '22 4471 9034', '5550142'],
  address: ['Im Winkel', '12 Anger', 'Rose Cottage'],
  street_number: ['117', '9', '21b'],
  address_2: ['Rear', 'Floor 2', '4B'],
  unit: ['4B', '12', '301'],
  city: ['Hope', 'Zuvateki', 'Reading'],
  postcode: ['97458', '1011', 'LS1 4AB'],
  city_state_zip: ['Hope, AR 71801', 'Zuvateki, OR', 'Reading, PA'],
  id_number: ['4471x90342', '30412', '219099999'],
}

test('every header of every field and glossary: what is mapped is hidden and kept out, and the header stays', () => {
  const identifying = Object.entries(FIELD_PHRASES).filter(([, [kind]]) =>
    /name|birth|mail|phone|street|place|post/.test(kind),
  )
  expect(Object.keys(CELLS)).toEqual(expect.arrayContaining(identifying.map(([field]) => field)))
  const lists = [
    ...Object.values(FIELD_PHRASES).map(([, list]) => list),
    ...Object.values(ID_PHRASES),
    ...GLOSSARIES.flatMap(({ words }) => words.split(/[;\n]/).map((line) => line.split(': ')[1] ?? '')),
    'Mãe, Niño, Schüler, APE_PAT, APE_MAT, Né(e) le, Hausnr.',
  ]
  const phrases = new Set(lists.flatMap((list) => list.split(/,\s+/)).filter(Boolean))
  const faults = []
  let mapped = 0
  for (const phrase of phrases) {
    const header = phrase[0].toUpperCase() + phrase.slice(1)
    const { holds, kind } = classifyLabel(header)
    const cells = CELLS[holds] ?? CELLS.street_number
    const beside = kind === 'name' ? ['DOB', '1990-04-12'] : ['Surname', 'Okafor']
    const street = holds === 'address' ? ['Amount', '25'] : ['Street', '1 Elm St']
    const headers = [beside[0], street[0], header]
    const rows = cells.map((cell) => [beside[1], street[1], cell])
    const text = WRITERS.tsv(headers, rows)
    const inText = detect(text)
    const isReplaced =
      inText.some(({ start }) => start < text.indexOf('\n')) || withoutPlainHeadings(header, detect(header)).length > 0
    // Some columns are mapped only before another, as a particle is before its surname.
    const turned = {
      label: 'a',
      headers: headers.toReversed(),
      rows: rows.map((row) => row.toReversed()),
      rowNumbers: [2, 3, 4],
    }
    const beforeSurname = { ...turned, headers: [header, 'Surname'], rows: NAMES.map((name) => ['van der', name]) }
    const isMapped = [turned, beforeSurname].some((one) =>
      guessMapping(one).mapping.columns.some(({ column }) => column === 0),
    )
    if (isKnownHeader(header) && isReplaced) faults.push(`${header}: replaced`)
    // Without their accents these are given names, and hiding comes first.
    if (isMapped && !/^(?:Mae|Nino)$/.test(header) && withoutPlainHeadings(header, detect(header)).length > 0)
      faults.push(`${header}: mapped, yet replaced`)

    const table = { label: 'a', headers, rows, rowNumbers: [2, 3, 4] }
    const { mapping } = guessMapping(table)
    if (!CELLS[mapping.columns.find(({ column }) => column === 2)?.field]) continue
    mapped++
    const covers = (found, from, cell) =>
      [...cell].every(
        (letter, at) => /\W/.test(letter) || found.some(({ start, end }) => start <= from + at && from + at < end),
      )
    for (const cell of cells) {
      if (!covers(inText, text.indexOf(`\t${cell}\n`) + 1, cell)) faults.push(`${header}: ${cell} in text`)
      if (!covers(detect(cell, { field: header }), 0, cell)) faults.push(`${header}: ${cell} in a file`)
    }
    if (/text|number|trait|^date/.test(classifyColumns([{ table, mapping }])[0][2])) faults.push(`${header}: shared`)
  }
  expect(faults).toEqual([])
  expect(mapped).toBeGreaterThan(400)
}, 60_000)

test('a header that is understood stays though no field takes it, and a file named after a person does not', () => {
  expect(withoutPlainHeadings('Matrícula', detect('Matrícula'))).toEqual([])
  expect(withoutPlainHeadings('Schuler', detect('Schuler'), true)).toHaveLength(1)
})

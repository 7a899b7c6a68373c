import { execFileSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { packagePath } from '../../../platform/package.ts'
import { createSession, protect, protectAsync, protectData } from '../../replace/session.ts'
import { frequentWords } from '../tagger/model-data.ts'
import { readTokens, tagNames } from '../tagger/tagger.ts'
import { PADDING, Tokens } from '../tagger/tokens.ts'
import { LANGUAGES, markLanguages } from './identify.ts'

function languagesOf(text: string) {
  const tokens = new Tokens(text.length)
  readTokens(text, tokens, undefined)
  markLanguages(text, tokens, frequentWords())
  const all = Array.from(tokens.language.subarray(PADDING, tokens.limit), (language) => LANGUAGES[language])
  return all.filter((code, index) => code !== all[index - 1])
}

/** Puts « and » around what the tagger finds. Parts of an address that only commas and spaces part count as one. */
function marked(text: string) {
  const pieces = tagNames(text).reduceRight(
    (result, { start, end }) => `${result.slice(0, start)}«${result.slice(start, end)}»${result.slice(end)}`,
    text,
  )
  return pieces.replace(/»(,? ?)«/g, '$1')
}

describe('the language of each clause', () => {
  test.each([
    ['Ana de la Cruz and Pieter van der Berg met in Los Angeles.', ['en']],
    ['pt c/o sob, hx htn, on lisinopril and metoprolol', ['en']],
    ['<root><den type="str">4</den><alt type="str">5</alt><est type="str">6</est></root>', ['en']],
    ['No tengo dónde dormir esta noche.', ['es']],
    ['Não tenho onde dormir esta noite.', ['pt']],
    ['She left a note. Je ne reviendrai pas avant demain soir. We have not seen her since.', ['en', 'fr', 'en']],
    ['Ask Ирина about the rent.', ['en', 'ru', 'en']],
    ['Nie mam gdzie spać tej nocy.', ['other']],
    ['Мені нема де ночувати сьогодні.', ['other']],
  ])('%s', (text, expected) => {
    expect(languagesOf(text)).toEqual(expected)
  })
})

describe('names, and nothing else', () => {
  test.each([
    'Ayer vino «Inés Carrasco Vidal». Busca piso en «Getafe» porque el casero no renueva.',
    'dile a «marisol» que ya llegué',
    "Le frère d'«Amandine» loge au «14 rue des Tanneurs, 21000 Dijon». Relancer la préfecture.",
    'Der Mietvertrag von Frau «Kowalczyk» endet im Herbst. Sie zieht in die «Birkenallee 7» nach «Celle».',
    'Conversei com «Iracema dos Anjos» sobre o aluguel. Ela volta para «Olinda» amanhã.',
    'Domani accompagno «Ludovica Ferraro» a «Viterbo». Servono i documenti.',
    'Gisteren belde «Joost van den Akker» uit «Deventer». Huurtoeslag is aangevraagd.',
    'Вчера говорили с «Мариной Соколовой» о переезде в «Самару». Нужна справка.',
    '昨天「周雅琴」打电话来,说她已经搬到「成都」了。'.replaceAll('「', '«').replaceAll('」', '»'),
    'Wczoraj dzwoniła «Halina Zawadzka». Potrzebuje pomocy i mieszka teraz w «Toruniu».',
    'Nilizungumza na «Zawadi Mwakasege» kuhusu kodi ya nyumba.',
    'Met «Dana Whitlock» at noon. Su hermana «Noemí» todavía no ha llamado. Документы у «Павла».',
  ])('%s', (expected) => {
    expect(marked(expected.replace(/[«»]/g, ''))).toBe(expected)
  })

  test('a Chinese name that spells a word is known by its title', () => {
    expect(marked('亲爱的黄金女士,这位先生在等您。')).toBe('亲爱的«黄金»女士,这位先生在等您。')
  })

  test('traditional characters are read like simplified ones', () => {
    expect(marked('請聯繫張麗華,她會說明情況。')).toBe('請聯繫«張麗華»,她會說明情況。')
  })
})

describe('a script that cannot be read for names', () => {
  test.each([
    'اتصلت سلمى النجار أمس',
    'דיברתי עם נועה ברק אתמול',
    'कल सुनीता वर्मा ने फ़ोन किया',
    '昨日、佐藤美咲さんから電話がありました',
    '어제 박서준 씨가 전화했습니다',
    'เมื่อวานคุณสมศรีโทรมา',
    'ትናንት አልማዝ ደወለች',
    'გუშინ ნინო ბერიძემ დარეკა',
  ])('%s is hidden whole, with a warning, and comes back', (passage) => {
    const session = createSession()
    const text = `She wrote: "${passage}". Reply by Friday.`
    const safe = session.protect(text)
    expect(safe.text).toBe('She wrote: "<UNREAD_TEXT_1>". Reply by Friday.')
    expect(safe.warnings).toEqual([expect.stringMatching(/hidden whole.*a model.*a policy without names/)])
    expect(session.restore(safe.text).text).toBe(text)
  })

  test('takes a house number with it, leaves a value its own type, and crosses no cell', () => {
    expect(protect('شارع النخيل 25\tاكتب إلى salma@example.com\t40').text).toBe(
      '<UNREAD_TEXT_1>\t<UNREAD_TEXT_2> <EMAIL_1>\t40',
    )
  })

  test('a sign or a face made of such letters is no passage', () => {
    const text = 'It works now ¯\\_(ツ)_/¯ and the 2ª run took 5 µs.'
    expect(protect(text)).toEqual({ text, replacements: [], warnings: [] })
  })

  test('is warned of in data, and once in a stream', async () => {
    expect(protectData({ note: 'اتصلت سلمى أمس' }).warnings).toEqual([expect.stringContaining('(1 passage)')])
    const warnings = []
    const stream = createSession().protectStream({ onWarning: (warning) => warnings.push(warning) })
    const lines = Array.from({ length: 3 }, () => `اتصلت سلمى أمس\n${'All is well.\n'.repeat(900)}`)
    await ReadableStream.from(lines).pipeThrough(stream).pipeTo(new WritableStream())
    expect(warnings).toEqual([expect.stringContaining('hidden whole')])
  })

  test('has no realistic stand-in', () => {
    expect(protect('اتصلت سلمى أمس', { mode: 'realistic' }).text).toBe('<UNREAD_TEXT_1>')
  })

  test('stays under a policy without names', () => {
    expect(protect('اتصلت أمس', { policy: 'financial' })).toEqual({ text: 'اتصلت أمس', replacements: [], warnings: [] })
  })

  test('is left to a model only if that finds a name in the script', async () => {
    const finding = (name: string) => ({
      find: async (text: string) => {
        const start = text.indexOf(name)
        return start < 0
          ? []
          : [{ type: 'PERSON', start, end: start + name.length, confidence: 0.99, detector: 'model' }]
      },
    })
    const text = 'اتصلت سلمى أمس\n어제 박서준 씨가 전화했습니다'
    expect((await protectAsync(text, { model: finding('سلمى') })).text).toBe('اتصلت <PERSON_1> أمس\n<UNREAD_TEXT_1>')
    expect((await protectAsync(text, { model: finding('nobody') })).text).toBe('<UNREAD_TEXT_1>\n<UNREAD_TEXT_2>')
  })
})

test('any mix of scripts gives ordered spans, whatever was tagged before', () => {
  const pieces = [
    ...'王小明住在北京𠮷のسلام .,\n5',
    'Иван ',
    'пришёл ',
    "l'",
    'Amélie ',
    'está en ',
    'Straße ',
    'the ',
    '\ud840',
  ]
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''))
  const property = fc.property(texts, texts, (text, other) => {
    const found = tagNames(text)
    const edges = [0, ...found.flatMap(({ start, end }) => [start, end]), text.length]
    expect(edges).toEqual(edges.toSorted((a, b) => a - b))
    tagNames(other)
    expect(tagNames(text)).toEqual(found)
  })
  fc.assert(property, { numRuns: 500, seed: 1 })
})

test('English text reads the data of no other language', () => {
  const script = `
    const fs = process.getBuiltinModule('node:fs')
    const { readFileSync } = fs
    fs.readFileSync = (file, ...rest) => (console.log(String(file)), readFileSync(file, ...rest))
    const { detect } = await import('./dist/index.js')
    detect('José Ibáñez and Jürgen Weiß moved from San Luis Obispo to Baton Rouge.')`
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: packagePath('.'),
    encoding: 'utf8',
  })
  expect(output.match(/(?<=data\/tagger\/).*/g)?.sort()).toEqual([
    'frequent-words.js',
    'weights-english.js',
    'words-en.js',
  ])
})

test('all model data stays under 12 MB', () => {
  const folder = packagePath('data')
  const sizes = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
    (name) => statSync(join(folder, name)).size,
  )
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(12e6)
})

import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeText } from './decode.ts'
import { refuseGarbled } from './garbled.ts'

function read(bytes: Uint8Array): void {
  const { text, encoding } = decodeText(bytes, 'a.txt', { keepStrayBytes: true })
  refuseGarbled(text, encoding, 'a.txt')
}

test.each([
  ['windows-1251', 'Позвонить Марии Соколовой завтра.'],
  ['koi8-r', 'name,gift\nИван Петров,5'],
  ['cp866', 'Пациент Иван Петров'],
  ['windows-1253', 'Καλέστε τον Γιώργο'],
  ['windows-1255', 'להתקשר אל דוד לוי'],
  ['windows-1256', 'اتصل بمحمد عبد الله غدا'],
  ['gbk', '患者王建国，请联系李秀英。'],
  ['gbk', 'name,gift\n王建国,5\n李秀英,7'],
  ['big5', '請聯絡陳大文先生，他住在台北市。'],
  ['shift_jis', '山田太郎さんに電話してください。'],
  ['shift_jis', 'name,gift\n山田太郎,5\n佐藤花子,7'],
  ['euc-kr', '김민준 씨에게 전화하세요'],
  ['windows-1250', 'Zadzwoń do Pawła Małeckiego'],
  ['windows-1250', 'Zadzwoń do Łukasza'],
  ['macroman', 'Llamar a José Muñoz'],
  ['cp850', 'Herr Jürgen Kühn, Frau Grünberg'],
])('refuses %s: %s', (name, text) => {
  expect(() => read(iconv.encode(`${text}\n`, name))).toThrow('a.txt is not text in UTF-8')
})

test('refuses ISO 2022, which is all ASCII', () => {
  expect(() => read(Buffer.from('To \x1b$B;3EDB@O:\x1b(B\n'))).toThrow('is not text')
})

test.each([
  'A informação é de João Conceição, nº 5, 3º andar, 1ª porta.',
  'Elle a été décélérée, « hétérogénéité »… à «\xa0Évry\xa0», cœur.',
  '¿Qué? ¡Él! “Ñandú”—“sí”… 5 m³ a 20 °C, ±½, £40, £million, €5, Café™.',
  'Größe, Füße, „Äpfel“; päättää työtä; þýðing; Zoë Šimek, Žižek.',
  '•••••••• ———————— ××××××',
])('reads Windows-1252: %s', (text) => {
  expect(() => read(iconv.encode(`${text}\n`, 'windows-1252'))).not.toThrow()
})

test('reads UTF-8 with a character cut short', () => {
  expect(() => read(Buffer.concat([Buffer.from('Иван Петров 王'), Buffer.of(0xe5, 0xbb, 0x0a)]))).not.toThrow()
})

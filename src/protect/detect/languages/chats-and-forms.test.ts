import { describe, expect, test } from 'vitest'
import { detect } from '../detect.ts'

const bare = (text: string): string => text.replace(/[«»]/g, '')

/** Puts « and » around what is found. */
const marked = (text: string): string =>
  detect(text).reduceRight(
    (result, { start, end }) => `${result.slice(0, start)}«${result.slice(start, end)}»${result.slice(end)}`,
    text,
  )

describe.each(['', '[04.03.26, 09:12:40] «Selin»: ', '04/03/2026 09:12 - «Selin»: '])('a message after %j', (head) => {
  test.each([
    'wir sind jetzt im «ahornweg 14» bei familie «winter»',
    'mein onkel «tesfay» bringt die papiere und frau «vogel» kommt auch',
    'der «kwabena» sagt er hat keine zeit',
    'neue adresse ist «goetheplatz 7a» bitte ändern',
    'meine familie will nicht und mein bruder mag das nicht, der heimweg 20 minuten ist zu lang',
    'ich stehe auf parkplatz 12 und die familie kommt später, meine frau kocht',
    'soy la mamá de «yeiko» y vivo con la familia «rojas»',
    'mi prima «paz» vive en «plaza mayor 3»',
    'mi hermana vino ayer y mi primo trabaja, somos familia numerosa, es madre de acogida',
    'bonjour je suis la maman de «béni»',
    'je suis mère de famille, maman de jumeaux, mon fils aime ça et ma sœur viendra',
    'jarrive dans 5 min',
    'a «nhalim» trouxe os papeis e o tio «sambu» vem depois',
    'moro na «travessa do moinho 8» com a família «pinto»',
    'lavoro dalla famiglia «greco» in «piazza dante 4»',
    'signora buona sera, dottore serve la ricetta, mia mamma sta male',
    'ik ben onderweg 5 min, mijn zus wil niet, oom «tekle» komt ook',
    'мы живём на «лесной 7» у тёти «гали»',
    '«шерзод» уехал вчера, автобус приехал, электрик придёт',
    'мы переехали на другую 5 мая, врач сказал отдыхать, скинь скрин',
    '我让我老婆«秀兰»去拿药',
  ])('%j', (message) => {
    expect(marked(bare(head + message))).toBe(head + message)
  })
})

test.each([
  'Жалоб нет, осмотр проведён.\nФельдшер «Долгих»',
  'Жалоб нет, осмотр проведён.\nВрач Терапевт',
  'Keine Beschwerden mehr, Kontrolle in einer Woche.\nÄrztin «Winter»',
  '«Lusine Petrosyan»\n«7 rue des Lilas»\n\nMadame, je vous écris pour mon dossier.',
  'Abita in «via dei gelsi 14» con la madre',
  'Domiciliation : «12 bd de la Paix, boîte 3104»',
  'Tel. «0731 / 48 21 09-12»',
  'Zentrale «089 / 482109», danke',
  'Büro «+49 731 / 482109»',
  '[10/09/25, 12:20] «Marta»: mandami la data di nascita e il documento\n[10/09/25, 12:22] «Amina»: «02/11/1979», grazie',
  'Cod personal: «1790512384417»',
  'Her Romanian code, no. «1790512384417», is on file.',
  'Created: 1790512384417',
  'Utente com tosse, DN «14-02-1968», sem febre.',
  'Paciente con tos, F.N.: «14/02/1968», sin fiebre.',
  'Пациент с кашлем, ДР «14.02.1968», без температуры.',
  'la password era «Torino.1984» ma non funziona',
  'Das Schreiben zur BG-Nummer «41207//0093316» fehlt noch.',
  'Das Schreiben zu «41207//0093316» fehlt noch.',
])('hides %j', (expected) => {
  expect(marked(bare(expected))).toBe(expected)
})

test.each([
  'Nombre: «Ana Ruiz»\nOcupación: Reponedora\nDiagnóstico: Gonalgia',
  'ФИО: «Анна Седых»\nДолжность: Фасовщица\nДиагноз: Дорсопатия',
  'Name: «Jana Roth»\nBeruf: Kommissioniererin\nMiete: 640,00 EUR\nNachzahlung: 80 CHF',
  '老板拖欠工资3000欧元。居住证已过期。予克拉霉素口服，«王西林»口服后好转。',
  'Dolor en el abdomen, Murphy negativo, Rovsing negativo.',
  'Medikation: Ramipril 5 mg, L-Thyroxin 50. Kontrolle in einer Woche.',
  'Bitte bringen Sie die Mietschuldenfreiheitsbescheinigung mit.',
  'Assunto: Pedido de apoio\n\nPrezada «Marta»,\nSegue o pedido.',
  'Pat. «Weber» kommt morgen zur Kontrolle.',
  'Здравствуйте, всё получила. Спасибушки',
  // The same places may hold a person.
  'Persona a cargo: «Yusmeidero»\nDiagnóstico: «Okafor»',
  'Resultados de hoy: «Murphy» negativo, «Okafor» positivo.',
  'Gestern sprach ich mit «Pat». Sie kommt morgen.',
])('keeps the things in %j', (expected) => {
  expect(marked(bare(expected))).toBe(expected)
})

test.each(['«Лена»: «barsik1991»', '出生日期：«民國72年3月14日»', 'reviewers:\n  - «Min-jun Seo»\n'])('%s', (text) => {
  expect(marked(bare(text))).toBe(text)
})

test('a plate that begins with digits is hidden beside its label', () => {
  expect(['Licence plate', 'Price'].map((field) => detect('731 RWD', { field }).length)).toEqual([1, 0])
})

import { expect, test } from 'vitest'
import { detect } from '../detect.ts'

/** Puts « and » around what is found. */
const marked = (text: string) =>
  detect(text).reduceRight(
    (result, { start, end }) => `${result.slice(0, start)}«${result.slice(start, end)}»${result.slice(end)}`,
    text,
  )

test.each([
  'Entrevista con «Maribel». Toma Sertralina y Losartana. Empadronada desde 2019. Derivada a Salud Mental.',
  'Atendimento de «Jucélia», mãe de «Kauã». Recebe Bolsa Família. Cadastro Único. Usa Rivotril. Orientada.',
  'Nimmt Pantoprazol und Ibuflam. Dann kamen «Jasmin» und «Wendelgard».',
  'Prezado Sr. «Valadares»,\nObrigada pela resposta. Aguardo retorno.',
  'Hausbesuch bei Frau «Öztürk». Wohngeldantrag fehlt. Bei den Damen ist es anders.',
  'Abita in «via Garibaldi 14». Disoccupata. Permesso di Soggiorno scaduto.',
  'hoi «sanne», «joost» is anders te laat. Dan eten we om zes uur',
  'ты где? «дима» уже ждёт у метро',
  'Приём: «Зульфия». Разведена. Оформляет Пособие.',
  'Seguimiento: «Paz» vino con «Mohamed El Idrissi». «Luz» trae los papeles. Luz y gas pagados.',
  'Bitte «Heike» oder «jonas» anrufen. LG «Anke»',
  'Alles is geregeld. Groetjes, «Roos»',
  'Verbale: presenti «Rossi», «De Luca» e «Serena».',
  '«маша» отвезёт лекарства завтра',
  'Она живёт на «Лесной 4».',
  '«李娜»也来开会。',
  'manda o pix pro «thiaguinho»',
  'Positive Schirmer test. «Ivo» started on Mounjaro.',
  'We asked «Ana Ruiz» and Judge «Peter Novak».',
  'She worked with me at «Google» for a year.',
  'Yesterday «Rossmann» said that he is ready.',
  '«Narsingh» wrote this https://example.com/r/news/comments/a_long_title_of_the_post/?utm_source=x&utm_name=y',
  'id,note,city\n1,"a, b",«Leeds»\n2,,«Bath»',
  'Employer\tAge\r\n«Acme»\t4\r\n«Harvest»\t5',
  "INSERT INTO t (id, zip) VALUES (1, '«60614»'), (2, '«97209»');",
])('%j', (expected) => {
  expect(marked(expected.replace(/[«»]/g, ''))).toBe(expected)
})

import type { Language } from '../../../text/language.ts'

/** The words from which the formats build a place, such as "attachment 2, page 3, form field". */
const SPANISH: Record<string, string> = {
  attachment: 'adjunto',
  author: 'autor',
  body: 'cuerpo',
  bookmark: 'marcador',
  cell: 'celda',
  chart: 'gráfico',
  column: 'columna',
  comment: 'comentario',
  document: 'documento',
  drawing: 'dibujo',
  'embedded file': 'archivo incrustado',
  'embedded file at': 'archivo incrustado en',
  endnotes: 'notas finales',
  field: 'campo',
  file: 'archivo',
  footer: 'pie de página',
  footnotes: 'notas al pie',
  'form field': 'campo de formulario',
  formula: 'fórmula',
  'frame at': 'marco en',
  header: 'encabezado',
  'header or footer': 'encabezado o pie',
  'html body': 'cuerpo HTML',
  line: 'línea',
  link: 'enlace',
  'name of': 'nombre de',
  'notes slide': 'notas de diapositiva',
  page: 'página',
  paragraph: 'párrafo',
  picture: 'imagen',
  pivot: 'tabla dinámica',
  properties: 'propiedades',
  row: 'fila',
  settings: 'ajustes',
  sheet: 'hoja',
  slide: 'diapositiva',
  'slide layout': 'diseño de diapositiva',
  'slide master': 'patrón de diapositivas',
  subject: 'asunto',
  table: 'tabla',
  text: 'texto',
  'tracked change': 'cambio registrado',
  'unused text': 'texto sin usar',
  workbook: 'libro',
}

const LONGEST_FIRST = Object.keys(SPANISH).sort((one, other) => other.length - one.length)
const WORD = new RegExp(`\\b(?:${LONGEST_FIRST.join('|')})\\b`, 'gi')
const MAIL_HEADER = /([\w-]+) header$/

export function placeIn(language: Language, place: string): string {
  if (language === 'en') return place
  return place.replace(MAIL_HEADER, 'header $1').replace(WORD, (word) => SPANISH[word.toLowerCase()])
}

/** A value's place in a form begins with the name of the user's file, which stays as it is. */
export function readingPlaceIn(language: Language, place: string): string {
  return place.replace(/(, (attachment \d+|body|page \d+|text))+$/, (end) => placeIn(language, end))
}

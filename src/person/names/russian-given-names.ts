// Russian given names with their pet forms, in every case.
import { lazy } from '../../text/memoize.ts'
import { wordSet } from '../../text/word-list.ts'

const NAMES = `
  александр алексей анатолий андрей антон аркадий артем артур богдан борис вадим валентин валерий василий виктор виталий
  владимир владислав влад вячеслав геннадий георгий глеб григорий даниил данила денис дмитрий евгений егор иван игорь илья
  кирилл константин леонид максим матвей михаил никита николай олег павел петр руслан семен сергей станислав стас степан
  тимофей тимур федор эдуард юрий ярослав
  александра алена алина алиса алла анастасия анна валентина валерия варвара вероника виктория галина дарья диана евгения
  екатерина елена елизавета жанна зинаида зоя инна ирина карина кристина ксения лариса лидия людмила маргарита марина мария
  наталья наталия нина оксана ольга полина раиса светлана софья тамара татьяна ульяна юлия яна
  алеша антоша аня боря вадик валера ваня варя вася вика витя вова володя гоша гриша даня даша дима женя зина ира катя костя
  ксюша лена леня лера леха леша лиза люда люся маша миша митя надя настя наташа оля паша петя рита саша сеня серега сережа
  степа таня федя шура юля юра
  андрюха андрюша анюта валюша ванюша вован димон илюха илюша ириша катюха катюша колян костик надюша санек танюха танюша толик толян`
/** Some case of each is an everyday word too. */
const ALSO_WORDS =
  'вера надежда любовь лев роман слава света люба мила поля тома роза лилия коля толя валя галя саня соня гена рома'

function casesOf(name: string): string[] {
  const inflect = (stem: string, endings: string): string[] => [
    name,
    ...endings.split(' ').map((ending) => stem + ending),
  ]
  const stem = name.slice(0, -1)
  if (name.endsWith('а')) return inflect(stem, 'ы и е у ой ей')
  if (name.endsWith('я')) return inflect(stem, 'и е ю ей')
  if (/[йь]$/.test(name)) return inflect(stem, 'я ю ем е и')
  return inflect(name.replace(/(?<=пав)ел$/, 'л').replace(/нек$/, 'ньк'), 'а у ом е')
}

/** As in "Машка", "Катька", "Димочка" and "Оленька". */
function petFormsOf(name: string): string[] {
  const endings = name.endsWith('я') ? ['ька', 'ечка', 'енька'] : name.endsWith('а') ? ['ка', 'очка', 'енька'] : []
  return endings.map((ending) => name.slice(0, -1) + ending)
}

const sure = lazy(() => new Set([...wordSet(NAMES)].flatMap((name) => [name, ...petFormsOf(name)]).flatMap(casesOf)))
const doubtful = lazy(() => new Set([...wordSet(ALSO_WORDS)].flatMap(casesOf)))

/** Of a word in lower case. */
export function asRussianGivenName(word: string): 'name' | 'also-word' | undefined {
  const form = word.replaceAll('ё', 'е')
  return doubtful().has(form) ? 'also-word' : sure().has(form) ? 'name' : undefined
}

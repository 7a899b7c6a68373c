import { expect, test } from 'vitest'

import { roleOf } from './headers.ts'
import { refusalsInText } from './notes.ts'
import { readAnswer, refusalsNamedByList } from './words.ts'

const failing = (texts: string, holds: (text: string) => boolean) => texts.split('|').filter((text) => !holds(text))
const withholds = (note: string) => refusalsInText(note, 'notes').includes('all')

test('an answer with a negation is a no, unless it is a known yes or no answer at all', () => {
  const noes =
    "I’d prefer it if you didn’t|I wouldn't like that|Thanks but no|Mejor no|Lieber nie|No problem but no sharing"
  expect(failing(noes, (text) => readAnswer(text) === 'no')).toEqual([])
  expect(failing('No problem!|Yes, no objection|Kein Problem', (text) => readAnswer(text) === 'yes')).toEqual([])
  expect(failing("Didn't answer|Haven't asked yet|N/A", (text) => readAnswer(text) === 'pending')).toEqual([])
})

test('a list named for those who asked to be removed refuses', () => {
  const lists =
    'Asked to be removed|removal_requests_2026|Wants to be taken off|Remove from list|Solicitudes de baja|Asked not to be contacted'
  expect(failing(lists, (name) => refusalsNamedByList(name).includes('all'))).toEqual([])
  const others =
    'Duplicates removed from list|Snow removal requests|Asked to be removed from the rota|Members without removal requests'
  expect(failing(others, (name) => refusalsNamedByList(name).length === 0)).toEqual([])
})

test('unsubscribing from everything withholds in each language', () => {
  const all =
    "Solicitó la baja de todas nuestras comunicaciones|Baja de todo|S'est désinscrite de toutes les communications|Von allem abgemeldet|Descadastrado de tudo|Disiscritta da tutte le comunicazioni|Afgemeld voor alle communicatie|Отписалась от всего|退订所有"
  expect(failing(all, withholds)).toEqual([])
  expect(failing('Pidió la baja del boletín|No pidió la baja de todas las listas', (note) => !withholds(note))).toEqual(
    [],
  )
})

test('a no about someone else, a time or a perk withholds nobody', () => {
  const others =
    'Kein Kontakt zur Mutter|Geen contact met familie|Non contattare la moglie|Não contactar o empregador|Ne pas contacter le soir|Cancelled all listed shifts|Wondered why we never contact him'
  expect(failing(others, (note) => !withholds(note))).toEqual([])
  expect(
    failing(
      'Não contactar o empregador nem ela|Non contattare il marito né lei|Kein Kontakt, Vater rief an',
      withholds,
    ),
  ).toEqual([])
  expect(['Opt out of T-shirt', 'Lunch opt-out', 'Opt out of everything'].map(roleOf)).toEqual([
    undefined,
    undefined,
    'optOut',
  ])
})

test('a yes in two languages is a yes, and an unanswered choice is none', () => {
  expect(['Sí / Yes', 'Yes/Oui', 'Yes / No'].map((cell) => readAnswer(cell) === 'yes')).toEqual([true, true, false])
})

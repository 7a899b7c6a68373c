import { expect, test } from 'vitest'
import { CLIENTS, csv, HEADER, scratchWorkspace } from '../../../test/support/workspace.ts'
import { findConsentColumns } from './consent-columns.ts'
import { withholdingReason } from './decide-consent.ts'
import { ConsentGate } from './gate.ts'
import { consentReader } from './read-consent.ts'
import { refusalReader } from './row-refusals.ts'
import { readScope } from './scopes.ts'

const TODAY = { today: '2030-01-01', requireConsent: false, destination: 'csv' }
const list = (text) => text.split(/\||\n */)

/** What a `Header=cell` pair, or a note, keeps the person out of. */
function keptFrom(pair) {
  const [header, cell] = pair.includes('=') ? pair.split('=') : ['Notes', pair]
  const [headers, cells, mapping] = [[header], [cell], { columns: [] }]
  const { columns } = findConsentColumns({ label: 'crm.csv', headers, rows: [cells], rowNumbers: [2] }, {}, mapping)
  if (withholdingReason([consentReader(columns)(cells)], TODAY)) return 'all'
  const refusals = refusalReader({ headers, mapping, consent: columns })(cells)
  return refusals.some(({ kind }) => kind === 'share') ? 'releases' : 'nothing'
}

test('a no to research, sharing or the use of data keeps a person out of releases', () => {
  const wordings = list(`No data sharing|Opted out of research|Do not use her data for research|No research please
    Declined to participate in the evaluation|Does not want to be part of the evaluation study|Research: no
    Withdrew from the study 3/2025|Not for research|Research opt-out|Refuses any research use|Evaluation - declined
    Lovely call. Doesn't wish to take part in research|Exclude from evaluation|Objects to use of his data
    Said no to the impact study|Research use not permitted|Asked not to be included in any studies|No information sharing
    Happy to get mail but no research|Keep her out of the evaluation|Did not consent to research|Data not to be used for analysis
    No quiere participar en el estudio|No usar sus datos para investigación|Refuse de participer à l'étude|Pas de partage de données
    Keine Datenweitergabe|Teilnahme an der Studie abgelehnt|Não quer participar da pesquisa|Non vuole partecipare alla ricerca
    Wil niet meedoen aan onderzoek|Status=Opted out of research|Tags=Board; No research|No research=Y|Declined evaluation=Yes
    Exclude from research=x|OK for research=No|Study status=Withdrawn|Research participation=Declined|ResearchOptOut=TRUE`)
  expect(wordings.filter((one) => keptFrom(one) === 'nothing')).toEqual([])
  expect(wordings.slice(1, 6).map(keptFrom)).toEqual(Array(5).fill('releases'))
})

test('other talk of research or of declining keeps nobody out', () => {
  const wordings =
    list(`Works in cancer research|Interested in research|No evaluation needed|Card declined|Research assistant
    Declined a research job|Research grant declined|Card declined for study fee|Has not opted out of research
    No objection to research|Agreed to take part in the study|Evaluation not yet done|Evaluation cancelled|Withdrew from her studies
    Declined Bible study|Refused psychiatric evaluation|Does not want to share a room|No car sharing|Did not finish the evaluation
    Does not use email|Retired researcher, no children|Declined the gala, funds research|Trabaja en investigación|No study group this week
    Research=No|Evaluation status=Not started|No research=N|OK for research=Yes|No. of studies=2|Tags=Research; No pets`)
  expect(wordings.filter((one) => keptFrom(one) !== 'nothing')).toEqual([])
})

test.each(['Notes', 'Status', 'Extra'])('a no to research under %s outlasts its column', async (header) => {
  const space = scratchWorkspace()
  const noted = CLIENTS.map((row, at) => `${row},${at === 0 ? 'Opted out of research' : ''}`)
  for (const text of [csv(noted, `${HEADER},${header}`), csv(CLIENTS, HEADER)]) {
    await space.run({ 'clients.csv': text })
    const withheld = (to) => [...new ConsentGate(space.open(), to).judged()].some((one) => one.withheld === 'revoked')
    expect([withheld('csv'), withheld('share')]).toEqual([false, true])
  }
})

const covers = (scope, occasion) =>
  !withholdingReason([{ status: 'granted', scope: readScope(scope) }], { ...TODAY, requireConsent: true, ...occasion })

test.each([
  ['csv,salesforce', 'internal only, no research|All except research|All, except research|No research, internal only'],
  [
    'csv,salesforce',
    'Internal use only|Everything but sharing|All (research not allowed)|All except research and evaluation',
  ],
  ['csv,salesforce', 'internal, sharing, no research|Todo excepto investigación|internal, research (no)'],
  ['csv,salesforce,share', '|*|All, no restrictions|All except photos|internal and research'],
  ['share', 'Research only|research, no marketing'],
  ['csv', 'csv, not Salesforce'],
  [
    '',
    'No research|All except the county|All, except the county|Not internal|research, but not the county|All except export',
  ],
])('a scope covers "%s": %s', (expected, scopes) => {
  const covered = (scope) =>
    ['csv', 'salesforce', 'share'].filter((destination) => covers(scope, { destination })).join()
  expect(list(scopes).filter((scope) => covered(scope) !== expected)).toEqual([])
})

test("an exception holds against the recipe's purpose", () => {
  expect(covers('All except research', { purpose: 'case management' })).toBe(true)
  expect(covers('All except research', { purpose: 'research' })).toBe(false)
  expect(covers('All except marketing', { purpose: 'marketing' })).toBe(false)
})

test('a no to research or sharing is read in Chinese too', () => {
  const noes =
    list(`不同意参加研究|拒绝参与研究|请勿将我的资料用于研究|不願意參加評估|已退出研究|不要分享我的信息|研究：否
    备注=不参加研究|是否同意参加研究=否|拒绝研究=是`)
  expect(noes.filter((text) => keptFrom(text) === 'nothing')).toEqual([])
  const others = list('同意参加研究|她是研究生|不想读研究生|不反对研究|没有退出研究|是否同意参加研究=是|拒绝研究=否')
  expect(others.filter((text) => keptFrom(text) !== 'nothing')).toEqual([])
})

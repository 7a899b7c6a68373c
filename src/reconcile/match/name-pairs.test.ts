import { expect, test } from 'vitest'
import { reconcile } from '../run/reconcile-rows.ts'

// Invented people, model-labelled. "First|Last" stands in two columns, and any other name in one.
const HOME = { address: '72 Quarry Lane, Dayton, OH 45402', phone: '937-555-0142' }
const BORN = { dob: '1984-07-19' }

async function outcomes(left, right, more = {}) {
  const columns = [left, right].some((name) => name.includes('|'))
    ? ['first_name', 'last_name', 'full_name']
    : ['full_name']
  const rowOf = (name) => {
    const [first_name, last_name] = name.split('|')
    const cells = name.includes('|') ? { first_name, last_name } : { full_name: name }
    return { ...Object.fromEntries(columns.map((column) => [column, ''])), ...cells, ...HOME, ...more }
  }
  const mapping = Object.fromEntries(columns.map((column) => [column, column]))
  const found = []
  for (const names of [
    [left, right],
    [right, left],
  ]) {
    const { people, review } = await reconcile(names.map(rowOf), { mapping })
    found.push(people.length === 1 ? 'merged' : review.length > 0 ? 'queued' : 'left')
  }
  return [...new Set(found)].join(' or ')
}

const pairs = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' / '))

test.each(
  pairs(`
    Hoang Thi Mai / Hoang Thi Nga
    Chukwuma Obi / Chukwuda Obi
    Carpenters Local 14 / Carpenters Local 41
    Class of 1971 / Class of 1981
    Hoang|Thi Mai / Hoang|Thi Nga
    Thi Mai|Hoang / Thi Mai Anh|Hoang Le
    Vo Minh Anh / Vo Anh Minh
    Đỗ Thị Thúy / Đỗ Thị Thùy
    Thúy|Đỗ / Thùy|Đỗ
    Trần Văn Hưng / Trần Văn Hùng
    Thu|Bui / Tu|Bui
    Park Ji Hoon / Park Ji Hyun
    Jihoon|Park / Jiheon|Park
    Park|Jihoon / Park|Seojun
    Choi Seo-yeon / Choi Seo-hyeon
    Chen Jiahui / Chen Jiahua
    Zixuan|Liu / Ziyuan|Liu
    Liu|Zixuan / Liu|Ziyuan
    Lau Ka Wai / Lau Ka Fai
    Goh Kok Leong / Goh Kok Keong
    Huang Wei Ming / Huang Ming Wei
    李伟 / 李薇
    김서연 / 김서현
    Md Shakil Miah / Md Jamil Miah
    Mst Nasrin Akter / Mst Nasima Akter
    Abdul Malik Shah / Abdul Khaliq Shah
    Siti Aminah binti Yusof / Siti Aishah binti Yusof
    Ahmed Yusuf Warsame / Ahmed Yasin Warsame
    Liza|Qureshi / Lisa|Qureshi
    Berta Crane / Bertha Crane
    Shahram|Nouri / Shahrad|Nouri
    Ugochi Obi / Ugomchi Obi
    Sunita|Rao / Sujita|Rao
    Amna|Qureshi / Amina|Qureshi
    Adeyemi Folake / Adeyemi Funmilayo
    Adeyemi Oluwatobi / Adeyemi Oluwatomi
    Eze Chinedu / Eze Chinelo
    Kovacs Peter / Kovacs Pal
    Sato Haruki / Sato Haruka
    Thomas Anil / Thomas Sunil
    Gurpreet Singh Gill / Gurpreet Kaur Gill
    Harpreet|Sandhu / Manpreet|Sandhu
    Ivanov Ivan Petrovich / Ivanov Ivan Sergeevich
    Pedro Alves Costa / Pedro Alves Rocha
    Pedro|Alves Costa / Pedro|Alves Rocha
    Pedro Alves Costa Neto / Pedro Alves Costa
    Ana Sofia Mejia / Ana Lucia Mejia
    Jean Paul Moreau / Jean Luc Moreau
    Henry Ashby Crane / Henry Lowell Crane
    Henry A. Crane / Henry Lowell Crane
    Henry Crane (son) / Henry Crane
    Henry Crane (dad) / Henry Crane (son)
    Henry Crane - Sr / Henry Crane - Jr
    Henry|Crane-Jr / Henry|Crane-Sr
    Henry Crane, son / Henry Crane
    Henry Crane Son / Henry Crane
    Henry Crane 2 / Henry Crane
    Henry Crane #2 / Henry Crane #1
    Henry Crane +1 / Henry Crane
    Henry Crane (age 9) / Henry Crane
    Henry Crane (plumber) / Henry Crane (teacher)
    Henry Crane '61 / Henry Crane '94
    Henry Crane (Edith) / Edith Crane
    Henry Crane's daughter / Henry Crane
    Guest of Henry Crane / Henry Crane
    Henry (Twin A)|Crane / Henry (Twin B)|Crane
    Little Henry Crane / Henry Crane
    Mrs. Henry Crane / Henry Crane
    Mrs Henry|Crane / Henry|Crane
    Wei (David) Zhao / Wei (Kevin) Zhao
    Edith Crane / Edith Crane Charitable Fund
    Edith|Crane / Edith|Crane Revocable Trust
    Edith Crane / Edith Crane, LLC
    Edith Crane / The Edith Crane Family
    Edith Crane / Edith & Henry Crane
    Edith|Crane / Edith and Henry|Crane
    Edith & Henry Crane / Edith & Harold Crane
    Mr. and Mrs. Henry Crane / Henry Crane
    Crane Family Trust / Crane Family Foundation
    Scout Troop 112 / Scout Troop 113
    Dayton Garden Club / Dayton Garden Club Auxiliary
    Anonymous / Anonymous
    Anonymous|Donor / Anonymous|Donor
  `),
)('%s is not merged with %s, even with one birth date', async (left, right) => {
  expect(await outcomes(left, right)).toMatch(/^(queued|left)$/)
  expect(await outcomes(left, right, BORN)).toMatch(/^(queued|left)$/)
})

test.each(
  pairs(`
    Dawit Kebede / Kebede Dawit
    Farhad|Nouri / Farnad|Nouri
    Omar Said / Said Omar
    Luis Mora Vega / Luis Vega Mora
    Wei Goh / Wei Ling Goh
    Md Miah / Md Shakil Miah
    Edith Crane / Edith Crane Roofworks
    Edith|Hansen / Edith|Hanson
    Board Liaison Edith Crane / Edith Crane
    Edith Crane, Program Lead / Edith Crane
    Edith Crane (Rotary) / Edith Crane
    Mr. and Mrs. Henry Crane / Edith and Henry Crane
    Tripp Crane / Henry Crane III
    R. Meena / Meena Raghavan
    Rose and Grant / Rose & Grant LLP
    Crane Hardware Inc / Crane Hardware LLC
  `),
)('%s and %s are put to a reviewer', async (left, right) => expect(await outcomes(left, right)).toBe('queued'))

test.each(
  pairs(`
    Hoang Thi Mai / Mai Hoang
    Md. Shakil|Miah / Mohammad Shakil|Miah
    Carpenters Local 14 / CARPENTERS LOCAL #14
    Hoang Thi Mai / Thi Mai|Hoang
    Hoàng Thị Mai / Hoang Thi Mai
    Nguyễn Thị Hoà / Nguyễn Thị Hòa
    Vo Minh Anh / Minh Anh|Vo
    Park Ji Hoon / Jihoon Park
    Park Ji-hoon / Ji Hoon|Park
    Lau Ka Wai / Lau, Ka-Wai
    Chen Jia Hui / Jiahui|Chen
    陈佳慧 / Jiahui Chen
    Kovacs Peter / Peter Kovacs
    Md Shakil Miah / Md. Shakil Miah
    Md Shakil Miah / Mohammad Shakil Miah
    Md Shakil Miah / Md Shakil|Miah
    Luis Mora Vega / Luis Mora
    Luis Martin Vega / Luis Martin
    Luis Mora Vega / Luis|Mora-Vega
    Ana Sofia Mejia Rios / Ana Sofia|Mejia Rios
    Maria de los Angeles Ruiz / Maria de los Angeles|Ruiz
    Pieter van der Meer / Pieter Vandermeer
    Henry Lowell Crane / Henry L. Crane
    Henry Lowell Crane / Henry Crane
    Henry Lowell Crane / Crane, Henry Lowell
    Henry Crane (Jr.) / Henry Crane, Jr
    Henry Crane / Henry Crnae
    Henry Crane / Hnery Crane
    Henry Crane / Hank Crane
    Henry Crane '94 / Henry Crane
    Edith Crane, CPNP-PC / Edith Crane
    Edith Crane, Ph.D., R.N. / Edith Crane
    EDITH CRANE, RN / Edith Crane
    Edith|Crane, LMFT / Edith|Crane
    Edith Crane (she/her) / Edith Crane
    Edith Crane (deceased) / Edith Crane
    Edith Crane - Board Member / Edith Crane
    Edith Crane 11/02/2024 / Edith Crane
    Rev. Dr. Edith Crane / Ms Edith Crane
    Mrs. Edith Crane / Edith Crane
    Frau Dr. med. Edith Crane / Edith Crane
    Edith "Birdie" Crane / Birdie Crane
    Edith (Birdie)|Crane / Birdie|Crane
    Edith Crane aka Birdie Crane / Birdie Crane
    Edith Crane (Wexler) / Edith Wexler
    Edith Crane (née Wexler) / Edith Wexler
    Edith Church / Church, Edith
    Charity Moyo / Charity|Moyo
    Edith & Henry Crane / Crane, Henry and Edith
    Edith and Henry|Crane / Henry & Edith Crane
    Bob & Sue Crane / Susan and Robert Crane
    Edith Wexler & Henry Crane / Henry Crane and Edith Wexler
    Juan y Rosa Mora / Rosa & Juan Mora
    Mr. & Mrs. Henry Crane / Mr and Mrs Henry Crane
    The Crane Family / Crane Household
    The Dayton Growers Assn. / Dayton Growers Association, Inc.
    Crane & Sons Roofing, L.L.C. / Crane and Sons Roofing
    St. Anne's Church / Saint Annes Church
    Ma. Luisa|Mora / Maria Luisa|Mora
    Meilin|Khoo / Mei Lin Khoo
    Summit Bell Co / Summit Bell Company, Inc.
    Smith and Rowe / Smith & Rowe LLP
    Elizabeth Crane / Elisabeth Crane
    Acme Co. / The Acme Company
  `),
)('%s merges with %s', async (left, right) => expect(await outcomes(left, right)).toBe('merged'))

test.each([
  ['Hasan Karimi', 'Hosein Karimi', 'queued'],
  ['Mohammad Hasan|Karimi', 'Mohammad Hosein|Karimi', 'queued'],
  ['Mia|Tolland', 'Mya|Tolland', 'queued'],
  ['Jack|Tolland', 'John|Tolland', 'queued'],
  ['Rev. Canon Hugh Tolland', 'Hugh Tolland', 'merged'],
  ['Ewan MacAllister', 'Ewan McAllister', 'merged'],
])('with one recent birth date, %s and %s are %s', async (left, right, outcome) => {
  expect(await outcomes(left, right, { dob: '2004-02-17' })).toBe(outcome)
})

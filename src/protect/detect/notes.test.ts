import { describe, expect, it } from 'vitest'
import { detect } from './detect.ts'

const visible = (text: string): string =>
  detect(text).reduceRight((rest, { start, end }) => `${rest.slice(0, start)}█${rest.slice(end)}`, text)

describe('hurried notes and records', () => {
  it.each([
    ['Nights: Bed 7 Adeyanju declined supper; Sunny fell, no injury.', ['Adeyanju', 'Sunny']],
    ['Obs done. Bao (CNA) rang granddaughter Meadow at noon.', ['Bao', 'Meadow']],
    ['Lives alone. hsb tamerlan does the shopping.', ['tamerlan']],
    ['Has asthma. dtr fatumata handles calls.', ['fatumata']],
    ['tc w/ mother, she says jadriel skipped class again', ['jadriel']],
    ['Mum: hes staying at siobhans tonight', ['siobhans']],
    ['Seat them next to the Bergstroms.', ['Bergstrom']],
    ['INFO lookup query="wren oduya" field=patient_name hits=2', ['wren', 'oduya']],
    ['GET /find?by=last_name&q=stone 200', ['stone']],
    ['Could June drive on the weekend?', ['June']],
    ['hola nacho, ya llegaste?', ['nacho']],
    ['Ticket issued to BRZEZINSKI/HALINA MRS today', ['BRZEZINSKI', 'HALINA']],
    ['1.OKAFOR/DANIELMR', ['OKAFOR', 'DANIEL']],
    ['SUBJ DARNELL PRUITT B/M 07/22/79 ON FOOT', ['PRUITT', '07/22/79']],
    ['In memory of our founder (March 14, 1936 – January 2, 2023)', ['March 14', '1936']],
    ["She was born on New Year's Eve 1971.", ['New Year', '1971']],
    ['Hij is jarig op 9 oktober 2014.', ['9 oktober']],
    ['他的生日是十一月三号。', ['十一月三号']],
    ['Opened by Lucía Ferreyra (lferreyra) this morning', ['lferreyra']],
    ['New starter: login mvantol, desk 4', ['mvantol']],
    ['GET /users/linh.pham?tab=2', ['linh', 'pham']],
    ['User: palebadger logged out', ['palebadger']],
    ['Password: greymarmot expires soon', ['greymarmot']],
    ['She now rents in Spring, TX with her aunt.', ['Spring']],
    ['he turned up at 482 maple last nite', ['482', 'maple']],
    ['Она живёт на Садовой 17. Нужна помощь.', ['17']],
    ['7|Fonoti|Malia|1991-06-12|open\n8|Green|Summer|1984-02-27|closed', ['1991', '1984']],
  ])('hides the values in %j', (text, values) => {
    for (const value of values) expect(visible(text)).not.toContain(value)
  })

  it.each([
    ['Pt seen. Continue Humira. Calprotectin 388 µg/g.', ['Calprotectin 388 µg/g'], []],
    ['Aoife Brennan has coeliac disease; Tanner stage 2, Beighton score 5.', ['Beighton score 5'], ['Brennan']],
    ['Test      Result     Reference Range\nFerritin       9.2      13-150', ['13-150'], []],
    ['Howell-Jolly bodies seen. Told Ana Okafor.', ['Howell-Jolly'], ['Okafor']],
    ['He lives on Tamarack Street. Root Cause: wet floor.', ['Root Cause'], ['Tamarack']],
    ['Attending: Chidi Okafor, MD', [', MD'], ['Okafor']],
    ['INFO lookup q="garden hose" field=product_name', ['garden hose'], []],
    ['my mom doesnt know, she says tylenol helped', ['doesnt', 'tylenol'], []],
    ['Vive en Calle Pino 8, 3º A. Toma Enalapril.', ['Toma Enalapril'], ['Pino', '3º']],
    ['Elle habite 4 impasse du Moulin. Maladie de Parkinson.', ['Maladie de Parkinson'], ['Moulin']],
    ['Mora na Travessa da Paz 9, CEP 50710-330. Usa Sinvastatina.', ['Usa Sinvastatina'], ['50710']],
    ['Il loge au 9 rue du Bac. Maladie de Crohn.', ['Maladie de Crohn'], ['Bac']],
    ['Vive en Calle Pino 8. Fuenlabrada.', [], ['Pino', 'Fuenlabrada']],
    ['hey jonas, ist annika im Lager?', ['im Lager'], ['annika']],
    ['RP DIAZ, MARIO STATES SUSP KEVIN DOYLE W/M LEFT', ['STATES SUSP'], ['MARIO', 'KEVIN', 'DOYLE']],
    ['Соседка Петрова живёт одна.', ['Соседка'], ['Петрова']],
  ])('ends a value where it ends in %j', (text, kept, hidden) => {
    for (const words of kept) expect(visible(text)).toContain(words)
    for (const value of hidden) expect(visible(text)).not.toContain(value)
  })

  it.each([
    'Would April work for the audit?',
    'ciao ragazzi, a domani',
    'he showed up at 1130 again',
    'We support TCP/IP and INPUT/OUTPUT ITEMS.',
    'user: please reset the counter',
    'Check the login page, then the login form.',
    'The lease ran June 1, 2019 - 2024.',
  ])('leaves %j', (text) => expect(visible(text)).toBe(text))
})

describe('values that are folded, spelled out or barely labelled', () => {
  it.each([
    ['{"resourceType":"Patient","name":[{"family":"Parata","given":["Tama","Rock"]}]}', ['Tama', 'Rock']],
    ['Surname ___Tsosie___ First ___Winter___', ['Tsosie', 'Winter']],
    ['Date of birth: Day 14 Month 03 Year 1988', ['14', '03', '1988']],
    ['DOB Month __11__ Day __23__ Year __1979__', ['11', '23', '1979']],
    ['BEGIN:VCARD\r\nEMAIL;TYPE=HOME:tove.k@exam\r\n ple.com\r\nEND:VCARD', ['tove', 'ple']],
    ['> write to tove.k@example\n> .com today', ['tove', 'example']],
    ['It is spelled K E O G H, thanks.', ['K E', 'G H']],
    ['Ana Thwaite. T, H, W, A, I, T, E.', ['H, W', 'T, E']],
    ['We closed policy HX 771 3058 last week.', ['HX', '771', '3058']],
    ['{"phone":{"old":"5035550117","new":"5035550162"}}', ['5035550117', '5035550162']],
    ['find her on TikTok under mina_r04', ['mina_r04']],
    ['baby kairo b. 3/9/24 feeding well', ['3/9/24']],
    ['pan Marek Sowa, ur. 21.06.1975, czeka', ['21.06']],
    ['> pay into account 77302\n> 416, please', ['77302', '416']],
    ['Minutes\nAbsent: Hope\n1. Budget', ['Hope']],
    ['Ella nació el treinta y uno de marzo de dos mil doce en casa.', ['treinta', 'marzo', 'doce']],
    ['Il est né le quatorze juillet 1998.', ['quatorze', '1998']],
    ['mano fala pro joãozinho trazer a chave', ['joãozinho']],
  ])('hides the values in %j', (text, values) => {
    for (const value of values) expect(visible(text)).not.toContain(value)
  })

  it.each([
    ['Tell Lorraine I moved.', ' I moved'],
    ['Options are A B C D and the grades were B A C B.', 'A B C D and the grades were B A C B'],
    ['Last name ______ First name ______ Phone ______', 'First name ______ Phone'],
    ['pay into account 7730241\n2. Call back', '2. Call'],
    ['a vizinha deixou a farinha com a sobrinha', 'farinha'],
    ['-rw-r--r-- 1 root staff 7340032 Mar  9 10:15 dump.sql', '7340032'],
    ["Mme Anne Roux, maladie d'Alzheimer, sous Doliprane.", 'Alzheimer'],
    ['He was stopped at noon. Miranda warning read.', 'Miranda'],
    ['адрес: ул. Мира, д. 3, кв. 9, Самара. Паспорт 3605 112844.', 'Паспорт'],
    ['Chị Trần Thị Mai cần hỗ trợ.', 'Chị'],
  ])('keeps what is harmless in %j', (text, harmless) => {
    expect(visible(text)).toContain(harmless)
  })
})

import { expect, test } from 'vitest'
import { detect } from '../detect.ts'

const bare = (text: string): string => text.replace(/[{}]/g, '')

/** Puts braces around what is found. */
const marked = (text: string): string =>
  detect(text).reduceRight(
    (result, { start, end }) => `${result.slice(0, start)}{${result.slice(start, end)}}${result.slice(end)}`,
    text,
  )

test.each([
  'Sturzprotokoll Nachtdienst\nDie Bewohnerin hat gut geschlafen.',
  'AANMELDFORMULIER THUISHULP\nAchternaam: {Veenstra}\nZij heeft hulp nodig bij het koken.',
  'Erstgespräch 3. Februar 2025\nSie kam allein und war pünktlich.',
  'Evaluatiegesprek 9 april 2024\nHet gaat goed met haar en ze valt onder de Jeugdwet.',
  "FICHE D'ÉVALUATION\nNom : {Kerbrat}",
  "MODULO D'ISCRIZIONE\nCognome: {Bellandi}",
  'Er war in der Hals-Nasen-Ohren-Abteilung und hat jetzt Magen-Darm-Grippe.',
  'Name: {Jana Roth}\nBedarf: Winterschuhe, Waschmaschine\nSie kommt am Nachmittag wieder.',
  'ФИО: {Анна Седых}\nСемейное положение: Вдовец\nЧто нужно: Уголь',
  'Pide una plaza en Centro de Día. Tiene Grado III de dependencia.',
  'Живёт одна, инвалид III группы.',
  'Мне пришёл Bescheid, надо заполнить Antrag до пятницы.',
  'Tiene dolor por la noche. Nolotil 1 amp. Orfidal 1 comp.',
  'Paziente stabile durante la notte. Ridotto Lasix a 1 cp.',
  'La patiente est agitée, Temesta 1 mg donné à 22h.',
  'Er hat Schmerzen im Rücken. Bekannter Morbus Scheuermann.',
  'Il a mal à la tête. Maladie de Horton connue.',
  '每月退休金3200元。现服络活喜、拜新同。',
  'Sehr geehrte Damen und Herren,\nich bitte um einen Termin.',
])('keeps the ordinary words of %j', (expected) => {
  expect(marked(bare(expected))).toBe(expected)
})

test.each([
  ['Hausbesuch Okafor\nSie war nicht zu Hause.', 'Okafor'],
  ['INTAKEFORMULIER OKAFOR\nTel. 06 12345678', 'OKAFOR'],
  ['Gestern war Stein-Vogel bei uns und hat gefragt.', 'Stein-Vogel'],
  ['Gestern hat Frau Magen-Darm bei uns angerufen.', 'Magen-Darm'],
  ['Что нужно: Вера привезёт дрова', 'Вера'],
  ['Мне звонила фрау Kirsche из школы.', 'Kirsche'],
  ['Elle est absente pour la maladie de Okafor, son fils.', 'Okafor'],
  ['Hablamos de la enfermedad de Okafor conocida desde marzo.', 'Okafor'],
  ['Ha chiamato Okafor Lasix finito.', 'Okafor'],
  ['我给了王建国2300元。', '王建国'],
])('still hides the name in %j', (text, name) => {
  const start = text.indexOf(name)
  expect(detect(text).some((one) => one.start <= start && one.end >= start + name.length)).toBe(true)
})

test.each([
  'Bitte die Tochter Fr. {Sommer} anrufen, sie ist nicht da.',
  'kan iemand mevrouw {de wit} en meneer {van den berg} even bellen? meneer de dokter komt morgen',
  'Viene con su hermana {Pía} y con su esposa {Pura}.',
  'il faut prévenir la famille {petit}, c’est une famille nombreuse.',
  'Sie lebt allein, {Am Weidengraben 3b}. Jetzt liegt sie im Zimmer 12.',
  'sie wohnt {am hasenpfad 9} und kommt morgen',
  'das passwort bei meiner mutter ist {kirschkern}',
  'het wachtwoord van de laptop is {regenboog} hoor',
  'le mot de passe de sa tablette est {tournesol}',
  'la contraseña del wifi es {mariposa}',
  'la password del tablet è {girasole}',
  'a senha do celular dela é {borboleta}',
  'пароль от планшета {ромашка}',
  'Mein Passwort ist abgelaufen. Das Passwort von ihm ist falsch.',
  'La clave es paciencia. La contraseña es incorrecta.',
  'пароль от почты забыла\nпароль от личного кабинета',
  'Hij is benauwd, cliëntnr {70315}, en hij hoest.',
  'Живёт одна. Дом. тел. {2-31-08}.',
  'Rückruf erbeten unter Tel. {48213}.',
  'Мать, {1952} г.р., и отец {1949} года рождения. В 2019 г. работала.',
  'Она работала в ООО "{Тёплый дом}" до весны.',
  'вход со двора, домофон {37к1290}',
  '所需服務：陪診\n照顧者：{Rowena}',
  '附件是{热依汗·买合木提}的材料。',
])('hides the plain value in %j', (expected) => {
  expect(marked(bare(expected))).toBe(expected)
})

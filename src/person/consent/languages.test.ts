import { expect, test } from 'vitest'

import { channelsOfHeader, consentHeaderSense, roleOf, saysDeceased } from './headers.ts'
import { refusalsInText } from './notes.ts'

/** Per language: refusing headers, refusing notes, harmless headers, harmless notes. */
const WORDINGS = {
  English: [
    'No further contact|Not to be contacted|Never call|No mailings|No advertising|Unsubscribed|Objects to marketing|Passed away',
    'Does not wish to be contacted|Please stop writing to her|No more mailings please|Has unsubscribed|Objected to marketing|Never contact again|Wants no advertising|Passed away in June',
    'Contact no|Contact notes|Last contacted|Post code|Call count|Mailing city|No of gifts|Contact person',
    'No answer, will call again|Could not contact her today|No change of address|Wrote to say thanks|Not at home, left a message|Call after six|Has not called back yet|Her father passed away',
  ],
  Spanish: [
    'No contactar|No desea ser contactado|No llamar|No enviar correo|Sin publicidad|Dado de baja|Oposición a publicidad|Fallecida',
    'No quiere que la contacten|No volver a llamar|No le escriban más|No desea recibir publicidad|Se dio de baja|Se opone al marketing|Nunca contactarla|Falleció en marzo',
    'No. de contacto|Persona de contacto|Último contacto|Código postal|Llamadas|Correo|Notas de contacto|Fecha de alta',
    'No contesta, llamar mañana|No pudimos contactarla hoy|Llamar por la tarde|Escribió para agradecer|No tiene coche|Cambió de correo|Su madre falleció|Quiere recibir el boletín',
  ],
  French: [
    'Ne pas contacter|Ne plus recontacter|Ne pas appeler|Pas de courrier|Aucune publicité|Désabonné|Opposition au démarchage|Décédée',
    "Ne souhaite plus être contactée|Ne plus l'appeler|Ne lui écrivez plus|Pas de publicité svp|S'est désinscrite|S'oppose à la prospection|Aucune prise de contact|Décédé en mai",
    "No de contact|Personne à contacter|Dernier contact|Code postal|Appels|Courriel|Notes de contact|Date d'inscription",
    "Pas de réponse, rappeler demain|N'a pas pu être contactée hier|Appeler le soir|A écrit pour remercier|Pas de voiture|Nouveau courriel|Son père est décédé|Souhaite recevoir le courrier",
  ],
  German: [
    'Keine Kontaktaufnahme|Nicht anschreiben|Keine Anrufe|Keine Postzusendung|Werbesperre|Abgemeldet|Werbewiderspruch|Verstorben',
    'Möchte nicht mehr kontaktiert werden|Bitte nicht mehr anrufen|Will nicht angeschrieben werden|Keine Werbesendungen|Hat sich abgemeldet|Hat der Werbung widersprochen|Kontaktaufnahme unerwünscht|Im Mai verstorben',
    'Kontaktperson|Letzte Kontaktaufnahme|Postleitzahl|Anrufe|Kontaktnummer|Anschrift|Werbekanal|Angemeldet am',
    'Nicht erreicht, morgen anrufen|Konnte gestern nicht kontaktiert werden|Bitte abends anrufen|Hat uns geschrieben|Kein Auto|Keine Postleitzahl angegeben|Ihr Vater ist verstorben|Kontaktaufnahme erwünscht',
  ],
  Portuguese: [
    'Não entrar em contato|Não contactar|Não ligar|Não enviar correspondência|Sem publicidade|Descadastrado|Oposição a marketing|Falecido',
    'Não entrar em contato|Não quer ser contatada|Não liguem mais|Não lhe escrevam|Não deseja receber propaganda|Cancelou a inscrição|Opõe-se ao marketing|Faleceu em abril',
    'Nº de contato|Pessoa de contato|Último contato|Código postal|Ligações|Correio|Notas de contato|Data de cadastro',
    'Não atendeu, ligar amanhã|Não conseguimos entrar em contato|Ligar à tarde|Escreveu para agradecer|Não tem carro|Mudou de endereço|A mãe dela faleceu|Quer receber o boletim',
  ],
  Italian: [
    'Non contattare|Non ricontattare|Non chiamare|Non inviare posta|Nessuna pubblicità|Disiscritto|Opposizione al marketing|Deceduta',
    'Non vuole essere contattata|Non chiamatela più|Non scrivergli più|Niente pubblicità|Si è disiscritta|Si oppone al marketing|Non desidera ricevere comunicazioni|Deceduto a maggio',
    'N. contatto|Persona di contatto|Ultimo contatto|Codice postale|Chiamate|Posta elettronica|Note di contatto|Data di iscrizione',
    'Non risponde, richiamare domani|Non siamo riusciti a contattarla|Chiamare la sera|Ha scritto per ringraziare|Non ha la macchina|Nuovo indirizzo|Suo padre è deceduto|Vuole ricevere la posta',
  ],
  Dutch: [
    'Geen contactopname|Niet benaderen|Niet bellen|Geen post|Geen reclame|Uitgeschreven|Bezwaar tegen marketing|Overleden',
    'Wil niet meer benaderd worden|Niet meer opbellen|Niet aanschrijven|Geen reclamepost|Heeft zich afgemeld|Maakt bezwaar tegen reclame|Geen contact meer opnemen|In mei overleden',
    'Contactpersoon|Laatste contact|Postcode|Gebeld op|Contactnummer|Postadres|Notities|Ingeschreven op',
    "Geen gehoor, morgen bellen|Kon gisteren niet gebeld worden|Graag 's avonds bellen|Heeft ons geschreven|Geen auto|Geen postcode bekend|Haar vader is overleden|Wil graag post ontvangen",
  ],
  Russian: [
    'Не связываться|Не беспокоить|Не звонить|Не писать|Без рекламы|Отписался|Отказ от рассылки|Умерла',
    'Просила с ней не связываться|Больше не звоните|Не пишите ему|Не присылать рекламу|Отписалась от рассылки|Возражает против рекламы|Не хочет получать письма|Скончался в мае',
    'Контактное лицо|Последний контакт|Почтовый индекс|Звонки|Номер контакта|Почта|Заметки|Дата подписки',
    'Не отвечает, позвонить завтра|Не удалось связаться|Звонить вечером|Написала спасибо|Нет машины|Новый адрес|Её отец умер|Хочет получать письма',
  ],
  Chinese: [
    '请勿联系|不要联络|勿致电|不要邮寄|拒收广告|已退订|反对营销|已故',
    '不希望再被联系|别再打电话|请不要写信|不接收广告|已取消订阅|拒绝营销|請勿聯絡|五月去世',
    '联系人|最后联系|邮政编码|来电次数|联系电话|邮寄地址|备注|订阅日期',
    '无人接听，明天再打电话|联系不上|请晚上打电话|写信表示感谢|没有车|新地址|她父亲去世了|希望收到邮件',
  ],
}

const headerRefuses = (header) =>
  roleOf(header) === 'optOut' ||
  saysDeceased(header) ||
  (consentHeaderSense(header)?.refuses && channelsOfHeader(header).length > 0)
const noteRefuses = (note) => refusalsInText(note, 'notes').length > 0

test.each(Object.entries(WORDINGS))('refusals are told from harmless words in %s', (_, lists) => {
  const [headers, notes, harmlessHeaders, harmlessNotes] = lists.map((list) => list.split('|'))
  expect([
    ...headers.filter((header) => !headerRefuses(header)),
    ...notes.filter((note) => !noteRefuses(note)),
    ...harmlessHeaders.filter(headerRefuses),
    ...harmlessNotes.filter(noteRefuses),
  ]).toEqual([])
  for (const place of ['notes', 'codes', 'other'] as const) expect(refusalsInText(notes[0], place)).toContain('all')
  expect(roleOf(headers[0])).toBe('optOut')
})

test('a yes under a header that negates consent is a no', () => {
  const headers = ['Keine Einwilligung', 'Sin consentimiento', 'Pas de consentement', 'Geen toestemming']
  expect(headers.filter((header) => roleOf(header) !== 'optOut')).toEqual([])
})

test('only a plain statement ends a no', () => {
  expect(refusalsInText('DNC flag removed, entered in error', 'notes')).toEqual([])
  expect(refusalsInText('Do not contact flag removed in error', 'notes')).toEqual(['all'])
})

test.each([
  [
    'all',
    `Ha chiesto di non contattarla|Su hija pide no contactarla|Kontaktieren Sie mich nicht mehr|Favor não fazer mais contato|Não entre em contato com ela
    Bittet darum, nicht mehr kontaktiert zu werden|Wünscht keinerlei Kontakt|Merci de ne plus me recontacter|Ne veut plus de contact|Gelieve geen contact op te nemen
    Nicht mehr kontaktieren|Non contattatemi|Просьба не беспокоить|请不要再联系我|No ponerse en contacto|Kontaktverbot|Geen contact met haar opnemen|Sem contato por favor`,
  ],
  [
    'phone',
    'Nicht telefonisch kontaktieren|No contactar por teléfono|Ne pas contacter par téléphone|Rufen Sie nicht an|Bel mij niet',
  ],
  [
    '',
    `Noch nicht kontaktiert|Non contattato|Sin contacto desde mayo|Ne pas contacter son mari|Nicht vergessen anzurufen|No llamar antes de las 9
    Keine Kontaktaufnahme möglich|N'hésitez pas à me contacter|Keine Kontaktdaten|No marketing experience|Sin correo|别忘了联系她|Nicht verstorben`,
  ],
])('wishes that say no to "%s"', (kinds, texts) => {
  expect(texts.split(/\||\n +/).filter((text) => refusalsInText(text, 'notes').join(' ') !== kinds)).toEqual([])
})

import type { Glossary } from './glossary.ts'

/** One form of each word is enough: endings are dropped on both sides. */
export const RUSSIAN: Glossary = {
  isHeadFirst: true,
  fillers: 'и или ваш для по в на',
  words: `
    forename: имя, имени; surname: фамилия; patronymic: отчество; full name: фио, полное имя; maiden name: девичья фамилия
    nickname: прозвище, псевдоним; salutation: обращение; birth: рождения, рожд; born: родился, родилась; dob: др
    birthday: день рождения; date: дата; year: год; month: месяц; age: возраст; sex: пол
    email: почта, электронная почта, эл почта, эл адрес, электронный адрес, емейл, имейл; phone: телефон, тел
    mobile phone: мобильный, сотовый, моб; address: адрес, место жительства, адрес проживания, адрес регистрации, прописка
    address: почтовый адрес; street: улица; house number: дом, номер дома; apartment: квартира, кв
    city: город, населенный пункт; district: район; region: область, регион; country: страна; postcode: индекс, почтовый индекс
    place: место; number: номер; code: код; id: идентификатор; passport: паспорт, серия номер паспорта, паспортные данные
    social security: снилс; tax id: инн; insurance number: полис, полис омс; driver license: водительское удостоверение
    card: карта; account: счет; username: логин, имя пользователя; password: пароль; signature: подпись; photo: фото
    updated: обновлено, обновления, изменения; timestamp: отметка времени; deleted: удален; home: домашний; work: рабочий
    main: основной; other: дополнительный; shipping: доставки; type: тип; contact: контакт, контактный, контактное лицо, связи
    emergency: экстренный; relationship: родство; client: клиент, подопечный; customer: покупатель, заказчик
    donor: донор, жертвователь, благотворитель; patient: пациент; participant: участник; recipient: получатель
    payer: плательщик
    student: ученик, студент, учащийся; applicant: заявитель; volunteer: волонтер; employee: сотрудник, работник
    child: ребенок, ребенка; children: дети; holder: владелец, владельца; spouse: супруг; father: отец, отца; mother: мать, матери
    parent: родитель; guardian: опекун; doctor: врач; caseworker: куратор; manager: менеджер; witness: свидетель
    employer: работодатель, место работы; company: компания; organization: организация; school: школа; project: проект
    product: товар; file: файл; order: заказ; amount: сумма; income: доход; nationality: гражданство, национальность
    language: язык; marital status: семейное положение; occupation: должность, профессия; notes: примечание; comments: комментарий`,
  cues: {
    born: 'родился, родилась, рождения, рожд., д.р.',
    password: 'пароль',
    is: '—, -, это',
    username: 'логин',
    phone: 'телефон, телефону, телефона, тел, моб, мобильный, звоните, позвоните, мой номер',
    nationalId: 'паспорт, паспорта, снилс, инн, удостоверение',
    account: 'счёт, счета, полис, полиса, омс, договор, договора',
    card: 'карта, карты, карту',
    postcode: 'индекс',
    fillers: 'номер, мой, по, серия',
    impersonal: 'заказ, заказа, сумма, цена',
    courtesy:
      'привет, здравствуйте, уважаемый, уважаемая, спасибо, дочь, сын, мать, отец, жена, муж, сосед, соседка, брат, сестра, бабушка, дедушка, внук, внучка, подруга, пациент, пациентка',
    takes: 'принимает, принимаю',
    remark: 'получает, нужен, нужна, направлен, направлена',
    disease: 'болезнь, болезнью, болезни, синдром, синдромом, симптом, шкала, шкале',
    sign: 'симптом, проба, пробе, поза, позе, рефлекс, шкала, шкале, индекс',
    digits: 'ноль, один, два, три, четыре, пять, шесть, семь, восемь, девять',
  },
}

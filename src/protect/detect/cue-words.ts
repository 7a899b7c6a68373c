// What people say before a value, language by language. The words of headers and form labels are in person/labels.
import { lazy } from '../../text/memoize.ts'
import { phrases } from './recognizer.ts'

interface CueWords {
  born: string
  password: string
  /** The verb between "password" and the password. */
  is: string
  username: string
  phone: string
  nationalId: string
  account: string
  card: string
  postcode: string
  /** Words that may stand between a cue and its value without parting them. */
  fillers: string
  /** What marks a number as an amount, an order or the like. */
  impersonal: string
  /** Greetings, farewells and words for kin, which stand where a name could and are nobody's. */
  courtesy: string
  /** What is said before the name of a medicine. */
  takes: string
  /** What a sentence of a case note opens with, when it has no subject and names no place. */
  remark: string
  /** What is said before the person whom a disease is named after. */
  disease: string
  /** From zero to nine. */
  digits: string
}

const CUE_WORDS: Record<string, Partial<CueWords>> = {
  spanish: {
    born: 'nací, naci, nació, nacio, nacida, nacido, nacimiento, cumpleaños, cumple años, f nac, fnac',
    password: 'contraseña, contrasena, clave',
    is: 'es, era, será, sería',
    username: 'usuario',
    phone: 'teléfono, tfno, tlf, telf, móvil, celular, cel, llámame, llamar al, llame al, mi número, su número',
    nationalId:
      'pasaporte, cédula, curp, rut, documento de identidad, seguridad social, seguro social, nass, nuss, licencia de conducir, carné',
    account:
      'cuenta, nhc, cipa, historia clínica, tarjeta sanitaria, expediente, póliza, afiliado, colegiado, nºcol, episodio, matrícula, número de cliente, número de socio',
    card: 'tarjeta',
    postcode: 'código postal, cp, c.p.',
    fillers: 'es, de, del, el, la, mi, su, al',
    impersonal: 'pedido, factura, importe, precio, versión, lote, plaquetas, leucocitos, hematíes',
    courtesy:
      'hola, estimado, estimada, estimados, querido, querida, gracias, saludos, abrazo, atentamente, cordialmente, señor, señora, doña, hija, hijo, vecina, abuela, hermana, paciente, cel',
    takes: 'toma, tomando, recetó',
    remark: 'usa, necesita, tiene, recibe, padece, solicita, derivado, derivada, pendiente',
    disease: 'enfermedad de, síndrome de, signo de, escala de, maniobra de, técnica de, tinción de, índice de, sonda',
    digits: 'cero, uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve',
  },
  french: {
    born: 'né le, née le, né à, née à, né(e) le, naissance, anniversaire, ddn',
    password: 'mot de passe, mdp, code secret, digicode',
    is: "est, était, c’est, c'est, sera",
    username: 'identifiant, utilisateur',
    phone: 'téléphone, tél, portable, joignable, joindre, appelez, appeler, rappeler, mon numéro',
    nationalId: 'passeport, carte d’identité, cni, titre de séjour, permis de conduire, sécu',
    account: 'compte, dossier, allocataire, adhérent, matricule, numéro client, numéro de client, immatriculation, ipp',
    card: 'carte',
    postcode: 'code postal',
    fillers: 'est, le, mon, son, votre, au, moi',
    impersonal: 'commande, facture, montant, prix, colis',
    courtesy: 'bonjour, bonsoir, salut, chère, cordialement, bisous, madame, monsieur, voisine',
    takes: 'prend du, prend de la, prends du',
    remark: 'prend, reçoit, utilise, demande, orienté, orientée',
    disease: 'maladie de, syndrome de, signe de, échelle de, manœuvre de, sonde de',
    digits: 'zéro, un, deux, trois, quatre, cinq, six, sept, huit, neuf',
  },
  german: {
    born: 'geboren, geb, geburtsdatum, geburtstag',
    password: 'passwort, kennwort',
    is: 'ist, lautet, war',
    username: 'benutzername, nutzername',
    phone: 'telefon, telefonnummer, handy, handynummer, mobil, mobilnummer, rufnummer, festnetz, erreichbar, erreichen',
    nationalId: 'reisepass, passnummer, ausweis, ausweisnummer, führerschein, sozialversicherungsnummer',
    account:
      'konto, kontonummer, kundennummer, versichertennummer, versicherungsnummer, mitgliedsnummer, personalnummer, patientennummer, aktenzeichen, kennzeichen',
    card: 'kreditkarte, kartennummer',
    postcode: 'plz, postleitzahl',
    fillers: 'ist, lautet, meine, unter, am',
    impersonal: 'bestellung, bestellnummer, auftrag, auftragsnummer, rechnung, rechnungsnummer, betrag, artikelnummer',
    courtesy: 'hallo, geehrte, geehrter, danke, grüße, grüßen, tochter, nachbarin, patientin',
    takes: 'nimmt, verordnet',
    remark: 'bekommt, erhält, braucht, benötigt, überwiesen',
    disease: 'morbus',
    digits: 'null, eins, zwei, drei, vier, fünf, sechs, sieben, acht, neun',
  },
  portuguese: {
    born: 'nasci, nasceu, nascida, nascido, nascimento, aniversário, faz anos',
    password: 'senha, palavra-passe',
    is: 'é, era',
    username: 'usuário, utilizador',
    phone: 'telefone, telemóvel, fone, ligue, ligar, zap, meu número',
    nationalId: 'passaporte, rg, cnh, identidade, cartão de cidadão',
    account: 'conta, prontuário, utente, apólice, cartão sus',
    card: 'cartão',
    postcode: 'cep',
    fillers: 'é, do, da, meu, minha, para, em',
    impersonal: 'encomenda, fatura, nota fiscal, valor, preço',
    courtesy:
      'olá, prezado, prezada, obrigado, obrigada, atenciosamente, cumprimentos, beijos, senhor, senhora, vizinha, utente',
    remark: 'usa, toma, recebe, precisa, tem, encaminhado, encaminhada, aguarda',
    disease: 'doença de, sinal de, manobra de',
    digits: 'zero, um, dois, três, quatro, cinco, seis, sete, oito, nove',
  },
  italian: {
    born: 'nato, nata, nascita, compleanno, compie gli anni',
    password: 'parola d’ordine',
    is: 'è, era',
    username: 'nome utente',
    phone: 'telefono, cellulare, recapito, chiamami, chiamare, mio numero',
    nationalId: 'passaporto, carta d’identità, patente, permesso di soggiorno',
    account: 'conto, tessera, codice cliente, polizza, targa, matricola',
    card: 'carta di credito',
    fillers: 'è, il, di, mio, mia',
    impersonal: 'ordine, fattura, importo, prezzo',
    courtesy:
      'ciao, buongiorno, buonasera, egregio, egregia, gentilissima, gentilissimo, grazie, saluti, cordiali, figlia',
    takes: 'assume',
    remark: 'prende, usa, riceve, richiede, inviato, inviata',
    disease: 'morbo di, malattia di, sindrome di, segno di, scala di, manovra di, catetere',
    digits: 'zero, uno, due, tre, quattro, cinque, sei, sette, otto, nove',
  },
  dutch: {
    born: 'geboren, geboortedatum, verjaardag, jarig',
    password: 'wachtwoord',
    username: 'gebruikersnaam',
    phone: 'telefoon, telefoonnummer, mobiel, bereikbaar, bel me, bellen',
    nationalId: 'paspoort, paspoortnummer, rijbewijs, identiteitskaart',
    account: 'rekening, rekeningnummer, klantnummer, polisnummer, dossiernummer, lidnummer, kenteken',
    card: 'creditcard',
    fillers: 'mijn, op',
    impersonal: 'bestelling, bestelnummer, ordernummer, factuur, factuurnummer, bedrag',
    courtesy: 'geachte, groeten, groetjes, bedankt, mevrouw, meneer, buurvrouw, dochter',
    takes: 'slikt',
    remark: 'gebruikt, krijgt, neemt, doorverwezen',
    disease: 'ziekte van, syndroom van, schaal van',
    digits: 'nul, een, twee, drie, vier, vijf, zes, zeven, acht, negen',
  },
  russian: {
    born: 'родился, родилась, рождения, д.р.',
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
    digits: 'ноль, один, два, три, четыре, пять, шесть, семь, восемь, девять',
  },
  chinese: {
    born: '出生, 生日, 生于',
    password: '密码, 密碼, 口令',
    is: '是, 为, 為',
    username: '用户名, 微信号, 微信',
    phone: '电话, 電話, 手机, 手機, 联系方式',
    nationalId: '护照, 護照, 证件, 驾照, 驾驶证',
    account: '账号, 帐号, 账户, 病历, 住院号, 工号, 学号, 社保, 车牌',
    card: '卡号, 银行卡, 信用卡',
    postcode: '邮编, 邮政编码',
    fillers: '号, 码, 是, 为',
    impersonal: '订单, 发票, 金额, 单号',
  },
  polish: {
    born: 'urodzony, urodzona, urodzenia, urodziłem, urodziłam',
    password: 'hasło',
    is: 'to',
    courtesy: 'cześć, szanowny, szanowna, dziękuję, pozdrawiam',
  },
  turkish: { born: 'doğum, doğum tarihi', password: 'şifre, şifrem, şifresi', courtesy: 'merhaba, sayın, teşekkürler' },
  vietnamese: { born: 'sinh ngày, ngày sinh', password: 'mật khẩu' },
  ukrainian: { born: 'народився, народилася, народження' },
  romanian: { born: 'născut, născută, nașterii' },
  swedish: { born: 'född, födelsedatum', password: 'lösenord' },
  arabic: { born: 'الميلاد, مواليد' },
}

/** The cues of one kind in every language but English, whose cues stand with their recognizers. */
export function foreignCues(kind: keyof CueWords): string[] {
  return [...new Set(Object.values(CUE_WORDS).flatMap((words) => (words[kind] ? phrases(words[kind]) : [])))]
}

export const courtesies = lazy(() => new Set(foreignCues('courtesy')))
